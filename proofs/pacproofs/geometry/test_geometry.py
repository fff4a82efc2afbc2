"""Rectangles, boxes, intervals and circles

Theorem 2, about rectangles, and the same argument for boxes, intervals and circles.
"""

from pacproofs.foundations.needs import EFFICIENCY, EXP_STEP
from pacproofs.foundations.remarks import sample_size_is_polynomial
from pacproofs.foundations.rounding import ROUNDING
from pacproofs.foundations.ties import DEFINITION
from pacproofs.framework.claims import NOTES, SLIDES, proved
from pacproofs.framework.lemmas import together
from pacproofs.geometry import boxes, circles, rectangles
from pacproofs.geometry.tight_fits import fit_is_consistent, fit_lies_inside_the_target
from pacspec import SLIDES_1, TAKE_1
from pacspec.logic import Theorem


@proved("rectangles-no-false-positives", source=f"{NOTES}, §2")
def rectangles_no_false_positives() -> Theorem:
    """The tightest fit lies inside the target."""
    return rectangles.PROOF.about_its_fit(fit_lies_inside_the_target(rectangles.TIGHTEST_FIT))


@proved("rectangles-consistent", source=f"{NOTES}, §2")
def rectangles_consistent() -> Theorem:
    """The tightest fit labels its sample as the target did."""
    return rectangles.PROOF.about_its_fit(fit_is_consistent(rectangles.TIGHTEST_FIT))


@proved(
    "rectangles-pac",
    source=f"{NOTES}, §2 and Theorem 2 (learnability)",
    ties=DEFINITION + ROUNDING,
    needs=EFFICIENCY | EXP_STEP,
)
def rectangles_pac() -> Theorem:
    """The tightest fit of (4/ε) ln(4/δ) examples is a PAC (Take I) learner of rectangles, under
    every distribution, point masses and light targets included.
    """
    return rectangles.PROOF.is_pac(TAKE_1, "rectangles-pac")


@proved(
    "slides-rectangles-pac",
    source=f'{SLIDES}, "Learning Axis-Aligned Rectangles"',
    ties=DEFINITION + ROUNDING,
    needs=EFFICIENCY | EXP_STEP,
)
def slides_rectangles_pac() -> Theorem:
    """The tightest fit meets Attempt 1 with H = C: any ε, δ > 0, and polynomially many examples."""
    theorem = rectangles.PROOF.is_pac(SLIDES_1, "rectangles-pac")
    return together(theorem, sample_size_is_polynomial(rectangles.PROOF.bound("rectangles-pac")))


@proved("boxes-pac", source=f"{NOTES}, §2, in any dimension", ties=DEFINITION + ROUNDING)
def boxes_pac() -> Theorem:
    """The tightest fit of (2n/ε) ln(2n/δ) examples is a PAC (Take I) learner of axis-aligned boxes
    in ℝⁿ, for every n and under every distribution.
    """
    return boxes.BOXES_PROOF.is_pac(TAKE_1, "boxes-pac")


@proved(
    "intervals-pac",
    source=f"{NOTES}, §2, on the line",
    ties=DEFINITION + ROUNDING,
)
def intervals_pac() -> Theorem:
    """The tightest fit of (2/ε) ln(2/δ) examples is a PAC (Take I) learner of closed intervals,
    under every distribution.
    """
    return boxes.INTERVALS_PROOF.is_pac(TAKE_1, "intervals-pac")


@proved("rectangles-are-boxes", source=f"{NOTES}, §2")
def rectangles_are_boxes() -> Theorem:
    """A set is a rectangle exactly when it is a box of two dimensions. The classes `Rectangle` and
    `Box` compute those sets.
    """
    return together(
        rectangles.rectangles_are_boxes(),
        rectangles.python_rectangles_are_the_formal_ones(),
        boxes.python_boxes_are_the_formal_ones(),
    )


@proved("circles-pac", source=f"{NOTES}, §2, with one strip", ties=DEFINITION + ROUNDING)
def circles_pac() -> Theorem:
    """The tightest fit of (1/ε) ln(1/δ) examples is a PAC (Take I) learner of closed discs about
    the origin of the plane, under every distribution.
    """
    return circles.PROOF.is_pac(TAKE_1, "circles-pac")
