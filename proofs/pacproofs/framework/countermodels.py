"""Why a step failed: the solver's model, told in the goal's own terms. No proof depends on it."""

import functools
import itertools
import re
from collections.abc import Iterator, Sequence

import z3

from pacspec.logic import BOOL, INT, REAL, Term, Variable, show
from pacspec.logic.kernel import EFFORT
from pacspec.logic.notation import symbols_in
from pacspec.logic.smtlib import script
from pacspec.logic.solver import uninterrupted
from pacspec.logic.terms import Application, Symbol, free_variables

MOST_PARTS = 16
"""More values than this would bury the ones that matter."""


def model_of(goal: Term, facts: Sequence[Term]) -> str | None:
    """Values of the goal's parts that make it false. Small whole numbers are tried first."""
    letters = [each for each in free_variables(goal) if each.sort in (BOOL, INT, REAL)]
    parts = list({show(each): each for each in [*letters, *_parts(goal)]}.items())[:MOST_PARTS]
    named = [Variable(f"shown_{i}", part.sort) == part for i, (_, part) in enumerate(parts)]
    small = [(each >= -1) & (each <= 3) for each in letters if each.sort == INT]
    for is_thorough, limits in itertools.product((True, False), (small, [])):
        formulas = [*facts, ~goal, *named, *limits]
        values = uninterrupted(functools.partial(_values, formulas, is_thorough=is_thorough))
        if values:
            return "; ".join(f"{parts[i][0]} = {value}" for i, value in sorted(values.items()))
    return None


def values_in_a_model(formulas: Sequence[Term], terms: Sequence[Term]) -> list[str] | None:
    """The values of the terms in some model of the formulas, if Z3 finds one."""
    named = [Variable(f"shown_{i}", term.sort) == term for i, term in enumerate(terms)]
    values = uninterrupted(functools.partial(_values, [*formulas, *named], is_thorough=True))
    return [values.get(i, "0") for i in range(len(terms))] if values else None


def unexplained(goal: Term, facts: Sequence[Term]) -> list[str]:
    """The symbols of the goal that are in no fact, so that Z3 knew nothing of them."""
    mentioned = {symbol for fact in facts for symbol in symbols_in(fact)}
    return sorted({symbol.name for symbol in symbols_in(goal) if symbol not in mentioned})


def _parts(term: Term) -> Iterator[Term]:
    """Applications with a number or a truth value, outside every quantifier."""
    if isinstance(term, Application):
        is_call = term.head == "apply" or isinstance(term.head, Symbol)
        if is_call and term.sort in (BOOL, INT, REAL):
            yield term
        for argument in term.arguments:
            yield from _parts(argument)


def _values(formulas: Sequence[Term], *, is_thorough: bool) -> dict[int, str]:
    """The value of each `shown_i`. Unless thorough, Z3 uses quantified facts only by matching."""
    solver = z3.SimpleSolver(ctx=z3.Context())
    solver.set(rlimit=EFFORT // 5, mbqi=is_thorough, ctrl_c=False)
    solver.from_string(script(formulas))
    answer = solver.check()
    if answer == z3.unsat or (is_thorough and answer != z3.sat):
        return {}
    try:
        model = solver.model()
    except z3.Z3Exception:
        return {}
    places = ((re.match(r"shown_(\d+)", each.name()), each) for each in model)
    return {int(match[1]): str(model[each]).lower() for match, each in places if match}
