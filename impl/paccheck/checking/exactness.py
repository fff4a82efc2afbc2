"""Whether floating-point arithmetic on some coordinates is exact."""

import math
from collections.abc import Iterable
from fractions import Fraction

EXACT_BITS, EXACT_RANGE = 26, 450
"""Sums and products of 26-bit coordinates within 2^±450 are exact in floating point."""


def are_exact(values: Iterable[float | Fraction]) -> bool:
    """Whether the values are small whole multiples of one power of 2."""
    exact = [Fraction(value) for value in values if value]
    if not exact:
        return True
    scale = math.lcm(*(each.denominator for each in exact))
    whole = [abs(each.numerator) * (scale // each.denominator) for each in exact]
    unit = min(each & -each for each in whole)
    in_range = max(scale, unit).bit_length() <= EXACT_RANGE
    return scale.bit_count() == 1 and in_range and (max(whole) // unit).bit_length() <= EXACT_BITS
