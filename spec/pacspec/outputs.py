"""The exact distribution of a streaming learner's output, by dynamic programming over its states.

The probability is over the examples and the learner's own coins.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from pacspec.concepts import Concept, Example
from pacspec.learners import State, StreamingLearner, Toss, Value

MOST_STEPS = 200_000
"""Calls of `step`: reachable states times points of the support."""

MOST_BIT_OPERATIONS = 10**12
"""Transitions times draws times the length of the exact weights."""


def output_distribution(
    learner: StreamingLearner[Any], examples: Mapping[Example, Fraction], n: int, m: int
) -> list[tuple[Concept, Fraction]] | None:
    """What the learner may return after m draws, with probabilities; None past the limits."""
    start = _merge(_sides(learner.initial(n), Fraction(1)))
    moves = _transitions(learner, examples, start, m)
    if moves is None:
        return None
    states = _after(m, start, moves)
    if states is None:
        return None
    return [
        side
        for state, chance in states.items()
        for side in _sides(learner.finish(state, n), chance)
    ]


def _transitions(
    learner: StreamingLearner[State],
    examples: Mapping[Example, Fraction],
    start: Mapping[State, Fraction],
    m: int,
) -> dict[State, dict[State, Fraction]] | None:
    """Where one more example leads, from each state that fewer than m examples can reach."""
    moves: dict[State, dict[State, Fraction]] = {}
    frontier = list(start)
    for _ in range(m):
        if not frontier:
            break
        if (len(moves) + len(frontier)) * len(examples) > MOST_STEPS:
            return None
        for state in frontier:
            moves[state] = _merge(
                side
                for example, weight in examples.items()
                for side in _sides(learner.step(state, example), weight)
            )
        frontier = list({new: None for old in frontier for new in moves[old] if new not in moves})
    return moves


def _after(
    m: int, start: Mapping[State, Fraction], moves: Mapping[State, Mapping[State, Fraction]]
) -> dict[State, Fraction] | None:
    """The distribution of the state after m moves. Integer weights save reducing each fraction."""
    rows = [start, *moves.values()]
    scale = math.lcm(*(chance.denominator for row in rows for chance in row.values()))
    if sum(map(len, rows)) * m * (m * scale.bit_length() + 10_000) > MOST_BIT_OPERATIONS:
        return None
    states = list({state: None for row in rows for state in row})
    place = {state: index for index, state in enumerate(states)}
    edges = {
        place[old]: [(place[new], int(chance * scale)) for new, chance in row.items()]
        for old, row in moves.items()
    }
    weights = {place[state]: int(chance * scale) for state, chance in start.items()}
    for _ in range(m):
        following: dict[int, int] = defaultdict(int)
        for old, weight in weights.items():
            for new, factor in edges[old]:
                following[new] += weight * factor
        weights = following
    total = scale ** (m + 1)
    return {states[index]: Fraction(weight, total) for index, weight in weights.items()}


def _sides(result: Value | Toss[Value], chance: Fraction) -> Iterator[tuple[Value, Fraction]]:
    """The ways in which a result can fall, leaving out those of probability 0."""
    if not isinstance(result, Toss):
        yield result, chance
        return
    heads = result.probability
    if heads > 0:
        yield result.heads, chance * heads
    if heads < 1:
        yield result.tails, chance * (1 - heads)


def _merge(sides: Iterator[tuple[State, Fraction]]) -> dict[State, Fraction]:
    merged: dict[State, Fraction] = defaultdict(Fraction)
    for state, chance in sides:
        merged[state] += chance
    return merged
