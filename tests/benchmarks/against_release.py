"""Time `check` and the proofs beside an earlier commit, in one run. It needs Linux.

Usage: python tests/benchmarks/against_release.py [--release COMMIT] [--repeats N] [WORD ...]

Both versions use this Python and its libraries, take turns, and check the very same learner files.
CPU time is user and system time, with that of every child. Each figure is a median, after one run
that is not counted and leaves the bytecode compiled. A WORD picks the jobs whose name holds it.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import tomllib
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
RIGHT_LEARNERS = [
    ("docs/examples/patient.py", "conjunctions"),
    ("tests/zoo/textbook_conjunctions.py:learn", "conjunctions"),
    ("tests/zoo/valid_from_samples.py:learn", "conjunctions"),
    ("tests/zoo/textbook_rectangles.py:learn", "rectangles"),
    ("tests/zoo/valid_formulas.py:fewer_literals", "disjunctions"),
]
THEOREMS = ["conjunctions-occam", "rectangles-pac", "conjunctions-pac"]
"""`-k` takes every claim whose id holds the word, so the last picks four today, and two then."""


class Job(NamedTuple):
    name: str
    arguments: list[str]
    target: float
    """The most CPU time that is wanted, as a multiple of the release's."""
    is_on_one_core: bool = False


JOBS = [
    *(
        Job(f"check {file}", ["paccheck", "check", str(ROOT / file), "--class", name], 0.5)
        for file, name in RIGHT_LEARNERS
    ),
    Job("all the proofs", ["pytest", "proofs/"], 1.5),
    Job("all the proofs, on one core", ["pytest", "proofs/"], 1.5, is_on_one_core=True),
    *(Job(f"theorems by -k {each}", ["pytest", "proofs/", "-k", each], 0.5) for each in THEOREMS),
]


def timed(job, tree):
    """The seconds of CPU time and by the clock that a job takes with the code in this tree."""
    project = tomllib.loads((tree / "pyproject.toml").read_text("utf-8"))["project"]
    plugin = project["entry-points"]["pytest11"]["pacspec"]
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join(str(tree / each) for each in ("spec", "impl", "proofs")),
        # Otherwise pytest would load the installed version's plugin, and the developer's others.
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        "PYTEST_PLUGINS": f"_hypothesis_pytestplugin,{plugin}",
    }
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    cpu, clock = sum(os.times()[2:4]), time.perf_counter()
    command = [sys.executable, "-m", *job.arguments]
    if job.is_on_one_core:
        command = ["taskset", "--cpu-list", str(min(os.sched_getaffinity(0))), *command]
    run = subprocess.run(command, cwd=tree, env=environment, capture_output=True, encoding="utf-8")
    if run.returncode:
        sys.exit(f"{job.name} failed in {tree}:\n{run.stdout}{run.stderr}")
    return sum(os.times()[2:4]) - cpu, time.perf_counter() - clock


def compare(job, release, repeats):
    _, *runs = [(*timed(job, release), *timed(job, ROOT)) for _ in range(1 + repeats)]
    then, then_clock, now, now_clock = map(statistics.median, zip(*runs, strict=True))
    outcome = "met" if now <= job.target * then else "MISSED"
    return (
        f"{job.name}\n"
        f"  release  {then:.2f} s of CPU, {then_clock:.2f} s by the clock\n"
        f"  now      {now:.2f} s of CPU, {now_clock:.2f} s by the clock\n"
        f"  ratio    {now / then:.2f} (target {job.target}: {outcome})"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("words", nargs="*", metavar="WORD")
    parser.add_argument("--release", default="e241028", metavar="COMMIT")
    parser.add_argument("--repeats", type=int, default=3, metavar="N")
    options = parser.parse_args()
    jobs = [job for job in JOBS if any(word in job.name for word in options.words or [""])]
    if not jobs or options.repeats < 1:
        parser.error("no job would run")
    with tempfile.TemporaryDirectory() as folder:
        archive, release = Path(folder, "release.zip"), Path(folder, "release")
        subprocess.run(["git", "archive", "-o", archive, options.release], cwd=ROOT, check=True)
        shutil.unpack_archive(archive, release)
        for job in jobs:
            print(compare(job, release, options.repeats), flush=True)


if __name__ == "__main__":
    main()
