"""A translation reports all that it takes on trust, and the functions that it has read."""

import pytest
from against_cpython import translated

from pacspec.logic.python import Translation, UnsupportedError
from pacspec.logic.python.context import EXACT_ARITHMETIC, Context
from pacspec.logic.python.objects import known
from pacspec.logic.python.operations import ANYTHING
from pacspec.logic.python.values import Items, whole


@pytest.mark.parametrize(
    "expression",
    ["a + q, q / 2, q ** 2", "0.5 < a", "float(0.5), math.isinf(0.5)", "0 + math.inf", "-0.5"],
)
def test_what_python_does_not_round_assumes_nothing(tmp_path, expression):
    assert not translated(tmp_path, expression).run.assumptions


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("1 + math.inf", EXACT_ARITHMETIC),
        ("math.isinf(a)", EXACT_ARITHMETIC),
        ("print(a)", "`print` returns and changes nothing"),
        ("len(Row(t))", "a `__len__` is at most"),
        ("def f(x: list[int]):; pass", "annotations raise nothing"),
    ],
)
def test_it_is_assumed(tmp_path, body, words):
    (assumption,) = translated(tmp_path, body).run.assumptions
    assert assumption.startswith(words)


def test_an_annotation_that_is_a_plain_name_assumes_nothing(tmp_path):
    assert not translated(tmp_path, "def f(x: int) -> 'text':; pass").run.assumptions


@pytest.mark.parametrize(
    ("expression", "roundings"),
    [
        ("0.5 + 0.25", 1),
        ("0.5 + 3", 1),
        ("float(a) * 0.5", 2),
        ("0.5 + a", 2),
        ("q * 0.5", 2),
        ("Fraction(1, 3) * 0.5", 2),
        ("a / b", 1),
        ("math.log(a)", 1),
        ("math.log(q)", 2),
        ("math.log(a, math.e)", 1),
    ],
)
def test_each_result_and_each_conversion_may_round(tmp_path, monkeypatch, expression, roundings):
    marked = []
    monkeypatch.setattr(Context, "inexact", lambda _, term: marked.append(term) or term)
    translated(tmp_path, expression)
    assert len(marked) == roundings


def test_the_functions_that_were_read_are_listed_without_their_inner_ones(tmp_path):
    read = translated(tmp_path, "adder(a)(b), operator.itemgetter(0)").run.code
    assert [each.rpartition(".")[2] for each in read] == ["program", "adder", "_getter"]


def answer(*_):
    return 42


def asks(values):
    return answer(values)


def test_a_function_with_a_model_is_not_read():
    run = Translation([], models={answer: lambda _, value: value})
    assert run.call(known(asks), seven := whole(7)).term is seven.term


def first(values):
    return values[0]


def test_an_unexamined_function_is_not_read_and_is_given_no_list():
    run = Translation([], unexamined=[first])
    run.call(known(first), Items(tuple, ()))
    assert (list(run.code), run.finish().parts) == ([], [])
    assert run.examined(known(first)) is None
    for argument in (Items(list, ()), Items(tuple, (ANYTHING,))):
        with pytest.raises(UnsupportedError, match="to unexamined code"):
            run.call(known(first), argument)
