"""What is known of a sample after looking at some regions, each of which it hits or misses.

Let the regions not yet looked at have mass t. Given such a history E, some number n of the draws
lie there, and they miss a region B with weight (t − D(B))^n. A `mixture` adds up a sequence over n,
with the weight that the history gives to each n. No draws are exchanged, so this holds for every
distribution.
"""

from pacproofs.foundations.measure import (
    CHANCE,
    IS_DISTRIBUTION,
    MASS,
    complements_sum_to_one,
    monotone,
    obeys_kolmogorov,
)
from pacproofs.foundations.sampling import miss, miss_probability
from pacproofs.framework.lemmas import equal_sets, lemma
from pacproofs.framework.shorthand import function, induct, prove
from pacproofs.geometry.weighted_tails import tail, tail_without_successes
from pacspec.logic.axioms import probability
from pacspec.logic.formulas import all_of, for_all, implies, variables
from pacspec.logic.kernel import Theorem, define, define_by_recursion
from pacspec.logic.terms import Term
from pacspec.logic.vocabulary import (
    POINT,
    QUANTITY,
    A,
    B,
    D,
    E,
    T,
    a,
    b,
    i,
    k,
    m,
    n,
    omega,
    p,
    q,
    r,
    t,
    x,
)

_SEQUENCES = first, second, whole = variables("first second whole", POINT)
(mixture,) = variables("mixture", QUANTITY)

tails = define("tails", [q, p, k], tail(q, p, k, n), at=[n])
"""For each number n of trials, the weight of fewer than k successes, when a failure weighs q and a
success weighs p.

So `tails(q, 0, 1)` is n ↦ qⁿ.
"""

adds_to_at_most = define(
    "adds_to_at_most", _SEQUENCES, for_all(n, n >= 0, first(n) + second(n) <= whole(n))
)
"""Term by term, the first two sequences add up to at most the third."""

adds_to_at_least = define(
    "adds_to_at_least", _SEQUENCES, for_all(n, n >= 0, first(n) + second(n) >= whole(n))
)
"""Term by term, the first two sequences add up to at least the third."""

_EXCESS = mixture(whole) - mixture(first) - mixture(second)
_KEEPS_SUMS = all_of(
    implies(adds_to_at_most(*_SEQUENCES), _EXCESS >= 0),
    implies(adds_to_at_least(*_SEQUENCES), _EXCESS <= 0),
)
is_mixture = define("is_mixture", [mixture], for_all(_SEQUENCES, _KEEPS_SUMS))
"""A function from sequences to numbers is a mixture: it is additive and monotone, as a sum of the
terms with non-negative weights is.
"""

_spread = define_by_recursion(
    "spread",
    [first, r, i],
    n,
    base=first(i),
    step=lambda previous: r * previous(first, r, i) + previous(first, r, i + 1),
)
"""The sum over j of C(n, j)·r^j·first(i + n − j), in which j of n draws fall in a region of mass
r.
"""

with_a_hit = define("with_a_hit", [first, r], _spread(first, r, 0, n) - first(n), at=[n])
"""For each n, the sum over j ≥ 1 of C(n, j)·r^j·first(n − j), in which at least one of n draws
falls in a region of mass r.
"""

after_a_hit = define("after_a_hit", [mixture, r], mixture(with_a_hit(first, r)), at=[first])
"""What a mixture becomes once it is known that some draw has fallen in a region of mass r."""

all_draws = define("all_draws", [m], first(m), at=[first])
"""The mixture that puts all its weight on n = m: it takes term m of a sequence."""

missing = define("missing", [E, T, m], E(omega) & miss(T, m)(omega), at=[omega])
"""The event that E happens and the first m draws all miss the region T."""

hitting = define("hitting", [E, T, m], E(omega) & ~miss(T, m)(omega), at=[omega])
"""The event that E happens and one of the first m draws lies in the region T."""

is_subset = define("is_subset", [B, A], for_all(x, B(x), A(x)), written="{0} ⊆ {1}")
"""The region B is a subset of the region A."""

_MISSES = probability(D, missing(E, B, m)) == mixture(tails(t - D(B), 0, 1))
is_history = define(
    "is_history",
    [D, m, E, mixture, A, t],
    all_of(is_mixture(mixture), D(A) <= t, for_all(B, is_subset(B, A), _MISSES)),
)
"""The event E is a history that has not looked inside the region A, of mass at most t: for each
part B of A, the chance that E happens and the m draws miss B is a given mixture, over n, of
(t − D(B))ⁿ.
"""

HISTORY = is_history(D, m, E, mixture, A, t)
REST = MASS.minus(A, T)
ALWAYS = function(omega, omega == omega)


@lemma
def mixtures_keep_sums() -> Theorem:
    """If two sequences add up to at most, or at least, a third, then so do their mixtures."""
    return prove(implies(is_mixture(mixture), _KEEPS_SUMS), is_mixture.definition)


@lemma
def a_hit_keeps_sums(sign: int) -> Theorem:
    """If two sequences add up to «sign=1?at most|at least» a third sequence, then they still do
    after each is summed over the ways in which some draws hit a region of mass r.
    """
    adds_up = adds_to_at_most if sign > 0 else adds_to_at_least
    given = adds_up(*_SEQUENCES) & (r >= 0)
    spread = sign * (_spread(whole, r, i, n) - _spread(first, r, i, n) - _spread(second, r, i, n))
    excess = sign * (whole(i + n) - first(i + n) - second(i + n))
    grows = induct(
        n,
        implies(given, i >= 0, spread >= excess),
        *(_spread.definition(first=each) for each in _SEQUENCES),
        prove(implies(given, i + n >= 0, excess >= 0), adds_up.definition),
        prove(implies(r >= 0, a >= 0, r * a >= 0))(a=spread),
        at=[{i: i + 1}],
    )
    hit = {each: with_a_hit(each, r) for each in _SEQUENCES}
    return prove(
        implies(given, adds_up(*hit.values())),
        grows(i=0).for_all(n),
        *(with_a_hit.definition(first=each).for_all(n) for each in _SEQUENCES),
        adds_up.definition.at(hit),
    )


@lemma
def a_hit_leaves_a_mixture() -> Theorem:
    """A mixture, which is an additive and monotone function of sequences, is still one after a hit
    in a region of mass r.
    """
    after = after_a_hit(mixture, r)
    excess = after(whole) - after(first) - after(second)
    given = is_mixture(mixture) & (r >= 0)
    kept = prove(
        implies(
            given,
            implies(adds_to_at_most(*_SEQUENCES), excess >= 0)
            & implies(adds_to_at_least(*_SEQUENCES), excess <= 0),
        ),
        *(a_hit_keeps_sums(1), a_hit_keeps_sums(-1)),
        mixtures_keep_sums().at({each: with_a_hit(each, r) for each in _SEQUENCES}),
        *(after_a_hit.definition(first=each) for each in _SEQUENCES),
    )
    return prove(
        implies(given, is_mixture(after)),
        kept.for_all(*_SEQUENCES),
        is_mixture.definition(mixture=after),
    )


@lemma
def a_hit_takes_a_difference() -> Theorem:
    """The weight of fewer than k successes with some trial in a region of mass r is their weight
    when a failure weighs q + r, less their weight when it weighs q.
    """

    def spread(count: Term, start: Term | int) -> Term:
        return _spread(tails(q, p, count), r, start, n)

    def unfolded(count: Term, start: Term | int) -> Theorem:
        return _spread.definition(first=tails(q, p, count), i=start)

    def recurs_at(start: Term, steps: Term | int) -> Term:
        now, fewer = (tails(q, p, each) for each in (k, k - 1))
        mixed = q * _spread(now, r, start, steps) + p * _spread(fewer, r, start, steps)
        return _spread(now, r, start + 1, steps) == mixed

    start = prove(
        implies(i >= 0, recurs_at(i, 0)),
        *(unfolded(k, i + 1), unfolded(k, i), unfolded(k - 1, i)),
        *(tails.definition(n=i + 1), tails.definition(n=i), tails.definition(k=k - 1, n=i)),
        tail.definition(n=i),
    )
    equal = [(r, spread(k, i + 1), q * spread(k, i) + p * spread(k - 1, i))] + [
        (by, _spread(tails(q, p, count), r, i, n + 1), r * spread(count, i) + spread(count, i + 1))
        for by, count in ((q, k), (p, k - 1))
    ]
    step = prove(
        implies(n >= 0, recurs_at(i, n), recurs_at(i + 1, n), recurs_at(i, n + 1)),
        *(prove(implies(a == b, t * a == t * b))(t=by, a=one, b=two) for by, one, two in equal),
        *(unfolded(k, i + 1), unfolded(k, i), unfolded(k - 1, i)),
    )
    recurs = induct(n, implies(i >= 0, recurs_at(i, n)), start, step, at=[{i: i + 1}])
    summed = induct(
        n,
        spread(k, 0) == tail(q + r, p, k, n),
        *(unfolded(k, 0), recurs(i=0), tails.definition(n=0)),
        *(tail.definition(n=0), tail.definition(q=q + r)),
        at=[{k: k - 1}],
    )
    return prove(
        implies(
            n >= 0, with_a_hit(tails(q, p, k), r)(n) == tail(q + r, p, k, n) - tail(q, p, k, n)
        ),
        summed,
        with_a_hit.definition(first=tails(q, p, k)),
        tails.definition,
    )


@lemma
def what_a_history_says() -> Theorem:
    """After a history of hits and misses, the chance of also missing a part B of the region that it
    has not looked at is the history's mixture of the powers of t − D(B).
    """
    said = all_of(is_mixture(mixture), D(A) <= t, implies(is_subset(B, A), _MISSES))
    return prove(implies(HISTORY, said), is_history.definition)


@lemma
def taking_a_part_away() -> Theorem:
    """The masses of a part T of a region A and of the rest add up to that of A. With a part B of
    the rest, T makes a part of A of mass D(T) + D(B).
    """
    both, given = MASS.either(T, B), IS_DISTRIBUTION & is_subset(T, A)
    rest = prove(
        implies(given, (D(REST) == D(A) - D(T)) & (D(T) >= 0) & (D(REST) >= 0)),
        obeys_kolmogorov(MASS)(T=A, A=T, B=REST),
        obeys_kolmogorov(MASS)(A=REST),
        *(is_subset.definition(B=T), MASS.minus),
    )
    parts = all_of(is_subset(B, A), is_subset(both, A), D(both) == D(T) + D(B))
    return prove(
        rest.formula & implies(given, is_subset(B, REST), parts),
        *(rest, obeys_kolmogorov(MASS)(T=both, A=T, B=B), MASS.minus, MASS.either),
        *(is_subset.definition(B=each) for each in (T, B, both)),
        is_subset.definition(A=REST),
    )


@lemma
def a_history_goes_on() -> Theorem:
    """Let a history of hits and misses not have looked inside A, and look at a part T of A. Whether
    the sample misses T or hits it, the result is a history that has not looked inside the rest of
    A.
    """
    both, left = MASS.either(T, B), t - D(T)
    missed, hit, after = missing(E, T, m), hitting(E, T, m), after_a_hit(mixture, D(T))
    given = all_of(IS_DISTRIBUTION, HISTORY, is_subset(T, A))
    neither, only_t, any_t = missing(missed, B, m), missing(hit, B, m), missing(E, B, m)
    same = prove(neither(omega) == missing(E, both, m)(omega), missing, miss, MASS.either)
    split = prove(
        implies(
            IS_DISTRIBUTION,
            probability(D, any_t) == probability(D, neither) + probability(D, only_t),
        ),
        *(obeys_kolmogorov(CHANCE)(T=any_t, A=neither, B=only_t), missing, hitting),
    )
    unhit, either = tails(left - D(B), 0, 1), tails(t - D(B), 0, 1)
    sequences = {first: with_a_hit(unhit, D(T)), second: unhit, whole: either}
    differenced = prove(
        adds_to_at_most(*sequences.values()) & adds_to_at_least(*sequences.values()),
        a_hit_takes_a_difference()(q=left - D(B), p=0, k=1, r=D(T)).for_all(n),
        *(each.definition.at(sequences) for each in (adds_to_at_most, adds_to_at_least)),
        tails,
    )
    chances = prove(
        implies(
            given,
            is_subset(B, REST),
            (probability(D, neither) == mixture(unhit)) & (probability(D, only_t) == after(unhit)),
        ),
        *(what_a_history_says(), what_a_history_says()(B=both), taking_a_part_away()),
        *(split, same.for_all(omega), differenced, mixtures_keep_sums().at(sequences)),
        monotone(CHANCE)(A=neither, B=missing(E, both, m)),
        monotone(CHANCE)(B=neither, A=missing(E, both, m)),
        after_a_hit.definition(first=unhit, r=D(T)),
    )
    return prove(
        implies(
            given,
            is_history(D, m, missed, mixture, REST, left)
            & is_history(D, m, hit, after, REST, left),
        ),
        *(chances.for_all(B), what_a_history_says(), taking_a_part_away()),
        a_hit_leaves_a_mixture()(r=D(T)),
        is_history.definition(E=missed, A=REST, t=left),
        is_history.definition(E=hit, mixture=after, A=REST, t=left),
    )


@lemma
def the_first_history() -> Theorem:
    """The certain event is a history that has not looked inside any region: all m draws lie in a
    mass of 1.
    """
    start, missed = all_draws(m), missing(ALWAYS, B, m)
    mixes = prove(
        implies(m >= 0, is_mixture(start)),
        *(is_mixture.definition(mixture=start), all_draws, adds_to_at_most, adds_to_at_least),
    )
    chance = prove(
        implies(IS_DISTRIBUTION, m >= 0, probability(D, missed) == start(tails(1 - D(B), 0, 1))),
        equal_sets(missed, miss(B, m), prove(ALWAYS(omega)), missing.definition(E=ALWAYS, T=B)),
        *(miss_probability()(T=B), tail_without_successes()(q=1 - D(B), k=1, n=m)),
        all_draws.definition(first=tails(1 - D(B), 0, 1)),
        tails.definition(q=1 - D(B), p=0, k=1, n=m),
    )
    return prove(
        implies(IS_DISTRIBUTION, m >= 0, is_history(D, m, ALWAYS, start, A, 1)),
        *(mixes, chance.for_all(B), complements_sum_to_one(MASS)(A=A)),
        is_history.definition(E=ALWAYS, mixture=start, t=1),
    )
