"""Minimising empirical risk over a finite class is agnostic PAC learning.

Source: Shalev-Shwartz and Ben-David, Understanding Machine Learning, Lemma 4.2 and Corollary 4.6.
"""

from pacproofs.foundations.counting import P, listing
from pacproofs.foundations.measure import CHANCE, monotone
from pacproofs.foundations.sample_bounds import meets_bound
from pacproofs.framework.lemmas import lemma
from pacproofs.framework.shorthand import function, prove
from pacproofs.oracles.fewest_mistakes import minimiser_is_pac, minimises, mistakes
from pacproofs.oracles.minimiser_code import RISK
from pacproofs.probability.hoeffding import family_converges_uniformly, family_is_estimated
from pacspec import Definition
from pacspec.logic import Theorem, exists, for_all, implies, real, within
from pacspec.logic.agnostic import mislabelled, nearly_best
from pacspec.logic.axioms import is_distribution, ln, probability
from pacspec.logic.binomials import deviates
from pacspec.logic.labelled import J
from pacspec.logic.pac import C, output
from pacspec.logic.vocabulary import a, b, c, delta, epsilon, h, i, k, m, n, omega, p, q, t, u
from pacspec.noisy_bounds import HOEFFDING


@lemma
def fewer_mistakes_mean_little_more_risk() -> Theorem:
    """If the frequencies of their mistakes are within ε/2 of their risks, a hypothesis that makes
    no more mistakes than another has at most ε more risk.
    """
    regions = mislabelled(h), mislabelled(c)
    estimated = [~deviates(J, each, m, epsilon / 2)(omega) for each in regions]
    compared = prove(
        implies(
            t >= 0, a <= b, a > t * (p - epsilon / 2), b < t * (q + epsilon / 2), p <= q + epsilon
        )
    )
    return prove(
        implies(
            m >= 0, *estimated, mistakes(h) <= mistakes(c), J(regions[0]) <= J(regions[1]) + epsilon
        ),
        *(deviates.definition(D=J, T=each, t=epsilon / 2) for each in regions),
        compared(t=m, a=mistakes(h), b=mistakes(c), p=J(regions[0]), q=J(regions[1])),
    )


@lemma
def fewest_mistakes_is_nearly_best() -> Theorem:
    """After (2/ε²) ln(2k/δ) examples, one of k hypotheses with fewest mistakes has at most ε more
    risk than any of them, with probability at least 1 − δ.
    """
    errors = function(i, mislabelled(listing(i)))
    good, success = (
        family_is_estimated(J, errors, k, m, epsilon / 2),
        nearly_best(output, P, J, epsilon),
    )
    chooses = minimises(output, listing, k, m) & for_all(
        h, P(h), exists(i, within(i, k), listing(i) == h)
    )
    estimated = prove(
        implies(
            good(omega), within(i, k), ~deviates(J, mislabelled(listing(i)), m, epsilon / 2)(omega)
        ),
        family_is_estimated.definition(D=J, family=errors, t=epsilon / 2),
        prove(errors(i) == mislabelled(listing(i))),
    )
    beats = prove(
        implies(
            m >= 0,
            chooses,
            good(omega),
            P(c),
            J(mislabelled(output(omega))) <= J(mislabelled(c)) + epsilon,
        ),
        estimated.for_all(i),
        minimises.definition,
        fewer_mistakes_mean_little_more_risk()(h=output(omega)),
    )
    follows = prove(
        implies(m >= 0, chooses, good(omega), success(omega)),
        beats.for_all(c),
        nearly_best.definition(rivals=P),
    )
    halved = prove(
        implies(
            epsilon > 0,
            t >= 2 * u / (epsilon * epsilon),
            t >= u / (2 * (epsilon / 2) * (epsilon / 2)),
        )
    )
    return prove(
        implies(
            is_distribution(J),
            k >= 1,
            chooses,
            meets_bound(HOEFFDING, k),
            probability(J, success) >= 1 - delta,
        ),
        halved(t=m, u=ln(2 * real(k) / delta)),
        family_converges_uniformly()(D=J, family=errors, K=k, t=epsilon / 2),
        follows.for_all(omega),
        monotone(CHANCE)(D=J, A=good, B=success),
    )


@lemma
def minimiser_is_agnostic(definition: Definition) -> Theorem:
    """The Python learner that minimises empirical risk is an agnostic PAC learner of any listed
    finite class, under the definition `«definition.name»`.
    """
    return minimiser_is_pac(RISK, definition, fewest_mistakes_is_nearly_best()(P=C(n)))
