"""Axis-aligned rectangles: the boxes of the plane, with names for their four sides.

Source: Introduction to the PAC Learning Framework, §2.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from pacspec.classes.boxes import Box, box_scheme, boxes, ends_of, is_box
from pacspec.model.concept_classes import ConceptClass
from pacspec.model.concepts import Concept, Displayed
from pacspec.model.numbers import Number
from pacspec.model.spaces import Euclidean, Point

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy


@dataclass(frozen=True)
class Rectangle(Displayed):
    """[left, right] × [bottom, top]. The sides belong to it, and it may be a segment or a point.

    It is empty when left > right or bottom > top.
    """

    left: Number
    right: Number
    bottom: Number
    top: Number

    @classmethod
    def empty(cls) -> "Rectangle":
        """The rectangle with no points: the tightest fit of a sample with no positives."""
        return cls(1, 0, 1, 0)

    @property
    def is_empty(self) -> bool:
        return self.left > self.right or self.bottom > self.top

    def __call__(self, point: Point) -> bool:
        return self.left <= point[0] <= self.right and self.bottom <= point[1] <= self.top

    def __and__(self, other: "Rectangle") -> "Rectangle":
        across, up = (self.as_box() & other.as_box()).sides
        return Rectangle(*across, *up)

    def is_defined_at(self, n: int) -> bool:
        return n == 2

    def as_box(self) -> Box:
        return Box([(self.left, self.right), (self.bottom, self.top)])

    def boundary_points(self, n: int) -> Any:
        return self.as_box().boundary_points(n)

    def describe(self, names: Sequence[str]) -> str:
        return self.as_box().describe(names)

    def __str__(self) -> str:
        return str(self.as_box())


def is_rectangle(concept: Concept, n: int) -> bool | None:
    """Whether it is a bounded rectangle or empty. None for a function of any other type."""
    if n != 2 or not callable(concept):
        return False
    return is_box(concept, n) if type(concept) is Rectangle else None


def _rectangle_of(ends: list[Number]) -> Rectangle:
    return Rectangle(*ends) if ends else Rectangle.empty()


def rectangles() -> "SearchStrategy[Rectangle]":
    """Rectangles, among them the empty one, segments and single points."""
    return boxes(2).map(lambda box: _rectangle_of(ends_of(box)))


SIDES = box_scheme("rectangles", is_rectangle, 2, _rectangle_of)
RECTANGLES = ConceptClass(
    name="rectangles",
    space=lambda n: Euclidean(2),
    contains=is_rectangle,
    dimension=2,
    scheme=SIDES,
    targets=lambda n: rectangles(),
)
"""The class of closed axis-aligned rectangles in the plane, with the empty one."""
