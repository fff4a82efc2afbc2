"""The page of public lemmas names only lemmas that exist, and its example stays short."""

import importlib
import inspect
import re

import pytest
from folders import EXAMPLES, ROOT

from pacproofs.foundations.measure import CHANCE
from pacproofs.geometry import rectangles
from pacspec.logic import Theorem

PAGE = (ROOT / "docs" / "reference" / "library.md").read_text("utf-8")
SECTIONS = re.findall(r"^### `([\w.]+)`\n(.*?)(?=^#|\Z)", PAGE, re.M | re.S)
LEMMAS = [
    (module, name) for module, text in SECTIONS for name in re.findall(r"^\| `(\w+)`", text, re.M)
]
ARGUMENTS = {
    "measure": CHANCE,
    "shape": rectangles.PROOF.learner.shape,
    "learner": rectangles.PROOF.learner,
}


def test_every_row_of_lemmas_is_read():
    assert len(LEMMAS) == PAGE.partition("\n## Lemmas\n")[2].count("\n| `") > 0


@pytest.mark.slow
@pytest.mark.parametrize(("module", "name"), LEMMAS)
def test_each_lemma_exists_and_is_proved(module, name):
    lemma = getattr(importlib.import_module(f"pacproofs.{module}"), name)
    arguments = [ARGUMENTS[each] for each in inspect.signature(lemma).parameters]
    assert isinstance(lemma(*arguments), Theorem)


def test_each_term_exists():
    table = PAGE.partition("\n## Terms\n")[2].partition("\n## ")[0]
    modules = [
        importlib.import_module(f"pacspec.logic.{each}") for each in ("binomials", "expressions")
    ]
    names = re.findall(r"`(\w+)\(", table)
    assert names
    assert [name for name in names if not any(hasattr(each, name) for each in modules)] == []


def test_the_example_has_under_30_lines():
    example = EXAMPLES / "extending" / "test_uniform_convergence.py"
    assert len(example.read_text("utf-8").splitlines()) < 30
