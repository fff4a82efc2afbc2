"""One positive example and n membership queries identify a conjunction.

Flipping a bit of a positive example falsifies just the literal on that variable that held there.
So it makes the example negative exactly if the target has that literal.
"""

from paclearn.queries import identify
from pacproofs.boolean.python_formulas import (
    POINT,
    is_positive,
    label_of,
    literals_read_their_variables,
    python_conjunction,
    variable_of,
)
from pacproofs.foundations.terms import terms_unfold
from pacproofs.framework.lemmas import lemma, together
from pacproofs.framework.theorems import define_from
from pacproofs.programs.verification import Verification
from pacspec.logic.classes import literal, term
from pacspec.logic.formulas import all_of, choice, implies, within
from pacspec.logic.kernel import Theorem, define, prove
from pacspec.logic.python import Translation
from pacspec.logic.python.calls import Oracle
from pacspec.logic.python.objects import known
from pacspec.logic.python.values import Known, Value, whole
from pacspec.logic.terms import Term
from pacspec.logic.vocabulary import S, i, j, n, x

_true_literal = define("true_literal", [x, j], 2 * j + choice(x(j) != 0, 0, 1))
"""The number of the literal on variable j that holds at the point x."""


@lemma
def each_variable_has_one_true_literal() -> Theorem:
    """Of the two literals on a variable, the one with the sign of its bit holds, and no other."""
    true = _true_literal(x, j)
    has_its_sign = (variable_of(true) == j) & (is_positive(true) == (x(j) != 0))
    is_the_one = literal(i)(x) == (_true_literal(x, variable_of(i)) == i)
    definitions = _true_literal, variable_of, is_positive, literal
    return together(
        prove(implies(within(j, n), within(true, 2 * n) & has_its_sign), *definitions).for_all(j),
        prove(is_the_one, *definitions).for_all(i),
    )


def _membership_oracle(run: Translation, target: Value) -> Value:
    """It gives the target's label, as 0 or 1. A query outside {0,1}ⁿ fails an obligation."""

    def answer(_: Term, point: Value) -> Value:
        are_bits = run.every(point, lambda bit: run.contains(known((0, 1)), bit))
        run.require((run.length(point) == n) & are_bits, "a query may lie outside the cube")
        return whole(choice(label_of(run, target, point), 1, 0))

    return Known(Oracle(answer))


@lemma
def flipping_each_bit_finds_the_target() -> Theorem:
    """From a positive example x of a conjunction, `identify` makes n membership queries, each in
    {0,1}ⁿ, and returns a conjunction that equals the target: it has the same literals.
    """
    inputs, given = [n, S, x], (n >= 1) & term(n, S)(x)
    run = Translation(inputs)
    target = python_conjunction(run, S)
    found = run.call(known(identify), _membership_oracle(run, target), POINT)
    is_target, scope = run.equal(found, target), run.finish()

    facts = terms_unfold(), literals_read_their_variables(), each_variable_has_one_true_literal()
    code = Verification(run, given, facts=facts, shown={"n": whole(n), "positive": POINT})
    steps = (
        code.is_safe(scope),
        code.prove(run.queries == n, words="it makes n queries"),
        code.prove(is_target, words="it returns the target"),
    )
    returns = define_from(run, "identify_returns", inputs, scope.is_safe)
    """The Python function `identify`, given a membership oracle for a conjunction and the point x,
    asks only about points of {0, 1}ⁿ, and returns without an exception.
    """
    queries = define_from(run, "identify_queries", inputs, run.queries)
    """The number of membership queries that the Python function `identify` makes, from the point
    x.
    """
    is_exact = define_from(run, "identify_gives_the_target", inputs, is_target)
    """The conjunction that the Python function `identify` returns, from the point x, has the same
    literals as the target.
    """
    return prove(
        implies(given, all_of(returns(*inputs), queries(*inputs) == n, is_exact(*inputs))),
        *steps,
        *(each.definition for each in (returns, queries, is_exact)),
    )
