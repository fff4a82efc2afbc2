"""Small values at which a step about translated code fails, written as Python prints them.

They come from a model of the step's facts, with each quantifier cut down to a few numbers. So a
run need not reach them: they show what the invariants allow. No proof depends on this.
"""

import functools
import itertools
import operator
from collections.abc import Callable, Mapping, Sequence

from pacproofs.framework.countermodels import values_in_a_model
from pacproofs.programs.invariants import Fact
from pacproofs.programs.sequences import KNOWN_OF
from pacproofs.programs.solving import Solver, unfolded
from pacspec.logic import INT, Defined, Term, Theorem, all_of, any_of, as_term, choice
from pacspec.logic.python.objects import fields_of
from pacspec.logic.python.sequences import TOTALS, count, least, nth
from pacspec.logic.python.values import Family, Items, Known, Number, Value, substituted
from pacspec.logic.terms import Application, Operand, Quantifier, Symbol, substitute, subterms

LONGEST = (1, 2, 3, 8)
"""The lengths of collections that are tried, in turn."""

MOST_PARTS = 100_000
"""Of the formulas, as they are spelt out. Past this, no values are shown."""

DEEPEST_COUNT = 2
"""Counts and minima are spelt out to this depth within each other."""

_MAY_BREAK_A_LEMMA = "Z3 found these values without some lemmas: run the code on them to confirm."

Text = Callable[[Sequence[str]], str]
"""Writes a value, given the model's value for each term that was asked for."""


class _TooLargeError(Exception):
    pass


def example(
    solver: Solver, goal: Term, facts: Sequence[Fact], shown: Mapping[str, Mapping[str, Value]]
) -> list[str]:
    """A line for each heading of `shown`, or none if Z3 finds no small values."""
    cited = {each for each in (*solver.facts, *facts) if isinstance(each, Defined)}
    formulas = [
        ~goal,
        *(each.formula for each in (*solver.facts, *facts) if isinstance(each, Theorem)),
    ]

    def is_unfolded(symbol: Defined) -> bool:
        return symbol in cited or solver.is_unfolded(symbol)

    for longest in LONGEST:
        writer = _Writer(longest)
        texts = {
            title: {name: writer.text(each) for name, each in values.items()}
            for title, values in shown.items()
        }

        def plain(term: Term, writer: _Writer = writer) -> Term:
            for _ in range(DEEPEST_COUNT):
                term = writer.counted(unfolded(term, is_unfolded))
                term = writer.counted(substitute(term, {}, writer.spelt_out()))
            return writer.ground(unfolded(term, is_unfolded))

        try:
            found = values_in_a_model(
                [*map(plain, (*formulas, *writer.limits))], [*map(plain, writer.terms)]
            )
        except _TooLargeError:
            break
        if found:
            lines = {
                title: "; ".join(f"{name} = {text(found)}" for name, text in each.items())
                for title, each in texts.items()
            }
            doubt = [_MAY_BREAK_A_LEMMA] * writer.has_left_out
            return [*(f"{title:7} {line}" for title, line in lines.items() if line), *doubt]
    return []


class _Writer:
    def __init__(self, longest: int) -> None:
        self.longest, self.parts, self.has_left_out = longest, 0, False
        self.terms: list[Term] = []
        self.limits: list[Term] = []

    def counted(self, term: Term, copies: int = 1) -> Term:
        self.parts += copies * sum(1 for _ in itertools.islice(subterms(term), MOST_PARTS))
        if self.parts > MOST_PARTS:
            raise _TooLargeError
        return term

    def spelt_out(self) -> dict[Symbol | str, Callable[..., Term]]:
        """What the functions behind `len`, an index and `min` are, on short collections."""
        places = range(self.longest + 1)

        def counted(members: Term, end: Operand) -> Term:
            ones = (choice(members(j) & (as_term(end) > j), 1, 0) for j in places)
            return functools.reduce(operator.add, ones)

        def found(members: Term, rank: Term) -> Term:
            place = as_term(0)
            for j in places:
                place = choice(members(j) & (counted(members, j) == rank), j, place)
            return place

        def lowest(members: Term, scores: Term, end: Term) -> Term:
            place = as_term(-1)
            for j in reversed(places):
                rivals = (~members(k) | (end <= k) | (scores(j) <= scores(k)) for k in places)
                place = choice(all_of(members(j), end > j, *rivals), j, place)
            return place

        return {count: counted, nth: found, least: lowest}

    def ground(self, term: Term) -> Term:
        """The term, with each quantifier over the integers spelt out."""
        if isinstance(term, Application):
            self.has_left_out |= term.head in (*KNOWN_OF, *TOTALS.values())
            return Application(term.head, tuple(map(self.ground, term.arguments)))
        if not isinstance(term, Quantifier):
            return term
        if any(each.sort != INT for each in term.variables):
            self.has_left_out = True
            return as_term(True)
        numbers = list(map(as_term, range(self.longest + 1)))
        choices = list(itertools.product(numbers, repeat=len(term.variables)))
        self.counted(term.body, copies=len(choices))
        bodies = (
            substitute(term.body, dict(zip(term.variables, each, strict=True))) for each in choices
        )
        return (all_of if term.universal else any_of)(*map(self.ground, bodies))

    def _asked(self, term: Term) -> Text:
        self.terms.append(term)
        return functools.partial(lambda place, found: str(found[place]), len(self.terms) - 1)

    def text(self, value: Value) -> Text:
        match value:
            case Number(term):
                asked = self._asked(term)
                return lambda found: asked(found).title()
            case Known(thing):
                return lambda _: "…" if value.is_a_stand_in or callable(thing) else repr(thing)
            case Items(kind, items):
                parts = list(map(self.text, items))
                return lambda found: _written(kind, [each(found) for each in parts])
            case Family():
                return self._family(value)
        tests = list(map(self._asked, (*value.conditions, as_term(True))))
        cases = list(zip(tests, map(self.text, value.values), strict=False))
        return lambda found: next(
            (text(found) for test, text in cases if test(found) == "true"), "…"
        )

    def _family(self, family: Family) -> Text:
        entries = []
        for numbers in itertools.product(range(self.longest), repeat=len(family.places)):
            places = dict(zip(family.places, map(as_term, numbers), strict=True))
            self.limits += [substitute(each, places) <= self.longest for each in family.extents]
            is_there = self._asked(substitute(family.has(), places))
            entries.append((is_there, self.text(substituted(family.element, places))))
        return lambda found: _written(
            family.kind, [text(found) for test, text in entries if test(found) == "true"]
        )


def _written(kind: type, parts: list[str]) -> str:
    if fields_of(kind) is not None:
        return f"{kind.__name__}({', '.join(parts)})"
    if kind in (set, frozenset):
        return f"{{{', '.join(dict.fromkeys(parts))}}}" if parts else "set()"
    return (
        f"({', '.join(parts)}{',' * (len(parts) == 1)})"
        if kind is tuple
        else f"[{', '.join(parts)}]"
    )
