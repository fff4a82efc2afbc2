"""A loop, as symbols that are defined by recursion on the number of turns.

The state before an arbitrary turn is found by translating the body until the state has room for
what the body makes of it. Each term that a turn may change then has a variable in its place.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from pacspec.logic.formulas import functions
from pacspec.logic.kernel import define_together
from pacspec.logic.origins import described
from pacspec.logic.python.context import Context, Repeated
from pacspec.logic.python.descriptions import of_loop_variable
from pacspec.logic.python.folding import FALSE, ZERO, cast, conjunction, constant, implication, plus
from pacspec.logic.python.sequences import first_outside, has_an_end
from pacspec.logic.python.source import UnsupportedError
from pacspec.logic.python.values import Places, Value, combined, outline
from pacspec.logic.terms import BOOL, INT, Term, Variable, are_alike, free_variables, substitute

Names = Mapping[str, Value]
_Found = dict[Variable, tuple[Term, Places]]

MOST_TRIALS, MOST_PARTS = 10, 200
"""A state that has not settled by then keeps growing, as in `nested = [nested]`."""
_UNSETTLED = "a loop whose variables keep changing their form"


@dataclass(eq=False, kw_only=True)
class Loop(Repeated):
    """The last of its `turns` is the one in which its test fails, or it breaks or returns."""

    before: Names
    """The variables when the loop is reached."""
    during: Names
    """The variables at the start of a turn, in terms of the keys of `states`."""
    states: Mapping[Variable, Term]
    """For each changing term, its value at the start of the turn `counter`."""
    initial: Mapping[Variable, Term]
    following: Mapping[Variable, Term]
    """Its value at the start of the next turn, in terms of those at the start of this one."""
    goes_on: Term
    """Another turn follows this one."""
    continued: Term
    """The set of the turns after which it goes on."""
    details: Any = None

    def in_turn(self, term: Term) -> Term:
        return substitute(term, self.states)

    @property
    def in_last_turn(self) -> dict[Variable, Term]:
        last = {self.counter: first_outside(self.continued)}
        return {each: substitute(term, last) for each, term in self.states.items()} | last

    @property
    def is_safe(self) -> Term:
        return conjunction(implication(self.path, has_an_end(self.continued)), super().is_safe)


def translate_loop(
    run: Context, before: Names, turn: Callable[[Names, Variable], tuple[Term, Names]]
) -> Loop:
    """`turn` translates the test and the body. It returns whether the loop goes on, and how."""
    during, state = dict(before), _State()
    for _ in range(MOST_TRIALS):
        counter = Variable("turns", INT)
        with run.turn(counter) as body:
            goes_on, after = turn(during, counter)
        state.has_grown, first, later = False, _Found(), _Found()
        for name, value in during.items():
            if after[name] is not value or value is not before[name]:
                wider = state.widened(name, value, after[name], later)
                if len(outline(wider)) > MOST_PARTS:
                    raise UnsupportedError(run.place, _UNSETTLED)
                during[name] = state.widened(name, wider, before[name], first)
        if not state.has_grown:
            break
    else:
        raise UnsupportedError(run.place, _UNSETTLED)
    parts = Counter(each.name for each in first)

    def words(each: Variable, when: str) -> str:
        return of_loop_variable(each.name, when, run.where, is_a_part=parts[each.name] > 1)

    def named(prefix: str, found: _Found, when: str) -> dict[Variable, Term]:
        terms = {}
        for each, (term, at) in found.items():
            terms[each] = run.named(f"{prefix}_{each.name}", term, *at)
            run.describe(terms[each], words(each, when))
        return terms

    initial = named("first", first, "before the first turn")
    following = named("next", later, "after one more turn")
    states = _by_recursion(initial, following, counter)
    for each, term in states.items():
        described(vars(term)["head"], words(each, "after a given number of turns"))
    goes_on = run.named("goes_on", goes_on)
    continued = run.named("continued", substitute(goes_on, states), counter)
    loop = Loop(
        place=run.place,
        path=run.path,
        counter=counter,
        turns=plus(first_outside(continued), 1),
        body=body,
        before=before,
        during=during,
        states=states,
        initial=initial,
        following=following,
        goes_on=goes_on,
        continued=continued,
    )
    run.scope.parts.append(loop)
    return loop


def _by_recursion(
    initial: Mapping[Variable, Term], following: Mapping[Variable, Term], counter: Variable
) -> dict[Variable, Term]:
    free = (
        each for term in (*initial.values(), *following.values()) for each in free_variables(term)
    )
    parameters = [
        each for each in dict.fromkeys(free) if each not in initial and each is not counter
    ]

    def steps(*previous: Any) -> list[Term]:
        now = {each: symbol(*parameters) for each, symbol in zip(initial, previous, strict=True)}
        return [substitute(following[each], now) for each in initial]

    names = [each.name for each in initial]
    symbols = define_together(names, parameters, counter, list(initial.values()), steps)
    return {
        each: symbol(*parameters, counter) for each, symbol in zip(initial, symbols, strict=True)
    }


class _State:
    """The variables that stand for a loop's changing terms."""

    def __init__(self) -> None:
        self._variables: set[Variable] = set()
        self.has_grown = False

    def widened(self, name: str, state: Value, other: Value, found: _Found) -> Value:
        """The state, with room for another value. `found` gets its term for each variable."""

        def join(ours: Term | None, theirs: Term | None, places: Places) -> Term:
            own = set(places)
            if ours is None and theirs is not None and (constant(theirs) is True or theirs in own):
                return theirs  # No filter, or a key that is its place, until a later trial differs.
            if ours is not None:
                changing = [each for each in free_variables(ours) if each in self._variables]
                if not changing and (theirs is None or are_alike(ours, theirs)):
                    return ours
                if changing and _is_applied(ours, changing[0], places):
                    blank = FALSE if ours.sort == BOOL else cast(ZERO, ours.sort)
                    found[changing[0]] = (blank if theirs is None else theirs, places)
                    return ours
            (sort,) = {each.sort for each in (ours, theirs) if each is not None}
            variable = Variable(name, functions(*[INT] * len(places), to=sort) if places else sort)
            self._variables.add(variable)
            self.has_grown = True
            return variable(*places) if places else variable

        wider = combined(state, other, join)
        self.has_grown |= outline(wider) != outline(state)
        return wider


def _is_applied(term: Term, variable: Variable, places: Places) -> bool:
    if len(variable.sort.arguments) != len(places):
        return False
    return are_alike(term, variable(*places) if places else variable)
