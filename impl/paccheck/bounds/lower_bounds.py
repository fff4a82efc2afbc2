"""Refuting a sample size without running a learner: it is too small for every learner, or some."""

import itertools
import math
from fractions import Fraction

from paccheck.bounds.formulas import Parameters, enclose, rounded_down, shown_above
from paccheck.bounds.wording import count_text, examples_text
from paccheck.known_bounds import Dimension, dimension_of
from paccheck.text.mathematics.trees import EPSILON, ONE, Tree, number
from paccheck.text.wording import Lines
from paclearn import Problem
from pacspec import lower_bound

_SIZES = [10**power for power in (1, 2, 3, 4, 6, 9, 12, 20, 30, 60, 100, 300, 1000)]
"""The values of n at which a formula is tried. No learner is run, so they can be huge."""

_PAIRS = [
    (Fraction(epsilon), Fraction(delta))
    for epsilon, delta in [("0.1", "0.1"), ("0.25", "0.4"), ("1e-300", "0.1"), ("0.1", "1e-1000")]
]
"""ε and δ: readable ones, the largest that the lower bound takes well, and each very small."""


def against_formula(formula: Tree, problem: Problem) -> Lines | None:
    """Where the formula is below what every learner needs for the class's VC dimension."""
    fixed = problem.concepts.dimension
    for pair, n in itertools.product(_PAIRS, [fixed] if fixed else _SIZES):
        parameters = Parameters(n, *pair)
        if (dimension := dimension_of(problem, n)) is None:
            return None
        if span := enclose(formula, parameters):
            m = max(0, math.ceil(span[1]))
            if lines := against_number(m, parameters, dimension, "Your formula"):
                return lines
    return None


def against_number(
    m: int, parameters: Parameters, dimension: Dimension, subject: str = "Your answer"
) -> Lines | None:
    """Why m examples are too few for any learner of a class of this VC dimension, if they are."""
    n, epsilon, delta = parameters
    needed = lower_bound(dimension.value, epsilon, delta)
    if needed is None or m >= needed.size:
        return None
    at = f"ε = {rounded_down(epsilon)}, δ = {rounded_down(delta)}"
    at = f"n = {count_text(n)}, {at}" if n > 1 else at
    failure = (
        f"{subject} asks for {examples_text(m)} at {at}. The class shatters "
        f"{count_text(dimension.value)} points, so on some target and distribution every learner "
        f"needs {examples_text(needed.size)} or more."
    )
    source = f"is by claim {dimension.claim}" if dimension.claim else "is taken on trust"
    because = f"That is the lower bound of claim {needed.claim}. The VC dimension {source}."
    return [("failure", failure), ("because", because)]


def against_count(m: int, parameters: Parameters, hypotheses: int) -> Lines | None:
    """Why m examples are too few for some consistent learner with so many hypotheses, if they are.

    The target's rivals err on independent events of probability ε, so one of them fits the sample
    with probability 1 − (1 − (1 − ε)^m)^(|H| − 1). If that is above δ, it is so just above ε too.
    """
    survives = (ONE - EPSILON) ** number(m)
    span = enclose(ONE - (ONE - survives) ** number(hypotheses - 1), parameters) if m else (1, 1)
    if hypotheses == 1 or span is None or span[0] <= parameters.delta:
        return None
    chance = shown_above(Fraction(span[0]), parameters.delta)
    failure = (
        f"Your answer asks for {examples_text(m)}. Let every hypothesis but the target have error "
        f"just above ε = {rounded_down(parameters.epsilon)}, independently of the others. One of "
        "them then fits the whole sample with probability about "
        f"{chance}, and {rounded_down(parameters.delta)} is allowed."
    )
    return [("failure", failure)]
