"""Instance spaces: the cube {0,1}ⁿ and Euclidean space ℝⁿ.

Source: Introduction to the PAC Learning Framework, §3 and §3.2.
"""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from importlib import import_module
from typing import Any, Protocol

import numpy

from pacspec.model.numbers import Number, exact

Point = Sequence[Number]
"""A point of an instance space: a tuple of bits, or of real numbers."""


def generators() -> Any:
    """The parts of Hypothesis strategies. Hypothesis is slow to import, so it loads on use."""
    return import_module("pacspec._compute.generators")


def as_point(point: Iterable[Any]) -> tuple[Number, ...]:
    """A tuple of Python's own finite numbers. NumPy's would overflow, and compare inexactly."""
    if type(point) is tuple and set(map(type, point)) == {int}:  # Bits, which need no conversion.
        return point
    try:
        return tuple(map(_coordinate, point))
    except (TypeError, ValueError):
        raise ValueError(f"{point!r} is not a point: a sequence of finite numbers") from None


def _coordinate(value: Any) -> Number:
    if type(value) is float and -math.inf < value < math.inf:  # The usual case, quickly.
        return value
    number = value.item() if isinstance(value, numpy.generic) else value
    if isinstance(number, int | float | Fraction) and -math.inf < number < math.inf:
        return number
    if isinstance(number, str):
        raise TypeError("text is not a coordinate")
    return exact("a coordinate", number)


class InstanceSpace(Protocol):
    """Xₙ: the points that a learner may be shown.

    A space may also set `is_boolean` if its points are rows of bits, be iterable if it is finite,
    and have a method `strategy()` that gives a Hypothesis strategy for its points.
    """

    def __contains__(self, point: Point) -> bool: ...


def is_boolean(space: object) -> bool:
    """Whether the space says that its points are rows of bits."""
    return bool(getattr(space, "is_boolean", False))


@dataclass(frozen=True)
class Cube:
    """{0,1}ⁿ."""

    n: int
    is_boolean = True

    def __contains__(self, point: Point) -> bool:
        return len(point) == self.n and all(bit in (0, 1) for bit in point)

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        return itertools.product((0, 1), repeat=self.n)

    def strategy(self) -> Any:
        return generators().bits(self.n)

    def __str__(self) -> str:
        return f"{{0,1}}^{self.n}"


@dataclass(frozen=True)
class Euclidean:
    """ℝⁿ. NaN and the infinities are not real numbers."""

    n: int

    def __contains__(self, point: Point) -> bool:
        try:
            return len(as_point(point)) == self.n
        except ValueError:
            return False

    def strategy(self) -> Any:
        return generators().reals(self.n)

    def __str__(self) -> str:
        return f"ℝ^{self.n}"
