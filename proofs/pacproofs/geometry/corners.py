"""A thin part of a target, a hit in which settles one side of the tightest fit.

A strip may hold a whole edge of the target, if that edge has mass. So take a strip of the strip at
the next side, and so on. An example in the resulting corner leaves little of the corner unfitted.
"""

from pacproofs.foundations.measure import IS_DISTRIBUTION, MASS, extremes, monotone, subadditive
from pacproofs.foundations.sampling import ON_THE_SAMPLE, SAMPLE, miss
from pacproofs.foundations.strips import (
    interior,
    is_side,
    lies_above,
    outer_strip,
    reaches,
    sides,
    strips_exist,
    tightest,
)
from pacproofs.framework.lemmas import lemma
from pacproofs.framework.shorthand import induct, prove
from pacproofs.geometry.histories import REST, is_subset
from pacspec.logic.axioms import draw
from pacspec.logic.formulas import all_of, for_all, implies, within
from pacspec.logic.kernel import Theorem, define, define_by_recursion
from pacspec.logic.pac import labels, points
from pacspec.logic.terms import Operand, Term
from pacspec.logic.vocabulary import A, B, D, T, a, c, f, i, j, k, m, omega, p, x

has_sides = define("has_sides", [c, sides, k], for_all(i, within(i, k), is_side(sides(i), c)))
"""Each of the first k functions of a list marks a side of the target c."""

unfitted = define(
    "unfitted", [c, sides, k, m, omega, A], A(x) & ~tightest(sides, k, *SAMPLE)(x), at=[x]
)
"""The part of the region A that the tightest fit of m examples, on the first k sides, leaves
out.
"""

_beyond = define("beyond", [c, f, m, omega, A], A(x) & ~reaches(f, *SAMPLE, f(x)), at=[x])
"""The part of the region A that lies beyond every positive example, at the side f."""

corner = define_by_recursion(
    "corner",
    [D, sides, p, A],
    k,
    base=A,
    step=lambda previous: previous(D, sides, p, outer_strip(D, A, sides(k), p)),
)
"""A corner of the region A: take its strip for the mass p at side k − 1; of that, the strip at side
k − 2; and so on down to side 0.
"""

_STRIP = outer_strip(D, A, sides(k), p)


def loss(region: Term, count: Operand = k) -> Term:
    """The mass of the region that the tightest fit on this many sides leaves out."""
    return D(_left_out(region, count))


def _left_out(region: Term, count: Operand) -> Term:
    return unfitted(c, sides, count, m, omega, region)


@lemma
def fewer_sides_are_sides() -> Theorem:
    """If a target has k + 1 sides, then it has the first k, and the last."""
    fewer = has_sides(c, sides, k) & is_side(sides(k), c)
    return prove(
        implies(k >= 0, has_sides(c, sides, k + 1), fewer),
        *(has_sides.definition, has_sides.definition(k=k + 1)),
    )


@lemma
def loss_is_part_of_the_region() -> Theorem:
    """The tightest fit leaves out no more of a region than its whole mass, and with no sides it
    leaves out nothing.
    """
    return prove(
        implies(IS_DISTRIBUTION, (loss(A) <= D(A)) & implies(k == 0, loss(A) == 0)),
        unfitted.definition.for_all(x),
        tightest.definition(**ON_THE_SAMPLE).for_all(x),
        monotone(MASS)(A=_left_out(A, k), B=A),
        extremes(MASS)(A=_left_out(A, k)),
    )


@lemma
def loss_is_subadditive() -> Theorem:
    """The mass of a region A that the tightest fit leaves out is at most what it leaves out of T,
    plus what it leaves out of the rest of A.
    """
    return prove(
        implies(IS_DISTRIBUTION, loss(A) <= loss(T) + loss(REST)),
        subadditive(MASS)(T=_left_out(A, k), A=_left_out(T, k), B=_left_out(REST, k)),
        *(unfitted.definition(A=each).for_all(x) for each in (A, T, REST)),
        MASS.minus.definition(A=A, B=T).for_all(x),
    )


@lemma
def a_hit_settles_a_side() -> Theorem:
    """Let A be a part of the target. If an example falls in its strip for the mass p at side k,
    then that side adds at most p to what the tightest fit leaves out of any part of A.
    """
    drawn, gap = draw(omega, j), _beyond(c, sides(k), m, omega, A)
    given, outside = IS_DISTRIBUTION & is_subset(A, c), interior(A, sides(k), sides(k)(drawn))
    is_hit = within(j, m) & _STRIP(drawn)
    in_the_strip = outer_strip.definition(c=A, f=sides(k), x=drawn)
    inside = prove(
        implies(given, is_hit, gap(x), outside(x)),
        _beyond.definition(f=sides(k)),
        reaches.definition(f=sides(k), t=sides(k)(x), **ON_THE_SAMPLE),
        interior.definition(c=A, f=sides(k), t=sides(k)(drawn)),
        *(in_the_strip, is_subset.definition(B=A, A=c), points.definition, labels.definition),
    )
    light = prove(
        implies(given, is_hit, D(gap) <= p),
        *(inside.for_all(x), monotone(MASS)(A=gap, B=outside), in_the_strip),
    )
    covered = prove(
        implies(is_subset(B, A), _left_out(B, k + 1)(x), gap(x) | _left_out(B, k)(x)),
        *(unfitted.definition(A=B, k=each) for each in (k, k + 1)),
        *(tightest.definition(k=each, **ON_THE_SAMPLE) for each in (k, k + 1)),
        *(_beyond.definition(f=sides(k)), is_subset.definition),
    )
    return prove(
        implies(given, is_subset(B, A), ~miss(_STRIP, m)(omega), loss(B, k + 1) <= p + loss(B)),
        *(light.for_all(j), covered.for_all(x), miss.definition(T=_STRIP)),
        subadditive(MASS)(T=_left_out(B, k + 1), A=gap, B=_left_out(B, k)),
    )


@lemma
def parts_have_strips() -> Theorem:
    """A part of the target of mass at least p has a strip of mass at least p at each side."""
    given = all_of(IS_DISTRIBUTION, p > 0, is_subset(A, c), is_side(sides(k), c), D(A) >= p)
    bounded = prove(
        implies(is_subset(A, c), lies_above(f, c, a), lies_above(f, A, a)),
        *(is_subset.definition(B=A, A=c), lies_above.definition, lies_above.definition(c=A)),
    )
    return prove(
        implies(given, D(_STRIP) >= p),
        *(strips_exist()(c=A, f=sides(k)), bounded(f=sides(k)).for_all(a)),
        *(is_side.definition(f=sides(k), c=each) for each in (c, A)),
    )


@lemma
def corners_are_nested() -> Theorem:
    """The corner of a region A on k + 1 sides lies in its strip at side k, and that strip and every
    corner lie in A.
    """
    inside = prove(implies(_STRIP(x), A(x)), outer_strip.definition(c=A, f=sides(k)))
    nested = induct(
        k, implies(corner(D, sides, p, A, k)(x), A(x)), corner.definition, inside, at=[{A: _STRIP}]
    )
    tip, last = corner(D, sides, p, A, k), corner(D, sides, p, A, k + 1)
    pairs = (tip, A), (last, _STRIP), (_STRIP, A), (last, A), (A, A)
    return prove(
        implies(k >= 0, all_of(*(is_subset(*pair) for pair in pairs))),
        *(each.for_all(x) for each in (nested, nested(A=_STRIP), inside)),
        *(is_subset.definition(B=part, A=whole) for part, whole in pairs),
        corner.definition,
    )


@lemma
def subsets_chain() -> Theorem:
    """If the draws miss a region A, they miss each part of it; and if A lies in the target, so does
    each part of it.
    """
    return prove(
        implies(
            is_subset(T, A),
            implies(miss(A, m)(omega), miss(T, m)(omega))
            & implies(is_subset(A, c), is_subset(T, c)),
        ),
        *(is_subset.definition(B=part, A=whole) for part, whole in ((T, A), (A, c), (T, c))),
        *(miss.definition, miss.definition(T=A)),
    )


@lemma
def a_hit_fits_the_corner() -> Theorem:
    """In a part of the target of mass at least p, the corner on k sides has mass at least p. If an
    example falls in that corner, the tightest fit leaves out at most kp of it.
    """
    tip, last = corner(D, sides, p, A, k), corner(D, sides, p, A, k + 1)
    given = all_of(IS_DISTRIBUTION, p > 0, has_sides(c, sides, k), is_subset(A, c), D(A) >= p)
    return induct(
        k,
        implies(given, (D(tip) >= p) & implies(~miss(tip, m)(omega), loss(tip) <= k * p)),
        *(corner.definition, corners_are_nested(), fewer_sides_are_sides(), parts_have_strips()),
        *(subsets_chain()(T=_STRIP), subsets_chain()(T=last, A=_STRIP)),
        a_hit_settles_a_side()(B=last),
        loss_is_part_of_the_region()(A=tip),
        at=[{A: _STRIP}],
    )


@lemma
def looking_at_a_corner() -> Theorem:
    """Let A be a part of the target of mass at least p, and T its corner on k + 1 sides. Then T has
    mass at least p, and of A the tightest fit leaves out at most T and what it leaves out of the
    rest. If T is hit, it leaves out at most (k + 1)p and what the first k sides leave out of the
    rest.
    """
    given = all_of(IS_DISTRIBUTION, k >= 0, p > 0, has_sides(c, sides, k + 1), is_subset(A, c))
    looked = all_of(
        is_subset(T, A),
        is_subset(REST, c),
        D(T) >= p,
        loss(A, k + 1) <= D(T) + loss(REST, k + 1),
        implies(~miss(T, m)(omega), loss(A, k + 1) <= (k + 1) * p + loss(REST)),
    )
    rest_inside = prove(is_subset(REST, A), is_subset.definition(B=REST), MASS.minus)
    return prove(
        implies(given, D(A) >= p, corner(D, sides, p, A, k + 1) == T, looked),
        *(corner.definition, corners_are_nested(), fewer_sides_are_sides(), parts_have_strips()),
        *(subsets_chain()(T=_STRIP), subsets_chain()(A=_STRIP), subsets_chain()(T=REST)),
        *(rest_inside, a_hit_fits_the_corner()(A=_STRIP), a_hit_settles_a_side()(B=A)),
        *(loss_is_subadditive(), loss_is_subadditive()(k=k + 1)),
        loss_is_part_of_the_region()(A=T, k=k + 1),
    )
