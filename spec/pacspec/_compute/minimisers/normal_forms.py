"""Which functions can be written as a DNF or CNF of a given shape, and how briefly.

A CNF for f is a DNF for ¬f with its literals negated, so one search serves both. A smallest one
uses only prime implicants, since a term can shrink to one without growing the formula.
"""

import itertools
import math
import sys
from dataclasses import dataclass

from pacspec._compute.minimisers.covers import cheapest_cover
from pacspec._compute.minimisers.tables import Table, is_over_cube
from pacspec._compute.minimisers.terms import (
    LimitError,
    Term,
    absorb,
    hitting_set,
    is_satisfiable,
    negated,
    primes_by_consensus,
    primes_of_complement,
    regions,
    written_terms,
)
from pacspec.model.concepts import Concept

MOST_PRODUCTS = 250_000
"""With more terms than this, a formula in the other normal form is not multiplied out."""


@dataclass(frozen=True, kw_only=True)
class FormLimits:
    """DNFs, or CNFs, with at most `most` terms or clauses of at most `widest` literals each."""

    dnf: bool
    most: int = sys.maxsize
    widest: int = sys.maxsize

    def contains(self, concept: Concept, n: int) -> bool | None:
        """Whether the function over {0,1}ⁿ has a formula of this shape; None past the limits."""
        if not is_over_cube(concept, n):
            return False
        if self._as_written(concept) is not None or self._factors(concept) is not None:
            return True
        try:
            return self._search(concept, n) is not None
        except LimitError:
            return None

    def any_cover(self, concept: Concept, n: int) -> list[Term] | None:
        """The terms of some formula of this shape for the function; None if it has none."""
        if (terms := self._as_written(concept)) is not None:
            return terms
        factors = self._factors(concept)
        if factors is not None and math.prod(map(len, factors)) <= MOST_PRODUCTS:
            products = map(Term, itertools.product(*map(negated, factors)))
            return list(set(filter(is_satisfiable, products)))
        return self._search(concept, n)

    def cover(self, concept: Concept, n: int, *, smallest: bool) -> tuple[list[Term] | None, bool]:
        """The terms of a formula, and whether no formula of this shape has fewer literals."""
        if self.most == 1 or not smallest:  # A function that is one term is no other term.
            return self.any_cover(concept, n), self.most == 1
        try:
            primes = self._covering_primes(concept, n)
            return (None if primes is None else self._cheapest(primes)), True
        except LimitError:
            terms = self.any_cover(concept, n)
            return (None if terms is None else absorb(terms)), False

    def fits(self, terms: list[Term]) -> bool:
        return len(terms) <= self.most and all(len(term) <= self.widest for term in terms)

    def _as_written(self, concept: Concept) -> list[Term] | None:
        terms = written_terms(concept, self.dnf)
        return terms if terms is not None and self.fits(terms) else None

    def _factors(self, concept: Concept) -> list[Term] | None:
        """The concept in the other normal form, if multiplying that out gives this shape."""
        terms = written_terms(concept, not self.dnf)
        if terms is None or len(terms) > self.widest:
            return None
        return terms if math.prod(map(len, terms)) <= self.most else None

    def _search(self, concept: Concept, n: int) -> list[Term] | None:
        try:
            primes = self._covering_primes(concept, n)
        except LimitError:
            if self.most != 1:
                raise
            # One term is also an AND of one-literal clauses, which may be easier to find.
            if (units := FormLimits(dnf=not self.dnf, widest=1).any_cover(concept, n)) is None:
                return None
            term = negated(Term().union(*units))
            return [term] if all(units) and is_satisfiable(term) else []
        return primes if primes is None or self.fits(primes) else self._cheapest(primes)

    def _cheapest(self, primes: list[Term]) -> list[Term] | None:
        primes = sorted(primes, key=sorted)
        return cheapest_cover(primes, [len(each) for each in primes], min(self.most, len(primes)))

    def _covering_primes(self, concept: Concept, n: int) -> list[Term] | None:
        """The primes that are narrow enough; None if they show that no formula has this shape."""
        # An OR of k terms has fewer than 2ᵏ prime implicants.
        most = 2 ** min(self.most, 64) - 1
        try:
            table = Table(concept, n, self.dnf)
        except LimitError:
            if (terms := written_terms(concept, self.dnf)) is not None:
                primes = self._primes_from_terms(terms)
            elif (terms := written_terms(concept, not self.dnf)) is not None:
                primes = self._primes_from_complement(terms)
            else:
                raise
            return primes if primes is not None and len(primes) <= most else None
        found = table.primes(self.widest, most)
        return None if found is None or table.covered_by(found) != table.points else list(found)

    def _primes_from_terms(self, terms: list[Term]) -> list[Term] | None:
        primes = sorted(primes_by_consensus(terms), key=len)
        narrow = [prime for prime in primes if len(prime) <= self.widest]
        if len(narrow) == len(primes):
            return narrow
        if is_satisfiable(Term().union(*primes)):
            return None
        mask = (1 << len(narrow)) - 1
        return narrow if all(region & mask for region in regions(primes) - {0}) else None

    def _primes_from_complement(self, terms: list[Term]) -> list[Term] | None:
        if is_satisfiable(Term().union(*terms)) and len(hitting_set(terms)) > self.widest:
            # No variable has both signs, so this wide prime is essential.
            return None
        primes = primes_of_complement(terms, self.widest)
        all_kept = self.widest >= len(terms)
        return primes if all_kept or 0 not in regions(primes + terms) else None
