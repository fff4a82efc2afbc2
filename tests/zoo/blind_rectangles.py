"""Learners for closed axis-aligned rectangles that are not PAC.

They are model-written, without sight of the search.
"""

import math

import numpy as np

_SIZE = None


def _m(e, d):
    return math.ceil(4 / e * math.log(4 / d))


def _pos(ex, m):
    return [x for x, y in (ex() for _ in range(m)) if y]


def _box(p):
    if not p:
        return math.inf, -math.inf, math.inf, -math.inf
    xs, ys = zip(*p, strict=True)
    return min(xs), max(xs), min(ys), max(ys)


def _h(box):
    a, b, c, d = box
    return lambda x: a <= x[0] <= b and c <= x[1] <= d


def open_box(ex, n, epsilon, delta):
    """Uses strict inequalities, so rejects atoms on the boundary."""
    a, b, c, d = _box(_pos(ex, _m(epsilon, delta)))
    return lambda x: a < x[0] < b and c < x[1] < d


def starts_at_origin(ex, n, epsilon, delta):
    """Initialises the bounds at zero, so the box always stretches to the origin."""
    return _h(_box([(0.0, 0.0), *_pos(ex, _m(epsilon, delta))]))


def tuple_min_max(ex, n, epsilon, delta):
    """Takes lexicographic min and max as corners, so the y range is wrong."""
    p = _pos(ex, _m(epsilon, delta))
    return _h(_box([min(p), max(p)] if p else []))


def twenty_five_examples(ex, n, epsilon, delta):
    """Always draws 25 examples, whatever epsilon and delta are."""
    return _h(_box(_pos(ex, 25)))


def one_strip_bound(ex, n, epsilon, delta):
    """Uses ln(1/delta)/epsilon examples, enough for one side but not four."""
    return _h(_box(_pos(ex, math.ceil(math.log(1 / delta) / epsilon))))


def cap_6000(ex, n, epsilon, delta):
    """Draws at most 6000 examples, too few for epsilon below about 0.001."""
    return _h(_box(_pos(ex, min(6000, _m(epsilon, delta)))))


def uint16_size(ex, n, epsilon, delta):
    """The sample size wraps at 65536, too few at tiny epsilon or just past a wrap."""
    return _h(_box(_pos(ex, _m(epsilon, delta) & 0xFFFF)))


def float32_bounds(ex, n, epsilon, delta):
    """Rounds the bounds to float32, which can exclude an atom on the boundary."""
    with np.errstate(over="ignore"):
        return _h([float(np.float32(v)) for v in _box(_pos(ex, _m(epsilon, delta)))])


def tolerance_padding(ex, n, epsilon, delta):
    """Pads by 1e-9, so accepts negative mass just outside the target."""
    a, b, c, d = _box(_pos(ex, _m(epsilon, delta)))
    return _h((a - 1e-9, b + 1e-9, c - 1e-9, d + 1e-9))


def outlier_filter(ex, n, epsilon, delta):
    """Drops positives beyond six standard deviations, losing a far cluster of mass 1-2%."""
    p = _pos(ex, _m(epsilon, delta))
    if p:
        with np.errstate(all="ignore"):
            a = np.array(p, dtype=float)
            far = (abs(a - a.mean(axis=0)) > 6 * a.std(axis=0) + 1e-12).any(axis=1)
        p = [x for x, f in zip(p, far, strict=True) if not f]
    return _h(_box(p))


def first_forty_positives(ex, n, epsilon, delta):
    """Uses only the first 40 positives, with an order-dependent elif: too few for small epsilon."""
    lo, hi = [math.inf] * 2, [-math.inf] * 2
    for x in _pos(ex, _m(epsilon, delta))[:40]:
        for i in (0, 1):
            if x[i] < lo[i]:
                lo[i] = x[i]
            elif x[i] > hi[i]:
                hi[i] = x[i]
    return _h((lo[0], hi[0], lo[1], hi[1]))


def cached_size(ex, n, epsilon, delta):
    """Keeps the first call's sample size in a global, too few for later, stricter calls."""
    global _SIZE
    if _SIZE is None:
        _SIZE = _m(epsilon, delta)
    return _h(_box(_pos(ex, _SIZE)))
