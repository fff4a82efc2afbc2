"""Marks for formulas and numbers, and the soundness of what they rest on."""

import math
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from random import Random

import pytest

from paccheck.bounds.formulas import Parameters, enclose
from paccheck.bounds.inequalities import bounds_met
from paccheck.bounds.reading import readings
from paccheck.bounds.refutation import Refuter
from paccheck.bounds.uncovered import chance_uncovered
from paccheck.bounds.verdicts import least_proved, proved_bounds
from paccheck.errors import InputError
from paccheck.grading.kinds import marker_of
from paccheck.grading.kinds.keys import Keys
from paclearn import PROBLEMS
from pacspec import Conjunction, Example
from pacspec._compute.outputs import output_distribution

SHEET = {"class": "conjunctions", "n": 10, "epsilon": Decimal("0.1"), "delta": Decimal("0.05")}


def test_the_exact_bound_is_enough_and_can_be_asked_for():
    sheet = {"class": "rectangles", "epsilon": Decimal("0.1"), "delta": Decimal("0.05")}
    mark = marker_of("number", Keys(sheet)).mark
    assert [mark(each).share for each in (176, 76, 75, 74)] == [1, 1, None, 0]
    mark = marker_of("number", Keys(sheet | {"bound": "exact"})).mark
    assert [mark(each).share for each in (76, 75, "102.4", 176)] == [1, None, 0, 0]


def test_within_is_measured_against_the_textbook_where_there_is_an_exact_bound():
    mark = marker_of("bound", Keys({"class": "rectangles", "within": 1})).mark
    answers = ["2/eps * ln(4/delta)", "4/eps * ln(4/delta)", "5/eps * ln(4/delta)"]
    assert [mark(each).share for each in answers] == [1, 1, 0]


def test_any_valid_number():
    mark = marker_of("number", Keys(SHEET)).mark
    answers = ["1,199", "m = 140", 133, "1.2e3", 132, 30, -5]
    assert [mark(each).share for each in answers] == [1, 1, 1, 1, None, 0, 0]
    with pytest.raises(InputError):
        mark("140 or 1199")


def test_the_number_of_a_named_bound():
    mark = marker_of("number", Keys(SHEET | {"bound": "textbook"})).mark
    answers = [1199, Decimal("1198.3"), 1198, 1200, 140]
    assert [mark(each).share for each in answers] == [1, 1, None, None, 0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("demand", "answer", "share"),
    [
        ({"polynomial": True}, "ln(3^n/delta)/eps", 1),
        ({"polynomial": True}, "3^n/eps*ln(1/delta)", 0.5),
        ({"within": 1}, "ceil(2n/eps*ln(2n/delta))", 1),
        ({"within": 2}, "2n/eps*log2(2n/delta)", 1),
        ({"within": 2}, "4n^2/(eps*delta)", 0.5),
        ({"within": 2}, "1/eps", 0),
    ],
)
def test_demands(demand, answer, share):
    keys = Keys({"class": "conjunctions", "partial": Decimal("0.5")} | demand)
    assert marker_of("bound", keys).mark(answer).share == share


@pytest.mark.parametrize(("name", "n", "m"), [("conjunctions", 4, 20), ("rectangles", 2, 12)])
def test_a_witness_has_the_chance_of_the_exact_chain(name, n, m):
    problem, place = PROBLEMS[name], Parameters(n, Fraction(1, 10), Fraction(3, 10))
    witness = Refuter(problem).of_number(m, place)
    target, weights = witness.instance.target, witness.instance.distribution.atoms()
    examples = {Example(x, int(target(x))): mass for x, mass in weights.items()}

    def fails(h):
        return sum(mass for (x, y), mass in examples.items() if h(x) != y) > place.epsilon

    exact = dict(output_distribution(problem.learner, examples, n, m, view=fails))[True]
    assert place.delta < witness.chance <= exact < witness.chance + Fraction(1, 10**50)


def test_the_bound_for_many_points_is_below_the_exact_chance():
    weight, m = Fraction(1, 400), 300
    exact = sum(
        (-1) ** (j - 30) * math.comb(j - 1, 29) * math.comb(80, j) * (1 - j * weight) ** m
        for j in range(30, 81)
    )
    assert Fraction(1, 2) < chance_uncovered(80, 1, 30, weight, m) <= exact


def test_a_trap_that_does_not_catch_the_learner_refutes_nothing():
    problem = PROBLEMS["conjunctions"]
    learner = replace(problem.learner, finish=lambda kept, n: Conjunction())
    for n in (3, 40):
        place = Parameters(n, Fraction(1, 10), Fraction(1, 10))
        assert Refuter(problem).of_number(5, place)
        assert not Refuter(replace(problem, learner=learner)).of_number(5, place)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["rectangles", "conjunctions"])
def test_what_is_sufficient_is_nowhere_below_the_proved_and_never_refuted(name):
    problem, rng, shown = PROBLEMS[name], Random(0), 0
    refuter, dimension = Refuter(problem), problem.concepts.dimension
    for _ in range(14):
        text = "{} * {} * {} + {}".format(
            rng.choice(["n", "2n", "3n", "9", "n^2", "4 sqrt(n)"]),
            rng.choice(["1/ε", "1/ε^2", "floor(1/ε)", "min(1/ε, 10^6)", "ceil(1/ε)"]),
            rng.choice(["ln(2n/δ)", "lg(3/δ)", "1/δ", "ln(1/δ)", "ln(n + 1/δ)"]),
            rng.choice(["0", "1", "(-1)", "n/ε"]),
        )
        tree = readings(text)[0]
        if bounds_met(tree, proved_bounds(problem.bounds), dimension):
            shown += 1
            assert shown > 2 or not refuter.of_formula(tree), text
            for _ in range(30):
                small = (Fraction(499, 1000) / rng.choice([1, 2, 9, 10**9]) for _ in range(2))
                place = Parameters(dimension or rng.choice([1, 2, 5, 7, 1000]), *small)
                least, _ = least_proved(problem.bounds, place)
                assert math.ceil(enclose(tree, place)[1]) >= least, (text, place)
    assert shown >= 2
