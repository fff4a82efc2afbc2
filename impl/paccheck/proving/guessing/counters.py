"""Whole numbers that move by the same amount in each turn, and the measure of a `while` loop."""

from collections.abc import Iterator
from dataclasses import dataclass

from paccheck.proving.guessing.guesses import Guess, Observed
from pacproofs.programs.solving import unfolded
from pacspec.logic import INT, REAL, Term, Variable
from pacspec.logic.python.folding import minus, plus, times
from pacspec.logic.python.interpreter import QUERIES
from pacspec.logic.python.values import Number
from pacspec.logic.terms import Application, free_variables, operate, subterms


@dataclass(frozen=True)
class Counters:
    """A loop's whole numbers that move by a fixed step, and the guesses that say so."""

    closed_forms: dict[Variable, Term]
    """For each such number, its value in terms of the count of turns."""
    guesses: list[Guess]


def counters_of(observed: Observed) -> Counters:
    loop, counters = observed.loop, Counters({}, [])
    going = next((x for x in observed.turns if observed.evaluate(loop.goes_on, x)), None)
    for state in loop.states:
        if state.sort == INT and going:
            step = observed.evaluate(loop.following[state], going) - going[state]
            closed = plus(loop.initial[state], times(step, loop.counter))
            if observed.holds(state == closed):
                counters.closed_forms[state] = closed
                counters.guesses.append(Guess(state == closed, _words(observed, state, step)))
    return counters


def _words(observed: Observed, state: Variable, step: int) -> str:
    if (
        state.name == QUERIES
        or not step
        or not isinstance(observed.loop.during[state.name], Number)
    ):
        return ""
    return f"`{state.name}` {'rises' if step > 0 else 'falls'} by {abs(step)} in each turn"


def measures_of(observed: Observed) -> Iterator[Term]:
    """Whole numbers that fell in each turn, and were not negative while the loop went on."""
    loop, evaluate = observed.loop, observed.evaluate
    going = [each for each in observed.turns if evaluate(loop.goes_on, each)]
    later = [{**x, **{a: evaluate(b, x) for a, b in loop.following.items()}} for x in going]
    for gap in gaps_in(observed):
        pairs = zip(going, later, strict=True)
        if all(evaluate(gap, after) < evaluate(gap, now) >= 0 for now, after in pairs):
            yield gap


def gaps_in(observed: Observed) -> Iterator[Term]:
    """For each comparison that decides whether the loop goes on, how far apart its sides are."""
    for one, other in (each.arguments for each in _comparisons(observed)):
        for gap in (minus(other, one), minus(one, other)):
            yield gap if gap.sort == INT else minus(0, operate("to_int", minus(0, gap)))


def is_tested_for_equality(observed: Observed) -> bool:
    """Whether the loop may end only if a count lands on its limit, as in `while left != 0`."""
    return any(each.head == "=" for each in _comparisons(observed))


def _comparisons(observed: Observed) -> Iterator[Application]:
    loop = observed.loop
    known = {*observed.run.inputs, *(observed.turns[0] if observed.turns else loop.states)}
    shown = observed.run.abbreviations - observed.run.rounded.keys()
    for part in subterms(unfolded(loop.goes_on, shown.__contains__)):
        if isinstance(part, Application) and part.head in ("<", "<=", ">", ">=", "="):
            is_of_numbers = part.arguments[0].sort in (INT, REAL)
            if is_of_numbers and observed.states_in(part) and free_variables(part).keys() <= known:
                yield part
