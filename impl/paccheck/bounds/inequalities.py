"""Showing that one formula is at least another for all n ≥ 1 and all ε and δ in (0, ½).

Z3 decides polynomial inequalities over the reals, so it is given each formula's `Abstraction`.
The method is sound but not complete.
"""

import itertools
from collections.abc import Mapping, Sequence
from fractions import Fraction

import z3

from paccheck.bounds.abstraction import Abstraction
from paccheck.bounds.formulas import Parameters, enclose
from paccheck.bounds.polynomials import Query, TooHardError
from paccheck.text.mathematics.trees import Tree
from pacspec._compute import solving

MOST_STEPS = 300_000
"""Z3's `rlimit` for one query. It counts steps, so the load on the machine changes no answer."""

SINGLE_SIZES = 4
"""n = 1 up to this are tried one by one, and all larger n together."""


def bounds_met(
    formula: Tree, bounds: Mapping[str, Tree], dimension: int | None
) -> list[str] | None:
    """Name bounds such that the formula is everywhere at least one of them. None if not shown."""
    if falls_below(formula, list(bounds.values()), dimension):
        return None
    names = list(bounds)
    groups = [[name] for name in names] + ([names] if len(names) > 1 else [])
    used: list[str] = []
    for fixed, least in cases_of_n(dimension):
        for group in groups:
            if is_shown([(formula, bounds[name]) for name in group], fixed, least):
                used += group
                groups.sort(key=lambda each: each != group)
                break
        else:
            return None
    return [name for name in names if name in used]


def is_at_least(larger: Tree, smaller: Tree, dimension: int | None) -> bool:
    """Whether larger ≥ smaller was shown over the whole range."""
    return bounds_met(larger, {"": smaller}, dimension) is not None


def falls_below(formula: Tree, bounds: Sequence[Tree], dimension: int | None) -> bool:
    """Whether the formula is below every bound at a corner of the range, so that Z3 must fail."""
    sizes, extremes = [dimension] if dimension else [1, 999], (Fraction("0.49"), Fraction("1e-30"))
    for parameters in itertools.starmap(Parameters, itertools.product(sizes, extremes, extremes)):
        spans = (enclose(bound, parameters) for bound in bounds)
        if (own := enclose(formula, parameters)) and all(
            span and own[1] < span[0] for span in spans
        ):
            return True
    return False


def cases_of_n(dimension: int | None) -> list[tuple[dict[str, Fraction], int]]:
    """Split the range of n. Each case is the letters that it fixes, and its least n."""
    if dimension is not None:
        return [({"n": Fraction(dimension)}, 1)]
    singles = [({"n": Fraction(n)}, 1) for n in range(1, SINGLE_SIZES + 1)]
    return [*singles, ({}, SINGLE_SIZES + 1)]


def is_shown(
    pairs: Sequence[tuple[Tree, Tree]],
    fixed: Mapping[str, Fraction],
    least_n: int = 1,
    *,
    with_series: bool = False,
) -> bool:
    """Whether Z3 shows that everywhere all formulas are defined, and a ≥ b for some pair (a, b).

    `with_series` ties a logarithm such as ln(1 − ε) to its series, and not to tangents.
    """
    abstraction = Abstraction(fixed, least_n, with_series=with_series)
    try:
        gaps = [
            ("≥", abstraction.value(larger) - abstraction.value(smaller))
            for larger, smaller in pairs
        ]
        query = Query()
        solver = z3.Tactic("qfnra-nlsat", query.context).solver()
        solver.set("rlimit", MOST_STEPS)
        solver.add(z3.Not(query.fact(("and", *abstraction.conditions, ("or", *gaps)))))
        for unknown in query.unknowns:  # The list grows as the facts mention more.
            solver.add([query.fact(each) for each in abstraction.facts[unknown]])
            if unknown.is_positive:
                solver.add(z3.Real(unknown.name, query.context) > 0)
    except TooHardError:
        return False
    return bool(solving.check(solver) == z3.unsat)
