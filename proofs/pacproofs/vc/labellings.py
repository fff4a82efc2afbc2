"""Counting the labellings that a class gives a list of points."""

from pacproofs.framework.lemmas import lemma
from pacproofs.framework.shorthand import function, prove
from pacspec.logic import (
    Theorem,
    all_of,
    choice,
    exists,
    for_all,
    implies,
    variables,
    within,
)
from pacspec.logic.shattering import (
    K,
    P,
    agree,
    labellings_at_most,
    listing,
    represents,
)
from pacspec.logic.vocabulary import (
    CONCEPTS,
    REGIONS,
    a,
    b,
    c,
    h,
    i,
    j,
    k,
    m,
    xs,
)

Q, R = variables("Q R", CONCEPTS)
(rest,) = variables("rest", REGIONS)


@lemma
def a_larger_bound_holds_too() -> Theorem:
    """A class that gives at most a labellings gives at most K, for any K ≥ a."""
    return prove(
        implies(labellings_at_most(P, xs, m, a), a <= K, labellings_at_most(P, xs, m, K)),
        labellings_at_most.definition,
        labellings_at_most.definition(K=a),
    )


@lemma
def an_empty_class_gives_no_labelling() -> Theorem:
    """A class with no concepts gives no labellings."""
    empty = for_all(c, ~P(c))
    return prove(
        implies(empty, labellings_at_most(P, xs, m, 0)),
        prove(implies(empty, represents(listing, 0, P, xs, m)), represents.definition(k=0)),
        labellings_at_most.definition(K=0),
    )


@lemma
def no_points_have_one_labelling() -> Theorem:
    """A class gives the empty list of points at most one labelling."""
    only = function(i, h)
    one = prove(
        implies(P(h), represents(only, 1, P, xs, 0)),
        prove(
            exists(i, within(i, 1), agree(c, only(i), xs, 0)),
            prove(agree(c, only(0), xs, 0), agree),
        ).for_all(c),
        represents.definition(listing=only, k=1, m=0),
    )
    some = prove(
        implies(P(h), labellings_at_most(P, xs, 0, 1)),
        one,
        labellings_at_most.definition(m=0, K=1),
    )
    return prove(
        labellings_at_most(P, xs, 0, 1),
        some.for_all(h),
        an_empty_class_gives_no_labelling()(m=0),
        a_larger_bound_holds_too()(m=0, a=0, K=1),
    )


@lemma
def labellings_add() -> Theorem:
    """The union of two classes gives no more labellings than the two do together."""
    entries = function(i, choice(i < k, listing(i), rest(i - k)))
    union = for_all(c, P(c) == (Q(c) | R(c)))
    given = all_of(
        union, k >= 0, j >= 0, represents(listing, k, Q, xs, m), represents(rest, j, R, xs, m)
    )
    meanings = represents.definition(P=Q), represents.definition(listing=rest, k=j, P=R)
    members = prove(implies(given, within(i, k + j), P(entries(i))), *meanings)
    found = exists(i, within(i, k + j), agree(c, entries(i), xs, m))
    first = prove(
        implies(j >= 0, within(i, k), agree(c, listing(i), xs, m), found),
        prove(implies(i < k, entries(i) == listing(i))),
    )
    second = prove(
        implies(k >= 0, within(i, j), agree(c, rest(i), xs, m), found),
        prove(implies(i >= 0, entries(i + k) == rest(i))),
    )
    covered = prove(implies(given, P(c), found), first.for_all(i), second.for_all(i), *meanings)
    joined = prove(
        implies(given, represents(entries, k + j, P, xs, m)),
        members.for_all(i),
        covered.for_all(c),
        represents.definition(listing=entries, k=k + j),
    )
    whole = labellings_at_most(P, xs, m, a + b)
    counted = prove(
        implies(given, k <= a, j <= b, whole), joined, labellings_at_most.definition(K=a + b)
    )
    return prove(
        implies(union, labellings_at_most(Q, xs, m, a), labellings_at_most(R, xs, m, b), whole),
        counted.for_all(listing, k, rest, j),
        labellings_at_most.definition(P=Q, K=a),
        labellings_at_most.definition(P=R, K=b),
    )


@lemma
def a_decided_label_adds_nothing() -> Theorem:
    """If, within a class, the labels of m points decide that of the next, then the m + 1 points
    have no more labellings than the m.
    """
    decided = for_all([c, h], P(c), P(h), agree(c, h, xs, m), c(xs(m)) == h(xs(m)))
    longer = prove(implies(agree(c, h, xs, m), c(xs(m)) == h(xs(m)), agree(c, h, xs, m + 1)), agree)
    same = prove(
        implies(decided, represents(listing, k, P, xs, m), represents(listing, k, P, xs, m + 1)),
        longer.for_all(c, h),
        represents.definition,
        represents.definition(m=m + 1),
    )
    return prove(
        implies(decided, labellings_at_most(P, xs, m, K), labellings_at_most(P, xs, m + 1, K)),
        same.for_all(listing, k),
        labellings_at_most.definition,
        labellings_at_most.definition(m=m + 1),
    )
