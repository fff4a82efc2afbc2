"""What the stages share: the class's cases as attempts, and the values of n that are affordable."""

import contextlib
import itertools
import math
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial
from random import Random

from numpy.random import default_rng

from paccheck.checking.attempts import Attempt
from paccheck.checking.kept_cases import cases_of
from paccheck.checking.search import Search
from paccheck.checking.settings import SIMPLEST_CASES
from paccheck.checking.stages.counting import needs_more_calls, peak_bytes
from paccheck.checking.trials import Trial
from paclearn.challenges import Case, Trap
from pacspec.model.concepts import label_of
from pacspec.oracles.access import FlipRates

TINY_N, TINY_SUPPORT = 5, 4
"""No instance with more variables or more points than this counts as tiny."""

FAINT, GENTLE = Fraction("0.001"), Fraction("0.05")
"""Bounds on the noise. A right learner's sample grows as 1/(1 − 2η)², so most runs are gentle."""

LARGEST_NOISY_N, SLOW_GROWTH = 6, 8
"""Under noise a right learner may try every concept. So past this n a run may finish only if its
sample has grown this many times more slowly than n."""

STARTING_BYTES, LARGEST_WATCHED_N = 1_000_000, 20
"""Under noise, a learner that takes more memory before its first draw may be listing the class.
That shows well before the n given here."""

LOSS_CALLS, LOSS_CALLS_PER_COORDINATE = 200_000, 100
"""A loss of one's own may make this many function calls, and this many more for each coordinate."""


class SkippedError(Exception):
    """A stage makes no sense here. The message says why, to follow "skipped, as"."""


class Instances:
    """Makes attempts for one search, and keeps what its runs show of the cost of the next."""

    def __init__(self, search: Search, seed: int) -> None:
        self.search, self.seed, self.rng = search, seed, Random(seed)
        self.runner, self.ranges, self.setting = search.runner, search.ranges, search.setting
        self.challenges = self.runner.challenges
        self.all_sizes = self.ranges.sizes(self.challenges.sizes)
        self.least_n = self.all_sizes[0]
        self._obstacles: dict[int, str | None] = {self.least_n: None}
        self._traps: dict[int, list[Trap]] = {}
        self._turns = itertools.count()
        self.simplest = list(itertools.islice(self.cases(self.least_n), SIMPLEST_CASES))
        self.too_slow_from = math.inf
        """The least n at which a run passed a limit on time or memory."""
        self.second_looks = itertools.count()
        self.false_alarms = 0
        """How many screenings found a mistake that led to no refutation."""
        self.draws_far_too_many, self.draws_per_variable = False, 0.0

    # The oracle

    @cached_property
    def has_flips(self) -> bool:
        """Whether the oracle may give wrong labels. A loss of one's own does not make it so."""
        attempts = (self._unchosen(case, 0.01) for case in self.simplest)
        return any(each.has_flips for attempt in attempts for each in attempt.under_each_choice())

    @cached_property
    def idle_label(self) -> int:
        """The label that the class's own learner gives before it has seen an example.

        Most learners pass quickly over such examples. A wrong guess costs only time.
        """
        with contextlib.suppress(Exception):
            start = self.runner.problem.learner.fit([], n=self.least_n, rng=default_rng(0))
            return label_of(start, self.simplest[0].points[0])
        return 0

    def require_examples(self) -> None:
        """Skip the stage, unless the oracle has an `ex` whose draws we can choose or count."""
        if not self.setting.gives_examples:
            raise SkippedError("the oracle has no `ex`")

    def noisy(self, attempt: Attempt, bound: Fraction, rates: FlipRates) -> Attempt | None:
        """The attempt under this noise, scaled to a bound that the learner claims, if allowed."""
        scale = self.ranges.nearest_eta(bound) / bound
        if isinstance(rates, Fraction):
            return attempt.with_noise(bound * scale, rates * scale)
        return attempt.with_noise(bound * scale, {x: rate * scale for x, rate in rates.items()})

    def gently(self, attempt: Attempt) -> Attempt:
        """The attempt under gentle noise, if the oracle lets us choose the noise."""
        return self.noisy(attempt, GENTLE, GENTLE) or attempt

    def quietly(self, attempt: Attempt) -> Attempt:
        """The attempt with no noise and a faint bound on it, where a learner draws least."""
        return self.noisy(attempt, FAINT, Fraction(0)) or attempt

    # Budgets

    def leave_out(self, words: str) -> None:
        """List something as not tried by the current stage."""
        self.runner.tally.not_tried[words] = None

    def own_budget(self, work: int) -> AbstractContextManager[None]:
        """A block of the current stage that has its own budget."""
        return self.runner.until_spent(self.runner.tally.name, work)

    def sizes(self, *, above: float = 0, most: float = math.inf) -> Iterator[int]:
        """The values of n in this range, until the learner or the loss is too costly at one."""
        for n in itertools.takewhile(lambda n: n <= most, self.all_sizes):
            if n > self.least_n and n >= self.too_slow_from:
                self.leave_out(f"n ≥ {n}: too costly")
                return
            if n not in self._obstacles:
                self._obstacles[n] = self._obstacle(n)
            if obstacle := self._obstacles[n]:
                self.leave_out(f"n ≥ {n}: {obstacle}")
                return
            if n > above:
                yield n

    def expected_work(self, n: int) -> float:
        """The work of one run at this n, if the learner's draws grow in proportion to n."""
        return self.draws_per_variable * n * self.challenges.cost(n)

    def affords(self, n: int, budget: int) -> bool:
        """Whether the budget should allow two runs at this n. If not, that is listed."""
        if n > self.least_n and 2 * self.expected_work(n) > budget:
            self.leave_out(f"n ≥ {n}: too costly")
            return False
        return True

    def is_too_slow(self, trial: Trial) -> bool:
        """Whether a run passed a limit other than on draws. No larger n is then tried."""
        if is_slow := trial.was_cut_off and trial.result.status != "draws":
            self.too_slow_from = min(self.too_slow_from, trial.attempt.n)
        return is_slow

    def limited(self, attempt: Attempt) -> Attempt:
        """The attempt, with the limit on draws that noise brings past `LARGEST_NOISY_N`."""
        if not self.has_flips or attempt.n <= max(LARGEST_NOISY_N, self.least_n):
            return attempt
        self.leave_out(f"under noise, n > {LARGEST_NOISY_N}, unless it draws few examples for n")
        per_variable = max(1 / attempt.epsilon, self._noisy_draws_per_variable / SLOW_GROWTH)
        return replace(attempt, most_draws=math.ceil(attempt.n * per_variable))

    @cached_property
    def _noisy_draws_per_variable(self) -> float:
        """Measured at the largest n that has no such limit, under gentle noise and at a large ε."""
        n = max(self.least_n, *self.sizes(most=LARGEST_NOISY_N), 0)
        for case in itertools.islice(self.cases(n), 1):
            attempt = self.setting.attempt(case, *self.ranges.nearest(0.3, 0.1))
            trial = self.runner.run(replace(self.gently(attempt), probes=(), most_draws=50_000))
            return trial.result.draws / n if trial.returned else 0
        return 0

    def _obstacle(self, n: int) -> str | None:
        """Why this n is too costly: a loss of one's own, or the learner, may list the whole class.

        A learner in a file is stopped by its limits, but one in this process has none.
        """
        attempts = (self._unchosen(each, 0.1) for each in itertools.islice(self.cases(n), 3))
        if self.setting.definition.loss is not None and any(map(_has_costly_loss, attempts)):
            return "the loss is too costly to compute"
        if self.has_flips and LARGEST_NOISY_N < n <= LARGEST_WATCHED_N:
            for case in itertools.islice(self.cases(n), 1):
                start = replace(self.quietly(self._unchosen(case, 0.1)), probes=(), most_draws=0)
                if peak_bytes(partial(self.runner.run, start)) > STARTING_BYTES:
                    return "it takes too much memory before its first draw"
        return None

    # Attempts

    def cases(self, n: int) -> Iterator[Case]:
        """The class's cases at this n. Each is made once, when it is first needed."""
        return cases_of(self.challenges, n, f"{self.seed} {n}")

    def traps(self, n: int) -> list[Trap]:
        """The class's traps at this n. They are made once, when they are first needed."""
        if n not in self._traps:
            self._traps[n] = list(self.challenges.traps(n))
        return self._traps[n]

    def uniform(self, case: Case, delta: float) -> Attempt:
        """A case with equal weights, under the next of the oracle's hard choices."""
        attempt = self._unchosen(case, delta)
        if not self.setting.has_choices:
            return attempt
        choices = attempt.under_each_choice() or [attempt]
        return choices[next(self._turns) % len(choices)]

    def _unchosen(self, case: Case, delta: float) -> Attempt:
        """A case with equal weights, where one wrong point is a failure if the points are few."""
        epsilons = (each for each in (0.4, 0.3, 0.2, 0.1, 0.05) if each * len(case.points) < 0.99)
        return self.setting.attempt(case, *self.ranges.nearest(next(epsilons, 0.2), delta))

    def marked_if_tiny(self, attempt: Attempt) -> Attempt:
        is_narrow = attempt.n <= max(2, min(self.least_n, TINY_N))
        return replace(attempt, is_tiny=is_narrow and len(attempt.points) <= TINY_SUPPORT)

    @cached_property
    def pairs(self) -> list[Attempt]:
        """Attempts on two points of the simplest cases, where a learner draws least."""
        return list(map(self.gently, self.pairs_of(self.simplest)))

    def pairs_of(self, cases: Iterable[Case]) -> list[Attempt]:
        """Attempts on two points of each case, in turn for each of the four ways to label them."""
        groups: dict[tuple[int, int], list[Attempt]] = {
            each: [] for each in ((1, 1), (0, 0), (0, 1), (1, 0))
        }
        for case in cases:
            for points in itertools.permutations(dict.fromkeys(case.points[:3]), 2):
                pair = self.uniform(replace(case, points=points), 0.1)
                if pair.is_admitted:
                    groups[pair.examples[0].label, pair.examples[1].label].append(pair)
        return [each for row in itertools.zip_longest(*groups.values()) for each in row if each]

    def try_each_choice(self, attempts: Iterable[Attempt]) -> None:
        """Try every attempt under every hard choice, varying both from the very start."""
        rows = [each.under_each_choice() for each in attempts]
        for turn in range(max(map(len, rows), default=0)):
            for number, row in enumerate(rows):
                if turn < len(row):
                    self.search.try_once(row[(number + turn) % len(row)])


def _has_costly_loss(attempt: Attempt) -> bool:
    """Whether it takes too many calls to find the loss of a hypothesis that is always wrong."""
    wrong = [1 - label for _, label in attempt.examples]
    limit = LOSS_CALLS + LOSS_CALLS_PER_COORDINATE * attempt.n * len(attempt.points)
    return needs_more_calls(lambda: attempt.is_admitted and attempt.error_of(wrong), limit)


def mass_just_over(epsilon: float, excess: str = "1.1") -> Fraction:
    """A short decimal that is `excess` times ε, but less than 1."""
    return min(Fraction(f"{epsilon:.6g}") * Fraction(excess), Fraction(999, 1000))


def with_rare_point(pair: Attempt, epsilon: float, delta: float, excess: str = "1.1") -> Attempt:
    """An attempt on two points at this ε and δ, with a mass just over ε on the second."""
    light = mass_just_over(epsilon, excess)
    return pair.with_distribution(pair.points, (1 - light, light)).with_parameters(epsilon, delta)
