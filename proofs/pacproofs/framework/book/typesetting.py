"""The checked formula as HTML: the notation of `show`, in rows if it is long."""

import html
import re
from collections.abc import Callable, Iterator, Mapping

from pacproofs.framework.theorems import operands
from pacspec.logic import BOOL, Term, Variable, show
from pacspec.logic.notation import Printer
from pacspec.logic.terms import Application, Quantifier, Symbol
from pacspec.logic.vocabulary import INDICES, POINT, POINTS

LINE = 64
"""A formula of more characters than this is split at its main connective."""

LONGEST_SUBSCRIPT = 12

# Private characters stand for tags until the text has been escaped.
_TAGS = ("<var>", "</var>", "<sup>", "</sup>", "<sub>", "</sub>", "</a>")
_STAND_INS = {tag: chr(0xE000 + place) for place, tag in enumerate(_TAGS)}
_RESTORE = {ord(character): tag for tag, character in _STAND_INS.items()}
_LINK = "\ue010"

_Row = tuple[str, str]


def typeset(
    formula: Term, anchor: Callable[[Symbol], str | None], names: Mapping[Symbol, str] | None = None
) -> str:
    """Escaped HTML. `anchor` gives a symbol's place on the page of definitions, if it has one.

    `names` are for the symbols that are not to be written by their own.
    """

    def link(symbol: Symbol, words: str) -> str:
        words = words.removesuffix("^")
        name, place = words.strip(" ()[],;"), anchor(symbol)
        name = words if words == (names or {}).get(symbol) else name
        if not name or place is None:
            return words
        return words.replace(name, f"{_LINK}{place}{_LINK}{name}{_STAND_INS['</a>']}", 1)

    printer = _Typesetter.of(formula, link)
    printer.names |= {each: name for each, name in (names or {}).items() if each in printer.names}
    rows = list(_rows(printer, formula))
    if ranges := printer.ranges(formula):
        rows.append(("where", _escaped(ranges)))
    return _block(rows)


class _Typesetter(Printer):
    def form(self, term: Term) -> tuple[str, int]:
        text, tightness = super().form(term)
        match term:
            case Variable():
                text = _tagged("var", text)
            case Application("apply", (Variable() as sequence, index)):
                is_short = len(show(index)) <= LONGEST_SUBSCRIPT
                if is_short and sequence.sort in (POINT, POINTS, INDICES):
                    text = self.form(sequence)[0] + _tagged("sub", self.form(index)[0])
        return text, tightness

    def slot(self, argument: Term, before: str, fenced: bool) -> str:
        if before.endswith("^"):
            return _tagged("sup", self.form(argument)[0])
        return super().slot(argument, before, fenced)


def _rows(printer: Printer, term: Term) -> Iterator[_Row]:
    """Each row is a word for the margin, and what that word governs."""
    match None if _fits(term) else term:
        case Quantifier(True, bound, body) as binder:
            inner = printer.inside(binder)
            yield "for all", _escaped(inner.letters(bound))
            is_implication = isinstance(body, Application) and body.head == "=>"
            yield from _rows(inner, body) if is_implication else _under("", inner, body)
        case Quantifier(False, bound, body) as binder:
            inner = printer.inside(binder)
            yield "for some", _escaped(inner.letters(bound))
            yield from _under("", inner, body)
        case Application("=>", (premise, conclusion)):
            yield from _under("if", printer, premise)
            yield from _under("then", printer, conclusion)
        case Application("and", _):
            yield from _under("", printer, term)
        case Application("or", _):
            for place, part in enumerate(operands(term, "or")):
                yield "or" if place else "", _nested(printer, part)
        case Application("ite", parts):
            for word, part in zip(("if", "then", "else"), parts, strict=True):
                yield word, _nested(printer, part)
        case Application("=", (one, other)):
            yield "", _nested(printer, one)
            yield "iff" if one.sort == BOOL else "=", _nested(printer, other)
        case _:
            yield "", _escaped(printer.form(term)[0])


def _under(word: str, printer: Printer, term: Term) -> Iterator[_Row]:
    """The term's conjuncts, as many to a row as fit."""
    lines: list[Term] = []
    for part in operands(term, "and"):
        if lines and _fits(lines[-1] & part):
            lines[-1] &= part
        else:
            lines.append(part)
    for place, line in enumerate(lines):
        yield "and" if place else word, _nested(printer, line)


def _nested(printer: Printer, term: Term) -> str:
    return _block(list(_rows(printer, term)))


def _block(rows: list[_Row]) -> str:
    if len(rows) == 1 and not rows[0][0]:
        return rows[0][1]
    cells = "".join(f"<b>{word} </b><div>{content} </div>" for word, content in rows)
    return f'<div class="rows">{cells}</div>'


def _fits(term: Term) -> bool:
    return len(show(term)) <= LINE


def _tagged(tag: str, text: str) -> str:
    return _STAND_INS[f"<{tag}>"] + text + _STAND_INS[f"</{tag}>"]


def _escaped(text: str) -> str:
    """No line breaks beside a relation, a plus or a minus."""
    text = re.sub(r"(?<=[=≠<>≤≥∈+−]) | (?=[=≠<>≤≥∈+−])", "\N{NO-BREAK SPACE}", text)
    tagged = html.escape(text).translate(_RESTORE)
    return re.sub(rf"{_LINK}([\w-]+){_LINK}", r'<a href="definitions.html#\1">', tagged)
