"""Closed forms of the binomial bound

What `pacspec bound --claim` rests on, for the classes that have an exact bound.
"""

from pacproofs.framework.claims import proved
from pacproofs.framework.lemmas import together
from pacproofs.geometry import boxes, circles, rectangles
from pacproofs.geometry.chernoff_sizes import chernoff_form_is_enough
from pacproofs.geometry.closed_forms import (
    one_side_needs_a_ratio_of_logarithms,
    square_root_form_is_enough,
)
from pacproofs.geometry.poisson_sizes import tangent_gives_a_sample_size
from pacproofs.geometry.poisson_tails import COUNTS, tail_is_below_a_poisson_tail
from pacproofs.geometry.tight_fits import fit_is_proper, fit_lies_inside_the_target
from pacspec.logic import Theorem

PAPER = "On the sample complexity of probabilistic analysis and design methods"


@proved("binomial-closed-forms", source=f'Alamo, Tempo and Luque, "{PAPER}"')
def binomial_closed_forms() -> Theorem:
    """Let 0 < ε < 1, 0 < δ < 1, k ≥ 1 and L = ln(1/δ). Then P[Bin(m, ε) < k] ≤ δ if m is at least
    (k − 1 + L + √(2(k − 1)L))/ε, or at least (a/(a − 1))((k − 1) ln a + L)/ε for some a > 1.
    For k = 1 it holds exactly when m ≥ ln δ / ln(1 − ε).
    """
    return together(
        square_root_form_is_enough(),
        chernoff_form_is_enough(),
        one_side_needs_a_ratio_of_logarithms(),
    )


@proved("binomial-poisson-tail")
def binomial_poisson_tail() -> Theorem:
    """Let 1 ≤ k ≤ 4, m ≥ k − 1, 0 ≤ p < 1 and a = −(m − k + 1) ln(1 − p), and let S(a) be Σ aʲ/j!
    over j < k. Then P[Bin(m, p) < k] ≤ exp(−a)·S(a). For k ≥ 2 it is at most δ > 0 if
    (1 − r)a ≥ ln(1/δ) + ln S(b) − rb, where r is the slope of ln S at some b ≥ k − 1.
    """
    return together(
        *map(tail_is_below_a_poisson_tail, COUNTS), *map(tangent_gives_a_sample_size, COUNTS[1:])
    )


@proved("tightest-fit-inside", source="Introduction to the PAC Learning Framework, §2")
def tightest_fit_inside() -> Theorem:
    """For intervals, rectangles, boxes and discs about the origin, the tightest fit is in the
    class. It lies inside every concept of the class that agrees with its sample.
    """
    proofs = boxes.INTERVALS_PROOF, rectangles.PROOF, boxes.BOXES_PROOF, circles.PROOF
    return together(
        *(
            each.about_its_fit(
                together(fit_is_proper(each.learner), fit_lies_inside_the_target(each.learner))
            )
            for each in proofs
        )
    )
