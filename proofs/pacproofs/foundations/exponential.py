"""exp, ln and powers, from the three axioms of exp.

Non-linear arithmetic stays in small steps without quantifiers, which are then instantiated.
"""

import math
from fractions import Fraction

from pacproofs.framework.lemmas import lemma
from pacspec.logic import Theorem, all_of, implies, induct, prove
from pacspec.logic.axioms import EXP_ABOVE_TANGENT, EXP_OF_LN, EXP_OF_SUM, exp, ln
from pacspec.logic.expressions import power
from pacspec.logic.vocabulary import a, b, m, p, q, t


@lemma
def products_are_monotone() -> Theorem:
    """Larger non-negative factors have a larger product."""
    return prove(implies(a >= 0, a <= b, p >= 0, p <= q, a * p <= b * q))


@lemma
def exp_of_zero() -> Theorem:
    """The exponential of 0 is 1."""
    return prove(exp(0) == 1, EXP_OF_SUM(a=0, b=0), EXP_ABOVE_TANGENT(a=0))


@lemma
def exp_of_negation() -> Theorem:
    """The exponential of −a is the reciprocal of the exponential of a."""
    return prove(exp(a) * exp(-a) == 1, EXP_OF_SUM(b=-a), exp_of_zero())


@lemma
def exp_is_positive() -> Theorem:
    """The exponential of any real number is positive."""
    return prove(exp(a) > 0, exp_of_negation(), EXP_ABOVE_TANGENT, EXP_ABOVE_TANGENT(a=-a))


@lemma
def exp_is_increasing() -> Theorem:
    """The exponential function is strictly increasing."""
    growth = prove(implies(p > 0, q > 1, t == p * q, p < t))(p=exp(a), q=exp(b - a), t=exp(b))
    return prove(
        implies(a < b, exp(a) < exp(b)),
        growth,
        EXP_OF_SUM(b=b - a),
        EXP_ABOVE_TANGENT(a=b - a),
        exp_is_positive(),
    )


@lemma
def powers_are_nonnegative() -> Theorem:
    """A power of a non-negative number is non-negative."""
    return induct(m, implies(a >= 0, power(a, m) >= 0), power.definition)


@lemma
def powers_are_monotone() -> Theorem:
    """If 0 ≤ a ≤ b, then each power of a is at most the same power of b."""
    return induct(
        m,
        implies(a >= 0, a <= b, power(a, m) <= power(b, m)),
        power.definition,
        power.definition(a=b),
        powers_are_nonnegative(),
        products_are_monotone()(a=power(a, m), b=power(b, m), p=a, q=b),
    )


@lemma
def powers_of_exp() -> Theorem:
    """The m-th power of exp(a) is exp(ma)."""
    one_more = prove(exp((m + 1) * a) == exp(m * a) * exp(a), EXP_OF_SUM(a=m * a, b=a))
    return induct(
        m, power(exp(a), m) == exp(m * a), power.definition(a=exp(a)), exp_of_zero(), one_more
    )


@lemma
def powers_decay() -> Theorem:
    """For p ≤ 1, the power (1 − p)ᵐ is at most exp(−mp).

    This follows from 1 − p ≤ exp(−p).
    """
    return prove(
        implies(m >= 0, p <= 1, power(1 - p, m) <= exp(m * -p)),
        powers_of_exp()(a=-p),
        powers_are_monotone()(a=1 - p, b=exp(-p)),
        EXP_ABOVE_TANGENT(a=-p),
    )


@lemma
def exp_doubles_by_squaring() -> Theorem:
    """If 0 ≤ p ≤ exp(a), then p² ≤ exp(2a)."""
    return prove(
        implies(p >= 0, p <= exp(a), p * p <= exp(a + a)),
        EXP_OF_SUM(b=a),
        products_are_monotone()(a=p, b=exp(a), q=exp(a)),
    )


def exp_is_at_least(argument: Fraction, value: Fraction) -> Theorem:
    """Start from the tangent at argument/2²⁰ and square 20 times, rounding down."""
    step = argument / 2**20
    low, facts = 1 + step, [EXP_ABOVE_TANGENT(a=step)]
    for _ in range(20):
        facts.append(exp_doubles_by_squaring()(p=low, a=step))
        step, low = 2 * step, Fraction(math.floor(low * low * 10**18), 10**18)
    return prove(exp(argument) >= value, *facts)


def ln_is_between(low: Fraction, value: Fraction, high: Fraction) -> Theorem:
    """low ≤ ln(value) ≤ high, for numbers."""
    reciprocal = prove(implies(p * q == 1, q >= 1 / value, p <= value))(p=exp(low), q=exp(-low))
    below = prove(
        exp(low) <= value, reciprocal, exp_of_negation()(a=low), exp_is_at_least(-low, 1 / value)
    )
    return prove(
        all_of(ln(value) >= low, ln(value) <= high),
        below,
        exp_is_at_least(high, value),
        EXP_OF_LN(a=value),
        exp_is_increasing()(a=ln(value), b=low),
        exp_is_increasing()(a=high, b=ln(value)),
    )
