"""Distributions whose mass lies on finitely many points."""

from pacspec.definitions import Definition
from pacspec.logic.formulas import exists, for_all, within
from pacspec.logic.kernel import define
from pacspec.logic.pac import FormalClass, FormalLearner, L, M, admits, guarantee
from pacspec.logic.terms import Term
from pacspec.logic.vocabulary import D, c, delta, epsilon, j, m, n, x, xs

listed = define("listed", [xs, m], exists(j, within(j, m), xs(j) == x), at=[x])
"""The set of the first m points of the list xs."""

has_finite_support = define("has_finite_support", [D], exists([xs, m], D(listed(xs, m)) == 1))
"""D has finite support: some finite list of points has mass 1."""


def is_learnable_on_finite_support(definition: Definition, concepts: FormalClass) -> Term:
    """Some learner keeps the guarantee on every instance whose distribution has finite support."""
    instance = admits(definition, concepts) & has_finite_support(D)
    kept = guarantee(definition, FormalLearner(L, M), concepts)
    return exists([L, M], for_all([n, c, D, epsilon, delta], instance, kept))
