"""All the bounds that `pacspec bound` and `pacspec learn` know for a problem, with their backing.

Only a shipped problem's `bounds`, `exact` bound and `vc_dimension` can be backed by claims about
it. A user's are taken on trust, and each bound that rests on one says so.
"""

from dataclasses import replace
from typing import NamedTuple

from sympy import Expr, sympify

from paclearn import PROBLEMS, Problem
from paclearn.problems import ProvedDimension
from pacspec import Bound, exact_bound
from pacspec.binomial_bounds import BinomialBound
from pacspec.bounds import FINITE_SUPPORT, OCCAM, VC, vc_bound
from pacspec.model.numbers import whole_number

_PREMISES = {
    (
        "occam",
        OCCAM,
    ): "that the learner is consistent, and its count of hypotheses, are taken on trust",
    (
        "vc-sample-bound",
        VC,
    ): "that the learner is consistent and proper, and the VC dimension, are taken on trust",
}
"""The claims that are about any class, each with its formula, and what it asks of a problem."""

_UNPROVED = "not proved: no claim in pacspec's ledger gives this bound for this class and learner"


class Dimension(NamedTuple):
    """A class's VC dimension at one n, and the claim that proves it, if one does."""

    value: int
    claim: str = ""

    def __str__(self) -> str:
        backing = f"by claim {self.claim}" if self.claim else "is taken on trust"
        return f"VC dimension {self.value} {backing}"


def known_bounds(problem: Problem, n: int) -> list[Bound]:
    """What is enough for the reference learner at this n: its `bounds`, then exact, then VC."""
    names = {bound.name for bound in problem.bounds}
    further = (exact_bound_of(problem), _vc_bound(problem, n))
    return [*with_caveats(problem).bounds, *(x for x in further if x and x.name not in names)]


def with_caveats(problem: Problem) -> Problem:
    """The problem, with each of its `bounds` saying what its claim leaves unproved of it."""
    ours = [bound for each in PROBLEMS.values() if _is_like(problem, each) for bound in each.bounds]
    bounds = tuple(each if each in ours else _with_caveat(each) for each in problem.bounds)
    return problem if bounds == problem.bounds else replace(problem, bounds=bounds)


def _with_caveat(bound: Bound) -> Bound:
    """A caveat that its author wrote on a general theorem is taken to name the premises."""
    if (premises := _PREMISES.get((bound.claim, bound.formula))) is None:
        needed = [_UNPROVED if bound.claim else "its formula is taken on trust"]
    else:
        needed = [FINITE_SUPPORT] * (bound.formula == VC)
        needed += [premises] * (bound.caveat in ("", FINITE_SUPPORT))
    added = (each for each in needed if each not in bound.caveat)
    return replace(bound, caveat="; ".join(filter(None, [bound.caveat, *added])))


def dimension_formula(problem: Problem) -> tuple[Expr, str] | None:
    """The VC dimension of the problem's concepts in n, if it gives one, and the claim behind it."""
    given, claim = problem.vc_dimension, ""
    if isinstance(given, ProvedDimension):
        owners = [each for each in PROBLEMS.values() if each.vc_dimension is given]
        if any(each.concepts is problem.concepts for each in owners):
            claim = given.claim
        elif owners:
            return None  # `replace` copied it from a problem about another class.
        given = given.value
    return None if given is None else (sympify(given, strict=True), claim)


def dimension_of(problem: Problem, n: int) -> Dimension | None:
    """The VC dimension of the problem's concepts at this n, if it gives one."""
    if (given := dimension_formula(problem)) is None:
        return None
    formula, claim = given
    value = formula.subs({each: n for each in formula.free_symbols if each.name == "n"})
    name = f"the VC dimension of {problem.name} at n = {n}"
    return Dimension(whole_number(name, value, least=0), claim)


def count_of(problem: Problem) -> tuple[Expr, str] | None:
    """|H| from the problem's Occam bound, if it has one, and its backing in words."""
    for bound in problem.bounds:
        if bound.formula == OCCAM:
            plain = replace(bound, caveat="")
            owners = (each for each in PROBLEMS.values() if plain in each.bounds)
            is_proved = any(each.concepts is problem.concepts for each in owners)
            return bound.k, f"as in claim {bound.claim}" if is_proved else ""
    return None


def _is_like(problem: Problem, shipped: Problem) -> bool:
    return problem.concepts is shipped.concepts and problem.learner is shipped.learner


def exact_bound_of(problem: Problem) -> BinomialBound | None:
    """The problem's exact bound, with a caveat if it is a user's, or None if it does not apply."""
    if (bound := problem.exact) is None:
        return None
    if owners := [each for each in PROBLEMS.values() if each.exact is bound]:
        # `replace` may have copied it to a problem with another class or learner.
        return bound if any(_is_like(problem, each) for each in owners) else None
    trust = "that the learner is a tightest fit with so many sides is taken on trust"
    return replace(bound, caveat="; ".join(filter(None, [bound.caveat, trust])))


def deciding_bound_of(problem: Problem, n: int) -> BinomialBound | None:
    """The binomial bound at a user's `deciding`. No claim backs it, so it is only drawn."""
    deciding = problem.deciding
    if deciding is None or any(each.deciding is deciding for each in PROBLEMS.values()):
        return None
    bound = exact_bound(deciding(n), caveat="from `deciding`, and not proved")
    return replace(bound, name="binomial", claim="")


def _vc_bound(problem: Problem, n: int) -> Bound | None:
    """The theorem is about proper learners, so it gives nothing to a problem that is improper."""
    if (dimension := dimension_of(problem, n)) is None or problem.hypotheses != problem.concepts:
        return None
    caveats = [FINITE_SUPPORT]
    if not dimension.claim:
        caveats.append(str(dimension))
    proved = (each for each in PROBLEMS.values() if not each.bounds[0].caveat)
    if not any(_is_like(problem, each) for each in proved):
        caveats.append("that the learner is consistent and proper is taken on trust")
    return vc_bound(max(1, dimension.value), caveat="; ".join(caveats))
