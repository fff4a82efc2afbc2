"""The value of a translated term on small inputs. The submitted file itself is not run."""

import functools
import itertools
import math
import operator
from collections.abc import Callable, Collection
from typing import Any

from pacproofs.programs.suggestions import ranges_of
from pacspec.logic import INT, REAL, Defined, Term, Variable
from pacspec.logic.axioms import exp, ln
from pacspec.logic.python.sequences import first_outside, nth, order
from pacspec.logic.terms import Application, Constant, Quantifier, Symbol, free_variables
from pacspec.logic.vocabulary import delta, epsilon, n

Values = dict[Variable, Any]
Compiled = Callable[[Values], Any]

LARGEST_ROUNDED = 4.5
"""Each rounded result is cut down to this, so that a learner draws only a few examples."""

MOST_TURNS = 80
"""Of one loop in a small run, whose sample sizes are cut down to far less."""


class TooLongError(Exception):
    """A loop or a range is longer than a small run should need."""


def _quietly(operation: Callable[..., Any]) -> Callable[..., Any]:
    """The logic gives 1/0 some value, and a branch that is not taken may ask for it."""

    def total(*numbers: Any) -> Any:
        try:
            return operation(*numbers)
        except (ArithmeticError, ValueError):
            return 0

    return total


def _is_a_sample_size(term: Term) -> bool:
    letters = free_variables(term).keys()
    return term.sort == INT and letters <= {n, epsilon, delta} and bool(letters - {n})


def _cut_down(size: int) -> int:
    """A size such as `m + 100` or `max(m, 1000)` is taken to be small too."""
    return size if size < MOST_TURNS // 2 else 2 * math.ceil(LARGEST_ROUNDED)


def _product(one: Any, other: Any) -> Any:
    if isinstance(product := one * other, int) and product.bit_length() > MOST_TURNS**2:
        raise TooLongError
    return product


def _members(members: Callable[[int], bool], rank: int) -> int:
    found = filter(members, range(MOST_TURNS))
    return next(itertools.islice(found, max(rank, 0), None), 0)


def _first_outside(members: Callable[[int], bool]) -> int:
    for turn in itertools.filterfalse(members, range(MOST_TURNS)):
        return turn
    raise TooLongError


_OPERATIONS: dict[object, Callable[..., Any]] = {
    **{"+": operator.add, "*": _product, "=": operator.eq, "not": operator.not_},
    **{"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge},
    "-": lambda one, other=None: -one if other is None else one - other,
    "/": _quietly(operator.truediv),
    "div": _quietly(operator.floordiv),
    "mod": _quietly(operator.mod),
    "to_real": lambda number: number,
    "to_int": _quietly(math.floor),
    "within": lambda index, count: 0 <= index < count,
    "apply": operator.call,
    ln: _quietly(math.log),
    exp: _quietly(math.exp),
    nth: _members,
    first_outside: _first_outside,
    order: lambda _, members, __: functools.partial(_members, members),
}


class Evaluator:
    """A function is a Python function, and a real is a float. A set is listed in its own order."""

    def __init__(self, rounded: Collection[Symbol]) -> None:
        self._rounded = rounded
        self._terms: dict[Term, Compiled] = {}
        self._symbols: dict[Symbol, Callable[..., Any]] = {}

    def __call__(self, term: Term, values: Values) -> Any:
        return self._compiled(term)(values)

    def _compiled(self, term: Term) -> Compiled:
        if term not in self._terms:
            self._terms[term] = self._compile(term)
        return self._terms[term]

    def _compile(self, term: Term) -> Compiled:
        if isinstance(term, Variable):
            return operator.itemgetter(term)
        if isinstance(term, Constant):
            number = _quietly(float)(term.value) if term.sort == REAL else term.value
            return lambda _: number
        if isinstance(term, Quantifier):
            return self._quantifier(term)
        assert isinstance(term, Application)
        match term.head, [self._compiled(each) for each in term.arguments]:
            case "and", [one, two]:
                return lambda values: one(values) and two(values)
            case "or", [one, two]:
                return lambda values: one(values) or two(values)
            case "=>", [one, two]:
                return lambda values: not one(values) or two(values)
            case "ite", [test, one, two] if _is_a_sample_size(term):
                return lambda values: _cut_down(one(values) if test(values) else two(values))
            case "ite", [test, one, two]:
                return lambda values: one(values) if test(values) else two(values)
            case "+" | "*", [one, two] if _is_a_sample_size(term):
                combine = _OPERATIONS[term.head]
                return lambda values: _cut_down(combine(one(values), two(values)))
            case head, parts:
                function = _OPERATIONS[head] if isinstance(head, str) else self._symbol(head)
                return lambda values: function(*[each(values) for each in parts])

    def _quantifier(self, term: Quantifier) -> Compiled:
        ranges, body = ranges_of(term), self._compiled(term.body)
        if len(ranges) < len(term.variables):
            raise TooLongError

        def over(place: Variable, inner: Compiled) -> Compiled:
            extent, join = self._compiled(ranges[place]), all if term.universal else any

            def joined(values: Values) -> bool:
                if (length := extent(values)) > MOST_TURNS**2:
                    raise TooLongError
                return join(inner({**values, place: each}) for each in range(length))

            return joined

        for place in reversed(term.variables):
            body = over(place, body)
        return body

    def _symbol(self, symbol: Symbol) -> Callable[..., Any]:
        if symbol not in self._symbols:
            self._symbols[symbol] = functools.cache(
                _OPERATIONS.get(symbol) or self._meaning(symbol)
            )
        return self._symbols[symbol]

    def _meaning(self, symbol: Symbol) -> Callable[..., Any]:
        match symbol.definition.formula if isinstance(symbol, Defined) else None:
            case Application("=", (left, body)):
                return self._abbreviation(symbol, list(free_variables(left)), body)
            case Application("and", (Application("=", (_, base)), Application("=>", (_, step)))):
                left, following = vars(step)["arguments"]
                *parameters, counter = free_variables(left)

                def recursive(*given: Any) -> Any:
                    values = dict(zip(parameters, given, strict=False))
                    if given[-1] > MOST_TURNS**2:
                        raise TooLongError
                    if given[-1] <= 0:
                        return self(base, values)
                    return self(following, {**values, counter: given[-1] - 1})

                return recursive
        return lambda *_: (lambda *_: 0) if symbol.result.result else 0

    def _abbreviation(
        self, symbol: Symbol, letters: list[Variable], body: Term
    ) -> Callable[..., Any]:
        def value(*given: Any) -> Any:
            return self(body, dict(zip(letters, given, strict=True)))

        if len(letters) > len(symbol.arguments):
            return lambda *given: functools.cache(functools.partial(value, *given))
        if symbol in self._rounded:
            most = LARGEST_ROUNDED if symbol.result == REAL else math.ceil(LARGEST_ROUNDED)
            return lambda *given: max(-most, min(value(*given), most))
        return value
