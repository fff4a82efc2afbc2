"""Graphs in the DIMACS colouring format: `c` comments, `p edge VERTICES EDGES`, then `e U V`."""

import io
import re
from dataclasses import dataclass
from pathlib import Path

from paccheck.errors import InputError, naming, quoted
from paccheck.files import read_limited
from paclearn.hardness.graphs import Graph

MOST_BYTES = 20_000_000
MOST_VERTICES = 100_000

_NUMBER = re.compile(r"[0-9]{1,18}")
_FORMATS = ("edge", "edges", "col")


@dataclass(frozen=True)
class GraphFile:
    """The file's vertex k is the graph's vertex k − 1."""

    graph: Graph
    miscount: str | None
    """How the header's count of edges differs from the list, if it does."""
    may_be_incomplete: bool
    """The header's count is twice the list's: it counts both ends, or half the list is lost."""


def read_graph(path: Path) -> GraphFile:
    """Read a file, and refuse one that is malformed, cut short or past a limit."""
    file = io.BytesIO(read_limited(path, MOST_BYTES))
    # Only a comment may hold more than ASCII, and its text is never used.
    text = io.TextIOWrapper(file, encoding="utf-8-sig", errors="replace").read()
    with naming(path):
        return _parse(text.rstrip("\x1a"))


def _parse(text: str) -> GraphFile:
    if "\0" in text:
        raise InputError("it holds NUL bytes; save it as plain DIMACS text in UTF-8")
    vertices = declared = 0
    edges: list[tuple[int, int]] = []
    known: dict[str, int] = {}
    tidy = re.sub("#.*", "", text.replace("%", "#")).lower().replace(",", " ").replace(";", " ")
    for number, words in enumerate(map(str.split, tidy.split("\n")), start=1):
        try:
            match words:
                case ["e", one, other] if one in known and other in known:
                    edges.append((known[one], known[other]))
                case []:
                    pass
                case [word, *_] if word.startswith("c"):
                    pass
                case ["p", *_] if vertices:
                    raise InputError("is a second header; a file holds one graph")
                case ["p", kind, *counts] if kind in _FORMATS or len(counts) == 2:
                    vertices, declared = _header(kind, counts)
                case ["e", _, _] if not vertices:
                    raise InputError('comes before any header "p edge VERTICES EDGES"')
                case _ if not vertices:  # A title.
                    pass
                case ["e", one, other]:
                    known[one], known[other] = _vertex(one, vertices), _vertex(other, vertices)
                    edges.append((known[one], known[other]))
                case ["n", vertex, _]:  # A vertex's weight has no bearing on its colour.
                    _vertex(vertex, vertices)
                case ["d" | "v" | "x", _, *_]:  # How the graph was generated, and drawn.
                    pass
                case _:
                    raise InputError('is neither an edge "e U V" nor a comment "c ..."')
        except InputError as error:
            line = text.split("\n")[number - 1]
            raise InputError(f"line {number}, {quoted(line.strip())}, {error}") from None
    if not vertices:
        raise InputError('it has no header "p edge VERTICES EDGES"')
    return _graph(vertices, declared, edges)


def _header(kind: str, counts: list[str]) -> tuple[int, int]:
    if kind not in _FORMATS or len(counts) != 2 or not all(map(_NUMBER.fullmatch, counts)):
        raise InputError('is not a graph\'s header, "p edge VERTICES EDGES"')
    vertices, edges = map(int, counts)
    if vertices == 0:
        raise InputError("declares no vertices, and a graph needs one")
    if vertices > MOST_VERTICES:
        raise InputError(f"is past the limit of {MOST_VERTICES:,} vertices")
    return vertices, edges


def _vertex(word: str, vertices: int) -> int:
    if not _NUMBER.fullmatch(word) or not 1 <= int(word) <= vertices:
        raise InputError(f"names the vertex {quoted(word)}, but they are numbered 1 to {vertices}")
    return int(word) - 1


def _graph(vertices: int, declared: int, edges: list[tuple[int, int]]) -> GraphFile:
    graph = Graph(vertices, edges)
    if declared in (len(edges), len(graph.edges)):
        return GraphFile(graph, miscount=None, may_be_incomplete=False)
    miscount = f"the header's count of edges is {declared}, but the file lists {len(edges)}"
    is_short = declared > len(edges)
    if is_short:
        miscount += (
            ", so it may be cut short; "
            f'if the list is whole, make the header "p edge {vertices} {len(edges)}"'
        )
        if declared != 2 * len(edges):
            raise InputError(miscount)
    return GraphFile(graph, miscount, may_be_incomplete=is_short)
