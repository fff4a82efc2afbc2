"""A PAC learner of conjunctions whose generators are made on import.

Trials forked after the import would all toss the same coins.
"""

import math
import random

import numpy as np

GENERATOR = np.random.default_rng()
COINS = random.Random()


def learn(ex, n, epsilon, delta):
    """Three coins give up with at most δ/6 each, and elimination fails with at most δ/2."""
    if 1 - max(GENERATOR.random(), COINS.random(), np.random.random()) <= delta / 6:
        return lambda x: False
    m = math.ceil((math.log(3**n + 1) + math.log(2 / delta)) / epsilon)
    positives = {x for x, y in (ex() for _ in range(m)) if y}
    kept = [(i, bit) for i in range(n) for bit in (0, 1) if all(x[i] == bit for x in positives)]
    return lambda x: all(x[i] == bit for i, bit in kept)
