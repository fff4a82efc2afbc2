"""The textbook's argument: m draws probably hit every one of k regions that is heavy.

Source: Introduction to the PAC Learning Framework, §2 and §4.
"""

from pacproofs.foundations.exponential import powers_are_monotone, powers_are_nonnegative
from pacproofs.foundations.measure import (
    CHANCE,
    IS_DISTRIBUTION,
    MASS,
    complements_sum_to_one,
    extremes,
    monotone,
    union_of_light_sets,
)
from pacproofs.foundations.sample_bounds import meets_bound, shares_add_up, textbook_bound_is_enough
from pacproofs.framework.lemmas import lemma
from pacspec.bounds import TEXTBOOK
from pacspec.logic.axioms import DRAWS_ARE_INDEPENDENT, draw, is_decided_by, probability
from pacspec.logic.expressions import power
from pacspec.logic.formulas import all_of, for_all, implies, within
from pacspec.logic.kernel import Theorem, define, extensionality, induct, prove
from pacspec.logic.pac import L, M, accurate, differ, is_consistent, labels, output, points, run
from pacspec.logic.terms import Term
from pacspec.logic.vocabulary import D, T, a, c, delta, epsilon, h, i, j, k, m, n, omega, p, s

family = MASS.family

miss = define("miss", [T, m], for_all(j, within(j, m), ~T(draw(omega, j))), at=[omega])
"""The event that none of the first m draws lies in the region T."""

hits = define(
    "hits",
    [D, family, k, p, m],
    for_all(i, within(i, k), D(family(i)) >= p, ~miss(family(i), m)(omega)),
    at=[omega],
)
"""The event that the first m draws hit every one of k regions whose mass is at least p."""

_heavy_miss = define("heavy_miss", [D, T, p, m], (D(T) >= p) & miss(T, m)(omega), at=[omega])
"""The event that the region T has mass at least p, and yet none of the first m draws lies in it."""

_heavy_misses = define("heavy_misses", [D, family, p, m], _heavy_miss(D, family(i), p, m), at=[i])
"""For each region in a list, the event that it has mass at least p and yet the first m draws all
miss it.
"""

SUCCESS = accurate(output, c, D, epsilon)
SUCCEEDS = probability(D, SUCCESS) >= 1 - delta
ERROR = D(differ(output(omega), c))
SAMPLE = points(omega, m), labels(c, omega, m), m
"""The first m examples of EX(c, D), as values for xs, ys and m."""
ON_THE_SAMPLE = {"xs": SAMPLE[0], "ys": SAMPLE[1]}


@lemma
def miss_probability() -> Theorem:
    """The probability that m independent draws all miss a region T is (1 − D(T))ᵐ."""
    outside = MASS.complement(T)
    decided = prove(is_decided_by(miss(T, m), m), is_decided_by.definition(E=miss(T, m)), miss)
    extends = prove(
        implies(m >= 0, miss(T, m + 1)(omega) == (miss(T, m)(omega) & outside(draw(omega, m)))),
        miss,
        MASS.complement,
    )
    step = prove(
        implies(
            IS_DISTRIBUTION,
            m >= 0,
            probability(D, miss(T, m + 1)) == probability(D, miss(T, m)) * D(outside),
        ),
        DRAWS_ARE_INDEPENDENT(E=miss(T, m), G=miss(T, m + 1), T=outside),
        decided,
        extends.for_all(omega),
    )
    start = prove(
        implies(IS_DISTRIBUTION, probability(D, miss(T, 0)) == 1),
        extremes(CHANCE)(A=miss(T, 0)),
        miss,
    )
    repeated = induct(
        m,
        implies(IS_DISTRIBUTION, probability(D, miss(T, m)) == power(D(outside), m)),
        start,
        step,
        power.definition(a=D(outside)),
    )
    mass = prove(
        implies(IS_DISTRIBUTION, D(outside) == 1 - D(T)), complements_sum_to_one(MASS)(A=T)
    )
    return prove(
        implies(IS_DISTRIBUTION, m >= 0, probability(D, miss(T, m)) == power(1 - D(T), m)),
        repeated,
        mass,
    )


@lemma
def heavy_regions_are_rarely_missed() -> Theorem:
    """For p ≤ 1, the probability that a region has mass at least p and is missed by m draws is at
    most (1 − p)ᵐ.
    """
    event = _heavy_miss(D, T, p, m)
    return prove(
        implies(IS_DISTRIBUTION, m >= 0, p <= 1, probability(D, event) <= power(1 - p, m)),
        _heavy_miss,
        miss_probability(),
        monotone(CHANCE)(A=event, B=miss(T, m)),
        extremes(CHANCE)(A=event),
        complements_sum_to_one(MASS)(A=T),
        powers_are_monotone()(a=1 - D(T), b=1 - p),
        powers_are_nonnegative()(a=1 - p),
    )


@lemma
def success_follows_from_hits() -> Theorem:
    """Suppose that the error is at most ε whenever m draws hit each of k regions that has mass at
    least p ≤ 1. Then it is at most ε with probability at least 1 − k(1 − p)ᵐ.
    """
    misses, tail = _heavy_misses(D, family, p, m), power(1 - p, m)
    bad = CHANCE.union(misses, k)
    given = all_of(IS_DISTRIBUTION, m >= 0, k >= 0, p <= 1)
    each = prove(
        implies(given, probability(D, misses(i)) <= tail),
        heavy_regions_are_rarely_missed()(T=family(i)),
        _heavy_misses,
    )
    good = CHANCE.complement(bad)
    entry = prove(
        implies(D(family(i)) >= p, miss(family(i), m)(omega), misses(i)(omega)),
        _heavy_miss,
        _heavy_misses,
    )
    hit = prove(
        implies(good(omega), hits(D, family, k, p, m)(omega)),
        hits,
        CHANCE.complement,
        CHANCE.union,
        entry.for_all(i),
    )
    return prove(
        implies(
            given,
            for_all(omega, hits(D, family, k, p, m)(omega), epsilon >= ERROR),
            probability(D, SUCCESS) >= 1 - k * tail,
        ),
        each.for_all(i),
        hit.for_all(omega),
        accurate,
        union_of_light_sets(CHANCE)(family=misses, b=tail),
        complements_sum_to_one(CHANCE)(A=bad),
        monotone(CHANCE)(A=good, B=SUCCESS),
    )


@lemma
def large_epsilon_is_trivial() -> Theorem:
    """For ε ≥ 1, every learner has error at most ε with probability at least 1 − δ."""
    always = prove(
        implies(IS_DISTRIBUTION, epsilon >= 1, SUCCESS(omega)),
        accurate,
        complements_sum_to_one(MASS)(A=differ(output(omega), c)),
    )
    return prove(
        implies(IS_DISTRIBUTION, epsilon >= 1, delta >= 0, SUCCEEDS),
        always.for_all(omega),
        extremes(CHANCE)(A=SUCCESS),
    )


@lemma
def k_regions_suffice() -> Theorem:
    """Suppose that the error is at most ε whenever the draws hit each of k regions that has mass at
    least ε/k. Then (k/ε) ln(k/δ) examples give error at most ε with probability at least 1 − δ.
    """
    share = epsilon / k
    small = all_of(p > 0, p <= 1, k * p == epsilon, k * power(1 - p, m) <= delta)
    covered = for_all(omega, hits(D, family, k, p, m)(omega), k * p >= ERROR)
    general = prove(
        implies(IS_DISTRIBUTION, k >= 1, m >= 0, small, covered, SUCCEEDS),
        success_follows_from_hits(),
    )
    return prove(
        implies(IS_DISTRIBUTION, k >= 1, meets_bound(TEXTBOOK, k), p == share, covered, SUCCEEDS),
        general,
        large_epsilon_is_trivial(),
        prove(
            implies(k >= 1, meets_bound(TEXTBOOK, k), p == share, epsilon < 1, small),
            textbook_bound_is_enough()(K=k),
            shares_add_up()(K=k),
        ),
    )


def by_regions(given: Term, regions: Term, *facts: Theorem) -> Theorem:
    """Under `given`, the textbook's bound is enough.

    The facts show that the error is at most kp once each of the k regions of mass p > 0 is hit.
    """
    small = prove(implies(given, p > 0, hits(D, regions, k, p, m)(omega), k * p >= ERROR), *facts)
    shared = prove(
        implies(given, meets_bound(TEXTBOOK, k), p == epsilon / k, SUCCEEDS),
        small.for_all(omega),
        k_regions_suffice()(family=regions),
        prove(implies(a >= 1, epsilon > 0, epsilon / a > 0))(a=k),
    )
    return prove(implies(given, meets_bound(TEXTBOOK, k), SUCCEEDS), shared(p=epsilon / k))


@lemma
def consistent_means_no_mistake_was_drawn() -> Theorem:
    """A hypothesis h is consistent with the examples of EX(c, D) exactly when no draw fell where h
    and c differ.
    """
    agree = for_all(j, within(j, m), h(draw(omega, j)) == c(draw(omega, j)))
    fits = is_consistent(h, *SAMPLE)
    shown = prove(
        implies(
            within(j, m), (SAMPLE[0](j) == draw(omega, j)) & (SAMPLE[1](j) == c(draw(omega, j)))
        ),
        points,
        labels,
    )
    unfolded = is_consistent.definition(xs=SAMPLE[0], ys=SAMPLE[1])
    return prove(
        fits == miss(differ(h, c), m)(omega),
        prove(fits == agree, unfolded, shown.for_all(j)),
        miss,
        differ,
    )


@lemma
def target_is_consistent() -> Theorem:
    """The target is consistent with the examples that its oracle gives."""
    return prove(is_consistent(c, *SAMPLE), is_consistent, points, labels)


@lemma
def only_the_sample_matters() -> Theorem:
    """A learner returns the same hypothesis for two targets that agree on its draws."""
    drawn = M(n, s, epsilon, delta)
    agree = for_all(j, within(j, drawn), c(draw(omega, j)) == h(draw(omega, j)))
    one, other = labels(c, omega, drawn), labels(h, omega, drawn)
    same = prove(implies(agree, one == other), extensionality(one, other), labels)
    first, second = (run(L, M, n, s, epsilon, delta, each)(omega) for each in (c, h))
    return prove(implies(agree, first == second), same, run.definition, run.definition(c=h))
