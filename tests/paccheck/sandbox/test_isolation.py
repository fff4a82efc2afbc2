"""The limits that only a fork on Linux has. test_portable.py tests those of every runner."""

import subprocess
import sys
from pathlib import Path

import pytest
from folders import ROOT
from sandbox_requests import LABELS, RIGHT, assert_mishap, request, run_file, soon, write

from paccheck.sandbox import Shape, open_learner, protocol

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks its workers")

MISHAPS = [
    ("sum(itertools.repeat(0))", "time", "CPU time (student.py, line 4)"),
    ("os.abort()", "crashed", "SIGABRT (student.py, line 4)"),
    ("os.kill(0, signal.SIGTERM)", "killed", "SIGTERM (student.py, line 4)"),
    ("os.kill(os.getpid(), 9)", "killed", "SIGKILL"),
    ("os.kill(os.getppid(), 9); time.sleep(9)", "killed", "was ended"),
    ("os.closerange(0, 99)", "crashed", "closed a file descriptor"),
    ("while True: os.write(1, b'x' * 99)", "output", "flood of output"),
    ("open('big', 'wb').truncate(2**30)", "output", "file of more than"),
    ("bytearray(2**31)", "memory", "out of memory (student.py, line 4)"),
    ("while True: os.fork() or time.sleep(99)", "memory", "child processes"),
]


@pytest.fixture(autouse=True)
def _forked(monkeypatch):
    monkeypatch.delenv("PACSPEC_RUNNER", raising=False)


@pytest.mark.slow
@pytest.mark.parametrize(("code", "status", "words"), MISHAPS)
def test_a_mishap_is_named_and_the_next_run_is_sound(tmp_path, code, status, words):
    assert_mishap(tmp_path, code, status, words)


@pytest.mark.parametrize(
    "message", [b'["returned", 0, "1", 0.0]', b'["returned", -1, "00000000", 0.0]', b"\x80\x04N."]
)
def test_a_malformed_result_is_refused(tmp_path, message):
    code = f"""
        import os, stat
        def learn(ex):
            for each in range(3, 30):
                if os.path.exists(f"/proc/self/fd/{{each}}"):
                    if stat.S_ISSOCK(os.fstat(each).st_mode):
                        os.write(each, {protocol.framed(message)!r})
            return {RIGHT}
    """
    assert "wrote to a file descriptor" in run_file(write(tmp_path, code)).cause


def leaver(folder, then):
    return write(
        folder,
        f"""
        import os, subprocess, time
        def learn(ex):
            child = subprocess.Popen(["sleep", "60"], start_new_session=True)
            with open({str(folder / "partial")!r}, "w") as file:
                print(child.pid, os.getpid(), os.getppid(), os.getcwd(), file=file)
            os.rename(file.name, {str(folder / "traces")!r})
            {then}
        """,
    )


def traces(folder):
    *pids, scratch = (folder / "traces").read_text().split(maxsplit=3)
    paths = [Path(scratch.strip()).parent, *(Path("/proc", pid) for pid in pids)]
    return [each for each in paths if each.exists()]


def test_nothing_is_left_behind(tmp_path):
    assert run_file(leaver(tmp_path, f"return {RIGHT}")).labels == LABELS
    assert not traces(tmp_path)


@pytest.mark.slow
def test_nothing_is_left_if_the_checker_is_killed(tmp_path):
    code = "import sys, sandbox_requests; sandbox_requests.run_file(sys.argv[1])"
    command = [sys.executable, "-c", code, leaver(tmp_path, "time.sleep(60)")]
    with subprocess.Popen(command, cwd=ROOT / "tests" / "support") as checker:
        assert soon((tmp_path / "traces").exists)
        assert len(traces(tmp_path)) == 4
        checker.kill()
    assert soon(lambda: not traces(tmp_path))


def process_ids(folder, setup, use, *, fresh=False):
    """The process of each of five runs of a learner that does `use`, as 32 labels."""
    code = f"{setup}\nimport os\ndef learn(ex):\n    {use}\n    pid = os.getpid()\n"
    code += "    return lambda x: pid >> x[0] & 1"
    points = [(bit,) for bit in range(32)]
    with open_learner(write(folder, code), Shape()) as loaded:
        results = [loaded.run(request(points, [0] * 32, fresh=fresh)) for _ in range(5)]
    assert [each.cause for each in results] == [""] * 5
    return {tuple(each.labels) for each in results}


TRACELESS = {
    "import math, random\nTABLE = {'a': [1]}": "print(math.log(TABLE['a'][0] + random.random()))",
    "import numpy as np\nG, A = np.random.default_rng(), np.ones(3)": "G.random() * A",
    "from dataclasses import dataclass\n@dataclass\nclass Box:\n    low: int": "Box(1).low += 1",
    "from collections import *\nfrom typing import *\nP = namedtuple('P', 'x')": "P(Counter())",
}
TRACES = {
    "count = 0": "global count; count += 1",
    "def note(seen=[]): seen.append(1)": "note()",
    "class Model:\n    seen = {}": "Model.seen['a'] = 1",
    "class Model: pass\nmodel = Model()": "model.fitted = True",
    "import itertools\nnumber = itertools.count().__next__": "number()",
    "import functools\n@functools.cache\ndef f(x): return x": "f(1)",
    "import numpy\nweights = [numpy.zeros(3)]": "weights[0][1] += 1",
    "names = {'a': 1}": "names['b'] = names.pop('a')",
    "first, second = [1], []": "second.append(first.pop())",
    "": "import math; math.seen = 1",
    "pass": "open('note', 'x')",
    "from decimal import getcontext": "getcontext().prec += 1",
    "import logging": "logging.getLogger('mine').level += 1",
    "import os": "os.environ['SEEN'] = '1'",
    "import numpy": "numpy.seterr(all='ignore')",
}


@pytest.mark.slow
@pytest.mark.parametrize(("setup", "use"), TRACELESS.items())
def test_runs_that_leave_no_trace_share_a_process(tmp_path, setup, use):
    assert len(process_ids(tmp_path, setup, use)) == 1


@pytest.mark.slow
@pytest.mark.parametrize(("setup", "use"), TRACES.items())
def test_a_run_that_leaves_a_trace_is_the_last_of_its_process(tmp_path, setup, use):
    assert len(process_ids(tmp_path, setup, use)) == 5


def test_confirming_runs_never_share_a_process(tmp_path):
    assert len(process_ids(tmp_path, "", "ex()", fresh=True)) == 5


@pytest.mark.parametrize("handler", [f"return {RIGHT}", "raise ValueError", "while True: pass"])
def test_a_run_that_draws_too_much_is_cut_off_whatever_it_catches(tmp_path, handler):
    code = f"def learn(ex):\n    try:\n        while True: ex()\n    except:\n        {handler}"
    result = run_file(write(tmp_path, code))
    assert (result.status, result.draws, result.cause[-7:]) == ("draws", 1000, "line 3)")
