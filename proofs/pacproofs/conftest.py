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

ABOUT_LEARNERS = ("geometry", "boolean", "test_efficiency", "test_every_learner")
"""These topics and modules share the lemmas on the learners' code, and are half of the work."""

FEWEST_FOR_A_WORKER = 8
"""With fewer claims for one of them, two workers would mostly prove the same lemmas twice."""

_NEED_ONE_PROCESS = (
    *("collectonly", "setuponly", "setupplan", "usepdb", "trace", "numprocesses", "cov_source"),
)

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
    for item in ours:
        item.setting = functools.partial(_quickly, session.config)
        groups[not {item.path.parent.name, item.path.stem}.isdisjoint(ABOUT_LEARNERS)].append(item)
    if min(map(len, groups.values())) < FEWEST_FOR_A_WORKER or not _may_fork(session):
        return (yield)
    from pacproofs.framework.workers import working_ahead

    jobs = [{item.name: item.check_ahead for item in group} for group in groups.values()]
    with working_ahead(jobs) as result_of:
        for item in ours:
            item.checked_ahead = functools.partial(result_of, item.name)
        return (yield)


def _may_fork(session: pytest.Session) -> bool:
    from pacproofs.framework.workers import can_work_ahead

    options = vars(session.config.option)
    if session.testsfailed or hasattr(session.config, "workerinput"):
        return False
    is_timed = options.get("durations") is not None
    return not is_timed and not any(map(options.get, _NEED_ONE_PROCESS)) and can_work_ahead()


@contextlib.contextmanager
def _quickly(config: pytest.Config) -> Iterator[None]:
    """`--second-solver` makes no quick tries, and so shows that no proof of ours needs one."""
    with with_less_overhead(config), contextlib.ExitStack() as stack:
        from pacspec.logic.kernel import trying_quickly_first

        if not config.option.pacspec_second_solver:
            stack.enter_context(trying_quickly_first(_context()))
        yield


@functools.cache
def _context() -> Any:
    import z3

    return z3.Context()
