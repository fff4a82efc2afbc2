"""The textbook's sample of a graph, and the 3-term DNF that a 3-colouring gives.

The graph has the vertices below n, and for each e below `edges` an edge from head(e) to tail(e).

Source: Introduction to the PAC Learning Framework, §5.1.
"""

from pacproofs.foundations.terms import terms_unfold
from pacproofs.framework.lemmas import lemma
from pacspec.logic.classes import dnf, literal, term, three_term_dnf, three_term_dnf_over
from pacspec.logic.formulas import (
    all_of,
    choice,
    exists,
    for_all,
    functions,
    implies,
    real,
    variables,
    within,
)
from pacspec.logic.kernel import Theorem, define, prove
from pacspec.logic.pac import is_consistent
from pacspec.logic.terms import INT, Term
from pacspec.logic.vocabulary import h, i, j, k, n

edges, e, colour = variables("edges e colour", INT)
head, tail, colouring = variables("head tail colouring", functions(INT, to=INT))
GRAPH = n, edges, head, tail
SIZE = n + edges

is_graph = define(
    "is_graph",
    GRAPH,
    all_of(
        n >= 1, edges >= 0, for_all(e, within(e, edges), within(head(e), n) & within(tail(e), n))
    ),
)
"""A list of edges, each from its head to its tail, is a graph on the n ≥ 1 vertices 0, …, n − 1."""

is_colouring = define(
    "is_3_colouring",
    [colouring, *GRAPH],
    for_all(i, within(i, n), within(colouring(i), 3))
    & for_all(e, within(e, edges), colouring(head(e)) != colouring(tail(e))),
)
"""A 3-colouring of a graph: each vertex has one of the colours 0, 1 and 2, and the two ends of each
edge have different colours.
"""

vertices_first = define("vertices_first", [n], j < n, at=[j])
"""The labels of a graph's sample: the n vertices are positive, and the edges after them are
negative.
"""

IS_GRAPH = is_graph(*GRAPH)
COLOURABLE = exists(colouring, is_colouring(colouring, *GRAPH))

vertex = define("v", [n, i], real(choice(within(k, n) & (k != i), 1, 0)), at=[k])
"""The point v(i) that stands for vertex i of a graph: n bits, of which only bit i is 0."""

edge = define("e", [n, i, j], real(choice(all_of(within(k, n), k != i, k != j), 1, 0)), at=[k])
"""The point e(i, j) that stands for the edge between the vertices i and j: n bits, of which only
bits i and j are 0.
"""

graph_points = define(
    "graph_points",
    [n, head, tail],
    choice(j < n, vertex(n, j), edge(n, head(j - n), tail(j - n))),
    at=[j],
)
"""The points of a graph's sample: v(i) for each vertex, and then e(i, j) for each edge."""

POINTS, LABELS = graph_points(n, head, tail), vertices_first(n)
THE_SAMPLE = graph_points, vertex, edge, vertices_first
"""The definitions that spell the sample out."""

colour_term = define(
    "colour_term", [colouring, colour], (i % 2 == 0) & (colouring(i // 2) != colour), at=[i]
)
"""The literals of the term for one colour: the variables of the vertices that have another
colour.
"""

COLOURS = range(3)
COLOUR_TERMS = dnf(n, *(colour_term(colouring, each) for each in COLOURS))


def fits(concept: Term) -> Term:
    """The concept is consistent with the graph's sample."""
    return is_consistent(concept, POINTS, LABELS, SIZE)


@lemma
def literals_on_the_sample() -> Theorem:
    """At the point of a vertex or an edge, a plain literal holds exactly when its variable is not
    that vertex or an end of that edge, and a negated literal exactly when it is.
    """
    plain = k % 2 == 0
    return prove(
        implies(
            within(k, 2 * n),
            (literal(k)(vertex(n, i)) == ((k // 2 != i) == plain))
            & (literal(k)(edge(n, i, j)) == (((k // 2 != i) & (k // 2 != j)) == plain)),
        ),
        literal,
        vertex,
        edge,
    )


@lemma
def fitting_is_by_vertex_and_edge() -> Theorem:
    """A concept fits a graph's sample exactly when it accepts the point of each vertex, and rejects
    the point of each edge.
    """
    accepts = implies(within(i, n), h(vertex(n, i)))
    rejects = implies(within(e, edges), ~h(edge(n, head(e), tail(e))))
    unfolded = is_consistent.definition(xs=POINTS, ys=LABELS, m=SIZE)
    sizes = (n >= 1) & (edges >= 0)
    forth = prove(
        implies(sizes, fits(h), accepts & rejects),
        unfolded,
        *(
            each.definition(j=place)
            for each in (graph_points, vertices_first)
            for place in (i, e + n)
        ),
    )
    each_part = for_all(i, accepts) & for_all(e, rejects)
    back = prove(
        implies(each_part, within(j, SIZE), h(POINTS(j)) == LABELS(j)),
        graph_points.definition,
        vertices_first.definition,
    )
    return prove(
        implies(sizes, fits(h) == each_part), forth.for_all(i, e), back.for_all(j), unfolded
    )


@lemma
def colour_terms_fit() -> Theorem:
    """The terms of a 3-colouring's colours make a 3-term DNF that fits the graph's sample."""
    chosen = colour_term(colouring, colour)
    members = prove(
        chosen(k) == ((k % 2 == 0) & (colouring(k // 2) != colour)),
        colour_term,
    )
    accepted = prove(
        implies(colouring(i) == colour, term(n, chosen)(vertex(n, i))),
        terms_unfold()(S=chosen, x=vertex(n, i)),
        members.for_all(k),
        literals_on_the_sample().for_all(k),
    )
    rejected = prove(
        implies(
            within(i, n),
            within(j, n),
            colouring(i) != colouring(j),
            ~term(n, chosen)(edge(n, i, j)),
        ),
        terms_unfold()(S=chosen, x=edge(n, i, j)),
        *(each(k=2 * end) for each in (members, literals_on_the_sample()) for end in (i, j)),
    )
    given = IS_GRAPH & is_colouring(colouring, *GRAPH)
    vertices = prove(
        implies(given, within(i, n), COLOUR_TERMS(vertex(n, i))),
        *(accepted(colour=each) for each in COLOURS),
        is_colouring.definition,
        dnf,
    )
    ends = prove(
        implies(given, within(e, edges), ~COLOUR_TERMS(edge(n, head(e), tail(e)))),
        *(rejected(colour=each, i=head(e), j=tail(e)) for each in COLOURS),
        is_colouring.definition,
        is_graph.definition,
        dnf,
    )
    return prove(
        implies(given, three_term_dnf()(n)(COLOUR_TERMS) & fits(COLOUR_TERMS)),
        vertices.for_all(i),
        ends.for_all(e),
        fitting_is_by_vertex_and_edge()(h=COLOUR_TERMS),
        prove(implies(IS_GRAPH, (n >= 1) & (edges >= 0)), is_graph.definition),
        prove(three_term_dnf()(n)(COLOUR_TERMS), three_term_dnf, three_term_dnf_over),
    )
