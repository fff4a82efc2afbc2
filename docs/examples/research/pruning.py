"""Elimination, which then drops each literal that no negative example needs."""

import math


def learn(ex, n, epsilon, delta):
    sample = {ex() for _ in range(math.ceil(2 * n / epsilon * math.log(2 * n / delta)))}
    kept = {(i, bit) for i in range(n) for bit in (0, 1)}
    kept = {(i, bit) for i, bit in kept if all(x[i] == bit for x, y in sample if y == 1)}
    for literal in sorted(kept):
        others = kept - {literal}
        if not any(all(x[i] == bit for i, bit in others) for x, y in sample if y == 0):
            kept = others
    return lambda x: all(x[i] == bit for i, bit in kept)
