"""The classes k-CNF and k-term DNF, written as formulas and measured in literals.

Source: Introduction to the PAC Learning Framework, §5 and §6.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING, Any

from pacspec._compute.minimisers.normal_forms import FormLimits
from pacspec.classes.boolean import CNF, DNF, Conjunction, Disjunction
from pacspec.model.concept_classes import ConceptClass
from pacspec.schemes.normal_forms import NormalForms

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy


def k_cnf(k: int) -> ConceptClass:
    """Conjunctions of clauses with at most k literals each."""
    return _class(f"{k}-cnf", FormLimits(dnf=False, widest=_positive(k)), k_cnfs, k)


def k_term_dnf(k: int) -> ConceptClass:
    """Disjunctions of at most k terms."""
    return _class(f"{k}-term-dnf", FormLimits(dnf=True, most=_positive(k)), k_term_dnfs, k)


def k_cnfs(n: int, *, k: int = 3) -> "SearchStrategy[CNF]":
    """k-CNF formulas over x1 to xn, among them true and false."""
    from hypothesis import strategies as st

    from pacspec._compute.generators import literal_sets, mostly

    clauses = (literal_sets(n, min(_positive(k), n), k) | literal_sets(n, 1, k)).map(Disjunction)
    return mostly(st.lists(clauses, max_size=2 * n).map(CNF), CNF([Disjunction()]))


def k_term_dnfs(n: int, *, k: int = 3) -> "SearchStrategy[DNF]":
    """DNF formulas of at most k terms over x1 to xn, among them true and false."""
    from hypothesis import strategies as st

    from pacspec._compute.generators import literal_sets, mostly

    terms = st.lists(literal_sets(n, 1, n).map(Conjunction), min_size=1, max_size=_positive(k))
    return mostly(terms.map(DNF), DNF(), DNF([Conjunction()]))


@cache
def _class(name: str, shape: FormLimits, targets: Callable[..., Any], k: int) -> ConceptClass:
    """Cached, so that the same k gives the same class."""
    return NormalForms(name, shape).concept_class(partial(targets, k=k))


def _positive(k: int) -> int:
    if isinstance(k, bool) or not isinstance(k, int) or k < 1:
        raise ValueError(f"k must be a whole number of at least 1, not {k!r}")
    return k


THREE_CNF = k_cnf(3)
"""The class of ANDs of clauses of at most three literals, over {0,1}ⁿ."""

THREE_TERM_DNF = k_term_dnf(3)
"""The class of ORs of at most three conjunctions, over {0,1}ⁿ."""
