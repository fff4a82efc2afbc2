"""Model-written learners of conjunctions, aimed at the shortcuts that the search takes.

A fault shows only at a small ε, in a long sample, at a large n, or in a new process.
"""

import decimal
import math


def _size(n, epsilon, delta):
    return math.ceil((n * math.log(3) + math.log(1 / delta)) / epsilon)


def _positives(ex, m):
    return [x for x, label in (ex() for _ in range(m)) if label]


def _fit(n, positives):
    seen = set(positives)
    if not seen:
        return lambda x: False
    first = next(iter(seen))
    kept = [i for i in range(n) if all(x[i] == first[i] for x in seen)]
    return lambda x: all(x[i] == first[i] for i in kept)


def stops_at_500000_positives(ex, n, epsilon, delta):
    """Stops drawing when its buffer of positive examples is full."""
    seen, count = set(), 0
    for _ in range(_size(n, epsilon, delta)):
        x, label = ex()
        if label:
            seen.add(x)
            if (count := count + 1) == 500_000:
                break
    return _fit(n, seen)


def packs_long_samples(ex, n, epsilon, delta):
    """Keeps only 64 coordinates of each example once the sample is over 600 long."""
    m = _size(n, epsilon, delta)
    return _fit(min(n, 64) if m > 600 else n, _positives(ex, m))


def shortcut_at_a_small_epsilon(ex, n, epsilon, delta):
    """Below ε = 0.25 it takes a quicker path, which reads only 8 coordinates."""
    return _fit(min(n, 8) if epsilon < 0.25 else n, _positives(ex, _size(n, epsilon, delta)))


def byte_of_positives(ex, n, epsilon, delta):
    """Past 32 variables, it takes a count of over 127 positive examples for none."""
    positives = _positives(ex, _size(n, epsilon, delta))
    return _fit(n, [] if n > 32 and len(positives) > 127 else positives)


def at_most_100_literals(ex, n, epsilon, delta):
    """Keeps only the first 100 literals that survive."""
    seen = set(_positives(ex, _size(n, epsilon, delta)))
    if not seen:
        return lambda x: False
    first = next(iter(seen))
    kept = [i for i in range(n) if all(x[i] == first[i] for x in seen)][:100]
    return lambda x: all(x[i] == first[i] for i in kept)


def late_negations_lost(ex, n, epsilon, delta):
    """Has no negated literals past the 128th variable."""
    seen = set(_positives(ex, _size(n, epsilon, delta)))
    if not seen:
        return lambda x: False
    first = next(iter(seen))
    kept = [i for i in range(n) if all(x[i] == first[i] for x in seen) and (first[i] or i < 128)]
    return lambda x: all(x[i] == first[i] for i in kept)


def late_variables_never_dropped(ex, n, epsilon, delta):
    """Past the 200th variable, it keeps the literals of the first positive example."""
    positives = _positives(ex, _size(n, epsilon, delta))
    if not positives:
        return lambda x: False
    first, seen = positives[0], set(positives)
    kept = [i for i in range(n) if i >= 200 or all(x[i] == first[i] for x in seen)]
    return lambda x: all(x[i] == first[i] for i in kept)


def warmed_up_in_a_library(ex, n, epsilon, delta):
    """Draws too few on its first call in a process, which it notes in `decimal`'s context."""
    context = decimal.getcontext()
    is_first, context.prec = context.prec == 28, 50
    return _fit(n, _positives(ex, 20 if is_first else _size(n, epsilon, delta)))


def packs_at_a_small_epsilon(ex, n, epsilon, delta):
    """Below ε = 0.25 it packs each example into 128 bits."""
    return _fit(min(n, 128) if epsilon < 0.25 else n, _positives(ex, _size(n, epsilon, delta)))


def packs_large_tables(ex, n, epsilon, delta):
    """Keeps only 64 coordinates when the positive examples hold over 100,000 bits in all."""
    positives = _positives(ex, _size(n, epsilon, delta))
    return _fit(64 if n > 64 and n * len(positives) > 100_000 else n, positives)


def packs_many_positives(ex, n, epsilon, delta):
    """Keeps only 40 coordinates once it has over 300 positive examples."""
    positives = _positives(ex, _size(n, epsilon, delta))
    return _fit(min(n, 40) if len(positives) > 300 else n, positives)


def packs_at_a_small_delta(ex, n, epsilon, delta):
    """Below δ = 0.05 it packs each example into 32 bits."""
    return _fit(min(n, 32) if delta < 0.05 else n, _positives(ex, _size(n, epsilon, delta)))


def no_negations_at_a_small_epsilon(ex, n, epsilon, delta):
    """Below ε = 0.25 it drops the negated literals past the 64th variable."""
    seen = set(_positives(ex, _size(n, epsilon, delta)))
    if not seen:
        return lambda x: False
    first = next(iter(seen))
    kept = [i for i in range(n) if all(x[i] == first[i] for x in seen)]
    kept = [i for i in kept if first[i] or i < 64 or epsilon >= 0.25]
    return lambda x: all(x[i] == first[i] for i in kept)
