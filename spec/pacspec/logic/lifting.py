"""Turn loop-free Python into a term, by running it down both sides of every branch.

`pacspec.logic.python` covers more, and assumes less. A claim about lifted code says what this
assumes: that the code is pure, raises nothing, and has exact arithmetic. What plainly breaks that,
or could tell a symbolic value from a real one (`is`, a type test, hashing, `try`), is refused.
"""

import builtins
import dis
import functools
import gc
import operator
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from types import CodeType, FrameType
from typing import Any

from pacspec.logic.formulas import choice
from pacspec.logic.kernel import Defined, define
from pacspec.logic.origins import made_for_caller
from pacspec.logic.symbolic import LiftError, Symbolic, number_of, term_of
from pacspec.logic.terms import BOOL, Constant, Term, Variable, are_alike

MOST_BRANCHES = 40
"""On one path. More than this is a loop on a symbolic condition."""

_REFUSED_OPERATIONS = {"IS_OP", "MATCH_CLASS", "MATCH_SEQUENCE", "MATCH_MAPPING", "PUSH_EXC_INFO"}
_PURE_MODULES = {"builtins", "math", "_abc", "_functools", "_operator", "itertools"}
_REFUSED_FUNCTIONS = {
    **{name: vars(builtins)[name] for name in ("isinstance", "issubclass", "type", "id")},
    **{name: vars(builtins)[name] for name in ("callable", "hasattr", "getattr", "dir", "vars")},
    **{name: vars(operator)[name] for name in ("is_", "is_not")},
}
_REFUSED_NAMES = {*_REFUSED_FUNCTIONS, "__class__"}


def lift(name: str, parameters: Sequence[Variable], function: Callable[..., Any]) -> Defined:
    """Define name(parameters) as whatever truth value or number `function` returns for them."""
    ran: dict[str, None] = {}

    def explore(path: list[tuple[Term, bool]]) -> Term:
        asked = iter(path)

        def decide(condition: Term) -> bool:
            expected, answer = next(asked, (None, False))
            if expected is None:
                raise _Branch(condition)
            if not are_alike(condition, expected):
                raise LiftError(f"{name} takes different branches from one run to the next")
            return answer

        if len(path) > MOST_BRANCHES:
            raise LiftError(f"{name} branches more than {MOST_BRANCHES} times on one path")
        try:
            return _run_traced(function, [Symbolic(each, decide) for each in parameters], ran)
        except _Branch as branch:
            condition = branch.condition
        return _join(condition, *(explore([*path, (condition, side)]) for side in (True, False)))

    with ThreadPoolExecutor(1) as thread:  # Tracing it there leaves a user's profiler alone.
        body, again = (thread.submit(explore, []).result() for _ in range(2))
    if not are_alike(body, again):
        raise LiftError(f"{name} gives different results from one run to the next")
    return made_for_caller(define(name, parameters, body, code=ran))


class _Branch(BaseException):
    """Stops a run at the first condition whose answer has not yet been chosen."""

    def __init__(self, condition: Term) -> None:
        self.condition = condition


def _run_traced(
    function: Callable[..., Any], arguments: list[Symbolic], ran: dict[str, None]
) -> Term:
    """Call the function, and check each piece of Python that it calls outside the logic itself."""
    seen: dict[CodeType, str] = {}
    inside_logic = 0

    def note(frame: FrameType, event: str, called: object) -> None:
        nonlocal inside_logic
        module = frame.f_globals.get("__name__", "")
        if event == "call" and (inside_logic or module.startswith("pacspec.logic.")):
            inside_logic += 1
        elif event == "call":
            seen[frame.f_code] = module
            _refuse_aliases(frame)
        elif event == "c_call" and not inside_logic and called is not sys.setprofile:
            _refuse_native(called)
        elif event == "return" and inside_logic:
            inside_logic -= 1

    collecting = gc.isenabled()
    gc.disable()  # A finaliser that ran now would be taken for part of the function.
    sys.setprofile(note)
    try:
        return term_of(function(*arguments))
    except (TypeError, AttributeError) as failure:
        raise LiftError(
            f"the code cannot run on symbolic values: {failure}. Lifted code is plain Python, with"
            " x[i], and, or, not, if, comparisons, +, -, *, // and %"
        ) from failure
    finally:
        sys.setprofile(None)
        if collecting:
            gc.enable()
        for code, module in seen.items():
            _refuse_unliftable(code)
            if "<" not in code.co_qualname + code.co_filename and code.co_name != "__init__":
                ran[f"{module}.{code.co_qualname}"] = None


@functools.cache
def _refuse_unliftable(code: CodeType) -> None:
    steps = list(dis.get_instructions(code))
    operations = {step.opname for at, step in enumerate(steps) if not _is_inlining_guard(steps, at)}
    if operations & _REFUSED_OPERATIONS or _REFUSED_NAMES.intersection(code.co_names):
        raise LiftError(f"{code.co_qualname} uses `is`, a type test or `try`, which do not lift")
    if "STORE_GLOBAL" in operations:
        raise LiftError(f"{code.co_qualname} keeps a global variable between calls")


def _is_inlining_guard(steps: Sequence[dis.Instruction], at: int) -> bool:
    """Whether this instruction is an `is` that the compiler wrote, to recognise a built-in.

    From Python 3.14, `all(generator)`, and likewise `any` and `tuple`, first tests that the name
    still means the built-in. It loads the built-in as a constant, which source code cannot do.
    """
    guard = steps[max(at - 2, 0) : at + 1]
    if [step.opname for step in guard] != ["COPY", "LOAD_COMMON_CONSTANT", "IS_OP"]:
        return False
    return bool(re.fullmatch(r"(<built-in function )?(all|any|tuple|list|set)>?", guard[1].argrepr))


def _refuse_aliases(frame: FrameType) -> None:
    """Refuse the same functions under another name: a global, a default or a closure."""
    reached = [*frame.f_locals.values(), *map(frame.f_globals.get, frame.f_code.co_names)]
    for name, refused in _REFUSED_FUNCTIONS.items():
        if any(value is refused for value in reached):
            raise LiftError(f"{frame.f_code.co_qualname} uses {name}, which does not lift")
    outside = [*map(frame.f_globals.get, frame.f_code.co_names)]
    outside += map(frame.f_locals.get, frame.f_code.co_freevars)
    if any(issubclass(type(value), Iterator) for value in outside):
        raise LiftError(f"{frame.f_code.co_qualname} keeps an iterator between calls")


def _refuse_native(function: Any) -> None:
    """NumPy treats a symbolic value unlike a number, and a clock or a coin has a state."""
    owner = getattr(function, "__self__", None)
    module = getattr(function, "__module__", None) or type(owner).__module__
    if module not in _PURE_MODULES or function in (input, open):
        raise LiftError(f"`{function.__name__}`, from {module}, does not lift")


def _join(condition: Term, then: Term, otherwise: Term) -> Term:
    """If, then, else, written as simply as it can be."""
    if are_alike(then, otherwise):
        return then
    if then.sort == BOOL == otherwise.sort:
        if isinstance(then, Constant) and isinstance(otherwise, Constant):
            return condition if then.value else ~condition
        if isinstance(then, Constant):
            return condition | otherwise if then.value else ~condition & otherwise
        if isinstance(otherwise, Constant):
            return ~condition | then if otherwise.value else condition & then
    if then.sort != otherwise.sort:
        then, otherwise = number_of(then), number_of(otherwise)
    return choice(condition, then, otherwise)
