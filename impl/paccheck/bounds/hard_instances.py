"""Hard instances: distributions on which a learner given too few examples probably fails.

Each is built from a `paclearn.challenges.Trap`: one heavy point, and chains of light points. A
sample leaves a light point *uncovered* if it contains neither that point nor an earlier one of
the same chain. Showing that m examples are too few has two parts: `chance_uncovered` computes how
often a sample leaves too many points uncovered, and `TrapTest` checks that the learner then fails.
"""

import functools
import itertools
import math
from collections import deque
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random
from typing import Any

from paccheck.bounds import tightest_fits
from paccheck.bounds.uncovered import chance_uncovered
from paclearn import Problem
from paclearn.challenges import Challenges, Coordinates, Trap
from pacspec import Example, Instance, StreamingLearner, Toss, error
from pacspec.model.concepts import label_of

MOST_COST, MOST_WORK = 12_000, 10**7
"""No trap is tried if the learner needs more operations on one example, or on all its points."""

MOST_POINTS, MOST_LONG_CHAINS = 3200, 70
"""With more chains of one point, or more longer chains, a trap's probability is slow to compute."""

MOST_THRESHOLDS = 25
"""How many other thresholds are tried on a trap of at most four times that many points."""

MOST_SEARCH_WORK, MOST_STEPS, MOST_DEPTH = 150_000, 6000, 100
"""Limits on visiting a learner's states: operations, calls of `step`, and examples in a row."""

MOST_RUNS, MOST_DRAWS = 24, 5000
"""Limits on testing it on samples instead: their number, and their length if all must be fed in."""


@dataclass(frozen=True)
class HardInstance:
    """An instance on which m examples are too few for the learner."""

    instance: Instance
    trap: Trap
    weight: Fraction
    """The probability of each light point."""
    m: int
    runs: int | None
    """The learner failed on this many samples that leave too much uncovered. None means on all."""
    claim: str = ""
    """The claim by which it fails on all of them, if it was not run on all."""

    @property
    def chance(self) -> Fraction:
        """The probability of such a sample, rounded down."""
        return chance_uncovered(*self.trap.shape, self.weight, self.m)

    @property
    def points(self) -> str:
        """The light points in words."""
        chains, length, _ = self.trap.shape
        rows = f" in {chains} rows" if min(chains, length) > 1 else ""
        return f"{chains * length:,} rare points{rows}" if chains * length > 1 else "one rare point"

    @property
    def event(self) -> str:
        """Such a sample in words, to follow "the sample"."""
        chains, length, threshold = self.trap.shape
        if length > 1:
            if chains == 1:
                return f"misses the first {threshold:,} rare points"
            return f"misses the first few points of the rows, {threshold:,} or more in all"
        if chains == 1:
            return "misses the rare point"
        return f"misses {threshold:,} or more of the rare points"

    @property
    def evidence(self) -> str:
        """How far it was checked that the learner fails on such a sample."""
        if self.claim:
            return f"for every such sample, by claim {self.claim}"
        if self.runs is None:
            return "checked for every such sample"
        return f"seen on {self.runs} of {self.runs} such samples, and assumed for the rest"


class _CannotTellError(Exception):
    """The learner's result on a sample is unknown: it flips coins, or the sample is too long."""


@dataclass
class TrapTest:
    """Checks that a problem's learner fails whenever a trap's threshold of points is uncovered.

    Traps are not trusted, so the learner itself is run: through all its states if they are few,
    and otherwise on samples that leave as little uncovered as possible. For a shipped tightest fit,
    a few runs for each point show that it fails on every such sample.
    """

    problem: Problem
    trap: Trap
    cost: int
    """The learner's operations on one example, as `Challenges.cost` counts them."""

    def hard_instance(
        self, epsilon: Fraction, delta: Fraction, weight: Fraction, m: int
    ) -> HardInstance | None:
        """The instance, if the learner was seen to fail on such samples of size m."""
        concepts, trap = self.problem.concepts, self.trap
        try:
            distribution = trap.distribution(weight)
            instance = Instance(concepts, trap.target, distribution, epsilon=epsilon, delta=delta)
        except ValueError:  # The trap has a point outside the space, or a target outside the class.
            return None
        # Only for this exact type do `initial`, `step` and `finish` say all that a learner does.
        is_transparent = type(self.problem.learner) is StreamingLearner
        if not (is_transparent and instance.target_in_class):
            return None

        def fails(state: Any) -> bool:
            hypothesis = _certain(self.problem.learner.finish(state, instance.n))
            mass = error(hypothesis, instance.target, instance.distribution)
            return isinstance(mass, Fraction) and mass > instance.epsilon

        try:
            states, is_complete = self._reachable_states
            if not all(map(fails, states)):
                return None
            if is_complete:
                return HardInstance(instance, trap, weight, m, None)
            if trap.threshold * weight > epsilon and self._errs_on_uncovered_points:
                return HardInstance(instance, trap, weight, m, None, tightest_fits.CLAIM)
            points = len(trap.light)
            affordable = max(1, min(MOST_RUNS, 10 * MOST_SEARCH_WORK // (self.cost * points)))
            runs = None if points == 1 else affordable  # Just one sample misses a single point.
            for seed in range(runs or 1):
                if not fails(self._state_after(self._nearly_covering(Random(seed), m), m)):
                    return None
        except _CannotTellError:
            return None
        return HardInstance(instance, trap, weight, m, runs)

    @functools.cached_property
    def _errs_on_uncovered_points(self) -> bool:
        is_affordable = len(self.trap.chains) ** 2 * self.cost <= MOST_WORK
        return is_affordable and tightest_fits.errs_on_uncovered_points(self.problem, self.trap)

    @functools.cached_property
    def _reachable_states(self) -> tuple[set[Any], bool]:
        """The learner's states while too much is uncovered, and whether these are all of them.

        The search is breadth-first, over pairs of a state and each chain's uncovered count.
        """
        chains, points = self.trap.chains, len(self.trap.light)
        budget = min(MOST_STEPS, MOST_SEARCH_WORK // self.cost)
        if points**2 > 4 * budget or 2 ** len(chains) * len(chains) > budget:
            return set(), False
        start = self._initial(), tuple(map(len, chains))
        seen, waiting, visited = {start}, deque([(start, 0)]), set[Any]()
        while waiting:
            (state, uncovered), depth = waiting.popleft()
            budget -= 1 + points
            if budget < 0 or depth > MOST_DEPTH:
                return visited, False
            visited.add(state)
            following = [(self._step(state, self.trap.heavy), uncovered)]
            for i, chain in enumerate(chains):
                for j, point in enumerate(chain):
                    left = (*uncovered[:i], min(j, uncovered[i]), *uncovered[i + 1 :])
                    if sum(left) >= self.trap.threshold:
                        following.append((self._step(state, point), left))
            for pair in following:
                if pair not in seen:
                    seen.add(pair)
                    waiting.append((pair, depth + 1))
        return visited, True

    def _nearly_covering(self, rng: Random, m: int) -> list[Coordinates]:
        """At most m light points, a few from each chain, that leave `threshold` uncovered."""
        chains = self.trap.chains
        owners = [i for i, chain in enumerate(chains) for _ in chain]
        left = rng.sample(owners, self.trap.threshold)
        points = [point for i, chain in enumerate(chains) for point in chain[left.count(i) :][:8]]
        return rng.sample(points, min(m, len(points)))

    def _state_after(self, points: list[Coordinates], m: int) -> Any:
        """The state after m examples: these points, and then copies of the heavy point."""
        state = functools.reduce(self._step, points, self._initial())
        for drawn in range(m - len(points)):
            state, before = self._step(state, self.trap.heavy), state
            if state == before:
                break
            if drawn > 2 and m > MOST_DRAWS:  # The state keeps changing, so no copy can be skipped.
                raise _CannotTellError
        return state

    def _initial(self) -> Any:
        return _certain(self.problem.learner.initial(len(self.trap.heavy)))

    def _step(self, state: Any, point: Coordinates) -> Any:
        example = Example(point, label_of(self.trap.target, point))
        return _certain(self.problem.learner.step(state, example))


def _certain(result: Any) -> Any:
    if isinstance(result, Toss):
        raise _CannotTellError
    return result


def trap_tests(
    problem: Problem, challenges: Challenges, n: int, epsilon: Fraction
) -> list[TrapTest]:
    """The affordable traps, simplest first: two points, the class's own, then other thresholds."""
    cost = max(1, challenges.cost(n)) if n <= MOST_POINTS else MOST_WORK
    if cost > MOST_COST or n * cost > MOST_WORK:
        return []
    traps = [trap for trap in challenges.traps(n) if _is_well_formed(trap)]
    pairs = [replace(trap, chains=(trap.chains[0][:1],), threshold=1) for trap in traps[:1]]
    if not traps and n <= 6:  # Make some from a few points of the class's first small cases.
        for case in itertools.islice(challenges.cases(n, Random(0)), 12):
            for heavy, light in itertools.permutations(case.points[:3], 2):
                pairs.append(Trap(case.kind, case.target, heavy, ((light,),), 1))
    variants = [replace(trap, threshold=k) for trap in traps for k in _thresholds(trap, epsilon)]
    return [
        TrapTest(problem, trap, cost)
        for trap in [*pairs, *traps, *variants]
        if len(trap.heavy) == n
        and len(trap.chains) * cost <= MOST_WORK
        and len(trap.chains) <= (MOST_POINTS if len(trap.chains[0]) == 1 else MOST_LONG_CHAINS)
    ]


def _is_well_formed(trap: Trap) -> bool:
    if len(set(map(len, trap.chains))) != 1:
        return False
    chains, length, threshold = trap.shape
    return 1 <= threshold <= (chains if length == 1 else length)


def _thresholds(trap: Trap, epsilon: Fraction) -> list[int]:
    """Other thresholds for a trap of single points, evenly spread. A large trap gets only one."""
    chains, length, own = trap.shape
    least = math.floor(chains * epsilon) + 1  # With a lower one the light points weigh 1 or more.
    count = MOST_THRESHOLDS if chains <= 4 * MOST_THRESHOLDS else 1
    spread = range(least, chains + 1, max(1, math.ceil((chains - least + 1) / count)))
    return [threshold for threshold in spread if threshold != own and length == 1]
