"""Whether two formulas are equal: a point where they differ, or algebra that shows them equal."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Context, Decimal
from fractions import Fraction
from typing import Any

import sympy

from paccheck.errors import InputError
from paccheck.grading.kinds.values.letters import Letters, Values
from paccheck.text.mathematics import Tree, enclose_at, to_sympy

Span = tuple[Fraction, Fraction]
"""Two numbers with a value between them."""

MOST_STEPS = 300_000
"""The operations that one answer's evaluation may take in all: a few seconds at the most."""
MOST_STEPS_AT_ONCE = 2_000
"""A trial that takes more, such as a sum of a thousand terms, is passed over."""
SHARP = Fraction(1, 10**30)
"""Two values agree only if each is known to this relative precision."""
MOST_NODES, MOST_TERMS, MOST_EXPONENT = 150, 300, 64
"""Past these sizes no algebra is tried, since multiplying out could take very long."""


class Evaluator:
    """Evaluates the formulas of one answer, and raises `InputError` when that takes too long."""

    def __init__(self) -> None:
        self._left = MOST_STEPS

    def __call__(self, tree: Tree, values: Values) -> Span | None:
        steps = self._steps(tree, values)
        if steps > MOST_STEPS_AT_ONCE * (1 if values else 10):
            return None
        self._spend(steps)
        return enclose_at(tree, values)

    def _spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise InputError("the answer is past the limit on the work of evaluating it")

    def _steps(self, tree: Tree, values: Values) -> int:
        """About how many operations the value takes."""
        if tree.kind == "sum":
            index, first, last, term = tree.parts
            low, high = self(first, values), self(last, values)
            if low is None or high is None:
                return MOST_STEPS
            ends = (low[0], high[1], Fraction((low[0] + high[1]) // 2))
            each = max(self._steps(term, {**values, index.kind: end}) for end in ends)
            return max(1, math.ceil(high[1] - low[0]) + 1) * (each + 1)
        steps = 1 + sum(self._steps(part, values) for part in tree.parts)
        if tree.kind == "binomial":
            above, below = (self(part, values) for part in tree.parts)
            if above is None or below is None:
                return MOST_STEPS
            factors = max(0, int(min(below[1], above[1] - below[0])))
            steps += factors * int(above[1]).bit_length() // 100
        return steps


@dataclass(frozen=True)
class Difference:
    """Values of the letters at which the answer certainly differs from the key."""

    values: Values
    given: Span
    wanted: Span


def compare(
    answer: Tree, key: Tree, trials: Sequence[Values], tolerance: Fraction, evaluate: Evaluator
) -> Difference | int | None:
    """A difference; else how many trials agree; or None if too few of them could be computed."""
    agreeing = defined = 0
    for values in trials:
        if (wanted := evaluate(key, values)) is None:
            continue
        defined += 1
        if (given := evaluate(answer, values)) is None:
            continue
        size = max(map(abs, wanted))
        if max(given[0] - wanted[1], wanted[0] - given[1]) > tolerance * size:
            return Difference(values, given, wanted)
        widths = given[1] - given[0] + wanted[1] - wanted[0]
        agreeing += widths <= SHARP * (size if wanted[0] * wanted[1] > 0 else 1)
    return agreeing if 3 * agreeing > 2 * defined else None


def write_apart(first: Span, second: Span) -> tuple[str, str]:
    """Two different values, with six digits or as many as it takes to tell them apart."""
    for digits in (6, 12, 24, 48, 96):
        one, other = write_span(first, digits), write_span(second, digits)
        if one.removeprefix("about ") != other.removeprefix("about "):
            break
    return one, other


def write_span(span: Span, digits: int = 6) -> str:
    low, high = span
    if low == high and low.denominator == 1 and abs(low) < 10 ** (2 * digits):
        return str(low)
    rounded = Context(prec=digits).divide(Decimal(low.numerator), Decimal(low.denominator))
    return f"{'' if low == high == Fraction(rounded) else 'about '}{rounded:g}"


def is_shown_equal(answer: Tree, key: Tree, letters: Letters) -> bool:
    """Whether their difference multiplies out to 0. They are then equal wherever both exist."""
    difference = answer - key
    if answer == key:
        return True
    if difference.is_constant and Evaluator()(difference, {}) == (Fraction(0), Fraction(0)):
        return True
    try:
        if sum(1 for _ in difference.walk()) > MOST_NODES:
            return False
        _terms(difference)
        expression = to_sympy(difference, {name: _symbol(name, letters) for name in letters})
    except OverflowError:
        return False
    if all(limit.is_number for each in expression.atoms(sympy.Sum) for limit in each.limits[0][1:]):
        expression = expression.doit()
    expression = sympy.expand_log(sympy.expand_func(expression), factor=True)
    above, _ = sympy.expand(expression).as_numer_denom()
    return bool(sympy.powsimp(sympy.expand(above)) == 0)


def _symbol(name: str, letters: Letters) -> Any:
    """A symbol of which no more is assumed than its range says."""
    each = letters[name]
    low = enclose_at(each.low, {}) if each.low.is_constant else None
    facts = {"integer" if each.is_whole else "real": True}
    if low and low[0] >= 0:
        facts["positive" if low[0] > 0 or not each.has_low else "nonnegative"] = True
    return sympy.Symbol(name, **facts)


def _terms(tree: Tree) -> tuple[int, int]:
    """At most how many terms stand above and below the line. Raises `OverflowError` if too many."""
    parts = [_terms(part) for part in tree.parts]
    above = below = 1
    if tree.kind in ("+", "−", "·", "/"):
        (a, b), (c, d) = parts
        above, below = {"·": (a * c, b * d), "/": (a * d, b * c)}.get(
            tree.kind, (a * d + b * c, b * d)
        )
    elif tree.kind in ("^", "binomial"):
        power, (a, b) = _size(tree.parts[1]), parts[0]
        a += b * (tree.kind == "binomial")  # C(x, k) has k factors, each x less a number.
        above, below = math.comb(a + power - 1, power), math.comb(b + power - 1, power)
    elif tree.kind == "factorial":
        above = _size(tree.parts[0]) + 1
    elif tree.kind == "sum":
        above = (_size(tree.parts[1]) + _size(tree.parts[2]) + 1) * max(parts[3]) ** 2
    elif tree.kind == "ln":
        above = sum(not each.parts for each in tree.walk())
    elif tree.parts:
        _size(tree, most=10**30)  # Sympy rounds and compares constants by working out every digit.
    if above * below > MOST_TERMS:
        raise OverflowError
    return above, below


def _size(tree: Tree, most: int = MOST_EXPONENT) -> int:
    """The largest value in a formula when each letter is 2. Raises `OverflowError` past `most`."""
    evaluate = Evaluator()
    spans = [evaluate(each, dict.fromkeys(each.letters, Fraction(2))) for each in tree.walk()]
    size = max(max(map(abs, span)) if span else most + 1 for span in spans)
    if size > most:
        raise OverflowError
    return max(1, math.ceil(size))
