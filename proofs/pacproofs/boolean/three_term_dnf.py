"""A 3-term DNF is a 3-CNF, so the learner of 3-CNF learns it.

Source: Introduction to the PAC Learning Framework, §6 and §7.
"""

from dataclasses import replace

from pacproofs.boolean.three_cnf import PROOF as THREE_CNF_PROOF
from pacproofs.efficiency.workloads import Workload
from pacproofs.foundations.learnability import SharperOccam, is_enough
from pacproofs.foundations.terms import terms_unfold
from pacproofs.framework.lemmas import equal_sets, lemma
from pacspec import DNF, Bound, Conjunction
from pacspec.logic.classes import (
    T1,
    T2,
    T3,
    THREE_TERM_DNF,
    cnf,
    dnf,
    three_cnf,
    three_cnf_over,
    three_term_dnf,
    three_term_dnf_over,
)
from pacspec.logic.formulas import all_of, implies, variables
from pacspec.logic.kernel import Theorem, define, prove
from pacspec.logic.terms import BOOL
from pacspec.logic.vocabulary import c, i, j, k, n

_product = define("product", [T1, T2, T3], all_of(T1(i), T2(j), T3(k)), at=[i, j, k])
"""The triples of literals that take one literal from each of three terms."""


@lemma
def or_distributes_over_and() -> Theorem:
    """Disjunction distributes over conjunction: (a ∧ b) ∨ (c ∧ d) is equivalent to (a ∨ c) ∧ (a ∨
    d) ∧ (b ∨ c) ∧ (b ∨ d).
    """
    a, b, c, d = variables("a b c d", BOOL)
    return prove(((a & b) | (c & d)) == all_of(a | c, a | d, b | c, b | d))


@lemma
def three_term_dnf_is_three_cnf() -> Theorem:
    """Every 3-term DNF is a 3-CNF, with a clause for each way to take a literal from every term."""
    same = equal_sets(
        dnf(n, T1, T2, T3),
        cnf(n, _product(T1, T2, T3)),
        dnf.definition,
        cnf.definition(triples=_product(T1, T2, T3)),
        _product.definition.for_all(i, j, k),
        *(terms_unfold()(S=each) for each in (T1, T2, T3)),
    )
    return prove(
        implies(three_term_dnf()(n)(c), three_cnf()(n)(c)),
        same.for_all(T1, T2, T3),
        *(
            each.definition
            for each in (three_term_dnf, three_term_dnf_over, three_cnf, three_cnf_over)
        ),
    )


@lemma
def enough_for_three_term_dnf(bound: Bound | SharperOccam) -> Theorem:
    """On m examples of a 3-term DNF, where «bound», the learner of 3-CNF has error at most ε with
    probability at least 1 − δ.

    That many are enough on every 3-CNF target.
    """
    goal = is_enough(bound, THREE_CNF_PROOF.fit(), THREE_TERM_DNF)
    return prove(goal, THREE_CNF_PROOF.enough(bound), three_term_dnf_is_three_cnf())


PROOF = replace(
    THREE_CNF_PROOF,
    name="3-term-dnf",
    concepts=THREE_TERM_DNF,
    hypotheses=THREE_CNF_PROOF.concepts.members,
    example=dnf(n, T1, T2, T3),
    enough=enough_for_three_term_dnf,
)
WORKLOAD = Workload(
    "3-term-dnf",
    lambda n: DNF([Conjunction.of(1, n), Conjunction.of(-1, -n)]),
    sizes=(1,),
    costly_sizes=(2,),
)
