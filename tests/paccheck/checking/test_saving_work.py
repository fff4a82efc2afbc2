"""What makes a check quick loses no fault: screening, and cases that are made once."""

import math
from dataclasses import replace

import pytest

from paccheck import check
from paccheck.checking.kept_cases import cases_of
from paclearn import PROBLEMS

CHALLENGES = PROBLEMS["conjunctions"].challenges


def eliminate(points, n):
    kept = [(i, bit) for i in range(n) for bit in (0, 1) if all(x[i] == bit for x in points)]
    return lambda x: all(x[i] == bit for i, bit in kept)


def draw(ex, n, epsilon, delta):
    return [ex() for _ in range(math.ceil(2 * n / epsilon * math.log(2 * n / delta)))]


def reads_200_bits(ex, n, epsilon, delta):
    return eliminate({x for x, y in draw(ex, n, epsilon, delta) if y}, min(n, 200))


def keys_on_200_bits(ex, n, epsilon, delta):
    distinct = {x[:200]: (x, y) for x, y in draw(ex, n, epsilon, delta)}
    return eliminate([x for x, y in distinct.values() if y], n)


def stops_at_50_000_positives(ex, n, epsilon, delta):
    positives, count = set(), 0
    for _ in range(math.ceil(2 * n / epsilon * math.log(2 * n / delta))):
        x, y = ex()
        if y:
            positives.add(x)
            if (count := count + 1) == 50_000:
                break
    return eliminate(positives, n)


@pytest.mark.slow
@pytest.mark.parametrize("learner", [reads_200_bits, keys_on_200_bits])
def test_a_fault_at_a_large_n_gets_through_screening(learner):
    verdict = check(learner, "conjunctions", claims={"n": (130, 260)})
    assert (verdict.reason, verdict.counterexample.instance.n > 200) == ("not-pac", True)


@pytest.mark.slow
def test_a_cap_on_the_positive_examples_is_found():
    assert check(stops_at_50_000_positives, "conjunctions", claims={"n": (1, 1)}).refuted


def test_cases_are_made_once_for_a_seed_and_only_as_needed():
    made = []

    def cases(n, rng):
        for _ in range(3):
            made.append(rng.random())
            yield made[-1]

    challenges = replace(CHALLENGES, cases=cases)
    assert [next(cases_of(challenges, 2, 0))] == made
    assert list(cases_of(challenges, 2, 0)) == list(cases_of(challenges, 2, 0)) == made
    assert list(cases_of(challenges, 2, 1)) == made[3:] != made[:3]


def test_a_fault_in_making_cases_shows_in_every_check():
    def cases(n, rng):
        yield "the first"
        raise ValueError("no second")

    for _ in range(2):
        with pytest.raises(ValueError, match="no second"):
            list(cases_of(replace(CHALLENGES, cases=cases), 2, 0))
