"""Proving that translated code is safe, and what holds when it ends, from its loops' invariants.

Nothing here is trusted: each step is a theorem of the kernel, and each loop is an induction.
"""

import contextlib
import inspect
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from pacproofs.programs.examples import example
from pacproofs.programs.invariants import (
    PROVED_LOOPS,
    Fact,
    Ghosts,
    Invariant,
    Invariants,
    OnTerms,
    ProvedLoop,
    Turn,
    invariant_of,
)
from pacproofs.programs.sequences import (
    a_missing_number_has_a_first,
    one_more_turn,
    turns_before_the_end,
)
from pacproofs.programs.solving import Solver, definitions_of
from pacspec.logic import (
    INT,
    ProofError,
    Term,
    Theorem,
    define,
    implies,
    induct,
    prove,
    within,
)
from pacspec.logic.kernel import NotProvedError
from pacspec.logic.origins import described
from pacspec.logic.python import Translation
from pacspec.logic.python.context import Obligation, Repeated, Scope
from pacspec.logic.python.folding import ZERO, conjunction, constant, minus
from pacspec.logic.python.interpreter import QUERIES
from pacspec.logic.python.loops import Loop
from pacspec.logic.python.operations import at_least_zero
from pacspec.logic.python.sequences import first_outside, has_an_end, holds_before
from pacspec.logic.python.values import Family, Value, parts_of, substituted
from pacspec.logic.terms import Symbol, Variable, free_variables, substitute
from pacspec.logic.vocabulary import S, m

QUICK_EFFORT = 60_000
"""Z3's limit on a guess, which may well be wrong."""

_NO_VALUES = "No small values show this. It may fail only at a large size, or Z3 may lack a lemma."

_COUNTS = "the count of turns and of items"

Shown = Mapping[str, Mapping[str, Value]]


class CodeError(ProofError):
    """A step about some code failed. The message names the line, and shows values."""


class InvariantError(CodeError):
    """One predicate of a loop's invariant does not start, or does not last."""

    def __init__(self, message: str, loop: Loop, predicate: object) -> None:
        super().__init__(message)
        self.loop, self.predicate = loop, predicate


@dataclass(frozen=True)
class Point:
    """What is known at a place in the code: each of the `facts` holds, where `given` does."""

    given: Term
    facts: tuple[Fact, ...] = ()
    loop: str = ""
    """The place of the last loop that began."""
    values: Mapping[str, Value] = field(default_factory=dict)
    """Its variables, for a message."""

    def assuming(self, *formulas: Term) -> "Point":
        return replace(self, given=conjunction(self.given, *formulas))

    def knowing(self, *facts: Fact) -> "Point":
        return replace(self, facts=(*self.facts, *facts))


class Verification:
    """Proofs about one translation, for the inputs that meet `given`.

    `facts` are cited in every step, and the `hidden` symbols are never unfolded.
    """

    def __init__(
        self,
        run: Translation,
        given: Term,
        invariants: Invariants | None = None,
        *,
        ghosts: Ghosts | None = None,
        facts: Sequence[Fact] = (),
        hidden: Collection[Symbol] = (),
        shown: Mapping[str, Value] | None = None,
    ) -> None:
        self.run, self.given, self.solver = run, given, Solver(run, facts, hidden)
        self._invariants, self._ghosts, self._shown = invariants or {}, ghosts or {}, shown or {}
        self.end = Point(given)
        """After the scopes that have been shown safe."""
        self.inside: dict[Scope, Point] = {}
        """At the end of each of those scopes, and of each scope within them."""
        self.in_each_turn: dict[Loop, Theorem] = {}
        """That the invariant holds in each turn."""

    def is_safe(self, scope: Scope) -> Theorem:
        """The scope ends, and raises no exception. Take the scopes in the order of the run."""
        theorem, self.end = self._scope(scope, self.end)
        return theorem

    def prove(
        self, goal: Term, *facts: Fact, words: str = "", shown: Mapping[str, Value] | None = None
    ) -> Theorem:
        """A fact about the results. `words` say it, for a failure."""
        said = words or "the goal holds"
        blame = f"{self.end.loop}: the loop's invariant does not suffice to show that {said}"
        failure = blame if self.end.loop else f"the code does not show that {said}"
        return self._step(
            self.end.knowing(*facts),
            goal,
            failure,
            {"values": {**self.end.values, **(shown or {})}},
        )

    def step(self, point: Point, goal: Term, effort: int | None = None) -> Theorem:
        options = {"effort": effort} if effort else {}
        return self.solver.prove(implies(point.given, goal), *point.facts, **options)

    def _step(self, point: Point, goal: Term, failure: str, shown: Shown) -> Theorem:
        try:
            return self.step(point, goal)
        except NotProvedError as cause:
            with contextlib.suppress(NotProvedError):
                return self.solver.prove_both_ways(cause.goal, *point.facts)
            given = {
                name: each
                for name, each in self._shown.items()
                if not any(name in values for values in shown.values())
            }
            lines = example(self.solver, cause.goal, point.facts, {"given": given, **shown})
            lines = lines or [_NO_VALUES]
            raise CodeError("\n  ".join([failure, *lines])) from cause

    def _all(self, point: Point, whole: Term, parts: Iterable[Theorem], *facts: Fact) -> Theorem:
        """Prove a conjunction at once if Z3 can, and else part by part, to name one that fails."""
        try:
            return self.step(point.knowing(*facts), whole)
        except NotProvedError:
            proved = list(parts)
        return self.step(point.knowing(*facts, *proved), whole)

    def _scope(self, scope: Scope, point: Point) -> tuple[Theorem, Point]:
        theorems: list[Theorem] = []
        waiting: list[Obligation] = []
        for part in scope.parts:
            if isinstance(part, Obligation):
                waiting.append(part)
            elif isinstance(part, Loop):
                theorems += self._obligations(waiting, point)
                theorem, point = self._loop(part, point)
                theorems.append(theorem)
                waiting = []
            else:
                found, point = self._repeated(part, point)
                theorems += found
        theorems += self._obligations(waiting, point)
        self.inside[scope] = point
        return prove(
            implies(point.given, scope.is_safe), *theorems, *definitions_of(scope.is_safe)
        ), point

    def _obligations(self, obligations: Sequence[Obligation], point: Point) -> list[Theorem]:
        if not obligations:
            return []
        blame = f". If it cannot, the invariant at {point.loop} does not suffice" * bool(point.loop)
        shown = {"values": point.values}
        parts = (
            self._step(point, each.is_safe, f"{each.place}: {each.failure}{blame}", shown)
            for each in obligations
        )
        return [self._all(point, conjunction(*(each.is_safe for each in obligations)), parts)]

    def _repeated(self, part: Repeated, point: Point) -> tuple[list[Theorem], Point]:
        """A comprehension. What its own loops show then holds for each of its elements."""
        inside = point.assuming(part.path, within(part.counter, part.turns))
        if constant(part.body.is_safe) is True:
            self._note(part.body, inside)
            return [], point
        theorem, after = self._scope(part.body, inside)
        found = after.facts[len(point.facts) :]
        point = point.knowing(
            *(each.for_all(part.counter) if isinstance(each, Theorem) else each for each in found)
        )
        return [theorem.for_all(part.counter)], point

    def _note(self, scope: Scope, point: Point) -> None:
        """Record what is known in a scope that has no obligations."""
        self.inside[scope] = point
        for part in scope.parts:
            if isinstance(part, Repeated):
                self._note(part.body, point.assuming(part.path, within(part.counter, part.turns)))

    def _loop(self, loop: Loop, point: Point) -> tuple[Theorem, Point]:
        turn = Turn(self.run, loop, self._ghosts)
        return self._loop_by(invariant_of(loop, self._invariants), turn, point)

    def _loop_by(self, invariant: Invariant, turn: Turn, point: Point) -> tuple[Theorem, Point]:
        loop = turn.loop
        parts = {None: self._automatic(turn, point)} | {
            each: turn.evaluate(each, self.run.truth) for each in invariant.predicates
        }
        formula, measure = conjunction(*parts.values()), self._measure(turn, invariant)
        symbol = define("invariant", list(free_variables(formula)), formula)
        described(symbol, f"The invariant of the loop at {loop.place}: it holds before each turn.")
        holds, meaning = symbol(*free_variables(formula)), symbol.definition
        values, hints = _values_for(turn, invariant), tuple(invariant.facts(turn))
        outside = point.assuming(loop.path).knowing(*hints)

        def at(terms: Mapping[Variable, Term]) -> dict[str, Value]:
            return {name: substituted(each, terms) for name, each in values.items()}

        def shows(known: Point, terms: Mapping[Variable, Term], verb: str, shown: Shown) -> Theorem:
            def part_by_part() -> Iterator[Theorem]:
                for predicate, part in parts.items():
                    name = f"the invariant `{predicate.__name__}`" if predicate else _COUNTS
                    failure = f"{loop.place}: {name} {verb}"
                    try:
                        yield self._step(known, substitute(part, terms), failure, shown)
                    except CodeError as cause:
                        raise InvariantError(str(cause), loop, predicate) from cause

            return self._all(known, substitute(holds, terms), part_by_part(), meaning.at(terms))

        first = {**loop.initial, loop.counter: ZERO}
        starts = shows(
            outside,
            first,
            "does not start: it may be false when the loop is reached",
            {"values": at(first)},
        )
        inside = replace(outside.assuming(holds).knowing(meaning), loop=loop.place, values=values)
        is_safe, after = self._scope(loop.body, inside)
        following = {**loop.following, loop.counter: loop.counter + 1}
        going, shown = after.assuming(loop.goes_on), {"before": values, "after": at(following)}
        lasts = shows(going, following, "does not last: a turn may make it false", shown)
        falls = self._step(
            going,
            (measure >= 0) & (turn.next(measure) < measure),
            f"{loop.place}: the loop may not end: its measure may be negative, or not fall",
            shown,
        )
        always, ends = self._by_induction(loop, outside.given, holds, measure, starts, lasts, falls)
        self.in_each_turn[loop] = always
        last = loop.in_last_turn
        in_turns = is_safe.at(loop.states)
        turns_are_safe = prove(
            implies(
                outside.given, within(loop.counter, loop.turns), loop.in_turn(loop.body.is_safe)
            ),
            always,
            in_turns,
        )
        theorem = prove(
            implies(point.given, loop.is_safe), ends, turns_are_safe.for_all(loop.counter)
        )
        PROVED_LOOPS[theorem] = ProvedLoop(loop, {x: parts[x] for x in invariant.predicates})
        inner = after.facts[len(inside.facts) :] if _may_stop_midway(loop) else ()
        found = [each.at(last) if isinstance(each, Theorem) else each for each in (*inner, *hints)]
        point = point.knowing(ends, meaning.at(last), *found)
        if not _may_stop_midway(loop):  # Z3 can see this, but matches far better if it is told.
            length = at_least_zero(loop.details.items.extents[0])
            is_whole = implies(outside.given, last[loop.counter] == length)
            point = point.knowing(self.solver.prove(is_whole, ends, meaning.at(last)))
        return theorem, replace(point, loop=loop.place, values=at(last))

    def _by_induction(
        self, loop: Loop, given: Term, holds: Term, measure: Term, *steps: Theorem
    ) -> tuple[Theorem, Theorem]:
        """That the invariant holds in each turn, and that the loop stops in some last one."""
        starts, lasts, falls = steps
        k, continued = loop.counter, loop.continued
        now, left = loop.in_turn(holds), loop.in_turn(measure)
        at_first = substitute(left, {k: ZERO})
        goes_on = self.solver.prove(continued(k) == loop.in_turn(loop.goes_on))
        in_turn = (
            lasts.at(loop.states),
            falls.at(loop.states),
            goes_on,
            one_more_turn().at({S: continued, m: k}),
        )
        recursions = definitions_of(*loop.states.values())
        kept = induct(
            k,
            implies(given, holds_before(continued, k), now & (left + k <= at_first)),
            starts,
            *in_turn,
            *recursions,
        )
        most = at_least_zero(at_first) + 1
        ends = prove(
            implies(given, has_an_end(continued)),
            *(each.at({k: most}) for each in (kept, *in_turn)),
            a_missing_number_has_a_first().at({S: continued, m: most + 1}),
        )
        before = turns_before_the_end().at({S: continued, m: k})
        always = prove(
            implies(given, within(k, loop.turns), now & (left + k <= at_first)), kept, ends, before
        )
        end = {k: first_outside(continued)}
        last = substitute(now & ~loop.in_turn(loop.goes_on), end)
        summary = prove(
            implies(
                given,
                has_an_end(continued)
                & (end[k] >= 0)
                & last
                & (end[k] <= at_least_zero(substitute(measure, {**loop.initial, k: ZERO})) + 1),
            ),
            ends,
            *(each.at(end) for each in (always, before, goes_on)),
            *(each.at({k: end[k] - 1}) for each in (always, *in_turn)),
            before.at({k: end[k]}),
            *recursions,
        )
        return always, summary

    def _automatic(self, turn: Turn, point: Point) -> Term:
        """What need not be said: a `for` stays in its range, and no length is negative."""
        loop, items = turn.loop, turn.loop.details.items
        lengths = (
            each
            for value in loop.during.values()
            for part in parts_of(value)
            if isinstance(part, Family)
            for each in part.extents
        )
        facts = [loop.counter >= 0, *(each >= 0 for each in lengths if each in loop.states)]
        if items:
            facts.append(loop.counter <= at_least_zero(items.extents[0]))
        if turn.queries in loop.states:
            try:
                once = implies(loop.goes_on, turn.next(turn.queries) == turn.queries + 1)
                self.solver.prove(once, effort=QUICK_EFFORT)
                facts.append(
                    turn.queries == self.run.term(loop.before[QUERIES], INT) + loop.counter
                )
            except NotProvedError:
                pass
        return conjunction(*facts)

    def _measure(self, turn: Turn, invariant: Invariant) -> Term:
        if items := turn.loop.details.items:
            return minus(items.extents[0], turn.loop.counter + 1)
        if invariant.measure is None:
            raise CodeError(f"{turn.loop.place}: a `while` loop needs Invariant(…, measure=…)")
        return turn.evaluate(invariant.measure, lambda value: self.run.term(value, INT))


def _may_stop_midway(loop: Loop) -> bool:
    """Whether it may end otherwise than by coming to the end of a `for`'s items."""
    return loop.details.ends != {"done"} or loop.details.items is None


def _values_for(turn: Turn, invariant: Invariant) -> dict[str, Value]:
    """For a message: the variables that the loop changes, or that its invariant names."""
    loop = turn.loop
    changed = [name for name, each in loop.during.items() if each is not loop.before[name]]
    written = (
        each
        for each in (*invariant.predicates, invariant.measure)
        if each and not isinstance(each, OnTerms)
    )
    named = (name for each in written for name in inspect.signature(each).parameters)
    return {name: turn[name] for name in (*named, *changed) if name.isidentifier()}
