"""3-CNF, by reduction to conjunctions: each of the (2n)³ clauses becomes a variable of its own.

Source: Introduction to the PAC Learning Framework, §6, whose maps f and g are `ClauseValues` and
`as_conjunction`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sympy import binomial

from paclearn.challenges import cube
from paclearn.conjunctions import eliminate, literal_at
from paclearn.problems import Problem, streaming_polynomials
from pacspec import (
    CNF,
    THREE_CNF,
    Conjunction,
    Disjunction,
    Example,
    Literal,
    Point,
    StreamingLearner,
)
from pacspec.bounds import N, occam_bound, textbook_bound

CLAUSES = (2 * N) ** 3
TEXTBOOK = textbook_bound(CLAUSES, claim="3cnf-pac")
OCCAM = occam_bound(2**CLAUSES, claim="3cnf-occam")

_CLAUSES_IN_TEXTBOOKS = (
    8 * binomial(N, 3),
    8 * binomial(N, 3) + 4 * binomial(N, 2) + 2 * N,
    binomial(2 * N, 3),
    binomial(2 * N, 3) + binomial(2 * N, 2) + 2 * N,
    (2 * N + 1) ** 3,
)
"""Exactly or at most three variables; the same for literals; and triples with empty places."""

Triple = tuple[Literal, Literal, Literal]


def _literal_number(literal: Literal) -> int:
    """The inverse of `literal_at`."""
    return 2 * literal.index + (0 if literal.positive else 1)


def clause_at(number: int, n: int) -> Triple:
    """The triples of literals in order: a number's three digits in base 2n."""
    pair, third = divmod(number, 2 * n)
    first, second = divmod(pair, 2 * n)
    return literal_at(first), literal_at(second), literal_at(third)


def clause_number(clause: Triple, n: int) -> int:
    """The inverse of `clause_at`."""
    first, second, third = map(_literal_number, clause)
    return (first * (2 * n) + second) * (2 * n) + third


@dataclass(frozen=True, eq=False)
class ClauseValues(Sequence[int]):
    """f(x) ∈ {0,1}^((2n)³): the value of each clause at x, worked out when it is asked for."""

    point: Point
    n: int

    def __len__(self) -> int:
        return (2 * self.n) ** 3

    def __iter__(self) -> Iterator[int]:
        return (self[number] for number in range(len(self)))

    def __getitem__(self, number: Any) -> Any:
        first, second, third = clause_at(number, self.n)
        return 1 if first(self.point) or second(self.point) or third(self.point) else 0


def _as_triples(clause: Disjunction) -> list[Triple]:
    """A short clause repeats a literal, and the empty one is x1 ∧ ¬x1."""
    literals = sorted(clause.literals, key=_literal_number)
    if len(literals) > 3:
        raise ValueError(f"the clause {clause} has more than three literals")
    if not literals:
        return [(each, each, each) for each in (Literal(0), ~Literal(0))]
    padded = literals + literals + literals
    return [(padded[0], padded[1], padded[2])]


def as_conjunction(formula: CNF, n: int) -> Conjunction:
    """g(c): the conjunction of the variables that stand for c's clauses."""
    triples = {triple for clause in formula.clauses for triple in _as_triples(clause)}
    return Conjunction(Literal(clause_number(triple, n)) for triple in triples)


Kept = tuple[int, frozenset[Literal]]
"""n, and the variables whose clauses are still in the hypothesis."""


def all_clauses(n: int) -> Kept:
    """Only positive literals are needed, since no 3-CNF negates a clause."""
    return n, frozenset(Literal(number) for number in range((2 * n) ** 3))


def eliminate_clauses(state: Kept, example: Example) -> Kept:
    """Give (f(x), y) to the learner of conjunctions."""
    n, kept = state
    return n, eliminate(kept, Example(ClauseValues(example.point, n), example.label))


def as_cnf(state: Kept, n: int) -> CNF:
    """Turn each surviving variable back into its clause."""
    _, kept = state
    return CNF(Disjunction(clause_at(variable.index, n)) for variable in kept)


clause_elimination = StreamingLearner(
    initial=all_clauses,
    step=eliminate_clauses,
    finish=as_cnf,
    sample_size=TEXTBOOK.sample_size,
    space=THREE_CNF.space,
)
"""The learner of 3-CNF: it keeps each clause that is true on every positive example."""


def _fits(sample: Sequence[Example], n: int) -> bool:
    """Whether the learner's hypothesis is consistent, found without listing its clauses."""
    from paclearn.k_cnf import fits

    return fits(3, sample, n)


PROBLEM = Problem(
    concepts=THREE_CNF,
    hypotheses=THREE_CNF,
    learner=clause_elimination,
    bounds=(TEXTBOOK, OCCAM),
    other_counts=tuple(2**clauses for clauses in _CLAUSES_IN_TEXTBOOKS),
    challenges=cube.of_clauses(cube.three_cnfs, constant=CNF(), fits=_fits),
    declared=streaming_polynomials(
        TEXTBOOK,
        log_k=3 * N,
        steps_per_example=70 * CLAUSES + 100,
        size=lambda formula: sum(1 + len(clause.literals) for clause in formula.clauses),
        steps_to_evaluate=lambda size: 30 * size + 10,
    ),
    state_size=lambda n: (2 * n) ** 3,
)
