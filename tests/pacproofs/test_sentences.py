"""Each symbol, axiom and lemma has a sentence, and the book notices one that has none."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import pacproofs
from pacproofs.framework.lemmas import LEMMAS, lemma
from pacproofs.framework.sentences import gaps_in, method_of, sentence_of
from pacproofs.framework.theorems import define_from, symbols_behind
from pacspec.logic import (
    INT,
    Theorem,
    Variable,
    axioms,
    choose,
    define,
    define_by_recursion,
    lift,
    pac,
    prove,
)
from pacspec.logic.origins import described
from pacspec.logic.python import Translation
from pacspec.logic.python.objects import known
from pacspec.logic.python.values import whole
from pacspec.logic.terms import Symbol
from pacspec.logic.vocabulary import a, b, m, n

CLAIM = '''\
from pacproofs import lemma, proved
from pacproofs.foundations.exponential import powers_of_exp
from pacproofs.framework.lemmas import together
from pacspec.logic import define, prove
from pacspec.logic.vocabulary import a

half = define("half", [a], a / 2)
{definition}

@lemma
def halves_add_up():
    {lemma}
    return prove(half(a) + half(a) == a, half)

@proved("mine")
def mine():
    """Two halves make a whole."""
    return together(halves_add_up(), powers_of_exp())
'''
WORDED = CLAIM.format(definition='"""Half of a."""', lemma='"""Two halves of a make a."""')
WORDLESS = CLAIM.format(definition="", lemma="")


def build_book(folder, claims, *options):
    (folder / "test_mine.py").write_text(claims, "utf-8")
    command = [sys.executable, "-m", "pytest", "test_mine.py", "--book", "book", *options]
    run = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)
    return run.returncode, run.stdout, (folder / "book" / "index.html").exists()


def sum_below(limit):
    so_far = 0
    for number in range(limit):
        so_far += number
    return so_far


def test_the_sentence_is_the_docstring_under_the_statement_that_makes_the_symbol():
    plain = define("plain", [a], a)
    """The number a,
    unchanged.

    A further remark.
    """
    bare = define("bare", [a], a)
    counted = define_by_recursion(
        "counted",
        [],
        m,
        base=0,
        step=lambda previous: previous() + 1,
    )
    """The number of steps."""
    larger = choose("larger", [a], b, b > a)
    """Some number above a."""
    lifted = lift("lifted", [a], lambda value: value + value)
    """Twice a."""
    unknown = Symbol("unknown", (), INT)
    """Any integer."""
    assert list(map(sentence_of, (plain, bare, counted, larger, lifted, unknown))) == [
        "The number a, unchanged.",
        "",
        "The number of steps.",
        "Some number above a.",
        "Twice a.",
        "Any integer.",
    ]
    assert method_of(plain) == "A further remark."


def test_a_docstring_does_not_reach_the_symbols_that_a_function_makes_on_the_way():
    def outer():
        inner = define("inner", [a], a)
        return inner, described(define("outer", [a], inner(a)), "The outer one.")

    made = outer()
    """Two symbols."""
    assert list(map(sentence_of, made)) == ["", "The outer one."]


def test_a_symbol_whose_source_is_gone_has_no_sentence():
    assert sentence_of(eval("define('lost', [a], a)")) == ""


def test_a_lemma_states_its_result_in_its_first_paragraph():
    @lemma
    def nothing_changes():
        """Each number equals itself.

        By reflexivity.
        """
        return prove(a == a)

    theorem = nothing_changes()
    assert sentence_of(theorem) == sentence_of(LEMMAS[theorem]) == "Each number equals itself."
    assert (method_of(theorem), gaps_in(theorem)) == ("By reflexivity.", [])
    assert sentence_of(prove(a == a)) == ""


def test_each_axiom_and_primitive_has_a_sentence_of_its_own():
    things = [each for each in vars(axioms).values() if isinstance(each, Theorem | Symbol)]
    sentences = set(map(sentence_of, things))
    assert len(sentences) == len(things) > 20
    assert "" not in sentences


def test_a_letter_keeps_its_meaning_when_renamed_and_loses_it_with_another_sort():
    assert "shortest representation" in sentence_of(Variable("size", pac.size.sort))
    assert sentence_of(Variable("size", INT)) == "This letter stands for an integer."


def test_the_symbols_of_a_loop_name_its_function_variable_and_line():
    run = Translation([n])
    result = run.term(run.call(known(sum_below), whole(n)), INT)
    total = define_from(run, "total", [n], result)
    """The sum of the numbers below n."""
    sentences = {each.name: sentence_of(each) for each in symbols_behind(total(n))}
    line = sum_below.__code__.co_firstlineno + 2
    assert sentences["so_far"] == (
        "The value of `so_far` after a given number of turns, in the loop of the Python function"
        f" `sum_below` (test_sentences.py, line {line})."
    )
    assert sentences["first_so_far"].startswith("The value of `so_far` before the first turn")
    assert sentences["total"] == "The sum of the numbers below n."
    assert all(sentences.values())


@pytest.mark.slow
def test_a_users_missing_sentences_are_named_and_the_book_is_still_written(tmp_path):
    status, output, is_written = build_book(tmp_path, WORDLESS)
    assert (status, is_written) == (0, True)
    assert "test_mine.py:7: UserWarning: the symbol half has no sentence" in output
    assert "test_mine.py:10: UserWarning: the lemma halves_add_up has no sentence" in output


@pytest.mark.slow
@pytest.mark.parametrize(("claims", "expected"), [(WORDLESS, 1), (WORDED, 0)], ids=["none", "both"])
def test_a_users_missing_sentence_is_fatal_when_warnings_are(tmp_path, claims, expected):
    status, output, is_written = build_book(tmp_path, claims, "-W", "error")
    assert (status, is_written) == (expected, not expected)
    assert ("test_mine.py:7: the symbol half has no sentence" in output) == bool(expected)


@pytest.mark.slow
def test_a_missing_sentence_of_our_own_fails_the_book(tmp_path):
    copy = shutil.copytree(Path(pacproofs.__file__).parent, tmp_path / "pacproofs")
    file = copy / "foundations" / "exponential.py"
    lines = file.read_text("utf-8").splitlines()
    line = next(at for at, text in enumerate(lines) if text.startswith("def powers_of_exp("))
    assert lines.pop(line + 1).count('"""') == 2
    file.write_text("\n".join(lines), "utf-8")
    status, output, is_written = build_book(tmp_path, WORDED)
    assert (status, is_written) == (1, False)
    assert f"exponential.py:{line}: the lemma powers_of_exp has no sentence" in output
