"""How many different concepts the conjunctions of k features can be."""

from pacproofs.foundations.counting import (
    at_most,
    both,
    counts_add,
    joined,
    joining_adds,
    one_concept,
    restricted,
    restricting_adds_nothing,
)
from pacproofs.foundations.counting_subsets import subsets_name_few_concepts
from pacproofs.framework.lemmas import equal_sets, lemma
from pacspec.logic.classes import conjunctions_over, features, literal, literals, meet, term
from pacspec.logic.expressions import power
from pacspec.logic.formulas import all_of, any_of, choice, exists, implies, within
from pacspec.logic.kernel import Theorem, define, extensionality, induct, prove
from pacspec.logic.terms import Term, as_term
from pacspec.logic.vocabulary import S, c, h, i, k, n, x

meets = define("meets", [features, k], exists(S, c == meet(features, S, k)), at=[c])
"""The class of all conjunctions of some of the first k features."""

_nothing = define("nothing", [], as_term(False), at=[x], written="∅")
"""The empty set of points: the concept that is always false."""

_everything = define("everything", [], as_term(True), at=[x])
"""The set of all points: the concept that is always true."""

_satisfiable = define("satisfiable", [n], meets(literals(), 2 * n)(c) & (c != _nothing()), at=[c])
"""The class of the conjunctions over n variables that some point satisfies."""

_only = define("only", [c], h == c, at=[h])
"""The class whose only member is the concept c."""


@lemma
def no_features_meet_in_everything() -> Theorem:
    """The conjunction of no features is true at every point."""
    same = equal_sets(meet(features, S, k), _everything(), meet, _everything, given=k == 0)
    return prove(implies(k == 0, meets(features, k)(h), h == _everything()), same.for_all(S), meets)


@lemma
def one_more_feature() -> Theorem:
    """A conjunction of some of k + 1 features is a conjunction of some of the first k, with or
    without the last feature.
    """
    longer, shorter = meet(features, S, k + 1), meet(features, S, k)
    expected = choice(S(k), both(shorter, features(k)), shorter)
    return equal_sets(longer, expected, meet, both, given=k >= 0)


@lemma
def shorter_meets_belong() -> Theorem:
    """Any selection from the first k features gives a conjunction of those features."""
    return prove(meets(features, k)(meet(features, S, k)), meets.definition(c=meet(features, S, k)))


@lemma
def conjunctions_double() -> Theorem:
    """There are at most 2ᵏ conjunctions of some of k features."""
    naming = define("meet_of", [features, k], meet(features, S, k), at=[S])
    """The function from each set S to the conjunction of those among the first k features that S
    selects.
    """
    below = define("below", [S, k], S(i) & within(i, k), at=[i])
    """The members of the set S among 0, …, k − 1."""
    same = equal_sets(meet(features, S, k), naming(features, k)(below(S, k)), naming, meet, below)
    return prove(
        implies(k >= 0, at_most(meets(features, k), power(2, k))),
        same.for_all(S),
        below.definition.for_all(S, i),
        meets.definition.for_all(c),
        subsets_name_few_concepts()(P=meets(features, k), naming=naming(features, k)),
    )


def _with(number: Term) -> Term:
    return restricted(_satisfiable(n), literals()(number))


@lemma
def one_more_variable() -> Theorem:
    """A satisfiable conjunction over n + 1 variables is a satisfiable one over n variables, with
    the last variable added plain, added negated, or left out.
    """
    plain, negated = literals()(2 * n), literals()(2 * n + 1)
    shorter, longer = meet(literals(), S, 2 * n), meet(literals(), S, 2 * (n + 1))
    opposite = prove(plain(x) != negated(x), literals, literal)
    pointwise = prove(
        implies(
            n >= 0,
            longer(x)
            == all_of(shorter(x), implies(S(2 * n), plain(x)), implies(S(2 * n + 1), negated(x))),
        ),
        one_more_feature()(features=literals(), k=2 * n),
        one_more_feature()(features=literals(), k=2 * n + 1),
        both,
    )
    shapes = shorter, both(shorter, plain), both(shorter, negated)
    shaped = prove(
        implies(
            n >= 0,
            longer != _nothing(),
            (shorter != _nothing()) & any_of(*(longer == each for each in shapes)),
        ),
        pointwise.for_all(x),
        opposite.for_all(x),
        both,
        _nothing,
        *(extensionality(longer, each) for each in (*shapes, _nothing())),
    )
    somewhere = _satisfiable(n)(h) | joined(_with(2 * n), _with(2 * n + 1))(h)
    split = prove(
        implies(n >= 0, h == longer, h != _nothing(), somewhere),
        shaped,
        shorter_meets_belong()(features=literals(), k=2 * n),
        _satisfiable.definition(c=shorter),
        joined,
        *(restricted.definition(P=_satisfiable(n), T=each, c=h) for each in (plain, negated)),
    )
    return prove(
        implies(n >= 0, _satisfiable(n + 1)(h), somewhere),
        split.for_all(S),
        _satisfiable.definition(n=n + 1, c=h),
        meets.definition(features=literals(), k=2 * (n + 1), c=h),
    )


@lemma
def conjunctions_triple() -> Theorem:
    """There are at most 3ⁿ + 1 conjunctions over n variables, counted as functions.

    At most 3ⁿ are satisfiable, and the others are all the same function.
    """
    known, count = _satisfiable(n), power(3, n)
    cuts = _with(2 * n), _with(2 * n + 1)
    start = prove(
        implies(n == 0, known(h), h == _everything()),
        _satisfiable,
        no_features_meet_in_everything()(features=literals(), k=2 * n),
    )
    satisfiable = induct(
        n,
        at_most(known, count),
        start.for_all(h),
        one_concept()(P=known, c=_everything()),
        one_more_variable().for_all(h),
        *(
            restricting_adds_nothing()(P=known, T=literals()(each), K=count)
            for each in (2 * n, 2 * n + 1)
        ),
        joining_adds()(P=cuts[0], Q=cuts[1], a=count, b=count),
        counts_add()(P=known, Q=joined(*cuts), R=_satisfiable(n + 1), a=count, b=count + count),
        power.definition(a=3, m=n),
    )
    false = _only(_nothing())
    covered = prove(
        implies(conjunctions_over(n)(h), known(h) | false(h)),
        conjunctions_over.definition(c=h),
        meets.definition(features=literals(), k=2 * n, c=h),
        term,
        _satisfiable,
        _only,
    )
    return prove(
        implies(n >= 0, at_most(conjunctions_over(n), count + 1)),
        satisfiable,
        covered.for_all(h),
        _only,
        one_concept()(P=false, c=_nothing()),
        counts_add()(P=known, Q=false, R=conjunctions_over(n), a=count, b=1),
    )
