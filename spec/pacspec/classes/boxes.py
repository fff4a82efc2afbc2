"""Axis-aligned boxes in ℝⁿ, of which intervals are the case n = 1.

Source: these generalise the rectangles of Introduction to the PAC Learning Framework, §2.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, NamedTuple

from pacspec.model.concept_classes import ConceptClass
from pacspec.model.concepts import Concept, Displayed
from pacspec.model.numbers import Number
from pacspec.model.spaces import Euclidean, Point, generators
from pacspec.schemes import Scheme
from pacspec.schemes.numerals import numeral, numeral_scheme, write_decimal

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy


class Side(NamedTuple):
    """[low, high], along one axis. It is empty when low > high."""

    low: Number
    high: Number

    @property
    def is_empty(self) -> bool:
        return self.low > self.high

    def contains(self, value: Number) -> bool:
        return self.low <= value <= self.high

    def __str__(self) -> str:
        return f"[{numeral(self.low)}, {numeral(self.high)}]"


@dataclass(frozen=True, init=False)
class Box(Displayed):
    """The product of closed sides, one (low, high) for each axis.

    It is empty if one of them is. With no sides it is the empty set of every ℝⁿ, which is what "∅"
    reads as.
    """

    sides: tuple[Side, ...]

    def __init__(self, sides: Iterable[tuple[Number, Number]]) -> None:
        object.__setattr__(self, "sides", tuple(Side(*side) for side in sides))

    @classmethod
    def empty(cls, n: int) -> "Box":
        """The box with no points: the tightest fit of a sample with no positives."""
        return cls([(1, 0)] * n)

    @property
    def dimension(self) -> int | None:
        return len(self.sides) or None

    @property
    def is_empty(self) -> bool:
        return not self.sides or any(side.is_empty for side in self.sides)

    def __call__(self, point: Point) -> bool:
        if not self.sides:
            return False
        if len(point) != len(self.sides):
            raise ValueError(f"{self} is not a function of points with {len(point)} coordinates")
        return all(map(Side.contains, self.sides, point))

    def __and__(self, other: "Box") -> "Box":
        pairs = zip(self.sides, other.sides, strict=bool(self.sides and other.sides))
        return Box((max(one.low, two.low), min(one.high, two.high)) for one, two in pairs)

    def is_defined_at(self, n: int) -> bool:
        return self.dimension in (None, n)

    def as_box(self) -> "Box":
        return self

    def boundary_points(self, n: int) -> Any:
        parts = generators()
        axes = [] if self.is_empty else [parts.around(*side) for side in self.sides]
        return parts.st.one_of([parts.st.tuples(*each) for each in zip(*axes, strict=True)])

    def describe(self, names: Sequence[str]) -> str:
        if self.is_empty:
            return "false"
        return " ∧ ".join(
            f"{name} ∈ [{write_decimal(low)}, {write_decimal(high)}]"
            for name, (low, high) in zip(names, self.sides, strict=True)
        )

    def __str__(self) -> str:
        return "∅" if self.is_empty else " × ".join(map(str, self.sides))


def as_box(concept: Concept) -> Box | None:
    """The same set as a box, if the concept's own type says so. A subclass may be another set."""
    method = vars(type(concept)).get("as_box")
    return method(concept) if method else None


def is_box(concept: Concept, n: int) -> bool | None:
    """Whether it is a bounded box of ℝⁿ or empty. None for a function that does not say."""
    if (box := as_box(concept)) is None:
        return None if callable(concept) else False
    return box.is_defined_at(n) and all(-math.inf < end < math.inf for end in ends_of(box))


def is_interval(concept: Concept, n: int) -> bool | None:
    """Whether it is a bounded, closed interval or empty."""
    return n == 1 and is_box(concept, n)


def ends_of(concept: Concept) -> list[Number]:
    """The low and high ends of a box's sides, or none if it holds no point of ℝⁿ."""
    sides = (as_box(concept) or Box([])).sides
    if all(low <= high and low < math.inf and high > -math.inf for low, high in sides):
        return [end for side in sides for end in side]
    return []


def _box_of(ends: list[Number]) -> Box:
    return Box(zip(ends[::2], ends[1::2], strict=True))


def box_scheme(
    name: str,
    contains: Callable[[Concept, int], bool | None],
    dimension: int | None = None,
    build: Callable[[list[Number]], Concept] = _box_of,
) -> Scheme:
    """Boxes written as "[0, 1] × [2, 3]" or "∅". A `dimension` fixes the number of sides."""

    def from_numbers(ends: list[Number], n: int) -> Concept:
        if len(ends) != 2 * (dimension or n):
            raise ValueError(
                f'it needs one side such as "[0, 1]" for each of {dimension or n} axes'
            )
        if _box_of(ends).is_empty:
            raise ValueError("a side is not in the order low, high")
        return build(ends)

    side, more = '"[" NUMBER "," NUMBER "]"', f"~{dimension - 1}" if dimension else "*"
    form = f'start: "∅" | {side} (("×" | "x"i) {side}){more}'
    return replace(numeral_scheme(name, form, contains, ends_of, build), from_numbers=from_numbers)


def boxes(n: int) -> "SearchStrategy[Box]":
    """Boxes of ℝⁿ, among them the empty one and flat ones. At n = 1 they are intervals."""
    from pacspec._compute.generators import mostly, sides

    return mostly(sides(n).map(Box), Box.empty(n))


BOXES = ConceptClass(
    name="boxes",
    space=Euclidean,
    contains=is_box,
    scheme=box_scheme("boxes", is_box),
    targets=boxes,
)
"""The class of closed axis-aligned boxes in ℝⁿ, with the empty one."""
INTERVALS = ConceptClass(
    name="intervals",
    space=lambda n: Euclidean(1),
    contains=is_interval,
    dimension=1,
    scheme=box_scheme("intervals", is_interval, 1),
    targets=lambda n: boxes(1),
)
"""The class of closed intervals of the line, with the empty one."""
