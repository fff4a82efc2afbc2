"""The hard distribution: k light points share a small mass equally, and one more has the rest."""

from pacproofs.foundations.uniform import (
    by_finite_support,
    gap,
    tally,
    uniform,
    uniform_is_additive,
    weights_of_listed_points,
)
from pacproofs.framework.lemmas import lemma
from pacproofs.framework.shorthand import function, induct, prove
from pacproofs.probability.finite_support import are_distinct, only
from pacspec.logic import Theorem, all_of, choice, define, exists, for_all, implies, real, within
from pacspec.logic.axioms import is_distribution, is_split, near
from pacspec.logic.finite_support import has_finite_support, listed
from pacspec.logic.pac import is_consistent
from pacspec.logic.shattering import P, gives, lie_in, shatters
from pacspec.logic.vocabulary import A, B, T, a, b, c, f, i, j, k, m, p, q, r, t, u, x, xs, y

skewed = define(
    "skewed", [xs, k, p], p * uniform(xs, k)(A) + choice(A(xs(k)), 1 - p, real(0)), at=[A]
)
"""The skewed distribution on a list of points: the first k share mass p equally, and the next has
mass 1 − p.
"""

_is_clear = define(
    "is_clear", [xs, f, u, r, m], (r > 0) & for_all(j, within(j, m), r <= gap(xs(j)))
)
"""The radius r is positive, and at each of the first m points of xs it is at most the distance of f
from u, taken as 1 where they are equal.
"""

SKEWED, LIGHT = skewed(xs, k, p), listed(xs, k)
_IN_RANGE = all_of(k >= 1, p >= 0, p <= 1)


@lemma
def shattered_points_are_distinct() -> Theorem:
    """The points of a shattered list are distinct."""
    alone = function(j, j == i)
    same = all_of(within(i, m), within(j, m), xs(i) == xs(j))
    apart = prove(
        implies(is_consistent(c, xs, alone, m), same, i == j),
        is_consistent.definition(h=c, ys=alone),
    )
    each = prove(
        implies(shatters(P, xs, m), same, i == j),
        apart.for_all(c),
        shatters.definition,
        gives.definition(ys=alone),
    )
    return prove(
        implies(shatters(P, xs, m), are_distinct(xs, m)),
        each.for_all(i, j),
        are_distinct.definition(atoms=xs, k=m),
    )


@lemma
def weights_under_the_skewed_distribution() -> Theorem:
    """Let k points share mass p, and one more have mass 1 − p. No region has negative mass, and a
    region has mass 0 if it holds none of the points, 1 if it holds all, and p if it holds just the
    first k.
    """
    share = uniform(xs, k)(A)
    scaled = prove(
        all_of(
            implies(p >= 0, a >= 0, p * a >= 0),
            implies(a == 0, p * a == 0),
            implies(a == 1, p * a == p),
        )
    )
    weights = all_of(
        SKEWED(A) >= 0,
        implies(for_all(j, within(j, k + 1), ~A(xs(j))), SKEWED(A) == 0),
        implies(for_all(j, within(j, k + 1), A(xs(j))), SKEWED(A) == 1),
        implies(for_all(j, within(j, k), A(xs(j))), ~A(xs(k)), SKEWED(A) == p),
    )
    return prove(
        implies(_IN_RANGE, weights),
        skewed.definition,
        scaled(a=share),
        weights_of_listed_points()(m=k),
    )


@lemma
def skewed_is_a_distribution() -> Theorem:
    """Mass p shared among k points, and 1 − p on another, make a distribution."""
    clear, close = _is_clear(xs, f, u, r, m), near(f, u, r)
    smaller = choice(gap(xs(m)) < r, gap(xs(m)), r)
    step = prove(
        implies(clear, exists(r, _is_clear(xs, f, u, r, m + 1))),
        _is_clear.definition,
        _is_clear.definition(r=smaller, m=m + 1),
    )
    radius = induct(m, exists(r, clear), _is_clear.definition(r=1, m=0), step.for_all(r))
    weights = weights_under_the_skewed_distribution()
    outside = prove(implies(r <= gap(x), ~close(x)), near.definition)(x=xs(j))
    weightless = prove(
        implies(_IN_RANGE, _is_clear(xs, f, u, r, k + 1), (r > 0) & (SKEWED(close) == 0)),
        _is_clear.definition(m=k + 1),
        weights(A=close),
        outside.for_all(j),
    )
    found = prove(
        implies(_IN_RANGE, exists(r, r > 0, SKEWED(close) == 0)),
        radius(m=k + 1),
        weightless.for_all(r),
    )
    whole, one, two = (uniform(xs, k)(each) for each in (T, A, B))
    additive = prove(
        implies(k >= 1, is_split(T, A, B, x), SKEWED(T) == SKEWED(A) + SKEWED(B)),
        uniform_is_additive()(m=k),
        prove(implies(t == a + b, p * t == p * a + p * b))(t=whole, a=one, b=two),
        *(skewed.definition(A=each) for each in (T, A, B)),
    )
    return by_finite_support(SKEWED, _IN_RANGE, found, total=weights, additive=additive)


@lemma
def skewed_lives_on_its_points() -> Theorem:
    """Mass p shared among k points, and 1 − p on another, make a distribution of finite support,
    which gives mass 1 to any space that holds those points.
    """
    support, weights = listed(xs, k + 1), weights_under_the_skewed_distribution()
    on_the_list = prove(
        implies(_IN_RANGE, SKEWED(support) == 1),
        weights(A=support),
        prove(implies(within(j, k + 1), support(xs(j))), listed).for_all(j),
    )
    in_space = implies(lie_in(xs, k + 1, T), SKEWED(T) == 1)
    return prove(
        implies(
            _IN_RANGE,
            all_of(
                is_distribution(SKEWED), has_finite_support(SKEWED), SKEWED(support) == 1, in_space
            ),
        ),
        skewed_is_a_distribution(),
        on_the_list,
        weights(A=T),
        lie_in.definition(m=k + 1),
        has_finite_support.definition(D=SKEWED),
    )


@lemma
def light_points_share_their_mass() -> Theorem:
    """Let k distinct points share mass p, and a different one have mass 1 − p. Then the first k
    have mass p together, and p/k each.
    """
    distinct, number = are_distinct(xs, k + 1), tally(xs, only(y), m)
    meaning = are_distinct.definition(atoms=xs, k=k + 1)
    last = prove(implies(distinct, ~LIGHT(xs(k))), meaning, listed)
    together = prove(
        implies(_IN_RANGE, distinct, SKEWED(LIGHT) == p),
        last,
        prove(implies(within(j, k), LIGHT(xs(j))), listed).for_all(j),
        weights_under_the_skewed_distribution()(A=LIGHT),
    )
    once = induct(
        m,
        implies(distinct, m <= k, within(i, k), xs(i) == y, number == choice(i < m, 1, 0)),
        tally.definition(A=only(y)),
        only.definition(x=xs(m)),
        meaning,
    )
    counted = prove(
        implies(distinct, LIGHT(y), tally(xs, only(y), k) == 1),
        once(m=k).for_all(i),
        listed.definition(m=k, x=y),
    )
    each = prove(
        implies(k >= 1, distinct, LIGHT(y), SKEWED(only(y)) == p / k),
        counted,
        last,
        only.definition(x=xs(k)),
        skewed.definition(A=only(y)),
        uniform.definition(m=k, A=only(y)),
        prove(
            implies(t >= 1, a == 1, b == a / t, p * b == p / t),
            prove(implies(t >= 1, b * t == 1, q * t == p, p * b == q))(q=p / t),
            *(prove(implies(t >= 1, each / t * t == each)) for each in (a, p)),
        )(t=k, a=tally(xs, only(y), k), b=uniform(xs, k)(only(y))),
    )
    equal = for_all(y, LIGHT(y), SKEWED(only(y)) == p / k)
    return prove(
        implies(_IN_RANGE, distinct, (SKEWED(LIGHT) == p) & equal), together, each.for_all(y)
    )
