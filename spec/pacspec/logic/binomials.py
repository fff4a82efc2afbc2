"""Finite sums, binomial coefficients, the binomial law, and counts of draws, as formulas."""

from pacspec.logic.axioms import draw
from pacspec.logic.expressions import power
from pacspec.logic.formulas import choice, real, variables
from pacspec.logic.kernel import define, define_by_recursion
from pacspec.logic.vocabulary import POINT, D, T, a, j, k, m, omega, p, t

(terms,) = variables("terms", POINT)

sum_of = define_by_recursion(
    "sum_of", [terms], m, base=real(0), step=lambda so_far: so_far(terms) + terms(m)
)
"""The sum of the first m terms of a sequence: terms(0) + … + terms(m − 1)."""

binomial = define_by_recursion(
    "binomial",
    [k],
    m,
    base=choice(k == 0, 1, 0),
    step=lambda previous: previous(k) + previous(k - 1),
    written="C({1}, {0})",
)
"""The binomial coefficient C(m, k): the number of ways to choose k of m things, defined by Pascal's
rule.

The arguments are k and then m.
"""

binomial_law = define(
    "binomial_law", [m, p], binomial(j, m) * power(p, j) * power(1 - p, m - j), at=[j]
)
"""The binomial distribution Bin(m, p): for each j, the chance of j successes in m trials, of which
each succeeds with probability p.
"""

fewer_successes = define(
    "fewer_successes", [m, p, k], sum_of(binomial_law(m, p), k), written="P[Bin({0}, {1}) < {2}]"
)
"""The chance of fewer than k successes in m trials, of which each succeeds with probability p."""

draws_in = define_by_recursion(
    "draws_in",
    [T, omega],
    m,
    base=0,
    step=lambda so_far: so_far(T, omega) + choice(T(draw(omega, m)), 1, 0),
)
"""The number of the first m draws of the outcome ω that lie in the region T."""

_count = draws_in(T, omega, m)

count_is = define("count_is", [T, m, k], _count == k, at=[omega], written="#({0}, {1}) = {2}")
"""The event that exactly k of the first m draws lie in the region T."""

count_below = define("count_below", [T, m, k], _count < k, at=[omega], written="#({0}, {1}) < {2}")
"""The event that fewer than k of the first m draws lie in the region T."""

count_at_least = define(
    "count_at_least", [T, m, a], _count >= a, at=[omega], written="#({0}, {1}) ≥ {2}"
)
"""The event that at least a of the first m draws lie in the region T, where a is any real
number.
"""

count_at_most = define(
    "count_at_most", [T, m, a], _count <= a, at=[omega], written="#({0}, {1}) ≤ {2}"
)
"""The event that at most a of the first m draws lie in the region T, where a is any real number."""

deviates = define(
    "deviates",
    [D, T, m, t],
    (_count >= m * (D(T) + t)) | (_count <= m * (D(T) - t)),
    at=[omega],
)
"""The event that the number of the first m draws that lie in the region T is at least mt away from
its mean, m·D(T).
"""
