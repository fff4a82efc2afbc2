"""The test that an expected score exceeds its level, as a failure probability may exceed δ.

A run gives X = w·score/level, where w is the chance of the event on which its draws were
conditioned, or 1. No score is negative, so for a learner that keeps the guarantee
E[X] ≤ 1. Then for any stake λ in [0, 1] the product of the factors 1 − λ + λX is a
non-negative supermartingale, and so is the average over several stakes. By Ville's inequality it
ever reaches e^17 with probability at most e^−17, however we choose when to stop.
"""

import math
from fractions import Fraction

import numpy

THRESHOLD = 17.0
MOST_TESTS = 24
"""24·e^−17 is below 10⁻⁶, which is the chance of a false accusation in one check."""

_STAKES = numpy.array([0.999, 0.9, 0.5, 0.25, 0.1, 0.04, 0.015, 0.005])


class Evidence:
    """The wealth won so far by betting, at several stakes, that the learner fails too often."""

    def __init__(self, level: float | Fraction) -> None:
        self._log_level = _log(level)
        self._wealth = numpy.zeros(len(_STAKES))
        self.runs = self.failures = 0
        self.total_score = 0.0

    def add(self, *, failed: bool, log_weight: float = 0.0, score: Fraction | None = None) -> None:
        """Bet on one run, whose draws were conditioned on an event of chance e^log_weight.

        Without a `score`, a failure scores 1 and any other run 0.
        """
        score = Fraction(failed) if score is None else score
        self.runs += 1
        self.failures += failed
        self.total_score += float(score)
        log_score = log_weight + _log(score) - self._log_level if score else -math.inf
        self._wealth += numpy.logaddexp(numpy.log1p(-_STAKES), numpy.log(_STAKES) + log_score)

    @property
    def strength(self) -> float:
        """ln of the mean wealth over all the stakes."""
        return float(numpy.logaddexp.reduce(self._wealth)) - math.log(len(_STAKES))

    @property
    def is_conclusive(self) -> bool:
        return self.strength >= THRESHOLD

    def is_hopeless(self, stake: float) -> bool:
        """Whether the bet nearest to this stake has lost nearly everything."""
        nearest = numpy.abs(numpy.log(_STAKES / stake)).argmin()
        return bool(self._wealth[nearest] < -3.5) and self.strength < 1


def _log(value: float | Fraction) -> float:
    """ln of a number that may be too small for a float."""
    above, below = value.as_integer_ratio()
    return math.log(above) - math.log(below) if above > 0 else -math.inf
