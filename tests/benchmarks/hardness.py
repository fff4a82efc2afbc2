"""Time the proper learner on graphs' samples, beside direct colouring and the 3-CNF learner.

Usage: python tests/benchmarks/hardness.py
"""

import itertools
import random
import time
from statistics import median

from pysat.solvers import Cadical195

from paclearn import clause_elimination
from paclearn.colouring import Graph, formula_to_colouring, graph_to_sample
from paclearn.proper_dnf import search
from pacspec import is_consistent


def random_graph(vertices, degree, *, planted, seed=0):
    """If it is planted, every edge joins two colours of a hidden colouring."""
    rng = random.Random(seed)
    hidden = [rng.randrange(3) for _ in range(vertices)]
    pairs = itertools.combinations(range(vertices), 2)
    allowed = [(i, j) for i, j in pairs if not planted or hidden[i] != hidden[j]]
    return Graph(vertices, rng.sample(allowed, round(vertices * degree / 2)))


def timed(function, *arguments):
    start = time.process_time()
    return function(*arguments), time.process_time() - start


def colour_directly(graph):
    """The baseline: the usual encoding of colouring, which is told the edges."""
    clauses = [[3 * i + 1, 3 * i + 2, 3 * i + 3] for i in range(graph.vertices)]
    clauses += [[-3 * i - c, -3 * j - c] for i, j in graph.edges for c in (1, 2, 3)]
    clauses += [[3 * end + c] for c, end in enumerate(graph.edges[0], start=1)]
    with Cadical195(bootstrap_with=clauses) as solver:
        return solver.solve()


def measure(graph):
    sample, building = timed(graph_to_sample, graph)
    found, learning = timed(search, sample, graph.vertices)
    direct, baseline = timed(colour_directly, graph)
    colourable = found.formula is not None
    assert direct == colourable
    if colourable:
        assert graph.is_coloured_by(formula_to_colouring(found.formula, graph.vertices))
    return colourable, found.conflicts, building, learning, baseline


def large_graphs():
    print("500 vertices: degree, kind, colourable, conflicts; CPU s for sample, learner, baseline")
    for degree, planted in itertools.product((3, 4.6, 5, 8, 120), (True, False)):
        for seed in range(3 if 4 < degree < 6 else 1):
            graph = random_graph(500, degree, planted=planted, seed=seed)
            colourable, conflicts, *seconds = measure(graph)
            kind = "planted" if planted else "uniform"
            times = "".join(f"{each:8.2f}" for each in seconds)
            print(f"{degree:5} {kind} {colourable!s:>6} {conflicts:9}{times}", flush=True)


def growth():
    print("degree 5, uniform: vertices, median conflicts of 5 graphs")
    for vertices in (50, 100, 200, 400):
        graphs = (random_graph(vertices, 5, planted=False, seed=seed) for seed in range(5))
        conflicts = median(search(graph_to_sample(each), vertices).conflicts for each in graphs)
        print(f"{vertices:5} {conflicts:9}", flush=True)


def both_learners():
    print("one sample: vertices, a DNF fits, conflicts, CPU s; the 3-CNF fits, clauses, CPU s")
    for vertices in (6, 12, 18):
        sample = graph_to_sample(random_graph(vertices, 4.6, planted=False))
        found, proper = timed(search, sample, vertices)
        cnf, improper = timed(clause_elimination.fit, sample)
        print(
            f"{vertices:5} {found.formula is not None!s:>6} {found.conflicts:5} {proper:6.2f}"
            f" {is_consistent(cnf, sample)!s:>6} {(2 * vertices) ** 3:8} {improper:6.2f}"
        )


if __name__ == "__main__":
    both_learners()
    growth()
    large_graphs()
