"""PAC learners of disjunctions, 3-CNF and 3-term DNF. Each says why it is PAC."""

import math
from itertools import combinations_with_replacement


def _sample(ex, log_hypotheses, epsilon, delta):
    return {tuple(ex()) for _ in range(math.ceil((log_hypotheses - math.log(delta)) / epsilon))}


def fewer_literals(ex, n, epsilon, delta):
    """It has false negatives, but is a consistent disjunction, so Occam's bound applies."""
    sample = _sample(ex, math.log(3**n + 1), epsilon, delta)
    kept = [(i, b) for i in range(n) for b in (0, 1) if all(y or x[i] != b for x, y in sample)]
    needed = {next((i, b) for i, b in kept if x[i] == b) for x, y in sample if y}
    return lambda x: any(x[i] == bit for i, bit in needed)


def seen_triples(ex, n, epsilon, delta):
    """It is the tightest 3-CNF, never written out, with Occam's bound for unordered clauses."""
    sample = _sample(ex, math.comb(2 * n + 2, 3) * math.log(2), epsilon, delta)
    agreeing = [[0, 0] for _ in range(n)]
    for row, x in enumerate(x for x, y in sample if y):
        for i in range(n):
            agreeing[i][x[i]] |= 1 << row
    return lambda x: all(
        a & b & c
        for a, b, c in combinations_with_replacement([agreeing[i][x[i]] for i in range(n)], 3)
    )
