"""Learners of conjunctions that are not PAC. Each names an instance on which it fails.

"The rare point" is this instance: n = 1, the target is true, and one of the two points has mass
just over ε. Elimination fails on it whenever that point is not drawn.
"""

import math
import random
from collections import Counter


def _textbook(n, epsilon, delta):
    return math.ceil(2 * n / epsilon * math.log(2 * n / delta))


def _positives(ex, m):
    return [x for x, y in (ex() for _ in range(m)) if y]


def _literals(n):
    return [(i, bit) for i in range(n) for bit in (0, 1)]


def _conjunction(literals):
    return lambda x: all(x[i] == bit for i, bit in literals)


def _eliminate(points, literals):
    for x in set(points):
        literals = [(i, bit) for i, bit in literals if x[i] == bit]
    return _conjunction(literals)


def constant_m(ex, n):
    """The rare point at ε = 0.0001, δ = 0.1: it is missed in 9 runs of 10."""
    return _eliminate(_positives(ex, 1000), _literals(n))


def m_without_n(ex, n, epsilon, delta):
    """Target true, n = 100, uniform on the points with one 0, ε = δ = 0.1: it draws only 60."""
    return _eliminate(_positives(ex, math.ceil(2 / epsilon * math.log(2 / delta))), _literals(n))


def m_without_delta(ex, n, epsilon):
    """The rare point at ε = 0.1, δ = 0.01: 14 draws miss it with probability 0.22."""
    return _eliminate(_positives(ex, math.ceil(2 * n / epsilon * math.log(2 * n))), _literals(n))


def log10(ex, n, epsilon, delta):
    """The rare point at ε = 0.01, δ = 1e-6: 1,261 draws miss it with probability 3e-6."""
    m = math.ceil(2 * n / epsilon * math.log10(2 * n / delta))
    return _eliminate(_positives(ex, m), _literals(n))


def one_over_epsilon(ex, n, epsilon):
    """The rare point at ε = δ = 0.1: 10 draws miss it with probability 0.34."""
    return _eliminate(_positives(ex, math.ceil(1 / epsilon)), _literals(n))


def stops_at_50_positives(ex, n, epsilon, delta):
    """The rare point at ε = 0.01, δ = 0.1: 50 draws miss it with probability 0.6."""
    positives = []
    for _ in range(_textbook(n, epsilon, delta)):
        x, y = ex()
        if y:
            positives.append(x)
        if len(positives) == 50:
            break
    return _eliminate(positives, _literals(n))


def drops_the_wrong_literal(ex, n, epsilon, delta):
    """Target x1, all mass on 1: it keeps ¬x1."""
    positives = set(_positives(ex, _textbook(n, epsilon, delta)))
    return _conjunction([(i, b) for i, b in _literals(n) if all(x[i] != b for x in positives)])


def positive_literals_only(ex, n, epsilon, delta):
    """Target ¬x1, uniform: it returns true."""
    return _eliminate(_positives(ex, _textbook(n, epsilon, delta)), [(i, 1) for i in range(n)])


def eliminates_on_negatives(ex, n, epsilon, delta):
    """Target x1, uniform: the negative example removes x1 too."""
    return _eliminate([ex()[0] for _ in range(_textbook(n, epsilon, delta))], _literals(n))


def memorises(ex, n, epsilon, delta):
    """Target true, n = 12, uniform, ε = δ = 0.1: it sees at most 1,316 of 4,096 points."""
    seen = set(_positives(ex, _textbook(n, epsilon, delta)))
    return lambda x: tuple(x) in seen


def one_machine_word(ex, n, epsilon, delta):
    """Target x65, with x65 uniform and the rest 0: the variable does not fit in 64 bits."""

    def pack(x):
        return sum(bit << i for i, bit in enumerate(x)) & (2**64 - 1)

    ones = zeros = 2**64 - 1
    for x in set(_positives(ex, _textbook(n, epsilon, delta))):
        ones &= pack(x)
        zeros &= ~pack(x)
    return lambda x: pack(x) & ones == ones and not pack(x) & zeros


def byte_counters(ex, n, epsilon, delta):
    """Target true, n = 1, uniform, ε = 0.03, δ = 0.001: a count is 256 with probability 0.07."""
    falsified = Counter()
    for x, times in Counter(_positives(ex, _textbook(n, epsilon, delta))).items():
        for i in range(n):
            falsified[i, 1 - x[i]] += times
    return _conjunction([literal for literal in _literals(n) if falsified[literal] % 256 == 0])


def capped_at_20000(ex, n, epsilon, delta):
    """The rare point at ε = 1e-5, δ = 0.1: it is missed in 4 runs of 5."""
    return _eliminate(_positives(ex, min(_textbook(n, epsilon, delta), 20_000)), _literals(n))


def clamps_delta(ex, n, epsilon, delta):
    """The rare point at ε = 0.1, δ = 1e-20: 291 draws miss it with probability 5e-14."""
    return _eliminate(_positives(ex, _textbook(n, epsilon, max(delta, 1e-6))), _literals(n))


def swaps_epsilon_and_delta(ex, n, epsilon, delta):
    """The rare point at ε = 0.01, δ = 0.25: 43 draws miss it with probability 0.64."""
    return _eliminate(_positives(ex, _textbook(n, delta, epsilon)), _literals(n))


def stops_when_quiet(ex, n, epsilon):
    """The rare point at ε = 0.1, δ = 0.001: 31 draws miss it with probability 0.038."""
    kept, quiet = _literals(n), 0
    while quiet < 3 / epsilon:
        x, y = ex()
        remaining = [(i, bit) for i, bit in kept if not y or x[i] == bit]
        quiet = quiet + 1 if remaining == kept else 0
        kept = remaining
    return _conjunction(kept)


def last_256_positives(ex, n, epsilon, delta):
    """The rare point at ε = 0.001, δ = 0.1: the buffer lacks it with probability 0.77."""
    return _eliminate(_positives(ex, _textbook(n, epsilon, delta))[-256:], _literals(n))


def gives_up_twice_too_often(ex, n, epsilon, delta):
    """Target true, any distribution: it returns false with probability 2δ."""
    if random.random() < 2 * delta:
        return lambda x: False
    return _eliminate(_positives(ex, _textbook(n, epsilon, delta)), _literals(n))


def true_without_positives(ex, n, epsilon, delta):
    """Target x1, all mass on 0: it returns true."""
    positives = _positives(ex, _textbook(n, epsilon, delta))
    return _eliminate(positives, _literals(n) if positives else [])


def waits_for_a_positive(ex, n, epsilon, delta):
    """Target x1, all mass on 0: it never returns."""
    first = []
    while not first:
        first = _positives(ex, 1)
    return _eliminate(first + _positives(ex, _textbook(n, epsilon, delta)), _literals(n))


def one_digit_names(ex, n, epsilon, delta):
    """Target x10, with x10 uniform and the rest 0: the name "x10" is read back as x1."""
    positives = set(_positives(ex, _textbook(n, epsilon, delta)))
    names = [(f"x{i + 1}", b) for i, b in _literals(n) if all(x[i] == b for x in positives)]
    return _conjunction([(int(name[1]) - 1, bit) for name, bit in names])
