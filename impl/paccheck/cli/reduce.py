"""`pacspec reduce`: colour a graph by learning a 3-term DNF."""

from pathlib import Path
from typing import Annotated

import typer

from paccheck.cli.options import Json, Plot
from paccheck.cli.output import show
from paccheck.errors import InputError


def reduce(
    path: Annotated[
        Path, typer.Argument(metavar="GRAPH.col", help="Colour this graph, in DIMACS format.")
    ],
    *,
    plot: Plot = None,
    as_json: Json = False,
) -> int:
    """Colour a graph with three colours by finding a 3-term DNF that fits its sample."""
    if plot:
        from paccheck import pictures

        pictures.check_destination(plot)

    from paccheck.text.dimacs import read_graph
    from paclearn.fast.colouring import colour_by_learning
    from paclearn.hardness.graphs import COLOURS
    from paclearn.hardness.sat import SolverError

    file = read_graph(path)
    graph = file.graph
    try:
        found = colour_by_learning(graph)
    except SolverError as error:
        raise InputError(f"{path} is undecided: {error}") from error

    edges = len(graph.edges)
    details = [
        ("sample", f"{graph.vertices} positive (the vertices), {edges} negative (the edges)"),
        ("search", f"clauses: {found.clauses}, conflicts: {found.conflicts}"),
    ]
    colours, colouring = found.colours, None
    if colours is None:
        headline = "not 3-colourable"
        details.append(("evidence", "the solver finds no 3-term DNF (claim colouring-to-dnf)"))
    elif file.may_be_incomplete:
        # Lost edges could spoil a colouring, whereas they could never make one possible.
        raise InputError(f"{path}: {file.miscount}")
    else:
        if not graph.is_coloured_by(colours):
            raise InputError(f"{path} is undecided: the colouring found fails its check")
        headline = "3-colourable"
        colouring = dict(enumerate(colours, start=1))
        details.append(("evidence", "the colouring was verified on every edge"))
        for colour in COLOURS:
            members = " ".join(str(vertex) for vertex in colouring if colouring[vertex] == colour)
            details.append((f"colour {colour}", members or "unused"))

    if plot:
        pictures.save(pictures.colouring(graph, colours), plot)

    loops = [one + 1 for one, other in graph.edges if one == other]
    notes = [f"vertex {loops[0]} has a loop, which no colouring suits"] if loops else []
    notes += [file.miscount] if file.miscount else []
    facts = {
        "colourable": colouring is not None,
        "colouring": colouring,
        "vertices": graph.vertices,
        "edges": edges,
        "conflicts": found.conflicts,
        "notes": notes,
    }
    show(headline, details + [("note", note) for note in notes], facts, as_json=as_json)
    return 0
