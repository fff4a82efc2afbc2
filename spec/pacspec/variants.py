"""Variants of PAC learning from the literature. Each uses only what `pacspec` exports.

Sources: Kearns and Vazirani, An Introduction to Computational Learning Theory, chapter 4 (weak
learning) and the exercises of chapter 1 (two oracles); Haussler, Kearns, Littlestone and Warmuth,
Equivalence of Models for Polynomial Learnability (1991).
"""

from dataclasses import replace
from fractions import Fraction

from pacspec.definitions import FINAL
from pacspec.model.concepts import Concept, label_of
from pacspec.model.distributions import Distribution, ProductDistribution, UniformBox
from pacspec.model.guarantees import Guarantee
from pacspec.model.instances import Instance
from pacspec.model.spaces import Cube, Euclidean, InstanceSpace
from pacspec.oracles.access import Access, PointsLabelled


def uniform_on(space: InstanceSpace, n: int) -> list[Distribution]:
    """The uniform distribution on {0,1}ⁿ, or for ℝⁿ on [0, 1]ⁿ. Other spaces have none."""
    if isinstance(space, Cube):
        return [ProductDistribution(["1/2"] * n)]
    return [UniformBox(*[(0, 1)] * n)] if isinstance(space, Euclidean) else []


UNIFORM = replace(FINAL, name="uniform", distributions=uniform_on)
"""PAC learning under the uniform distribution alone."""

WEAK = replace(
    FINAL,
    name="weak",
    settings={"advantage": "1/10"},
    epsilon=lambda advantage: Fraction(1, 2) - advantage,
)
"""Weak learning: error at most ½ − γ, where γ is the setting `advantage`."""

EXPECTED_ERROR = replace(
    FINAL,
    name="expected-error",
    delta="1/4",  # Fixed only so that the learner is not told one: the guarantee has no δ.
    guarantees=(
        Guarantee(
            name="E[error] ≤ ε",
            score=lambda run: run.error,
            level=lambda epsilon: epsilon,
            reason="expected-error",
        ),
    ),
)
"""Learning in expectation: E[error] ≤ ε, and there is no δ."""


def worse_side(hypothesis: Concept, instance: Instance) -> Fraction:
    """The larger of the errors on the positive points and on the negative points."""
    sides = ((label, PointsLabelled(label).weights(instance)) for label in (0, 1))
    return max(
        sum((p for x, p in side.items() if label_of(hypothesis, x) != label), Fraction(0))
        for label, side in sides
    )


POS_AND_NEG = Access(
    name="pos-and-neg", law=None, offers={"pos": PointsLabelled(1), "neg": PointsLabelled(0)}
)
TWO_ORACLES = replace(FINAL, name="two-oracles", oracle=POS_AND_NEG, loss=worse_side)
"""Learning from `pos()` and `neg()`, with error at most ε on the points of each label."""
