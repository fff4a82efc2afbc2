"""Proving a learner's code from guessed invariants. A guess that Z3 does not confirm is dropped."""

from collections.abc import Sequence

from paccheck.progress import advance
from paccheck.proving.errors import NoProofError
from paccheck.proving.guessing import Guess, Observed, guesses_for, measures_of, simplified
from paccheck.proving.guessing.traces import Traces
from paccheck.proving.supplied import Supplied
from paccheck.proving.verdicts import LoopInvariant
from pacproofs.foundations.references import Reference
from pacproofs.programs.invariants import Fact, Invariant, OnTerms, Turn
from pacproofs.programs.ranks import TRIGGERED
from pacproofs.programs.sequences import KNOWN_OF
from pacproofs.programs.solving import Solver
from pacproofs.programs.suggestions import Suggestions
from pacproofs.programs.verification import CodeError, InvariantError, Point, Shown, Verification
from pacspec.logic import Term, Theorem, prove
from pacspec.logic.kernel import EFFORT, NotProvedError
from pacspec.logic.python.loops import Loop
from pacspec.logic.python.modules import Modules
from pacspec.logic.terms import free_variables

TRIES = ((1, 700_000, True), (0, 300_000, False), (3, 700_000, True), (2, 1_000_000, True))
"""For each step: the kernel's search, Z3's limit in its units, and whether it gets suggestions."""

LAST_TRIES = ((4, 2_000_000, True), (1, 4_000_000, True))
"""For a step about the results, which is no guess and so is worth more."""

LONGEST_TRY = 15
"""In seconds. Z3 nearly always reaches its own limit long before."""

MOST_FAILURES = 10
"""The search ends when so many steps have failed."""


class _Solver(Solver):
    """It suggests instances, and gives up on the whole proof after too many failures."""

    known_of = {**KNOWN_OF, **TRIGGERED}  # noqa: RUF012

    def __init__(self, run: Modules, facts: Sequence[Fact]) -> None:
        super().__init__(run, facts, run.rounded)
        self._suggest, self.failures = Suggestions(self.is_unfolded), 0
        self.tries: Sequence[tuple[int, int, bool]] = TRIES

    def prove(self, goal: Term, *facts: Fact, effort: int = EFFORT) -> Theorem:
        advance()
        cited = self.needed(goal, *self.facts, *facts)
        for search, limit, is_helped in self.tries:
            suggest = self._suggest if is_helped else None
            try:
                return prove(
                    goal,
                    *cited,
                    effort=limit if effort == EFFORT else min(effort, limit),
                    is_tuned=False,
                    suggest=suggest,
                    search=search,
                    seconds=LONGEST_TRY,
                )
            except NotProvedError as failure:
                if failure.model is not None or effort < EFFORT:
                    raise
        self.failures += 1
        raise NotProvedError(goal, None)

    def _written_out(self, theorem: Theorem) -> Theorem:
        return theorem.for_all(*free_variables(theorem.formula))  # The suggestions look inside.


class Induction(Verification):
    """A verification that finds each loop's invariant among guesses, ours and the user's."""

    solver: _Solver
    run: Modules

    def __init__(
        self,
        run: Modules,
        given: Term,
        facts: Sequence[Fact],
        traces: Traces,
        reference: Reference,
        supplied: Supplied,
    ) -> None:
        super().__init__(run, given)
        self.solver, self._traces, self._reference = _Solver(run, facts), traces, reference
        self._supplied = supplied
        self.guesses: dict[Loop, list[Guess]] = {}
        """For each loop so far, those that have not been dropped."""

    def shows(self, goal: Term, words: str, place: str) -> Theorem:
        """A fact about the results, which `words` say. A failure names the likeliest loop."""
        vague = (
            loop.place for loop, each in self.guesses.items() if not any(x.words for x in each)
        )
        failure = f"{next(vague, place)}: the invariants that were found do not show that {words}"
        if not self.guesses:
            failure = f"{place}: it was not shown that {words}"
        self.solver.tries = (*TRIES, *LAST_TRIES)
        return self._step(self.end, goal, failure, {})

    def invariants(self) -> list[LoopInvariant]:
        """Those that were proved and have words, in the order of the run."""
        pairs = ((loop.place, x.words) for loop, each in self.guesses.items() for x in each)
        return list(dict.fromkeys(LoopInvariant(*each) for each in pairs if each[1]))

    def _loop(self, loop: Loop, point: Point) -> tuple[Theorem, Point]:
        observed = Observed(self.run, loop, self._traces.turns[loop], self._traces.evaluate)
        measure = None if loop.details.items else next(measures_of(observed), None)
        if measure is None and not loop.details.items:
            raise NoProofError("nothing was found to show that this loop ends", loop.place)
        if loop not in self.guesses:
            supplied = self._supplied.guesses_for(observed, self._reference.points)
            self.guesses[loop] = [*guesses_for(observed, self._reference, measure), *supplied]
        while True:
            predicates = {
                _on_terms(simplified(each.formula, self.run)): each for each in self.guesses[loop]
            }
            invariant = Invariant(
                *predicates,
                measure=None if measure is None else _on_terms(measure),
                facts=lambda _: [fact for each in self.guesses[loop] for fact in each.facts],
            )
            try:
                proved = self._loop_by(invariant, Turn(self.run, loop, {}), point)
            except InvariantError as failure:
                if failure.loop is not loop or failure.predicate not in predicates:
                    raise
                self.guesses[loop].remove(dropped := predicates[failure.predicate])
                self.guesses[loop] += dropped.instead()
            else:
                self._supplied.confirm(self.guesses[loop])
                return proved

    def _step(self, point: Point, goal: Term, failure: str, shown: Shown) -> Theorem:
        if self.solver.failures > MOST_FAILURES:
            raise NoProofError("Z3 gave up on too many steps", point.loop)
        try:
            return self.step(point, goal)
        except NotProvedError as cause:
            raise CodeError(failure) from cause


def _on_terms(term: Term) -> OnTerms:
    return OnTerms(lambda _: term)
