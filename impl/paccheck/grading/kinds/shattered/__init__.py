"""A question that asks for a shattered set. Any large enough set with every labelling is right."""

import time
from dataclasses import dataclass
from typing import Any

from paccheck.errors import InputError, running
from paccheck.grading.kinds.keys import Keys
from paccheck.grading.kinds.marks import FULL, NOTHING, Mark, Marker, lost, what_is_wrong
from paccheck.grading.kinds.shattered.labellings import Witnesses
from paccheck.text.coordinates import digits_in
from paccheck.text.formulas import MOST_VARIABLES
from paccheck.text.mathematics import read_points
from paccheck.text.wording import as_written, counted
from paclearn import Problem
from paclearn.shattering import MOST_POINTS, find_shattered
from paclearn.shattering.families import Family, family_of
from pacspec import Cube, Example, UndecidedError
from pacspec.model.shattering import Labelling, Points, is_shattered, write_labelling, write_point
from pacspec.model.spaces import is_boolean

KEYS = ("class", "n", "size")

MOST_SIZE, MOST_DIGITS = 12, 2_000
"""Limits on a set's points, as m of them take 2ᵐ fits, and on the digits of its coordinates."""

EFFORT, SECONDS = 3_000, 2
"""The search for whether the question has an answer: its most samples, and roughly its CPU time."""

LARGEST_SEARCH = 10
"""On a larger cube, `EFFORT` samples are too few to show that no set is shattered."""


@dataclass(frozen=True)
class _ShatteredSet:
    name: str
    family: Family
    witnesses: Witnesses
    n: int
    size: int

    def mark(self, answer: Any) -> Mark:
        space = self.family.space
        written = read_points(answer, self.n, has_bits=is_boolean(space))
        points = tuple(dict.fromkeys(written))
        if len(points) > MOST_POINTS:
            raise InputError(f"the set is past the limit of {MOST_POINTS} points")
        read = _as_read(points)

        for point in points:
            if space is not None and point not in space:
                why = f"{write_point(point)} is no point of {space}"
                if is_boolean(space) and set(point) <= {-1, 1}:
                    raise InputError(f"{why}; it may be written with ±1")
                advice = f"Choose every point from {space}."
                return lost("outside the space", f"{why}.", advice, shown=[read])
        if len(points) < self.size:
            wrong = f"{self.size} distinct points are asked for, and you give {len(points)}."
            wrong += " A repeated point counts once." * (len(written) > len(points))
            advice = "Add a point at a time, and check that every labelling is still possible."
            return lost("too few points", wrong, advice, shown=[read])
        if sum(map(digits_in, points)) > MOST_DIGITS:
            raise InputError(f"the points are past the limit of {MOST_DIGITS:,} digits in all")
        with running(f"the class {self.name}"):
            found = is_shattered(self.family.fits, points)
            if is_open := found.holds is None:
                found = self.witnesses.settle(self.family.fits, points)
        if found.missing is not None:
            wrong = (
                f"A shattered set has all {2 ** len(points):,} labellings, but no concept in "
                f"{self.name} {_in_words(points, found.missing)}."
            )
            advice = (
                "Work out why the other points' labels force the label of one point here. "
                "Move that point so that they no longer do, and check every labelling again."
            )
            grounds = [("no concept gives", write_labelling(points, found.missing))]
            grounds += [("checked", _BY_THE_LEARNER)] * is_open
            fault, next_step = what_is_wrong(wrong, advice)
            return Mark(NOTHING, "not shattered", [read, fault, *grounds, next_step])
        if not found.holds:
            raise InputError(
                f"we cannot tell whether {self.name} gives every labelling; `fits` would say"
            )
        return Mark(FULL, "correct", [read, ("checked", f"all {2 ** len(points):,} labellings")])


_BY_THE_LEARNER = (
    "the class's learner, which is taken to fit whatever a concept labels, cannot fit these "
    "labels, and no concept that we drew gives them"
)


def read(keys: Keys) -> Marker:
    problem, size = keys.problem(), keys.whole("size", most=MOST_SIZE)
    n = keys.dimension(problem, most=MOST_VARIABLES)
    with keys.about("class"), running(f"the class {problem.name}"):
        family = family_of(problem, n)
        is_impossible = _is_impossible(problem, family, n, size)
    if is_impossible:
        keys.refuse("size", f"cannot be met: {problem.name} shatters no {size} points at n = {n}")
    question = _ShatteredSet(problem.name, family, Witnesses(problem, n), n, size)
    asks = f"Give {counted(size, 'point')} of {family.space} that {problem.name} can shatter."
    return Marker(question.mark, asks=asks)


def withheld(keys: Keys) -> tuple[str, ...] | None:
    """A lecturer's own class is a secret: its file may hold a learner, or a shattered set."""
    return keys.naming_own_code("class") or None


def reader(keys: Keys) -> Marker:
    """Without the class, an answer is only repeated unless `n` leaves one way to read it."""
    n = keys.whole("n", most=MOST_VARIABLES) if "n" in keys else 0

    def mark(answer: Any) -> Mark:
        readings, errors = set(), []
        for has_bits in (False, True) if n else ():
            try:
                readings.add(_as_read(read_points(answer, n, has_bits=has_bits)))
            except InputError as error:
                errors.append(error)
        if errors and not readings:
            raise errors[0]
        line = readings.pop() if len(readings) == 1 else ("read as", as_written(answer))
        return Mark(None, "read", [line])

    return Marker(mark)


def _is_impossible(problem: Problem, family: Family, n: int, size: int) -> bool:
    """Whether a short search of a small cube shows that no set of this size is shattered."""
    if not isinstance(family.space, Cube) or family.space.n > LARGEST_SEARCH:
        return False
    sample = [Example(x, place % 2) for place, x in zip(range(size), family.space, strict=False)]
    family.fits(sample[:1])  # The first call may import a solver.
    start = time.process_time()
    family.fits(sample)
    affordable = SECONDS / max(time.process_time() - start, SECONDS / EFFORT)
    try:
        return find_shattered(problem, size, n=n, effort=max(1, int(affordable))) is None
    except UndecidedError:
        return False


def _as_read(points: Points) -> tuple[str, str]:
    return "read as", ", ".join(map(write_point, points)) or "no points"


def _in_words(points: Points, labelling: Labelling) -> str:
    """A labelling, to follow "no concept"."""
    pairs = list(zip(points, labelling, strict=True))
    sides = {
        word: ", ".join(write_point(x) for x, label in pairs if label == side)
        for side, word in ((1, "positive"), (0, "negative"))
    }
    return "labels " + " and ".join(f"{text} {word}" for word, text in sides.items() if text)
