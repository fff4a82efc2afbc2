"""The probability of a hard instance is a tight lower bound on the true one."""

import itertools
import math
from dataclasses import replace
from fractions import Fraction

import pytest

from paccheck.bounds.hard_instances import TrapTest
from paccheck.bounds.uncovered import chance_uncovered
from paclearn import PROBLEMS
from paclearn.challenges import Trap
from pacspec import Conjunction

FIGURES = 1 - Fraction(1, 10**50)


def by_enumeration(chains, length, threshold, weight, m):
    """Every sequence of m draws is listed. None stands for the heavy point."""
    light = list(itertools.product(range(chains), range(length)))
    total = Fraction(0)
    for draws in itertools.product([None, *light], repeat=m):
        uncovered = sum(all((i, k) not in draws for k in range(j + 1)) for i, j in light)
        if uncovered >= threshold:
            heavy = draws.count(None)
            total += (1 - len(light) * weight) ** heavy * weight ** (m - heavy)
    return total


@pytest.mark.parametrize(
    "shape",
    [(1, 1, 1), (4, 1, 1), (4, 1, 3), (4, 1, 4), (1, 3, 3), (2, 3, 2), (3, 2, 1), (3, 2, 2)],
)
def test_the_chance_is_that_of_listing_every_sample(shape):
    for weight, m in itertools.product(
        [Fraction(1, 7), Fraction(1, shape[0] * shape[1])], range(5)
    ):
        exact = by_enumeration(*shape, weight, m)
        assert exact * FIGURES <= chance_uncovered(*shape, weight, m) <= exact


@pytest.mark.parametrize("m", [1, 300, 500, 3000])
def test_cancellation_among_many_points_loses_no_figures(m):
    exact = Fraction(
        sum(
            (-1) ** (j - 70) * math.comb(j - 1, 69) * math.comb(200, j) * (400 - j) ** m
            for j in range(70, 201)
        ),
        400**m,
    )
    assert exact * FIGURES <= chance_uncovered(200, 1, 70, Fraction(1, 400), m) <= exact


def test_huge_samples_and_tiny_probabilities():
    assert float(chance_uncovered(1, 1, 1, Fraction(1, 2**300), 2**300)) == pytest.approx(
        1 / math.e
    )
    exact = Fraction(3, 4) ** 250_000
    assert exact * FIGURES <= chance_uncovered(1, 1, 1, Fraction(1, 4), 250_000) <= exact
    assert chance_uncovered(4, 9, 9, Fraction(1, 90), 2**300) == 0


@pytest.mark.parametrize("arguments", [(3, 1, 4, 0, 1), (3, 2, 3, 0, 1), (3, 1, 1, 1, 1)])
def test_an_impossible_trap_is_refused(arguments):
    with pytest.raises(ValueError, match="cannot"):
        chance_uncovered(*arguments)


def test_a_traps_distribution_lists_the_heavy_point_and_then_the_chains():
    trap = Trap("", Conjunction(), (9,), (((4,), (3,)), ((1,), (2,))), 2)
    atoms = trap.distribution(Fraction(1, 10)).atoms()
    assert list(atoms) == [(9,), (4,), (3,), (1,), (2,)]
    assert list(atoms.values()) == [Fraction(3, 5), *[Fraction(1, 10)] * 4]
    with pytest.raises(ValueError, match="same point twice"):
        Trap("", Conjunction(), (9,), (((4,),), ((4,),)), 1).distribution(Fraction(1, 10))


def test_a_trap_counts_only_if_the_learners_error_is_above_epsilon():
    problem, tenth = PROBLEMS["conjunctions"], Fraction(1, 10)
    trap = Trap("", Conjunction(), (1, 1, 1), (((0, 1, 1),), ((1, 0, 1),), ((1, 1, 0),)), 2)

    def found(trap, weight):
        return TrapTest(problem, trap, 3).hard_instance(tenth, tenth, Fraction(weight), 4)

    hard = found(trap, "0.051")
    assert hard.runs is None
    assert hard.instance.distribution.atoms()[1, 1, 1] == Fraction("0.847")
    assert not found(trap, "0.05")
    assert not found(replace(trap, heavy=(1, 1, 2)), "0.051")
