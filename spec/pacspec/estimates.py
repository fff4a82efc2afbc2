"""What sampling can say of a probability: a Clopper–Pearson interval, with its confidence."""

from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class Estimate:
    """An interval that holds the true probability, except with chance 1 − `confidence`.

    It has no order, so `estimate <= delta` is a TypeError and never a silent True.
    """

    low: float
    high: float
    confidence: float

    def __str__(self) -> str:
        return f"between {self.low:.4g} and {self.high:.4g} with confidence {self.confidence:.10g}"


def clopper_pearson(hits: int, trials: int, confidence: float) -> Estimate:
    """The exact two-sided interval for a probability seen `hits` times in `trials`."""
    from scipy.special import betainccinv, betaincinv

    check_sampling(trials, confidence)
    tail = (1 - confidence) / 2
    low = float(betaincinv(hits, trials - hits + 1, tail)) if hits > 0 else 0.0
    high = float(betainccinv(hits + 1, trials - hits, tail)) if hits < trials else 1.0
    return Estimate(low, high, confidence)


def check_sampling(trials: int, confidence: float) -> None:
    """Refuse settings that give no interval."""
    if trials < 1:
        raise ValueError(f"an estimate needs at least one trial, not {trials}")
    if not 0 < confidence < 1:
        raise ValueError(f"confidence must lie strictly between 0 and 1, not {confidence}")


def is_at_most(probability: Fraction | Estimate, limit: Fraction) -> bool | None:
    """Whether the probability is at most the limit; None if an interval lies across it."""
    if isinstance(probability, Fraction):
        return probability <= limit
    if probability.high <= limit:
        return True
    return False if probability.low > limit else None
