"""The search refutes learners that are not replicable, with no hard instance supplied."""

import runpy

import pytest
from folders import ROOT

from paccheck import check, replay, save

EXAMPLE = runpy.run_path(str(ROOT / "docs" / "examples" / "extending" / "replicable.py"))
CHEAP = {"n": (1, 1), "epsilon": (0.4, 0.45), "delta": (0.1, 0.3)}

pytestmark = pytest.mark.slow


def verdict_on(name, seed=0):
    definition = EXAMPLE["REPLICABLE"]
    return check(
        EXAMPLE[name], "monotone-conjunctions", definition=definition, claims=CHEAP, seed=seed
    )


@pytest.mark.parametrize("name", ["erm", "fixed_cut"])
def test_a_refutation_shows_where_two_runs_differ(name):
    verdict = verdict_on(name)
    assert verdict.reason == "breaks-guarantee"
    differ = dict(verdict.lines())["they differ"]
    assert differ in ("the point 0 is labelled 0 then 1", "the point 0 is labelled 1 then 0")


def test_being_replicable_is_not_enough():
    assert verdict_on("inaccurate").reason == "not-pac"


@pytest.mark.parametrize("seed", range(3))
def test_a_sample_that_ignores_rho_is_found_and_blamed(seed):
    verdict = verdict_on("ignores_rho", seed)
    assert verdict.cause == "its sample size does not depend on rho"


def test_a_replay_clears_a_random_cut_and_counts_no_group_as_an_instance(tmp_path):
    save(verdict_on("fixed_cut"), file := tmp_path / "saved.json")
    verdict = replay(file, learner=EXAMPLE["random_cut"], definition=EXAMPLE["REPLICABLE"])
    assert not verdict.refuted
    assert [(each.name, each.instances) for each in verdict.tried][-1] == ("confirming", 1)
