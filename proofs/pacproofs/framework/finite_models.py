"""The value of a term in a finite model. No theorem depends on this; the ties do."""

import functools
import itertools
import math
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import sympy

from pacproofs.framework.theorems import operands
from pacspec.logic import Defined, Term, Variable
from pacspec.logic.axioms import ln
from pacspec.logic.terms import Application, Constant, Quantifier, Sort, Symbol, free_variables

Values = Mapping[Variable, Any]

_OPERATORS: dict[str, Callable[..., Any]] = {
    "not": operator.not_,
    "+": operator.add,
    "-": lambda first, second=None: -first if second is None else first - second,
    "*": operator.mul,
    "/": operator.truediv,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "div": lambda dividend, divisor: (dividend - dividend % abs(divisor)) // divisor,
    "mod": lambda dividend, divisor: dividend % abs(divisor),
    "to_real": Fraction,
    "to_int": math.floor,
    "within": lambda index, count: 0 <= index < count,
    "apply": operator.call,
}
_LAZY = frozenset({"and", "or", "=>", "ite"})


@dataclass(frozen=True)
class Entries:
    """A tuple as a function of the index, with `blank` outside it."""

    values: tuple[Any, ...]
    blank: Any = 0

    def __call__(self, index: int) -> Any:
        return self.values[index] if 0 <= index < len(self.values) else self.blank


class FiniteModel:
    """Quantifiers range over `domains`, or from 0 to k where a guard `within(i, k)` says so.

    A symbol means what `meanings` says, or else what its definition says.
    """

    def __init__(
        self,
        domains: Mapping[Sort, Sequence[Any]] | None = None,
        meanings: Mapping[Symbol, Callable[..., Any]] | None = None,
    ) -> None:
        self.domains = domains or {}
        self.meanings = {ln: _ln, **(meanings or {})}
        self._call = functools.cache(self._unfold)

    def value(self, term: Term, values: Values) -> Any:
        if not isinstance(term, Application):
            return self._of_other(term, values)
        head, parts = term.head, term.arguments
        if head in _LAZY:
            first = self.value(parts[0], values)
            if head == "ite":
                return self.value(parts[1 if first else 2], values)
            settled = first if head == "or" else not first
            return head != "and" if settled else self.value(parts[1], values)
        arguments = []
        for part in parts:  # Most parts are variables, and the ties spend their time here.
            arguments.append(values[part] if type(part) is Variable else self.value(part, values))
        if isinstance(head, Symbol):
            return self._call(head, *arguments)
        if head == "=":
            return self._equal(parts[0].sort, *arguments)
        return _OPERATORS[head](*arguments)

    def _of_other(self, term: Term, values: Values) -> Any:
        if isinstance(term, Constant):
            return term.value
        if isinstance(term, Variable):
            return values[term]
        assert isinstance(term, Quantifier)
        results = (self.value(term.body, each) for each in self._assignments(term, values))
        return all(results) if term.universal else any(results)

    def _equal(self, sort: Sort, first: Any, second: Any) -> bool:
        if sort.result is None or isinstance(first, Entries):
            return bool(first == second)
        places = itertools.product(*(self.domains[each] for each in sort.arguments))
        return all(self._equal(sort.result, first(*at), second(*at)) for at in places)

    def _assignments(self, quantifier: Quantifier, values: Values) -> Iterator[Values]:
        ranges = [
            self.domains[each.sort] if end is None else range(self.value(end, values))
            for each, end in _ends(quantifier)
        ]
        for chosen in itertools.product(*ranges):
            yield {**values, **dict(zip(quantifier.variables, chosen, strict=True))}

    def _unfold(self, symbol: Symbol, *arguments: Any) -> Any:
        if symbol in self.meanings or not isinstance(symbol, Defined):
            return self.meanings[symbol](*arguments)
        match symbol.definition.formula:
            case Application("=", (Application("apply", _) as left, body)):
                return functools.cache(lambda *at: self._at(left, body, *arguments, *at))
            case Application("=", (left, body)):
                return self._at(left, body, *arguments)
            case Application(
                "and", (Application("=", base), Application("=>", (_, Application("=", step))))
            ):
                *others, m = arguments
                return self._at(*base, *others) if m == 0 else self._at(*step, *others, m - 1)
        raise ValueError(f"{symbol.name} is defined by choice, and has no value of its own")

    def _at(self, left: Term, body: Term, *arguments: Any) -> Any:
        return self.value(body, dict(zip(_parameters(left), arguments, strict=True)))


_parameters = functools.cache(free_variables)


@functools.lru_cache(maxsize=1024)
def _ends(quantifier: Quantifier) -> list[tuple[Variable, Term | None]]:
    """Each of its variables, with the k of a guard `within(i, k)` if that limits it."""
    body = quantifier.body
    guarded = isinstance(body, Application) and body.head == "=>"
    guards = dict(_guards(body.arguments[0] if guarded else body))  # type: ignore[attr-defined]
    usable = guarded == quantifier.universal
    return [(each, guards.get(each) if usable else None) for each in quantifier.variables]


def _guards(formula: Term) -> Iterator[tuple[Term, Term]]:
    for part in operands(formula, "and"):
        if isinstance(part, Application) and part.head == "within":
            yield part.arguments[0], part.arguments[1]


def _ln(value: Fraction) -> Fraction:
    return Fraction(str(sympy.log(sympy.Rational(value)).evalf(50)))
