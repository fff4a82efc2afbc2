"""How fast a formula for the sample size grows: polynomially, or within a factor of a bound."""

import itertools
import math
from fractions import Fraction

from paccheck.bounds.formulas import Parameters, enclose
from paccheck.bounds.inequalities import is_at_least, is_shown
from paccheck.bounds.wording import examples_text
from paccheck.text.mathematics.trees import DELTA, EPSILON, ONE, N, Tree, ceil, ln, number

Finding = tuple[bool | None, str]
"""Whether a requirement on growth is met (None if that is not known), and the reason in words."""

_SCALE = N / (EPSILON * DELTA)
_SLACK = number(1000)
"""A constant factor, which changes no rate of growth but makes an inequality easier to show."""


def within(formula: Tree, factor: Fraction, textbook: Tree, dimension: int | None) -> Finding:
    """Whether the formula's sample size is at most `factor` times the textbook's, everywhere."""
    limit, words = number(factor) * ceil(textbook), f"{number(factor)} times the textbook's size"
    if is_at_least(limit, formula.parts[0] if formula.kind == "ceil" else formula, dimension):
        return True, f"it is everywhere at most {words}"
    small = [Fraction(each) for each in ("0.1", "0.49", "1e-3", "1e-12", "1e-100", "1e-1000")]
    sizes = [dimension] if dimension else [1, 2, 10, 100, 10**4, 10**12, 10**100]
    for parameters in itertools.starmap(Parameters, itertools.product(sizes, small, small)):
        asked, allowed = enclose(formula, parameters), enclose(limit, parameters)
        if asked and allowed and asked[0] > math.ceil(allowed[1]):
            size = examples_text(math.ceil(asked[0]))
            return False, f"at {parameters} it asks for {size}, which is more than {words}"
    return None, f"it was not shown to be at most {words}"


def polynomial(formula: Tree, dimension: int | None) -> Finding:
    """Whether the formula is at most a polynomial in n, 1/ε and 1/δ."""
    if _Growth(dimension).is_small(formula):
        return True, "it is at most a polynomial in n, 1/ε and 1/δ"
    # Seek a power that grows exponentially as one letter varies, and that bounds the formula below.
    values = {"n": Fraction(dimension or 2), "ε": Fraction(1, 4), "δ": Fraction(1, 4)}
    growing_letters = {"ε": ONE / EPSILON, "δ": ONE / DELTA} | ({} if dimension else {"n": N})
    powers = [each for each in formula.walk() if _as_power(each)]
    for power, (letter, growing) in itertools.product(powers[:4], growing_letters.items()):
        fixed = {name: value for name, value in values.items() if name != letter}
        base, exponent = _as_power(power)
        steps = [
            (exponent * _SLACK, growing ** number(Fraction(1, 2))),
            (base, number(Fraction(101, 100))),
            (formula * _SLACK * growing ** number(3), power),
        ]
        if all(is_shown([step], fixed, least_n=8) for step in steps):
            return False, f"{power} outgrows every polynomial in {growing}, and so does the whole"
    return None, "it was not shown to be at most a polynomial in n, 1/ε and 1/δ"


def _as_power(tree: Tree) -> tuple[Tree, ...]:
    """The base and varying exponent of a power, or nothing. k! is at least 2^(k − 1)."""
    if tree.kind not in ("^", "factorial") or tree.parts[-1].is_constant:
        return ()
    return tree.parts if tree.kind == "^" else (number(2), tree.parts[0] - ONE)


class _Growth:
    """Rules that bound a formula, defined everywhere, by a polynomial. False means "not shown"."""

    def __init__(self, dimension: int | None) -> None:
        self._dimension = dimension

    def is_small(self, tree: Tree) -> bool:
        """Whether |tree| is at most a polynomial."""
        if not tree.parts or self._is_constant(tree):
            return True
        first, last = tree.parts[0], tree.parts[-1]
        if tree.kind == "/":
            return self.is_small(first) and self._is_large(last)
        if tree.kind in ("factorial", "sum"):
            return False
        if tree.kind == "binomial":
            return self.is_small(first) and self._is_constant(last)
        if tree.kind == "ln":
            return self._has_small_logarithm(first)
        if tree.kind == "^" and self._is_constant(last):
            is_rising = self._at_least(last, number(0))
            return self.is_small(first) and (is_rising or self._is_large(first))
        if tree.kind == "^":
            return self._at_least(number(100) * ln(_SCALE), _absolute(last * ln(first)))
        if tree.kind == "min" and all(self._at_least(each, number(0)) for each in tree.parts):
            return any(map(self.is_small, tree.parts))
        return all(map(self.is_small, tree.parts))

    def _is_large(self, tree: Tree) -> bool:
        """Whether |tree| is at least 1 over a polynomial."""
        if not tree.parts or self._is_constant(tree):
            return True
        first, last = tree.parts[0], tree.parts[-1]
        if tree.kind in ("·", "/"):
            test = self._is_large if tree.kind == "·" else self.is_small
            return self._is_large(first) and test(last)
        if tree.kind == "^" and self._is_constant(last):
            return self._is_large(first) and self.is_small(first)
        return self._at_least(_absolute(tree) * _SLACK * _SCALE, ONE)

    def _has_small_logarithm(self, tree: Tree) -> bool:
        if tree.kind == "^" and self._at_least(tree.parts[0], number(0)):
            return self._has_small_logarithm(tree.parts[0]) and self.is_small(tree.parts[1])
        if tree.kind == "factorial":
            return self.is_small(tree.parts[0])
        is_sum = tree.kind == "+" and all(self._at_least(each, number(0)) for each in tree.parts)
        if is_sum or tree.kind in ("·", "/"):
            return all(map(self._has_small_logarithm, tree.parts))
        return self.is_small(tree) and self._is_large(tree)

    def _is_constant(self, tree: Tree) -> bool:
        letters = (EPSILON, DELTA) if self._dimension else (EPSILON, DELTA, N)
        return not any(each in letters for each in tree.walk())

    def _at_least(self, larger: Tree, smaller: Tree) -> bool:
        return is_at_least(larger, smaller, self._dimension)


def _absolute(tree: Tree) -> Tree:
    return Tree("max", (tree, -tree))
