"""The lemmas that proofs of inequalities instantiate. They hold all the non-linear reasoning."""

from pacproofs.foundations.exponential import (
    exp_is_increasing,
    exp_is_positive,
    exp_of_zero,
    powers_of_exp,
)
from pacproofs.framework.lemmas import lemma
from pacspec.logic import Theorem, all_of, implies, prove
from pacspec.logic.axioms import EXP_ABOVE_TANGENT, EXP_OF_LN, EXP_OF_SUM, exp, ln
from pacspec.logic.expressions import power, round_up
from pacspec.logic.terms import operate
from pacspec.logic.vocabulary import a, b, m, p, q, t, u


@lemma
def product_is_positive() -> Theorem:
    """A product of positive numbers is positive."""
    return prove(implies(a > 0, b > 0, a * b > 0))


@lemma
def product_is_nonnegative() -> Theorem:
    """A product of non-negative numbers is non-negative."""
    return prove(implies(a >= 0, b >= 0, a * b >= 0))


@lemma
def reciprocal_is_positive() -> Theorem:
    """The reciprocal of a positive number is positive."""
    return prove(implies(a > 0, 1 / a > 0))


@lemma
def reciprocal_cancels() -> Theorem:
    """A positive factor cancels against its reciprocal."""
    return prove(implies(a > 0, b * (a * (1 / a)) == b))


@lemma
def equals_have_equal_products() -> Theorem:
    """Each factor of a product may be replaced by an equal one."""
    return prove(implies(a == p, b == q, a * b == p * q))


@lemma
def quotient_is_a_product() -> Theorem:
    """Dividing by b is multiplying by its reciprocal t."""
    undone = prove(implies(b != 0, a / b * b == a))
    solved = prove(implies(q * t == 1, (q != 0) & (u * q * t == u)))
    return prove(
        implies(a == p, b == q, q * t == 1, a / b == p * t),
        undone,
        solved(u=a / b),
        equals_have_equal_products()(a=a / b, p=a / b),
        equals_have_equal_products()(a=a / b * q, b=t, q=t),
    )


@lemma
def floor_is_near() -> Theorem:
    """The floor of a is in (a − 1, a]."""
    floor = operate("to_int", a)
    return prove((floor <= a) & (floor > a - 1))


@lemma
def floor_keeps_whole_bounds() -> Theorem:
    """A number and its floor are on the same side of each whole number."""
    floor = operate("to_int", a)
    return prove(implies(a >= m, floor >= m) & implies(a < m + 1, floor <= m))


@lemma
def whole_quotient_is_a_floor(divisor: int) -> Theorem:
    """For d = «divisor», the whole quotient m // d is the floor of m/d, and m % d is what that
    leaves.
    """
    floor = operate("to_int", m / divisor)
    return prove((m // divisor == floor) & (m % divisor == m - divisor * floor))


def rounding_up() -> Theorem:
    return round_up.definition


@lemma
def ln_undoes_exp() -> Theorem:
    """The logarithm undoes the exponential: exp(a) is positive, and ln(exp(a)) = a."""
    undone = ln(exp(a))
    return prove(
        (exp(a) > 0) & (undone == a),
        exp_is_positive(),
        EXP_OF_LN(a=exp(a)),
        exp_is_increasing()(b=undone),
        exp_is_increasing()(a=undone, b=a),
    )


@lemma
def ln_of_one() -> Theorem:
    """The logarithm of 1 is 0."""
    return prove(ln(1) == 0, ln_undoes_exp()(a=0), exp_of_zero())


@lemma
def ln_keeps_order() -> Theorem:
    """Positive numbers are in the same order as their logarithms."""
    return prove(
        implies(a > 0, b > 0, ((a <= b) == (ln(a) <= ln(b))) & ((a < b) == (ln(a) < ln(b)))),
        EXP_OF_LN,
        EXP_OF_LN(a=b),
        exp_is_increasing()(a=ln(a), b=ln(b)),
        exp_is_increasing()(a=ln(b), b=ln(a)),
    )


@lemma
def equals_have_equal_logarithms() -> Theorem:
    """The argument of a logarithm may be replaced by an equal one."""
    return prove(implies(a == b, ln(a) == ln(b)))


@lemma
def ln_of_product() -> Theorem:
    """A product of two positive numbers is positive, and its logarithm is the sum of their
    logarithms.
    """
    return prove(
        implies(a > 0, b > 0, t == a * b, (t > 0) & (ln(t) == ln(a) + ln(b))),
        EXP_OF_LN,
        EXP_OF_LN(a=b),
        EXP_OF_SUM(a=ln(a), b=ln(b)),
        equals_have_equal_products()(p=exp(ln(a)), q=exp(ln(b))),
        ln_undoes_exp()(a=ln(a) + ln(b)),
    )


@lemma
def ln_of_power() -> Theorem:
    """For a > 0, the power aᵐ is positive, and its logarithm is m·ln(a)."""
    return prove(
        implies(all_of(a > 0, m >= 0), (power(a, m) > 0) & (ln(power(a, m)) == m * ln(a))),
        EXP_OF_LN,
        powers_of_exp()(a=ln(a)),
        ln_undoes_exp()(a=m * ln(a)),
    )


@lemma
def ln_is_below_tangent() -> Theorem:
    """The logarithm lies below its tangent at 1: ln(a) ≤ a − 1 for a > 0."""
    return prove(implies(a > 0, ln(a) <= a - 1), EXP_OF_LN, EXP_ABOVE_TANGENT(a=ln(a)))


@lemma
def ln_halves_at_a_root() -> Theorem:
    """If a and b are positive and a ≤ b², then ln(a) ≤ 2·ln(b)."""
    return prove(
        implies(a > 0, b > 0, a <= b * b, ln(a) <= 2 * ln(b)),
        ln_of_product()(a=b, t=b * b),
        ln_keeps_order()(b=b * b),
    )
