"""Few draws leave much of a region unseen, if each of its points is light."""

from pacproofs.foundations.measure import (
    CHANCE,
    IS_DISTRIBUTION,
    MASS,
    complements_sum_to_one,
    extremes,
    monotone,
    subadditive,
)
from pacproofs.foundations.sampling import miss, miss_probability
from pacproofs.framework.lemmas import lemma
from pacproofs.framework.shorthand import function, induct, prove
from pacproofs.probability.binomials import powers_of_one
from pacproofs.probability.finite_support import only
from pacproofs.vc.markov import markovs_inequality, mean_at_most, mean_of_one_event, means_add
from pacspec.logic import Theorem, all_of, choice, define, for_all, implies, real, within
from pacspec.logic.axioms import DRAWS_ARE_INDEPENDENT, draw, is_decided_by
from pacspec.logic.binomials import draws_in
from pacspec.logic.vocabulary import D, E, T, a, j, m, omega, p, q, r, t, x, y

unseen = define(
    "unseen", [T, omega, m], T(x) & for_all(j, within(j, m), draw(omega, j) != x), at=[x]
)
"""The points of the region T that are none of the first m draws."""

_hits = define("hit_count", [T, m], draws_in(T, omega, m), at=[omega])
"""For each outcome, the number of its first m draws that lie in the region T."""


@lemma
def each_draw_shows_one_point() -> Theorem:
    """If each point of a region T has mass q, then the part of T that has not been drawn loses a
    mass of at most q with each draw in T.
    """
    given = IS_DISTRIBUTION & for_all(y, T(y), D(only(y)) == q)
    now, following, drawn = unseen(T, omega, m), unseen(T, omega, m + 1), draw(omega, m)
    kept = prove(
        implies(now(x), following(x) | (only(drawn)(x) & T(drawn))),
        unseen.definition,
        unseen.definition(m=m + 1),
        only.definition(y=drawn),
    )
    lost = prove(
        implies(given, D(now) <= D(following) + choice(T(drawn), q, 0)),
        kept.for_all(x),
        subadditive(MASS)(T=now, A=following, B=only(drawn)),
        monotone(MASS)(A=now, B=following),
    )
    start = prove(
        implies(IS_DISTRIBUTION, m == 0, D(T) <= D(now)), monotone(MASS)(A=T, B=now), unseen
    )
    seen, more = (draws_in(T, omega, each) * q for each in (m, m + 1))
    counted = prove(
        implies(m == 0, seen == 0) & implies(m >= 0, more == seen + choice(T(drawn), q, 0)),
        draws_in.definition,
    )
    return induct(m, implies(given, D(now) >= D(T) - seen), start, lost, counted)


@lemma
def mean_number_of_hits() -> Theorem:
    """The mean number of the first m draws that lie in T is at most m·D(T)."""
    always, never = (function(omega, each) for each in (True, False))
    hit = function(omega, T(draw(omega, m)))
    one = function(omega, choice(T(draw(omega, m)), 1, 0))
    chance = prove(
        implies(IS_DISTRIBUTION, m >= 0, CHANCE.of(hit) == D(T)),
        DRAWS_ARE_INDEPENDENT(E=always, G=hit),
        is_decided_by.definition(E=always),
        extremes(CHANCE)(A=always),
    )
    single = prove(
        implies(IS_DISTRIBUTION, m >= 0, mean_at_most(D, one, D(T))),
        chance,
        mean_of_one_event()(count=one, E=hit, a=D(T)),
    )
    start = prove(
        implies(IS_DISTRIBUTION, mean_at_most(D, _hits(T, 0), 0)),
        mean_of_one_event()(count=_hits(T, 0), E=never, a=0),
        extremes(CHANCE)(A=never),
        prove(_hits(T, 0)(omega) == 0, _hits, draws_in.definition).for_all(omega),
    )
    added = prove(
        implies(m >= 0, _hits(T, m + 1)(omega) == _hits(T, m)(omega) + one(omega)),
        _hits,
        draws_in.definition,
    )
    mean, larger = m * D(T), real(m + 1) * D(T)
    return induct(
        m,
        implies(IS_DISTRIBUTION, mean_at_most(D, _hits(T, m), mean)),
        start,
        single,
        added.for_all(omega),
        means_add()(count=_hits(T, m + 1), first=_hits(T, m), second=one, a=mean, b=D(T), t=larger),
        prove(implies(m == 0, mean == 0) & (larger == mean + D(T))),
    )


@lemma
def much_stays_unseen() -> Theorem:
    """If each point of a region T of positive mass has mass q > 0, then an event on which m draws
    show at least half of T's mass has probability at most 2mq.
    """
    given = all_of(IS_DISTRIBUTION, m >= 0, q > 0, D(T) > 0, for_all(y, T(y), D(only(y)) == q))
    half_seen, needed = 2 * D(unseen(T, omega, m)) <= D(T), D(T) / (2 * q)
    many = prove(
        implies(given, half_seen, _hits(T, m)(omega) >= needed),
        each_draw_shows_one_point(),
        _hits.definition,
        prove(implies(q > 0, 2 * (t * q) >= a, t >= a / (2 * q)))(t=draws_in(T, omega, m), a=D(T)),
    )
    divided = prove(implies(q > 0, a > 0, r == a / (2 * q), (r > 0) & (a == r * (2 * q))))
    cancelled = prove(implies(r > 0, a == r * (2 * q), r * p <= t * a, p <= 2 * (t * q)))
    return prove(
        implies(given, for_all(omega, E(omega), half_seen), CHANCE.of(E) <= 2 * (m * q)),
        many.for_all(omega),
        mean_number_of_hits(),
        markovs_inequality()(count=_hits(T, m), t=needed, a=m * D(T)),
        divided(a=D(T), r=needed),
        cancelled(a=D(T), r=needed, t=m, p=CHANCE.of(E)),
    )


@lemma
def draws_stay_in_the_support() -> Theorem:
    """If T has mass 1, the probability that one of m draws falls outside it is 0."""
    inside = miss(MASS.complement(T), m)
    return prove(
        implies(IS_DISTRIBUTION, m >= 0, D(T) == 1, CHANCE.of(CHANCE.complement(inside)) == 0),
        complements_sum_to_one(MASS)(A=T),
        complements_sum_to_one(CHANCE)(A=inside),
        miss_probability()(T=MASS.complement(T)),
        powers_of_one(),
    )
