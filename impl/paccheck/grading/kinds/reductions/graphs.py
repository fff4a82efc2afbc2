"""The graphs on which a reduction is tried, each with a 3-colouring if it has one."""

import functools
import itertools
import random
from collections.abc import Iterator

from paclearn.colouring import COLOURS, Graph

Colouring = tuple[int, ...]


@functools.cache
def graphs_to_try(vertices: int) -> tuple[tuple[Graph, Colouring | None], ...]:
    """All graphs up to that size and some larger, smallest first, each with a colouring if any."""
    graphs = {*_larger(), *(graph for n in range(1, vertices + 1) for graph in _all_on(n))}
    ordered = sorted(graphs, key=lambda graph: (graph.vertices, len(graph.edges), graph.edges))
    return tuple((graph, _colouring(graph, ())) for graph in ordered)


def _all_on(n: int) -> Iterator[Graph]:
    pairs = list(itertools.combinations(range(n), 2))
    for chosen in itertools.product((False, True), repeat=len(pairs)):
        yield Graph(n, itertools.compress(pairs, chosen))


def _larger() -> Iterator[Graph]:
    """Larger graphs on the border of being 3-colourable. On five vertices, only K₄ prevents it."""
    wheels = [Graph(k + 1, [*_cycle(k), *((i, k) for i in range(k))]) for k in (5, 6, 7)]
    diamonds = [(0, 1), (0, 2), (1, 2), (1, 3), (2, 3), (0, 4), (0, 5), (4, 5), (4, 6), (5, 6)]
    moser_spindle = Graph(7, [*diamonds, (3, 6)])
    star = [(5 + i, 5 + (i + 2) % 5) for i in range(5)]
    petersen = Graph(10, [*_cycle(5), *star, *((i, i + 5) for i in range(5))])
    shadows = [(i + 5, j) for i in range(5) for j in ((i + 1) % 5, (i - 1) % 5, 10)]
    groetzsch = Graph(11, [*_cycle(5), *shadows])
    for graph in (*wheels, moser_spindle, petersen, groetzsch):
        yield graph
        yield Graph(graph.vertices, graph.edges[1:])
        yield Graph(graph.vertices, graph.edges[:-1])
    coins = random.Random(0)
    for n in [6, 7, 8, 9] * 10:
        pairs = itertools.combinations(range(n), 2)
        yield Graph(n, [pair for pair in pairs if coins.random() < 4 / n])


def _cycle(length: int) -> list[tuple[int, int]]:
    return [(i, (i + 1) % length) for i in range(length)]


def _colouring(graph: Graph, start: Colouring) -> Colouring | None:
    if len(start) == graph.vertices:
        return start
    taken = {start[low] for low, high in graph.edges if high == len(start)}
    tries = (_colouring(graph, (*start, colour)) for colour in COLOURS if colour not in taken)
    return next(filter(None, tries), None)
