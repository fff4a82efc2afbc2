"""`pacspec bound`, and what every command shares: exit statuses, JSON and plain messages."""

import json
import os
import subprocess
import sys

import pytest
import typer
from folders import EXAMPLES

from paccheck.cli import main

OWN_PROBLEM = """
from dataclasses import replace
from paclearn import PROBLEMS
print("loading")
base = PROBLEMS["conjunctions"]
MINE = replace(base, concepts=replace(base.concepts, name="mine"), bounds=base.bounds[:1])
BROKEN = replace(base, learner=replace(base.learner, step=lambda state, example: 1 / 0))
"""


def run(capsys, line):
    status = main([*line.split(), "--json"])
    return status, json.loads(capsys.readouterr().out)


@pytest.mark.parametrize(
    ("arguments", "bounds"),
    [
        (
            "--class rectangles --epsilon 0.1 --delta 0.05",
            {"textbook": 176, "exact": 76, "vc": 2461},
        ),
        (
            "--class conjunctions -n 10 --epsilon 1/10 --delta 5e-2",
            {"textbook": 1199, "occam": 140, "vc": 5831},
        ),
        ("--hypotheses 59049 --epsilon 0.1 --delta 0.02", {"occam": 149}),
    ],
)
def test_known_bounds(capsys, arguments, bounds):
    status, answer = run(capsys, f"bound {arguments}")
    assert (status, answer["bounds"]) == (0, bounds)


def test_huge_n_is_answered(capsys):
    _, answer = run(capsys, "bound --class 3-cnf -n 1000000000 --epsilon 0.5 --delta 0.5")
    assert answer["bounds"]["occam"] == pytest.approx(16e27 * 0.6931471805599453)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        *[
            (f"--class rectangles --delta 0.1 --epsilon {value}", "epsilon")
            for value in ("0", "1", "-0.1", "nan", "inf", "1/0", "1/2/3", "abc", "1_0")
        ],
        ("--class rectangles --delta 1e-999999999 --epsilon 0.1", "limit"),
        ("--class rectangles --epsilon 0.1", "--delta"),
        *[
            (f"{rest} --epsilon 0.1 --delta 0.1", cause)
            for rest, cause in [
                ("", "exactly one"),
                ("--class rectangles --hypotheses 3", "exactly one"),
                ("--class conjunctions", "needs -n"),
                ("--class conjunctions -n 0", "at least 1"),
                ("--class 3-cnf -n 1e100", "limit"),
                ("--class rectangles -n 3", "only n = 2"),
                ("--hypotheses 2.5", "whole number"),
                ("--class squares", "conjunctions"),
                ("--class absent.py:X", "no file"),
                ("--colour", "--colour"),
            ]
        ],
    ],
)
def test_bad_input_gets_one_message(capsys, arguments, cause):
    assert main(["bound", *arguments.split(), "--json"]) == 2
    printed = capsys.readouterr()
    assert cause in json.loads(printed.out)["error"]
    assert printed.err.count("\n") == 1


def test_own_problem(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "own.py").write_text(OWN_PROBLEM)
    (tmp_path / "t.csv").write_text("1,0,1\n0,0,0\n")
    _, answer = run(capsys, "bound --class own.py:MINE -n 10 --epsilon 0.1 --delta 0.05")
    assert answer["bounds"] == {"textbook": 1199}
    assert run(capsys, "learn t.csv --class own.py:MINE")[1]["hypothesis"] == "x1 ∧ ¬x2"
    assert "ZeroDivisionError" in run(capsys, "learn t.csv --class own.py:BROKEN")[1]["error"]
    assert "no paclearn.Problem" in run(capsys, "learn t.csv --class own.py:PROBLEMS")[1]["error"]


def test_users_text_stays_text(capsys, tmp_path):
    (tmp_path / "t.csv").write_text("[red]a\x1b[2J,label\n1,1\n0,0\n")
    assert main(["learn", str(tmp_path / "t.csv"), "--class", "conjunctions"]) == 0
    assert "hypothesis: [red]a\\x1b[2J\n" in capsys.readouterr().out


def test_version_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "paccheck", "--version"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert done.stdout.startswith("pacspec 0.")
    assert "sympy" not in done.stderr
    assert "numpy" not in done.stderr


def command_raising(failure, monkeypatch):
    def read_rubric(path):
        raise failure

    monkeypatch.setattr("paccheck.grading.rubrics.read_rubric", read_rubric)
    return ["gradescope", "rubric.toml", "--json"]


@pytest.mark.parametrize(
    "failure", [KeyError("a"), EOFError(), typer.Abort(), SystemExit(1), MemoryError()], ids=repr
)
def test_a_fault_of_ours_is_no_refutation(capsys, monkeypatch, failure):
    assert main(command_raising(failure, monkeypatch)) == 70
    printed = capsys.readouterr()
    assert json.loads(printed.out)["error"].startswith("this is a fault in pacspec")
    assert "in read_rubric" in printed.err


def test_ctrl_c_gives_130(capsys, monkeypatch):
    assert main(command_raising(KeyboardInterrupt(), monkeypatch)) == 130
    assert json.loads(capsys.readouterr().out) == {"error": "interrupted"}


def run_after(setup, **options):
    code = f"import sys\n{setup}\nfrom paccheck.cli import main\nsys.exit(main())"
    command = [sys.executable, "-c", code, "--version"]
    return subprocess.run(command, stderr=subprocess.PIPE, text=True, check=False, **options)


def test_a_failure_while_importing_is_our_fault():
    done = run_after("sys.modules['typer'] = None")
    assert (done.returncode, "fault in pacspec" in done.stderr) == (70, True)


def test_a_closed_pipe_is_no_refutation():
    reading, writing = os.pipe()
    os.close(reading)
    done = run_after("", stdout=writing)
    assert (done.returncode, "a pipe was closed" in done.stderr) == (70, True)
    os.close(writing)


def test_ctrl_c_gives_130_even_if_a_library_swallows_it():
    setup = (
        "import importlib.metadata, signal\n"
        "def version(name):\n"
        "    try: signal.raise_signal(signal.SIGINT)\n"
        "    except KeyboardInterrupt: return '0'\n"
        "importlib.metadata.version = version"
    )
    assert run_after(setup).returncode == 130


@pytest.mark.skipif(sys.platform == "win32", reason="it has no /dev/zero")
@pytest.mark.slow
def test_an_endless_file_is_refused(capsys, tmp_path):
    rubric = str(EXAMPLES / "course" / "rubric.toml")
    for name in ("review.csv", "rubric.toml"):
        (tmp_path / name).symlink_to("/dev/zero")
    for words in (
        ["self-check", "/dev/zero", "."],
        ["self-check", rubric, "/dev/zero"],
        ["check", "/dev/zero", "--class", "conjunctions"],
        ["handout", rubric, "--out", str(tmp_path)],
        ["grade", rubric, str(EXAMPLES / "course" / "cohort"), "--out", str(tmp_path)],
    ):
        assert main(words) == 2, words
        assert capsys.readouterr().err.count("\n") == 1
