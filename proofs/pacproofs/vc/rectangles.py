"""Rectangles shatter the four corners of a diamond, and no five points."""

from pacproofs.framework.lemmas import lemma
from pacproofs.framework.theorems import definitions_in
from pacspec.logic.classes import RECTANGLES, euclidean, rectangle, rectangles, rectangles_over
from pacspec.logic.formulas import all_of, any_of, choice, implies, real, within
from pacspec.logic.kernel import Theorem, define, prove
from pacspec.logic.pac import is_consistent
from pacspec.logic.shattering import gives, has_vc_dimension, shatters
from pacspec.logic.terms import Term
from pacspec.logic.vocabulary import c, i, j, k, m, xs, ys

_CLASS = RECTANGLES.members(2)

corner = define(
    "corner", [j], choice(within(j, 4) & (i == j // 2), choice(j % 2 == 0, real(-1), 1), 0), at=[i]
)
"""Corner j of a diamond: (−1, 0), (1, 0), (0, −1) or (0, 1), for j from 0 to 3."""

diamond = define("diamond", [], corner(j), at=[j])
"""The list of the four corners of a diamond: (−1, 0), (1, 0), (0, −1) and (0, 1)."""

_all_but = define("all_but", [k], j != k, at=[j])
"""The labelling that is negative at place k alone."""


@lemma
def rectangles_shatter_a_diamond() -> Theorem:
    """Rectangles shatter the four points (±1, 0) and (0, ±1)."""
    sides = [choice(ys(place), real(end), 0) for place, end in enumerate((-1, 1, -1, 1))]
    chosen = rectangle(*sides)
    member = prove(_CLASS(chosen), rectangles, rectangles_over.definition(n=2, c=chosen))
    labelled = [
        prove(chosen(diamond()(place)) == ys(place), rectangle, diamond, corner)
        for place in range(4)
    ]
    each = prove(implies(within(j, 4), chosen(diamond()(j)) == ys(j)), *labelled)
    fits = prove(
        is_consistent(chosen, diamond(), ys, 4),
        each.for_all(j),
        is_consistent.definition(h=chosen, xs=diamond(), m=4),
    )
    given = prove(
        gives(_CLASS, diamond(), ys, 4), member, fits, gives.definition(P=_CLASS, xs=diamond(), m=4)
    )
    return prove(
        shatters(_CLASS, diamond(), 4),
        given.for_all(ys),
        shatters.definition(P=_CLASS, xs=diamond(), m=4),
    )


def _sticks_out(place: int) -> Term:
    """That point lies strictly beyond the other four, in one of the four directions."""
    point, others = xs(place), [xs(each) for each in range(5) if each != place]
    return any_of(
        *(all_of(*(point(axis) < other(axis) for other in others)) for axis in (0, 1)),
        *(all_of(*(point(axis) > other(axis) for other in others)) for axis in (0, 1)),
    )


@lemma
def a_point_left_out_sticks_out(place: int) -> Theorem:
    """Of five points that rectangles shatter, numbered from 0, point «place» lies strictly beyond
    the other four, in the direction of some axis.
    """
    labelling = _all_but(place)
    holds = all_of(*(c(xs(each)) == (each != place) for each in range(5)))
    shown = prove(
        implies(m >= 5, is_consistent(c, xs, labelling, m), holds),
        is_consistent.definition(h=c, ys=labelling),
        _all_but,
    )
    beyond = prove(
        implies(_CLASS(c), holds, _sticks_out(place)),
        rectangles,
        rectangles_over.definition(n=2),
        rectangle,
    )
    apart = prove(
        implies(m >= 5, _CLASS(c), is_consistent(c, xs, labelling, m), _sticks_out(place)),
        shown,
        beyond,
    )
    return prove(
        implies(m >= 5, shatters(_CLASS, xs, m), _sticks_out(place)),
        apart.for_all(c),
        shatters.definition(P=_CLASS),
        gives.definition(P=_CLASS, ys=labelling),
    )


@lemma
def rectangles_shatter_no_five() -> Theorem:
    """Rectangles shatter no set of five or more points."""
    return prove(
        implies(m >= 5, ~shatters(_CLASS, xs, m)), *map(a_point_left_out_sticks_out, range(5))
    )


@lemma
def rectangles_have_dimension_four() -> Theorem:
    """Rectangles have VC dimension 4."""
    on_the_plane = prove(euclidean(2)(corner(j)), euclidean.definition(n=2, x=corner(j)), corner)
    in_space = prove(
        RECTANGLES.space(2)(diamond()(j)),
        on_the_plane,
        diamond.definition,
        definitions_in(RECTANGLES.space)[0],
    )
    return prove(
        has_vc_dimension(RECTANGLES, 2, 4),
        in_space.for_all(j),
        rectangles_shatter_a_diamond(),
        rectangles_shatter_no_five().for_all(xs, m),
    )
