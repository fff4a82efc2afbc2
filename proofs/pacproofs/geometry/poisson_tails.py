"""For k up to 4, P[Bin(m, p) < k] is at most a Poisson tail.

Wait for the k-th success. That writes the binomial tail as (1 − p)^(m − k + 1) times a polynomial,
and the polynomial is at most the first k terms of the exponential series.
"""

import math

from pacproofs.foundations.exponential import (
    exp_is_increasing,
    exp_is_positive,
    exp_of_zero,
    powers_of_exp,
    products_are_monotone,
)
from pacproofs.framework.lemmas import lemma
from pacproofs.framework.shorthand import induct, prove
from pacproofs.geometry.weighted_tails import scaled
from pacproofs.probability.binomial_tails import tail_at_zero, tail_beyond_the_trials, tail_recurs
from pacproofs.probability.hoeffding_lemma import whole_numbers_are_unbounded
from pacspec.logic.axioms import EXP_ABOVE_TANGENT, EXP_OF_LN, EXP_OF_SUM, exp, ln
from pacspec.logic.binomials import fewer_successes
from pacspec.logic.expressions import power, round_up
from pacspec.logic.formulas import all_of, implies, real, variables
from pacspec.logic.kernel import Theorem, define
from pacspec.logic.terms import REAL, Term
from pacspec.logic.vocabulary import a, b, m, n, p, q, r, t, u

COUNTS = (1, 2, 3, 4)
"""The values of k that the bound is proved for."""


def exponential_series(count: int, mean: Term) -> Term:
    """The sum of mean^j/j!, over j < count."""
    terms = (math.prod([mean] * j, start=real(1)) / math.factorial(j) for j in range(count))
    return sum(terms, real(0))


def _waiting(count: int, failures: Term) -> Term:
    """The sum of C(failures + j − 1, j)·p^j, over j < count."""
    rising = [(failures + j) * p / (j + 1) for j in range(count)]
    return sum((math.prod(rising[:j], start=real(1)) for j in range(count)), real(0))


def logarithmic_series(chance: Term) -> Term:
    """The first three terms of the series for −ln(1 − chance)."""
    return chance + chance * chance / 2 + chance * chance * chance / 3


@lemma
def tail_is_a_power_times_a_polynomial(count: int) -> Theorem:
    """For k = «count», the chance P[Bin(n + k − 1, p) < k] is (1 − p)ⁿ times the sum of C(n + j −
    1, j)·p^j over j < k.
    """

    def formula(failures: Term, k: int) -> Term:
        value = power(1 - p, failures) * _waiting(k, real(failures))
        return fewer_successes(failures + (k - 1), p, k) == value

    trials = n + (count - 1)
    if count == 1:
        fewer = tail_at_zero()(m=trials)
    else:
        fewer = tail_is_a_power_times_a_polynomial(count - 1)(n=n + 1)
    before, shorter, after = _waiting(count, t), _waiting(count - 1, t + 1), _waiting(count, t + 1)
    rule = prove(implies(t >= 0, after == before + p * shorter))
    old, less, new = variables("old less new", REAL)
    mixed = prove(
        implies(
            all_of(new == old + p * less, a == q * old, b == u * less, u == q * (1 - p)),
            p * b + (1 - p) * a == u * new,
        )
    )
    pascal = mixed(
        a=fewer_successes(trials, p, count),
        b=fewer_successes(trials, p, count - 1),
        q=power(1 - p, n),
        u=power(1 - p, n + 1),
        old=_waiting(count, real(n)),
        less=_waiting(count - 1, real(n + 1)),
        new=_waiting(count, real(n + 1)),
    )
    powers = power.definition(a=1 - p, m=n)
    start = prove(
        implies(n == 0, formula(n, count)), tail_beyond_the_trials()(m=trials, k=count), powers
    )
    step = prove(
        implies(n >= 0, formula(n, count), formula(n + 1, count)),
        *(pascal, rule(t=n), fewer, powers, tail_recurs()(m=trials, k=count)),
    )
    return induct(n, formula(n, count), start, step)


@lemma
def small_steps_follow_the_logarithm() -> Theorem:
    """If t ≤ 1 is a whole number of steps of length u ≥ 0, then exp(2ut − t − t²/2 − t³/3) ≥ 1 − t.

    Take the steps along tangents.
    """

    def exponent(total: Term) -> Term:
        return 2 * u * total - logarithmic_series(total)

    given, change = all_of(u >= 0, t >= 0, t + u <= 1), exponent(t + u) - exponent(t)
    slope = 1 - u * (1 + t + t * t)
    small = prove(implies(given, change >= slope - 1))
    product = prove(
        implies(given, a >= 1 - t, b >= slope, b > 0, a * b >= 1 - (t + u)),
        products_are_monotone()(a=1 - t, b=a, p=b, q=b),
        prove(implies(t <= 1, b >= q, (1 - t) * b >= (1 - t) * q))(q=slope),
        prove(implies(given, (1 - t) * slope >= 1 - (t + u))),
    )
    reached = define("follows_the_logarithm", [t, u], implies(t <= 1, exp(exponent(t)) >= 1 - t))
    """If t ≤ 1, then exp(2ut − t − t²/2 − t³/3) is at least 1 − t."""
    step = prove(
        implies(u >= 0, t >= 0, reached(t, u), reached(t + u, u)),
        *(reached.definition, reached.definition(t=t + u), small),
        product(a=exp(exponent(t)), b=exp(change)),
        prove(implies(q == a + b, exp(q) == exp(a) * exp(b)), EXP_OF_SUM)(
            a=exponent(t), b=change, q=exponent(t + u)
        ),
        *(EXP_ABOVE_TANGENT(a=change), exp_is_positive()(a=change)),
    )
    steps = induct(
        n,
        implies(u >= 0, reached(n * u, u)),
        prove(reached(0, u), reached.definition(t=0), exp_of_zero()),
        step(t=n * u),
        prove(((n + 1) * u == n * u + u) & implies(n == 0, n * u == 0)),
        prove(implies(n >= 0, u >= 0, n * u >= 0)),
    )
    return prove(
        implies(n >= 0, u >= 0, t == n * u, t <= 1, exp(exponent(t)) >= 1 - t),
        *(steps, reached.definition),
    )


@lemma
def logarithm_is_above_its_series() -> Theorem:
    """For 0 ≤ p < 1, −ln(1 − p) is at least p + p²/2 + p³/3.

    Let the steps shrink.
    """
    given, gap = (p >= 0) & (p < 1), logarithmic_series(p) + ln(1 - p)
    close = prove(
        implies(given, n >= 0, u >= 0, p == n * u, gap <= 2 * u * p),
        *(small_steps_follow_the_logarithm()(t=p), EXP_OF_LN(a=1 - p)),
        exp_is_increasing()(a=2 * u * p - logarithmic_series(p), b=ln(1 - p)),
    )
    count = round_up(2 / gap) + 1
    divided = prove(
        implies(
            all_of(given, b > 0, t >= 2 / b + 1, u == p / t),
            all_of(u >= 0, t * u == p, 2 * u * p < b),
        ),
        prove(implies(b > 0, t >= 2 / b + 1, (t > 0) & (t * b > 2))),
        prove(implies(t > 0, p >= 0, u == p / t, (u >= 0) & (t * u == p))),
        prove(implies(t > 0, t * b > 2, t * u <= 1, 2 * u < b)),
        scaled(u, p, real(1)),
    )
    return prove(
        implies(given, -ln(1 - p) >= logarithmic_series(p)),
        close(n=count, u=p / count),
        divided(b=gap, t=count, u=p / count),
        whole_numbers_are_unbounded()(a=2 / gap),
    )


@lemma
def polynomial_is_below_the_series(count: int) -> Theorem:
    """For p, t ≥ 0 and a ≥ t(p + p²/2 + p³/3), the sum of C(t + j − 1, j)·p^j over j < «count» is
    at most that of a^j/j!.
    """
    given, least = (p >= 0) & (t >= 0), t * logarithmic_series(p)
    at_least = prove(
        implies(given, (least >= 0) & (_waiting(count, t) <= exponential_series(count, least)))
    )
    grows = prove(
        implies(b >= 0, a >= b, exponential_series(count, b) <= exponential_series(count, a))
    )
    return prove(
        implies(given, a >= least, _waiting(count, t) <= exponential_series(count, a)),
        *(at_least, grows(b=least)),
    )


@lemma
def tail_is_below_a_poisson_tail(count: int) -> Theorem:
    """For k = «count», p < 1 and m ≥ k − 1, the binomial tail P[Bin(m, p) < k] is at most the
    Poisson tail exp(−a)·Σ a^j/j! over j < k, where a = −(m − k + 1) ln(1 − p).
    """
    given, series = all_of(p >= 0, p < 1), exponential_series(count, a)
    is_mean = a == -(n * ln(1 - p))
    decay = prove(
        implies(given, n >= 0, is_mean, power(1 - p, n) == exp(-a)),
        *(powers_of_exp()(a=ln(1 - p), m=n), EXP_OF_LN(a=1 - p)),
    )
    large = prove(
        implies(given, n >= 0, is_mean, a >= real(n) * logarithmic_series(p)),
        logarithm_is_above_its_series(),
        scaled(real(n), logarithmic_series(p), -ln(1 - p)),
    )
    tail = fewer_successes(n + (count - 1), p, count)
    product = prove(implies(t == u * q, u == r, r > 0, q <= b, t <= r * b), scaled(r, q, b))(
        t=tail, u=power(1 - p, n), r=exp(-a), q=_waiting(count, real(n)), b=series
    )
    below = prove(
        implies(given, n >= 0, is_mean, _waiting(count, real(n)) <= series),
        *(large, polynomial_is_below_the_series(count)(t=n)),
    )
    shifted = prove(
        implies(given, n >= 0, is_mean, tail <= exp(-a) * series),
        *(
            decay,
            below,
            product,
            tail_is_a_power_times_a_polynomial(count),
            exp_is_positive()(a=-a),
        ),
    )
    failures = m - (count - 1)
    return prove(
        implies(
            all_of(given, failures >= 0, a == -(failures * ln(1 - p))),
            fewer_successes(m, p, count) <= exp(-a) * series,
        ),
        shifted(n=failures),
    )
