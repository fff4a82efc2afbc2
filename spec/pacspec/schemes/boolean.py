"""The schemes for conjunctions, k-CNF and k-term DNF: formulas, measured in literals.

The empty term and the empty clause have no literals, so true and false have size 0. The exception
is the conjunction false, which takes the two literals of x1 ∧ ¬x1.

Source: Introduction to the PAC Learning Framework, §3.2 and §4 to §6.
"""

from dataclasses import dataclass

from pacspec.concepts import Concept
from pacspec.concepts.boolean import CNF, DNF, Conjunction, Disjunction, Literal
from pacspec.schemes import Measure, Scheme, Size
from pacspec.schemes.formulas import Formula
from pacspec.schemes.normal_forms import Shape, is_over_cube
from pacspec.schemes.terms import LimitError, Term, negated


@dataclass(frozen=True)
class NormalForms:
    """The formulas of one shape, as a class and as a scheme."""

    name: str
    shape: Shape

    @property
    def scheme(self) -> Scheme:
        literals = Measure(unit="literals", size=self._count, minimise=self._minimise)
        return Scheme(name=self.name, read=self._read, write=self._write, measures=(literals,))

    def contains(self, concept: Concept, n: int) -> bool | None:
        return self.shape.contains(concept, n)

    def parts(self, text: str) -> list[list[Literal]]:
        parts = Formula(text).parts(dnf=self.shape.dnf)
        if (
            parts is None
            or len(parts) > self.shape.most
            or any(len(set(part)) > self.shape.widest for part in parts)
        ):
            raise ValueError(f"{brief(text)} is a formula, but not in the form of {self.name}")
        return parts

    def _read(self, text: str) -> Concept:
        parts = self.parts(text)
        return DNF(map(Conjunction, parts)) if self.shape.dnf else CNF(map(Disjunction, parts))

    def _count(self, text: str) -> int:
        return sum(map(len, self.parts(text)))

    def _write(self, concept: Concept, n: int) -> str:
        return self._cover(concept, n, smallest=False).representation

    def _minimise(self, concept: Concept, n: int) -> Size:
        return self._cover(concept, n, smallest=True)

    def _cover(self, concept: Concept, n: int, *, smallest: bool) -> Size:
        terms, exact = None, False
        try:
            if is_over_cube(concept, n):
                terms, exact = self._terms(concept, n, smallest)
        except LimitError as error:
            raise ValueError(f"cannot write {brief(concept)} in {self.name}: {error}") from None
        if terms is None:
            raise ValueError(f"{brief(concept)} is not in {self.name} at n = {n}")
        return self._sized(terms, exact)

    def _terms(self, concept: Concept, n: int, smallest: bool) -> tuple[list[Term] | None, bool]:
        if smallest:
            return self.shape.smallest_cover(concept, n)
        return self.shape.any_cover(concept, n), False

    def _sized(self, terms: list[Term], exact: bool) -> Size:
        formula = normal_form(terms, self.shape.dnf)
        return Size(size=sum(map(len, terms)), representation=str(formula), exact=exact)


@dataclass(frozen=True)
class Conjunctions(NormalForms):
    """DNFs of one term, which are also the CNFs with one literal in each clause."""

    name: str = "conjunctions"
    shape: Shape = Shape(dnf=True, most=1)  # noqa: RUF009 (it is immutable)

    def contains(self, concept: Concept, n: int) -> bool | None:
        answer = super().contains(concept, n)
        return Shape(dnf=False, widest=1).contains(concept, n) if answer is None else answer

    def _read(self, text: str) -> Conjunction:
        parts = self.parts(text)
        return Conjunction(parts[0]) if parts else Conjunction.of(1, -1)

    def _count(self, text: str) -> int:
        parts = self.parts(text)
        return len(parts[0]) if parts else 2

    def _terms(self, concept: Concept, n: int, smallest: bool) -> tuple[list[Term] | None, bool]:
        """A function has only one term, so the first that is found is the smallest."""
        try:
            return self.shape.any_cover(concept, n), True
        except LimitError:
            units = Shape(dnf=False, widest=1).any_cover(concept, n)
        return None if units is None else self.shape.any_cover(_as_term(units), n), True

    def _sized(self, terms: list[Term], exact: bool) -> Size:
        if not terms:
            return Size(size=2, representation="x1 ∧ ¬x1", exact=exact)
        return super()._sized(terms, exact)


def normal_form(terms: list[Term], dnf: bool) -> DNF | CNF:
    """The DNF that is 1 where one of the terms holds, or the CNF that is 0 there."""
    if dnf:
        return DNF(Conjunction.of(*term) for term in terms)
    return CNF(Disjunction.of(*negated(term)) for term in terms)


def _as_term(units: list[Term]) -> Conjunction:
    """The conjunction that is 0 exactly where one of these terms of at most one literal holds."""
    return Conjunction.of(*(-literal for unit in units for literal in unit or (1, -1)))


def brief(subject: object) -> str:
    text = " ".join(str(subject).split())
    return text if len(text) <= 60 else f"{text[:60]}…"
