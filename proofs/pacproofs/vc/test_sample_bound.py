"""The VC bound on sample size

The VC dimension bounds the sample size, and decides whether a class can be learnt.
"""

from pacproofs.framework.claims import proved
from pacproofs.framework.lemmas import together
from pacproofs.vc import sample_bound
from pacproofs.vc.fundamental_theorem import learnable_means_finite_dimension
from pacproofs.vc.sample_bound_instances import the_bound_holds_for_halfspaces
from pacspec import SLIDES_1, TAKE_1
from pacspec.logic import Theorem

SOURCE = (
    "Blumer, Ehrenfeucht, Haussler and Warmuth, "
    "Learnability and the Vapnik-Chervonenkis Dimension (1989)"
)


@proved("vc-failure-bound", source=SOURCE)
def vc_failure_bound() -> Theorem:
    """Let a class give any 2m points of T at most K labellings, and let D have finite support in T.
    A learner that always returns a member that fits its m examples has error above ε with
    probability at most K·exp(−εm/2), and so at most 2K·2^(−εm/2).
    """
    return together(
        sample_bound.consistent_learners_rarely_fail(), sample_bound.failure_is_bounded_by_growth()
    )


@proved(
    "vc-sample-bound",
    source=SOURCE,
    needs={
        "halfspaces-consistent": "Our learner of halfspaces returns a halfspace that fits its "
        "examples. The bound holds for it only if it does.",
    },
)
def vc_sample_bound() -> Theorem:
    """Let a class have VC dimension at most d ≥ 1 on T, and let D have finite support in T. A
    learner that always returns a member that fits its examples has error at most ε with probability
    at least 1 − δ, given (4 log₂(2/δ) + 8d log₂(13/ε))/ε examples. The larger of the two terms is
    enough too. For the halfspaces of ℝⁿ, the shipped bound is this one at d = n + 1.
    """
    return together(
        sample_bound.vc_bound_suffices(),
        sample_bound.the_larger_term_suffices(),
        the_bound_holds_for_halfspaces(),
    )


@proved("fundamental-theorem", source=SOURCE)
def fundamental_theorem() -> Theorem:
    """A class has a PAC learner for the distributions of finite support exactly when each Cₙ has
    finite VC dimension on Xₙ. This holds for proper learners with ε, δ < ½, and for any learners
    with any ε, δ > 0. The learner is not told size(c), and need not be efficient or computable.
    """
    return together(*map(learnable_means_finite_dimension, (TAKE_1, SLIDES_1)))
