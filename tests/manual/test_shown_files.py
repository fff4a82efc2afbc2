"""A file that a page shows, under the comment `<!-- file: PATH -->`, is the file that runs."""

import re
import shutil
import subprocess
import sys

import pytest
from folders import EXAMPLES, ROOT

SHOWN = re.compile(r"^<!-- file: (\S+) -->\n```\w+\n(.*?)^```", re.M | re.S)
PAGES = {page: page.read_text("utf-8") for page in sorted((ROOT / "docs").rglob("*.md"))}


@pytest.mark.parametrize(
    "page",
    [page for page, text in PAGES.items() if "<!-- file:" in text],
    ids=lambda page: f"{page.parent.name}/{page.name}",
)
def test_a_shown_file_is_the_shipped_one(page):
    shown = SHOWN.findall(PAGES[page])
    assert len(shown) == PAGES[page].count("<!-- file:")
    for path, text in shown:
        assert text == (ROOT / path).read_text("utf-8"), path


@pytest.mark.slow
def test_the_edits_that_end_the_research_tutorial_do_what_it_says(tmp_path):
    folder = shutil.copytree(EXAMPLES / "research", tmp_path / "research")

    def compare_after(name, old, new):
        (folder / name).write_text((folder / name).read_text("utf-8").replace(old, new), "utf-8")
        command = [sys.executable, folder / "compare.py"]
        return subprocess.check_output(command, encoding="utf-8").splitlines()

    _, cautious = compare_after("cautious.py", "level=0", "level=lambda delta: delta")
    assert cautious.startswith("cautious: fails")
    assert cautious.endswith("at most 0.1 allowed")
    lines = compare_after("compare.py", '"0.99", (0,): "0.01"', '"0.9", (0,): "0.1"')
    assert ["holds on this instance" in line for line in lines] == [True, True]
