"""Elimination learns conjunctions: Theorem 4, and the smaller sample that Occam's razor gives.

Source: Introduction to the PAC Learning Framework, §4.
"""

from fractions import Fraction

import pacspec
from paclearn.conjunctions import OCCAM, TEXTBOOK
from pacproofs.boolean.eliminators import (
    Eliminator,
    code_keeps_the_survivors,
)
from pacproofs.efficiency.workloads import Workload
from pacproofs.foundations.counting import at_most
from pacproofs.foundations.counting_conjunctions import conjunctions_triple
from pacproofs.foundations.elimination import nothing_is_more_specific, positives_are_accepted
from pacproofs.foundations.exponential import ln_is_between
from pacproofs.foundations.learnability import sample_size
from pacproofs.foundations.references import Reference
from pacproofs.framework.lemmas import lemma
from pacspec import Conjunction
from pacspec.logic import Term, Theorem, exists, for_all, implies, prove, within
from pacspec.logic.classes import (
    CONJUNCTIONS,
    conjunctions,
    conjunctions_over,
    literal,
    literals,
    meet,
    term,
)
from pacspec.logic.expressions import count_of, power, round_up
from pacspec.logic.python.learners import Points
from pacspec.logic.vocabulary import S, c, i, j, m, n, x, xs, ys


@lemma
def features_are_literals() -> Theorem:
    """Literal i tests the variable i div 2, and is negated when i is odd."""
    meaning = (x(i // 2) != 0) == (i % 2 == 0)
    return prove(literals()(i)(x) == meaning, literals.definition, literal.definition)


@lemma
def conjunctions_are_meets() -> Theorem:
    """The conjunctions over n variables are exactly the conjunctions of some of the 2n literals."""
    return prove(
        conjunctions()(n)(c) == exists(S, c == meet(literals(), S, 2 * n)),
        conjunctions.definition,
        conjunctions_over.definition,
        term.definition.for_all(S),
    )


@lemma
def conjunctions_are_few() -> Theorem:
    """There are at most 3ⁿ + 1 conjunctions over n variables."""
    return prove(
        implies(n >= 1, at_most(conjunctions()(n), count_of(OCCAM))),
        conjunctions_triple(),
        conjunctions.definition,
    )


ELIMINATION = Eliminator(
    name="elimination",
    problem="conjunctions",
    concepts=CONJUNCTIONS,
    features=literals(),
    noun="literals",
    count=2 * n,
    feature_defined=features_are_literals,
    targets_expressed=conjunctions_are_meets,
    counted=conjunctions_are_few,
)


@lemma
def elimination_is_most_specific() -> Theorem:
    """Elimination's hypothesis accepts the positives, and implies any conjunction that does."""

    def accepts_positives(concept: Term) -> Term:
        return for_all(j, within(j, m), ys(j), concept(xs(j)))

    result = ELIMINATION.result
    return prove(
        implies(
            n >= 1,
            m >= 0,
            accepts_positives(result)
            & implies(conjunctions()(n)(c), accepts_positives(c), result(x), c(x)),
        ),
        positives_are_accepted()(**ELIMINATION.arguments).for_all(j),
        nothing_is_more_specific()(**ELIMINATION.arguments).for_all(S),
        code_keeps_the_survivors(ELIMINATION),
        conjunctions_are_meets(),
    )


@lemma
def occam_needs_fewer_examples() -> Theorem:
    """For conjunctions at n = 10, ε = 0.1 and δ = 0.05, Occam's bound asks for 140 examples, and
    the textbook's (2n/ε) ln(2n/δ) for 1,199.
    """
    epsilon, delta = Fraction(1, 10), Fraction(1, 20)
    enclosures = (("10.98", "59050", "10.99"), ("2.99", "20", "3"), ("5.991", "400", "5.992"))
    occam, textbook = sample_size(OCCAM), sample_size(TEXTBOOK)
    return prove(
        (occam()(10, 1, epsilon, delta) == 140) & (textbook()(10, 1, epsilon, delta) == 1199),
        *(each.definition(n=10, s=1, epsilon=epsilon, delta=delta) for each in (occam, textbook)),
        *(ln_is_between(*map(Fraction, enclosure)) for enclosure in enclosures),
        *(power.definition(a=3, m=exponent) for exponent in range(10)),
        round_up,
    )


PROOF = ELIMINATION.proof(example=term(n, S))


def agrees_with_examples(label: bool) -> Term:
    """In each coordinate, x agrees with some example that has this label."""
    agrees = (xs(j)(i) != 0) == (x(i) != 0)
    return for_all(i, within(i, n), exists(j, within(j, m), ys(j) if label else ~ys(j), agrees))


REFERENCE = Reference(
    name="conjunctions",
    concepts=CONJUNCTIONS,
    tied_to=pacspec.CONJUNCTIONS,
    points=Points.of(CONJUNCTIONS),
    tests=[x(i) == 0, x(i) != 0],
    words="the conjunction of the literals that are true on every positive example",
    hypothesis=agrees_with_examples(True),
    fit=ELIMINATION.fit,
    closed_form=ELIMINATION.expected,
    computed=lambda: code_keeps_the_survivors(ELIMINATION),
    enough=ELIMINATION.enough,
    in_class=PROOF.in_class,
)
WORKLOAD = Workload(
    "conjunctions",
    Conjunction.of,
    sizes=(1, 2, 4, 8),
    slowest=lambda n: Conjunction.of(*range(1, n + 1)),
)
