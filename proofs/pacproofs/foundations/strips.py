"""Strips along the sides of a target, and the argument that a tight fit is probably accurate.

A side is a quantity f that is smallest at that side. The lectures take a strip of mass exactly
ε/4, which a point mass can make impossible. Here a strip has mass at least p, while its interior
has mass at most p, and a target lighter than p is a case of its own. A target may be unbounded. If
none of its strips of finite width has mass p, then the whole of it serves as the strip.

Source: Introduction to the PAC Learning Framework, §2.
"""

from pacproofs.foundations.measure import (
    IS_DISTRIBUTION,
    MASS,
    extremes,
    monotone,
    subadditive,
    union_of_light_sets,
)
from pacproofs.foundations.sampling import ON_THE_SAMPLE, SAMPLE, by_regions, hits, miss
from pacproofs.framework.lemmas import lemma
from pacspec.logic.axioms import (
    REALS_ARE_COMPLETE,
    draw,
    is_continuous,
    is_distribution,
    is_infimum,
    is_light_near,
    is_measurable,
    near,
)
from pacspec.logic.formulas import all_of, exists, for_all, functions, implies, within
from pacspec.logic.kernel import Theorem, define, prove
from pacspec.logic.pac import differ, labels, output, points
from pacspec.logic.terms import INT, Term, Variable
from pacspec.logic.vocabulary import (
    QUANTITY,
    D,
    a,
    b,
    c,
    f,
    i,
    j,
    k,
    m,
    omega,
    p,
    q,
    r,
    t,
    u,
    x,
    xs,
    ys,
)

sides = Variable("sides", functions(INT, to=QUANTITY))

strip = define("strip", [c, f, t], c(x) & (f(x) <= t), at=[x])
"""The strip along one side of the target c: its points at which the function f is at most t."""

interior = define("interior", [c, f, t], c(x) & (f(x) < t), at=[x])
"""A strip of the target c without its inner edge: the points of c at which the function f is less
than t.
"""

lies_above = define("lies_above", [f, c, a], for_all(x, c(x), a <= f(x)))
"""The function f is at least a at every point of the concept c."""

is_side = define("is_side", [f, c], is_measurable(f) & exists(a, lies_above(f, c, a)))
"""The function f marks a side of the target c: it is measurable, and bounded below on c."""

reaches = define("reaches", [f, xs, ys, m, t], exists(j, within(j, m), ys(j), f(xs(j)) <= t))
"""One of the first m examples is positive, and the function f is at most t at its point."""

tightest = define(
    "tightest",
    [sides, k, xs, ys, m],
    for_all(i, within(i, k), reaches(sides(i), xs, ys, m, sides(i)(x))),
    at=[x],
)
"""The tightest fit to the positive examples: the points that have, on each of k sides, a positive
example at or beyond them.
"""


def _is_cut(width: Term) -> Term:
    return (D(strip(c, f, width)) >= p) & (D(interior(c, f, width)) <= p)


_wide_enough = define("wide_enough", [D, c, f, p], D(strip(c, f, t)) >= p, at=[t])
"""The set of the limits t for which the strip of the target c with f ≤ t has mass at least p."""

outer_strip = define("outer_strip", [D, c, f, p], c(x) & (D(interior(c, f, f(x))) <= p), at=[x])
"""The points of the target c that leave a mass of at most p strictly between themselves and the
side f.
"""

_strips = define("strips", [D, c, sides, p], outer_strip(D, c, sides(i), p), at=[i])
"""For each side of the target c, the strip of its points that leave a mass of at most p strictly
between themselves and that side.
"""

_unreached = define("unreached", [c, f, xs, ys, m], c(x) & ~reaches(f, xs, ys, m, f(x)), at=[x])
"""The part of the target c that lies beyond every positive example, at the side f."""

_gaps = define("gaps", [c, sides, xs, ys, m], _unreached(c, sides(i), xs, ys, m), at=[i])
"""For each side of the target c, the part of it that lies beyond every positive example."""

_WIDTHS = _wide_enough(D, c, f, p)
_FIT = tightest(sides, k, *SAMPLE)
_IS_INSIDE = for_all(x, _FIT(x), c(x))
_ALL_SIDES = for_all(i, within(i, k), is_side(sides(i), c))


@lemma
def narrowest_width_exists() -> Theorem:
    """If some strip along a side of the target has mass at least p > 0, then the widths of such
    strips have an infimum.
    """
    given = all_of(IS_DISTRIBUTION, p > 0, _WIDTHS(b), lies_above(f, c, a))
    bounded = prove(
        implies(given, _WIDTHS(t), a <= t),
        lies_above,
        _wide_enough,
        strip,
        extremes(MASS)(A=strip(c, f, t)),
    )
    found = exists(t, is_infimum(t, _WIDTHS))
    complete = prove(
        implies(given, found), bounded.for_all(t), REALS_ARE_COMPLETE(numbers=_WIDTHS, u=a)
    )
    return prove(
        implies(IS_DISTRIBUTION, p > 0, _WIDTHS(b), is_side(f, c), found),
        complete.for_all(a),
        is_side.definition,
    )


@lemma
def narrowest_width_is_a_cut() -> Theorem:
    """Take the infimum of the widths of the strips of mass at least p along one side. The strip of
    that width has mass at least p, and without its inner edge it has mass at most p.
    """
    close, least = near(f, u, r), is_infimum(u, _WIDTHS)
    given = all_of(IS_DISTRIBUTION, least, r > 0, D(close) <= q)
    infimum = is_infimum.definition(t=u, numbers=_WIDTHS)
    inside = prove(
        implies(given, D(interior(c, f, u)) < p + q),
        prove(
            implies(least, r > 0, D(strip(c, f, u - r)) < p),
            infimum,
            _wide_enough.definition(t=u - r),
        ),
        subadditive(MASS)(T=interior(c, f, u), A=strip(c, f, u - r), B=close),
        strip,
        interior,
        near,
    )
    wider = prove(
        implies(given, _WIDTHS(t), t < u + r, D(strip(c, f, u)) >= p - q),
        subadditive(MASS)(T=strip(c, f, t), A=strip(c, f, u), B=close),
        _wide_enough,
        strip,
        near,
    )
    approached = prove(implies(least, b > u, exists(t, _WIDTHS(t), t < b)), infimum)(b=u + r)
    outside = prove(implies(given, D(strip(c, f, u)) >= p - q), wider.for_all(t), approached)
    continuous = prove(implies(IS_DISTRIBUTION, is_continuous(D)), is_distribution.definition)
    small = prove(
        implies(is_continuous(D), is_measurable(f), q > 0, exists(r, r > 0, D(close) <= q)),
        is_continuous.definition,
        is_light_near.definition,
    )
    gaps = D(interior(c, f, u)) - p, (p - D(strip(c, f, u))) / 2
    return prove(
        implies(IS_DISTRIBUTION, is_measurable(f), least, _is_cut(u)),
        continuous,
        *(small(q=gap) for gap in gaps),
        inside(q=gaps[0]).for_all(r),
        outside(q=gaps[1]).for_all(r),
    )


@lemma
def strips_exist() -> Theorem:
    """In a target of mass at least p > 0, the points that leave a mass of at most p between
    themselves and a given side form a strip of mass at least p.
    """
    outer, given = outer_strip(D, c, f, p), all_of(IS_DISTRIBUTION, p > 0, is_side(f, c))
    beyond = interior(c, f, f(x))
    holds_the_cut = prove(
        implies(given, _is_cut(u), strip(c, f, u)(x), outer(x)),
        monotone(MASS)(A=beyond, B=interior(c, f, u)),
        *(outer_strip.definition, strip, interior),
    )
    at_a_cut = prove(
        implies(given, is_infimum(u, _WIDTHS), D(outer) >= p),
        narrowest_width_is_a_cut(),
        holds_the_cut.for_all(x),
        monotone(MASS)(A=strip(c, f, u), B=outer),
        is_side.definition,
    )
    with_a_width = prove(
        implies(given, _WIDTHS(b), D(outer) >= p), narrowest_width_exists(), at_a_cut.for_all(u)
    )
    holds_the_target = prove(
        implies(given, D(outer) < p, c(x), outer(x)),
        with_a_width(b=f(x)),
        _wide_enough.definition(t=f(x)),
        monotone(MASS)(A=beyond, B=strip(c, f, f(x))),
        *(outer_strip.definition, strip, interior),
    )
    return prove(
        implies(given, p <= D(c), D(outer) >= p),
        holds_the_target.for_all(x),
        monotone(MASS)(A=c, B=outer),
    )


@lemma
def a_hit_leaves_a_light_gap() -> Theorem:
    """If an example falls in the strip for the mass p along one side of the target, then the part
    of the target beyond every positive example at that side has mass at most p.
    """
    outer, gap, drawn = outer_strip(D, c, f, p), _unreached(c, f, *SAMPLE), draw(omega, j)
    is_hit, beyond = within(j, m) & outer(drawn), interior(c, f, f(drawn))
    inside = prove(
        implies(is_hit, gap(x), beyond(x)),
        _unreached.definition(**ON_THE_SAMPLE),
        reaches.definition(t=f(x), **ON_THE_SAMPLE),
        outer_strip.definition(x=drawn),
        interior.definition(t=f(drawn)),
        points.definition,
        labels.definition,
    )
    light = prove(
        implies(IS_DISTRIBUTION, is_hit, D(gap) <= p),
        inside.for_all(x),
        monotone(MASS)(A=gap, B=beyond),
        outer_strip.definition(x=drawn),
    )
    return prove(
        implies(IS_DISTRIBUTION, ~miss(outer, m)(omega), D(gap) <= p),
        light.for_all(j),
        miss.definition(T=outer),
    )


@lemma
def mistakes_lie_in_the_strips() -> Theorem:
    """If an example falls in the strip for the mass p along each of the k sides of a target of mass
    at least p, and the tightest fit lies inside the target, then its error is at most kp.
    """
    strips, gaps = _strips(D, c, sides, p), _gaps(c, sides, *SAMPLE)
    heavy = all_of(IS_DISTRIBUTION, p > 0, p <= D(c), _ALL_SIDES)
    given, cover = all_of(heavy, hits(D, strips, k, p, m)(omega)), MASS.union(gaps, k)
    light = prove(
        implies(given, within(i, k), D(gaps(i)) <= p),
        strips_exist()(f=sides(i)),
        a_hit_leaves_a_light_gap()(f=sides(i)),
        hits.definition(family=strips),
        _strips.definition,
        _gaps.definition(**ON_THE_SAMPLE),
    )
    in_a_gap = prove(
        gaps(i)(x) == (c(x) & ~reaches(sides(i), *SAMPLE, sides(i)(x))), _gaps, _unreached
    )
    covered = prove(
        implies(_IS_INSIDE, differ(_FIT, c)(x), cover(x)),
        in_a_gap.for_all(i),
        MASS.union.definition(family=gaps),
        tightest.definition(**ON_THE_SAMPLE),
        differ,
    )
    return prove(
        implies(given, _IS_INSIDE, k >= 0, D(differ(_FIT, c)) <= k * p),
        covered.for_all(x),
        light.for_all(i),
        monotone(MASS)(A=differ(_FIT, c), B=cover),
        union_of_light_sets(MASS)(family=gaps, b=p),
    )


@lemma
def tight_fits_are_accurate() -> Theorem:
    """If the tightest fit on k sides always lies inside the target, then after (k/ε) ln(k/δ)
    examples it has error at most ε with probability at least 1 − δ.
    """
    light = prove(
        implies(IS_DISTRIBUTION, _IS_INSIDE, D(differ(_FIT, c)) <= D(c)),
        differ,
        monotone(MASS)(A=differ(_FIT, c), B=c),
    )
    always = for_all(omega, (output(omega) == _FIT) & _IS_INSIDE)
    return by_regions(
        all_of(IS_DISTRIBUTION, k >= 1, _ALL_SIDES, always),
        _strips(D, c, sides, p),
        light,
        mistakes_lie_in_the_strips(),
        prove(implies(a >= 1, p > 0, p <= a * p))(a=k),
    )
