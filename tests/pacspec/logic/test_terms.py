"""Terms are well sorted, are compared as they are written, and are substituted into faithfully."""

import copy
from types import SimpleNamespace

import pytest

from pacspec.logic import BOOL, INT, REAL, Variable, as_term, exists, for_all, functions
from pacspec.logic.terms import (
    Application,
    Quantifier,
    Sort,
    Symbol,
    are_alike,
    free_variables,
    operate,
    substitute,
    subterms,
)
from pacspec.logic.vocabulary import a, i, j, k, x

f, p = Symbol("f", (INT,), INT), Variable("p", BOOL)
LOOK_ALIKE = SimpleNamespace(sort=BOOL, name="Bool", arguments=(), result=BOOL)


@pytest.mark.parametrize(
    "make",
    [
        lambda: Sort(1),
        lambda: Sort("S", ["Int"], BOOL),
        lambda: Sort("S", [INT], "Bool"),
        lambda: Variable(1, INT),
        lambda: Variable("v", LOOK_ALIKE),
        lambda: Symbol(1, (), INT),
        lambda: Symbol("g", (LOOK_ALIKE,), INT),
        lambda: Symbol("g", (), LOOK_ALIKE),
        lambda: Application(LOOK_ALIKE, ()),
        lambda: Quantifier(True, (i,), LOOK_ALIKE),
    ],
)
def test_a_part_of_the_wrong_class_is_refused(make):
    with pytest.raises(TypeError, match="is not a"):
        make()


@pytest.mark.parametrize(
    ("head", "arguments"),
    [
        (f, (a,)),
        ("apply", (x, a)),
        ("=", (i, p)),
        ("and", (p, i)),
        ("<", (p, p)),
        ("*", (i, a)),
        ("-", (p,)),
        ("ite", (p, i, p)),
    ],
)
def test_an_application_to_the_wrong_sorts_is_refused(head, arguments):
    with pytest.raises(TypeError, match="does not apply"):
        Application(head, arguments)


def test_an_application_cannot_be_made_again():
    term = i == i
    with pytest.raises(TypeError, match="cannot be changed"):
        term.__init__("<", (i, i))
    assert term.head == "="


def test_a_symbol_keeps_no_list_that_its_maker_could_change():
    symbol = Symbol("g", arguments := [INT], INT)
    arguments.append(INT)
    assert symbol.arguments == (INT,)


def test_sorts_of_the_same_parts_are_one():
    assert functions(INT, to=REAL) is x.sort is copy.deepcopy(x.sort)


def test_a_power_is_a_product():
    assert are_alike(a**0, as_term(1, REAL))
    assert are_alike(a**1, a)
    assert are_alike(a**3, a * a * a)
    for exponent in (-1, True, i):
        with pytest.raises(TypeError, match="exponent"):
            a**exponent


def test_a_number_on_the_left_is_written_on_the_left():
    assert are_alike(2 + i, operate("+", 2, i))
    assert are_alike(2 * i, operate("*", 2, i))
    assert are_alike(i + 2, operate("+", i, 2))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (i, Variable("i", INT)),
        (i + j, i - j),
        (i + j, i + k),
        (-i, i - j),
        (as_term(1), as_term(2)),
        (as_term(1), as_term(True)),
        (as_term(1), as_term(1, REAL)),
        (for_all(i, p), exists(i, p)),
        (for_all(i, p), for_all(a, p)),
        (for_all(i, i < j), for_all(j, j < j)),
        (for_all([i, j], i < j), for_all([j, i], i < j)),
    ],
)
def test_terms_that_differ_are_not_alike(one, other):
    assert not are_alike(one, other)
    assert not are_alike(other, one)


def test_the_names_of_bound_variables_make_no_difference():
    assert are_alike(for_all(i, exists(j, i + 1 < j)), for_all(j, exists(k, j + 1 < k)))


def test_subterms_come_from_left_to_right():
    body = (left := i + j) < k
    whole = for_all(i, body)
    assert list(map(id, subterms(whole))) == list(map(id, [whole, body, left, i, j, k]))


def test_a_variable_is_free_where_no_quantifier_binds_it():
    formula = for_all(i, i < k) & (j < i)
    free_variables(formula).clear()
    assert list(map(id, free_variables(formula))) == list(map(id, [k, j, i]))
    assert list(map(id, free_variables(formula.arguments[0]))) == [id(k)]


def test_substitution_leaves_bound_variables_alone_and_renames_them():
    formula = p & for_all(i, i < j)
    assert are_alike(substitute(formula, {i: k}), formula)
    assert substitute(formula, {}).arguments[1].variables[0] is not i


def test_a_call_is_replaced_even_where_no_variable_is():
    assert are_alike(substitute(f(1) + i, {}, {f: lambda only: only * 2}), as_term(1) * 2 + i)


def test_a_quantifier_takes_its_premises_before_its_body():
    assert are_alike(for_all(i, p, i < j).body, operate("=>", p, i < j))
    assert are_alike(for_all(i, p, p, i < j).body, operate("=>", p & p, i < j))


def test_equal_sorts_make_an_equation_and_a_number_has_a_negative():
    assert [each.sort for each in (x == x, -i, -a)] == [BOOL, INT, REAL]


def test_a_term_knows_whether_it_has_a_quantifier():
    assert not (p & (i < j)).has_quantifier
    assert (p & ~exists(i, i < j)).has_quantifier


def test_a_quantifier_cannot_be_given_another_sort():
    assert Quantifier(True, (i,), p).sort == BOOL
    with pytest.raises(TypeError, match="sort"):
        Quantifier(True, (i,), p, sort=INT)
