"""The tightest fit, as in the reference learner. Mutants are made from this file."""

import math


def learn(ex, epsilon, delta):
    """It is the textbook's learner, with the textbook's sample size."""
    m = math.ceil(4 / epsilon * math.log(4 / delta))
    left, right, bottom, top = 1, 0, 1, 0
    for _ in range(m):
        (x, y), label = ex()
        if not label:
            continue
        if left > right:
            left, right, bottom, top = x, x, y, y
        left = min(left, x)
        right = max(right, x)
        bottom = min(bottom, y)
        top = max(top, y)
    return lambda p: left <= p[0] <= right and bottom <= p[1] <= top
