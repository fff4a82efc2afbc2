"""Elimination, on the textbook's sample size."""

import math


def learn(ex, n, epsilon, delta):
    kept = {(i, bit) for i in range(n) for bit in (0, 1)}
    for _ in range(math.ceil(2 * n / epsilon * math.log(2 * n / delta))):
        x, y = ex()
        if y == 1:
            kept = {(i, bit) for i, bit in kept if x[i] == bit}
    return lambda x: all(x[i] == bit for i, bit in kept)
