"""Concept classes C = ⋃ Cₙ: rectangles, conjunctions, k-CNF and k-term DNF.

Source: Introduction to the PAC Learning Framework, §2 to §6.
"""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from pacspec.concepts import Concept
from pacspec.concepts.boolean import CNF, DNF, Conjunction
from pacspec.concepts.geometric import Rectangle
from pacspec.spaces import Cube, Euclidean, InstanceSpace


@dataclass(frozen=True, kw_only=True)
class ConceptClass:
    """A set Cₙ of concepts over Xₙ, for each n."""

    name: str
    space: Callable[[int], InstanceSpace]
    contains: Callable[[Concept, int], bool | None]
    """Whether a function equals some concept of Cₙ; None if that cannot be told."""
    dimension: int | None = None
    """The only n for which the class has concepts, if there is only one."""
    targets: Callable[[int], Any] | None = None


def _strategies() -> Any:
    return import_module("pacspec.strategies")


RECTANGLES = ConceptClass(
    name="rectangles",
    space=lambda n: Euclidean(2),
    contains=lambda concept, n: isinstance(concept, Rectangle) or None,
    dimension=2,
    targets=lambda n: _strategies().rectangles(),
)
CONJUNCTIONS = ConceptClass(
    name="conjunctions",
    space=Cube,
    contains=lambda concept, n: isinstance(concept, Conjunction) or None,
    targets=lambda n: _strategies().conjunctions(n),
)


def k_cnf(k: int) -> ConceptClass:
    """Conjunctions of clauses with at most k literals each."""
    return ConceptClass(
        name=f"{k}-cnf",
        targets=lambda n: _strategies().k_cnfs(n, k=k),
        space=Cube,
        contains=lambda concept, n: (
            (isinstance(concept, CNF) and all(len(c.literals) <= k for c in concept.clauses))
            or None
        ),
    )


def k_term_dnf(k: int) -> ConceptClass:
    """Disjunctions of at most k terms."""
    return ConceptClass(
        name=f"{k}-term-dnf",
        targets=lambda n: _strategies().k_term_dnfs(n, k=k),
        space=Cube,
        contains=lambda concept, n: (isinstance(concept, DNF) and len(concept.terms) <= k) or None,
    )


THREE_CNF = k_cnf(3)
THREE_TERM_DNF = k_term_dnf(3)
