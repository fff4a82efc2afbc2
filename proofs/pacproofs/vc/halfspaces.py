"""Halfspaces of ℝⁿ have VC dimension n + 1.

They shatter the unit vectors with the origin. With a last coordinate of 1 added to each point, they
become halfspaces through the origin of ℝⁿ⁺¹, which shatter no n + 2 vectors.
"""

from pacproofs.framework.lemmas import lemma
from pacproofs.framework.shorthand import function, induct, prove
from pacproofs.framework.theorems import definitions_in
from pacproofs.vc.gaussian_elimination import (
    separates,
    splits_freely,
    too_many_vectors_miss_a_labelling,
)
from pacproofs.vc.shattered_sets import by_labelling
from pacspec.logic import Theorem, choice, define, exists, implies, real, within
from pacspec.logic.classes import (
    HALFSPACES,
    dot,
    euclidean,
    halfspace,
    halfspaces,
    halfspaces_over,
    weights,
)
from pacspec.logic.pac import is_consistent
from pacspec.logic.shattering import gives, has_vc_dimension, shatters, vc_at_most
from pacspec.logic.vocabulary import T, a, c, i, j, k, m, n, t, x, xs, ys

_CLASS = HALFSPACES.members(n)

_unit = define("unit", [n, j], choice(within(i, n) & (i == j), real(1), 0), at=[i])
"""The unit vector of ℝⁿ along axis j, or the origin if there is no such axis."""

simplex = define("simplex", [n], _unit(n, j), at=[j])
"""The list of the n unit vectors of ℝⁿ, and then the origin."""

_followed_by = define("followed_by", [x, n, a], choice(i == n, a, x(i)), at=[i])
"""The first n coordinates of x, followed by the number a."""

_lifted = define("lifted", [xs, n], _followed_by(xs(j), n, 1), at=[j])
"""The points of xs, each with a 1 put after its first n coordinates."""


@lemma
def halfspaces_shatter_a_simplex() -> Theorem:
    """Halfspaces of ℝⁿ shatter the n unit vectors and the origin.

    Weights of ±1 label the unit vectors, and a threshold of 0 or 1 labels the origin.
    """
    signs, threshold = function(i, choice(ys(i), real(1), -1)), choice(ys(n), real(0), 1)
    chosen, point = halfspace(n, signs, threshold), _unit(n, j)
    picks = induct(
        k,
        implies(k <= n, dot(weights, point, k) == choice(within(j, k), weights(j), 0)),
        dot.definition(x=point, n=k),
        _unit.definition(i=k),
    )
    return by_labelling(
        _CLASS,
        simplex(n),
        n + 1,
        chosen,
        prove(_CLASS(chosen), halfspaces, halfspaces_over.definition(c=chosen)),
        picks(weights=signs, k=n),
        simplex.definition,
        halfspace.definition(weights=signs, t=threshold, x=point),
    )


@lemma
def a_threshold_is_one_more_weight() -> Theorem:
    """A halfspace's threshold is one more weight: w · x ≥ t exactly when (w, −t) · (x, 1) ≥ 0."""
    longer, point = _followed_by(weights, n, -t), _followed_by(x, n, 1)
    entries = _followed_by.definition(x=weights, a=-t), _followed_by.definition(a=1)
    same = induct(
        k,
        implies(k <= n, dot(longer, point, k) == dot(weights, x, k)),
        dot.definition(n=k),
        dot.definition(weights=longer, x=point, n=k),
        *(each(i=k) for each in entries),
    )
    return prove(
        implies(n >= 0, halfspace(n, weights, t)(x) == (dot(longer, point, n + 1) >= 0)),
        same(k=n),
        dot.definition(weights=longer, x=point),
        *(each(i=n) for each in entries),
        halfspace.definition,
    )


@lemma
def halfspaces_shatter_no_more() -> Theorem:
    """Halfspaces of ℝⁿ shatter no set of more than n + 1 points."""
    given, lifted = (n >= 0) & (m > n + 1), _lifted(xs, n)
    concept, longer = halfspace(n, weights, t), _followed_by(weights, n, -t)
    fits = is_consistent(concept, xs, ys, m)
    labelled = prove(
        implies(given, fits, within(j, n + 2), (dot(longer, lifted(j), n + 1) >= 0) == ys(j)),
        a_threshold_is_one_more_weight()(x=xs(j)),
        _lifted.definition,
        is_consistent.definition(h=concept),
    )
    separated = prove(
        implies(given, fits, separates(longer, lifted, ys, n + 1)),
        labelled.for_all(j),
        separates.definition(weights=longer, xs=lifted, n=n + 1),
    )
    found = exists(weights, separates(weights, lifted, ys, n + 1))
    by_a_concept = prove(
        implies(given, _CLASS(c), is_consistent(c, xs, ys, m), found),
        prove(implies(given, fits, found), separated).for_all(weights, t),
        halfspaces.definition,
        halfspaces_over.definition,
    )
    always = prove(
        implies(given, shatters(_CLASS, xs, m), found),
        by_a_concept.for_all(c),
        prove(
            implies(shatters(_CLASS, xs, m), gives(_CLASS, xs, ys, m)),
            shatters.definition(P=_CLASS),
        ),
        gives.definition(P=_CLASS),
    )
    return prove(
        implies(given, ~shatters(_CLASS, xs, m)),
        always.for_all(ys),
        splits_freely.definition(xs=lifted, n=n + 1),
        too_many_vectors_miss_a_labelling()(xs=lifted, n=n + 1),
    )


@lemma
def halfspaces_have_dimension_at_most_n_plus_one() -> Theorem:
    """On any space, halfspaces in n coordinates have VC dimension at most n + 1."""
    return prove(
        implies(n >= 0, vc_at_most(_CLASS, T, n + 1)),
        halfspaces_shatter_no_more()(m=n + 2).for_all(xs),
        vc_at_most.definition(P=_CLASS, d=n + 1),
    )


@lemma
def halfspaces_have_dimension_n_plus_one() -> Theorem:
    """Halfspaces of ℝⁿ have VC dimension n + 1."""
    in_space = prove(
        HALFSPACES.space(n)(simplex(n)(j)),
        prove(euclidean(n)(_unit(n, j)), euclidean.definition(x=_unit(n, j)), _unit),
        simplex.definition,
        definitions_in(HALFSPACES.space)[0],
    )
    return prove(
        implies(n >= 1, has_vc_dimension(HALFSPACES, n, n + 1)),
        in_space.for_all(j),
        halfspaces_shatter_a_simplex(),
        halfspaces_shatter_no_more().for_all(xs, m),
    )
