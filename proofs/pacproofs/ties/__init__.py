"""Tests that hold the formal side equal to the Python side, where a proof cannot run the code."""

from pacproofs.ties import definitions, learners

DEFINITION = (definitions.formula_is_the_predicate,)
_CONCEPTS = (definitions.formal_concepts_are_the_concepts,)

RECTANGLES = (*_CONCEPTS, learners.RECTANGLES)
CONJUNCTIONS = (*_CONCEPTS, learners.CONJUNCTIONS, learners.literals_are_treated_alike)
THREE_CNF = (*_CONCEPTS, learners.THREE_CNFS, learners.clauses_are_treated_alike)
THREE_TERM_DNF = (*THREE_CNF, learners.three_term_dnf_uses_the_three_cnf_learner)
