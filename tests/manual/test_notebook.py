"""The lecture's notebook runs in a real kernel, and gives the results that its text describes."""

import base64
import io
import re

import nbformat
import pytest
from folders import ROOT
from matplotlib.image import imread


def stored():
    return nbformat.read(ROOT / "docs" / "lecture.ipynb", as_version=4)


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    """Each code cell's outputs, by its id."""
    from nbclient import NotebookClient  # The quick tests also run without the dev extra.

    notebook = stored()
    folder = {"metadata": {"path": str(tmp_path_factory.mktemp("notebook"))}}
    NotebookClient(notebook, startup_timeout=600, resources=folder).execute()
    return {cell.id: cell.outputs for cell in notebook.cells if cell.cell_type == "code"}


def test_it_is_stored_without_outputs():
    notebook = stored()
    nbformat.validate(notebook)
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells)


def test_its_claims_and_links_exist():
    text = "\n".join(cell.source for cell in stored().cells if cell.cell_type == "markdown")
    # Another test holds that page to the ledger.
    lectures = (ROOT / "docs" / "reference" / "lectures.md").read_text("utf-8")
    claims = re.findall(r"`[\w-]+`", " ".join(re.findall(r"^Claims?: .*", text, re.M)))
    links = re.findall(r"\]\(([^)]+)\)", text)
    assert claims
    assert links
    assert [claim for claim in claims if claim not in lectures] == []
    assert [link for link in links if not (ROOT / "docs" / link).exists()] == []


@pytest.mark.slow
def test_it_prints_what_its_text_says(outputs):
    def lines(cell):
        return "".join(output.text for output in outputs[cell]).splitlines()

    few, some, many = (float(line.split()[-1]) for line in lines("game"))
    assert 0.6 * 0.4 >= few > some > many > 0

    enough, hasty = lines("definition")
    assert enough.startswith("176 examples: holds")
    # By inclusion and exclusion, the chance that 20 draws miss one of the four rare points.
    missed = 4 * 0.89**20 - 6 * 0.78**20 + 4 * 0.67**20 - 0.56**20
    assert f"fails: failure probability {missed:.4f}" in hasty

    sizes = [tuple(map(int, re.findall(r"\d+", line))) for line in lines("size")]
    assert sizes == [(n, 2 ** (n - 1), 4 * (n - 1)) for n in (2, 4, 6, 8)]

    assert lines("elimination")[-1].endswith(": x1 ∧ ¬x3, with error 0")
    size, judgement = lines("conjunctions")
    assert size == "407 examples"
    assert judgement.startswith("holds")

    assert lines("reduction")[-1].endswith("True")
    assert lines("uncolourable") == ["None"]
    assert lines("distribute")[-1].endswith("True")
    assert lines("three-cnf")[-1].endswith("True")

    proper, improper = lines("final")
    assert re.fullmatch("Take II: fails.*a hypothesis lies outside the class", proper)
    assert re.match("final: +holds", improper)


@pytest.mark.slow
@pytest.mark.parametrize("cell", ["strips", "curve", "colouring"])
def test_a_picture_is_shown_once_and_is_not_blank(outputs, cell):
    (output,) = outputs[cell]
    pixels = imread(io.BytesIO(base64.b64decode(output.data["image/png"])))
    assert pixels[..., :3].std() > 0.05
