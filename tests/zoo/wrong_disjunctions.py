"""Learners of disjunctions that are not PAC. Each names an instance on which it fails."""

import math


def _sample(ex, n, epsilon, delta):
    return [ex() for _ in range(math.ceil(2 * n / epsilon * math.log(2 * n / delta)))]


def _eliminate(sample, variables, bits=(0, 1)):
    negatives = {x for x, y in sample if not y}
    kept = [(i, bit) for i in variables for bit in bits if all(x[i] != bit for x in negatives)]
    return lambda x: any(x[i] == bit for i, bit in kept)


def monotone_only(ex, n, epsilon, delta):
    """Target ¬x1, uniform: it returns false."""
    return _eliminate(_sample(ex, n, epsilon, delta), range(n), bits=(1,))


def first_32_variables(ex, n, epsilon, delta):
    """Target x33, with x33 uniform and the rest 0: it cannot tell the two points apart."""
    return _eliminate(_sample(ex, n, epsilon, delta), range(min(n, 32)))


def root_of_epsilon(ex, n, epsilon, delta):
    """Target false, n = 1, one point of mass just over ε = 0.001, δ = 0.1: it draws only 190."""
    return _eliminate(_sample(ex, n, math.sqrt(epsilon), delta), range(n))


def stops_at_a_repeat(ex, n):
    """Target false, n = 1, uniform, ε = δ = 0.1: half the time it sees one point only."""
    seen = set()
    while (example := tuple(ex())) not in seen:
        seen.add(example)
    return _eliminate(seen, range(n))


def balances_the_labels(ex, n, epsilon, delta):
    """Target x1, all mass on 0: with no positives it keeps no negatives, and returns true."""
    sample = _sample(ex, n, epsilon, delta)
    negatives = [(x, y) for x, y in sample if not y]
    return _eliminate(negatives[: len(sample) - len(negatives)], range(n))
