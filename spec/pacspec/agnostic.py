"""Agnostic learning: the labels are arbitrary, and h must be within ε of the best concept of C.

This is the worked example of a new definition. It uses only what `pacspec` exports.

Source: Kearns, Schapire and Sellie, Toward Efficient Agnostic Learning (1994).
"""

import functools
import itertools
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from pacspec.classes.boolean import DNF, Conjunction, Literal
from pacspec.definitions import FINAL, StatedLoss
from pacspec.model.concept_classes import ConceptClass
from pacspec.model.concepts import Concept, Example, is_consistent
from pacspec.model.instances import Instance
from pacspec.model.spaces import Cube, Point
from pacspec.oracles.access import Access, lazily

MOST_BITS = 3
"""A cube of n bits has 2^(2ⁿ) functions: 256 at this n, and 65,536 at the next."""


@functools.cache
def concepts_of(concepts: ConceptClass, n: int) -> tuple[Concept, ...]:
    """Each concept of Cₙ once, found by trying every function on a cube of up to 3 bits."""
    if concepts.space(n) != Cube(n) or n > MOST_BITS:
        raise ValueError(f"{concepts.name} can be listed only on a cube of up to {MOST_BITS} bits")
    terms = [Conjunction(Literal(i, bit == 1) for i, bit in enumerate(x)) for x in Cube(n)]
    tables = itertools.product((0, 1), repeat=len(terms))
    functions = [DNF(itertools.compress(terms, table)) for table in tables]
    answers = [concepts.contains(function, n) for function in functions]
    if None in answers:
        raise ValueError(f"{concepts.name} cannot be listed: its `contains` leaves some undecided")
    return tuple(itertools.compress(functions, answers))


def _law(target: Concept, point: Point, choices: Mapping[str, Any]) -> dict[int, Fraction]:
    """`labels` is a table of P[y = 1 | x]. The target labels only the points that it leaves out."""
    chance = Fraction(choices.get("labels", {}).get(tuple(point), int(target(point))))
    return {1: chance, 0: 1 - chance}


def excess_error(hypothesis: Concept, instance: Instance) -> Fraction:
    """P[h(x) ≠ y], less the least that a concept of Cₙ achieves."""
    examples = ARBITRARY_LABELS.examples(instance)
    if examples is None:
        raise ValueError("the best concept is found only where the support can be listed")

    def error(concept: Concept) -> Fraction:
        wrong = (mass for each, mass in examples.items() if not is_consistent(concept, [each]))
        return sum(wrong, Fraction(0))

    # No function beats the likelier label of each point, so a target that gives it is a best one.
    target = instance.target
    likeliest = all(
        mass <= examples.get(Example(x, target(x)), 0) for (x, _), mass in examples.items()
    )
    rivals = [target] if likeliest else concepts_of(instance.concepts, instance.n)
    return error(hypothesis) - min(map(error, rivals))


def _objection(instance: Instance) -> str | None:
    if not isinstance(instance.choices.get("labels", {}), Mapping):
        return "`labels` is a table from points to the chance of the label 1"
    try:
        excess_error(instance.target, instance)
    except ValueError as problem:
        return str(problem)
    return None


def _hard_labels(instance: Instance) -> dict[str, dict[str, Any]]:
    points, target = instance.distribution.atoms() or {}, instance.target
    tables = {
        "the target's labels": {},
        "a fifth of the labels flipped": {x: "4/5" if target(x) else "1/5" for x in points},
        "the opposite labels": {x: 1 - int(target(x)) for x in points},
        "labels by parity": {x: sum(map(bool, x)) % 2 for x in points},
    }
    return {name: {"labels": table} for name, table in tables.items()}


ARBITRARY_LABELS = Access(
    name="arbitrary-labels",
    law=_law,
    parameters=("labels",),
    objection=_objection,
    hard_choices=_hard_labels,
    formula=lazily("pacspec.logic.agnostic:ARBITRARY_LABELS"),
)

AGNOSTIC = replace(
    FINAL,
    name="agnostic",
    tells_size=False,
    oracle=ARBITRARY_LABELS,
    loss=StatedLoss(excess_error, formula=lazily("pacspec.logic.agnostic:EXCESS_ERROR")),
)
"""Agnostic learning: under arbitrary labels, err at most ε more than the best concept does."""
