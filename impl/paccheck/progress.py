"""A progress bar for long work. Only the `pacspec` command draws one, and only on a terminal."""

import contextlib
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sized
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")

DELAY = 0.5
"""Seconds before a bar appears, so that quick work shows none."""

_drawing_process: ContextVar[int | None] = ContextVar("drawing_process", default=None)
"""The process that may start a bar. A forked worker inherits the value, but has another id."""


@contextlib.contextmanager
def bars_on_a_terminal() -> Iterator[None]:
    """Let the work inside draw its bars, if standard error is a terminal."""
    with _drawn_by(os.getpid() if sys.stderr is not None and sys.stderr.isatty() else None):
        yield


def can_draw() -> bool:
    """Whether a bar that starts now is drawn. One inside another is not."""
    return _drawing_process.get() == os.getpid()


@contextlib.contextmanager
def bar(description: str, total: int | None) -> Iterator[Callable[[], object]]:
    """Draw a bar until the block ends, and give the function that advances it by one step."""
    if not can_draw():
        yield lambda: None
        return
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # Its thread would make it unsafe to fork a worker.
    with (
        tqdm(desc=description, total=total, unit="", delay=DELAY, miniters=1, leave=False) as drawn,
        _drawn_by(None),
    ):
        yield drawn.update


def track(items: Iterable[Item], description: str) -> Iterator[Item]:
    """Yield the items, with a bar that counts those that are done."""
    with bar(description, len(items) if isinstance(items, Sized) else None) as advance:
        for item in items:
            yield item
            advance()


def write_line(line: str) -> None:
    """Print a line on standard error, above the bar if there is one."""
    if "tqdm" in sys.modules:
        sys.modules["tqdm"].tqdm.write(line, file=sys.stderr)
    else:
        print(line, file=sys.stderr, flush=True)


@contextlib.contextmanager
def _drawn_by(process: int | None) -> Iterator[None]:
    earlier = _drawing_process.get()
    _drawing_process.set(process)
    try:
        yield
    finally:
        _drawing_process.set(earlier)
