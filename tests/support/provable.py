"""The learners on which `pacspec prove` is measured, and a judge of them that is not the prover."""

import contextlib
import inspect
import io
import itertools
import math
import runpy
import zipfile
from pathlib import Path
from random import Random

from folders import ZOO

from paccheck import Shape
from paccheck.proving.api import seek_proof
from paclearn import PROBLEMS
from pacspec import FINAL

ALIASES = {"oracle": "ex", "eps": "epsilon", "d": "n", "examples": "sample"}


def unpacked(archive, folder):
    """The Python files of an archive of the zoo, each named CLASS_….py."""
    with zipfile.ZipFile(ZOO / archive) as opened:
        opened.extractall(folder)
    return sorted(each for each in Path(folder).rglob("*.py") if class_of(each) in PROBLEMS)


def class_of(file):
    return file.name.partition("_")[0]


def proof_of(file, concepts=None, shape=None, **options):
    """What the prover finds, without the check that `prove` would run after it."""
    problem = PROBLEMS[concepts or class_of(file)]
    return seek_proof(file, problem, definition=FINAL, shape=shape or Shape(), **options)


def expected_label(concepts, sample, x):
    if concepts == "disjunctions":
        return not expected_label("conjunctions", [(p, 1 - y) for p, y in sample], x)
    columns = list(zip(*(p for p, y in sample if y), strict=True))
    return bool(columns) and all(min(c) <= v <= max(c) for c, v in zip(columns, x, strict=True))


def difference_from_the_textbook(file, runs=60):
    """Run a file in CPython. Say how it differs from the textbook's learner, or return None."""
    concepts, random = class_of(file), Random(0)
    problem, are_bits = PROBLEMS[concepts], concepts.endswith("junctions")
    with contextlib.redirect_stdout(io.StringIO()):
        names = runpy.run_path(str(file))
        for _ in range(runs):
            n = problem.concepts.dimension or random.choice([1, 2, 3, 6])
            told = {
                "n": n,
                "epsilon": random.choice([0.1, 0.49]),
                "delta": random.choice([0.01, 0.49]),
            }
            needed = min(each.sample_size(*told.values()) for each in problem.bounds)
            values = [0, 1] if are_bits else [-3.5, -1.0, 0.0, 0.5, 2.0, 1e9]
            support = [tuple(random.choices(values, k=n)) for _ in range(random.choice([1, 3, 8]))]
            seed = [
                (each, random.randrange(2)) for each in random.sample(support, min(2, len(support)))
            ]
            labelled = [(x, int(expected_label(concepts, seed, x))) for x in support]
            weights = [needed**-power for power in random.choices([0, 1], k=len(support))]
            drawn = []

            def ex(drawn=drawn, labelled=labelled, weights=weights):
                drawn.extend(random.choices(labelled, weights))
                return drawn[-1]

            if "ex" not in _wanted(names["learn"]):
                size = _called(names["sample_size"], told)
                told["sample"] = [ex() for _ in range(math.ceil(size))]
            hypothesis = _called(names["learn"], {**told, "ex": ex})
            while len(drawn) < needed:  # It may stop early only if no example could matter.
                ex()
            for x in itertools.chain(
                support, (tuple(random.choices(values, k=n)) for _ in range(20))
            ):
                if hypothesis(x) != expected_label(concepts, drawn, x):
                    return f"it differs at {x}, given {told}"
    return None


def _wanted(function):
    return {ALIASES.get(each, each): each for each in inspect.signature(function).parameters}


def _called(function, given):
    return function(**{name: given[x] for x, name in _wanted(function).items() if x in given})
