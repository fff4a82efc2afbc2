"""What a verdict says to a newcomer, and the advice that a student gets from it."""

import re
from dataclasses import replace
from fractions import Fraction

import numpy
import pytest

import paccheck
from paccheck.checking.attempts import Attempt
from paccheck.checking.causes import Fault
from paccheck.checking.conditions import Unseen
from paccheck.checking.counterexamples import Counterexample
from paccheck.checking.verdicts import Verdict
from paccheck.errors import CannotRunError, InputError
from paccheck.grading.kinds.learners import feedback
from paccheck.text.wording import points_text, with_plain_numbers
from pacspec import (
    CONJUNCTIONS,
    FINAL,
    Conjunction,
    Example,
    FiniteDistribution,
    Guarantee,
    Instance,
)

TINY = {"n": (1, 1), "epsilon": (0.1, 0.4), "delta": (0.01, 0.3)}


def accepts_all(ex):
    ex()
    return lambda x: 1


def demanding(score, level):
    return replace(FINAL, name="own", guarantees=(Guarantee(name="own", score=score, level=level),))


def checked(learner, definition="final"):
    return paccheck.check(learner, "conjunctions", definition=definition, claims=TINY)


def missing_the_rare_point(definition=FINAL, *, delta=0.01, failures=9, **fields):
    """The evidence of runs of 20 draws, which miss the point 0 with probability 0.09723."""
    distribution = FiniteDistribution({(1,): "0.89", (0,): "0.11"})
    task = Instance(CONJUNCTIONS, Conjunction.of(), distribution, epsilon=0.1, delta=delta)
    found = Counterexample(
        attempt=Attempt(definition=definition, base=task, choice={}, condition=Unseen()),
        target="true",
        size=1,
        runs=9,
        failures=failures,
        seed=0,
        draws=20,
        we_chose_m=False,
        sample=[],
        mistakes=[Example((0,), 0)],
        hypothesis="x1",
        error=Fraction(11, 100),
        **fields,
    )
    return dict(found.lines(found.attempt.guarantee.reason))["it failed"]


def test_points_are_called_points():
    assert points_text([(0,)]) == "the point 0"
    assert points_text([(1, 1), (0, 1), (0, 0)]) == "the points 11, 01 and 00"
    assert points_text([(x, 2) for x in range(9)]).endswith("(3, 2) and 5 more")


def test_a_guarantee_of_level_0_shows_the_hypothesis_and_where_it_is_wrong():
    verdict = checked(accepts_all, demanding(lambda run: run.error > 0, 0))
    lines = dict(verdict.lines())
    assert "returned true (always 1), which is wrong on the point" in lines["observed"]
    assert lines["observed"].endswith("That scored 1, where only 0 is allowed")
    assert lines["it failed"].startswith("in this run")
    assert lines["distribution"].startswith("the point")
    assert verdict.as_json()["counterexample"]["hypothesis"] == "true"


def test_a_guarantee_can_fail_where_the_hypothesis_is_right():
    def rejects_all(ex):
        ex()
        return lambda x: 0

    verdict = checked(rejects_all, demanding(lambda run: run.error == 0, 0))
    lines = dict(verdict.lines())
    assert "false (always 0), which is right on every point" in lines["observed"]


def test_a_fractional_score_fails_on_average():
    verdict = checked(accepts_all, demanding(lambda run: Fraction(1, 2), "0.1"))
    evidence = dict(verdict.lines())["it failed"]
    assert re.match(r"on average, with a mean score of 0\.5 over \d+ independent runs", evidence)


def test_a_rare_event_is_compared_with_delta_only_if_it_alone_is_too_likely():
    assert missing_the_rare_point().endswith("probability 0.09723, more than δ allows")
    assert missing_the_rare_point(failures=8).endswith("probability 0.09723")
    assert missing_the_rare_point(delta=0.1).endswith("probability 0.09723")
    assert missing_the_rare_point(delta=0.097229).endswith("probability 0.09723")


def test_a_mean_under_a_rare_event_is_weighed_by_its_chance():
    def evidence(level):
        own = demanding(lambda run: run.error, level)
        return missing_the_rare_point(own, score=Fraction(11, 100), mean_score=0.11)

    assert evidence("0.01").endswith("0.09723; the product of the two is more than 0.01")
    assert evidence("0.02").endswith("0.09723")


def test_further_properties_are_told_apart_from_the_definition():
    facts = {"consistent": [], "no-false-positives": [Example((0,), 1)]}
    settings = {"require": ["consistent"]}
    verdict = Verdict(problem="p", definition="d", reason=None, facts=facts, settings=settings)
    assert dict(verdict.lines()) == {
        "consistency": "no breach seen (a further check, which was required)",
        "one-sided": "no: it once labelled the point 0 as 1 "
        "(a further check, not a demand of the definition)",
    }


def test_a_score_that_raises_is_told_how_to_list_the_support():
    own = demanding(lambda run, instance: instance.distribution.support, 0)
    with pytest.raises(InputError, match=r"instance\.distribution\.atoms\(\), raised Attribute"):
        checked(accepts_all, own)


def test_numpy_scalars_are_written_as_plain_numbers():
    shown = repr([numpy.int64(0), numpy.float32(-0.5), numpy.True_, numpy.uint8(3)])
    assert with_plain_numbers(shown) == "[0, -0.5, True, 3]"
    with pytest.raises(CannotRunError, match=r"KeyError: 7\b"):
        checked(lambda ex: {}[numpy.int64(7)])


def test_each_kind_of_cause_has_advice():
    assert feedback._BY_FAULT.keys() == set(Fault)


def test_advice_does_not_depend_on_the_words_of_the_cause():
    verdict = checked(lambda ex: lambda x: 1)
    for cause in (verdict.cause, "too few examples"):
        advice = dict(feedback.explained(replace(verdict, cause=cause)))["try next"]
        assert advice.startswith("Call the oracle for examples")
