"""Every axiom, and what it is to be a distribution. Nothing else is taken on trust.

The reading that makes them true: `exp` and `ln` are the real functions; `is_measurable` means
Borel; and `probability(D, E)` is the chance of E when the draws are independent with law D, and
independent of the coins. Measurability of sets is not modelled: D and Pr weigh every set. That
loses no distribution, since a probability measure extends to a finitely additive one on all sets.
"""

from pacspec.logic.formulas import all_of, exists, for_all, functions, implies, within
from pacspec.logic.kernel import axiom, close_axioms, define
from pacspec.logic.terms import BOOL, INT, REAL, Symbol, Term, Variable
from pacspec.logic.vocabulary import (
    COINS,
    DISTRIBUTION,
    EVENT,
    OUTCOME,
    POINT,
    QUANTITY,
    A,
    B,
    D,
    E,
    F,
    G,
    T,
    a,
    b,
    f,
    i,
    j,
    m,
    omega,
    other,
    q,
    r,
    t,
    u,
    x,
)

# The real numbers.

exp = Symbol("exp", (REAL,), REAL)
"""The exponential function: exp(a) is e to the power a. The proofs know of it only what the axioms
say.
"""

ln = Symbol("ln", (REAL,), REAL)
"""The natural logarithm: for a > 0, ln(a) is the number whose exponential is a. Nothing is known of
it for a ≤ 0.
"""

EXP_OF_SUM = axiom("exp-of-sum", exp(a + b) == exp(a) * exp(b))
"""The exponential of a sum is the product of the exponentials."""

EXP_ABOVE_TANGENT = axiom("exp-above-tangent", 1 + a <= exp(a))
"""The exponential lies above its tangent at 0: 1 + a ≤ exp(a) for every real a."""

EXP_OF_LN = axiom("exp-of-ln", implies(a > 0, exp(ln(a)) == a))
"""The exponential undoes the logarithm: exp(ln a) = a for every a > 0."""

_numbers = Variable("numbers", functions(REAL, to=BOOL))
is_infimum = define(
    "is_infimum",
    [t, _numbers],
    for_all(a, _numbers(a), t <= a) & for_all(b, b > t, exists(a, _numbers(a), a < b)),
)
"""The number t is the infimum, or greatest lower bound, of a set of real numbers."""

REALS_ARE_COMPLETE = axiom(
    "reals-are-complete",
    implies(_numbers(b), for_all(a, _numbers(a), u <= a), exists(t, is_infimum(t, _numbers))),
)
"""Every non-empty set of real numbers that is bounded below has an infimum."""

# Distributions: Kolmogorov's rules, with countable additivity only where the proofs need it.

is_measurable = Symbol("is_measurable", (QUANTITY,), BOOL)
"""A real function of a point is Borel measurable. The proofs know only that multiples of
coordinates are, and sums and products of measurable functions.
"""

COORDINATES_ARE_MEASURABLE = axiom(
    "coordinates-are-measurable", implies(for_all(x, f(x) == a * x(i)), is_measurable(f))
)
"""A constant multiple of one coordinate of a point is a measurable function."""

_g = Variable("g", QUANTITY)
plus = define("plus", [f, _g], f(x) + _g(x), at=[x], written="({0} + {1})")
"""The sum of two real functions of a point: x ↦ f(x) + g(x)."""

times = define("times", [f, _g], f(x) * _g(x), at=[x], written="({0}·{1})")
"""The product of two real functions of a point: x ↦ f(x)·g(x)."""

SUMS_AND_PRODUCTS_ARE_MEASURABLE = axiom(
    "sums-and-products-are-measurable",
    implies(
        is_measurable(f),
        is_measurable(_g),
        is_measurable(plus(f, _g)) & is_measurable(times(f, _g)),
    ),
)
"""The sum and the product of two measurable functions are measurable."""


def is_split(whole: Term, first: Term, second: Term, element: Variable) -> Term:
    """`whole` is the disjoint union of `first` and `second`."""
    one, two = first(element), second(element)
    return for_all(element, (whole(element) == (one | two)) & ~(one & two))


near = define(
    "near",
    [f, u, r],
    all_of(u - r < f(x), f(x) < u + r, f(x) != u),
    at=[x],
    written="{{0 < |{0} − {1}| < {2}}}",
)
"""The points at which the function f is less than r away from u, but is not equal to u."""

is_light_near = define("is_light_near", [D, f, u, q], exists(r, r > 0, D(near(f, u, r)) <= q))
"""For some r > 0, the points with 0 < |f(x) − u| < r have mass at most q under D."""

is_continuous = define(
    "is_continuous", [D], for_all([f, u, q], is_measurable(f), q > 0, is_light_near(D, f, u, q))
)
"""For every measurable f and every u, the mass under D of the points with 0 < |f(x) − u| < r tends
to 0 with r. This is all of countable additivity that the proofs need, and it allows point masses.
"""

is_distribution = define(
    "is_distribution",
    [D],
    all_of(
        for_all(A, D(A) >= 0),
        for_all(A, for_all(x, A(x)), D(A) == 1),
        for_all([T, A, B], is_split(T, A, B, x), D(T) == D(A) + D(B)),
        is_continuous(D),
    ),
)
"""D is a probability distribution on points: no set has negative mass, the whole space has mass 1,
the masses of two disjoint sets add up, and the points with 0 < |f(x) − u| < r lose their mass as r
tends to 0, for every measurable f.
"""

# Independent draws.

draw = Symbol("draw", (OUTCOME, INT), POINT)
"""draw(ω, j) is the point that the outcome ω gives as draw number j, counting from 0."""

coins = Symbol("coins", (OUTCOME,), COINS)
"""coins(ω) is all the learner's own random choices on the outcome ω."""

probability = Symbol("Pr", (DISTRIBUTION, EVENT), REAL, written="Pr({0})[{1}]")
"""Pr(D)[E] is the probability of the event E, when the points are drawn independently from the
distribution D, and independently of the learner's coins.
"""

PROBABILITY_IS_NONNEGATIVE = axiom(
    "probability-is-nonnegative", implies(is_distribution(D), probability(D, E) >= 0)
)
"""When the draws come from a distribution, no event has a negative probability."""

PROBABILITY_IS_TOTAL = axiom(
    "probability-is-total",
    implies(is_distribution(D), for_all(omega, E(omega)), probability(D, E) == 1),
)
"""When the draws come from a distribution, an event that holds on every outcome has probability
1.
"""

PROBABILITY_IS_ADDITIVE = axiom(
    "probability-is-additive",
    implies(
        is_distribution(D),
        is_split(G, E, F, omega),
        probability(D, G) == probability(D, E) + probability(D, F),
    ),
)
"""When the draws come from a distribution, the probability of the union of two disjoint events is
the sum of their probabilities.
"""

is_decided_by = define(
    "is_decided_by",
    [E, m],
    for_all(
        [omega, other],
        coins(omega) == coins(other),
        for_all(j, within(j, m), draw(omega, j) == draw(other, j)),
        E(omega) == E(other),
    ),
)
"""The event E depends only on the learner's coins and the first m draws."""

DRAWS_ARE_INDEPENDENT = axiom(
    "draws-are-independent",
    implies(
        is_distribution(D),
        m >= 0,
        is_decided_by(E, m),
        for_all(omega, G(omega) == (E(omega) & T(draw(omega, m)))),
        probability(D, G) == probability(D, E) * D(T),
    ),
)
"""Each draw has the distribution D, and is independent of the coins and the earlier draws: if those
decide the event E, then E happens and the next draw lies in T with probability Pr[E]·D(T).
"""

close_axioms()
