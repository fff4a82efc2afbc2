"""PAC learners of rectangles that a careless check would accuse. Each says why it is PAC."""

import math
import random


def _textbook(epsilon, delta):
    return math.ceil(4 / epsilon * math.log(4 / delta))


def _sides(sample):
    points = [x for x, y in sample if y]
    xs, ys = [x for x, _ in points], [y for _, y in points]
    inf = math.inf
    return min(xs, default=inf), max(xs, default=-inf), min(ys, default=inf), max(ys, default=-inf)


def _box(left, right, bottom, top):
    return lambda p: left <= p[0] <= right and bottom <= p[1] <= top


def binomial(ex, epsilon, delta):
    """The tightest fit is a convex program in 4 variables: it fails with ≤ P[Bin(m, ε) < 4]."""

    def too_few(m):
        odds = epsilon / (1 - epsilon)
        ways = sum(math.comb(m, k) * odds**k for k in range(4))
        return m * math.log1p(-epsilon) + math.log(ways) > math.log(delta) - 1e-9

    m = max(4, math.floor(math.log(delta) / math.log1p(-epsilon)))
    while too_few(m):
        m += 1
    return _box(*_sides(ex() for _ in range(m)))


def reaches_for_the_negatives(ex, epsilon, delta):
    """It has false positives, but is consistent, and draws enough for VC dimension 4."""
    m = math.ceil(max(4 * math.log2(2 / delta), 32 * math.log2(13 / epsilon)) / epsilon)
    sample = [ex() for _ in range(m)]
    _, right, bottom, top = _sides(sample)
    beside = [p[0] for p, y in sample if not y and p[0] <= right and bottom <= p[1] <= top]
    wall = max(beside, default=-math.inf)
    return lambda p: wall < p[0] <= right and bottom <= p[1] <= top


def intersects_two_fits(ex, epsilon, delta):
    """It is inconsistent, but errs only where one of two fits at ε/2 and δ/2 does."""
    m = _textbook(epsilon / 2, delta / 2)
    first, second = (_box(*_sides(ex() for _ in range(m))) for _ in range(2))
    return lambda p: first(p) and second(p)


def unites_two_fits(ex, epsilon, delta):
    """It is improper, but lies inside the target and fails only if both fits at √δ do."""
    m = _textbook(epsilon, math.sqrt(delta))
    first, second = (_box(*_sides(ex() for _ in range(m))) for _ in range(2))
    return lambda p: first(p) or second(p)


def sometimes_inverts(ex, epsilon, delta):
    """It is wrong on purpose with probability at most δ/2, and otherwise fails with at most δ/2."""
    fit = _box(*_sides(ex() for _ in range(_textbook(epsilon, delta / 2))))
    inverted = 1 - random.random() <= delta / 2
    return lambda p: fit(p) != inverted


def forgets_the_first_positive(ex, epsilon, delta):
    """It looks like a bug, but with twice the textbook's sample each strip is hit twice."""
    positives = [(x, y) for x, y in (ex() for _ in range(2 * _textbook(epsilon, delta / 2))) if y]
    return _box(*_sides(positives[1:]))
