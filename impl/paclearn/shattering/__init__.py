"""Shattered sets, VC dimension and the growth function, of any class.

A class is a `Problem`, a `ConceptClass`, a `Parametric`, or a finite collection of concepts.
`among` restricts it to a finite set of points. `effort` is how many samples a search may try.
"""

import contextlib
import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from random import Random

from paclearn.challenges.common import on_axis
from paclearn.shattering.families import Concepts, Family, family_of
from paclearn.shattering.parametric import Parametric
from pacspec import Cube, Euclidean, Example, Point, UndecidedError
from pacspec.model.numbers import Number, whole_number
from pacspec.model.shattering import Fits, Largest, Points, Shattering, is_shattered, sauer_bound
from pacspec.model.spaces import as_point

__all__ = ["Parametric", "find_shattered", "growth", "sauer_bound", "shatters", "vc_dimension"]

MOST_POINTS, MOST_POINTS_TO_LABEL, MOST_COORDINATES = 16, 64, 256
"""The largest inputs accepted. Shattering m points takes 2ᵐ questions."""
MOST_POINTS_FOR_Z3 = 8
"""Z3 is not asked to find shattered sets larger than this."""
EFFORT = 50_000
"""How many samples a search tries to fit, unless it is told otherwise."""


Pool = tuple[Points, bool]
"""Candidate points, and whether they are the whole space. Only then can a search be exact."""

MOST_POINTS_TO_LIST = 4096
"""The limit on the points that are given, and on those of a cube that is searched whole."""

PATIENCE = 10
"""A partial pool is abandoned after len(pool) + PATIENCE sets in a row bring no improvement."""

SETS_TO_COUNT = 10
"""How many sets of points the growth function tries from a partial pool."""


class _StopError(Exception):
    """The budget or the patience is spent, or the goal is reached."""


class _Budget:
    """Wraps `fits`: stops the search after `effort` calls, and notes if any went unanswered."""

    def __init__(self, fits: Fits, effort: int) -> None:
        self._fits, self.left, self.was_sure = fits, effort, True

    def __call__(self, sample: Sequence[Example]) -> bool | None:
        if self.left <= 0:
            raise _StopError
        self.left -= 1
        answer = self._fits(sample)
        self.was_sure &= answer is not None
        return answer


def shatters(concepts: Concepts, points: Iterable[Point], *, n: int | None = None) -> Shattering:
    """Whether the class gives these points every labelling. A repeated point counts once."""
    listed = _distinct(points)
    _require_at_most("the number of points", len(listed), MOST_POINTS)
    return is_shattered(_family(concepts, n, listed).fits, listed)


def find_shattered(
    concepts: Concepts,
    size: int,
    *,
    n: int | None = None,
    among: Iterable[Point] | None = None,
    effort: int = EFFORT,
) -> Points | None:
    """A shattered set of that size, or None if there is none. Otherwise `UndecidedError`."""
    found = _largest(concepts, _require_at_most("size", size, MOST_POINTS), n, among, effort)
    if found.at_least >= size:
        return found.points[:size]
    if found.exact:
        return None
    raise UndecidedError(
        f"no {size} shattered points were found, but there may be some; "
        f"the largest set found has {found.at_least}"
    )


def vc_dimension(
    concepts: Concepts,
    *,
    n: int | None = None,
    among: Iterable[Point] | None = None,
    effort: int = EFFORT,
) -> Largest:
    """The size of the largest shattered set, exactly or as a lower bound."""
    return _largest(concepts, MOST_POINTS, n, among, effort)


def growth(
    concepts: Concepts,
    m: int,
    *,
    n: int | None = None,
    among: Iterable[Point] | None = None,
    effort: int = EFFORT,
) -> Largest:
    """Π(m): the most labellings of at most m points, exactly or as a lower bound."""
    m = _require_at_most("m", m, MOST_POINTS_TO_LABEL)
    family, pools, budget = _prepare(concepts, n, among, effort)
    return _most_labellings(budget, pools, m, min(2**m, family.count or 2**m))


def _largest(
    concepts: Concepts, goal: int, n: int | None, among: Iterable[Point] | None, effort: int
) -> Largest:
    family, pools, budget = _prepare(concepts, n, among, effort)
    ceiling = family.count.bit_length() - 1 if family.count else goal + 1
    found = _grow_shattered_set(budget, pools, min(goal, ceiling))
    if found.at_least == ceiling:
        return Largest(ceiling, True, found.points)
    while family.solver and among is None and found.at_least < min(goal, MOST_POINTS_FOR_Z3):
        points = family.solver.shattered(found.at_least + 1)
        if not isinstance(points, tuple):
            return Largest(found.at_least, points is False, found.points)
        found = Largest(len(points), False, points)
    return found


def _prepare(
    concepts: Concepts, n: int | None, among: Iterable[Point] | None, effort: int
) -> tuple[Family, list[Pool], _Budget]:
    effort = whole_number("effort", effort)
    listed = None if among is None else _distinct(among)
    family = _family(concepts, n, listed or ())
    pools = _pools(family, listed)
    if (has_concepts := family.fits([])) is None:
        raise UndecidedError("we cannot tell whether the class has any concept")
    if not has_concepts:
        raise ValueError("the class has no concepts, so it shatters not even the empty set")
    return family, pools, _Budget(family.fits, effort)


def _family(concepts: Concepts, n: int | None, points: Points) -> Family:
    n = len(points[0]) if n is None and points else n
    family = family_of(concepts, n and _require_at_most("n", n, MOST_COORDINATES))
    for point in points:
        if family.space is not None and point not in family.space:
            raise ValueError(f"{point} is not a point of {family.space}")
    return family


def _distinct(points: Iterable[Point]) -> Points:
    listed = list(itertools.islice(points, MOST_POINTS_TO_LIST + 1))
    if len(listed) > MOST_POINTS_TO_LIST:
        raise ValueError(f"the points are past the limit of {MOST_POINTS_TO_LIST:,}")
    return tuple(dict.fromkeys(map(as_point, listed)))


def _require_at_most(name: str, value: int, most: int) -> int:
    if (count := whole_number(name, value, least=0)) > most:
        raise ValueError(f"{name} is past the limit of {most}: {count}")
    return count


def _pools(family: Family, among: Points | None) -> list[Pool]:
    """The pools to search, in order: points on the axes, on the moment curve, or at random."""
    space = family.space
    if among is not None:
        return [(among, True)]
    if not isinstance(space, Cube | Euclidean):
        raise ValueError("pass `among`, the finite set of points to choose from")
    n, random = space.n, Random(0)

    def axes(rest: int, *values: int) -> Points:
        return (*(on_axis(n, i, x, rest) for i in range(n) for x in values), (rest,) * n)

    def scattered(*values: int) -> Points:
        return tuple(dict.fromkeys(tuple(random.choices(values, k=n)) for _ in range(2 * n + 12)))

    if isinstance(space, Euclidean):
        curve = tuple(tuple(step**power for power in range(1, n + 1)) for step in range(1, 18))
        guesses = [axes(0, 1, -1), curve, scattered(*range(-99, 100))]
        return [(each, False) for each in guesses[: 1 if family.solver else None]]
    last = (tuple(space), True) if 2**n <= MOST_POINTS_TO_LIST else (scattered(0, 1), False)
    return [(axes(1, 0), False), (axes(0, 1), False), last]


def _grow_shattered_set(fits: _Budget, choices: list[Pool], goal: int) -> Largest:
    """The largest shattered set found, up to `goal` points, by adding one point at a time.

    That misses none, since every subset of a shattered set is shattered.
    """
    best: Points = ()
    patience: float

    def grow(chosen: Points, pool: Points, allowance: float) -> None:
        nonlocal best, patience
        joining: list[tuple[Number, ...]] = []
        for place, point in enumerate(pool):
            if len(chosen) + len(joining) + len(pool) - place <= len(best):
                return
            if len(best) >= goal or (patience := patience - 1) < 0:
                raise _StopError
            if is_shattered(fits, larger := (*chosen, point)).holds:
                joining.append(point)
                if len(larger) > len(best):
                    best, patience = larger, allowance
                if len(joining) == 1:  # Go deep at once, in case the budget ends early.
                    grow(larger, pool[place + 1 :], allowance)
        for place, point in enumerate(joining[1:], start=2):
            grow((*chosen, point), tuple(joining[place:]), allowance)

    for pool, is_whole in choices:
        patience = math.inf if is_whole else PATIENCE + len(pool)
        with contextlib.suppress(_StopError):
            grow((), pool, patience)
            if is_whole:
                return Largest(len(best), fits.was_sure, best)
    return Largest(len(best), False, best)


def _most_labellings(fits: _Budget, choices: list[Pool], m: int, ceiling: int) -> Largest:
    """The most labellings found on m points. The search stops at `ceiling`, a known upper bound."""
    best, exact = Largest(0, False, ()), False
    with contextlib.suppress(_StopError):
        for pool, is_whole in choices:
            sets = itertools.combinations(pool, min(m, len(pool)) if is_whole else m)
            for points in sets if is_whole else itertools.islice(sets, SETS_TO_COUNT):
                for count, _ in enumerate(_labellings(fits, points, []), start=1):
                    if count > best.at_least:
                        best = Largest(count, False, points)
                if best.at_least >= ceiling:
                    return Largest(best.at_least, True, best.points)
            exact = is_whole and fits.was_sure
    return Largest(best.at_least, exact, best.points)


def _labellings(fits: Fits, points: Points, sample: list[Example]) -> Iterator[list[Example]]:
    """The labellings of the points that extend `sample` and that some concept fits."""
    if not (answer := fits(sample)) and answer is not None:
        return
    if len(sample) < len(points):
        for label in (0, 1):
            yield from _labellings(fits, points, [*sample, Example(points[len(sample)], label)])
    elif answer:
        yield sample
