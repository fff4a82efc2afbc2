"""The learner of disjunctions is the dual of elimination, so the same samples are enough."""

import functools
from dataclasses import replace

import pacspec
from pacproofs.boolean.conjunctions import (
    ELIMINATION,
    agrees_with_examples,
    conjunctions_are_meets,
    features_are_literals,
)
from pacproofs.boolean.conjunctions import REFERENCE as OF_CONJUNCTIONS
from pacproofs.boolean.eliminators import (
    always_proper,
    code_keeps_the_survivors,
    keeps_the_survivors,
)
from pacproofs.efficiency.workloads import Workload
from pacproofs.foundations.duality import (
    are_flipped,
    enough_for_complements,
    is_dual,
    mirrors,
    negation,
    zs,
)
from pacproofs.foundations.elimination import survivors
from pacproofs.foundations.learnability import SharperOccam, is_enough
from pacproofs.foundations.learner_proofs import LearnerProof, streaming_code
from pacproofs.framework.lemmas import equal_sets, lemma
from pacproofs.programs.learners import LearnerCode, Verified
from pacspec import Bound, Disjunction
from pacspec.logic.classes import (
    DISJUNCTIONS,
    conjunctions,
    disjunction,
    disjunctions,
    disjunctions_over,
    literal,
    literals,
    meet,
)
from pacspec.logic.formulas import choice, implies, within
from pacspec.logic.kernel import Theorem, define, prove
from pacspec.logic.terms import Term
from pacspec.logic.vocabulary import S, c, i, j, m, n, x, xs, ys

_opposite = define("opposite", [i], choice(i % 2 == 0, i + 1, i - 1))
"""The number of the negation of literal number i."""

_opposites = define("opposites", [S], S(_opposite(i)), at=[i])
"""The set of the negations of the literals in S."""


_flipped = define("flipped", [ys], ~ys(j), at=[j])
"""The list of labels ys, with each label reversed."""


@functools.cache
def _code() -> LearnerCode:
    invariant = keeps_the_survivors(literals(), 2 * n, _flipped(ys))
    facts = survivors, _flipped, features_are_literals().for_all(i, x)
    return streaming_code("dual_elimination", "disjunctions", DISJUNCTIONS, invariant, facts=facts)


def _fit() -> Term:
    return _code().fitting.function()


def _eliminated(labels: Term) -> Term:
    return _term(survivors(literals(), xs, labels, m))


@lemma
def hypothesis_negates_the_survivors(call: Verified) -> Theorem:
    """On «call.bound?the examples that it draws|m given examples», the learner of disjunctions
    returns the negation of the conjunction of the literals that hold on every negative example.
    """
    words = "it returns the negation of the conjunction of what it kept"
    return call.computes(negation(_eliminated(_flipped(ys))), meet, negation, words=words)


@lemma
def fit_negates_the_survivors() -> Theorem:
    """The disjunction that is fitted to m examples is the negation of the conjunction of the
    literals that hold on every negative example.
    """
    fitting, expected = _code().fitting, negation(_eliminated(_flipped(ys)))
    goal = implies(n >= 1, m >= 0, _fit()(n, xs, ys, m) == expected)
    return prove(goal, hypothesis_negates_the_survivors(fitting), fitting.function)


@lemma
def code_mirrors_elimination() -> Theorem:
    """The learner of disjunctions returns the negation of what elimination makes of
    flipped labels.
    """
    ours, theirs = _eliminated(_flipped(ys)), _eliminated(zs)
    same = equal_sets(
        ours, theirs, meet, survivors, are_flipped, _flipped, given=are_flipped(ys, zs, m)
    )
    return prove(
        implies(n >= 1, mirrors(_fit(), ELIMINATION.fit())),
        same,
        fit_negates_the_survivors(),
        code_keeps_the_survivors(ELIMINATION)(ys=zs),
    )


@lemma
def de_morgan() -> Theorem:
    """A disjunction is false exactly where the negations of its literals all hold."""
    other, term = _opposite(i), _term(_opposites(S))
    paired = prove(
        (_opposite(other) == i)
        & (within(other, 2 * n) == within(i, 2 * n))
        & (other // 2 == i // 2)
        & ((other % 2 == 0) != (i % 2 == 0)),
        _opposite.definition,
        _opposite.definition(i=other),
    )
    negated = prove(
        literals()(other)(x) != literal(i)(x),
        paired,
        literals.definition(i=other),
        literal.definition,
        literal.definition(i=other),
    )
    unfolded = meet.definition(features=literals(), S=_opposites(S), k=2 * n)
    held = prove(implies(term(x), within(i, 2 * n), _opposites(S)(i), literals()(i)(x)), unfolded)
    excluded = prove(
        implies(term(x), within(i, 2 * n), S(i), ~literal(i)(x)),
        held(i=other),
        _opposites.definition(i=other),
        paired,
        negated,
    )
    either = disjunction(n, S)(x)
    found = prove(implies(within(i, 2 * n), S(i), literal(i)(x), either), disjunction.definition)
    included = prove(
        implies(~either, within(i, 2 * n), _opposites(S)(i), literals()(i)(x)),
        found(i=other),
        _opposites.definition,
        paired,
        negated(i=other),
    )
    return prove(
        either != term(x),
        prove(implies(term(x), ~either), excluded.for_all(i), disjunction.definition),
        prove(implies(~either, term(x)), included.for_all(i), unfolded),
    )


def _term(chosen: Term) -> Term:
    return meet(literals(), chosen, 2 * n)


@lemma
def complements_of_disjunctions_are_conjunctions() -> Theorem:
    """The complement of a disjunction is a conjunction."""
    negated, term = negation(disjunction(n, S)), _term(_opposites(S))
    same = equal_sets(negated, term, de_morgan(), negation)
    each = prove(conjunctions()(n)(negated), same, conjunctions_are_meets()(c=negated))
    return prove(
        implies(disjunctions()(n)(c), conjunctions()(n)(negation(c))),
        each.for_all(S),
        disjunctions.definition,
        disjunctions_over.definition,
    )


@lemma
def complements_of_conjunctions_are_disjunctions() -> Theorem:
    """The complement of a conjunction is a disjunction."""
    negated, clause = negation(_term(S)), disjunction(n, _opposites(S))
    undone = _opposite.definition, _opposite.definition(i=_opposite(i))
    twice = equal_sets(_opposites(_opposites(S)), S, _opposites, *undone)
    same = equal_sets(negated, clause, twice, de_morgan()(S=_opposites(S)), negation)
    each = prove(
        disjunctions()(n)(negated),
        same,
        disjunctions.definition,
        disjunctions_over.definition(c=negated),
    )
    return prove(
        implies(conjunctions()(n)(c), disjunctions()(n)(negation(c))),
        each.for_all(S),
        conjunctions_are_meets(),
    )


@lemma
def dual_elimination_is_proper() -> Theorem:
    """The learner of disjunctions returns a disjunction over the same n variables."""
    return prove(
        implies(n >= 1, m >= 0, disjunctions()(n)(_fit()(n, xs, ys, m))),
        prove(are_flipped(ys, _flipped(ys), m), are_flipped, _flipped),
        code_mirrors_elimination()(zs=_flipped(ys)),
        always_proper(ELIMINATION)(ys=_flipped(ys)),
        complements_of_conjunctions_are_disjunctions()(c=ELIMINATION.fit()(n, xs, _flipped(ys), m)),
    )


@lemma
def enough_for_disjunctions(bound: Bound | SharperOccam) -> Theorem:
    """On m examples, where «bound», the learner of disjunctions has error at most ε with
    probability at least 1 − δ.

    That many are enough for elimination to learn conjunctions.
    """
    learners = {"dual": _fit(), "fit": ELIMINATION.fit()}
    mirrored = prove(
        implies(n >= 1, is_dual(*learners.values(), n, m)),
        is_dual.definition(**learners),
        code_mirrors_elimination().for_all(xs, ys, zs),
    )
    return prove(
        is_enough(bound, _fit(), DISJUNCTIONS),
        enough_for_complements(bound)(**learners, C=disjunctions(), H=conjunctions()),
        mirrored,
        complements_of_disjunctions_are_conjunctions(),
        ELIMINATION.enough(bound)(c=negation(c)),
    )


PROOF = LearnerProof(
    name="disjunctions",
    concepts=DISJUNCTIONS,
    example=disjunction(n, S),
    code=_code,
    computed=hypothesis_negates_the_survivors,
    fit=_fit,
    enough=enough_for_disjunctions,
    in_class=dual_elimination_is_proper,
)
REFERENCE = replace(
    OF_CONJUNCTIONS,
    name="disjunctions",
    concepts=DISJUNCTIONS,
    tied_to=pacspec.DISJUNCTIONS,
    label=False,
    words="the disjunction of the literals that are false on every negative example",
    hypothesis=~agrees_with_examples(False),
    fit=_fit,
    closed_form=negation(_eliminated(_flipped(ys))),
    computed=fit_negates_the_survivors,
    enough=enough_for_disjunctions,
    in_class=dual_elimination_is_proper,
)
WORKLOAD = Workload(
    "disjunctions", Disjunction.of, slowest=lambda n: Disjunction.of(*range(1, n + 1))
)
