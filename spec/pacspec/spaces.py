"""Instance spaces: the cube {0,1}ⁿ and Euclidean space ℝⁿ.

Source: Introduction to the PAC Learning Framework, §3 and §3.2.
"""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

from pacspec.numbers import Number

Point = Sequence[Number]


class InstanceSpace(Protocol):
    """Xₙ: the points that a learner may be shown."""

    def __contains__(self, point: Point) -> bool: ...


@dataclass(frozen=True)
class Cube:
    """{0,1}ⁿ."""

    n: int

    def __contains__(self, point: Point) -> bool:
        return len(point) == self.n and all(bit in (0, 1) for bit in point)

    def __iter__(self) -> Iterator[tuple[int, ...]]:
        return itertools.product((0, 1), repeat=self.n)

    def __str__(self) -> str:
        return f"{{0,1}}^{self.n}"


@dataclass(frozen=True)
class Euclidean:
    """ℝⁿ. NaN and the infinities are not real numbers."""

    n: int

    def __contains__(self, point: Point) -> bool:
        return len(point) == self.n and all(-math.inf < value < math.inf for value in point)

    def __str__(self) -> str:
        return f"ℝ^{self.n}"
