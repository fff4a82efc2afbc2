"""What the book says of a claim beyond its ledger entry, as plain data that a worker can send.

Lemmas and definitions are keyed by their content, so that every worker gives one the same key.
"""

import functools
import inspect
import pkgutil
import re
from collections import Counter
from collections.abc import Mapping
from typing import Any

from pacproofs import programs
from pacproofs.framework.book.display import (
    condition_of,
    definition_of,
    notation_of,
    parts_of,
    theorem_of,
)
from pacproofs.framework.book.folder import slug
from pacproofs.framework.book.loops import Held, invariants_in, source_of
from pacproofs.framework.book.mathml import LONGEST_PLAIN_LETTER
from pacproofs.framework.book.names import (
    is_working,
    name_of,
    names_of,
    place_of,
    title_of,
    traits_of,
)
from pacproofs.framework.book.notes import notes_on
from pacproofs.framework.book.outline import outline
from pacproofs.framework.book.typesetting import typeset
from pacproofs.framework.claims import Claim
from pacproofs.framework.lemmas import LEMMAS
from pacproofs.framework.sentences import is_axiom, method_of, restated_by, sentence_of
from pacproofs.framework.theorems import (
    definitions_in,
    is_translated,
    operands,
    steps_of,
    symbols_behind,
)
from pacspec.logic import BOOL, INT, REAL, Defined, Term, Theorem, Variable, pac, show, vocabulary
from pacspec.logic.notation import letter, symbols_in
from pacspec.logic.terms import Symbol, subterms

Record = dict[str, Any]


def read(claim: Claim, entry: Mapping[str, Any]) -> Record:
    """The claim's sources, lemmas and symbols. A claim that failed has no proof to show."""
    theorem = claim.establish() if entry["holds"] and claim.evidence == "proved" else None
    invariants, formulas = _read_invariants(theorem) if isinstance(theorem, Theorem) else ([], [])
    return {
        "paragraphs": _paragraphs(claim),
        "invariants": invariants,
        "check": source_of(claim.establish),
        "sources": {name: _source_named(name) for name in entry["code"] + entry["tested_code"]},
        **read_theorem(theorem, *formulas),
    }


def read_theorem(theorem: object, *others: Term) -> Record:
    """A theorem's statement, proof and symbols, with those of `others`. Anything else has none."""
    if not isinstance(theorem, Theorem):
        return {"formula": None, "uses": [], "steps": {}, "mentions": [], "symbols": {}}
    named = list(filter(_is_named, steps_of(theorem)))
    formulas = theorem.formula, *(step.formula for step in named), *others
    symbols = {_anchor(symbol): _symbol(symbol) for symbol in symbols_behind(*formulas)}
    uses, steps = _nearest_named([theorem]), {step["key"]: step for step in map(_step, named)}
    letters = (each for each in subterms(theorem.formula) if isinstance(each, Variable))
    mentioned = {_anchor(x): name for x, name in names_of(symbols_in(theorem.formula)).items()}
    words = (each for each in letters if len(letter(each)) > LONGEST_PLAIN_LETTER)
    mentioned |= {key: letter(each) for each in words if (key := _link(each))}
    return {
        "formula": _checked(theorem.formula),
        "parts": parts_of(theorem.formula, _link),
        "notes": notes_on(theorem.formula),
        "uses": uses,
        "steps": steps,
        "outline": outline(uses, steps),
        "mentions": list(mentioned.items()),
        "symbols": symbols | _LETTERS,
    }


def _paragraphs(claim: Claim) -> list[str]:
    """The claim's summary, divided as its docstring is."""
    written = (inspect.getdoc(claim.establish) or "").split("\n\n")
    paragraphs = [" ".join(each.split()) for each in written]
    return paragraphs if " ".join(paragraphs) == claim.summary else [claim.summary]


def _read_invariants(theorem: Theorem) -> tuple[list[Record], list[Term]]:
    """What is shown at the loops of the code, each thing once, and the formulas among it."""
    held = list(invariants_in(theorem))
    shown = dict.fromkeys(
        (*words, None if formula is None else condition_of(formula, _link))
        for *words, formula in held
    )
    records = [dict(zip(Held._fields, each, strict=True)) for each in shown]
    return records, [each.formula for each in held if each.formula is not None]


def _checked(formula: Term, own: Symbol | None = None) -> str:
    """The formula sign for sign, but for double negations."""
    names = _renamed(formula)
    if own is not None and is_working(own):
        plain = name_of(own)  # As in its heading.
        names = {x: f"{name} [another]" if name == plain else name for x, name in names.items()}
        names[own] = plain
    return _tidied(typeset(formula, lambda x: None if x is own else _anchor(x), names))


def _tidied(markup: str) -> str:
    """A number stands for a run of primes, and for any prime on a variable of the code."""

    def numbered(found: re.Match[str]) -> str:
        name, primes = found.groups()
        is_plain = len(name) <= LONGEST_PLAIN_LETTER and len(primes) == 1
        return found[0] if is_plain else f"<var>{name}</var><sub>no. {1 + len(primes)}</sub>"

    return re.sub(r"<var>([^<′]+)(′+)</var>", numbered, markup).replace("¬¬", "")


def _renamed(formula: Term) -> dict[Symbol, str]:
    """Other names for namesakes, and for the workings of a translation."""
    symbols = symbols_in(formula)
    shared = Counter(each.name for each in symbols)
    return names_of([each for each in symbols if is_working(each) or shared[each.name] > 1])


def _is_named(theorem: Theorem) -> bool:
    return theorem in LEMMAS or is_axiom(theorem)


def _nearest_named(theorems: list[Theorem]) -> list[str]:
    """The keys of the first lemmas and axioms on the way down from these theorems."""
    reached = list(dict.fromkeys(theorems))
    for step in reached:
        if not _is_named(step):
            reached.extend(each for each in dict.fromkeys(step.premises) if each not in reached)
    return list(dict.fromkeys(_step(step)["key"] for step in reached if _is_named(step)))


@functools.cache
def _step(theorem: Theorem) -> Record:
    uses, formula = _nearest_named(list(theorem.premises)), typeset(theorem.formula, _anchor)
    if is_axiom(theorem):
        (name,) = theorem.axioms
        kind, key = "axiom", slug(name)
    else:
        name = LEMMAS[theorem].name
        kind, key = "lemma", slug(name, formula, uses)
    return {
        "key": key,
        "kind": kind,
        "name": name,
        "title": title_of(name),
        "summary": sentence_of(theorem),
        "method": method_of(theorem),
        "restates": restated_by(theorem),
        "formula": _checked(theorem.formula) if _renamed(theorem.formula) else _tidied(formula),
        "statement": [theorem_of(each, _link) for each in operands(theorem.formula, "and")],
        "uses": uses,
        "is_bookkeeping": kind == "lemma" and _is_bookkeeping(theorem),
        "is_arithmetic": all(each.sort in (BOOL, INT, REAL) for each in subterms(theorem.formula)),
    }


def _is_bookkeeping(lemma: Theorem) -> bool:
    """Whether it belongs to the general means of proving code, and is about no code itself."""
    is_general = LEMMAS[lemma].origin.module.startswith(f"{programs.__name__}.")
    return is_general and not any(map(is_translated, symbols_in(lemma.formula)))


@functools.cache
def _symbol(symbol: Symbol) -> Record:
    record = _entry(name_of(symbol), sentence_of(symbol), "primitive")
    record |= {"name": symbol.name, "traits": traits_of(symbol)}
    if isinstance(symbol, Defined):
        record |= {"formula": _checked(symbol.definition.formula, symbol)}
        record |= {
            "kind": "from code",
            "code": sorted(symbol.code),
            "notation": notation_of(symbol),
        }
        if not (is_translated(symbol) or is_working(symbol)):
            record |= {"kind": "defined", "statement": definition_of(symbol, _link)}
    if is_working(symbol):
        record |= {"kind": "working", "title": ", ".join([name_of(symbol), *place_of(symbol)])}
    return record


def _entry(title: str, sentence: str, kind: str) -> Record:
    nothing: Record = {
        "formula": None,
        "statement": None,
        "notation": None,
        "code": [],
        "traits": [],
    }
    return {"name": title, "title": title, "summary": sentence, "kind": kind, **nothing}


_LETTERS = {
    f"letter-{each.name}": _entry(letter(each), sentence_of(each), "letter")
    for module in (vocabulary, pac)
    for each in vars(module).values()
    if isinstance(each, Variable) and sentence_of(each) != sentence_of(Variable("", each.sort))
}
"""The letters that have a usual meaning, beyond the kind of value that they stand for."""


def _link(thing: Symbol | Variable) -> str | None:
    if isinstance(thing, Symbol):
        return _anchor(thing)
    key = f"letter-{thing.name}"
    return key if key in _LETTERS and _LETTERS[key]["summary"] == sentence_of(thing) else None


@functools.cache
def _anchor(symbol: Symbol) -> str:
    """From the symbol's linked definition. Links to a published book depend on this very hash.

    Symbols that are defined together link to each other, so theirs is from plain text.
    """
    if not isinstance(symbol, Defined):
        return slug(symbol.name, {"name": symbol.name, "formula": None, "code": []})
    formula = symbol.definition.formula
    if is_working(symbol) or _is_defined_with_others(symbol):
        return slug(symbol.name, list(map(_text, symbols_behind(formula))))
    linked = typeset(formula, lambda each: None if each is symbol else _anchor(each))
    return slug(symbol.name, {"name": symbol.name, "formula": linked, "code": sorted(symbol.code)})


def _is_defined_with_others(symbol: Defined) -> bool:
    others = (x for x in definitions_in(symbol.definition.formula) if x is not symbol)
    return any(symbol in symbols_in(x.definition.formula) for x in others if not is_working(x))


@functools.cache
def _text(symbol: Symbol) -> object:
    if not isinstance(symbol, Defined):
        return symbol.name
    return symbol.name, show(symbol.definition.formula), sorted(symbol.code)


@functools.cache
def _source_named(name: str) -> str | None:
    try:
        code = pkgutil.resolve_name(name)
    except (ValueError, ImportError, AttributeError):
        return None
    return source_of(code.fget if isinstance(code, property) else code)
