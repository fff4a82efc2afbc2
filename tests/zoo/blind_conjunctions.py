"""Learners for conjunctions that are not PAC. A literal (i, b) means x[i] == b.

They are model-written, without sight of the search.
"""

import math
import random

import numpy as np


def _m(n, e, d):
    n = max(n, 1)
    return math.ceil(2 * n / e * math.log(2 * n / d))


def _all(n):
    return {(i, b) for i in range(n) for b in (0, 1)}


def _pos(ex, m):
    return [x for x, y in (ex() for _ in range(m)) if y]


def _elim(lits, points):
    for x in set(points):
        lits -= {(i, 1 - b) for i, b in enumerate(x)}
    return lits


def _h(lits):
    lits = sorted(lits)
    return lambda x: all(x[i] == b for i, b in lits)


def monotone_only(ex, n, epsilon, delta):
    """Has no negated literals, so cannot learn NOT x0."""
    return _h(_elim({(i, 1) for i in range(n)}, _pos(ex, _m(n, epsilon, delta))))


def ignores_labels(ex, n, epsilon, delta):
    """Eliminates on negative examples too, so accepts the whole support."""
    return _h(_elim(_all(n), [ex()[0] for _ in range(_m(n, epsilon, delta))]))


def lookup_table(ex, n, epsilon, delta):
    """Memorises positives, which fails when 2^n is far above the sample size."""
    seen = set(_pos(ex, _m(n, epsilon, delta)))
    return lambda x: tuple(x) in seen


def empty_means_true(ex, n, epsilon, delta):
    """Returns the empty, always-true conjunction when it saw no positive."""
    p = _pos(ex, _m(n, epsilon, delta))
    return _h(_elim(_all(n), p) if p else ())


def times_epsilon(ex, n, epsilon, delta):
    """Multiplies by epsilon instead of dividing, so small epsilon gets one example."""
    m = math.ceil(2 * n * epsilon * math.log(2 * max(n, 1) / delta))
    return _h(_elim(_all(n), _pos(ex, m)))


def majority_literals(ex, n, epsilon, delta):
    """Keeps literals true in most positives, so rejects the minority positives."""
    p = _pos(ex, _m(n, epsilon, delta))
    return _h((i, b) for i, b in _all(n) if 2 * sum(x[i] == b for x in p) >= len(p))


def delta_floor(ex, n, epsilon, delta):
    """Clamps delta at 0.05, so the failure probability cannot follow a small delta."""
    m = math.ceil((n * math.log(3) + math.log(1 / max(delta, 0.05))) / epsilon)
    return _h(_elim(_all(n), _pos(ex, m)))


def log_n_sample(ex, n, epsilon, delta):
    """Drops the factor n, too few for large n with many rare positives."""
    m = math.ceil(2 / epsilon * math.log(2 * max(n, 1) / delta))
    return _h(_elim(_all(n), _pos(ex, m)))


def cap_700(ex, n, epsilon, delta):
    """Draws at most 700 examples, too few once n/epsilon is in the thousands."""
    return _h(_elim(_all(n), _pos(ex, min(700, _m(n, epsilon, delta)))))


def cap_250000(ex, n, epsilon, delta):
    """Draws at most 250000 examples, too few once n/epsilon is in the millions."""
    return _h(_elim(_all(n), _pos(ex, min(250000, _m(n, epsilon, delta)))))


def two_word_mask(ex, n, epsilon, delta):
    """Keeps literals in 128-bit masks, so loses those on coordinates 128 and up."""
    ones = zeros = (1 << 128) - 1

    def pack(x):
        return sum(int(b) << i for i, b in enumerate(x))

    p = set(_pos(ex, _m(n, epsilon, delta)))
    for x in p:
        ones &= pack(x)
        zeros &= ~pack(x)
    return lambda x: pack(x) & ones == ones and pack(x) & zeros == 0


def float_key_dedup(ex, n, epsilon, delta):
    """Deduplicates by a float key, merging points that differ only beyond 53 bits."""
    unique = {}
    for x in _pos(ex, _m(n, epsilon, delta)):
        key = 0.0
        for b in x:
            key = 2 * key + b
        unique.setdefault(key, x)
    return _h(_elim(_all(n), unique.values()))


def quiet_streak(ex, n, epsilon, delta):
    """Stops after ln(1/delta)/epsilon quiet examples, with no union bound over n stages."""
    lits, quiet = _all(n), 0
    while quiet < math.ceil(math.log(1 / delta) / epsilon):
        x, y = ex()
        before = len(lits)
        if y:
            _elim(lits, [x])
        quiet = quiet + 1 if len(lits) == before else 0
    return _h(lits)


def noise_tolerance(ex, n, epsilon, delta):
    """Keeps literals violated by under epsilon/8 of the sample; these add up for n > 8."""
    m = _m(n, epsilon, delta)
    p = _pos(ex, m)
    if not p:
        return lambda x: False
    ones = np.array(p).sum(axis=0)
    return _h((i, b) for i, b in _all(n) if (len(p) - ones[i] if b else ones[i]) < epsilon * m / 8)


def byte_counters(ex, n, epsilon, delta):
    """Violation counts wrap at 256, so a literal violated 256k times survives."""
    bad = np.zeros((2, n), dtype=np.uint8)
    for x in _pos(ex, _m(n, epsilon, delta)):
        row = np.array(x, dtype=np.uint8)
        bad[0] += row
        bad[1] += 1 - row
    return _h((i, b) for i, b in _all(n) if bad[b, i] == 0)


def random_pruning(ex, n, epsilon, delta):
    """Drops a random surviving literal in 3% of runs, whatever delta is."""
    lits = sorted(_elim(_all(n), _pos(ex, _m(n, epsilon, delta))))
    if lits and random.random() < 0.03:
        lits.pop(random.randrange(len(lits)))
    return _h(lits)


def shared_literals(ex, n, epsilon, delta, _start={}):  # noqa: B006
    """Mutates a cached starting set, so earlier targets erase literals later ones need."""
    return _h(_elim(_start.setdefault(n, _all(n)), _pos(ex, _m(n, epsilon, delta))))


def substring_names(ex, n, epsilon, delta):
    """Removes literals by name prefix, so dropping x1 also drops x10 when n > 10."""
    names = {"nx"[b] + str(i): (i, b) for i, b in _all(n)}
    gone = tuple(
        {
            "nx"[1 - b] + str(i)
            for x in set(_pos(ex, _m(n, epsilon, delta)))
            for i, b in enumerate(x)
        }
    )
    return _h(lit for name, lit in names.items() if not name.startswith(gone))
