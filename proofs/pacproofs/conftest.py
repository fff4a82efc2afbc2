"""How our own claims run: in the textbook's order, on two cores, and importing only what is asked.

The table of claims and the book follow that order.
"""

import contextlib
import functools
import os
from collections.abc import Generator, Iterator
from pathlib import Path
from typing import Any

import pytest

from pacproofs.framework.discovery import TOPICS
from pacproofs.framework.plugin import ClaimItem
from pacproofs.framework.selection import ClaimModule
from pacproofs.framework.startup import with_less_overhead

FOLDER = Path(__file__).parent

BEFORE_THE_WORKERS = ("foundations", "probability")
"""Both workers need the lemmas of these topics, so the main process proves them first."""

NEEDED_BY_BOTH = ("vc-sample-bound",)
"""Both workers also need the lemmas of these claims, which come later in the table."""

ABOUT_LEARNERS = {
    *("geometry", "boolean", "test_efficiency", "test_every_learner"),
    *("positive-only-conjunctions", "elimination-ignores-negatives"),
}
"""These topics, files and claims share the lemmas on the learners' code, and are half the work."""

ABOUT_NO_LEARNER = ("binomial-closed-forms", "binomial-poisson-tail")
"""These stand among them, but use none of those lemmas. Moving them evens out the work."""

FEWEST_FOR_A_WORKER = 8
"""With fewer claims for one of them, two workers would mostly prove the same lemmas twice."""

_NEED_ONE_PROCESS = "collectonly setuponly usepdb trace numprocesses cov_source pacspec_book"
"""pytest's names for the options that run no claim, watch one run, or read its theorem after."""

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its threads would only spin.


def pytest_pycollect_makemodule(module_path: Path, parent: pytest.Collector) -> pytest.Module:
    return ClaimModule.from_parent(parent, path=module_path)


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    places = {FOLDER / topic: place for place, topic in enumerate(TOPICS)}
    items.sort(key=lambda item: places.get(item.path.parent, len(TOPICS)))


@pytest.hookimpl(wrapper=True)
def pytest_runtestloop(session: pytest.Session) -> Generator[None, object, object]:
    ours = [x for x in session.items if isinstance(x, ClaimItem) and FOLDER in x.path.parents]
    groups: dict[bool, list[ClaimItem]] = {True: [], False: []}
    shared: list[ClaimItem] = []
    for item in ours:
        item.setting = functools.partial(_quickly, session.config)
        is_about = not ABOUT_LEARNERS.isdisjoint([item.path.parent.name, item.path.stem, item.name])
        is_apart = item.claim.evidence == "sampled" or item.name in ABOUT_NO_LEARNER
        if item.name in NEEDED_BY_BOTH:
            shared.append(item)
        elif item.path.parent.name not in BEFORE_THE_WORKERS:
            groups[is_about and not is_apart].append(item)
    if min(map(len, groups.values())) < FEWEST_FOR_A_WORKER or not _may_fork(session):
        return (yield)
    from pacproofs.framework.workers import working_ahead

    jobs = [{item.name: item.established for item in group} for group in groups.values()]
    with working_ahead(jobs, {item.name: item.established for item in shared}) as result_of:
        for item in (*shared, *groups[True], *groups[False]):
            item.established_ahead = functools.partial(result_of, item.name)
        return (yield)


def _may_fork(session: pytest.Session) -> bool:
    from pacproofs.framework.workers import can_work_ahead

    options = vars(session.config.option)
    if session.testsfailed or hasattr(session.config, "workerinput"):
        return False
    if options.get("durations") is not None or any(map(options.get, _NEED_ONE_PROCESS.split())):
        return False
    return can_work_ahead()


@contextlib.contextmanager
def _quickly(config: pytest.Config) -> Iterator[None]:
    """`--second-solver` makes no quick tries, and so shows that no proof of ours needs one."""
    with with_less_overhead(config), contextlib.ExitStack() as stack:
        from pacspec.logic.solver import trying_quickly_first

        if not config.option.pacspec_second_solver:
            stack.enter_context(trying_quickly_first(_context()))
        yield


@functools.cache
def _context() -> Any:
    import z3

    return z3.Context()
