"""The sample size that is enough for a consistent learner, from the VC dimension of its class.

Source: Blumer, Ehrenfeucht, Haussler and Warmuth, "Learnability and the Vapnik-Chervonenkis
Dimension" (1989), Theorem 2.1.
"""

from pacproofs.foundations.exponential import (
    exp_is_increasing,
    exp_is_positive,
    exp_of_negation,
    products_are_monotone,
)
from pacproofs.foundations.measure import CHANCE, complements_sum_to_one, extremes, monotone
from pacproofs.foundations.occam import always_fits
from pacproofs.foundations.sample_bounds import meets_bound
from pacproofs.foundations.sampling import SUCCEEDS, SUCCESS, large_epsilon_is_trivial
from pacproofs.framework.lemmas import lemma
from pacproofs.vc.ghost_sample import MISLED, a_bad_fit_means_a_misleading_sample
from pacproofs.vc.growth_and_decay import (
    ACCURACY,
    CONFIDENCE,
    GROWTH,
    HALF,
    MEETS_BOTH_TERMS,
    SMALL,
    both_terms_outweigh_growth,
    compound_growth_is_exponential,
    growth_is_below_a_tangent,
    ln_of_two,
    logarithms_are_large,
)
from pacproofs.vc.sauer import labellings_are_polynomially_many
from pacproofs.vc.symmetrisation import FEW_LABELLINGS, FINITE, samples_rarely_mislead
from pacspec.bounds import VC
from pacspec.logic import Theorem, all_of, implies, prove
from pacspec.logic.axioms import exp, ln, probability
from pacspec.logic.expressions import power
from pacspec.logic.pac import accurate, output
from pacspec.logic.shattering import K, P, d, vc_at_most
from pacspec.logic.terms import substitute
from pacspec.logic.vocabulary import D, T, a, b, c, delta, epsilon, m, omega, p, q, r, t, u, xs

_FITS = always_fits(output, P, c, m)
_FAILURE = 1 - probability(D, SUCCESS)


@lemma
def consistent_learners_rarely_fail() -> Theorem:
    """If a class gives any 2m points at most K labellings, then under a distribution of finite
    support, a consistent, proper learner has error above ε after m examples with probability at
    most K·exp(−εm/2).
    """
    given = all_of(FINITE, m >= 0, epsilon >= 0, K >= 0, FEW_LABELLINGS, _FITS)
    chance, failure = probability(D, MISLED), CHANCE.complement(SUCCESS)
    misled = prove(
        implies(_FITS, failure(omega), MISLED(omega)),
        a_bad_fit_means_a_misleading_sample()(h=output(omega)),
        always_fits.definition(P=P),
        accurate.definition,
        CHANCE.complement,
    )
    rarer = prove(
        implies(given, (chance >= 0) & (chance >= _FAILURE)),
        misled.for_all(omega),
        monotone(CHANCE)(A=failure, B=MISLED),
        complements_sum_to_one(CHANCE)(A=SUCCESS),
        extremes(CHANCE)(A=MISLED),
    )
    divided = prove(
        implies(p >= 0, p * q <= K, a <= q, a * b == 1, b > 0, p <= K * b),
        prove(implies(p >= 0, a <= q, p * a <= p * q)),
        prove(implies(u <= K, b > 0, u * b <= K * b))(u=p * a),
        prove(implies(a * b == 1, p * a * b == p)),
    )
    bound = K * exp(-HALF)
    small = prove(
        implies(given, epsilon <= 1, bound >= _FAILURE),
        rarer,
        samples_rarely_mislead(),
        compound_growth_is_exponential(),
        divided(p=chance, q=power(1 + epsilon, m), a=exp(HALF), b=exp(-HALF)),
        exp_of_negation()(a=HALF),
        exp_is_positive()(a=-HALF),
    )
    return prove(
        implies(given, bound >= _FAILURE),
        small,
        large_epsilon_is_trivial()(delta=0),
        products_are_monotone()(a=0, b=K, p=0, q=exp(-HALF)),
        exp_is_positive()(a=-HALF),
    )


@lemma
def failure_is_bounded_by_growth() -> Theorem:
    """If a class gives any 2m points at most K labellings, then under a distribution of finite
    support, a consistent, proper learner has error above ε after m examples with probability at
    most 2K·2^(−εm/2).
    """
    given = all_of(FINITE, m >= 0, epsilon >= 0, K >= 0, FEW_LABELLINGS, _FITS)
    exponent = -HALF * ln(2)
    slower = prove(
        implies(epsilon >= 0, t >= 0, u <= 1, -(epsilon * t / 2) <= -(epsilon * t / 2) * u)
    )
    doubled = prove(implies(K >= 0, a > 0, a <= b, K * a <= 2 * K * b))
    return prove(
        implies(given, 2 * K * exp(exponent) >= _FAILURE),
        consistent_learners_rarely_fail(),
        prove(
            implies(epsilon >= 0, m >= 0, exp(-HALF) <= exp(exponent)),
            slower(t=m, u=ln(2)),
            ln_of_two(),
            exp_is_increasing()(a=-HALF, b=exponent),
        ),
        doubled(a=exp(-HALF), b=exp(exponent)),
        exp_is_positive()(a=-HALF),
    )


PREMISES = all_of(FINITE, d >= 1, vc_at_most(P, T, d), _FITS)


@lemma
def large_parameters_are_trivial() -> Theorem:
    """For ε > 1 or δ > 1, every learner has error at most ε with probability at least 1 − δ."""
    return prove(
        implies(FINITE, epsilon > 0, delta > 0, ~SMALL, SUCCEEDS),
        large_epsilon_is_trivial(),
        extremes(CHANCE)(A=SUCCESS),
    )


@lemma
def the_larger_term_suffices() -> Theorem:
    """max((4/ε) log₂(2/δ), (8d/ε) log₂(13/ε)) examples are enough for a consistent, proper learner
    of a class of VC dimension at most d ≥ 1, under a distribution of finite support.
    """
    few = substitute(FEW_LABELLINGS, {K: GROWTH})
    by_sauer = prove(
        implies(d >= 1, m >= d, vc_at_most(P, T, d), few),
        labellings_are_polynomially_many()(m=2 * m).for_all(xs),
    )
    tail = prove(
        implies(
            PREMISES,
            epsilon > 0,
            m >= 0,
            K >= 0,
            FEW_LABELLINGS,
            K * exp(-HALF) <= delta,
            SUCCEEDS,
        ),
        consistent_learners_rarely_fail(),
    )
    return prove(
        implies(PREMISES, MEETS_BOTH_TERMS, SUCCEEDS),
        large_parameters_are_trivial(),
        both_terms_outweigh_growth(),
        growth_is_below_a_tangent(),
        by_sauer,
        tail(K=GROWTH),
    )


@lemma
def vc_bound_suffices() -> Theorem:
    """(4 log₂(2/δ) + 8d log₂(13/ε))/ε examples are enough for a consistent, proper learner of a
    class of VC dimension at most d ≥ 1, under a distribution of finite support.
    """
    each = prove(implies(a >= 0, b >= 0, q > 0, t >= (a + b) / q, (t >= a / q) & (t >= b / q)))
    both = prove(
        implies(SMALL, d >= 1, meets_bound(VC, d), MEETS_BOTH_TERMS),
        each(a=4 * CONFIDENCE, b=8 * d * ACCURACY, q=epsilon * ln(2), t=m),
        prove(implies(r >= 1, 2 * u >= 1, 8 * r * u >= 0))(r=d, u=ACCURACY),
        prove(implies(epsilon > 0, u > 0, epsilon * u > 0))(u=ln(2)),
        logarithms_are_large(),
        ln_of_two(),
    )
    return prove(
        implies(PREMISES, meets_bound(VC, d), SUCCEEDS),
        both,
        the_larger_term_suffices(),
        large_parameters_are_trivial(),
    )
