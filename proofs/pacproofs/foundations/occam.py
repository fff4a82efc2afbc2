"""Occam's razor: a learner that always returns a consistent member of a small class is PAC."""

from pacproofs.foundations.counting import P, at_most, listing, lists
from pacproofs.foundations.exponential import powers_are_nonnegative, products_are_monotone
from pacproofs.foundations.measure import IS_DISTRIBUTION, MASS, extremes
from pacproofs.foundations.sample_bounds import K, meets_bound, occam_bound_is_enough
from pacproofs.foundations.sampling import (
    ERROR,
    SAMPLE,
    SUCCEEDS,
    consistent_means_no_mistake_was_drawn,
    hits,
    large_epsilon_is_trivial,
    success_follows_from_hits,
)
from pacproofs.framework.lemmas import lemma
from pacspec.bounds import OCCAM
from pacspec.logic import Term, Theorem, all_of, choice, define, for_all, implies, prove, within
from pacspec.logic.expressions import power
from pacspec.logic.pac import differ, is_consistent, output
from pacspec.logic.vocabulary import D, a, c, delta, epsilon, i, j, k, m, omega

always_fits = define(
    "always_fits",
    [output, P, c, m],
    for_all(omega, P(output(omega)) & is_consistent(output(omega), *SAMPLE)),
)
"""On every outcome, the hypothesis is a member of the class P that is consistent with the first m
examples of the target c.
"""

_mistakes = define(
    "mistakes_of_others", [listing, j], differ(listing(choice(i < j, i, i + 1)), listing(j)), at=[i]
)
"""For each entry of a list of concepts other than the j-th, the points at which it differs from the
j-th.
"""

_GIVEN = all_of(IS_DISTRIBUTION, P(c), at_most(P, K), always_fits(output, P, c, m))
_TAIL = power(1 - epsilon, m)


def has_few_rivals(count: Term) -> Term:
    """(|H| − 1)(1 − ε)^m ≤ δ, for `count` hypotheses."""
    return all_of(m >= 0, epsilon > 0, epsilon <= 1, delta >= (count - 1) * _TAIL)


@lemma
def bad_hypotheses_are_contradicted() -> Theorem:
    """Let a finite class hold the target. If each of its hypotheses whose error is at least ε errs
    on some draw, then a consistent one has error at most ε.
    """
    rivals = _mistakes(listing, j)
    hit = hits(D, rivals, k - 1, epsilon, m)(omega)
    given = all_of(IS_DISTRIBUTION, epsilon > 0, within(j, k), listing(j) == c, hit)
    entry = prove(
        implies(
            given,
            within(i, k),
            is_consistent(listing(i), *SAMPLE),
            D(differ(listing(i), c)) <= epsilon,
        ),
        hits.definition(family=rivals, k=k - 1, p=epsilon),
        _mistakes.definition,
        _mistakes.definition(i=i - 1),
        consistent_means_no_mistake_was_drawn()(h=listing(i)),
        prove(
            implies(IS_DISTRIBUTION, D(differ(c, c)) == 0), extremes(MASS)(A=differ(c, c)), differ
        ),
    )
    return prove(
        implies(given, lists(listing, k, P), always_fits(output, P, c, m), epsilon >= ERROR),
        entry.for_all(i),
        lists.definition,
        always_fits.definition,
    )


@lemma
def few_rivals_suffice() -> Theorem:
    """A learner that returns a consistent member of a class of at most K hypotheses, which holds
    the target, has error at most ε with probability at least 1 − δ, once (K − 1)(1 − ε)ᵐ ≤ δ and
    0 < ε ≤ 1.
    """
    few = has_few_rivals(K)
    fewer = prove(
        implies(few, k >= 1, k <= K, (k - 1) * _TAIL <= delta),
        products_are_monotone()(a=k - 1, b=K - 1, p=_TAIL, q=_TAIL),
        powers_are_nonnegative()(a=1 - epsilon),
    )
    given = all_of(IS_DISTRIBUTION, few, always_fits(output, P, c, m), k <= K, lists(listing, k, P))
    placed = prove(
        implies(given, within(j, k), listing(j) == c, SUCCEEDS),
        fewer,
        bad_hypotheses_are_contradicted().for_all(omega),
        success_follows_from_hits()(family=_mistakes(listing, j), k=k - 1, p=epsilon),
    )
    listed = prove(implies(given, P(c), SUCCEEDS), placed.for_all(j), lists.definition)
    return prove(implies(_GIVEN, few, SUCCEEDS), listed.for_all(listing, k), at_most.definition)


@lemma
def occam_bound_suffices() -> Theorem:
    """Occam's razor: a learner that returns a consistent member of a class of at most K hypotheses,
    which holds the target, has error at most ε with probability at least 1 − δ after (ln
    K + ln(1/δ))/ε examples.
    """
    nonempty = prove(implies(P(c), at_most(P, K), K >= 1), at_most.definition, lists)
    one_less = prove(implies(a >= 0, (K - 1) * a <= K * a))(a=_TAIL)
    return prove(
        implies(_GIVEN, meets_bound(OCCAM, K), SUCCEEDS),
        nonempty,
        one_less,
        few_rivals_suffice(),
        occam_bound_is_enough(),
        powers_are_nonnegative()(a=1 - epsilon),
        large_epsilon_is_trivial(),
    )
