"""Sample bounds: how many examples are enough, and what error m examples guarantee.

Each bound is one sympy expression. It gives the number, the printed text and the formula in the
proofs. Logarithms are natural, and a sample size is rounded up.

Sources: Introduction to the PAC Learning Framework, §2 and §4; Occam's bound as in Mitchell,
Machine Learning, chapter 7; the VC bound from Blumer, Ehrenfeucht, Haussler and Warmuth,
"Learnability and the Vapnik-Chervonenkis Dimension" (1989), with a sum for their maximum.
"""

import functools
import math
import operator
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import sympy
from mpmath.ctx_iv import MPIntervalContext
from mpmath.libmp import ComplexResult, to_rational

from pacspec.model.numbers import Number, float_at_least, positive_fraction, whole_number

N, M = sympy.symbols("n m", integer=True, positive=True)
K, EPSILON, DELTA = sympy.symbols("k epsilon delta", positive=True)

TEXTBOOK = K / EPSILON * sympy.log(K / DELTA)
"""Enough to hit each of k regions of mass ε/k."""

OCCAM = (sympy.log(K) + sympy.log(1 / DELTA)) / EPSILON
"""Enough for any consistent learner with at most k = |H| hypotheses."""

VC = (4 * sympy.log(2 / DELTA) + 8 * K * sympy.log(13 / EPSILON)) / (EPSILON * sympy.log(2))
"""Enough for any consistent, proper learner of a class of VC dimension at most k."""

FINITE_SUPPORT = "proved for distributions of finite support"
"""The caveat of a bound whose claim covers no other distributions."""


@dataclass(frozen=True, kw_only=True)
class Bound:
    """m ≥ `formula`(k, ε, δ), for a count `k` that depends on n.

    `claim` is the id of the ledger entry that backs it for its learner, if one does.
    """

    name: str
    formula: sympy.Expr
    k: sympy.Expr
    claim: str = ""
    caveat: str = ""
    """How that claim falls short of a proof, if it does. This is printed wherever the bound is."""

    def __post_init__(self) -> None:
        if isinstance(self.k, int):
            object.__setattr__(self, "k", sympy.Integer(self.k))

    @property
    def backing(self) -> str:
        """The bound's claim and caveat, in words."""
        claim = f"claim {self.claim}" if self.claim else "not proved"
        return "; ".join(filter(None, [claim, self.caveat]))

    @property
    def rate_formula(self) -> sympy.Expr:
        """The error ε(m, δ) that m examples guarantee: a bound m ≥ A/ε gives ε = A/m."""
        if not _is_over_epsilon(self.formula):
            raise ValueError(f"{self.formula} is not proportional to 1/epsilon, so has no rate")
        return self.formula.subs(EPSILON, M)

    def sample_size(self, n: int, epsilon: Number | str, delta: Number | str) -> int:
        """The least whole m ≥ 0 that meets the bound, or perhaps m + 1 if the bound equals m."""
        accuracy = positive_fraction("epsilon", epsilon)
        return rounded_up(self, whole_number("n", n), accuracy, positive_fraction("delta", delta))

    def rate(self, n: int, m: int, delta: Number | str) -> float:
        """The ε that m examples guarantee, rounded up. At 1 or more it guarantees nothing."""
        values = {N: _count("n", n), M: _count("m", m), DELTA: positive_fraction("delta", delta)}
        if not _is_over_epsilon(self.formula):
            return self._rate_by_search(n, m, delta)
        _, high = _enclose(self.rate_formula, self.k, values, precision=128)
        return float_at_least(max(high, Fraction(0)))

    def _rate_by_search(self, n: int, m: int, delta: Number | str) -> float:
        """Bisect for an ε at which m meets the bound: the least, to 0.001%, if it falls with ε."""
        low, high = 2.0**-128, 1.0
        if self.sample_size(n, high, delta) > m:
            return math.inf
        for _ in range(24):
            middle = math.sqrt(low * high)
            low, high = (low, middle) if self.sample_size(n, middle, delta) <= m else (middle, high)
        return high

    def __str__(self) -> str:
        return f"m ≥ {self.formula.subs(K, self.k)}"


def textbook_bound(k: sympy.Expr | int, *, claim: str = "") -> Bound:
    """(k/ε) ln(k/δ), where k regions decide the error."""
    return Bound(name="textbook", formula=TEXTBOOK, k=_size("k", k), claim=claim)


def occam_bound(hypotheses: sympy.Expr | int, *, claim: str = "occam", caveat: str = "") -> Bound:
    """(ln|H| + ln(1/δ))/ε, where |H| is at most `hypotheses`."""
    k = _size("the number of hypotheses", hypotheses)
    return Bound(name="occam", formula=OCCAM, k=k, claim=claim, caveat=caveat)


def vc_bound(
    dimension: sympy.Expr | int, *, claim: str = "vc-sample-bound", caveat: str = FINITE_SUPPORT
) -> Bound:
    """(4 log₂(2/δ) + 8d log₂(13/ε))/ε, where the VC dimension d is at most `dimension`."""
    k = _size("the VC dimension", dimension)
    return Bound(name="vc", formula=VC, k=k, claim=claim, caveat=caveat)


def _size(name: str, k: sympy.Expr | int) -> sympy.Expr:
    """Check that k is a count or an expression in n, and replace any symbol called n by `N`."""
    if not isinstance(k, sympy.Expr) or k.is_Number:
        return sympy.Integer(whole_number(name, k))
    if any(symbol.name != N.name for symbol in k.free_symbols):
        raise ValueError(f"{name} may depend on n alone, and {k} does not")
    return k.xreplace(dict.fromkeys(k.free_symbols, N))


@functools.lru_cache(maxsize=64)
def _is_over_epsilon(formula: sympy.Expr) -> bool:
    return not sympy.cancel(formula * EPSILON).has(EPSILON)


def _count(name: str, value: int) -> Fraction:
    return Fraction(whole_number(name, value))


@functools.lru_cache(maxsize=1024)
def rounded_up(bound: Bound, n: int, epsilon: Fraction, delta: Fraction) -> int:
    """Raise the precision until both ends of the interval round alike. The upper end is safe."""
    values = {N: Fraction(n), EPSILON: epsilon, DELTA: delta}
    for precision in (128, 1024, 8192):
        low, high = _enclose(bound.formula, bound.k, values, precision)
        if math.ceil(low) == math.ceil(high):
            break
    return max(0, math.ceil(high))


@functools.cache
def _intervals(precision: int) -> Any:
    """Interval arithmetic with this many bits. It is slow to set up."""
    intervals = MPIntervalContext()
    intervals.prec = precision
    return intervals


def _enclose(
    formula: sympy.Expr, k: sympy.Expr, values: Mapping[sympy.Symbol, Fraction], precision: int
) -> tuple[Fraction, Fraction]:
    """Two fractions with the formula's value between them, by interval arithmetic."""
    intervals = _intervals(precision)

    def value_of(part: sympy.Expr) -> Any:
        if part == K:
            return value_of(k)
        if part in values or part.is_Rational:
            exact = values.get(part, part)
            return intervals.mpf(exact.numerator) / exact.denominator
        operations = {sympy.Add: operator.add, sympy.Mul: operator.mul, sympy.Pow: operator.pow}
        if part.func in operations:
            return functools.reduce(operations[part.func], map(value_of, part.args))
        if part.func == sympy.log:
            return intervals.log(value_of(part.args[0]))
        raise ValueError(
            f"a bound is made of K, N, EPSILON, DELTA, fractions, +, ×, powers and log, not {part}"
        )

    if value_of(k).b < 1:
        raise ValueError(f"a bound's k must be at least 1, and {k} is not at n = {values[N]}")
    try:
        enclosure = intervals.mpf(value_of(formula))
        finite = -intervals.inf < enclosure.a and enclosure.b < intervals.inf
    except ComplexResult:
        finite = False
    if not finite:
        raise ValueError(f"{formula} is not a real number at these values")
    low, high = (Fraction(*map(int, to_rational(end))) for end in enclosure._mpi_)
    return low, high
