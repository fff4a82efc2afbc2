"""The manual builds strictly, into a site that is whole and needs no network."""

import re
import shutil
import subprocess
import sys
from html import unescape
from urllib.parse import unquote, urlsplit

import pytest
import typer
from folders import ROOT

import paccheck
import paclearn
import pacproofs
import pacspec
from paccheck.cli.commands import app

pytestmark = pytest.mark.slow


def build(source, site):
    command = [sys.executable, "-m", "sphinx", "--quiet", "--fail-on-warning", source, site]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def test_the_site_is_whole_and_offline(tmp_path):
    done = build(ROOT / "docs", tmp_path)
    assert done.returncode == 0, done.stderr
    pages = {page: page.read_text("utf-8") for page in tmp_path.rglob("*.html")}

    for page, text in pages.items():
        for tag, address in set(re.findall(r'<(\w+)\b[^<>]*? (?:href|src)="([^"#]+)', text)):
            parts = urlsplit(unescape(address))
            is_there = tag == "a" if parts.netloc else (page.parent / unquote(parts.path)).is_file()
            assert is_there, (page, address)

    for package in (pacspec, paclearn, paccheck, pacproofs):
        text = pages[tmp_path / "reference" / "api" / f"{package.__name__}.html"]
        assert [
            name for name in package.__all__ if f'id="{package.__name__}.{name}"' not in text
        ] == []

    sections = pages[tmp_path / "reference" / "commands.html"].split('<section id="pacspec-')[1:]
    described = {section.partition('"')[0]: section for section in sections}
    for name, command in typer.main.get_command(app).commands.items():
        flags = [flag for each in command.params for flag in each.opts if flag.startswith("-")]
        assert [flag for flag in flags if flag not in described[name]] == []


def test_each_kind_of_fault_fails_the_build(tmp_path):
    source = tmp_path / "docs"
    shutil.copytree(ROOT / "docs" / "_site", source / "_site")
    shutil.copy(ROOT / "docs" / "conf.py", source)
    (source / "examples").mkdir()
    (source / "index.md").write_text("# Start\n")
    (source / "stray.md").write_text(
        "# Stray\n\n[a](lost.md) [b](index.md#lost-anchor) [c](examples/lost.py)\n\n"
        "<!-- generated: paccheck.cli.commands app -->\n"
    )
    done = build(source, tmp_path / "site")
    assert done.returncode != 0
    for fault in (
        "not found: 'lost.md'",
        "'lost-anchor'",
        "not found: 'examples/lost.py'",
        "stray.md: WARNING: document isn't included",
        "commands.app has no docstring",
    ):
        assert fault in done.stderr
