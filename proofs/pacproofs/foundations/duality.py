"""Duality: to learn the complements of a class, flip the labels and negate the hypothesis."""

from pacproofs.foundations.learnability import SharperOccam, fitted, is_enough
from pacproofs.foundations.sampling import SAMPLE
from pacproofs.framework.lemmas import equal_sets, lemma
from pacspec import Bound
from pacspec.logic.formulas import for_all, functions, implies, variables, within
from pacspec.logic.kernel import Theorem, define, extensionality, prove
from pacspec.logic.pac import C, FormalClass, H, X, accurate, differ, labels
from pacspec.logic.terms import INT, Term, substitute
from pacspec.logic.vocabulary import (
    INDICES,
    POINTS,
    REGION,
    D,
    c,
    epsilon,
    h,
    j,
    m,
    n,
    omega,
    x,
    xs,
    ys,
)

(zs,) = variables("zs", INDICES)
fit, dual = variables("fit dual", functions(INT, POINTS, INDICES, INT, to=REGION))

negation = define("negation", [c], ~c(x), at=[x])
"""The complement of the concept c: it gives every point the opposite label."""

are_flipped = define("are_flipped", [ys, zs, m], for_all(j, within(j, m), zs(j) != ys(j)))
"""Two lists of labels are opposite in each of their first m places."""


def mirrors(dual: Term, fit: Term) -> Term:
    """`dual` returns the negation of what `fit` makes of the flipped labels."""
    negated = dual(n, xs, ys, m) == negation(fit(n, xs, zs, m))
    return implies(n >= 1, m >= 0, are_flipped(ys, zs, m), negated)


is_dual = define("is_dual", [dual, fit, n, m], for_all([xs, ys, zs], mirrors(dual, fit)))
"""On samples of m examples in dimension n, one learner is the dual of another: it returns the
negation of what the other makes of the flipped labels.
"""


@lemma
def mistakes_are_shared() -> Theorem:
    """The negation of a hypothesis h differs from c exactly where h differs from the negation of
    c.
    """
    one, other = differ(negation(h), c), differ(h, negation(c))
    return prove(one == other, extensionality(one, other), differ, negation)


@lemma
def duals_succeed_together() -> Theorem:
    """The dual of a learner is accurate for the target c on just those outcomes on which the
    learner is accurate for ¬c.
    """
    given = (n >= 1) & (m >= 0) & is_dual(dual, fit, n, m)
    ours, theirs = fitted(dual, n, c, m), fitted(fit, n, negation(c), m)
    opposite = labels(negation(c), omega, m)
    flipped = prove(are_flipped(SAMPLE[1], opposite, m), are_flipped, labels, negation)
    unfolded = prove(implies(is_dual(dual, fit, n, m), mirrors(dual, fit)), is_dual.definition)
    negated = prove(
        implies(given, ours(omega) == negation(theirs(omega))),
        unfolded(xs=SAMPLE[0], ys=SAMPLE[1], zs=opposite),
        flipped,
        fitted,
    )
    one, other = accurate(ours, c, D, epsilon), accurate(theirs, negation(c), D, epsilon)
    shared = mistakes_are_shared()(h=theirs(omega))
    return equal_sets(one, other, negated, shared, accurate, given=given)


@lemma
def enough_for_complements(bound: Bound | SharperOccam) -> Theorem:
    """If m examples, where «bound», are enough for a learner of the class H, then they are enough
    for its dual, on a target whose complement is in H.
    """
    premise = is_enough(bound, fit, FormalClass(X, H))
    return prove(
        implies(
            implies(C(n)(c), H(n)(negation(c))),
            is_dual(dual, fit, n, m),
            substitute(premise, {c: negation(c)}),
            is_enough(bound, dual, FormalClass(X, C)),
        ),
        duals_succeed_together(),
    )
