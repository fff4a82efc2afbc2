"""The arithmetic of the VC bound: at that many examples, exp(−εm/2) outweighs (2em/d)^d."""

from fractions import Fraction

from pacproofs.foundations.exponential import (
    exp_is_increasing,
    exp_is_positive,
    exp_of_negation,
    ln_is_between,
    powers_are_monotone,
    powers_are_nonnegative,
    powers_of_exp,
    products_are_monotone,
)
from pacproofs.foundations.sample_bounds import exp_undoes_ln_of_ratio
from pacproofs.framework.lemmas import lemma
from pacspec.logic import Theorem, all_of, implies, prove, real
from pacspec.logic.axioms import EXP_ABOVE_TANGENT, EXP_OF_LN, EXP_OF_SUM, exp, ln
from pacspec.logic.expressions import power
from pacspec.logic.shattering import d
from pacspec.logic.vocabulary import a, b, delta, epsilon, m, p, q, r, t, u

HALF = epsilon * m / 2
CONFIDENCE, ACCURACY = ln(2 / delta), ln(13 / epsilon)
_BASE = exp(1) * (2 * m) / d
GROWTH = power(_BASE, d)
SMALL = all_of(epsilon > 0, epsilon <= 1, delta > 0, delta <= 1)

MEETS_BOTH_TERMS = all_of(
    epsilon > 0,
    delta > 0,
    m >= 0,
    m >= 4 * CONFIDENCE / (epsilon * ln(2)),
    m >= 8 * d * ACCURACY / (epsilon * ln(2)),
)
"""m ≥ max((4/ε) log₂(2/δ), (8d/ε) log₂(13/ε)), which is the bound as the paper has it."""


@lemma
def ln_of_two() -> Theorem:
    """The natural logarithm of 2 lies between 0.6 and 0.7."""
    return ln_is_between(Fraction(3, 5), Fraction(2), Fraction(7, 10))


@lemma
def compound_growth_is_exponential() -> Theorem:
    """For 0 ≤ ε ≤ 1, (1 + ε)ᵐ is at least exp(εm/2)."""
    half, given = epsilon / 2, (epsilon >= 0) & (epsilon <= 1)
    inverted = prove(implies(given, a * b == 1, b >= 1 - half, a <= 1 + epsilon))
    return prove(
        implies(given, m >= 0, exp(HALF) <= power(1 + epsilon, m)),
        prove(
            implies(given, exp(half) <= 1 + epsilon),
            inverted(a=exp(half), b=exp(-half)),
            exp_of_negation()(a=half),
            EXP_ABOVE_TANGENT(a=-half),
        ),
        exp_is_positive()(a=half),
        powers_are_monotone()(a=exp(half), b=1 + epsilon),
        powers_of_exp()(a=half),
        prove(t * half == epsilon * t / 2)(t=m),
    )


@lemma
def logarithms_are_large() -> Theorem:
    """For ε, δ ≤ 1, ln(2/δ) and ln(13/ε) are at least ½."""
    inverted = prove(implies(a >= 2, a * b == 1, b >= 1 - u, 2 * u >= 1))
    large = prove(
        implies(a >= 2, 2 * ln(a) >= 1),
        inverted(b=exp(-ln(a)), u=ln(a)),
        EXP_OF_LN,
        exp_of_negation()(a=ln(a)),
        EXP_ABOVE_TANGENT(a=-ln(a)),
    )
    return prove(
        implies(SMALL, (2 * CONFIDENCE >= 1) & (2 * ACCURACY >= 1)),
        prove(implies(SMALL, (2 / delta >= 2) & (13 / epsilon >= 2))),
        large(a=2 / delta),
        large(a=13 / epsilon),
    )


@lemma
def growth_is_below_a_tangent() -> Theorem:
    """For ε > 0 and d ≥ 1, (2em/d)ᵈ lies between 0 and exp(d·ln(13/ε) + 2εm/13).

    This follows from e·w ≤ exp(w) at w = 2εm/(13d).
    """
    given, share = all_of(epsilon > 0, d >= 1, m >= 0), real(2 * m) / d
    w = epsilon * share / 13
    quotient = prove(implies(r >= 1, t >= 0, (t / r >= 0) & (t / r * r == t)))(r=d, t=2 * m)
    tangent = prove(
        exp(1) * u <= exp(u),
        prove(implies(a > 0, u <= b, p == a * b, a * u <= p))(a=exp(1), b=exp(u - 1), p=exp(u)),
        EXP_OF_SUM(a=1, b=u - 1),
        EXP_ABOVE_TANGENT(a=u - 1),
        exp_is_positive()(a=1),
    )
    cancelled = prove(implies(epsilon > 0, p * epsilon == 13, p * (epsilon * t / 13) == t))
    regrouped = prove(implies(r >= 1, q * r == t, a * t / r == a * q))
    scaled = prove(
        implies(
            a > 0, p > 0, a * u <= b, q == p * b, t == p * u, t >= 0, (a * t >= 0) & (a * t <= q)
        )
    )
    top = exp(ACCURACY + w)
    base = prove(
        implies(given, (_BASE >= 0) & (top >= _BASE)),
        quotient,
        cancelled(p=13 / epsilon, t=share),
        regrouped(r=d, q=share, t=2 * m, a=exp(1)),
        scaled(a=exp(1), u=w, b=exp(w), p=13 / epsilon, q=top, t=share),
        tangent(u=w),
        exp_is_positive()(a=1),
        EXP_OF_SUM(a=ACCURACY, b=w),
        EXP_OF_LN(a=13 / epsilon),
        prove(implies(epsilon > 0, (13 / epsilon > 0) & (13 / epsilon * epsilon == 13))),
    )
    spread = prove(
        implies(q * r == 2 * t, r * (u + epsilon * q / 13) == r * u + 4 * (epsilon * t / 2) / 13)
    )
    return prove(
        implies(given, (GROWTH >= 0) & (exp(d * ACCURACY + 4 * HALF / 13) >= GROWTH)),
        base,
        powers_are_nonnegative()(a=_BASE, m=d),
        powers_are_monotone()(a=_BASE, b=top, m=d),
        powers_of_exp()(a=ACCURACY + w, m=d),
        spread(r=d, t=m, u=ACCURACY, q=share),
        quotient,
    )


@lemma
def both_terms_outweigh_growth() -> Theorem:
    """For ε, δ ≤ 1 and d ≥ 1, if m is at least both (4/ε) log₂(2/δ) and (8d/ε) log₂(13/ε), then
    m ≥ d and (2em/d)ᵈ·exp(−εm/2) ≤ δ.
    """
    given, logarithm = all_of(SMALL, d >= 1, MEETS_BOTH_TERMS), d * ACCURACY
    cleared = prove(
        implies(
            all_of(epsilon > 0, t >= 0, u > 0, 10 * u <= 7, t >= a / (epsilon * u)),
            5 * a <= 7 * (epsilon * t / 2),
        )
    )
    terms = prove(
        implies(given, (20 * CONFIDENCE <= 7 * HALF) & (40 * logarithm <= 7 * HALF)),
        *(cleared(t=m, u=ln(2), a=each) for each in (4 * CONFIDENCE, 8 * d * ACCURACY)),
        ln_of_two(),
    )
    many = prove(
        implies(SMALL, r >= 1, t >= 0, 2 * u >= 1, 40 * (r * u) <= 7 * (epsilon * t / 2), t >= r)
    )
    exponent = logarithm + 4 * HALF / 13
    product, reciprocal = exp(exponent + -HALF), exp(-CONFIDENCE)
    gap = prove(
        implies(given, product <= reciprocal),
        terms,
        logarithms_are_large(),
        exp_is_increasing()(a=exponent + -HALF, b=-CONFIDENCE),
    )
    halved = prove(
        implies(delta > 0, 2 * reciprocal == delta),
        prove(implies(q * delta == 2, q * b == 1, 2 * b == delta))(q=exp(CONFIDENCE), b=reciprocal),
        exp_undoes_ln_of_ratio()(K=2),
        exp_of_negation()(a=CONFIDENCE),
    )
    decayed = prove(
        implies(given, GROWTH * exp(-HALF) <= product),
        growth_is_below_a_tangent(),
        products_are_monotone()(a=GROWTH, b=exp(exponent), p=exp(-HALF), q=exp(-HALF)),
        EXP_OF_SUM(a=exponent, b=-HALF),
        exp_is_positive()(a=-HALF),
    )
    return prove(
        implies(given, (m >= d) & (GROWTH * exp(-HALF) <= delta)),
        prove(implies(given, m >= d), many(r=d, t=m, u=ACCURACY), terms, logarithms_are_large()),
        gap,
        halved,
        decayed,
    )
