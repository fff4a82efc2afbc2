"""VC dimension and lower bounds

How many points a class can shatter, and how many examples every learner needs.
"""

from pacproofs.foundations.ties import DEFINITION
from pacproofs.framework.claims import NOTES, proved
from pacproofs.framework.lemmas import together
from pacproofs.geometry.rectangles import python_rectangles_are_the_formal_ones
from pacproofs.vc import ties
from pacproofs.vc.conjunctions import conjunctions_have_dimension_n
from pacproofs.vc.dimension_lower_bound import pac_learners_need_examples_for_each_dimension
from pacproofs.vc.halfspaces import halfspaces_have_dimension_n_plus_one
from pacproofs.vc.lower_bound import few_examples_fail, pac_learners_need_examples
from pacproofs.vc.rectangles import rectangles_have_dimension_four
from pacproofs.vc.sauer import sauers_lemma
from pacproofs.vc.sauer_bound import the_bound_is_polynomial
from pacspec import FINAL, TAKE_1
from pacspec.logic import Theorem


@proved("lower-bound", source=f"{NOTES}, footnote 3")
def lower_bound() -> Theorem:
    """Let two concepts agree on one point and differ on another, and give the second point mass 2ε
    and the first the rest. If ε ≤ ¼, any learner, with coins or without, that draws at most
    m < ln(1/(2δ))/(4ε) examples has error over ε on one of the two with probability over δ. It is
    told the same size s for both: a size that differed would give the target away.
    """
    return few_examples_fail()


@proved("lower-bound-pac", source=f"{NOTES}, footnote 3", ties=DEFINITION)
def lower_bound_pac() -> Theorem:
    """If a class has two concepts that agree on one point and differ on another, each of its PAC
    learners takes at least ln(1/(2δ))/(4ε) examples in the worst case, for ε ≤ ¼ and δ < ½. Under
    Take I that is so for any two such concepts. The final definition tells size(c), so their sizes
    must be equal.
    """
    return together(pac_learners_need_examples(TAKE_1), pac_learners_need_examples(FINAL))


@proved("vc-rectangles")
def vc_rectangles() -> Theorem:
    """Rectangles have VC dimension 4: they shatter four points of the plane, and no five."""
    return together(rectangles_have_dimension_four(), python_rectangles_are_the_formal_ones())


@proved("vc-conjunctions", ties=[ties.search_finds_the_dimension_of_conjunctions])
def vc_conjunctions() -> Theorem:
    """Conjunctions over n ≥ 2 variables have VC dimension n. Over one variable it is 2."""
    return conjunctions_have_dimension_n()


@proved("vc-halfspaces", ties=[ties.python_halfspaces_are_the_formal_ones])
def vc_halfspaces() -> Theorem:
    """For each n ≥ 1, the halfspaces w · x ≥ t of ℝⁿ have VC dimension n + 1."""
    return halfspaces_have_dimension_n_plus_one()


@proved(
    "sauer",
    source="Sauer, On the Density of Families of Sets (1972)",
    ties=[ties.python_has_the_formal_sauer_bound, ties.some_class_attains_the_sauer_bound],
)
def sauer() -> Theorem:
    """A class that shatters no d + 1 points of a space gives any m points of it, which may repeat,
    at most C(m, 0) + … + C(m, d) labellings. For m ≥ d ≥ 1 that sum is at most (em/d)^d.
    """
    return together(sauers_lemma(), the_bound_is_polynomial())


@proved(
    "vc-lower-bound",
    source="Ehrenfeucht, Haussler, Kearns and Valiant, "
    "A General Lower Bound on the Number of Examples Needed for Learning (1989)",
    ties=DEFINITION,
)
def vc_lower_bound() -> Theorem:
    """If a class shatters d ≥ 2 points, each of its PAC learners, with coins or without, takes at
    least (1 − 2δ)(d − 1)/(8ε) examples in the worst case, for ε ≤ ¼ and δ < ½. Under Take I that is
    so for any such class. The final definition tells size(c), so there the points must be shattered
    by concepts of one size s, and the bound is on the examples taken when told s.
    """
    return together(*map(pac_learners_need_examples_for_each_dimension, (TAKE_1, FINAL)))
