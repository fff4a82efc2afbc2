"""Showing that a formula meets the exact bound, P[Bin(m, ε) < k] ≤ δ, over the whole range.

The least such m has no formula. So a formula is compared with closed forms that are proved to be
enough, and it is enough wherever it is at least one of them.
"""

import functools
import math
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from paccheck.bounds.formulas import from_sympy
from paccheck.bounds.inequalities import cases_of_n, falls_below, is_shown
from paccheck.text.mathematics.trees import DELTA, EPSILON, ONE, E, Tree, ln, number
from paccheck.text.mathematics.values import INTERVALS, ends, interval
from pacspec.binomial_bounds import BinomialBound

MOST_POISSON_SIDES = 4
"""The Poisson tail is proved to bound the binomial one up to this k."""

_TANGENT_POINTS = [Fraction(x) for x in (1, "1.15", "1.4", "1.7", "2.2", 3, "4.5", 7, 12, 25, 100)]
"""Where tangents to the Poisson tail are taken, as multiples of the mean at which it is about ½."""

_BASES = [Fraction(each) for each in ("9/8", "5/4", "3/2", 2, 3, 5, 9, 33)]
"""The values of a in Chernoff's form, which trades the factor of k against that of ln(1/δ)."""

_CONFIDENCE, _DECAY = ln(ONE / DELTA), -ln(ONE - EPSILON)


class ClosedForms(NamedTuple):
    """Sample sizes that each make P[Bin(m, ε) < k] at most δ, and the claim that proves it."""

    claim: str
    sizes: list[Tree]


def claims_met(formula: Tree, bound: BinomialBound, dimension: int | None) -> list[str] | None:
    """The claims by whose closed forms the formula meets the bound. None if it was not shown to."""
    claims: list[str] = []
    for fixed, least in cases_of_n(dimension):
        n = int(fixed["n"]) if fixed else None
        sides = number(bound.sides(n)) if n else from_sympy(bound.k)
        for claim, sizes in closed_forms(sides):
            if n and falls_below(formula, sizes, n):
                continue
            if is_shown([(formula, size) for size in sizes], fixed, least, with_series=True):
                claims.append(claim)
                break
        else:
            return None
    return list(dict.fromkeys(claims))


def closed_forms(sides: Tree) -> Iterator[ClosedForms]:
    """The families of closed forms for k = `sides`, with the easiest to compare first."""
    if sides == ONE:
        yield ClosedForms("binomial-closed-forms", [_CONFIDENCE / _DECAY])
        return
    others = sides - ONE
    rounded = [_chernoff_form(others, number(a), _rounded_up(_ln_at_most(a))) for a in _BASES]
    yield ClosedForms("binomial-closed-forms", rounded)
    if sides.kind == "number" and sides.value <= MOST_POISSON_SIDES:
        yield ClosedForms("binomial-poisson-tail", _poisson_tangents(int(sides.value)))
    root = (number(2) * others * _CONFIDENCE) ** number(Fraction(1, 2))
    yield ClosedForms("binomial-closed-forms", [(others + _CONFIDENCE + root) / EPSILON])
    yield ClosedForms("binomial-closed-forms", [_chernoff_form(others, E, ONE)])


def _chernoff_form(others: Tree, base: Tree, logarithm: Tree) -> Tree:
    """(a/(a − 1))((k − 1) ln a + ln(1/δ))/ε, given k − 1, a, and ln a or more."""
    return base / (base - ONE) * (others * logarithm + _CONFIDENCE) / EPSILON


@functools.cache
def _poisson_tangents(k: int) -> list[Tree]:
    """k − 1 + (ln(1/δ) + ln S(b) − rb)/((1 − r)·(−ln(1 − ε))), at several points b ≥ k − 1.

    S(b) is Σ bʲ/j! over j < k, and r is the slope of ln S at b. The constants are rounded up.
    """
    sizes = []
    for point in (each * (k - Fraction(1, 3)) for each in _TANGENT_POINTS):
        terms = [point**j / math.factorial(j) for j in range(k)]
        slope = sum(terms[:-1], Fraction(0)) / sum(terms)
        logarithm = _ln_at_most(sum(terms, Fraction(0)))
        constant, factor = (_rounded_up(x / (1 - slope)) for x in (logarithm - slope * point, 1))
        sizes.append(number(k - 1) + (constant + factor * _CONFIDENCE) / _DECAY)
    return sizes


def _ln_at_most(value: Fraction) -> Fraction:
    return ends(INTERVALS.log(interval(value)))[1]


def _rounded_up(value: Fraction) -> Tree:
    return number(Fraction(math.ceil(value * 10**4), 10**4))
