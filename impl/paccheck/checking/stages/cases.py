"""Stages that run the learner on the class's small cases, and find faults in its logic."""

import itertools
import math
from dataclasses import replace

from numpy.random import default_rng

from paccheck.checking.attempts import Attempt, uniform
from paccheck.checking.runner import BudgetSpentError
from paccheck.checking.stages.instances import (
    LARGEST_NOISY_N,
    Instances,
    SkippedError,
    with_rare_point,
)
from paccheck.checking.stages.screening import screening_of, try_screened
from paccheck.checking.trials import Trial
from paccheck.errors import running
from paclearn.challenges import Case
from paclearn.challenges.boundaries import changed
from pacspec.model.concepts import label_of
from pacspec.model.spaces import is_boolean

NOISY_SHARE = 10
"""Under noise runs are long, and cases and skewed weights get only 1/10 of their budgets."""

MOST_NOISY_CASES, FEW_NOISY_CASES, MOST_NOISY_POINTS = 400, 2, 16
"""Under noise, cases of so few points are picked from this many at a small n, and at a large n."""

MOST_SECOND_LOOKS = 2
"""A right learner fails now and then too, so only this many stray failures are looked at twice."""

CASES_TIMES_N, FEWEST_CASES, MANY_VARIABLES = 1100, 4, 64
"""Past 64 variables, 1100/n cases are tried, but at least 4: a fault that only such an n brings
out, such as an overflow, shows in most cases."""

CASES_IN_FULL, LARGEST_N_IN_FULL = 4, 70
"""The first cases at each n are not screened, as a fault may need their ε, δ or long sample."""

TWINS = "examples that differ only in a late coordinate"

TWINS_CASES, LARGEST_TWINS_N = 12, 300
"""Twins are sought in this many of the first cases, up to an n past which runs take seconds."""


def smallest(instances: Instances) -> None:
    """Find wrong logic, endless loops, and trust in every label or answer, on a few points."""
    if instances.setting.has_choices:
        attempts = (instances.uniform(case, 0.01) for case in instances.simplest)
        instances.try_each_choice(map(instances.marked_if_tiny, attempts))
    else:
        for case in instances.simplest:
            _try_case(instances, case)


def each(instances: Instances, *, above: float = 0, most: float = math.inf) -> None:
    """Try the cases at rising n, each with its own budget, until one costs too much."""
    budget = instances.runner.work_left
    for n in instances.sizes(above=above, most=most):
        if not instances.affords(n, budget):
            return
        if instances.has_flips:
            with instances.own_budget(budget // NOISY_SHARE):
                _some_under_noise(instances, n)
        else:
            with instances.own_budget(budget):
                _all_at(instances, n, budget)


def _all_at(instances: Instances, n: int, budget: int) -> None:
    done = len(instances.simplest) if n == instances.least_n else 0
    delta = 0.01 if instances.expected_work(n) < budget / 30 else 0.25
    most = (
        max(CASES_TIMES_N // n, FEWEST_CASES)
        if n > max(MANY_VARIABLES, instances.least_n)
        else None
    )
    in_full = CASES_IN_FULL if n <= LARGEST_N_IN_FULL else 0
    for number, case in enumerate(itertools.islice(instances.cases(n), done, most)):
        if instances.runner.work_left < instances.expected_work(n):
            raise BudgetSpentError(f"further cases at n = {n}: the budget was spent")
        if instances.is_too_slow(_try_case(instances, case, delta, in_full=number < in_full)):
            return
    if most and next(itertools.islice(instances.cases(n), most, None), None):
        instances.leave_out(f"further cases at n = {n}: the budget was spent")


def _some_under_noise(instances: Instances, n: int) -> None:
    """Try cases in a random order, under gentle noise if it can be chosen."""
    is_small = n <= max(LARGEST_NOISY_N, instances.least_n)
    listed = itertools.islice(instances.cases(n), MOST_NOISY_CASES if is_small else FEW_NOISY_CASES)
    cases = [case for case in listed if len(case.points) <= MOST_NOISY_POINTS]
    for case in instances.rng.sample(cases, len(cases)):
        attempt = instances.gently(instances.uniform(case, 0.01))
        trial = instances.search.try_once(instances.limited(attempt))
        if instances.is_too_slow(trial) or (trial.was_cut_off and trial.result.draws):
            return


def _try_case(
    instances: Instances, case: Case, delta: float = 0.01, *, in_full: bool = False
) -> Trial:
    """Try a case, then with weight on a probe that only the reference learner gets right."""
    search, runner, count = instances.search, instances.runner, len(case.points)
    attempt = instances.uniform(case, 0.25 if instances.draws_far_too_many else delta)
    rounded = len(search.rounding_failures)
    attempt = instances.marked_if_tiny(attempt)
    in_full = in_full and screening_of(instances, attempt) is not None
    trial = search.try_once(attempt) if in_full else try_screened(instances, attempt)
    if trial.failed and attempt.is_exact and rounded == len(search.rounding_failures):
        _at_a_tiny_delta(instances, attempt)
    instances.draws_far_too_many |= trial.result.draws > 30 * runner.default_m(trial.attempt)
    if count <= 3 and attempt.is_admitted and not in_full:
        instances.draws_per_variable = (trial.result.draws + trial.queries) / attempt.n
    shown = len(trial.attempt.points)
    wrong = [trial.attempt.examples[index] for index in trial.mistakes if index >= shown]
    if wrong and not trial.failed:
        ours = runner.problem.learner.fit(trial.attempt.examples[:shown], rng=default_rng(0))
        suspects = (each for each in wrong if ours(each.point) == each.label)
        suspect = min(suspects, key=lambda each: len(str(each.point)), default=None)
        if suspect is not None:
            extended = replace(
                case, points=(*trial.attempt.points, tuple(suspect.point)), probes=()
            )
            search.try_once(instances.uniform(extended, attempt.delta))
    return trial


def _at_a_tiny_delta(instances: Instances, attempt: Attempt) -> None:
    """Follow up a failure that was too rare to show at its own δ, as it may not shrink with δ."""
    if next(instances.second_looks) < MOST_SECOND_LOOKS:
        parameters = instances.ranges.nearest(attempt.epsilon, 1e-5)
        stricter = attempt.with_parameters(*parameters, probes=(), is_tiny=False)
        instances.search.follow_up(stricter, stake=0.2)


def twins(instances: Instances) -> None:
    """Find a learner that takes examples for equal when they differ only in a late coordinate.

    One that reads only so many coordinates fails at any larger n, so only the largest is tried.
    """
    if instances.has_flips:
        raise SkippedError("the oracle's labels may be wrong")
    budget, parameters = instances.runner.work_left, instances.ranges.nearest(0.45, 0.1)
    for n in reversed(
        [
            n
            for n in instances.sizes(above=1, most=max(LARGEST_TWINS_N, instances.least_n))
            if instances.expected_work(n) <= budget
        ]
    ):
        finished = False
        for pair in (each.with_parameters(*parameters) for each in _twins_at(instances, n)):
            with instances.own_budget(budget):
                trial = try_screened(instances, pair)
                if trial.returned and trial.attempt is pair:  # The order of the twins may matter.
                    trial = instances.search.try_once(pair)
                finished = trial.returned
            if not finished:
                break
        if finished:
            return


def _twins_at(instances: Instances, n: int) -> list[Attempt]:
    """For each mix of labels, two points that differ only in one of the last two coordinates."""
    space, found = instances.runner.problem.concepts.space(n), dict[frozenset[int], Attempt]()
    for case, axis in itertools.product(
        itertools.islice(instances.cases(n), TWINS_CASES), (n - 1, n - 2)
    ):
        values = (0, 1) if is_boolean(space) else dict.fromkeys(x[axis] for x in case.points)
        for point, value in itertools.product(case.points[:4], list(values)[:4]):
            if value == point[axis] or (twin := changed(point, axis, value)) not in space:
                continue
            with running(f"a target of {instances.runner.problem.name}"):
                labels = frozenset(label_of(case.target, x) for x in (point, twin))
            if labels not in found:
                pair = instances.uniform(Case(TWINS, case.target, (point, twin), case.points), 0.1)
                found |= {labels: pair} if pair.is_admitted else {}
    return list(found.values())


def skewed(instances: Instances) -> None:
    """Find learners that vote, trim, forget, or treat a rare example as noise."""
    share = NOISY_SHARE if instances.has_flips else 1
    with instances.own_budget(instances.runner.work_left // share):
        for wanted, count in ((0.1, 16), (0.02, 12), (0.002, 8), (0.0002, 8)):
            parameters = instances.ranges.nearest(wanted, 0.05)
            for pair in instances.pairs[:count]:
                instances.search.try_once(with_rare_point(pair, *parameters))


def round_sizes(instances: Instances) -> None:
    """Find counters that wrap, by adjusting ε until one point is drawn 2⁸ or 2¹⁶ times."""
    _require_true_examples(instances)
    found: dict[int, float] = {}
    for wanted, pair in itertools.product((2**8, 2**16), instances.pairs[:2]):
        attempt = pair.with_distribution(pair.points[:1], uniform(1), probes=())
        attempt = attempt.with_parameters(found.get(wanted, attempt.epsilon), attempt.delta)
        for _ in range(4):
            trial = instances.search.try_once(replace(attempt, most_draws=4 * wanted))
            if trial.returned and trial.result.draws == wanted:
                found[wanted] = attempt.epsilon
            if trial.was_cut_off or trial.result.draws in (0, wanted):
                break
            scaled = attempt.epsilon * (trial.result.draws - 0.5) / (wanted - 0.5)
            attempt = attempt.with_parameters(
                float(f"{scaled:.7g}") or attempt.epsilon, attempt.delta
            )


def scripted(instances: Instances) -> None:
    """Find examples skipped at the start or the end. That can be PAC, but is inconsistent."""
    _require_true_examples(instances)
    for pair in filter(lambda pair: all(pair.served_weights), instances.pairs[:6]):
        draws = instances.search.try_once(replace(pair, script=(0, 0))).result.draws
        for time in sorted({0, 1, draws // 2, draws - 2, draws - 1} & set(range(draws))):
            instances.search.try_once(replace(pair, script=(1, time)))


def _require_true_examples(instances: Instances) -> None:
    instances.require_examples()
    if instances.has_flips:
        raise SkippedError("the oracle's labels may be wrong")


def coins(instances: Instances) -> None:
    """Find a learner that fails by its own coins: with a multiple of δ, or a fixed chance."""
    attempts = (replace(instances.uniform(case, 0.01), probes=()) for case in instances.simplest)
    attempt = max(attempts, key=_admitted_with_both_labels)
    share = 2 if instances.has_flips else 1
    with instances.own_budget(instances.runner.work_left // share):
        for wanted, stake in (
            ((0.49, 0.49), 0.25),
            ((0.9, 0.25), 0.5),
            ((0.4, 0.3), 0.1),
            ((0.4, 1e-5), 0.015),
        ):
            repeated = attempt.with_parameters(*instances.ranges.nearest(*wanted))
            if instances.search.seems_to_fail(repeated, stake):
                instances.search.shrink_and_confirm(repeated, stake / 3)


def _admitted_with_both_labels(attempt: Attempt) -> tuple[bool, int]:
    return attempt.is_admitted, len({label for _, label in attempt.examples})
