"""Long work draws a bar on a terminal, and writes nothing extra anywhere else."""

import io
import sys

import pytest
from folders import ROOT

from paccheck import progress
from paccheck.cli import main
from paccheck.progress import advance, bar, bars_on_a_terminal, track


class Screen(io.StringIO):
    is_terminal = True

    def isatty(self):
        return self.is_terminal


@pytest.fixture
def open_screen(monkeypatch):
    """pytest puts its own stream back before a test starts, so the test must call this."""

    def open_screen():
        monkeypatch.setattr(progress, "DELAY", 0)
        monkeypatch.setattr(sys, "stderr", Screen())
        return sys.stderr

    return open_screen


def test_only_the_outer_of_two_bars_is_drawn_and_advanced(open_screen, monkeypatch):
    screen, steps = open_screen(), []
    monkeypatch.setattr("tqdm.tqdm.update", lambda drawn: steps.append(drawn.desc))
    with bars_on_a_terminal():
        for _ in track("ab", "outer"):
            with bar("inner"):
                advance()
    assert steps == ["outer", "outer"]
    assert "0/2" in screen.getvalue()
    assert "inner" not in screen.getvalue()


def test_a_bar_is_erased_when_the_work_stops_early_and_the_next_is_drawn(open_screen):
    screen = open_screen()
    with bars_on_a_terminal():
        for _ in track("ab", "first"):
            break
        assert screen.getvalue().split("\r")[-2].isspace()
        assert list(track("ab", "second")) == ["a", "b"]
    assert "second" in screen.getvalue()


def test_the_library_draws_no_bar(open_screen):
    screen = open_screen()
    assert list(track("ab", "work")) == ["a", "b"]
    assert screen.getvalue() == ""


@pytest.mark.parametrize("is_terminal", [True, False])
def test_grade_counts_students_by_a_bar_or_by_lines(open_screen, tmp_path, is_terminal):
    rubric = 'title = "T"\n[[question]]\nid = "q"\nkind = "value"\npoints = 1\nanswer = 4\n'
    (tmp_path / "rubric.toml").write_text(rubric)
    (tmp_path / "all" / "s0").mkdir(parents=True)
    (tmp_path / "all" / "s0" / "answers.toml").write_text("q = 4")
    screen = open_screen()
    screen.is_terminal = is_terminal
    paths = [str(tmp_path / each) for each in ("rubric.toml", "all", "out")]
    assert main(["grade", *paths[:2], "--out", paths[2], "--jobs", "1"]) == 0
    assert ("students marked" in screen.getvalue()) == is_terminal
    assert ("[1/1] s0" in screen.getvalue()) != is_terminal


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "words"), [("prove", "proof steps tried"), ("check", "searching")]
)
def test_judging_a_learner_draws_a_bar(open_screen, command, words):
    screen = open_screen()
    assert main([command, str(ROOT / "docs/examples/patient.py"), "--class", "conjunctions"]) == 0
    assert words in screen.getvalue()
