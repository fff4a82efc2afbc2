"""What `pacspec check` catches beside two ordinary methods, whom it accuses, and how long it takes.

Usage: python tests/benchmarks/refuting.py [PART ...] [--seeds N] [--jobs N]

The parts are wrong, blind, shortcuts, mutants, valid and times.
"""

import argparse
import json
import subprocess
import sys
import sysconfig
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median

import paccheck

sys.path.insert(0, str(Path(__file__).parents[1]))

from zoo.baselines import property_tests, uniform_trials
from zoo.catalogue import AT_SCALE, BLIND, CATALOGUE, VALID, WRONG
from zoo.mutants import write_mutants
from zoo.survivors import SURVIVORS

METHODS = ("uniform trials", "property tests", "ours")


def ours(entry, seed=0):
    """The reason for which it is refuted, or None."""
    result = paccheck.check(entry.address, entry.concepts, seed=seed)
    return str(result.reason) if result.refuted else None


def all_methods(entry):
    return uniform_trials(entry), property_tests(entry), ours(entry)


def label(entry):
    return f"{entry.concepts} {entry.file}:{entry.name}"


def print_caught(title, rows):
    counts = (f"{name} {sum(bool(row[i]) for row in rows)}" for i, name in enumerate(METHODS))
    print(f"caught of {len(rows)} {title}: {', '.join(counts)}")


def wrong(pool, options):
    print(f"{'':64}" + "".join(f"{name:16}" for name in METHODS))
    rows = {}
    for entry, row in zip(WRONG, pool.map(all_methods, WRONG), strict=True):
        rows[entry] = *others, reason = row
        verdict = reason or "MISSED"
        if reason and reason not in entry.reasons:
            verdict += f", but should be {' or '.join(sorted(entry.reasons))}"
        cells = "".join(f"{'caught' if caught else '-':16}" for caught in others)
        print(f"{label(entry):64}{cells}{verdict}")
    print_caught("core mistakes", [row for entry, row in rows.items() if entry.core])
    print_caught("further mistakes", [row for entry, row in rows.items() if not entry.core])


def print_verdicts(pool, entries, title):
    caught = 0
    for entry, reason in zip(entries, pool.map(ours, entries), strict=True):
        caught += bool(reason)
        print(f"{label(entry):72}{reason or 'MISSED'}")
    print(f"caught {caught} of {len(entries)} {title}")


def blind(pool, options):
    print_verdicts(pool, BLIND, "mistakes written without sight of the search")


def shortcuts(pool, options):
    print_verdicts(pool, AT_SCALE, "mistakes aimed at the search's shortcuts")


def mutants(pool, options):
    rows = {}
    with tempfile.TemporaryDirectory() as folder:
        entries = write_mutants(folder)
        for description, row in zip(entries, pool.map(all_methods, entries.values()), strict=True):
            rows[description] = *_, reason = row
            why = SURVIVORS.get(description)
            if not reason:
                print(f"survives  {description}\n          {why or 'UNEXPLAINED'}")
            elif why:
                print(f"ACCUSED   {description}\n          {reason}, but {why}")
    print_caught(
        "mutants that are not known to be PAC", [rows[d] for d in rows if d not in SURVIVORS]
    )
    print_caught("mutants that are still PAC", [rows[d] for d in rows if d in SURVIVORS])


def valid(pool, options):
    seeds = range(options.seeds)
    pending = {entry: pool.map(ours, [entry] * len(seeds), seeds) for entry in VALID}
    total = 0
    for entry, reasons in pending.items():
        accused = [f"seed {seed} {reason}" for seed, reason in enumerate(reasons) if reason]
        total += len(accused)
        print(f"{label(entry):64}{'ACCUSED: ' + ', '.join(accused) if accused else 'not accused'}")
    print(f"{total} accusations of {len(VALID)} valid learners over {len(seeds)} seeds")


def timed(*command):
    start = time.perf_counter()
    return subprocess.run(command, capture_output=True, text=True), time.perf_counter() - start


def times(pool, options):
    """One command at a time, whatever --jobs says, so that they don't slow each other."""
    command = Path(sysconfig.get_path("scripts")) / "pacspec"
    baseline = [(timed(sys.executable, "-c", "import pacspec")[1], "baseline") for _ in range(5)]
    seconds = {"import pacspec": baseline, "refuted": [], "not-refuted": []}
    for entry in CATALOGUE:
        done, took = timed(command, "check", entry.address, "--class", entry.concepts, "--json")
        if not done.stdout:
            sys.exit(f"{label(entry)} got no verdict: {done.stderr}")
        seconds[json.loads(done.stdout)["verdict"]].append((took, label(entry)))
    for title, runs in seconds.items():
        if runs:
            worst, slowest = max(runs)
            figures = f"median {median(took for took, _ in runs):.2f} s, worst {worst:.2f} s"
            print(f"{title:16}{len(runs):3} runs, {figures} ({slowest})")


def main():
    parts = {part.__name__: part for part in (wrong, blind, shortcuts, mutants, valid, times)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(parts)}; all by default")
    parser.add_argument("--seeds", type=int, default=20, help="checks of each valid learner")
    parser.add_argument("--jobs", type=int, default=1, help="checks to run at once")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"there is no part called {min(unknown)}")
    if min(options.seeds, options.jobs) < 1:
        parser.error("--seeds and --jobs must be at least 1")
    sys.stdout.reconfigure(line_buffering=True)
    with ProcessPoolExecutor(options.jobs) as pool:
        for name in options.parts or parts:
            print(f"\n== {name}")
            parts[name](pool, options)


if __name__ == "__main__":
    main()
