"""Theorem 2: the tightest fit learns rectangles.

The argument itself is in `tight_fits`, and the claim `rectangles-pac` is in `test_geometry`.

Source: Introduction to the PAC Learning Framework, §2.
"""

from dataclasses import replace

import pacspec
from pacproofs.efficiency.workloads import Workload
from pacproofs.framework.lemmas import equal_sets, lemma
from pacproofs.geometry.boxes import BOX, about_the_sides, sides_are_coordinates
from pacproofs.geometry.concepts import labels_as
from pacproofs.geometry.references import tightest_fit_of
from pacproofs.geometry.tight_fits import TightFit, limits, number_in
from pacproofs.programs.invariants import Turn
from pacspec import Rectangle
from pacspec.logic.classes import (
    BOXES,
    RECTANGLES,
    bottom,
    box,
    boxes,
    boxes_over,
    highs,
    left,
    lows,
    rectangle,
    rectangles,
    rectangles_over,
    right,
    top,
)
from pacspec.logic.formulas import choice, implies
from pacspec.logic.kernel import Theorem, define, prove
from pacspec.logic.python.learners import Points, number
from pacspec.logic.terms import Term
from pacspec.logic.vocabulary import a, b, c, i, x

_EDGES = left, right, bottom, top


def _by_side(*values: Term) -> Term:
    """The value for side i, of those for the left, right, bottom and top."""
    return choice(i == 0, values[0], choice(i == 1, values[1], choice(i == 2, *values[2:])))


RECTANGLE = replace(
    BOX,  # It has the sides of a box of two dimensions.
    name="rectangles",
    concepts=RECTANGLES,
    parameters=_EDGES,
    concept=rectangle(*_EDGES),
    count=4,
    limit=_by_side(left, -right, bottom, -top),
    is_empty=(left > right) | (bottom > top),
    at_limits=[limits(0), -limits(1), limits(2), -limits(3)],
    nothing=[1, 0, 1, 0],
    facts=lambda: [
        rectangle,
        *about_the_sides(),
        *(sides_are_coordinates()(j=axis) for axis in (0, 1)),
    ],
)


def _edges(turn: Turn) -> list[Term]:
    return [
        number_in(turn, lambda state: state.left),
        number_in(turn, lambda state: state.right),
        number_in(turn, lambda state: state.bottom),
        number_in(turn, lambda state: state.top),
    ]


@lemma
def python_rectangles_are_the_formal_ones() -> Theorem:
    """A `Rectangle` labels points as the formal one does, even if it is empty or flat."""
    return labels_as(RECTANGLE, Points.of(RECTANGLES, 2), Rectangle, *map(number, _EDGES))


TIGHTEST_FIT = TightFit(name="tightest_fit", shape=RECTANGLE, parameters=_edges)
PROOF = TIGHTEST_FIT.proof()
REFERENCE = tightest_fit_of(
    RECTANGLE, Points.of(RECTANGLES, 2), [x(0), -x(0), x(1), -x(1)], [x(i)], pacspec.RECTANGLES
)
WORKLOAD = Workload("rectangles", lambda n: Rectangle(1, 7, 1, 7))

_pair = define("pair", [a, b], choice(i == 0, a, b), at=[i])
"""The pair (a, b), as a sequence: a in place 0, and b in the others."""


@lemma
def rectangles_are_boxes() -> Theorem:
    """A set is a rectangle exactly when it is a box of two dimensions."""
    plane, written = box(2, lows, highs), rectangle(lows(0), highs(0), lows(1), highs(1))
    same = equal_sets(plane, written, box, rectangle)
    is_box, is_rectangle = BOXES.members(2)(c), RECTANGLES.members(2)(c)
    unfolded = boxes.definition(n=2), boxes_over.definition(n=2)
    from_corners = prove(
        implies(c == rectangle(left, right, bottom, top), is_box),
        same(lows=_pair(left, bottom), highs=_pair(right, top)),
        *unfolded,
        _pair,
    )
    from_sides = prove(implies(c == plane, is_rectangle), same, rectangles, rectangles_over)
    return prove(
        is_rectangle == is_box,
        from_corners.for_all(left, right, bottom, top),
        from_sides.for_all(lows, highs),
        *unfolded,
        rectangles,
        rectangles_over,
    )
