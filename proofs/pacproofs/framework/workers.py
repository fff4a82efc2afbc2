"""Working ahead in forked processes, while the main one takes the results in its own order."""

import contextlib
import ctypes
import multiprocessing
import os
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from multiprocessing.connection import Connection, wait
from typing import Any

Jobs = Mapping[str, Callable[[], Any]]

_PR_SET_PDEATHSIG = 1


def can_work_ahead() -> bool:
    """Whether there is a second core, a fork is safe, and no debugger or profiler would miss it."""
    if sys.platform != "linux" or not hasattr(os, "fork") or threading.active_count() > 1:
        return False
    return len(os.sched_getaffinity(0)) > 1 and not (sys.gettrace() or sys.getprofile())


@contextlib.contextmanager
def working_ahead(
    groups: Sequence[Jobs], first: Jobs | None = None
) -> Iterator[Callable[[str], Any]]:
    """Run each group of jobs in a process, and give a function that waits for a job's result.

    The processes begin at its first call, so they inherit whatever was worked out until then.
    Just before, the main process runs the jobs in `first`, whose work each group would repeat.
    The result is None if the job raised or warned, or its process died. The caller should then do
    that job itself, so that it sees what went wrong.
    """
    results: dict[str, Any] = {}
    pending: dict[Any, Jobs] = {}
    stack, unstarted, shared = contextlib.ExitStack(), list(groups), first or {}

    def start(jobs: Jobs) -> None:
        receiver, sender = multiprocessing.Pipe(duplex=False)
        stack.enter_context(receiver)
        worker = multiprocessing.get_context("fork").Process(target=_work, args=(jobs, sender))
        with sender, contextlib.suppress(OSError):
            worker.start()
            stack.callback(worker.join)
            stack.callback(worker.kill)
            pending[receiver] = jobs

    def result_of(name: str) -> Any:
        results.update({key: _attempt(job) for key, job in shared.items() if key not in results})
        while unstarted:
            start(unstarted.pop())
        while name not in results and any(name in jobs for jobs in pending.values()):
            ready: list[Any] = wait(pending)
            for pipe in ready:
                try:
                    results.update(pipe.recv())
                except (EOFError, OSError):
                    del pending[pipe]
        return results.get(name)

    with stack:
        yield result_of


def _work(jobs: Jobs, sender: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The main process hears Ctrl-C, and ends this.
    _end_with_parent()
    for name, job in jobs.items():
        sender.send({name: _attempt(job)})


def _attempt(job: Callable[[], Any]) -> Any:
    result = None
    with warnings.catch_warnings(record=True) as warned, contextlib.suppress(Exception):
        warnings.simplefilter("always")
        result = job()
    return None if warned else result


def _end_with_parent() -> None:
    """Linux sees to it. With a thread to watch, each of Z3's allocations would take a lock."""
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    if (parent := multiprocessing.parent_process()) and os.getppid() != parent.pid:
        os._exit(1)
