"""What a class of one's own gets: a learner from a function of the sample, and its best bound."""

import math
import runpy
from dataclasses import replace
from fractions import Fraction

import pytest
import sympy
from folders import EXAMPLES

from paclearn import PROBLEMS, elimination
from paclearn.shattering import shatters, vc_dimension
from pacspec import (
    CONJUNCTIONS,
    FINAL,
    Bound,
    Conjunction,
    Example,
    ExampleOracle,
    FiniteDistribution,
    Instance,
    sample_learner,
)
from pacspec.bounds import DELTA, EPSILON, K

EXTENDING = EXAMPLES / "extending"


@pytest.mark.parametrize(
    ("name", "most"), [("new_class.py", 60), ("new_oracle.py", 60), ("test_new_theorem.py", 60)]
)
def test_the_examples_are_short_and_stand_in_the_guide(name, most):
    assert len((EXTENDING / name).read_text("utf-8").splitlines()) < most
    page = EXTENDING.parents[1] / "reference" / "extending.md"
    assert f"examples/extending/{name}" in page.read_text("utf-8")


@pytest.mark.parametrize("distinct", [False, True])
def test_a_learner_of_the_sample_has_the_same_exact_failure_probability(distinct):
    whole = sample_learner(
        lambda sample, n: elimination.fit(sample, n=n), sample_size=lambda *_: 6, distinct=distinct
    )
    weights = FiniteDistribution({(1, 1): "0.6", (1, 0): "0.2", (0, 1): "0.2"})
    instance = Instance(CONJUNCTIONS, Conjunction(), weights, epsilon="0.1", delta="0.1")
    expected = 2 * Fraction(4, 5) ** 6 - Fraction(3, 5) ** 6
    assert FINAL(whole, instance).failure_probability == expected


def test_a_learner_of_the_sample_gets_its_repeats_and_its_order():
    sample = [((2,), 1), ((1,), 0), ((2,), 1)] * 20_000
    assert sample_learner(lambda drawn, n: drawn, sample_size=lambda *_: 0).fit(sample) == sample


def test_a_vote_counts_repeats():
    """It is wrong just when the rare point is drawn at least twice in three."""

    def vote(sample, n):
        return Conjunction() if sum(y for _, y in sample) >= 2 else Conjunction.of(1, -1)

    weights = FiniteDistribution({(1,): "0.9", (0,): "0.1"})
    instance = Instance(CONJUNCTIONS, Conjunction.of(1), weights, epsilon="0.2", delta="0.1")
    outcome = FINAL(sample_learner(vote, sample_size=lambda *_: 3), instance)
    assert outcome.failure_probability == Fraction(28, 1000)


def test_an_earlier_state_is_not_changed_by_a_later_step():
    learner = sample_learner(
        lambda sample, n: list(sample), sample_size=lambda *_: 0, distinct=True
    )
    first, second, third = (Example((i,), 1) for i in range(3))
    start = learner.step(learner.initial(1), first)
    one, other = learner.step(start, second), learner.step(start, third)
    shown = [learner.finish(each, 1) for each in (start, one, other)]
    assert shown == [[first], [first, second], [first, third]]
    assert learner.step(one, third) == learner.step(other, second) != one


def test_the_best_learner_draws_what_the_best_bound_asks():
    problem = PROBLEMS["conjunctions"]
    ex = ExampleOracle(Conjunction(), FiniteDistribution.uniform([(1,) * 10]))
    problem.best_learner(ex, 10, 0.1, 0.05)
    assert (problem.best_bound(10, 0.1, 0.05).name, ex.calls) == ("occam", 140)
    textbook, occam = problem.bounds
    doubtful = replace(problem, bounds=(textbook, replace(occam, caveat="assumed")))
    assert doubtful.best_bound(10, 0.1, 0.05) == textbook


def test_a_bound_that_cannot_be_solved_for_epsilon_still_has_a_rate():
    formula = K / EPSILON * sympy.log(2 / (EPSILON * DELTA))
    bound = Bound(name="own", formula=formula, k=sympy.Integer(3), claim="own")
    rate = bound.rate(1, 5000, "0.05")
    assert bound.sample_size(1, rate, "0.05") <= 5000 < bound.sample_size(1, rate * 0.999, "0.05")
    assert bound.rate(1, 2, "0.05") == math.inf


def test_a_class_that_knows_only_its_own_concepts_is_still_seen_to_shatter():
    problem = runpy.run_path(str(EXTENDING / "new_class.py"))["PROBLEM"]
    assert shatters(problem, [(1, 0, 0), (1, 1, 0), (0, 0, 1)])
    assert str(vc_dimension(problem, n=2)).startswith("at least 2")
