"""A bound's own sympy expression, as a term."""

import dataclasses
import functools
import operator
from collections.abc import Mapping
from fractions import Fraction

import sympy

from pacspec import bounds
from pacspec.logic.axioms import exp, ln
from pacspec.logic.formulas import choice, real
from pacspec.logic.kernel import Defined, choose, define, define_by_recursion
from pacspec.logic.origins import described
from pacspec.logic.terms import Term, as_term, operate
from pacspec.logic.vocabulary import a, b, delta, epsilon, m, n, s

power = define_by_recursion(
    "power", [a], m, base=real(1), step=lambda previous: previous(a) * a, written="{0}^{1}"
)
"""The number a raised to the power m, for a whole number m ≥ 0."""

round_up = define("round_up", [a], choice(a > 0, -operate("to_int", -a), 0), written="⌈{0}⌉₊")
"""The number a rounded up: the least whole number m ≥ 0 with m ≥ a."""

is_root = define("is_root", [b, a], (b >= 0) & (b * b == a))
"""The number b is the non-negative square root of a."""

sqrt = choose("sqrt", [a], b, is_root(b, a))
"""The square root of a: a non-negative number whose square is a, if there is one. Nothing is known
of it for a < 0.
"""


def from_sympy(expression: sympy.Expr, values: Mapping[sympy.Symbol, Term]) -> Term:
    """Sums, products, quotients, powers, square roots, exp and ln of the given symbols."""

    def convert(part: sympy.Expr) -> Term:
        if part.is_Symbol and part in values:
            return values[part]
        if part.is_Rational:
            return as_term(int(part) if part.is_Integer else Fraction(part.p, part.q))
        if part.is_Add:
            return functools.reduce(operator.add, map(convert, part.as_ordered_terms()))
        if part.func == sympy.exp or part == sympy.E:
            return exp(convert(part.as_base_exp()[1]))
        numerator, denominator = sympy.fraction(part)
        if denominator != 1:
            return convert(numerator) / convert(denominator)
        if part.is_Mul:
            return functools.reduce(operator.mul, map(convert, part.args))
        if part.is_Pow and part.exp.is_Integer:
            return functools.reduce(operator.mul, [convert(part.base)] * int(part.exp))
        if part.is_Pow and part.exp.is_Rational and part.exp.q == 2:
            return functools.reduce(operator.mul, [sqrt(convert(part.base))] * part.exp.p)
        if part.is_Pow and part.exp.is_integer and part.exp.is_nonnegative:
            return power(convert(part.base), convert(part.exp))
        if part.func == sympy.log and len(part.args) == 1:
            return ln(convert(part.args[0]))
        raise ValueError(f"{part} has no counterpart in the logic")

    return convert(sympy.Integer(1) * expression)


def count_of(bound: bounds.Bound) -> Term:
    """The bound's k, in terms of n."""
    return from_sympy(bound.k, {bounds.N: n})


def formula_at(formula: sympy.Expr, count: Term) -> Term:
    """A bound's formula at k = `count`, in terms of ε and δ."""
    values = {bounds.K: real(count), bounds.N: n, bounds.EPSILON: epsilon, bounds.DELTA: delta}
    return from_sympy(formula, values)


def sample_size_of(bound: bounds.Bound) -> Term:
    """`bound.sample_size(n, ε, δ)`."""
    return round_up(formula_at(bound.formula, count_of(bound)))


def sample_size(bound: bounds.Bound) -> Defined:
    """The bound as a value for M. Bounds that differ only in their claims have the same one."""
    return _sample_size(dataclasses.replace(bound, claim="", caveat=""))


@functools.cache
def _sample_size(bound: bounds.Bound) -> Defined:
    size = define(f"{bound.name}_bound", [], sample_size_of(bound), at=[n, s, epsilon, delta])
    return described(
        size,
        f"The number of examples that the bound `{bound.name}` asks for: its formula in n, ε and δ,"
        " rounded up. It does not depend on the size s.",
    )
