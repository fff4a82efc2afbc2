"""The sample that a reduction returns: reading it, and fitting it within a limit of effort."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from paccheck.errors import InputError
from paccheck.text.formulas import Bits
from paclearn.proper_dnf import SolverError, search
from pacspec import DNF

MOST_CONFLICTS = 50_000
"""The limit on the SAT solver's conflicts, for one sample."""
WORK_A_CONFLICT = 20
"""A conflict is counted as the work of handling so many bits of a sample."""

_LABELS = {1: 1, 0: 0, -1: 0, "1": 1, "0": 0, "+": 1, "-": 0, "+1": 1, "-1": 0}
_LABELS |= {"pos": 1, "neg": 0, "positive": 1, "negative": 0, "positives": 1, "negatives": 0}


@dataclass(frozen=True)
class Sample:
    """The distinct points of each label. Their lengths may differ, which is the student's fault."""

    positives: list[Bits]
    negatives: list[Bits]

    @property
    def lengths(self) -> set[int]:
        return set(map(len, self.positives + self.negatives))


def read_sample(value: Any) -> Sample:
    """A sample from pairs (x, y), from (X, y), from (positives, negatives), or from a mapping."""
    if isinstance(value, list):
        for shape in (_pairs, _columns, _groups, _sides):
            with contextlib.suppress(AttributeError, KeyError, TypeError, ValueError):
                return _sample(list(shape(value)))
    raise InputError(
        "its result is not a list of (x, y), nor (X, y), nor (positives, negatives), "
        "with bits for coordinates and labels"
    )


def _pairs(value: list[Any]) -> Iterator[tuple[Any, Any]]:
    return ((point, label) for point, label in value)


def _columns(value: list[Any]) -> Iterator[tuple[Any, Any]]:
    points, labels = value
    return zip(points, labels, strict=True)


def _groups(value: list[Any]) -> Iterator[tuple[Any, Any]]:
    """A mapping from each label to its points."""
    for label, points in value:
        if not isinstance(points, list) or isinstance(label, list):
            raise TypeError
        yield from ((point, label) for point in points)


def _sides(value: list[Any]) -> Iterator[tuple[Any, Any]]:
    return _groups(list(zip((1, 0), value, strict=True)))


def _sample(pairs: list[tuple[Any, Any]]) -> Sample:
    values = {each for point, _ in pairs for each in point}
    if not any(values <= allowed for allowed in ({0, 1}, {-1, 1}, {"0", "1"})):
        raise ValueError
    sides: tuple[set[Bits], set[Bits]] = (set(), set())
    for point, label in pairs:
        side = _LABELS[label.lower() if isinstance(label, str) else label]
        sides[side].add(tuple(_LABELS[each] for each in point))
    return Sample(sorted(sides[1]), sorted(sides[0]))


def fit(sample: Sample) -> tuple[DNF | None, int]:
    """A consistent 3-term DNF or None, and the work that it took. `InputError` past the limit."""
    examples = [(x, 1) for x in sample.positives] + [(x, 0) for x in sample.negatives]
    n = max(sample.lengths, default=0)
    try:
        # A point with no coordinates is given one, since the search needs a variable.
        found = search(((x or (0,), y) for x, y in examples), n or 1, most_conflicts=MOST_CONFLICTS)
    except SolverError:
        raise InputError("the solver could not settle its sample within the limit") from None
    return found.formula, n * len(examples) + WORK_A_CONFLICT * found.conflicts
