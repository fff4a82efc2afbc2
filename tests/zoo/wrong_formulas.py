"""Learners of 3-CNF and 3-term DNF that are not PAC. Each names an instance on which it fails."""

import math
from itertools import combinations, combinations_with_replacement


def _sample(ex, log_hypotheses, epsilon, delta):
    """The distinct examples, in the order drawn, of a sample of Occam's size."""
    m = math.ceil((log_hypotheses - math.log(delta)) / epsilon)
    return list(dict.fromkeys(tuple(ex()) for _ in range(m)))


def _log_cnfs(n):
    return math.comb(2 * n + 2, 3) * math.log(2)


def _log_dnfs(n):
    return 3 * n * math.log(4)


def _surviving_clauses(sample, n, triples):
    """Accept x if, on each triple of variables, some positive example agrees with it."""
    agreeing = [[0, 0] for _ in range(n)]
    for row, x in enumerate(x for x, y in sample if y):
        for i in range(n):
            agreeing[i][x[i]] |= 1 << row
    triples = list(triples)
    return lambda x: all(
        agreeing[i][x[i]] & agreeing[j][x[j]] & agreeing[k][x[k]] for i, j, k in triples
    )


def _term(positives, n):
    return [(i, bit) for i in range(n) for bit in (0, 1) if all(x[i] == bit for x in positives)]


def _satisfies(x, term):
    return all(x[i] == bit for i, bit in term)


def pairs_only(ex, n, epsilon, delta):
    """Target x1 ∨ x2 ∨ x3 (a 3-CNF and a 3-term DNF), uniform, ε = 0.1: it accepts 000."""
    pairs = ((i, j, j) for i, j in combinations_with_replacement(range(n), 2))
    return _surviving_clauses(_sample(ex, _log_cnfs(n), epsilon, delta), n, pairs)


def distinct_variables_only(ex, n, epsilon, delta):
    """Target x1, n = 2, uniform: there is no clause of three variables, so it returns true."""
    sample = _sample(ex, _log_cnfs(n), epsilon, delta)
    return _surviving_clauses(sample, n, combinations(range(n), 3))


def nearby_variables_only(ex, n, epsilon, delta):
    """Target x1 ∨ x5, n = 5, uniform, ε = 0.1: no clause spans both, so it returns true."""
    triples = (t for t in combinations_with_replacement(range(n), 3) if t[2] - t[0] < 4)
    return _surviving_clauses(_sample(ex, _log_cnfs(n), epsilon, delta), n, triples)


def m_for_conjunctions(ex, n, epsilon, delta):
    """Target true, n = 12, uniform on the 220 points with three 1s, ε = δ = 0.25: it draws 59."""
    sample = _sample(ex, n * math.log(3), epsilon, delta)
    return _surviving_clauses(sample, n, combinations_with_replacement(range(n), 3))


def one_term(ex, n, epsilon, delta):
    """Target x1 ∨ x2, uniform, ε = 0.1: it returns true."""
    term = _term([x for x, y in _sample(ex, _log_dnfs(n), epsilon, delta) if y], n)
    return lambda x: _satisfies(x, term)


def a_term_for_each_positive(ex, n, epsilon, delta):
    """Target true, n = 12, uniform, ε = δ = 0.1: it sees at most 523 of 4,096 points."""
    positives = {x for x, y in _sample(ex, _log_dnfs(n), epsilon, delta) if y}
    return lambda x: tuple(x) in positives


def first_fit(ex, n, epsilon, delta):
    """Uniform on the sample of the 8-vertex crown graph, ε = 0.01, δ = 0.001.

    It colours greedily, and at least 1 order in 105 leaves a vertex with none of the 3 colours.
    """
    sample = _sample(ex, _log_dnfs(n), epsilon, delta)
    negatives = [x for x, y in sample if not y]
    terms = [_term([], n)] * 3
    for x in (x for x, y in sample if y):
        for place, term in enumerate(terms):
            wider = [(i, bit) for i, bit in term if x[i] == bit]
            if not any(_satisfies(negative, wider) for negative in negatives):
                terms[place] = wider
                break
    return lambda x: any(_satisfies(x, term) for term in terms)
