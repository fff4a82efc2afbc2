"""No n + 1 vectors of ℝⁿ get every labelling from halfspaces through the origin.

The proof is Gaussian elimination. Subtract multiples of one vector from the others, to clear their
last coordinate. If all of the vectors were shattered, so are the others, in one dimension less.
"""

from pacproofs.framework.lemmas import lemma
from pacproofs.framework.shorthand import function, induct, prove
from pacspec.logic import (
    Term,
    Theorem,
    all_of,
    choice,
    choose,
    define,
    exists,
    for_all,
    implies,
    variables,
    within,
)
from pacspec.logic.classes import dot, weights
from pacspec.logic.vocabulary import POINT, a, b, i, j, k, label, n, p, q, r, t, u, x, xs, y, ys

above, below = variables("above below", POINT)

mix = define("mix", [a, x, b, y], a * x(i) + b * y(i), at=[i])
"""The linear combination ax + by of two vectors."""

separates = define(
    "separates",
    [weights, xs, ys, n],
    for_all(j, within(j, n + 1), (dot(weights, xs(j), n) >= 0) == ys(j)),
)
"""The halfspace of ℝⁿ through the origin with the given weights gives the first n + 1 vectors of xs
the labels ys.
"""

splits_freely = define(
    "splits_freely", [xs, n], for_all(ys, exists(weights, separates(weights, xs, ys, n)))
)
"""Halfspaces of ℝⁿ through the origin give the first n + 1 vectors of xs every labelling."""

_is_pivot = define(
    "is_pivot",
    [xs, n, k],
    within(k, n + 2) & ((xs(k)(n) != 0) | for_all(j, within(j, n + 2), xs(j)(n) == 0)),
)
"""Among n + 2 vectors, vector k is a pivot: its coordinate n is not 0, unless that of every one of
them is.
"""


def _source(place: Term) -> Term:
    """The last vector takes the place of the pivot."""
    return choice(place == k, n + 1, place)


_multiple = define("multiple", [x, y, n], choice(y(n) == 0, 0, -x(n) / y(n)))
"""The multiple of the vector y that clears coordinate n of x when it is added to x, or 0 if that
coordinate of y is 0.
"""

_FACTOR = _multiple(xs(_source(j)), xs(k), n)
_reduced = define("reduced", [xs, n, k], mix(1, xs(_source(j)), _FACTOR, xs(k)), at=[j])
"""One step of Gaussian elimination: the n + 1 vectors other than the pivot k, each with a multiple
of the pivot added to clear its coordinate n.
"""

_extended = define(
    "extended", [ys, n, k, label], choice(j == k, label, ys(choice(j == n + 1, k, j))), at=[j]
)
"""A labelling of n + 1 vectors, extended to n + 2: place k gets the given label, and its old label
moves to the last place.
"""

_REDUCED = _reduced(xs, n, k)


@lemma
def dot_is_symmetric() -> Theorem:
    """The inner product is symmetric: x · y = y · x."""
    return induct(
        n,
        dot(x, y, n) == dot(y, x, n),
        dot.definition(weights=x, x=y),
        dot.definition(weights=y),
    )


@lemma
def dot_is_linear() -> Theorem:
    """The inner product is linear: w · (ax + by) = a(w · x) + b(w · y)."""
    both = mix(a, x, b, y)
    one, two = dot(weights, x, n), dot(weights, y, n)
    next_one, next_two = dot(weights, x, n + 1), dot(weights, y, n + 1)
    scaled = prove(implies(q == p + r * t, a * q == a * p + a * (r * t)))
    distributed = prove(implies(p == a * t + b * u, r * p == a * (r * t) + b * (r * u)))
    step = prove(
        implies(
            n >= 0,
            dot(weights, both, n) == a * one + b * two,
            dot(weights, both, n + 1) == a * next_one + b * next_two,
        ),
        scaled(p=one, q=next_one, r=weights(n), t=x(n)),
        scaled(a=b, p=two, q=next_two, r=weights(n), t=y(n)),
        distributed(p=both(n), r=weights(n), t=x(n), u=y(n)),
        mix.definition(i=n),
        *(dot.definition(x=each) for each in (x, y, both)),
    )
    goal = dot(weights, both, n) == a * one + b * two
    start = prove(implies(n == 0, goal), *(dot.definition(x=each) for each in (x, y, both)))
    return induct(n, goal, start, step)


@lemma
def elimination_keeps_inner_products() -> Theorem:
    """If w is orthogonal to the pivot, then a step of Gaussian elimination, which clears the last
    coordinate, changes no vector's inner product with w.
    """
    source, pivot, result = xs(_source(j)), xs(k), _REDUCED(j)
    given = all_of(n >= 0, _is_pivot(xs, n, k), within(j, n + 1))
    cancels = prove(
        implies((y(n) != 0) | (x(n) == 0), mix(1, x, _multiple(x, y, n), y)(n) == 0),
        _multiple.definition,
        mix.definition(a=1, b=_multiple(x, y, n), i=n),
    )
    cleared = prove(
        implies(given, result(n) == 0),
        cancels(x=source, y=pivot),
        _reduced.definition,
        _is_pivot.definition,
    )
    shorter = prove(
        implies(n >= 0, x(n) == 0, dot(weights, x, n + 1) == dot(weights, x, n)), dot.definition
    )
    unchanged = prove(
        implies(
            n >= 0, dot(weights, y, n) == 0, dot(weights, mix(1, x, b, y), n) == dot(weights, x, n)
        ),
        dot_is_linear()(a=1),
    )
    return prove(
        implies(
            given,
            dot(weights, pivot, n + 1) == 0,
            dot(weights, result, n) == dot(weights, source, n + 1),
        ),
        cleared,
        shorter(x=result),
        unchanged(x=source, b=_FACTOR, y=pivot, n=n + 1),
        _reduced.definition,
    )


@lemma
def a_mixture_passes_through_the_pivot() -> Theorem:
    """Two halfspaces through the origin that disagree at y mix to one with y on its boundary, which
    agrees with them wherever they agree.
    """
    high, low = dot(above, y, n), dot(below, y, n)
    mixed = mix(-low, above, high, below)
    value = prove(
        implies(n >= 0, dot(mixed, x, n) == -low * dot(above, x, n) + high * dot(below, x, n)),
        dot_is_linear()(weights=x, a=-low, x=above, b=high, y=below),
        *(dot_is_symmetric()(y=each) for each in (mixed, above, below)),
    )
    same_sign = prove(
        implies(a >= 0, b < 0, (p >= 0) == (q >= 0), (-b * p + a * q >= 0) == (p >= 0))
    )
    one, two = dot(above, x, n), dot(below, x, n)
    keeps = implies((one >= 0) == (two >= 0), (dot(mixed, x, n) >= 0) == (one >= 0))
    return prove(
        implies(n >= 0, high >= 0, low < 0, (dot(mixed, y, n) == 0) & keeps),
        value,
        prove(implies(n >= 0, dot(mixed, y, n) == 0), value(x=y)),
        same_sign(a=high, b=low, p=one, q=two),
    )


@lemma
def elimination_keeps_every_labelling() -> Theorem:
    """If halfspaces through the origin of ℝⁿ⁺¹ give n + 2 vectors every labelling, then those of ℝⁿ
    give every labelling to the n + 1 that a step of Gaussian elimination leaves.
    """
    sides = {above: _extended(ys, n, k, True), below: _extended(ys, n, k, False)}
    pivot, source = xs(k), xs(_source(j))
    mixed = mix(-dot(below, pivot, n + 1), above, dot(above, pivot, n + 1), below)
    ready = (n >= 0) & _is_pivot(xs, n, k)
    given = all_of(ready, *(separates(one, xs, two, n + 1) for one, two in sides.items()))
    labelled = prove(
        implies(
            separates(weights, xs, ys, n), within(j, n + 1), (dot(weights, xs(j), n) >= 0) == ys(j)
        ),
        separates.definition,
    )
    cases = [(one, two, place) for one, two in sides.items() for place in (k, _source(j))]
    each = prove(
        implies(given, within(j, n + 1), (dot(mixed, _REDUCED(j), n) >= 0) == ys(j)),
        prove(implies(ready, within(k, n + 2)), _is_pivot.definition),
        *(labelled(weights=one, ys=two, j=place, n=n + 1) for one, two, place in cases),
        *(
            _extended.definition(label=side, j=place)
            for side in (True, False)
            for place in (k, _source(j))
        ),
        a_mixture_passes_through_the_pivot()(x=source, y=pivot, n=n + 1),
        elimination_keeps_inner_products()(weights=mixed),
    )
    separated = prove(
        implies(given, separates(mixed, _REDUCED, ys, n)),
        each.for_all(j),
        separates.definition(weights=mixed, xs=_REDUCED),
    )
    found = exists(weights, separates(weights, _REDUCED, ys, n))
    available = prove(
        implies(splits_freely(xs, n), exists(weights, separates(weights, xs, ys, n))),
        splits_freely.definition,
    )
    always = prove(
        implies(ready, splits_freely(xs, n + 1), found),
        prove(implies(given, found), separated).for_all(above, below),
        *(available(ys=each, n=n + 1) for each in sides.values()),
    )
    return prove(
        implies(ready, splits_freely(xs, n + 1), splits_freely(_REDUCED, n)),
        always.for_all(ys),
        splits_freely.definition(xs=_REDUCED),
    )


@lemma
def too_many_vectors_miss_a_labelling() -> Theorem:
    """Halfspaces through the origin of ℝⁿ do not give n + 1 vectors every labelling."""
    negative = function(j, False)
    start = prove(
        ~splits_freely(xs, 0),
        prove(
            ~separates(weights, xs, negative, 0),
            separates.definition(ys=negative, n=0),
            dot.definition(x=xs(0)),
        ).for_all(weights),
        prove(
            implies(splits_freely(xs, 0), exists(weights, separates(weights, xs, ys, 0))),
            splits_freely.definition(n=0),
        )(ys=negative),
    )
    pivot = choose("pivot", [xs, n], k, _is_pivot(xs, n, k))
    """The number of some pivot among n + 2 vectors: one whose coordinate n is not 0, unless that of
    every one of them is.
    """
    nonzero = prove(
        implies(within(j, n + 2), xs(j)(n) != 0, _is_pivot(xs, n, pivot(xs, n))),
        _is_pivot.definition(k=j),
        pivot.definition,
    )
    found = prove(
        implies(n >= 0, _is_pivot(xs, n, pivot(xs, n))),
        nonzero.for_all(j),
        _is_pivot.definition(k=0),
        pivot.definition,
    )
    return induct(
        n,
        ~splits_freely(xs, n),
        start,
        found,
        elimination_keeps_every_labelling()(k=pivot(xs, n)),
        at=[{xs: _reduced(xs, n, pivot(xs, n))}],
    )
