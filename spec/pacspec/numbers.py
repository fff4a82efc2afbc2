"""Exact numbers. A float stands for its exact value, and text such as "0.1" for a fraction."""

import math
import random
from collections.abc import Callable
from fractions import Fraction

from numpy.random import Generator

Number = float | Fraction


def positive_fraction(name: str, value: Number | str) -> Fraction:
    """The exact value of ε or δ."""
    number = Fraction(value) if isinstance(value, str) else value
    if not 0 < number < math.inf:
        raise ValueError(f"{name} must be a positive number, not {value}")
    return Fraction(number)


def probability(value: Number | str) -> Fraction:
    """The exact value of a weight."""
    exact = Fraction(value) if isinstance(value, str) else value
    if not 0 <= exact <= 1:
        raise ValueError(f"a probability lies between 0 and 1, and {value} does not")
    return Fraction(exact)


def exact_integers(rng: Generator) -> Callable[[int], int]:
    """Uniform integers below a bound of any size; NumPy's own stop at 64 bits."""
    return random.Random(rng.bytes(16)).randrange
