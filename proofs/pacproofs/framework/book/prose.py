"""A statement in words and mathematics.

A line holds at most one quantifier or connective, so it can be read in only one way. Anything more
becomes rows, with a word in the margin and a rule that shows how far that word reaches.
"""

from collections.abc import Iterator, Mapping, Sequence

from pacproofs.framework.book.markup import finished, length, linked, sign, with_punctuation, words
from pacproofs.framework.book.mathml import LOOSE, RELATIONS, SET, Writer
from pacproofs.framework.book.phrases import phrase_of
from pacproofs.framework.book.statements import Chain, For, If, Joined, Letter, Statement
from pacspec.logic import BOOL, INT, REAL, Term, Variable, pac, vocabulary
from pacspec.logic.axioms import is_distribution
from pacspec.logic.terms import free_variables

LINE = 70
"""Clauses share a line while they have at most this many characters together."""

_NOUNS = {
    BOOL: "truth value",
    INT: "integer",
    REAL: "real",
    vocabulary.POINT: "real sequence",
    vocabulary.REGION: "set",
    vocabulary.DISTRIBUTION: "set function",
    vocabulary.OUTCOME: "outcome",
    vocabulary.EVENT: "event",
    vocabulary.POINTS: "list of points",
    vocabulary.INDICES: "set of integers",
    vocabulary.CONCEPTS: "class",
    vocabulary.REGIONS: "sequence of sets",
    pac.C.sort: "sequence of classes",
    pac.L.sort: "learner",
    pac.M.sort: "sample size",
    pac.output.sort: "random hypothesis",
}
_USUAL_NOUNS = {
    (vocabulary.POINT, "x"): "point",
    (vocabulary.POINT, "y"): "point",
    (vocabulary.POINT, "z"): "point",
    (vocabulary.REGION, "c"): "concept",
    (vocabulary.REGION, "h"): "concept",
    (vocabulary.INDICES, "ys"): "list of labels",
}
"""A noun names all the values of a sort. Some letters have the textbook's noun for that sort."""

_Needs = Mapping[Variable, Sequence[Variable]]
"""For each name, the letters of the term that it stands for."""


def in_prose(statement: Statement, writer: Writer) -> str:
    """Escaped HTML."""
    return with_punctuation(_block(statement, writer, {}, is_whole=True))


def _block(statement: Statement, writer: Writer, needs: _Needs, *, is_whole: bool = False) -> str:
    if (clause := _clause(statement, writer)) is not None:
        return clause
    match statement:
        case For():
            return _quantified(statement, writer, needs, is_whole)
        case If(premises, conclusion):
            given, then = _lines(premises, "and", writer, needs), _clause(conclusion, writer)
            is_short = then is not None and length(given[0] + then) <= LINE
            if is_short and len(given) == 1 and all(map(_is_clause, premises)):
                return f"{'If' if is_whole else 'if'} {given[0]}, then {then}"
            return _rows([*_headed("if", "and", given), *_under("then", conclusion, writer, needs)])
        case Joined("not", (only,)):
            return "it is not true that" + _indented(_block(only, writer, needs))
        case Joined("=", (one, other)):
            left, right = _block(one, writer, needs), _block(other, writer, needs)
            if _is_clause(one) and _is_clause(other):
                return f"{left} <b>if and only if</b> {right}"
            first = left if _is_clause(one) else _indented(left)
            return f"{first} <b>if and only if</b>{_indented(right)}"
        case Joined(connective, parts):
            lines = _lines(parts, connective, writer, needs)
            return _rows(_headed("", connective, lines)) if len(lines) > 1 else lines[0]
    raise TypeError(f"{statement!r} is not a statement")


def _quantified(statement: For, writer: Writer, needs: _Needs, is_whole: bool) -> str:
    in_sight = list(_variables_in(statement))
    for each in in_sight:
        in_sight += needs.get(each, ())
    bound = [*(x.variable for x in statement.letters), *(name for name, _ in statement.names)]
    writer = writer.binding(bound, set(in_sight))
    needs = {**needs, **{name: list(free_variables(term)) for name, term in statement.names}}
    shown = _block(statement.body, writer, needs)
    is_line = _is_clause(statement.body) and not is_whole
    if statement.names:
        meanings = [_meaning(name, term, writer) for name, term in statement.names]
        shown = f"<div>{shown} </div>" + _rows(_headed("where", "and", meanings))
    if not statement.letters:
        return shown
    start = ("For " if is_whole else "for ") + ("every" if statement.is_universal else "some")
    letters = _letters(statement.letters, writer)
    if is_line and not statement.names and length(letters + shown) <= LINE:
        return f"{shown} {start} {letters}"
    return f"{start} {letters}:{_indented(shown)}"


def _letters(letters: Sequence[Letter], writer: Writer) -> str:
    """A noun serves the next letter too, but not in "a, b > 0", which seems to limit both."""
    shown, before = [], None
    for each in letters:
        noun = _noun(each, writer)
        kind = noun, each.condition is None and each.space is None
        shown.append(("" if kind == before else f"{noun} ") + _letter(each, writer))
        before = kind
    return _listed(shown, "and")


def _noun(letter: Letter, writer: Writer) -> str:
    if letter.is_distribution:
        return linked("distribution", writer.anchor(is_distribution))
    sort, stem = letter.variable.sort, letter.variable.name.rstrip("_0123456789")
    noun = _USUAL_NOUNS.get((sort, stem)) or _NOUNS.get(sort)
    return noun or ("value" if sort.result is None else "function")


def _letter(letter: Letter, writer: Writer) -> str:
    if letter.condition is not None:
        return _block(letter.condition, writer, {})
    over = "" if letter.space is None else words(" over ") + writer.at(letter.space, SET)
    return finished(writer.letter(letter.variable, is_linked=True) + over)


def _meaning(name: Variable, term: Term, writer: Writer) -> str:
    between = words(" is ") if phrase_of(term) else sign("=")
    return finished(
        writer.letter(name) + between + writer.at(term, LOOSE if phrase_of(term) else SET)
    )


def _is_clause(statement: Statement) -> bool:
    return isinstance(statement, Term | Chain)


def _clause(statement: Statement, writer: Writer) -> str | None:
    """A statement that has no quantifier or connective in words."""
    match statement:
        case Term():
            return finished(writer.at(statement, LOOSE))
        case Chain((first, *others), relations):
            links = zip(relations, others, strict=True)
            rest = (sign(RELATIONS[relation]) + writer.at(term, SET) for relation, term in links)
            return finished(writer.at(first, SET) + "".join(rest))
    return None


def _lines(parts: Sequence[Statement], word: str, writer: Writer, needs: _Needs) -> list[str]:
    """Short clauses of plain mathematics share a line, and any other part has its own."""
    lines: list[list[str]] = []
    has_room = False
    for part in parts:
        shown = _block(part, writer, needs)
        is_plain = _is_clause(part) and "</math> " not in shown and shown.endswith("</math>")
        if has_room and is_plain and length("".join(lines[-1]) + shown) <= LINE:
            lines[-1].append(shown)
        else:
            lines.append([shown])
        has_room = is_plain
    return [f" {word} ".join(each) if word == "or" else _listed(each, word) for each in lines]


def _under(word: str, part: Statement, writer: Writer, needs: _Needs) -> list[tuple[str, str]]:
    is_conjunction = isinstance(part, Joined) and part.connective == "and"
    parts = part.parts if isinstance(part, Joined) and is_conjunction else [part]
    return _headed(word, "and", _lines(parts, "and", writer, needs))


def _headed(first: str, others: str, lines: Sequence[str]) -> list[tuple[str, str]]:
    return [(others if place else first, line) for place, line in enumerate(lines)]


def _listed(items: Sequence[str], word: str) -> str:
    return f"{', '.join(items[:-1])} {word} {items[-1]}" if len(items) > 1 else items[0]


def _rows(rows: Sequence[tuple[str, str]]) -> str:
    cells = "".join(f"<b>{word} </b><div>{content} </div>" for word, content in rows)
    return f'<div class="clauses">{cells}</div>'


def _indented(content: str) -> str:
    return f' <div class="scope">{content} </div>'


def _variables_in(statement: Statement | None) -> Iterator[Variable]:
    inside: Sequence[Statement | None] = ()
    match statement:
        case Term():
            yield from free_variables(statement)
        case Chain(parts, _) | Joined(_, parts):
            inside = parts
        case If(premises, conclusion):
            inside = *premises, conclusion
        case For(_, letters, body, names):
            conditions = (part for each in letters for part in (each.condition, each.space))
            inside = body, *conditions, *(term for _, term in names)
    for each in inside:
        yield from _variables_in(each)
