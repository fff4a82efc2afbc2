"""The stages that a definition's own fields call for, beside the usual ones.

They attack its limit on samples, its family of distributions, its guarantees and its loss.
"""

import functools
import itertools
import math
import statistics
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction

from paccheck.checking.attempts import Attempt
from paccheck.checking.conditions import Unseen
from paccheck.checking.families import MOST_DISTRIBUTIONS, family_at, targets_for
from paccheck.checking.kept_cases import cases_of
from paccheck.checking.runner import MOST_DRAWS, BudgetSpentError
from paccheck.checking.search import RefutedError, Search
from paccheck.checking.settings import SIMPLEST_CASES
from paccheck.checking.stages import Stages
from paccheck.checking.stages.instances import Instances
from paclearn.challenges import Case
from pacspec import EX
from pacspec.model.instances import Choices

MILLION = 1_000_000

SAMPLE_SIZES = (1, 2, 3, 4, 6, 8, 12, 16, 20, 24, 32, 48, 64)
"""The n at which draws are counted, so that an exponential passes a polynomial at one of them."""

FEW_POINTS, TARGETS_AT_EACH_N, MOST_SETTINGS = 16, 10, 6
"""A support this small has each point hidden in turn. The others limit what a stage varies."""

LOOSE, MOST_PAIRS = (0.45, 0.25), 4
"""An ε and δ at which runs are cheap to repeat, and how many pairs of points they are made on."""

MOST_COMPARED, COMPARING_RUNS = 20, 6
"""A guarantee of one's own is tried on those of this many targets whose runs differ most."""

MOST_COST = 2_000
"""A family is tried at no n where `Challenges.cost` is over this, as finding targets is slow."""

LEAST_VISIBLE = 0.002
"""A failure rarer than this is not waited for, where the draws cannot be conditioned on it."""

BISECTIONS = 14
"""Halving log-odds from −14 to 0 so often finds a weight to within a part in 1,000."""

COIN_SEEDS = 7
"""A random threshold is located under so many coins, as under one it may lie at an extreme."""


def explore(search: Search, seed: int) -> None:
    """Run every stage that suits the definition. Returns only if the learner was not refuted."""
    own, definition, rounding = _Stages(search, seed), search.setting.definition, None
    runner, setting = search.runner, search.setting
    if definition.samples is not None:
        with runner.until_spent("the number of examples", 60 * MILLION):
            own.count_examples()
    if definition.distributions is None:
        try:
            Stages(search, seed).run()
        except RefutedError as found:
            if found.reason != "rounding":
                raise
            rounding = found  # A worse fault may still be found.
    else:
        with runner.until_spent("hard distributions and other weights", 0):
            raise BudgetSpentError(f"skipped, as {definition.name} allows only its own")
    followed = len(search.rounding_failures)
    has_own_goal = definition.loss is not None or not setting.gives_examples
    if definition.distributions is not None or own.admits_nothing_skewed():
        own.family()
    elif {*definition.departures} - {"samples"} or (has_own_goal and not setting.has_choices):
        for name, stage in own.stages().items():
            with runner.until_spent(name, 20 * MILLION):
                stage()
    if rounding is not None:
        raise rounding
    for trial in search.rounding_failures[followed:][:2]:
        search.follow_up(trial.attempt)


def explore_for_properties(search: Search, seed: int) -> None:
    """Run only the stages that can show a breach of a property, and ignore the error."""
    if search.setting.definition.distributions is None:
        Stages(search, seed).run_for_properties()
    else:
        search.judges_guarantee = False
        _Stages(search, seed).family()


class _Stages:
    def __init__(self, search: Search, seed: int) -> None:
        self.search, self.seed = search, seed
        self.runner, self.ranges, self.setting = search.runner, search.ranges, search.setting
        self.definition, self.challenges = self.setting.definition, self.runner.challenges
        self.sizes = self.ranges.sizes(self.challenges.sizes)

    def stages(self) -> dict[str, Callable[[], None]]:
        stages = {"many rare points, of each total weight": self.many_rare}
        if self.definition.oracle.law is None:
            stages["a rare point among those of one label"] = self.rare_in_a_label
        if self._has_own_demands:
            stages["a point on which runs differ"] = self.borderline
        return stages

    def count_examples(self) -> None:
        """Find too many draws, at rising n and then at a small ε or δ."""
        if self.runner.learner.profile.takes_our_sample:
            raise BudgetSpentError("it takes a sample whose size we choose")
        sizes = self.ranges.sizes(SAMPLE_SIZES)
        wanted = [(n, 0.4, 0.4) for n in sizes]
        wanted += [(sizes[0], 0.4, 0.1**power) for power in (2, 4, 8)]
        wanted += [(sizes[0], 0.1**power, 0.4) for power in (1, 2, 3, 4)]
        wanted.sort(key=lambda each: each[0] - math.log(each[1] ** 2 * each[2]))
        too_slow = math.inf
        for n, epsilon, delta in wanted:
            parameters = self.ranges.nearest(float(f"{epsilon:.1g}"), float(f"{delta:.1g}"))
            if n >= too_slow or self.challenges.cost(n) > self.runner.work_left / 100:
                self.runner.tally.not_tried[f"n = {n}: too costly"] = None
                continue
            cases = itertools.islice(self._cases(n), SIMPLEST_CASES)
            attempts = (self.setting.attempt(each, *parameters) for each in cases)
            for attempt in itertools.islice(filter(self.ranges.admit, attempts), 1):
                if attempt.allowed_draws is None or attempt.allowed_draws >= MOST_DRAWS:
                    where = f"n = {n}, ε = {attempt.epsilon:g}, δ = {attempt.delta:g}"
                    self.runner.tally.not_tried[f"{where}: the limit is too large to reach"] = None
                    continue
                trial = self.runner.run(replace(attempt, probes=()))
                self.search.check_samples()
                if trial.overran and trial.result.status != "draws":
                    too_slow = n

    def admits_nothing_skewed(self) -> bool:
        """Whether the oracle's own objection restricts the distributions."""
        if self.definition.oracle == EX:
            return False
        rows = (itertools.islice(self._cases(n), SIMPLEST_CASES) for n in self.sizes[:2])
        cases = (case for row in rows for case in row if len(set(case.points)) > 1)
        attempts = (self.setting.attempt(each, *self.ranges.nearest(0.1, 0.1)) for each in cases)
        return not any(_weighted(each, Fraction(1, 7)).under_each_choice() for each in attempts)

    def family(self) -> None:
        """Try targets under each allowed distribution, at rising n and then at a small ε or δ."""
        first = self._targets_at_each_size()
        if not self.search.judges_guarantee:
            return
        mixed = [each for each in first if len({y for _, y in each.examples}) > 1]
        if self._has_own_demands:
            with self.runner.until_spent("each guarantee and parameter", 30 * MILLION):
                unsteady = sorted(mixed[::-1][:MOST_COMPARED], key=self._variety, reverse=True)
                for attempt in (x for each in unsteady[:4] for x in self._at_each_setting(each)):
                    self._repeat(attempt.with_parameters(*self.ranges.nearest(*LOOSE)), 0.1)
        with self.runner.until_spent("a point of an allowed distribution never drawn", 8 * MILLION):
            for attempt in first:
                if attempt.is_listed and 1 < len(attempt.points) <= FEW_POINTS:
                    self._hide_each_point(attempt)
        with self.runner.until_spent("small ε and δ under the allowed distributions", 16 * MILLION):
            for attempt, wanted in itertools.product(mixed[-2:], ((0.003, 0.3), (0.02, 0.01))):
                self.search.try_once(attempt.with_parameters(*self.ranges.nearest(*wanted)))
            for attempt in mixed[-2:]:
                self._repeat(attempt.with_parameters(*self.ranges.nearest(attempt.epsilon, 1e-6)))

    def _variety(self, attempt: Attempt) -> int:
        """How many different hypotheses a few runs return."""
        loose = replace(attempt.with_parameters(*self.ranges.nearest(*LOOSE)), probes=())
        return len({tuple(self.runner.run(loose).result.labels) for _ in range(COMPARING_RUNS)})

    def _targets_at_each_size(self) -> list[Attempt]:
        """Try each n with its own budget. Returns the first attempts that gave a hypothesis."""
        returned, goes_on = list[Attempt](), True
        for n in self.sizes:
            with self.runner.until_spent("targets under the allowed distributions", 10 * MILLION):
                if not goes_on or (n > self.sizes[0] and self.challenges.cost(n) > MOST_COST):
                    self.runner.tally.not_tried[f"n ≥ {n}"] = None
                    break
                goes_on = self.definition.distributions is not None
                for number, attempt in enumerate(self._in_family(n)):
                    if attempt.refusal is not None:
                        self.runner.tally.not_tried[f"n = {n}: {attempt.refusal}"] = None
                    # Past an n where all is refused, go on only while a family can be listed.
                    goes_on = attempt.is_admitted or (goes_on and (number > 0 or attempt.is_listed))
                    trial = self.search.try_once(attempt)
                    returned += [attempt] * trial.returned
                    if trial.overran and trial.result.status != "draws":
                        goes_on = False
                        break
        return returned[: 3 * TARGETS_AT_EACH_N]

    @property
    def _has_own_demands(self) -> bool:
        return not {"guarantees", "parameters"}.isdisjoint(self.definition.departures)

    def many_rare(self) -> None:
        """Find too few draws for n, whatever the size of error that the definition forgives."""
        epsilon, delta = self.ranges.nearest(0.1, 0.3)
        for n in Instances(self.search, self.seed).sizes():
            for trap in self.challenges.traps(n):
                case, count = (
                    Case(trap.kind, trap.target, (trap.heavy, *trap.light)),
                    len(trap.light),
                )
                even = self.setting.attempt(case, epsilon, delta)
                trial = self.search.try_once(
                    self._with_both_labels(_weighted(even, Fraction(49, 50)))
                )
                if trial.overran and trial.result.status != "draws":
                    raise BudgetSpentError(f"n ≥ {n}: too costly")
                if draws := trial.result.draws or trial.queries:
                    # The error that is expected is greatest where each point is drawn about once.
                    for mass in {min(count / draws, 0.7), min(2.5 * even.epsilon, 0.7)}:
                        self.search.try_once(self._with_both_labels(_weighted(even, _short(mass))))

    def rare_in_a_label(self) -> None:
        """Find too few draws for ε and δ, where the oracle for one label must find a rare point."""
        pairs = [x for x in self._pairs if x.examples[0].label == x.examples[1].label]
        wanted = [(0.1, 1e-9), (0.1, 1e-40), (0.1, 0.01), (0.01, 0.1), (0.001, 0.1)]
        for epsilon, delta in self.ranges.each_nearest(wanted):
            for pair in pairs:
                rare = _weighted(pair, _short(1.02 * epsilon)).with_parameters(epsilon, delta)
                if not self._hide(rare) and (rare := self._with_both_labels(rare)).is_admitted:
                    # The oracle draws by itself, so wait for the point to be missed by chance.
                    trial = self.search.try_once(rare)
                    missed = (1 - epsilon) ** (trial.queries / 2)
                    if trial.returned and missed > max(LEAST_VISIBLE, 10 * delta):
                        self._repeat(rare, 0.015)

    def borderline(self) -> None:
        """Weight a point so that some runs draw it, and so that the hypothesis is about to flip."""
        loose = self.ranges.nearest(*LOOSE)
        for pair in self._pairs[:MOST_PAIRS]:
            for attempt in self._at_each_setting(pair.with_parameters(*loose)):
                with self.runner.until_spent(self.runner.tally.name, 12 * MILLION):
                    if not (trial := self.search.try_once(attempt)).returned:
                        continue
                    if mass := self._typical_turning_mass(attempt):
                        self._repeat(_weighted(attempt, mass))
                    self._repeat(_weighted(attempt, _short(1 / max(trial.result.draws, 2))))

    def _typical_turning_mass(self, pair: Attempt) -> Fraction | None:
        """The median of `_turning_mass` over as many coins as a quarter of the budget allows."""
        masses, reserve = list[Fraction](), self.runner.work_left * 3 // 4
        for seed in range(self.seed, self.seed + COIN_SEEDS):
            if mass := self._turning_mass(pair, seed):
                masses.append(mass)
            if self.runner.work_left < reserve:
                break
        return statistics.median_high(masses) if masses else None

    def _turning_mass(self, pair: Attempt, seed: int) -> Fraction | None:
        """A weight of the second point at which its label changes, with the coins held fixed."""

        def mass(log_odds: float) -> Fraction:
            return _short(1 / (1 + math.exp(-log_odds)))

        def labels(log_odds: float) -> Sequence[int]:
            return self.runner.run(_weighted(pair, mass(log_odds)), seed=seed).result.labels

        low, high = -float(BISECTIONS), 0.0
        if (rare := labels(low)) == labels(high):
            return None
        for _ in range(BISECTIONS):
            middle = (low + high) / 2
            low, high = (middle, high) if labels(middle) == rare else (low, middle)
        return mass(high)

    def _in_family(self, n: int) -> Iterator[Attempt]:
        """Attempts whose ε is under half the mass of the rarer label, so that it must be learnt."""
        family = family_at(self.definition, self.setting.problem.concepts, n)
        if not family:
            raise BudgetSpentError(f"n = {n}: the definition has no distribution on this space")
        if len(family) > MOST_DISTRIBUTIONS:
            self.runner.tally.not_tried[f"distributions past the first {len(family)}"] = None
        rows = [targets_for(self.setting.problem, each, self.seed) for each in family]
        for index, number in itertools.product(range(TARGETS_AT_EACH_N), range(len(family))):
            for target, mass in rows[number][index : index + 1]:
                epsilon = float(f"{min(max(mass / 3, 0.01), 0.1):.1g}") if mass else 0.1
                parameters = self.ranges.nearest(epsilon, 0.01 if n <= 4 else 0.3)
                attempt = self.setting.attempt_under(family[number], target, *parameters)
                attempt = replace(attempt, origin=(self.seed, number, index))
                choices = attempt.under_each_choice() or [attempt]
                is_tiny = attempt.is_listed and n <= 2 and len(attempt.points) <= 4
                yield replace(choices[index % len(choices)], is_tiny=is_tiny)

    def _hide_each_point(self, attempt: Attempt) -> None:
        """Put ε just under the weight of one point of each label, and never draw that point."""
        rows = list(zip(attempt.points, attempt.weights, strict=True))
        for index in {label: i for i, (_, label) in enumerate(attempt.examples)}.values():
            points, weights = zip(*rows[:index], *rows[index + 1 :], rows[index], strict=True)
            last = attempt.with_distribution(points, weights, is_tiny=False)
            epsilon = float(f"{float(weights[-1]) / 1.05:.2g}")
            for parameters in self.ranges.each_nearest((epsilon, x) for x in (0.01, 1e-8, 1e-40)):
                self._hide(last.with_parameters(*parameters))

    def _hide(self, attempt: Attempt) -> bool:
        """Try a run that never draws the last point. Returns false if that cannot be arranged."""
        if not (hidden := replace(attempt, condition=Unseen(), probes=())).is_admitted:
            return False
        # After this many draws, the point is missed with a chance under δ.
        enough = math.log(hidden.delta) / math.log1p(-float(hidden.served_weights[-1] or 0.5))
        self.search.try_once(
            replace(hidden, most_draws=min(max(math.floor(enough), 0), MOST_DRAWS))
        )
        return True

    def _repeat(self, attempt: Attempt, stake: float = 0.04) -> None:
        """Repeat an attempt under each guarantee, without waiting for a first failure."""
        for number in reversed(range(len(self.definition.guarantees))):
            each = replace(attempt, guarantee_number=number, is_tiny=False)
            bet = min(max(stake, 2 * float(each.level)), 0.25)
            if self.ranges.admit(each) and self.search.seems_to_fail(each, bet):
                self.search.shrink_and_confirm(each, bet)

    def _at_each_setting(self, attempt: Attempt) -> list[Attempt]:
        """The attempt at the first few combinations of the definition's parameters."""
        names, rows = self.definition.parameters, self.definition.parameters.values()
        settings = itertools.islice(itertools.product(*rows), MOST_SETTINGS)
        return [replace(attempt, told=Choices(dict(zip(names, x, strict=True)))) for x in settings]

    def _with_both_labels(self, attempt: Attempt) -> Attempt:
        """The attempt, with a point of the other label added if it is not admitted without."""
        point = None if attempt.is_admitted else attempt.point_of_the_other_label()
        return attempt if point is None else attempt.with_point(point)

    def _cases(self, n: int) -> Iterator[Case]:
        return cases_of(self.challenges, n, f"{self.seed} {n}")

    @functools.cached_property
    def _pairs(self) -> list[Attempt]:
        """Attempts on two points: for each way to label them, a few at each of the least n."""
        groups: dict[tuple[int, ...], list[Attempt]] = {}
        for n in self.sizes[:3]:
            for case in itertools.islice(self._cases(n), 4 * SIMPLEST_CASES):
                for points in itertools.permutations(dict.fromkeys(case.points[:3]), 2):
                    group = groups.setdefault((n, *map(case.target, points)), [])
                    if len(group) < 2:
                        two = replace(case, points=points, probes=())
                        pair = self.setting.attempt(two, *self.ranges.nearest(0.2, 0.1))
                        pair = replace(pair, spares=(*case.points, *case.probes))
                        group += [pair] * self._with_both_labels(pair).is_admitted
        rows = (groups[key] for key in sorted(groups, key=lambda key: (key[0], -sum(key[1:]))))
        return [each for row in itertools.zip_longest(*rows) for each in row if each]


def _weighted(attempt: Attempt, mass: Fraction) -> Attempt:
    """The attempt with this mass shared among all its points but the first."""
    count = len(attempt.points) - 1
    return attempt.with_distribution(attempt.points, (1 - mass, *[mass / count] * count))


def _short(mass: float) -> Fraction:
    return min(Fraction(f"{mass:.4g}"), Fraction(999, 1000))
