"""Telling a failure that floating-point rounding causes from a fault in the algorithm.

A failure is put down to rounding only if the same run succeeds in exact arithmetic. A learner can
leave exact arithmetic, by a square root or an array of floats. So a failure that stays is not yet
the algorithm's: where rounding may still explain it, it is held against nobody.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from random import Random

from paccheck.checking.attempts import Attempt
from paccheck.checking.label_tables import LabelTable
from paccheck.checking.runner import Runner
from paccheck.checking.trials import Trial
from paclearn.challenges import Coordinates
from pacspec.model.concepts import label_of

UNEXPLAINED = "failures that may come from rounding, though exact arithmetic does not cure them"

COPY_BITS = 14
"""A copy of an instance has coordinates of this many bits, so that their products are exact."""

HAIR = 2.0**-40
"""Rounding moves a boundary by less than this share of the largest coordinate."""

COPIES, MOST_MISTAKES = 8, 4
"""How many moved copies a hairline failure must survive, and how many mistakes are looked at."""


def is_cured(trial: Trial, runner: Runner) -> bool:
    """Whether the failed run succeeds when its coordinates are given as exact fractions."""
    if not _has_floats(trial.attempt):
        return False
    exactly = runner.run(trial.attempt, seed=trial.seed, fresh=trial.fresh, fractions=True)
    return exactly.returned and not exactly.failed


def may_be_rounding(trial: Trial, runner: Runner) -> bool:
    """Whether rounding could explain a failure that exact arithmetic does not cure.

    It could if the coordinates are needlessly inexact. It could too if the hypothesis misses by a
    hair, and the failure goes when the points move a little: a `<` in place of `≤` would stay.
    """
    attempt = trial.attempt
    if not _has_floats(attempt):
        return False
    if not attempt.is_exact:
        return _are_in_space(_moved(attempt.points, round), attempt)
    if not trial.returned or not _misses_by_a_hair(trial, runner):
        return False
    return any(
        (again := runner.run(copy, seed=trial.seed)).returned and not again.failed
        for copy in _nearby_copies(attempt)
    )


def exact_copy(attempt: Attempt) -> Attempt | None:
    """An inexact attempt with its points moved to exact coordinates nearby, if it can be."""
    copy = None if attempt.is_exact else _on_points(attempt, _moved(attempt.points, round))
    return copy if copy and copy.is_exact else None


def _has_floats(attempt: Attempt) -> bool:
    return any(isinstance(value, float) for point in attempt.points for value in point)


def _misses_by_a_hair(trial: Trial, runner: Runner) -> bool:
    """Whether the hypothesis is right a hair away from each of its first mistakes."""
    attempt = trial.attempt
    wrong = [attempt.examples[i] for i in trial.mistakes if i < len(attempt.points)][:MOST_MISTAKES]
    hair = HAIR * max(abs(float(value)) for point in attempt.points for value in point)
    nudged = [
        [(*x[:i], x[i] + way * hair, *x[i + 1 :]) for i in range(len(x)) for way in (1, -1)]
        for x, _ in wrong
    ]
    probes = tuple(point for row in nudged for point in row)
    if not wrong or isinstance(attempt.target, LabelTable) or not _are_in_space(probes, attempt):
        return False
    again = runner.run(replace(attempt, probes=probes), seed=trial.seed, fresh=trial.fresh)
    said = dict(
        zip((tuple(x) for x, _ in again.attempt.examples), again.result.labels, strict=False)
    )
    return all(label in map(said.get, row) for (_, label), row in zip(wrong, nudged, strict=True))


def _nearby_copies(attempt: Attempt) -> Iterator[Attempt]:
    """Copies with the same labels, whose coordinates keep their order, ties, signs and zeros."""
    found = 0
    for seed in range(8 * COPIES):

        def jiggled(units: float, seed: int = seed) -> int:
            size = abs(round(units)) + Random(f"{seed} {abs(units)}").randint(-7, 7)
            return int(math.copysign(max(size, 1), units)) if units else 0

        points = _moved(attempt.points, jiggled)
        if _order_of(points) != _order_of(attempt.points):
            continue
        copy = _on_points(attempt, points)
        if copy and all(
            label_of(attempt.target, point) == label
            for point, (_, label) in zip(points, attempt.examples, strict=False)
        ):
            yield copy
            if (found := found + 1) == COPIES:
                return


def _order_of(points: Sequence[Coordinates]) -> list[list[int]]:
    """For each axis, the rank of each point's coordinate."""
    axes = list(zip(*points, strict=True))
    ranks = [{value: rank for rank, value in enumerate(sorted(set(axis)))} for axis in axes]
    return [[rank[value] for value in axis] for rank, axis in zip(ranks, axes, strict=True)]


def _moved(points: Sequence[Coordinates], to_whole: Callable[[float], int]) -> list[Coordinates]:
    """The points on a grid of `COPY_BITS` bits along each axis. `to_whole` rounds to that grid."""
    powers = [math.frexp(max(map(abs, axis)))[1] - COPY_BITS for axis in zip(*points, strict=True)]
    return [
        tuple(
            to_whole(math.ldexp(value, -power)) * math.ldexp(1.0, power)
            for value, power in zip(point, powers, strict=True)
        )
        for point in points
    ]


def _are_in_space(points: Sequence[Coordinates], attempt: Attempt) -> bool:
    space = attempt.base.concepts.space(attempt.n)
    return all(point in space for point in points)


def _on_points(attempt: Attempt, points: Sequence[Coordinates]) -> Attempt | None:
    """The attempt with its points replaced one for one, if they are distinct and it is admitted."""
    can_move = isinstance(attempt.choice, str) and not isinstance(attempt.target, LabelTable)
    if not can_move or len(set(points)) < len(points) or not _are_in_space(points, attempt):
        return None
    copy = attempt.with_distribution(points, attempt.weights, probes=())
    return copy if copy.is_admitted else None
