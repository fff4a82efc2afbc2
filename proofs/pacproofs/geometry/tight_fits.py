"""The one proof that a tightest fit is a PAC learner, for rectangles, boxes and any such shape.

A class says what its sides are, in a `Shape`. Its tightest fit then lies in the class and inside
the target, and `foundations.strips` shows that it is accurate. A `TightFit` is a shipped learner,
whose loop has one invariant: each side of its state is at the outermost positive example.

Source: Introduction to the PAC Learning Framework, §2.
"""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from pacproofs.foundations.learnability import SharperOccam, fitted, is_enough, is_target
from pacproofs.foundations.learner_proofs import LearnerProof, streaming_code
from pacproofs.foundations.measure import IS_DISTRIBUTION
from pacproofs.foundations.sample_bounds import meets_bound
from pacproofs.foundations.sampling import ON_THE_SAMPLE, SAMPLE, SUCCEEDS, target_is_consistent
from pacproofs.foundations.strips import (
    is_side,
    lies_above,
    reaches,
    tight_fits_are_accurate,
    tightest,
)
from pacproofs.framework.lemmas import equal_sets, lemma
from pacproofs.framework.theorems import definitions_in
from pacproofs.programs.invariants import Fact, Invariant, OnTerms, Turn
from pacproofs.programs.learners import LearnerCode, Verified, has_its_n
from pacproofs.programs.sequences import least_is_a_member, least_is_least
from pacspec import Bound
from pacspec.logic.expressions import count_of
from pacspec.logic.formulas import exists, for_all, implies, real, within
from pacspec.logic.kernel import Defined, ProofError, Theorem, define, prove
from pacspec.logic.pac import FormalClass, is_consistent, output
from pacspec.logic.python.sequences import least
from pacspec.logic.terms import INT, REAL, Operand, Term, Variable, as_term, substitute
from pacspec.logic.vocabulary import POINT, c, f, i, j, m, n, omega, t, x, xs, ys

limits = Variable("limits", POINT)
"""i ↦ the least value that side i's quantity may have."""

_values = define("values", [f, xs], f(xs(j)), at=[j])
"""The list of the values of the function f at the points of xs."""

_lowest = define("lowest", [f, xs, ys, m], f(xs(least(ys, _values(f, xs), m))))
"""The least value of the function f on the positive examples among the first m, if there are
any.
"""

_HAS_A_POSITIVE = exists(j, within(j, m), ys(j))
_IS_LABELLED = is_consistent(c, xs, ys, m)


@dataclass(frozen=True, eq=False, kw_only=True)
class Shape:
    """A class, each of whose concepts is {x : sides(i)(x) ≥ limit, for all i below count}, or ∅.

    `limit` and `is_empty` are terms in i and the parameters.
    """

    name: str
    concepts: FormalClass
    parameters: Sequence[Variable]
    concept: Term
    """The concept with those parameters."""
    sides: Term
    """i ↦ a quantity that is smallest at side i."""
    count: Operand
    limit: Term
    is_empty: Term
    """Side i has nothing within it, as in a learner that has seen no positive example."""
    at_limits: Sequence[Operand]
    """The parameters of the concept whose sides are at `limits`."""
    nothing: Sequence[Operand]
    """The parameters of an empty concept."""
    facts: Callable[[], Sequence[Fact]]
    """What Z3 needs, to see that the fields above describe the concept."""
    measurable: Callable[[], Theorem]
    """Proves `is_measurable(sides(i))`."""

    @property
    def fit(self) -> Term:
        """The tightest fit of the first m examples."""
        return tightest(self.sides, self.count, xs, ys, m)

    @property
    def fit_defined(self) -> Theorem:
        """What it is for x to lie in that fit."""
        return tightest.definition(sides=self.sides, k=self.count)

    @property
    def is_within(self) -> Term:
        """The point x is within side i of the concept."""
        return ~self.is_empty & (self.limit <= self.sides(i)(x))

    def having(self, values: Sequence[Operand]) -> dict[Variable, Term]:
        """These values, for the parameters."""
        pairs = zip(self.parameters, values, strict=True)
        return {each: as_term(value, each.sort) for each, value in pairs}

    def class_definitions(self) -> list[Defined]:
        """The definitions that say which shapes the class holds."""
        of_shape = definitions_in(self.concept)
        return [each for each in definitions_in(self.concepts.members) if each not in of_shape]

    def for_each_target(self, conclusion: Term, *facts: Fact) -> Theorem:
        """Prove the conclusion for every c in the class, from facts about one arbitrary shape."""
        one = prove(implies(n >= 1, c == self.concept, conclusion), *facts)
        goal = implies(is_target(self.concepts), conclusion)
        return prove(goal, one.for_all(*self.parameters), *self.class_definitions())


@lemma
def shape_is_what_lies_within_its_sides(shape: Shape) -> Theorem:
    """A point lies in one of the «shape» exactly when it is within every one of its sides."""
    each_side = implies(within(i, shape.count), shape.is_within)
    inside = prove(implies(shape.concept(x), each_side), *shape.facts())
    enough = prove(implies(for_all(i, each_side), shape.concept(x)), *shape.facts())
    return prove(shape.concept(x) == for_all(i, each_side), inside.for_all(i), enough)


@lemma
def reaching_with_one_more_example() -> Theorem:
    """An empty sample has no positive example with f ≤ t. One of m + 1 examples is such exactly
    when one of the first m is, or the last is.
    """
    grown = reaches(f, xs, ys, m, t) | (ys(m) & (f(xs(m)) <= t))
    step = implies(m >= 0, reaches(f, xs, ys, m + 1, t) == grown)
    return prove(~reaches(f, xs, ys, 0, t) & step, reaches)


@lemma
def the_lowest_positive_reaches_farthest() -> Theorem:
    """Some positive example has f ≤ t exactly when there is a positive example, and the least value
    of f on them is at most t.
    """
    among = {"S": ys, "x": _values(f, xs)}
    by_the_lowest = _HAS_A_POSITIVE & (_lowest(f, xs, ys, m) <= t)
    return prove(
        reaches(f, xs, ys, m, t) == by_the_lowest,
        least_is_least()(**among).for_all(i),
        least_is_a_member()(**among),
        reaches.definition,
        _lowest.definition,
        _values,
    )


@lemma
def tightest_fit_is_in_the_class(shape: Shape) -> Theorem:
    """The tightest fit of any sample is a concept of the class of «shape».

    It is the shape whose sides touch the outermost positive examples. If there are none, it is the
    empty shape.
    """
    side, fit = shape.sides(i), shape.fit
    lowest = define("outermost", [xs, ys, m], _lowest(side, xs, ys, m), at=[i])
    """For each side of a shape, the least value of that side's function on the positive
    examples.
    """
    bounded, empty = (
        substitute(shape.concept, shape.having(each)) for each in (shape.at_limits, shape.nothing)
    )
    each_side = implies(within(i, shape.count), limits(i) <= side(x))
    inside = prove(implies(bounded(x), each_side), *shape.facts())
    enough = prove(implies(for_all(i, each_side), bounded(x)), *shape.facts())
    at_lowest = {limits: lowest(xs, ys, m)}
    touching = substitute(bounded, at_lowest)
    reached = the_lowest_positive_reaches_farthest()(f=side, t=side(x))
    with_some = equal_sets(
        fit,
        touching,
        *(each.for_all(i) for each in (reached, lowest.definition, inside.at(at_lowest))),
        enough.at(at_lowest),
        shape.fit_defined,
        given=_HAS_A_POSITIVE,
    )
    with_none = equal_sets(
        fit,
        empty,
        prove(implies(n >= 1, ~empty(x)), *shape.facts()),
        reached(i=0),
        shape.fit_defined,
        given=(n >= 1) & ~_HAS_A_POSITIVE,
    )
    goal = implies(is_target(shape.concepts), shape.concepts.members(n)(fit))
    return prove(goal, with_some, with_none, *shape.class_definitions())


@lemma
def tightest_fit_is_inside_the_target(shape: Shape) -> Theorem:
    """For «shape», the tightest fit of a sample that the target labels has no false positive."""
    side, described = shape.sides(i), shape_is_what_lies_within_its_sides(shape)
    is_reached = reaches(side, xs, ys, m, side(x))
    is_within = prove(
        implies(
            c == shape.concept, _IS_LABELLED, within(i, shape.count), is_reached, shape.is_within
        ),
        described.for_all(x),
        reaches.definition(f=side, t=side(x)),
        is_consistent.definition(h=c),
    )
    goal = implies(_IS_LABELLED, shape.fit(x), c(x))
    return shape.for_each_target(goal, is_within.for_all(i), described, shape.fit_defined)


@lemma
def targets_have_sides(shape: Shape) -> Theorem:
    """The function that marks each side of the «shape» is measurable, and is bounded below on the
    target.
    """
    side = shape.sides(i)
    return shape.for_each_target(
        implies(within(i, shape.count), is_side(side, c)),
        is_side.definition(f=side),
        lies_above.definition(f=side, a=shape.limit),
        shape_is_what_lies_within_its_sides(shape).for_all(x),
        shape.measurable(),
    )


@lemma
def one_strip_for_each_side(shape: Shape, bound: Bound) -> Theorem:
    """For «shape», the tightest fit of m examples, where «bound», has error at most ε with
    probability at least 1 − δ.

    Restates `tight_fits_are_accurate`.
    """
    target, count = is_target(shape.concepts), count_of(bound)
    expected = tightest(shape.sides, shape.count, *SAMPLE)
    counted = prove(
        implies(target, (count == shape.count) & (count >= 1)), *shape.class_definitions()
    )
    inside = prove(
        implies(target, for_all(x, expected(x), c(x))),
        tightest_fit_is_inside_the_target(shape)(**ON_THE_SAMPLE).for_all(x),
        target_is_consistent(),
    )
    is_tightest = for_all(omega, output(omega) == expected)
    return prove(
        implies(target, IS_DISTRIBUTION, meets_bound(bound.formula, count), is_tightest, SUCCEEDS),
        counted,
        inside.for_all(omega),
        targets_have_sides(shape).for_all(i),
        tight_fits_are_accurate()(sides=shape.sides, k=count),
    )


def number_in(turn: Turn, read: Callable[..., Any]) -> Term:
    """The number that a Python function reads from the variables of a learner's loop."""
    return turn.evaluate(read, lambda value: real(turn.run.term(value, INT, REAL)))


@dataclass(frozen=True, eq=False, kw_only=True)
class TightFit:
    """The shipped learner of a shape's class, whose state is such a shape."""

    name: str
    shape: Shape
    parameters: Callable[[Turn], Sequence[Term]]
    """The shape's parameters, in the state at the start of a turn."""

    @functools.cached_property
    def code(self) -> LearnerCode:
        shape, side = self.shape, self.shape.sides(i)

        def each_side_is_at_the_outermost_positive(turn: Turn) -> Term:
            """A point is within a side of the current shape just if some positive example so far
            reaches at least as far towards that side.
            """
            is_reached = reaches(side, xs, ys, turn.loop.counter, side(x))
            is_within = substitute(shape.is_within, shape.having(self.parameters(turn)))
            return for_all(i, within(i, shape.count), is_within == is_reached)

        def facts(turn: Turn) -> list[Fact]:
            one_more = reaching_with_one_more_example()(f=side, t=side(x), m=turn.loop.counter)
            about_x = (each for each in shape.facts() if isinstance(each, Theorem))
            at_the_example = (each.at({x: xs(turn.loop.counter)}) for each in about_x)
            return [one_more.for_all(i), *shape.facts(), *at_the_example]

        invariant = Invariant(OnTerms(each_side_is_at_the_outermost_positive), facts=facts)
        return streaming_code(self.name, shape.name, shape.concepts, invariant)

    def fit(self) -> Term:
        """(n, xs, ys, m) ↦ the hypothesis that `fit` returns for the first m examples."""
        return self.code.fitting.function()

    @property
    def result(self) -> Term:
        """The hypothesis after the first m examples."""
        return self.fit()(n, xs, ys, m)

    def proof(self) -> "TightFitProof":
        return TightFitProof(
            learner=self,
            name=self.shape.name,
            concepts=self.shape.concepts,
            example=self.shape.concept,
            code=lambda: self.code,
            computed=functools.partial(hypothesis_is_the_tightest_fit, self),
            fit=self.fit,
            enough=functools.partial(textbook_bound_is_enough, self),
            in_class=functools.partial(fit_is_proper, self),
        )


@dataclass(frozen=True, eq=False, kw_only=True)
class TightFitProof(LearnerProof):
    """The proof of a tightest fit. The lemmas of `exact_bound` take its `learner`."""

    learner: TightFit


@lemma
def hypothesis_is_the_tightest_fit(learner: TightFit, call: Verified) -> Theorem:
    """On «call.bound?the examples that it draws|m given examples», the Python learner of
    «learner.shape» returns the tightest fit: the points that have, on each side, a positive example
    at or beyond them.
    """
    shape = learner.shape
    return call.computes(
        shape.fit, shape.fit_defined(m=call.m), words="it returns the tightest fit"
    )


@lemma
def code_computes_the_tightest_fit(learner: TightFit) -> Theorem:
    """The hypothesis that the Python learner of «learner.shape» fits to m examples is their
    tightest fit.
    """
    shape, fitting = learner.shape, learner.code.fitting
    return prove(
        implies(is_target(shape.concepts), m >= 0, learner.result == shape.fit),
        hypothesis_is_the_tightest_fit(learner, fitting),
        fitting.function,
        has_its_n(shape.concepts, fitting.code.points),
    )


@lemma
def fit_is_proper(learner: TightFit) -> Theorem:
    """The hypothesis of the learner of «learner.shape» lies in its concept class."""
    concepts = learner.shape.concepts
    return prove(
        implies(is_target(concepts), m >= 0, concepts.members(n)(learner.result)),
        code_computes_the_tightest_fit(learner),
        tightest_fit_is_in_the_class(learner.shape),
    )


@lemma
def fit_lies_inside_the_target(learner: TightFit) -> Theorem:
    """On a sample that the target labels, the hypothesis of the learner of «learner.shape» has no
    false positive.
    """
    return prove(
        implies(is_target(learner.shape.concepts), m >= 0, _IS_LABELLED, learner.result(x), c(x)),
        code_computes_the_tightest_fit(learner),
        tightest_fit_is_inside_the_target(learner.shape),
    )


@lemma
def fit_is_consistent(learner: TightFit) -> Theorem:
    """On a sample that the target labels, the hypothesis of the learner of «learner.shape» is
    consistent.
    """
    shape = learner.shape
    accepted = prove(
        implies(within(j, m), ys(j), shape.fit(xs(j))), shape.fit_defined(x=xs(j)), reaches
    )
    given = is_target(shape.concepts), m >= 0, _IS_LABELLED
    return prove(
        implies(*given, is_consistent(learner.result, xs, ys, m)),
        accepted.for_all(j),
        code_computes_the_tightest_fit(learner),
        fit_lies_inside_the_target(learner).for_all(x),
        is_consistent,
    )


@lemma
def textbook_bound_is_enough(learner: TightFit, bound: Bound | SharperOccam) -> Theorem:
    """On m examples, where «bound», the learner of «learner.shape» has error at most ε with
    probability at least 1 − δ.

    Restates `one_strip_for_each_side`.
    """
    if not isinstance(bound, Bound):
        raise ProofError("the argument by strips gives no form of Occam's bound")
    shape, result = learner.shape, fitted(learner.fit(), n, c, m)
    expected = tightest(shape.sides, shape.count, *SAMPLE)
    always = prove(
        implies(is_target(shape.concepts), m >= 0, result(omega) == expected),
        code_computes_the_tightest_fit(learner)(**ON_THE_SAMPLE),
        fitted,
    )
    return prove(
        is_enough(bound, learner.fit(), shape.concepts),
        always.for_all(omega),
        one_strip_for_each_side(shape, bound)(output=result),
    )
