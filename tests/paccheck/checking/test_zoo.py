"""The refuter on the zoo. The benchmark runs all of it isolated, and over many seeds."""

import runpy

import pytest
from zoo.catalogue import AT_SCALE, VALID, WRONG

import paccheck

pytestmark = pytest.mark.slow

RISKIEST = {
    "sometimes_crashes",
    "sometimes_inverts",
    "forgets_the_first_positive",
    "markov",
    "occam",
}
ONCE_MISSED = {
    "stops_at_500000_positives",
    "warmed_up_in_a_library",
    "packs_many_positives",
    "packs_at_a_small_delta",
}


def cases(entries):
    return [pytest.param(each, id=f"{each.concepts}-{each.file}-{each.name}") for each in entries]


@pytest.mark.parametrize("entry", cases(WRONG))
def test_a_wrong_learner_is_refuted_for_the_right_reason(entry):
    learner = runpy.run_path(entry.address.rpartition(":")[0])[entry.name]
    assert paccheck.check(learner, entry.concepts).reason in entry.reasons


@pytest.mark.parametrize(
    "entry", cases(each for each in VALID if each.name in RISKIEST or "module_coins" in each.file)
)
def test_a_valid_learner_is_not(entry):
    verdict = paccheck.check(entry.address, entry.concepts)
    assert not verdict.refuted, verdict
    assert sum(stage.trials for stage in verdict.tried) > 300


@pytest.mark.parametrize("entry", cases(each for each in AT_SCALE if each.name in ONCE_MISSED))
def test_a_shortcut_of_the_search_does_not_hide_a_fault(entry):
    assert paccheck.check(entry.address, entry.concepts).reason in entry.reasons
