"""The messages between the checker and a worker, the process that runs a submitted file.

The checker sends pickles. A worker is not trusted, so it sends only JSON. After the `Job`, the
checker gives one of these orders:

- `Survey`. The worker says ["at", i] before each statement, and ["trouble", why] after one that
  fails or is slow. The answer is ["found", name, ...], or ["usage", why nothing can be called].
- `Calls`. The answers are ["loaded", ...] and a ["value", ...] for each input, or ["unclear", why].
- The parameters of a run, with the first examples. The worker says "loaded" if it had to load the
  file, asks for "more" examples, puts queries by ["ask", kind, question], and at last asks for
  the "points": the points that the hypothesis is to label.

A run ends, and any order can fail, with [status, draws, the labels or the cause, seconds].
"""

import os
import pickle
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from paccheck.sandbox.confinement import Confinement
from paccheck.sandbox.runs import Gives, Status
from paccheck.sandbox.shapes import Shape

READY, ALIVE, REUSE = "ready", "alive", "reuse"
"""A subprocess says when it is ready and that it is still alive, and is told if it is reused."""

TRACELESS = "traceless"
"""A fork says this before its result if the run changed nothing, so that it can serve another."""

DISCONNECTED = 113
"""The exit status of a worker that can no longer reach the checker. Python never uses it."""

POLL_SECONDS = 0.1
"""How often the limits on time are checked."""

MOST_VALUES = 100_000
"""The most numbers and characters in one result of a function or a reduction."""

_FROM_OUTSIDE = ("SIGHUP", "SIGINT", "SIGKILL", "SIGQUIT", "SIGTERM")
"""The signals that a person, a scheduler or a system short of memory sends."""


@dataclass(frozen=True, kw_only=True)
class Program:
    """A submitted file as the checker compiled it, so that a worker needs no parser."""

    statements: Sequence[bytes]
    """The marshalled code of each top-level statement."""
    imports: Collection[int]
    """The indices of the statements that are imports, perhaps under `try` or `if`."""
    libraries: Sequence[str]
    """What to import once, ahead of all runs."""
    files_beside: Sequence[str]
    writes_modules: bool
    adapter: bytes | None


@dataclass(frozen=True, kw_only=True)
class Plan:
    """The indices of the statements that are not run, and of those that must not fail."""

    left_out: Collection[int] = ()
    needed: Collection[int] = ()


Sought = Literal["learner", "reduction", "function"]


@dataclass(frozen=True)
class Survey:
    """An order to load the file by this plan, and to find what is to be called."""

    plan: Plan
    sought: Sought


@dataclass(frozen=True, kw_only=True)
class Job:
    """The file that a worker runs, and the limits that hold for all its runs."""

    file: Path
    program: Program
    plan: Plan
    name: str | None
    """The name in the file of what is to be called, if the user gave one."""
    shape: Shape
    gives: Gives
    """The names of what the oracle offers the learner."""
    load_seconds: float
    blocked_seconds: float
    memory: int
    confinement: Confinement | None
    forbidden: Sequence[str] = ()
    """The packages that the file may not import."""


@dataclass(frozen=True, kw_only=True)
class Calls:
    """An order to call the function on each input, which is a pickled tuple of arguments."""

    inputs: Sequence[Any]
    seconds_each: float
    seconds: float
    """CPU time for one call, and for them all."""


@dataclass(frozen=True, kw_only=True)
class GraphCalls(Calls):
    """An order to call a reduction. An input is a number of vertices, and edges counted from 0."""

    first: int
    """The number by which the function knows the first vertex."""
    listed: bool
    """Whether the function is given the list of the vertices in place of their number."""


def framed(body: bytes) -> bytes:
    """A message as it is sent: its length, and then itself."""
    return len(body).to_bytes(4) + body


def write_all(descriptor: int, data: bytes) -> None:
    left = memoryview(data)
    while left:
        left = left[os.write(descriptor, left) :]


def receive(read: Callable[[int], bytes], longest: int = 2**32) -> bytes:
    """Read one framed message. Raises `EOFError` if the other side has hung up."""
    length = int.from_bytes(_exactly(read, 4))
    if length > longest:
        raise ValueError("the message is too long")
    return _exactly(read, length)


def receive_from_checker(descriptor: int) -> Any:
    """Only a worker unpickles, and only what the checker sent. What a worker sends is JSON."""
    return pickle.loads(receive(lambda count: os.read(descriptor, count)))


def _exactly(read: Callable[[int], bytes], length: int) -> bytes:
    parts = []
    while length:
        if not (part := read(min(length, 2**18))):
            raise EOFError
        parts.append(part)
        length -= len(part)
    return b"".join(parts)


def signalled(name: str) -> tuple[Status, str]:
    """The status and the cause of a run that this signal ended."""
    return "killed" if name in _FROM_OUTSIDE else "crashed", f"it was ended by the signal {name}"


def out_of_time(seconds: float) -> str:
    return f"it was still running after {seconds:g} s of CPU time"


def waited_too_long(seconds: float) -> str:
    return f"it slept or waited for more than {seconds:g} s"
