"""The Python of the decider as terms, whatever its runs of the learner return.

`replies(s)` is the object that comes back from the run at size s, and `asks_size` says whether the
learner has a parameter for the size. Both are arbitrary.

Source: Introduction to the PAC Learning Framework, §5.
"""

import ast
import functools
from typing import NamedTuple

from paclearn import deciding as code
from pacproofs.framework.theorems import define_from
from pacproofs.hardness.objects import (
    OBJECT,
    any_value,
    formula,
    graph_value,
    is_three_term_dnf,
    meaning,
    sample_value,
)
from pacproofs.hardness.reduction import GRAPH, IS_GRAPH, SIZE, fits
from pacproofs.hardness.to_colouring import colours_of
from pacspec import bounds
from pacspec.logic import BOOL, INT, Term, as_term, choice, define, functions, variables
from pacspec.logic.expressions import from_sympy
from pacspec.logic.python import Translation
from pacspec.logic.python.context import Scope
from pacspec.logic.python.learners import number
from pacspec.logic.python.objects import known
from pacspec.logic.python.values import NONE, Known, Value, whole
from pacspec.logic.terms import Quantifier, subterms
from pacspec.logic.vocabulary import i, n

(replies,) = variables("replies", functions(INT, to=OBJECT))
(asks_size,) = variables("asks_size", BOOL)
steps, seed = variables("steps seed", INT)
INPUTS = [replies, asks_size, steps, seed, *GRAPH]
IS_CALL = IS_GRAPH & (steps >= 1)

A_RUN_RETURNS = "a run of the learner ends without changing the decider's values"
NO_SUBCLASS_OVERRIDES = "no subclass overrides what a learner's `DNF` or its parts do"

ACCURACY, RISK = from_sympy(code.EPSILON, {bounds.M: SIZE}), as_term(code.DELTA)
LARGEST = from_sympy(code.LARGEST_SIZE, {bounds.N: n})
FIRST = choice(asks_size, 1, LARGEST)


def is_tried(size: Term) -> Term:
    """Each size from 1 to 6n is, or only the last if the learner does not ask for the size."""
    return (size >= FIRST) & (size <= LARGEST)


is_answer = define(
    "is_fitting_three_term_dnf",
    [formula, *GRAPH],
    is_three_term_dnf(formula, n) & fits(meaning(formula)),
)
"""A Python object is a `DNF` of at most three terms over the graph's vertices, and is consistent
with the graph's sample.
"""

PLAIN_LITERALS = "a `Literal` holds an int and a bool"

_LEARNER = Known(object())


def _asks_size(run: Translation, learner: Value) -> Value:
    run.require(as_term(learner is _LEARNER), "it may inspect something other than the learner")
    return whole(asks_size)


def _attempt(run: Translation, learner: Value, task: Value, limit: Value, start: Value) -> Value:
    """The run must be the one that the probability argument speaks of. It may return anything."""
    run.assumptions |= dict.fromkeys([A_RUN_RETURNS, NO_SUBCLASS_OVERRIDES, PLAIN_LITERALS])
    run.require(as_term(learner is _LEARNER), "it may run something other than the learner")
    wanted = {
        "sample": sample_value(),
        "n": whole(n),
        "epsilon": number(ACCURACY),
        "delta": number(RISK),
    }
    for name, value in wanted.items():
        run.require(run.equal(run.attribute(task, name), value), f"the task's {name} may be wrong")
    run.require(run.equal(limit, whole(steps)), "the learner may get other than `steps` steps")
    run.require(run.equal(start, whole(seed)), "the run may have another seed")
    size = run.term(run.attribute(task, "size"), INT)
    run.require(is_tried(size), "the learner may be told a size that is not to be tried")
    return any_value(replies(size))


class _NamingTests(Translation):
    """It abbreviates the decider's own long tests, which Z3 can then match where they recur."""

    def test(self, node: ast.expr) -> Term:
        condition = super().test(node)
        is_long = any(isinstance(each, Quantifier) for each in subterms(condition))
        is_own = self.frame.function is code.decide_by_learning
        return self.named("check", condition) if is_long and is_own else condition


class Decider(NamedTuple):
    """A call of `decide_by_learning`. The terms are its symbols, applied to `INPUTS`."""

    run: Translation
    scope: Scope
    returns: Term
    accepts: Term
    """The result is not None."""
    length: Term
    colours: Term


@functools.cache
def decider() -> Decider:
    run = _NamingTests(INPUTS, models={code._attempt: _attempt, code._asks_size: _asks_size})
    options = {"steps": whole(steps), "seed": whole(seed)}
    result = run.call(known(code.decide_by_learning), graph_value(), _LEARNER, **options)
    with run.under(accepts := ~run.equal(result, NONE)):
        length, entry = colours_of(run, result)
    scope = run.finish()
    returns = define_from(run, "decider_returns", INPUTS, scope.is_safe)
    """The Python function `decide_by_learning` returns without an exception, on the given graph and
    with the given results of its runs of the learner.
    """
    has_accepted = define_from(run, "decider_accepts", INPUTS, accepts)
    """The Python function `decide_by_learning` accepts the graph: its result is not `None`."""
    size = define_from(run, "decider_length", INPUTS, length)
    """The number of colours in the list that the Python function `decide_by_learning` returns."""
    colours = define_from(run, "decider_colouring", INPUTS, entry, at=[i])
    """The list of colours that the Python function `decide_by_learning` returns, if it accepts."""
    return Decider(
        run, scope, returns(*INPUTS), has_accepted(*INPUTS), size(*INPUTS), colours(*INPUTS)
    )
