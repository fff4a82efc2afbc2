"""The number of the first m draws that lie in a region T, and its law, which is binomial."""

from pacproofs.foundations.measure import (
    CHANCE,
    IS_DISTRIBUTION,
    MASS,
    complements_sum_to_one,
    extremes,
    obeys_kolmogorov,
)
from pacproofs.framework.lemmas import lemma
from pacproofs.framework.shorthand import function, induct, prove
from pacproofs.probability.binomials import law_recurs
from pacspec.logic import Defined, Term, Theorem, choice, for_all, implies, within
from pacspec.logic.axioms import DRAWS_ARE_INDEPENDENT, draw, is_decided_by, probability
from pacspec.logic.binomials import (
    binomial_law,
    count_below,
    count_is,
    draws_in,
    fewer_successes,
    sum_of,
)
from pacspec.logic.vocabulary import A, B, D, E, F, G, T, j, k, m, omega, other, x

COUNT = draws_in(T, omega, m)


@lemma
def counts_are_in_range() -> Theorem:
    """Between 0 and m of the first m draws lie in T."""
    return induct(m, (COUNT >= 0) & (m >= COUNT), draws_in.definition)


@lemma
def counts_are_monotone() -> Theorem:
    """A subset of B holds no more of the draws than B."""
    return induct(
        m,
        implies(for_all(x, A(x), B(x)), draws_in(A, omega, m) <= draws_in(B, omega, m)),
        *(draws_in.definition(T=each) for each in (A, B)),
    )


@lemma
def count_is_zero_if_all_miss() -> Theorem:
    """The number of the first m draws that lie in T is 0 exactly when each of them misses T."""
    missed = for_all(j, within(j, m), ~T(draw(omega, j)))
    return induct(m, missed == (COUNT == 0), draws_in.definition, counts_are_in_range())


@lemma
def counts_depend_on_the_draws() -> Theorem:
    """Two outcomes with the same first m draws have as many of them in T."""
    agree = for_all(j, within(j, m), draw(omega, j) == draw(other, j))
    return induct(
        m,
        implies(agree, draws_in(T, other, m) == COUNT),
        *(draws_in.definition(omega=each) for each in (omega, other)),
    )


@lemma
def next_draw_decides() -> Theorem:
    """Let the first m draws decide E and F. If G is E when the next draw lies in T, and F when it
    does not, then Pr[G] = D(T)·Pr[E] + (1 − D(T))·Pr[F].
    """
    outside, following = MASS.complement(T), draw(omega, m)
    inner = function(omega, E(omega) & T(following))
    outer = function(omega, F(omega) & outside(following))
    cases = for_all(omega, G(omega) == choice(T(following), E(omega), F(omega)))
    parts = prove(
        implies(
            IS_DISTRIBUTION,
            cases,
            probability(D, G) == probability(D, inner) + probability(D, outer),
        ),
        obeys_kolmogorov(CHANCE)(A=inner, B=outer, T=G),
        MASS.complement,
    )
    products = [
        prove(
            implies(
                IS_DISTRIBUTION,
                m >= 0,
                is_decided_by(before, m),
                probability(D, both) == probability(D, before) * D(region),
            ),
            DRAWS_ARE_INDEPENDENT(E=before, G=both, T=region),
        )
        for before, region, both in ((E, T, inner), (F, outside, outer))
    ]
    mixed = D(T) * probability(D, E) + (1 - D(T)) * probability(D, F)
    decided = is_decided_by(E, m) & is_decided_by(F, m)
    return prove(
        implies(IS_DISTRIBUTION, m >= 0, decided, cases, probability(D, G) == mixed),
        parts,
        *products,
        complements_sum_to_one(MASS)(A=T),
    )


def by_the_next_draw(
    event: Term, inside: Term, outside: Term, *facts: Theorem | Defined
) -> Theorem:
    """Pr[event] = D(T)·Pr[inside] + (1 − D(T))·Pr[outside], for events about the count in T.

    `event` speaks of m + 1 draws. It comes to `inside` if the last lies in T, and else to
    `outside`, which speak of m draws. The facts define the three.
    """
    decided = [
        prove(
            implies(m >= 0, is_decided_by(each, m)),
            is_decided_by.definition(E=each),
            counts_depend_on_the_draws().for_all(omega, other),
            *facts,
        )
        for each in (inside, outside)
    ]
    cases = prove(
        implies(m >= 0, event(omega) == choice(T(draw(omega, m)), inside(omega), outside(omega))),
        draws_in.definition,
        *facts,
    )
    mixed = D(T) * probability(D, inside) + (1 - D(T)) * probability(D, outside)
    return prove(
        implies(IS_DISTRIBUTION, m >= 0, probability(D, event) == mixed),
        next_draw_decides()(G=event, E=inside, F=outside),
        cases.for_all(omega),
        *decided,
    )


@lemma
def counts_are_binomial() -> Theorem:
    """Exactly k of m draws lie in T with probability C(m, k)·D(T)^k·(1 − D(T))^(m − k)."""
    start = prove(
        implies(IS_DISTRIBUTION, probability(D, count_is(T, 0, k)) == choice(k == 0, 1, 0)),
        extremes(CHANCE)(A=count_is(T, 0, k)),
        prove(count_is(T, 0, k)(omega) == (k == 0), count_is, draws_in.definition).for_all(omega),
    )
    return induct(
        m,
        implies(IS_DISTRIBUTION, probability(D, count_is(T, m, k)) == binomial_law(m, D(T))(k)),
        start,
        by_the_next_draw(count_is(T, m + 1, k), count_is(T, m, k - 1), count_is(T, m, k), count_is),
        law_recurs()(p=D(T), j=k),
        at=[{k: k - 1}],
    )


@lemma
def low_counts_are_binomial() -> Theorem:
    """Fewer than k of m draws lie in T with probability P[Bin(m, D(T)) < k]."""
    below, law, given = count_below(T, m, k), binomial_law(m, D(T)), IS_DISTRIBUTION & (m >= 0)
    never = prove(implies(m >= 0, k == 0, ~below(omega)), count_below, counts_are_in_range())
    start = prove(
        implies(given, k == 0, probability(D, below) == 0),
        never.for_all(omega),
        extremes(CHANCE)(A=below),
    )
    step = prove(
        implies(given, probability(D, count_below(T, m, k + 1)) == probability(D, below) + law(k)),
        obeys_kolmogorov(CHANCE)(A=below, B=count_is(T, m, k), T=count_below(T, m, k + 1)),
        counts_are_binomial(),
        count_below,
        count_is,
    )
    summed = induct(
        k,
        implies(given, probability(D, below) == sum_of(law, k)),
        start,
        step,
        sum_of.definition(terms=law, m=k),
    )
    return prove(
        implies(given, k >= 0, probability(D, below) == fewer_successes(m, D(T), k)),
        summed,
        fewer_successes.definition(p=D(T)),
    )
