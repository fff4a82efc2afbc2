"""Elementary probability, proved once for both measures: D on regions, and Pr on events.

Source: Introduction to the PAC Learning Framework, §2, for the union bound.
"""

from collections.abc import Callable

from pacproofs.framework.lemmas import lemma
from pacspec.logic.axioms import (
    PROBABILITY_IS_ADDITIVE,
    PROBABILITY_IS_NONNEGATIVE,
    PROBABILITY_IS_TOTAL,
    is_distribution,
    is_split,
    probability,
)
from pacspec.logic.formulas import exists, for_all, functions, implies, real, variables, within
from pacspec.logic.kernel import Theorem, define, define_by_recursion, induct, prove
from pacspec.logic.terms import BOOL, INT, Term, Variable
from pacspec.logic.vocabulary import D, b, i, k, omega, t, x

IS_DISTRIBUTION = is_distribution(D)


class Measure:
    """A probability measure. Its lemmas speak of the sets A, B and T, and the sequence `family`."""

    def __init__(self, name: str, element: Variable, weight: Callable[[Term], Term]) -> None:
        self.name, self.element, self.of = name, element, weight
        self.sets = first, second, _ = variables("A B T", functions(element.sort, to=BOOL))
        self.family = family = Variable("family", functions(INT, to=first.sort))
        self.minus = define(
            "minus",
            [first, second],
            first(element) & ~second(element),
            at=[element],
            written="({0} ∖ {1})",
        )
        """The difference of two sets: the members of the first that are not in the second."""
        self.either = define(
            "either",
            [first, second],
            first(element) | second(element),
            at=[element],
            written="({0} ∪ {1})",
        )
        """The union of two sets."""
        self.complement = define("complement", [first], ~first(element), at=[element])
        """The complement of a set."""
        self.union = define(
            "union",
            [family, k],
            exists(i, within(i, k), family(i)(element)),
            at=[element],
        )
        """The union of the first k sets of a sequence."""
        self.total = define_by_recursion(
            "total",
            [D, family],
            k,
            base=real(0),
            step=lambda previous: previous(D, family) + weight(family(k)),
        )
        """The sum of the probabilities of the first k sets of a sequence."""


MASS = Measure("D", x, lambda region: D(region))
CHANCE = Measure("Pr", omega, lambda event: probability(D, event))


@lemma
def obeys_kolmogorov(measure: Measure) -> Theorem:
    """«measure.name=D?Among sets of points|Among events», probability obeys Kolmogorov's rules: it
    is non-negative, is additive on two disjoint sets, and gives the whole space 1.
    """
    first, second, whole = measure.sets
    weight, element = measure.of, measure.element
    rules = (
        (weight(first) >= 0)
        & implies(for_all(element, first(element)), weight(first) == 1)
        & implies(
            is_split(whole, first, second, element), weight(whole) == weight(first) + weight(second)
        )
    )
    if measure is MASS:
        return prove(implies(IS_DISTRIBUTION, rules), is_distribution.definition)
    return prove(
        implies(IS_DISTRIBUTION, rules),
        PROBABILITY_IS_NONNEGATIVE(E=first),
        PROBABILITY_IS_TOTAL(E=first),
        PROBABILITY_IS_ADDITIVE(E=first, F=second, G=whole),
    )


@lemma
def extremes(measure: Measure) -> Theorem:
    """«measure.name=D?Among sets of points|Among events», none has negative probability, the empty
    set has probability 0, and the whole space has probability 1.
    """
    first, weight, element = measure.sets[0], measure.of, measure.element
    return prove(
        implies(
            IS_DISTRIBUTION,
            (weight(first) >= 0)
            & implies(for_all(element, ~first(element)), weight(first) == 0)
            & implies(for_all(element, first(element)), weight(first) == 1),
        ),
        obeys_kolmogorov(measure)(B=first, T=first),
    )


@lemma
def monotone(measure: Measure) -> Theorem:
    """«measure.name=D?Among sets of points|Among events», a subset of B has no greater probability
    than B.
    """
    first, second, _ = measure.sets
    weight, element, rest = measure.of, measure.element, measure.minus(second, first)
    return prove(
        implies(
            IS_DISTRIBUTION,
            for_all(element, first(element), second(element)),
            weight(first) <= weight(second),
        ),
        obeys_kolmogorov(measure)(B=rest, T=second),
        extremes(measure)(A=rest),
        measure.minus,
    )


@lemma
def subadditive(measure: Measure) -> Theorem:
    """«measure.name=D?Among sets of points|Among events», the probability of a subset of A ∪ B is
    at most the sum of the probabilities of A and B.
    """
    first, second, whole = measure.sets
    weight, element = measure.of, measure.element
    rest, both = measure.minus(second, first), measure.either(first, second)
    return prove(
        implies(
            IS_DISTRIBUTION,
            for_all(element, whole(element), first(element) | second(element)),
            weight(whole) <= weight(first) + weight(second),
        ),
        obeys_kolmogorov(measure)(B=rest, T=both),
        monotone(measure)(A=rest),
        monotone(measure)(A=whole, B=both),
        measure.minus,
        measure.either,
    )


@lemma
def complements_sum_to_one(measure: Measure) -> Theorem:
    """«measure.name=D?Among sets of points|Among events», the probabilities of a set and of its
    complement add up to 1, so no probability exceeds 1.
    """
    first, weight = measure.sets[0], measure.of
    rest = measure.complement(first)
    everything = measure.either(first, rest)
    return prove(
        implies(IS_DISTRIBUTION, (weight(rest) == 1 - weight(first)) & (weight(first) <= 1)),
        obeys_kolmogorov(measure)(B=rest, T=everything),
        extremes(measure)(A=everything),
        extremes(measure)(A=rest),
        measure.complement,
        measure.either,
    )


@lemma
def union_bound(measure: Measure) -> Theorem:
    """The union bound: the probability of a union of k «measure.name=D?sets of points|events» is at
    most the sum of their probabilities.
    """
    family, weight, element = measure.family, measure.of, measure.element
    union, longer = measure.union(family, k), measure.union(family, k + 1)
    grows = prove(implies(longer(element), union(element) | family(k)(element)), measure.union)
    starts = prove(implies(k == 0, ~union(element)), measure.union)
    return induct(
        k,
        implies(IS_DISTRIBUTION, weight(union) <= measure.total(D, family, k)),
        starts.for_all(element),
        grows.for_all(element),
        extremes(measure)(A=union),
        subadditive(measure)(A=union, B=family(k), T=longer),
        measure.total.definition,
    )


@lemma
def union_of_light_sets(measure: Measure) -> Theorem:
    """If each of k «measure.name=D?sets of points|events» has probability at most b, then their
    union has probability at most kb.
    """
    family, weight = measure.family, measure.of
    light = for_all(i, within(i, k), weight(family(i)) <= b)
    one_more = prove(real(k + 1) * b == k * b + b)
    none = prove(implies(t == 0, t * b == 0))(t=k)
    total = induct(
        k,
        implies(light, measure.total(D, family, k) <= k * b),
        measure.total.definition,
        one_more,
        none,
    )
    return prove(
        implies(IS_DISTRIBUTION, k >= 0, light, weight(measure.union(family, k)) <= k * b),
        total,
        union_bound(measure),
    )
