"""Sample sizes as textbooks and students give them, and the feedback on them."""

import math
from decimal import Decimal

import pytest

from paccheck.bounds.inequalities import is_at_least
from paccheck.errors import InputError
from paccheck.grading.kinds import bounds, counterexamples, marker_of, numbers, shattered
from paccheck.grading.kinds.keys import Keys
from paccheck.text.mathematics.trees import DELTA, EPSILON, N, Tree, ln, number

TENTHS = {"epsilon": "0.1", "delta": "0.1"}
FOUR = {"class": "conjunctions", "n": 4, **TENTHS}
OCCAM = FOUR | {"bound": "occam"}


def shares(keys, answers, kind="number"):
    mark = marker_of(kind, Keys(keys)).mark
    return [mark(each).share for each in answers]


def test_each_usual_count_is_right():
    # 10 ln 810 = 66.97, 10 ln 820 = 67.09 and 10 ln 2560 = 78.48.
    assert shares(OCCAM, ["66.97", 67, "67.09", 68, "78.48", 79]) == [1] * 6
    assert shares(OCCAM, [66, 73, 97]) == [None, 0, 0]


@pytest.mark.parametrize(
    ("name", "count"),
    [("decision-lists", 120 * 4**5), ("3-cnf", 2**80), ("3-cnf", 2**1000), ("3-term-dnf", 3**15)],
)
def test_the_usual_counts_of_other_classes(name, count):
    size = math.ceil(10 * math.log(10 * count))
    assert shares(OCCAM | {"class": name, "n": 5}, [size, 24]) == [1, 0]


@pytest.mark.parametrize(
    "answer",
    [
        "m > 66.97",
        "m > 66",
        r"$m \geq 67.09$, so 68",
        r"\lceil 10 \ln 810 \rceil = 67",
        "10*ln(820)",
        "(4 ln 3 + ln 10)/0.1",
        "at least 67 examples",
    ],
)
def test_a_number_as_students_write_it(answer):
    assert shares(OCCAM, [answer]) == [1]


def test_a_slip_is_named_and_only_expected_has_the_number():
    details = dict(marker_of("number", Keys(OCCAM)).mark(97).details)  # 10 log₂ 810 = 96.6
    assert "logarithms to base 2" in details["what is wrong"]
    assert "68" in details.pop("expected")
    assert set(details) == {"read as", "what is wrong", "try next"}
    assert not any(size in text for size in ("67", "68") for text in details.values())


def test_within_demands_a_tight_number():
    keys = FOUR | {"within": 2, "partial": Decimal("0.5")}  # ln 810/−ln 0.9 = 63.6
    assert shares(keys, [64, 128, 129, 10**9, 5]) == [1, 1, 0.5, 0.5, 0]


def test_a_point_that_may_separate_thousands_costs_no_marks():
    assert shares(FOUR, ["1.199", Decimal("1.199"), "66.972"]) == [None, 0, 1]


def test_hoeffding_and_its_namesakes():
    keys = {"hypotheses": 100, "epsilon": "0.05", "delta": "0.03"}  # ln(200/0.03) = 8.8049
    assert shares(keys | {"bound": "hoeffding"}, [7044, 1761, 163]) == [1, None, 0]
    assert shares(keys | {"bound": "uniform-convergence"}, [1761, 7044, 163]) == [1, None, 0]
    assert shares(FOUR | {"bound": "hoeffding"}, [math.ceil(200 * math.log(1620))]) == [1]


def test_the_vc_bound_as_a_sum_or_a_maximum():
    first, second = 40 * math.log2(20), 320 * math.log2(130)
    answers = [math.ceil(second), math.ceil(first + second), math.ceil(first)]
    for subject in ({"dimension": 4}, {"class": "rectangles"}):
        assert shares(subject | TENTHS | {"bound": "vc"}, answers) == [1, 1, 0]


def test_a_count_or_a_dimension_alone_refutes_a_small_number():
    assert 99 * 0.9**66 < 0.1
    assert 1 - (1 - 0.9**64) ** 99 > 0.1
    assert shares({"hypotheses": 100, **TENTHS}, [0, 20, 64, 66]) == [0, 0, 0, 1]
    assert shares({"dimension": 101, **TENTHS}, [99, 100]) == [0, None]


@pytest.mark.parametrize(
    ("keys", "key"),
    [
        (OCCAM | {"within": 2}, "within"),
        (FOUR | {"within": Decimal("0.5")}, "within"),
        (FOUR | {"partial": 1}, "partial"),
        (FOUR | {"dimension": 3}, "class"),
        ({"class": "rectangles", "bound": "hoeffding", **TENTHS}, "bound"),
    ],
)
def test_a_mistake_in_the_rubric_names_its_key(keys, key):
    with pytest.raises(InputError, match=f"^`{key}`"):
        marker_of("number", Keys(keys))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("keys", "answer", "outcome"),
    [
        ("rectangles", "1/(eps*delta)^100", "sufficient"),
        ("conjunctions", "1/(eps*delta)^100", "refuted"),
        ("conjunctions", "(n/(eps*delta))^100", "sufficient"),
        ("rectangles", "(eps*delta)^100", "refuted"),
        ("halfspaces", "max(4/eps log2(2/delta), 8(n+1)/eps log2(13/eps))", "sufficient"),
        ("rectangles", "max(4/eps log2(2/delta), 8d/eps log2(13/eps))", "sufficient"),
        ("conjunctions", "(ln|H| + ln(1/delta))/eps where |H| = 3^n + 1", "sufficient"),
        ("conjunctions", "(ln|H| + ln(1/delta))/eps where |H| = 2n", "refuted"),
        ("conjunctions", "(ln|H| + ln(1/delta))/eps", "sufficient"),
        ("conjunctions", "ln|H|/eps", "refuted"),
        ("conjunctions", "n!", "refuted"),
        ("conjunctions", "3 n!/(eps delta)", "sufficient"),
        ("decision-lists", "(ln(n! 9^n) + ln(1/delta))/eps", "sufficient"),
        ("halfspaces", "max(4/eps log2(2/delta), 8d/eps log2(13/eps))", "sufficient"),
        ("conjunctions", "O(n/eps ln(1/delta))", "only a rate of growth"),
        (
            {"class": "conjunctions", "polynomial": True},
            "3 n!/(eps delta)",
            "sufficient, but not polynomial",
        ),
        ({"class": "conjunctions", "within": 2}, "4n^2/(eps*delta)", "sufficient, but too large"),
    ],
)
def test_a_formula_is_settled(keys, answer, outcome):
    found = marker_of("bound", Keys(keys if isinstance(keys, dict) else {"class": keys})).mark(
        answer
    )
    assert found.outcome == outcome, found.details
    if found.share != 1:
        assert {"read as", "what is wrong", "try next"} <= set(dict(found.details))
        assert not any("3^n" in text or "ln(2" in text for _, text in found.details[1:])


def test_high_powers_and_factorials_show_nothing_false():
    factorial, hundred = Tree("factorial", (N,)), number(100)
    assert is_at_least(factorial, N, None)
    assert not is_at_least(factorial, N * N - number(2), None)  # 3! < 7
    assert not is_at_least(ln(factorial), N * ln(N) - N + number(2), None)
    assert not is_at_least(Tree("factorial", (N / number(2),)), number(0), None)
    assert not is_at_least((N / EPSILON) ** hundred, number(1) / DELTA, None)
    assert not is_at_least(EPSILON**-hundred, EPSILON ** -number(101), None)


def test_a_number_is_only_read_before_the_deadline():
    assert set(numbers.withheld(Keys(OCCAM))) == set(OCCAM)
    right, wrong = (numbers.reader(Keys({})).mark(each) for each in (67, 5))
    assert (right.share, right.outcome, right.details) == (None, "read", [("read as", "67")])
    assert (wrong.share, wrong.outcome, wrong.details) == (None, "read", [("read as", "5")])


@pytest.mark.parametrize(
    ("kind", "key", "ours", "answer", "read"),
    [
        (bounds, "class", "rectangles", "4/eps", "4/ε"),
        (shattered, "class", "conjunctions", "(0,1) (1,0)", "(0, 1), (1, 0)"),
        (counterexamples, "claim", "size-d", {"x": [1, 2]}, "{x = [1, 2]}"),
    ],
)
def test_only_a_file_of_the_lecturer_is_a_secret(kind, key, ours, answer, read):
    assert kind.withheld(Keys({key: ours})) is None
    assert kind.withheld(Keys({key: "own.py:NAME"})) == (key,)
    assert kind.reader(Keys({"n": 2})).mark(answer).details == [("read as", read)]


@pytest.mark.parametrize(
    ("kind", "keys", "words"),
    [
        ("number", OCCAM, "Occam's bound ask for, for conjunctions at n = 4, with ε = 0.1"),
        ("bound", {"class": "rectangles", "within": 2}, "at most 2 times the textbook's."),
        ("shattered-set", {"class": "rectangles", "size": 4}, "Give 4 points"),
        ("counterexample", {"claim": "implies", "first": "a", "second": "b"}, "a implies b."),
    ],
)
def test_each_kind_words_its_question(kind, keys, words):
    assert words in marker_of(kind, Keys(keys)).asks
