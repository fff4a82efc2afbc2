"""The multiplicative Chernoff bounds, for a count whose mean is μ = m·D(T).

Source: Kearns and Vazirani, An Introduction to Computational Learning Theory, §9.3.
"""

from fractions import Fraction

from pacproofs.foundations.exponential import (
    exp_is_positive,
    exp_of_negation,
    exp_of_zero,
    products_are_monotone,
)
from pacproofs.foundations.measure import IS_DISTRIBUTION
from pacproofs.framework.lemmas import lemma
from pacproofs.probability.hoeffding_lemma import (
    exp_is_monotone,
    tilted,
    tilting_gives_a_chance,
    tilting_moves_slowly,
    w,
    whole_numbers_are_unbounded,
)
from pacproofs.probability.moments import (
    lower_tail_by_moment,
    masses_are_probabilities,
    moment,
    rate,
    upper_tail_by_moment,
    z,
)
from pacspec.logic import REAL, Theorem, all_of, define, implies, induct, prove, variables
from pacspec.logic.axioms import EXP_ABOVE_TANGENT, EXP_OF_SUM, exp, probability
from pacspec.logic.binomials import count_at_least, count_at_most
from pacspec.logic.expressions import round_up
from pacspec.logic.vocabulary import D, T, a, b, m, p, q, r, t, u

(gamma,) = variables("gamma", REAL)

_MEAN = m * D(T)
_GIVEN = all_of(IS_DISTRIBUTION, m >= 0, gamma >= 0)
_HIGH = probability(D, count_at_least(T, m, (1 + gamma) * _MEAN))
_LOW = probability(D, count_at_most(T, m, (1 - gamma) * _MEAN))


@lemma
def exp_grows_in_steps() -> Theorem:
    """If a is a whole number of steps of length w ≥ 0, then exp(a) ≥ 1 + a + a(a − w)/2."""
    total = define("steps_total", [m, w], m * w)
    """The total length m·w of m steps of length w."""
    lower = define("stepped_parabola", [a, w], 1 + a + a * (a - w) / 2)
    """The lower bound 1 + a + a(a − w)/2 that steps of length w give for exp(a)."""
    whole = (a == 0) | (a >= w)
    gains = prove(
        implies(w >= 0, whole, (lower(a, w) >= 0) & (lower(a + w, w) <= lower(a, w) * (1 + w))),
        *(lower.definition(a=each) for each in (a, a + w)),
        prove(implies(w >= 0, whole, (a * (a - w) >= 0) & (a * (a - w) * w >= 0))),
    )
    step = prove(
        implies(w >= 0, whole, lower(a, w) <= exp(a), lower(a + w, w) <= exp(a + w)),
        gains,
        products_are_monotone()(a=lower(a, w), b=exp(a), p=1 + w, q=exp(w)),
        EXP_ABOVE_TANGENT(a=w),
        EXP_OF_SUM(b=w),
    )
    so_far = total(m, w)
    adds = prove(
        (total(0, w) == 0) & (total(m + 1, w) == so_far + w),
        *(total.definition(m=each) for each in (0, m, m + 1)),
    )
    stepped = induct(
        m,
        implies(w >= 0, ((so_far == 0) | (so_far >= w)) & (lower(so_far, w) <= exp(so_far))),
        adds,
        step(a=so_far),
        prove(lower(0, w) == exp(0), lower.definition(a=0), exp_of_zero()),
    )
    return prove(
        implies(m >= 0, w >= 0, a == m * w, exp(a) >= 1 + a + a * (a - w) / 2),
        stepped,
        total.definition,
        lower.definition,
    )


@lemma
def exp_is_above_a_parabola() -> Theorem:
    """For a ≥ 0, exp(a) is at least 1 + a + a²/2.

    Small enough steps would close any gap.
    """
    gap = 1 + a + a * a / 2 - exp(a)
    needed = a * a / gap
    given = all_of(a >= 0, b > 0, t >= 1, t >= a * a / b, w == a / t)
    small = prove(
        implies(given, all_of(w >= 0, a == t * w, a * w <= b)),
        prove(implies(b > 0, t >= u / b, u <= t * b))(u=a * a),
        prove(implies(a >= 0, t >= 1, w == a / t, (w >= 0) & (a == t * w))),
        prove(implies(t >= 1, a == t * w, a * a <= t * b, a * w <= b)),
    )
    closed = prove(
        implies(a >= 0, m >= 1, m >= needed, w == a / m, gap <= 0),
        small(b=gap, t=m),
        exp_grows_in_steps(),
    )
    return prove(
        implies(a >= 0, exp(a) >= 1 + a + a * a / 2),
        closed(w=a / m)(m=round_up(needed) + 1),
        whole_numbers_are_unbounded()(a=needed),
    )


@lemma
def exp_is_below_a_parabola() -> Theorem:
    """For a ≥ 0, exp(−a) is at most 1 − a + a²/2.

    The parabolas 1 + a + a²/2 and 1 − a + a²/2 multiply to 1 + a⁴/4.
    """
    rising, falling = 1 + a + a * a / 2, 1 - a + a * a / 2
    inverted = prove(implies(p * q == 1, t > 0, t <= p, t * u >= 1, q <= u))
    return prove(
        implies(a >= 0, exp(-a) <= falling),
        exp_is_above_a_parabola(),
        exp_of_negation(),
        prove(implies(a >= 0, (rising > 0) & (rising * falling >= 1))),
        inverted(p=exp(a), q=exp(-a), t=rising, u=falling),
    )


@lemma
def exp_is_below_a_ratio() -> Theorem:
    """For a rate λ ≥ 0, exp(λ)·(2 − λ) is at most 2 + λ.

    This is the tilting of a fair coin.
    """
    half = Fraction(1, 2)
    cleared = prove(
        implies(z > 0, r * a == z / 2, a == (1 + z) / 2, r <= half + t / 4, z * (2 - t) <= 2 + t)
    )
    return prove(
        implies(rate >= 0, exp(rate) * (2 - rate) <= 2 + rate),
        tilting_moves_slowly()(p=half),
        tilting_gives_a_chance()(p=half, z=exp(rate)),
        moment.definition(p=half, z=exp(rate)),
        exp_is_positive()(a=rate),
        cleared(z=exp(rate), r=tilted(half, exp(rate)), a=moment(half, exp(rate)), t=rate),
    )


@lemma
def moment_is_below_poisson() -> Theorem:
    """If p ≥ 0 and z ≤ 1 + b, then one trial's moment 1 − p + pz is at most exp(pb)."""
    return prove(
        implies(p >= 0, z <= 1 + b, moment(p, z) <= exp(p * b)),
        moment.definition,
        prove(implies(p >= 0, z <= 1 + b, 1 - p + p * z <= 1 + p * b)),
        EXP_ABOVE_TANGENT(a=p * b),
    )


@lemma
def chernoff_above() -> Theorem:
    """Chernoff's upper bound: for γ ≥ 0 and μ = m·D(T), at least (1 + γ)μ of m draws lie in T with
    probability at most exp(−μγ²/(2 + γ)).
    """
    chosen, exponent = 2 * gamma / (2 + gamma), -_MEAN * gamma * gamma / (2 + gamma)
    solves = rate * (2 + gamma) == 2 * gamma
    named = prove(implies(gamma >= 0, rate == chosen, solves & (rate >= 0) & (rate < 2)))
    small = prove(
        implies(solves, rate < 2, z * (2 - rate) <= 2 + rate, z <= 1 + gamma),
        prove(implies(solves, 2 + rate == (1 + gamma) * (2 - rate))),
        prove(implies(t > 0, z * t <= u * t, z <= u))(t=2 - rate, u=1 + gamma),
    )
    unscaled = gamma - rate * (1 + gamma)
    per_mean = prove(
        implies(gamma >= 0, solves, u * unscaled == -u * gamma * gamma / (2 + gamma)),
        prove(implies(solves, unscaled * (2 + gamma) == -gamma * gamma)),
        prove(implies(t > 0, a * t == b, u * a == u * b / t))(
            a=unscaled, t=2 + gamma, b=-gamma * gamma
        ),
    )
    algebra = prove(a * (p * gamma) - rate * ((1 + gamma) * (a * p)) == a * p * unscaled)
    at_rate = prove(
        implies(_GIVEN, rate == chosen, exp(exponent) >= _HIGH),
        named,
        small(z=exp(rate)),
        exp_is_below_a_ratio(),
        masses_are_probabilities(),
        moment_is_below_poisson()(p=D(T), z=exp(rate), b=gamma),
        upper_tail_by_moment()(growth=D(T) * gamma, a=(1 + gamma) * _MEAN),
        algebra(a=m, p=D(T)),
        per_mean(u=_MEAN),
    )
    return prove(implies(_GIVEN, exp(exponent) >= _HIGH), at_rate(rate=chosen))


@lemma
def chernoff_slightly_above() -> Theorem:
    """For 0 ≤ γ ≤ 1 and μ = m·D(T), at least (1 + γ)μ of m draws lie in T with probability at most
    exp(−μγ²/3).
    """
    square = -_MEAN * gamma * gamma
    divided = prove(implies(u <= 0, gamma >= 0, gamma <= 1, u / (2 + gamma) <= u / 3))
    return prove(
        implies(_GIVEN, gamma <= 1, exp(square / 3) >= _HIGH),
        chernoff_above(),
        masses_are_probabilities(),
        prove(implies(a >= 0, p >= 0, -(a * p) * gamma * gamma <= 0))(a=m, p=D(T)),
        divided(u=square),
        exp_is_monotone()(a=square / (2 + gamma), b=square / 3),
    )


@lemma
def chernoff_below() -> Theorem:
    """Chernoff's lower bound: for γ ≥ 0 and μ = m·D(T), at most (1 − γ)μ of m draws lie in T with
    probability at most exp(−μγ²/2).
    """
    drop = gamma * gamma / 2 - gamma
    algebra = prove(
        a * (p * drop) - -gamma * ((1 - gamma) * (a * p)) == -(a * p) * gamma * gamma / 2
    )
    return prove(
        implies(_GIVEN, exp(-_MEAN * gamma * gamma / 2) >= _LOW),
        exp_is_below_a_parabola()(a=gamma),
        masses_are_probabilities(),
        moment_is_below_poisson()(p=D(T), z=exp(-gamma), b=drop),
        lower_tail_by_moment()(rate=-gamma, growth=D(T) * drop, a=(1 - gamma) * _MEAN),
        algebra(a=m, p=D(T)),
    )
