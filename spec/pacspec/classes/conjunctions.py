"""The class of conjunctions: DNFs of one term. True has size 0, and false, as x1 ∧ ¬x1, size 2.

Source: Introduction to the PAC Learning Framework, §4.
"""

from typing import TYPE_CHECKING

from pacspec._compute.minimisers.normal_forms import FormLimits
from pacspec.classes.boolean import Conjunction
from pacspec.schemes.normal_forms import OnePart

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy


def conjunctions(n: int) -> "SearchStrategy[Conjunction]":
    """Conjunctions over x1 to xn, among them true and false."""
    from pacspec._compute.generators import literal_sets, mostly

    return mostly(literal_sets(n, 0, n).map(Conjunction), Conjunction.of(1, -1))


CONJUNCTIONS = OnePart("conjunctions", FormLimits(dnf=True, most=1)).concept_class(conjunctions)
"""The class of ANDs of literals over {0,1}ⁿ, with true and false."""
