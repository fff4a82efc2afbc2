"""The sum C(m, 0) + … + C(m, d) obeys Pascal's rule, and is at most (em/d)^d."""

from pacproofs.foundations.exponential import (
    powers_are_monotone,
    powers_are_nonnegative,
    powers_of_exp,
    products_are_monotone,
)
from pacproofs.framework.lemmas import lemma
from pacproofs.framework.shorthand import induct, prove
from pacproofs.probability.binomials import binomials_vanish_outside
from pacspec.logic import Theorem, all_of, implies, real
from pacspec.logic.axioms import EXP_ABOVE_TANGENT, exp
from pacspec.logic.binomials import binomial, sum_of
from pacspec.logic.expressions import power
from pacspec.logic.shattering import d, pascal_row, sauer_bound
from pacspec.logic.vocabulary import a, b, m, p, q, r, t, u

POLYNOMIAL = power(exp(1) * m / d, d)
"""(em/d)^d."""


@lemma
def the_empty_sum_is_zero() -> Theorem:
    """Sauer's bound C(m, 0) + … + C(m, d) is 0 at d = −1, where it has no terms."""
    return prove(
        sauer_bound(-1, m) == 0,
        sauer_bound.definition(d=-1),
        sum_of.definition(terms=pascal_row(m)),
    )


@lemma
def the_bound_gains_a_term() -> Theorem:
    """Sauer's bound C(m, 0) + … + C(m, d) is the bound at d − 1, plus C(m, d)."""
    return prove(
        implies(d >= 0, sauer_bound(d, m) == sauer_bound(d - 1, m) + binomial(d, m)),
        sauer_bound.definition,
        sauer_bound.definition(d=d - 1),
        sum_of.definition(terms=pascal_row(m), m=d),
        pascal_row.definition(j=d),
    )


@lemma
def the_bound_on_no_points_is_one() -> Theorem:
    """Sauer's bound C(m, 0) + … + C(m, d) is 1 at m = 0."""
    return induct(
        d,
        sauer_bound(d, 0) == 1,
        the_empty_sum_is_zero()(m=0),
        *(the_bound_gains_a_term()(d=each, m=0) for each in (d, d + 1)),
        *(binomial.definition(k=each) for each in (d, d + 1)),
    )


@lemma
def the_bound_obeys_pascal() -> Theorem:
    """Sauer's bound for d and m + 1 is the sum of the bounds for m at d and at d − 1."""
    return induct(
        d,
        implies(m >= 0, sauer_bound(d, m + 1) == sauer_bound(d, m) + sauer_bound(d - 1, m)),
        binomials_vanish_outside()(k=-1),
        *(the_empty_sum_is_zero()(m=each) for each in (m, m + 1)),
        *(the_bound_gains_a_term()(d=one, m=two) for one in (d, d + 1) for two in (m, m + 1)),
        *(binomial.definition(k=each) for each in (d, d + 1)),
    )


@lemma
def the_bound_is_below_a_product_of_powers() -> Theorem:
    """Sauer's bound C(m, 0) + … + C(m, d) is at most rᵈ(1 + 1/r)ᵐ, for each r ≥ 1.

    This follows from Pascal's rule.
    """
    given = (r >= 1) & (r * q == 1)
    now, lower, growth = power(r, d), power(r, d - 1), power(1 + q, m)
    positive = prove(implies(given, q > 0))
    large = induct(
        d,
        implies(r >= 1, now >= 1),
        power.definition(a=r, m=d),
        products_are_monotone()(a=1, b=now, p=1, q=r),
    )
    signs = prove(
        implies(given, m >= 0, d >= 0, now * growth * q >= 0),
        prove(implies(a >= 1, b >= 0, q > 0, a * b * q >= 0))(a=now, b=growth),
        large,
        positive,
        powers_are_nonnegative()(a=1 + q),
    )
    shifted = prove(
        implies(given, d >= 1, lower * growth == now * growth * q),
        prove(implies(r * q == 1, a == b * r, b * t == a * t * q))(a=now, b=lower, t=growth),
        power.definition(a=r, m=d - 1),
    )
    grown = prove(
        implies(m >= 0, now * power(1 + q, m + 1) == now * growth + now * growth * q),
        prove(implies(b == t * (1 + q), a * b == a * t + a * t * q))(
            a=now, b=power(1 + q, m + 1), t=growth
        ),
        power.definition(a=1 + q),
    )
    start = prove(implies(m == 0, now * growth == now), power.definition(a=1 + q))
    return induct(
        m,
        implies(given, d >= 0, sauer_bound(d, m) <= now * growth),
        *(start, large, the_bound_on_no_points_is_one()),
        *(signs, shifted, grown, the_bound_obeys_pascal(), the_empty_sum_is_zero()),
        at=[{d: d - 1}],
    )


@lemma
def the_bound_is_polynomial() -> Theorem:
    """For m ≥ d ≥ 1, Sauer's bound C(m, 0) + … + C(m, d) is at most (em/d)ᵈ.

    Take r = m/d, and use (1 + d/m)ᵐ ≤ eᵈ.
    """
    ratios = all_of(r >= 1, r * q == 1, q > 0, m * q == d)
    growth, e_to_the_d = power(1 + q, m), power(exp(1), d)
    below = prove(
        implies(m >= 0, d >= 0, q > 0, m * q == d, growth <= e_to_the_d),
        EXP_ABOVE_TANGENT(a=q),
        powers_are_monotone()(a=1 + q, b=exp(q)),
        powers_of_exp()(a=q),
        powers_of_exp()(a=1, m=d),
    )
    merged = induct(
        m,
        power(a, m) * power(b, m) == power(b * a, m),
        *(power.definition(a=each) for each in (a, b, b * a)),
    )
    general = prove(
        implies(m >= 0, d >= 0, ratios, sauer_bound(d, m) <= power(exp(1) * r, d)),
        the_bound_is_below_a_product_of_powers(),
        below,
        powers_are_nonnegative()(a=r, m=d),
        prove(implies(p >= 0, a <= b, p * a <= p * b))(p=power(r, d), a=growth, b=e_to_the_d),
        merged(a=r, b=exp(1), m=d),
    )
    reciprocal = prove(
        implies(u >= 1, t >= u, t == r * u, q * t == u, all_of(r >= 1, r * q == 1, q > 0)),
        prove(implies(u >= 1, t == r * u, q * t == u, r * q == 1)),
    )
    regrouped = prove(implies(u >= 1, t == r * u, p * u == a * t, p == a * r))
    products = all_of(m == r * d, q * m == d, p * d == exp(1) * m)
    cleared = prove(
        implies(d >= 1, m >= d, products, sauer_bound(d, m) <= power(p, d)),
        general,
        reciprocal(t=m, u=d),
        regrouped(a=exp(1), t=m, u=d),
    )
    quotient = prove(implies(u > 0, t / u * u == t))
    return prove(
        implies(d >= 1, m >= d, sauer_bound(d, m) <= POLYNOMIAL),
        cleared(r=real(m) / d, q=real(d) / m, p=exp(1) * m / d),
        *(quotient(t=top, u=bottom) for top, bottom in ((m, d), (d, m), (exp(1) * m, d))),
    )
