"""Every example in the manual runs, and prints what the manual shows."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from folders import EXAMPLES, ROOT

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(set(DOCS.rglob("*.md")) - set(EXAMPLES.rglob("*.md")))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def name_of(page):
    return page.relative_to(ROOT).as_posix().removeprefix("docs/")


def pages_with(language):
    return [pytest.param(page, id=name_of(page)) for page in PAGES if blocks(page, language)]


def run_example(command, expected):
    """Of the proofs, run only the claims that the page shows: `make test` runs them all itself."""
    words = shlex.split(command)
    if words[:2] == ["pytest", "proofs/"] and "-k" not in words:
        words += ["-k", " or ".join(re.findall(r"^(\w+-[\w-]+)  ", expected, re.M))]
    return subprocess.run(words, capture_output=True, encoding="utf-8-sig")


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    for folder in ("docs", "spec", "impl", "proofs"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")


@pytest.mark.slow
@pytest.mark.usefixtures("checkout")
@pytest.mark.parametrize("page", pages_with("pycon"))
def test_python_examples(page):
    text = "\n".join(blocks(page, "pycon"))
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    result = doctest.DocTestRunner(optionflags=FLAGS).run(examples)
    assert result.attempted > 0
    assert result.failed == 0


@pytest.mark.slow
@pytest.mark.usefixtures("checkout")
@pytest.mark.parametrize("page", pages_with("console"))
def test_command_examples(page):
    for block in blocks(page, "console"):
        for session in re.split(r"^\$ ", block, flags=re.M)[1:]:
            command, _, expected = session.replace("\\\n", "").partition("\n")
            done = run_example(command, expected)
            printed = done.stdout if done.returncode in (0, 1, 3) else done.stderr
            expected = expected.replace("\n...\n", "...\n")  # It may stand for no line at all.
            assert doctest.OutputChecker().check_output(expected, printed, FLAGS), (
                f"$ {command}\n{done.stdout}{done.stderr}"
            )


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
