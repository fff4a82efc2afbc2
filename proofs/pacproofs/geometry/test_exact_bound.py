"""The binomial bound for a tightest fit

The binomial bound for the tightest fit of intervals, rectangles, boxes and circles.
"""

from pacproofs.framework.claims import proved
from pacproofs.framework.lemmas import together
from pacproofs.geometry import boxes, circles, rectangles
from pacproofs.geometry.exact_bound import fit_meets_the_binomial_bound
from pacspec.logic import Theorem

PAPER = "The exact feasibility of randomized solutions of uncertain convex programs"


@proved("tightest-fit-exact", source=f'after Campi and Garatti, "{PAPER}"')
def tightest_fit_exact() -> Theorem:
    """Under every distribution, and for 0 < ε ≤ 1, the tightest fit of m examples has error at most
    ε with probability at least 1 − P[Bin(m, ε) < k]. Here k is 2 for intervals, 4 for rectangles,
    2n for boxes in ℝⁿ, and 1 for discs about the origin.
    """
    proofs = boxes.INTERVALS_PROOF, rectangles.PROOF, boxes.BOXES_PROOF, circles.PROOF
    return together(
        *(each.about_its_fit(fit_meets_the_binomial_bound(each.learner)) for each in proofs)
    )
