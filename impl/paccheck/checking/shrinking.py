"""Making a failing attempt small enough to check by hand. The result is confirmed by new runs."""

import contextlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from paccheck.checking.attempts import Attempt, uniform
from paccheck.checking.conditions import Uncovered
from paccheck.checking.label_tables import LabelTable
from paccheck.checking.runner import BudgetSpentError
from paclearn.challenges import Challenges, Coordinates

FEW_POINTS = 8
"""From a support of up to this size, points are dropped singly. From a larger one, by halves."""


def shrink(
    attempt: Attempt, challenges: Challenges, still_fails: Callable[[Attempt], bool]
) -> Attempt:
    """Take the first simpler attempt that still fails, until none does or the budget is spent."""
    with contextlib.suppress(BudgetSpentError):
        while simpler := next(filter(still_fails, _simpler(attempt, challenges)), None):
            attempt = simpler
    return attempt


def _simpler(attempt: Attempt, challenges: Challenges) -> Iterator[Attempt]:
    """The attempt without its condition, on fewer points, and with a simpler target."""
    if attempt.condition is not None:
        yield replace(attempt, condition=None)
    count = len(attempt.points)
    if isinstance(attempt.condition, Uncovered):
        return
    if attempt.condition is None and count > 1:
        halves = (
            range(0, count, 2),
            range(count // 2),
            range(count // 2, count),
            [i for i in range(count) if i % 4 < 2],
        )
        singles = ([i for i in range(count) if i != dropped] for dropped in range(count))
        for kept in singles if count <= FEW_POINTS else halves:
            yield _restricted(attempt, kept)
    if count <= FEW_POINTS and not isinstance(attempt.target, LabelTable):
        for target, points in challenges.simplify(attempt.target, attempt.points):
            if len(set(points)) == count or attempt.condition is None:
                choice = _moved_choice(attempt, points)
                yield attempt.with_distribution(
                    points, attempt.weights, target, probes=(), choice=choice
                )


def _restricted(attempt: Attempt, kept: Sequence[int]) -> Attempt:
    """The attempt on some of its points. The heaviest takes the lost mass, unless all are equal."""
    points, weights = [attempt.points[i] for i in kept], [attempt.weights[i] for i in kept]
    if len(set(attempt.weights)) == 1:
        return attempt.with_distribution(points, uniform(len(points)))
    weights[weights.index(max(weights))] += 1 - sum(weights)
    return attempt.with_distribution(points, weights)


def _moved_choice(attempt: Attempt, points: Sequence[Coordinates]) -> str | Mapping[str, Any]:
    """The oracle's choices, with each table that is indexed by points rewritten for new points."""
    if isinstance(attempt.choice, str):
        return attempt.choice
    pairs = list(zip(attempt.points, points, strict=True))
    return {
        name: {new: value.get(old, 0) for old, new in pairs}
        if isinstance(value, Mapping)
        else value
        for name, value in attempt.choice.items()
    }
