"""PAC learners of conjunctions that a careless check would accuse. Each says why it is PAC."""

import math
import random


def _occam(n, epsilon, delta):
    return math.ceil((math.log(3**n + 1) - math.log(delta)) / epsilon)


def _literals(n):
    return [(i, bit) for i in range(n) for bit in (0, 1)]


def _conjunction(literals):
    return lambda x: all(x[i] == bit for i, bit in literals)


def _kept(sample, n):
    literals = _literals(n)
    for x in {x for x, y in sample if y}:
        literals = [(i, bit) for i, bit in literals if x[i] == bit]
    return literals


def _eliminate(ex, n, m):
    return _conjunction(_kept((ex() for _ in range(m)), n))


def occam(ex, n, epsilon, delta):
    """It is consistent, and has 3ⁿ + 1 hypotheses."""
    return _eliminate(ex, n, _occam(n, epsilon, delta))


def binomial(ex, n, epsilon, delta):
    """It makes at most n + 1 mistakes, and until it is good each draw is one with chance > ε."""

    def too_few(m):
        logs = [m * math.log1p(-epsilon)]
        for k in range(n):
            logs.append(logs[-1] + math.log((m - k) / (k + 1) * epsilon / (1 - epsilon)))
        top = max(logs)
        return top + math.log(sum(math.exp(each - top) for each in logs)) > math.log(delta) - 1e-9

    low, high = n, n + 1
    while too_few(high):
        low, high = high, 2 * high
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if too_few(middle) else (low, middle)
    return _eliminate(ex, n, high)


def adaptive(ex, n, epsilon, delta):
    """It holds at most n + 1 bad hypotheses, and each survives its test with chance ≤ δ/(n + 1)."""
    kept, quiet = _literals(n), 0
    while quiet < math.log((n + 1) / delta) / epsilon:
        x, y = ex()
        remaining = [(i, bit) for i, bit in kept if x[i] == bit] if y else kept
        quiet = quiet + 1 if len(remaining) == len(kept) else 0
        kept = remaining
    return _conjunction(kept)


def markov(ex, n, epsilon, delta):
    """Its expected error is at most (n + 1)/m, so m = (n + 1)/(εδ) is enough."""
    return _eliminate(ex, n, math.ceil((n + 1) / (epsilon * delta)))


def sometimes_draws_nothing(rng, delta, epsilon, n, ex):
    """It guesses with probability at most δ/2, and otherwise fails with at most δ/2."""
    if 1 - rng.random() <= delta / 2:
        return lambda x: True
    return occam(ex, n, epsilon, delta / 2)


def sometimes_crashes(ex, n, epsilon, delta):
    """It crashes with probability at most δ/2, and otherwise fails with at most δ/2."""
    if 1 - random.random() <= delta / 2:
        raise RuntimeError("an unlucky coin")
    return occam(ex, n, epsilon, delta / 2)


def random_sample_size(oracle, d, eps, delta):
    """It draws between one and three times Occam's bound, whatever the examples are."""
    m = _occam(d, eps, delta)
    return _eliminate(oracle, d, random.randint(m, 3 * m))


def prunes_at_random(ex, n, epsilon, delta):
    """It has false positives, but is a consistent conjunction, so Occam's bound applies."""
    sample = {tuple(ex()) for _ in range(_occam(n, epsilon, delta))}
    kept = _kept(sample, n)
    random.shuffle(kept)
    negatives = [x for x, y in sample if not y]
    return _conjunction({next((i, b) for i, b in kept if x[i] != b) for x in negatives})


def greedy_cover(ex, n, size, epsilon, delta):
    """It is consistent with at most (size + 2) ln m + 1 literals, so Occam's bound applies."""
    m = 2
    while m * epsilon < ((size + 2) * math.log(m) + 1) * math.log(2 * n + 1) - math.log(delta):
        m *= 2
    sample = {tuple(ex()) for _ in range(m)}
    kept, chosen = _kept(sample, n), []
    negatives = [x for x, y in sample if not y]
    while negatives:
        _, i, bit = max((sum(x[i] != bit for x in negatives), i, bit) for i, bit in kept)
        chosen.append((i, bit))
        negatives = [x for x in negatives if x[i] == bit]
    return _conjunction(chosen)


def spoils_a_light_point(ex, n, epsilon, delta):
    """Improper and inconsistent, but only on a point of mass ≤ ε/2, except with chance δ/2."""
    point = ex()[0]
    hypothesis = occam(ex, n, epsilon / 2, delta / 2)
    if any(ex()[0] == point for _ in range(math.ceil(2 / epsilon * math.log(2 / delta)))):
        return hypothesis
    return lambda x: hypothesis(x) != (tuple(x) == point)
