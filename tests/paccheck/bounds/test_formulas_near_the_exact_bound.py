"""Formulas between the textbook's bound and the truth, for the classes with an exact bound."""

import itertools
import math
from dataclasses import replace
from fractions import Fraction

import pytest
from scipy.special import betaincc

from paccheck.bounds.closed_forms import closed_forms
from paccheck.bounds.formulas import Parameters, enclose
from paccheck.bounds.inequalities import is_shown
from paccheck.bounds.reading import readings
from paccheck.bounds.refutation import Refuter
from paccheck.bounds.verdicts import judge
from paccheck.text.mathematics.trees import number
from paclearn import PROBLEMS

REFUTERS = {name: Refuter(problem) for name, problem in PROBLEMS.items()}
FORMULAS = {
    ("rectangles", "sufficient"): [
        "2/eps * ln(4/delta)",
        "ln(delta/4)/ln(1-eps/4)",
        "ln(4/delta)/ln(4/(4-eps))",
        "(2/eps)(4 + ln(1/delta))",
        "(2/eps)(3 + ln(1/delta))",
        "(3 + ln(1/delta) + sqrt(6 ln(1/delta)))/eps",
        "(e/(e-1)) (3 + ln(1/delta))/eps",
        "(3/eps) ln(3/delta)",
        "(6/eps) ln(1/delta)",
        "floor(4/eps*ln(4/delta))",
        "2 ln(delta/4)/ln(1-eps) + 3",
        "(3/eps) log2(2/delta)",
        "2/(eps delta) + 1",
    ],
    ("rectangles", "refuted"): [
        "ln(delta)/ln(1-eps)",
        "ln(2/delta)/(-ln(1-eps/2))",
        "(1/eps) ln(1/delta)",
        "(5/eps) ln(1/delta)",
        "ln(delta)/ln(1-eps/4)",
        "ln(delta/4)/ln(1-eps)",
        "(1.8/eps) ln(4/delta)",
        "(2/eps) ln(3/delta)",
        "(10 + ln(1/delta))/eps",
        "(3 + 1.5 ln(1/delta))/eps",
    ],
    ("intervals", "sufficient"): [
        "ln(2/delta)/(-ln(1-eps/2))",
        "ln(delta/4)/ln(1-eps/4)",
        "(2/eps)(2 + ln(1/delta))",
        "(1.5/eps) ln(2/delta)",
        "(2.5/eps) ln(1/delta) + 1",
        "(1/eps) log2(2/delta)",
    ],
    ("intervals", "refuted"): [
        "ln(delta)/ln(1-eps)",
        "(1/eps) ln(1/delta)",
        "(1/eps) ln(2/delta)",
        "(2/eps) ln(1/delta)",
        "(1.25/eps) ln(2/delta)",
    ],
    ("circles", "sufficient"): [
        "ln(delta)/ln(1-eps)",
        "log2(1/delta)/log2(1/(1-eps))",
        "(1/eps) ln(1/delta)",
        "(1/eps - 1/2) ln(1/delta)",
        "ln(2/delta)/(-ln(1-eps/2))",
        "(2/eps)(1 + ln(1/delta))",
    ],
    ("circles", "refuted"): [
        "floor(ln(delta)/ln(1-eps))",
        "(0.99/eps) ln(1/delta)",
        "(1/eps - 1) ln(1/delta)",
    ],
    ("boxes", "sufficient"): [
        "ln(delta/(2n))/ln(1-eps/(2n))",
        "(2/eps)(2n + ln(1/delta))",
        "(4n + 2 ln(1/delta))/eps",
        "(2n - 1 + ln(1/delta) + sqrt(2(2n - 1) ln(1/delta)))/eps",
        "(e/(e-1)) (2n - 1 + ln(1/delta))/eps",
    ],
    ("boxes", "refuted"): [
        "ln(delta)/ln(1-eps)",
        "2/eps * ln(4/delta)",
        "(2n + ln(1/delta))/eps",
        "(2/eps) ln(2n/delta)",
        "(n + 2 ln(1/delta))/eps",
    ],
}
ROWS = [
    pytest.param(*key, text, marks=[pytest.mark.slow] if index else [])
    for key, texts in FORMULAS.items()
    for index, text in enumerate(texts)
]
EPSILONS = [Fraction(each) for each in ("0.4999", "0.4", "0.25", "0.1", "0.01", "1e-5")]
DELTAS = [Fraction(4999, 10000) * Fraction(4, 5) ** power for power in range(0, 30)]
DELTAS += [Fraction(1, 10**power) for power in (4, 6, 9, 15, 30, 100)]


def falls_short(formula, k, n=1):
    """Whether SciPy finds the binomial tail above δ somewhere on a grid."""
    for epsilon, delta in itertools.product(EPSILONS, DELTAS):
        m = math.ceil(enclose(formula, Parameters(n, epsilon, delta))[1])
        if m < k or betaincc(k, m - k + 1, float(epsilon)) > delta * (1 + 1e-9):
            return True
    return False


@pytest.mark.parametrize(("name", "word", "text"), ROWS)
def test_verdicts(name, word, text):
    verdict = judge(text, PROBLEMS[name], REFUTERS[name])
    assert verdict.word == word, verdict.details


@pytest.mark.parametrize(("name", "word", "text"), ROWS)
def test_the_expected_verdicts_agree_with_the_binomial_tail(name, word, text):
    problem, formula = PROBLEMS[name], readings(text)[0]
    sizes = [problem.concepts.dimension] if problem.concepts.dimension else [1, 2, 3, 8, 100]
    is_short = any(falls_short(formula, problem.exact.sides(n), n) for n in sizes)
    assert is_short == (word == "refuted")


@pytest.mark.slow
@pytest.mark.parametrize("k", [1, 2, 3, 4, 6, 40])
def test_each_closed_form_is_enough(k):
    for family in closed_forms(number(k)):
        assert not any(falls_short(size, k) for size in family.sizes)


@pytest.mark.parametrize(
    ("larger", "smaller", "is_true"),
    [
        ("1/eps - 1/2", "-1/ln(1-eps)", True),
        ("1/eps - 0.501", "-1/ln(1-eps)", False),
        ("1/ln(1/(1-eps))", "1/eps - 0.6", True),
        ("1/ln(1/(1-eps))", "1/eps - 0.557", False),
        ("1", "ln(1-3eps)", False),
    ],
)
def test_the_series_of_a_logarithm_shows_only_what_is_true(larger, smaller, is_true):
    pair = readings(larger)[0], readings(smaller)[0]
    assert is_shown([pair], {}, with_series=True) == is_true


def test_the_verdict_names_its_claims_and_needs_the_exact_bound():
    problem, text = PROBLEMS["rectangles"], "2/eps * ln(4/delta)"
    because = dict(judge(text, problem, REFUTERS["rectangles"]).details)["because"]
    assert "tightest-fit-exact" in because
    assert "binomial-poisson-tail" in because
    assert judge(text, replace(problem, exact=None), REFUTERS["rectangles"]).word == "undecided"


def test_another_learner_does_not_inherit_the_exact_bound():
    ours = PROBLEMS["rectangles"]
    other = replace(ours, learner=replace(ours.learner, finish=lambda state, n: state))
    assert judge("2/eps * ln(4/delta)", other, REFUTERS["rectangles"]).word == "undecided"
