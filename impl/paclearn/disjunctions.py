"""Disjunctions, by duality: learn the conjunction ¬c from the flipped labels, and negate it.

Source: the dual of Introduction to the PAC Learning Framework, §4.
"""

from dataclasses import replace

from paclearn import conjunctions
from paclearn.challenges import cube
from paclearn.problems import Problem
from pacspec import DISJUNCTIONS, Disjunction, Example, Literal, StreamingLearner

TEXTBOOK = replace(conjunctions.TEXTBOOK, claim="disjunctions-pac")
OCCAM = replace(conjunctions.OCCAM, claim="disjunctions-occam")


def eliminate_on_flipped(kept: frozenset[Literal], example: Example) -> frozenset[Literal]:
    """A negative example of c is a positive example of ¬c."""
    return conjunctions.eliminate(kept, Example(example.point, 1 - example.label))


def negate(kept: frozenset[Literal], n: int) -> Disjunction:
    """De Morgan: ¬(a ∧ b) is ¬a ∨ ¬b."""
    return Disjunction(~literal for literal in kept)


dual_elimination = StreamingLearner(
    initial=conjunctions.all_literals,
    step=eliminate_on_flipped,
    finish=negate,
    sample_size=TEXTBOOK.sample_size,
    space=DISJUNCTIONS.space,
)
"""The learner of disjunctions: it keeps each literal that is false on every negative example."""

PROBLEM = Problem(
    concepts=DISJUNCTIONS,
    hypotheses=DISJUNCTIONS,
    learner=dual_elimination,
    bounds=(TEXTBOOK, OCCAM),
    other_counts=conjunctions.PROBLEM.other_counts,
    deciding=lambda n: n + 1,
    challenges=cube.of_literals(DISJUNCTIONS, dual_elimination, constant=Disjunction()),
    declared=conjunctions.PROBLEM.declared,
    state_size=lambda n: 2 * n,
    reference="pacproofs.boolean.disjunctions:REFERENCE",
)
