"""Asking Z3 whether a script is unsatisfiable. The kernel trusts the answer."""

import contextlib
import functools
import signal
import threading
from collections.abc import Callable, Iterator, Mapping
from contextvars import ContextVar
from types import FrameType
from typing import TypeVar

import z3

from pacspec.logic.smtlib import LOGIC

Result = TypeVar("Result")

SEARCHES: tuple[Mapping[str, object], ...] = (
    {},
    {"smt.qi.eager_threshold": 3.0, "smt.case_split": 3},
    {"smt.qi.eager_threshold": 5.0, "smt.case_split": 3, "smt.random_seed": 1},
    {"smt.qi.eager_threshold": 2.0},
    {"smt.qi.eager_threshold": 5.0},
)
"""Orders in which Z3 may search. All but the first put off instances of other instances."""

_QUICK_TRIES: Mapping[str, tuple[int, Mapping[str, object]]] = {
    "mathematics": (30_000, SEARCHES[0]),
    "code": (200_000, SEARCHES[1]),
    "guess": (30_000, {"mbqi.max_iterations": 1}),
}
"""The limit and the search of Z3's core solver, with which it settles nearly every obligation."""

bytes(30 * 2**20)
"""Once it has freed a block this large, glibc keeps the 16 MB of one Z3 context for the next.
Otherwise it gives them back to the system, and each obligation takes twice as long."""

_remembered = functools.lru_cache(maxsize=4096)
"""One script in five repeats an earlier one of the same process."""


@_remembered
def ask_z3(
    text: str, effort: int, is_tuned: bool, search: int, seconds: int | None
) -> tuple[bool, str | None]:
    """Whether the script is unsatisfiable, and a model of it if Z3 found one."""
    solver = z3.Solver(ctx=z3.Context())
    limit = {"timeout": 1000 * seconds} if seconds else {}
    solver.set(ctrl_c=False, rlimit=effort, auto_config=is_tuned, **SEARCHES[search], **limit)
    solver.from_string(text)
    answer = solver.check()
    return answer == z3.unsat, str(solver.model()) if answer == z3.sat else None


@_remembered
def ask_core_of_z3(text: str, effort: int, kind: str) -> bool:
    """Whether the core solver, which starts far sooner, finds the script unsatisfiable."""
    parser, idle = _SHARED.get() or (z3.ParserContext(z3.Context()), {})
    if (solver := idle.pop((kind, effort), None)) is None:
        solver = z3.SimpleSolver(ctx=parser.ctx)
        (most, search), unused = _QUICK_TRIES[kind], {"model": False, "string_solver": "none"}
        solver.set(ctrl_c=False, rlimit=min(effort, most), auto_config=False, **search, **unused)
    solver.push()
    try:  # A parser takes a logic only once, and forgets the script's names at the pop.
        solver.add(parser.from_string("(push)" + text.removeprefix(LOGIC)))
    finally:
        parser.from_string("(pop)")
    if solver.check() != z3.unsat:
        return False  # A solver that may have been stopped halfway is not used again.
    solver.pop()
    idle[kind, effort] = solver
    return True


_SHARED: ContextVar[tuple[z3.ParserContext, dict[tuple[str, int], z3.Solver]] | None]
_SHARED = ContextVar("the parser and the idle solvers of the quick tries", default=None)


@contextlib.contextmanager
def trying_quickly_first(context: z3.Context) -> Iterator[None]:
    """Give each obligation a quick try in this context, which is cheaper than making a new one.

    Each try has its own scope, so no formula passes between them. But earlier tries change the
    order of Z3's search, so use this only for proofs that are also checked without it.
    """
    token = _SHARED.set((z3.ParserContext(context), {}))
    try:
        yield
    finally:
        _SHARED.reset(token)


def is_trying_quickly_first() -> bool:
    return _SHARED.get() is not None


def uninterrupted(work: Callable[[], Result]) -> Result:
    """Run Z3 with Ctrl-C put off until it returns, since one of its finalisers could lose it.

    Z3's own handler would answer "unknown" instead, so `work` must set `ctrl_c=False`.
    """
    handler = signal.getsignal(signal.SIGINT)
    if threading.current_thread() is not threading.main_thread() or not callable(handler):
        return work()
    interrupts: list[FrameType | None] = []
    try:
        signal.signal(signal.SIGINT, lambda _, frame: interrupts.append(frame))
        return work()
    finally:
        signal.signal(signal.SIGINT, handler)
        if interrupts:
            handler(signal.SIGINT, interrupts[0])
