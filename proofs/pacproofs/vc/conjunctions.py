"""Conjunctions over n variables have VC dimension n, or 2 when n = 1.

Each point of a shattered set needs a literal that rejects it alone. Among three or more points,
no two of these literals can read the same variable.
"""

from pacproofs.framework.lemmas import lemma
from pacproofs.framework.shorthand import function, induct, prove
from pacproofs.framework.theorems import definitions_in
from pacproofs.vc.shattered_sets import by_labelling
from pacspec.logic import (
    INT,
    Theorem,
    all_of,
    choice,
    choose,
    define,
    for_all,
    functions,
    implies,
    real,
    variables,
    within,
)
from pacspec.logic.classes import (
    CONJUNCTIONS,
    conjunctions,
    conjunctions_over,
    cube,
    literal,
    literals,
    meet,
    term,
)
from pacspec.logic.pac import is_consistent
from pacspec.logic.shattering import gives, has_vc_dimension, shatters
from pacspec.logic.vocabulary import S, c, i, j, k, m, n, x, xs, ys

(hole,) = variables("hole", functions(INT, to=INT))

_CLASS = CONJUNCTIONS.members(n)

_fits_apart = define(
    "fits_apart",
    [hole, n],
    for_all(j, within(j, n + 1), within(hole(j), n))
    & for_all([i, j], within(i, n + 1), within(j, n + 1), hole(i) == hole(j), i == j),
)
"""Each of n + 1 pigeons has one of n holes to itself."""

_rejects_alone = define(
    "rejects_alone", [i, xs, m, k], for_all(j, within(j, m), literal(i)(xs(j)) == (j != k))
)
"""Of the first m points of xs, literal i is false at point k, and true at all the others."""

_rejecter = choose("rejecter", [n, xs, m, k], i, within(i, 2 * n) & _rejects_alone(i, xs, m, k))
"""A literal over n variables that is false at point k, and true at the others of the first m points
of xs, if there is one.
"""

_all_ones_but = define("all_ones_but", [n, j], choice(within(i, n) & (i != j), real(1), 0), at=[i])
"""The point of n bits that are all 1, except bit j."""

_corners = define("corners", [n], _all_ones_but(n, j), at=[j])
"""The list of the points of n bits in which point j has a 0 at place j alone."""


@lemma
def pigeonhole() -> Theorem:
    """The pigeonhole principle: n + 1 pigeons do not fit in n holes, one to a hole."""
    moved = function(j, choice(hole(j) == n, hole(n + 1), hole(j)))
    fewer = prove(
        implies(n >= 0, _fits_apart(hole, n + 1), _fits_apart(moved, n)),
        _fits_apart.definition(n=n + 1),
        _fits_apart.definition(hole=moved),
    )
    none = prove(
        ~_fits_apart(hole, 0),
        _fits_apart.definition(n=0),
        prove(implies(within(hole(0), 0), False)),
    )
    return induct(n, ~_fits_apart(hole, n), none, fewer, at=[{hole: moved}])


@lemma
def a_term_is_its_literals() -> Theorem:
    """Any set of literals over n variables gives a concept of the class of conjunctions, which
    holds exactly where each of those literals does.
    """
    holds = for_all(i, within(i, 2 * n), S(i), literal(i)(x))
    member = prove(_CLASS(term(n, S)), conjunctions, conjunctions_over.definition(c=term(n, S)))
    return prove(_CLASS(term(n, S)) & (term(n, S)(x) == holds), member, term, meet, literals)


@lemma
def some_literal_rejects_each_point_alone() -> Theorem:
    """For each point of a set that conjunctions shatter, some literal is false there and true at
    the other points.
    """
    labelling, chosen = function(j, j != k), _rejecter(n, xs, m, k)
    found = within(chosen, 2 * n) & _rejects_alone(chosen, xs, m, k)
    fits, meaning = is_consistent(term(n, S), xs, labelling, m), a_term_is_its_literals()
    labelled = prove(
        implies(fits, within(j, m), term(n, S)(xs(j)) == (j != k)),
        is_consistent.definition(h=term(n, S), ys=labelling),
    )
    rejects = all_of(fits, within(i, 2 * n), S(i), ~literal(i)(xs(k)))
    elsewhere = prove(
        implies(rejects, within(j, m), literal(i)(xs(j)) == (j != k)), labelled, meaning(x=xs(j))
    )
    alone = prove(
        implies(rejects, found),
        elsewhere.for_all(j),
        _rejects_alone.definition,
        _rejecter.definition,
    )
    by_a_term = prove(
        implies(fits, within(k, m), found), alone.for_all(i), labelled(j=k), meaning(x=xs(k))
    )
    by_a_concept = prove(
        implies(_CLASS(c), is_consistent(c, xs, labelling, m), within(k, m), found),
        by_a_term.for_all(S),
        conjunctions.definition,
        conjunctions_over.definition,
    )
    return prove(
        implies(shatters(_CLASS, xs, m), within(k, m), found),
        by_a_concept.for_all(c),
        shatters.definition(P=_CLASS),
        gives.definition(P=_CLASS, ys=labelling),
    )


@lemma
def conjunctions_shatter_no_more() -> Theorem:
    """Conjunctions over n variables shatter no set of three or more points that has more than n."""
    given = all_of(shatters(_CLASS, xs, m), m >= 3, m > n)
    variable = function(k, _rejecter(n, xs, m, k) // 2)
    one, two = (_rejecter(n, xs, m, each) for each in (i, j))
    third = choice((i != 0) & (j != 0), 0, choice((i != 1) & (j != 1), 1, 2))
    rejects = some_literal_rejects_each_point_alone()
    at_a_point = prove(
        implies(_rejects_alone(i, xs, m, k), within(j, m), literal(i)(xs(j)) == (j != k)),
        _rejects_alone.definition,
    )
    cases = [(each, own, place) for each, own in ((one, i), (two, j)) for place in (i, third)]
    apart = prove(
        implies(given, within(i, n + 1), within(j, n + 1), variable(i) == variable(j), i == j),
        *(rejects(k=each) for each in (i, j)),
        *(at_a_point(i=each, k=own, j=place) for each, own, place in cases),
        *(literal.definition(i=each, x=xs(place)) for each, _, place in cases),
    )
    inside = prove(implies(given, within(j, n + 1), within(variable(j), n)), rejects(k=j))
    return prove(
        implies(n >= 0, m >= 3, m > n, ~shatters(_CLASS, xs, m)),
        apart.for_all(i, j),
        inside.for_all(j),
        pigeonhole()(hole=variable),
        _fits_apart.definition(hole=variable),
    )


@lemma
def conjunctions_shatter_n_corners() -> Theorem:
    """Conjunctions over n variables shatter the n points that have exactly one 0.

    Take the variable xⱼ for each negative point j.
    """
    chosen, point = function(i, (i % 2 == 0) & ~ys(i // 2)), _corners(n)(j)
    value = prove(
        implies(within(i, 2 * n), i % 2 == 0, literal(i)(point) == (i != 2 * j)),
        literal.definition(x=point),
        _corners.definition,
        _all_ones_but.definition(i=i // 2),
    )
    meaning = a_term_is_its_literals()(S=chosen, x=point)
    return by_labelling(
        _CLASS, _corners(n), n, term(n, chosen), meaning, value.for_all(i), value(i=2 * j)
    )


@lemma
def one_variable_shatters_both_points() -> Theorem:
    """Conjunctions over one variable shatter the points 0 and 1.

    The four labellings come from x₁, ¬x₁, true and false.
    """
    chosen, point = function(i, ~ys(i)), _corners(1)(j)
    values = [
        prove(
            implies(within(j, 2), literal(each)(point) == (j != each)),
            literal.definition(i=each, x=point),
            _corners.definition(n=1),
            _all_ones_but.definition(n=1, i=0),
        )
        for each in (0, 1)
    ]
    meaning = a_term_is_its_literals()(n=1, S=chosen, x=point)
    return by_labelling(CONJUNCTIONS.members(1), _corners(1), 2, term(1, chosen), meaning, *values)


@lemma
def conjunctions_have_dimension_n() -> Theorem:
    """Conjunctions over n ≥ 2 variables have VC dimension n. Over one variable it is 2."""
    point = _all_ones_but(n, j)
    in_space = prove(
        CONJUNCTIONS.space(n)(_corners(n)(j)),
        prove(cube(n)(point), cube.definition(x=point), _all_ones_but),
        _corners.definition,
        definitions_in(CONJUNCTIONS.space)[0],
    )
    many = prove(
        implies(n >= 2, has_vc_dimension(CONJUNCTIONS, n, n)),
        in_space.for_all(j),
        conjunctions_shatter_n_corners(),
        conjunctions_shatter_no_more().for_all(xs, m),
    )
    one = prove(
        has_vc_dimension(CONJUNCTIONS, 1, 2),
        in_space(n=1).for_all(j),
        one_variable_shatters_both_points(),
        conjunctions_shatter_no_more()(n=1).for_all(xs, m),
    )
    return prove(many.formula & one.formula, many, one)
