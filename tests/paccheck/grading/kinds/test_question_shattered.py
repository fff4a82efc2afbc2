"""Any shattered set gets the marks, however it is typed."""

from decimal import Decimal
from random import Random

import pytest
from folders import EXAMPLES

from paccheck.errors import InputError
from paccheck.grading.kinds import marker_of
from paccheck.grading.kinds.keys import Keys
from paclearn import PROBLEMS, intervals
from pacspec import Cube, Example, is_consistent


def mark(answer, name="rectangles", size=4, **keys):
    return marker_of("shattered-set", Keys({"class": name, "size": size, **keys})).mark(answer)


@pytest.mark.parametrize(
    "answer",
    [
        [[0, 1], [1, 0], [0, -1], [-1, 0]],
        [[0, Decimal("0.5")], ["1/2", 0], [0, "-.5"], ["-1 / 2", 0]],
        ["(0, 1)", "(1, 0)", "(0, -1)", "(-1, 0)"],
        ["0,1", "1,0", "0,-1", "-1,0"],
        {"a": [0, 1], "b": [1, 0], "c": [0, -1], "d": [-1, 0]},
        {"points": [[0, 1], [1, 0], [0, -1], [-1, 0]]},
        "(0,1), (1,0), (0,-1), (-1,0)",
        "(0 1)(1 0)(0 -1)(-1 0)",
        "(0;1) (1;0) (0;-1) (-1;0)",
        "S = {(0, 1), (1, 0), (0, −1) and (− 1, 0)}.",
        "p1 = (0,1), p2 = (1,0), p3 = (0,-1), p4 = (-1,0)",
        "A(0,1), B(1,0), C(0,-1), D(-1,0)",
        "[[0,1],[1,0],[0,-1],[-1,0]]",
        "{{0,1},{1,0},{0,-1},{-1,0}}",
        "0,1; 1,0; 0,-1; -1,0",
        "(±1, 0), (0, ±1)",
        r"\{e_1, e_2, -e_1, -e_2\}",
        "0 1\n1 0\n0 -1\n-1 0\n",
        r"$\{\left(0,\frac{1}{2}\right),\ (1,0),\,(0,-1),(-1,0)\}$",
        "(0,1), (1,0), (0,-1), (-1,0), (0,1.0)",
    ],
)
def test_a_diamond_is_right(answer):
    assert mark(answer).share == 1


@pytest.mark.parametrize(
    "answer",
    [
        "011, 101, 110",
        "{011 101 110}",
        "['011', '101', '110']",
        "(011), (101), (110)",
        "(0,1,1), (1,0,1), (1,1,0)",
        ["011", "101", "110"],
        [[False, True, True], [True, False, True], [True, True, False]],
    ],
)
def test_bits(answer):
    assert mark(answer, "conjunctions", 3, n=3).share == 1


@pytest.mark.parametrize(
    "answer", ["10, 11", "{0, 1}", "(0), (1/2)", [0, 1], [[0], [1]], "1 2", "1,2"]
)
def test_points_on_a_line(answer):
    assert mark(answer, f"{intervals.__file__}:PROBLEM", 2).share == 1


@pytest.mark.parametrize("answer", ["0,5; 1,5", "{0,5, 1,5}", "0,5 and 2", "(0,5),(1,5)"])
def test_decimal_commas_are_not_taken_for_more_points(answer):
    with pytest.raises(InputError, match="decimal marks"):
        mark(answer, f"{intervals.__file__}:PROBLEM", 2)


def test_numbers_are_taken_as_written():
    assert mark("(0, 0), (0.33333333333333333333, 1), (1/3, -1)", size=3).share == 1
    assert mark("(0.1, 0), (1/10, 0)", size=2).outcome == "too few points"
    assert mark("(1, 0), (1.00000000000000000001, 0)", size=2).share == 1


def test_a_wrong_set_gets_its_missing_labelling():
    found = mark("(0,0), (1,1), (2,2)", size=3)
    assert (found.share, found.outcome) == (0, "not shattered")
    assert dict(found.details)["no concept gives"] == "(0, 0) ↦ 1, (1, 1) ↦ 0, (2, 2) ↦ 1"


def test_a_larger_set_must_be_shattered_whole():
    assert mark("(0,1), (1,0), (0,-1), (-1,0)", size=3).share == 1
    assert mark("(0,1), (1,0), (0,-1), (-1,0), (0,0)").outcome == "not shattered"


def test_a_point_outside_the_space_is_wrong():
    assert mark("(0,2), (1,0)", "conjunctions", 2, n=2).outcome == "outside the space"


@pytest.mark.parametrize(
    "answer",
    [
        "a diamond",
        "(0,1), (1,0), (0,-1), -1, 0",
        "(0,5, 1), (1,0), (0,-1), (-1,0)",
        "(0,1), (1,0), ..., (-1,0)",
        "(nan, 0)",
        "(" * 30_000,
        "a" * 19_000,
        [[x, 0] for x in range(17)],
    ],
    ids=lambda answer: str(answer)[:20],
)
def test_what_we_cannot_read_goes_to_a_person(answer):
    with pytest.raises(InputError):
        mark(answer)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"n": 3}, "`n` is 2 for rectangles"),
        ({"size": 13}, "`size` is from 1 to 12"),
        ({"name": "conjunctions"}, "`n` is missing"),
        ({"name": "conjunctions", "n": 3}, "`size` cannot be met"),
    ],
)
def test_a_mistake_in_the_rubric_names_its_key(keys, message):
    with pytest.raises(InputError, match=message):
        mark("", **keys)


def test_a_lost_mark_says_what_is_wrong_and_what_to_try():
    for answer in ("(0,0), (1,1), (2,2)", "(0,0), (0,0), (1,1)"):
        assert {"read as", "what is wrong", "try next"} <= set(dict(mark(answer, size=3).details))
    assert dict(mark("(0,0), (1,1), (2,2)", size=3).details)["what is wrong"] == (
        "A shattered set has all 8 labellings, but no concept in rectangles "
        "labels (0, 0), (2, 2) positive and (1, 1) negative."
    )


def test_three_cnf_is_marked_without_listing_its_clauses():
    zeros = [[int(i != j) for i in range(30)] for j in range(8)]
    assert mark(zeros, "3-cnf", 8, n=30).share == 1
    # Every clause of three literals that is false at 0…0 is false at one of the four others.
    units = [[int(i == j) for i in range(30)] for j in (-1, 0, 1, 2, 3)]
    assert mark(units, "3-cnf", 5, n=30).outcome == "not shattered"


def test_three_cnf_fits_what_its_learner_fits():
    problem, rng = PROBLEMS["3-cnf"], Random(0)
    answers = set()
    for _ in range(40):
        sample = [Example(x, int(rng.random() < 0.85)) for x in Cube(4) if rng.random() < 0.9]
        answers.add(fits := problem.challenges.fits(sample, 4))
        assert fits == is_consistent(problem.learner.fit(sample, n=4), sample)
    assert answers == {True, False}


GUIDE = EXAMPLES / "extending" / "new_class.py"


def own_class(folder, old="", new=""):
    (folder / "own.py").write_text(GUIDE.read_text().replace(old, new))
    return marker_of("shattered-set", Keys({"class": "own.py:PROBLEM", "n": 5, "size": 3}, folder))


@pytest.mark.slow
def test_a_class_with_no_fits_is_settled_by_its_learner_and_targets(tmp_path):
    marker = own_class(tmp_path)
    answers = ["00000, 10000, 01000", "11000, 01100, 10100", "11000, 01100, 00111"]
    assert [marker.mark(each).share for each in answers] == [0, 0, 1]


@pytest.mark.slow
def test_a_learner_that_misses_concepts_accuses_no_set(tmp_path):
    marker = own_class(tmp_path, "chosen - {n}", "chosen - {n, 4}")
    assert marker.mark("00001, 00010, 00100").share == 1
    with pytest.raises(InputError, match="cannot tell"):
        marker.mark("11000, 01100, 10100")


@pytest.mark.slow
def test_targets_that_miss_concepts_accuse_no_set(tmp_path):
    marker = own_class(tmp_path, "st.integers(0, n - 1)", "st.integers(0, 0)")
    assert marker.mark("00001, 00010, 00100").share == 1
