"""Wide supports: many points for the target of one small case, found from the space alone.

On such a support almost every example is new, so a learner must generalise. The points come from a
random walk on a grid around the case, and from bisection between points of opposite labels.
"""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple, TypeVar

from paclearn.challenges import Case, Coordinates
from paclearn.challenges.boundaries import are_whole, labeller
from pacspec.model.numbers import Number
from pacspec.model.spaces import InstanceSpace, is_boolean

Found = TypeVar("Found")

GRID_BITS = 22
"""A real coordinate has this many bits, so it is exact in single precision, and so are products."""

LARGEST_COORDINATE = 2.0**100
"""A case's coordinates are clipped to this, so that the grid around them cannot overflow."""

PATIENCE = 60
"""After this many tries in a row that find nothing new, there is taken to be no more to find."""

BALANCE_SAMPLE = 24
"""This many random points show roughly how a target splits the grid."""

POLYGON_PLACES = 4
"""A polygon is tried at this many places, until all its corners have one label."""

SPARE_HALVINGS = 3
"""Bisection stops with a pair about 2³ times closer to each other than to the next pair."""

_LAST_BIT = bytes(byte % 2 for byte in range(256))


class Axis(NamedTuple):
    """The values `unit`·k, for `length` whole numbers k from `first` on."""

    first: int
    length: int
    unit: Number


class Widening:
    """Finds many points around a case. A method gives fewer if it finds no more."""

    def __init__(self, case: Case, space: InstanceSpace, rng: Random) -> None:
        self.case, self._rng = case, rng
        self._label, self._are_bits = (
            labeller(case.target, space, len(case.points[0])),
            is_boolean(space),
        )
        self._is_real = not self._are_bits and _takes_fractions(space, case.points[0])
        self._axes = _grid(case.points, space, is_real=self._is_real)
        self._latest: dict[int, Coordinates] = {}
        """Where the walk stands, for each label that has been met."""
        for point in map(self._on_grid, case.points):
            if (label := self._label(point)) is not None:
                self._latest.setdefault(label, point)

    def balance(self) -> tuple[int, int]:
        """How many of a few random points have the rarer label, and how many labels were met."""
        counts = [0, 0]
        for _ in range(BALANCE_SAMPLE):
            if (label := self._label(point := self._redrawn(self.case.points[0], 1))) is not None:
                counts[label] += 1
                self._latest[label] = point
        return min(counts), len(self._latest)

    def points(self, label: int, count: int) -> list[Coordinates]:
        """Distinct points with this label, in a random order."""
        return self._collected(lambda: self._step(label), count)

    def convex(self, label: int, count: int) -> list[Coordinates]:
        """Points with this label, none of which lies in the convex hull of the others."""
        if not self._is_real or len(self._axes) < 2:
            return []
        polygon, (across, up) = _convex_polygon(count), (axis.unit for axis in self._axes[:2])
        for x, y, *rest in self.points(label, POLYGON_PLACES):
            points = [(x + across * i, y + up * j, *rest) for i, j in polygon]
            if all(self._label(point) == label for point in points):
                return self._rng.sample(points, count)
        return []

    def pairs(self, count: int) -> list[tuple[Coordinates, Coordinates]]:
        """Pairs of a negative and a positive point close to each other. No point is in two.

        Among rows of bits, all the positive points have one parity and the negative the other, so
        that two points that differ in one bit always differ in label.
        """
        used: set[Coordinates] = set()
        parity: list[Number] = []

        def find() -> tuple[Coordinates, Coordinates] | None:
            pair = self._bisected(count.bit_length() + SPARE_HALVINGS)
            if pair is None or not used.isdisjoint(pair):
                return None
            if self._are_bits:
                parity[:] = parity or [sum(pair[1]) % 2]
                if sum(pair[1]) % 2 != parity[0]:
                    return None
            used.update(pair)
            return pair

        return self._collected(find, count)

    def _collected(self, find: Callable[[], Found | None], count: int) -> list[Found]:
        found: dict[Found, None] = {}
        misses = 0
        while len(found) < count and misses < PATIENCE:
            if (each := find()) is None or each in found:
                misses += 1
            else:
                found[each], misses = None, 0
        return self._rng.sample(list(found), len(found))

    def _step(self, label: int) -> Coordinates | None:
        """Walk to a point with this label, by redrawing all coordinates, or else fewer of them."""
        start = self._latest.get(label)
        for share in (1, 1 / 4, 1 / len(self._axes)) if start else (1,):
            point = self._redrawn(start or self.case.points[0], share)
            if point != start and self._label(point) == label:
                self._latest[label] = point
                return point
        return start

    def _bisected(self, halvings: int) -> tuple[Coordinates, Coordinates] | None:
        """A negative and a positive point, on the way between the walk's next two."""
        negative, positive = self._step(0), self._step(1)
        if negative is None or positive is None:
            return None
        ends = [negative, positive]
        for middle in self._middles(ends, halvings):
            if (label := self._label(middle)) is None:
                break
            ends[label] = middle
        return ends[0], ends[1]

    def _middles(self, ends: list[Coordinates], halvings: int) -> Iterator[Coordinates]:
        """Points halfway between the two ends, one of which the caller moves there each time."""
        if not self._is_real:
            differing = [i for i, (x, y) in enumerate(zip(*ends, strict=True)) if x != y]
            self._rng.shuffle(differing)
            while len(differing) > 1:
                mixed, half = list(ends[0]), len(differing) // 2
                for i in differing[:half]:
                    mixed[i] = ends[1][i]
                yield (middle := tuple(mixed))
                differing = differing[:half] if ends[1] == middle else differing[half:]
        for _ in range(0 if self._are_bits else halvings):
            sides = zip(*ends, self._axes, strict=True)
            if (middle := tuple([(x + y) // (2 * a.unit) * a.unit for x, y, a in sides])) in ends:
                return
            yield middle

    def _redrawn(self, point: Coordinates, share: float) -> Coordinates:
        """The point, with about this share of its coordinates drawn anew from the grid."""
        if share == 1 and self._are_bits:
            return tuple(self._rng.randbytes(len(point)).translate(_LAST_BIT))
        random = self._rng.random
        return tuple(
            [
                (first + int(random() * length)) * unit if share == 1 or random() < share else x
                for x, (first, length, unit) in zip(point, self._axes, strict=True)
            ]
        )

    def _on_grid(self, point: Coordinates) -> Coordinates:
        pairs = zip(map(_clipped, point), self._axes, strict=True)
        return tuple(int(x // axis.unit) * axis.unit for x, axis in pairs)


def _convex_polygon(count: int) -> list[tuple[int, int]]:
    """At least `count` corners of a small convex polygon on the whole numbers."""
    reach = math.isqrt(count // 2) + 1
    steps = itertools.product(range(-reach, reach + 1), repeat=2)
    sides = sorted((each for each in steps if math.gcd(*each) == 1), key=lambda s: math.atan2(*s))
    return list(itertools.accumulate(sides, lambda a, b: (a[0] + b[0], a[1] + b[1])))


def _takes_fractions(space: InstanceSpace, point: Coordinates) -> bool:
    """Whether the point has a real coordinate, or the space allows one beside it."""
    if not are_whole([point]):
        return True
    try:
        return any((point[0] + step, *point[1:]) in space for step in (0.5, -0.5))
    except (TypeError, ValueError):  # A space of whole numbers need not expect a float.
        return False


def _grid(points: Sequence[Coordinates], space: InstanceSpace, *, is_real: bool) -> list[Axis]:
    """A grid on the points' bounding box, made twice as wide."""
    if is_boolean(space):
        return [Axis(0, 2, 1)] * len(points[0])
    sides = [(_clipped(min(each)), _clipped(max(each))) for each in zip(*points, strict=True)]
    widest = max(float(high - low) for low, high in sides) or 2.0
    axes = []
    for low, high in sides:
        margin = max((float(high - low) or widest) / 2, 1 / LARGEST_COORDINATE)
        bits = math.frexp(max(float(-low), float(high)) + margin)[1]
        unit = 2.0 ** (bits - GRID_BITS) if is_real else 1
        first, last = math.floor((low - margin) / unit), math.ceil((high + margin) / unit)
        axes.append(Axis(first, last - first + 1, unit))
    return axes


def _clipped(value: Number) -> Number:
    if -LARGEST_COORDINATE < value < LARGEST_COORDINATE:
        return value
    return LARGEST_COORDINATE if value > 0 else -LARGEST_COORDINATE
