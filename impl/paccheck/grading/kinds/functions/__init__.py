"""A plain function, compared with the lecturer's reference on inputs that a strategy draws."""

import contextlib
import pickle
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from paccheck.errors import CannotRunError, InputError, quoted
from paccheck.grading.kinds.functions.inputs import Case, Reference
from paccheck.grading.kinds.functions.results import Comparison, kind_of, written
from paccheck.grading.kinds.keys import Keys
from paccheck.grading.kinds.marks import FULL, NOTHING, Mark, Marker, for_a_person, lost, only_read
from paccheck.grading.kinds.programs import (
    ALLOW,
    CALL_SECONDS,
    does_not_load,
    own_work_only,
    stopped,
)
from paccheck.problems import defined_in
from paccheck.sandbox.isolated import IsolatedFunction, StoppedError
from paccheck.sandbox.protocol import Calls
from paccheck.sandbox.runs import LoadError
from paccheck.sandbox.values import from_json
from paccheck.text.wording import counted, left_out_lines

_SECRETS = ("reference", "inputs", "tolerance")
KEYS = ("file", *_SECRETS, ALLOW)

SECONDS = 60.0
"""CPU time for all the calls."""

_WRONG_TYPE = re.compile(r"(Type|Attribute)Error")
_WANTS_ARRAYS = re.compile(r"(Type|Attribute)Error.*('list'|'tuple'|(list|tuple) indices|sequence)")
"""How a function that is written for NumPy arrays fails on lists."""


def read(keys: Keys) -> Marker:
    from hypothesis.strategies import SearchStrategy

    file, name = keys.file()
    (own_name, function), (_, strategy) = _named(keys, "reference"), _named(keys, "inputs")
    if not callable(function):
        keys.refuse("reference", f"names no function: there is none called {quoted(own_name)}")
    if not isinstance(strategy, SearchStrategy):
        keys.refuse("inputs", "names no Hypothesis strategy, such as st.integers(1, 20)")
    tolerance = keys.amount("tolerance") if "tolerance" in keys else None
    if tolerance is not None and tolerance >= 1:
        keys.refuse("tolerance", "is relative, so it is below 1, such as 0.001")
    reference = Reference(function)
    with keys.about("inputs"):
        cases = reference.cases(strategy)
    question = _Question(name or own_name, bool(name), reference, cases, Comparison(tolerance))
    signature = f"{question.name}({', '.join(reference.parameters)})"
    asks = f"In {file}, write the function {signature}."
    return Marker(own_work_only(keys, question.mark), file, asks)


def withheld(keys: Keys) -> tuple[str, ...] | None:
    return _SECRETS


def reader(keys: Keys) -> Marker:
    """Says only whether the file loads, and which function we would call."""
    file, name = keys.file()

    def mark(path: Path) -> Mark:
        with contextlib.closing(IsolatedFunction(path, name)) as function:
            try:
                found, left_out = function.load()
            except LoadError as failure:
                raise InputError(f"{path.name} does not load: {failure}") from None
        if name and not found:
            raise InputError(_unclear(name))
        called = f"`{found}`" if found else "the function that the question names"
        text = f"{path.name} loads, and we would call {called}"
        return only_read(text, *left_out_lines(left_out))

    return Marker(mark, file, asks=f"In {file}, write the function {name or 'that is asked for'}.")


def _named(keys: Keys, key: str) -> tuple[str, Any]:
    """The NAME of a key's FILE.py:NAME, and its value."""
    file, _, name = keys.text(key).rpartition(":")
    if not file.endswith(".py") or not name.isidentifier():
        keys.refuse(key, f"is FILE.py:NAME, not {quoted(keys.text(key))}")
    with keys.about(key):
        return name, defined_in(str(keys.folder / file), name)


def _unclear(name: str) -> str:
    return f"it defines no `{name}`, and it is not clear which function is meant"


class _Attempt(NamedTuple):
    mark: Mark
    passed: int
    parameters: Sequence[object]
    """The names of the student's parameters."""


@dataclass(frozen=True)
class _Question:
    name: str
    is_name_stated: bool
    reference: Reference
    cases: Sequence[Case]
    comparison: Comparison

    def mark(self, file: Path) -> Mark:
        with contextlib.closing(IsolatedFunction(file, self.name)) as function:
            try:
                found, left_out = function.load()
            except LoadError as failure:
                return does_not_load(file, str(failure))
            if not found:
                raise CannotRunError(_unclear(self.name))
            best = self._attempt(function, found, None)
            if best.mark.share != FULL and (order := self._order_by_name(best.parameters)):
                best = max(self._attempt(function, found, order), best, key=lambda x: x.passed)
        mark = best.mark
        details = [("read as", f"the function `{found}` in {file.name}"), *mark.details]
        if mark.share == NOTHING and self.is_name_stated and found != self.name:
            mark = Mark(None, "the function has another name")
            details.append(("cause", f"it defines no `{self.name}`, and `{found}` may be a helper"))
        return replace(mark, details=[*details, *left_out_lines(left_out)])

    def _order_by_name(self, theirs: Sequence[object]) -> list[int] | None:
        """The places of our arguments, if its parameters have our names in another order."""
        ours = self.reference.parameters[: min(len(each.arguments) for each in self.cases)]
        theirs = theirs[: len(ours)]
        others = (index for index, name in enumerate(ours) if name not in theirs)
        order = [ours.index(str(name)) if name in ours else next(others, 0) for name in theirs]
        return order if sorted(order) == list(range(len(ours))) != order else None

    def _attempt(self, function: IsolatedFunction, name: str, order: list[int] | None) -> _Attempt:
        inputs = [_reordered(each, order) for each in self.cases]
        calls = Calls(inputs=inputs, seconds_each=CALL_SECONDS, seconds=SECONDS)
        passed, rounded, parameters, fault = 0, 0, [], None
        try:
            with contextlib.closing(function.call(calls)) as results:
                parameters = told if isinstance(told := next(results), list) else []
                for case, result in zip(self.cases, results, strict=True):
                    if not self.comparison.agree(got := from_json(result), case.expected):
                        near = self.reference.results_near(case)
                        if not self.comparison.is_among(got, [case.expected, *near]):
                            fault = self._wrong(got, case.expected)
                            break
                        rounded += 1
                    passed += 1
        except StoppedError as stop:
            fault = _stopped(stop, passed)
        except CannotRunError:
            raise
        except InputError as problem:
            fault = for_a_person("could not be checked", str(problem))
        if fault is None:
            return _Attempt(_passed(passed, rounded), passed, parameters)
        call = f"{name}({', '.join(map(written, pickle.loads(inputs[passed])))})"
        expected = written(self.cases[passed].expected)
        details = [("input", call), *fault.details, ("expected", expected)]
        return _Attempt(replace(fault, details=details), passed, parameters)

    def _wrong(self, got: Any, expected: Any) -> Mark:
        theirs, ours = kind_of(got), kind_of(expected)
        if theirs and ours and theirs != ours:
            cause = f"it returned {written(got)}, which is {theirs}, and {ours} is asked for"
            return for_a_person("its result has another form", cause)
        advice = "Work out this input by hand, and follow your function on it line by line."
        if got is None:
            advice = "Check that every path through your function ends in a `return`."
        wrong = f"On this input your function returns {written(got)}, which is not the right value."
        return lost("wrong result", wrong, advice)


def _reordered(case: Case, order: list[int] | None) -> bytes:
    if order is None:
        return case.pickled
    arguments = case.arguments
    return pickle.dumps((*(arguments[index] for index in order), *arguments[len(order) :]))


def _stopped(stop: StoppedError, passed: int) -> Mark:
    """A person decides if it may be right but slow, or be written for other types of input."""
    if stop.status in ("time", "memory") and passed:
        return replace(stopped(stop, "input"), share=None)
    if (_WANTS_ARRAYS if passed else _WRONG_TYPE).match(str(stop)):
        return for_a_person("it may expect another type of input", str(stop))
    return stopped(stop, "input")


def _passed(count: int, rounded: int) -> Mark:
    checked = f"it agrees with the reference on {counted(count - rounded, 'input')}"
    if rounded:
        checked += f", and on {rounded:,} more it differs only as rounding can explain"
    limits = "this is a test on those inputs, and no proof"
    return Mark(FULL, "no input refutes it", [("checked", checked), ("limits", limits)])
