"""The inputs on which a student's function is tried, each with the reference's result."""

import contextlib
import functools
import inspect
import math
import pickle
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, NamedTuple

from paccheck.errors import InputError, quoted, running
from paccheck.sandbox.values import as_json, from_json
from paclearn.challenges.drawing import drawn, is_short, numbers_in

DRAWS = 400
"""Values asked of the strategy. Repeated ones are dropped."""

SMALLEST, LARGEST = 1e-12, 1e12
"""Beyond these magnitudes, right formulas differ by overflow and cancellation."""

NUDGE = 1e-14
"""About fifty roundings of a float near 1."""

MOST_NUDGED = 64
"""Floats in one input that are moved, each in turn, to see whether rounding decides its result."""

_LIST_SCALE = 2
"""The `n` by which `drawn` sizes its long lists: a few tens of elements."""


class Case(NamedTuple):
    """One input, with the reference's result."""

    pickled: bytes
    """The arguments. Each call unpickles its own copy, which it may change."""
    expected: Any

    @property
    def arguments(self) -> tuple[Any, ...]:
        return tuple(pickle.loads(self.pickled))


@dataclass(frozen=True)
class Reference:
    """The lecturer's function. It is trusted, and runs in this process."""

    function: Callable[..., Any]

    @functools.cached_property
    def parameters(self) -> list[str]:
        with running("the reference"):
            return list(inspect.signature(self.function).parameters)

    def cases(self, strategy: Any) -> list[Case]:
        """Distinct inputs on which the reference returns, the shortest first."""
        with running("the strategy"):
            values = drawn(strategy, DRAWS, _LIST_SCALE, Random(0))
        inputs = {repr(each): each for each in map(self._arguments, values) if _is_moderate(each)}
        cases, why = [], f"it gave none whose floats lie between {SMALLEST:g} and {LARGEST:g}"
        for text in sorted(inputs, key=lambda text: (len(text), text)):
            pickled = _pickled(inputs[text])
            try:
                result = self._call(pickle.loads(pickled))
            except InputError as failure:
                why = str(failure)
                continue
            with running("the reference"):
                cases.append(Case(pickled, _plain(result)))
        if not cases:
            raise InputError(f"no input can be used: {why}")
        return cases

    def results_near(self, case: Case) -> list[Any]:
        """Its results with one float of the input moved by a rounding error.

        There are none if all its floats are short, like 0.5, since arithmetic on those is exact.
        """
        results: list[Any] = []
        if all(is_short(x) for x in numbers_in(case.arguments) if isinstance(x, float)):
            return results
        for _, arguments in zip(range(2 * MOST_NUDGED), _nudged(case.arguments), strict=False):
            with contextlib.suppress(InputError):
                results.append(_plain(self._call(pickle.loads(pickle.dumps(arguments)))))
        return results

    def _call(self, arguments: Sequence[Any]) -> Any:
        placed, named = self._split(arguments)
        with running("the reference"):
            result = self.function(*placed, **named)
            return list(result) if isinstance(result, Iterator) else result

    def _split(self, arguments: Sequence[Any]) -> tuple[Sequence[Any], dict[str, Any]]:
        """The arguments that go by position, and those for keyword-only parameters."""
        pairs = zip(inspect.signature(self.function).parameters.values(), arguments, strict=False)
        named = {each.name: value for each, value in pairs if each.kind == each.KEYWORD_ONLY}
        return arguments[: len(arguments) - len(named)], named

    def _arguments(self, value: Any) -> tuple[Any, ...]:
        """A value is the argument of a reference with one parameter, and else holds them all."""
        names, arguments = self.parameters, (value,)
        if len(names) != 1 and isinstance(value, tuple | list):
            arguments = tuple(value)
        elif len(names) != 1 and isinstance(value, dict) and {*value} == {*names[: len(value)]}:
            arguments = tuple(value[name] for name in names[: len(value)])
        placed, named = self._split(arguments)
        try:
            inspect.signature(self.function).bind(*placed, **named)
        except TypeError:
            raise InputError(
                f"the reference takes ({', '.join(names)}), so each value must be a tuple of "
                f"those, and not {quoted(repr(value))}"
            ) from None
        return arguments


def _plain(result: object) -> Any:
    try:
        return from_json(as_json(result))
    except InputError as problem:
        raise InputError(f"the reference cannot be used: {problem}") from None


def _pickled(arguments: tuple[Any, ...]) -> bytes:
    try:
        return pickle.dumps(arguments)
    except (pickle.PicklingError, AttributeError, TypeError):
        raise InputError(
            "a value holds a function or a class of your own, which cannot be passed to a "
            "student's code; use numbers, text, collections and NumPy arrays"
        ) from None


def _is_moderate(arguments: tuple[Any, ...]) -> bool:
    floats = (each for each in numbers_in(arguments) if isinstance(each, float) and each)
    return all(SMALLEST <= abs(each) <= LARGEST for each in floats)


def _nudged(value: Any) -> Iterator[Any]:
    """Copies of a value, each with one of its floats moved up or down."""
    if isinstance(value, float) and math.isfinite(value):
        yield from (value + step * max(1, abs(value)) for step in (NUDGE, -NUDGE))
    elif type(value) in (list, tuple):
        for index, part in enumerate(value):
            for moved in _nudged(part):
                yield type(value)([*value[:index], moved, *value[index + 1 :]])
    elif isinstance(value, dict):
        for key, part in value.items():
            yield from (value | {key: moved} for moved in _nudged(part))
    elif hasattr(value, "flat") and value.ndim and value.dtype.kind == "f":
        for index, part in enumerate(value.flat):
            for moved in _nudged(float(part)):
                (copy := value.copy()).flat[index] = moved
                yield copy
