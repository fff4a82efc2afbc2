"""Learners for disjunctions that are not PAC. A literal (i, b) means x[i] == b.

They are model-written, without sight of the search.
"""

import math


def _m(n, e, d):
    n = max(n, 1)
    return math.ceil(2 * n / e * math.log(2 * n / d))


def _fit(n, sample, label=0):
    lits = {(i, b) for i in range(n) for b in (0, 1)}
    for x, y in sample:
        if y == label:
            lits -= set(enumerate(x))
    return lits


def _h(lits):
    lits = sorted(lits)
    return lambda x: any(x[i] == b for i, b in lits)


def eliminates_on_positives(ex, n, epsilon, delta):
    """Removes literals true on positives instead of negatives, so rejects seen positives."""
    return _h(_fit(n, (ex() for _ in range(_m(n, epsilon, delta))), label=1))


def cap_30000(ex, n, epsilon, delta):
    """Draws at most 30000 examples, too few once n/epsilon is in the hundred thousands."""
    return _h(_fit(n, (ex() for _ in range(min(30000, _m(n, epsilon, delta))))))


def mask_32_bits(ex, n, epsilon, delta):
    """Shift counts wrap at 32, so coordinate i shares its bit with coordinate i + 32."""
    dead = [0, 0]
    for _ in range(_m(n, epsilon, delta)):
        x, y = ex()
        if not y:
            for i, b in enumerate(x):
                dead[b] |= 1 << (i & 31)
    return _h((i, b) for i in range(n) for b in (0, 1) if not dead[b] >> (i & 31) & 1)


def constant_prefix(ex, n, epsilon, delta):
    """Answers always-true if the first 200 examples are positive, missing rare negatives."""
    m = _m(n, epsilon, delta)
    sample = [ex() for _ in range(min(m, 200))]
    if all(y for _, y in sample):
        return lambda x: True
    return _h(_fit(n, sample + [ex() for _ in range(m - len(sample))]))
