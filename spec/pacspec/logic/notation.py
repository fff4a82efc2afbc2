"""Formulas in mathematical notation, for the ledger and for error messages."""

import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from string import Formatter
from typing import Self

from pacspec.logic import vocabulary
from pacspec.logic.terms import (
    BOOL,
    INT,
    REAL,
    Application,
    Constant,
    Quantifier,
    Symbol,
    Term,
    Variable,
    free_variables,
    subterms,
)
from pacspec.logic.vocabulary import INDICES, POINT, POINTS

_GREEK = {"epsilon": "ε", "delta": "δ", "omega": "ω"}
_NUMBERS = {INT: "ℤ", REAL: "ℝ"}
_USUAL = {each.name: each.sort for each in vars(vocabulary).values() if isinstance(each, Variable)}
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")

# How tightly each form binds, loosest first.
_BINDER, _ARROW, _OR, _AND, _RELATION, _SUM, _PRODUCT, _PREFIX, _ATOM = range(9)
_INFIX = {
    "=>": ("→", _ARROW),
    "or": ("∨", _OR),
    "and": ("∧", _AND),
    "=": ("=", _RELATION),
    "<": ("<", _RELATION),
    "<=": ("≤", _RELATION),
    ">": (">", _RELATION),
    ">=": ("≥", _RELATION),
    "+": ("+", _SUM),
    "-": ("−", _SUM),
    "*": ("·", _PRODUCT),
    "/": ("/", _PRODUCT),
    "div": ("div", _SUM),
    "mod": ("mod", _SUM),
}

Mark = Callable[[Symbol, str], str]
_Names = dict[Variable | Symbol, str]


def show(term: Term, *, mark: Mark = lambda symbol, text: text) -> str:
    """The term as text. `mark` may wrap a symbol's name, to make a link of it."""
    printer = Printer.of(term, mark)
    text, ranges = printer.at(term, _BINDER), printer.ranges(term)
    return f"{text}, where {ranges}" if ranges else text


def symbols_in(term: Term) -> list[Symbol]:
    """The symbols that the term mentions, as they first appear."""
    heads = (each.head for each in subterms(term) if isinstance(each, Application))
    return list(dict.fromkeys(head for head in heads if isinstance(head, Symbol)))


def letter(variable: Variable) -> str:
    """`epsilon_2` is written ε₂."""
    stem = variable.name.rstrip("0123456789")
    digits = variable.name[len(stem) :].translate(SUBSCRIPTS)
    return _GREEK.get(stem.rstrip("_"), stem.rstrip("_")) + digits


def _range(variable: Variable) -> str:
    """The text ∈ ℤ or ∈ ℝ, for a number whose letter usually stands for the other kind."""
    usual = _USUAL.get(variable.name.rstrip("_0123456789"))
    return f" ∈ {_NUMBERS[variable.sort]}" if {usual, variable.sort} == {INT, REAL} else ""


def _spelled_out(symbols: list[Symbol]) -> list[Symbol]:
    """The symbols to print by name: their template is missing, ambiguous or hides an argument."""
    looks = [(symbol.written, symbol.arguments) for symbol in symbols]
    return [
        symbol
        for symbol in symbols
        if symbol.written is None
        or looks.count((symbol.written, symbol.arguments)) > 1
        or any(f"{{{place}}}" not in symbol.written for place in range(len(symbol.arguments)))
    ]


def _named(outer: _Names, new: list[Variable | Symbol]) -> _Names:
    """Distinct variables and symbols never look alike: a later one gets a prime."""
    names = dict(outer)
    for each in new:
        name = letter(each) if isinstance(each, Variable) else each.name
        while name in (*names.values(), "true", "false"):
            name += "′"
        names[each] = name
    return names


def _tightness(template: str) -> int:
    """How tightly a template binds, from what stands outside its brackets."""
    outside, changes = template.format(*"_" * template.count("{")), 1
    while changes:
        outside, changes = re.subn(r"[(\[{⌈][^(\[{⌈]*?[)\]}⌉]", "", outside)
    if re.fullmatch(r"[^ _]*|\|_\|", outside):
        return _ATOM
    return _PREFIX if re.fullmatch(r"\w*\^_", outside) else _RELATION


class Printer:
    """Writes the parts of one term, with the same name for a variable in all of them."""

    def __init__(self, names: _Names, mark: Mark) -> None:
        self.names, self.mark = names, mark

    @classmethod
    def of(cls, term: Term, mark: Mark) -> Self:
        return cls(_named({}, [*_spelled_out(symbols_in(term)), *free_variables(term)]), mark)

    def inside(self, binder: Quantifier) -> Self:
        free = free_variables(binder)
        visible = {
            each: name
            for each, name in self.names.items()
            if isinstance(each, Symbol) or each in free
        }
        return type(self)(_named(visible, list(binder.variables)), self.mark)

    def letters(self, variables: Iterable[Variable]) -> str:
        return ", ".join(self.at(each, _ATOM) + _range(each) for each in variables)

    def ranges(self, term: Term) -> str:
        return self.letters(filter(_range, free_variables(term)))

    def slot(self, argument: Term, before: str, fenced: bool) -> str:
        """An argument in a template, after the words `before`."""
        return self.at(argument, _ARROW if fenced else _ATOM)

    def at(self, term: Term, level: int) -> str:
        text, tightness = self.form(term)
        return text if tightness >= level else f"({text})"

    def listed(self, terms: list[Term] | tuple[Term, ...]) -> str:
        return ", ".join(self.at(term, _ARROW) for term in terms)

    def form(self, term: Term) -> tuple[str, int]:
        match term:
            case Variable():
                return self.names[term], _ATOM
            case Constant(value):
                plain = value >= 0 and Fraction(value).denominator == 1
                return str(value).lower().replace("-", "−"), _ATOM if plain else _PRODUCT
            case Quantifier(universal, bound, body):
                inner, sign = self.inside(term), "∀" if universal else "∃"
                return f"{sign}{inner.letters(bound)}. {inner.at(body, _BINDER)}", _BINDER
            case Application(Symbol() as symbol, arguments):
                return self.call(symbol, arguments)
            case Application(str(operator), arguments):
                return self.operation(operator, arguments)
        raise TypeError(f"{term!r} is not a term")

    def call(self, symbol: Symbol, arguments: tuple[Term, ...]) -> tuple[str, int]:
        if symbol.written is None or symbol in self.names:
            name = self.mark(symbol, self.names[symbol])
            return f"{name}({self.listed(arguments)})" if arguments else name, _ATOM
        text, previous = "", ""
        pieces = list(Formatter().parse(symbol.written))
        for place, (words, field, _, _) in enumerate(pieces):
            text += self.mark(symbol, words) if words else ""
            previous += words
            if field is not None:
                following = pieces[place + 1][0] if place + 1 < len(pieces) else ""
                fenced = previous.rstrip()[-1:] in tuple("([⌈,;") and following[:1] in tuple(
                    ")]⌉,;"
                )
                text += self.slot(arguments[int(field)], words, fenced)
                previous = ""
        return text, _tightness(symbol.written)

    def operation(self, operator: str, arguments: tuple[Term, ...]) -> tuple[str, int]:
        match operator, arguments:
            case "to_real", (number,):
                return self.form(number)
            case "to_int", (number,):
                return f"⌊{self.at(number, _ARROW)}⌋", _ATOM
            case "within", (index, count):
                return f"0 ≤ {self.at(index, _SUM)} < {self.at(count, _SUM)}", _RELATION
            case "not", (Application("=", (one, other)),):
                return f"{self.at(one, _SUM)} ≠ {self.at(other, _SUM)}", _RELATION
            case "not" | "-", (only,):
                return ("¬" if operator == "not" else "−") + self.at(only, _PREFIX), _PREFIX
            case "ite", (condition, then, otherwise):
                parts = self.at(condition, _OR), self.at(then, _OR), self.at(otherwise, _BINDER)
                return "if {} then {} else {}".format(*parts), _BINDER
            case "apply", (function, *others):
                if function.sort in (POINT, POINTS, INDICES):
                    return f"{self.at(function, _ATOM)}[{self.listed(others)}]", _ATOM
                is_set = function.sort.result == BOOL and len(others) == 1
                if is_set and not isinstance(function, Variable):
                    return f"{self.at(others[0], _SUM)} ∈ {self.at(function, _SUM)}", _RELATION
                return f"{self.at(function, _ATOM)}({self.listed(others)})", _ATOM
        one, other = arguments
        sign, level = _INFIX[operator]
        if operator == "=" and one.sort == BOOL:
            return f"{self.at(one, _RELATION)} ↔ {self.at(other, _RELATION)}", _ARROW
        if operator in ("div", "mod"):
            return f"{self.at(one, _ATOM)} {sign} {self.at(other, _ATOM)}", level
        chains = level not in (_ARROW, _RELATION)
        first = self.at(one, level if chains else level + 1)
        second = self.at(other, level if level in (_AND, _OR) else level + 1)
        return first + (sign if sign in "·/" else f" {sign} ") + second, level
