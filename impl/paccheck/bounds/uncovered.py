"""How often a sample leaves too many of a trap's light points uncovered.

The light points of a `paclearn.challenges.Trap` lie in chains. A sample leaves one *uncovered* if
it contains neither that point nor an earlier one of the same chain.
"""

import functools
import math
from fractions import Fraction

from mpmath import libmp

ACCURACY_BITS = 180
"""A probability is computed to about 50 decimal figures."""

NEGLIGIBLE_BITS = 10**7
"""A probability below 2 to the minus this is given as 0, because its fraction is too long."""


@functools.lru_cache(maxsize=256)
def chance_uncovered(
    chains: int, length: int, threshold: int, weight: Fraction, m: int
) -> Fraction:
    """The probability that m draws leave at least `threshold` light points uncovered.

    There are `chains` chains of `length` light points, and each point has probability `weight`.
    The result is never above the true probability, and agrees with it to about 50 figures.

    The terms of the inclusion-exclusion sum cancel heavily, so each is rounded down to a whole
    number of units, and the unit is made smaller until the sum has enough figures. Floats only
    choose the precision: the result is a lower bound whatever they say.
    """
    terms = _inclusion_exclusion(chains, length, threshold)
    if m < 0 or not 0 <= chains * length * weight <= 1:
        raise ValueError(f"cannot draw {m} times from {chains * length} points of weight {weight}")
    if m == 0:
        return Fraction(1)
    powers = [(times, 1 - count * weight) for count, times in terms if count * weight < 1]
    sizes = [math.log2(abs(times)) + m * _log2(base) for times, base in powers]
    if not powers or sizes[0] < -NEGLIGIBLE_BITS:  # The first term is the union bound.
        return Fraction(0)
    bits = ACCURACY_BITS + 64
    while True:
        scale = bits - min(0, math.floor(sizes[0]))
        units = sum(
            _rounded_down(times, base, m, scale, size)
            for (times, base), size in zip(powers, sizes, strict=True)
        )
        if units >> ACCURACY_BITS >= len(powers):
            return Fraction(units, 1 << scale)
        bits *= 2


@functools.lru_cache(maxsize=256)
def _inclusion_exclusion(chains: int, length: int, threshold: int) -> list[tuple[int, int]]:
    """Pairs (j, c) such that `chance_uncovered` is Σ c · P[j given light points are all missed]."""
    if min(chains, length) < 1 or not 1 <= threshold <= (chains if length == 1 else length):
        raise ValueError(f"{chains} chains of length {length} cannot have threshold {threshold}")
    if length == 1:
        terms, times = [], math.comb(chains, threshold)
        for j in range(threshold, chains + 1):  # c = ±C(j − 1, threshold − 1) · C(chains, j)
            terms.append((j, times))
            times = -times * j * (chains - j) // ((j - threshold + 1) * (j + 1))
        return terms

    def coefficient(j: int) -> int:
        """From the complement: fewer points are uncovered, and each chain's next point is hit."""
        return -sum(
            int((-1) ** hit) * math.comb(chains, hit) * math.comb(j - hit + chains - 1, chains - 1)
            for hit in range(j - threshold + 1, min(chains, j) + 1)
        )

    return [(j, c) for j in range(threshold, threshold + chains) if (c := coefficient(j))]


def _rounded_down(times: int, base: Fraction, m: int, scale: int, size: float) -> int:
    """A whole number just below 2^scale · times · base^m, where |times · base^m| ≈ 2^size."""
    rounding = libmp.round_floor if times > 0 else libmp.round_ceiling
    # Raising to the power m multiplies the base's relative error by m.
    precision = max(0, math.ceil(size + scale)) + m.bit_length() + 8
    rounded = libmp.from_rational(base.numerator, base.denominator, precision, rounding)
    power = libmp.mpf_pow_int(rounded, m, precision, rounding)
    term = libmp.mpf_mul(libmp.from_man_exp(times, scale), power)
    return int(libmp.to_int(term, libmp.round_floor))


def _log2(value: Fraction) -> float:
    """log₂ of a probability, accurate even if it is very near 0 or 1."""
    if 2 * value > 1:
        return math.log1p(value - 1) / math.log(2)
    return math.log2(value.numerator) - math.log2(value.denominator)
