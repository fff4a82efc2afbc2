"""The tightest fit learns circles about the origin, with one strip: a ring at the target's edge.

Source: this is the argument of Introduction to the PAC Learning Framework, §2, with one side.
"""

from pacproofs.efficiency.workloads import Workload
from pacproofs.framework.lemmas import lemma
from pacproofs.geometry.quantities import Quantity
from pacproofs.geometry.tight_fits import Shape, TightFit, limits, number_in
from pacproofs.programs.invariants import Turn
from pacspec import Circle
from pacspec.logic import Term, Theorem, define, prove
from pacspec.logic.axioms import is_measurable
from pacspec.logic.classes import CIRCLES, circle, squared_norm
from pacspec.logic.vocabulary import a, b, i, r, x

_SIDE = Quantity(-(x(0) * x(0) + x(1) * x(1)))
"""−x² − y², which is smallest at the edge of a circle."""
_sides = define("circle_sides", [], _SIDE.function, at=[i])
"""The list of the functions that mark the sides of a disc about the origin. Each is −(x² + y²), and
only the first is used.
"""


@lemma
def side_is_the_negated_norm() -> Theorem:
    """The one side of a disc about the origin is marked by the function −(x² + y²), which is never
    positive.
    """
    return prove(
        (_sides()(i)(x) == -squared_norm(x)) & (squared_norm(x) >= 0),
        prove(a * a + b * b >= 0)(a=x(0), b=x(1)),
        _sides.definition,
        _SIDE.definition,
        squared_norm.definition,
    )


@lemma
def circle_side_is_measurable() -> Theorem:
    """The function −(x² + y²), which marks the edge of a disc, is measurable.

    It is a sum of products of coordinates.
    """
    return prove(is_measurable(_sides()(i)), _SIDE.is_measurable(), _sides.definition)


CIRCLE = Shape(
    name="circles",
    concepts=CIRCLES,
    parameters=(r,),
    concept=circle(r),
    sides=_sides(),
    count=1,
    limit=-r,
    is_empty=r < 0,
    at_limits=[-limits(0)],
    nothing=[-1],
    facts=lambda: [circle, side_is_the_negated_norm()(i=0), squared_norm.definition],
    measurable=circle_side_is_measurable,
)


def _squared_radius(turn: Turn) -> list[Term]:
    return [number_in(turn, lambda state: state.squared_radius)]


PROOF = TightFit(name="tightest_circle", shape=CIRCLE, parameters=_squared_radius).proof()
WORKLOAD = Workload("circles", lambda n: Circle(squared_radius=49))
