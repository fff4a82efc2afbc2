"""The edges of the kernel's rules, of the sorts, and of the text that a solver is given."""

import operator
from fractions import Fraction
from types import SimpleNamespace

import pytest

from pacspec.logic import (
    BOOL,
    INT,
    ProofError,
    Term,
    Variable,
    as_term,
    axioms,
    exists,
    for_all,
    induct,
    kernel,
    prove,
)
from pacspec.logic.formulas import all_of, choice, functions, within
from pacspec.logic.kernel import NotProvedError
from pacspec.logic.smtlib import script
from pacspec.logic.terms import Application, Quantifier, Symbol
from pacspec.logic.vocabulary import a, i, j, m, x

f, p = Symbol("f", (INT,), INT), Variable("p", BOOL)


@pytest.mark.parametrize("goal", [m == 0, m != 1])
def test_induction_needs_the_step_from_zero_to_one(goal):
    with pytest.raises(NotProvedError):
        induct(m, goal)


def test_induction_concludes_for_zero_too():
    theorem = induct(m, f(m) == f(m))
    assert script([theorem.formula.arguments[0]]) == script([m >= 0])


def test_the_effort_limits_the_solver():
    with pytest.raises(NotProvedError, match="gave up"):
        prove(a * a + 1 >= 2 * a, effort=1)


def test_a_look_alike_cannot_borrow_the_record_of_a_theorem():
    theorem = prove(i == i)

    class Twin:
        def __hash__(self):
            return hash(theorem)

        def __eq__(self, other):
            return True

    with pytest.raises(ProofError, match="not a theorem"):
        prove(i == i, Twin())


def test_no_axiom_is_made_once_their_file_has_ended(monkeypatch):
    monkeypatch.setattr(axioms, "p", p, raising=False)
    with pytest.raises(ProofError, match="every axiom"):
        eval("axiom('mine', p)", vars(axioms))


def test_within_is_from_zero_to_below_the_count():
    prove(within(i, j) == ((i > -1) & (i + 1 <= j)))


def test_functions_of_different_sorts_are_applied_apart():
    prove(all_of(x(i) == x(i), Variable("s", functions(INT, to=BOOL))(i) | True))


def test_a_number_on_the_left_stays_on_the_left():
    prove(all_of(5 - as_term(2) == 3, 6 / as_term(2) == 3))


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0, "0"),
        (3, "3"),
        (-3, "(- 3)"),
        (Fraction(2), "2.0"),
        (Fraction(1, 2), "(/ 1.0 2.0)"),
        (Fraction(-2, 3), "(- (/ 2.0 3.0))"),
    ],
)
def test_numbers_are_written_as_the_standard_says(value, text):
    assert f"(assert (= {text} {text}))" in script([as_term(value) == value])


@pytest.mark.parametrize(("name", "written"), [("size", "size.3"), ("ε", "x.3")])
def test_a_script_keeps_the_names_that_it_can(name, written):
    assert f"(assert {written})" in script([Variable(name, BOOL)])


@pytest.mark.parametrize(
    ("formula", "has_pattern"),
    [
        (for_all(i, f(i) == 0), True),
        (for_all(i, x(i) == 0), True),
        (for_all(i, f(i + 1) == 0), False),
        (for_all([i, j], f(i) == j), False),
        (exists(i, f(i) == 0), False),
    ],
)
def test_a_pattern_has_no_arithmetic_and_names_every_bound_variable(formula, has_pattern):
    assert (":pattern" in script([formula])) == has_pattern


def test_a_look_alike_inside_a_term_is_not_written():
    with pytest.raises(TypeError, match="not a term"):
        script([Application("not", (SimpleNamespace(sort=BOOL),))])


def test_a_term_keeps_no_list_that_its_maker_could_change():
    arguments, bound = [i, i], [i]
    equal, everywhere = Application("=", arguments), Quantifier(True, bound, i == i)
    arguments[1] = bound[0] = j
    assert equal.arguments[1] is i
    assert everywhere.variables[0] is i


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda: Quantifier(True, (), p), "distinct variables"),
        (lambda: Quantifier(True, (i, i), p), "distinct variables"),
        (lambda: Quantifier(True, (i + 1,), p), "distinct variables"),
        (lambda: Quantifier(True, (i,), i), "body is a formula"),
        (lambda: Quantifier(True, (i,), i == i, INT), "arguments"),
        (lambda: choice(i, j, j), r"\(Int, Int, Int\)$"),
        (lambda: choice(p, p, j), r"\(Bool, Bool, Int\)$"),
        (lambda: operator.contains(x, i), "called to test membership"),
        (lambda: x[i], "called, not indexed"),
        (lambda: p & i, "compare a number"),
        (lambda: p + i, "a formula p is no number"),
        (lambda: p + p, r"\(Bool, Bool\)$"),
        (lambda: x(p), r"Bool\)$"),
        (lambda: x + i, r"Int\)$"),
    ],
)
def test_an_ill_sorted_term_is_refused_with_the_hint_that_fits(slip, message):
    with pytest.raises(TypeError, match=message):
        slip()


def test_only_a_variable_is_instantiated():
    with pytest.raises(ProofError, match="only variables"):
        prove(f(i) == f(i)).at({f(i): 1})


def test_a_number_is_no_theorem(monkeypatch):
    monkeypatch.setattr(kernel, "_takes_axioms", True)
    with pytest.raises(ProofError, match="is a formula"):
        kernel.axiom("number", i)


def test_each_symbol_that_is_defined_together_needs_a_base():
    with pytest.raises(ValueError, match="shorter"):
        kernel.define_together(["f", "g"], [], m, [0], lambda f: [f()])


def test_a_bare_term_is_not_written():
    with pytest.raises(TypeError, match="not a term"):
        script([Term()])
