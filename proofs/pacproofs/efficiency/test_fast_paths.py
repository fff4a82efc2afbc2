"""The fast implementations

The theorems are about the readable learners. These claims test that the fast code agrees.
"""

import itertools
import math
import random
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

import numpy
from numpy.random import Generator, default_rng

from paclearn import PROBLEMS, fast, proper_dnf, tightest_fit
from paclearn.colouring import Graph, formula_to_colouring, graph_to_sample
from paclearn.fast import colouring
from pacproofs.framework.claims import NOTES, checked, require
from pacspec import (
    CNF,
    DecisionList,
    Disjunction,
    ExampleOracle,
    Literal,
    ProductDistribution,
    Rectangle,
    UniformBox,
)
from pacspec._compute.blocks import BiasedBits, values_on
from pacspec.model.numbers import exact_integers
from pacspec.oracles.examples import next_batch

WORD_EDGES = (63, 64, 65)
"""Bits are packed into words of 64, so a fault is likeliest at these sizes."""
COUNTS = (0, 1, *WORD_EDGES)
SIZES = {
    "conjunctions": (1, *WORD_EDGES),
    "disjunctions": (1, *WORD_EDGES),
    "3-cnf": (1, 3),
    "rectangles": (2,),
    "intervals": (1,),
    "boxes": (1, 3),
    "decision-lists": (1, 2, 3, 5, 8, 9, *WORD_EDGES),
}


def _points(name: str, m: int, n: int, rng: Generator) -> Any:
    """Bits that seldom vary, so that some literals survive; or numbers with ties."""
    if (0.5,) * n in PROBLEMS[name].concepts.space(n):
        return rng.integers(-20, 20, (m, n)) / 8
    return (rng.random((m, n)) < rng.choice([0, 0.02, 0.5, 0.98, 1], n)).astype(numpy.uint8)


def _samples(name: str, sizes: Sequence[int], rng: Generator) -> Iterator[tuple[int, Any, Any]]:
    """Random labels soon leave a list with no usable rule, so it also gets those of some lists."""
    for n, m in itertools.product(sizes, COUNTS):
        points = _points(name, m, n, rng)
        yield n, points, rng.integers(2, size=m)
        for length in (0, 3, n) if name == "decision-lists" else ():
            choices = rng.integers([n, 2, 2], size=(length, 3)).tolist()
            rules = [(Literal(index, bool(sign)), label) for index, sign, label in choices]
            target = DecisionList(rules, default=1)
            yield n, points, numpy.array([target(point) for point in points.tolist()], int)


@checked("fast-twins", "sampled", code=[fast.twin_of, fast.three_cnf, fast.pack, fast.label])
def fast_twins() -> str:
    """The vectorised versions of elimination, dual elimination, clause elimination, the tightest
    rectangle, interval and box, and the greedy learner of decision lists return the very hypothesis
    that the readable learner does, and `label` gives the values that calling it gives.
    """
    rng, runs = default_rng(0), 0
    for name, sizes in SIZES.items():
        learner: Any = PROBLEMS[name].learner
        fast_fit: Any = fast.twin_of(learner)
        for n, points, labels in _samples(name, sizes, rng):
            m = len(labels)
            reference = learner.fit(zip(points.tolist(), labels.tolist(), strict=True), n=n)
            case = f"{name} at n = {n}, m = {m}"
            require(fast_fit(points, labels) == reference, f"the hypotheses differ for {case}")
            probes = numpy.concatenate([points[:5], _points(name, 5, n, rng)])
            values = list(map(reference, probes.tolist()))
            compact = [fast.three_cnf(points, labels)] if isinstance(reference, CNF) else []
            for form in (reference, *compact):
                require(fast.label(form, probes).tolist() == values, f"labels differ for {case}")
            runs += 1
    widths = "; ".join(f"{name} {', '.join(map(str, sizes))}" for name, sizes in SIZES.items())
    return f"{runs} seeded samples, with m in {COUNTS} and these n: {widths}"


@checked("oracle-batches", "sampled", code=[BiasedBits, values_on, next_batch])
def oracle_batches() -> str:
    """An example oracle that draws bits a block at a time gives, singly or in batches, the examples
    that come from drawing an exact integer for each bit and calling the target on each point.
    """
    target, steps = CNF([Disjunction.of(1, -2), Disjunction.of(2, 3)]), (1, 63, 2, 64, 3, 65)
    families: tuple[Any, ...] = (
        ["1/2"] * 3,
        ["1/3", "0.7", "1/2", 1, 0],
        [0.3, "1/2", Fraction(2, 3) ** 50],
    )
    for seed, biases in enumerate(families):
        distribution, below = ProductDistribution(biases), exact_integers(default_rng(seed))
        oracle = ExampleOracle(target, distribution, seed=seed)
        for turn, count in enumerate(steps):
            points = [
                tuple(int(below(bias.denominator) < bias.numerator) for bias in distribution.biases)
                for _ in range(count)
            ]
            given: list[Any]
            if turn % 2 == 0:
                given = [oracle() for _ in range(count)]
            else:
                batch: Any = next_batch(oracle, count)
                given = list(zip(map(tuple, batch[0].tolist()), batch[1].tolist(), strict=True))
            require(given == [(x, target(x)) for x in points], f"examples differ on {distribution}")
        require(oracle.calls == sum(steps), f"{oracle.calls} calls were counted")
    return f"{sum(steps)} seeded examples from each of {len(families)} product distributions"


@checked("fast-rectangle-trials", "sampled", code=[fast.rectangle_errors])
def fast_rectangle_trials() -> str:
    """The batched rectangle game gives each trial the exact error of the tightest fit on the same
    draws, to within 1e-12.
    """
    box, counts, trials = UniformBox((-1, 3), (0, 0.5)), (0, 1, 5, 65), 6
    targets = (Rectangle(0, 2, 0.1, 0.4), Rectangle(Fraction(1, 3), 9, -1, 0.3), Rectangle.empty())
    for seed, (target, m) in enumerate(itertools.product(targets, counts)):
        oracle = ExampleOracle(target, box, seed=seed)
        for error in fast.rectangle_errors(target, box, m=m, trials=trials, seed=seed):
            exact: Any = box.disagreement(
                tightest_fit.fit([oracle() for _ in range(m)], n=2), target
            )
            require(math.isclose(error, exact, rel_tol=0, abs_tol=1e-12), f"{error} is not {exact}")
    return f"{trials} seeded trials for each of {len(targets)} targets and each m in {counts}"


def _graphs() -> list[Graph]:
    """Sparse and dense, and one in five may have loops."""
    rng, graphs = random.Random(0), []
    for vertices, degree, turn in itertools.product((1, 2, 3, 5, 12, 25), (0, 2, 4, 7), range(5)):
        ends = rng.choices(range(vertices), k=2 * (vertices * degree // 2))
        pairs = zip(ends[::2], ends[1::2], strict=True)
        graphs.append(Graph(vertices, [(i, j) for i, j in pairs if i != j or turn == 0]))
    return list(dict.fromkeys(graphs))


@checked(
    "fast-reduction",
    "sampled",
    source=f"{NOTES}, §5.1",
    code=[colouring.colour_by_learning, colouring.encode],
)
def fast_reduction() -> str:
    """`pacspec reduce` gives the solver the very clauses that the proper learner makes of a
    graph's sample, and returns the very colouring that the readable reduction does.
    """
    graphs, colourable = _graphs(), 0
    for graph in graphs:
        sample = graph_to_sample(graph)
        negatives, positives = proper_dnf._tables(sample, graph.vertices)
        clauses = list(proper_dnf._encode(positives, negatives))
        require(colouring.encode(graph) == clauses, f"the clauses differ on {graph}")
        found = proper_dnf.search(sample, graph.vertices)
        colours = found.formula and formula_to_colouring(found.formula, graph.vertices)
        expected = (colours, found.clauses, found.conflicts)
        require(colouring.colour_by_learning(graph) == expected, f"the answers differ on {graph}")
        colourable += colours is not None
    largest = max(graph.vertices for graph in graphs)
    return f"{len(graphs)} random graphs of up to {largest} vertices, {colourable} colourable"
