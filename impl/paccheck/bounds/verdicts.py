"""Judging a formula for the sample size, by proved bounds and by a search for hard instances."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sympy import Expr, Max

from paccheck.bounds.closed_forms import claims_met
from paccheck.bounds.formulas import Parameters, enclose, from_sympy
from paccheck.bounds.inequalities import bounds_met
from paccheck.bounds.reading import read_formula
from paccheck.bounds.refutation import Refuter
from paccheck.bounds.wording import hides_a_constant, how_to_derive, with_quotients
from paccheck.errors import InputError, running
from paccheck.known_bounds import count_of, dimension_formula, dimension_of, exact_bound_of
from paccheck.text.mathematics.trees import DELTA, EPSILON, ONE, N, Tree, ln, number
from paccheck.text.wording import Line
from paclearn import PROBLEMS, Problem
from pacspec import Bound
from pacspec.bounds import OCCAM, VC, K

_PROPERTIES = {"|H|": "the number of hypotheses", "d": "the VC dimension"}
"""The letters that stand for a property of the class, unless the answer defines them."""


@dataclass(frozen=True)
class Sufficiency:
    """`word` is sufficient, refuted or undecided, and `details` gives the reasons as text."""

    word: str
    readings: Sequence[Tree]
    """What the formula may mean, with the usual meaning first."""
    details: Sequence[Line]
    met: Sequence[str] = ()
    """The bounds that a sufficient formula meets, with their formulas. They are right answers."""


def judge(
    text: str, problem: Problem, refuter: Refuter, *, natural_log: bool = True
) -> Sufficiency:
    """A formula is sufficient if its usual reading is, and refuted only if every reading is.

    The lectures write d for n, and the VC bound writes it for the VC dimension, so both are tried.
    Without `natural_log`, `log` may also have another base, as in a student's answer.
    """
    written = read_formula(text, natural_log=natural_log)
    if written.is_rate:
        raise InputError(hides_a_constant(written.rate))
    first = _judge_readings(written.readings, problem, refuter)
    if first.word == "sufficient" or dimension_of(problem, 1) is None:
        return first
    trees = read_formula(text, "d", natural_log=natural_log).readings
    if "d" not in trees[0].letters:
        return first
    second = _judge_readings(trees, problem, refuter)
    if first.word == "undecided":
        return second if second.word == "sufficient" else first
    if second.word == "refuted":
        return first
    if problem.concepts.dimension:
        return second
    reason = "that is refuted, but d may mean the VC dimension, and then it is not"
    return Sufficiency("undecided", first.readings, [first.details[0], ("because", reason)])


def _judge_readings(written: Sequence[Tree], problem: Problem, refuter: Refuter) -> Sufficiency:
    """The details never spell out the class's |H| or d, since a student was to find them."""
    meanings = {_in_the_class(tree, problem): tree for tree in written}
    usual, *others = trees = list(meanings)
    dimension = problem.concepts.dimension
    notes = [f"n = {dimension}"] if dimension and N in written[0].walk() else []
    notes += [f"{x} {words}" for x, words in _PROPERTIES.items() if x in written[0].letters]
    details = [("read as", ", with ".join([str(written[0]), *notes]))]
    with running("the problem's bounds"):
        bounds = proved_bounds(problem.bounds)
    closed = bounds_met(usual, bounds, dimension)
    if names := closed or _exact_bound_met(usual, problem):
        reason = f"for all n, and all ε and δ below ½, it meets {' or '.join(names)}"
        met = [_stated(x, bounds[x]) for x in closed] if closed else _exact_bound_stated(problem)
        return Sufficiency("sufficient", trees, [*details, ("because", reason)], met)
    with running("the reference learner"):
        grounds = refuter.against(usual)
        unrefuted = grounds and next((each for each in others if not refuter.against(each)), None)
    if grounds is None:
        reason = "it was not shown to meet a proved bound everywhere, and no refutation was found"
        return Sufficiency("undecided", trees, [*details, ("because", reason)])
    if unrefuted:
        other = meanings[unrefuted]
        reason = f"that is refuted, but it may mean {other}, which is not; add brackets"
        return Sufficiency("undecided", trees, [*details, ("because", reason)])
    details += grounds
    letters = [EPSILON, DELTA] if dimension else [N, EPSILON, DELTA]
    if absent := [str(x) for x in letters if not any(x in tree.walk() for tree in trees)]:
        details.append(("note", f"Your formula has no {' and no '.join(absent)} in it."))
    return Sufficiency("refuted", trees, [*details, ("try next", how_to_derive(absent))])


def _in_the_class(tree: Tree, problem: Problem) -> Tree:
    """The formula with the class's own count for |H|, and its VC dimension for d."""
    if "|H|" in tree.letters:
        if (counted := count_of(problem)) is None:
            raise InputError(
                f"{problem.name} has no count of hypotheses, so say what |H| is: where |H| = …"
            )
        tree = tree.substituted({"|H|": from_sympy(counted[0])})
    if "d" in tree.letters and (given := dimension_formula(problem)):
        tree = tree.substituted({"d": _dimension_tree(given[0])})
    return tree


def _dimension_tree(dimension: Expr) -> Tree:
    if isinstance(dimension, Max):
        return Tree("max", tuple(map(from_sympy, dimension.args)))
    try:
        return from_sympy(dimension)
    except ValueError:
        raise InputError("d may mean the VC dimension, so say what it is: where d = …") from None


def _exact_bound_met(formula: Tree, problem: Problem) -> list[str]:
    """The problem's exact bound with its claims, if the formula is shown to meet it."""
    exact = exact_bound_of(problem)
    if exact is None or not (claims := claims_met(formula, exact, problem.concepts.dimension)):
        return []
    forms = f"claim{'s' * (len(claims) > 1)} {' and '.join(claims)}"
    return [f"{exact.name} ({exact.backing}), by a closed form ({forms})"]


def stated_bounds(problem: Problem) -> list[str]:
    """Each bound with which a formula is compared, with its name, its claim and its own formula."""
    with running("the problem's bounds"):
        bounds = proved_bounds(problem.bounds)
    return [*(_stated(*each) for each in bounds.items()), *_exact_bound_stated(problem)]


def _stated(name: str, formula: Tree) -> str:
    return f"m ≥ {with_quotients(formula)}, from {name}"


def _exact_bound_stated(problem: Problem) -> list[str]:
    if (exact := exact_bound_of(problem)) is None:
        return []
    return [f"P[Bin(m, ε) < {from_sympy(exact.k)}] ≤ δ, from {exact.name} ({exact.backing})"]


def tree_of(bound: Bound) -> Tree:
    return from_sympy(bound.formula.subs(K, bound.k))


def proved_bounds(bounds: Iterable[Bound]) -> dict[str, Tree]:
    """The formula of each bound, keyed by its description, with the sharper forms of some.

    Occam's bound is for a consistent learner with at most k hypotheses, the target among them.
    From just that, (k − 1)(1 − ε)^m ≤ δ is enough, and so is (k − 1)·e^(−εm) ≤ δ, which implies it.
    """
    found, sharper = {}, {}
    for bound in bounds:
        found[f"{bound.name} ({bound.backing})"] = tree_of(bound)
        if bound.formula == OCCAM and bound.k != 1:
            rivals = ln(from_sympy(bound.k - 1)) + ln(ONE / DELTA)
            claims = _sharper_backing(bound)
            sharper[f"(|H| − 1)·e^(−εm) ≤ δ ({claims})"] = rivals / EPSILON
            sharper[f"(|H| − 1)(1 − ε)^m ≤ δ ({claims})"] = rivals / -ln(ONE - EPSILON)
        if bound.formula == VC:
            sharper[f"the larger term of {bound.name} ({bound.backing})"] = larger_term(bound)
    return found | sharper


def larger_term(bound: Bound) -> Tree:
    """A VC bound as Blumer et al. state it: max((4/ε) log₂(2/δ), (8d/ε) log₂(13/ε))."""
    confidence = number(4) * ln(number(2) / DELTA)
    capacity = number(8) * from_sympy(bound.k) * ln(number(13) / EPSILON)
    return Tree("max", tuple(each / (EPSILON * ln(number(2))) for each in (confidence, capacity)))


def _sharper_backing(bound: Bound) -> str:
    """The claims behind the sharper forms. Only the shipped bounds have a claim of their own."""
    if not bound.caveat and any(bound in problem.bounds for problem in PROBLEMS.values()):
        return "claim sharper-occam"
    if bound.claim == "occam":
        return bound.backing
    return f"claims occam and {bound.backing.removeprefix('claim ')}"


def least_proved(
    bounds: Iterable[Bound], parameters: Parameters, exact: Bound | None = None
) -> tuple[int, str] | None:
    """The least sample size that is proved enough at these parameters, and its bound."""
    spans = {name: enclose(tree, parameters) for name, tree in proved_bounds(bounds).items()}
    sizes = [(max(0, math.ceil(span[1])), name) for name, span in spans.items() if span]
    if exact is not None:
        sizes.append((exact.sample_size(*parameters), f"{exact.name} ({exact.backing})"))
    return min(sizes, key=lambda each: each[0], default=None)
