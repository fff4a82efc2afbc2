"""From 3-colouring to finding a consistent 3-term DNF, and back.

Vertex i, counted from 0, is the variable x(i+1). A colour is 0, 1 or 2.

Source: Introduction to the PAC Learning Framework, §5.1.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pacspec import DNF, Conjunction, Example, Literal

COLOURS = (0, 1, 2)


@dataclass(frozen=True, init=False)
class Graph:
    """An undirected graph on the vertices 0 to `vertices` − 1. A loop makes it uncolourable."""

    vertices: int
    edges: tuple[tuple[int, int], ...]

    def __init__(self, vertices: int, edges: Iterable[tuple[int, int]] = ()) -> None:
        distinct = sorted({(min(one, other), max(one, other)) for one, other in edges})
        if vertices < 1:
            raise ValueError(f"a graph has at least one vertex, not {vertices}")
        for low, high in distinct:
            if low < 0 or high >= vertices:
                raise ValueError(f"the edge ({low}, {high}) has an end outside 0 to {vertices - 1}")
        object.__setattr__(self, "vertices", vertices)
        object.__setattr__(self, "edges", tuple(distinct))

    def is_coloured_by(self, colouring: Sequence[int]) -> bool:
        """Each vertex has one of the three colours, and no edge has both ends alike."""
        complete = len(colouring) == self.vertices and all(each in COLOURS for each in colouring)
        return complete and all(colouring[one] != colouring[other] for one, other in self.edges)


def vertex_bit(vertex: int, position: int) -> int:
    """v(i) is 1 everywhere but at i."""
    return 0 if position == vertex else 1


def edge_bit(one: int, other: int, position: int) -> int:
    """e(i, j) is 1 everywhere but at i and j."""
    return 0 if position in (one, other) else 1


def graph_to_sample(graph: Graph) -> list[Example]:
    """A positive example for each vertex, then a negative one for each edge."""
    positions = range(graph.vertices)
    positives = [Example(tuple(vertex_bit(i, k) for k in positions), 1) for i in positions]
    negatives = [Example(tuple(edge_bit(i, j, k) for k in positions), 0) for i, j in graph.edges]
    return positives + negatives


def is_in_term(colouring: Sequence[int], colour: int, vertex: int) -> bool:
    """A colour's term holds the variables of the vertices that have another colour."""
    return colouring[vertex] != colour


def colouring_to_formula(colouring: Sequence[int]) -> DNF:
    """One term for each colour. It fits the sample of any graph that the colouring suits."""
    vertices = range(len(colouring))
    return DNF(
        Conjunction(Literal(i) for i in vertices if is_in_term(colouring, colour, i))
        for colour in COLOURS
    )


def first_to_accept(first: bool, second: bool) -> int:
    """Which of three terms accepts a vertex, given what the first two say."""
    if first:
        return 0
    return 1 if second else 2


def formula_to_colouring(formula: DNF, vertices: int) -> tuple[int, ...]:
    """Colour each vertex by a term that accepts it. If the formula fits the sample, that suits."""
    if len(formula.terms) > len(COLOURS):
        raise ValueError(f"the formula has {len(formula.terms)} terms, and there are 3 colours")
    false = Conjunction.of(1, -1)
    first, second, *_ = *sorted(formula.terms, key=repr), false, false
    points = (example.point for example in graph_to_sample(Graph(vertices)))
    return tuple(first_to_accept(first(point), second(point)) for point in points)
