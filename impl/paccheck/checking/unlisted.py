"""Testing a hypothesis on new draws, under a distribution whose points are not listed."""

import itertools
import math
from collections import Counter
from fractions import Fraction

from numpy.random import default_rng

from paclearn.challenges import Coordinates
from pacspec import Instance
from pacspec.model.estimates import interval

TEST_POINTS_IN_EPSILON, MOST_TEST_POINTS = 300, 6_000
"""A hypothesis is tested on 300/ε new draws, up to a limit."""

TEST_RISK = 1e-3
"""Those draws overstate an error with a chance of at most this many times δ."""

LOG_WEIGHT = -math.log1p(TEST_RISK)
"""ln of a run's weight, since a right learner seems to fail with chance δ·(1 + `TEST_RISK`)."""


def draws_to_test(instance: Instance, seed: int) -> Counter[Coordinates]:
    """The points on which a hypothesis is tested, and how often each was drawn."""
    count = math.ceil(min(TEST_POINTS_IN_EPSILON / float(instance.epsilon), MOST_TEST_POINTS))
    draws = instance.distribution.draws(default_rng([seed, 4]))
    return Counter(map(tuple, itertools.islice(draws, count)))


def least_error(wrong: int, total: int, delta: float) -> Fraction:
    """A lower bound on a hypothesis's error, which is wrong with chance `TEST_RISK` × δ."""
    return Fraction(interval(wrong, total, risk=TEST_RISK * min(delta, 1)).low)
