"""Concepts: functions from points to {0, 1}, and the labelled examples that they give.

Any callable is a concept. Ours are immutable values that print as a person writes them. Two of
them are equal when they are written alike, so x1 ∧ ¬x1 and x2 ∧ ¬x2 differ as values.

A concept may also have any of these methods, which the tools use where they find them:

- `is_defined_at(n)`: whether it is a function of points with n coordinates.
- `describe(names)`: its text, with these names for x1, x2, …
- `simplified(exclusive)`: a shorter concept that agrees with it wherever, in each of these sets
  of variable numbers, at most one variable is 1.
- `boundary_points(n)`: a Hypothesis strategy for points on and next to its boundary.
- `as_box()`: the same set as a `Box`, for an exact error under a `UniformBox`.

Source: Introduction to the PAC Learning Framework, §3.
"""

import html
import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from pacspec.model.spaces import Point

Concept = Callable[[Point], int]
"""A concept is any pure function from points to labels."""


class Example(NamedTuple):
    """A point with its label, 0 or 1."""

    point: Point
    label: int


def as_label(value: object) -> int:
    """0 or 1. Anything else is refused, since −1 would pass for true and None for false."""
    if value not in (0, 1):
        raise ValueError(f"a label is 0 or 1, not {value!r}")
    return 1 if value else 0


def label_of(concept: Concept, point: Point) -> int:
    """c(x), as 0 or 1."""
    value = concept(point)
    if value not in (0, 1):
        raise ValueError(f"a concept returns 0 or 1, but one returned {value!r} at {point}")
    return 1 if value else 0


def is_consistent(hypothesis: Concept, sample: Iterable[tuple[Point, int]]) -> bool:
    """h(x) = y for every example (x, y) of the sample."""
    return all(label_of(hypothesis, point) == as_label(label) for point, label in sample)


def is_defined_at(concept: object, n: int) -> bool:
    """Whether it is a function of points with n coordinates, as far as it says."""
    method = getattr(concept, "is_defined_at", None)
    return callable(concept) and (method is None or bool(method(n)))


def bracketed(name: str) -> str:
    """A variable's name as an operand: in brackets, unless it is one word."""
    return name if name.isidentifier() else f"({name})"


MOST_CHARACTERS = 1000
"""A notebook shows only the start of a longer concept."""


class Displayed:
    """A concept that a notebook shows as it prints, with its variables set as mathematics."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        text = str(self)
        shown = text[:MOST_CHARACTERS]
        if shown != text:
            # Half a number would read as another number.
            shown = f"{shown.rpartition(' ')[0] or shown} … ({len(text):,} characters in all)"
        marked = re.sub(r"\bx([0-9]+)", r"<i>x</i><sub>\1</sub>", html.escape(shown, quote=False))
        return f'<span style="white-space: pre-wrap">{marked}</span>'
