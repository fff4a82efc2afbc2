"""Exact numbers. A float stands for its exact value, and text such as "0.1" for a fraction."""

import math
import operator
import random
import re
import sys
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from numbers import Rational
from typing import Any

import numpy
from numpy.random import Generator

Number = float | Fraction

_LARGEST_FLOAT = Fraction(sys.float_info.max)
_LONG_EXPONENT = re.compile(r"e[-+]?0*[1-9][\d_]{4}", re.IGNORECASE)


def exact(name: str, value: Any) -> Fraction:
    """The value of a finite number, NumPy's included, or of text such as "0.1" or "1/3"."""
    number = value.item() if isinstance(value, numpy.generic) else value
    if isinstance(number, str | Decimal) and _LONG_EXPONENT.search(str(number)):
        raise ValueError(f"{name} has an exponent of more than four digits: {value}")
    try:
        if isinstance(number, str | int | float | Fraction):
            return Fraction(number)
        if isinstance(number, Rational):
            return Fraction(int(number.numerator), int(number.denominator))
        return Fraction(*number.as_integer_ratio())
    except (AttributeError, ArithmeticError, ValueError):
        raise ValueError(f"{name} must be a finite number, not {value!r}") from None


def positive_fraction(name: str, value: Number | str) -> Fraction:
    """The exact value of a number that must be positive, such as ε or δ."""
    number = exact(name, value)
    if number <= 0:
        raise ValueError(f"{name} must be a positive number, not {value}")
    return number


def probability(value: Number | str) -> Fraction:
    """The exact value of a number that must lie in [0, 1]."""
    number = value if type(value) is Fraction else exact("a probability", value)
    if not 0 <= number.numerator <= number.denominator:
        raise ValueError(f"a probability lies between 0 and 1, and {value} does not")
    return number


def whole_number(name: str, value: int, *, least: int = 1) -> int:
    """A value that must be a whole number of at least `least`, as a Python integer."""
    is_whole = isinstance(value, int) or hasattr(value, "__index__")
    if not is_whole or operator.index(value) < least:
        raise ValueError(f"{name} must be a whole number of at least {least}, not {value!r}")
    return operator.index(value)


def float_at_least(value: Fraction) -> float:
    """The least float that is at least the number. Past the largest one, that is infinity."""
    nearest = float(max(-_LARGEST_FLOAT, min(value, _LARGEST_FLOAT)))
    return nearest if nearest >= value else math.nextafter(nearest, math.inf)


def float_at_most(value: Fraction) -> Number:
    """The greatest float that is at most a positive number, or the number if that float is 0."""
    return -float_at_least(-value) or value


def decimal_text(
    value: Number, *, digits: int = 4, rounding: Callable[[Fraction], int] = round
) -> str:
    """A number ≥ 0 in `digits` significant figures, even if it is too small for a float."""
    numerator, denominator = value.as_integer_ratio()
    if numerator == 0:
        return "0"
    shift = digits - math.floor(math.log10(numerator) - math.log10(denominator))
    scaled = Fraction(value) * Fraction(10) ** shift
    while scaled >= 10**digits:
        scaled, shift = scaled / 10, shift - 1
    figures = rounding(scaled)
    while shift > 0 and figures % 10 == 0:
        figures, shift = figures // 10, shift - 1
    return f"{Decimal(f'{figures}e{-shift}'):g}"


def exact_integers(rng: Generator) -> Callable[[int], int]:
    """A function that draws an integer uniformly below any bound. NumPy stops at 64 bits."""
    return random.Random(rng.bytes(16)).randrange
