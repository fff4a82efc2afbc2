"""The `pacspec` command, and its exit statuses. `commands` lists the subcommands.

Status 1 means "refuted", and it is also Python's status for an uncaught exception. So `main`
catches everything, and imports the subcommands only where it can catch their failures too.
"""

import atexit
import contextlib
import gc
import io
import os
import signal
import sys
import traceback
from collections.abc import Sequence

from paccheck.cli.output import show_error
from paccheck.errors import InputError

__all__ = ["main"]

BAD_INPUT, OUR_FAULT, INTERRUPTED = 2, 70, 130
"""70 is EX_SOFTWARE in sysexits.h, and 130 is what a shell reports after Ctrl-C."""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    interrupts: list[int] = []
    try:
        if arguments is None:
            _take_over_process(interrupts)
        status = _run(words)
        print(end="", flush=True)  # A closed pipe must fail here, and not as Python exits.
    except BaseException as failure:
        is_interrupt = interrupts or isinstance(failure, KeyboardInterrupt)
        status = INTERRUPTED if is_interrupt else OUR_FAULT
        message = (
            "this is a fault in pacspec, and no verdict on your work: "
            + traceback.format_exception_only(failure)[-1].strip()
        )
        with contextlib.suppress(OSError, ValueError):  # Our output may be what has failed.
            if isinstance(failure, BrokenPipeError):
                message = "a pipe was closed before all of the output was written"
            elif not is_interrupt:
                traceback.print_exc()
            show_error("interrupted" if is_interrupt else message, as_json="--json" in words)
        _discard_unwritable_output()
    return INTERRUPTED if interrupts else status


def _run(words: list[str]) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        from paccheck.cli.commands import run

        return run(words)
    except InputError as error:
        show_error(str(error), as_json="--json" in words)
        return BAD_INPUT


def _take_over_process(interrupts: list[int]) -> None:
    """Settings for a process that is ours alone. Each Ctrl-C is noted in `interrupts`."""

    def interrupt(number: int, frame: object) -> None:
        interrupts.append(number)  # A library may swallow the exception, or raise another.
        raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)
    # Imports make many objects and little garbage, so collect seldom.
    gc.set_threshold(700_000)
    atexit.register(gc.freeze)
    os.environ.setdefault(
        "OPENBLAS_THREAD_TIMEOUT", "4"
    )  # Its idle threads sleep, and do not spin.
    if sys.platform == "win32" and "PYTHONIOENCODING" not in os.environ:
        for stream in (sys.stdout, sys.stderr):
            if isinstance(stream, io.TextIOWrapper):  # A pipe's code page has no ε or ∧.
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def _discard_unwritable_output() -> None:
    """Python flushes these streams as it exits, and would change our status if that failed."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
