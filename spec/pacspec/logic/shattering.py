"""Shattering and VC dimension as formulas. `pacspec.model.shattering` says the same in Python."""

from pacspec.logic.binomials import binomial, sum_of
from pacspec.logic.formulas import exists, for_all, real, variables, within
from pacspec.logic.kernel import define
from pacspec.logic.pac import FormalClass, is_consistent
from pacspec.logic.terms import INT, REAL, Operand, Term
from pacspec.logic.vocabulary import CONCEPTS, REGIONS, T, c, h, i, j, k, m, xs, ys

(P,) = variables("P", CONCEPTS)
(d,) = variables("d", INT)
(K,) = variables("K", REAL)
(listing,) = variables("listing", REGIONS)

gives = define("gives", [P, xs, ys, m], exists(c, P(c), is_consistent(c, xs, ys, m)))
"""Some concept of the class P gives the first m points of xs the labels ys."""

shatters = define("shatters", [P, xs, m], for_all(ys, gives(P, xs, ys, m)))
"""The class P shatters the first m points of xs: it gives them every possible labelling. They are
then distinct.
"""

lie_in = define("lie_in", [xs, m, T], for_all(j, within(j, m), T(xs(j))))
"""The first m points of the list xs all lie in the region T."""

vc_at_most = define(
    "vc_at_most",
    [P, T, d],
    for_all(xs, lie_in(xs, d + 1, T), ~shatters(P, xs, d + 1)),
    written="VC({0} on {1}) ≤ {2}",
)
"""The class P has VC dimension at most d on the space T: it shatters no d + 1 points of T."""

agree = define("agree", [c, h, xs, m], for_all(j, within(j, m), c(xs(j)) == h(xs(j))))
"""The concepts c and h give the same labels to the first m points of xs."""

represents = define(
    "represents",
    [listing, k, P, xs, m],
    for_all(i, within(i, k), P(listing(i)))
    & for_all(c, P(c), exists(i, within(i, k), agree(c, listing(i), xs, m))),
)
"""The first k entries of a list are concepts of the class P, and each concept of P agrees with one
of them on the first m points of xs.
"""

labellings_at_most = define(
    "labellings_at_most",
    [P, xs, m, K],
    exists([listing, k], k >= 0, k <= K, represents(listing, k, P, xs, m)),
)
"""The class P gives at most K different labellings to the first m points of xs, which may
repeat.
"""

pascal_row = define("pascal_row", [m], real(binomial(j, m)), at=[j])
"""Row m of Pascal's triangle: the sequence C(m, 0), C(m, 1), and so on."""

sauer_bound = define("sauer_bound", [d, m], sum_of(pascal_row(m), d + 1))
"""The bound of Sauer's lemma for m points and VC dimension d: C(m, 0) + … + C(m, d)."""


def has_vc_dimension(concepts: FormalClass, n: Operand, dimension: Operand) -> Term:
    """Cₙ shatters that many points of Xₙ, and no more."""
    in_space = for_all(j, within(j, m), concepts.space(n)(xs(j)))
    shattered = in_space & shatters(concepts.members(n), xs, m)
    return exists([xs, m], m == dimension, shattered) & for_all([xs, m], m > dimension, ~shattered)
