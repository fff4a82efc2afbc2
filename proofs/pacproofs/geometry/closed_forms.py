"""Sample sizes in closed form that make P[Bin(m, ε) < k] at most δ."""

from pacproofs.foundations.exponential import (
    exp_is_increasing,
    exp_is_positive,
    exp_of_negation,
    exp_of_zero,
    powers_decay,
    powers_of_exp,
    products_are_monotone,
)
from pacproofs.framework.lemmas import lemma
from pacproofs.framework.shorthand import induct, prove
from pacproofs.geometry.weighted_tails import no_count_is_negative, scaled, tail, tail_is_binomial
from pacproofs.probability.chernoff import exp_is_above_a_parabola
from pacproofs.probability.hoeffding_lemma import exp_is_monotone
from pacspec.logic.axioms import EXP_ABOVE_TANGENT, EXP_OF_LN, EXP_OF_SUM, exp, ln
from pacspec.logic.binomials import fewer_successes
from pacspec.logic.expressions import power
from pacspec.logic.formulas import all_of, implies, real, variables
from pacspec.logic.kernel import Theorem
from pacspec.logic.terms import REAL, substitute
from pacspec.logic.vocabulary import a, b, delta, epsilon, k, m, n, p, q, r, t, u

rate, decay, mean, confidence = variables("rate decay mean confidence", REAL)

_IN_RANGE = all_of(m >= 0, epsilon > 0, epsilon <= 1, delta > 0, delta < 1)
_CONFIDENCE = ln(1 / delta)
_IS_ENOUGH = fewer_successes(m, epsilon, k) <= delta


@lemma
def no_success_is_a_power() -> Theorem:
    """The chance of no success in m trials is (1 − p)ᵐ."""
    same = induct(
        n,
        tail(1 - p, p, 1, n) == power(1 - p, n),
        *(tail.definition(q=1 - p, k=1), power.definition(a=1 - p, m=n)),
        no_count_is_negative()(q=1 - p, k=0),
    )
    return prove(
        implies(m >= 0, fewer_successes(m, p, 1) == power(1 - p, m)),
        *(same(n=m), tail_is_binomial()(k=1, n=m)),
    )


@lemma
def one_side_needs_a_ratio_of_logarithms() -> Theorem:
    """For ε < 1, P[Bin(m, ε) < 1] ≤ δ exactly when m ≥ ln δ / ln(1 − ε)."""
    each = ln(1 - epsilon)
    negative = prove(
        implies(epsilon > 0, epsilon < 1, each < 0),
        *(EXP_OF_LN(a=1 - epsilon), EXP_ABOVE_TANGENT(a=each)),
    )
    return prove(
        implies(
            _IN_RANGE,
            epsilon < 1,
            (fewer_successes(m, epsilon, 1) <= delta) == (m >= ln(delta) / each),
        ),
        *(no_success_is_a_power()(p=epsilon), powers_of_exp()(a=each), negative),
        *(EXP_OF_LN(a=1 - epsilon), EXP_OF_LN(a=delta)),
        prove(implies(a < 0, (t >= b / a) == (t * a <= b)))(a=each, b=ln(delta), t=m),
        exp_is_monotone()(a=m * each, b=ln(delta)),
        exp_is_increasing()(a=ln(delta), b=m * each),
    )


@lemma
def tail_is_below_an_exponential() -> Theorem:
    """Chernoff's method: for λ ≥ 0 and d ≤ p(1 − exp(−λ)), the chance P[Bin(m, p) < k] is at most
    exp((k − 1)λ − md).
    """
    given = all_of(p >= 0, p <= 1, rate >= 0, decay <= p * (1 - exp(-rate)))
    now, fewer = tail(1 - p, p, k, n), tail(1 - p, p, k - 1, n)
    exponent = (k - 1) * rate - n * decay
    mixed = prove(
        implies(
            all_of(p >= 0, p <= 1, t > 0, a <= t, b <= t * u, 1 - p * (1 - u) <= q),
            (1 - p) * a + p * b <= t * q,
        ),
        *(scaled(p, b, t * u), scaled(1 - p, a, t), scaled(t, 1 - p * (1 - u), q)),
    )
    start = prove(
        implies(given, n == 0, now <= exp(exponent)),
        *(tail.definition(q=1 - p), exp_is_positive()(a=exponent), EXP_ABOVE_TANGENT(a=exponent)),
    )
    lower, later = (k - 1 - 1) * rate - n * decay, (k - 1) * rate - (n + 1) * decay
    step = prove(
        implies(
            all_of(given, n >= 0, now <= exp(exponent), fewer <= exp(lower)),
            tail(1 - p, p, k, n + 1) <= exp(later),
        ),
        mixed(a=now, b=fewer, t=exp(exponent), u=exp(-rate), q=exp(-decay)),
        prove(exp(lower) == exp(exponent) * exp(-rate), EXP_OF_SUM(a=exponent, b=-rate)),
        prove(exp(later) == exp(exponent) * exp(-decay), EXP_OF_SUM(a=exponent, b=-decay)),
        *(tail.definition(q=1 - p), exp_is_positive()(a=exponent), EXP_ABOVE_TANGENT(a=-decay)),
    )
    weighted = induct(n, implies(given, now <= exp(exponent)), start, step, at=[{k: k - 1}])
    return prove(
        implies(given, m >= 0, k >= 0, fewer_successes(m, p, k) <= exp((k - 1) * rate - m * decay)),
        *(weighted(n=m), tail_is_binomial()(n=m)),
    )


@lemma
def logarithm_is_below_a_mean() -> Theorem:
    """For u ≥ 0, ln(1 + u) is non-negative, and at most the mean of u and u/(1 + u)."""
    logarithm = ln(1 + u)
    squared = prove(
        implies(a >= 0, u >= a + a * a / 2, a * (1 + u) <= u + u * u / 2),
        products_are_monotone()(a=a * a / 2, b=u - a, p=a * a / 2, q=u - a),
    )
    return prove(
        implies(u >= 0, (logarithm >= 0) & (logarithm * (1 + u) <= u + u * u / 2)),
        *(squared(a=logarithm), exp_is_above_a_parabola()(a=logarithm), EXP_OF_LN(a=1 + u)),
        *(exp_is_increasing()(a=logarithm, b=0), exp_of_zero()),
    )


@lemma
def confidence_is_positive() -> Theorem:
    """For 0 < δ < 1, ln(1/δ) is positive, and exp(−ln(1/δ)) = δ."""
    inverse = prove(
        implies(delta > 0, delta < 1, a == 1 / delta, (a > 1) & implies(a * b == 1, b == delta))
    )
    return prove(
        implies(delta > 0, delta < 1, (_CONFIDENCE > 0) & (exp(-_CONFIDENCE) == delta)),
        *(inverse(a=1 / delta, b=exp(-_CONFIDENCE)), EXP_OF_LN(a=1 / delta)),
        *(exp_of_negation()(a=_CONFIDENCE), exp_is_monotone()(a=_CONFIDENCE, b=0), exp_of_zero()),
    )


@lemma
def the_best_rate() -> Theorem:
    """Let t ≥ 0 and L, r > 0, with r² ≥ 2tL and μ ≥ t + L + r, and let u = 2L/r. A rate λ of at
    most the mean of u and u/(1 + u) has tλ − μu/(1 + u) ≤ −L.
    """
    signs = all_of(t >= 0, confidence > 0, r > 0, r * u == 2 * confidence)
    small = prove(
        implies(signs, r * r >= 2 * t * confidence, (u > 0) & (t * u * u <= 2 * confidence)),
        scaled(u * u, 2 * t * confidence, r * r),
    )
    cleared = prove(
        implies(
            all_of(signs, u > 0, t * u * u <= 2 * confidence, mean >= t + confidence + r),
            rate * (1 + u) <= u + u * u / 2,
            (t * rate + confidence) * (1 + u) <= mean * u,
        ),
        *(scaled(t, rate * (1 + u), u + u * u / 2), scaled(u, t + confidence + r, mean)),
    )
    keeps_equal = prove(implies(a == b, t * a == t * b))
    divided = prove(
        implies(u > 0, (1 + u) * q == 1, a * (1 + u) <= mean * u, a <= mean * (1 - q)),
        prove(implies(u > 0, (1 + u) * q == 1, (q >= 0) & (q * u == 1 - q))),
        scaled(q, a * (1 + u), mean * u),
        *(keeps_equal(t=a, a=(1 + u) * q, b=1), keeps_equal(t=mean, a=q * u, b=1 - q)),
    )
    given = all_of(signs, r * r >= 2 * t * confidence, mean >= t + confidence + r, (1 + u) * q == 1)
    return prove(
        implies(given, rate * (1 + u) <= u + u * u / 2, t * rate + confidence <= mean * (1 - q)),
        *(small, cleared, divided(a=t * rate + confidence)),
    )


@lemma
def square_root_form_is_enough() -> Theorem:
    """If m ≥ (k − 1 + ln(1/δ) + r)/ε for some r ≥ √(2(k − 1) ln(1/δ)), then P[Bin(m, ε) < k] ≤
    δ.
    """
    is_root = (r >= 0) & (r * r >= 2 * real(k - 1) * _CONFIDENCE)
    given = all_of(_IN_RANGE, k >= 1, is_root, m >= (k - 1 + _CONFIDENCE + r) / epsilon)
    cleared = prove(implies(p > 0, t >= a / p, t * p >= a))(
        p=epsilon, t=m, a=k - 1 + _CONFIDENCE + r
    )
    best = ln(1 + u)
    shrunk = exp(-best)
    exponent = (k - 1) * best - m * (epsilon * (1 - shrunk))
    at_a_rate = prove(
        implies(given, r > 0, u > 0, r * u == 2 * _CONFIDENCE, _IS_ENOUGH),
        tail_is_below_an_exponential()(p=epsilon, rate=best, decay=epsilon * (1 - shrunk)),
        the_best_rate()(t=k - 1, confidence=_CONFIDENCE, mean=m * epsilon, q=shrunk, rate=best),
        *(logarithm_is_below_a_mean(), confidence_is_positive(), cleared),
        prove(implies(u > 0, (1 + u) * shrunk == 1), exp_of_negation()(a=best), EXP_OF_LN(a=1 + u)),
        exp_is_monotone()(a=exponent, b=-_CONFIDENCE),
    )
    one_side = prove(
        implies(given, k == 1, _IS_ENOUGH),
        *(no_success_is_a_power()(p=epsilon), powers_decay()(p=epsilon), confidence_is_positive()),
        *(cleared, exp_is_monotone()(a=m * -epsilon, b=-_CONFIDENCE)),
    )
    share = 2 * _CONFIDENCE / r
    return prove(
        implies(given, _IS_ENOUGH),
        *(at_a_rate(u=share), one_side, confidence_is_positive()),
        prove(implies(r > 0, a > 0, (a / r > 0) & (r * (a / r) == a)))(a=2 * _CONFIDENCE),
        prove(implies(r >= 0, t > 0, a > 0, r * r >= 2 * t * a, r > 0))(t=k - 1, a=_CONFIDENCE),
    )


@lemma
def linear_form_is_enough() -> Theorem:
    """For any a > 0, m ≥ ((1 + a)(k − 1) + (1 + 1/(2a)) ln(1/δ))/ε gives P[Bin(m, ε) < k] ≤ δ."""
    root = a * t + b / (2 * a)
    size = (1 + a) * t + (1 + 1 / (2 * a)) * b
    means = prove(
        implies(
            a > 0, t >= 0, b > 0, r == root, all_of(r >= 0, r * r >= 2 * t * b, size == t + b + r)
        )
    )
    values = {t: real(k - 1), b: _CONFIDENCE}
    chosen = substitute(root, values)
    return prove(
        implies(_IN_RANGE, k >= 1, a > 0, m >= substitute(size, values) / epsilon, _IS_ENOUGH),
        *(square_root_form_is_enough()(r=chosen), means.at({**values, r: chosen})),
        confidence_is_positive(),
    )
