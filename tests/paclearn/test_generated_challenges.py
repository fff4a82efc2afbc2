"""Cases and traps made from a class alone."""

import itertools
from dataclasses import dataclass
from random import Random

import pytest
from hypothesis import strategies as st

from paccheck.checking.exactness import are_exact
from paclearn import PROBLEMS
from paclearn.challenges import generated
from paclearn.challenges.boundaries import FINEST_BITS, Survey
from paclearn.challenges.drawing import drawn, numbers_in
from paclearn.challenges.wide import _convex_polygon
from pacspec import ConceptClass, Cube, Euclidean, sample_learner


@dataclass(frozen=True)
class Strip:
    low: float
    high: float

    def __call__(self, x):
        return self.low <= x[0] + x[1] <= self.high


def fit_strip(sample, n):
    sums = [x[0] + x[1] for x, label in sample if label]
    return Strip(min(sums, default=1), max(sums, default=0))


def challenges(targets, fit, space=Cube):
    concepts = ConceptClass(name="c", space=space, contains=lambda c, n: None, targets=targets)
    return generated.challenges(concepts, sample_learner(fit, sample_size=lambda *told: 1))


def strips(ends, fit=fit_strip):
    pairs = st.tuples(ends, ends).map(lambda pair: Strip(*sorted(pair)))
    return challenges(lambda n: pairs, fit, lambda n: Euclidean(2))


def test_numbers_are_found_in_fields_sets_and_closures():
    cut = 2.5
    assert numbers_in([Strip(1, 3), frozenset({9, 4}), lambda x: x > cut]) == [1, 3, 4, 9, 2.5]


def test_some_drawn_sets_are_large_and_a_seed_repeats_them():
    first, again = (drawn(st.frozensets(st.integers(0, 199)), 8, 200, Random(1)) for _ in "12")
    assert first == again
    assert max(map(len, first)) > 80


def test_drawn_integers_have_both_signs():
    values = drawn(st.integers(-20, 20), 40, 1, Random(1))
    assert min(values) < 0 < max(values)


@pytest.mark.parametrize("cut", [0.1, -7.0, 1 / 3, 1000.5])
def test_bisection_ends_on_exact_neighbours_around_the_boundary(cut):
    survey = Survey(lambda x: x[0] >= cut, Euclidean(1), [(0.0,)], 1, "seed")
    (inside,), (outside,) = survey.bisect(*survey.crossings[0], FINEST_BITS)
    assert outside < cut <= inside == outside + survey.step(FINEST_BITS)
    assert are_exact([inside, outside])


@pytest.mark.slow
@pytest.mark.parametrize("ends", [st.integers(-9, 9), st.floats(-50, 50)])
def test_a_plane_class_need_not_say_its_dimension_and_gets_exact_cases(ends):
    made = strips(ends)
    assert made.sizes == (2,)
    cases = list(made.cases(2, Random(0)))
    exact = [case for case in cases if all(map(are_exact, zip(*case.points, strict=True)))]
    assert len(exact) > 0.95 * len(cases) > 100
    assert max(trap.shape[0] for trap in made.traps(2) if trap.threshold == 400) >= 2


def test_every_labelling_of_the_square_that_parities_allow_is_a_case():
    problem = PROBLEMS["parities"]
    cases = generated.challenges(problem.concepts, problem.learner).cases(2, Random(0))
    whole = {tuple(int(each.target(x)) for x in Cube(2)) for each in cases if len(each.points) == 4}
    assert whole == {(0, 0, 0, 0), (0, 1, 0, 1), (0, 0, 1, 1), (0, 1, 1, 0)}


@pytest.mark.slow
def test_a_trap_has_about_n_points_that_each_matter():
    problem = PROBLEMS["parities"]
    trap = generated.challenges(problem.concepts, problem.learner).traps(260)[0]
    assert len(trap.light) > 130


@pytest.mark.slow
def test_a_class_that_lists_its_concepts_is_not_asked_at_large_n():
    asked = []

    def targets(n):
        asked.append(n)
        points = list(itertools.product((0, 1), repeat=n))
        return st.sampled_from(points).map(lambda only: lambda x: tuple(x) == only)

    made = challenges(targets, lambda sample, n: lambda x: 0)
    assert not list(made.cases(260, Random(0)))
    assert max(asked) < 30
    assert "grows too slow" in made.omitted()[0]


def test_a_reference_learner_that_raises_costs_only_the_traps():
    made = strips(st.integers(-9, 9), fit=lambda sample, n: 1 / 0)
    assert not made.traps(2)
    assert "ZeroDivisionError" in made.omitted()[0]
    assert next(iter(made.cases(2, Random(0)))).points


def test_each_corner_of_the_polygon_turns_the_same_way():
    corners = _convex_polygon(500)
    assert len(corners) >= 500
    for a, b, c in zip(corners, corners[1:], corners[2:], strict=False):
        assert (b[0] - a[0]) * (c[1] - b[1]) < (b[1] - a[1]) * (c[0] - b[0])
