"""Under noise of rate at most η, a hypothesis of large error rarely does as well as the target.

Where a hypothesis differs from the target, an example is likelier to count against the hypothesis.
"""

from pacproofs.foundations.exponential import (
    exp_is_increasing,
    exp_of_negation,
    exp_of_zero,
    powers_are_monotone,
    powers_are_nonnegative,
)
from pacproofs.foundations.measure import (
    CHANCE,
    IS_DISTRIBUTION,
    MASS,
    extremes,
    monotone,
    obeys_kolmogorov,
)
from pacproofs.framework.lemmas import lemma, together
from pacproofs.framework.shorthand import prove
from pacproofs.oracles.labelled_distributions import law_bounds
from pacproofs.oracles.leads import leads, leads_are_unlikely, moment, moment_is_a_mean
from pacproofs.oracles.minimiser_code import DISAGREEMENTS
from pacspec.logic import (
    Term,
    Theorem,
    all_of,
    choice,
    define,
    for_all,
    implies,
)
from pacspec.logic.agnostic import mislabelled
from pacspec.logic.axioms import EXP_OF_LN, exp, ln, probability
from pacspec.logic.expressions import power
from pacspec.logic.labelled import J, gives_examples, law, reported, with_label
from pacspec.logic.noise import HALF, eta
from pacspec.logic.pac import differ
from pacspec.logic.vocabulary import (
    D,
    a,
    b,
    c,
    epsilon,
    h,
    m,
    omega,
    p,
    q,
    r,
    t,
    u,
    x,
)

flips_rarely = define(
    "flips_rarely", [law, c, eta], for_all(x, (law(x, ~c(x)) <= eta) & (law(x, c(x)) >= 1 - eta))
)
"""The noise is at most η: each point gets the wrong label with chance at most η, and the target's
label with chance at least 1 − η.
"""

IS_NOISY = all_of(
    IS_DISTRIBUTION, gives_examples(law), flips_rarely(law, c, eta), eta >= 0, eta < HALF
)
_MARGIN = 1 - 2 * eta
DECAY = DISAGREEMENTS.accuracy / 2
_ERROR = D(differ(h, c))
_FOR, _AGAINST = (
    MASS.minus(mislabelled(c), mislabelled(h)),
    MASS.minus(mislabelled(h), mislabelled(c)),
)
"""The examples that speak for h, and against it, when it is compared with the target."""

deceives = define(
    "deceives",
    [D, c, h, epsilon, m],
    (epsilon < _ERROR) & leads(mislabelled(c), mislabelled(h), m, 0)(omega),
    at=[omega],
)
"""The event that the hypothesis h has error above ε, and yet makes no more mistakes than the target
c on m noisy examples.
"""


@lemma
def examples_favour_the_target() -> Theorem:
    """Under noise of at most η, of the mass where a hypothesis differs from the target, a share of
    at most η is reported with the hypothesis's label, and at least 1 − η with the target's.
    """
    extra, missed = MASS.minus(h, c), MASS.minus(c, h)
    parts = prove(
        implies(IS_DISTRIBUTION, D(extra) + D(missed) == _ERROR),
        obeys_kolmogorov(MASS)(A=extra, B=missed, T=differ(h, c)),
        MASS.minus,
        differ,
    )

    def share(examples: Term, *, for_h: bool) -> Theorem:
        rate, sides = eta if for_h else 1 - eta, ((extra, for_h), (missed, not for_h))
        first, second = (with_label(*each) for each in sides)

        def bounded(weight: Term, mass: Term) -> Term:
            return reported * weight <= rate * mass if for_h else reported * weight >= rate * mass

        each_side = [
            prove(
                implies(IS_NOISY, bounded(J(with_label(region, label)), D(region))),
                law_bounds()(A=region, label=label, a=rate),
                flips_rarely.definition,
                MASS.minus,
            )
            for region, label in sides
        ]
        split = prove(
            implies(IS_NOISY, J(examples) == J(first) + J(second)),
            obeys_kolmogorov(MASS)(D=J, A=first, B=second, T=examples),
            MASS.minus,
            with_label,
            mislabelled,
        )
        return prove(implies(IS_NOISY, bounded(J(examples), _ERROR)), *each_side, split, parts)

    return together(share(_FOR, for_h=True), share(_AGAINST, for_h=False))


@lemma
def the_moment_is_small() -> Theorem:
    """Under noise of at most η < ½, let h have error above ε, and let an example score 1 if only
    the target gets it wrong, −1 if only h does, and otherwise 0. At u = ln(2 − 2η), the mean of
    exp(u·score) lies between 0 and 1 − ε(1 − 2η)²/2.
    """
    slope = ln(1 + _MARGIN)
    up, down, back = J(_FOR), J(_AGAINST), exp(-slope)
    given = all_of(IS_NOISY, epsilon > 0, epsilon < _ERROR)
    undone = prove(
        implies(IS_NOISY, (exp(slope) == 1 + _MARGIN) & ((1 + _MARGIN) * back == 1)),
        EXP_OF_LN(a=1 + _MARGIN),
        exp_of_negation()(a=slope),
    )
    halved = prove(
        implies(eta < HALF, (1 + _MARGIN) * b == 1, r * p >= (1 - eta) * t, r * (p * b) >= t / 2)
    )
    divided = prove(implies(r > 0, r <= 1, r * b <= u, u <= 0, b <= u))
    scaled = prove(implies(p >= 0, a <= b, p * a <= p * b))
    unscaled = prove(
        implies(
            all_of(eta < HALF, r > 0, r <= 1, epsilon > 0, epsilon < t),
            r * q <= eta * t,
            r * a >= t / 2,
            q - a <= -_MARGIN * epsilon / 2,
        ),
        divided(b=q - a, u=-_MARGIN * epsilon / 2),
        scaled(p=_MARGIN, a=epsilon, b=t),
        scaled(p=_MARGIN, a=0, b=epsilon),
    )
    equal = prove(implies(a == b, p * a == p * b))
    expanded = prove(
        implies(
            all_of(eta < HALF, a == 1 + _MARGIN, (1 + _MARGIN) * b == 1),
            q - p * b <= -_MARGIN * epsilon / 2,
            1 + q * (a - 1) + p * (b - 1) <= 1 - DECAY,
        ),
        equal(p=q, b=1 + _MARGIN),
        equal(a=(1 + _MARGIN) * b, b=1),
        scaled(p=_MARGIN, a=q - p * b, b=-_MARGIN * epsilon / 2),
    )
    drifts = prove(
        implies(given, up - down * back <= -_MARGIN * epsilon / 2),
        examples_favour_the_target(),
        undone,
        halved(b=back, r=reported, p=down, t=_ERROR),
        unscaled(r=reported, t=_ERROR, q=up, a=down * back),
    )
    mean = moment(J, mislabelled(c), mislabelled(h), slope)
    return prove(
        implies(given, (mean >= 0) & (mean <= 1 - DECAY)),
        drifts,
        undone,
        expanded(a=exp(slope), b=back, q=up, p=down),
        moment_is_a_mean()(D=J, A=mislabelled(c), B=mislabelled(h), u=slope),
    )


@lemma
def bad_hypotheses_rarely_deceive() -> Theorem:
    """Under noise of at most η < ½, a hypothesis of error above ε makes as few mistakes as the
    target on m examples with probability at most (1 − ε(1 − 2η)²/2)ᵐ.
    """
    slope, event = ln(1 + _MARGIN), deceives(D, c, h, epsilon, m)
    regions = mislabelled(c), mislabelled(h)
    mean, level = moment(J, *regions, slope), leads(*regions, m, 0)
    rises = prove(
        implies(eta < HALF, slope >= 0),
        EXP_OF_LN(a=1 + _MARGIN),
        exp_is_increasing()(a=slope, b=0),
        exp_of_zero(),
    )
    by_moment = prove(
        implies(IS_NOISY, m >= 0, probability(J, level) <= power(mean, m)),
        leads_are_unlikely()(D=J, A=regions[0], B=regions[1], u=slope, k=0),
        rises,
        exp_of_zero(),
    )
    only_if_bad = prove(
        implies(
            IS_NOISY, probability(J, event) <= choice(epsilon < _ERROR, probability(J, level), 0)
        ),
        monotone(CHANCE)(D=J, A=event, B=level),
        extremes(CHANCE)(D=J, A=event),
        deceives,
    )
    return prove(
        implies(
            IS_NOISY, m >= 0, epsilon > 0, DECAY <= 1, probability(J, event) <= power(1 - DECAY, m)
        ),
        by_moment,
        only_if_bad,
        the_moment_is_small(),
        powers_are_monotone()(a=mean, b=1 - DECAY),
        powers_are_nonnegative()(a=1 - DECAY),
    )
