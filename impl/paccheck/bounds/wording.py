"""The words that a verdict on a sample size shares with a student's feedback."""

import functools
import operator
import re
from collections.abc import Sequence
from fractions import Fraction

from paccheck.text.mathematics.trees import ONE, Tree
from paccheck.text.wording import counted
from pacspec.model.numbers import decimal_text

MOST_DIGITS = 15
"""A longer count is written with an exponent."""

_IF_ABSENT = {
    "n": "A larger n gives the learner more ways to go wrong.",
    "ε": "A smaller ε makes rarer points matter.",
    "δ": "A smaller δ allows fewer unlucky samples.",
}


def count_text(count: int) -> str:
    if count < 10**MOST_DIGITS:
        return f"{count:,}"
    return re.sub(r"\.?0*e\+", " × 10^", decimal_text(Fraction(count), digits=4))


def examples_text(count: int) -> str:
    is_short = count < 10**MOST_DIGITS
    return counted(count, "example") if is_short else f"about {count_text(count)} examples"


def with_quotients(formula: Tree) -> Tree:
    """The formula with 4/ε for 4·ε^(-1), which is how SymPy holds it."""
    above, below = list[Tree](), list[Tree]()
    for factor in _factors(formula):
        parts = tuple(map(with_quotients, factor.parts))
        if factor.kind == "^" and parts[1].value < 0:
            below.append(parts[0] if parts[1] == -ONE else parts[0] ** -parts[1])
        else:
            above.append(Tree(factor.kind, parts, factor.value))
    product = functools.reduce(operator.mul, above or [ONE])
    return product / functools.reduce(operator.mul, below) if below else product


def _factors(formula: Tree) -> list[Tree]:
    if formula.kind != "·":
        return [formula]
    return [factor for part in formula.parts for factor in _factors(part)]


def hides_a_constant(rate: str) -> str:
    return f"{rate}(…) hides a constant, so it does not say how many examples to draw"


def how_to_derive(absent: Sequence[str] = ()) -> str:
    """Advice on a sample size that is too small, and lacks these letters. It gives no formula."""
    method = (
        "Bound the probability that m examples leave one given mistake unnoticed, add this up "
        "over all the mistakes that the learner can make, and find the m that brings the sum to δ."
    )
    return " ".join([*(_IF_ABSENT[each] for each in absent), method])
