"""Concepts: functions from points to {0, 1}, and the labelled examples that they give.

Any callable is a concept. Ours are immutable values that print as a person writes them. Two of
them are equal when they are written alike, so x1 ∧ ¬x1 and x2 ∧ ¬x2 differ as values.

Source: Introduction to the PAC Learning Framework, §3.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from pacspec.spaces import Point

Concept = Callable[[Point], int]


class Example(NamedTuple):
    """A point with its label, 0 or 1."""

    point: Point
    label: int


def is_consistent(hypothesis: Concept, sample: Iterable[tuple[Point, int]]) -> bool:
    """h(x) = y for every example (x, y) of the sample."""
    return all(bool(hypothesis(point)) == bool(label) for point, label in sample)
