"""The tightest fit learns boxes in any dimension, with two strips for each axis, and so intervals.

Source: this generalises Introduction to the PAC Learning Framework, §2.
"""

from dataclasses import replace

import pacspec
from pacproofs.efficiency.workloads import Workload
from pacproofs.framework.lemmas import lemma
from pacproofs.geometry.concepts import labels_as
from pacproofs.geometry.references import tightest_fit_of
from pacproofs.geometry.tight_fits import Shape, TightFit, limits, number_in
from pacproofs.programs.invariants import Fact, Turn
from pacspec import Box
from pacspec.logic.axioms import COORDINATES_ARE_MEASURABLE, is_measurable
from pacspec.logic.classes import BOXES, INTERVALS, box, highs, lows
from pacspec.logic.formulas import choice
from pacspec.logic.kernel import Theorem, define, prove
from pacspec.logic.python.learners import Points, number
from pacspec.logic.python.values import Items, sequence, whole
from pacspec.logic.terms import Term
from pacspec.logic.vocabulary import a, i, j, n, x

_AXIS, _IS_LOW_END = i // 2, i % 2 == 0
_side = define("box_side", [i], choice(_IS_LOW_END, x(_AXIS), -x(_AXIS)), at=[x])
"""The function that marks side i of a box: coordinate i div 2 of a point, negated if i is odd."""

_sides = define("box_sides", [], _side(i), at=[i])
"""The list of the functions that mark the sides of a box. Those numbered 2i and 2i + 1 are smallest
at the low and at the high end of axis i.
"""


@lemma
def sides_are_coordinates() -> Theorem:
    """The functions that mark the sides 2j and 2j + 1 of a box are the coordinate j and its
    negation.
    """
    ends = (_sides()(2 * j)(x) == x(j)) & (_sides()(2 * j + 1)(x) == -x(j))
    return prove(ends, _sides, _side)


@lemma
def box_sides_are_measurable() -> Theorem:
    """The function that marks each side of a box is measurable."""
    return prove(
        is_measurable(_sides()(i)),
        *(COORDINATES_ARE_MEASURABLE(f=_side(i), a=sign, i=_AXIS) for sign in (1, -1)),
        _side.definition.for_all(x),
        _sides.definition,
    )


def about_the_sides() -> list[Fact]:
    """The facts that give each side's quantity at x."""
    at_x = prove(_sides()(i)(x) == choice(_IS_LOW_END, x(_AXIS), -x(_AXIS)), _sides, _side)
    return [at_x.for_all(i), sides_are_coordinates().for_all(j)]


_low_ends = define("low_ends", [limits], limits(2 * j), at=[j])
"""The low end of a box on each axis, read from the limits of its sides."""

_high_ends = define("high_ends", [limits], -limits(2 * j + 1), at=[j])
"""The high end of a box on each axis, read from the limits of its sides."""

_all_at = define("all_at", [a], a, at=[j])
"""The sequence whose every term is a."""

BOX = Shape(
    name="boxes",
    concepts=BOXES,
    parameters=(lows, highs),
    concept=box(n, lows, highs),
    sides=_sides(),
    count=2 * n,
    limit=choice(_IS_LOW_END, lows(_AXIS), -highs(_AXIS)),
    is_empty=lows(_AXIS) > highs(_AXIS),
    at_limits=[_low_ends(limits), _high_ends(limits)],
    nothing=[_all_at(1), _all_at(0)],
    facts=lambda: [box, _low_ends, _high_ends, _all_at, *about_the_sides()],
    measurable=box_sides_are_measurable,
)
INTERVAL = replace(BOX, name="intervals", concepts=INTERVALS)


def _corners(turn: Turn) -> list[Term]:
    """The low and the high ends of the state's sides, as functions of the axis."""
    turn = replace(turn, ghosts={"axis": whole(j)})
    low = number_in(turn, lambda state, axis: state.sides[axis].low)
    high = number_in(turn, lambda state, axis: state.sides[axis].high)
    return [turn.run.named("lows", low, j), turn.run.named("highs", high, j)]


@lemma
def python_boxes_are_the_formal_ones() -> Theorem:
    """A `Box` of n sides labels points as the formal box does, even if it is empty or flat."""
    sides = sequence(list, n, lambda j: Items(tuple, (number(lows(j)), number(highs(j)))))
    return labels_as(BOX, Points.of(BOXES), Box, sides)


BOXES_PROOF = TightFit(name="tightest_box", shape=BOX, parameters=_corners).proof()
INTERVALS_PROOF = TightFit(name="tightest_interval", shape=INTERVAL, parameters=_corners).proof()

BOXES_REFERENCE = tightest_fit_of(BOX, Points.of(BOXES), [x(i), -x(i)], [x(i)], pacspec.BOXES)
INTERVALS_REFERENCE = tightest_fit_of(
    INTERVAL, Points.of(BOXES, 1), [x(0), -x(0)], [x(i)], pacspec.INTERVALS
)

BOXES_WORKLOAD = Workload("boxes", lambda n: Box([(0.25, 7.75)] * n))
INTERVALS_WORKLOAD = Workload("intervals", lambda n: Box([(1, 7)]))
