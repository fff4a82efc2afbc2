"""Noisy and other oracles

Learning from noisy examples, from queries, and from arbitrary labels.
"""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from numpy.random import Generator

from paclearn import elimination
from paclearn.queries import (
    conjunctions_from_noisy_counts,
    corrected_mean,
    simulate_statistics,
)
from paclearn.risk import Tally
from pacproofs.framework.claims import SLIDES, checked, proved, require
from pacproofs.framework.lemmas import together
from pacproofs.oracles.disagreements import minimiser_learns_under_noise
from pacproofs.oracles.empirical_risk import minimiser_is_agnostic
from pacproofs.oracles.example_ties import ARBITRARY, NOISY, ONE_SIDED
from pacproofs.oracles.labelled_distributions import every_law_has_its_examples
from pacproofs.oracles.membership import flipping_each_bit_finds_the_target
from pacproofs.oracles.minimiser_code import DISAGREEMENTS, RISK, always_returns
from pacproofs.oracles.positive_only import elimination_learns_from_positives
from pacspec import (
    AGNOSTIC,
    CONJUNCTIONS,
    FINAL,
    MASSART,
    POSITIVE_ONLY,
    RCN,
    Conjunction,
    Instance,
    ProductDistribution,
)
from pacspec.logic import Theorem

SOURCE = f'{SLIDES}, "Understanding the definition"'
TRIALS, CONFIDENCE = 22, 0.99
"""This many runs without a failure show δ ≤ ¼ at this confidence."""


def _parameters(instance: Instance) -> str:
    return f"n = {instance.n}, ε = {instance.epsilon}, δ = {instance.delta}"


@checked("noise-breaks-elimination", "witness", source=SOURCE, code=[RCN.law])
def noise_breaks_elimination() -> str:
    """With each label flipped with probability 1/10, elimination learns x1 from a fair bit with
    ε = δ = 1/10 less than one time in ten, and does worse with ten times the examples.
    """
    bit, tenth = ProductDistribution(["1/2"]), Fraction(1, 10)
    clean = Instance(CONJUNCTIONS, Conjunction.of(1), bit, epsilon=tenth, delta=tenth)
    require(FINAL(elimination, clean).holds, "elimination fails even without noise")
    m = elimination.sample_size(1, tenth, tenth)
    for draws in (m, 10 * m):
        learner = replace(elimination, sample_size=lambda *_, draws=draws: draws)
        judgement = replace(FINAL, oracle=RCN)(learner, clean.choosing({"eta": tenth}))
        # It succeeds just if it never sees (0, 1), and does see (1, 1).
        success = Fraction(19, 20) ** draws - Fraction(1, 2) ** draws
        require(judgement.failure_probability == 1 - success > 1 - tenth, str(judgement))
    return f"n = 1, {m} and {10 * m} examples, exact probabilities"


def _counts(instance: Instance, rng: Generator) -> Callable[[int], Tally]:
    """The counts of m noisy examples are multinomial, so they can be drawn at once."""
    examples = RCN.examples(instance) or {}
    chances = [float(mass) for mass in examples.values()]
    return lambda m: dict(zip(examples, rng.multinomial(m, chances).tolist(), strict=True))


@checked(
    "sq-simulates-noise",
    "sampled",
    source=SOURCE,
    code=[simulate_statistics, corrected_mean, conjunctions_from_noisy_counts],
)
def sq_simulates_noise() -> str:
    """Knowing only a bound on the rate of random classification noise, the simulation of
    statistical queries learns a conjunction, at rates from 0 to the bound.
    """
    bits, eta, rates = ProductDistribution(["0.7", "0.5"]), Fraction(1, 8), ("0", "1/15", "1/8")
    counting = replace(RCN, offers={**RCN.offers, "draw": _counts})
    instance = Instance(CONJUNCTIONS, Conjunction.of(1), bits, epsilon="0.25", delta="0.25")
    for rate in rates:
        judgement = replace(FINAL, oracle=counting)(
            conjunctions_from_noisy_counts,
            instance.choosing({"eta": eta, "rate": rate}),
            trials=TRIALS,
            confidence=CONFIDENCE,
        )
        require(judgement.holds, f"at rate {rate}: {judgement}")
    return (
        f"one target and distribution at {_parameters(instance)}, rates {', '.join(rates)} "
        f"under the bound {eta}; {TRIALS} runs each, "
        f"confidence {CONFIDENCE}; samples drawn as counts"
    )


@proved("mq-conjunctions", source=SOURCE)
def mq_conjunctions() -> Theorem:
    """One positive example and n membership queries identify a conjunction exactly."""
    return flipping_each_bit_finds_the_target()


@proved("labelled-distributions-exist", source=SOURCE)
def labelled_distributions_exist() -> Theorem:
    """Let D have finite support, and let a law give each point a chance of each label. If the law
    withholds nothing on some region of positive mass, then the reported examples have a
    distribution J, as the definitions with noisy, one-sided and arbitrary labels assume.
    """
    return every_law_has_its_examples()


@proved("positive-only-conjunctions", source=SOURCE, ties=ONE_SIDED)
def positive_only_conjunctions() -> Theorem:
    """Elimination PAC learns conjunctions from (2n/ε) ln(2n/δ) examples that are drawn from D
    conditioned on the label 1. Its error is measured under all of D.
    """
    return elimination_learns_from_positives(replace(FINAL, oracle=POSITIVE_ONLY))


@proved("erm-agnostic", ties=ARBITRARY)
def erm_agnostic() -> Theorem:
    """Given a list of k hypotheses that holds each concept of the class, the minimiser of empirical
    risk draws (2/ε²) ln(2k/δ) examples with arbitrary labels, and returns an entry of the list.
    For ε and δ below ½, that errs at most ε more than any concept, with probability at least 1 − δ.
    """
    return together(minimiser_is_agnostic(AGNOSTIC), always_returns(RISK))


@proved(
    "noise-erm",
    source=f"after Angluin and Laird, Learning from Noisy Examples; {SOURCE}",
    ties=NOISY,
)
def noise_erm() -> Theorem:
    """Given a list of k hypotheses that holds each concept of the class, and a bound η < ½ on the
    rate of noise, the minimiser of disagreements PAC learns the class from 2 ln(k/δ)/(ε(1 − 2η)²)
    examples, under random classification noise and under Massart noise.
    """
    learns = (minimiser_learns_under_noise(replace(FINAL, oracle=each)) for each in (RCN, MASSART))
    return together(*learns, always_returns(DISAGREEMENTS))
