"""The book's words fit the formula beside them, and explain what a reader could not guess."""

import ast
import re
from pathlib import Path

import pytest

import pacproofs
from pacproofs.framework.book.notes import notes_on, terms_in
from pacproofs.framework.book.reading import read_theorem
from pacproofs.framework.book.site import write_book
from pacproofs.framework.claims import proved
from pacproofs.framework.ledger import unchecked_entry
from pacproofs.framework.lemmas import lemma
from pacproofs.framework.sentences import gaps_in, method_of, sentence_of
from pacproofs.framework.shorthand import function
from pacproofs.programs.descriptions import sentence_of_learner
from pacspec import TAKE_1, TAKE_2, StreamingLearner
from pacspec.bounds import N, textbook_bound
from pacspec.logic import INT, Variable, classes, for_all, implies, pac, prove
from pacspec.logic.python import Translation
from pacspec.logic.python.objects import known
from pacspec.logic.python.values import whole
from pacspec.logic.vocabulary import a, n


class Box:
    name, sides, is_open = "vc_box", 3 * n, False


def test_a_sentence_names_the_arguments_of_its_own_instance():
    @lemma
    def grows(step, box=Box(), bound=textbook_bound(3 * N)):  # noqa: B008
        """Adding «step» «step=1?raises|lowers» it, in «box.is_open?an open|a closed» «box» with
        «box.sides» sides, if «bound».
        """
        return prove((a + step - a) * step > 0)

    rest = "it, in a closed VC box with 3n sides, if m ≥ 3n·ln(3n/δ)/ε."
    assert sentence_of(grows(1)) == f"Adding 1 raises {rest}"
    assert sentence_of(grows(step=-2)) == f"Adding -2 lowers {rest}"


def test_other_text_stays_as_it_was_written():
    @lemma
    def plain(k):
        """The set {k} is in {0, 1}^{k}, as «Kearns» says of $k$ and {k.real}."""
        return prove(a + k == k + a)

    assert sentence_of(plain(7)) == plain.__doc__


def test_a_field_that_cannot_be_filled_is_a_gap():
    @lemma
    def misspelt(box):
        """It has «box.sids» sides."""
        return prove(a <= a)

    (gap,) = gaps_in(misspelt(Box()))
    assert "an attribute that the argument lacks" in gap.message


def test_each_of_our_lemmas_with_parameters_names_one_in_its_sentence():
    silent = []
    for file in Path(pacproofs.__file__).parent.rglob("*.py"):
        source = file.read_text("utf-8")
        for node in ast.parse(source).body if re.search(r"@lemma\ndef \w+\([^)]", source) else ():
            if "lemma" in map(ast.unparse, getattr(node, "decorator_list", ())):
                parameters = {each.arg for each in node.args.args}
                named = set(re.findall(r"«(\w+)", ast.get_docstring(node) or ""))
                silent += [node.name] * (not named <= parameters or bool(parameters and not named))
    assert silent == []


def test_a_restated_lemma_is_folded_beneath_the_step_that_restates_it():
    @lemma
    def in_general():
        """No square is negative."""
        return prove(a * a >= 0)

    @lemma
    def in_this_case():
        """The square of a + 1 is not negative.

        Restates `in_general`.
        """
        return prove((a + 1) * (a + 1) >= 0, in_general()(a=a + 1))

    read = read_theorem(prove((a + 1) * (a + 1) > -1, in_this_case()))
    step, _ = read["outline"]
    assert read["steps"][step["key"]]["name"] == "in_this_case"
    assert [read["steps"][key]["name"] for key in step["folded"]] == ["in_general"]
    assert method_of(in_this_case()) == ""


def test_no_run_of_primes_and_no_double_negation_is_shown():
    letters = [Variable("i", INT) for _ in range(4)]
    body = letters[0] + letters[1] <= letters[2] + letters[3]
    read = read_theorem(prove(for_all(letters[3], implies(~~body, body))))
    for markup in read["formula"], read["parts"][0]["text"]:
        assert "no. 4" in markup
        assert not re.search("′′|¬", markup)


def halvings(count):
    total = 0
    for _ in range(count):
        total = total // 2 + 1
    return total


def test_a_value_of_a_translation_is_headed_by_its_code_and_keeps_its_name_in_its_formula():
    run = Translation([n])
    total = run.term(run.call(known(halvings), whole(n)), INT)
    symbols = read_theorem(prove(total == total))["symbols"].values()
    workings = [each for each in symbols if each["kind"] == "working"]
    assert workings
    for each in workings:
        name, function, line = each["title"].split(", ")
        assert (function, line[:5]) == ("in halvings", "line ")
        assert f"{name} [" not in re.sub("<a .*?</a>", "", each["formula"])


@pytest.mark.parametrize(
    ("definition", "concepts", "expected"),
    [
        (TAKE_1, classes.RECTANGLES, ["empty unless n = 2", "The 1 that the learner is told"]),
        (TAKE_2, classes.CONJUNCTIONS, []),
    ],
)
def test_a_statement_is_followed_by_what_its_symbols_hide(definition, concepts, expected):
    learner = pac.FormalLearner(pac.L, pac.M)
    notes = notes_on(pac.guarantee(definition, learner, concepts, None))
    assert len(notes) == len(expected)
    assert all(words in note for words, note in zip(expected, notes, strict=True))


def test_a_term_is_explained_only_where_it_is_used():
    (note,) = terms_in("It is a PAC (Take II) learner.")
    assert note.startswith("“Take II”")
    assert terms_in("Take It or leave it.") == []


def test_a_learner_is_described_by_its_own_docstrings():
    def widen(state, example):
        """Stretch the state to the example.

        An aside.
        """

    sentence = sentence_of_learner(
        "mine", StreamingLearner(initial=lambda n: 0, step=widen, finish=max, sample_size=max)
    )
    assert sentence.endswith(
        "At each example it calls `widen`: “Stretch the state to the example.”"
    )


def test_a_limit_that_one_claim_tests_and_another_assumes_is_listed_once(tmp_path):
    def result(id, kind):
        entry = unchecked_entry(proved(id)(lambda: None)) | {"evidence": "proved", "holds": True}
        reading = {"topic": ("Mine", ""), "sources": {}, "place": 0, **read_theorem(None)}
        return entry | {"solvers": ["z3"]}, reading | {
            "limits": {kind: ["a bound is rounded up rightly"]}
        }

    write_book(tmp_path, [result("careful", "only tested"), result("trusting", "assuming")])
    page = (tmp_path / "not-proved.html").read_text("utf-8")
    assert page.count("bound is rounded up rightly") == 1
    assert "and assumed by 1 more" in page
    assert "by interval arithmetic" in page


def test_a_function_that_a_proof_writes_in_place_is_headed_as_unnamed():
    value = function(n, 7 * n + 5)(1)
    titles = [each["title"] for each in read_theorem(prove(value == value))["symbols"].values()]
    assert [each for each in titles if each.startswith("unnamed formula")]
