"""A small case is widened into many exact points of its space, on both sides of the boundary."""

import math
from random import Random

import pytest

from paccheck.checking.exactness import are_exact
from paclearn.challenges import Case
from paclearn.challenges.wide import Widening
from pacspec import Conjunction, Cube, Euclidean


class Digits:
    """Three whole numbers below 100, of which the first is even."""

    def __contains__(self, point):
        return all(x in range(100) for x in point) and point[0] % 2 == 0


WIDENED = {
    "bits": (Conjunction.of(1, -2, 5), ((1, 0, 0, 0, 1, *[0] * 15),), Cube(20)),
    "a disc": (lambda x: x[0] ** 2 + x[1] ** 2 <= 2, ((0.1, 0.3), (2.2, 1.7)), Euclidean(2)),
    "huge": (lambda x: x[0] > 0, ((-1e308, 0.0), (1e308, 1.0)), Euclidean(2)),
    "digits": (lambda x: sum(x) > 150, ((20, 20, 20), (80, 80, 80)), Digits()),
}


def widening(name):
    target, points, space = WIDENED[name]
    found = Widening(Case("", target, points), space, Random(0))
    found.balance()
    return found


@pytest.mark.parametrize("name", WIDENED)
@pytest.mark.parametrize("label", [0, 1])
def test_points_are_distinct_exact_and_of_the_label(name, label):
    target, _, space = WIDENED[name]
    points = widening(name).points(label, 300)
    assert len(set(points)) == 300
    assert all(point in space and target(point) == label for point in points)
    assert all(map(are_exact, zip(*points, strict=True)))


@pytest.mark.parametrize(("name", "gap"), [("bits", 1), ("a disc", 0.01)])
def test_pairs_are_close_and_straddle_the_boundary(name, gap):
    target, pairs = WIDENED[name][0], widening(name).pairs(100)
    assert len({point for pair in pairs for point in pair}) == 200
    assert all(target(y) and not target(x) and math.dist(x, y) <= gap for x, y in pairs)


def test_a_label_with_few_points_gives_those():
    case = Case("", Conjunction.of(*range(1, 11)), ((1,) * 12,))
    assert len(Widening(case, Cube(12), Random(0)).points(1, 500)) == 4
