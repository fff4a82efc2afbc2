"""Hoeffding's inequality, and uniform convergence over finitely many regions.

Source: Shalev-Shwartz and Ben-David, Understanding Machine Learning, §4.2.
"""

from pacproofs.foundations.counting import P, at_most, listing, lists
from pacproofs.foundations.exponential import exp_is_positive, exp_of_negation
from pacproofs.foundations.measure import (
    CHANCE,
    IS_DISTRIBUTION,
    MASS,
    complements_sum_to_one,
    monotone,
    subadditive,
    union_of_light_sets,
)
from pacproofs.foundations.sample_bounds import K, exp_undoes_ln_of_ratio
from pacproofs.framework.lemmas import lemma
from pacproofs.framework.shorthand import function, prove
from pacproofs.probability.hoeffding_lemma import (
    exp_is_monotone,
    hoeffding_exponent,
    hoeffding_lemma,
)
from pacproofs.probability.moments import (
    lower_tail_by_moment,
    masses_are_probabilities,
    upper_tail_by_moment,
)
from pacspec.logic import (
    Defined,
    Term,
    Theorem,
    Variable,
    all_of,
    define,
    for_all,
    functions,
    implies,
    real,
    within,
)
from pacspec.logic.axioms import exp, ln, probability
from pacspec.logic.binomials import count_at_least, count_at_most, deviates
from pacspec.logic.terms import Operand
from pacspec.logic.vocabulary import REGION, D, T, a, b, delta, h, i, k, m, omega, p, q, t, u

family = MASS.family
region_of = Variable("region_of", functions(REGION, to=REGION))

family_is_estimated = define(
    "family_is_estimated",
    [D, family, k, m, t],
    for_all(i, within(i, k), ~deviates(D, family(i), m, t)(omega)),
    at=[omega],
)
"""The event that, in m draws, the frequency of each of k regions is less than t away from its
mass.
"""

class_is_estimated = define(
    "class_is_estimated",
    [D, P, region_of, m, t],
    for_all(h, P(h), ~deviates(D, region_of(h), m, t)(omega)),
    at=[omega],
)
"""The event that, in m draws, the frequency of the region of each member h of the class P is less
than t away from its mass. The region may be h itself, or where h errs.
"""

HOEFFDING_TAIL = exp(-2 * real(m) * t * t)
_GIVEN = all_of(IS_DISTRIBUTION, m >= 0, t >= 0)


def meets_hoeffding_bound(count: Operand) -> Term:
    """m ≥ ln(2K/δ)/(2t²), for K = `count` > 0 regions."""
    regions = real(count)
    return all_of(regions > 0, t > 0, delta > 0, m >= 0, m >= ln(2 * regions / delta) / (2 * t * t))


def _one_side(event: Defined, by_moment: Theorem, shift: Term) -> Theorem:
    """Chernoff's method at the rate 4·shift, where the shift is t or −t."""
    rate, level = 4 * shift, m * (D(T) + shift)
    growth = hoeffding_exponent(D(T), rate)
    algebra = prove(
        implies(b == rate * p + rate * rate / 8, a * b - rate * (a * (p + shift)) == -2 * a * t * t)
    )
    return prove(
        implies(_GIVEN, probability(D, event(T, m, level)) <= HOEFFDING_TAIL),
        by_moment(rate=rate, growth=growth, a=level),
        hoeffding_lemma()(p=D(T), rate=rate),
        masses_are_probabilities(),
        hoeffding_exponent.definition(p=D(T), u=rate),
        algebra(a=m, b=growth, p=D(T)),
    )


@lemma
def hoeffding_above() -> Theorem:
    """For t ≥ 0, at least m(D(T) + t) of m draws lie in T with probability at most exp(−2mt²)."""
    return _one_side(count_at_least, upper_tail_by_moment(), t)


@lemma
def hoeffding_below() -> Theorem:
    """For t ≥ 0, at most m(D(T) − t) of m draws lie in T with probability at most exp(−2mt²)."""
    return prove(
        implies(_GIVEN, probability(D, count_at_most(T, m, m * (D(T) - t))) <= HOEFFDING_TAIL),
        _one_side(count_at_most, lower_tail_by_moment(), -t),
    )


@lemma
def hoeffding_inequality() -> Theorem:
    """Hoeffding's inequality: for t ≥ 0, the number of m draws that lie in T is at least mt from
    its mean with probability at most 2·exp(−2mt²).
    """
    high, low, event = m * (D(T) + t), m * (D(T) - t), deviates(D, T, m, t)
    above, below = count_at_least(T, m, high), count_at_most(T, m, low)
    either = prove(
        implies(event(omega), above(omega) | below(omega)),
        deviates.definition,
        count_at_least.definition(a=high),
        count_at_most.definition(a=low),
    )
    return prove(
        implies(_GIVEN, probability(D, event) <= 2 * HOEFFDING_TAIL),
        either.for_all(omega),
        subadditive(CHANCE)(T=event, A=above, B=below),
        hoeffding_above(),
        hoeffding_below(),
    )


@lemma
def hoeffding_bound_is_enough() -> Theorem:
    """If m ≥ ln(2K/δ)/(2t²), then a·2·exp(−2mt²) ≤ δ for every a ≤ K."""
    logarithm = ln(2 * K / delta)
    cleared = prove(implies(t > 0, a >= u / (2 * t * t), -2 * a * t * t <= -u))
    cancelled = prove(
        implies(K > 0, a <= K, p * delta == 2 * K, p * q == 1, b > 0, b <= q, a * (2 * b) <= delta),
        prove(implies(u == 1, u * delta == delta))(u=p * q),
        prove(implies(u == 2 * K, q * u == 2 * (K * q)))(u=p * delta),
        prove(implies(K > 0, b <= q, K * b <= K * q)),
        prove(implies(b > 0, a <= K, a * (2 * b) <= 2 * (K * b))),
    )
    return prove(
        implies(meets_hoeffding_bound(K), a <= K, a * (2 * HOEFFDING_TAIL) <= delta),
        cleared(a=m, u=logarithm),
        exp_is_monotone()(a=-2 * real(m) * t * t, b=-logarithm),
        exp_is_positive()(a=-2 * real(m) * t * t),
        exp_undoes_ln_of_ratio()(K=2 * K),
        exp_of_negation()(a=logarithm),
        cancelled(p=exp(logarithm), q=exp(-logarithm), b=HOEFFDING_TAIL),
    )


@lemma
def each_is_estimated() -> Theorem:
    """If the frequencies of k regions are all less than t from their masses, then so is that of any
    one of them.
    """
    estimated = family_is_estimated(D, family, k, m, t)(omega)
    return prove(
        implies(estimated, within(i, k), ~deviates(D, family(i), m, t)(omega)),
        family_is_estimated.definition,
    )


@lemma
def deviations_add_up() -> Theorem:
    """If the frequency of each of k regions is at least t from its mass with probability at most b,
    then all are less than t from their masses with probability at least 1 − kb.
    """
    failures = function(i, deviates(D, family(i), m, t))
    bad, good = CHANCE.union(failures, k), family_is_estimated(D, family, k, m, t)
    each = for_all(i, within(i, k), probability(D, deviates(D, family(i), m, t)) <= b)
    entry = prove(failures(i) == deviates(D, family(i), m, t))
    inside = prove(
        implies(CHANCE.complement(bad)(omega), good(omega)),
        CHANCE.complement.definition(A=bad),
        CHANCE.union.definition(family=failures),
        family_is_estimated.definition,
        prove(implies(deviates(D, family(i), m, t)(omega), failures(i)(omega)), entry).for_all(i),
    )
    return prove(
        implies(IS_DISTRIBUTION, k >= 0, each, probability(D, good) >= 1 - k * b),
        inside.for_all(omega),
        union_of_light_sets(CHANCE)(family=failures),
        complements_sum_to_one(CHANCE)(A=bad),
        monotone(CHANCE)(A=CHANCE.complement(bad), B=good),
    )


@lemma
def family_converges_uniformly() -> Theorem:
    """With m ≥ ln(2K/δ)/(2t²) draws, the frequencies of k ≤ K regions are all within t of their
    masses with probability at least 1 − δ.
    """
    good = family_is_estimated(D, family, k, m, t)
    given = all_of(IS_DISTRIBUTION, k >= 0, k <= K, meets_hoeffding_bound(K))
    return prove(
        implies(given, probability(D, good) >= 1 - delta),
        deviations_add_up()(b=2 * HOEFFDING_TAIL),
        hoeffding_inequality()(T=family(i)).for_all(i),
        hoeffding_bound_is_enough()(a=k),
    )


@lemma
def class_converges_uniformly() -> Theorem:
    """Give each member of a class of at most K concepts a region. Then m ≥ ln(2K/δ)/(2t²) draws
    bring all their frequencies within t of their masses, with probability at least 1 − δ.
    """
    regions = function(i, region_of(listing(i)))
    listed, good = (
        family_is_estimated(D, regions, k, m, t),
        class_is_estimated(D, P, region_of, m, t),
    )
    entry = prove(
        implies(listed(omega), within(i, k), ~deviates(D, region_of(listing(i)), m, t)(omega)),
        each_is_estimated()(family=regions),
        prove(regions(i) == region_of(listing(i))),
    )
    inside = prove(
        implies(lists(listing, k, P), listed(omega), good(omega)),
        entry.for_all(i),
        lists.definition,
        class_is_estimated.definition,
    )
    given, likely = IS_DISTRIBUTION & meets_hoeffding_bound(K), probability(D, good) >= 1 - delta
    counted = prove(
        implies(given, k >= 0, k <= K, lists(listing, k, P), likely),
        inside.for_all(omega),
        family_converges_uniformly()(family=regions),
        monotone(CHANCE)(A=listed, B=good),
    )
    return prove(
        implies(given, at_most(P, K), likely), counted.for_all(listing, k), at_most.definition
    )
