"""What sampling can say of a probability: a Clopper–Pearson interval, with its confidence."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import NoReturn

from pacspec.model.numbers import decimal_text, exact, whole_number


@dataclass(frozen=True)
class Estimate:
    """An interval that holds the true probability, except with chance 1 − `confidence`.

    It has no order and no truth value, so `estimate <= delta` is a TypeError, never a silent True.
    """

    low: float
    high: float
    confidence: float

    def __bool__(self) -> NoReturn:
        raise TypeError(f"an estimate ({self}) is neither true nor false; read `low` and `high`")

    def __str__(self) -> str:
        low = decimal_text(self.low, rounding=math.floor)
        high = decimal_text(self.high, rounding=math.ceil)
        return f"between {low} and {high} with confidence {self.confidence}"


def clopper_pearson(hits: int, trials: int, confidence: float) -> Estimate:
    """The exact two-sided interval for a probability seen `hits` times in `trials`."""
    return interval(hits, trials, risk=risk_of(confidence), confidence=float(confidence))


def interval(hits: int, trials: int, *, risk: float, confidence: float | None = None) -> Estimate:
    """The Clopper–Pearson interval that misses with chance `risk`, which may be tiny."""
    if whole_number("hits", hits, least=0) > whole_number("trials", trials):
        raise ValueError(f"there cannot be {hits} hits in {trials} trials")
    if hits in (0, trials) and risk / 2 > 0:  # The closed form spares the import of SciPy.
        logarithm = math.log(risk / 2) / trials
        ends = (math.exp(logarithm), 1.0) if hits else (0.0, -math.expm1(logarithm))
        return Estimate(*ends, confidence or 1 - risk)
    from scipy.special import betainccinv, betaincinv

    low = float(betaincinv(hits, trials - hits + 1, risk / 2)) if hits > 0 else 0.0
    high = float(betainccinv(hits + 1, trials - hits, risk / 2)) if hits < trials else 1.0
    return Estimate(low, high, confidence or 1 - risk)


def risk_of(confidence: float) -> float:
    """1 − confidence."""
    level = confidence if type(confidence) is float else exact("confidence", confidence)
    if not 0 < level < 1:
        raise ValueError(f"confidence must lie strictly between 0 and 1, not {confidence}")
    return float(1 - level)


def is_at_most(probability: Fraction | Estimate, limit: Fraction) -> bool | None:
    """Whether the probability is at most the limit; None if an interval lies across it."""
    if not isinstance(probability, Estimate):
        return probability <= limit
    if probability.high <= limit:
        return True
    return False if probability.low > limit else None
