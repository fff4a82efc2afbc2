"""Chernoff's method: a bound on the exponential moment of one draw bounds both tails of the count.

The textbook applies Markov's inequality to exp(λ·count). Induction on the number of draws gives
the same bound, and needs no expectation.
"""

from pacproofs.foundations.exponential import exp_is_positive
from pacproofs.foundations.measure import (
    CHANCE,
    IS_DISTRIBUTION,
    MASS,
    complements_sum_to_one,
    extremes,
    monotone,
)
from pacproofs.framework.lemmas import lemma
from pacproofs.framework.shorthand import induct, prove
from pacproofs.probability.draws import COUNT, by_the_next_draw
from pacspec.logic import REAL, Term, Theorem, choice, define, implies, variables
from pacspec.logic.axioms import EXP_ABOVE_TANGENT, EXP_OF_SUM, draw, exp, probability
from pacspec.logic.binomials import count_at_least, count_at_most, draws_in
from pacspec.logic.vocabulary import D, T, a, b, m, omega, p, q, r, t, u

rate, growth, z = variables("rate growth z", REAL)

moment = define("moment", [p, z], 1 - p + p * z)
"""The moment 1 − p + pz of one trial: the mean of z^X, where X is 1 with probability p and
otherwise 0.
"""

_scaled = define("scaled_count", [T, omega, m, rate], rate * COUNT)
"""The rate times the number of the first m draws that lie in the region T."""

reaches = define("reaches", [T, m, rate, t], _scaled(T, omega, m, rate) >= t, at=[omega])
"""The event that the rate times the number of the first m draws that lie in the region T is at
least t.
"""

_bound = define("moment_bound", [m, growth, t], exp(m * growth - t))
"""The bound exp(m·growth − t) that Chernoff's method gives for m draws."""

_GIVEN = IS_DISTRIBUTION & (moment(D(T), exp(rate)) <= exp(growth))


@lemma
def masses_are_probabilities() -> Theorem:
    """The mass that a distribution gives to a region lies between 0 and 1."""
    return prove(
        implies(IS_DISTRIBUTION, (D(T) >= 0) & (D(T) <= 1)),
        extremes(MASS)(A=T),
        complements_sum_to_one(MASS)(A=T),
    )


@lemma
def scaled_tail_recurs() -> Theorem:
    """Score a rate λ for each draw in T. The chance that m + 1 draws score at least t is D(T) times
    the chance that m draws score at least t − λ, plus 1 − D(T) times the chance that they score at
    least t.
    """
    before, after = (_scaled(T, omega, each, rate) for each in (m, m + 1))
    hit, longer = T(draw(omega, m)), draws_in(T, omega, m + 1)
    distributes = prove(implies(b == a + 1, rate * b == rate * a + rate))
    grows = prove(
        implies(m >= 0, after == before + choice(hit, rate, 0)),
        *(_scaled.definition(m=each) for each in (m, m + 1)),
        draws_in.definition,
        distributes(a=COUNT, b=longer),
    )
    events = reaches(T, m + 1, rate, t), reaches(T, m, rate, t - rate), reaches(T, m, rate, t)
    return by_the_next_draw(*events, reaches, grows, _scaled.definition.for_all(omega))


@lemma
def moment_bound_holds_at_first() -> Theorem:
    """Score a fixed rate for each draw in T. With no draws, the score is at least t with
    probability at most exp(−t).
    """
    event = reaches(T, 0, rate, t)
    never = prove(
        implies(t > 0, ~event(omega)),
        reaches.definition(m=0),
        _scaled.definition(m=0),
        draws_in.definition,
    )
    return prove(
        implies(IS_DISTRIBUTION, probability(D, event) <= _bound(0, growth, t)),
        never.for_all(omega),
        prove(_bound(0, growth, t) == exp(-t), _bound.definition(m=0)),
        EXP_ABOVE_TANGENT(a=-t),
        exp_is_positive()(a=-t),
        extremes(CHANCE)(A=event),
        complements_sum_to_one(CHANCE)(A=event),
    )


@lemma
def moment_bound_recurs() -> Theorem:
    """If a chance p has 1 − p + p·exp(λ) ≤ exp(g), and a ≤ exp(mg − t + λ) and b ≤ exp(mg − t),
    then pa + (1 − p)b ≤ exp((m + 1)g − t).
    """
    now, lower = _bound(m, growth, t), _bound(m, growth, t - rate)
    later, exponent = _bound(m + 1, growth, t), m * growth - t
    shifted = prove(
        lower == now * exp(rate),
        *(_bound.definition(t=each) for each in (t, t - rate)),
        EXP_OF_SUM(a=exponent, b=rate),
    )
    grown = prove(
        later == now * exp(growth),
        *(_bound.definition(m=each) for each in (m, m + 1)),
        EXP_OF_SUM(a=exponent, b=growth),
        prove((m + 1) * growth - t == exponent + growth),
    )
    weighed = prove(
        implies(p >= 0, p <= 1, a <= r, b <= u, p * a + (1 - p) * b <= p * r + (1 - p) * u)
    )
    factored = prove(implies(u > 0, r == u * z, 1 - p + p * z <= q, p * r + (1 - p) * u <= u * q))
    small = moment(p, exp(rate)) <= exp(growth)
    return prove(
        implies(p >= 0, p <= 1, small, a <= lower, b <= now, p * a + (1 - p) * b <= later),
        shifted,
        grown,
        prove(now > 0, _bound.definition, exp_is_positive()(a=exponent)),
        moment.definition(z=exp(rate)),
        weighed(r=lower, u=now),
        factored(r=lower, u=now, z=exp(rate), q=exp(growth)),
    )


@lemma
def markov_for_the_exponential() -> Theorem:
    """If 1 − D(T) + D(T)·exp(λ) ≤ exp(g), then λ times the number of m draws that lie in T is at
    least t with probability at most exp(mg − t).
    """
    tail, lower = (probability(D, reaches(T, m, rate, each)) for each in (t, t - rate))
    bounded = induct(
        m,
        implies(_GIVEN, tail <= _bound(m, growth, t)),
        moment_bound_holds_at_first(),
        scaled_tail_recurs(),
        moment_bound_recurs()(p=D(T), a=lower, b=tail),
        masses_are_probabilities(),
        at=[{t: t - rate}],
    )
    return prove(implies(_GIVEN, m >= 0, tail <= exp(m * growth - t)), bounded, _bound.definition)


def _tail_by_moment(event: Term, sign: Term, scaling: Theorem, definition: Theorem) -> Theorem:
    larger = reaches(T, m, rate, rate * a)
    inside = prove(
        implies(sign, event(omega), larger(omega)),
        definition,
        reaches.definition(t=rate * a),
        _scaled.definition,
        scaling(b=COUNT),
    )
    return prove(
        implies(_GIVEN, m >= 0, sign, probability(D, event) <= exp(m * growth - rate * a)),
        markov_for_the_exponential()(t=rate * a),
        inside.for_all(omega),
        monotone(CHANCE)(A=event, B=larger),
    )


@lemma
def upper_tail_by_moment() -> Theorem:
    """If λ ≥ 0 and 1 − D(T) + D(T)·exp(λ) ≤ exp(g), then at least a of m draws lie in T with
    probability at most exp(mg − λa).
    """
    scaling = prove(implies(rate >= 0, b >= a, rate * b >= rate * a))
    return _tail_by_moment(count_at_least(T, m, a), rate >= 0, scaling, count_at_least.definition)


@lemma
def lower_tail_by_moment() -> Theorem:
    """If λ ≤ 0 and 1 − D(T) + D(T)·exp(λ) ≤ exp(g), then at most a of m draws lie in T with
    probability at most exp(mg − λa).
    """
    scaling = prove(implies(rate <= 0, b <= a, rate * b >= rate * a))
    return _tail_by_moment(count_at_most(T, m, a), rate <= 0, scaling, count_at_most.definition)
