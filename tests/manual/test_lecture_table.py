"""The table of the lectures and the page of errata say what the code and the ledger do."""

import pkgutil
import re

import pytest
from folders import ROOT

from pacproofs.framework.claims import Claim
from pacproofs.framework.discovery import defined_in_topics

DOCS = ROOT / "docs" / "reference"
TABLE, ERRATA_PAGE = ((DOCS / name).read_text("utf-8") for name in ("lectures.md", "errata.md"))

CLAIMS = {claim.id: claim for claim in defined_in_topics(Claim, in_claims=True)}
ERRATA = sorted(name for name in CLAIMS if name.startswith("erratum-"))


def names_in(text):
    """What stands in backticks with no space: code if it has a dot, and otherwise a claim's id."""
    return set(re.findall(r"`([^`\s]+)`", text)) - {"witness"}


NAMES = names_in(TABLE) | names_in(ERRATA_PAGE)


def test_every_id_on_the_pages_is_a_claim():
    assert {name for name in NAMES if "." not in name} - set(CLAIMS) == set()


@pytest.mark.parametrize("name", sorted(name for name in NAMES if "." in name))
def test_the_code_on_the_pages_exists(name):
    assert pkgutil.resolve_name(name) is not None


def test_every_claim_has_a_row_in_the_table():
    rows = "\n".join(line for line in TABLE.splitlines() if line.startswith("|"))
    assert set(CLAIMS) - names_in(rows) == set()


def test_every_section_of_the_notes_has_a_row():
    sections = set(re.findall(r"^\| §([\d.]+) ", TABLE, re.MULTILINE))
    assert sections == {"1", "2", "3", "3.1", "3.2", "4", "5", "5.1", "6", "7"}


@pytest.mark.parametrize("name", ERRATA)
def test_an_erratum_is_corrected_by_claims_and_stands_on_the_page_as_computed(name):
    erratum = CLAIMS[name].establish().details["erratum"]
    corrections = set(erratum["corrected_by"])
    assert corrections
    assert corrections - (set(CLAIMS) - set(ERRATA)) == set()
    (section,) = (each for each in ERRATA_PAGE.split("\n## ") if name in names_in(each))
    assert names_in(section) == {name, *corrections}
    for part in ("printed", "counterexample", "correction"):
        assert erratum[part] in " ".join(section.split())
