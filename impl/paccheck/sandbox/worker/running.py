"""What a worker does for each of the checker's orders: survey the file, or run it once."""

import threading
import time
from collections.abc import Callable
from typing import Any, NoReturn

from paccheck.errors import InputError
from paccheck.sandbox import protocol
from paccheck.sandbox.causes import explain
from paccheck.sandbox.oracle_proxy import Batch, ExampleClient, RunParameters
from paccheck.sandbox.query_proxy import QueryClient
from paccheck.sandbox.runs import Status
from paccheck.sandbox.worker import seeding
from paccheck.sandbox.worker.functions import call_each, choose_function
from paccheck.sandbox.worker.limits import Guard, StoppedError
from paccheck.sandbox.worker.loading import Learner, SubmittedFile
from paccheck.sandbox.worker.reductions import choose_reduction

_SLOW, _SLOW_BY_CLOCK, _LONGEST_UNNEEDED = 0.1, 1.0, 1.0
"""Seconds for a statement that the learner does not need, which every confirming run would repeat:
the CPU time and the wall time from which it is left out, and the CPU time at which it is ended.
They do not apply to an import, whose time tells more of the machine than of the file."""


def obey(
    order: Any,
    guard: Guard,
    file: SubmittedFile,
    learner: Learner | None,
    generators: list[object],
    left_no_trace: Callable[[], bool] | None = None,
) -> bool:
    """Carry out one order. `learner` is None unless the file was loaded ahead of it.

    Returns whether it was a run that `left_no_trace`, which the checker is told too.
    """
    guard.begin_run()
    try:
        if isinstance(order, tuple):
            run = RunParameters(*order[0])
            seeding.seed(run.seed, generators)
            stop = guard.unwind if left_no_trace else guard.stop
            try:
                labels = _run(guard, file, learner, run, order[1], stop)
            except StoppedError:
                labels = ""  # The guard reports why it was stopped.
            is_traceless = bool(left_no_trace and left_no_trace() and _is_alone(guard))
            guard.report("returned", labels, is_traceless=is_traceless)
            return is_traceless
        seeding.seed(0, generators)
        if isinstance(order, protocol.Survey):
            _survey(guard, file, order)
        else:
            guard.allow(guard.load_seconds)
            call_each(guard, file, order)
    except BaseException as failure:
        guard.fail(failure)
    return False


def load_ahead(
    guard: Guard, file: SubmittedFile, generators: list[object]
) -> tuple[Learner, list[object]]:
    """Load the file before a run's seed is known. Return its learner and the generators to seed."""
    seeding.seed(0, generators)
    guard.allow(guard.load_seconds)
    learner = file.load()
    guard.allow(0)
    return learner, generators + seeding.find_generators()


def _run(
    guard: Guard,
    file: SubmittedFile,
    learner: Learner | None,
    run: RunParameters,
    first: Batch,
    stop: Callable[[Status, str], NoReturn],
) -> str:
    """Run the learner, and return its hypothesis's labels as a row of digits."""
    if learner is None:
        guard.allow(guard.load_seconds)
        learner = file.load()
        guard.excuse(file.seconds_on_unneeded_imports)
        guard.send("loaded")
    unused = [first]
    guard.examples = ExampleClient(run, lambda: unused.pop() if unused else guard.ask("more"), stop)
    guard.queries = QueryClient(
        lambda kind, question: guard.ask(["ask", kind, question]), guard.stop
    )
    guard.allow(run.cpu_seconds)
    label = learner.learn(run, guard.examples, guard.queries)
    return "".join(map(str, label(guard.ask("points"))))


def _survey(guard: Guard, file: SubmittedFile, order: protocol.Survey) -> None:
    """Run the file a statement at a time, report each that gives trouble, and find the learner."""
    began = time.process_time()

    def watch(index: int, execute: Callable[[], object]) -> None:
        guard.send(["at", index])
        is_needed, start, clock = index in order.plan.needed, time.process_time(), time.monotonic()
        time_left = max(guard.load_seconds - (start - began), protocol.POLL_SECONDS)
        may_be_slow = is_needed or file.is_import(index)
        guard.allow(time_left if may_be_slow else _LONGEST_UNNEEDED)
        was_alone = _is_alone(guard)
        try:
            execute()
        except BaseException as failure:
            guard.send(["trouble", explain(failure)[1]])
            return
        is_slow = time.process_time() - start > _SLOW or time.monotonic() - clock > _SLOW_BY_CLOCK
        if not is_needed and _is_alone(guard) != was_alone:
            guard.send(["trouble", "it starts a thread or a process"])
        elif is_slow and not may_be_slow:
            guard.send(["trouble", "it is slow"])

    names = file.survey(order.plan, watch)
    guard.send(["at", None])
    guard.allow(guard.load_seconds)
    try:
        if order.sought != "learner":
            choose = choose_reduction if order.sought == "reduction" else choose_function
            guard.send(["found", choose(names, file.name), False, False, {}, False])
            return
        name, learner = file.find(names)
    except InputError as problem:
        guard.send(["usage", str(problem)[:1000]])
        return
    profile = learner.profile
    facts = [profile.wants_size, profile.takes_our_sample, dict(profile.claims)]
    guard.send(["found", name, *facts, _is_alone(guard)])


def _is_alone(guard: Guard) -> bool:
    """Whether a fork of this process would lack none of its threads and child processes."""
    return threading.active_count() == 1 and not guard.has_children()
