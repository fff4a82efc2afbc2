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

from numpy.random import Generator, default_rng

from pacspec._compute import masses
from pacspec._compute.blocks import BiasedBits, as_tuples, growing_counts
from pacspec.model.concepts import Concept, label_of
from pacspec.model.numbers import Number, exact_integers, probability, whole_number
from pacspec.model.spaces import Point, as_point

Atoms = Mapping[tuple[Number, ...], Fraction]

MOST_ENUMERATED_VARIABLES = 16
"""An exact error lists every setting of the random bits that matter, up to this many."""
PROBES = 16
"""Where the support is not listed, so many draws are checked to lie in the instance space."""


class Distribution(ABC):
    """A distribution over points with `n` coordinates."""

    n: int

    @abstractmethod
    def draws(self, rng: Generator) -> Iterator[Point]:
        """Independent draws, without end."""

    def atoms(self) -> Atoms | None:
        """Each point of the support with its weight, or None if they cannot be listed."""
        return None

    def probes(self) -> Iterable[Point]:
        """Points to check against a space: the support if it is listed, or a few draws."""
        return self.atoms() or itertools.islice(self.draws(default_rng(0)), PROBES)

    def disagreement(self, first: Concept, second: Concept) -> Fraction | None:
        """P[first(x) ≠ second(x)] exactly, or None where no exact method is known."""
        atoms = self.atoms()
        return None if atoms is None else _disagreement_on(atoms, first, second)


class FiniteDistribution(Distribution):
    """Finitely many points, with weights that sum to exactly 1."""

    def __init__(self, weights: Mapping[tuple[Number, ...], Number | str]) -> None:
        pairs = [(as_point(point), probability(weight)) for point, weight in weights.items()]
        scale = math.lcm(*{weight.denominator for _, weight in pairs})
        whole = sum(weight.numerator * (scale // weight.denominator) for _, weight in pairs)
        if (total := Fraction(whole, scale)) != 1:
            if not math.isclose(total, 1, abs_tol=1e-6):
                raise ValueError(f"the weights sum to {float(total):.10g}, not 1")
            raise ValueError(
                f"the weights miss a sum of 1 by {float(abs(total - 1)):.2g}; a float is taken at "
                'its exact value, so write a tenth as "0.1" and a third as "1/3"'
            )
        self.n = whole_number("the number of coordinates", len(pairs[0][0]))
        self._atoms: dict[tuple[Number, ...], Fraction] = {}
        for point, weight in pairs:
            if len(point) != self.n:
                raise ValueError(f"{pairs[0][0]} and {point} differ in their number of coordinates")
            if weight:
                self._atoms[point] = self._atoms[point] + weight if point in self._atoms else weight

    @classmethod
    def uniform(cls, points: Iterable[Point]) -> "FiniteDistribution":
        """Equal weight on each distinct point."""
        distinct = dict.fromkeys(map(as_point, points))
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
        self.n = whole_number("the number of biases", len(self.biases))

    def draws(self, rng: Generator) -> Iterator[Point]:
        bits = BiasedBits(self.biases, rng)
        for count in growing_counts(self.n):
            yield from as_tuples(bits.take(count))

    def atoms(self) -> Atoms | None:
        return self._marginal(frozenset(range(self.n)))

    def probes(self) -> Iterable[Point]:
        return itertools.islice(self.draws(default_rng(0)), PROBES)

    def disagreement(self, first: Concept, second: Concept) -> Fraction | None:
        if (mass := masses.between_conjunctions(first, second, self._chance)) is not None:
            return mass
        atoms = self._marginal(masses.variables_read(first, second, self.n))
        return None if atoms is None else _disagreement_on(atoms, first, second)

    def _chance(self, index: int, bit: int) -> Fraction:
        return self.biases[index] if bit else 1 - self.biases[index]

    def _marginal(self, variables: frozenset[int]) -> Atoms | None:
        """The distribution of these bits, with every other bit held constant."""
        free = [index for index in variables if 0 < self.biases[index] < 1]
        if len(free) > MOST_ENUMERATED_VARIABLES:
            return None
        atoms: Atoms = {tuple(int(bias == 1) for bias in self.biases): Fraction(1)}
        for index in free:
            atoms = {
                (*point[:index], bit, *point[index + 1 :]): weight * self._chance(index, bit)
                for point, weight in atoms.items()
                for bit in (0, 1)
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
        self.sides = tuple(map(_side, sides))
        self.n = whole_number("the number of sides", len(sides))

    def draws(self, rng: Generator) -> Iterator[Point]:
        lows, highs = ([float(side[end]) for side in self.sides] for end in (0, 1))
        fixed = [(index, low) for index, (low, high) in enumerate(self.sides) if low == high]
        while True:
            for point in rng.uniform(lows, highs, size=(64, self.n)).tolist():
                for index, value in fixed:  # it has all the mass, and may be no float
                    point[index] = value
                yield tuple(point)

    def disagreement(self, first: Concept, second: Concept) -> Fraction | None:
        return masses.between_boxes(first, second, self.sides)

    def __repr__(self) -> str:
        return f"UniformBox({', '.join(map(repr, self.sides))})"


class Sampler(Distribution):
    """Whatever `draw(rng)` returns. Its calls must be independent and identically distributed."""

    def __init__(self, draw: Callable[[Generator], Point], *, n: int) -> None:
        self._draw = draw
        self.n = whole_number("n", n)

    def draws(self, rng: Generator) -> Iterator[Point]:
        while True:
            point = as_point(self._draw(rng))
            if len(point) != self.n:
                raise ValueError(f"the sampler drew {point}, but n is {self.n}")
            yield point


def have_same_law(first: Distribution, second: Distribution) -> bool:
    """Whether two distributions can be shown to be equal, however they are written."""
    if type(first) is ProductDistribution and type(second) is ProductDistribution:
        return first.biases == second.biases
    if type(first) is UniformBox and type(second) is UniformBox:
        return first.sides == second.sides
    if first is second or first.n != second.n:
        return first is second
    if type(first) is Sampler and type(second) is Sampler:
        return first._draw is second._draw
    if type(second) is FiniteDistribution:
        first, second = second, first
    if (atoms := first.atoms()) is None:
        return False
    if type(second) is ProductDistribution:  # Listing it is slow, so count its points first.
        return len(atoms) == 2 ** sum(0 < p < 1 for p in second.biases) and atoms == second.atoms()
    return atoms == second.atoms()


def _disagreement_on(atoms: Atoms, first: Concept, second: Concept) -> Fraction:
    weights = (weight for x, weight in atoms.items() if label_of(first, x) != label_of(second, x))
    return sum(weights, start=Fraction(0))


def _side(side: tuple[Number, Number]) -> tuple[Number, Number]:
    try:
        low, high = as_point(side)
        if low <= high and math.isfinite(float(high) - float(low)):
            return low, high
    except (ValueError, OverflowError):
        pass
    raise ValueError(f"a side is a pair low ≤ high whose length is a finite float, not {side}")
