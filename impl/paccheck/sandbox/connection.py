"""The checker's connection to one worker process, however that process was started."""

import contextlib
import json
import os
import pickle
import re
import signal
import subprocess
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Protocol

from paccheck.sandbox import protocol
from paccheck.sandbox.causes import located
from paccheck.sandbox.runs import Result, Status

LOAD_SECONDS = 10.0
"""CPU time for loading a file. It is not taken from the time of a run."""
BLOCKED_SECONDS = 10.0
"""How long one run may sleep or wait, by the wall clock."""
START_SECONDS = 120.0
"""How long our own processes may take to start or to answer. Only a broken one takes so long."""

_ENVIRONMENT = {
    "PATH": os.defpath,
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "MPLBACKEND": "Agg",
    "MALLOC_ARENA_MAX": "1",
    "LD_BIND_NOW": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    **{f"{each}_NUM_THREADS": "1" for each in ("OMP", "OPENBLAS", "MKL", "NUMEXPR")},
}
_INHERITED = (
    ("SYSTEMROOT", "WINDIR", "COMSPEC", "PATH", "PATHEXT", "USERNAME", "PROCESSOR_ARCHITECTURE")
    if sys.platform == "win32"
    else ("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")
)
"""The variables without which Python or its libraries may not load."""
_FRAME = re.compile(r'File "(.*)", line (\d+) in')
_ESCAPE = re.compile(r"\\(?:x([89a-f][0-9a-f])|u([0-9a-f]{4}))")
"""How `faulthandler` writes a character beyond ASCII. Any other backslash is a Windows path's."""


class LostError(Exception):
    """No worker can be had: it did not start, or the process that forks it has gone."""


class OverrunError(Exception):
    """A worker passed a limit and did not stop by itself."""

    def __init__(self, status: Status, cause: str) -> None:
        self.status, self.cause = status, cause


BROKEN = (OverrunError, EOFError, OSError, RecursionError, ValueError)
"""What talking to a worker raises if it overruns, dies or sends nonsense."""


class Connection(ABC):
    """Sends and receives messages, and ends a worker that does not keep to its limits."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        """The worker's current folder."""
        self.idle = 0.0
        """The seconds for which we saw the worker sleep or wait."""
        self.allow(LOAD_SECONDS)

    def allow(self, seconds: float) -> None:
        """Expect the worker to use at most so much CPU time from now on."""
        self._allowed = seconds

    def send(self, message: object) -> None:
        left = memoryview(protocol.framed(pickle.dumps(message)))
        # If the worker has ended, the next `receive` shows why.
        with contextlib.suppress(OSError):
            while left:
                left = left[self._retry(self._write, left) :]

    def receive(self, longest: int) -> Any:
        """The next message, which may have at most `longest` bytes."""
        data = protocol.receive(lambda count: self._retry(self._read, count), longest)
        return json.loads(data.decode())

    def diagnose(self, failure: Exception, draws: int) -> Result:
        """End a worker that gave no result, and find out what became of it."""
        status: Status = "crashed"
        code, seconds = self._end(overran=isinstance(failure, OverrunError))
        if isinstance(failure, OverrunError):
            status, cause = failure.status, failure.cause
        elif not isinstance(failure, EOFError | OSError):
            cause = "it wrote to a file descriptor that is not its own"
        elif code is None or code == protocol.DISCONNECTED:
            cause = "it closed a file descriptor that is not its own"
        elif code < 0:
            names = {each.value: each.name for each in signal.Signals}
            status, cause = protocol.signalled(names.get(-code, str(-code)))
        else:
            cause = f"its process exited with status {code}"
        cause = located(cause, self._last_stack())
        seconds += 0 if status == "blocked" else self.idle
        return Result(status=status, draws=draws, cause=cause, seconds=seconds)

    def keep(self, seconds: float) -> None:
        """Release a worker whose run took so long and left no trace. It may serve the next too."""
        self.release()

    @abstractmethod
    def release(self) -> None:
        """Let the worker go, once it has given its result."""

    @abstractmethod
    def _write(self, data: memoryview) -> int:
        """Write some bytes and count them, or raise `TimeoutError` after `POLL_SECONDS`."""

    @abstractmethod
    def _read(self, count: int) -> bytes:
        """Read up to `count` bytes, or raise `TimeoutError` after `POLL_SECONDS`."""

    @abstractmethod
    def _check_limits(self, waited: float) -> None:
        """Raise `OverrunError` if the worker, silent for `waited` more seconds, must be ended."""

    @abstractmethod
    def _end(self, *, overran: bool) -> tuple[int | None, float]:
        """End the worker. Return its exit code (None if we had to kill it) and its CPU time."""

    def _retry(self, action: Callable[[Any], Any], argument: object) -> Any:
        while True:
            before = time.monotonic()
            try:
                return action(argument)
            except TimeoutError:
                waited = time.monotonic() - before
            # Any longer, and it was the checker or the whole machine that stood still.
            self._check_limits(min(waited, 2 * protocol.POLL_SECONDS))

    def _last_stack(self) -> list[tuple[str, int]]:
        """The files and lines that `faulthandler` wrote down as the worker died."""
        with contextlib.suppress(OSError), self.folder.with_suffix(".stack").open("r+b") as file:
            text = file.read(2**16).decode("ascii", "replace")
            text = _ESCAPE.sub(lambda escape: chr(int(escape[1] or escape[2], 16)), text)
            file.truncate(0)
            return [(name, int(line)) for name, line in _FRAME.findall(text)]
        return []


class Launcher(Protocol):
    """A way to start the workers for one file."""

    missing_limits: Sequence[str]

    def connect(self, *, loaded: bool) -> Connection:
        """A worker for one order, which has `loaded` the file already or has never run it."""

    def close(self) -> None:
        """End all the workers, and remove their folders."""


def start_python(
    module: str, *arguments: str, home: Path, **options: Any
) -> subprocess.Popen[bytes]:
    """Run a module of ours, with a pipe to its standard input and a minimal environment.

    It is in a process group of its own, so that Ctrl-C reaches only the checker.
    """
    search = [str(Path(__file__).parents[2]), *filter(os.path.isabs, sys.path)]
    inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    folders = dict.fromkeys(["HOME", "USERPROFILE", "MPLCONFIGDIR"], str(home))
    options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL} | options
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module, *arguments],
        stdin=subprocess.PIPE,
        bufsize=0,
        env=_ENVIRONMENT | inherited | folders | {"PYTHONPATH": os.pathsep.join(search)},
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        **options,
    )
