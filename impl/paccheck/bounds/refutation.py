"""The search for an instance on which a sample size is too small for the reference learner."""

import bisect
import functools
import itertools
import math
from collections.abc import Mapping
from fractions import Fraction

from paccheck.bounds import lower_bounds
from paccheck.bounds.formulas import Parameters, rounded_down, sample_size, shown_above
from paccheck.bounds.hard_instances import HardInstance, TrapTest, trap_tests
from paccheck.bounds.uncovered import chance_uncovered
from paccheck.bounds.wording import examples_text
from paccheck.known_bounds import exact_bound_of
from paccheck.problems import challenges_of
from paccheck.progress import track
from paccheck.text.mathematics.trees import Tree
from paccheck.text.wording import Lines, concept_text
from paclearn import Problem
from paclearn.challenges import Challenges, Coordinates, Trap

MOST_MISSES = 12
"""A trap is given up after the learner has survived it this many times."""

LARGEST_M, SMALL_N = 2**300, 6
"""No larger sample size is tested. Past `SMALL_N`, fewer values of ε and δ are tried."""


def _pairs(epsilons: str, deltas: str) -> list[tuple[Fraction, Fraction]]:
    return list(itertools.product(map(Fraction, epsilons.split()), map(Fraction, deltas.split())))


# The values of ε and δ at which a formula is tried, with the most readable first.
_AT_SMALL_N = _pairs("0.1 0.24 0.01 0.499 1e-6 1e-40", "0.1 0.49 0.01 0.3 1e-4 1e-12 1e-60 1e-1000")
_AT_LEAST_N = _AT_SMALL_N + _pairs("0.1", "1e-30000")
_AT_LARGE_N = _pairs("0.1 1e-6", "0.49 0.1 1e-4")
_NEAR_THE_EXACT_BOUND = _pairs(
    "0.001 0.2 0.4999", "0.4999 0.4 0.3 0.2 0.1 0.05 0.02 0.005 0.001 1e-4 1e-6 1e-9 1e-15 1e-30"
)
"""Tried last, if the class has an exact bound: a formula may dip just below it for a few δ."""


class Refuter:
    """Finds hard instances for a problem's reference learner, and reuses work between calls."""

    def __init__(self, problem: Problem) -> None:
        challenges = Challenges(sizes=(1,), cases=lambda n, rng: ())
        if problem.challenges or problem.concepts.targets:
            challenges = challenges_of(problem)
        fixed, sizes = problem.concepts.dimension, challenges.sizes
        self._sizes = [*sizes, 3 * sizes[-1]] if fixed is None else [fixed]
        self._is_tight = (exact := exact_bound_of(problem)) is not None and not exact.caveat
        self._problem = problem
        self._tests = functools.cache(functools.partial(trap_tests, problem, challenges))

    def of_formula(self, formula: Tree) -> HardInstance | None:
        """An instance on which the formula asks for too few examples, if one is found."""
        small = [n for n in self._sizes if n <= SMALL_N]
        rounds = [(n, _AT_SMALL_N if n in small else _AT_LARGE_N) for n in self._sizes[1:]]
        rounds += [(n, _NEAR_THE_EXACT_BOUND) for n in small if self._is_tight]
        for n, pairs in track([(self._sizes[0], _AT_LEAST_N), *rounds], "sizes tried"):
            grid = [Parameters(n, *pair) for pair in pairs]
            if hard := self._search({each: sample_size(formula, each) for each in grid}):
                return hard
        return None

    def against(self, formula: Tree) -> Lines | None:
        """Why the formula is too small: a hard instance, or the lower bound for any learner."""
        if hard := self.of_formula(formula):
            return explain(hard, "Your formula")
        return lower_bounds.against_formula(formula, self._problem)

    def of_number(self, m: int, parameters: Parameters) -> HardInstance | None:
        """An instance with these parameters on which m examples are too few, if one is found."""
        return self._search({parameters: m})

    def worst_case(self, parameters: Parameters) -> HardInstance | None:
        """Of the instances with these parameters, the one on which the largest m is too few."""
        n, epsilon, delta = parameters
        candidates: list[tuple[int, Fraction, TrapTest]] = []
        for test in self._tests(n, epsilon):
            if weight := _light_weight(test.trap, epsilon, figures=8):
                candidates.append((_most_too_few(test.trap, weight, delta), weight, test))
        for m, weight, test in sorted(candidates, key=lambda each: -each[0])[: 3 * MOST_MISSES]:
            if hard := test.hard_instance(epsilon, delta, weight, m):
                return hard
        return None

    def _search(self, sizes: Mapping[Parameters, int | None]) -> HardInstance | None:
        """Try each trap against each sample size. All the parameters have the same n."""
        n, least_epsilon = min(parameters[:2] for parameters in sizes)
        for test in self._tests(n, least_epsilon):
            misses = 0
            for (_, epsilon, delta), m in sizes.items():
                weight = _light_weight(test.trap, epsilon, figures=5)
                if weight is None or m is None or m > LARGEST_M or misses == MOST_MISSES:
                    continue
                if _is_too_few(m, test.trap, weight, delta):
                    if hard := test.hard_instance(epsilon, delta, weight, m):
                        return hard
                    misses += 1
        return None


def _light_weight(trap: Trap, epsilon: Fraction, figures: int) -> Fraction | None:
    """A short decimal just above ε/threshold. None if the light points would weigh 1 or more."""
    chains, length, threshold = trap.shape
    share = epsilon / threshold
    unit = Fraction(10) ** (len(str(share.numerator)) - len(str(share.denominator)) + 1 - figures)
    weight = (math.floor(share / unit) + 1) * unit
    return weight if weight * chains * length < 1 else None


def _is_too_few(m: int, trap: Trap, weight: Fraction, delta: Fraction) -> bool:
    """Whether m draws leave too many light points uncovered with probability above δ.

    The union bound and Markov's inequality, in floats, first rule out most cases quickly.
    """
    chains, length, threshold = trap.shape
    ways = math.comb(chains if length == 1 else threshold + chains - 1, threshold)
    log_bound = math.log(ways) + m * math.log1p(-float(threshold * weight))
    if length == 1:
        log_bound = min(log_bound, math.log(chains / threshold) - m * float(weight))
    if log_bound < math.log(delta.numerator) - math.log(delta.denominator) - 1e-6:
        return False
    return chance_uncovered(chains, length, threshold, weight, m) > delta


def _most_too_few(trap: Trap, weight: Fraction, delta: Fraction) -> int:
    """The largest m for which `_is_too_few` holds."""
    high = 1
    while _is_too_few(high, trap, weight, delta):
        high *= 2
    enough = bisect.bisect_left(
        range(high), True, high // 2, key=lambda m: not _is_too_few(m, trap, weight, delta)
    )
    return enough - 1


def explain(hard: HardInstance, subject: str = "Your answer") -> Lines:
    """A refutation as labelled lines of text. `subject` names what asked for too few examples."""
    instance, light = hard.instance, hard.trap.light
    epsilon, delta = rounded_down(instance.epsilon), rounded_down(instance.delta)
    listed = ", ".join([*map(_point, light[:4]), *["…"] * (len(light) > 4)])
    weights = (
        f"{rounded_down(hard.weight)} on {'each of ' * (len(light) > 1)}{hard.points}: {listed}"
    )
    failure = (
        f"{subject} asks for {examples_text(hard.m)} at ε = {epsilon}, "
        f"δ = {delta}. On this distribution the learner then fails with probability at least "
        f"{shown_above(hard.chance, instance.delta)}, and {delta} is allowed."
    )
    because = f"That is how often the sample {hard.event}. The learner's error is then above ε"
    return [
        ("at", f"{Parameters(instance.n, instance.epsilon, instance.delta)}, m = {hard.m}"),
        ("target", concept_text(instance.target)),
        ("distribution", f"{weights}; the rest on {_point(hard.trap.heavy)}"),
        ("failure", failure),
        ("because", f"{because} ({hard.evidence})."),
    ]


def _point(point: Coordinates) -> str:
    """Write a point. A long one is given by where it differs from its commonest coordinate."""
    if len(point) <= 12:
        return f"({', '.join(map(str, point))})"
    usual = max(sorted(set(point)), key=point.count)
    others = [f"x{i} = {each}" for i, each in enumerate(point, 1) if each != usual]
    return f"({', '.join([*others, f'else {usual}' if others else f'all {usual}'])})"
