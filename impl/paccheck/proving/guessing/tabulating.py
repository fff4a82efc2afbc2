"""How one cell depends on the class's facts about the examples so far, and how to say that.

A table has a row for each way that the facts were seen to be, which says what the cell then holds.
"""

import functools
import itertools
import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from paccheck.proving.guessing.cells import Part, concrete
from paccheck.proving.guessing.evaluation import Values
from paccheck.proving.guessing.guesses import Observed
from paccheck.proving.guessing.samples import Sample
from pacproofs.foundations.references import Reference
from pacspec.logic import BOOL, INT, REAL, Term, show
from pacspec.logic.python.folding import (
    TRUE,
    conjunction,
    constant,
    disjunction,
    implication,
    negation,
    same,
)
from pacspec.logic.python.values import Number, Value, whole
from pacspec.logic.terms import substitute
from pacspec.logic.vocabulary import i, n

_NONE, _SOME, _THEM = "there is none", "there is one", "all of them"
"""A table's words name the examples in full in place of the first of these."""


@dataclass(frozen=True)
class Cell:
    """One number or constant inside a variable, in each of the forms that it may have."""

    forms: Sequence[Part]
    member: Value | None = None
    """For the cell that says whether a set still has a member, that member."""

    @classmethod
    def of(cls, part: Part, text: str, term: Term, member: Value | None = None) -> "Cell":
        """A cell that is computed from a part, such as its length."""
        is_present = TRUE if term.sort == BOOL else part.is_present
        value = whole(conjunction(part.is_present, term) if term.sort == BOOL else term)
        return cls([replace(part, text=text, value=value, is_present=is_present)], member)


class Claim(NamedTuple):
    """A formula, with how to say it."""

    words: str
    formula: Term


class Fact(NamedTuple):
    """A formula about the examples so far, with the words for each of its truth values."""

    formula: Term
    if_false: str
    if_true: str


class Table(NamedTuple):
    """What a cell holds under each condition, and the whole in words."""

    words: str
    rows: list[tuple[Term, Claim]]

    @property
    def formula(self) -> Term:
        return conjunction(*(implication(when, then.formula) for when, then in self.rows))


class Tabulator:
    """Finds a cell's table from the turns of one loop that were observed."""

    def __init__(self, observed: Observed, reference: Reference) -> None:
        self._observed, self._reference, self._run = observed, reference, observed.run

    def table(
        self, cell: Cell, cases: Sequence[Values], sample: Sample, coordinate: Term | None
    ) -> Table | None:
        """The table with the fewest facts that agrees with these cases, if there is one."""
        facts = self._facts(sample, coordinate)
        claims = functools.cache(lambda: list(self._computed(cell, sample, coordinate)))
        if not cases or self._rows(cell, cases, facts, claims) is None:
            return None
        for count in range(len(facts) + 1):
            for chosen in itertools.combinations(facts, count):
                if (rows := self._rows(cell, cases, chosen, claims)) is not None:
                    return _table_of(chosen, rows, sample)
        return None

    def _facts(self, sample: Sample, coordinate: Term | None) -> list[Fact]:
        facts = [Fact(sample.some(TRUE), _NONE, _SOME)]
        if coordinate is None:
            return facts
        for test in self._reference.tests:
            words = _shown(test, coordinate)
            words = words.replace("≠ 0", "= 1") if self._reference.points.are_bits else words
            facts.append(
                Fact(sample.some(test, coordinate), f"none has {words}", f"one has {words}")
            )
        if not sample.words.endswith("so far"):
            facts.append(
                Fact(coordinate < self._observed.loop.counter, "i is still to come", "i is done")
            )
        return facts

    def _rows(
        self,
        cell: Cell,
        cases: Sequence[Values],
        facts: Sequence[Fact],
        computed: Callable[[], list[Claim]],
    ) -> dict[tuple[bool, ...], Claim] | None:
        evaluate, rows = self._observed.evaluate, dict[tuple[bool, ...], list[Claim]]()
        for case in cases:
            row = tuple(bool(evaluate(each.formula, case)) for each in facts)
            claims = rows[row] if row in rows else [*self._constant(cell, case), *computed()]
            rows[row] = [each for each in claims if evaluate(each.formula, case)]
            if not rows[row]:
                return None
        return {row: rows[row][0] for row in sorted(rows)}

    def _constant(self, cell: Cell, case: Values) -> list[Claim]:
        """That the cell holds what it holds in this case."""
        for form in cell.forms:
            if self._observed.evaluate(form.is_present, case):
                value = concrete(form.value, self._observed.evaluate, case)
                if not isinstance(form.value, Number):
                    return [Claim(_written(value), form.is_present)]
                if value != int(value):
                    return []
                term = form.value.term
                if term.sort == BOOL:
                    holds = term if value else negation(term)
                    return [
                        Claim("true" if value else "false", conjunction(form.is_present, holds))
                    ]
                return [
                    Claim(str(int(value)), conjunction(form.is_present, same(term, int(value))))
                ]
        return [
            Claim(
                "something else", negation(disjunction(*(each.is_present for each in cell.forms)))
            )
        ]

    def _computed(self, cell: Cell, sample: Sample, coordinate: Term | None) -> Iterator[Claim]:
        """What else the cell may hold."""
        observed, unchanged = self._observed, list[Term]()
        for form in cell.forms:
            unchanged.append(form.is_present == observed.at_first(form.is_present))
            if not isinstance(form.value, Number):
                continue
            term = form.value.term
            unchanged.append(implication(form.is_present, term == observed.at_first(term)))
            numbers = {
                "n": n,
                "2n": 2 * n,
                "n + 1": n + 1,
                "the count of turns": observed.loop.counter,
            }
            if coordinate is not None:
                numbers |= {"i": coordinate, "i + 1": coordinate + 1, "−(i + 1)": -1 - coordinate}
            if term.sort == INT:
                for words, number in numbers.items():
                    yield Claim(words, conjunction(form.is_present, term == number))
            if term.sort == REAL and coordinate is not None:
                for quantity, is_least in itertools.product(
                    self._reference.quantities, (True, False)
                ):
                    words = (
                        f"the {'least' if is_least else 'greatest'} {_shown(quantity, coordinate)}"
                    )
                    is_extreme = sample.is_extreme(term, quantity, coordinate, is_least=is_least)
                    yield Claim(f"{words} of {_THEM}", conjunction(form.is_present, is_extreme))
        yield Claim("as it was before the loop", conjunction(*unchanged))


def _table_of(facts: Sequence[Fact], rows: dict[tuple[bool, ...], Claim], sample: Sample) -> Table:
    conditions = {
        row: [
            (x.if_true, x.formula) if is_true else (x.if_false, ~x.formula)
            for x, is_true in zip(facts, row, strict=True)
        ]
        for row in rows
    }
    said: dict[str, list[str]] = {}
    for row, claim in rows.items():
        said.setdefault(claim.words, []).append(" and ".join(words for words, _ in conditions[row]))
    if said.keys() == {"true", "false"} and len(rows) == 2 ** len(facts):
        words = f"is true exactly when {', or '.join(said['true'])}"
    elif len(said) == 2 and [_SOME] in said.values():
        usual, start = sorted(said, key=lambda each: said[each] != [_SOME])
        words = f"is {usual}, or {start} if there is none"
        if usual == "something else":
            words = f"is {start} exactly when there is none"
    else:
        cases = (f"{x} if {', or '.join(when)}" if any(when) else x for x, when in said.items())
        words = f"is {'; '.join(cases)}"
    example = sample.words.removeprefix("the ").replace("examples", "example")
    spelt = {"none has": f"no {example} has", "one has": f"some {example} has"}
    spelt |= {_NONE: f"there is no {example}", _SOME: f"there is a {example}", _THEM: sample.words}
    words = re.sub("|".join(spelt), lambda found: spelt[found[0]], words, count=1)
    return Table(
        words, [(conjunction(*(x for _, x in conditions[row])), rows[row]) for row in rows]
    )


def _shown(fact: Term, coordinate: Term) -> str:
    return show(fact if constant(coordinate) is None else substitute(fact, {i: coordinate}))


def _written(thing: Any) -> str:
    if isinstance(thing, float) and math.isinf(thing):
        return "∞" if thing > 0 else "−∞"
    return repr(thing) if thing is None or isinstance(thing, str) else "its marker"
