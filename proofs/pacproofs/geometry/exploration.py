"""The tightest fit on k sides has error above ε with probability at most P[Bin(m, ε) < k].

Look at the target one thin corner at a time. A corner that the sample misses may be left out of the
fit, which uses up some of ε. A corner that it hits settles one side. So the fit fails only if a
mass of about ε is looked at with fewer than k hits. The corners can be as thin as we like.

Compare Campi and Garatti, "The exact feasibility of randomized solutions of uncertain convex
programs" (2008).
"""

from pacproofs.foundations.measure import (
    CHANCE,
    IS_DISTRIBUTION,
    MASS,
    complements_sum_to_one,
    extremes,
    monotone,
    subadditive,
)
from pacproofs.foundations.sampling import miss
from pacproofs.foundations.strips import sides
from pacproofs.framework.lemmas import lemma
from pacproofs.framework.shorthand import function, induct, prove
from pacproofs.geometry.corners import (
    corner,
    fewer_sides_are_sides,
    has_sides,
    looking_at_a_corner,
    loss,
    loss_is_part_of_the_region,
)
from pacproofs.geometry.histories import (
    ALWAYS,
    HISTORY,
    REST,
    a_history_goes_on,
    after_a_hit,
    all_draws,
    hitting,
    is_subset,
    missing,
    mixture,
    mixtures_keep_sums,
    tails,
    taking_a_part_away,
    the_first_history,
    what_a_history_says,
    with_a_hit,
)
from pacproofs.geometry.risks import (
    mixtures_of_risks_are_nonnegative,
    risk,
    risk_covers_a_miss_and_a_hit,
)
from pacproofs.geometry.weighted_tails import tail, tail_is_binomial, tail_is_continuous
from pacspec.logic.axioms import probability
from pacspec.logic.binomials import fewer_successes
from pacspec.logic.expressions import round_up
from pacspec.logic.formulas import all_of, choice, for_all, implies, real
from pacspec.logic.kernel import Theorem, define
from pacspec.logic.terms import Operand, Term, Variable, substitute
from pacspec.logic.vocabulary import A, D, E, T, a, b, c, epsilon, k, m, n, omega, p, r, t, u, x

_fails = define("fails", [D, c, sides, k, m, E, A, u], E(omega) & (loss(A) > u), at=[omega])
"""The event that E happens, and that the tightest fit on k sides leaves out a mass of more than u
from the region A.
"""

_IS_UNLIKELY = implies(
    is_subset(A, c),
    HISTORY,
    D(A) <= r,
    probability(D, _fails(D, c, sides, k, m, E, A, epsilon + a)) <= mixture(risk(k, t, epsilon)),
)
_ANY_HISTORY = E, mixture, A, t, epsilon
_is_bounded = define("is_bounded", [D, c, sides, m, k, a, r], for_all(_ANY_HISTORY, _IS_UNLIKELY))
"""The binomial bound holds for k sides with slack a, in parts of mass at most r: after any history
of hits and misses, the tightest fit leaves out more than ε + a of such a part of the target no more
often than the risk says.
"""

EXCEEDS = function(omega, loss(c) > epsilon)
"""The tightest fit on k sides leaves out more than ε of the target."""


def _is_unlikely(count: Term, slack: Term, mass: Term) -> Term:
    return substitute(_IS_UNLIKELY, {k: count, a: slack, r: mass})


def _bounded(count: Operand, slack: Operand, mass: Operand) -> Term:
    return _is_bounded(D, c, sides, m, count, slack, mass)


@lemma
def nothing_is_left_to_look_at() -> Theorem:
    """With no sides, or in a part of the target of mass at most a, the tightest fit leaves out more
    than ε + a no more often than the risk says.
    """
    fails, empty = _fails(D, c, sides, k, m, E, A, epsilon + a), function(x, x != x)
    given = all_of(IS_DISTRIBUTION, a >= 0, (k == 0) | (D(A) <= a))
    never = prove(
        implies(given, epsilon >= 0, ~fails(omega)),
        _fails.definition(u=epsilon + a),
        loss_is_part_of_the_region(),
    )
    in_the_history = prove(
        implies(fails(omega), missing(E, empty, m)(omega)),
        *(_fails.definition(u=epsilon + a), missing.definition(T=empty), miss.definition(T=empty)),
    )
    is_empty = prove(
        implies(IS_DISTRIBUTION, is_subset(empty, A) & (D(empty) == 0)),
        *(is_subset.definition(B=empty), extremes(MASS)(A=empty)),
    )
    return prove(
        implies(given, _IS_UNLIKELY),
        *(never.for_all(omega), extremes(CHANCE)(A=fails), mixtures_of_risks_are_nonnegative()),
        *(in_the_history.for_all(omega), monotone(CHANCE)(A=fails, B=missing(E, empty, m))),
        *(what_a_history_says()(B=empty), is_empty, risk.definition),
    )


@lemma
def one_more_corner() -> Theorem:
    """Let the binomial bound for the tightest fit hold for k sides with slack a, and for k + 1
    sides with slack b ≥ a + (k + 1)p in parts of the target of mass at most r. Then the latter
    holds in parts of mass at most r + p.
    """
    given = all_of(IS_DISTRIBUTION, k >= 0, p > 0, has_sides(c, sides, k + 1))
    given = all_of(given, a >= 0, b >= a + (k + 1) * p, b >= p)
    known = _bounded(k, a, 1) & _bounded(k + 1, b, r)
    is_corner = all_of(is_subset(A, c), D(A) >= p, corner(D, sides, p, A, k + 1) == T)
    left, missed, hit = t - D(T), missing(E, T, m), hitting(E, T, m)
    failures = [
        (k + 1, E, A, epsilon + b),
        (k + 1, missed, REST, epsilon - D(T) + b),
        (k, hit, REST, epsilon + a),
    ]
    fails, by_a_miss, by_a_hit = (_fails(D, c, sides, each[0], m, *each[1:]) for each in failures)
    one_or_other = prove(
        implies(given, is_corner, fails(omega), by_a_miss(omega) | by_a_hit(omega)),
        *(_fails.definition.at(dict(zip((k, E, A, u), each, strict=True))) for each in failures),
        *(looking_at_a_corner(), missing.definition, hitting.definition),
    )
    either_way = probability(D, by_a_miss) + probability(D, by_a_hit)
    split = prove(
        implies(given, is_corner, probability(D, fails) <= either_way),
        one_or_other.for_all(omega),
        subadditive(CHANCE)(T=fails, A=by_a_miss, B=by_a_hit),
    )
    assumed = prove(implies(_bounded(k, a, r), _IS_UNLIKELY), _is_bounded.definition)
    after_hit = risk(k, left, epsilon)
    in_a_heavy_part = prove(
        implies(given, known, is_corner, _is_unlikely(k + 1, b, r + p)),
        *(split, looking_at_a_corner(), a_history_goes_on()),
        *(what_a_history_says(), taking_a_part_away(), complements_sum_to_one(MASS)(A=REST)),
        assumed(k=k + 1, a=b, E=missed, A=REST, t=left, epsilon=epsilon - D(T)),
        assumed(r=1, E=hit, mixture=after_a_hit(mixture, D(T)), A=REST, t=left),
        after_a_hit.definition(first=after_hit, r=D(T)),
        risk_covers_a_miss_and_a_hit()(r=D(T)),
        mixtures_keep_sums()(
            first=risk(k + 1, left, epsilon - D(T)),
            second=with_a_hit(after_hit, D(T)),
            whole=risk(k + 1, t, epsilon),
        ),
    )
    in_any_part = prove(
        implies(given, known, _is_unlikely(k + 1, b, r + p)),
        in_a_heavy_part(T=corner(D, sides, p, A, k + 1)),
        nothing_is_left_to_look_at()(k=k + 1, a=b, r=r + p),
    )
    return prove(
        implies(given, known, _bounded(k + 1, b, r + p)),
        in_any_part.for_all(*_ANY_HISTORY),
        _is_bounded.definition(k=k + 1, a=b, r=r + p),
    )


@lemma
def one_more_side() -> Theorem:
    """If the binomial bound for the tightest fit holds for k sides with slack a > 0, then it holds
    for k + 1 sides with slack 2a.
    """
    given = all_of(IS_DISTRIBUTION, k >= 0, has_sides(c, sides, k + 1), _bounded(k, a, 1))
    thin = all_of(p > 0, (k + 1) * p <= a, p <= a)
    start = prove(
        implies(IS_DISTRIBUTION, a >= 0, _bounded(k, a, 0)),
        nothing_is_left_to_look_at()(r=0).for_all(*_ANY_HISTORY),
        _is_bounded.definition(r=0),
    )
    layers = induct(
        n,
        implies(given, thin, _bounded(k + 1, 2 * a, n * p)),
        *(start(k=k + 1, a=2 * a), one_more_corner()(b=2 * a, r=n * p)),
        prove(((n + 1) * p == n * p + p) & implies(n == 0, n * p == 0)),
    )
    lighter = prove(
        implies(_bounded(k, a, r), r >= 1, _bounded(k, a, 1)),
        *(_is_bounded.definition, _is_bounded.definition(r=1)),
    )
    enough = round_up(1 / p)
    covered = prove(
        implies(given, thin, _bounded(k + 1, 2 * a, 1)),
        *(layers(n=enough), lighter(k=k + 1, a=2 * a, r=enough * p)),
        prove(implies(p > 0, t >= 1 / p, t * p >= 1))(t=enough),
        prove((round_up(a) >= a) & (round_up(a) >= 0), round_up.definition)(a=1 / p),
    )
    share = prove(implies(a > 0, t >= 1, p == a / t, all_of(p > 0, t * p <= a, p <= a)))
    return prove(
        implies(given, a > 0, _bounded(k + 1, 2 * a, 1)),
        *(covered(p=a / (k + 1)), share(t=k + 1, p=a / (k + 1))),
    )


@lemma
def any_slack_is_enough() -> Theorem:
    """For any slack a > 0, the tightest fit on k sides leaves out more than ε + a of the target
    with at most the chance of fewer than k successes in m trials of bias ε.
    """
    given = all_of(IS_DISTRIBUTION, has_sides(c, sides, k), a > 0)
    start = prove(
        implies(IS_DISTRIBUTION, a >= 0, _bounded(0, a, 1)),
        nothing_is_left_to_look_at()(k=0, r=1).for_all(*_ANY_HISTORY),
        _is_bounded.definition(k=0, r=1),
    )
    bounded = induct(
        k,
        implies(given, _bounded(k, a, 1)),
        *(start, one_more_side()(a=a / 2), fewer_sides_are_sides()),
        at=[{a: a / 2}],
    )
    at_first: dict[Variable, Operand] = {E: ALWAYS, mixture: all_draws(m), A: c, t: 1, r: 1}
    fails = _fails(D, c, sides, k, m, ALWAYS, c, epsilon + a)
    exceeds = substitute(EXCEEDS, {epsilon: epsilon + a})
    assumed = prove(implies(_bounded(k, a, r), _IS_UNLIKELY), _is_bounded.definition)
    same = prove(
        implies(exceeds(omega), fails(omega)), _fails.definition(E=ALWAYS, A=c, u=epsilon + a)
    )
    unlikely = probability(D, exceeds) <= tail(1 - epsilon, epsilon, k, m)
    return prove(
        implies(given, k >= 0, m >= 0, epsilon >= 0, epsilon < 1, unlikely),
        *(bounded, assumed.at(at_first), the_first_history()(A=c), same.for_all(omega)),
        prove(is_subset(c, c), is_subset.definition(A=c, B=c)),
        *(monotone(CHANCE)(A=exceeds, B=fails), complements_sum_to_one(MASS)(A=c)),
        all_draws.definition(first=risk(k, 1, epsilon)),
        *(risk.definition(t=1), tails.definition(q=1 - epsilon, p=epsilon, n=m)),
    )


@lemma
def fits_rarely_leave_out_much() -> Theorem:
    """The tightest fit on k sides leaves out more than ε of the target with probability at most
    P[Bin(m, ε) < k].
    """
    given = all_of(
        IS_DISTRIBUTION, has_sides(c, sides, k), k >= 0, m >= 0, epsilon > 0, epsilon <= 1
    )
    chance, bound = probability(D, EXCEEDS), fewer_successes(m, epsilon, k)
    nearly = prove(
        implies(given, a > 0, a <= epsilon, chance <= bound + m * a),
        any_slack_is_enough()(epsilon=epsilon - a),
        tail_is_continuous()(p=epsilon, r=a, n=m),
        tail_is_binomial()(p=epsilon, n=m),
    )
    half_the_gap = u / (2 * (t + 1))
    small = choice(half_the_gap < epsilon, half_the_gap, epsilon)
    shrinks = prove(
        implies(u > 0, t >= 0, epsilon > 0, a == small, all_of(a > 0, a <= epsilon, t * a < u))
    )
    gap = {u: chance - bound, t: real(m)}
    slack = substitute(small, gap)
    return prove(implies(given, chance <= bound), nearly(a=slack), shrinks.at({**gap, a: slack}))
