"""Learners of rectangles that are not PAC. Each names an instance on which it fails.

A point in an instance is positive unless it is called negative, and the points share the mass
equally unless masses are given.
"""

import math
import random
import struct


def _positives(ex, epsilon, delta, log=math.log):
    m = math.ceil(4 / epsilon * log(4 / delta))
    return [x for x, y in (ex() for _ in range(m)) if y]


def _sides(points):
    xs, ys = [x for x, _ in points], [y for _, y in points]
    inf = math.inf
    return min(xs, default=inf), max(xs, default=-inf), min(ys, default=inf), max(ys, default=-inf)


def _box(left, right, bottom, top):
    return lambda p: left <= p[0] <= right and bottom <= p[1] <= top


def log10(ex, epsilon, delta):
    """Four arms of 5,000 atoms each, ε = 0.05, δ = 0.2: 105 draws fail with probability 0.22."""
    return _box(*_sides(_positives(ex, epsilon, delta, log=math.log10)))


def crashes_without_positives(ex, epsilon, delta):
    """One negative point: it takes the minimum of nothing."""
    xs, ys = zip(*_positives(ex, epsilon, delta), strict=True)
    return _box(min(xs), max(xs), min(ys), max(ys))


def open_boundary(ex, epsilon, delta):
    """One point: the open rectangle around it is empty."""
    left, right, bottom, top = _sides(_positives(ex, epsilon, delta))
    return lambda p: left < p[0] < right and bottom < p[1] < top


def starts_at_zero(ex, epsilon, delta):
    """(2, 2) and a negative (1, 1), which it takes in."""
    return _box(*_sides([(0, 0), *_positives(ex, epsilon, delta)]))


def maximum_starts_at_zero(ex, epsilon, delta):
    """(−2, −2) and a negative (−1, −1), which it takes in."""
    left, right, bottom, top = _sides(_positives(ex, epsilon, delta))
    return _box(left, max(right, 0), bottom, max(top, 0))


def rounds_coordinates(ex, epsilon, delta):
    """(1/8, 1/8), which it stores as (0.12, 0.12)."""
    return _box(*(round(side, 2) for side in _sides(_positives(ex, epsilon, delta))))


def swaps_x_and_y(ex, epsilon, delta):
    """(0, 1): it returns the point (1, 0)."""
    return _box(*_sides([(y, x) for x, y in _positives(ex, epsilon, delta)]))


def single_precision(ex, epsilon, delta):
    """(2²⁴ + 1, 0), which it stores as (2²⁴, 0)."""
    sides = _sides(_positives(ex, epsilon, delta))
    return _box(*struct.unpack("4f", struct.pack("4f", *sides)))


def centre_and_radius(ex, epsilon, delta):
    """(0.1, 0) and (0.2, 0): 0.1 is too far from the rounded centre. It is PAC over the reals."""
    positives = _positives(ex, epsilon, delta)
    if not positives:
        return lambda p: False
    left, right, bottom, top = _sides(positives)
    return lambda p: (
        abs(p[0] - (left + right) / 2) <= (right - left) / 2
        and abs(p[1] - (bottom + top) / 2) <= (top - bottom) / 2
    )


def million_for_infinity(ex, epsilon, delta):
    """(2²², 0) and a negative (2²¹, 0): the left side stays at 10⁶."""
    left, right, bottom, top = _sides(_positives(ex, epsilon, delta))
    return _box(min(left, 1e6), max(right, -1e6), min(bottom, 1e6), max(top, -1e6))


def adds_a_tolerance(ex, epsilon, delta):
    """(0, 0) and a negative (2⁻⁴⁰, 0), which it takes in."""
    left, right, bottom, top = _sides(_positives(ex, epsilon, delta))
    return _box(left - 1e-9, right + 1e-9, bottom - 1e-9, top + 1e-9)


def lexicographic_corners(ex, epsilon, delta):
    """(0, 1) and (1, 0): the least and greatest tuples are not the corners."""
    positives = _positives(ex, epsilon, delta)
    if not positives:
        return lambda p: False
    (left, bottom), (right, top) = min(positives), max(positives)
    return _box(left, right, bottom, top)


def zero_means_unset(ex, epsilon, delta):
    """(0, 1) and (1, 1), δ = 0.1: it forgets the first whenever the second is drawn last."""
    positives = _positives(ex, epsilon, delta)
    left = math.inf
    for x, _ in positives:
        left = min(left, x) if left else x
    return _box(left, *_sides(positives)[1:])


def trims_outliers(ex, epsilon, delta):
    """(0, 0), and (1, 1) with mass 0.002, ε = 0.001: the last percentile is cut off."""
    positives = _positives(ex, epsilon, delta)
    if not positives:
        return lambda p: False
    xs, ys = sorted(x for x, _ in positives), sorted(y for _, y in positives)
    cut = len(xs) // 100
    return _box(xs[cut], xs[-1 - cut], ys[cut], ys[-1 - cut])


def divides_by_the_width(ex, epsilon, delta):
    """One point: the width is 0."""
    positives = _positives(ex, epsilon, delta)
    if not positives:
        return lambda p: False
    left, right, bottom, top = _sides(positives)
    print("aspect ratio", (top - bottom) / (right - left))
    return _box(left, right, bottom, top)


def subsamples(ex, epsilon, delta):
    """(0, 0), and (1, 1) with mass 0.002, ε = 0.001, δ = 0.1: 500 points lack it 1 time in 3."""
    positives = _positives(ex, epsilon, delta)
    return _box(*_sides(random.sample(positives, min(len(positives), 500))))


def gives_up_once_in_fifty(ex, epsilon, delta):
    """One point, δ = 0.001: it returns the empty rectangle with probability 0.02."""
    return _box(*_sides([] if random.random() < 0.02 else _positives(ex, epsilon, delta)))
