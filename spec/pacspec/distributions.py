"""Distributions D over an instance space: finite, product, uniform on a box, and any sampler.

Weights are rational, and a float stands for its exact value: write `Fraction(1, 10)` or "0.1"
for a tenth.

Source: Introduction to the PAC Learning Framework, §3, "Data Generation".
"""

import bisect
import itertools
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction

from numpy.random import Generator

from pacspec.concepts import Concept
from pacspec.concepts.boolean import Conjunction, NormalForm
from pacspec.concepts.geometric import Rectangle
from pacspec.numbers import Number, exact_integers, probability
from pacspec.spaces import Euclidean, Point

Atoms = Mapping[tuple[Number, ...], Fraction]

MOST_ENUMERATED_VARIABLES = 16


class Distribution(ABC):
    """A distribution over points with `n` coordinates."""

    n: int

    @abstractmethod
    def draws(self, rng: Generator) -> Iterator[Point]:
        """Independent draws, without end."""

    def atoms(self) -> Atoms | None:
        """Each point of the support with its weight, or None if they cannot be listed."""
        return None

    def disagreement(self, first: Concept, second: Concept) -> Fraction | None:
        """P[first(x) ≠ second(x)] exactly, or None where no exact method is known."""
        atoms = self.atoms()
        return None if atoms is None else _disagreement_on(atoms, first, second)


class FiniteDistribution(Distribution):
    """Finitely many points, with weights that sum to exactly 1."""

    def __init__(self, weights: Mapping[tuple[Number, ...], Number | str]) -> None:
        exact = {point: probability(weight) for point, weight in weights.items()}
        if (total := sum(exact.values())) != 1:
            raise ValueError(
                f"the weights sum to {total}, not 1; a float is taken at its exact value, "
                'so write a tenth as "0.1" or Fraction(1, 10)'
            )
        self.n = len(next(iter(exact)))
        for point in exact:
            if point not in Euclidean(self.n):
                raise ValueError(f"{point} is not a point of {Euclidean(self.n)}")
        self._atoms = {point: weight for point, weight in exact.items() if weight > 0}

    @classmethod
    def uniform(cls, points: Iterable[Point]) -> "FiniteDistribution":
        """Equal weight on each distinct point."""
        distinct = dict.fromkeys(map(tuple, points))
        if not distinct:
            raise ValueError("there is no uniform distribution on no points")
        return cls(dict.fromkeys(distinct, Fraction(1, len(distinct))))

    def atoms(self) -> Atoms:
        return dict(self._atoms)

    def draws(self, rng: Generator) -> Iterator[Point]:
        points = list(self._atoms)
        scale = math.lcm(*(weight.denominator for weight in self._atoms.values()))
        ends = list(itertools.accumulate(int(weight * scale) for weight in self._atoms.values()))
        below = exact_integers(rng)
        while True:
            yield points[bisect.bisect_right(ends, below(scale))]

    def __repr__(self) -> str:
        weights = {point: str(weight) for point, weight in self._atoms.items()}
        return f"FiniteDistribution({weights})"


class ProductDistribution(Distribution):
    """Independent bits: bit i is 1 with probability `biases[i]`."""

    def __init__(self, biases: Iterable[Number | str]) -> None:
        self.biases = tuple(map(probability, biases))
        self.n = len(self.biases)

    def draws(self, rng: Generator) -> Iterator[Point]:
        below = exact_integers(rng)
        ratios = [bias.as_integer_ratio() for bias in self.biases]
        while True:
            yield tuple(int(below(denominator) < numerator) for numerator, denominator in ratios)

    def atoms(self) -> Atoms | None:
        return self._marginal(frozenset(range(self.n)))

    def disagreement(self, first: Concept, second: Concept) -> Fraction | None:
        if isinstance(first, Conjunction) and isinstance(second, Conjunction):
            both = Conjunction(first.literals | second.literals)
            return self._mass(first) + self._mass(second) - 2 * self._mass(both)
        if isinstance(first, NormalForm) and isinstance(second, NormalForm):
            atoms = self._marginal(first.variables | second.variables)
            return None if atoms is None else _disagreement_on(atoms, first, second)
        return super().disagreement(first, second)

    def _mass(self, term: Conjunction) -> Fraction:
        if term.has_opposites:
            return Fraction(0)
        chances = (self._chance(each.index, each.positive) for each in term.literals)
        return math.prod(chances, start=Fraction(1))

    def _chance(self, index: int, bit: int) -> Fraction:
        return self.biases[index] if bit else 1 - self.biases[index]

    def _marginal(self, variables: frozenset[int]) -> Atoms | None:
        """The distribution of these bits, with every other bit set to 0."""
        if len(variables) > MOST_ENUMERATED_VARIABLES:
            return None
        atoms: Atoms = {(0,) * self.n: Fraction(1)}
        for index in variables:
            atoms = {
                (*point[:index], bit, *point[index + 1 :]): weight * self._chance(index, bit)
                for point, weight in atoms.items()
                for bit in (0, 1)
                if self._chance(index, bit) > 0
            }
        return atoms

    def __repr__(self) -> str:
        return f"ProductDistribution({list(map(str, self.biases))})"


class UniformBox(Distribution):
    """The uniform distribution on a product of intervals, each given as (low, high).

    An interval may be a single number. Draws are floats; exact errors are those of the ideal,
    continuous distribution.
    """

    def __init__(self, *sides: tuple[Number, Number]) -> None:
        for low, high in sides:
            if not -math.inf < low <= high < math.inf:
                raise ValueError(f"a side needs finite low ≤ high, not ({low}, {high})")
        self.sides = sides
        self.n = len(sides)

    def draws(self, rng: Generator) -> Iterator[Point]:
        lows, highs = ([float(side[end]) for side in self.sides] for end in (0, 1))
        while True:
            yield from map(tuple, rng.uniform(lows, highs, size=(64, self.n)).tolist())

    def disagreement(self, first: Concept, second: Concept) -> Fraction | None:
        if isinstance(first, Rectangle) and isinstance(second, Rectangle):
            return self._mass(first) + self._mass(second) - 2 * self._mass(first & second)
        return None

    def _mass(self, rectangle: Rectangle) -> Fraction:
        across = _share(self.sides[0], rectangle.left, rectangle.right)
        return across * _share(self.sides[1], rectangle.bottom, rectangle.top)

    def __repr__(self) -> str:
        return f"UniformBox({', '.join(map(repr, self.sides))})"


class Sampler(Distribution):
    """Whatever `draw(rng)` returns. Its calls must be independent and identically distributed."""

    def __init__(self, draw: Callable[[Generator], Point], *, n: int) -> None:
        self._draw = draw
        self.n = n

    def draws(self, rng: Generator) -> Iterator[Point]:
        while True:
            point = tuple(self._draw(rng))
            if point not in Euclidean(self.n):
                raise ValueError(f"the sampler drew {point}, which is not in {Euclidean(self.n)}")
            yield point


def _disagreement_on(atoms: Atoms, first: Concept, second: Concept) -> Fraction:
    weights = (weight for x, weight in atoms.items() if bool(first(x)) != bool(second(x)))
    return sum(weights, start=Fraction(0))


def _share(side: tuple[Number, Number], start: Number, end: Number) -> Fraction:
    """How much of a side lies in [start, end]."""
    low, high = side
    start, end = max(start, low), min(end, high)
    if start > end:
        return Fraction(0)
    if low == high:
        return Fraction(1)
    return (Fraction(end) - Fraction(start)) / (Fraction(high) - Fraction(low))
