"""The stage that finds bad generalisation, on supports so wide that almost every example is new.

A wide support is costly, so each layout is first screened on a few hundred points, of which some
are held out. Only a learner that does far worse there than the class's own gets the real thing,
which is sized from how many examples it drew. A screening run is no evidence against a learner.
"""

import itertools
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from random import Random

from numpy.random import default_rng

from paccheck.checking.attempts import Attempt, uniform
from paccheck.checking.conditions import Unrepeated
from paccheck.checking.stages.instances import Instances, SkippedError, mass_just_over
from paccheck.checking.trials import Trial
from paccheck.errors import running
from paclearn.challenges import Case, Coordinates
from paclearn.challenges.wide import Widening
from pacspec.model.concepts import label_of

KIND = "very many distinct points"

EPSILON, DELTA = 0.2, 0.1
"""ε is as large as it can be: on close pairs, the nearest neighbour's error may be just 1/4."""

SMALLEST_SPACE, LARGEST_N = 500, 48
"""A smaller space has no wide support, and at a larger n one is too slow to run."""

CASES_SEEN, TARGETS_COMPARED = 60, 10
"""Of the first cases at each n, this many of different targets are compared for their balance."""

SCREENED_PAIRS, MOST_SCREENED, HELD_OUT = 96, 400, 32
"""A screening has this many pairs; or at most this many points of one label, and these unseen."""

SUSPICIOUS = 0.15
"""A learner is suspect if its share of wrong held-out points is this much over the class's own."""

FEWEST_POINTS, MOST_POINTS, MOST_COORDINATES = 128, 40_000, 700_000
"""Limits on a wide support. The largest takes about a second for each run."""

ENOUGH_FOUND = 0.8
"""With less than this share of the points that are wanted, a support is left for a larger n."""

LONG_RUN_POINTS, LONG_RUN_EPSILON = 4_000, 0.002
"""A long run sees most of these points, and fails if it keeps only a thousand."""


def wide_supports(instances: Instances) -> None:
    """Find memorising, nearest neighbours, convex hulls, and ignoring what is seen only once.

    It takes the three least n that have room and the largest, each with its own budget.
    """
    budget, space = instances.runner.work_left, instances.runner.problem.concepts.space
    sizes = instances.sizes(most=max(LARGEST_N, instances.least_n))
    if not (roomy := [n for n in sizes if _has_room(space(n))]):
        raise SkippedError(f"no affordable n up to {LARGEST_N} has {SMALLEST_SPACE:,} points")
    best = list[Widening]()
    for n in dict.fromkeys(roomy[:3] + roomy[-1:]):
        if n >= instances.too_slow_from or not instances.affords(n, budget):
            break
        if not (widenings := _widenings(instances, n)):
            continue
        draws = None
        with instances.own_budget(budget):
            draws = _close_pairs(instances, widenings[0])
        if draws is None:
            break
        for label in (1, 0):
            roomy_one = _with_room(instances, widenings, label)
            with instances.own_budget(budget):
                _one_label(instances, roomy_one, roomy_one.points, label, draws)
            if n <= max(2, instances.least_n):
                with instances.own_budget(budget):
                    _one_label(instances, roomy_one, roomy_one.convex, label, draws)
        with instances.own_budget(budget):
            for widening in () if best else widenings:
                _both_labels(instances, widening, FEWEST_POINTS, EPSILON)
        best.append(widenings[0])
    for widening in best[:2][-1:]:
        _both_labels(instances, widening, LONG_RUN_POINTS, LONG_RUN_EPSILON)


def _widenings(instances: Instances, n: int) -> list[Widening]:
    """For a few cases of different targets, those that split the space most evenly first."""
    concepts = instances.runner.problem.concepts
    rng, cases = Random(f"{instances.seed} wide {n}"), dict[int, Case]()
    for case in itertools.islice(instances.cases(n), CASES_SEEN):
        if len(cases) < TARGETS_COMPARED and len(case.points) > 1:
            cases.setdefault(id(case.target), case)
    with running(f"a target of {concepts.name}"):
        candidates = (Widening(case, concepts.space(n), rng) for case in cases.values())
        return sorted(candidates, key=Widening.balance, reverse=True)


def _with_room(instances: Instances, widenings: Sequence[Widening], label: int) -> Widening:
    """The first that has many points of this label, if any has."""
    found = (len(_points(instances, each, label, HELD_OUT)) for each in widenings)
    return widenings[next((place for place, count in enumerate(found) if count == HELD_OUT), 0)]


def _has_room(space: object) -> bool:
    if not isinstance(space, Iterable):
        return True
    return next(itertools.islice(space, SMALLEST_SPACE, None), None) is not None


def _close_pairs(instances: Instances, widening: Widening) -> int | None:
    """Try pairs of close points with opposite labels, of which a sample often has only one.

    Returns how many examples the learner draws, or None if it was cut off.
    """
    pairs = _pairs(instances, widening, SCREENED_PAIRS)
    shown = [pair[number % 2] for number, pair in enumerate(pairs)] or widening.case.points
    held_out = [pair[1 - number % 2] for number, pair in enumerate(pairs)]
    trial = instances.runner.run(_attempt(instances, widening, shown, held_out))
    if trial.crashed:
        instances.search.follow_up(trial.attempt)
    elif _generalises_badly(instances, trial):
        # With 2m/3 pairs, a point is drawn with a chance near 1/2, which splits the most pairs.
        count = _affordable(instances, widening, 1.5 * (trial.result.draws or trial.queries))
        points = list(itertools.chain(*_pairs(instances, widening, count // 2)))
        if len(points) >= ENOUGH_FOUND * count:
            _try(instances, _attempt(instances, widening, points))
    is_stopped = instances.is_too_slow(trial) or (trial.was_cut_off and trial.attempt.is_admitted)
    return None if is_stopped else trial.result.draws or trial.queries


def _one_label(
    instances: Instances,
    widening: Widening,
    spread: Callable[[int, int], list[Coordinates]],
    label: int,
    draws: int,
) -> None:
    """Spread a mass a little over ε on many points of one label, and put the rest on one point."""
    epsilon, _ = instances.ranges.nearest(EPSILON, DELTA)
    ample = min(mass_just_over(epsilon, "2"), (1 + mass_just_over(epsilon, "1")) / 2)
    scant = min(mass_just_over(epsilon, "1.25"), ample)

    def attempt_on(count: int, mass: Fraction, held_out: int = 0) -> Attempt | None:
        with running(f"a target of {instances.runner.problem.name}"):
            points = spread(label, count + held_out + 1)
        if len(points) <= 2 * held_out + 1:
            return None
        heavy = (_points(instances, widening, 1 - label, 1) or [points.pop()])[0]
        light = points[held_out:]
        weights = (1 - mass, *[mass / len(light)] * len(light))
        return _attempt(instances, widening, [heavy, *light], points[:held_out], weights)

    screened = min(max(math.ceil(1.3 * ample * draws), 2 * HELD_OUT), MOST_SCREENED)
    if (attempt := attempt_on(screened, ample, HELD_OUT)) is None:
        return
    condition = Unrepeated() if instances.setting.gives_examples else None
    trial = instances.runner.run(replace(attempt, condition=condition))
    if not _generalises_badly(instances, trial):
        return
    # Twice as many points as draws of them leave 60% unseen.
    layouts = [(2 * ample * draws, ample)]
    if not set(trial.mistakes).isdisjoint(trial.drawn.tolist()):
        # It errs on a point that it drew once. With k²/2 points, k draws have about one repeat.
        layouts += [((scant * draws) ** 2 / 2, scant)] * 2
    for count, mass in layouts:
        wide = attempt_on(_affordable(instances, widening, count), mass)
        if wide and len(wide.points) >= ENOUGH_FOUND * 2 * mass * draws:
            _try(instances, wide)


def _both_labels(instances: Instances, widening: Widening, count: int, epsilon: float) -> None:
    """Find a greedy rule that gets stuck on many examples, or one that keeps only so many."""
    parameters = instances.ranges.nearest(epsilon, DELTA)
    small = _attempt(instances, widening, widening.case.points).with_parameters(*parameters)
    work = instances.expected_work(small.n) * EPSILON / small.epsilon
    if work > instances.runner.work_left:
        instances.leave_out(f"{count:,} points at n = {small.n}, ε = {small.epsilon:g}: too costly")
        return
    points = _points(instances, widening, 1, count // 2)
    points += _points(instances, widening, 0, count - len(points))
    if points and small.n < instances.too_slow_from:
        _try(instances, _attempt(instances, widening, points).with_parameters(*parameters))


def _generalises_badly(instances: Instances, trial: Trial) -> bool:
    """Whether a screening run errs on far more held-out points than the class's own learner."""
    attempt, shown = trial.attempt, len(trial.attempt.points)
    held_out = attempt.examples[shown:]
    excess = sum(index >= shown for index in trial.mistakes) - SUSPICIOUS * len(held_out)
    if excess <= 0:
        return False
    drawn = {index % len(attempt.examples) for index in trial.drawn.tolist()} or range(shown)
    with running(f"the learner of {instances.runner.problem.name}"):
        sample = [attempt.examples[index] for index in sorted(drawn)]
        ours = instances.runner.problem.learner.fit(sample, rng=default_rng(0))
        return sum(label_of(ours, point) != label for point, label in held_out) < excess


def _attempt(
    instances: Instances,
    widening: Widening,
    points: Sequence[Coordinates],
    held_out: Sequence[Coordinates] = (),
    weights: Sequence[Fraction] = (),
) -> Attempt:
    """The attempt on these points, with no label flipped if the oracle lets us choose."""
    case = Case(KIND, widening.case.target, tuple(points), tuple(held_out))
    parameters = instances.ranges.nearest(EPSILON, DELTA)
    attempt = instances.setting.attempt(case, *parameters, weights or uniform(len(points)))
    return instances.quietly(instances.limited(attempt))


def _try(instances: Instances, attempt: Attempt) -> None:
    instances.is_too_slow(instances.search.try_once(attempt))


def _affordable(instances: Instances, widening: Widening, wanted: float | Fraction) -> int:
    """The size of a support that is nearest to the wanted one, within the limits."""
    n = len(widening.case.points[0])
    if wanted > (most := min(MOST_POINTS, MOST_COORDINATES // n)):
        instances.leave_out(f"over {most:,} points at n = {n}: too costly")
    return min(max(math.ceil(wanted), FEWEST_POINTS), most)


def _pairs(
    instances: Instances, widening: Widening, count: int
) -> list[tuple[Coordinates, Coordinates]]:
    with running(f"a target of {instances.runner.problem.name}"):
        return widening.pairs(count)


def _points(instances: Instances, widening: Widening, label: int, count: int) -> list[Coordinates]:
    with running(f"a target of {instances.runner.problem.name}"):
        return widening.points(label, count)
