"""The page of a researcher's theorem about their own learner: its statement, proof and code."""

import html
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

THEOREM = Path(__file__).with_name("researchers") / "test_monotone_disjunctions.py"


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    shutil.copy(THEOREM, folder)
    command = [sys.executable, "-m", "pytest", "-q", "--book", "site"]
    subprocess.run(command, cwd=folder, capture_output=True, check=True)
    pages = {each.stem: each.read_text("utf-8") for each in (folder / "site").glob("*.html")}
    return pages | {"claim": pages["claim-monotone-disjunctions-pac"].partition("<main>")[2]}


def text_of(markup):
    return " ".join(html.unescape(re.sub("<[^>]*>", "", markup)).split())


def test_the_guarantee_comes_first_and_the_code_s_part_apart(book):
    guarantee, rest = text_of(book["claim"]).split("The theorem also says that the code ends")
    assert "PrD[err(h;c,D)≤ε]≥1−δ where h is the hypothesis that" in guarantee
    assert "Here Occam bound(n,s,ε,δ)=⌈" in guarantee
    assert "ends without an exception" in rest.partition("The checked formula")[0]
    assert "exception" not in guarantee


@pytest.mark.parametrize(("shown", "words"), [("Pr", "probability"), ("size", "representation")])
def test_a_sign_of_the_statement_leads_to_its_sentence(book, shown, words):
    anchor = re.search(f'<a href="definitions.html#([^"]*)">{shown}</a></m', book["claim"])[1]
    entry = book["definitions"].partition(f'id="{anchor}"')[2].partition("</section>")[0]
    assert words in text_of(entry)


def test_the_proof_leads_to_every_lemma_and_ends_in_the_theorem(book):
    proof = book["claim"].partition('<ol class="proof">')[2].partition("What it rests on")[0]
    linked = re.findall('href="lemmas.html#([^"]*)"', proof)
    assert sorted(linked) == sorted(re.findall('<section id="([^"]*)"', book["lemmas"]))
    assert 3 < proof.count('<li id="step-') < len(linked) / 2
    assert "The theorem follows" in proof.rpartition('<li id="step-')[2]


def test_the_invariant_stands_at_its_loop(book):
    said = "while count < m: Invariant. A variable is alive just when it is 0 in every negative"
    assert said in text_of(book["claim"])


def test_no_name_of_the_translation_reaches_the_reader(book):
    for name in ("claim", "lemmas", "definitions"):
        assert not re.search(r"\bis_safe|goes_on|(first|next)_alive|[a-z]{3}′", text_of(book[name]))


def test_the_anchors_of_release_e241028_still_lead_to_their_entries(book):
    for anchor in ("exp_852f6e20", "pr_78559e9e", "differ_922b9802", "run_39938e34"):
        assert f'id="{anchor}"' in book["definitions"]
    assert 'id="complements-sum-to-one-d_7b8fbe54"' in book["lemmas"]
