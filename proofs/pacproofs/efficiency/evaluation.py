"""Each shipped kind of hypothesis is evaluated within the polynomial that its class declares.

Source: Introduction to the PAC Learning Framework, Definition 7.
"""

from typing import NamedTuple

from paclearn import PROBLEMS
from paclearn.efficiency import DECLARED
from pacproofs.foundations.learner_proofs import learner_proofs
from pacproofs.framework.lemmas import lemma
from pacproofs.framework.theorems import define_from
from pacproofs.programs.steps import bound_on_steps
from pacproofs.programs.verification import Verification
from pacspec import CNF, Box, Circle, Conjunction, Disjunction, Literal, Rectangle
from pacspec.bounds import N
from pacspec.classes.boxes import Side
from pacspec.efficiency import SIZE
from pacspec.logic import (
    BOOL,
    INT,
    ProofError,
    Term,
    Theorem,
    as_term,
    for_all,
    functions,
    implies,
    prove,
    variables,
    within,
)
from pacspec.logic.classes import highs, lows
from pacspec.logic.expressions import from_sympy
from pacspec.logic.origins import described
from pacspec.logic.python import Translation
from pacspec.logic.python.folding import conjunction
from pacspec.logic.python.learners import Points, number
from pacspec.logic.python.values import Items, Value, sequence, whole
from pacspec.logic.terms import free_variables
from pacspec.logic.vocabulary import i, j, k, n, s, x

(variable,) = variables("variable", functions(INT, INT, to=INT))
(is_plain,) = variables("is_plain", functions(INT, INT, to=BOOL))
(width,) = variables("width", functions(INT, to=INT))


class Stored(NamedTuple):
    """An arbitrary hypothesis of a class, as Python stores it, of at least this size."""

    value: Value
    size: Term
    given: Term = as_term(True)


def _literals(kind: type, count: Term, clause: Term) -> Items:
    def literal(place: Term) -> Value:
        return Items(Literal, (whole(variable(clause, place)), whole(is_plain(clause, place))))

    return Items(kind, (sequence(frozenset, count, literal),))


def _box(dimension: Term) -> Stored:
    sides = sequence(
        tuple, dimension, lambda axis: Items(Side, (number(lows(axis)), number(highs(axis))))
    )
    return Stored(Items(Box, (sides,)), 2 * dimension)


_IN_RANGE = (k >= 0) & for_all([j, i], within(variable(j, i), n))
STORED = {
    "conjunctions": Stored(_literals(Conjunction, k, as_term(0)), k, _IN_RANGE),
    "disjunctions": Stored(_literals(Disjunction, k, as_term(0)), k, _IN_RANGE),
    "3-cnf": Stored(
        Items(
            CNF, (sequence(frozenset, k, lambda each: _literals(Disjunction, width(each), each)),)
        ),
        k,
        _IN_RANGE & for_all(j, within(width(j), 4)),
    ),
    "boxes": _box(n),
    "intervals": _box(as_term(1)),
    "rectangles": Stored(
        Items(Rectangle, tuple(number(lows(each)) for each in range(4))), as_term(4)
    ),
    "circles": Stored(Items(Circle, (number(lows(0)),)), as_term(1)),
}
"""By the name of the hypothesis class. k counts a formula's literals, or a 3-CNF's clauses."""


@lemma
def evaluation_is_polynomial(name: str) -> Theorem:
    """Any Python hypothesis of the learner of «name» returns at any point, within the polynomial
    number of steps that its class declares.
    """
    stored, declared = STORED[name], DECLARED[name].evaluation
    if declared is None:
        raise ProofError(f"{name} declares no polynomial for evaluation")
    points = Points.of(learner_proofs()[name].concepts, PROBLEMS[name].concepts.dimension)
    run, given = (
        Translation([n, k, variable, is_plain, width, lows, highs, x]),
        conjunction(n >= 1, stored.given),
    )
    run.call(stored.value, points.point(x))
    scope, verification = run.finish(), Verification(run, given)
    is_safe = verification.is_safe(scope)
    _, counted = bound_on_steps(verification, scope, [3, k, points.n])
    returns, steps = (
        define_from(
            run, f"evaluating_{name.replace('-', '_')}_{word}", list(free_variables(term)), term
        )
        for word, term in (("returns", scope.is_safe), ("steps", run.steps(scope)))
    )
    described(returns, f"A Python hypothesis of `{name}` returns at x without an exception.")
    described(
        steps,
        f"An upper bound on the steps that a Python hypothesis of `{name}` takes at the point x,"
        " counted from its code.",
    )
    left, right = (vars(each.definition.formula)["arguments"][0] for each in (returns, steps))
    limit = from_sympy(declared.steps, {SIZE: s, N: n})
    return prove(
        implies(given, s >= stored.size, left & (right <= limit)),
        is_safe,
        counted,
        returns.definition,
        steps.definition,
    )
