"""From a failed run to a refutation: repeat the attempt, shrink it, and confirm it.

Repeating and shrinking only choose what to test. Only `Search.confirm` can say "not PAC",
and its runs load the learner anew, so they are independent of everything before them.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace

from paccheck.checking import rounding
from paccheck.checking.attempts import Attempt
from paccheck.checking.conditions import Uncovered
from paccheck.checking.evidence import MOST_TESTS, Evidence
from paccheck.checking.label_tables import LabelTable
from paccheck.checking.properties import REASONS, breach
from paccheck.checking.ranges import Ranges
from paccheck.checking.runner import Runner
from paccheck.checking.settings import Setting
from paccheck.checking.shrinking import shrink
from paccheck.checking.trials import Trial
from paccheck.errors import InputError, running
from pacspec import Example

REPEATING, SHRINKING, CONFIRMING = 50_000_000, 6_000_000, 160_000_000
"""Budgets of work: for all repeats together, for each shrinking, and for each confirmation."""

RESERVE = 25_000_000
"""Further work for repeats, lest one costly attempt leave none for a plainer failure after it."""

PROMISING = 3.0
"""`Evidence.strength` from which an attempt is worth one of the `MOST_TESTS` confirmations."""

FEWEST_RUNS = 6
"""A confirmation makes this many runs if its budget allows, even if fewer would be conclusive."""

LARGER_SAMPLE, RUNS_ON_A_LARGER_SAMPLE = 32, 40
"""A fault that stays when our sample is this many times larger is not blamed on its size."""


@dataclass
class RefutedError(Exception):
    """Ends the search with a refutation."""

    reason: str
    trial: Trial
    """A run that shows the fault."""
    evidence: Evidence | None = None
    witness: list[Example] = field(default_factory=list)
    """For a property that fails, the points that show it."""


class Search:
    """The steps that every stage uses. Each raises `RefutedError`, or else finds nothing."""

    def __init__(
        self, runner: Runner, ranges: Ranges, required: Collection[str], setting: Setting
    ) -> None:
        self.runner, self.ranges, self.required, self.setting = runner, ranges, required, setting
        self.breaches: dict[str, list[Example]] = {}
        """For each property that was seen to fail, the points that show it."""
        self.rounding_failures: list[Trial] = []
        """Failures that exact arithmetic cures. They are followed up last, after all others."""
        self.judges_guarantee = True
        """If false, only breaches of the required properties are looked for."""
        self._listed: set[bool] = set()
        self._tests, self._repeating_left, self._learning_minus_idle = 0, REPEATING, 0
        self._reserve = RESERVE

    @property
    def mostly_learns(self) -> bool:
        """Whether most of the runs of `try_once` used the oracle and returned a hypothesis."""
        return self._learning_minus_idle > 0 and self.sees_properties

    @property
    def sees_properties(self) -> bool:
        """False if every hypothesis came under a distribution that is not listed."""
        return self._listed != {False}

    def try_once(self, attempt: Attempt, *, seed: int | None = None) -> Trial:
        """Run the learner once, and follow up a failure, an overrun or a breach of a property."""
        if not self.ranges.admit(attempt):
            return self.runner.skip(attempt)
        if self.setting.is_noisy and attempt.is_tiny:  # Under noise, any number of draws is fair.
            attempt = replace(attempt, is_tiny=False)
        trial = self.runner.run(attempt, seed=seed)
        self.check_samples()
        learnt = trial.returned and (trial.result.draws or trial.queries)
        self._learning_minus_idle += 1 if learnt else -1
        if trial.overran and attempt.is_tiny:
            self._check_budget(trial)
        elif self.judges_guarantee and not self._follow_up_each_guarantee(trial):
            return trial
        self._check_properties(trial)
        return trial

    def check_samples(self) -> None:
        """Refute a learner that drew more examples than are allowed, if a fresh run does too."""
        if (trial := self.runner.overdrawn) is None or not self.judges_guarantee:
            return
        attempt = replace(trial.attempt, most_draws=None, probes=())
        if self.ranges.admit(attempt):
            with self.runner.until_spent("confirming", CONFIRMING):
                self.runner.overdrawn = None
                self.runner.run(attempt, fresh=True, seed=trial.seed)
                if again := self.runner.overdrawn:
                    _require_target_in_class(attempt)
                    raise RefutedError("too-many-examples", again)
        self.runner.overdrawn = None

    def _follow_up_each_guarantee(self, first: Trial) -> bool:
        """Follow up each guarantee that the run fails. Returns false if rounding may be why."""
        attempt, runner = first.attempt, self.runner
        for number in range(len(attempt.definition.guarantees) if first.returned else 1):
            is_own = number == attempt.guarantee_number or not first.returned
            trial = first if is_own else runner.under_guarantee(first, number)
            if not trial.failed or (attempt.script is not None and trial.attempt.level):
                continue
            if rounding.is_cured(trial, runner):
                self.rounding_failures.append(trial)
                return False
            if self._may_be_rounding(trial):
                if copy := rounding.exact_copy(trial.attempt):
                    self.try_once(copy)
                return False
            if not trial.attempt.level:
                self._repeat_witness(trial)
            if attempt.script is None:
                self.follow_up(trial.attempt)
        return True

    def _repeat_witness(self, trial: Trial) -> None:
        """At level 0 one run refutes a learner, provided that a fresh one repeats it."""
        with self.runner.until_spent("confirming", CONFIRMING):
            if (again := self.runner.run(trial.attempt, fresh=True, seed=trial.seed)).failed:
                _require_target_in_class(trial.attempt)
                reason = "crashed" if again.crashed else again.attempt.guarantee.reason
                raise RefutedError(reason, again)

    def follow_up(self, attempt: Attempt, *, stake: float = 0.25) -> None:
        """Repeat an attempt, and confirm it if it fails too often.

        Here and below, `stake` is roughly the share of runs that are expected to fail, which is
        also the best stake for `Evidence` to bet.
        """
        if not self.judges_guarantee:
            return
        runner, is_promising = self.runner, False
        if self._repeating_left <= 0:
            self._repeating_left, self._reserve = self._reserve, 0
        with runner.until_spent("repeating failures", self._repeating_left):
            try:
                is_promising = self.seems_to_fail(attempt, stake)
            finally:
                self._repeating_left = runner.work_left
        if is_promising:
            self.shrink_and_confirm(attempt, stake)

    def seems_to_fail(self, attempt: Attempt, stake: float) -> bool:
        """Whether quick runs, which need not be independent, fail more often than δ."""
        evidence = Evidence(attempt.level)
        while evidence.strength < PROMISING or evidence.failures < 2:
            if evidence.is_hopeless(stake) or (evidence.failures < 2 and evidence.runs > 8 / stake):
                return False
            _add(evidence, self.runner.run(attempt))
        return True

    def shrink_and_confirm(self, attempt: Attempt, stake: float) -> None:
        """Confirm a smaller form of the attempt, or else the attempt itself."""
        attempt = smaller = replace(attempt, probes=(), is_tiny=False)

        def still_fails(candidate: Attempt) -> bool:
            same_kind = candidate.is_exact or not attempt.is_exact
            return same_kind and self.ranges.admit(candidate) and self._fails_readily(candidate)

        with self.runner.until_spent("shrinking", SHRINKING):
            smaller = self._at_a_clearer_delta(attempt, still_fails)
            smaller = shrink(smaller, self.runner.challenges, still_fails)
        if smaller is not attempt:
            self.confirm(smaller, 0.1)
        self.confirm(attempt, min(stake, 0.1))

    def confirm(self, attempt: Attempt, stake: float) -> None:
        """Make the test of `evidence` on independent runs, and refute the learner if it fails."""
        if not (self.judges_guarantee and self.ranges.admit(attempt)):
            return
        if self._tests >= MOST_TESTS:
            self.runner.tally.not_tried[f"suspect instances after the first {MOST_TESTS}"] = None
            return
        _require_target_in_class(attempt)
        self._tests += 1
        evidence, failures = Evidence(attempt.level), list[Trial]()
        with self.runner.until_spent("confirming", CONFIRMING // (1 + self._tests // 3)):
            while not evidence.is_conclusive or evidence.runs < FEWEST_RUNS:
                if evidence.is_hopeless(stake):
                    return
                trial = self.runner.run(attempt, fresh=True)
                _add(evidence, trial)
                if trial.failed:
                    failures.append(trial)
        if evidence.is_conclusive:
            shown = next((each for each in failures if not each.crashed), failures[0])
            if reason := self._reason(shown, failures):
                raise RefutedError(reason, shown, evidence)

    def _at_a_clearer_delta(
        self, attempt: Attempt, still_fails: Callable[[Attempt], bool]
    ) -> Attempt:
        """The attempt at δ/100, if it fails readily there and not at δ itself."""
        is_trap = isinstance(attempt.condition, Uncovered)
        if (
            is_trap
            or attempt.forgives_crashes
            or attempt.definition.delta is not None
            or "delta" not in attempt.guarantee.asks_for
            or still_fails(attempt)
        ):
            return attempt
        stricter = attempt.with_parameters(attempt.epsilon, float(f"{attempt.delta / 100:.3g}"))
        return stricter if still_fails(stricter) else attempt

    def _reason(self, shown: Trial, failures: list[Trial]) -> str | None:
        """The verdict's reason for a confirmed failure. None if rounding may explain it."""
        with self.runner.until_spent("confirming", CONFIRMING):
            if all(rounding.is_cured(each, self.runner) for each in failures[:2]):
                return "rounding"
            if self._may_be_rounding(shown):
                return None
        if shown.crashed:
            return "crashed"
        reason = shown.attempt.guarantee.reason
        chose_m = self.runner.learner.profile.takes_our_sample
        return "insufficient-at-m" if chose_m and not self._fails_with_more(shown) else reason

    def _fails_with_more(self, trial: Trial) -> bool:
        """Whether a learner of a sample also fails too often on a far larger sample than ours."""
        attempt = replace(trial.attempt, condition=None, most_draws=None, m_factor=LARGER_SAMPLE)
        evidence = Evidence(attempt.level)
        with self.runner.until_spent("confirming", CONFIRMING // 10):
            while evidence.runs < RUNS_ON_A_LARGER_SAMPLE:
                _add(evidence, self.runner.run(attempt))
                if evidence.strength >= PROMISING and evidence.failures >= 2:
                    return True
        return False

    def _may_be_rounding(self, trial: Trial) -> bool:
        """`rounding.may_be_rounding`, which is then listed among what was not tried."""
        if may_be := rounding.may_be_rounding(trial, self.runner):
            self.runner.tally.not_tried[rounding.UNEXPLAINED] = None
        return may_be

    def _fails_readily(self, attempt: Attempt) -> bool:
        """Whether the failure shows within ten runs, so that it will be quick to confirm."""
        evidence = Evidence(attempt.level)
        while evidence.runs < 10 and evidence.runs - evidence.failures < 3 + 2 * evidence.failures:
            _add(evidence, self.runner.run(attempt))
            if evidence.strength >= PROMISING and evidence.failures >= 2:
                return True
        return False

    def _check_budget(self, trial: Trial) -> None:
        """Refute a learner that overran on a tiny instance, if it also does at an easy ε and δ.

        Unless it ran out of time, it must overrun once more on the instance itself too.
        """
        easier = trial.attempt.with_parameters(*self.ranges.nearest(0.4, 0.25), probes=())
        with self.runner.until_spent("confirming", CONFIRMING):
            again = self.runner.run(easier, fresh=True)
            may_be_chance = trial.result.status not in ("time", "blocked")
            if (
                self.ranges.admit(easier)
                and again.overran
                and (not may_be_chance or self.runner.run(trial.attempt, fresh=True).overran)
            ):
                raise RefutedError("over-budget", again)

    def _check_properties(self, trial: Trial) -> None:
        """Record each breach that a fresh run repeats, and refute if that property is required."""
        challenges = self.runner.challenges
        self._listed |= {trial.attempt.is_listed} if trial.returned else set()
        if not trial.attempt.is_listed:
            self.runner.tally.not_tried["properties, where the points cannot be listed"] = None
            return
        for name in filter(self.setting.can_judge, REASONS):
            wanted = name in self.required or (name != "proper" and name not in self.breaches)
            if wanted and breach(name, trial, challenges) and trial.attempt.is_exact:
                again = self.runner.run(trial.attempt, fresh=True, seed=trial.seed)
                if witness := breach(name, again, challenges):
                    _require_target_in_class(trial.attempt)
                    self.breaches[name] = witness
                    if name in self.required:
                        raise RefutedError(REASONS[name], again, witness=witness)


def _add(evidence: Evidence, trial: Trial) -> None:
    log_weight = trial.attempt.log_chance(trial.result.draws)
    evidence.add(failed=trial.failed, log_weight=log_weight, score=trial.score)


def _require_target_in_class(attempt: Attempt) -> None:
    """A learner owes nothing on a target outside the class, so that is the problem's fault."""
    concepts, target = attempt.base.concepts, attempt.target
    with running(f"`contains` of {concepts.name}"):
        answer = None if isinstance(target, LabelTable) else concepts.contains(target, attempt.n)
    if answer is not None and not answer:
        raise InputError(
            f"the problem {concepts.name} gave the target {target}, which its `contains` rejects "
            f"at n = {attempt.n}; mend its `targets` or its `challenges`"
        )
