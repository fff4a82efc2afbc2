"""The fork servers and their supervisor. A run is made in a fork, and leaves nothing for the next.

A fork of a server that has loaded the file goes on serving runs for as long as they change nothing.

The supervisor imports the libraries that the file needs and starts the servers. It runs none of
the file, so it can be trusted to clear up when the checker hangs up.
"""

import contextlib
import faulthandler
import gc
import os
import resource
import shutil
import signal
import socket
import sys
import threading
import time
from dataclasses import replace
from pathlib import Path
from typing import NoReturn

from paccheck.sandbox import protocol
from paccheck.sandbox.linux import confining, processes
from paccheck.sandbox.worker import seeding
from paccheck.sandbox.worker.folder import WorkingFolder
from paccheck.sandbox.worker.limits import FILE_SIZE, MEBIBYTE, Guard
from paccheck.sandbox.worker.loading import SubmittedFile
from paccheck.sandbox.worker.running import load_ahead, obey
from paccheck.sandbox.worker.state import Snapshot

assert sys.platform == "linux"

_EXIT_SECONDS = 1.0
"""How long a fork that has hung up may take to show its exit code."""
_MEMORY_RESERVE = 64 * MEBIBYTE
"""Memory that is kept back for saying that memory ran out."""


def supervise() -> None:
    scratch = Path.cwd()
    try:
        job, descriptors = protocol.receive_from_checker(0)
        controls = {name: socket.socket(fileno=each) for name, each in descriptors.items()}
        processes.adopt_orphans()
        (scratch / "home").mkdir()
        if job.confinement and job.confinement.user:
            scratch.chmod(0o711)
            copy = confining.copy_for_user(job.file, scratch / "submission", job.confinement)
            job = replace(job, file=copy)
        file, generators = SubmittedFile(job), seeding.take_over()
        for name in descriptors:
            with controls.pop(name) as control:
                if os.fork() == 0:
                    try:
                        for other in controls.values():
                            other.close()
                        loads = name.startswith("loaded")
                        _serve(control, job, file, generators, scratch / name, loads=loads)
                    finally:
                        os._exit(0)
        os.read(0, 1)  # This returns when the checker is done, or dies.
    finally:
        processes.end_descendants()
        shutil.rmtree(scratch, ignore_errors=True)
    os._exit(0)


def _serve(
    control: socket.socket,
    job: protocol.Job,
    file: SubmittedFile,
    generators: list[object],
    folder: Path,
    *,
    loads: bool,
) -> None:
    """For each socket that the checker sends, end the last fork and start one on that socket.

    A server that `loads` the file does so when its first fork is needed.
    """
    processes.adopt_orphans()
    processes.die_with_parent()
    folder.mkdir()
    guard = _KernelGuard(job, folder)
    if job.confinement:
        # It cannot write in the folder above, where the checker opens files by name.
        confining.enter(job.confinement, file=job.file, writable=[folder, folder.parent / "home"])
    learner, snapshot, pid = None, None, 0
    working = WorkingFolder(folder, job)

    def left_no_trace() -> bool:
        return snapshot is not None and snapshot.is_unchanged() and working.is_unchanged()

    while True:
        try:
            await_exit, descriptors, _, _ = socket.recv_fds(control, 1, 1)
        except OSError:
            await_exit, descriptors = b"", []
        ending = _end(pid, await_exit=any(await_exit)) if pid else "0 0 0"
        if not descriptors:
            return
        working.reset()
        if loads and learner is None:
            learner, generators = load_ahead(guard, file, generators)
            working.keep()
            if threading.active_count() > 1:
                return
            snapshot = Snapshot(learner, generators)
            gc.freeze()
        if (pid := processes.fork()) == 0:
            try:
                control.close()
                os.setpgid(0, 0)
                processes.die_with_parent()
                guard.attach(descriptors[0], descriptors[0])
                if test := left_no_trace if loads else None:
                    working.watch()
                while obey(guard.receive(), guard, file, learner, generators, test):
                    pass
            finally:
                guard.exit(protocol.DISCONNECTED)
        os.close(descriptors[0])
        with contextlib.suppress(OSError):
            protocol.write_all(control.fileno(), protocol.framed(f"{pid} {ending}".encode()))


def _end(pid: int, *, await_exit: bool) -> str:
    """End a fork. Return its exit code, its microseconds, and whether it had to be killed."""
    ended, status, usage = os.wait4(pid, os.WNOHANG)
    deadline = time.monotonic() + _EXIT_SECONDS * await_exit
    while not ended and time.monotonic() < deadline:
        time.sleep(0.001)
        ended, status, usage = os.wait4(pid, os.WNOHANG)
    if not ended:
        os.kill(pid, signal.SIGKILL)
        _, status, usage = os.wait4(pid, 0)
    if processes.has_children():
        with contextlib.suppress(OSError):
            os.killpg(pid, signal.SIGKILL)
        processes.end_descendants()
    code, seconds = os.waitstatus_to_exitcode(status), usage.ru_utime + usage.ru_stime
    return f"{code} {seconds * 1e6:.0f} {int(not ended and code == -signal.SIGKILL)}"


class _KernelGuard(Guard):
    """The kernel limits CPU time, memory and files. A server sets this up for all its forks."""

    def __init__(self, job: protocol.Job, folder: Path) -> None:
        super().__init__(job, folder)
        memory = processes.address_space() + job.memory
        self._hard_memory_limit = _lower_limit(resource.RLIMIT_AS, memory, _MEMORY_RESERVE)
        _lower_limit(resource.RLIMIT_FSIZE, FILE_SIZE)
        _lower_limit(resource.RLIMIT_CORE, 0)
        faulthandler.register(signal.SIGXCPU, self._stack_file, chain=True)
        signal.signal(signal.SIGPROF, self._on_timer)

    def _on_timer(self, *_: object) -> NoReturn:
        self._out_of_time(processes.bytes_written() - self._bytes_sent)

    def allow(self, seconds: float) -> None:
        super().allow(seconds)
        signal.setitimer(signal.ITIMER_PROF, seconds)

    def fail(self, failure: BaseException) -> NoReturn:
        with contextlib.suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_AS, (self._hard_memory_limit,) * 2)
        super().fail(failure)

    def has_children(self) -> bool:
        return processes.has_children()


def _lower_limit(kind: int, most: int, reserve: int = 0) -> int:
    """Lower a resource limit, and return the level to which it can be raised again."""
    present = resource.getrlimit(kind)[1]
    hard = most + reserve if present == resource.RLIM_INFINITY else min(present, most + reserve)
    with contextlib.suppress(ValueError):
        resource.setrlimit(kind, (hard - reserve, hard))
    return hard


if __name__ == "__main__":
    supervise()
