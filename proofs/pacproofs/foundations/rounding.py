"""Tests of the one part of a bound that no proof looks into: its interval arithmetic."""

import itertools
import math
from collections.abc import Iterator
from fractions import Fraction

import sympy

from paclearn import PROBLEMS
from pacproofs.framework.claims import tie
from pacspec.bounds import DELTA, EPSILON, Bound, K, M, N, rounded_up
from pacspec.logic.python.learners import ROUNDING_UP
from pacspec.model.numbers import float_at_least

_PARAMETERS = [("0.1", "0.05"), ("0.49", "0.49"), ("1e-9", "1e-400"), ("1e-40", "0.3"), ("2", "7")]
"""Values of ε and δ: usual, near ½, past the range of floats, and beyond 1."""


def _cases() -> Iterator[tuple[Bound, int, Fraction, Fraction]]:
    """Each form of bound, with values of n, ε and δ."""
    shipped = (bound for problem in PROBLEMS.values() for bound in problem.bounds)
    forms = {(each.formula, each.k): each for each in shipped}
    for bound, n, (epsilon, delta) in itertools.product(forms.values(), (1, 9), _PARAMETERS):
        yield bound, n, Fraction(epsilon), Fraction(delta)


def _value(formula: sympy.Expr, bound: Bound, n: int, **values: Fraction | int) -> Fraction:
    """To 80 digits, by sympy."""
    named = {K: bound.k.subs(N, n), N: n}
    named |= {each: sympy.Rational(values[each.name]) for each in (EPSILON, DELTA, M)}
    return Fraction(str(formula.evalf(80, subs=named)))


@tie(rounded_up, words=ROUNDING_UP)
def bounds_are_rounded_up() -> None:
    """Each form of bound gives the ceiling of its formula's value."""
    for bound, n, epsilon, delta in _cases():
        value = _value(bound.formula, bound, n, epsilon=epsilon, delta=delta, m=1)
        found, expected = rounded_up(bound, n, epsilon, delta), max(0, math.ceil(value))
        if found != expected:  # Printing a bound takes longer than checking it.
            raise AssertionError(f"{bound} gives {found} at n = {n}, not {expected}")


@tie(Bound.rate, words="a rate is rounded up rightly")
def rates_are_rounded_up() -> None:
    """Each form of bound gives the next float above the value of its rate's formula."""
    proved = (each for each in _cases() if not each[0].caveat)
    for (bound, n, _, delta), m in zip(proved, itertools.cycle((1, 1000, 10**30))):
        value = _value(bound.rate_formula, bound, n, epsilon=1, delta=delta, m=m)
        found, expected = bound.rate(n, m, delta), float_at_least(max(value, Fraction(0)))
        if found != expected:
            raise AssertionError(f"{bound} has the rate {found} at m = {m}, not {expected}")


ROUNDING = (bounds_are_rounded_up,)
"""The ties of every claim about a learner that draws as a bound says."""
