"""The "efficiently" of Theorems 2, 4 and 6: our own code takes polynomially many steps."""

from paclearn import PROBLEMS
from paclearn.efficiency import DECLARED
from pacproofs.efficiency.evaluation import evaluation_is_polynomial
from pacproofs.efficiency.polynomials import learner_is_efficient
from pacproofs.foundations.learner_proofs import learner_proofs
from pacproofs.foundations.rounding import ROUNDING
from pacproofs.framework.claims import NOTES, SLIDES, proved
from pacproofs.framework.lemmas import together
from pacspec.logic import Theorem


@proved(
    "learners-efficient",
    source=f'{NOTES}, §1, Theorems 2, 4 and 6; {SLIDES}, "Understanding the definition", '
    '"Learning Axis-Aligned Rectangles" and "Learning CONJUNCTIONS"',
    ties=ROUNDING,
)
def learners_are_efficient() -> Theorem:
    """Elimination, its dual, the tightest fits and the learner of 3-CNF each draw at most their
    declared polynomial of examples, and take at most their declared polynomial of steps, for all n,
    all examples, and all ε and δ up to 1.
    """
    return together(*(learner_is_efficient(learner_proofs()[name]) for name in DECLARED))


@proved(
    "polynomially-evaluatable",
    source=f'{NOTES}, Definition 7; {SLIDES}, "Understanding the definition"',
)
def hypotheses_are_polynomially_evaluatable() -> Theorem:
    """Any conjunction, disjunction or 3-CNF over the n variables, and any rectangle, interval,
    circle or box of n sides with finite ends, is evaluated at any point within its class's declared
    polynomial of steps, in the size of the hypothesis as stored.
    """
    names = dict.fromkeys(PROBLEMS[each].hypotheses.name for each in DECLARED)
    return together(*map(evaluation_is_polynomial, names))
