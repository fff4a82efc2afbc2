"""Affine halfspaces of ℝⁿ, with true and false: the concept, its scheme and its class.

Size counts numbers: the weights other than 0, and the threshold. True and false take none. It is
exact, since a halfspace fixes its weights up to a positive factor.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

from pacspec.model.concept_classes import ConceptClass
from pacspec.model.concepts import Concept, Displayed, bracketed
from pacspec.model.numbers import Number, exact
from pacspec.model.spaces import Euclidean, Point
from pacspec.schemes import Size, scheme_of
from pacspec.schemes.grammars import brief, parse
from pacspec.schemes.numerals import write_decimal

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy


@dataclass(frozen=True, init=False)
class Halfspace(Displayed):
    """The points x with weights · x ≥ threshold, in exact arithmetic. The boundary belongs to it.

    A float is its exact value. Weights that are left off the end are 0.
    """

    weights: tuple[Fraction, ...]
    threshold: Fraction

    def __init__(self, weights: Iterable[Number | str], threshold: Number | str) -> None:
        values = [exact("a weight", weight) for weight in weights]
        while values and not values[-1]:
            values.pop()
        object.__setattr__(self, "weights", tuple(values))
        object.__setattr__(self, "threshold", exact("the threshold", threshold))

    @classmethod
    def constant(cls, label: int) -> "Halfspace":
        """All of ℝⁿ for 1, and none of it for 0."""
        return cls((), 0 if label else 1)

    @cached_property
    def _whole(self) -> tuple[list[tuple[int, int]], int]:
        """The same inequality in whole numbers, which are many times quicker than fractions."""
        scale = math.lcm(*(each.denominator for each in (*self.weights, self.threshold)))
        terms = [(index, int(each * scale)) for index, each in enumerate(self.weights) if each]
        return terms, int(self.threshold * scale)

    def __call__(self, point: Point) -> bool:
        terms, threshold = self._whole
        ratios = [(weight, *_ratio(point[index])) for index, weight in terms if point[index]]
        scale = math.lcm(*(below for _, _, below in ratios))
        total = sum(weight * above * (scale // below) for weight, above, below in ratios)
        return total >= threshold * scale

    def is_defined_at(self, n: int) -> bool:
        return len(self.weights) <= n

    def describe(self, names: Sequence[str]) -> str:
        """The inequality, with these names for x1, x2, … Its numbers are exact."""
        if not self.weights:
            return "true" if self.threshold <= 0 else "false"
        text = ""
        for index, weight in enumerate(self.weights):
            if weight:
                signs = (" + ", " - ") if text else ("", "-")
                factor = "" if abs(weight) == 1 else f"{_numeral(abs(weight))}·"
                text += f"{signs[weight < 0]}{factor}{bracketed(names[index])}"
        return f"{text} ≥ {_numeral(self.threshold)}"

    def __str__(self) -> str:
        return self.describe([f"x{index + 1}" for index in range(len(self.weights))])


def _ratio(value: Any) -> tuple[int, int]:
    is_plain = type(value) in (int, float, Fraction)
    return (value if is_plain else exact("a coordinate", value)).as_integer_ratio()


def _numeral(number: Fraction) -> str:
    """The exact value of a float is shorter as a fraction than as a decimal."""
    return write_decimal(number, most_digits=30)


_GRAMMAR = r"""
start: CONSTANT | first term* ("≥" | ">=") number
first: SIGN? (NUMBER ("·" | "*")?)? VARIABLE
term: SIGN (NUMBER ("·" | "*")?)? VARIABLE
number: SIGN? NUMBER
CONSTANT: /true|false/i
SIGN: /[-+−]/
VARIABLE: /x[1-9][0-9]{0,3}(?![0-9])/i
NUMBER: /[0-9]+\/[0-9]+|([0-9]+\.?[0-9]*|\.[0-9]+)(e[+-]?[0-9]+)?/i
%ignore /\s+/
"""


def _parts(rule: str, children: list[Any]) -> list[Any]:
    """A term is its index and weight, and the threshold is a term with no variable."""
    if rule == "start":
        return children
    tokens = {each.type: str(each) for each in children}
    value = exact("a number", tokens.get("NUMBER", 1))
    index = int(tokens.get("VARIABLE", "x0")[1:]) - 1
    return [index, value if tokens.get("SIGN", "+") == "+" else -value]


def _read(text: str) -> Halfspace:
    *terms, last = parse(text, _GRAMMAR, _parts)
    if not terms:
        return Halfspace.constant(last.lower() == "true")
    weights = [Fraction(0)] * (1 + max(index for index, _ in terms))
    for index, weight in terms:
        weights[index] += weight
    return Halfspace(weights, last[1])


def _count(text: str) -> int:
    parts = parse(text, _GRAMMAR, _parts)
    return len(parts) if len(parts) > 1 else 0


def _contains(concept: Concept, n: int) -> bool | None:
    """No finite test shows that an arbitrary function is a halfspace."""
    if type(concept) is Halfspace:
        return concept.is_defined_at(n)
    return None if callable(concept) else False


def _minimise(concept: Concept, n: int) -> Size:
    if not isinstance(concept, Halfspace) or not _contains(concept, n):
        raise ValueError(f"{brief(concept)} cannot be shown to be in halfspaces at n = {n}")
    weights = sum(map(bool, concept.weights))
    return Size(size=weights + (weights > 0), representation=str(concept), exact=True)


def _targets(n: int) -> "SearchStrategy[Concept]":
    from hypothesis import strategies as st

    from pacspec._compute.generators import mostly

    numbers = st.integers(-4, 4) | st.fractions(-10, 10, max_denominator=1000)
    proper = st.builds(Halfspace, st.tuples(*[numbers] * n), numbers)
    return mostly(proper, Halfspace.constant(0), Halfspace.constant(1))


HALFSPACES = ConceptClass(
    name="halfspaces",
    space=Euclidean,
    contains=_contains,
    scheme=scheme_of("halfspaces", "numbers", _read, _count, _minimise),
    targets=_targets,
)
"""The class of halfspaces w · x ≥ t in ℝⁿ, with true and false."""
