"""Intervals, boxes and circles: their schemes, learners and challenges, and answers about them."""

import math
from fractions import Fraction
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import given, settings

from paccheck import Shape, check
from paccheck.bounds.hard_instances import TrapTest
from paccheck.checking.attempts import Attempt, finite_instance, uniform
from paccheck.errors import InputError
from paccheck.grading.kinds.counterexamples.instances import InstanceReader
from paccheck.sandbox.causes import ShapeError
from paccheck.sandbox.hypotheses import labeller
from paclearn import boxes, circles, intervals
from pacspec import (
    BOXES,
    CIRCLES,
    FINAL,
    INTERVALS,
    Box,
    Circle,
    Rectangle,
    UniformBox,
    error,
    is_consistent,
    strategies,
)
from pacspec.classes.circles import exactly, squared_norm

SIZES = [(intervals, 1), (circles, 2), (boxes, 2), (boxes, 3), (boxes, 24)]


@pytest.mark.parametrize("module", [intervals, boxes, circles])
def test_the_fit_is_consistent_and_concepts_read_back(module):
    concepts = module.PROBLEM.concepts

    @settings(derandomize=True, deadline=None, database=None, max_examples=30)
    @given(strategies.labelled_samples(concepts, max_size=8))
    def holds(case):
        fit = module.PROBLEM.learner.fit(case.sample, n=case.n)
        for concept in (fit, case.target):
            again = concepts.scheme.read(concepts.scheme.write(concept, case.n))
            assert concepts.contains(again, case.n)
            assert is_consistent(concept, case.sample)
            assert is_consistent(again, case.sample)

    holds()


def test_sizes_and_membership():
    assert BOXES.size(Rectangle(0, 1, 2, 3), 2).size == 4
    assert BOXES.size(Box.empty(5), 5).size == 0
    assert CIRCLES.size(CIRCLES.scheme.read("x^2 + y^2 <= 25"), 2).size == 1
    assert INTERVALS.contains(Box([(0, 1)] * 2), 1) is False
    assert BOXES.contains(Box([(0, math.inf)]), 1) is False
    assert CIRCLES.contains(lambda point: True, 2) is None


def test_a_circle_neither_rounds_nor_overflows():
    assert not Circle(squared_radius=1)((1.0, 1e-200))
    assert not circles.tightest_circle.fit([((1e300, 0), 1)])((2e300, 0))


def test_concepts_are_described_in_named_columns():
    box = Box([(Fraction("0.1"), Fraction(200)), (Fraction(1, 3), 2.5)])
    assert box.describe(["a", "b"]) == "a ∈ [0.1, 200] ∧ b ∈ [1/3, 2.5]"
    circle = Circle(squared_radius=Fraction("6.25"))
    assert circle.describe(["a", "b c"]) == "a² + (b c)² ≤ 6.25"


def test_the_error_of_a_box_is_exact():
    cube = UniformBox(*[(0, 2)] * 3)
    assert error(Box([(0, 1)] * 3), Box([(0, 2)] * 3), cube) == Fraction(7, 8)
    assert error(BOXES.scheme.read("∅"), Box([(0, 1)] * 3), cube) == Fraction(1, 8)
    with pytest.raises(ValueError, match="3 coordinates"):
        error(Circle.empty(), Box.empty(3), cube)


@pytest.mark.parametrize(("module", "n"), SIZES)
def test_cases_lie_in_the_class_and_traps_are_true(module, n):
    problem = module.PROBLEM
    concepts, challenges = problem.concepts, problem.challenges
    for case in list(challenges.cases(n, Random(0)))[::4]:
        assert concepts.contains(case.target, n)
        assert len(set(case.points)) == len(case.points)
        assert {len(point) for point in case.points + case.probes} == {n}
        saved = concepts.scheme.read(str(case.target))
        assert all(saved(point) == case.target(point) for point in case.points[:9])
    for trap in challenges.traps(n):
        weight = Fraction(1, 2 * len(trap.light))
        epsilon = weight * (trap.threshold - Fraction(1, 2))
        assert TrapTest(problem, trap, 40 * n).hard_instance(epsilon, epsilon, weight, 100)


def test_exact_circle_cases_have_exact_square_roots():
    cases = circles.PROBLEM.challenges.cases(2, Random(0))
    for point in {point for case in cases for point in case.points[:9] + case.probes}:
        task = finite_instance(CIRCLES, Circle.empty(), [point], uniform(1), 0.1, 0.1)
        if Attempt(definition=FINAL, base=task, choice={}).is_exact:
            assert Fraction(math.hypot(*point)) ** 2 == squared_norm(exactly(point))


@pytest.mark.parametrize(
    ("returns", "returned", "points", "labels"),
    [
        ("sides", [(0, 1), (2, 3), (4, 5)], [(1, 2, 5), (1, 2, 6)], [1, 0]),
        ("corners", [(1, 2, 5), (0, 3, 4)], [(1, 2, 5), (1, 2, 6)], [1, 0]),
        ("corners", (None, None), [(0, 0, 0)], [0]),
        ("sides", (1, 2), [(1,), (3,)], [1, 0]),
        ("radius", math.sqrt(13), [(2, 3), (4, 0)], [1, 0]),
        ("radius", 0, [(0, 0), (1e-200, 0)], [1, 0]),
        ("radius", None, [(0, 0)], [0]),
    ],
)
def test_numbers_are_read_as_hypotheses(returns, returned, points, labels):
    supply = SimpleNamespace(drawn=lambda: [(points[0], 1)])
    read = labeller(returned, Shape(returns=returns), len(points[0]), supply, points_as="tuples")
    assert read(points) == labels


def test_a_bare_radius_gets_advice():
    with pytest.raises(ShapeError, match="--returns radius"):
        labeller(
            2.5, Shape(), 2, SimpleNamespace(drawn=lambda: [((1.0, 2.0), 1)]), points_as="tuples"
        )


def test_an_offered_concept_is_as_exact_as_its_points():
    def offered(target, concepts, n):
        return InstanceReader({"target": target, "n": n}, {}).concept("target", concepts)

    assert offered("x1^2 + x2^2 <= 0.09", CIRCLES, 2)((Fraction("0.3"), 0))
    assert offered("[0, 0.3]", INTERVALS, 1)((Fraction("0.3"),))
    assert offered([[0, 1]] * 3, BOXES, 3) == Box([(0, 1)] * 3)
    assert offered("empty", CIRCLES, 2).is_empty
    with pytest.raises(InputError, match="no concept of circles"):
        offered("[0, 1]", CIRCLES, 2)


def learner_of_circles(norm, start):
    def learn(ex, epsilon, delta):
        drawn = (ex() for _ in range(math.ceil(-math.log(delta) / epsilon)))
        radius = max((norm(x) for x, y in drawn if y), default=start)
        return lambda x: norm(x) <= radius

    return learn


@pytest.mark.parametrize(
    "norm", [lambda x: abs(x[0]) + abs(x[1]), lambda x: max(map(abs, x))], ids=["L1", "max"]
)
def test_wrong_circle_learners_are_refuted(norm):
    assert check(learner_of_circles(norm, -1), circles.PROBLEM).reason == "not-pac"


@pytest.mark.slow
def test_a_learner_of_circles_may_start_from_radius_0():
    learn = learner_of_circles(lambda x: math.hypot(*x), 0)
    verdict = check(learn, circles.PROBLEM, definition="take-1", require=["no-false-positives"])
    assert verdict.reason is None
