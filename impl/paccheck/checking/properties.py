"""Consistency, false positives and properness: properties that a single run can show to fail."""

from collections.abc import Callable, Sequence

from paccheck.checking.trials import Trial
from paclearn.challenges import Challenges
from pacspec import Example

REASONS = {
    "consistent": "inconsistent",
    "no-false-positives": "false-positive",
    "proper": "improper",
}
"""Each property that can be required, and the reason that a verdict gives for lacking it."""

MOST_POINTS_FOR_PROPERNESS = 300


def breach(name: str, trial: Trial, challenges: Challenges) -> list[Example]:
    """Points, with the hypothesis's labels, that show that it lacks the property. Often none."""
    examples, labels = trial.attempt.examples, trial.result.labels
    if name == "proper":
        shown = [Example(each.point, label) for each, label in zip(examples, labels, strict=False)]
        return _unrealisable(shown[:MOST_POINTS_FOR_PROPERNESS], trial.attempt.n, challenges.fits)
    if name == "consistent":
        drawn = set(trial.drawn.tolist()) if trial.mistakes else set()
        wrong = [index for index in trial.mistakes if index in drawn]
    else:
        wrong = [index for index in trial.mistakes if labels[index]]
    return [Example(examples[index].point, labels[index]) for index in wrong[:1]]


def _unrealisable(
    sample: list[Example], n: int, fits: Callable[[Sequence[Example], int], bool] | None
) -> list[Example]:
    """A minimal part of the sample that no concept of the class fits; none if one fits it all."""
    if not sample or fits is None or fits(sample, n):
        return []
    length = len(sample)
    while length > 1:
        length = (length + 1) // 2
        for start in reversed(range(0, len(sample), length)):
            rest = sample[:start] + sample[start + length :]
            if rest and not fits(rest, n):
                sample = rest
    return sample
