"""What the learners of conjunctions and of 3-CNF share: a set of features that examples shrink."""

import functools
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from pacproofs.foundations.elimination import (
    elimination_is_accurate,
    errors_are_one_sided,
    survivors,
    survivors_are_consistent,
)
from pacproofs.foundations.learnability import SharperOccam, by_occam, fitted, is_enough, is_target
from pacproofs.foundations.learner_proofs import LearnerProof, streaming_code
from pacproofs.foundations.sampling import ON_THE_SAMPLE, SAMPLE
from pacproofs.framework.lemmas import lemma
from pacproofs.programs.invariants import Invariant, OnTerms, Turn
from pacproofs.programs.learners import LearnerCode, Verified
from pacspec import Bound
from pacspec.bounds import OCCAM
from pacspec.logic.classes import meet
from pacspec.logic.expressions import count_of
from pacspec.logic.formulas import for_all, implies, within
from pacspec.logic.kernel import ProofError, Theorem, prove
from pacspec.logic.pac import FormalClass, is_consistent
from pacspec.logic.python.values import Family, as_family, parts_of
from pacspec.logic.terms import Symbol, Term
from pacspec.logic.vocabulary import S, c, i, m, n, omega, x, xs, ys


def keeps_the_survivors(features: Term, count: Term, labels: Term = ys) -> Invariant:
    """The state still holds feature i just if no positive example so far falsifies it."""

    def only_survivors_are_kept(turn: Turn) -> Term:
        """The state holds a feature just if no example so far has eliminated it."""
        sets = [each for each in parts_of(turn["state"]) if isinstance(each, Family)]
        if len(sets) != 1 or len(sets[0].places) != 1:
            raise ProofError(f"{turn.loop.place}: the state is not one set of features")
        alive = survivors(features, xs, labels, turn.loop.counter)
        return for_all(i, within(i, count), as_family(sets[0], (i,)).guard == alive(i))

    return Invariant(OnTerms(only_survivors_are_kept))


@dataclass(frozen=True, eq=False, kw_only=True)
class Eliminator:
    """A learner that keeps those of `count` features that are true on every positive example."""

    name: str
    problem: str
    concepts: FormalClass
    features: Term
    count: Term
    feature_defined: Callable[[], Theorem]
    """A lemma that says what feature i is at x, in the terms that the code computes it in."""
    targets_expressed: Callable[[], Theorem]
    """A lemma that the class is the concepts `meet(features, S, count)`, for all sets S."""
    counted: Callable[[], Theorem]
    """A lemma that the class has no more members than its Occam bound counts."""
    noun: str = "features"
    """What the book calls its features."""
    hidden: Collection[Symbol] = ()
    in_range: Callable[[], Sequence[Theorem]] = tuple
    """Any lemmas that show that feature i reads only the n coordinates."""

    @functools.cached_property
    def code(self) -> LearnerCode:
        facts = survivors, self.feature_defined().for_all(i, x), *self.in_range()
        invariant = keeps_the_survivors(self.features, self.count)
        return streaming_code(
            self.name, self.problem, self.concepts, invariant, facts=facts, hidden=self.hidden
        )

    def fit(self) -> Term:
        """(n, xs, ys, m) ↦ the hypothesis that `fit` returns for the first m examples."""
        return self.code.fitting.function()

    @property
    def result(self) -> Term:
        """The hypothesis after the first m examples."""
        return self.fit()(n, xs, ys, m)

    @property
    def expected(self) -> Term:
        """The conjunction of the features that survive the first m examples."""
        return meet(self.features, survivors(self.features, xs, ys, m), self.count)

    @property
    def arguments(self) -> dict[str, Term]:
        """For instantiating the lemmas that hold of any features."""
        return {"features": self.features, "k": self.count}

    def enough(self, bound: Bound | SharperOccam) -> Theorem:
        """The bound is enough: by Occam's razor if it is Occam's, and else feature by feature."""
        if isinstance(bound, SharperOccam) or bound.formula == OCCAM:
            return occam_is_enough(self, bound)
        return one_region_for_each_feature(self, bound)

    def proof(self, example: Term) -> LearnerProof:
        return LearnerProof(
            name=self.problem,
            concepts=self.concepts,
            example=example,
            code=lambda: self.code,
            computed=functools.partial(hypothesis_is_the_survivors, self),
            fit=self.fit,
            enough=self.enough,
            in_class=lambda: always_proper(self),
        )


@lemma
def hypothesis_is_the_survivors(learner: Eliminator, call: Verified) -> Theorem:
    """On «call.bound?the examples that it draws|m given examples», `«learner.name»` returns the
    conjunction of the «learner.noun» that no positive example falsified.
    """
    return call.computes(learner.expected, meet, words="it returns the conjunction of what it kept")


@lemma
def code_keeps_the_survivors(learner: Eliminator) -> Theorem:
    """The hypothesis that `«learner.name»` fits to m examples is the conjunction of the
    «learner.noun» that no positive example falsified.

    Restates `hypothesis_is_the_survivors`.
    """
    fitting = learner.code.fitting
    goal = implies(n >= 1, m >= 0, learner.result == learner.expected)
    return prove(goal, hypothesis_is_the_survivors(learner, fitting), fitting.function)


@lemma
def never_a_false_positive(learner: Eliminator) -> Theorem:
    """On a sample that the target labels, the hypothesis of `«learner.name»` implies the target, so
    it has no false positive.
    """
    return prove(
        implies(
            is_target(learner.concepts),
            m >= 0,
            is_consistent(c, xs, ys, m),
            learner.result(x),
            c(x),
        ),
        errors_are_one_sided()(**learner.arguments).for_all(S),
        code_keeps_the_survivors(learner),
        learner.targets_expressed(),
    )


@lemma
def always_consistent(learner: Eliminator) -> Theorem:
    """On a sample that the target labels, the hypothesis of `«learner.name»` is consistent."""
    labelled, fits = is_consistent(c, xs, ys, m), is_consistent(learner.result, xs, ys, m)
    return prove(
        implies(is_target(learner.concepts), m >= 0, labelled, fits),
        survivors_are_consistent()(**learner.arguments).for_all(S),
        code_keeps_the_survivors(learner),
        learner.targets_expressed(),
    )


@lemma
def one_region_for_each_feature(learner: Eliminator, bound: Bound) -> Theorem:
    """With its «learner.count» «learner.noun» as the features, `«learner.name»` has error at most ε
    with probability at least 1 − δ on m examples, where «bound».

    Restates `elimination_is_accurate`.
    """
    result, count = fitted(learner.fit(), n, c, m), count_of(bound)
    expected = meet(learner.features, survivors(learner.features, *SAMPLE), learner.count)
    eliminates = prove(
        implies(n >= 1, m >= 0, result(omega) == expected),
        fitted,
        code_keeps_the_survivors(learner)(**ON_THE_SAMPLE),
    )
    counted = prove(implies(n >= 1, (count == learner.count) & (count >= 1)))
    target = c == meet(learner.features, S, count)
    expressed = prove(
        implies(target, is_enough(bound, learner.fit(), learner.concepts)),
        counted,
        eliminates.for_all(omega),
        elimination_is_accurate()(features=learner.features, k=count, output=result),
    )
    return prove(
        is_enough(bound, learner.fit(), learner.concepts),
        counted,
        expressed.for_all(S),
        learner.targets_expressed(),
    )


@lemma
def always_proper(learner: Eliminator) -> Theorem:
    """The hypothesis of `«learner.name»` lies in its concept class, over the same n variables."""
    return prove(
        implies(n >= 1, m >= 0, learner.concepts.members(n)(learner.result)),
        code_keeps_the_survivors(learner),
        learner.targets_expressed()(c=learner.result),
    )


@lemma
def occam_is_enough(learner: Eliminator, bound: Bound | SharperOccam) -> Theorem:
    """On m examples, where «bound», `«learner.name»` has error at most ε with probability at least
    1 − δ.

    It is consistent, so Occam's razor applies.
    """
    return by_occam(
        bound,
        learner.fit(),
        learner.concepts,
        learner.concepts.members,
        consistent=always_consistent(learner),
        in_class=always_proper(learner),
        counted=learner.counted(),
    )
