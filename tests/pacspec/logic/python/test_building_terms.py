"""Constants are folded, and an abbreviation means the term that it stands for."""

import pytest
from concrete_values import Evaluator

from pacspec.logic import INT, Variable, functions
from pacspec.logic.python.context import Context
from pacspec.logic.python.folding import FALSE, TRUE, conjunction, constant, either, implication
from pacspec.logic.python.operations import is_keyed_by_place
from pacspec.logic.python.ownership import is_shared
from pacspec.logic.python.values import Items, sequence, whole
from pacspec.logic.terms import are_alike
from pacspec.logic.vocabulary import i, j

pair = Variable("pair", functions(INT, INT, to=INT))
rows = Variable("rows", functions(INT, to=functions(INT, to=INT)))


def test_constants_are_folded():
    assert constant(conjunction(i < j, FALSE)) is False
    assert constant(implication(FALSE, i < j)) is constant(implication(i < j, TRUE)) is True
    assert are_alike(either(i < j, i + 1, i + 1), i + 1)


def test_a_function_at_its_own_places_needs_no_abbreviation():
    run = Context([])
    assert run.named("same", pair(i, j), i, j) is pair
    assert run.abbreviations == set()


@pytest.mark.parametrize(
    ("body", "places"),
    [(pair(j, i), (i, j)), (pair(i, i), (i, j)), (pair(i, 7), (i,)), (rows(i)(i), (i,))],
)
def test_any_other_is_abbreviated(body, places):
    run, arguments = Context([]), (3, 4)[: len(places)]
    values = {pair: lambda x, y: 10 * x + y, rows: lambda x: lambda y: 10 * x + y}
    short = run.named("short", body, *places)
    expected = Evaluator().value(body, values | dict(zip(places, arguments, strict=True)))
    assert Evaluator().value(short(*arguments), values) == expected
    assert run.abbreviations == {short.head}


def test_a_dictionary_of_known_length_is_not_keyed_by_place():
    assert not is_keyed_by_place(Items(dict, ()))


def test_a_list_is_not_owned_until_it_is_known_to_be_new():
    assert is_shared(sequence(list, j, whole))
    assert is_shared(Items(list, ()))
