"""A formula as a rational function of unknowns, with polynomial facts about them.

Each logarithm, root, power, rounding and maximum becomes an unknown. Its true value satisfies its
facts, so whatever follows from them is true of the formula.
"""

import functools
import math
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

import sympy
from sympy import Rational

from paccheck.bounds.polynomials import MOST_DEGREE, MOST_TERMS, Fact, TooHardError, expanded_size
from paccheck.text.mathematics.trees import Tree
from paccheck.text.mathematics.values import ARITHMETIC, INTERVALS, ends, interval

MOST_EXPONENT, MOST_UNKNOWNS, MOST_BITS = 12, 20, 2000
"""Limits on the polynomials, which keep sympy and Z3 quick."""

MOST_FACTORS = 300
"""A larger factorial has more than `MOST_BITS` bits."""

STEEP = 5
"""Of a power too high to expand, Z3 is told only how it compares with this power."""

_TANGENT_POINTS = [Rational(each) for each in ("1/2", 1, 2, 3, 4, 6, 8, 16, 64, 1024, 2**20)]
"""Where the tangents to the logarithm are taken."""

_GREGORY = [Rational(each) for each in ("1/2", "1/12", "1/24", "19/720")]
"""−1/ln(1 − u) is 1/u less a power series, whose coefficients (Gregory's) are positive and add up
to 1. These are the first.
"""


def _implies(premise: Fact, *conclusions: Fact) -> Fact:
    return "or", ("not", premise), ("and", *conclusions)


class Abstraction:
    """Rewrites formulas as rational functions of unknowns, and collects facts about those.

    The range is n ≥ `least_n`, 0 < ε < ½ and 0 < δ < ½, except for the letters that are `fixed`.
    """

    def __init__(self, fixed: Mapping[str, Fraction], least_n: int, *, with_series: bool) -> None:
        self._with_series = with_series
        self.facts: dict[Any, list[Fact]] = {}
        """For each unknown, what is known of it."""
        self.conditions: list[Fact] = []
        """What must hold for the formulas so far to be defined."""
        self._unknowns: dict[Any, Any] = {}
        self._logarithms: dict[Any, Any] = {}
        n = self._unknown("n", lambda n: [("≥", n - least_n)], positive=True)
        x, y = (self._unknown(each, lambda x: [(">", x - 2)], positive=True) for each in "εδ")
        self._least = {n: Rational(least_n), x: Rational(2), y: Rational(2)}
        self._letters = {"n": n, "ε": 1 / x, "δ": 1 / y}
        self._letters |= {letter: Rational(value) for letter, value in fixed.items()}

    def value(self, tree: Tree) -> Any:
        if tree.kind == "e":
            return self._exp(Rational(1))
        if tree.kind == "π":
            return self._unknown("π", lambda z: _between(z, +INTERVALS.pi), positive=True)
        if tree.kind == "number":
            return Rational(tree.value)
        if tree.kind in self._letters:
            return self._letters[tree.kind]
        if not tree.parts or tree.kind == "sum":
            raise TooHardError
        first, *rest = map(self.value, tree.parts)
        if tree.kind == "factorial":
            return self._factorial(first)
        if tree.kind == "binomial":
            return self._binomial(first, *rest)
        if tree.kind == "/":
            return first * self._power(rest[0], -1)
        if tree.kind in ARITHMETIC:
            return ARITHMETIC[tree.kind](first, *rest)
        if tree.kind == "^":
            return self._power(first, *rest)
        if tree.kind == "ln":
            self._need_positive(first)
            near_one = self._ln_near_one(first) if self._with_series else None
            return self._ln(first) if near_one is None else near_one
        sign = {"ceil": 1, "max": 1, "floor": -1, "min": -1}[tree.kind]
        if rest:
            arguments = [first, *rest]
            return self._unknown(
                (tree.kind, *arguments),
                lambda z: [
                    *(("≥", sign * (z - each)) for each in arguments),
                    ("or", *(("=", z - each) for each in arguments)),
                ],
            )
        if first.is_Rational:
            return sign * sympy.ceiling(sign * first)
        return self._unknown(
            (tree.kind, sympy.factor_terms(first)),
            lambda z: [("≥", sign * (z - first)), (">", 1 - sign * (z - first))],
        )

    def _unknown(self, key: Any, facts: Callable[[Any], list[Fact]], **known: bool) -> Any:
        if key not in self._unknowns:
            if len(self._unknowns) >= MOST_UNKNOWNS:
                raise TooHardError
            self._unknowns[key] = sympy.Symbol(f"u{len(self._unknowns):02}", real=True, **known)
            self.facts[self._unknowns[key]] = facts(self._unknowns[key])
        return self._unknowns[key]

    def _need_positive(self, value: Any) -> None:
        if value.is_nonpositive:
            raise TooHardError
        self.conditions.append((">", value))

    def _power(self, base: Any, exponent: Any) -> Any:
        exponent = sympy.S.One * exponent
        bits = base.p.bit_length() + base.q.bit_length() if base.is_Rational else 0
        factors = [each.as_base_exp() for each in sympy.Mul.make_args(base)]
        degree = sum(abs(times) for each, times in factors if not each.is_Rational)
        is_high = exponent.is_Rational and abs(exponent) * degree > MOST_EXPONENT
        if is_high and all(each.is_positive and times.is_Integer for each, times in factors):
            return sympy.Mul(*(self._high_power(x, times * exponent) for x, times in factors))
        if exponent.is_Integer and abs(exponent) <= (MOST_BITS // bits if bits else MOST_EXPONENT):
            if exponent <= 0:
                if base.is_zero:
                    raise TooHardError
                self.conditions.append(("not", ("=", base)))
            return base**exponent
        self._need_positive(base)
        if base.is_Pow and base.base.is_positive:
            return self._power(base.base, base.exp * exponent)
        if exponent.is_Rational and 1 < exponent.q <= 4 and abs(exponent.p) <= MOST_EXPONENT:
            root = self._unknown(
                ("root", base, exponent.q),
                lambda z: [_implies((">", base), ("=", z**exponent.q - base))],
                positive=True,
            )
            if base.is_positive:
                self._logarithms[root] = self._ln(base) / exponent.q
                self.facts[root] += _logarithm_facts(root, self._logarithms[root])
                self.facts[root].append(("≥", 1 / root - 1 + self._logarithms[root]))
            return root**exponent.p
        return self._exp(exponent * self._ln(base))

    def _high_power(self, base: Any, exponent: Any) -> Any:
        """base^exponent, for a positive base and a rational exponent."""
        if exponent < 0:
            return 1 / self._high_power(base, -exponent)
        if base.is_Rational or exponent <= STEEP:
            return self._power(base, exponent)
        power = self._unknown(
            ("power", base, exponent),
            lambda z: [
                _implies(("≥", base - 1), ("≥", z - base**STEEP)),
                _implies(("≥", 1 - base), ("≥", base**STEEP - z)),
            ],
            positive=True,
        )
        self._logarithms[power] = exponent * self._ln(base)
        return power

    def _need_whole(self, value: Any) -> None:
        """A count must be a polynomial in n with whole coefficients, and not negative."""
        n = self._unknowns["n"]
        is_polynomial = value.free_symbols <= {n} and value.is_polynomial(n)
        if not is_polynomial or expanded_size(value)[1] > MOST_DEGREE:
            raise TooHardError
        if not all(each.is_Integer for each in sympy.Poly(value, n).coeffs()):
            raise TooHardError
        self.conditions.append(("≥", value))

    def _factorial(self, k: Any) -> Any:
        """k! is at least the product of its largest factors, and lies from e(k/e)ᵏ to kᵏ."""
        self._need_whole(k)
        if k.is_Integer:
            if not 0 <= k <= MOST_FACTORS:
                raise TooHardError
            return sympy.factorial(k)
        self._need_positive(k)
        ln_k = self._ln(k)
        logarithm = self._unknown(
            ("ln factorial", k),
            lambda z: [_implies((">", k), ("≥", z - k * ln_k + k - 1), ("≥", k * ln_k - z))],
        )
        products = [sympy.Mul(*(k - i for i in range(count))) for count in (1, 2, 3, 4)]
        factorial = self._unknown(
            ("factorial", k),
            lambda z: [_implies((">", k), *(("≥", z - each) for each in products))],
            positive=True,
        )
        self._logarithms[factorial] = logarithm
        return factorial

    def _binomial(self, above: Any, below: Any) -> Any:
        self._need_whole(above)
        if not (below.is_Integer and 0 <= below <= MOST_EXPONENT):
            raise TooHardError
        return sympy.Mul(*(above - i for i in range(below))) / sympy.factorial(below)

    def _exp(self, exponent: Any) -> Any:
        if exponent == 0:
            return Rational(1)

        def facts(z: Any) -> list[Fact]:
            if exponent == 1:
                return _between(z, INTERVALS.exp(1))
            series = sum(exponent**k / math.factorial(k) for k in range(5))
            return [*_logarithm_facts(z, exponent), _implies(("≥", exponent), ("≥", z - series))]

        power = self._unknown(("exp", exponent), facts, positive=True)
        self._logarithms[power] = exponent
        return power

    def _ln(self, value: Any) -> Any:
        """ln(value). The logarithm of a product is split only if every factor is positive."""
        if value in self._logarithms:
            return self._logarithms[value]
        if value.is_Rational:
            total = sympy.S.Zero
            for prime in sympy.primerange(30):
                if times := sympy.multiplicity(prime, value):
                    total += times * self._ln_of_number(Rational(prime))
                    value /= Rational(prime) ** times
            return total if value == 1 else total + self._ln_of_number(value)
        value = sympy.factor_terms(value)
        if value.is_Mul and all(each.is_positive for each in value.args):
            return sum(map(self._ln, value.args))
        if value.is_Pow and value.base.is_positive:
            return value.exp * self._ln(value.base)

        def facts(z: Any) -> list[Fact]:
            if value in self._least:
                least = self._least[value]
                return [*_logarithm_facts(value, z, least), ("≥", z - self._ln(least))]
            known = _logarithm_facts(value, z)
            if value.is_Add:
                for term in (each for each in value.args if each.is_positive):
                    gap = z - self._ln(term)
                    known += [("≥", gap - 1 + term / value), ("≥", value / term - 1 - gap)]
            return [_implies((">", value), *known)]

        least = self._least.get(value, 0)
        return self._unknown(("ln", value), facts, **({"positive": True} if least > 1 else {}))

    def _ln_near_one(self, value: Any) -> Any:
        """ln(value), if the value or its reciprocal is 1 − u for a u that vanishes with ε."""
        x = self._unknowns["ε"]
        if not value.has(x) or expanded_size(sympy.Mul(*value.as_numer_denom()))[0] > MOST_TERMS:
            return None
        for sign, u in ((-1, sympy.cancel(1 - value)), (1, sympy.cancel(1 - 1 / value))):
            if u.is_positive and not (u * x).has(x):
                return sign / self._reciprocal_of_ln(u)
        return None

    def _reciprocal_of_ln(self, u: Any) -> Any:
        """−1/ln(1 − u), for 0 < u < 1."""
        most = 1 / u - sum(each * u**power for power, each in enumerate(_GREGORY))
        least = most - (1 - sum(_GREGORY)) * u ** len(_GREGORY)
        return self._unknown(
            ("−1/ln(1 − u)", u),
            lambda z: [_implies((">", 1 - u), ("≥", most - z), ("≥", z - least))],
            positive=True,
        )

    def _ln_of_number(self, value: Any) -> Any:
        return self._unknown(
            ("ln", value),
            lambda z: _between(z, INTERVALS.log(interval(Fraction(value.p, value.q)))),
            **({"positive": True} if value > 1 else {}),
        )


def _rounded_outwards(enclosure: Any, scale: int) -> tuple[Any, Any]:
    low, high = ends(enclosure)
    return Rational(math.floor(low * scale), scale), Rational(math.ceil(high * scale), scale)


def _between(z: Any, enclosure: Any) -> list[Fact]:
    low, high = _rounded_outwards(enclosure, 10**9)
    return [("≥", z - low), ("≥", high - z)]


@functools.cache
def _ln_at(point: Any) -> tuple[Any, Any]:
    return _rounded_outwards(INTERVALS.log(interval(Fraction(point.p, point.q))), 10**4)


def _logarithm_facts(value: Any, logarithm: Any, least: Any = 0) -> list[Fact]:
    """Facts that tie a value to its logarithm: ln lies below its tangents, and is increasing."""
    facts: list[Fact] = []
    for point in (each for each in _TANGENT_POINTS if each >= least):
        low, high = _ln_at(point)
        facts.append(("≥", high + value / point - 1 - logarithm))
        facts.append(_implies(("≥", value - point), ("≥", logarithm - low)))
    return facts
