"""Explanations that a page adds, where a claim uses a term or a convention that needs one."""

import re
from collections.abc import Iterator

from pacproofs.framework.book.names import name_of
from pacproofs.framework.theorems import definitions_in, operands
from pacspec.logic import Term, Variable, pac
from pacspec.logic.terms import Application, Constant, subterms
from pacspec.logic.vocabulary import CONCEPTS

_TERMS = {
    r"\bTake I\b": "“Take I” is the notes' first definition of PAC learning. The learner is not"
    " told the size of the target, and its hypothesis must lie in the concept class.",
    r"\bTake II\b": "“Take II” is the notes' second definition of PAC learning. The learner is told"
    " n and size(c), and its hypothesis must lie in the concept class.",
    "the formal definition is the Python one": "PAC learning is defined twice: as the formula in"
    " the theorems, and as the Python `Definition` that judges learners. Tests compare the two on"
    " small finite cases. No proof shows that they agree.",
    "a bound is rounded up rightly": "Python turns a sample bound into a whole number of examples"
    " by interval arithmetic. The proofs take that number to be the bound's ceiling.",
}

_PLACE_OF_THE_SIZE = 3
"""Among the arguments of `pac.run`: after the learner, its sample size and n."""


def terms_in(text: str) -> list[str]:
    """An explanation of each of our terms that the text uses."""
    return [words for pattern, words in _TERMS.items() if re.search(pattern, text)]


def notes_on(formula: Term) -> list[str]:
    """What a reader of the statement could not tell without opening its definitions."""
    return list(dict.fromkeys([*_classes_of_one_dimension(formula), *_sizes_not_told(formula)]))


def _classes_of_one_dimension(formula: Term) -> Iterator[str]:
    for symbol in (each for each in definitions_in(formula) if each.result == CONCEPTS):
        match symbol.definition.formula:
            case Application("=", (_, body)):
                for part in operands(body, "and"):
                    match part:
                        case Application("=", (Variable("n"), Constant(only))):
                            name = name_of(symbol).removesuffix(" over")
                            yield (
                                f"The class of {name} is empty unless n = {only}, so what"
                                f" is said of its concepts is about n = {only} alone."
                            )


def _sizes_not_told(formula: Term) -> Iterator[str]:
    for part in subterms(formula):
        if isinstance(part, Application) and part.head is pac.run:
            size = part.arguments[_PLACE_OF_THE_SIZE]
            if isinstance(size, Constant):
                yield (
                    f"The {size.value} that the learner is told only fills the place of size(c):"
                    " here it is not told the size of the target."
                )
