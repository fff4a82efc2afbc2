"""What makes our own claims run quickly never changes which of them run, or what they show."""

import itertools
import json
import os
import shutil
import signal
import subprocess
import sys
import time
import warnings
from pathlib import Path

import pytest
import z3
from folders import ROOT

import pacproofs
from pacproofs import proved
from pacproofs.framework.claims import Claim
from pacproofs.framework.discovery import defined_in_topics
from pacproofs.framework.entries import establish
from pacproofs.framework.selection import ids_in
from pacproofs.framework.workers import working_ahead
from pacspec.logic import (
    BOOL,
    INT,
    ProofError,
    all_of,
    exists,
    for_all,
    implies,
    prove,
    variables,
    within,
)
from pacspec.logic.kernel import NotProvedError
from pacspec.logic.solver import trying_quickly_first
from pacspec.logic.terms import Symbol
from pacspec.logic.vocabulary import i, j, n

forks = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has workers")

CLAIM = '@proved("one")\ndef one(): ...\n'


@pytest.mark.slow
def test_the_text_of_our_modules_gives_the_id_of_each_claim():
    modules = Path(pacproofs.__file__).parent.rglob("test_*.py")
    read = [each for module in modules for each in ids_in(module)]
    assert sorted(read) == sorted(each.id for each in defined_in_topics(Claim, in_claims=True))


@pytest.mark.parametrize(
    "more",
    [
        "@proved(NAME)\ndef two(): ...",
        '@proved(f"two-{k}")\ndef two(): ...',
        '@erratum("two")\ndef two(): ...',
        'def two(): ...\nTWO = proved("two")(two)',
        'ALL = [proved(each)(lambda: None) for each in "ab"]',
        'if True:\n    @proved("two")\n    def two(): ...',
        'class Holder:\n    def two(self): ...\nTWO = proved("two")(Holder.two)',
        "def test_plain(): ...",
        "class TestPlain: ...",
        "from elsewhere import test_plain",
        "from elsewhere import *",
        "pytestmark = pytest.mark.slow",
        "def broken(:",
    ],
)
def test_a_module_that_might_hold_more_than_its_text_shows_is_imported(tmp_path, more):
    module = tmp_path / "test_some.py"
    module.write_text(CLAIM, "utf-8")
    assert ids_in(module) == ["one"]
    module.write_text(CLAIM + more, "utf-8")
    assert ids_in(module) is None


def run_pytest(folder, *options):
    command = [sys.executable, "-m", "pytest", "proofs", "-q", *options]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")


HEADER = "import os, time\nfrom pacproofs.framework.claims import checked, require\n"


def claim(name, body="pass"):
    return (
        f"@checked('{name}', 'witness')\ndef {name}():\n    {body}\n    return str(os.getpid())\n"
    )


@pytest.fixture
def project(tmp_path):
    """Our machinery, with ten small claims for each worker in place of ours."""
    ours = shutil.ignore_patterns("test_*.py", "__pycache__")
    shutil.copytree(ROOT / "proofs", tmp_path / "proofs", ignore=ours)
    (tmp_path / "pytest.ini").write_text("[pytest]\npythonpath = proofs\n", "utf-8")

    def write(topic, *more):
        claims = "".join([*(claim(f"{topic}{k}") for k in range(10)), *more])
        (tmp_path / f"proofs/pacproofs/{topic}/test_some.py").write_text(HEADER + claims, "utf-8")

    write("geometry")
    write("vc")
    return write


@pytest.mark.slow
@pytest.mark.parametrize(
    ("keyword", "selected"),
    [("VC3", 1), ("vc3 or(geometry4)", 2), ("some and 7", 2), ("not vc", 10), ("proofs", 20)],
)
def test_a_keyword_selects_what_it_would_if_all_were_imported(project, tmp_path, keyword, selected):
    done = run_pytest(tmp_path, "-k", keyword, "--collect-only")
    assert done.stdout.count("::") == selected, done.stdout
    assert selected == 20 or f"({20 - selected} deselected)" in done.stdout


@pytest.mark.slow
def test_a_module_is_imported_only_if_a_keyword_may_select_from_it(project, tmp_path):
    project("vc", "import a_missing_module\n")
    assert run_pytest(tmp_path, "-k", "geometry3", "--collect-only").returncode == 0
    assert "a_missing_module" in run_pytest(tmp_path, "-k", "vc3", "--collect-only").stdout


has_two_cores = pytest.mark.skipif(
    sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="there are no workers"
)


@pytest.mark.slow
@has_two_cores
def test_workers_keep_the_order_and_report_a_failure_as_one_process_does(project, tmp_path):
    project("geometry", claim("wrong", "require(False, 'it is not so')"))
    ledgers, processes = [], []
    for options in ((), ("--durations=1",)):
        assert run_pytest(tmp_path, "--ledger=ledger.json", *options).returncode == 1
        ledgers.append(json.loads((tmp_path / "ledger.json").read_bytes())["claims"])
        processes.append({each.pop("scope") for each in ledgers[-1]} - {""})
    assert ledgers[0] == ledgers[1]
    assert [each["id"] for each in ledgers[0] if not each["holds"]] == ["wrong"]
    assert list(map(len, processes)) == [2, 1]


@pytest.mark.slow
@has_two_cores
def test_ctrl_c_ends_the_workers_too(project, tmp_path):
    project("vc", claim("endless", "open('began', 'w').write(str(os.getpid())); time.sleep(600)"))
    began = tmp_path / "began"
    with subprocess.Popen(
        [sys.executable, "-m", "pytest", "proofs"],
        cwd=tmp_path,
        stdout=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        while run.poll() is None and not (began.exists() and began.read_text()):
            time.sleep(0.05)
        run.send_signal(signal.SIGINT)
        assert run.wait() == pytest.ExitCode.INTERRUPTED
    with pytest.raises(ProcessLookupError):
        os.kill(int(began.read_text()), 0)


@forks
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_job_that_raises_warns_or_dies_is_left_to_the_caller():
    first = {"raises": lambda: 1 / 0, "warns": lambda: warnings.warn("!", stacklevel=1) or 1}
    second = {"before": lambda: 2, "dies": lambda: os._exit(1), "after": lambda: 3}
    with working_ahead([{**first, "fine": lambda: 4}, second]) as result_of:
        found = {name: result_of(name) for name in (*second, *first, "fine", "unknown")}
    assert {name: each for name, each in found.items() if each} == {"before": 2, "fine": 4}


@forks
def test_the_first_jobs_run_once_and_before_the_workers():
    done = []
    first = {"shared": lambda: done.append(1) or os.getpid(), "raises": lambda: 1 / 0}
    with working_ahead([{"a": done.copy}, {"b": done.copy}], first) as result_of:
        found = [result_of(name) for name in ("a", "shared", "raises", "b")]
    assert found == [[1], os.getpid(), None, [1]]
    assert done == [1]


def test_a_quick_try_keeps_no_fact_of_an_earlier_one():
    f = Symbol("f", (INT,), INT)
    with trying_quickly_first(z3.Context()):
        prove(implies(f(i) > 0, f(i) >= 1))
        for goal in (f(i) > 0, f(i) < 1, i < i):
            with pytest.raises(NotProvedError, match="does not follow"):
                prove(goal)


def test_what_a_quick_try_misses_goes_to_the_full_solver():
    holes = variables("a b c d e f", INT)
    apart = (one != other for one, other in itertools.combinations(holes, 2))
    goal = ~all_of(*(within(each, 5) for each in holes), *apart)
    with pytest.raises(NotProvedError, match="gave up"):
        prove(goal, is_a_guess=True)
    with trying_quickly_first(z3.Context()):
        assert prove(goal).formula is goal


def test_premises_that_contradict_only_under_their_quantifiers_fail_a_claim():
    holds = Symbol("holds", (INT,), BOOL)
    theorem = prove(implies(for_all(i, holds(i)), for_all(j, ~holds(j)), n == 7))
    with pytest.raises(ProofError, match="the premises contradict each other"):
        establish(proved("vacuous")(lambda: theorem), export=None, second_solver=False)


def test_a_contradiction_that_a_quick_try_misses_fails_a_claim():
    bounded = for_all(i, exists(j, (i < j) & (j < n)))
    with pytest.raises(NotProvedError):
        prove(~bounded, is_a_guess=True)
    theorem = prove(implies(bounded, n == 7))
    with pytest.raises(ProofError, match="the premises contradict each other"):
        establish(proved("vacuous")(lambda: theorem), export=None, second_solver=False)
