"""`dnf_to_cnf` returns an equivalent CNF, for a DNF of any number of terms.

A choice is a tuple of literals, and is true if one of them holds at the point x. The choices are
all true just if one of the terms so far holds. Each turn keeps this so, since ∨ distributes over ∧.

Source: Introduction to the PAC Learning Framework, §6, equation (1).
"""

from collections.abc import Iterator

from paclearn.three_term_dnf import dnf_to_cnf
from pacproofs.boolean.choices import Choices, each_before_holds, family_of
from pacproofs.boolean.python_formulas import (
    holds_at_x,
    index_and_sign,
    label_of,
    literals_read_their_variables,
    python_dnf,
    some_term,
    terms,
)
from pacproofs.boolean.set_orders import FOLDED, SetOrder
from pacproofs.foundations.terms import terms_unfold
from pacproofs.framework.lemmas import lemma
from pacproofs.framework.theorems import define_from
from pacproofs.programs.invariants import Invariant, OnTerms, Turn
from pacproofs.programs.sequences import counts_are_bounded, one_more_turn
from pacproofs.programs.solving import Solver
from pacproofs.programs.verification import Verification
from pacspec.logic.classes import literal, term
from pacspec.logic.formulas import all_of, for_all, implies, within
from pacspec.logic.kernel import ProofError, Theorem, prove
from pacspec.logic.python import Translation
from pacspec.logic.python.context import Scope
from pacspec.logic.python.loops import Loop
from pacspec.logic.python.objects import known
from pacspec.logic.python.sequences import count, holds_before, is_repeat
from pacspec.logic.python.values import Value
from pacspec.logic.terms import Application, Term, substitute, subterms
from pacspec.logic.vocabulary import S, i, j, k, n, x


def _loop_in(scope: Scope) -> Loop:
    loops = [each for each in scope.parts if isinstance(each, Loop)]
    if len(loops) != 1:
        raise ProofError("`dnf_to_cnf` does not loop over terms, then choices, then literals")
    return loops[0]


def _chosen(run: Translation, conjunction: Value) -> Term:
    """The set of the numbers of its literals."""
    return run.named("chosen", family_of(run.attribute(conjunction, "literals"), j).guard, j)


class _Loops:
    """The three loops, each with its invariant and the lemmas for one of its turns."""

    def __init__(self, run: Translation, scope: Scope) -> None:
        self.run, self.solver = run, Solver(run, (), FOLDED)
        self.over_terms = _loop_in(scope)
        self.over_choices = _loop_in(self.over_terms.body)
        self.over_literals = _loop_in(self.over_choices.body)

        self.terms = family_of(self.over_terms.details.items, i)
        self.term_at_i = _chosen(run, self.terms.element)
        self.false_terms = run.named("false_terms", ~term(n, self.term_at_i)(x), i)
        self.term = substitute(self.term_at_i, {i: self.over_terms.counter})
        self.literals = family_of(self.over_literals.details.items, i)
        self.true_literals = run.named("true_literals", holds_at_x(run, self.literals.element), i)

        length = self.over_terms.counter
        self.choices = Choices(run, Turn(run, self.over_terms, {})["choices"], length)
        self.longer, self.longest = (
            Choices(run, Turn(run, loop, {})["longer"], length + 1)
            for loop in (self.over_choices, self.over_literals)
        )

    def invariants(self) -> list[Invariant]:
        def the_choices_equal_the_terms_so_far(turn: Turn) -> Term:
            """The choices, as clauses, are all true at x just if some term so far is."""
            none_holds = holds_before(self.false_terms, turn.loop.counter)
            return self.choices.all_fit & (self.choices.all_true == ~none_holds)

        def the_term_is_distributed_over_the_choices_so_far(turn: Turn) -> Term:
            """The longer choices are all true at x just if those so far are, or this term is."""
            either = holds_before(self.choices.true, turn.loop.counter) | term(n, self.term)(x)
            return self.longer.all_fit & (self.longer.all_true == either)

        def the_choice_is_distributed_over_the_literals_so_far(turn: Turn) -> Term:
            """The longer choices are all true at x just if they were before this loop, and either
            this choice is true or all the literals so far are.
            """
            all_hold = holds_before(self.true_literals, turn.loop.counter)
            either = self.choices.true(self.over_choices.counter) | all_hold
            return self.longest.all_fit & (self.longest.all_true == (self.longer.all_true & either))

        return [
            Invariant(OnTerms(the_choices_equal_the_terms_so_far), facts=self._for_a_term),
            Invariant(
                OnTerms(the_term_is_distributed_over_the_choices_so_far), facts=self._for_a_choice
            ),
            Invariant(
                OnTerms(the_choice_is_distributed_over_the_literals_so_far),
                facts=self._for_a_literal,
            ),
        ]

    def _for_a_term(self, turn: Turn) -> Iterator[Theorem]:
        yield self.choices.start_with_the_empty_one(turn.loop)
        yield one_more_turn()(S=self.false_terms, m=turn.loop.counter)

    def _for_a_choice(self, turn: Turn) -> Iterator[Theorem]:
        yield self.longer.start_with_none(turn.loop)
        yield one_more_turn()(S=self.choices.true, m=turn.loop.counter)

    def _for_a_literal(self, turn: Turn) -> Iterator[Theorem]:
        place, added = self.over_choices.counter, turn["literal"]
        yield from self.longest.after_appending(turn, self.choices, place, added)
        yield one_more_turn()(S=self.true_literals, m=turn.loop.counter)

        index, (size,) = index_and_sign(self.run, added)[0], self.literals.extents
        passed, reading = SetOrder.behind(index), literals_read_their_variables()
        in_range = within(size, 2 * n + 1) & implies(
            within(turn.loop.counter, size), within(index, n)
        )
        yield prove(implies(n >= 1, in_range), passed.is_at_a_member(turn.loop.counter), reading)

        all_hold, holds = holds_before(self.true_literals, size), term(n, self.term)(x)
        unfolded = terms_unfold()(S=self.term)
        forth = self.solver.prove(
            implies(n >= 1, holds, within(i, size), self.true_literals(i)),
            passed.is_at_a_member(i),
            unfolded,
            reading,
        )
        back = self.solver.prove(
            implies(all_hold, within(j, 2 * n), self.term(j), literal(j)(x)),
            passed.visits(j),
            each_before_holds()(S=self.true_literals, m=size, i=passed.turn_of(j)),
            reading,
        )
        yield prove(
            implies(n >= 1, all_hold == holds),
            forth.for_all(i),
            back.for_all(j),
            unfolded,
            holds_before.definition(S=self.true_literals, m=size),
        )

    def each_term_is_visited(self) -> Theorem:
        """The DNF holds just if one of the terms that the loop goes through does."""
        passed, (size,) = SetOrder.behind(self.term_at_i), self.terms.extents
        none_holds, holds = holds_before(self.false_terms, size), some_term(n, terms, k)(x)
        forth = self.solver.prove(
            implies(k >= 0, ~holds, within(i, size), self.false_terms(i)),
            passed.is_at_a_member(i),
            some_term.definition,
        )
        repeats = passed.arguments[is_repeat](i, j)
        repeats_agree = self.solver.prove(
            implies(repeats, term(n, terms(j))(x), term(n, terms(i))(x)),
            *(terms_unfold()(S=terms(each)) for each in (i, j)),
            literals_read_their_variables(),
        )
        back = self.solver.prove(
            implies(none_holds, within(j, k), ~term(n, terms(j))(x)),
            passed.visits(j),
            each_before_holds()(S=self.false_terms, m=size, i=passed.turn_of(j)),
            repeats_agree(i=passed.member_at(passed.turn_of(j))),
        )
        return prove(
            implies(k >= 0, within(size, k + 1) & (none_holds == ~holds)),
            forth.for_all(i),
            back.for_all(j),
            passed.is_at_a_member(i),
            some_term.definition,
            holds_before.definition(S=self.false_terms, m=size),
        )


@lemma
def conversion_is_equivalent() -> Theorem:
    """For a DNF of k terms, `dnf_to_cnf` returns a CNF that labels each point of {0,1}ⁿ as the DNF
    does, and whose clauses have at most k literals.
    """
    inputs, given = [n, terms, k], (n >= 1) & (k >= 0)
    run, holds = Translation(inputs), some_term(*inputs)(x)
    converted = run.call(known(dnf_to_cnf), python_dnf(run))
    clauses = family_of(run.attribute(converted, "clauses"), i)
    width, converting = run.length(run.attribute(clauses.element, "literals")), run.finish()
    run.inputs.append(x)
    answer, evaluation = label_of(run, converted), run.finish()

    loops = _Loops(run, converting)
    choices, outer = loops.choices, loops.over_terms
    code = Verification(run, given, {dnf_to_cnf: loops.invariants()}, hidden=FOLDED)
    converts, last = code.is_safe(converting), outer.in_last_turn
    all_true, all_fit = (substitute(each, last) for each in (choices.all_true, choices.all_fit))
    at_the_end = code.prove(
        implies(outer.path, all_of(all_true == holds, all_fit, within(last[outer.counter], k + 1))),
        loops.each_term_is_visited(),
        words="the choices are true just if one of the terms is",
    )
    each_fits = choices.each_fits().at(last)
    evaluates = Verification(run, given, facts=[at_the_end, each_fits.for_all(i)]).is_safe(
        evaluation
    )
    narrow = prove(
        implies(given, clauses.has(), width <= k),
        at_the_end,
        each_fits,
        *(
            counts_are_bounded()(S=each.arguments[0], m=each.arguments[1])
            for each in subterms(width)
            if isinstance(each, Application) and each.head is count
        ),
    )
    agrees = prove(
        implies(given, answer == holds),
        at_the_end,
        prove(implies(outer.path, answer == all_true), choices.all_have_true_literals().at(last)),
        prove(
            implies(~outer.path, answer & holds), some_term.definition, terms_unfold().for_all(S)
        ),
    )

    is_safe = converting.is_safe & for_all(x, evaluation.is_safe)
    returns = define_from(run, "dnf_to_cnf_returns", inputs, is_safe)
    """On a DNF of k terms, the Python function `dnf_to_cnf` returns without an exception, and so
    does its result at each point of {0, 1}ⁿ.
    """
    is_k_cnf = define_from(run, "dnf_to_cnf_is_a_k_cnf", inputs, clauses.each(width <= k))
    """Each clause of the CNF that the Python function `dnf_to_cnf` makes of a DNF of k terms has at
    most k literals.
    """
    accepted = define_from(run, "dnf_to_cnf", inputs, answer, at=[x])
    """The points that are labelled 1 by the CNF that the Python function `dnf_to_cnf` makes of a
    DNF of k terms.
    """
    return prove(
        implies(given, all_of(returns(*inputs), accepted(*inputs)(x) == holds, is_k_cnf(*inputs))),
        converts,
        evaluates.for_all(x),
        narrow.for_all(i),
        agrees,
        *(each.definition for each in (returns, is_k_cnf, accepted)),
    )
