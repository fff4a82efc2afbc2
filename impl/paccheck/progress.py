"""A progress bar for long work. Only the `pacspec` command draws one, and only on a terminal."""

import contextlib
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sized
from contextvars import ContextVar
from typing import NamedTuple, TypeVar

Item = TypeVar("Item")

DELAY = 0.5
"""Seconds before a bar appears, so that quick work shows none."""


class _Terminal(NamedTuple):
    process: int
    """The process that may draw. A forked worker has another id."""
    update: Callable[[], object] | None = None
    """What advances the bar, if one is being drawn."""


_terminal: ContextVar[_Terminal | None] = ContextVar("terminal", default=None)


def bars_on_a_terminal() -> contextlib.AbstractContextManager[None]:
    """Let the work in the block draw its bars, if standard error is a terminal."""
    return _using(_Terminal(os.getpid()) if sys.stderr and sys.stderr.isatty() else None)


def can_draw() -> bool:
    """Whether a bar that starts now is drawn. One inside another is not."""
    return _terminal.get() == _Terminal(os.getpid())


@contextlib.contextmanager
def bar(description: str, total: int | None = None) -> Iterator[None]:
    """Draw a bar until the block ends. Without a total, it only counts."""
    if not can_draw():
        with _using(None):
            yield
        return
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # Its thread would make it unsafe to fork a worker.
    layout = "{desc}: {n} [{elapsed}]" if total is None else "{l_bar}{bar}| {n}/{total} [{elapsed}]"
    drawn = tqdm(None, description, total, leave=False, miniters=1, delay=DELAY, bar_format=layout)
    with drawn, _using(_Terminal(os.getpid(), drawn.update)):
        yield


def advance() -> None:
    """Count one step on the innermost bar."""
    terminal = _terminal.get()
    if terminal and terminal.update and terminal.process == os.getpid():
        terminal.update()


def track(items: Iterable[Item], description: str) -> Iterator[Item]:
    """Yield the items, with a bar that counts those that are done."""
    with bar(description, len(items) if isinstance(items, Sized) else None):
        for item in items:
            yield item
            advance()


def write_line(line: str) -> None:
    """Print a line on standard error, above the bar if there is one."""
    if (terminal := _terminal.get()) and terminal.update:
        from tqdm import tqdm

        tqdm.write(line, file=sys.stderr)
    else:
        print(line, file=sys.stderr, flush=True)


@contextlib.contextmanager
def _using(terminal: _Terminal | None) -> Iterator[None]:
    earlier = _terminal.get()
    _terminal.set(terminal)
    try:
        yield
    finally:
        _terminal.set(earlier)
