"""`pacspec prove` and `paccheck.prove`: the three verdicts, the options, and the records."""

import json
import math
import runpy

import nbformat
import pytest
from courses import HASTY, PATIENT, write
from folders import EXAMPLES

import paccheck
from paccheck.cli import main

pytestmark = pytest.mark.slow
QUICK = ["--claims", "n=1:2", "--claims", "epsilon=0.1:0.4", "--claims", "delta=0.01:0.3"]
WITH_A_MASK = PATIENT.replace("x, y = ex()", "x, y = ex()\n        mask = 1 << n")


@pytest.fixture
def prove(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(source, *options, name="mine.py"):
        write(tmp_path, {name: source})
        status = main(["prove", name, "--class", "conjunctions", "--json", *QUICK, *options])
        return status, json.loads(capsys.readouterr().out)

    return run


def test_proved(prove):
    status, said = prove(PATIENT)
    assert (status, said["verdict"], said["reason"], said["line"]) == (0, "proved", None, None)
    assert said["statement"].startswith("for every n, target, distribution and 0 < ε, δ < 1/2")
    assert "(2n/ε) ln(2n/δ)" in said["bound"]
    assert said["assumptions"] == ["exact arithmetic", "no limit on memory"]
    assert said["invariants"][0] == {
        "place": "mine.py, line 8",
        "line": 8,
        "text": "`(i, 0) in kept` is true exactly when no positive example so far has x[i] = 1",
    }


def test_refuted(prove, tmp_path):
    status, said = prove(HASTY, "--save", "saved.json")
    assert (status, said["verdict"], said["reason"]) == (1, "refuted", "not-pac")
    assert (said["statement"], said["invariants"]) == (None, [])
    assert paccheck.replay(tmp_path / "saved.json").refuted


def test_undecided(prove):
    status, said = prove(WITH_A_MASK)
    assert (status, said["verdict"], said["line"]) == (3, "undecided", 10)
    assert "subset" in said["reason"]
    assert said["tried"]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (["--oracle", "positive-only"], "only a definition with the oracle EX"),
        (["--require", "consistent"], "`consistent` is required too"),
        (["--definition", "slides-1"], "not shown to be at most a polynomial in 1/ε, 1/δ"),
    ],
)
def test_a_proof_says_nothing_of_other_demands(prove, options, reason):
    status, said = prove(PATIENT, *options)
    assert (status, said["verdict"]) == (3, "undecided")
    assert reason in said["reason"]


@pytest.mark.parametrize("definition", ["take-1", "take-2", "slides-2"])
def test_other_definitions(prove, definition):
    status, said = prove(PATIENT, "--definition", definition, "--require", "proper")
    assert (status, said["definition"]) == (0, definition)


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        (PATIENT.replace("epsilon", "tolerance"), [], "`tolerance`"),
        (PATIENT.replace("delta):", "delta, size):"), ["--definition", "take-1"], "`size`"),
        (PATIENT, ["--invariant", "kept is"], "not a Python expression"),
        (PATIENT, ["--ledger", "mine.py"], "will not write"),
        (PATIENT, ["--require", "speed"], "cannot be required"),
    ],
)
def test_bad_usage(prove, source, options, message):
    status, said = prove(source, *options)
    assert status == 2
    assert message in said["error"]


def test_the_file_does_not_run_in_our_process(prove, monkeypatch):
    monkeypatch.setattr(math, "MARK", [], raising=False)
    assert prove(PATIENT + "math.MARK.append(1)\n")[0] != 0
    assert math.MARK == []


def test_a_fault_in_the_translation_is_caught_where_it_shows_at_once(prove, monkeypatch):
    from paccheck.proving import files

    source_of, right = files.source_of, EXAMPLES / "patient.py"
    monkeypatch.setattr("paccheck.proving.calling.source_of", lambda _: source_of(right))
    status, said = prove(PATIENT.replace("all(", "not all("))
    assert (status, said["verdict"], said["statement"]) == (1, "refuted", None)


def test_records(prove, tmp_path):
    options = "--ledger", "out/ledger.json", "--export", "smt", "--book", "book"
    assert prove(PATIENT + "# <b>\n", *options, "--second-solver")[0] == 0
    (entry,) = json.loads((tmp_path / "out" / "ledger.json").read_text("utf-8"))["claims"]
    assert (entry["id"], entry["evidence"], entry["code"]) == ("mine-pac", "proved", ["mine.py"])
    assert entry["solvers"] == ["z3", "cvc5"]
    assert entry["scope"].endswith("assuming: exact arithmetic, no limit on memory")
    assert entry["obligations"] == sorted(each.name for each in (tmp_path / "smt").iterdir())
    page = (tmp_path / "book" / "claim-mine-pac.html").read_text("utf-8")
    assert all(each in page for each in ("The invariants", "def learn", "# &lt;b&gt;"))

    assert prove(HASTY, *options)[0] == 1
    (entry,) = json.loads((tmp_path / "out" / "ledger.json").read_text("utf-8"))["claims"]
    assert (entry["evidence"], entry["holds"]) == ("none", False)
    assert "Not established" in (tmp_path / "book" / "claim-mine-pac.html").read_text("utf-8")


def test_a_second_solver_that_does_not_confirm(prove, monkeypatch):
    monkeypatch.setattr("pacproofs.framework.second_solver.second_opinion", lambda _: "unknown")
    status, said = prove(PATIENT, "--second-solver")
    assert status == 3
    assert "cvc5 answers unknown" in said["reason"]


def test_a_notebook_names_its_cells(prove):
    def notebook(source):
        cells = map(nbformat.v4.new_code_cell, ["%matplotlib inline", *source.split("\n\n\n")])
        return nbformat.writes(nbformat.v4.new_notebook(cells=list(cells)))

    _, said = prove(notebook(PATIENT), "--book", "book", name="mine.ipynb")
    assert said["invariants"][0]["place"] == "mine.ipynb, line 3 of cell 3"
    _, said = prove(notebook(WITH_A_MASK), name="mine.ipynb")
    assert (said["place"], said["line"]) == ("mine.ipynb, line 5 of cell 3", 5)


def test_a_helper_module(prove, tmp_path):
    source = PATIENT.replace("import math", "from helper import math, bits").replace(
        "(0, 1)", "bits"
    )
    write(tmp_path, {"helper.py": "import math\nbits = (0, 1)"})
    assert prove(source)[0] == 0
    write(tmp_path, {"helper.py": "import math\nbits = (1,)"})
    assert prove(source)[0] == 1


def test_a_supplied_invariant(prove):
    source = (EXAMPLES / "two_phases.py").read_text("utf-8")
    hint = "h is None or all(p[i] == h[i] for p, y in drawn if y == 1 for i in range(n))"
    wrong = ["h is None", "nothing > 0", "__import__('os')"]
    status, said = prove(source, *(f"--invariant={each}" for each in (hint, *wrong)))
    assert status == 0
    assert f"`{hint}`" in [each["text"] for each in said["invariants"]]
    assert [each.split("`")[1] for each in said["notes"]] == wrong


def test_the_search_is_stopped(prove, monkeypatch):
    monkeypatch.setattr("paccheck.proving.limits.MOST_SECONDS", 0.5)
    doubling = (
        "    t = (1,)\n    for a in range(6):\n        for b in range(6):\n            t = (t, t)\n"
    )
    source = PATIENT.replace(
        "    kept = {(i, bit) for i in range(n)",
        doubling + "    kept = {(i, bit) for i in range(n)",
    )
    status, said = prove(source)
    assert status == 3
    assert "stopped after 0.5 s" in said["reason"]


def test_an_overflow_at_a_large_n_is_noted(prove):
    status, said = prove(
        PATIENT.replace("2 * n / epsilon * math.log(2 * n /", "1 / epsilon * math.log(4**n /")
    )
    assert (status, said["notes"]) == (
        0,
        ["its floats overflow at n = 1000, and exact arithmetic does not"],
    )


def learn_intervals(ex, epsilon, delta):
    seen = [ex() for _ in range(math.ceil(2 / epsilon * math.log(2 / delta)))]
    positives = [x[0] for x, y in seen if y]
    return lambda x: bool(positives) and min(positives) <= x[0] <= max(positives)


def test_a_callable():
    decision = paccheck.prove(learn_intervals, "intervals")
    assert (decision.verdict, decision.proved, decision.refuted) == ("proved", True, False)
    assert str(decision).startswith("proved: a PAC learner for intervals (final)\n")
    with pytest.raises(TypeError, match="neither true nor false"):
        bool(decision)


def test_the_sample_size_beside_a_callable_counts(tmp_path):
    source = """
def sample_size(): return 1
def learn(sample):
    return lambda x: any(p[0] <= x[0] for p, y in sample if y) and any(
        p[0] >= x[0] for p, y in sample if y
    )
"""
    learn = runpy.run_path(write(tmp_path, {"one.py": source}) / "one.py")["learn"]
    assert paccheck.prove(learn, "intervals").verdict == "refuted"


def test_a_book_warns_of_a_missing_sentence(prove, monkeypatch):
    monkeypatch.setattr("pacproofs.framework.sentences.description_of", lambda _: "")
    with pytest.warns(UserWarning, match="has no sentence"):
        assert prove(PATIENT, "--book", "book")[0] == 0
