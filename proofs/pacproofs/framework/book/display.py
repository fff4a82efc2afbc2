"""A theorem or a definition as the textbook would set it, as plain data for the templates."""

import functools
from collections.abc import Callable, Collection
from typing import Any

from pacproofs.framework.book.mathml import Writer
from pacproofs.framework.book.names import is_working, names_of
from pacproofs.framework.book.phrases import says_that_code_returns
from pacproofs.framework.book.prose import in_prose
from pacproofs.framework.book.statements import (
    Statement,
    closed_statement,
    open_statement,
    width_of,
)
from pacproofs.framework.theorems import is_translated, operands
from pacspec.logic import INT, REAL, Defined, Term, Variable
from pacspec.logic.notation import Printer, symbols_in
from pacspec.logic.terms import Application, Quantifier, Symbol, free_variables, subterms
from pacspec.logic.vocabulary import EVENT, POINT

Anchor = Callable[[Symbol | Variable], str | None]

SHORT_DEFINITION = 110
"""A definition of up to this many characters, about two lines, stands beside a theorem."""


def parts_of(formula: Term, anchor: Anchor) -> list[dict[str, Any]]:
    """A theorem's conjuncts, each with the short definitions that it needs.

    Those that only say that some code ends are marked, unless the theorem says nothing else.
    """
    parts = operands(formula, "and")
    is_mixed = not all(map(_is_about_code, parts))
    return [
        {
            "text": theorem_of(part, anchor),
            "definitions": [definition_of(each, anchor) for each in _explained(part)],
            "is_about_code": is_mixed and _is_about_code(part),
        }
        for part in parts
    ]


def theorem_of(formula: Term, anchor: Anchor) -> str:
    """That the formula holds for every value of its free letters, as HTML."""
    return _written(closed_statement(formula), formula, anchor, ())


def condition_of(formula: Term, anchor: Anchor) -> str:
    """The formula about some values of its free letters, as HTML."""
    return _written(open_statement(formula), formula, anchor, free_variables(formula))


def definition_of(symbol: Defined, anchor: Anchor) -> str:
    formula = symbol.definition.formula
    statement = open_statement(formula, [symbol])
    return _written(statement, formula, anchor, free_variables(formula), defined=symbol)


def notation_of(symbol: Symbol) -> str | None:
    """A defined symbol at its own letters, if a statement does not show it by its name."""
    if not isinstance(symbol, Defined) or symbol.written is None:
        return None
    calls = (each for each in subterms(symbol.definition.formula) if isinstance(each, Application))
    call = [each for each in calls if each.head is symbol][-1]
    return condition_of(call, lambda _: None)


def _written(
    statement: Statement,
    formula: Term,
    anchor: Anchor,
    free: Collection[Variable],
    defined: Symbol | None = None,
) -> str:
    symbols = symbols_in(formula)
    by_name = Printer.of(formula, lambda _, text: text).names
    unclear = {each for each in symbols if each.written and each in by_name}
    writer = Writer(anchor, names_of(symbols), unclear, {}, defined)
    return in_prose(statement, writer.binding(free, ()))


def _is_about_code(part: Term) -> bool:
    """Whether it concludes that some code ends, and at most how often that code calls an oracle."""
    match part:
        case Quantifier(True, _, inner) | Application("=>", (_, inner)):
            return _is_about_code(inner)
    first, *others = operands(part, "and")
    head = getattr(first, "head", None)
    is_safety = isinstance(head, Symbol) and says_that_code_returns(head)
    return is_safety and all(map(_is_a_count, others))


def _is_a_count(term: Term) -> bool:
    match term:
        case Application("=" | "<=", (Application(Symbol() as symbol, _), _)):
            return symbol.result == INT and is_translated(symbol)
    return False


def _explained(part: Term) -> list[Defined]:
    """The numbers and events that have only a name, and a definition by one short formula."""
    found: list[Defined] = []
    for formula in (formulas := [part]):
        for symbol in symbols_in(formula):
            if isinstance(symbol, Defined) and symbol not in found and _is_simple(symbol):
                found.append(symbol)
                formulas.append(symbol.definition.formula)
    return found


@functools.cache
def _is_simple(symbol: Defined) -> bool:
    if symbol.written or symbol.code or is_working(symbol) or is_translated(symbol):
        return False
    formula, value = symbol.definition.formula, symbol.result
    while value.result is not None and value not in (EVENT, POINT):
        value = value.result
    heads = [each.head for each in subterms(formula) if isinstance(each, Application)]
    is_plain = heads[0] == "=" and "ite" not in heads and width_of(formula) <= SHORT_DEFINITION
    return is_plain and value in (INT, REAL, EVENT)
