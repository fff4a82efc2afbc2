"""Parity, and that a DNF for it needs 2ⁿ⁻¹ terms.

No term of such a DNF holds at two points of the cube. So the terms that reach into one half of a
subcube are not those that reach into the other, and their number doubles with each free bit.

Source: Introduction to the PAC Learning Framework, §3.2.
"""

from pacproofs.boolean.python_formulas import some_term, terms
from pacproofs.framework.lemmas import lemma
from pacspec.logic.classes import cube, literal, literals, meet, term
from pacspec.logic.expressions import power
from pacspec.logic.formulas import (
    all_of,
    choice,
    exists,
    for_all,
    implies,
    variables,
    within,
)
from pacspec.logic.kernel import Theorem, define, define_by_recursion, induct, prove
from pacspec.logic.pac import origin
from pacspec.logic.terms import as_term, substitute
from pacspec.logic.vocabulary import INDICES, S, a, i, j, k, m, n, x, y

S1, S2 = variables("S1 S2", INDICES)

parity = define_by_recursion(
    "parity", [x], m, base=as_term(False), step=lambda previous: previous(x) != (x(m) != 0)
)
"""The parity of a point: an odd number of its first m coordinates are not 0."""

IS_PARITY = for_all(x, cube(n)(x), some_term(n, terms, k)(x) == parity(x, n))

_is_parity = define("is_parity", [n, terms, k], IS_PARITY)
"""The DNF of the first k terms of a list equals parity at every point of {0, 1}ⁿ."""

_put = define("put", [x, j, a], choice(i == j, a, x(i)), at=[i])
"""The point x, with its coordinate j replaced by a."""

_agree = define("agree_from", [x, y, m], for_all(i, i >= m, x(i) == y(i)))
"""The points x and y agree in every coordinate from m on."""

_reaching = define(
    "reaching",
    [n, terms, x, m],
    exists(y, cube(n)(y), _agree(x, y, m), term(n, terms(j))(y)),
    at=[j],
)
"""The terms of a list that hold somewhere in the subcube around x in which the first m bits are
free.
"""

tally = define_by_recursion(
    "tally", [S], k, base=as_term(0), step=lambda previous: previous(S) + choice(S(k), 1, 0)
)
"""The number of members of the set S among 0, …, k − 1."""

_GIVEN = _is_parity(n, terms, k)

_ones = define("ones", [x], x(i) != 0, at=[i])
"""The places at which the point x is not 0."""


@lemma
def parity_counts_the_ones() -> Theorem:
    """The parity of n bits is the number of ones among them, modulo 2."""
    return induct(
        n,
        parity(x, n) == (tally(_ones(x), n) % 2 == 1),
        parity.definition(m=n),
        tally.definition(S=_ones(x), k=n),
        _ones.definition(i=n),
    )


@lemma
def tallies_are_bounded() -> Theorem:
    """A set holds at most k of the numbers below k, and at least one if it holds j."""
    count = tally(S, k)
    bounds = all_of(count >= 0, count <= k, implies(within(j, k), S(j), count >= 1))
    return induct(k, bounds, tally.definition)


@lemma
def tallies_add() -> Theorem:
    """A set is at least as large as two disjoint parts of it together."""
    parts = for_all(j, within(j, k), implies(S1(j) | S2(j), S(j)) & ~(S1(j) & S2(j)))
    return induct(
        k,
        implies(parts, tally(S1, k) + tally(S2, k) <= tally(S, k)),
        *(tally.definition(S=each) for each in (S, S1, S2)),
    )


@lemma
def one_bit_flips_parity() -> Theorem:
    """Replacing a coordinate of a point changes the parity of its first m bits exactly when that
    coordinate is among them, and changes between zero and non-zero.
    """
    changed = within(j, m) & ((a != 0) != (x(j) != 0))
    return induct(
        m,
        parity(_put(x, j, a), m) == (parity(x, m) != changed),
        parity.definition,
        parity.definition(x=_put(x, j, a)),
        _put.definition(i=m),
    )


@lemma
def bits_stay_in_the_cube() -> Theorem:
    """Setting one of the n coordinates to 0 or 1 gives another point of the cube."""
    is_bit = (a == 0) | (a == 1)
    return prove(implies(cube(n)(x), within(j, n), is_bit, cube(n)(_put(x, j, a))), cube, _put)


@lemma
def terms_allow_mixing() -> Theorem:
    """A term that holds at x and at y still holds when x takes a coordinate from y."""
    mixed = _put(x, m, y(m))
    each = prove(
        implies(literals()(i)(x), literals()(i)(y), literals()(i)(mixed)),
        literals.definition,
        *(literal.definition(x=point) for point in (x, y, mixed)),
        _put.definition(j=m, a=y(m), i=i // 2),
    )
    return prove(
        implies(term(n, S)(x), term(n, S)(y), term(n, S)(mixed)),
        each.for_all(i),
        term.definition,
        *(meet.definition(features=literals(), k=2 * n, x=point) for point in (x, y, mixed)),
    )


@lemma
def each_term_holds_at_one_point() -> Theorem:
    """Each term of a DNF for parity holds at no more than one point of the cube."""
    holds, mixed = term(n, terms(j)), _put(x, m, y(m))
    odd = prove(
        implies(_GIVEN, within(j, k), cube(n)(x), holds(x), parity(x, n)),
        _is_parity.definition,
        some_term.definition,
    )
    bit = prove(implies(cube(n)(x), (x(m) == 0) | (x(m) == 1)), cube.definition)
    both = cube(n)(x), cube(n)(y), holds(x), holds(y)
    return prove(
        implies(_GIVEN, within(j, k), within(m, n), *both, x(m) == y(m)),
        odd,
        odd(x=mixed),
        bit,
        bit(x=y),
        terms_allow_mixing()(S=terms(j)),
        bits_stay_in_the_cube()(j=m, a=y(m)),
        one_bit_flips_parity()(j=m, a=y(m), m=n),
    )


@lemma
def every_edge_is_reached() -> Theorem:
    """In a DNF for parity, some term holds at one of any two points that differ in the
    first bit.
    """
    reaching, end = _reaching(n, terms, x, 1), _put(x, 0, a)
    reaches = prove(
        implies(cube(n)(end), term(n, terms(j))(end), reaching(j)),
        prove(_agree(x, end, 1), _agree, _put),
        _reaching.definition(m=1),
    )
    counted = prove(
        implies(within(j, k), cube(n)(end), term(n, terms(j))(end), tally(reaching, k) >= 1),
        reaches,
        tallies_are_bounded()(S=reaching),
    )
    covered = prove(
        implies(_GIVEN, cube(n)(end), parity(end, n), tally(reaching, k) >= 1),
        counted.for_all(j),
        _is_parity.definition,
        some_term.definition(x=end),
    )
    facts = covered, bits_stay_in_the_cube()(j=0), one_bit_flips_parity()(j=0, m=n)
    return prove(
        implies(_GIVEN, n >= 1, cube(n)(x), tally(reaching, k) >= 1),
        *(fact(a=bit) for fact in facts for bit in (0, 1)),
    )


@lemma
def halves_share_no_term() -> Theorem:
    """In a DNF for parity, a subcube meets at least as many terms as its two halves together."""
    whole, half = _reaching(n, terms, x, m + 1), _put(x, m, a)
    low, high = (_reaching(n, terms, _put(x, m, bit), m) for bit in (0, 1))
    wider = prove(
        implies(_agree(half, y, m), _agree(x, y, m + 1) & (y(m) == a)),
        _agree,
        _put,
        _put.definition(j=m, i=m),
    )
    inside = prove(
        implies(_reaching(n, terms, half, m)(j), whole(j)),
        wider.for_all(y),
        _reaching.definition(x=half),
        _reaching.definition(m=m + 1),
    )
    apart = prove(
        implies(_GIVEN, within(j, k), within(m, n), ~(low(j) & high(j))),
        each_term_holds_at_one_point().for_all(x, y),
        *(wider(a=bit).for_all(y) for bit in (0, 1)),
        *(_reaching.definition(x=_put(x, m, bit)) for bit in (0, 1)),
    )
    return prove(
        implies(_GIVEN, k >= 0, within(m, n), tally(low, k) + tally(high, k) <= tally(whole, k)),
        tallies_add()(S=whole, S1=low, S2=high),
        apart.for_all(j),
        *(inside(a=bit).for_all(j) for bit in (0, 1)),
    )


@lemma
def parity_needs_many_terms() -> Theorem:
    """A DNF that equals parity on n bits has at least 2ⁿ⁻¹ terms."""
    given, many = _GIVEN & (k >= 0), tally(_reaching(n, terms, x, m + 1), k) >= power(2, m)
    crowded = define("crowded", [n, terms, k, m], for_all(x, cube(n)(x), many))
    """Each subcube in which the first m + 1 bits are free meets at least 2ᵐ of the k terms."""
    used = prove(implies(crowded(n, terms, k, m), cube(n)(x), many), crowded.definition)
    start = prove(
        implies(given, n >= 1, cube(n)(x), substitute(many, {m: as_term(0)})),
        every_edge_is_reached(),
        power.definition(a=2, m=0),
    )
    step = prove(
        implies(
            given,
            within(m, n - 1),
            crowded(n, terms, k, m),
            cube(n)(x),
            substitute(many, {m: m + 1}),
        ),
        halves_share_no_term()(m=m + 1),
        *(used(x=_put(x, m + 1, bit)) for bit in (0, 1)),
        *(bits_stay_in_the_cube()(j=m + 1, a=bit) for bit in (0, 1)),
        power.definition(a=2),
    )
    doubling = induct(
        m,
        implies(given, m < n, crowded(n, terms, k, m)),
        start.for_all(x),
        step.for_all(x),
        crowded.definition(m=0),
        crowded.definition(m=m + 1),
    )
    counted = prove(
        implies(n >= 1, given, k >= power(2, n - 1)),
        doubling(m=n - 1),
        used(m=n - 1, x=origin()),
        prove(cube(n)(origin()), cube, origin),
        tallies_are_bounded()(S=_reaching(n, terms, origin(), n)),
    )
    return prove(
        implies(n >= 1, k >= 0, IS_PARITY, k >= power(2, n - 1)), counted, _is_parity.definition
    )
