"""A researcher's own class of shapes, such as thresholds, which the tightest fit learns."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

from pacproofs.foundations.learnability import is_target
from pacproofs.foundations.references import Reference
from pacproofs.foundations.strips import reaches
from pacproofs.framework.lemmas import lemma
from pacproofs.geometry.quantities import Quantity
from pacproofs.geometry.references import tightest_fit_of
from pacproofs.geometry.tight_fits import (
    Shape,
    limits,
    one_strip_for_each_side,
    tightest_fit_is_in_the_class,
)
from pacproofs.programs.learners import Verified
from pacspec import Definition
from pacspec.bounds import TEXTBOOK, N
from pacspec.logic import (
    BOOL,
    REAL,
    ProofError,
    Term,
    Theorem,
    Variable,
    all_of,
    choice,
    define,
    exists,
    extensionality,
    implies,
    prove,
    within,
)
from pacspec.logic.axioms import is_measurable
from pacspec.logic.classes import BOXES
from pacspec.logic.origins import described
from pacspec.logic.pac import FormalClass, output
from pacspec.logic.python.learners import Points
from pacspec.logic.terms import substitute
from pacspec.logic.vocabulary import c, i, j, m, n, omega, x, xs, ys
from pacspec.model.numbers import whole_number

_is_empty = Variable("is_empty", BOOL)


class BoundedBy:
    """The sets {x ∈ ℝ^dimension : sides[i] ≥ tᵢ for each i}, for any numbers tᵢ, and the empty set.

    A side is a polynomial in the coordinates with no constant term, such as x(0), -x(1) or
    x(0) + 2 * x(1). With k sides, the tightest fit learns the class on `textbook_bound(k, ...)`.
    """

    def __init__(self, name: str, *, sides: Sequence[Term], dimension: int) -> None:
        dimension = whole_number("dimension", dimension)
        if isinstance(sides, Term) or not sides:
            raise TypeError("`sides` must be a list of at least one side, such as [x(0)]")
        if not all(isinstance(each, Term) and each.sort == REAL for each in sides):
            raise TypeError("a side must be a number that depends on x, such as x(0) or -x(0)")
        self.name, self.sides = name, tuple(sides)
        self._quantities = [Quantity(each) for each in sides]
        for axis in (axis for each in self._quantities for axis in each.axes()):
            if axis not in range(dimension):
                raise ValueError(
                    f"a side reads x({axis}), but the coordinates are x(0) to x({dimension - 1})"
                )
        inside = all_of(~_is_empty, *(limits(k) <= each for k, each in enumerate(sides)))
        self._concept = define(name, [limits, _is_empty], inside, at=[x])
        described(
            self._concept,
            f"The shape of the class `{name}` with the given limits: the points at which each"
            " side's function is at least its limit, or else the empty set.",
        )
        named = exists([limits, _is_empty], c == self._concept(limits, _is_empty))
        over = define(f"{name}_over", [n], (n == dimension) & named, at=[c])
        described(
            over,
            f"The set of all shapes of the class `{name}` if n = {dimension}, and the empty set"
            " for any other n.",
        )
        members = define(f"{name}_class", [], over(n), at=[n])
        described(members, f"The concept class `{name}`. It has concepts only at n = {dimension}.")
        self.formal = FormalClass(BOXES.space, members())
        self.points = Points.of(self.formal, dimension)
        chosen = self._quantities[-1].function
        for k in reversed(range(len(sides) - 1)):
            chosen = choice(i == k, self._quantities[k].function, chosen)
        self._sides = define(f"{name}_sides", [], chosen, at=[i])
        described(
            self._sides,
            f"The list of the functions of a point that mark the sides of the class `{name}`.",
        )

    @functools.cached_property
    def sides_defined(self) -> list[Theorem]:
        """For each side, its quantity at x."""
        return [
            prove(self._sides()(k)(x) == side, self._sides.definition(i=k), quantity.definition)
            for k, (side, quantity) in enumerate(zip(self.sides, self._quantities, strict=True))
        ]

    def _sides_are_measurable(self) -> Theorem:
        each_one = (each.is_measurable() for each in self._quantities)
        return prove(is_measurable(self._sides()(i)), self._sides.definition, *each_one)

    @functools.cached_property
    def shape(self) -> Shape:
        """The class, as the proof about tightest fits takes it."""
        return Shape(
            name=self.name,
            concepts=self.formal,
            parameters=(limits, _is_empty),
            concept=self._concept(limits, _is_empty),
            sides=self._sides(),
            count=len(self.sides),
            limit=limits(i),
            is_empty=_is_empty,
            at_limits=[limits, False],
            nothing=[limits, True],
            facts=lambda: [self._concept, *self.sides_defined],
            measurable=self._sides_are_measurable,
        )

    @functools.cached_property
    def reference(self) -> Reference:
        """What `pacspec prove` needs to know of the class."""
        return tightest_fit_of(self.shape, self.points, self.sides, self.sides)

    def is_learnt_by(
        self, call: Verified, definition: Definition, parameter: Callable[..., Any] | None
    ) -> Theorem:
        """The learner returns the tightest fit, and draws enough to hit a strip at each side."""
        bound, count = call.bound, len(self.sides)
        if (
            bound is None
            or bound.formula != TEXTBOOK
            or bound.k.subs(N, self.points.dimension) != count
        ):
            raise ProofError(
                f"{self.name} has {count} side{'s' * (count > 1)}, so it needs"
                f" `textbook_bound({count}, …)`, and the bound is {bound}"
            )
        if parameter is not None:
            raise ProofError("a `BoundedBy` takes no `parameter`: its sides name the hypothesis")
        shape, is_tightest = self.shape, it_returns_the_tightest_fit(self, call)
        result, sample, same = call.on_an_outcome(definition)
        at_m = {**sample, m: call.m}
        always = prove(
            implies(call.given, result(omega) == substitute(shape.fit, at_m)),
            same,
            is_tightest.at(sample),
        )
        stays = prove(
            implies(is_target(self.formal), call.given, self.formal.members(n)(result(omega))),
            always,
            tightest_fit_is_in_the_class(shape).at(at_m),
        )
        enough = one_strip_for_each_side(shape, bound).at({output: result, m: call.m})
        facts = always.for_all(omega), stays.for_all(omega), enough
        return call.is_pac(definition, self.formal, None, *facts)


@lemma
def it_returns_the_tightest_fit(concepts: BoundedBy, call: Verified) -> Theorem:
    """On «call.bound?the examples that it draws|m given examples», `«call.name»` returns the
    tightest fit: the points that have, on each side, a positive example at or beyond them.
    """
    shape, points = concepts.shape, concepts.points
    is_reached = [
        exists(j, within(j, call.m), ys(j), substitute(side, {x: xs(j)}) <= side)
        for side in concepts.sides
    ]
    written_out = all_of(*is_reached)
    agree = call.prove(
        call.hypothesis(x) == written_out,
        words="its hypothesis is the tightest fit to the positive examples",
        shown={"drawn": points.sample(call.m), "x": points.point(x)},
    )
    each_side = [
        prove(
            reaches(shape.sides(k), xs, ys, call.m, shape.sides(k)(x)) == is_reached[k],
            reaches.definition(f=shape.sides(k), m=call.m, t=shape.sides(k)(x)),
            defined,
            defined(x=xs(j)).for_all(j),
        )
        for k, defined in enumerate(concepts.sides_defined)
    ]
    fit = substitute(shape.fit, {m: call.m})
    is_the_fit = prove(fit(x) == written_out, shape.fit_defined(m=call.m), *each_side)
    return prove(
        implies(call.given, call.hypothesis == fit),
        prove(implies(call.given, call.hypothesis(x) == fit(x)), agree, is_the_fit).for_all(x),
        extensionality(call.hypothesis, fit),
    )
