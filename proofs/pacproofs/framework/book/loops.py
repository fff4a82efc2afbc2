"""The invariants with which a theorem's loops were proved, and where in the code they belong."""

import inspect
import textwrap
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from pacproofs.framework.book.names import in_words, subject_of
from pacproofs.framework.lemmas import LEMMAS
from pacproofs.framework.theorems import steps_of
from pacproofs.programs.invariants import PROVED_LOOPS, OnTerms
from pacspec.logic import Term, Theorem


class Held(NamedTuple):
    """One predicate of an invariant. `place` is a function's name, and a line of its source."""

    place: str
    subject: str
    """What the lemma that proves it is about, since several learners may share one loop."""
    text: str
    python: str | None
    """Its source, if it is written in Python."""
    formula: Term | None
    """Its formula, if it is written in the logic."""


def invariants_in(theorem: Theorem) -> Iterator[Held]:
    steps = steps_of(theorem)
    subjects = dict.fromkeys(steps, "")
    for step in steps:
        own = subject_of(LEMMAS[step].name) if step in LEMMAS else subjects[step]
        subjects |= {each: subjects[each] or own for each in step.premises}
    for step in filter(PROVED_LOOPS.__contains__, steps):
        loop, formulas = PROVED_LOOPS[step]
        function, code = loop.details.function, loop.details.function.__code__
        line = loop.details.node.lineno - code.co_firstlineno + 1
        place = f"{function.__module__}.{code.co_qualname}, line {line}"
        for predicate, formula in formulas.items():
            if isinstance(predicate, OnTerms):
                yield Held(place, subjects[step], _words_of(predicate.build), None, formula)
            else:
                yield Held(place, subjects[step], _words_of(predicate), source_of(predicate), None)


def source_of(code: Any) -> str | None:
    try:
        return textwrap.dedent(inspect.getsource(code))
    except (OSError, TypeError):
        return None


def _words_of(predicate: Callable[..., Any]) -> str:
    """The first paragraph of its docstring, or else its name as a sentence."""
    if words := inspect.getdoc(predicate):
        return " ".join(words.partition("\n\n")[0].split())
    name = getattr(predicate, "__name__", "")
    words = in_words(name) if name.isidentifier() else "this predicate holds"
    return f"{words[:1].upper()}{words[1:]}."
