"""Circles about the origin of the plane: the concept, its scheme and its class."""

import math
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from pacspec.model.concept_classes import ConceptClass
from pacspec.model.concepts import Concept, Displayed, bracketed
from pacspec.model.numbers import Number, exact
from pacspec.model.spaces import Euclidean, Point, generators
from pacspec.schemes.numerals import numeral, numeral_scheme, write_decimal

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy


@dataclass(frozen=True, kw_only=True)
class Circle(Displayed):
    """The closed disc x² + y² ≤ `squared_radius`. It is empty when that is negative.

    The radius itself is seldom rational. Its square is, so membership is decided exactly.
    """

    squared_radius: Number

    @classmethod
    def empty(cls) -> "Circle":
        """The circle with no points, not even the origin."""
        return cls(squared_radius=-1)

    @property
    def dimension(self) -> int:
        return 2

    @property
    def is_empty(self) -> bool:
        return self.squared_radius < 0

    def contains(self, point: Point) -> bool:
        """Membership of a point whose coordinates are exact."""
        return squared_norm(point) <= self.squared_radius

    def __call__(self, point: Point) -> bool:
        return self.contains(exactly(point))

    def is_defined_at(self, n: int) -> bool:
        return n == 2

    def boundary_points(self, n: int) -> Any:
        """Points of the square around the circle, and points near where it meets the axes."""
        parts = generators()
        if not 0 <= self.squared_radius < math.inf:
            return parts.st.nothing()
        above, below = self.squared_radius.as_integer_ratio()
        root = Fraction(math.isqrt(above * below << 128), below << 64)  # to 64 binary places
        radius = float(min(root, Fraction(sys.float_info.max)))
        (within, rim), zero, pairs = (
            parts.around(-radius, radius),
            parts.st.just(0.0),
            parts.st.tuples,
        )
        return pairs(within, within) | pairs(rim, zero) | pairs(zero, rim)

    def describe(self, names: Sequence[str]) -> str:
        if self.is_empty:
            return "false"
        across, up = map(bracketed, names)
        return f"{across}² + {up}² ≤ {write_decimal(self.squared_radius)}"

    def __str__(self) -> str:
        return "∅" if self.is_empty else f"x1² + x2² ≤ {numeral(self.squared_radius)}"


def squared_norm(point: Point) -> Number:
    """x² + y²."""
    return point[0] * point[0] + point[1] * point[1]


def exactly(point: Point) -> tuple[Fraction, Fraction]:
    """A point of the plane in fractions, whose squares neither round nor overflow."""
    if len(point) != 2:
        raise ValueError("circles lie in the plane, so their points have 2 coordinates")
    return exact("a coordinate", point[0]), exact("a coordinate", point[1])


_SQUARE = '("²" | "^2" | "**2")'

_CIRCLE = (
    f'start: "∅" | ("x1"i {_SQUARE} "+" "x2"i | "x"i {_SQUARE} "+" "y"i) '
    f'{_SQUARE} ("≤" | "<=") NUMBER'
)


def is_circle(concept: Concept, n: int) -> bool | None:
    """Whether it is a bounded, closed disc about the origin or empty."""
    if n != 2 or not callable(concept):
        return False
    return concept.squared_radius != math.inf if type(concept) is Circle else None


def _circle_numbers(concept: Concept) -> list[Number]:
    if isinstance(concept, Circle) and concept.squared_radius >= 0:
        return [concept.squared_radius]
    return []


def _circle_of(numbers: list[Number]) -> Circle:
    return Circle(squared_radius=numbers[0]) if numbers else Circle.empty()


def circles() -> "SearchStrategy[Circle]":
    """Circles about the origin, among them the empty one and the origin alone."""
    from hypothesis import strategies as st

    from pacspec._compute.generators import COORDINATES, mostly

    rims = st.tuples(COORDINATES, st.just(0.0) | COORDINATES).map(exactly)
    return mostly(rims.map(lambda x: Circle(squared_radius=squared_norm(x))), Circle.empty())


CIRCLES = ConceptClass(
    name="circles",
    space=lambda n: Euclidean(2),
    contains=is_circle,
    dimension=2,
    scheme=numeral_scheme("circles", _CIRCLE, is_circle, _circle_numbers, _circle_of),
    targets=lambda n: circles(),
)
"""The class of closed discs about the origin of the plane, with the empty one."""
