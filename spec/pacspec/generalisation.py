"""The error of a hypothesis.

Source: Introduction to the PAC Learning Framework, §3.1.
"""

import itertools
from fractions import Fraction

from numpy.random import Generator, default_rng

from pacspec.concepts import Concept
from pacspec.distributions import Distribution
from pacspec.estimates import Estimate, clopper_pearson


def error(
    hypothesis: Concept,
    target: Concept,
    distribution: Distribution,
    *,
    draws: int = 10_000,
    confidence: float = 0.999,
    seed: int | Generator = 0,
) -> Fraction | Estimate:
    """err(h; c, D) = P[h(x) ≠ c(x)]: exact where it can be, or else estimated from `draws`."""
    exact = distribution.disagreement(hypothesis, target)
    if exact is not None:
        return exact
    points = itertools.islice(distribution.draws(default_rng(seed)), draws)
    mistakes = sum(bool(hypothesis(point)) != bool(target(point)) for point in points)
    return clopper_pearson(mistakes, draws, confidence)
