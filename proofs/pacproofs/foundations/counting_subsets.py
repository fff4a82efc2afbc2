"""Concepts that are named by the subsets of k places are at most 2ᵏ."""

from pacproofs.foundations.counting import P, at_most, counts_add, fewer_members, one_concept
from pacproofs.framework.lemmas import lemma
from pacspec.logic.expressions import power
from pacspec.logic.formulas import choice, exists, for_all, functions, implies, within
from pacspec.logic.kernel import Theorem, define, extensionality, induct, prove
from pacspec.logic.terms import Variable, as_term
from pacspec.logic.vocabulary import INDICES, REGION, S, h, i, k, label

naming = Variable("naming", functions(INDICES, to=REGION))
_fixed = Variable("fixed", INDICES)

no_places = define("no_places", [], as_term(False), at=[i])
"""The empty set of places."""

agrees_beyond = define(
    "agrees_beyond", [S, _fixed, k], for_all(i, ~within(i, k), S(i) == _fixed(i))
)
"""The set S agrees with a fixed set everywhere outside the places 0, …, k − 1."""

named = define(
    "named", [naming, _fixed, k], exists(S, agrees_beyond(S, _fixed, k), naming(S) == h), at=[h]
)
"""The concepts that are named by those sets that differ from a fixed set in the first k places
alone.
"""

_set_to = define("set_to", [_fixed, k, label], choice(i == k, label, _fixed(i)), at=[i])
"""A set of places, with the place k put in if the label is true, and taken out if it is false."""


@lemma
def one_subset_gives_one_concept() -> Theorem:
    """The base case of counting concepts by subsets. Let each set of integers stand for a concept.
    The sets that may differ from a fixed one only below k = 0 stand for at most one concept.
    """
    same = prove(
        implies(k == 0, agrees_beyond(S, _fixed, k), _fixed == S),
        extensionality(S, _fixed),
        agrees_beyond.definition,
    )
    return prove(
        implies(k == 0, at_most(named(naming, _fixed, k), 1)),
        one_concept()(P=named(naming, _fixed, k), c=naming(_fixed)),
        same.for_all(S),
        named.definition.for_all(h),
    )


@lemma
def one_more_place_doubles() -> Theorem:
    """If varying k places names at most 2ᵏ concepts, whichever way the next place is fixed, then
    varying k + 1 places names at most 2ᵏ⁺¹.
    """
    sets = [_set_to(_fixed, k, each) for each in (False, True)]
    halves, whole = [named(naming, each, k) for each in sets], named(naming, _fixed, k + 1)
    either = agrees_beyond(S, sets[0], k) | agrees_beyond(S, sets[1], k)
    split = prove(
        implies(k >= 0, agrees_beyond(S, _fixed, k + 1), either),
        agrees_beyond.definition(k=k + 1),
        *(agrees_beyond.definition(fixed=each) for each in sets),
        *(_set_to.definition(label=each).for_all(i) for each in (False, True)),
    )
    covered = prove(
        implies(k >= 0, whole(h), halves[0](h) | halves[1](h)),
        split.for_all(S),
        named.definition(k=k + 1),
        *(named.definition(fixed=each) for each in sets),
    )
    count = power(2, k)
    return prove(
        implies(
            k >= 0, *(at_most(each, count) for each in halves), at_most(whole, power(2, k + 1))
        ),
        covered.for_all(h),
        counts_add()(P=halves[0], Q=halves[1], R=whole, a=count, b=count),
        power.definition(a=2, m=k),
    )


@lemma
def subsets_name_few_concepts() -> Theorem:
    """A class has at most 2ᵏ members if each is named by a subset of k places."""
    every = induct(
        k,
        for_all(_fixed, at_most(named(naming, _fixed, k), power(2, k))),
        one_subset_gives_one_concept().for_all(_fixed),
        one_more_place_doubles().for_all(_fixed),
        power.definition(a=2, m=k),
    )
    larger, is_subset = named(naming, no_places(), k), for_all(i, S(i), within(i, k))
    inside = prove(
        implies(is_subset, larger(naming(S))),
        named.definition(fixed=no_places(), h=naming(S)),
        agrees_beyond.definition(fixed=no_places()),
        no_places,
    )
    covered = for_all(h, P(h), exists(S, is_subset, naming(S) == h))
    return prove(
        implies(k >= 0, covered, at_most(P, power(2, k))),
        every,
        inside.for_all(S),
        fewer_members()(P=larger, R=P, K=power(2, k)),
    )
