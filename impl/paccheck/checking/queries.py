"""The checker's end of a learner's queries: the oracle answers each, and it is counted and logged.

The learner's end is `paccheck.sandbox.query_proxy`.
"""

import itertools
import numbers
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from numpy.random import default_rng

from paccheck.checking.attempts import Attempt
from paccheck.checking.label_tables import UnknownLabelError
from paccheck.errors import InputError, quoted
from paccheck.sandbox.runs import Argument, RefusedError, Signature
from paccheck.text.wording import listed, point_text
from paclearn.challenges import Coordinates
from pacspec import Query

QUERY_WORK, VALUE_WORK = 300, 10
"""What is charged to the search's budget for one query, and for each value of a statistic."""

MOST_QUERIES, MOST_LOGGED = 25_000, 200
"""One run may ask this many queries, and a counterexample records this many."""

SMALL_SPACE, DECOYS = 16, 12
"""A statistic is evaluated on all of a space of up to 16 points, or else among 12 decoys or so."""


class LoggedQuery(NamedTuple):
    """A query and its answer, in words. `point` is set if it asked for that point's label."""

    oracle: str
    query: str
    answer: str
    point: Coordinates | None = None


class QueryServer:
    """Answers the queries of one run, which may cost at most `budget` units of work."""

    def __init__(self, attempt: Attempt, seed: int, budget: float) -> None:
        self._attempt, self._seed, self._budget = attempt, seed, budget
        self._space = attempt.base.concepts.space(attempt.n)
        offers, makers = attempt.offers(default_rng([seed, 3])), attempt.definition.oracle.offers
        self._functions = {name: each for name, each in offers.items() if callable(each)}
        self.functions = {name: _signature(makers[name]) for name in self._functions}
        self.told = {name: _data(name, each) for name, each in offers.items() if not callable(each)}
        """The oracle's inputs that are values and not functions, such as `eta`."""
        self.count, self.work = 0, 0
        self.least_tolerance: float | None = None
        self.fault: InputError | None = None
        """Set if the oracle's own code failed, for which the learner must not be blamed."""
        self._calls: list[tuple[str, Sequence[Argument], Any]] = []

    @cached_property
    def panel(self) -> Sequence[Coordinates]:
        """The points at which the learner evaluates a statistic: the support, among decoys."""
        if isinstance(self._space, Iterable):
            whole = list(map(tuple, itertools.islice(self._space, SMALL_SPACE + 1)))
            if len(whole) <= SMALL_SPACE:
                return whole
        points, rng = self._attempt.points, Random(self._seed)
        columns = zip(*points, strict=True)
        axes = [sorted({*axis, *map(type(axis[0]), (0, 1))}) for axis in columns]
        decoys = [tuple(map(rng.choice, axes)) for _ in range(DECOYS)]
        near = [(*x[:-1], x[-1] + step) for x in points[:DECOYS] for step in (-1, 1)]
        return sorted({*points, *(each for each in decoys + near if each in self._space)})

    def answer(self, name: str, arguments: Sequence[Argument]) -> Any:
        """The oracle's answer. Raises `RefusedError` if the query is invalid, or one too many."""
        if self.count >= MOST_QUERIES or self.work > self._budget:
            raise RefusedError("spent", f"it asked more than {self.count:,} queries")
        values = [self._value(name, each) for each in arguments]
        tabulated = sum(len(value) for kind, value in arguments if kind == "statistic")
        self.count += 1
        self.work += QUERY_WORK + (VALUE_WORK * tabulated or self._attempt.n)
        answer = self._call(name, values)
        for tolerance in (float(value) for kind, value in arguments if kind == "tolerance"):
            self.least_tolerance = min(tolerance, self.least_tolerance or tolerance)
        if self.count <= MOST_LOGGED:
            self._calls.append((name, arguments, answer))
        return answer

    @property
    def log(self) -> list[LoggedQuery]:
        """The first queries of the run, in words."""
        return list(itertools.starmap(self._logged, self._calls))

    def _value(self, name: str, argument: Argument) -> Any:
        """An argument from the learner's process, as the oracle takes it."""
        kind, value = argument
        if kind == "statistic":
            if len(value) != 2 * len(self.panel):
                raise ValueError("a statistic has one value for each label of each panel point")
            return lambda point, label: value[self._offsets[tuple(point)] + label]
        if kind == "point" and self.functions[name].takes is not None:
            if value not in self._space:
                where = f"{quoted(value)}, which is not in {self._space}"
                raise RefusedError("invalid", f"it asked {name} about {where}")
            # A learner may write the bit 1 as 1.0.
            pairs = zip(value, self._attempt.points[0], strict=False)
            return tuple(int(x) if isinstance(like, int) and x % 1 == 0 else x for x, like in pairs)
        return value

    @cached_property
    def _offsets(self) -> Mapping[Coordinates, int]:
        return {point: 2 * index for index, point in enumerate(self.panel)}

    def _call(self, name: str, values: Sequence[Any]) -> Any:
        try:
            answer = self._functions[name](*values)
            # The answer to a statistic stays exact: the nearest float may be outside the tolerance.
            is_exact = isinstance(answer, Fraction) and any(map(callable, values))
            return answer if is_exact else _data(name, answer)
        except UnknownLabelError:
            cause = "it asked about a point whose label was not saved"
            raise RefusedError("spent", cause) from None
        except InputError as fault:
            self.fault = fault
        except ValueError as refusal:
            raise RefusedError("invalid", f"{name} refused its query: {refusal}") from None
        except Exception as failure:
            self.fault = InputError(f"the oracle's `{name}` raised {failure!r}")
        raise RefusedError("spent", "the oracle failed")

    def _logged(self, name: str, arguments: Sequence[Argument], answer: Any) -> LoggedQuery:
        signature, kinds = self.functions[name], [kind for kind, _ in arguments]
        values = [self._value(name, each) for each in arguments]
        writers: dict[str, Callable[[Any], str]] = {
            "point": point_text,
            "number": str,
            "statistic": self._statistic_text,
            "tolerance": lambda value: f"± {float(value):.4g}",
        }
        text = ", ".join(writers[kind](value) for kind, value in zip(kinds, values, strict=True))
        shown = f"{float(answer):.4g}" if isinstance(answer, numbers.Real) else quoted(answer)
        point = values[0] if signature.gives_label and kinds == ["point"] else None
        return LoggedQuery(name, text.replace(", ±", " ±"), shown, point)

    def _statistic_text(self, statistic: Callable[..., Any]) -> str:
        pairs = zip(self._attempt.examples, self._attempt.weights, strict=False)
        values = [(x, Fraction(statistic(x, y)), weight) for (x, y), weight in pairs]
        shown = listed([f"{float(value):g} on {point_text(x)}" for x, value, _ in values if value])
        mean = float(sum(value * weight for _, value, weight in values))
        return f"{shown or '0 on the support'}, mean {mean:.4g}"


def _signature(maker: object) -> Signature:
    if isinstance(maker, Query):
        return Signature(dict(maker.takes), maker.gives_label)
    return Signature(None, gives_label=False)


def _data(name: str, value: Any) -> Any:
    """A value as plain data. Nothing else goes to the learner, since it could hold the target."""
    if isinstance(value, Fraction):
        return int(value) if value.denominator == 1 else float(value)
    if isinstance(value, tuple | list):
        return tuple(_data(name, each) for each in value)
    if value is None or isinstance(value, numbers.Real | str):
        return value
    if hasattr(value, "tolist"):
        return _data(name, value.tolist())
    raise InputError(f"the oracle's `{name}` gives {quoted(value)}; we pass on numbers and points")
