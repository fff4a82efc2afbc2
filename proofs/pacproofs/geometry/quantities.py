"""Polynomials in a point's coordinates are measurable, so they may be the sides of a shape."""

from fractions import Fraction

from pacspec.logic import ProofError, Term, Theorem, define, extensionality, prove, show
from pacspec.logic.axioms import (
    COORDINATES_ARE_MEASURABLE,
    SUMS_AND_PRODUCTS_ARE_MEASURABLE,
    is_measurable,
    plus,
    times,
)
from pacspec.logic.terms import Application, Constant
from pacspec.logic.vocabulary import x


class Quantity:
    """The function x ↦ scale·body, where the body is a polynomial with no constant term."""

    def __init__(self, body: Term, scale: Fraction = Fraction(1)) -> None:
        self._axis: Term | None = None
        self._scale, self._is_a_product, self._parts = scale, False, list[Quantity]()
        match body:
            case Application("apply", (point, Constant() as axis)) if point is x:
                self._axis = axis
            case Application("-", (only,)):
                self._parts = [Quantity(only, -scale)]
            case Application("*", (Constant(factor), other) | (other, Constant(factor))):
                self._parts = [Quantity(other, scale * factor)]
            case Application("+" | "-" as sign, (one, other)):
                self._parts = [
                    Quantity(one, scale),
                    Quantity(other, scale if sign == "+" else -scale),
                ]
            case Application("*", (one, other)):
                self._parts, self._is_a_product = [Quantity(one, scale), Quantity(other)], True
            case _:
                raise ProofError(
                    f"a side is built from coordinates such as x(0), by +, − and *, with numbers"
                    f" only as factors: it cannot hold {show(body)}"
                )
        symbol = define("quantity", [], scale * body, at=[x])
        """A polynomial in the coordinates of a point, which marks a side of a shape or is a part of
        one that does.
        """
        self.function, self.definition = symbol(), symbol.definition

    def axes(self) -> set[int]:
        """The coordinates that it reads."""
        own = {int(self._axis.value)} if isinstance(self._axis, Constant) else set()
        return own.union(*(each.axes() for each in self._parts))

    def is_measurable(self) -> Theorem:
        """Proves `is_measurable(function)`."""
        goal = is_measurable(self.function)
        if self._axis is not None:
            axiom = COORDINATES_ARE_MEASURABLE(f=self.function, a=self._scale, i=self._axis)
            return prove(goal, axiom, self.definition.for_all(x))
        built, defined, closed = self._parts[0].function, list[Theorem](), list[Theorem]()
        if len(self._parts) == 2:
            join, both = times if self._is_a_product else plus, (built, self._parts[1].function)
            built, defined = join(*both), [join.definition(f=both[0], g=both[1])]
            closed = [SUMS_AND_PRODUCTS_ARE_MEASURABLE(f=both[0], g=both[1])]
        defined += [each.definition for each in (self, *self._parts)]
        agree = prove(self.function(x) == built(x), *defined)
        same = prove(self.function == built, agree.for_all(x), extensionality(self.function, built))
        return prove(goal, same, *closed, *(each.is_measurable() for each in self._parts))
