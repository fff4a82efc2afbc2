"""The lead of one region over another, in the number of draws, and Chernoff's method for it.

The lead rises with a draw in A ∖ B, and falls with a draw in B ∖ A.
"""

from pacproofs.foundations.exponential import exp_is_positive
from pacproofs.foundations.measure import (
    CHANCE,
    IS_DISTRIBUTION,
    MASS,
    complements_sum_to_one,
    extremes,
    obeys_kolmogorov,
    subadditive,
)
from pacproofs.framework.lemmas import lemma
from pacproofs.framework.shorthand import function, induct, prove
from pacproofs.probability.draws import counts_depend_on_the_draws
from pacspec.logic import Term, Theorem, define, implies
from pacspec.logic.axioms import (
    DRAWS_ARE_INDEPENDENT,
    EXP_ABOVE_TANGENT,
    EXP_OF_SUM,
    draw,
    exp,
    is_decided_by,
    probability,
)
from pacspec.logic.binomials import draws_in
from pacspec.logic.expressions import power
from pacspec.logic.vocabulary import A, B, D, a, b, k, m, omega, other, p, q, r, t, u

leads = define(
    "leads", [A, B, m, k], draws_in(A, omega, m) - draws_in(B, omega, m) >= k, at=[omega]
)
"""The event that, of the first m draws, at least k more lie in the region A than in B."""

UP, DOWN = MASS.minus(A, B), MASS.minus(B, A)
_MOVES = MASS.either(UP, DOWN)
_LEVEL = MASS.complement(_MOVES)
_REGIONS = MASS.minus, MASS.either, MASS.complement

_MEAN = D(UP) * exp(u) + D(DOWN) * exp(-u) + D(_LEVEL)
moment = define("moment", [D, A, B, u], _MEAN)
"""The mean of exp(u·step), where one draw makes a step of 1 if it lies in A alone, −1 if it lies in
B alone, and otherwise 0.
"""

_MOMENT = moment(D, A, B, u)
_STEPS = (k - 1, UP), (k + 1, DOWN), (k, _LEVEL)
"""Each lead from which one draw can make a lead of k, with the region of that draw."""
_chernoff = define("chernoff_bound", [a, u, m, k], power(a, m) * exp(-u * k))
"""The bound aᵐ·exp(−uk) that Chernoff's method gives for a lead of k after m draws, when one draw
has the moment a.
"""


def _most(draws: Term | int, lead: Term) -> Term:
    return _chernoff(_MOMENT, u, draws, lead)


def _chance(draws: Term | int, lead: Term) -> Term:
    return probability(D, leads(A, B, draws, lead))


@lemma
def moment_is_a_mean() -> Theorem:
    """Let a draw make a step of 1 in A ∖ B, −1 in B ∖ A, and otherwise 0. The mean of exp(u·step)
    is non-negative, and is 1 + D(A ∖ B)(exp(u) − 1) + D(B ∖ A)(exp(−u) − 1).
    """
    masses = prove(
        implies(IS_DISTRIBUTION, D(UP) + D(DOWN) + D(_LEVEL) == 1),
        obeys_kolmogorov(MASS)(A=UP, B=DOWN, T=_MOVES),
        complements_sum_to_one(MASS)(A=_MOVES),
        *_REGIONS,
    )
    product = prove(implies(a >= 0, b > 0, a * b >= 0))
    mean = 1 + D(UP) * (exp(u) - 1) + D(DOWN) * (exp(-u) - 1)
    return prove(
        implies(IS_DISTRIBUTION, (moment(D, A, B, u) >= 0) & (moment(D, A, B, u) == mean)),
        masses,
        moment.definition,
        *(extremes(MASS)(A=each) for each in (UP, DOWN, _LEVEL)),
        *(exp_is_positive()(a=each) for each in (u, -u)),
        product(a=D(UP), b=exp(u)),
        product(a=D(DOWN), b=exp(-u)),
    )


@lemma
def the_next_draw_moves_the_lead() -> Theorem:
    """The chance that A leads B by at least k after m + 1 draws is at most the chances that it
    leads by at least k − 1, k + 1 and k after m, weighted by the masses of A ∖ B, of B ∖ A and of
    the rest.
    """
    before, after = leads(A, B, m, k), leads(A, B, m + 1, k)
    decided = prove(
        implies(m >= 0, is_decided_by(before, m)),
        is_decided_by.definition(E=before),
        *(counts_depend_on_the_draws()(T=each).for_all(omega, other) for each in (A, B)),
        leads,
    )
    rose, fell, stayed = ways = [
        function(omega, leads(A, B, m, lead)(omega) & region(draw(omega, m)))
        for lead, region in _STEPS
    ]
    products = [
        prove(
            implies(IS_DISTRIBUTION, m >= 0, probability(D, way) == _chance(m, lead) * D(region)),
            DRAWS_ARE_INDEPENDENT(E=leads(A, B, m, lead), G=way, T=region),
            decided(k=lead),
        )
        for way, (lead, region) in zip(ways, _STEPS, strict=True)
    ]
    moved = CHANCE.either(rose, fell)
    cases = prove(
        implies(m >= 0, after(omega), moved(omega) | stayed(omega)),
        *(draws_in.definition(T=each) for each in (A, B)),
        leads,
        CHANCE.either,
        *_REGIONS,
    )
    parts = prove(
        implies(
            IS_DISTRIBUTION, m >= 0, _chance(m + 1, k) <= sum(probability(D, way) for way in ways)
        ),
        cases.for_all(omega),
        subadditive(CHANCE)(T=after, A=moved, B=stayed),
        subadditive(CHANCE)(T=moved, A=rose, B=fell),
        CHANCE.either,
    )
    mixed = sum(_chance(m, lead) * D(region) for lead, region in _STEPS)
    return prove(implies(IS_DISTRIBUTION, m >= 0, _chance(m + 1, k) <= mixed), parts, *products)


@lemma
def the_bound_recurs() -> Theorem:
    """Let μ be the mean of exp(u·step), for one draw's step in the lead of A over B. The bound
    μᵐ·exp(−uk) at m + 1 is its values at k − 1, k + 1 and k, weighted by the masses of A ∖ B, of
    B ∖ A and of the rest.
    """
    now = _chernoff(a, u, m, k)
    regrouped = prove(implies(b == t * p, r == t * q, p == q * a, b == r * a))

    def shifted(lead: Term, rate: Term) -> Theorem:
        moved = _chernoff(a, u, m, lead)
        return prove(
            moved == now * exp(rate),
            regrouped(b=moved, r=now, t=power(a, m), p=exp(-u * lead), q=exp(-u * k), a=exp(rate)),
            prove(exp(-u * lead) == exp(-u * k) * exp(rate), EXP_OF_SUM(a=-u * k, b=rate)),
            _chernoff.definition,
            _chernoff.definition(k=lead),
        )(a=_MOMENT)

    following = _chernoff(a, u, m + 1, k)
    later = prove(
        implies(m >= 0, following == now * a),
        regrouped(b=following, r=now, t=exp(-u * k), p=power(a, m + 1), q=power(a, m)),
        _chernoff.definition,
        _chernoff.definition(m=m + 1),
        power.definition,
    )
    scaled = prove(implies(a == b, a * p == b * p))
    mixed = sum(_most(m, lead) * D(region) for lead, region in _STEPS)
    return prove(
        implies(m >= 0, mixed == _most(m + 1, k)),
        shifted(k - 1, u),
        shifted(k + 1, -u),
        later(a=_MOMENT),
        scaled(a=_most(m, k - 1), b=_most(m, k) * exp(u), p=D(UP)),
        scaled(a=_most(m, k + 1), b=_most(m, k) * exp(-u), p=D(DOWN)),
        scaled(a=_MOMENT, b=_MEAN, p=_most(m, k)),
        moment.definition,
    )


@lemma
def leads_are_unlikely() -> Theorem:
    """For u ≥ 0, at least k more of m draws lie in A than in B with probability at most
    μᵐ·exp(−uk), where μ is the mean of exp(u·step) for one draw's step in that lead.
    """
    given, at_first = IS_DISTRIBUTION & (u >= 0), leads(A, B, 0, k)
    never = prove(
        implies(k > 0, ~at_first(omega)), leads, *(draws_in.definition(T=each) for each in (A, B))
    )
    start = prove(
        implies(given, _chance(0, k) <= _most(0, k)),
        never.for_all(omega),
        *(each(CHANCE)(A=at_first) for each in (extremes, complements_sum_to_one)),
        prove(implies(u >= 0, t <= 0, -u * t >= 0))(t=k),
        EXP_ABOVE_TANGENT(a=-u * k),
        exp_is_positive()(a=-u * k),
        prove(_chernoff(a, u, 0, k) == exp(-u * k), _chernoff.definition(m=0), power.definition)(
            a=_MOMENT
        ),
    )
    scaled = prove(implies(a <= b, p >= 0, a * p <= b * p))
    before = [_chance(m, lead) <= _most(m, lead) for lead, _ in _STEPS]
    step = prove(
        implies(IS_DISTRIBUTION, m >= 0, *before, _chance(m + 1, k) <= _most(m + 1, k)),
        *(scaled(a=_chance(m, lead), b=_most(m, lead), p=D(region)) for lead, region in _STEPS),
        *(extremes(MASS)(A=region) for _, region in _STEPS),
        the_next_draw_moves_the_lead(),
        the_bound_recurs(),
    )
    goal = implies(given, _chance(m, k) <= _most(m, k))
    return prove(
        implies(given, m >= 0, _chance(m, k) <= power(_MOMENT, m) * exp(-u * k)),
        induct(m, goal, start, step, at=[{k: k - 1}, {k: k + 1}]),
        _chernoff.definition(a=_MOMENT),
    )
