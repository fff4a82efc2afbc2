"""Stages that find a sample too small for ε, δ or n, by conditioning on an unlucky one."""

import bisect
import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from paccheck.checking.attempts import Attempt, uniform
from paccheck.checking.conditions import RAREST_EVENT, Seldom, Uncovered, Unseen
from paccheck.checking.runner import MOST_DRAWS
from paccheck.checking.stages.instances import Instances, with_rare_point
from paccheck.checking.trials import Trial
from paclearn.challenges import Case, Trap

SMALL_N = 6
"""Traps up to this n are cheap, so they are tried at more values of ε and δ."""

LARGE_N, LOOSEST = 300, (0.49, 0.49)
"""Past this n, a learner that draws enough for a trap at this ε and δ is let be: m·ε only
grows as they shrink."""

_RARE_POINT_PARAMETERS = [
    *((0.1, delta) for delta in (0.1, 0.01, 1e-4, 1e-8)),
    *((epsilon, 0.1) for epsilon in (0.01, 0.001, 1e-4)),
    *((0.4, 0.4), (0.49, 0.01), (0.01, 0.49), (0.75, 0.1), (0.1, 0.75)),
    *((0.1, 1e-15), (0.1, 1e-40), (0.02, 1e-100), (0.02, 1e-300)),
]
_BY_CHANCE_PARAMETERS = [(0.2, 0.01), (0.05, 1e-6), (0.005, 0.01)]
_SMALL_TRAP_PARAMETERS = list(itertools.product((0.1, 0.01), (0.01, 0.1, 0.3, 0.49)))
_LARGE_TRAP_PARAMETERS = [(0.2, 0.1), (0.3, 0.49)]
"""Each of these lists holds the pairs (ε, δ) that one stage tries."""

WIDE_MARGIN, NARROW_MARGIN = 1.9, 1.03
"""A trap's failure chance over δ. A wide margin is quick to confirm, and a narrow one is slow."""

RAREST_BY_CHANCE = 0.01
"""Where draws cannot be conditioned, a rarer failure than this takes too many runs to see."""

GROWTH_FOR_DELTA, MOST_SELDOM_DRAWS = 20, 200_000
"""From δ = 0.01 to 10⁻³⁰⁰, ln(1/δ) grows 150-fold. A sample that grows more than this is let be,
and so is one of more draws than this, in which a point's share can hardly stray from its mass."""

QUERY_SHARE = 16
"""A run of queries cannot be stopped early as one of draws is, so it gets 1/16 of the budget."""

MANY_COORDINATES = 2_000
"""A trap with more coordinates is built only for a learner that draws few on two of its points."""


def rare_point(instances: Instances) -> None:
    """Find too few draws for ε and δ: a point of mass just over ε is missed too often."""
    if not instances.setting.gives_examples:
        _rare_point_by_chance(instances)
        return
    pairs = [pair for pair in instances.pairs if pair.served_weights[0]]
    # A noise-tolerant learner has a large constant, which only a large ε and a tiny δ overcome.
    for pair in pairs[:8] if instances.has_flips else ():
        _hide(instances, instances.quietly(pair), *instances.ranges.nearest(0.49, 1e-300))
    for epsilon, delta in instances.ranges.each_nearest(_RARE_POINT_PARAMETERS):
        draws_enough = set()
        for pair in pairs:
            label = pair.examples[0].label
            if label not in draws_enough and _hide(instances, pair, epsilon, delta).was_cut_off:
                draws_enough.add(label)


def seldom_drawn(instances: Instances) -> None:
    """Find a large sample that ignores δ, in a learner that compares a count with a threshold.

    Such a learner fails when a point is drawn too seldom, which is far likelier than never.
    """
    instances.require_examples()
    epsilon, delta = instances.ranges.nearest(0.49, 1e-300)
    pairs = (pair for pair in instances.pairs if all(pair.served_weights))
    for pair in itertools.islice(pairs, 8):
        rare = with_rare_point(instances.quietly(pair), epsilon, delta, "1.01")
        rare = replace(rare, kind="a rare example", probes=())
        usual = instances.ranges.nearest(epsilon, 0.01)
        trial = instances.runner.run(rare.with_parameters(*usual, most_draws=MOST_SELDOM_DRAWS))
        if trial.returned:
            most_draws = min(GROWTH_FOR_DELTA * trial.result.draws, MOST_SELDOM_DRAWS)
            trial = instances.runner.run(rare := replace(rare, most_draws=most_draws))
        if not trial.returned:
            return
        instances.search.try_once(replace(rare, condition=_seldom(rare, trial.result.draws)))


def _seldom(rare: Attempt, m: int) -> Seldom:
    """The least count of the rare point in m draws, above 0, that is far likelier than δ."""
    weights, log_delta = rare.served_weights, math.log(rare.delta)
    wanted = log_delta + min(3, -log_delta / 3)
    counts = range(min(1, m), math.ceil(m * weights[-1]) + 1)
    place = bisect.bisect(counts[:-1], wanted, key=lambda k: Seldom(k, m).log_chance(weights, m))
    return Seldom(counts[place], m)


def very_rare_point(instances: Instances) -> None:
    """Find a cap on the sample size, up to the most draws that a run is served.

    The cap may count the examples of one label. The longest run is made on the positive ones, and
    a shorter one on those that a learner can pass over quickly.
    """
    instances.require_examples()
    pairs = [pair for pair in instances.pairs if all(pair.served_weights)]
    idle_first = sorted(pairs, key=lambda pair: pair.examples[0].label != instances.idle_label)
    for epsilon, ordered in ((1e-5, idle_first), (5e-7, pairs)):
        parameters = instances.ranges.nearest(epsilon, 0.1)
        for pair in ordered:
            if _hide(instances, instances.quietly(pair), *parameters).was_cut_off:
                break


def _hide(instances: Instances, pair: Attempt, epsilon: float, delta: float) -> Trial:
    """Give the pair's second point a mass just over ε, and try a run that never draws it."""
    rare = with_rare_point(pair, epsilon, delta, excess="1.1" if delta > 1e-20 else "1.01")
    # After this many draws, missing the point is too little likelier than δ for a test to show.
    margin = min(1, -math.log(delta) / 3)
    enough = math.floor((math.log(delta) + margin) / math.log1p(-float(rare.weights[-1])))
    most_draws = min(max(enough, 0), MOST_DRAWS)
    return instances.search.try_once(
        replace(rare, kind="a rare example", probes=(), condition=Unseen(), most_draws=most_draws)
    )


def _rare_point_by_chance(instances: Instances) -> None:
    """Repeat runs that ask so few queries that, if each were a draw, they would often miss it.

    A third point of the other label is added where the oracle or the loss needs both labels.
    """
    instances.leave_out(
        "failures rarer than about 1 in 100, as the oracle has no `ex` to condition"
    )
    for epsilon, delta in instances.ranges.each_nearest(_BY_CHANCE_PARAMETERS):
        for rare in itertools.islice(_with_one_rare_point(instances, epsilon, delta), 4):
            trial = instances.search.try_once(rare)
            chance = (1 - epsilon) ** trial.queries
            if trial.returned and chance > max(WIDE_MARGIN * delta, RAREST_BY_CHANCE):
                instances.search.follow_up(rare, stake=min(chance / 2, 0.25))


def _with_one_rare_point(instances: Instances, epsilon: float, delta: float) -> Iterator[Attempt]:
    """Attempts in which a point has just over ε of the mass of its label, for each label."""
    for n in instances.sizes(most=max(3, instances.least_n)):
        labels = set()
        for case in itertools.islice(instances.cases(n), 150):
            for points in itertools.permutations(case.points[:4], 2):
                pair = instances.uniform(replace(case, points=points, probes=()), delta)
                if (label := pair.examples[0].label) == pair.examples[1].label not in labels:
                    rare = with_rare_point(pair, epsilon, delta, "1.01")
                    others = [x for x in case.points if bool(case.target(x)) != label][:1]
                    if others and not rare.is_admitted:
                        halves = [each / 2 for each in (*rare.weights, Fraction(1))]
                        rare = rare.with_distribution([*points, *others], halves)
                    if rare.is_admitted:
                        labels.add(label)
                        yield rare
            if len(labels) == 2:
                break


def traps(instances: Instances, *, above: float = 0, most: float = math.inf) -> None:
    """Find too few draws for n, or too few by a constant factor.

    One run shows how many examples the learner draws. If so few leave the trap's light points
    uncovered more often than δ, the learner is tested on draws that do.
    """
    budget, narrow = instances.runner.work_left, list[tuple[float, Attempt]]()
    budget //= 1 if instances.setting.gives_examples else QUERY_SHARE
    for n in instances.sizes(above=above, most=most):
        if n * instances.challenges.cost(n) > budget:
            instances.leave_out(f"n ≥ {n}: too costly")
            break
        wanted = _SMALL_TRAP_PARAMETERS if n <= SMALL_N else _LARGE_TRAP_PARAMETERS
        with instances.own_budget(budget):
            for trap in instances.traps(n):
                if n > LARGE_N and _draws_enough(
                    instances, trap, *instances.ranges.nearest(*LOOSEST)
                ):
                    continue
                for parameters in instances.ranges.each_nearest(wanted):
                    if n < instances.too_slow_from:
                        narrow += _try_trap(instances, trap, *parameters)
    for _, attempt in sorted(narrow, key=lambda each: -each[0])[:2]:
        instances.search.follow_up(attempt, stake=0.9)


def _try_trap(
    instances: Instances, trap: Trap, epsilon: float, delta: float
) -> Iterator[tuple[float, Attempt]]:
    """Follow up a trap that the learner's sample leaves uncovered, or yield it if only narrowly."""
    excess = Fraction("1.001" if trap.threshold > 20 else "1.01")
    weight, light = Fraction(f"{epsilon:.6g}") * excess / trap.threshold, trap.light
    if weight * len(light) >= 1:
        return
    is_large = len(light) * len(trap.heavy) > MANY_COORDINATES
    if is_large and _draws_enough(instances, trap, epsilon, delta):
        return
    weights = (1 - weight * len(light), *[weight] * len(light))
    attempt = _on_trap(instances, trap, weights, epsilon, delta)
    if not instances.setting.gives_examples:
        instances.is_too_slow(instances.search.try_once(attempt))
        return
    event = Uncovered(*trap.shape, m=0)
    if not (attempt.is_admitted and event.suits(attempt.served_weights)):
        return
    trial = instances.runner.run(attempt)
    if trial.crashed:
        instances.search.follow_up(attempt)
    elif not instances.is_too_slow(trial) and trial.returned:
        event = replace(event, m=trial.result.draws)
        chance = event.chance(attempt.served_weights[-1])
        if chance > max(WIDE_MARGIN * delta, RAREST_EVENT):
            instances.search.follow_up(replace(attempt, condition=event), stake=0.5)
        elif chance > max(NARROW_MARGIN * delta, RAREST_EVENT):
            yield chance / delta, replace(attempt, condition=event)


def _draws_enough(instances: Instances, trap: Trap, epsilon: float, delta: float) -> bool:
    """Whether a run on two of the trap's points draws enough for all of them, or is too slow."""
    small = _on_trap(instances, trap, uniform(2), epsilon, delta)
    if not small.is_admitted:
        return False
    trial = instances.runner.run(small)
    is_ample = trial.was_cut_off or trial.queries > (small.most_draws or 0)
    return instances.is_too_slow(trial) or is_ample


def _on_trap(
    instances: Instances, trap: Trap, weights: Sequence[Fraction], epsilon: float, delta: float
) -> Attempt:
    """An attempt on the trap's first points, which is stopped once it has drawn enough for all."""
    hits = min(len(trap.chains), trap.threshold)
    enough = math.ceil((hits + 3 * math.sqrt(hits) + 3) / epsilon)
    case = Case(trap.kind, trap.target, (trap.heavy, *trap.light[: len(weights) - 1]))
    attempt = instances.setting.attempt(case, epsilon, delta, weights)
    return instances.quietly(replace(attempt, most_draws=enough))
