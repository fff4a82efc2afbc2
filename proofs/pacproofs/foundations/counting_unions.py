"""Counting a class by its parts: images, unions of k classes, and concepts constant on a half."""

from pacproofs.foundations.counting import (
    P,
    R,
    at_most,
    both,
    counts_add,
    fewer_members,
    listing,
    listing_counts,
    lists,
    restricted,
)
from pacproofs.foundations.sample_bounds import K
from pacproofs.framework.lemmas import equal_sets, lemma
from pacspec.logic.formulas import exists, for_all, functions, implies, within
from pacspec.logic.kernel import Theorem, define, induct, prove
from pacspec.logic.terms import INT, Variable
from pacspec.logic.vocabulary import CONCEPTS, REGION, A, B, T, a, b, c, h, i, j, k, label, x, y

change = Variable("change", functions(REGION, to=REGION))
family = Variable("family", functions(INT, to=CONCEPTS))

image = define("image", [change, P], exists(h, P(h), c == change(h)), at=[c])
"""The image of the class P under a function from concepts to concepts."""

union_of = define("union_of", [family, k], exists(j, within(j, k), family(j)(h)), at=[h])
"""The union of the first k classes of a family."""

half = define("half", [T, A, label], T(x) & (A(x) == label), at=[x])
"""The points of the region T to which the concept A gives the stated label."""

is_constant = define("is_constant", [h, T], for_all([x, y], T(x), T(y), h(x) == h(y)))
"""The concept h gives the same label to all points of the region T."""

constant_on_half = define(
    "constant_on_half",
    [P, T, A, label],
    exists(h, P(h), is_constant(h, half(T, A, label)), c == both(h, T)),
    at=[c],
)
"""The members of the class P that are constant on the points of T to which A gives the stated
label, each intersected with T.
"""

_each_changed = define("each_changed", [change, listing], change(listing(i)), at=[i])
"""A list of concepts, with a function applied to each entry."""

_either = define("either", [h, B], h(x) | B(x), at=[x], written="({0} ∪ {1})")
"""The union of two sets of points."""

_adding = define("adding", [B], _either(h, B), at=[h])
"""The function that takes a concept to its union with the region B."""


@lemma
def larger_counts_hold() -> Theorem:
    """A class with at most a members has at most b, if a ≤ b."""
    return prove(
        implies(at_most(P, a), a <= b, at_most(P, b)),
        at_most.definition(K=a),
        listing_counts()(K=b).for_all(listing, k),
    )


@lemma
def images_are_no_larger() -> Theorem:
    """The image of a class under a function has no more members than the class."""
    entries, members = _each_changed(change, listing), image(change, P)
    found = prove(
        implies(lists(listing, k, P), members(c), exists(i, within(i, k), entries(i) == c)),
        lists.definition,
        image.definition,
        _each_changed.definition.for_all(i),
    )
    counted = prove(
        implies(k >= 0, k <= K, lists(listing, k, P), at_most(members, K)),
        found.for_all(c),
        lists.definition(listing=entries, P=members),
        listing_counts()(listing=entries, P=members),
    )
    return prove(
        implies(at_most(P, K), at_most(members, K)), counted.for_all(listing, k), at_most.definition
    )


@lemma
def counts_multiply() -> Theorem:
    """A class within the union of k classes, each of at most K members, has at most b if kK ≤ b."""
    union, larger = union_of(family, k), union_of(family, k + 1)
    total = define("total", [k, K], k * K)
    """The product of k and K."""
    adds_up = prove((total(0, K) == 0) & (total(k + 1, K) == total(k, K) + K), total)
    empty = prove(
        implies(k == 0, at_most(union, 0)),
        union_of.definition.for_all(h),
        lists.definition(P=union),
        listing_counts()(P=union, K=0),
    )
    split = prove(
        implies(larger(h), union(h) | family(k)(h)),
        union_of.definition,
        union_of.definition(k=k + 1),
    )
    each_is_small = for_all(j, within(j, k), at_most(family(j), K))
    counted = induct(
        k,
        implies(each_is_small, at_most(union, total(k, K))),
        empty,
        adds_up,
        split.for_all(h),
        counts_add()(P=union, Q=family(k), R=larger, a=total(k, K), b=K),
    )
    covered = for_all(h, R(h), exists(j, within(j, k), family(j)(h)))
    return prove(
        implies(k >= 0, each_is_small, covered, k * K <= b, at_most(R, b)),
        larger_counts_hold()(P=R, a=total(k, K)),
        counted,
        total.definition,
        union_of.definition.for_all(h),
        fewer_members()(P=union, K=total(k, K)),
    )


@lemma
def constant_half_doubles() -> Theorem:
    """Split a region T in two parts. The concepts of a class that are constant on one part, cut
    down to T, are at most twice as many as all its concepts cut down to the other part.
    """
    this, other = half(T, A, label), half(T, A, ~label)
    members, without = constant_on_half(P, T, A, label), restricted(P, other)
    whole, part, added = both(h, T), both(h, other), image(_adding(this), without)
    nowhere, everywhere = for_all(y, this(y), ~h(y)), for_all(y, this(y), h(y))
    shaped = prove(
        implies(is_constant(h, this), (whole == part) | (whole == _adding(this)(part))),
        prove(implies(is_constant(h, this), nowhere | everywhere), is_constant.definition(T=this)),
        equal_sets(whole, part, both, half, given=nowhere),
        equal_sets(whole, _either(part, this), both, half, _either, given=everywhere),
        _adding.definition(B=this, h=part),
    )
    placed = prove(
        implies(P(h), is_constant(h, this), c == whole, without(c) | added(c)),
        shaped,
        restricted.definition(T=other, c=part),
        image.definition(change=_adding(this), P=without),
    )
    covered = prove(
        implies(members(c), without(c) | added(c)), placed.for_all(h), constant_on_half.definition
    )
    return prove(
        implies(at_most(without, a), at_most(members, 2 * a)),
        covered.for_all(c),
        images_are_no_larger()(change=_adding(this), P=without, K=a),
        counts_add()(P=without, Q=added, R=members, b=a),
    )
