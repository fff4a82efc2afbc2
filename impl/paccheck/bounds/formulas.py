"""A formula in n, ε and δ, and the sample size that it asks for at given parameters."""

import functools
import math
import operator
from fractions import Fraction
from typing import Any, NamedTuple

from paccheck.text.mathematics.trees import DELTA, EPSILON, ONE, N, Tree, ln, number
from paccheck.text.mathematics.values import (
    enclose_at,
)
from pacspec.model.numbers import decimal_text

_MOST_DIGITS = 50
"""No probability that is shown is computed to more figures."""


def from_sympy(expression: Any) -> Tree:
    """Convert a sympy expression in n, epsilon and delta, such as the formula of a `Bound`."""
    if expression.is_Rational:
        above, below = number(int(expression.p)), number(int(expression.q))
        return above if below == ONE else above / below
    if expression.is_Symbol:
        return {"n": N, "epsilon": EPSILON, "delta": DELTA}[expression.name]
    parts = [from_sympy(each) for each in expression.args]
    name = expression.func.__name__
    if name == "log":
        return ln(parts[0])
    if name not in ("Add", "Mul", "Pow"):
        raise ValueError(f"a bound is made of fractions, +, ×, powers and log, not {expression}")
    combine = {"Add": operator.add, "Mul": operator.mul, "Pow": operator.pow}[name]
    return functools.reduce(combine, parts)


class Parameters(NamedTuple):
    """Values of n, ε and δ."""

    n: int
    epsilon: Fraction
    delta: Fraction

    def __str__(self) -> str:
        return f"n = {self.n}, ε = {rounded_down(self.epsilon)}, δ = {rounded_down(self.delta)}"


def rounded_down(value: Fraction, digits: int = 12) -> str:
    """Write a probability, however small, in decimal, rounded down to so many digits."""
    return decimal_text(value, digits=digits, rounding=math.floor)


def shown_above(chance: Fraction, delta: Fraction) -> str:
    """Write a probability above δ, rounded down to enough digits that it looks above δ too."""
    texts = (rounded_down(chance, digits) for digits in range(4, _MOST_DIGITS, 2))
    return next((x for x in texts if Fraction(x) > delta), rounded_down(chance, _MOST_DIGITS))


def sample_size(tree: Tree, parameters: Parameters) -> int | None:
    """The formula's value rounded up, and at least 0. None if undefined, huge or uncertain."""
    span = enclose(tree, parameters)
    if span is None:
        return None
    low, high = (max(0, math.ceil(end)) for end in span)
    return low if low == high else None


def enclose(tree: Tree, parameters: Parameters) -> tuple[Fraction, Fraction] | None:
    """Two fractions with the formula's value between them. None if it is undefined or huge."""
    return enclose_at(tree, dict(zip("nεδ", parameters, strict=True)))
