"""Simple polygons in ℝ², in exact arithmetic.

Source: Introduction to the PAC Learning Framework, §3.2.
"""

import itertools
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction

from pacspec.classes.boxes import ends_of
from pacspec.classes.rectangles import SIDES as SIDES
from pacspec.classes.rectangles import Rectangle, is_rectangle
from pacspec.model.concepts import Concept, Displayed
from pacspec.model.numbers import Number, exact
from pacspec.model.spaces import Point, as_point
from pacspec.schemes import Size, scheme_of
from pacspec.schemes.numerals import numeral, read_numbers

MOST_CORNERS = 1000
"""Each pair of a polygon's sides is tested for a crossing, in exact arithmetic."""

_Exact = tuple[Fraction, ...]


@dataclass(frozen=True, init=False)
class Polygon(Displayed):
    """A closed path that does not touch itself, and all that it encloses.

    It keeps only the vertices at which the path turns. Two make a segment, one a point, none ∅.
    """

    corners: tuple[tuple[Number, ...], ...]
    _edges: tuple[tuple[_Exact, _Exact], ...] = field(repr=False, compare=False)

    def __init__(self, vertices: Iterable[Point]) -> None:
        given = [(_exact(vertex), vertex) for vertex in map(as_point, vertices)]
        corners = _corners(vertex for vertex, _ in given)
        if len(corners) > MOST_CORNERS:
            raise ValueError(f"it has {len(corners):,} corners; the limit is {MOST_CORNERS:,}")
        edges = tuple(zip(corners, corners[1:] + corners[:1], strict=True))
        object.__setattr__(self, "corners", tuple(map(dict(given).__getitem__, corners)))
        object.__setattr__(self, "_edges", edges)
        for one, other in itertools.combinations(range(len(edges)), 2):
            if 1 < other - one < len(edges) - 1 and _meet(*edges[one], *edges[other]):
                first, second = _text(self.corners[one]), _text(self.corners[other])
                raise ValueError(f"not a simple polygon: the sides from {first} and {second} meet")

    def __call__(self, point: Point) -> bool:
        """A point is inside if it is on a side, or to the left of an odd number of sides."""
        here = _exact(point)
        if any(_lies_on(here, *edge) for edge in self._edges):
            return True
        level = ((a, b) for a, b in self._edges if (a[1] > here[1]) != (b[1] > here[1]))
        return sum((_turn(a, b, here) > 0) == (b[1] > a[1]) for a, b in level) % 2 == 1

    def is_defined_at(self, n: int) -> bool:
        return n == 2

    def __str__(self) -> str:
        return ", ".join(map(_text, self.corners)) or "∅"


def _corners(vertices: Iterable[_Exact]) -> list[_Exact]:
    path: deque[_Exact] = deque()
    for vertex, _ in itertools.groupby(vertices):
        if len(path) > 1 and _lies_on(path[-1], path[-2], vertex):
            path.pop()
        path.append(vertex)
    while len(path) > 2:
        if _lies_on(path[-1], path[-2], path[0]):
            path.pop()
        elif _lies_on(path[0], path[-1], path[1]):
            path.popleft()
        else:
            break
    return list(path)


def _turn(a: _Exact, b: _Exact, c: _Exact) -> Fraction:
    """Positive if c is on the left of the line from a to b, and 0 if on it."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def _lies_on(point: _Exact, a: _Exact, b: _Exact) -> bool:
    return min(a, b) <= point <= max(a, b) and _turn(a, b, point) == 0


def _meet(a: _Exact, b: _Exact, c: _Exact, d: _Exact) -> bool:
    """Whether the segments ab and cd share a point."""
    if max(a, b) < min(c, d) or max(c, d) < min(a, b):
        return False
    return _turn(a, b, c) * _turn(a, b, d) <= 0 and _turn(c, d, a) * _turn(c, d, b) <= 0


def _exact(point: Point) -> _Exact:
    if len(point) != 2:
        raise ValueError(f"a point of the plane has 2 coordinates, and {point} does not")
    return tuple(exact("a coordinate", each) for each in point)


def _text(vertex: Point) -> str:
    return "({}, {})".format(*map(numeral, vertex))


_POLYGON = 'start: "∅" | "(" NUMBER "," NUMBER ")" (","? "(" NUMBER "," NUMBER ")")*'


def _read_polygon(text: str) -> Polygon:
    numbers = read_numbers(text, _POLYGON)
    return Polygon(zip(numbers[::2], numbers[1::2], strict=True))


def _count_coordinates(text: str) -> int:
    _read_polygon(text)
    return len(read_numbers(text, _POLYGON))


def _fewest_corners(concept: Concept, n: int) -> Size:
    """A simple path around a region is its boundary, so it has a vertex at every corner."""
    if isinstance(concept, Rectangle) and is_rectangle(concept, n):
        left, right, bottom, top = concept.left, concept.right, concept.bottom, concept.top
        corners = [(left, bottom), (right, bottom), (right, top), (left, top)]
        concept = Polygon(corners if ends_of(concept) else [])
    if type(concept) is not Polygon or n != 2:
        raise ValueError(f"{concept} cannot be shown to be a polygon at n = {n}")
    return Size(size=2 * len(concept.corners), representation=str(concept), exact=True)


VERTICES = scheme_of("polygons", "numbers", _read_polygon, _count_coordinates, _fewest_corners)
