"""A class of one's own declares what ours do, and the tools treat it alike."""

from dataclasses import dataclass, replace
from fractions import Fraction

import pytest
from hypothesis import find, settings
from hypothesis import strategies as st

from paccheck.data.describing import describe, shorten
from paccheck.data.tables import Feature
from paccheck.errors import InputError
from paccheck.grading.kinds.counterexamples.instances import InstanceReader
from pacspec import (
    CONJUNCTIONS,
    RECTANGLES,
    Box,
    ConceptClass,
    Euclidean,
    Formula,
    Halfspace,
    Instance,
    Rectangle,
    Scheme,
    UniformBox,
    error,
)
from pacspec.strategies import labelled_samples


@dataclass(frozen=True)
class Ray:
    start: Fraction

    def __call__(self, point):
        return point[0] >= self.start

    def is_defined_at(self, n):
        return n == 1

    def as_box(self):
        return Box([(self.start, float("inf"))])

    def boundary_points(self, n):
        return st.just((self.start,))

    def simplified(self, exclusive):
        return Ray(round(self.start))

    def describe(self, names):
        return f"not {names[0].negation} from {self.start}"


RAYS = ConceptClass(
    name="rays",
    space=Euclidean,
    contains=lambda concept, n: isinstance(concept, Ray),
    scheme=Scheme(name="rays", read=Ray, write=str, measures=(), from_numbers=lambda x, n: Ray(*x)),
    targets=lambda n: st.just(Ray(Fraction(22, 7))),
    dimension=1,
)


def test_its_error_is_exact_but_not_that_of_a_subclass():
    class Other(Ray):
        def __call__(self, point):
            return True

    assert error(Ray(1), Ray(2), UniformBox((0, 3))) == Fraction(1, 3)
    assert UniformBox((0, 3)).disagreement(Other(1), Ray(2)) is None


@pytest.mark.parametrize("concept", [Ray(1), Formula("x3"), Halfspace([1, 1, 1], 0)], ids=str)
def test_a_concept_of_another_dimension_is_refused(concept):
    with pytest.raises(ValueError, match="points with 2 coordinates"):
        error(concept, Rectangle.empty(), UniformBox((0, 1), (0, 1)))


def test_its_samples_reach_its_boundary():
    quiet = settings(derandomize=True, database=None)
    case = find(labelled_samples(RAYS), lambda case: case.sample, settings=quiet)
    assert case.sample == (((Fraction(22, 7),), 1),)


def test_it_is_shortened_and_described():
    features = [Feature(0, "warm", "cold")]
    assert describe(shorten(Ray(Fraction(22, 7)), features), features) == "not cold from 3"


def test_an_answer_becomes_an_instance():
    answer = {"c": ["0.1"], "D": {"0": "25%", "2": "3/4"}, "eps": "0.2", "delta": "0.3"}
    instance = InstanceReader(answer, {}).instance(RAYS)
    assert isinstance(instance, Instance)
    assert (instance.target, instance.delta) == (Ray(Fraction(1, 10)), Fraction(3, 10))
    assert error(Ray(0), instance.target, instance.distribution) == Fraction(1, 4)


def test_a_class_of_rectangles_needs_no_scheme():
    reader = InstanceReader({"n": 2, "target": "[0, 1] x [0, 2]"}, {})
    assert reader.concept("target", replace(RECTANGLES, scheme=None)) == Rectangle(0, 1, 0, 2)


def test_a_uniform_distribution_is_not_listed_past_the_limit():
    with pytest.raises(InputError, match="256 points"):
        InstanceReader({"n": 64, "distribution": "uniform"}, {}).distribution(CONJUNCTIONS)
