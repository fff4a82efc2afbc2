"""Each reader gives the right value or names a cause, whatever it is handed."""

import ast
import json
import math
import re
from decimal import Decimal
from fractions import Fraction
from random import Random

import pytest
from folders import STORED

from paccheck.bounds.formulas import Parameters, enclose
from paccheck.bounds.reading import readings
from paccheck.checking import api as checking
from paccheck.checking import saved
from paccheck.errors import InputError
from paccheck.grading import results
from paccheck.grading.answers import read_answers
from paccheck.grading.kinds import marker_of
from paccheck.grading.kinds.keys import Keys
from paccheck.grading.review.updating import check_review
from paccheck.grading.rubrics import read_rubric
from paccheck.sandbox.source import read_statements
from paccheck.text import formulas, numerals
from paccheck.text.coordinates import read_number
from paccheck.text.formulas import read_assignment
from paclearn import PROBLEMS
from pacspec import SCHEMES, Conjunction
from pacspec.schemes.catalogue import BOOLEAN
from pacspec.schemes.formulas import value_at

ROUNDS = 100
TENTH = Decimal("0.1")
PIECES = [*"()[]{}\"'\\,.;:=#^_/*-+~&|%e01x \t\n\0²½−٣ßİ\u0304\u2028", '"""', "1e999", "9" * 70]
VALUES = [None, True, -1, 0, 10**30, 0.5, math.inf, "", "x", "1/0", "1e-9999", [], [[]], {}, [0, 1]]
RUBRIC = '[[question]]\nid = "q1"\nkind = "conversion"\nformula = "a"\nform = "any"\npoints = 2\n'


def mutants(text, rounds=1):
    coins = Random(0)
    for _ in range(rounds * ROUNDS):
        mutant = text
        for _ in range(coins.randint(1, 3)):
            at, other = (coins.randint(0, len(mutant)) for _ in range(2))
            new = coins.choice(["", mutant[other : other + 5], *coins.sample(PIECES, 3)])
            mutant = mutant[:at] + new + mutant[at + coins.choice([0, 0, 1, 3]) :]
        yield mutant


def damaged(value, coins, values):
    """With one part, at any depth, left out or replaced."""
    if not value or not isinstance(value, dict | list) or coins.random() < 0.15:
        return coins.choice(values)
    copy = value.copy()
    key = coins.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    copy[key] = damaged(copy[key], coins, values)
    if coins.random() < 0.1:
        del copy[key]
    return copy


def refusals(read, inputs, error=InputError):
    """How many are refused. Any other exception fails the test."""
    count = 0
    for each in inputs:
        try:
            read(each)
        except error:
            count += 1
        except Exception as failure:
            failure.add_note(f"on {each!r}")
            raise
    return count


def marker(kind, **keys):
    return marker_of(kind, Keys({key.rstrip("_"): value for key, value in keys.items()})).mark


@pytest.fixture
def file(tmp_path):
    def write(text, name="file"):
        (tmp_path / name).write_text(text, encoding="utf-8", newline="")
        return tmp_path / name

    return write


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (lambda text: numerals.read_probability("ε", text), "1.5e-3/20"),
        (lambda text: numerals.read_count("n", text), "1.2e3"),
        (read_number, "-12.5%"),
        (readings, r"m ≥ \frac{2n}{ε} ln 2n/δ + max(1, log₂(n)^2)"),
        (lambda text: formulas.readings(text, ["x1", "v"]), r"f = (x₁ v ¬v) ^ \bar{x}_1 -> v'"),
        (lambda text: read_assignment(text, ["a", "b"]), "a = 1, b = false"),
        (marker("number", hypotheses=9, epsilon=TENTH, delta=TENTH, bound="occam"), "m = 4.5×10¹"),
        (marker("shattered-set", class_="rectangles", size=2), r"{a = (0, 1), (\frac{1}{2}, -1)}"),
    ],
)
def test_mutated_answers(read, text):
    read(text)
    assert refusals(read, mutants(text, 3))


WRITTEN = [(each, each.write(Conjunction.of(1, -2), 2)) for each in BOOLEAN] + [
    (SCHEMES["polygons"], "(0, 0), (1/2, 0), (0, 1e1)"),
    (PROBLEMS["rectangles"].concepts.scheme, "[0, 1/2] × [-1, 2.5]"),
    (PROBLEMS["boxes"].concepts.scheme, "[0, 1/2] × [-1, 2.5]"),
    (PROBLEMS["circles"].concepts.scheme, "x1² + x2² ≤ 9/4"),
    (PROBLEMS["decision-lists"].concepts.scheme, "if ¬x2 then 1, else if x1 then 0, else 1"),
    (PROBLEMS["halfspaces"].concepts.scheme, "2·x1 - 1/2 x2 ≥ -0.5"),
]


@pytest.mark.parametrize(("scheme", "text"), WRITTEN, ids=[each.name for each, _ in WRITTEN])
def test_mutated_representations(scheme, text):
    assert callable(scheme.read(text))
    assert refusals(lambda text: str(scheme.read(text)), mutants(text), ValueError)


@pytest.mark.parametrize(
    ("name", "target", "hypothesis", "points"),
    [
        ("conjunctions", "x1", "x1 & x2", ["11", "10"]),
        ("rectangles", "[0, 20] x [0, 5]", [10, 10, 1, 1], [[10, 1], [11, 5]]),
        ("intervals", "[0, 20]", "[10, 10]", [10, 11]),
        ("halfspaces", "x1 >= 0", "-x2 >= -1", [[10, 1], [11, 5]]),
    ],
)
def test_damaged_instances(name, target, hypothesis, points):
    mark, coins = marker("counterexample", claim="consistent-is-accurate", class_=name), Random(0)
    answer = {"target": target, "hypothesis": hypothesis, "epsilon": TENTH, "sample": points[:1]}
    answer["distribution"] = [[each, "1/2"] for each in points]
    assert mark(answer).share == 1
    values = [Decimal(each) if isinstance(each, float) else each for each in VALUES[1:]]
    assert refusals(mark, (damaged(answer, coins, values) for _ in range(ROUNDS)))


def test_a_mutated_answer_leaves_the_one_before_it():
    rest = 'q2 = """\na\n"""\nq3 = [1, {a.b = 2}]\n[q4]\nd = { "01" = 0.5 } # note\n'
    for text in mutants(rest, 5):
        found = read_answers(f'q0 = "x"\n{text}'.encode(), ["q0", "q2", "q3", "q4"])
        assert found["q0"] == "x"


def test_mutated_files(file):
    rubric = read_rubric(file(RUBRIC))
    assert refusals(lambda text: read_rubric(file(text)), mutants(RUBRIC))
    review = 'student,question,mark,comment\nann,q1,"1,5",good\n'
    assert refusals(lambda x: check_review(rubric, file(x, "review.csv").parent), mutants(review))


def test_damaged_results_are_marked_again(file):
    stored, coins = json.loads((STORED / "result-format-1.json").read_text()), Random(0)
    stored["answers"] = {"q4": stored["answers"]["q4"]}
    for _ in range(2 * ROUNDS):
        result = results.load(file(json.dumps(damaged(stored, coins, VALUES))))
        for each in result.answers.values() if result else ():
            assert 0 <= (each.mark.share or 0) <= 1
            assert isinstance(each.mark.outcome, str)
    assert results.load(file("[" * 100_000)) is None
    for share in ("1e999999999", "1/0", "7"):
        stored["answers"]["q4"]["mark"]["share"] = share
        assert results.load(file(json.dumps(stored))) is None


@pytest.mark.parametrize("is_noisy", [False, True])
def test_damaged_counterexamples(file, monkeypatch, is_noisy):
    monkeypatch.setattr(checking, "_run_search", lambda *_, **__: None)
    stored, coins = json.loads((STORED / "counterexample-format-1.json").read_bytes()), Random(0)
    if is_noisy:
        stored["format"] = 2
        stored["settings"] |= {"oracle": "rcn", "oracle_is_ours": True}
        stored["counterexample"] |= {"choice": {"eta": "1/10", "rate": "1/10"}, "condition": None}

    def replay(record):
        checking.replay(file(json.dumps(record)))

    replay(stored)
    for part in ("counterexample", "counterexample", "settings"):
        records = (stored | {part: damaged(stored[part], coins, VALUES)} for _ in range(ROUNDS))
        assert refusals(replay, records)


def written_formula(coins, depth):
    """Its text, how tightly that binds, and its value at n = 3, ε = 0.1 and δ = 0.2."""
    if depth == 0 or coins.random() < 0.15:
        leaves = {"n": 3, "eps": 0.1, "ε": 0.1, r"\delta ": 0.2, "δ": 0.2, "2": 2, "0.5": 0.5}
        text, value = coins.choice([*leaves.items(), ("½", 0.5), ("2½", 2.5)])
        return text, 4, value
    (a, left, x), (b, right, y) = (written_formula(coins, depth - 1) for _ in range(2))

    def bound(text, level, least):
        return text if level >= least else coins.choice(["({})", r"\left({}\right)"]).format(text)

    texts, level, value = coins.choice(
        [
            ([f"{a} + {b}"], 1, x + y),
            ([f"{a} {sign} {bound(b, right, 2)}" for sign in "-−"], 1, x - y),
            ([f"{bound(a, left, 2)}{sign}{bound(b, right, 2)}" for sign in "*·×"], 2, x * y),
            ([f"({a})({b})"], 2, x * y),
            ([f"{bound(a, left, 2)}/{bound(b, right, 3)}"], 2, x / y),
            ([rf"\frac{{{a}}}{{{b}}}"], 3, x / y),
            ([bound(a, left, 4) + each for each in ("^2", "**2", "²", "^{2}")], 3, x * x),
            ([f"ln({a})", f"LOG({a})", rf"\ln\left({a}\right)"], 3, math.log(x)),
            ([f"log2({a})", f"log_2({a})", f"log₂({a})", f"lg({a})"], 3, math.log2(x)),
            ([f"sqrt({a})", f"√({a})", rf"\sqrt{{{a}}}"], 3, math.sqrt(x)),
            ([f"max({a}, {b})"], 3, max(x, y)),
        ]
    )
    return (coins.choice(texts), level, value) if value > 0.01 else (a, left, x)


def test_the_usual_reading_has_the_value_that_was_meant():
    coins, place = Random(0), Parameters(3, Fraction(1, 10), Fraction(1, 5))
    for _ in range(4 * ROUNDS):
        text, _, value = written_formula(coins, 3)
        assert float(enclose(readings(text)[0], place)[0]) == pytest.approx(value), text


def test_a_proposition_has_the_value_that_python_gives_it():
    coins, points = Random(0), [(a, b) for a in (0, 1) for b in (0, 1)]
    spellings = {"and": r"∧ && * \land", "or": "∨ | + v", "not": r"¬ ~ ! \neg", "x1": "X1 x_{1} x₁"}

    def formula(depth):
        forms = ["{} and {}", "{} or {}", "not {}", "({} or {})"] if depth else ["x1", "x2"]
        return coins.choice(forms).format(*(formula(depth - 1) for _ in range(2) if depth))

    for _ in range(ROUNDS):
        python = formula(3)
        text = re.sub(r"\w+", lambda x: coins.choice(spellings.get(x[0], x[0]).split()), python)
        (node,) = formulas.readings(text, ["x1", "x2"])
        for x1, x2 in points:
            assert value_at(node, (x1, x2)) == eval(python, {"x1": x1, "x2": x2}), text


@pytest.mark.parametrize(
    ("read", "texts"),
    [
        (read_number, ["1½", "10²", "1%0"]),
        (readings, [r"\sqrt[3]{n}"]),
        (lambda text: read_assignment(text, "ab"), ["a != 1", "¬a = 1", "a' = 1", "a ≠ 1", "1.0"]),
        (marker("conversion", formula="a iff b", form="any"), ["a ≡ b", "f" + " " * 10**5 + "a"]),
    ],
)
def test_what_would_be_misread_goes_to_a_person(read, texts):
    assert refusals(read, texts) == len(texts)


def test_what_was_meant_is_read():
    assert list(map(read_number, ["–½", "5 %", "$0.5$"])) == [-0.5, Fraction(1, 20), 0.5]
    for text in ("a = 1 and b = 0", f"a = 1{' ' * 200}b = 0", ["1", "0"], "'a' = 1, 'b' = 0"):
        assert read_assignment(text, "ab") == {0: 1, 1: 0}
    assert formulas.readings(r"\bar{x}_1", ["x1"]) == formulas.readings("~x1", ["x1"])
    assert readings("4/eps ln(4/delta)")[0] in readings("4/e ln(4/d)")
    assert marker("bound", class_="rectangles")("4/e ln(4/d)").share == 1


def test_numbers_and_keys_past_the_limits(file):
    huge = "0x" + "f" * 5000
    assert read_answers(f"q1 = {huge}".encode(), ["q1"]) == {"q1": huge}
    texts = [RUBRIC.replace("2", each) for each in (huge, "1e" + "9" * 20)]
    assert refusals(read_rubric, map(file, [*texts, "a." * 200_000 + "a = 1"])) == 3
    assert refusals(saved.load, map(file, ["1" * 5000, "[" * 100_000])) == 2
    close = [[f"{i}.{'0' * 25}{7 ** (i + j)}" for j in range(10)] for i in range(10)]
    with pytest.raises(InputError, match="digits in all"):
        marker("shattered-set", class_="halfspaces", n=10, size=4)(close)


def test_notebook_cells(file):
    def code(text):
        book = json.dumps({"cells": [{"cell_type": "code", "source": text}]})
        statements = read_statements(file(book, "sheet.ipynb"))
        return [ast.unparse(each.node) if each.code else each.error for each in statements]

    assert code("!pip install \\\r\n  x\r\nh = %time f(1)\r\n") == ["pass", "h = f(1)"]
    cell = "%matplotlib inline\nif x:\n    !ls \\\n  a\n%time k = (7 % 2)"
    assert code(cell) == ["pass", "if x:\n    pass", "k = 7 % 2"]
    assert refusals(code, mutants(cell)) < len(list(mutants(cell)))
    with pytest.raises(InputError, match="over 50 lines that are not Python"):
        code("some words\n" * 300)
