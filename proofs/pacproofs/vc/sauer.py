"""Sauer's lemma, by induction on the number of points.

Call a concept a twin if it labels the last point 1, and another concept differs from it there and
at no earlier point. The twins have a smaller VC dimension. Among the twins, and among the rest, the
earlier labels decide the last.

Source: Sauer, On the Density of Families of Sets (1972).
"""

from pacproofs.framework.lemmas import lemma
from pacproofs.framework.shorthand import function, induct, prove
from pacproofs.vc.labellings import (
    Q,
    a_decided_label_adds_nothing,
    a_larger_bound_holds_too,
    an_empty_class_gives_no_labelling,
    labellings_add,
    no_points_have_one_labelling,
)
from pacproofs.vc.sauer_bound import (
    POLYNOMIAL,
    the_bound_is_polynomial,
    the_bound_obeys_pascal,
    the_bound_on_no_points_is_one,
    the_empty_sum_is_zero,
)
from pacspec.logic import (
    Term,
    Theorem,
    all_of,
    choice,
    define,
    exists,
    for_all,
    implies,
    variables,
)
from pacspec.logic.finite_support import listed
from pacspec.logic.pac import is_consistent
from pacspec.logic.shattering import (
    P,
    agree,
    d,
    gives,
    labellings_at_most,
    lie_in,
    sauer_bound,
    shatters,
    vc_at_most,
)
from pacspec.logic.vocabulary import (
    POINTS,
    A,
    T,
    a,
    b,
    c,
    h,
    j,
    m,
    x,
    xs,
    ys,
)

(zs,) = variables("zs", POINTS)

twins = define(
    "twins",
    [P, xs, m],
    all_of(P(c), c(xs(m)), exists(h, P(h), agree(c, h, xs, m), ~h(xs(m)))),
    at=[c],
)
"""The twins of the class P at point m: its concepts that label that point 1, and for which another
concept labels it 0 and agrees on all the earlier points.
"""

others = define("others", [P, xs, m], P(c) & ~twins(P, xs, m)(c), at=[c])
"""The concepts of the class P that are not twins at point m: they label it 0, or no concept that
agrees on the earlier points does.
"""

_TWINS, _OTHERS = twins(P, xs, m), others(P, xs, m)


def _small(concepts: Term, count: Term, dimension: Term) -> Term:
    """The class has at most that VC dimension on the first `count` points."""
    return vc_at_most(concepts, listed(xs, count), dimension)


@lemma
def twins_and_others_count_the_labellings() -> Theorem:
    """Call a concept a twin if it labels the last of m + 1 points 1, and another differs from it
    there alone. The class gives those points no more labellings than the twins and the rest
    together give the first m.
    """
    both = agree(c, h, xs, m)
    symmetric = prove(implies(both, agree(h, c, xs, m)), agree)
    meanings = [each.definition(c=one) for each in (twins, others) for one in (c, h)]
    decided = [
        prove(implies(part(c), part(h), both, c(xs(m)) == h(xs(m))), symmetric, *meanings)
        for part in (_TWINS, _OTHERS)
    ]
    return prove(
        implies(
            labellings_at_most(_OTHERS, xs, m, a),
            labellings_at_most(_TWINS, xs, m, b),
            labellings_at_most(P, xs, m + 1, a + b),
        ),
        *(each.for_all(c, h) for each in decided),
        prove(P(c) == (_OTHERS(c) | _TWINS(c)), *meanings).for_all(c),
        a_decided_label_adds_nothing()(P=_OTHERS, K=a),
        a_decided_label_adds_nothing()(P=_TWINS, K=b),
        labellings_add()(Q=_OTHERS, R=_TWINS, m=m + 1),
    )


@lemma
def dimension_is_monotone() -> Theorem:
    """A subclass, on a part of the space, has no greater VC dimension."""
    fewer, inside = for_all(c, Q(c), P(c)), for_all(x, A(x), T(x))
    given = prove(
        implies(fewer, gives(Q, xs, ys, m), gives(P, xs, ys, m)),
        gives.definition,
        gives.definition(P=Q),
    )
    shattered = prove(
        implies(fewer, shatters(Q, xs, m), shatters(P, xs, m)),
        given.for_all(ys),
        shatters.definition,
        shatters.definition(P=Q),
    )
    within_both = prove(implies(inside, lie_in(xs, m, A), lie_in(xs, m, T)), lie_in)
    return prove(
        implies(fewer, inside, vc_at_most(P, T, d), vc_at_most(Q, A, d)),
        shattered(m=d + 1).for_all(xs),
        within_both(m=d + 1).for_all(xs),
        vc_at_most.definition,
        vc_at_most.definition(P=Q, T=A),
    )


@lemma
def twins_have_a_smaller_dimension() -> Theorem:
    """Call a concept a twin if it labels the last of m + 1 points 1, and another differs from it
    there alone. If the class has VC dimension at most d on those points, the twins have at most
    d − 1 on the first m.

    The class shatters whatever the twins shatter, with the last point added.
    """
    longer, earlier = function(j, choice(j == d, xs(m), zs(j))), lie_in(zs, d, listed(xs, m))
    same = prove(implies(agree(c, h, xs, m), listed(xs, m)(x), c(x) == h(x)), agree, listed)
    fits = prove(
        implies(
            all_of(earlier, agree(c, h, xs, m), is_consistent(c, zs, ys, d), h(xs(m)) == ys(d)),
            is_consistent(h, longer, ys, d + 1),
        ),
        same.for_all(x),
        lie_in.definition(xs=zs, m=d, T=listed(xs, m)),
        is_consistent.definition(h=c, xs=zs, m=d),
        is_consistent.definition(xs=longer, m=d + 1),
    )
    extended = prove(
        implies(earlier, _TWINS(c), is_consistent(c, zs, ys, d), gives(P, longer, ys, d + 1)),
        fits.for_all(h),
        prove(agree(c, c, xs, m), agree),
        twins.definition,
        gives.definition(xs=longer, m=d + 1),
    )
    given = prove(
        implies(earlier, gives(_TWINS, zs, ys, d), gives(P, longer, ys, d + 1)),
        extended.for_all(c),
        gives.definition(P=_TWINS, xs=zs, m=d),
    )
    inside = prove(
        implies(m >= 0, earlier, lie_in(longer, d + 1, listed(xs, m + 1))),
        prove(implies(listed(xs, m)(x), listed(xs, m + 1)(x)), listed).for_all(x),
        prove(implies(m >= 0, listed(xs, m + 1)(xs(m))), listed),
        lie_in,
    )
    unshattered = prove(
        implies(m >= 0, _small(P, m + 1, d), earlier, ~shatters(_TWINS, zs, d)),
        given.for_all(ys),
        inside,
        shatters.definition(P=_TWINS, xs=zs, m=d),
        shatters.definition(xs=longer, m=d + 1),
        vc_at_most.definition(T=listed(xs, m + 1)),
    )
    return prove(
        implies(m >= 0, _small(P, m + 1, d), _small(_TWINS, m, d - 1)),
        unshattered.for_all(zs),
        vc_at_most.definition(P=_TWINS, T=listed(xs, m), d=d - 1),
    )


@lemma
def only_the_empty_class_has_negative_dimension() -> Theorem:
    """A class with a concept shatters the empty set, so its VC dimension is at least 0."""
    given = prove(
        implies(P(c), d < 0, gives(P, xs, ys, d + 1)),
        is_consistent.definition(h=c, m=d + 1),
        gives.definition(m=d + 1),
    )
    return prove(
        implies(vc_at_most(P, T, d), P(c), d >= 0),
        given.for_all(ys),
        shatters.definition(m=d + 1),
        lie_in.definition(m=d + 1),
        vc_at_most.definition,
    )


@lemma
def sauer_on_the_listed_points() -> Theorem:
    """A class that shatters no d + 1 of m points gives them at most C(m, 0) + … + C(m, d)
    labellings.
    """
    empty = prove(
        implies(vc_at_most(P, T, d), d == -1, labellings_at_most(P, xs, m, sauer_bound(d, m))),
        only_the_empty_class_has_negative_dimension().for_all(c),
        an_empty_class_gives_no_labelling(),
        the_empty_sum_is_zero(),
    )
    smaller = prove(
        implies(_small(P, m + 1, d), _small(_OTHERS, m, d)),
        dimension_is_monotone()(Q=_OTHERS, A=listed(xs, m), T=listed(xs, m + 1)),
        prove(implies(listed(xs, m)(x), listed(xs, m + 1)(x)), listed).for_all(x),
        others.definition.for_all(c),
    )
    return induct(
        m,
        implies(d >= -1, _small(P, m, d), labellings_at_most(P, xs, m, sauer_bound(d, m))),
        *(empty(T=listed(xs, each), m=each) for each in (m, m + 1)),
        no_points_have_one_labelling(),
        the_bound_on_no_points_is_one(),
        smaller,
        twins_have_a_smaller_dimension(),
        twins_and_others_count_the_labellings()(a=sauer_bound(d, m), b=sauer_bound(d - 1, m)),
        the_bound_obeys_pascal(),
        at=[{P: _OTHERS}, {P: _TWINS, d: d - 1}],
    )


@lemma
def sauers_lemma() -> Theorem:
    """Sauer's lemma: a class of VC dimension at most d on T gives m points of T, which may repeat,
    at most C(m, 0) + … + C(m, d) labellings.
    """
    bounded = labellings_at_most(P, xs, m, sauer_bound(d, m))
    return prove(
        implies(m >= 0, d >= 0, vc_at_most(P, T, d), lie_in(xs, m, T), bounded),
        sauer_on_the_listed_points(),
        dimension_is_monotone()(Q=P, A=listed(xs, m)),
        prove(implies(lie_in(xs, m, T), listed(xs, m)(x), T(x)), lie_in, listed).for_all(x),
    )


@lemma
def labellings_are_polynomially_many() -> Theorem:
    """A class of VC dimension at most d ≥ 1 on T gives m ≥ d points of T at most (em/d)^d
    labellings.
    """
    bounded = labellings_at_most(P, xs, m, POLYNOMIAL)
    return prove(
        implies(d >= 1, m >= d, vc_at_most(P, T, d), lie_in(xs, m, T), bounded),
        sauers_lemma(),
        the_bound_is_polynomial(),
        a_larger_bound_holds_too()(a=sauer_bound(d, m), K=POLYNOMIAL),
    )
