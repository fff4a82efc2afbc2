"""Covering a function by terms: quickly, from its table or formula, or at the least cost.

The cheapest cover is a set of prime implicants, which an integer program chooses.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from pacspec._compute.minimisers.tables import Function, Table, structure, tabulate
from pacspec._compute.minimisers.terms import (
    MOST_TERMS,
    LimitError,
    Term,
    absorb,
    is_formula,
    is_satisfiable,
    normal_form,
    primes_by_consensus,
    regions,
    written_terms,
)
from pacspec.classes.boolean import Literal
from pacspec.model.concepts import Concept
from pacspec.schemes.formulas import Node

MOST_ENTRIES = 250_000
"""Prime implicants times the regions that no essential one covers."""

MOST_NODES = 1000
"""Of the integer program's branch and bound."""

MOST_WRITTEN = 50_000
"""Terms or clauses in a cover that is listed."""

MOST_LITERALS_BUILT = 3_000_000


Cost = Callable[[Term], int]


def _covers(concept: Concept, function: Function | None, dnf: bool) -> list[list[Term]]:
    """One or more covers of the concept, found with no search."""
    written = written_terms(concept, dnf)
    covers = [] if written is None else [written]
    try:
        if function is not None:
            covers.append(irredundant_cover(function, dnf))
        elif not covers and (root := structure(concept)) is not None:
            covers.append(multiplied_out(root, dnf))
    except LimitError:
        if not covers:
            raise
    return [absorb(terms) if len(terms) <= 10 * MOST_TERMS else terms for terms in covers]


def some_terms(concept: Concept, n: int, dnf: bool) -> list[Term]:
    """Terms that cover the concept's ones (for a DNF) or its zeros (for a CNF)."""
    return min(_covers(concept, tabulate(concept, n), dnf), key=len)


def cheapest_terms(concept: Concept, n: int, dnf: bool, cost: Cost) -> tuple[list[Term], bool]:
    """The cheapest such terms that were found, and whether they are known to be the cheapest."""
    function = tabulate(concept, n)
    terms = min(_covers(concept, function, dnf), key=lambda cover: sum(map(cost, cover)))
    try:
        if function is None:
            return _cheapest_from_terms(terms, cost), True
        table = Table(concept if is_formula(concept) else normal_form(terms, dnf), n, dnf)
        return _cheapest_from_table(table, cost), True
    except LimitError:
        return terms, False


def _cheapest_from_terms(terms: list[Term], cost: Cost) -> list[Term]:
    if len(terms) > 10 * MOST_TERMS:
        raise LimitError("it has too many terms to compare")
    primes = sorted(primes_by_consensus(terms), key=sorted)
    return cheapest_cover(primes, list(map(cost, primes)), len(primes)) or []


def _cheapest_from_table(table: Table, cost: Cost) -> list[Term]:
    """The essential primes, and the cheapest others that cover what those leave."""
    if (found := table.primes(len(table.variables), MOST_WRITTEN)) is None:
        raise LimitError("it has too many prime implicants")
    primes = sorted(found, key=sorted)
    once = twice = 0
    for prime in primes:
        points = table.covered_by([prime])
        once, twice = once | points, twice | once & points
    if not twice:
        return primes
    alone = once ^ twice
    essential = [prime for prime in primes if table.covered_by([prime]) & alone]
    if not (left := once ^ table.covered_by(essential)):
        return essential
    useful = [prime for prime in primes if table.covered_by([prime]) & left]
    if left.bit_count() * len(useful) > 20 * MOST_ENTRIES:
        raise LimitError("too much is left to cover")
    holders = {row: 0 for row, digit in enumerate(f"{left:b}"[::-1]) if digit == "1"}
    for place, prime in enumerate(useful):
        points = table.covered_by([prime]) & left
        while points:
            holders[row := points.bit_length() - 1] |= 1 << place
            points ^= 1 << row
    needed = sorted(set(holders.values()))
    chosen = _cheapest_mask(needed, list(map(cost, useful)), len(useful)) or 0
    return essential + [prime for place, prime in enumerate(useful) if chosen >> place & 1]


def cheapest_cover(primes: Sequence[Term], costs: Sequence[int], most: int) -> list[Term] | None:
    """At most `most` of the primes, with the same union and the least cost; None if too few."""
    if is_satisfiable(frozenset[int]().union(*primes)):
        # No variable has both signs, so every prime is essential.
        return list(primes) if len(primes) <= most else None
    needed = regions(primes) - {0}
    chosen = sum(region for region in needed if region.bit_count() == 1)
    if chosen.bit_count() > most:
        return None
    if remaining := sorted(region for region in needed if not region & chosen):
        more = _cheapest_mask(remaining, costs, most - chosen.bit_count())
        if more is None:
            return None
        chosen |= more
    return [prime for place, prime in enumerate(primes) if chosen >> place & 1]


def _cheapest_mask(needed: list[int], costs: Sequence[int], most: int) -> int | None:
    """The cheapest mask of at most `most` bits that meets every region."""
    if len(needed) * len(costs) > MOST_ENTRIES:
        raise LimitError(f"its covering problem has more than {MOST_ENTRIES:,} entries")
    from scipy.optimize import Bounds, LinearConstraint, milp

    ones = np.ones(len(costs), dtype=int)
    matrix = np.array([[region >> place & 1 for place in range(len(costs))] for region in needed])
    result = milp(
        np.array(costs, dtype=float),
        integrality=ones,
        bounds=Bounds(0, 1),
        constraints=[LinearConstraint(matrix, lb=1), LinearConstraint(ones, ub=most)],
        options={"mip_rel_gap": 0, "node_limit": MOST_NODES},
    )
    if result.status == 2:
        return None
    if result.status != 0 or result.x is None:
        raise LimitError(f"the solver stopped before it found the minimum: {result.message}")
    chosen = sum(1 << place for place, value in enumerate(result.x) if value > 0.5)
    if chosen.bit_count() > most or not all(region & chosen for region in needed):
        raise RuntimeError("the solver's answer is not a cover")
    return chosen


class _Cover(NamedTuple):
    """Terms that are counted before they are listed. Each part puts literals before a cover."""

    points: int
    terms: int
    parts: tuple[tuple[tuple[int, ...], "_Cover"], ...] = ()

    def listed(self, prefix: tuple[int, ...] = ()) -> Iterator[Term]:
        if self.terms and not self.parts:
            yield Term(prefix)
        for literals, cover in self.parts:
            yield from cover.listed(prefix + literals)


def irredundant_cover(function: Function, value: bool) -> list[Term]:
    """Prime implicants of the points with this value, none of them spare (Minato and Morreale)."""

    @cache
    def between(must: Function, may: Function) -> _Cover:
        if must.points == 0:
            return _Cover(0, 0)
        if may.points == may.everywhere:
            return _Cover(may.points, 1)
        (must_0, must_1), (may_0, may_1) = must.halves(), may.halves()
        rest, variable = must_0.variables, must.variables[0] + 1
        low = between(Function(rest, must_0.points & ~may_1.points), may_0)
        high = between(Function(rest, must_1.points & ~may_0.points), may_1)
        left = must_0.points & ~low.points | must_1.points & ~high.points
        both = between(Function(rest, left), Function(rest, may_0.points & may_1.points))
        if (terms := low.terms + high.terms + both.terms) > MOST_WRITTEN:
            raise _too_many()
        points = low.points | both.points | (high.points | both.points) << 2 ** len(rest)
        return _Cover(points, terms, (((-variable,), low), ((variable,), high), ((), both)))

    wanted = function._replace(points=function.points ^ (0 if value else function.everywhere))
    return list(between(wanted, wanted).listed())


def multiplied_out(root: Node, value: bool) -> list[Term]:
    """Terms for the points at which a formula has this value, by the distributive law."""
    built = 0
    known: dict[tuple[int, bool], set[Term]] = {}

    def times(ones: set[Term], others: set[Term]) -> set[Term]:
        nonlocal built
        built += len(ones) * sum(map(len, others)) + len(others) * sum(map(len, ones))
        if built > MOST_LITERALS_BUILT:
            raise LimitError(f"multiplying it out takes over {MOST_LITERALS_BUILT:,} literals")
        return set(filter(is_satisfiable, (one | other for one in ones for other in others)))

    def terms(node: Node, wanted: bool) -> set[Term]:
        if (id(node), wanted) not in known:
            known[id(node), wanted] = expand(node, wanted)
        return known[id(node), wanted]

    def expand(node: Node, wanted: bool) -> set[Term]:
        if isinstance(node, bool):
            return {Term()} if node == wanted else set()
        if isinstance(node, Literal):
            return {Term([node.number if wanted else -node.number])}
        if node.kind == "not":
            return terms(node.inputs[0], not wanted)
        if node.kind == "odd":
            even, odd = {Term()}, set[Term]()
            for each in node.inputs:
                no, yes = terms(each, False), terms(each, True)
                even, odd = times(even, no) | times(odd, yes), times(even, yes) | times(odd, no)
            return odd if wanted else even
        parts = [terms(each, wanted) for each in node.inputs]
        if (node.kind == "any") == wanted:
            return set[Term]().union(*parts)
        product = {Term().union(*(term for part in parts if len(part) == 1 for term in part))}
        for part in sorted(parts, key=len):
            product = product if len(part) == 1 else times(product, part)
        return set(filter(is_satisfiable, product))

    if len(found := terms(root, value)) > MOST_WRITTEN:
        raise _too_many()
    return sorted(found, key=sorted)


def _too_many() -> LimitError:
    return LimitError(f"the form that was found has over {MOST_WRITTEN:,} terms or clauses")
