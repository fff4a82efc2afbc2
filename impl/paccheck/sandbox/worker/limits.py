"""The limits that a worker puts on a run. Each ends the run, whatever the learner catches."""

import builtins
import errno
import faulthandler
import json
import mmap
import os
import signal
import sys
import tempfile
import threading
import time
from abc import ABC, abstractmethod
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn

from paccheck.sandbox import protocol
from paccheck.sandbox.causes import ShapeError, explain, on_stack, raised_at
from paccheck.sandbox.oracle_proxy import ExampleClient
from paccheck.sandbox.query_proxy import QueryClient
from paccheck.sandbox.runs import Status
from paccheck.sandbox.worker.printing import Sink

MEBIBYTE = 2**20
FILE_SIZE, OUTPUT = 256 * MEBIBYTE, 64 * MEBIBYTE
OUTPUT_PER_DRAW = 4096
"""A learner may print each example, however many it draws."""
FORKS = 64 + (os.cpu_count() or 1)
_FLOOD_PER_SECOND = 2**15
"""A run that is out of time and printed more bytes than this is told that it printed too much."""
_FATAL = ("SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM", "SIGUSR1", "SIGUSR2", "SIGALRM")
_UNWINDING_SECONDS = 0.1
"""CPU time in which a learner that has drawn too much must let `StoppedError` through."""


class StoppedError(BaseException):
    """Leaves a learner that has drawn too much. If it catches this, its process is ended."""


class Guard(ABC):
    """Takes over this process's folder, standard streams and exits, and talks to the checker.

    A subclass enforces the limit on time.
    """

    def __init__(self, job: protocol.Job, folder: Path) -> None:
        self.load_seconds = job.load_seconds
        self.examples: ExampleClient | None = None
        self.queries: QueryClient | None = None
        self.exit = os._exit
        self._reading = self._writing = self._pid = -1
        self._talking = threading.RLock()
        self._seconds = self._began = self._idle = 0.0
        self._messages = self._bytes_sent = 0
        self._stopped: tuple[Status, str] | None = None
        self._forks: mmap.mmap | None = None
        self._sink = Sink(self._check_output)
        self._sink.take_over()
        nothing = os.open(os.devnull, os.O_RDWR)
        for standard in (0, 1, 2):
            os.dup2(nothing, standard)
        os.chdir(folder)
        tempfile.tempdir = str(folder)
        os.environ.update(dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR", "TEMP"], str(folder)))
        flags = os.O_WRONLY | os.O_CREAT | os.O_APPEND
        self._stack_file = os.open(folder.with_suffix(".stack"), flags)
        faulthandler.enable(self._stack_file)
        for name in filter(vars(signal).__contains__, _FATAL):
            signal.signal(signal.Signals[name], self._signalled)
        vars(builtins).update(input=_no_input)
        vars(os).update(_exit=self._exited)
        self._fork: Any = getattr(os, "fork", None)
        if self._fork:
            vars(os).update(fork=self._counted_fork)

    @abstractmethod
    def has_children(self) -> bool:
        """Whether a process that the file started may still be running."""

    def attach(self, reading: int, writing: int) -> None:
        """Talk to the checker on these descriptors, which no child process inherits."""
        self._reading, self._writing, self._pid = reading, writing, os.getpid()
        os.set_inheritable(reading, False)
        os.set_inheritable(writing, False)

    def begin_run(self) -> None:
        """Count time and draws from now, so that our own start is not charged to the learner."""
        self._began, self._idle, self.examples, self.queries = time.process_time(), 0.0, None, None
        self._forks = self._stopped = None

    def excuse(self, seconds: float) -> None:
        """Leave so much CPU time out of what this run is reported to have used."""
        self._began += seconds

    def allow(self, seconds: float) -> None:
        """Allow so much CPU time, and the full amount of output, from now on. 0 lifts the limit."""
        self._seconds, self._sink.count = seconds, 0

    def send(self, *messages: object) -> None:
        data = b"".join([protocol.framed(json.dumps(each).encode()) for each in messages])
        with self._talking:
            try:
                protocol.write_all(self._writing, data)
            except OSError:
                self.exit(protocol.DISCONNECTED)
            self._messages += 1
            self._bytes_sent += len(data)

    def receive(self) -> Any:
        try:
            return protocol.receive_from_checker(self._reading)
        except (EOFError, OSError):
            self.exit(protocol.DISCONNECTED)

    def ask(self, message: object) -> Any:
        """Send a message and return the answer. No other thread speaks in between."""
        with self._talking:
            self.send(message)
            answer = self.receive()
            self._messages += 1
            return answer

    def report(self, status: Status, text: str, *, is_traceless: bool = False) -> None:
        """Send the run's result. The text is the labels, or the cause of the failure."""
        status, text = self._stopped or (status, text)
        seconds = time.process_time() - self._began + (0 if status == "blocked" else self._idle)
        with self._talking:
            self.allow(0)
            self.send(*[protocol.TRACELESS] * is_traceless, [status, self._draws, text, seconds])

    def finish(self, status: Status, cause: str) -> NoReturn:
        with self._talking:
            self.report(status, cause)
            self.exit(0)

    def stop(self, status: Status, cause: str) -> NoReturn:
        """End the run, and add to the cause the line of the learner that was running."""
        self.finish(status, on_stack(cause, self._learners_frame()))

    def unwind(self, status: Status, cause: str) -> NoReturn:
        """`stop`, but by an exception if that is safe, so that the process can be used again."""
        if self._stopped or threading.active_count() > 1 or os.getpid() != self._pid:
            self.stop(status, cause)
        self._stopped = status, on_stack(cause, self._learners_frame())
        self.allow(_UNWINDING_SECONDS)
        raise StoppedError

    def fail(self, failure: BaseException) -> NoReturn:
        """End the run for an exception that the file raised."""
        if isinstance(failure, OSError) and failure.errno == errno.EFBIG:
            cause = f"it wrote a file of more than {FILE_SIZE // MEBIBYTE} MiB"
            self.finish("output", raised_at(cause, failure))
        is_early = self.queries is not None and not (self._draws or self.queries.was_used)
        self.finish(*explain(failure, before_drawing=is_early))

    @property
    def _draws(self) -> int:
        return self.examples.draws if self.examples else 0

    def _learners_frame(self) -> FrameType | None:
        return sys._getframe()

    def _check_output(self) -> None:
        if self._sink.count > OUTPUT + OUTPUT_PER_DRAW * self._draws:
            self.stop("output", f"it printed a flood of output, over {OUTPUT // MEBIBYTE} MiB")

    def _out_of_time(self, written: int = 0) -> NoReturn:
        """`written` counts the bytes that went straight to file descriptors, if that is known."""
        cause = protocol.out_of_time(self._seconds)
        flood = self._seconds * _FLOOD_PER_SECOND + OUTPUT_PER_DRAW * self._draws
        if self._sink.count + written > flood:
            self.stop("output", f"{cause}, and printing a flood of output")
        self.stop("time", cause)

    def _signalled(self, number: int, frame: FrameType | None) -> None:
        self.stop(*protocol.signalled(signal.Signals(number).name))

    def _exited(self, status: int) -> NoReturn:
        if os.getpid() == self._pid:
            self.stop("crashed", f"it called os._exit({status})")
        self.exit(status)

    def _counted_fork(self) -> int:
        """`os.fork`, with one count for all the run's descendants. None can reach the checker."""
        if self._forks is None:
            self._forks = mmap.mmap(-1, 4)
        count = int.from_bytes(self._forks[:]) + 1
        self._forks[:] = count.to_bytes(4)
        if count > FORKS:
            self.stop("memory", "it started too many child processes")
        pid: int = self._fork()
        if pid == 0:
            for each in {self._reading, self._writing} - {-1}:
                os.close(each)
            self._reading, self._writing, self._talking = -1, -1, threading.RLock()
        return pid


def _no_input(prompt: object = "") -> NoReturn:
    raise ShapeError("it called input(), but nobody is there to type")
