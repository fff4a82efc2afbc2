"""The flawed claims that a student may be asked to refute with an instance.

The first two are about any class. The others are slips of the lectures, stated in
docs/reference/errata.md.
Each function returns why the instance refutes the claim, or raises `RejectedError`.
"""

import itertools
import math
from collections import Counter
from collections.abc import Callable, Sized
from dataclasses import replace
from fractions import Fraction
from typing import Any, cast

import sympy

from paccheck.errors import InputError
from paccheck.grading.kinds.counterexamples.instances import (
    HOLDS,
    OUTSIDE,
    InstanceReader,
    RejectedError,
    exact_text,
)
from paccheck.text.coordinates import digits_in, quoted_point, read_concept
from paclearn import Problem
from paclearn.conjunctions import TEXTBOOK, all_literals, elimination
from pacspec import (
    CONJUNCTIONS,
    RECTANGLES,
    Conjunction,
    Definition,
    Example,
    Instance,
    Rectangle,
    UniformBox,
    error,
)
from pacspec.model.distributions import Atoms
from pacspec.model.instances import exact_error
from pacspec.model.numbers import decimal_text
from pacspec.model.runs import exact_behaviour

MOST_WORK, MOST_BITS = 1_000_000, 200_000
"""Limits on the total size of the learner's states, and on the bits of an exact probability."""

LARGEST_STATE, STEP_OVERHEAD = 20_000, 30
"""In items of a state: the most that one may hold, and the work that any step is counted as."""

_TOO_LARGE = "the instance is too large for its failure probability to be computed exactly"

SampleSize = Callable[[int, Fraction, Fraction], int]


def enough_examples(
    answer: InstanceReader, problem: Problem, definition: Definition, examples: SampleSize
) -> str:
    """So many examples are enough for the class's reference learner."""
    instance = answer.instance(problem.concepts)
    atoms, epsilon, delta = _atoms(instance), instance.epsilon, instance.delta
    if not definition.admits(instance):
        why = f"the definition takes ε and δ below {definition.parameters_below}"
        raise RejectedError(OUTSIDE, why)
    m, work = examples(answer.n, epsilon, delta), 0
    scale = math.lcm(*(mass.denominator for mass in atoms.values()))
    if m * scale.bit_length() > MOST_BITS:
        raise InputError(_TOO_LARGE)

    # Even the initial state may fill the memory, so its size is tried at each smaller n first.
    for n in range(problem.concepts.dimension or 1, answer.n + 1):
        if _size(problem.learner.initial(n)) > LARGEST_STATE:
            raise InputError(_TOO_LARGE)

    step_cost = 1 + max(map(digits_in, atoms)) // 100

    def step(state: Any, example: Example) -> Any:
        nonlocal work
        if (work := work + step_cost * (STEP_OVERHEAD + _size(state))) > MOST_WORK:
            raise InputError(_TOO_LARGE)
        return problem.learner.step(state, example)

    learner = replace(problem.learner, step=step, sample_size=lambda *_: m)
    if (behaviour := exact_behaviour(learner, instance, None)) is None:
        raise InputError(_TOO_LARGE)
    failure = behaviour.failure_probability
    assert isinstance(failure, Fraction)
    digits = 4  # More are shown if the probability would look the same as δ.
    while digits < 50 and failure != delta == Fraction(decimal_text(failure, digits=digits)):
        digits += 2
    figures = (
        f"with m = {m} examples, the learner's error is above ε = {exact_text(epsilon)} with "
        f"probability {decimal_text(failure, digits=digits)}"
    )
    if failure <= delta:
        raise RejectedError(HOLDS, f"{figures}, and δ = {exact_text(delta)} is allowed")
    return f"{figures}, and only δ = {exact_text(delta)} is allowed"


def consistent_is_accurate(answer: InstanceReader, problem: Problem) -> str:
    """A hypothesis that fits a sample has error at most ε."""
    instance = answer.instance(problem.concepts, has_delta=False)
    atoms, target, epsilon = _atoms(instance), instance.target, instance.epsilon
    hypothesis = answer.concept("hypothesis", problem.hypotheses)
    sample = answer.points("sample", problem.concepts)
    for point, label in dict.fromkeys(sample):
        if point not in atoms:
            raise RejectedError(OUTSIDE, f"the distribution never draws {quoted_point(point)}")
        if label is not None and (label > 0) != bool(target(point)):
            raise RejectedError(OUTSIDE, f"the target labels {quoted_point(point)} otherwise")
        if bool(hypothesis(point)) != bool(target(point)):
            why = f"the hypothesis differs from the target at {quoted_point(point)}, in the sample"
            raise RejectedError("hypothesis not consistent", why)
    mistakes = exact_error(hypothesis, instance)
    figures = f"the hypothesis fits the sample, its error is {mistakes}, and ε = {epsilon}"
    if mistakes <= epsilon:
        raise RejectedError(HOLDS, figures)
    return figures


def _atoms(instance: Instance) -> Atoms:
    return instance.distribution.atoms() or {}


def _size(state: object) -> int:
    if isinstance(state, tuple):
        return sum(map(_size, state))
    return len(state) if isinstance(state, Sized) else 1


Levels = dict[Any, Fraction]
"""Along one axis, the target's mass on each line. Under None, the mass that is spread evenly."""


def exact_strips(answer: InstanceReader, *, atoms: bool) -> str:
    """Each side of the target has a strip of mass exactly ε/4."""
    target, share = _rectangle(answer["target"]), answer.probability("epsilon") / 4
    given = answer["distribution"]
    if isinstance(given, dict) and [key.lower() for key in given] == ["uniform"]:
        box = _rectangle(*given.values())
        axes, has_atoms = _box_levels(target, box), (box.left, box.bottom) == (box.right, box.top)
    else:
        inside = {x: p for x, p in answer.distribution(RECTANGLES).atoms().items() if target(x)}
        axes, has_atoms = [{}, {}], True
        for point, mass in inside.items():
            for levels, coordinate in zip(axes, point, strict=True):
                levels[coordinate] = levels.get(coordinate, 0) + mass
    if has_atoms and not atoms:
        raise RejectedError(OUTSIDE, "the claim assumes that no point has mass")
    for levels, sides in zip(axes, (("left", "right"), ("bottom", "top")), strict=True):
        for side in sides:
            if levels.get(None, 0) >= share:
                continue
            order = sorted(levels, reverse=side == sides[1])
            masses = [Fraction(0), *itertools.accumulate(levels[each] for each in order)]
            if masses[-1] < share:
                return f"the whole target has mass {masses[-1]}, which is below ε/4 = {share}"
            if share not in masses:
                below, above = next(pair for pair in itertools.pairwise(masses) if pair[1] > share)
                return f"the {side} strip's mass jumps from {below} to {above}, past ε/4 = {share}"
    raise RejectedError(HOLDS, f"each side has a strip of mass exactly ε/4 = {share}")


def _rectangle(value: Any) -> Rectangle:
    return cast(Rectangle, read_concept(value, RECTANGLES, 2))


def _box_levels(target: Rectangle, box: Rectangle) -> list[Levels]:
    """The target's mass under the uniform distribution on the box, which may be flat."""
    if (target & box).is_empty:
        return [{}, {}]
    sides = box.as_box().sides
    mass = cast(Fraction, error(Rectangle.empty(), target, UniformBox(*sides)))
    return [{None if low < high else 0: mass} for low, high in sides]


def error_sum(answer: InstanceReader) -> str:
    """With no bad literal left, err(h) ≤ Σ P[h(x) = 0 ∧ ℓ(x) = 1] over the good literals."""
    instance = answer.instance(CONJUNCTIONS, has_delta=False)
    atoms, target, n = _atoms(instance), instance.target, instance.n
    hypothesis, threshold = answer.concept("hypothesis", CONJUNCTIONS), instance.epsilon / (2 * n)
    if any(hypothesis(x) and not target(x) for x in atoms):
        raise RejectedError(
            OUTSIDE, "the hypothesis accepts a negative point, as elimination never does"
        )
    fitted = elimination.fit([(x, 1) for x in atoms if hypothesis(x)], n=n)
    assert isinstance(fitted, Conjunction)
    written = hypothesis.literals if isinstance(hypothesis, Conjunction) else fitted.literals
    rejected = {
        literal: sum(mass for x, mass in atoms.items() if target(x) and not literal(x))
        for literal in all_literals(n)
    }
    good = {literal for literal in rejected if rejected[literal] < threshold}
    if bad := sorted(each for each in written if rejected[each] > threshold):
        why = f"{bad[0]} is bad: it rejects {rejected[bad[0]]}, and ε/2n = {threshold}"
        raise RejectedError(OUTSIDE, why)
    terms: Counter[Any] = Counter()
    for x, mass in atoms.items():
        terms.update({literal: mass for literal in good if literal(x) and not hypothesis(x)})
    mistakes = exact_error(hypothesis, instance)
    figures = f"the error is {mistakes}, and the sum is {terms.total()}"
    if mistakes <= sum(terms[literal] for literal in written):
        raise RejectedError(HOLDS, figures)
    if not written <= good:
        raise InputError(f"{figures}, but a literal is on the very border of bad")
    if mistakes <= terms.total():
        raise InputError(f"{figures}; it is below the error only over the hypothesis's literals")
    return figures


def sum_range(answer: InstanceReader) -> str:
    """At the textbook's m, the sum of e^(−εm/2d) from 0 to 2d is at most δ."""
    d, epsilon, delta = answer.n, answer.probability("epsilon"), answer.probability("delta")
    m = TEXTBOOK.sample_size(d, epsilon, delta)
    total = (2 * d + 1) * sympy.exp(-sympy.Rational(epsilon) * m / (2 * d))
    figures = f"with m = {m}, the {2 * d + 1} terms add up to {total.evalf(6)}, and δ = {delta}"
    if total <= sympy.Rational(delta):
        raise RejectedError(HOLDS, figures)
    return figures


def size_d(answer: InstanceReader) -> str:
    """A conjunction over d variables has at most d literals."""
    target, d = answer.concept("target", CONJUNCTIONS), answer.n
    size = CONJUNCTIONS.size(target, d).size
    figures = f"its least size in literals is {size}, and d = {d}"
    if size > d:
        return figures
    if isinstance(target, Conjunction) and len(target.literals) > d:
        raise InputError(f"it is written with {len(target.literals)} literals, but {figures}")
    raise RejectedError(HOLDS, figures)
