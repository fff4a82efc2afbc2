"""The proof book, as a user meets it: written from claims of their own."""

import random
import re
import subprocess
import sys

import pytest
from book_pages import assert_links_lead_somewhere, read_pages, text_of

from pacproofs.framework.book.graph import lay_out
from pacproofs.framework.book.typesetting import typeset
from pacspec import TAKE_1
from pacspec.logic import classes, exists, for_all, implies, pac
from pacspec.logic.terms import INT, REAL, Variable
from pacspec.logic.vocabulary import a, b, i, n, x

pytestmark = pytest.mark.slow

CLAIMS = '''
"""Mine <blink>."""
from pacproofs.framework.claims import Finding, checked, proved, require, tie
from pacproofs.framework.lemmas import lemma, together
from pacspec.logic import define, lift, prove
from pacspec.logic.axioms import EXP_ABOVE_TANGENT, exp
from pacspec.logic.vocabulary import a

def double(value):
    return value + value  # <blink>

def only_tested():
    return "<blink>"

twice = lift("twice", [a], double)
one, two = define("<blink>", [], exp(0)), define("<blink>", [], exp(1))

@tie(only_tested)
def good_tie():
    require(only_tested(), "it is empty")

@tie(only_tested)
def broken_tie():
    require(False, "the code is not the <blink> model")

@lemma
def exp_is_above(label):
    """It grows <blink>."""
    return prove(exp(a) > a, EXP_ABOVE_TANGENT)

@lemma
def doubling():
    return prove(exp(a) + a > twice(a), exp_is_above("<blink>"), twice)

@proved("true", source="Notes <blink>", ties=[good_tie])
def true():
    """Said in <blink> words, and `<blink>`."""
    return doubling()

@proved("True")
def namesakes():
    return together(exp_is_above("<blink>"), one.definition, two.definition)

@proved("untied", ties=[broken_tie])
def untied():
    return prove(a == a)

@proved("false")
def false():
    return prove(a > 0)

@checked('../"><blink>', "sampled")
def odd_id():
    return "<blink> cases"

@checked("erratum-sign", "witness")
def erratum():
    texts = {"printed": "a<blink>0", "counterexample": "a = -1", "correction": "take exp"}
    return Finding("one case", {"erratum": {**texts, "corrected_by": ["true", "false", "gone"]}})

@checked("erratum-wrong", "witness")
def wrong_erratum():
    require(False, "the text was right")
'''


def write_book(folder, *options):
    (folder / "test_mine.py").write_text(CLAIMS, "utf-8")
    command = [sys.executable, "-m", "pytest", "-q", "--book", "site", *options]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")


def pages_in(folder):
    return read_pages(folder / "site")


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    assert "3 failed, 4 passed" in write_book(folder).stdout
    return pages_in(folder)


def test_each_claim_has_a_page_and_every_link_leads_into_the_book(book):
    assert len({name.lower() for name in book if name.startswith("claim-")}) == 7
    assert_links_lead_somewhere(book)


def test_text_stays_text(book):
    for name, page in book.items():
        assert not page.tags & {"blink", "link", "img"}
        assert page.source.count("<script") == (name == "book-search.html")
        assert "url(" not in page.source
        if name in ("index.html", "lemmas.html", "definitions.html", "claim-true.html"):
            assert "<blink>" in page.text


def test_a_proved_claim_shows_its_formula_its_proof_and_its_code(book):
    page = book["claim-true.html"]
    assert page.badges == ["proved"]
    assert "exp(a) + a > twice(a)" in page.text
    assert "Notes <blink>" in page.text
    assert re.findall('name="graph".*\n<summary>([^<]*)', page.source) == [
        "true",
        "Doubling",
        "Exp is above (&lt;blink&gt;)",
        "exp-above-tangent",
    ]
    ran, tested = page.text.split("Covered by the proof")[1].split("Tied by tests")
    assert "return value + value" in ran
    assert "only_tested" not in ran
    assert "def only_tested" in tested


def test_symbols_that_share_a_name_keep_their_own_definitions(book):
    assert "<blink> = exp(0)" in book["definitions.html"].text
    assert "<blink> = exp(1)" in book["definitions.html"].text


@pytest.mark.parametrize(
    ("claim", "cause"),
    [("false", "does not follow"), ("untied", "not the <blink> model"), ("erratum-wrong", "right")],
)
def test_a_failed_claim_is_never_shown_as_established(book, claim, cause):
    page = book[f"claim-{claim}.html"]
    assert page.badges == ["failed"]
    assert cause in page.text.partition("The code")[0]
    assert 'class="formula"' not in page.source
    assert f"{claim} failed" in book["index.html"].text


def test_an_erratum_shows_its_counterexample_and_how_its_corrections_fared(book):
    text = book["errata.html"].text
    assert "As printed, in our wordsa<blink>0 Counterexamplea = -1 Correctiontake exp" in text
    assert "true provedfalse failedgone (not in this run)" in text
    assert "erratum-wrong failed" in text


def test_workers_write_the_same_book(book, tmp_path):
    write_book(tmp_path, "-n", "2")
    sources = {name: page.source for name, page in pages_in(tmp_path).items()}
    assert sources == {name: page.source for name, page in book.items()}


def test_a_partial_run_replaces_the_book_and_keeps_other_files(book, tmp_path):
    site = tmp_path / "site"
    site.mkdir()
    for name, page in book.items():
        (site / name).write_text(page.source, "utf-8")
    mine = {"claim-kept.html": book["claim-true.html"].source, "notes.txt": "mine"}
    for name, text in mine.items():
        (site / name).write_text(text, "utf-8")
    assert write_book(tmp_path, "-k", "erratum-sign").returncode == 0
    assert {name: (site / name).read_text("utf-8") for name in mine} == mine
    pages = pages_in(tmp_path)
    del pages["claim-kept.html"]
    assert [name for name in pages if name.startswith("claim-")] == ["claim-erratum-sign.html"]
    assert_links_lead_somewhere(pages)


@pytest.mark.parametrize("name", ["index.html", "claim-true.html"])
def test_a_page_of_the_users_own_is_not_overwritten(tmp_path, name):
    (tmp_path / "site").mkdir()
    (tmp_path / "site" / name).write_text("my course")
    result = write_book(tmp_path, "-k", "true")
    assert result.returncode == pytest.ExitCode.USAGE_ERROR
    assert f"{name} is not a page of the book" in result.stdout + result.stderr
    assert [path.read_text() for path in (tmp_path / "site").iterdir()] == ["my course"]


def test_a_run_without_claims_writes_nothing(tmp_path):
    assert "no book was written" in write_book(tmp_path, "-k", "nothing").stdout
    assert not pages_in(tmp_path)


def test_the_plugin_does_not_import_jinja():
    code = "import sys, pacproofs.framework.plugin; sys.exit('jinja2' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def outline(formula):
    """Its text, with each block of rows in braces."""
    markup = typeset(formula, lambda symbol: None).replace('<div class="rows">', "{")
    return text_of(markup.replace(" </div></div>", "}"))


def test_a_long_statement_is_laid_out_as_premises_and_conclusion():
    formula = pac.is_pac_learner(TAKE_1, pac.FormalLearner(pac.L, pac.M), classes.RECTANGLES)
    assert outline(formula) == (
        "{for all n, c, D, ε, δ"
        " if n ≥ 1 ∧ c ∈ rectangles(n) ∧ is_distribution(D) ∧ D(reals(n)) = 1"
        " and ε > 0 ∧ δ > 0 ∧ ε < 1/2 ∧ δ < 1/2"
        " then ∀ω. run(L, M, n, 1, ε, δ, c)(ω) ∈ rectangles(n)"
        " and Pr(D)[err(run(L, M, n, 1, ε, δ, c); c, D) ≤ ε] ≥ 1 − δ}"
    )


def test_rows_keep_scopes_names_and_ranges():
    other, whole = Variable("a", REAL), Variable("b", INT)
    long = (a > 10**30) | (other > 10**30)
    assert outline(implies(exists(other, long), whole > 0)) == (
        f"{{if {{for some a′ {{ a > {10**30} or a′ > {10**30}}}}} then b > 0 where b ∈ ℤ}}"
    )
    assert outline(for_all(b, b > a)) == "∀b. b > a"


def test_exponents_are_raised_and_indices_lowered():
    markup = typeset(classes.euclidean(n + 1)(x) & (x(i) > 0), lambda symbol: symbol.name)
    assert '<a href="definitions.html#euclidean">ℝ</a><sup><var>n</var>\xa0+\xa01</sup>' in markup
    assert "<var>x</var><sub><var>i</var></sub>" in markup


@pytest.mark.parametrize("seed", range(10))
def test_the_graph_draws_just_the_dependencies_and_no_line_crosses_a_name(seed):
    rng = random.Random(seed)
    uses = {key: rng.sample(range(key + 1, 45), min(3, 44 - key)) for key in range(45)}
    uses[0] = list(range(1, 45))
    nodes = lay_out(uses, 0)
    drawn = {node.key: [nodes[row].key for row in node.uses] for node in nodes}
    for row, node in enumerate(nodes):
        assert node.users == [place for place, other in enumerate(nodes) if row in other.uses]
        for end in node.uses:
            assert row < end
            assert all(other.lane > node.lane for other in nodes[row + 1 : end + 1])

    def closure(edges):
        below = {}
        for key in reversed(range(45)):
            below[key] = set(edges[key]).union(*(below[each] for each in edges[key]))
        return below

    assert len(nodes) == 45
    assert closure(drawn) == closure(uses)
