"""Lower bounds: how many examples every PAC learner needs, if its class shatters d points.

They are about the worst target and distribution, and a learner that is not told size(c).

Source: Ehrenfeucht, Haussler, Kearns and Valiant, A General Lower Bound on the Number of Examples
Needed for Learning (1989).
"""

import math
from fractions import Fraction
from typing import NamedTuple

import sympy

from pacspec.bounds import DELTA, EPSILON, K, _enclose
from pacspec.model.numbers import Number, positive_fraction, whole_number

NEEDED = {
    "vc-lower-bound": (1 - 2 * DELTA) * (K - 1) / (8 * EPSILON),
    "lower-bound-pac": sympy.log(1 / (2 * DELTA)) / (4 * EPSILON),
}
"""Each claim's formula, in k = d. The second needs two concepts that agree at one point and differ
at another, and a class that shatters two points has them."""


class LowerBound(NamedTuple):
    """A number of examples that every learner needs, and the id of the claim that proves it."""

    size: int
    claim: str


def lower_bound(dimension: int, epsilon: Number | str, delta: Number | str) -> LowerBound | None:
    """The larger lower bound, or None outside their premises: d ≥ 2, ε ≤ ¼ and δ < ½."""
    d = whole_number("the VC dimension", dimension, least=0)
    values = {
        EPSILON: positive_fraction("epsilon", epsilon),
        DELTA: positive_fraction("delta", delta),
    }
    if d < 2 or values[EPSILON] > Fraction(1, 4) or values[DELTA] >= Fraction(1, 2):
        return None
    precision = (
        128 + d.bit_length() + sum(each.denominator.bit_length() for each in values.values())
    )
    found = []
    for claim, formula in NEEDED.items():
        low, _ = _enclose(formula, sympy.Integer(d), values, precision)
        found.append(LowerBound(math.ceil(low), claim))
    return max(found, key=lambda each: each.size)
