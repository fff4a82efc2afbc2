"""Symbolic values, which let ordinary Python compute on terms. `lifting` runs code on them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NoReturn

from pacspec.logic.formulas import choice
from pacspec.logic.kernel import ProofError, define
from pacspec.logic.terms import BOOL, Constant, Term, as_term
from pacspec.logic.vocabulary import i, j


class LiftError(ProofError):
    """The code does something whose meaning would be lost on symbolic values."""


def _binary(build: Callable[[Term, Term], Term]) -> Callable[[Symbolic, Any], Symbolic]:
    return lambda one, other: Symbolic(build(number_of(one), number_of(other)), one.decide)


quotient = define("quotient", [i, j], choice(j > 0, i // j, -i // -j))
"""Python's `i // j` for j ≠ 0: the quotient of two integers, rounded down."""

remainder = define("remainder", [i, j], i - j * quotient(i, j))
"""Python's `i % j` for j ≠ 0: the remainder that is left by `i // j`."""


def _is_positive(divisor: Term) -> bool:
    return isinstance(divisor, Constant) and divisor.value > 0


class Symbolic:
    """A truth value, a number or a sequence. To branch on it, Python has to ask `decide`."""

    def __init__(self, term: Term, decide: Callable[[Term], bool]) -> None:
        self.term, self.decide = term, decide

    __add__, __radd__ = _binary(lambda a, b: a + b), _binary(lambda a, b: b + a)
    __sub__, __rsub__ = _binary(lambda a, b: a - b), _binary(lambda a, b: b - a)
    __mul__, __rmul__ = _binary(lambda a, b: a * b), _binary(lambda a, b: b * a)
    __lt__, __le__ = _binary(lambda a, b: a < b), _binary(lambda a, b: a <= b)
    __gt__, __ge__ = _binary(lambda a, b: a > b), _binary(lambda a, b: a >= b)
    __floordiv__ = _binary(lambda a, b: a // b if _is_positive(b) else quotient(a, b))
    __mod__ = _binary(lambda a, b: a % b if _is_positive(b) else remainder(a, b))

    def __divmod__(self, other: Any) -> tuple[Symbolic, Symbolic]:
        return self // other, self % other

    def __neg__(self) -> Symbolic:
        return Symbolic(-number_of(self), self.decide)

    def __eq__(self, other: Any) -> Symbolic:  # type: ignore[override]
        if self.term.sort == BOOL == term_of(other).sort:
            return Symbolic(self.term == term_of(other), self.decide)
        return Symbolic(number_of(self) == number_of(other), self.decide)

    def __ne__(self, other: Any) -> Symbolic:  # type: ignore[override]
        return Symbolic(~(self == other).term, self.decide)

    def __bool__(self) -> bool:
        return self.decide(self.term if self.term.sort == BOOL else number_of(self) != 0)

    def __getitem__(self, index: Any) -> Symbolic:
        place = term_of(index)
        if isinstance(place, Constant) and place.value < 0:
            raise LiftError("a symbolic sequence has no end to count back from")
        return Symbolic(self.term(place), self.decide)

    def _refuse(self, *_: object) -> NoReturn:
        raise LiftError(
            "a symbolic value cannot be hashed, printed, counted or looped over: lift the body of"
            " the loop, and write the loop with for_all, exists or define_by_recursion"
        )

    __hash__ = __iter__ = __len__ = __index__ = __float__ = __repr__ = __format__ = _refuse

    @property  # type: ignore[misc]
    def __class__(self) -> Any:
        """`isinstance` asks for this, under whatever name it is called."""
        raise LiftError("a type test does not lift")


def term_of(value: Any) -> Term:
    """What a value of the running code stands for."""
    return value.term if isinstance(value, Symbolic) else as_term(value)


def number_of(value: Any) -> Term:
    """Python counts True as 1."""
    term = term_of(value)
    if term.sort.result is not None:
        raise LiftError("a symbolic sequence can only be indexed")
    return choice(term, 1, 0) if term.sort == BOOL else term
