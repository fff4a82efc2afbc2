"""Elimination, step for step as in the reference learner. Mutants are made from this file."""

import math


def learn(ex, n, epsilon, delta):
    """It is the textbook's learner, with the textbook's sample size."""
    m = math.ceil(2 * n / epsilon * math.log(2 * n / delta))
    kept = [(number // 2, number % 2 == 0) for number in range(2 * n)]
    for _ in range(m):
        point, label = ex()
        if not label:
            continue
        kept = [(index, sign) for index, sign in kept if point[index] == sign]
    return lambda x: all(x[index] == sign for index, sign in kept)
