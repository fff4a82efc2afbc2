"""Trying a case cheaply first. The costly run is made only if the cheap one makes a mistake.

A case needs a small ε so that one wrong point is a failure, and a learner then draws many examples.
But a fault in its logic shows as soon as it has seen each point, which it does at a large ε too.
"""

from fractions import Fraction

from paccheck.checking.attempts import Attempt
from paccheck.checking.stages.instances import Instances
from paccheck.checking.trials import Trial

EPSILON, DELTA = 0.49, 0.25
"""A screening's ε, which is about the largest that is allowed, and its δ at a large n."""

DRAWS_OF_A_POINT = 15
"""A case is screened only if each point should be drawn this often, so that none is missed."""

LARGE_N, BUSY_SHARE = 20, Fraction(1, 16)
"""Past this n, the points that a learner must work on get only this share of the mass."""

MOST_FALSE_ALARMS = 3
"""A right learner may err in a screening. After it has done so this often, there are no more."""


def try_screened(instances: Instances, attempt: Attempt) -> Trial:
    """`Search.try_once`, unless a cheaper run on the same points gets all of them right."""
    search = instances.search
    if (cheaper := screening_of(instances, attempt)) is None:
        return search.try_once(attempt)
    trial = search.try_once(cheaper)
    if all(index >= len(cheaper.points) for index in trial.mistakes):
        return trial
    instances.false_alarms += 1
    if (trial := search.try_once(attempt)).returned and not trial.failed:
        return search.try_once(attempt)  # The fault may depend on the order of the examples.
    return trial


def screening_of(instances: Instances, attempt: Attempt) -> Attempt | None:
    """A cheaper attempt on the same points, or None if it is not to be screened."""
    setting, count = instances.setting, len(attempt.points)
    draws, is_large = instances.draws_per_variable * attempt.n, attempt.n > LARGE_N
    epsilon, delta = instances.ranges.nearest(EPSILON, DELTA if is_large else attempt.delta)
    if (
        setting.has_choices
        or setting.is_noisy
        or attempt.is_tiny
        or instances.false_alarms >= MOST_FALSE_ALARMS
        or draws < DRAWS_OF_A_POINT * count
        or (epsilon < 2 * attempt.epsilon and not is_large)
    ):
        return None
    cheaper = _mostly_idle(attempt, instances.idle_label, int(draws)) if is_large else attempt
    cheaper = cheaper.with_parameters(epsilon, delta)
    return cheaper if cheaper.is_admitted else None


def _mostly_idle(attempt: Attempt, idle_label: int, draws: int) -> Attempt:
    """The attempt with most mass on its points of the idle label, or else on such a probe."""
    support, probes = (
        attempt.examples[: len(attempt.points)],
        attempt.examples[len(attempt.points) :],
    )
    busy = [tuple(point) for point, label in support if label != idle_label]
    idle = [tuple(point) for point, label in support if label == idle_label]
    idle = idle or [tuple(point) for point, label in probes if label == idle_label][:1]
    share = max(BUSY_SHARE, Fraction(DRAWS_OF_A_POINT * len(busy), draws))
    if not idle or share >= Fraction(len(busy), len(support)):
        return attempt
    weights = [*[share / len(busy)] * len(busy), *[(1 - share) / len(idle)] * len(idle)]
    return attempt.with_distribution([*busy, *idle], weights)
