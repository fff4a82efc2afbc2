"""Reading a student's counterexample into the specification's `Instance`, part by part."""

import contextlib
import itertools
import math
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cached_property, partial
from typing import Any

from paccheck.errors import InputError, quoted
from paccheck.text.coordinates import (
    Coordinates,
    quoted_point,
    read_concept,
    read_number,
    read_point,
)
from paccheck.text.formulas import MOST_VARIABLES, distinct_parts, readings
from paccheck.text.wording import as_written, listed
from paclearn import PROBLEMS
from pacspec import (
    CNF,
    DNF,
    Concept,
    ConceptClass,
    Conjunction,
    Disjunction,
    FiniteDistribution,
    Instance,
)
from pacspec.model.concepts import Displayed
from pacspec.model.numbers import Number, decimal_text
from pacspec.model.shattering import write_point
from pacspec.model.spaces import is_boolean
from pacspec.schemes.formulas import value_at

MOST_POINTS = 256
MOST_VARIABLES_TO_LIST, MOST_PARTS = 12, 8
"""With more variables, a formula must be a DNF or CNF of so few parts, or checking it is slow."""

HOLDS, OUTSIDE = "does not refute the claim", "outside the claim"

_SYMBOLS = {"epsilon": "ε", "delta": "δ"}
_ALIASES = {
    **dict.fromkeys(["eps", "ε", "ϵ"], "epsilon"),
    **dict.fromkeys(["c", "concept"], "target"),
    **dict.fromkeys(["dist", "weights"], "distribution"),
    **dict.fromkeys(["s", "examples"], "sample"),
    **{"δ": "delta", "h": "hypothesis", "dimension": "n"},
}


class RejectedError(Exception):
    """The answer was understood, and is no counterexample. `outcome` quotes no student's text."""

    def __init__(self, outcome: str, why: str) -> None:
        super().__init__(why)
        self.outcome = outcome
        self.read_as = ""
        """The answer as it was read, if that says more than how it was written."""


class InstanceReader:
    """Reads an answer's table. Raises `InputError` if unreadable, and `RejectedError` if wrong."""

    def __init__(self, answer: Any, stated: Mapping[str, Any], *, reading: int = 0) -> None:
        """`stated` is what the question fixes. `reading` is 0, or −1 to take ^ for ⊕."""
        if not isinstance(answer, dict):
            raise InputError("the answer should be a table, with a line for each part of it")
        self._stated, self._reading = stated, reading
        self._read: dict[str, str] = {}
        self._values = {_meaning(key, value): value for key, value in answer.items()}
        if len(self._values) < len(answer):
            raise InputError("a part of the instance is given twice")

    def __str__(self) -> str:
        """The instance. Each part is as we read it, or as it was written if it was not needed."""
        parts = {key: as_written(value) for key, value in self._values.items()} | self._read
        return "; ".join(f"{_SYMBOLS.get(key, key)} = {text}" for key, text in parts.items())

    def __getitem__(self, key: str) -> Any:
        if key not in self._values and key not in self._stated:
            raise InputError(f"the answer has no `{key}`")
        return self._values.get(key, self._stated.get(key))

    def instance(self, concepts: ConceptClass, *, has_delta: bool = True) -> Instance:
        """The target, distribution, ε and δ. A claim that does not mention δ gets δ = 1."""
        distribution, target = self.distribution(concepts), self.concept("target", concepts)
        epsilon, delta = self.probability("epsilon"), self.probability("delta") if has_delta else 1
        return Instance(concepts, target, distribution, epsilon=epsilon, delta=delta)

    def number(self, key: str) -> Fraction:
        value = read_number(self[key])
        self._read[key] = exact_text(value)
        if value != self._stated.get(key, value):
            why = f"the question fixes {key} = {exact_text(self._stated[key])}"
            why += f", and your instance has {exact_text(value)}"
            raise RejectedError(OUTSIDE, why)
        return value

    def probability(self, key: str) -> Fraction:
        if not 0 < (value := self.number(key)) < 1:
            raise RejectedError(OUTSIDE, f"{key} must lie strictly between 0 and 1")
        return value

    @cached_property
    def n(self) -> int:
        """The dimension as it is given, or else the length of the distribution's first point."""
        if "n" in self._values or "n" in self._stated or "distribution" not in self._values:
            n = self.number("n")
        else:
            n = Fraction(len(self._weights[0][0]))
        if n.denominator != 1 or not 1 <= n <= MOST_VARIABLES:
            raise InputError(f"we can check n from 1 to {MOST_VARIABLES}, not {quoted(n)}")
        if n != self._stated.get("n", n):
            raise RejectedError(OUTSIDE, f"the question fixes n = {self._stated['n']}")
        return int(n)

    def distribution(self, concepts: ConceptClass) -> FiniteDistribution:
        if str(self["distribution"]).strip().lower() == "uniform":
            if "n" not in self._values | dict(self._stated):
                raise InputError("a uniform distribution needs `n`")
            if not isinstance(space := concepts.space(self.n), Iterable):
                raise InputError("the distribution should be a table of points and weights")
            if len(points := list(itertools.islice(space, MOST_POINTS + 1))) > MOST_POINTS:
                raise InputError(f"{space} is past the limit of {MOST_POINTS} points")
            return FiniteDistribution.uniform(points)
        weights: dict[tuple[Number, ...], Fraction] = {}
        for point, weight in self._weights:
            if len(point) != self.n or point not in concepts.space(self.n):
                raise InputError(f"{quoted_point(point)} is no point of {concepts.space(self.n)}")
            if weight < 0:
                raise RejectedError("not a distribution", "a weight is negative")
            weights[point] = weights.get(point, 0) + weight
        if math.lcm(*(each.denominator for each in weights.values())) > 10**1000:
            raise InputError("the weights' common denominator is past the limit of 1,000 digits")
        self._read["distribution"] = listed(
            [f"{write_point(x)} with probability {exact_text(p)}" for x, p in weights.items()]
        )
        if (total := sum(weights.values(), Fraction(0))) != 1:
            why = f"the weights sum to {decimal_text(total, digits=20)}, not 1"
            if abs(total - 1) <= Fraction(1, 100):
                raise InputError(f'{why}; if they are rounded, write a third as "1/3"')
            raise RejectedError("not a distribution", why)
        return FiniteDistribution(weights)

    def concept(self, key: str, concepts: ConceptClass) -> Concept:
        """The part `key` of the answer, which must be a member of the class."""
        concept = self._in_any_notation(key, concepts)
        if isinstance(concept, Displayed):
            self._read[key] = as_written(concept)
        if (is_member := concepts.contains(concept, self.n)) is None:
            raise InputError(f"we cannot tell whether the {key} is in {concepts.name}")
        if not is_member:
            raise RejectedError(f"{key} not in the class", f"your {key} is not in {concepts.name}")
        return concept

    def points(self, key: str, concepts: ConceptClass) -> list[tuple[Coordinates, Fraction | None]]:
        """A sample. Each point may come with its label."""
        if not isinstance(items := self[key], list) or len(items) > 100 * MOST_POINTS:
            raise InputError(f"`{key}` should be a list of up to {100 * MOST_POINTS:,} points")

        has_bits = is_boolean(concepts.space(self.n))
        point = partial(read_point, has_bits=self.n > 1)

        def has_label(item: Any) -> bool:
            """In the plane, [10, 1] is one point."""
            is_pair = isinstance(item, list) and len(item) == 2
            return is_pair and len(read_point(item[0], has_bits=has_bits)) == self.n

        return [
            (point(item[0]), read_number(item[1])) if has_label(item) else (point(item), None)
            for item in items
        ]

    def _in_any_notation(self, key: str, concepts: ConceptClass) -> Concept:
        """Read a formula if the space is Boolean, and otherwise the class's scheme.

        Failing that, the class's scheme or a list of numbers will do if it gives a member.
        """
        try:
            if is_boolean(concepts.space(self.n)):
                return self._formula(key)
            return read_concept(self[key], concepts, self.n)
        except InputError:
            shipped = [each.concepts for each in PROBLEMS.values()]
            for other in (concepts, *(x for x in shipped if x.scheme and x.scheme.from_numbers)):
                with contextlib.suppress(InputError):
                    if other.space(self.n) == concepts.space(self.n) or other is concepts:
                        concept = read_concept(self[key], other, self.n)
                        if concepts.contains(concept, self.n):
                            return concept
            raise

    def _formula(self, key: str) -> Concept:
        names = [f"x{number}" for number in range(1, self.n + 1)]
        node = readings(str(self[key]), names)[self._reading]
        terms, clauses = distinct_parts(node, dnf=True), distinct_parts(node, dnf=False)
        if terms is not None and len(terms) == 1:
            return Conjunction(*terms)
        if clauses is not None and len(clauses) == 1:
            return Disjunction(*clauses)
        if self.n > MOST_VARIABLES_TO_LIST and not 0 < len(terms or clauses or ()) <= MOST_PARTS:
            raise InputError(f"the {key} is too large to check")
        if terms is not None:
            return DNF(map(Conjunction, terms))
        if clauses is not None:
            return CNF(map(Disjunction, clauses))
        return lambda point: value_at(node, point)

    @cached_property
    def _weights(self) -> list[tuple[Coordinates, Fraction]]:
        given = self["distribution"]
        pairs = [list(each) for each in given.items()] if isinstance(given, dict) else given
        if not isinstance(pairs, list) or not pairs:
            raise InputError('`distribution` should be a table such as { "01" = 0.1, "11" = 0.9 }')
        if len(pairs) > MOST_POINTS:
            raise InputError(f"the distribution is past the limit of {MOST_POINTS} points")
        has_bits = str(self._values.get("n", self._stated.get("n"))) != "1"
        return [_weighted(pair, has_bits=has_bits) for pair in pairs]


def exact_text(value: Fraction) -> str:
    """A number as a decimal where that is exact, and otherwise as a fraction."""
    decimal = "-" * (value < 0) + decimal_text(abs(value), digits=12)
    return decimal if Fraction(decimal) == value else as_written(value)


def _meaning(key: str, value: Any) -> str:
    """Our name for a key of the answer. The lectures use d for the dimension, and D for weights."""
    if key.lower() == "d":
        return "n" if isinstance(value, int) or str(value).isdigit() else "distribution"
    return _ALIASES.get(key.lower(), key.lower())


def _weighted(pair: Any, *, has_bits: bool) -> tuple[Coordinates, Fraction]:
    if isinstance(pair, dict):
        pair = [
            pair[key] for key in sorted(pair, key=lambda key: key.lower() not in ("point", "x"))
        ]
    if not isinstance(pair, list) or len(pair) != 2:
        raise InputError(f"{quoted(pair)} is not a point with its weight")
    return read_point(pair[0], has_bits=has_bits), read_number(pair[1])
