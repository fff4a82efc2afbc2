"""Sample sizes from the Poisson tail, for k from 2 to 4.

The tail is exp(−a)·S(a), where S(a) is the sum of a^j/j! over j < k. Each tangent to ln S gives a
size that is linear in ln(1/δ).
"""

import itertools
from fractions import Fraction

from pacproofs.foundations.exponential import (
    exp_doubles_by_squaring,
    exp_is_positive,
    exp_of_negation,
)
from pacproofs.framework.lemmas import lemma
from pacproofs.framework.shorthand import prove
from pacproofs.geometry.poisson_tails import (
    exponential_series,
    logarithm_is_above_its_series,
    logarithmic_series,
    tail_is_below_a_poisson_tail,
)
from pacproofs.geometry.weighted_tails import scaled
from pacproofs.probability.hoeffding_lemma import exp_is_monotone
from pacspec.logic.axioms import EXP_ABOVE_TANGENT, EXP_OF_LN, EXP_OF_SUM, exp, ln
from pacspec.logic.binomials import fewer_successes
from pacspec.logic.formulas import all_of, implies, real, variables
from pacspec.logic.kernel import Theorem
from pacspec.logic.terms import REAL, Term, substitute
from pacspec.logic.vocabulary import a, b, delta, m, p, q, r, t, u

whole, slope, gap, remainder, bend = variables("whole slope gap remainder bend", REAL)

_CUBIC = {
    2: (Fraction(0), Fraction(0)),
    3: (Fraction("0.278"), Fraction(0)),
    4: (Fraction("0.361"), Fraction("0.046")),
}
"""For each k, the last two coefficients in `_curvature`: those of b = k − 1, rounded up."""


def slope_at(count: int, point: Term) -> Term:
    """The derivative of the logarithm of `exponential_series`."""
    return exponential_series(count - 1, point) / exponential_series(count, point)


def _curvature(count: int, rise: Term) -> Term:
    """A bound on (S(a)/S(b) − 1 − rise)/rise², where the tangent to ln S at b rises so to a."""
    square, cube = _CUBIC[count]
    return square + cube * rise


@lemma
def exp_is_above_a_cubic(count: int) -> Theorem:
    """For k = «count» and t ≥ 1 − k, exp(t) is at least 1 + t plus fixed small multiples of t² and
    t³.

    It is at least (1 + t/16)¹⁶.
    """
    powers = [1 + t / 16]
    for _ in range(4):
        powers.append(powers[-1] * powers[-1])
    cubic = 1 + t + t * t * _curvature(count, t)
    chain = [EXP_ABOVE_TANGENT(a=t / 16)]
    for j, (base, square) in enumerate(itertools.pairwise(powers)):
        part, twice = t / 2 ** (4 - j), t / 2 ** (3 - j)
        squaring = prove(
            implies(p >= 0, p <= exp(a), b == a + a, q == p * p, (q >= 0) & (q <= exp(b))),
            exp_doubles_by_squaring(),
        )
        chain.append(squaring(p=base, q=square, a=part, b=twice))
    return prove(
        implies(t >= 1 - count, exp(t) >= cubic),
        prove(implies(t >= -16, exp(t) >= powers[-1]), *chain),
        prove(implies(t >= 1 - count, powers[-1] >= cubic)),
    )


def _rest(count: int) -> Term:
    """(S(a) − S(b) − S′(b)(a − b))/(a − b)²."""
    return exponential_series(count - 2, b) / 2 + exponential_series(count - 3, b) * (a - b) / 6


@lemma
def slope_is_small(count: int) -> Theorem:
    """Let S(a) be Σ a^j/j! over j < k, for k = «count». At b ≥ k − 1, S(b) is positive, and the
    slope r of ln S has r·S(b) = S′(b), and r(a − b) ≥ 1 − k for a ≥ 0.
    """
    there, first = exponential_series(count, b), exponential_series(count - 1, b)
    sizes = prove(
        implies(b >= count - 1, all_of(there > 0, first >= 0, first * b <= (count - 1) * there))
    )
    divided = prove(
        implies(whole > 0, slope >= 0, r == slope / whole, (r >= 0) & (r * whole == slope))
    )
    cancelled = prove(
        implies(whole > 0, r * whole == slope, slope * b <= (count - 1) * whole, r * b <= count - 1)
    )
    return prove(
        implies(
            all_of(a >= 0, b >= count - 1, r == slope_at(count, b)),
            all_of(there > 0, r * there == first, r * (a - b) >= 1 - count),
        ),
        *(each(whole=there, slope=first) for each in (divided, cancelled)),
        *(sizes, scaled(r, 0, a)),
    )


@lemma
def series_bends_little(count: int) -> Theorem:
    """Let S(a) be Σ a^j/j! over j < k, for k = «count». Past its linear part about b ≥ k − 1, S is
    at most S(b) times a fixed cubic in the rise of the tangent to ln S.

    After dividing by (a − b)² both are linear in a, so compare their values at 0 and their slopes.
    """
    there, first, _, third = (exponential_series(count - j, b) for j in range(4))
    tangent = (b >= count - 1) & (r * there == first)
    is_below = _rest(count) <= there * r * r * _curvature(count, r * (a - b))
    steepness = there * r * r * r * _CUBIC[count][1]
    return prove(
        implies(a >= 0, tangent, is_below),
        prove(implies(tangent, substitute(is_below, {a: real(0)}))),
        prove(implies(tangent, third / 6 <= steepness)),
        scaled(a, third / 6, steepness),
    )


@lemma
def series_is_below_its_tangent(count: int) -> Theorem:
    """Let S(a) be Σ a^j/j! over j < k, for k = «count». For a ≥ 0, ln S lies below its tangent at
    any b ≥ k − 1.

    Expand S about b, and compare it with a cubic that is below exp.
    """
    here, there = exponential_series(count, a), exponential_series(count, b)
    first, rest, rise = exponential_series(count - 1, b), _rest(count), r * (a - b)
    given = all_of(a >= 0, b >= count - 1, r == slope_at(count, b))
    expanded = prove(here == there + first * (a - b) + (a - b) * (a - b) * rest)
    moved = r * gap
    cubic = 1 + moved + moved * moved * bend
    collected = prove(
        implies(
            all_of(whole > 0, r * whole == slope, remainder <= whole * r * r * bend, u >= cubic),
            whole + slope * gap + gap * gap * remainder <= whole * u,
        ),
        scaled(gap * gap, remainder, whole * r * r * bend),
        scaled(whole, cubic, u),
        prove(gap * gap >= 0),
        prove(implies(r * whole == slope, slope * gap == whole * moved)),
    )
    values = {whole: there, slope: first, gap: a - b, remainder: rest, u: exp(rise)}
    return prove(
        implies(given, (there > 0) & (here <= there * exp(rise))),
        collected.at({**values, bend: _curvature(count, rise)}),
        *(expanded, slope_is_small(count), series_bends_little(count)),
        exp_is_above_a_cubic(count)(t=rise),
    )


@lemma
def tangent_gives_a_sample_size(count: int) -> Theorem:
    """Let S(a) be Σ a^j/j! over j < k, for k = «count», and let r be the slope of ln S at some b ≥
    k − 1. Then, for p < 1 and m ≥ k − 1, P[Bin(m, p) < k] ≤ δ if (1 − r)a ≥ ln(1/δ) + ln S(b) − rb,
    where a = −(m − k + 1) ln(1 − p).
    """
    failures, here = m - (count - 1), exponential_series(count, a)
    there, rise, confidence = exponential_series(count, b), r * (a - b), ln(1 / delta)
    given = all_of(p >= 0, p < 1, failures >= 0, a == -(failures * ln(1 - p)))
    tangent = all_of(b >= count - 1, r == slope_at(count, b))
    is_large = (1 - r) * a >= confidence + ln(there) - r * b
    nonnegative = prove(
        implies(given, a >= 0),
        logarithm_is_above_its_series(),
        prove(implies(p >= 0, logarithmic_series(p) >= 0)),
        prove(implies(t >= 0, q <= 0, t * q <= 0))(t=failures, q=ln(1 - p)),
    )
    below = prove(
        implies(a >= 0, tangent, here <= exp(ln(there) + rise)),
        series_is_below_its_tangent(count),
        *(EXP_OF_LN(a=there), EXP_OF_SUM(a=ln(there), b=rise)),
    )
    inverse = prove(
        implies(delta > 0, exp(-confidence) == delta),
        *(EXP_OF_LN(a=1 / delta), exp_of_negation()(a=confidence)),
    )
    decayed = prove(
        implies(q <= exp(t), t - a <= u, exp(-a) * q <= exp(u)),
        *(EXP_OF_SUM(a=-a, b=t), exp_is_positive()(a=-a), exp_is_monotone()(a=-a + t, b=u)),
    )
    return prove(
        implies(given, tangent, delta > 0, is_large, fewer_successes(m, p, count) <= delta),
        *(tail_is_below_a_poisson_tail(count), nonnegative, below, inverse),
        decayed(q=here, t=ln(there) + rise, u=-confidence),
    )
