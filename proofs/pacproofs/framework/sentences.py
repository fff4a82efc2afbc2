"""The sentence that the book prints for each symbol, letter, axiom and lemma.

It is the first paragraph of a docstring: the lemma's own, or the one under the statement that
makes the symbol or the axiom. Source code is read only when a sentence is asked for.
"""

import ast
import functools
import inspect
import itertools
import linecache
import re
import warnings
from collections.abc import Iterable
from typing import NamedTuple

from pacproofs.framework.fields import filled
from pacproofs.framework.lemmas import LEMMAS, Lemma
from pacproofs.framework.letters import sentence_of_letter
from pacproofs.framework.theorems import steps_of, symbols_behind
from pacspec.logic import Theorem, Variable, axioms
from pacspec.logic.origins import ORIGINS, Origin, description_of
from pacspec.logic.terms import Symbol

_OUR_PACKAGES = "pacspec", "pacproofs"
_RESTATES = re.compile(r"^Restates `(\w+)`\.$", re.MULTILINE)


class Gap(NamedTuple):
    """Something in the book that has no sentence."""

    file: str
    line: int
    message: str
    is_ours: bool
    """Whether it ships in pacspec, and is not a user's own."""


def sentence_of(thing: Symbol | Variable | Theorem | Lemma) -> str:
    """What it means or states, on one line, or "" if nobody has said.

    A theorem has a sentence if it is an axiom or a lemma. Code in a sentence is in `backticks`.
    """
    if isinstance(thing, Variable):
        return sentence_of_letter(thing)
    sentence = " ".join(_words_of(thing).partition("\n\n")[0].split())
    named = LEMMAS.get(thing) if isinstance(thing, Theorem) else thing
    return filled(sentence, named.call) if isinstance(named, Lemma) else sentence


def method_of(thing: Symbol | Theorem | Lemma) -> str:
    """The paragraphs after the sentence. Those of a lemma say how it is proved."""
    return _RESTATES.sub("", _words_of(thing).partition("\n\n")[2]).strip()


def restated_by(lemma: Theorem) -> list[str]:
    """The lemmas that it says again for its own case. Its docstring says: Restates `name`."""
    return _RESTATES.findall(_words_of(lemma))


def gaps_in(theorem: Theorem) -> list[Gap]:
    """The lemmas, axioms and symbols that the theorem's pages show, and that have no sentence."""
    named = [step for step in steps_of(theorem) if step in LEMMAS or is_axiom(step)]
    symbols = symbols_behind(theorem.formula, *(step.formula for step in named))
    shown: list[Symbol | Theorem] = [*named, *symbols]
    return [_gap(each) for each in shown if not sentence_of(each)]


def refusal_for(gaps: Iterable[Gap]) -> str:
    """Why the book cannot be written, or "" if it can.

    A gap in a user's own proof is only a warning, unless warnings have been made errors.
    """
    fatal = [gap for gap in sorted(set(gaps)) if gap.is_ours or _raises_as_a_warning(gap)]
    lines = (f"\n  {gap.file}:{gap.line}: {gap.message}" for gap in fatal)
    return (
        "no book was written, since some sentences are missing:" + "".join(lines) if fatal else ""
    )


def warn_of(gap: Gap) -> None:
    """Issue a `UserWarning` at the line that lacks the sentence."""
    warnings.warn_explicit(gap.message, UserWarning, gap.file, gap.line)


def _raises_as_a_warning(gap: Gap) -> bool:
    try:
        warn_of(gap)
    except UserWarning:
        return True
    return False


def _gap(thing: Symbol | Theorem) -> Gap:
    remedy = "write a docstring under the statement that makes it"
    if isinstance(thing, Symbol):
        subject, origin = f"the symbol {thing.name}", ORIGINS[thing]
    elif is_axiom(thing):
        subject, origin = f"the axiom {min(thing.axioms)}", _origin_of_axiom(thing)
    else:
        subject, origin = f"the lemma {LEMMAS[thing].name}", LEMMAS[thing].origin
        remedy = "give it a docstring that states its result"
        if LEMMAS[thing].summary:
            remedy = "a «field» of its docstring names an attribute that the argument lacks"
    is_ours = origin.module.partition(".")[0] in _OUR_PACKAGES
    return Gap(origin.file, origin.line, f"{subject} has no sentence: {remedy}", is_ours)


def _words_of(thing: Symbol | Theorem | Lemma) -> str:
    if isinstance(thing, Lemma):
        return thing.summary
    if isinstance(thing, Symbol):
        return description_of(thing) or _docstring_at(ORIGINS[thing])
    if is_axiom(thing):
        return _docstring_at(_origin_of_axiom(thing))
    return LEMMAS[thing].summary if thing in LEMMAS else ""


def is_axiom(theorem: Theorem) -> bool:
    """Whether it is taken on trust, and derived from nothing."""
    return bool(theorem.axioms) and not theorem.premises


def _origin_of_axiom(axiom: Theorem) -> Origin:
    """The line of the file of axioms on which its name stands."""
    strings = (
        each for each in ast.walk(_parsed(axioms.__file__)) if isinstance(each, ast.Constant)
    )
    line = next((each.lineno for each in strings if each.value in axiom.axioms), 0)
    return Origin(axioms.__name__, axioms.__file__, line)


def _docstring_at(origin: Origin) -> str:
    return _docstrings(origin.file).get(origin.line, "")


@functools.cache
def _docstrings(file: str) -> dict[int, str]:
    """For each line of an assignment, the docstring that stands under that assignment."""
    found: dict[int, str] = {}
    for node in ast.walk(_parsed(file)):
        for block in (value for _, value in ast.iter_fields(node) if isinstance(value, list)):
            for statement, following in itertools.pairwise(block):
                match statement, following:
                    case ast.Assign() | ast.AnnAssign(), ast.Expr(ast.Constant(str(words))):
                        lines = range(statement.lineno, (statement.end_lineno or 0) + 1)
                        found |= dict.fromkeys(lines, inspect.cleandoc(words))
    return found


@functools.cache
def _parsed(file: str) -> ast.Module:
    """A file that is gone, or is no longer Python, has no docstrings."""
    try:
        return ast.parse("".join(linecache.getlines(file)))
    except SyntaxError:
        return ast.Module([], [])
