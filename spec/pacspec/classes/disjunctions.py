"""The class of disjunctions: CNFs of one clause. False has size 0, and true, x1 ∨ ¬x1, size 2."""

from typing import TYPE_CHECKING

from pacspec._compute.minimisers.normal_forms import FormLimits
from pacspec.classes.boolean import Disjunction
from pacspec.classes.conjunctions import conjunctions
from pacspec.schemes.normal_forms import OnePart

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy


def disjunctions(n: int) -> "SearchStrategy[Disjunction]":
    """Disjunctions over x1 to xn, among them true and false."""
    return conjunctions(n).map(lambda term: Disjunction(~each for each in term.literals))


DISJUNCTIONS = OnePart("disjunctions", FormLimits(dnf=False, most=1)).concept_class(disjunctions)
"""The class of ORs of literals over {0,1}ⁿ, with true and false."""
