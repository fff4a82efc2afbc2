"""Markov's inequality for a count of events, under any distribution and with any coins.

The mean of a count is the sum of its tail probabilities. Finite additivity is enough for that.
"""

from pacproofs.foundations.measure import (
    CHANCE,
    IS_DISTRIBUTION,
    extremes,
    monotone,
    obeys_kolmogorov,
    subadditive,
)
from pacproofs.framework.lemmas import lemma
from pacproofs.framework.shorthand import function, induct, prove
from pacspec.logic import (
    INT,
    Term,
    Theorem,
    all_of,
    choice,
    define,
    define_by_recursion,
    for_all,
    functions,
    implies,
    real,
    variables,
)
from pacspec.logic.axioms import probability
from pacspec.logic.expressions import round_up
from pacspec.logic.vocabulary import OUTCOME, D, E, a, b, k, omega, p, t, u

count, first, second, before, after = variables(
    "count first second before after", functions(OUTCOME, to=INT)
)

_exceeds = define("exceeds", [count, k], count(omega) > k, at=[omega])
"""The event that a random count is greater than k."""

_capped_mean = define_by_recursion(
    "capped_mean",
    [D, count],
    k,
    base=real(0),
    step=lambda so_far: so_far(D, count) + probability(D, _exceeds(count, k)),
)
"""The mean of the smaller of a random count and k: the sum of the probabilities that the count
exceeds 0, …, k − 1.
"""


def _adds(added: Term, old: Term = before, new: Term = after) -> Term:
    return for_all(omega, (old(omega) >= 0) & (new(omega) <= old(omega) + added(omega)))


def _rises_by(amount: Term, old: Term = before, new: Term = after) -> Term:
    return _capped_mean(D, new, k) <= _capped_mean(D, old, k) + amount


mean_at_most = define(
    "mean_at_most",
    [D, count, a],
    for_all(omega, count(omega) >= 0)
    & for_all([before, after, k], k >= 0, _adds(count), _rises_by(a)),
)
"""A random count is never negative, and has mean at most a: adding it to any other count raises the
mean of that count, capped at any k, by at most a.
"""


@lemma
def mean_of_one_event() -> Theorem:
    """The count that is 1 on an event, and otherwise 0, has a mean of at most that event's
    probability.
    """
    indicates = for_all(omega, count(omega) == choice(E(omega), 1, 0))
    given = all_of(IS_DISTRIBUTION, indicates, _adds(count))
    below = define("below", [E, before, k], E(omega) & (before(omega) < k), at=[omega])
    """The event that E happens and a random count is below k."""
    level = define("level", [E, before, k], E(omega) & (before(omega) == k), at=[omega])
    """The event that E happens and a random count equals k."""
    low, higher, edge = below(E, before, k), below(E, before, k + 1), level(E, before, k)
    old, new = _exceeds(before, k), _exceeds(after, k)
    tails = prove(
        implies(given, CHANCE.of(new) <= CHANCE.of(old) + CHANCE.of(edge)),
        prove(implies(given, new(omega), old(omega) | edge(omega)), _exceeds, level).for_all(omega),
        subadditive(CHANCE)(A=old, B=edge, T=new),
    )
    split = prove(
        implies(IS_DISTRIBUTION, CHANCE.of(higher) == CHANCE.of(low) + CHANCE.of(edge)),
        obeys_kolmogorov(CHANCE)(A=low, B=edge, T=higher),
        below,
        level,
    )
    partial = induct(
        k,
        implies(given, _rises_by(CHANCE.of(low))),
        tails,
        split,
        extremes(CHANCE)(A=low),
        *(_capped_mean.definition(count=each) for each in (before, after)),
    )
    whole = prove(
        implies(given, k >= 0, CHANCE.of(E) <= a, _rises_by(a)),
        partial,
        monotone(CHANCE)(A=low, B=E),
        below,
    )
    return prove(
        implies(IS_DISTRIBUTION, indicates, CHANCE.of(E) <= a, mean_at_most(D, count, a)),
        whole.for_all(before, after, k),
        mean_at_most.definition,
    )


@lemma
def means_bound_each_rise() -> Theorem:
    """A count of mean at most a is non-negative, and adding it to another raises that count's mean,
    capped at any k, by at most a.
    """
    rises = implies(k >= 0, _adds(count), _rises_by(a))
    return prove(
        implies(mean_at_most(D, count, a), for_all(omega, count(omega) >= 0) & rises),
        mean_at_most.definition,
    )


@lemma
def means_add() -> Theorem:
    """The mean of the sum of two counts is at most the sum of their means."""
    given = all_of(
        mean_at_most(D, first, a),
        mean_at_most(D, second, b),
        for_all(omega, count(omega) == first(omega) + second(omega)),
        a + b <= t,
    )
    middle, rise = function(omega, before(omega) + first(omega)), means_bound_each_rise()
    halves = rise(count=first, after=middle), rise(count=second, a=b, before=middle)
    return prove(
        implies(given, mean_at_most(D, count, t)),
        prove(implies(given, k >= 0, _adds(count), _rises_by(t)), *halves).for_all(
            before, after, k
        ),
        prove(implies(given, count(omega) >= 0), *halves).for_all(omega),
        mean_at_most.definition(a=t),
    )


@lemma
def markovs_inequality() -> Theorem:
    """Markov's inequality: if a count of mean at most a is at least t > 0 throughout an event E,
    then t·Pr[E] ≤ a.
    """
    zero, chance = function(omega, 0), CHANCE.of(E)
    nothing = induct(
        k,
        implies(IS_DISTRIBUTION, _capped_mean(D, zero, k) == 0),
        _capped_mean.definition(count=zero),
        extremes(CHANCE)(A=_exceeds(zero, k)),
        _exceeds,
    )
    reaches = for_all(omega, E(omega), count(omega) >= t)
    tail = prove(
        implies(IS_DISTRIBUTION, reaches, k < t, chance <= CHANCE.of(_exceeds(count, k))),
        monotone(CHANCE)(A=E, B=_exceeds(count, k)),
        prove(implies(count(omega) >= t, k < t, _exceeds(count, k)(omega)), _exceeds).for_all(
            omega
        ),
    )
    large = induct(
        k,
        implies(IS_DISTRIBUTION, reaches, k < t + 1, _capped_mean(D, count, k) >= k * chance),
        tail,
        _capped_mean.definition,
        prove(real(k + 1) * p == k * p + p)(p=chance),
        prove(implies(u == 0, u * p == 0))(u=k, p=chance),
    )
    given = all_of(IS_DISTRIBUTION, mean_at_most(D, count, a), reaches, t > 0)
    rounded = prove(
        implies(given, k >= t, k < t + 1, t * chance <= a),
        large,
        nothing,
        means_bound_each_rise()(before=zero, after=count),
        extremes(CHANCE)(A=E),
        prove(implies(p >= 0, u >= t, t * p <= u * p))(u=k, p=chance),
    )
    return prove(implies(given, t * chance <= a), rounded(k=round_up(t)), round_up.definition(a=t))
