"""How to show that a class shatters some points, and what follows if it does."""

from pacproofs.framework.lemmas import lemma
from pacproofs.framework.shorthand import prove
from pacspec.logic import Term, Theorem, choose, implies, within
from pacspec.logic.pac import is_consistent
from pacspec.logic.shattering import P, gives, shatters
from pacspec.logic.terms import Operand
from pacspec.logic.vocabulary import c, j, m, xs, ys

labeller = choose("labeller", [P, xs, m, ys], c, P(c) & is_consistent(c, xs, ys, m))
"""Some concept of the class P that gives the first m points of xs the labels ys, if there is
one.
"""


def by_labelling(
    concepts: Term, points: Term, count: Operand, concept: Term, *facts: Theorem
) -> Theorem:
    """The class shatters the points. The facts show that it holds the concept, and that the
    concept gives point j the label ys(j).
    """
    labelled = prove(implies(within(j, count), concept(points(j)) == ys(j)), *facts)
    given = prove(
        gives(concepts, points, ys, count),
        prove(concepts(concept), *facts),
        labelled.for_all(j),
        is_consistent.definition(h=concept, xs=points, m=count),
        gives.definition(P=concepts, xs=points, m=count),
    )
    return prove(
        shatters(concepts, points, count),
        given.for_all(ys),
        shatters.definition(P=concepts, xs=points, m=count),
    )


@lemma
def each_labelling_has_a_concept() -> Theorem:
    """Each labelling of a shattered list is given by some concept of the class."""
    chosen = labeller(P, xs, m, ys)
    return prove(
        implies(shatters(P, xs, m), P(chosen) & implies(within(j, m), chosen(xs(j)) == ys(j))),
        shatters.definition,
        gives.definition,
        labeller.definition,
        is_consistent.definition(h=chosen),
    )
