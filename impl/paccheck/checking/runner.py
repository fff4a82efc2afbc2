"""Running the learner on an attempt, within budgets that count work and not time.

Because work is counted in runs, draws and queries, a verdict does not depend on the machine's load.
"""

import contextlib
import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from numpy.random import Generator, default_rng

from paccheck.checking.attempts import Attempt, is_sided
from paccheck.checking.conditions import Indices
from paccheck.checking.queries import QueryServer
from paccheck.checking.transcripts import REPORT, Draws, Transcript
from paccheck.checking.trials import Trial
from paccheck.errors import KilledError, running
from paccheck.sandbox.runs import LearnerUnderTest, Request, Result
from paclearn import Problem
from paclearn.challenges import Challenges
from pacspec import Example, Instance
from pacspec.model.concepts import label_of
from pacspec.model.guarantees import PROBABLY_CORRECT
from pacspec.model.numbers import float_at_most
from pacspec.oracles.access import true_label

MOST_DRAWS, CPU_SECONDS = 1_100_000, 4.0
"""The limits on one run. On a tiny instance they apply in full, whatever budget is left."""

TOTAL_CPU_SECONDS = 90.0
"""The search ends once the learner has used this much CPU time in all."""

MOST_UNCLEAR = 30
"""The search is given up when unclear runs outnumber the hypotheses by more than this."""

TRIAL_WORK, DRAW_WORK = 12_000, 4
"""The work charged for starting a run, and for one draw on top of `Challenges.cost`."""


class BudgetSpentError(Exception):
    """The current budget allows no further run. The message says what was left untried."""


class MostlyUnclearError(Exception):
    """Ends a search in which most runs fail in a way that may be our fault."""


@dataclass
class Tally:
    """What one stage of the search did."""

    name: str
    trials: int = 0
    draws: int = 0
    attempts: set[Attempt] = field(default_factory=set)
    """The attempts on which a run ended by itself, or passed the attempt's `most_draws`."""
    not_tried: dict[str, None] = field(default_factory=dict)
    """What was left out, in words, as an ordered set."""
    refusal: str | None = None
    """Why the definition asked nothing on the first attempt of which it asked nothing."""


class Runner:
    """Runs one learner, and is the source of every run's seed."""

    def __init__(
        self, learner: LearnerUnderTest, problem: Problem, challenges: Challenges, seed: int
    ) -> None:
        self.learner, self.problem, self.challenges = learner, problem, challenges
        self._seeds = _seeds_from(default_rng(seed))
        self.tallies: dict[str, Tally] = {}
        self.tally, self.work_left = Tally(""), 0
        self.seconds = 0.0
        self.stopped_by_clock = False
        self.least_tolerance = math.inf
        self.hypotheses_returned = 0
        self.unclear: list[str] = []
        """The causes of the runs whose failure may be our fault."""
        self.overdrawn: Trial | None = None
        """The first run that asked for more examples than the definition allows."""
        self.gives_up = True
        """Whether too many of those raise `MostlyUnclearError`."""

    @contextlib.contextmanager
    def until_spent(self, name: str, work: int) -> Iterator[None]:
        """Count the block's runs under this name, and skip its rest once they cost `work`."""
        outer = self.tally, self.work_left
        self.tally, self.work_left = self.tallies.setdefault(name, Tally(name)), work
        try:
            yield
        except BudgetSpentError as spent:
            self.tally.not_tried[str(spent)] = None
        finally:
            self.tally, self.work_left = outer

    def run(
        self,
        attempt: Attempt,
        *,
        fresh: bool = False,
        seed: int | None = None,
        fractions: bool = False,
        toggled: Sequence[str] = (),
    ) -> Trial:
        """Run the learner, as often as one score needs. An earlier trial's `seed` repeats it."""
        trial = self._run(attempt, fresh=fresh, seed=seed, fractions=fractions, toggled=toggled)
        return self._with_partners(trial, fractions=fractions, toggled=toggled)

    def under_guarantee(self, trial: Trial, number: int) -> Trial:
        """The same run, scored by another of the definition's guarantees."""
        attempt = replace(trial.attempt, guarantee_number=number)
        if not attempt.is_admitted:
            self.tally.not_tried[f"{attempt.guarantee.name}: {attempt.refusal}"] = None
            return self.skip(attempt)
        return self._with_partners(replace(trial, attempt=attempt, partners=()))

    def skip(self, attempt: Attempt) -> Trial:
        """Make no run, and keep the reason in case the whole stage makes none."""
        self.tally.refusal = self.tally.refusal or attempt.refusal
        return Trial.skipped(attempt)

    def _with_partners(
        self, trial: Trial, *, fractions: bool = False, toggled: Sequence[str] = ()
    ) -> Trial:
        """Only the first run of a group is conditioned, so its weight is that of the group."""
        if not trial.returned or (runs := trial.attempt.guarantee.runs) == 1:
            return trial
        free = replace(trial.attempt, condition=None, script=None, most_draws=None)
        partners = tuple(
            self._run(
                free,
                fresh=trial.fresh,
                seed=trial.seed,
                fractions=fractions,
                toggled=toggled,
                turn=turn,
            )
            for turn in range(1, runs)
        )
        return replace(trial, partners=partners)

    def _run(
        self,
        attempt: Attempt,
        *,
        fresh: bool,
        seed: int | None,
        fractions: bool,
        toggled: Sequence[str],
        turn: int = 0,
    ) -> Trial:
        """One run. The learner's coins come from the seed, and its examples from the turn too."""
        if not attempt.is_admitted:
            return self.skip(attempt)
        if self.seconds > TOTAL_CPU_SECONDS:
            self.stopped_by_clock = True
            raise BudgetSpentError(f"the rest, after {TOTAL_CPU_SECONDS:g} s of the learner's time")
        if self.work_left <= 0:
            raise BudgetSpentError(f"the rest, from n = {attempt.n} on: the budget was spent")
        seed = next(self._seeds) if seed is None else seed
        cost = DRAW_WORK + self.challenges.cost(attempt.n)
        allowed = MOST_DRAWS if attempt.is_tiny else min(MOST_DRAWS, self.work_left // cost)
        allowed = allowed if attempt.most_draws is None else min(allowed, attempt.most_draws)
        limit = None if self.learner.profile.takes_our_sample else attempt.allowed_draws
        allowed = allowed if limit is None else min(allowed, limit + 1)
        oracle_seed = int(default_rng([seed, 5, turn]).integers(2**63)) if turn else seed
        proposed, oracle, rng = attempt, attempt.definition.oracle, default_rng([oracle_seed, 1])
        sides = oracle.sides if is_sided(attempt.definition) else {}
        server = transcript = draws = None
        attempt = attempt if attempt.is_listed else replace(attempt, test_seed=seed)
        assert attempt.instance is not None
        if not attempt.is_listed and oracle.law is not None:
            draws = Draws(attempt.examples, _examples_of(attempt, attempt.instance, rng), allowed)
        if oracle.offers:
            budget = math.inf if attempt.is_tiny else self.work_left
            server = QueryServer(attempt, oracle_seed, budget)
            transcript = Transcript(server, sides)  # type: ignore[arg-type]
        choices = attempt.instance.choices
        told = {name: float_at_most(choices[name]) for name in attempt.definition.parameters}
        batches: list[Indices] = []

        def recorded() -> Iterator[Indices]:
            for batch in attempt.stream(rng) if draws is None else draws.stream():
                batches.append(batch)
                yield batch

        m = self.default_m(attempt) if self.learner.profile.takes_our_sample else 0
        request = Request(
            n=attempt.n,
            epsilon=attempt.epsilon,
            delta=attempt.delta,
            size=self.size_of(attempt),
            default_m=m * attempt.m_factor,
            examples=attempt.served if draws is None else draws,  # type: ignore[arg-type]
            stream=recorded(),
            test_points=[example.point for example in attempt.examples],  # type: ignore[misc]
            seed=seed,
            most_draws=allowed * (len(sides) or 1),
            cpu_seconds=CPU_SECONDS,
            fresh=fresh,
            fractions=fractions,
            toggled=toggled,
            told={**(server.told if server else {}), **sides, **told},
            functions={**(server.functions if server else {}), **dict.fromkeys(sides, REPORT)},
            answerer=transcript,
        )
        result = self.learner.run(request)
        if sides and transcript:
            result = replace(result, draws=_draws_by_side(attempt, result, transcript))
        trial = Trial(attempt, seed, fresh, result, batches, server, transcript, draws)
        if limit is not None and not (self.overdrawn or turn or fractions or toggled):
            self.overdrawn = trial if overdraws(trial, allowed) else None
        if draws is not None and draws.fault is not None:
            raise draws.fault
        if server is not None and server.fault is not None:
            raise server.fault
        if trial.result.status == "killed":
            raise KilledError(
                f"{trial.result.cause}. That may have come from outside, such as from a system "
                "that is short of memory; try again"
            )
        if trial.is_unclear and not (fractions or toggled):
            self.unclear.append(trial.result.cause)
            if self.gives_up and len(self.unclear) > MOST_UNCLEAR + self.hypotheses_returned:
                raise MostlyUnclearError
        self._charge(trial, proposed, cost, had_all_draws=allowed == attempt.most_draws)
        if turn:  # A partner runs on a copy of its group's attempt, which is no further instance.
            self.tally.attempts.discard(proposed)
        return trial

    def size_of(self, attempt: Attempt) -> int | None:
        """size(c), if the learner asks for it."""
        return attempt.base.size if self.learner.profile.wants_size else None

    def default_m(self, attempt: Attempt) -> int:
        """The size of the sample, for a learner that takes one and does not say how large.

        It is the class's default bound. Under noise or a loss it is raised by the factor by which
        Hoeffding's inequality raises Occam's bound.
        """
        bound, has_loss = self.problem, attempt.definition.loss is not None
        has_loss = has_loss and not is_sided(attempt.definition)
        if PROBABLY_CORRECT not in attempt.definition.guarantees:  # For an expected error of ε.
            attempt = replace(
                attempt, definition=replace(attempt.definition, epsilon=None, delta=None)
            )
            attempt = attempt.with_parameters(
                attempt.epsilon / 2, min(attempt.epsilon / 2, attempt.delta)
            )
        if not (has_loss or attempt.has_flips or (attempt.instance and attempt.noise_bound)):
            return bound.sample_size(attempt.n, attempt.epsilon, attempt.delta)
        rate = 0 if has_loss else max(Fraction(attempt.noise_bound or 0), *attempt.flip_rates)
        scale = attempt.base.epsilon * max(1 - 2 * rate, Fraction(1, MOST_DRAWS)) ** 2
        noiseless = bound.sample_size(attempt.n, attempt.epsilon, attempt.delta / 2)
        return math.ceil(2 * noiseless / scale)

    def _charge(self, trial: Trial, attempt: Attempt, cost: int, *, had_all_draws: bool) -> None:
        """Take the trial's work off the budget, and add it to the current stage's tally."""
        result = trial.result
        evaluating = len(result.labels) * (DRAW_WORK + attempt.n)
        self.work_left -= TRIAL_WORK + trial.calls * cost + evaluating
        if (server := trial.server) is not None:
            self.work_left -= server.work
            self.least_tolerance = min(self.least_tolerance, server.least_tolerance or math.inf)
        self.hypotheses_returned += trial.returned
        self.seconds += result.seconds
        self.tally.trials += 1
        self.tally.draws += trial.calls
        if result.status == "blocked":  # Three runs that wait for ever end the search.
            self.stopped_by_clock, self.seconds = True, self.seconds + TOTAL_CPU_SECONDS / 3
        if not trial.was_cut_off or (had_all_draws and result.status == "draws"):
            self.tally.attempts.add(attempt)
        else:
            where = f"n = {attempt.n}, ε = {attempt.epsilon:g}, δ = {attempt.delta:g}"
            self.tally.not_tried[f"{where}: {result.cause}"] = None


def _seeds_from(rng: Generator) -> Iterator[int]:
    while True:
        yield from rng.integers(2**63, size=256).tolist()


def overdraws(trial: Trial, served: int) -> bool:
    """Whether a run, which was stopped past this many draws, asked for more than are allowed."""
    if (limit := trial.attempt.allowed_draws) is None:
        return False
    was_stopped = trial.result.status == "draws"
    if was_stopped and not trial.queries and served > limit:
        return True
    return (was_stopped or trial.returned) and trial.calls > limit


def _draws_by_side(attempt: Attempt, result: Result, transcript: Transcript) -> int:
    """The draws that count for a condition. With no report, those of the busier oracle."""
    if len(calls := transcript.calls) < 2:
        return (result.draws + 1) // 2
    return calls[attempt.examples[0].label] if attempt.spare else sum(calls.values())


def _examples_of(attempt: Attempt, instance: Instance, rng: Generator) -> Iterator[Example]:
    """The oracle's examples, where a failure to make one is not the learner's."""
    oracle = attempt.definition.oracle
    draws = oracle.draws(instance, rng)
    if oracle.law is true_label:  # The same law, with no chances to compute.
        draws = (Example(x, label_of(instance.target, x)) for x in instance.distribution.draws(rng))
    while True:
        with running(f"a draw under {attempt.definition.name}"):
            batch = list(itertools.islice(draws, 128))
        yield from batch
