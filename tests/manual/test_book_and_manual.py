"""What the proof book and the manual both say, they say alike."""

import html
import re

import pytest
from folders import ROOT

from pacproofs.framework.book.bibliography import WORKS
from pacproofs.framework.book.citations import read_source
from pacproofs.framework.claims import Claim
from pacproofs.framework.discovery import defined_in_topics
from pacspec.logic import Theorem, axioms

TRUST, ERRATA, LECTURES = (
    (ROOT / "docs/reference" / name).read_text("utf-8")
    for name in ("trust.md", "errata.md", "lectures.md")
)
TRUSTED = (ROOT / "proofs/pacproofs/framework/book/templates/trusted.html").read_text("utf-8")


def plain(text):
    return " ".join(html.unescape(re.sub(r"</?code>|[`*]", "", text)).split())


def test_both_name_the_same_trusted_files():
    in_manual, in_book = (set(re.findall(r"(\w+\.py)[`<]", each)) for each in (TRUST, TRUSTED))
    assert "kernel.py" in in_book
    assert in_book == in_manual


def test_each_limit_in_the_book_is_the_manuals_word_for_word():
    limits = re.findall(r'<p class="limit">(.*?)</p>', TRUSTED, re.S)
    assert limits
    assert [each for each in map(plain, limits) if each not in plain(TRUST)] == []


def test_the_manual_names_every_axiom():
    theorems = [each for each in vars(axioms).values() if isinstance(each, Theorem)]
    names = {name for each in theorems for name in each.axioms}
    assert names
    assert {name for name in names if f"`{name}`" not in TRUST} == set()


def test_both_make_the_same_remarks_on_loose_wording():
    table = ERRATA.partition("## Loose wording")[2].partition("\n## ")[0]
    rows = [plain(line) for line in table.splitlines() if line.startswith("| ")][1:]
    assert rows == [
        plain(f"| {work.short}, {' | '.join(remark)} |")
        for work in WORKS
        for remark in work.loose_wording
    ]


@pytest.mark.slow
def test_each_claim_that_the_manual_lists_for_a_section_is_indexed_there():
    sources = {claim.id: claim.source for claim in defined_in_topics(Claim, in_claims=True)}
    tables = LECTURES.partition("## Named only")[0]
    rows = re.findall(r"^\| (?!opening)(.*?) \|.*\| (`[^|]*`) \|$", tables, re.M)
    assert len(rows) > 40
    for place, ids in rows:
        for id in re.findall("`(.*?)`", ids):
            cited = [each.title for one in read_source(sources[id]) for each in one.sections]
            assert any(f"{title} ".startswith(f"{place} ") for title in cited), (id, place)
