"""Averaging over the 2^k labellings of k points.

If, throughout an event, a learner fails on one of each pair of labellings, then on some labelling
it fails with at least half of that event's probability.
"""

from pacproofs.foundations.measure import CHANCE, IS_DISTRIBUTION
from pacproofs.framework.lemmas import lemma
from pacproofs.framework.shorthand import induct, prove
from pacproofs.vc.markov import markovs_inequality, mean_at_most, mean_of_one_event, means_add
from pacspec.logic import (
    Theorem,
    all_of,
    choice,
    define,
    define_by_recursion,
    exists,
    for_all,
    functions,
    implies,
    variables,
    within,
)
from pacspec.logic.expressions import power
from pacspec.logic.vocabulary import (
    EVENT,
    INDICES,
    D,
    E,
    S,
    delta,
    j,
    k,
    label,
    omega,
    p,
    t,
    ys,
)

(fails,) = variables("fails", functions(INDICES, to=EVENT))
(flipped,) = variables("flipped", INDICES)

_relabelled = define("relabelled", [ys, k, label], choice(j == k, label, ys(j)), at=[j])
"""The list of labels ys, with the given label put in place k."""

_failures = define_by_recursion(
    "failures",
    [fails, ys, omega],
    k,
    base=choice(fails(ys)(omega), 1, 0),
    step=lambda so_far: (
        so_far(fails, _relabelled(ys, k, True), omega)
        + so_far(fails, _relabelled(ys, k, False), omega)
    ),
)
"""The number of the 2ᵏ ways to change the first k labels of ys that fail on the outcome ω."""

_failure_count = define("failure_count", [fails, ys, k], _failures(fails, ys, omega, k), at=[omega])
"""For each outcome, the number of the 2ᵏ ways to change the first k labels of ys that fail on
it.
"""

differ_on = define(
    "differ_on",
    [ys, flipped, S, k],
    for_all(j, ~within(j, k), (ys(j) != flipped(j)) == S(j)),
)
"""Outside the first k places, two labellings differ exactly at the places of the set S."""

one_of_each_pair = define(
    "one_of_each_pair",
    [fails, S, omega],
    for_all([ys, flipped], differ_on(ys, flipped, S, 0), fails(ys)(omega) | fails(flipped)(omega)),
)
"""Of any two labellings that differ exactly at the places of the set S, at least one fails on the
outcome ω.
"""

_HALVES = [_relabelled(ys, k, each) for each in (True, False)]


@lemma
def one_failure_in_each_pair_makes_half() -> Theorem:
    """Pair each of the 2ᵏ labellings of k points with the one that differs from it just on a fixed
    set S of the points. If, on an outcome, at least one of each pair is among those that `fails`
    marks, then at least half of all the labellings are.
    """
    paired, apart = one_of_each_pair(fails, S, omega), differ_on(ys, flipped, S, k)
    total = _failures(fails, ys, omega, k) + _failures(fails, flipped, omega, k)
    partners = [_relabelled(flipped, k, each) for each in (~S(k), S(k))]
    pairs = [{ys: one, flipped: two} for one, two in zip(_HALVES, partners, strict=True)]
    still_apart = [
        prove(
            implies(differ_on(ys, flipped, S, k + 1), differ_on(pair[ys], pair[flipped], S, k)),
            differ_on.definition(k=k + 1),
            differ_on.definition.at(pair),
            _relabelled,
        )
        for pair in pairs
    ]
    start = prove(
        implies(paired, differ_on(ys, flipped, S, 0), fails(ys)(omega) | fails(flipped)(omega)),
        one_of_each_pair.definition,
    )
    both = induct(
        k,
        implies(paired, apart, total >= power(2, k)),
        start,
        *still_apart,
        *(_failures.definition(ys=each) for each in (ys, flipped)),
        power.definition(a=2, m=k),
        at=pairs,
    )
    among_the_first = for_all(j, S(j), within(j, k))
    return prove(
        implies(
            k >= 0, paired, among_the_first, _failure_count(fails, ys, k)(omega) >= power(2, k) / 2
        ),
        both(flipped=ys),
        differ_on.definition(flipped=ys),
        _failure_count.definition,
    )


@lemma
def few_labellings_fail_on_average() -> Theorem:
    """If each of the 2ᵏ labellings of k points fails with probability at most δ, then the mean
    number that fail is at most 2ᵏδ.
    """
    rare = define("rarely_fails", [D, fails, delta], for_all(ys, CHANCE.of(fails(ys)) <= delta))
    """Each labelling fails with probability at most δ."""
    given, mean = IS_DISTRIBUTION & rare(D, fails, delta), power(2, k) * delta
    now, following = (_failure_count(fails, ys, each) for each in (k, k + 1))
    one, two = (_failure_count(fails, each, k) for each in _HALVES)
    single = prove(
        implies(k == 0, now(omega) == choice(fails(ys)(omega), 1, 0)),
        _failure_count.definition,
        _failures.definition,
    )
    start = prove(
        implies(given, k == 0, mean_at_most(D, now, delta)),
        mean_of_one_event()(count=now, E=fails(ys), a=delta),
        single.for_all(omega),
        rare.definition,
    )
    added = prove(
        implies(k >= 0, following(omega) == one(omega) + two(omega)),
        _failure_count,
        _failures.definition,
    )
    doubled = prove(
        implies(k == 0, mean == delta) & implies(k >= 0, power(2, k + 1) * delta == mean + mean),
        power.definition(a=2, m=k),
    )
    averaged = induct(
        k,
        implies(given, mean_at_most(D, now, mean)),
        start,
        added.for_all(omega),
        doubled,
        means_add()(
            count=following, first=one, second=two, a=mean, b=mean, t=power(2, k + 1) * delta
        ),
        at=[{ys: each} for each in _HALVES],
    )
    each_is_rare = for_all(ys, CHANCE.of(fails(ys)) <= delta)
    return prove(
        implies(IS_DISTRIBUTION, k >= 0, each_is_rare, mean_at_most(D, now, mean)),
        averaged,
        rare.definition,
    )


@lemma
def pairs_rarely_fail() -> Theorem:
    """If each labelling of k points fails with probability at most δ, then an event on which the
    labellings can be paired, by flipping a set of labels, so that one of each pair fails has
    probability at most 2δ. The pairing may depend on the outcome.
    """
    paired = exists(S, for_all(j, S(j), within(j, k)), one_of_each_pair(fails, S, omega))
    number, total = _failure_count(fails, ys, k), power(2, k)
    half = prove(
        implies(k >= 0, paired, number(omega) >= total / 2),
        one_failure_in_each_pair_makes_half().for_all(S),
    )
    given = all_of(
        IS_DISTRIBUTION,
        k >= 0,
        for_all(ys, CHANCE.of(fails(ys)) <= delta),
        for_all(omega, E(omega), paired),
    )
    return prove(
        implies(given, CHANCE.of(E) <= 2 * delta),
        half.for_all(omega),
        few_labellings_fail_on_average(),
        markovs_inequality()(count=number, t=total / 2, a=total * delta),
        induct(k, total > 0, power.definition(a=2, m=k)),
        prove(implies(t > 0, t / 2 * p <= t * delta, p <= 2 * delta))(t=total, p=CHANCE.of(E)),
    )
