"""Events that a run's draws can be conditioned on, so that a rare failure shows in a few runs.

P[failure] ≥ P[event] · P[failure | event]. A run under the condition is weighted by the event's
probability, which is computed from the distribution itself.
"""

import functools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

import numpy
from mpmath import iv
from numpy.random import Generator
from numpy.typing import NDArray

from paccheck.bounds.uncovered import chance_uncovered
from pacspec.model.numbers import exact_integers

Indices = NDArray[numpy.int64]

RAREST_EVENT = 0.005
"""Draws that meet `Uncovered` are found by rejection, so the event must be at least this likely."""


class IndexSampler:
    """Draws indices into a list of weights, each with probability exactly in proportion to it."""

    def __init__(self, weights: Sequence[Fraction]) -> None:
        scale = math.lcm(*{weight.denominator for weight in weights})
        whole = [weight.numerator * (scale // weight.denominator) for weight in weights]
        self.is_slow = sum(whole) >= 2**63
        """Whether the common denominator needs over 63 bits, as when chances are floats."""
        self._ends = numpy.array(whole, dtype=object if self.is_slow else numpy.int64).cumsum()

    def draw(self, count: int, rng: Generator) -> Indices:
        if self.is_slow:
            below = exact_integers(rng)
            tickets = numpy.array([below(self._ends[-1]) for _ in range(count)], dtype=object)
            return numpy.searchsorted(self._ends, tickets, "right")
        tickets = rng.integers(self._ends[-1], size=count)
        if len(self._ends) <= 2:  # The longest runs are on one or two points.
            return numpy.asarray(tickets >= self._ends[0], numpy.int64)
        return self._ends.searchsorted(tickets, "right")

    def stream(self, rng: Generator) -> Iterator[Indices]:
        count = 256
        while True:
            yield self.draw(count, rng)
            count = min(4 * count, 65_536)


@dataclass(frozen=True)
class Unseen:
    """The last point is not among the examples that the learner draws.

    The learner chooses when to stop, so a run of k draws has the weight (1 − p)^k: the ratio of its
    probability under the distribution to its probability under the condition.
    """

    NAME: ClassVar = "unseen"

    def stream(
        self, weights: Sequence[Fraction], sampler: IndexSampler, rng: Generator
    ) -> Iterator[Indices]:
        return IndexSampler(weights[:-1]).stream(rng)

    def log_chance(self, weights: Sequence[Fraction], draws: int) -> float:
        return draws * math.log1p(-float(weights[-1]))

    def suits(self, weights: Sequence[Fraction]) -> bool:
        return any(weights[:-1])

    def __str__(self) -> str:
        return "the rare point was never drawn"


@dataclass(frozen=True)
class Seldom:
    """The last point is exactly `count` of the first m draws.

    Given that, its places are a uniformly random subset, and the other draws are independent.
    """

    NAME: ClassVar = "seldom"

    count: int
    m: int

    def __post_init__(self) -> None:
        if not 0 <= self.count <= self.m:
            raise ValueError(f"a point cannot be {self.count} of {self.m} draws")

    def stream(
        self, weights: Sequence[Fraction], sampler: IndexSampler, rng: Generator
    ) -> Iterator[Indices]:
        first = IndexSampler(weights[:-1]).draw(self.m, rng)
        first[rng.permutation(self.m)[: self.count]] = len(weights) - 1
        if self.m > 0:
            yield first
        yield from sampler.stream(rng)

    def log_chance(self, weights: Sequence[Fraction], draws: int) -> float:
        return _log_binomial(self.count, self.m, weights[-1])

    def suits(self, weights: Sequence[Fraction]) -> bool:
        return 0 < weights[-1] < 1

    def __str__(self) -> str:
        return f"the last point was only {self.count:,} of the first {self.m:,} draws"


@functools.lru_cache(maxsize=256)
def _log_binomial(k: int, m: int, p: Fraction) -> float:
    """ln P[k successes in m trials of chance p], rounded down by interval arithmetic."""
    ways = iv.loggamma(m + 1) - iv.loggamma(k + 1) - iv.loggamma(m - k + 1)
    hit, miss = (iv.log(iv.mpf(each.numerator) / each.denominator) for each in (p, 1 - p))
    return math.nextafter(float((ways + k * hit + (m - k) * miss).a), -math.inf)


@dataclass(frozen=True)
class Uncovered:
    """The first m draws from a `Trap` leave at least `threshold` of its light points uncovered.

    The weights are the heavy point's, and then those of `chains` chains of `length` light points.
    A point is uncovered if neither it nor an earlier point of its chain is drawn.
    """

    NAME: ClassVar = "uncovered"

    chains: int
    length: int
    threshold: int
    m: int

    def __post_init__(self) -> None:
        if (
            min(self.chains, self.length, self.threshold) < 1
            or self.m < 0
            or 1 < self.length < self.threshold
        ):
            raise ValueError(f"{self!r} describes no chains whose chances we can compute")

    def stream(
        self, weights: Sequence[Fraction], sampler: IndexSampler, rng: Generator
    ) -> Iterator[Indices]:
        while True:
            first = sampler.draw(self.m, rng)
            seen = numpy.bincount(first, minlength=len(weights))[1:].reshape(
                self.chains, self.length
            )
            if (seen.cumsum(axis=1) == 0).sum() >= self.threshold:
                break
        if self.m > 0:
            yield first
        yield from sampler.stream(rng)

    def log_chance(self, weights: Sequence[Fraction], draws: int) -> float:
        return math.log(self.chance(weights[-1]))

    def suits(self, weights: Sequence[Fraction]) -> bool:
        light = weights[1:]
        return self.threshold <= len(light) == self.chains * self.length and len(set(light)) == 1

    def chance(self, weight: Fraction) -> float:
        """The event's probability, if each light point has this weight."""
        return float(chance_uncovered(self.chains, self.length, self.threshold, weight, self.m))

    def __str__(self) -> str:
        missed = f"{self.threshold} or more of the rare points"
        where = "" if self.length == 1 else ", counting from the outer end of each row of them"
        return f"the first {self.m} draws missed {missed}{where}"


@dataclass(frozen=True)
class Unrepeated:
    """No point but the first is drawn twice, until all have been drawn. Those all weigh the same.

    This only helps to choose an instance. Its chance is given as 0, so it can accuse nobody.
    """

    NAME: ClassVar = "unrepeated"

    def stream(
        self, weights: Sequence[Fraction], sampler: IndexSampler, rng: Generator
    ) -> Iterator[Indices]:
        waiting = 1 + rng.permutation(len(weights) - 1)
        for batch in sampler.stream(rng):
            places = numpy.flatnonzero(batch)[: len(waiting)]
            batch[places], waiting = waiting[: len(places)], waiting[len(places) :]
            yield batch

    def log_chance(self, weights: Sequence[Fraction], draws: int) -> float:
        return -math.inf

    def suits(self, weights: Sequence[Fraction]) -> bool:
        return len(weights) > 1 and all(weights[1:])

    def __str__(self) -> str:
        return "no rare point was drawn twice"


Condition = Unseen | Seldom | Uncovered | Unrepeated
