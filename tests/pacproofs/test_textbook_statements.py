"""A theorem set as the textbook would set it says just what its formula says."""

import html
import random
import re
from fractions import Fraction

import pytest
from reading_back import INTEGERS, REALS, evaluated, expanded, normal_form, value_of

from pacproofs.framework.book.display import condition_of, definition_of, parts_of, theorem_of
from pacproofs.framework.book.names import names_of, title_of
from pacproofs.framework.book.outline import MOST_STEPS, outline
from pacproofs.framework.book.statements import closed_statement
from pacspec import TAKE_1
from pacspec.bounds import N, textbook_bound
from pacspec.logic import (
    INT,
    REAL,
    Variable,
    choice,
    classes,
    define,
    define_by_recursion,
    exists,
    for_all,
    implies,
    pac,
    real,
    within,
)
from pacspec.logic.axioms import exp, is_distribution
from pacspec.logic.expressions import power, sample_size
from pacspec.logic.terms import Symbol, as_term, free_variables, operate
from pacspec.logic.vocabulary import A, D, a, b, i, m, n, t, x


def nowhere(_):
    return None


def text_of(markup):
    """With braces around each box, and ^, _ and / for what MathML raises, lowers and stacks."""
    for tag, sign in ("msup", "^"), ("msub", "_"), ("mfrac", "/"):
        markup = re.sub(f"<{tag}[^>]*>", f"{sign}⟨", markup).replace(f"</{tag}>", "⟩")
    markup = re.sub(r'<div class="(scope|clauses)">', "{", markup)
    return " ".join(html.unescape(re.sub("<[^>]*>", "", markup)).split())


class Formulas:
    """Random formulas about numbers, in which letters are reused and terms are repeated."""

    def __init__(self, seed):
        self.rng, self.made = random.Random(seed), {INT: [], REAL: []}
        self.letters = {INT: [i, n, Variable("i", INT)], REAL: [a, b]}

    def number(self, depth, sort=None):
        rng, sort = self.rng, sort or self.rng.choice([INT, REAL])
        if depth == 0 or rng.random() < 0.2:
            constant = rng.choice(
                [-2, 0, 1, 3] + [Fraction(1, 2), Fraction(-2, 3)] * (sort == REAL)
            )
            return rng.choice([*self.letters[sort], *self.letters[sort], as_term(constant, sort)])
        if self.made[sort] and rng.random() < 0.25:
            return rng.choice(self.made[sort])
        one, other = self.number(depth - 1, sort), self.number(depth - 1, sort)
        forms = [one + other, one - other, one * other, one * other * other, -one]
        forms += [choice(self.condition(), one, other)]
        forms += [choice(self.condition(), as_term(1, sort), as_term(0, sort))]
        if sort == INT:
            forms += [one // 2, one % 3, operate("to_int", self.number(depth - 1, REAL))]
        else:
            forms += [one / (other * other + 1), real(self.number(depth - 1, INT))]
        self.made[sort].append(rng.choice(forms))
        return self.made[sort][-1]

    def comparison(self, depth):
        sign = self.rng.choice(["<", "<=", ">", ">=", "="])
        sort = self.rng.choice([INT, REAL])
        return operate(
            sign, self.number(depth, sort), self.number(self.rng.randint(0, depth), sort)
        )

    def condition(self):
        one, other, third = (self.comparison(0) for _ in range(3))
        return self.rng.choice([one, ~one, (one | other) & third, one | ~(other & third)])

    def formula(self, depth):
        rng = self.rng
        if depth == 0:
            limited = within(rng.choice(self.letters[INT]), self.number(1, INT))
            return rng.choice([self.comparison(0), self.comparison(0), self.comparison(3), limited])
        one, other = self.formula(depth - 1), self.formula(rng.randrange(depth))
        bound = rng.sample([*self.letters[INT], *self.letters[REAL]], rng.randint(1, 2))
        limits = [self.formula(0) for _ in range(rng.randint(0, 3))]
        forms = [one & other, one | other, implies(one, other), implies(other, one), ~one]
        forms += [
            operate("=", one, other),
            for_all(bound, *limits, one),
            exists(bound, *limits, one),
        ]
        return rng.choice(forms)


@pytest.mark.slow
def test_a_generated_statement_expands_to_its_formula():
    for seed in range(200):
        formula = Formulas(seed).formula(seed % 4)
        free = list(free_variables(formula))
        if len({each.name for each in free}) == len(free):  # Else their order is all they have.
            closed = for_all(free, formula) if free else formula
            assert normal_form(expanded(closed_statement(formula))) == normal_form(closed), seed


@pytest.mark.slow
def test_a_reader_of_the_html_finds_a_statement_true_just_where_its_formula_is():
    outcomes, named = [], 0
    for seed in range(200):
        maker = Formulas(seed)
        formula = maker.formula(seed % 4)
        free, markup = list(free_variables(formula)), condition_of(formula, nowhere)
        named += "where" in markup
        for _ in range(4):
            values = {x: maker.rng.choice(INTEGERS if x.sort == INT else REALS) for x in free}
            by_name = {}
            for each, value in values.items():
                by_name[each.name + "_" * (each.name in by_name)] = value
            outcomes.append(evaluated(formula, values))
            assert value_of(markup, by_name) == outcomes[-1], seed
        closed = for_all(free, formula) if free else formula
        assert value_of(theorem_of(formula, nowhere), {}) == evaluated(closed, {}), seed
    assert 0.3 < sum(outcomes) / len(outcomes) < 0.7
    assert named > 0


def test_the_pac_guarantee_reads_as_in_the_textbook():
    learner = pac.FormalLearner(pac.L, sample_size(textbook_bound(4))())
    formula = pac.is_pac_learner(TAKE_1, learner, classes.RECTANGLES)
    (part,) = parts_of(formula, nowhere)
    assert text_of(part["text"]) == (
        "For every learner L, integer n≥1, concept c∈_⟨rectanglesn⟩, distribution D over ^⟨ℝn⟩,"
        " real 0<ε</⟨12⟩ and 0<δ</⟨12⟩: {{ _⟨hω⟩∈_⟨rectanglesn⟩ for every outcome ω"
        " and _⟨PrD⟩[err(h;c,D)≤ε]≥1−δ {where h is the hypothesis that L returns on each outcome,"
        " when it is told n, 1, ε, δ and given textbook bound(n,1,ε,δ) examples labelled by c"
    )
    assert list(map(text_of, part["definitions"])) == ["textbook bound(n,s,ε,δ)=⌈/⟨4ln(4/δ)ε⟩⌉₊"]


def test_a_set_function_is_called_a_distribution_only_where_that_is_assumed():
    assert "distribution" not in theorem_of(implies(D(A) == 1, D(A) > 0), nowhere)
    said = text_of(theorem_of(implies(D(A) == 1, is_distribution(D)), nowhere))
    assert said == "For every set function D and set A: {if D(A)=1, then D is a distribution"


def test_a_limit_is_never_shared_with_the_letter_before():
    said = text_of(theorem_of(exists([a, b], b > 0, a * b < 0), nowhere))
    assert said == "For some real a and real b>0: {ab<0"


def test_powers_and_sums():
    total = define_by_recursion("mine", [x], m, base=real(0), step=lambda f: f(x) + x(m) * x(m))
    assert (
        text_of(condition_of(total(x, n) <= exp(-2 * m * t * t), nowhere))
        == "∑0≤j<n^⟨_⟨xj⟩2⟩≤^⟨e−2m^⟨t2⟩⟩"
    )
    assert "∑" not in definition_of(total, nowhere)
    assert (
        text_of(condition_of(power(power(a, m), n) == power(-a, m + 1), nowhere))
        == "^⟨(^⟨am⟩)n⟩=^⟨(−a)m+1⟩"
    )


def test_a_users_notation_keeps_its_brackets_and_stays_text():
    join = Symbol("join", (REAL, REAL), REAL, "{0} ⊕ {1}")
    assert text_of(condition_of(2 * join(join(a, b), a + b) > 0, nowhere)) == "2((a⊕b)⊕(a+b))>0"
    hiding = Symbol("norm", (REAL, REAL), REAL, "|{0}|")
    assert text_of(condition_of(hiding(a, b) > 0, nowhere)) == "norm(a,b)>0"
    odd = Symbol("<b>\ue001", (REAL,), REAL, "<i>\ue001{0}")(Variable("<u>\ue002", REAL))
    assert not re.search("<[biu]>", theorem_of(odd + define("<b>", [], exp(1))() > 0, nowhere))


def test_namesakes_are_told_apart_by_what_they_are_about():
    bounds = [sample_size(textbook_bound(k)) for k in (4, 2 * N)]
    assert list(names_of(bounds).values()) == [
        "textbook bound [with 4]",
        "textbook bound [with 2·n]",
    ]
    twins = [Symbol("f", (), INT), Symbol("f", (), INT)]
    assert list(names_of(twins).values()) == ["f [no. 1]", "f [no. 2]"]
    assert title_of("vc_bound_suffices(3-cnf, 3-cnf)") == "VC bound suffices (3-CNF)"


@pytest.mark.parametrize("seed", range(10))
def test_an_outline_has_each_lemma_once_and_after_all_that_it_uses(seed):
    rng, keys = random.Random(seed), [str(each) for each in range(60)]
    steps = {
        key: {"kind": "lemma", "summary": key, "is_bookkeeping": place % 7 == 0}
        | {"is_arithmetic": place % 5 == 0, "uses": rng.sample(keys[:place], min(place, 2))}
        for place, key in enumerate(keys)
    }
    needed = keys[-3:]
    for key in needed:
        needed += [each for each in steps[key]["uses"] if each not in needed]
    main = outline(keys[-3:], steps)
    order = [key for each in main for key in (*each["folded"], each["key"])]
    assert order.pop() == ""
    assert sorted(order) == sorted(needed)
    assert all(order.index(used) < order.index(key) for key in order for used in steps[key]["uses"])
    assert 3 < len(main) <= MOST_STEPS + 1
    assert all(used < number for number, each in enumerate(main, 1) for used in each["uses"])
