"""Halfspaces, by linear programming: any halfspace that fits the sample will do.

Floating point only suggests a hyperplane. One is returned after a test in whole numbers, and "there
is none" only when exact linear algebra or Z3 has shown it.

The bound is the VC bound at dimension n + 1. It is proved for every consistent, proper learner
under a distribution of finite support. That this learner is one is only tested.
"""

import math
from collections.abc import Iterator, Sequence
from decimal import Context
from fractions import Fraction
from typing import Any

import numpy
from sympy import ZZ
from sympy.polys.matrices import DomainMatrix

from paclearn.challenges import by_fitting
from paclearn.challenges.halfspaces import challenges
from paclearn.problems import Problem, ProvedDimension
from pacspec import HALFSPACES, Example, Halfspace, sample_learner
from pacspec._compute import solving
from pacspec.bounds import FINITE_SUPPORT, N, vc_bound

VC = vc_bound(N + 1, caveat=f"{FINITE_SUPPORT}; consistency is checked on samples")


def fitting_halfspace(sample: Sequence[Example], n: int) -> Halfspace:
    """A halfspace that fits the sample if any does, and otherwise false."""
    if not any(label for _, label in sample):
        return Halfspace.constant(0)
    if all(label for _, label in sample):
        return _around([[Fraction(value) for value in point] for point, _ in sample])
    return separate(sample) or Halfspace.constant(0)


def _around(positives: list[list[Fraction]]) -> Halfspace:
    """A halfspace that contains the positive points, with one of them on its boundary."""
    signs = [(total > 0) - (total < 0) for total in map(sum, zip(*positives, strict=True))]
    scores = (sum(s * x for s, x in zip(signs, point, strict=True) if x) for point in positives)
    return Halfspace(signs, min(scores))


EFFORT = 20_000_000
"""Z3's limit on one round of the exact search, in its own units of work."""


def separate(sample: Sequence[Example]) -> Halfspace | None:
    """A halfspace that fits a sample with both labels, or None if none does.

    A coordinate that is the same in every example gets no weight.
    """
    table = _IntegerSample(sample)
    if not table.axes:
        return None
    suggestion, support = _widest_margin(table)
    for weights in table.roundings(suggestion):
        if found := table.halfspace(weights):
            return found
    return None if _hulls_meet(table, support) else _solve_exactly(table, support)


class _IntegerSample:
    """A sample's non-constant coordinates as integers: coordinate j is `rows[:, j] / scales[j]`."""

    def __init__(self, sample: Sequence[Example]) -> None:
        self.n = len(sample[0].point)
        self.positive = numpy.array([bool(label) for _, label in sample])
        self.axes: list[int] = []
        self.scales: list[int] = []
        columns = []
        for axis, column in enumerate(zip(*(point for point, _ in sample), strict=True)):
            if column.count(column[0]) < len(column):
                ratios = [value.as_integer_ratio() for value in column]
                scale = math.lcm(*{below for _, below in ratios})
                columns.append([above * (scale // below) for above, below in ratios])
                self.axes.append(axis)
                self.scales.append(scale)
        self.rows = numpy.array(columns, dtype=object).T
        self.lows = numpy.array([min(column) for column in columns], dtype=object)
        self.spreads = numpy.array([max(column) for column in columns], dtype=object) - self.lows

    def in_unit_cube(self) -> Any:
        """The points scaled into [0, 1]ⁿ before rounding to floats, so units cost no accuracy."""
        return ((self.rows - self.lows) / self.spreads).astype(float)

    def roundings(self, suggestion: Sequence[float]) -> Iterator[list[Fraction]]:
        """Convert weights for `in_unit_cube` to the original units, rounded to ever more digits."""
        if not any(suggestion):
            return
        parts = zip(suggestion, self.scales, self.spreads, strict=True)
        weights = [Fraction(weight) * scale / spread for weight, scale, spread in parts]
        unit = abs(weights[int(numpy.abs(suggestion).argmax())])
        for digits in (1, 2, 3, 4, 6, 9, 12, 17):
            yield [_rounded(weight / unit, digits) for weight in weights]

    def scores(self, weights: Sequence[Fraction]) -> tuple[Any, int]:
        """weights · x for each example, as whole numbers over one denominator."""
        scaled = [weight / scale for weight, scale in zip(weights, self.scales, strict=True)]
        denominator = math.lcm(*(each.denominator for each in scaled))
        whole = numpy.array([int(each * denominator) for each in scaled], dtype=object)
        return self.rows.dot(whole), denominator

    def halfspace(self, weights: Sequence[Fraction]) -> Halfspace | None:
        """A halfspace with these weights that fits, or None. Its threshold has few digits."""
        scores, denominator = self.scores(weights)
        low, high = scores[~self.positive].max(), scores[self.positive].min()
        if low >= high:
            return None
        middle, gap = Fraction(low + high, 2 * denominator), Fraction(high - low, denominator)
        step = Fraction(10) ** math.floor(math.log10(high - low) - math.log10(denominator) + 1)
        while abs(round(middle / step) * step - middle) > gap / 4:
            step /= 10
        by_axis = dict(zip(self.axes, weights, strict=True))
        return Halfspace([by_axis.get(i, 0) for i in range(self.n)], round(middle / step) * step)


def _rounded(number: Fraction, digits: int) -> Fraction:
    return Fraction(Context(prec=digits).divide(*number.as_integer_ratio()))


def _widest_margin(table: _IntegerSample) -> tuple[list[float], list[int]]:
    """Weights of L1 norm 1 with the widest margin, and the indices of the support vectors.

    If no halfspace fits, the margin is 0, and the support vectors alone should show that.
    """
    from scipy.optimize import linprog

    signs = numpy.where(table.positive, 1.0, -1.0)[:, None]
    signed, width = signs * table.in_unit_cube(), len(table.axes)
    # The unknowns are the weights' positive and negative parts, the threshold and the margin.
    rows = numpy.hstack([-signed, signed, signs, numpy.ones_like(signs)])
    result: Any = linprog(
        [0] * (2 * width + 1) + [-1],
        A_ub=numpy.vstack([rows, [1] * (2 * width) + [0, 0]]),
        b_ub=[0] * len(rows) + [1],
        bounds=[(0, None)] * (2 * width) + [(None, None)] * 2,
        method="highs-ds",
        options={"presolve": False},
    )
    if not result.success:
        return [], []
    weights = result.x[:width] - result.x[width : 2 * width]
    return weights.tolist(), numpy.flatnonzero(result.ineqlin.marginals[:-1]).tolist()


def _hulls_meet(table: _IntegerSample, places: list[int]) -> bool:
    """True only if, among these examples, the convex hulls of the two labels intersect."""
    if not places:
        return False
    signed = [[x if table.positive[i] else -x for x in (*table.rows[i], 1)] for i in places]
    mixtures = DomainMatrix.from_list(signed, ZZ).transpose().nullspace().to_list()
    return any(min(shares) >= 0 or max(shares) <= 0 for shares in mixtures)


def _solve_exactly(table: _IntegerSample, added: list[int]) -> Halfspace | None:
    """Fit a few examples with Z3, add those that its solution gets most wrong, and repeat."""
    import z3

    context = z3.Context()
    solver = z3.SolverFor("QF_LRA", ctx=context)
    solver.set(rlimit=EFFORT)
    unknowns = [z3.Real(f"w{axis}", context) for axis in table.axes]
    threshold = z3.Real("threshold", context)
    signs = numpy.where(table.positive, 1, -1).astype(object)
    while True:
        for place in added:
            row = table.rows[place] - table.lows
            score = z3.Sum([x * w for x, w in zip(row, unknowns, strict=True)]) - threshold
            solver.add(score >= 1 if table.positive[place] else score <= -1)
        answer = solving.check(solver)
        if answer == z3.unsat:
            return None
        if answer != z3.sat:
            raise ValueError("the sample is too nearly degenerate to be separated exactly")
        model = solver.model()
        *solution, offset = (
            model.eval(each, model_completion=True).as_fraction() for each in [*unknowns, threshold]
        )
        weights = [each * scale for each, scale in zip(solution, table.scales, strict=True)]
        if found := table.halfspace(weights):
            return _shortened(table, weights) or found
        scores, denominator = table.scores(weights)
        level = (offset + table.lows.dot(solution)) * denominator
        margins = signs * (scores * level.denominator - level.numerator)
        added = [i for i in margins.argsort()[: len(unknowns) + 1] if margins[i] <= 0]


def _shortened(table: _IntegerSample, weights: Sequence[Fraction]) -> Halfspace | None:
    """Round Z3's weights, which can have hundreds of digits, to fewer digits that still fit."""
    unit = max(map(abs, weights))
    tries = ([_rounded(each / unit, 2**power) for each in weights] for power in range(10))
    return next(filter(None, map(table.halfspace, tries)), None)


linear_programming = sample_learner(
    fitting_halfspace, sample_size=VC.sample_size, space=HALFSPACES.space, distinct=True
)
"""The learner of halfspaces: it returns one that fits its sample, whenever there is one."""

PROBLEM = Problem(
    concepts=HALFSPACES,
    hypotheses=HALFSPACES,
    learner=linear_programming,
    bounds=(VC,),
    vc_dimension=ProvedDimension(N + 1, "vc-halfspaces"),
    challenges=challenges(fits=by_fitting(linear_programming)),
)
