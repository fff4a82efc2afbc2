"""Facts about the signs of rational functions, and their translation into polynomials for Z3."""

import functools
import math
from typing import Any

import sympy
import z3

MOST_TERMS, MOST_DEGREE = 200, 24
"""Limits on an expanded polynomial, which keep sympy and Z3 quick."""

Fact = tuple[Any, ...]
"""("≥", x), (">", x) and ("=", x) compare x with 0. "and", "or" and "not" join facts."""


class TooHardError(Exception):
    """The formula is undefined, or past the limits of this method."""


class Query:
    """Translates facts for Z3, in a fresh context so that earlier queries change no answer."""

    def __init__(self) -> None:
        self.context = z3.Context()
        self.unknowns: list[Any] = []
        self._terms: dict[Any, Any] = {}

    def fact(self, fact: Fact) -> Any:
        kind, *parts = fact
        if kind == "not":
            return z3.Not(self.fact(parts[0]))
        if kind in ("and", "or"):
            return (z3.And if kind == "and" else z3.Or)(*map(self.fact, parts), self.context)
        if parts[0].is_positive:
            return z3.BoolVal(kind != "=", self.context)
        term = self._term(_with_the_sign_of(parts[0]))
        return term >= 0 if kind == "≥" else term > 0 if kind == ">" else term == 0

    def _term(self, polynomial: Any) -> Any:
        if polynomial not in self._terms:
            if polynomial.is_Rational:
                term = z3.RealVal(str(polynomial), self.context)
            elif polynomial.is_Symbol:
                self.unknowns.append(polynomial)
                term = z3.Real(polynomial.name, self.context)
            elif polynomial.is_Pow:
                term = z3.Product([self._term(polynomial.base)] * int(polynomial.exp))
            else:
                join = z3.Sum if polynomial.is_Add else z3.Product
                term = join([self._term(each) for each in polynomial.args])
            self._terms[polynomial] = term
        return self._terms[polynomial]


@functools.lru_cache(maxsize=4096)
def _with_the_sign_of(value: Any) -> Any:
    """A polynomial that has the sign of a rational function, wherever that is defined."""
    above, below = value.as_numer_denom()
    product = above if below.is_positive else above * below
    terms, degree = expanded_size(product)
    if terms > MOST_TERMS or degree > MOST_DEGREE:
        raise TooHardError
    factors = sympy.Mul.make_args(sympy.factor_terms(sympy.expand(product)))
    return sympy.Mul(*(each for each in factors if not each.is_positive))


def expanded_size(polynomial: Any) -> tuple[int, int]:
    """Upper bounds on the number of terms and the degree of the expanded polynomial."""
    if polynomial.is_Atom:
        if polynomial.is_Rational and (polynomial.p * polynomial.q).bit_length() > 4000:
            raise TooHardError
        return 1, int(polynomial.is_Symbol)
    if polynomial.is_Pow:
        (terms, degree), times = expanded_size(polynomial.base), int(polynomial.exp)
        return math.comb(terms + times - 1, times), degree * times
    counts, degrees = zip(*map(expanded_size, polynomial.args), strict=True)
    return (sum(counts), max(degrees)) if polynomial.is_Add else (math.prod(counts), sum(degrees))
