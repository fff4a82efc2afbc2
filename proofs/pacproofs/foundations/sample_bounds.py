"""The two sample bounds make K(1 − p)^m small. The premises are the bounds' own expressions."""

import sympy

from pacproofs.foundations.exponential import exp_is_increasing, exp_of_negation, powers_decay
from pacproofs.framework.lemmas import lemma
from pacspec.bounds import OCCAM, TEXTBOOK
from pacspec.logic import REAL, Term, Theorem, Variable, all_of, implies, prove
from pacspec.logic.axioms import EXP_OF_LN, EXP_OF_SUM, exp, ln
from pacspec.logic.expressions import formula_at, power, round_up
from pacspec.logic.vocabulary import a, b, delta, epsilon, m, p, q, t, u

K = Variable("K", REAL)


def meets_bound(formula: sympy.Expr, count: Term) -> Term:
    """m examples are enough by this formula, for `count` regions or hypotheses."""
    return all_of(epsilon > 0, delta > 0, m >= 0, m >= formula_at(formula, count))


@lemma
def tail_is_small() -> Theorem:
    """For K > 0 and p ≤ 1, the product K(1 − p)ᵐ is at most δ once mp reaches ln(K/δ)."""
    negated = prove(implies(t * p >= u, t * -p <= -u))(t=m)
    decayed = prove(
        implies(m >= 0, p <= 1, m * p >= u, power(1 - p, m) <= exp(-u)),
        negated,
        powers_decay(),
        exp_is_increasing()(a=m * -p, b=-u),
    )
    cancelled = prove(implies(K > 0, a * delta == K, a * b == 1, t <= b, K * t <= delta))
    return prove(
        implies(
            all_of(K > 0, m >= 0, p <= 1, m * p >= u, exp(u) * delta == K),
            K * power(1 - p, m) <= delta,
        ),
        decayed,
        exp_of_negation()(a=u),
        cancelled(a=exp(u), b=exp(-u), t=power(1 - p, m)),
    )


@lemma
def exp_undoes_ln_of_ratio() -> Theorem:
    """For positive K and δ, the product exp(ln(K/δ))·δ is K."""
    ratio = prove(
        implies(K > 0, delta > 0, (K / delta > 0) & implies(a == K / delta, a * delta == K))
    )
    return prove(
        implies(K > 0, delta > 0, exp(ln(K / delta)) * delta == K),
        ratio(a=exp(ln(K / delta))),
        EXP_OF_LN(a=K / delta),
    )


@lemma
def shares_add_up() -> Theorem:
    """For 0 < ε ≤ K, the share ε/K lies in (0, 1], and K such shares make ε."""
    share = epsilon / K
    return prove(
        implies(epsilon > 0, epsilon <= K, all_of(share > 0, share <= 1, K * share == epsilon))
    )


@lemma
def textbook_bound_is_enough() -> Theorem:
    """If m ≥ (K/ε) ln(K/δ) and 0 < ε ≤ K, then K(1 − ε/K)ᵐ ≤ δ."""
    logarithm = ln(K / delta)
    cleared = prove(
        implies(epsilon > 0, t >= formula_at(TEXTBOOK, K), t * epsilon >= K * logarithm)
    )
    divided = prove(implies(K > 0, K * p == epsilon, t * epsilon >= K * u, t * p >= u))
    return prove(
        implies(meets_bound(TEXTBOOK, K), epsilon <= K, K * power(1 - epsilon / K, m) <= delta),
        cleared(t=m),
        divided(t=m, p=epsilon / K, u=logarithm),
        shares_add_up(),
        exp_undoes_ln_of_ratio(),
        tail_is_small()(p=epsilon / K, u=logarithm),
    )


@lemma
def occam_bound_is_enough() -> Theorem:
    """If m ≥ (ln K + ln(1/δ))/ε, with K > 0 and 0 < ε ≤ 1, then K(1 − ε)ᵐ ≤ δ."""
    total = ln(K) + ln(1 / delta)
    reaches = prove(implies(epsilon > 0, t >= formula_at(OCCAM, K), t * epsilon >= total))
    product = prove(implies(q == a * b, a == K, b * delta == 1, q * delta == K))
    undone = prove(
        implies(K > 0, delta > 0, exp(total) * delta == K),
        product(q=exp(total), a=exp(ln(K)), b=exp(ln(1 / delta))),
        EXP_OF_SUM(a=ln(K), b=ln(1 / delta)),
        EXP_OF_LN(a=K),
        exp_undoes_ln_of_ratio()(K=1),
    )
    return prove(
        implies(meets_bound(OCCAM, K), K > 0, epsilon <= 1, K * power(1 - epsilon, m) <= delta),
        reaches(t=m),
        undone,
        tail_is_small()(p=epsilon, u=total),
    )


@lemma
def rounding_up_is_safe() -> Theorem:
    """Rounding a number up gives at least that number and at least 0, and adds less than 1 to a
    non-negative number.
    """
    rounded = round_up(a)
    return prove(
        all_of(rounded >= 0, rounded >= a, implies(a >= 0, rounded < a + 1)), round_up.definition
    )
