"""Mutation testing: change one thing in the source, and see whether a quick test notices.

Usage: python tests/benchmarks/mutation.py [PATH ...] [--tests PATH ...] [--count N] [--record FILE]

The tests are collected once, and each is traced to learn its lines and branches. Each mutant then
gets a fork, in which the tests that reach its line run, likeliest first, until one fails or the
allowance is spent. No source file is written. Slow tests are left out, so the whole suite may still
kill a survivor. The mutants that mutation_survivors.txt labels are not run.
"""

import argparse
import dataclasses
import dis
import gc
import heapq
import importlib
import json
import linecache
import os
import random
import resource
import signal
import sys
import tempfile
import threading
import time
import traceback
import zlib
from collections import Counter, defaultdict
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType, FunctionType

import hypothesis
import pytest
from hypothesis import strategies
from mutations import lines_of, mutants

ROOT = Path(__file__).resolve().parents[2]
KERNEL = ["kernel.py", "solver.py", "terms.py", "formulas.py", "smtlib.py", "instances.py"]
SOURCES = [ROOT / "spec/pacspec/logic" / each for each in (*KERNEL, "python")]
LABELS = Path(__file__).with_name("mutation_survivors.txt")
OPTIONS = ["-qq", "-s", "--tb=no", "--assert=plain", "-pno:cacheprovider", "-pno:xdist"]
PACKAGES = ("pacspec", "paclearn", "paccheck", "pacproofs")
CAUGHT = ("killed", "timed out")

QUICK = 1.0
"""CPU seconds. A test that needs more is not used."""
TICK = 0.004
"""CPU seconds, the least that a test is taken to cost. The clock is no finer."""
LIMIT = 3.0
"""CPU seconds for one test, after which a mutant is taken to loop for ever."""
MOST_MEMORY = 4 << 30
"""Bytes, so that a mutant that fills the memory fails alone."""
JUMPS = {code for name, code in dis.opmap.items() if "JUMP" in name and "IF" in name}


def forked(job):
    """The values that `job` reported from a child process, and that process's exit status."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
            errors = os.fdopen(os.dup(2), "w")
            for stream in (1, 2):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
            job(lambda *value: os.write(writing, f"{json.dumps(value)}\n".encode()))
            os._exit(0)
        except BaseException:
            print(traceback.format_exc(), file=errors, flush=True)
        finally:
            os._exit(1)
    os.close(writing)
    with os.fdopen(reading) as lines:
        values = [json.loads(line) for line in lines if line.endswith("\n")]
    return values, os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])


def trace(files):
    """Start to note what runs in these files: (line,), or (line, offset, offset) for a branch."""
    seen = defaultdict(set)

    def call(frame, *_):
        if frame.f_code.co_filename not in files:
            return None
        here, code, jump = seen[frame.f_code.co_filename], frame.f_code.co_code, None
        frame.f_trace_opcodes = True

        def step(frame, event, _):
            nonlocal jump
            if event == "line":
                here.add((frame.f_lineno,))
            elif event == "opcode":
                if jump:
                    here.add((*jump, frame.f_lasti))
                jump = code[frame.f_lasti] in JUMPS and (frame.f_lineno or 0, frame.f_lasti)
            return step

        return step

    sys.settrace(call)
    threading.settrace(call)
    return seen


def warm_up():
    """Pay once for what the libraries do at their first use."""
    importlib.import_module("z3").Solver().check()
    once = hypothesis.settings(max_examples=2, database=None, deadline=None)
    once(hypothesis.given(strategies.integers())(lambda _: None))()


def codes(code):
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes(constant)


def by_place(module):
    """The code of each function in a module, under a key that mutation leaves as it is."""
    found, earlier = {}, Counter()
    for code in codes(module):
        earlier[place := (code.co_qualname, code.co_firstlineno)] += 1
        found[place, earlier[place]] = code
    return found


class FirstFailure:
    """A pytest plugin that keeps property tests short, and ends the process at a failure."""

    def __init__(self, report=None):
        self.report = report

    def pytest_collection_modifyitems(self, items):
        for test in {getattr(item, "function", None) for item in items}:
            if old := getattr(test, "_hypothesis_internal_use_settings", None):
                test._hypothesis_internal_use_settings = hypothesis.settings(
                    old, max_examples=min(old.max_examples, 25), phases=["explicit", "generate"]
                )

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, item, call):
        if call.excinfo and not call.excinfo.errisinstance(pytest.skip.Exception):
            self.report("failed", item.nodeid)
            os._exit(0)
        if call.when == "teardown":
            self.report("passed", item.nodeid)


class Selection(FirstFailure):
    """Runs only the named tests, in their order."""

    def __init__(self, report, names):
        self.report, self.names = report, names

    def pytest_collection_modifyitems(self, items):
        collected = {item.nodeid: item for item in items}
        items[:] = [collected[name] for name in self.names]
        super().pytest_collection_modifyitems(items)

    def pytest_runtest_setup(self):
        signal.setitimer(signal.ITIMER_PROF, LIMIT)


class Campaign(FirstFailure):
    """Takes the place of pytest's loop over the tests."""

    def __init__(self, chosen, files, record, allowance, options):
        self.chosen, self.files, self.allowance, self.options = chosen, files, allowance, options
        self.record, self.kills = record, Counter()
        self.imported = trace(files)

    def pytest_runtestloop(self, session):
        for file in map(Path, self.files):  # Only code that is loaded can be swapped.
            importlib.import_module(".".join(file.relative_to(ROOT).with_suffix("").parts[1:]))
        sys.settrace(None)
        threading.settrace(None)
        if session.testsfailed:
            raise session.Failed("the tests cannot be collected")
        warm_up()
        self.items, self.functions = {item.nodeid: item for item in session.items}, {}
        for each in gc.get_objects():
            if type(each) is FunctionType and each.__code__.co_filename in self.files:
                self.functions.setdefault(each.__code__, []).append(each)
        self.places = {
            file: by_place(compile(Path(file).read_bytes(), file, "exec", dont_inherit=True))
            for file in self.files
        }
        gc.freeze()
        self.measure()
        self.check_the_runner()
        for mutant in self.chosen:
            outcome = self.judge(mutant)
            if outcome not in CAUGHT:
                print(f"{outcome:12}line {mutant.node.lineno:<4}{mutant.name}", flush=True)
        return True

    def run(self, names, limit=LIMIT):
        for name in names:
            signal.setitimer(signal.ITIMER_PROF, limit)
            item, start = self.items[name], time.process_time()
            item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
            yield name, time.process_time() - start

    def measure(self):
        """Note the cost of each new test, and what each quick one runs. None may fail."""
        costs, traces = self.record.costs, self.record.traces

        def timed(report):
            self.report = report
            for name, seconds in self.run(names, QUICK):
                report("cost", name, max(seconds, TICK))

        def traced(report):
            self.report, seen = report, trace(self.files)
            for name, _ in self.run(names, limit=0):
                report("trace", name, {file: list(each) for file, each in seen.items()})
                seen.clear()

        def reported(job, kind):
            values, _ = forked(job)
            if failed := [each[1] for each in values if each[0] == "failed"]:
                pytest.exit(f"{failed[0]} fails with no mutant", returncode=1)
            return {each[1]: each[2] for each in values if each[0] == kind}

        while names := [name for name in self.items if name not in costs]:
            found = reported(timed, "cost")
            costs |= dict.fromkeys(names[: len(found) + 1]) | found
        quick = [name for name in self.items if costs[name] is not None]
        names = [name for name in quick if name not in traces]
        traces |= reported(traced, "trace")
        self.record.save()
        self.reached = {file: {} for file in self.files}
        for name in quick:
            for file, steps in traces[name].items():
                self.reached[file][name] = set(map(tuple, steps))
        for file in self.files:
            if not self.reached[file]:  # No line runs in a file of definitions: go by its name.
                own = (name for name in quick if f"test_{Path(file).name}" in name)
                self.reached[file] = {name: {(1,)} for name in own}

    def check_the_runner(self):
        """Each way to load a mutant must pass the tests when it changes nothing."""
        for mutant in self.chosen:
            if mutant.function and next(self.likeliest(mutant, mutant.lines, ()), None):
                break
        else:
            return
        same = dataclasses.replace(mutant, replacement=mutant.node)
        for load in (self.swapped, self.imported_afresh):
            if self.attempt(load, same, mutant.lines, [])[0] in CAUGHT:
                pytest.exit(f"a test fails under `{load.__name__}` with no mutant", returncode=1)

    def likeliest(self, mutant, lines, tried):
        """Tests of these lines: first the cheap ones that take new branches or have killed."""
        file, costs, spent = str(mutant.path), self.record.costs, 0
        around = lines_of(mutant.function) if mutant.function else lines
        on_the_lines = {(each,) for each in lines}
        left = {
            name: {each for each in steps if each[0] in around}
            for name, steps in self.reached[file].items()
            if name not in tried and not on_the_lines.isdisjoint(steps)
        }
        taken, own = Counter(), mutant.lines

        def weight(line):
            return len(around) if line in own else 1

        def promise(name):
            news = sum(weight(each[0]) / (1 + taken[each]) ** 2 for each in left[name])
            kills = self.kills[name, file] / 10 + self.kills[name, file, around]
            return news * (1 + kills) / costs[name]

        # A test's promise only falls as others are run, so most need not be worked out again.
        queue = sorted((-promise(name), name) for name in left)
        while queue and spent < self.allowance:
            _, name = heapq.heappop(queue)
            if (best := heapq.heappushpop(queue, (-promise(name), name))[1]) != name:
                heapq.heappush(queue, (-promise(best), best))
                continue
            yield name
            taken.update(left[name])
            spent += costs[name]

    def judge(self, mutant):
        """Go on from where the record left this mutant, and return its outcome."""
        file, outcomes = str(mutant.path), self.record.outcomes
        entry = outcomes.setdefault(mutant.name, {"outcome": "not reached", "passed": []})
        if entry["outcome"] in CAUGHT:
            return entry["outcome"]
        load, lines, steps = self.swapped, mutant.lines, self.reached[file].values()
        is_reached = any((line,) in each for line in lines for each in steps)
        is_imported = any((line,) in self.imported[file] for line in lines)
        if not mutant.function or (is_imported and not is_reached):
            load, lines = self.imported_afresh, range(mutant.source.count("\n") + 1)
        wanted = {(line,) for line in lines}
        covering = {x for x, each in self.reached[file].items() if not wanted.isdisjoint(each)}
        if covering.difference(entry["passed"]):
            entry["outcome"], entry["killer"] = self.attempt(load, mutant, lines, entry["passed"])
            around = lines_of(mutant.function) if mutant.function else lines
            self.kills.update([(entry["killer"], file), (entry["killer"], file, around)])
            if entry["outcome"] in CAUGHT:
                entry["passed"] = []
            elif covering.difference(entry["passed"]):
                entry["outcome"] = "cut short"
        return entry["outcome"]

    def attempt(self, load, mutant, lines, passed):
        """The outcome of one fork, and the test that failed. Those that pass join `passed`."""
        names = self.likeliest(mutant, lines, set(passed))
        values, status = forked(lambda report: load(mutant, names, report))
        passed += [name for kind, name in values if kind == "passed"]
        if killers := [name for kind, name in values if kind == "failed"]:
            return "killed", killers[0]
        if status not in (0, -signal.SIGPROF):
            pytest.exit(f"the runner broke with status {status} on {mutant.name}", returncode=1)
        return "timed out" if status else "survived", None

    def compiled(self, mutant):
        file, source = str(mutant.path), mutant.source
        linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
        return compile(source, file, "exec", dont_inherit=True)

    def swapped(self, mutant, names, report):
        """Give the functions that are already loaded their mutated code."""
        self.report, new = report, by_place(self.compiled(mutant))
        for place, old in self.places[str(mutant.path)].items():
            for function in self.functions.get(old, ()) if new.get(place, old) != old else ():
                if new[place].co_freevars != old.co_freevars:
                    return self.imported_afresh(mutant, names, report)
                function.__code__ = new[place]
        return list(self.run(names))

    def imported_afresh(self, mutant, names, report):
        """For code that runs on import: forget the project, and start another pytest."""
        code, get_code, names = self.compiled(mutant), SourceFileLoader.get_code, list(names)
        SourceFileLoader.get_code = lambda loader, name: (
            code if loader.path == str(mutant.path) else get_code(loader, name)
        )
        for name, module in list(sys.modules.items()):
            is_a_test = str(vars(module).get("__file__")).startswith(str(ROOT / "tests"))
            if name.startswith(PACKAGES) or (is_a_test and name != "__main__"):
                del sys.modules[name]
        signal.setitimer(signal.ITIMER_PROF, 2 * LIMIT)
        files = sorted({name.partition("::")[0] for name in names})
        if pytest.main([*self.options, *files], plugins=[Selection(report, names)]):
            report("failed", "an import")


class Record:
    """Costs, traces and outcomes, kept in a file if one is given. An edit outdates the traces."""

    def __init__(self, path, files):
        self.path = path and path.resolve()
        self.checksum = zlib.crc32(b"".join(file.read_bytes() for file in files))
        kept = json.loads(path.read_text("utf-8")) if path and path.exists() else {}
        self.costs, self.outcomes = kept.get("costs", {}), kept.get("outcomes", {})
        self.traces = kept["traces"] if kept.get("checksum") == self.checksum else {}

    def save(self):
        if self.path:
            kept = {name: each for name, each in vars(self).items() if name != "path"}
            self.path.write_text(json.dumps(kept), "utf-8")


def labelled():
    """The indented lines of the file of labels, which are the names of mutants."""
    lines = LABELS.read_text("utf-8").splitlines()
    return {each.strip() for each in lines if each.startswith(" ")}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("paths", nargs="*", type=Path, default=SOURCES, help="what to mutate")
    parser.add_argument("--tests", nargs="+", default=["tests/pacspec/logic"], help="test files")
    parser.add_argument("--count", type=int, help="draw so many mutants, and not all")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--allowance", type=float, default=10, help="CPU seconds for a mutant")
    parser.add_argument("--record", type=Path, help="keep outcomes here, to retry only survivors")
    options = parser.parse_args()
    paths = [path.resolve() for path in options.paths]
    files = sorted({x for path in paths for x in (path.rglob("*.py") if path.is_dir() else [path])})
    possible = [mutant for file in files for mutant in mutants(file)]
    drawn = random.Random(options.seed).sample(range(len(possible)), len(possible))
    drawn = [possible[each] for each in sorted(drawn[: options.count])]
    labels, record = labelled(), Record(options.record, files)
    chosen = [mutant for mutant in drawn if mutant.name not in labels]
    os.chdir(ROOT)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    sys.path[:0] = [str(ROOT / folder) for folder in ("spec", "impl", "proofs")]
    with tempfile.TemporaryDirectory() as folder:
        flags = [*OPTIONS, f"--basetemp={folder}/tests"]
        campaign = Campaign(chosen, set(map(str, files)), record, options.allowance, flags)
        status = pytest.main([*flags, "-m", "not slow", *options.tests], plugins=[campaign])
    record.save()
    if status:
        sys.exit("the run did not finish")
    counts = Counter(record.outcomes[mutant.name]["outcome"] for mutant in chosen)
    counts["labelled"] = len(drawn) - len(chosen)
    print(f"{len(possible)} possible, {len(drawn)} drawn: {dict(counts)}")


if __name__ == "__main__":
    main()
