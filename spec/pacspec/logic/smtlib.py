"""A proof obligation as stand-alone SMT-LIB text. Z3 is given the very text that is exported.

Each variable, symbol and sort gets a numbered name of its own, so that none can be mistaken for
another or for a reserved word. A function sort becomes an uninterpreted sort with an `apply`.
"""

import functools
import re
from collections.abc import Sequence
from fractions import Fraction

from pacspec.logic.terms import (
    BOOL,
    INT,
    REAL,
    Application,
    Constant,
    Quantifier,
    Sort,
    Symbol,
    Term,
    Variable,
    are_alike,
    free_variables,
    subterms,
)

LOGIC = "(set-logic ALL)"
"""The first line of every script."""


def script(formulas: Sequence[Term]) -> str:
    """Text that is unsatisfiable only if the formulas cannot all be true."""
    writer = _Writer()
    for formula in formulas:
        for variable in free_variables(formula):
            writer.declare(variable, variable.name, (), variable.sort)
    assertions = [f"(assert {writer.term(formula)})" for formula in formulas]
    return "\n".join([LOGIC, *writer.declarations, *assertions, "(check-sat)", ""])


class _Writer:
    def __init__(self) -> None:
        self.names: dict[object, str] = {BOOL: "Bool", INT: "Int", REAL: "Real"}
        self.declarations: list[str] = []
        self.written: dict[Term, str] = {}

    def name(self, thing: object, hint: str) -> str:
        if thing not in self.names:
            self.names[thing] = f"{_word(hint)}.{len(self.names)}"
        return self.names[thing]

    def sort(self, sort: Sort) -> str:
        if sort not in self.names:
            self.declarations.append(f"(declare-sort {self.name(sort, sort.name)} 0)")
        return self.names[sort]

    def declare(self, thing: object, hint: str, arguments: Sequence[Sort], result: Sort) -> str:
        if thing not in self.names:
            signature = f"({' '.join(map(self.sort, arguments))}) {self.sort(result)}"
            self.declarations.append(f"(declare-fun {self.name(thing, hint)} {signature})")
        return self.names[thing]

    def term(self, term: Term) -> str:
        """A term has the same text wherever it stands, so it is written once."""
        if (text := self.written.get(term)) is not None:
            return text
        if isinstance(term, Application):
            head, arguments = term.head, term.arguments
            if isinstance(head, Symbol):
                head = self.declare(head, head.name, head.arguments, term.sort)
            elif head == "apply":
                sort = arguments[0].sort
                head = self.declare((head, sort), head, (sort, *sort.arguments), term.sort)
            parts = list(map(self.term, arguments))
            if head == "within":
                text = "(and (>= {0} 0) (< {0} {1}))".format(*parts)
            else:
                text = f"({head} {' '.join(parts)})" if parts else head
        elif isinstance(term, Variable):
            text = self.name(term, term.name)
        elif isinstance(term, Constant):
            text = _constant(term.value)
        elif isinstance(term, Quantifier):
            bound = (f"({self.term(each)} {self.sort(each.sort)})" for each in term.variables)
            kind = "forall" if term.universal else "exists"
            text = f"({kind} ({' '.join(bound)}) {self.body(term)})"
        else:
            raise TypeError(f"{term!r} is not a term")
        self.written[term] = text
        return text

    def body(self, quantifier: Quantifier) -> str:
        """A definition is unfolded where its left side occurs, and t = t → B is used where t does.

        These hints change no meaning.
        """
        match quantifier.body:
            case Application("=>", (Application("=", (Application() as left, right)), body)) if (
                are_alike(left, right)
            ):
                pass
            case Application("=", (Application() as left, _)) as body:
                pass
            case _:
                return self.term(quantifier.body)
        heads = {each.head for each in subterms(left) if isinstance(each, Application)}
        plain = all(isinstance(head, Symbol) or head == "apply" for head in heads)
        if quantifier.universal and plain and set(quantifier.variables) <= {*free_variables(left)}:
            return f"(! {self.term(body)} :pattern ({self.term(left)}))"
        return self.term(body)


@functools.cache
def _word(hint: str) -> str:
    return re.sub("[^A-Za-z0-9]+", "_", hint).lstrip("_0123456789")[:40] or "x"


def _constant(value: bool | int | Fraction) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if value < 0:
        return f"(- {_constant(-value)})"
    if isinstance(value, int):
        return str(value)
    return (
        f"{value}.0" if value.denominator == 1 else f"(/ {value.numerator}.0 {value.denominator}.0)"
    )
