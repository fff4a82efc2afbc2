"""Minimising disagreements learns a finite class, if each label is flipped with chance at most η.

`deceiving_hypotheses` bounds the chance that one hypothesis of large error makes as few mistakes as
the target. The union bound does the rest.

Sources: Angluin and Laird, Learning from Noisy Examples (1988); Laird, Learning from Good and Bad
Data (1988), for a sample size that is linear in 1/ε.
"""

from pacproofs.foundations.counting import listing
from pacproofs.foundations.measure import (
    CHANCE,
    complements_sum_to_one,
    monotone,
    union_of_light_sets,
)
from pacproofs.foundations.sample_bounds import K, exp_undoes_ln_of_ratio, tail_is_small
from pacproofs.framework.lemmas import lemma
from pacproofs.framework.shorthand import function, prove
from pacproofs.oracles.deceiving_hypotheses import (
    DECAY,
    IS_NOISY,
    bad_hypotheses_rarely_deceive,
    deceives,
    flips_rarely,
)
from pacproofs.oracles.fewest_mistakes import minimiser_is_pac, minimises
from pacproofs.oracles.leads import leads
from pacproofs.oracles.minimiser_code import DISAGREEMENTS, margins_shrink_epsilon
from pacspec import Definition, noisy_bounds
from pacspec.logic import (
    Theorem,
    all_of,
    exists,
    implies,
    real,
    within,
)
from pacspec.logic.axioms import ln, probability
from pacspec.logic.expressions import formula_at, power
from pacspec.logic.labelled import J, LabellingOracle
from pacspec.logic.noise import HALF, eta
from pacspec.logic.pac import accurate, meaning_of, output
from pacspec.logic.terms import substitute
from pacspec.logic.vocabulary import (
    D,
    a,
    c,
    delta,
    epsilon,
    i,
    j,
    k,
    m,
    omega,
    t,
    u,
)

_NEEDED = substitute(formula_at(noisy_bounds.DISAGREEMENTS, K), {epsilon: DISAGREEMENTS.accuracy})


@lemma
def noise_bound_is_enough() -> Theorem:
    """If m ≥ 2 ln(K/δ)/(ε(1 − 2η)²), with 0 < ε ≤ 1 and 0 ≤ η < ½, then K(1 − ε(1 − 2η)²/2)ᵐ ≤
    δ.
    """
    given, logarithm = all_of(eta >= 0, eta < HALF, epsilon > 0, epsilon <= 1), ln(K / delta)
    small = prove(implies(given, (DECAY > 0) & (DECAY <= 1)), margins_shrink_epsilon())
    reaches = prove(implies(a > 0, t >= 2 * u / a, t * (a / 2) >= u))
    return prove(
        implies(
            given,
            K > 0,
            delta > 0,
            m >= 0,
            m >= _NEEDED,
            (DECAY <= 1) & (K * power(1 - DECAY, m) <= delta),
        ),
        small,
        reaches(a=DISAGREEMENTS.accuracy, t=m, u=logarithm),
        exp_undoes_ln_of_ratio(),
        tail_is_small()(p=DECAY, u=logarithm),
    )


@lemma
def fewest_disagreements_is_accurate() -> Theorem:
    """Under noise of at most η < ½, if the target is among k hypotheses, then after 2
    ln(k/δ)/(ε(1 − 2η)²) examples, one with fewest mistakes has error at most ε with probability at
    least 1 − δ.
    """
    events, tail = function(i, deceives(D, c, listing(i), epsilon, m)), power(1 - DECAY, m)
    bad, success = CHANCE.union(events, k), accurate(output, c, D, epsilon)
    good = CHANCE.complement(bad)
    chooses = minimises(output, listing, k, m) & exists(i, within(i, k), listing(i) == c)
    blamed = prove(
        implies(within(j, k), good(omega), ~deceives(D, c, listing(j), epsilon, m)(omega)),
        CHANCE.complement,
        CHANCE.union.definition(family=events),
        prove(events(j) == deceives(D, c, listing(j), epsilon, m)),
    )
    follows = prove(
        implies(chooses, good(omega), success(omega)),
        blamed.for_all(j),
        minimises.definition,
        deceives,
        leads,
        accurate,
    )
    given = all_of(IS_NOISY, m >= 0, epsilon > 0, DECAY <= 1)
    each = prove(
        implies(given, probability(J, events(i)) <= tail),
        bad_hypotheses_rarely_deceive()(h=listing(i)),
    )
    likely = prove(
        implies(given, chooses, probability(J, success) >= 1 - k * tail),
        each.for_all(i),
        follows.for_all(omega),
        union_of_light_sets(CHANCE)(D=J, family=events, b=tail),
        complements_sum_to_one(CHANCE)(D=J, A=bad),
        monotone(CHANCE)(D=J, A=good, B=success),
    )
    enough = all_of(
        epsilon > 0, epsilon <= 1, delta > 0, m >= 0, m >= substitute(_NEEDED, {K: real(k)})
    )
    return prove(
        implies(IS_NOISY, chooses, enough, probability(J, success) >= 1 - delta),
        likely,
        noise_bound_is_enough()(K=k),
    )


@lemma
def minimiser_learns_under_noise(definition: Definition) -> Theorem:
    """The Python learner that minimises disagreements is a PAC learner of any listed finite class,
    under the definition `«definition.name»`, from an oracle whose noise is at most η < ½.
    """
    oracle, _ = meaning_of(definition)
    assert isinstance(oracle, LabellingOracle)
    *on_the_rates, _ = oracle.promises
    bounded = prove(
        implies(*on_the_rates, flips_rarely(oracle.law, c, eta) & (eta >= 0)),
        flips_rarely.definition(law=oracle.law),
        oracle.law_defined,
    )
    general = fewest_disagreements_is_accurate()(law=oracle.law)
    return minimiser_is_pac(DISAGREEMENTS, definition, general, bounded)
