"""The number that a named bound gives, in each form in which textbooks state that bound."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

import sympy

from paccheck.bounds.formulas import Parameters, enclose, from_sympy
from paccheck.bounds.verdicts import larger_term, tree_of
from paccheck.errors import InputError
from paccheck.grading.kinds.marks import FULL, NOTHING, Mark, what_is_wrong
from paccheck.text.mathematics.trees import Tree, ln, number
from pacspec import Bound, hoeffding_bound
from pacspec.binomial_bounds import BinomialBound
from pacspec.bounds import DELTA, EPSILON, OCCAM, TEXTBOOK, VC, K, N
from pacspec.noisy_bounds import HOEFFDING

ROUNDING, SLIP = Fraction(1, 20), Fraction(1, 200)
"""Relative errors that are near misses: in an answer given to few digits, and in any answer."""

LARGEST_N = 1000
"""Past this n, other counts of the hypotheses are not tried: they may hold a factorial of n."""

UNIFORM = HOEFFDING.subs(EPSILON, 2 * EPSILON)
"""Enough for all k empirical errors to lie within ε of the true ones."""

_ONE_SIDED = sympy.log(K / DELTA) / (2 * EPSILON**2)

_TITLES = {
    OCCAM: ("Occam's bound", "(ln|H| + ln(1/δ))/ε"),
    TEXTBOOK: ("the textbook's bound", "(k/ε) ln(k/δ)"),
    VC: ("the VC bound of Blumer et al.", "max((4/ε) log₂(2/δ), (8d/ε) log₂(13/ε))"),
    HOEFFDING: ("Hoeffding's bound on the excess error", "(2/ε²) ln(2|H|/δ)"),
    UNIFORM: ("Hoeffding's bound on every hypothesis's deviation", "ln(2|H|/δ)/(2ε²)"),
}

_HOEFFDINGS = {
    HOEFFDING: "the form for an excess error of ε",
    UNIFORM: "the form for a deviation of ε on either side",
    _ONE_SIDED: "the form for a deviation of ε on one side",
}
"""Courses give each of these Hoeffding's name, though they answer different questions."""


class Given(NamedTuple):
    """The number that an answer gives, and the worth of its last digit if it is one numeral."""

    value: Fraction
    text: str
    last_place: Fraction | None


class _Form(NamedTuple):
    """One way to work out the bound: in words, its value, and that rounded up."""

    words: str
    value: Fraction
    size: int

    def is_given_by(self, given: Given) -> bool:
        place = given.last_place or 1
        is_truncated = place < 1 and abs(given.value - self.value) < place
        return math.ceil(given.value) == self.size or is_truncated

    def is_near(self, given: Given) -> bool:
        place = given.last_place or Fraction(0)
        is_rounded = abs(given.value - self.value) < min(place, self.value * ROUNDING)
        return is_rounded or abs(given.value - self.size) <= max(self.size * SLIP, Fraction(1))


def bounds_by_name(bounds: Sequence[Bound]) -> dict[str, Bound]:
    """These bounds, and Hoeffding's two if one of them counts the hypotheses."""
    agnostic = [hoeffding_bound(each.k) for each in bounds if each.formula == OCCAM][:1]
    uniform = [replace(each, name="uniform-convergence", formula=UNIFORM) for each in agnostic]
    return {each.name.lower(): each for each in (*agnostic, *uniform, *bounds)}


class NamedBound:
    """A question that asks for a bound's number, rounded up or not. A person marks a near miss."""

    def __init__(self, bound: Bound, parameters: Parameters, other_counts: Iterable[Any]) -> None:
        self._bound, self._parameters = bound, parameters
        default = (f"the {bound.name} bound", "")
        is_exact = isinstance(bound, BinomialBound)
        self.title, self._formula = default if is_exact else _TITLES.get(bound.formula, default)
        counts = [bound.k]
        if bound.formula in (OCCAM, HOEFFDING, UNIFORM) and parameters.n <= LARGEST_N:
            # At a very small n, a count of clauses of three distinct variables leaves one formula.
            counts += [x for x in other_counts if self._exceeds_one(x)]
        self._counts = {f"|H| = {each}".replace("**", "^"): each for each in counts}
        size = bound.sample_size(*parameters)
        self._right = [_Form("", Fraction(size), size)] if is_exact else list(self._right_forms())
        if not self._right:
            raise InputError(f"it cannot be computed at {parameters}")

    def mark(self, given: Given) -> Mark:
        read = ("read as", given.text)
        sizes = (f"{each.size} with {each.words}".removesuffix(" with ") for each in self._right)
        expected = ("expected", f"{', or '.join(sizes)}: {self.title}, rounded up")
        if any(each.is_given_by(given) for each in self._right):
            return Mark(FULL, "correct", [read, expected])
        if any(given.value == each.size - 1 for each in self._right):
            return Mark(None, "rounded down", [read, expected])
        if any(each.is_near(given) for each in self._right):
            return Mark(None, "close to the bound's number", [read, expected])
        for form in self._other_statements():
            if form.is_near(given):
                because = ("because", f"it is the number of {form.words}")
                return Mark(None, "another form of the bound", [read, because, expected])
        sides = {given.value < each.value for each in self._right}
        side = "not" if len(sides) > 1 else "less than" if sides.pop() else "more than"
        wrong = f"Your number is {side} what {self.title} gives."
        if slip := next((each for each in self._slips() if each.is_given_by(given)), None):
            wrong += f" It is what you get {slip.words}."
        advice = "Write the bound down in letters, put in each value, and round up only at the end."
        if self._formula:
            advice = f"Put each value into m ≥ {self._formula}, and round up only at the end."
        details = [read, *what_is_wrong(wrong, advice), expected]
        return Mark(NOTHING, "not the bound's number", details)

    def _right_forms(self) -> Iterator[_Form]:
        if self._bound.formula == VC:
            yield from self._form("the sum of its terms", tree_of(self._bound))
            yield from self._form("the larger term", larger_term(self._bound))
            return
        for words, count in self._counts.items():
            tree = self._tree(self._bound.formula, count)
            yield from self._form(words * (len(self._counts) > 1), tree)

    def _other_statements(self) -> Iterator[_Form]:
        """Forms that a course may have taught under this name, so that only a person can tell."""
        for formula, words in _HOEFFDINGS.items() if self._bound.formula in _HOEFFDINGS else ():
            for count in self._counts.values():
                yield from self._form(words, self._tree(formula, count))

    def _slips(self) -> Iterator[_Form]:
        """The numbers that the usual slips give."""
        n, epsilon, delta = self._parameters
        for count in self._counts.values() if self._formula else ():
            tree = self._tree(self._bound.formula, count)
            for base in (2, 10) if self._bound.formula != VC else ():
                yield from self._form(f"with logarithms to base {base}", tree / ln(number(base)))
            yield from self._form("with ε and δ swapped", tree, Parameters(n, delta, epsilon))
            yield from self._form("with 1 − δ for δ", tree, Parameters(n, epsilon, 1 - delta))

    def _exceeds_one(self, count: Any) -> bool:
        span = enclose(self._tree(sympy.log(K), count), self._parameters)
        return span is not None and span[0] > 0

    def _tree(self, formula: Any, count: Any) -> Tree:
        """The formula at this count. Only factorials and binomials are worked out beforehand."""
        count = sympy.sympify(count, strict=True)
        counting = count.atoms(sympy.factorial, sympy.binomial)
        values = {each: each.subs(N, self._parameters.n) for each in counting}
        with sympy.evaluate(False):
            count = count.xreplace(values)
            return from_sympy(formula.xreplace({K: count}))

    def _form(self, words: str, tree: Tree, parameters: Parameters | None = None) -> list[_Form]:
        span = enclose(tree, parameters or self._parameters)
        return [_Form(words, span[0], max(0, math.ceil(span[1])))] if span else []
