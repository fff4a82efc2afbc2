"""Hoeffding's lemma for one trial: 1 − p + p·exp(λ) ≤ exp(λp + λ²/8).

The textbook differentiates twice. The logic has no calculus, so exp(λ) is reached in m steps that
each multiply by 1 + w, and then the steps are made small.

Source: Hoeffding, "Probability inequalities for sums of bounded random variables" (1963).
"""

from pacproofs.foundations.exponential import (
    exp_is_increasing,
    exp_is_positive,
    exp_of_negation,
    exp_of_zero,
    powers_are_monotone,
    powers_of_exp,
    products_are_monotone,
)
from pacproofs.framework.lemmas import lemma
from pacproofs.probability.moments import moment, rate, z
from pacspec.logic import (
    REAL,
    Term,
    Theorem,
    all_of,
    choice,
    define,
    implies,
    induct,
    prove,
    real,
    variables,
)
from pacspec.logic.axioms import EXP_ABOVE_TANGENT, EXP_OF_LN, EXP_OF_SUM, exp, ln
from pacspec.logic.expressions import power, round_up
from pacspec.logic.vocabulary import a, b, m, p, q, r, t, u

(w,) = variables("w", REAL)

tilted = define("tilted", [p, z], p * z / moment(p, z))
"""The tilted chance pz/(1 − p + pz): the chance of success of a trial of bias p, once each success
is given z times its weight.
"""

hoeffding_exponent = define("hoeffding_exponent", [p, u], u * p + u * u / 8)
"""The exponent up + u²/8 in Hoeffding's lemma."""

_IS_A_CHANCE = (p >= 0) & (p <= 1)


@lemma
def exp_is_monotone() -> Theorem:
    """If a ≤ b, then exp(a) ≤ exp(b)."""
    return prove(implies(a <= b, exp(a) <= exp(b)), exp_is_increasing())


@lemma
def whole_numbers_are_unbounded() -> Theorem:
    """A number a, rounded up, is a whole number that is at least a and at least 0."""
    return prove((round_up(a) >= a) & (round_up(a) >= 0), round_up.definition)


@lemma
def tilting_gives_a_chance() -> Theorem:
    """For a chance p and z > 0, the moment 1 − p + pz is positive, and the tilted chance
    pz/(1 − p + pz) lies in [0, 1].
    """
    given = _IS_A_CHANCE & (z > 0)
    facts = all_of(a > 0, r * a == p * z, r >= 0, r <= 1)
    algebra = prove(implies(given, a == 1 - p + p * z, r == p * z / a, facts))
    mean, chance = moment(p, z), tilted(p, z)
    return prove(
        implies(given, all_of(mean > 0, chance * mean == p * z, chance >= 0, chance <= 1)),
        algebra(a=mean, r=chance),
        moment.definition,
        tilted.definition,
    )


@lemma
def one_small_step() -> Theorem:
    """For z > 0 and w ≥ 0, multiplying z by 1 + w multiplies the moment 1 − p + pz by 1 + rw, where
    r is the tilted chance, and adds between 0 and w/4 to r.

    This is because r(1 − r) ≤ 1/4.
    """
    given = all_of(_IS_A_CHANCE, z > 0, w >= 0, u == z * (1 + w))
    old, new = {"a": moment(p, z), "r": tilted(p, z)}, {"b": moment(p, u), "q": tilted(p, u)}
    related = all_of(u == z * (1 + w), r * a == p * z)
    grows = prove(implies(related, a == 1 - p + p * z, b == 1 - p + p * u, b == a * (1 + r * w)))
    left, right = q * (1 + r * w), r * (1 + w)
    cancels = prove(
        implies(related, a > 0, b == a * (1 + r * w), q * b == p * u, left == right),
        prove(implies(b == a * (1 + r * w), q * b == a * left)),
        prove(implies(u == z * (1 + w), p * u == p * z * (1 + w))),
        prove(implies(t == r * a, t * (1 + w) == a * right))(t=p * z),
        prove(implies(a > 0, a * t == a * u, t == u))(t=left, u=right),
    )
    moves = prove(
        implies(
            r >= 0, r <= 1, w >= 0, q * (1 + r * w) == r * (1 + w), (r <= q) & (q <= r + w / 4)
        ),
        prove(implies(left == right, (q - r) * (1 + r * w) == r * (1 - r) * w)),
        prove(implies(a >= 0, b >= 0, a * b >= 0))(a=r, b=1 - r),
        prove(4 * (r * (1 - r)) <= 1, prove(t * t >= 0)(t=2 * r - 1)),
        prove(implies(t >= 0, 4 * t <= 1, w >= 0, (t * w >= 0) & (t * w <= w / 4)))(t=r * (1 - r)),
        prove(implies(r >= 0, w >= 0, r * w >= 0)),
        prove(implies(b >= 1, a * b >= 0, (a >= 0) & (a <= a * b)))(a=q - r, b=1 + r * w),
    )
    conclusion = all_of(
        moment(p, u) == moment(p, z) * (1 + tilted(p, z) * w),
        tilted(p, z) <= tilted(p, u),
        tilted(p, u) <= tilted(p, z) + w / 4,
    )
    return prove(
        implies(given, conclusion),
        prove(implies(given, u > 0)),
        *(tilting_gives_a_chance()(z=each) for each in (z, u)),
        *(moment.definition(z=each) for each in (z, u)),
        grows(**old, b=new["b"]),
        cancels(**old, **new),
        moves(r=old["r"], q=new["q"]),
    )


def _is_bounded(base: Term, total: Term) -> Term:
    return all_of(
        tilted(p, base) <= p + total / 4, moment(p, base) <= exp(hoeffding_exponent(p, total))
    )


@lemma
def small_steps_keep_the_bound() -> Theorem:
    """If the tilted chance is at most p + t/4 and the moment 1 − p + pz is at most exp(tp + t²/8),
    then after z is multiplied by 1 + w ≥ 1 the same holds with t + w for t.
    """
    before, after = hoeffding_exponent(p, t), hoeffding_exponent(p, t + w)
    gain = tilted(p, z) * w
    room = prove(
        implies(w >= 0, r <= p + t / 4, before + r * w <= after),
        *(hoeffding_exponent.definition(u=each) for each in (t, t + w)),
    )
    given = all_of(_IS_A_CHANCE, z > 0, w >= 0, u == z * (1 + w), _is_bounded(z, t))
    return prove(
        implies(given, _is_bounded(u, t + w)),
        one_small_step(),
        tilting_gives_a_chance(),
        room(r=tilted(p, z)),
        prove(implies(r >= 0, w >= 0, r * w >= 0))(r=tilted(p, z)),
        products_are_monotone()(a=moment(p, z), b=exp(before), p=1 + gain, q=exp(gain)),
        EXP_ABOVE_TANGENT(a=gain),
        EXP_OF_SUM(a=before, b=gain),
        exp_is_monotone()(a=before + gain, b=after),
    )


@lemma
def many_small_steps() -> Theorem:
    """At z = (1 + w)ᵐ and t = mw, with w ≥ 0, the tilted chance is at most p + t/4, and the moment
    1 − p + pz is at most exp(tp + t²/8).
    """
    base, total = power(1 + w, m), define("steps_total", [m, w], m * w)
    """The total length m·w of m steps of length w."""
    start = prove(
        _is_bounded(real(1), real(0)),
        tilted.definition(z=1),
        moment.definition(z=1),
        hoeffding_exponent.definition(u=0),
        exp_of_zero(),
    )
    adds = prove(
        (total(0, w) == 0) & (total(m + 1, w) == total(m, w) + w),
        *(total.definition(m=each) for each in (0, m, m + 1)),
    )
    stepped = induct(
        m,
        implies(_IS_A_CHANCE, w >= 0, (base > 0) & _is_bounded(base, total(m, w))),
        start,
        adds,
        power.definition(a=1 + w),
        prove(implies(z > 0, w >= 0, z * (1 + w) > 0))(z=base),
        small_steps_keep_the_bound()(z=base, u=power(1 + w, m + 1), t=total(m, w)),
    )
    return prove(
        implies(_IS_A_CHANCE, w >= 0, m >= 0, t == m * w, _is_bounded(base, t)),
        stepped,
        total.definition,
    )


@lemma
def small_steps_overtake_exp() -> Theorem:
    """If a rate λ has 0 ≤ λ < u, and m ≥ 1 has m(u − λ) ≥ uλ, then (1 + u/m)ᵐ ≥ exp(λ)."""
    given = all_of(rate >= 0, rate < u, t >= 1, t >= u * rate / (u - rate))
    shares = all_of(w >= 0, u == t * w, t * r == rate, (1 + w) * (1 - r) >= 1)
    cleared = prove(implies(b > 0, t >= a / b, a <= t * b))
    exact = prove(implies(t >= 1, a >= 0, b == a / t, (b >= 0) & (a == t * b)))
    scaled = prove(
        implies(u == t * w, rate == t * r, t * t * (w - r - w * r) == t * (u - rate) - u * rate)
    )
    divided = prove(
        implies(given, w == u / t, r == rate / t, shares),
        cleared(a=u * rate, b=u - rate),
        exact(a=u, b=w),
        exact(a=rate, b=r),
        scaled,
        prove(implies(t >= 1, t * t * a >= 0, a >= 0))(a=w - r - w * r),
    )
    inverted = prove(
        implies(w >= 0, a > 0, a * b == 1, 1 - r <= b, (1 + w) * (1 - r) >= 1, a <= 1 + w)
    )
    each = rate / m
    return prove(
        implies(
            *(rate >= 0, rate < u, m >= 1, m >= u * rate / (u - rate), w == u / m),
            all_of(w >= 0, u == m * w, exp(rate) <= power(1 + w, m)),
        ),
        divided(t=m, r=each),
        inverted(a=exp(each), b=exp(-each), r=each),
        exp_of_negation()(a=each),
        exp_is_positive()(a=each),
        EXP_ABOVE_TANGENT(a=-each),
        powers_of_exp()(a=each),
        powers_are_monotone()(a=exp(each), b=1 + w),
    )


@lemma
def tilting_is_monotone() -> Theorem:
    """Neither the moment 1 − p + pz nor the tilted chance pz/(1 − p + pz) falls as z > 0 grows."""
    given = all_of(_IS_A_CHANCE, z > 0, z <= u)
    step = prove(implies(z > 0, z <= u, w == u / z - 1, (w >= 0) & (u == z * (1 + w))))
    grows = prove(
        implies(given, moment(p, z) <= moment(p, u)),
        *(moment.definition(z=each) for each in (z, u)),
        products_are_monotone()(a=p, b=p, p=z, q=u),
    )
    both = (moment(p, z) <= moment(p, u)) & (tilted(p, z) <= tilted(p, u))
    stepped = prove(implies(given, w == u / z - 1, both), step, grows, one_small_step())
    return prove(implies(given, both), stepped(w=u / z - 1))


@lemma
def bound_holds_with_any_slack() -> Theorem:
    """At z = exp(λ), for any u > λ ≥ 0, the tilted chance is at most p + u/4, and the moment
    1 − p + pz is at most exp(up + u²/8).
    """
    given, needed = all_of(_IS_A_CHANCE, rate >= 0, rate < u), u * rate / (u - rate)
    with_steps = prove(
        implies(given, m >= 1, m >= needed, w == u / m, _is_bounded(exp(rate), u)),
        small_steps_overtake_exp(),
        many_small_steps()(t=u),
        tilting_is_monotone()(z=exp(rate), u=power(1 + w, m)),
        exp_is_positive()(a=rate),
    )
    return prove(
        implies(given, _is_bounded(exp(rate), u)),
        with_steps(w=u / m)(m=round_up(needed) + 1),
        whole_numbers_are_unbounded()(a=needed),
    )


@lemma
def tilting_moves_slowly() -> Theorem:
    """Giving each success exp(λ) times its weight, for a rate λ ≥ 0, adds at most λ/4 to the chance
    of success.
    """
    chance = tilted(p, exp(rate))
    return prove(
        implies(_IS_A_CHANCE, rate >= 0, chance <= p + rate / 4),
        bound_holds_with_any_slack()(u=rate / 2 + 2 * (chance - p)),
    )


@lemma
def hoeffding_lemma_upwards() -> Theorem:
    """For a chance p and a rate λ ≥ 0, the moment 1 − p + p·exp(λ) is at most exp(λp + λ²/8)."""
    given, mean = _IS_A_CHANCE & (rate >= 0), moment(p, exp(rate))
    exponent, nearby = hoeffding_exponent(p, rate), hoeffding_exponent(p, rate + w)
    slack = choice(a > 1, 1, a) / (2 + rate)
    small = prove(implies(rate >= 0, a > 0, w == slack, all_of(w > 0, w <= 1, w * (2 + rate) <= a)))
    continuous = prove(
        implies(given, w > 0, w <= 1, nearby < exponent + w * (2 + rate)),
        *(hoeffding_exponent.definition(u=each) for each in (rate, rate + w)),
    )
    no_gap = prove(
        implies(given, a == ln(mean) - exponent, w == slack, mean <= exp(exponent)),
        small,
        continuous,
        bound_holds_with_any_slack()(u=rate + w),
        exp_is_increasing()(a=nearby, b=ln(mean)),
        exp_is_monotone()(a=ln(mean), b=exponent),
        exp_is_positive()(a=exponent),
        EXP_OF_LN(a=mean),
    )
    return prove(implies(given, mean <= exp(exponent)), no_gap(w=slack)(a=ln(mean) - exponent))


@lemma
def hoeffding_lemma() -> Theorem:
    """Hoeffding's lemma: for a chance p and any rate λ, the moment 1 − p + p·exp(λ) is at most
    exp(λp + λ²/8).

    For λ < 0, exchange success and failure.
    """
    mirrored, mean = hoeffding_exponent(1 - p, -rate), moment(p, exp(rate))
    exponents = prove(
        rate + mirrored == hoeffding_exponent(p, rate),
        hoeffding_exponent.definition(u=rate),
        hoeffding_exponent.definition(p=1 - p, u=-rate),
    )
    scaled = prove(
        implies(a > 0, a * b == 1, moment(1 - p, b) <= q, moment(p, a) <= a * q),
        moment.definition(z=a),
        moment.definition(p=1 - p, z=b),
        prove(implies(a > 0, t <= q, a * t <= a * q))(t=moment(1 - p, b)),
        prove(implies(t == p + (1 - p) * b, a * t == p * a + (1 - p) * (a * b)))(
            t=moment(1 - p, b)
        ),
        prove(implies(u == 1, (1 - p) * u == 1 - p))(u=a * b),
    )
    return prove(
        implies(_IS_A_CHANCE, mean <= exp(hoeffding_exponent(p, rate))),
        hoeffding_lemma_upwards(),
        hoeffding_lemma_upwards()(p=1 - p, rate=-rate),
        exponents,
        scaled(a=exp(rate), b=exp(-rate), q=exp(mirrored)),
        exp_is_positive()(a=rate),
        exp_of_negation()(a=rate),
        EXP_OF_SUM(a=rate, b=mirrored),
    )
