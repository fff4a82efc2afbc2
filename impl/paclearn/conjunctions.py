"""Conjunctions, by elimination: keep the literals that no positive example falsifies.

Source: Introduction to the PAC Learning Framework, §4.
"""

from sympy import Max

from paclearn.challenges import cube
from paclearn.problems import Problem, ProvedDimension, streaming_polynomials
from pacspec import CONJUNCTIONS, Conjunction, Example, Literal, StreamingLearner
from pacspec.bounds import N, occam_bound, textbook_bound

TEXTBOOK = textbook_bound(2 * N, claim="conjunctions-pac")
OCCAM = occam_bound(3**N + 1, claim="conjunctions-occam")


def literal_at(number: int) -> Literal:
    """The literals in order, from 0: x1, ¬x1, x2, ¬x2, …"""
    return Literal(number // 2, number % 2 == 0)


def all_literals(n: int) -> frozenset[Literal]:
    """The 2n literals. Their conjunction is false."""
    return frozenset(literal_at(number) for number in range(2 * n))


def eliminate(kept: frozenset[Literal], example: Example) -> frozenset[Literal]:
    """Drop each literal that is false on a positive example."""
    if not example.label:
        return kept
    return frozenset(literal for literal in kept if literal(example.point))


elimination = StreamingLearner(
    initial=all_literals,
    step=eliminate,
    finish=lambda kept, n: Conjunction(kept),
    sample_size=TEXTBOOK.sample_size,
    space=CONJUNCTIONS.space,
)
"""The learner of conjunctions: it keeps each literal that is true on every positive example."""

PROBLEM = Problem(
    concepts=CONJUNCTIONS,
    hypotheses=CONJUNCTIONS,
    learner=elimination,
    bounds=(TEXTBOOK, OCCAM),
    other_counts=(3**N, 2 ** (2 * N)),
    vc_dimension=ProvedDimension(Max(N, 2), "vc-conjunctions"),
    deciding=lambda n: n + 1,
    challenges=cube.of_literals(CONJUNCTIONS, elimination, constant=Conjunction()),
    declared=streaming_polynomials(
        TEXTBOOK,
        log_k=N,
        steps_per_example=50 * N + 100,
        size=lambda formula: len(formula.literals),
        steps_to_evaluate=lambda size: 10 * size + 10,
    ),
    state_size=lambda n: 2 * n,
    reference="pacproofs.boolean.conjunctions:REFERENCE",
)
