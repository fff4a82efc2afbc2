"""The lower tail P[Bin(m, p) < k]: its recurrence, and how it moves with k, m and p.

A sum of fewer than 0 terms is not defined, so the lemmas ask for k ≥ 0.
"""

from pacproofs.framework.lemmas import lemma
from pacproofs.framework.shorthand import induct, prove
from pacproofs.probability.binomials import (
    binomial_terms,
    binomial_theorem,
    law_is_a_binomial_term,
    law_is_nonnegative,
    law_vanishes_outside,
    partial_sums_recur,
    powers_of_one,
)
from pacproofs.probability.sums import (
    longer_sums_are_larger,
    sums_are_congruent,
    trailing_zeros_add_nothing,
)
from pacspec.logic import Theorem, all_of, implies
from pacspec.logic.binomials import binomial_law, fewer_successes, sum_of
from pacspec.logic.vocabulary import a, b, j, k, m, n, p, q, t, u

_IS_A_CHANCE = (p >= 0) & (p <= 1)
_TAIL = fewer_successes(m, p, k)


@lemma
def tail_is_a_partial_sum() -> Theorem:
    """The chance P[Bin(m, p) < k] is the sum of the first k terms of the expansion of
    (p + (1 − p))ᵐ.
    """
    expansion = binomial_terms(m, p, 1 - p)
    return prove(
        implies(k >= 0, sum_of(expansion, k) == _TAIL),
        fewer_successes.definition,
        sums_are_congruent()(first=binomial_law(m, p), second=expansion, m=k),
        law_is_a_binomial_term().for_all(j),
    )


@lemma
def tail_at_zero() -> Theorem:
    """The chance of fewer than 0 successes is 0."""
    return prove(
        fewer_successes(m, p, 0) == 0,
        fewer_successes.definition(k=0),
        sum_of.definition(terms=binomial_law(m, p)),
    )


@lemma
def tail_beyond_the_trials() -> Theorem:
    """For k > m, the chance of fewer than k successes in m trials is 1."""
    expanded = prove(
        implies(m >= 0, fewer_successes(m, p, m + 1) == 1),
        tail_is_a_partial_sum()(k=m + 1),
        binomial_theorem()(a=p, b=1 - p),
        powers_of_one(),
    )
    return prove(
        implies(m >= 0, k > m, _TAIL == 1),
        expanded,
        *(fewer_successes.definition(k=each) for each in (k, m + 1)),
        trailing_zeros_add_nothing()(terms=binomial_law(m, p), k=m + 1, m=k),
        law_vanishes_outside().for_all(j),
    )


@lemma
def tail_recurs() -> Theorem:
    """The binomial tail splits on the last trial: for k ≥ 1, P[Bin(m + 1, p) < k] = p·P[Bin(m,
    p) < k − 1] + (1 − p)·P[Bin(m, p) < k].
    """
    mixed = p * fewer_successes(m, p, k - 1) + (1 - p) * _TAIL
    return prove(
        implies(m >= 0, k >= 1, fewer_successes(m + 1, p, k) == mixed),
        partial_sums_recur()(a=p, b=1 - p, k=k - 1),
        tail_is_a_partial_sum(),
        tail_is_a_partial_sum()(k=k - 1),
        tail_is_a_partial_sum()(m=m + 1),
    )


@lemma
def tail_grows_with_k() -> Theorem:
    """The chance of fewer than k successes in m trials does not fall as k grows."""
    return prove(
        implies(m >= 0, _IS_A_CHANCE, k >= 0, k <= n, fewer_successes(m, p, n) >= _TAIL),
        *(fewer_successes.definition(k=each) for each in (k, n)),
        longer_sums_are_larger()(terms=binomial_law(m, p), m=n),
        law_is_nonnegative().for_all(j),
    )


@lemma
def tail_is_a_probability() -> Theorem:
    """The chance of fewer than k successes in m trials lies between 0 and 1."""
    return prove(
        implies(m >= 0, _IS_A_CHANCE, k >= 0, (_TAIL >= 0) & (_TAIL <= 1)),
        tail_at_zero(),
        tail_grows_with_k()(k=0, n=k),
        tail_grows_with_k()(n=k + m + 1),
        tail_beyond_the_trials()(k=k + m + 1),
    )


@lemma
def tail_falls_with_m() -> Theorem:
    """The chance of fewer than k successes does not rise as the number of trials grows."""
    mixture = prove(implies(p >= 0, a <= b, p * a + (1 - p) * b <= b))
    one_more = prove(
        implies(m >= 0, _IS_A_CHANCE, k >= 0, fewer_successes(m + 1, p, k) <= _TAIL),
        tail_recurs(),
        tail_grows_with_k()(k=k - 1, n=k),
        mixture(a=fewer_successes(m, p, k - 1), b=_TAIL),
        *(tail_at_zero()(m=each) for each in (m, m + 1)),
    )
    goal = implies(m >= 0, m <= n, _IS_A_CHANCE, k >= 0, fewer_successes(n, p, k) <= _TAIL)
    return prove(goal, induct(n, goal, one_more(m=n)))


@lemma
def tail_falls_with_p() -> Theorem:
    """The chance of fewer than k successes in m trials does not rise as each trial becomes more
    likely to succeed.
    """
    given = all_of(p >= 0, p <= q, q <= 1)
    larger_values = prove(
        implies(given, t <= a, u <= b, q * t + (1 - q) * u <= q * a + (1 - q) * b)
    )
    other_weights = prove(implies(given, a <= b, q * a + (1 - q) * b <= p * a + (1 - p) * b))
    at_p = {"a": fewer_successes(m, p, k - 1), "b": _TAIL}
    return induct(
        m,
        implies(given, k >= 0, fewer_successes(m, q, k) <= _TAIL),
        *(tail_recurs()(p=each) for each in (p, q)),
        *(tail_beyond_the_trials()(p=each) for each in (p, q)),
        *(tail_at_zero()(p=each, m=trials) for each in (p, q) for trials in (m, m + 1)),
        tail_grows_with_k()(k=k - 1, n=k),
        larger_values(t=fewer_successes(m, q, k - 1), u=fewer_successes(m, q, k), **at_p),
        other_weights(**at_p),
        at=[{k: k - 1}],
    )
