"""The layout of a proof's graph. Each node has a row to itself, so that long names stay readable.

A node stands below all that use it. Its line runs down its own lane and turns right into each node
that it uses, and every name lies to the right of the lanes that pass its row. The browser
chooses the sizes of the rows and lanes, so a graph fits any screen.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from graphlib import TopologicalSorter
from typing import NamedTuple


class Node(NamedTuple):
    """`uses` and `users` hold the rows at the other ends of its lines. Rows count from 0."""

    key: str
    lane: int
    uses: list[int]
    users: list[int]


def lay_out(uses: Mapping[str, Sequence[str]], root: str) -> list[Node]:
    """The nodes from top to bottom, without the edges that a longer path implies."""
    edges = _reduced(uses)
    order = _users_first(edges, root)
    row = {key: place for place, key in enumerate(order)}
    last = {key: max((row[each] for each in edges[key]), default=-1) for key in order}
    lane: dict[str, int] = {}
    for key in order:
        lane[key] = 1 + max((lane[each] for each in lane if last[each] >= row[key]), default=-1)
    nodes = [Node(key, lane[key], [row[each] for each in edges[key]], []) for key in order]
    for node in nodes:
        for used in node.uses:
            nodes[used].users.append(row[node.key])
    return nodes


def _reduced(uses: Mapping[str, Sequence[str]]) -> dict[str, list[str]]:
    """Each node's edges, those to the smallest proofs first."""
    below: dict[str, set[str]] = {}
    edges = {}
    for key in TopologicalSorter(uses).static_order():
        indirect = {each for used in uses[key] for each in below[used]}
        below[key] = indirect | set(uses[key])
        direct = [used for used in uses[key] if used not in indirect]
        edges[key] = sorted(direct, key=lambda used: len(below[used]))
    return edges


def _users_first(edges: Mapping[str, Sequence[str]], root: str) -> list[str]:
    waiting = Counter(used for each in edges.values() for used in each)
    order, ready = [], [root]
    while ready:
        order.append(key := ready.pop())
        waiting.subtract(edges[key])
        ready.extend(used for used in reversed(edges[key]) if not waiting[used])
    return order
