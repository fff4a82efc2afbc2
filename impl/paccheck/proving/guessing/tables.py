"""The cells that a variable has, and the guesses that their tables give."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from paccheck.proving.guessing.cells import MOST_TAGS, Part, Strand, concrete, strands_of
from paccheck.proving.guessing.evaluation import Values
from paccheck.proving.guessing.guesses import Guess
from paccheck.proving.guessing.samples import Sample, samples_of
from paccheck.proving.guessing.tabulating import Cell, Table, Tabulator
from pacspec.logic import INT, Term, Variable, as_term
from pacspec.logic.python.folding import (
    TRUE,
    conjunction,
    disjunction,
    implication,
    negation,
)
from pacspec.logic.python.objects import known
from pacspec.logic.python.values import Family, Items, Known, Number, Value, whole
from pacspec.logic.terms import substitute
from pacspec.logic.vocabulary import n


class Tables(Tabulator):
    """Guesses about a variable: a table for each of its cells, which hold one value each."""

    @functools.cached_property
    def _samples(self) -> list[Sample]:
        return list(samples_of(self._observed, self._reference))

    def of(self, name: str, value: Value) -> tuple[list[Guess], bool]:
        """Guesses about a variable, and whether they say all that there is to say of it."""
        parts = list(Part(name, value).inside())
        if not self._observed.turns:
            return [], False
        best: list[Guess] = []
        for sample in self._samples:
            found, is_complete = self._of_parts(parts, sample)
            if is_complete:
                return found, True
            best = max(best, found, key=len)
        return best, False

    def _of_parts(self, parts: Sequence[Part], sample: Sample) -> tuple[list[Guess], bool]:
        found, is_complete, skipped = list[Guess](), True, set[Variable]()
        settled = set[Variable]()
        leaves: dict[str, list[Part]] = {}
        for part in parts:
            if not skipped.isdisjoint(part.places):
                continue
            if isinstance(part.value, Number | Known):
                leaves.setdefault(part.text, []).append(part)
            elif isinstance(part.value, Items):
                if not part.value.items:
                    found += self._explain(Cell.of(part, f"{part.text} is empty", TRUE), sample)
            elif isinstance(family := part.value, Family):
                if (shape := self._of_shape(part, family, sample)) is None:
                    skipped.update(family.places)
                    shape, is_known = self._of_members(part, family, sample)
                    is_complete &= is_known
                else:
                    settled.update(self._observed.states_in(family.guard, *family.extents))
                found += shape
        for forms in leaves.values():
            if not settled.issuperset(
                self._observed.states_in(
                    *(x for each in forms for x in (each.value, each.is_present))
                )
            ):
                explained = self._explain(Cell(forms), sample)
                found += explained or self._of_count(forms, sample)
                is_complete &= bool(explained)
        return found, is_complete

    def _of_shape(self, part: Part, family: Family, sample: Sample) -> list[Guess] | None:
        """A collection's length, and which of its places it has kept. None if these vary more."""
        cells = [
            Cell.of(part, f"len({part.text})", each)
            for each in family.extents[:1]
            if self._observed.states_in(each, part.is_present)
        ]
        if self._observed.states_in(family.guard):
            element, is_fixed = part.element(), not self._observed.states_in(family.element)
            cells.append(
                Cell.of(element, f"{element.text} is kept", TRUE, *[family.element] * is_fixed)
            )
        if self._observed.states_in(*family.extents[1:]):
            return None
        explained = [self._explain(each, sample) for each in cells]
        return [x for each in explained for x in each] if all(explained) else None

    def _of_members(self, part: Part, family: Family, sample: Sample) -> tuple[list[Guess], bool]:
        """Which members a collection has, where they have no fixed places."""
        run, element, evaluate = self._run, part.element(), self._observed.evaluate
        found = self._explain(
            Cell.of(
                part, f"{part.text} has a member", run.some(family, lambda _: TRUE, counted=False)
            ),
            sample,
        )
        if self._observed.states_in(part.is_present):
            found += self._explain(Cell.of(part, f"{part.text} is a collection", TRUE), sample)
        cases = element.each_place(evaluate, self._observed.turns)
        cases = [each for each in cases if evaluate(element.is_present, each)]
        seen = list(dict.fromkeys(concrete(family.element, evaluate, each) for each in cases))
        allowed, is_known = list[Term](), True
        if part.places:
            for tag in (
                seen if len(seen) <= MOST_TAGS and isinstance(family.element, Number) else ()
            ):
                has = family.some(run.equal(family.element, known(tag)))
                explained = self._explain(Cell.of(part, f"{tag!r} in {part.text}", has), sample)
                found, is_known = [*found, *explained], is_known and bool(explained)
                allowed.append(run.equal(family.element, known(tag)))
        for strand in () if part.places else self._strands(family.element, cases):
            place = Variable("i", INT)
            has = family.some(run.equal(family.element, strand.key(place)))
            keyed = replace(part, places=(place,), extents=(n,))
            cell = Cell.of(keyed, f"{strand.text} in {part.text}", has)
            is_on, coordinate = strand.read(run, family.element)
            if not any(evaluate(is_on, each) for each in cases):
                continue
            turns = keyed.each_place(evaluate, self._observed.turns)
            if table := self.table(cell, turns, sample, place):
                wanted = disjunction(*(when for when, then in table.rows if then.words == "true"))
                # This is one direction. The guess `only` is the other, and may be dropped alone.
                before, is_exact, after = _said(cell.forms[0].text, table).partition("exactly when")
                is_there = keyed.everywhere(implication(wanted, conjunction(part.is_present, has)))
                found.append(Guess(is_there, f"{before}whenever{after}" if is_exact else ""))
                allowed.append(is_on & substitute(wanted, {place: coordinate}))
                cases = [each for each in cases if not evaluate(is_on, each)]
        only = element.everywhere(implication(element.is_present, disjunction(*allowed)))
        if allowed and self._observed.holds(only):
            return [*found, Guess(only)], is_known
        return found, False

    def _of_count(self, forms: Sequence[Part], sample: Sample) -> Iterator[Guess]:
        """Whether a count is above 0, and whether it is below another."""
        totals = {
            x.name: x for x in self._observed.loop.states if x.sort == INT and x.name.isidentifier()
        }
        for part in forms:
            if isinstance(part.value, Number) and (count := part.value.term).sort == INT:
                if not self._observed.states_in(count) or self._observed.holds(
                    part.everywhere(count <= 1)
                ):
                    continue
                pairs = [(f"{part.text} > 0", as_term(0), count)]
                pairs += [
                    (f"{part.text} < {name}", count, x)
                    for name, x in totals.items()
                    if x is not count
                ]
                for text, low, high in pairs:
                    is_ordered = part.everywhere(implication(part.is_present, low <= high))
                    if self._observed.holds(is_ordered):
                        yield Guess(is_ordered)
                        yield from self._explain(Cell.of(part, text, low < high), sample)

    def _explain(self, cell: Cell, sample: Sample) -> list[Guess]:
        """Tables that cover all of a cell's places between them, or none."""
        part, evaluate = cell.forms[0], self._observed.evaluate
        cases = part.each_place(evaluate, self._observed.turns)
        axes = () if part.places else range(self._reference.points.dimension or 0)
        for axis in (None, *map(as_term, axes)):
            if table := self.table(cell, cases, sample, axis):
                text = part.text.format(*"ijkl")
                is_dull = text.startswith("len(")
                return [
                    Guess(part.everywhere(table.formula), "" if is_dull else _said(text, table))
                ]
        places = tuple(map(whole, part.places))
        by_place = places[0] if len(places) == 1 else Items(tuple, places)
        for index in filter(None, [cell.member, by_place if places else None]):
            if found := self._by_strands(cell, index, cases, sample):
                return found
        return []

    def _by_strands(
        self, cell: Cell, index: Value, cases: Sequence[Values], sample: Sample
    ) -> list[Guess]:
        """A table for each strand that the index lies on, and one for the places on none."""
        part, evaluate = cell.forms[0], self._observed.evaluate
        found, left, elsewhere = list[Guess](), cases, TRUE
        for strand in self._strands(index, cases):
            is_on, coordinate = strand.read(self._run, index)
            own = [each for each in cases if evaluate(is_on, each)]
            is_new = any(evaluate(is_on, each) for each in left)
            if not is_new or not (table := self.table(cell, own, sample, coordinate)):
                continue
            text = _text(part, strand, is_member=index is cell.member)
            found.append(
                Guess(part.everywhere(implication(is_on, table.formula)), _said(text, table))
            )
            left = [each for each in left if not evaluate(is_on, each)]
            elsewhere = conjunction(elsewhere, negation(is_on))
            if not left:
                return found
            if rest := self.table(cell, left, sample, None):
                return [*found, Guess(part.everywhere(implication(elsewhere, rest.formula)))]
        return []

    def _strands(self, index: Value, cases: Sequence[Values]) -> list[Strand]:
        """The strands that an index may lie on, with the fullest first."""
        evaluate = self._observed.evaluate
        seen = {(each[n], concrete(index, evaluate, each)): each for each in cases}

        def gaps(strand: Strand) -> int:
            is_on, _ = strand.read(self._run, index)
            return -sum(bool(evaluate(is_on, each)) for each in seen.values())

        return sorted(strands_of(index, [each for _, each in seen]), key=gaps)


def _said(text: str, table: Table) -> str:
    return f"`{text}` {table.words}" if "example" in table.words else ""


def _text(part: Part, strand: Strand, *, is_member: bool) -> str:
    if is_member:
        return f"{strand.text} in {part.text.partition('[{}]')[0]}"
    return part.text.format(*strand.texts)
