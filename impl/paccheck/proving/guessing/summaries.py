"""What a loop has made of a variable, if each turn acts as it would have acted as the first.

That is so of most loops that set each entry once, clear flags, keep a minimum, or collect things.
"""

import ast
import functools
from collections.abc import Iterator

from paccheck.proving.guessing.cells import Part
from paccheck.proving.guessing.counters import Counters
from paccheck.proving.guessing.guesses import Guess, Observed
from paccheck.proving.guessing.simplifying import simplified
from pacproofs.programs.sequences import a_member_is_the_nth_of_its_rank
from pacspec.logic import BOOL, INT, REAL, Term, Variable, choice, exists, for_all, within
from pacspec.logic.python.folding import (
    TRUE,
    conjunction,
    implication,
    minus,
)
from pacspec.logic.python.operations import is_keyed_by_place
from pacspec.logic.python.sequences import count, nth
from pacspec.logic.python.values import Family, Items, Number, Value, substituted
from pacspec.logic.terms import Application, substitute, subterms
from pacspec.logic.vocabulary import S, i, m, n


class Summaries:
    """Guesses that describe a variable of one loop by what each turn so far did to it."""

    def __init__(self, observed: Observed, counters: Counters) -> None:
        self._observed, self._loop, self._closed = observed, observed.loop, counters.closed_forms
        self._turn = Variable("j", INT)
        """An earlier turn."""

    def _before(self, turn: Term) -> dict[Variable, Term]:
        """The state before a turn, if those before it had only counted."""
        at_turn = {self._loop.counter: turn}
        closed = {each: substitute(term, at_turn) for each, term in self._closed.items()}
        return {**self._loop.initial, **closed, **at_turn}

    def _after(self, turn: Term) -> dict[Variable, Term]:
        before = self._before(turn)
        return {each: substitute(term, before) for each, term in self._loop.following.items()}

    @functools.cached_property
    def _alone(self) -> dict[Variable, Term]:
        """The state after the earlier turn alone."""
        return self._after(self._turn)

    def _in_each_turn(self, formula: Term) -> Term:
        return for_all(self._turn, within(self._turn, self._loop.counter), formula)

    def _in_some_turn(self, formula: Term) -> Term:
        return exists(self._turn, within(self._turn, self._loop.counter), formula)

    def of_exits(self) -> list[Guess]:
        """No earlier turn has left the loop."""
        loop, details = self._loop, self._loop.details
        if details.items is not None and details.ends == {"done"}:
            return []
        last = (loop.counter == 0) | substitute(loop.goes_on, self._before(loop.counter - 1))
        each = self._in_each_turn(substitute(loop.goes_on, self._before(self._turn)))
        words = (
            ""
            if details.ends == {"done"}
            else "no turn so far has met a condition for leaving the loop"
        )
        reads = any(
            getattr(x, "head", None) == "apply"
            for x in subterms(simplified(each, self._observed.run))
        )
        found = [Guess(last), *[Guess(each, words)] * (reads or bool(words))]
        return [guess for guess in found if self._observed.holds(guess.formula)]

    def of_inner_lengths(self, name: str, value: Value) -> Iterator[Guess]:
        """No collection within another has a negative length."""
        for part in Part(name, value).inside():
            length = part.value.extents[0] if isinstance(part.value, Family) else n
            if part.places and self._observed.states_in(length):
                yield Guess(part.everywhere(length >= 0))

    def of(self, name: str, value: Value) -> list[Guess]:
        """Guesses about each changing term of a variable."""
        parts, found = list(Part(name, value).inside()), dict[Variable, list[Guess]]()
        known = set(self._closed)
        for part in parts:
            if isinstance(part.value, Family) and (filtered := self._appended(part, part.value)):
                found[self._observed.states_in(part.value)[0]] = filtered
                known.update(self._observed.states_in(part.value))
        for part, term in _changing_terms(Part(name, value)):
            state = (
                term.arguments[0]
                if isinstance(term, Application) and term.head == "apply"
                else term
            )
            if isinstance(state, Variable) and state in self._loop.states and state not in known:
                found[state] = self._observed.first_that_holds(self._of_term(part, term))
                known.update([state] if found[state] else [])
        guesses = [each for listed in found.values() for each in listed]
        if isinstance(value, Family) and (entered := self._entered(name, value)):
            guesses += entered
            known.update(self._observed.states_in(value.guard, *value.extents))
        for part in parts:
            if not known.issuperset(self._observed.states_in(part.value)):
                guesses += self._observed.first_that_holds(self._of_part(part))
        return guesses

    def _of_term(self, part: Part, term: Term) -> Iterator[Guess]:
        first, text = self._observed.at_first(term), part.text.format(*"ijkl")
        yield Guess(part.everywhere(term == first))
        if term.sort == INT and not part.places:
            yield Guess(term == choice(first < self._loop.counter, self._loop.counter, first))
        matters = part.is_present if term is getattr(part.value, "term", None) else TRUE
        for turn in self._turns_that_set(part):
            once = choice(within(turn, self._loop.counter), self._set_by(turn, term), first)
            name = part.text.partition("[")[0]
            words = f"each turn so far has set its own part of `{name}`, and the rest is as it was"
            yield Guess(part.everywhere(implication(matters, term == once)), words)
        if term.sort == BOOL:
            alone, when = substitute(term, self._alone), self._when(part)
            stays = (
                f"`{text}` is as it was, unless there has been a turn{when or ' that changed it'}"
            )
            yield Guess(part.everywhere(term == (first & self._in_each_turn(alone))), stays)
            yield Guess(part.everywhere(term == (first | self._in_some_turn(alone))), stays)

    def _set_by(self, turn: Term, term: Term) -> Term:
        """An entry after one turn. If each turn sets two, then each gets a term of its own."""
        match turn:
            case Application("div", (Variable() as place, _)):
                half, run = Variable("j", INT), self._observed.run
                after = substitute(term, self._after(half))
                even, odd = (
                    substitute(
                        simplified(substitute(after, {place: 2 * half + rest}), run), {half: turn}
                    )
                    for rest in (0, 1)
                )
                return choice(place % 2 == 0, even, odd)
        return substitute(term, self._after(turn))

    def _turns_that_set(self, part: Part) -> Iterator[Term]:
        """Which turn may be the one that sets the entry at these places."""
        for place, extent in zip(part.places, part.extents, strict=True):
            yield place
            added = minus(place, self._observed.at_first(extent))
            for number in (place, added) if extent in self._loop.states else (place,):
                yield from (number, number // 2, number - 1, number - n, n - 1 - number)
            yield choice(place < n, place, place - n)

    def _appended(self, part: Part, family: Family) -> list[Guess]:
        """A list that gets one more element in just some of the turns."""
        length, (place, *others), loop = family.extents[0], family.places, self._loop
        if part.places or others or length not in loop.states or length in self._closed:
            return []
        assert isinstance(length, Variable)
        first = loop.initial[length]
        run = self._observed.run
        grows = run.named("appends", simplified(self._alone[length] > first, run), self._turn)
        turn = nth(grows, minus(place, first))
        before = {**self._before(turn), length: place}
        after = {each: substitute(term, before) for each, term in loop.following.items()}
        entries = [
            inner.everywhere(
                term
                == choice(place < first, self._observed.at_first(term), substitute(term, after))
            )
            for inner, term in _changing_terms(part)
            if inner.places and self._observed.states_in(term)
        ]
        at_turn = {S: grows, m: loop.counter}
        facts = (
            count.definition.at(at_turn),
            a_member_is_the_nth_of_its_rank().at({S: grows, i: loop.counter, m: loop.counter + 1}),
        )
        words = f"`{part.text}` has gained one element in each turn so far{self._when(part)}"
        guesses = [
            Guess(length == first + count(grows, loop.counter), words, facts),
            *map(Guess, entries),
        ]
        return guesses if all(self._observed.holds(each.formula) for each in guesses) else []

    def _entered(self, name: str, family: Family) -> list[Guess]:
        """A dictionary to which the turn i may add the key i."""
        if not is_keyed_by_place(family) or not self._observed.states_in(family.guard):
            return []
        (place,), (extent,), turns = family.places, family.extents, self._loop.counter
        entered = family.has() == substitute(family.has(), self._after(place))
        words = f"`{name}` has the key i exactly when the turn i has entered it"
        guesses = [
            Guess((extent >= 0) & (extent <= turns)),
            Guess(for_all(place, within(place, turns), entered), words),
        ]
        return guesses if all(self._observed.holds(each.formula) for each in guesses) else []

    def _of_part(self, part: Part) -> Iterator[Guess]:
        text = part.text.format(*"ijkl")
        if isinstance(part.value, Family):
            words = f"`{text}` holds what it began with, and what the turns so far have added"
            yield Guess(part.everywhere(self._collects(part, part.value)), words)
        elif isinstance(part.value, Number) and part.value.term.sort in (INT, REAL):
            for sign, kind in ((1, "least"), (-1, "greatest")):
                words = f"`{text}` is the {kind} value that a turn so far has offered it"
                yield Guess(part.everywhere(self._is_least(part, sign * part.value.term)), words)
            grew = part.value.term > (first := self._observed.at_first(part.value.term))
            counts = (part.value.term >= first) & (
                grew == self._in_some_turn(substitute(grew, self._alone))
            )
            words = f"`{text}` has risen if there was a turn{self._when(part) or ' that raised it'}"
            yield Guess(part.everywhere(counts), words)

    def _is_least(self, part: Part, number: Term) -> Term:
        def offer(state: dict[Variable, Term]) -> tuple[Term, Term]:
            is_there, value = substitute(part.is_present, state), substitute(number, state)
            return implication(
                is_there, conjunction(part.is_present, number <= value)
            ), conjunction(is_there, number == value)

        (below_first, is_first), (below, is_offered) = (
            offer(dict(self._loop.initial)),
            offer(self._alone),
        )
        is_attained = implication(part.is_present, is_first | self._in_some_turn(is_offered))
        return conjunction(below_first, self._in_each_turn(below), is_attained)

    def _collects(self, part: Part, family: Family) -> Term:
        run = self._observed.run
        first, alone = (substituted(family, state) for state in (self._loop.initial, self._alone))
        assert isinstance(first, Family)
        assert isinstance(alone, Family)

        def has(collection: Family, value: Value) -> Term:
            return collection.some(run.equal(collection.element, value))

        comes = has(first, family.element) | self._in_some_turn(has(alone, family.element))
        kept = first.each(has(family, first.element)) & self._in_each_turn(
            alone.each(has(family, alone.element))
        )
        return family.each(comes) & kept

    def _when(self, part: Part) -> str:
        """ " in which …", from the `if`s around the one statement that changes a variable."""
        name = part.text.partition("[")[0].partition(".")[0]
        found = list(_conditions(self._loop.details.node.body, name, []))
        return f" in which `{' and '.join(found[0])}`" if len(found) == 1 and found[0] else ""


def _changing_terms(part: Part) -> Iterator[tuple[Part, Term]]:
    """Each term inside a part, with the part at whose places it stands."""
    yield from ((part, each) for each in getattr(part.value, "conditions", ()))
    for inner in part.inside():
        match inner.value:
            case Number(term):
                yield inner, term
            case Family(extents=extents, guard=guard) as family:
                yield inner, extents[0]
                element = inner.element()
                yield from (
                    (element, each) for each in (guard, *getattr(family.element, "conditions", ()))
                )
            case Items(items=items):
                yield from ((inner, x) for each in items for x in getattr(each, "conditions", ()))


def _conditions(body: list[ast.stmt], name: str, around: list[str]) -> Iterator[list[str]]:
    """For each statement that mentions a name, the tests that it stands under."""
    for node in body:
        if isinstance(node, ast.If):
            test = ast.unparse(node.test)
            yield from _conditions(node.body, name, [*around, test])
            yield from _conditions(node.orelse, name, [*around, f"not ({test})"])
            if isinstance(node.body[-1], ast.Continue):
                around = [*around, f"not ({test})"]
        elif any(isinstance(each, ast.Name) and each.id == name for each in ast.walk(node)):
            yield around
