"""What a claim needs, the page of all that is not proved, and the index by section."""

import json
import re
import subprocess
import sys
from types import ModuleType

import pytest
from book_pages import assert_links_lead_somewhere, read_pages, text_of

from pacproofs import checked, proved
from pacproofs.framework.book.citations import read_source
from pacproofs.framework.book.context import topic_of
from pacproofs.framework.claims import NOTES, SLIDES, Claim
from pacproofs.framework.discovery import defined_in_topics

CLAIMS = '''
from pacproofs import checked, proved, require, tie
from pacproofs.framework.claims import NOTES
from pacspec.logic import lift, prove
from pacspec.logic.axioms import EXP_ABOVE_TANGENT, exp
from pacspec.logic.vocabulary import a

def double(value):
    return value + value

twice = lift("twice", [a], double)

@tie(double, words="floats, too, are doubled")
def floats():
    require(double(0.5) == 1, "it is not")

@proved("top", source=f"{NOTES}, Theorems 2 and 4", ties=[floats], needs={"middle": "A step."})
def top():
    """The summit."""
    return prove(exp(a) + a > twice(a), EXP_ABOVE_TANGENT, twice)

@proved("middle", source="Noether, Ideals", needs={"guess": "A leap.", "top": "A circle."})
def middle():
    return prove(a == a)

@checked("guess", "assumed", needs={"wrong": "A slip."})
def guess():
    """Nobody has shown it."""
    return "on trust"

@proved("wrong", ties=[floats])
def wrong():
    return prove(a > 0)
'''


def run(folder, *options):
    (folder / "test_mine.py").write_text(CLAIMS, "utf-8")
    command = [sys.executable, "-m", "pytest", "--book", "site", "--ledger", "ledger.json"]
    subprocess.run([*command, *options], cwd=folder, capture_output=True)
    return read_pages(folder / "site")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("project")


@pytest.fixture(scope="module")
def book(folder):
    return run(folder)


def part(page, id):
    """The text from the element with this id to the next heading, or to the end of an aside."""
    return text_of(re.search(rf'id="{id}"[^>]*>(.*?)(<h[23]|</aside>)', page.source, re.S)[1])


@pytest.mark.slow
def test_a_theorem_shows_all_that_it_needs_through_others_and_how_each_fared(book, folder):
    assert part(book["claim-top.html"], "needs").endswith(
        "also need guess assumed A leap. Needed through middle. "
        "wrong failed A slip. Needed through guess. middle proved A step."
    )
    assert "Also needs: guess (assumed), wrong (failed)" in book["index.html"].text
    ledger = json.loads((folder / "ledger.json").read_text("utf-8"))["claims"]
    assert (ledger[0]["needs"], ledger[3]["needs"]) == (
        [{"id": "middle", "supplies": "A step."}],
        [],
    )
    assert_links_lead_somewhere(book)


@pytest.mark.slow
def test_a_need_that_did_not_run_is_still_shown(tmp_path):
    book = run(tmp_path, "-k", "middle")
    assert "guess not checked in this run A leap." in part(book["claim-middle.html"], "needs")
    assert "middle guess not checked in this run" in part(book["not-proved.html"], "needed")
    assert not [name for name, page in book.items() if "Kanade" in page.text]
    assert_links_lead_somewhere(book)


@pytest.mark.slow
def test_one_page_has_all_that_is_not_proved(book):
    page = book["not-proved.html"]
    assert re.search("wrong failed.*does not follow", part(page, "failed"))
    assert re.search(
        "guess assumed Nobody has.*on trust ?Needed by: top, mid", part(page, "assumed")
    )
    assert part(page, "only-tested").endswith("Floats, too, are doubled 1 claim top")
    assert part(page, "assuming").endswith("and raises nothing 1 claim top")
    assert "exp-above-tangent" in part(page, "axioms")
    assert "exp-of-sum" not in part(page, "axioms")
    assert "no second solver" in part(page, "solver")
    assert part(page, "tied").endswith("test_mine.double 1 claim top")
    counts = {f"not-proved.html#{kind}" for kind in ("proved", "assumed", "failed")}
    assert counts <= set(book["index.html"].links)


@pytest.mark.slow
def test_a_users_claims_are_indexed_by_what_they_cite(book):
    text = book["by-section.html"].text
    assert "Varun Kanade, Introduction to the PAC Learning Framework" in text
    for place in ("Take I top", "Conjunctions top", "Ideals middle", "With no source guess"):
        assert place in text
    assert "§5" not in text
    assert "remarks that no check backs" in book["errata.html"].text


@pytest.mark.parametrize("needs", ["other", ["other"], {"other": ""}, {"other": 1}, {"me": "Me."}])
def test_needs_that_are_not_other_ids_with_sentences_are_refused(needs):
    with pytest.raises(ValueError, match="the claim me "):
        proved("me", needs=needs)
    with pytest.raises(ValueError, match="the claim me "):
        checked("me", "sampled", needs=needs)


@pytest.fixture(scope="module")
def ours():
    return {claim.id: claim for claim in defined_in_topics(Claim, in_claims=True)}


@pytest.mark.slow
def test_our_claims_need_only_claims_that_exist_and_each_assumption_is_needed(ours):
    needed = {id for claim in ours.values() for id, _ in claim.needs}
    assert needed - set(ours) == set()
    assert {id for id, claim in ours.items() if claim.evidence == "assumed"} <= needed
    assert "colouring-np-complete" in dict(ours["hardness"].needs)


@pytest.mark.slow
def test_each_source_of_ours_is_in_the_bibliography_with_its_section(ours):
    for claim in ours.values():
        for each in read_source(claim.source):
            assert each.work, (claim.id, each.written)
            assert each.sections or not each.work.sections, (claim.id, each.written)


@pytest.mark.parametrize(
    ("source", "places"),
    [
        (f"{NOTES}, §5.1", ["§5.1"]),
        (f"{NOTES}, §3, Theorems 5 and 6", ["§3", "§5", "§6"]),
        (f"{NOTES}, Theorem 25, §31", []),
        (f'{NOTES}, Remark 9; {SLIDES}, "Attempt II"', ["§7", "Attempt II"]),
    ],
)
def test_a_source_is_read_for_its_sections(source, places):
    sections = [section for each in read_source(source) for section in each.sections]
    assert [section.names[0] for section in sections] == places


@pytest.mark.parametrize(
    "source",
    ["Murphy, Machine Learning", "Mitchell, Machine Learning in Practice", f"A reply to {NOTES}"],
)
def test_another_work_with_a_like_title_is_not_taken_for_one_of_ours(source):
    assert [each.work for each in read_source(source)] == [None]


@pytest.mark.parametrize(
    ("name", "docstring", "topic"),
    [
        ("a.test_vc_dimension", None, ("VC dimension", "")),
        ("test_dnf_by_occam", "It is hard.\n\nMore.", ("DNF by Occam", "It is hard.")),
        (
            "test_x",
            "Mistakes of Winnow\n\nIt errs seldom.",
            ("Mistakes of Winnow", "It errs seldom."),
        ),
        ("test_x", "Parities", ("Parities", "")),
    ],
)
def test_a_topic_has_a_title_that_a_reader_would_write(name, docstring, topic):
    assert topic_of(ModuleType(name, docstring)) == topic
