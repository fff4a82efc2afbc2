"""Whatever a file makes the search for a proof do, it ends soon, and with a reason."""

import contextlib
import ctypes
import gc
import sys
import threading
import time
from collections.abc import Iterator

from paccheck.errors import InputError
from paccheck.proving.errors import NoProofError
from pacspec.logic import ProofError

MOST_SECONDS = 60.0
"""Of CPU time, for one learner."""


class _OutOfTime(BaseException):
    """No handler of ordinary failures catches it."""


@contextlib.contextmanager
def within_limits() -> Iterator[None]:
    """Turn each way in which the search can fail into `NoProofError`."""
    usual = gc.get_threshold()
    gc.set_threshold(200_000)  # A proof makes many terms, and keeps them.
    try:
        with _interrupted_after(MOST_SECONDS):
            yield
    except _OutOfTime:
        raise NoProofError(f"the search was stopped after {MOST_SECONDS:g} s of CPU time") from None
    except (RecursionError, MemoryError):
        raise NoProofError("its code is too long, or nested too deeply") from None
    except (ProofError, InputError) as failure:
        raise NoProofError.of(str(failure)) from failure
    except NoProofError:
        raise
    except Exception as failure:  # The search is not trusted, so its faults only lose the proof.
        raise NoProofError(f"a fault in pacspec stopped the search: {failure!r}") from failure
    finally:
        gc.set_threshold(*usual)


@contextlib.contextmanager
def _interrupted_after(seconds: float) -> Iterator[None]:
    """Unlike a signal, this works in any thread and on any system."""
    thread, deadline = ctypes.c_ulong(threading.get_ident()), time.process_time() + seconds
    is_over = threading.Event()

    def watch() -> None:
        while not is_over.wait(0.2):
            if time.process_time() > deadline:
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(_OutOfTime))

    def report(fault: "sys.UnraisableHookArgs") -> None:
        """One of Z3's finalisers may swallow `_OutOfTime`. The watcher then raises it again."""
        if fault.exc_type is not _OutOfTime:
            usual(fault)

    usual, sys.unraisablehook = sys.unraisablehook, report
    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        is_over.set()
        watcher.join()
        sys.unraisablehook = usual
