"""Finding points of each label, and pairs on either side of a boundary, by evaluating a target.

Bits, whole numbers and reals are all treated as points of a grid, whose step is 1 or a power of 2.
So floating point holds every coordinate exactly.
"""

import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from random import Random

from paclearn.challenges import Coordinates
from paclearn.challenges.drawing import SHORT_BITS, numbers_in
from pacspec import Concept
from pacspec.model.concepts import label_of
from pacspec.model.numbers import Number
from pacspec.model.spaces import Cube, InstanceSpace, is_boolean

Pair = tuple[Coordinates, Coordinates]
"""Two points of different labels that differ in one coordinate."""

COARSE_BITS, FINE_BITS, FINEST_BITS = 6, 11, 25
"""A grid has 2 to one of these powers of steps, from 0 to the target's scale."""

REACH = 4
"""A walk along an axis ends at this many times the target's scale."""

GUESSES, CROSSINGS = 100, 20
"""How many points are guessed at random, and how many pairs of them are bisected."""

BIT_AXES, OTHER_AXES = 64, 12
"""Of more axes than this, only the first 4 and the last ones are walked along."""

LARGEST_REMEMBERED_N = 20
"""Labels are remembered up to this n. Beyond, points are large and seldom come twice."""


class Survey:
    """What evaluating one target shows of it.

    `known` are some points of the space, which show whether its coordinates are whole numbers.
    The numbers that the target holds are only hints where to look.
    """

    def __init__(
        self, target: Concept, space: InstanceSpace, known: Sequence[Coordinates], n: int, seed: str
    ) -> None:
        self.target, self.space, self.known, self.n = target, space, known, n
        self.rng = Random(seed)
        self.is_whole = are_whole(known[:20])
        self.hints = numbers_in(target)
        self.label = labeller(target, space, n)

    # The grid

    @cached_property
    def scale(self) -> float:
        """A power of 2 above the target's numbers. Extreme ones count only if all of them are."""
        if is_boolean(self.space):
            return 1
        sizes = [abs(each) for each in self.hints if 2.0**-400 < abs(each) < 2.0**400]
        moderate = [each for each in sizes if 2.0**-SHORT_BITS < each < 2.0**SHORT_BITS]
        if self.is_whole:
            return 1 << int(max([1, *sizes])).bit_length()
        return 2.0 ** math.frexp(max(moderate or sizes or [2]))[1]

    def step(self, bits: int) -> float:
        """The step of a grid. It is at most 1 while whole numbers are exact at this scale."""
        step = self.scale / 2**bits
        return 1 if self.is_whole else min(step, 1.0) if self.scale < 2**FINEST_BITS else step

    def on_grid(self, point: Iterable[Number], bits: int = FINE_BITS) -> Coordinates:
        step = self.step(bits)
        return tuple(step * round(value / step) for value in point)

    # Points of each label

    @cached_property
    def sides(self) -> tuple[list[Coordinates], list[Coordinates]]:
        """Negative points and positive points, the simplest first. One list may be empty."""
        sides: tuple[list[Coordinates], list[Coordinates]] = [], []

        def add(points: Iterable[Coordinates]) -> None:
            for point in points:
                if (label := self.label(point)) is not None and point not in seen:
                    seen.add(point)
                    sides[label].append(point)

        seen: set[Coordinates] = set()
        add(self._bit_guesses() if is_boolean(self.space) else self._guesses())
        is_complete = is_boolean(self.space) and len(seen) == 2**self.n
        if (rarer := min(sides, key=len)) and not is_complete:
            add(self._near(self.rng.choice(rarer)) for _ in range(self._affordable(GUESSES // 2)))
        for side in sides:
            side.sort(key=awkwardness)
        return sides

    @property
    def has_both_labels(self) -> bool:
        return all(self.sides)

    @cached_property
    def points(self) -> list[Coordinates]:
        """Points of each label in turn: first those at the boundary, and then the others."""
        others = (each for row in itertools.zip_longest(*self.sides) for each in row)
        beside = (point for pair in self.crossings for point in pair)
        return [each for each in dict.fromkeys([*beside, *others]) if each is not None]

    def _affordable(self, count: int) -> int:
        return max(count // 8, count * 16 // max(16, self.n))

    def _bit_guesses(self) -> Iterator[Coordinates]:
        """The known points, and the hints read as bits, as places and as a mask, or negated."""
        yield from self.known
        whole = [int(each) for each in self.hints]
        rows = [whole[: self.n], whole[-self.n :]]
        bits = dict(zip(whole[::2], whole[1::2], strict=False))
        for fill in (0, 1):
            for given in (dict.fromkeys(whole, 1 - fill), bits):
                rows.append([given.get(i, fill) for i in range(self.n)])
        rows += [[int(each > 0) for each in whole[: self.n]]]
        rows += [whole[start : start + self.n] for start in range(0, len(whole), self.n)]
        for mask in [each for each in whole if each > self.n][:BIT_AXES] or whole[:2]:
            rows.append([mask >> i & 1 for i in range(self.n)])
        points = [tuple(row) for row in rows if len(row) == self.n]
        for point in points:
            yield from (point, point[::-1], tuple(1 - bit for bit in point))

    def _guesses(self) -> Iterator[Coordinates]:
        """The known points, runs of the hints, and random mixtures of hints and round numbers."""
        rng, n, reach = self.rng, self.n, REACH * self.scale
        hints = [each for each in self.hints if abs(each) <= reach]
        yield from (self.on_grid(x) for x in self.known if -reach <= min(x) <= max(x) <= reach)
        yield from self.known if self.is_whole else ()
        runs = [hints[i::stride][:n] for stride in (1, 2) for i in (0, 1, 2, 3, n)]
        runs = [run for run in runs if len(run) == n]
        for first, second in itertools.combinations_with_replacement(runs, 2):
            yield self.on_grid((a + b) / 2 for a, b in zip(first, second, strict=True))
        values = [0, *hints[:40]]
        for _ in range(self._affordable(GUESSES)):
            spread = self.scale / rng.choice((0.5, 1, 1, 4, 16))
            yield self.on_grid([rng.uniform(-spread, spread) for _ in range(n)], COARSE_BITS)
            mix = rng.choice(((1, 0), (1, 0), (-1, 0), (0.5, 0.5), (1, 1), (1, -1)))
            yield self.on_grid(
                mix[0] * rng.choice(values) + mix[1] * rng.choice(values) for _ in range(n)
            )

    def _near(self, point: Coordinates) -> Coordinates:
        """The point with a few coordinates moved, by any distance up to the scale."""
        moved, step, are_bits = list(point), self.step(COARSE_BITS), is_boolean(self.space)
        most = 2 ** self.rng.randrange(max(1, round(math.log2(self.scale / step))))
        for axis in self.rng.sample(range(len(point)), min(len(point), self.rng.randint(1, 3))):
            shift = step * self.rng.randint(-most, most)
            moved[axis] = 1 - point[axis] if are_bits else point[axis] + shift
        return tuple(moved)

    # Points at the boundary

    @cached_property
    def crossings(self) -> list[Pair]:
        """Pairs across the boundary, each with its positive point first."""
        negatives, positives = self.sides
        if not self.has_both_labels:
            return []
        count = self._affordable(CROSSINGS)
        ends = [(self.rng.choice(positives), self.rng.choice(negatives)) for _ in range(count)]
        if self.n == 1:  # On a line, every change of label lies between two neighbours.
            ends = list(itertools.pairwise(sorted([*negatives, *positives])))
        across = (
            (a, b) if self.label(a) else (b, a) for a, b in ends if self.label(a) != self.label(b)
        )
        pairs = dict.fromkeys(filter(None, (self.bisect(*each, COARSE_BITS) for each in across)))
        return sorted(pairs, key=lambda pair: awkwardness(pair[0]) + awkwardness(pair[1]))

    def bisect(self, first: Coordinates, second: Coordinates, bits: int) -> Pair | None:
        """Neighbours on the grid that have the labels of these two points, and lie between them.

        First the differing coordinates are halved, and then the distance along the last one.
        """
        step, own = self.step(bits), self.label(first)
        axes = list(range(len(first)))
        while True:
            axes = [i for i in axes if first[i] != second[i]]
            middle = list(first)
            if len(axes) > 1:
                for axis in self.rng.sample(axes, len(axes) // 2):
                    middle[axis] = second[axis]
            elif (value := _roundest_between(first[axes[0]], second[axes[0]], step)) is None:
                return first, second
            else:
                middle[axes[0]] = value
            if (label := self.label(point := tuple(middle))) is None:
                return None
            first, second = (point, second) if label == own else (first, point)

    def walk(
        self, start: Coordinates, axis: int, way: int, bits: int = COARSE_BITS
    ) -> tuple[Coordinates, Coordinates | None]:
        """Going along an axis: the last point with the start's label, and the first without."""
        last, distance, own = start, self.step(bits), self.label(start)
        while abs(value := start[axis] + way * distance) <= REACH * self.scale:
            if (label := self.label(point := changed(start, axis, value))) is None:
                break
            if label != own:
                return self.bisect(last, point, bits) or (last, point)
            last, distance = point, (2 if self.n <= 2 else 4) * distance
        return last, None

    def corner(self, start: Coordinates, ways: Sequence[int]) -> Coordinates:
        """Walk along each axis in turn, as far as the label stays the same."""
        for axis in self.rng.sample(self.axes, len(self.axes)):
            way = 1 - 2 * int(start[axis]) if is_boolean(self.space) else ways[axis]
            start, _ = self.walk(start, axis, way)
        return start

    @cached_property
    def axes(self) -> list[int]:
        """The axes that are walked along, the last first."""
        most = BIT_AXES if is_boolean(self.space) else OTHER_AXES
        return [i for i in reversed(range(self.n)) if i < 4 or i >= self.n - most + 4]

    @cached_property
    def is_axis_parallel(self) -> bool:
        """Whether the boundary seems to be, so that a learner need only compare coordinates."""

        def is_flat(pair: Pair) -> bool:
            inside, outside = self.bisect(*pair, FINEST_BITS) or pair
            return all(
                1 in beside(inside, axis) and 1 not in beside(outside, axis)
                for axis in self.axes[:4]
                if inside[axis] == outside[axis]
            )

        def beside(point: Coordinates, axis: int) -> list[int | None]:
            step = self.step(FINE_BITS)
            return [self.label(changed(point, axis, point[axis] + way * step)) for way in (1, -1)]

        return 4 * sum(map(is_flat, self.crossings)) > 3 * len(self.crossings)


def labeller(target: Concept, space: InstanceSpace, n: int) -> Callable[[Coordinates], int | None]:
    """The target's label. It is None outside the space, or where its arithmetic overflows."""
    is_cube, are_bits = space == Cube(n), frozenset((0, 1)).issuperset

    def label(point: Coordinates) -> int | None:
        try:
            is_inside = len(point) == n and are_bits(point) if is_cube else point in space
            return label_of(target, point) if is_inside else None
        except OverflowError:
            return None

    return cache(label) if n <= LARGEST_REMEMBERED_N else label


def are_whole(points: Iterable[Coordinates]) -> bool:
    """Whether every coordinate of these points is an `int`."""
    return all(issubclass(kind, int) for kind in set(map(type, itertools.chain(*points))))


def changed(point: Coordinates, axis: int, value: Number) -> Coordinates:
    """The point with another value on one axis."""
    return (*point[:axis], value, *point[axis + 1 :])


def awkwardness(point: Coordinates) -> float:
    """How hard a point is to read: the length of its first few coordinates, as text."""
    return len(str(point[:8]))


def _roundest_between(first: Number, second: Number, step: float) -> float | None:
    """The multiple of the step, strictly between two numbers, that has the most factors of 2."""
    low, high = sorted((first, second))
    least, greatest = int(low // step) + 1, -int(-high // step) - 1
    if least > greatest:
        return None
    if least <= 0 <= greatest:
        return 0 * step
    sign, (least, greatest) = (1, (least, greatest)) if least > 0 else (-1, (-greatest, -least))
    shift = ((least - 1) ^ greatest).bit_length() - 1
    return sign * (greatest >> shift << shift) * step
