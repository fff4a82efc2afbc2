"""Theorem 6: elimination among the clauses learns 3-CNF, by the reduction to conjunctions.

Source: Introduction to the PAC Learning Framework, §6.
"""

from paclearn import three_cnf as code
from pacproofs.boolean.clauses import (
    COUNT,
    clauses,
    clauses_unfold,
    digits_are_literals,
    three_cnf_is_meets,
)
from pacproofs.boolean.eliminators import Eliminator
from pacproofs.efficiency.workloads import Workload
from pacproofs.foundations.counting import at_most, fewer_members
from pacproofs.foundations.counting_conjunctions import conjunctions_double, meets
from pacproofs.framework.lemmas import lemma
from pacspec import CNF, Disjunction
from pacspec.logic.classes import THREE_CNF, cnf, three_cnf, triples
from pacspec.logic.expressions import count_of, power
from pacspec.logic.formulas import implies
from pacspec.logic.kernel import Theorem, prove
from pacspec.logic.symbolic import quotient, remainder
from pacspec.logic.vocabulary import h, i, n


@lemma
def three_cnfs_are_few() -> Theorem:
    """There are at most 2^((2n)³) 3-CNF formulas over n variables, as functions."""
    members, conjunctions = three_cnf()(n), meets(clauses(n), COUNT)
    inside = prove(
        implies(n >= 1, members(h), conjunctions(h)),
        three_cnf_is_meets()(c=h),
        meets.definition(features=clauses(n), k=COUNT, c=h),
    )
    return prove(
        implies(n >= 1, at_most(members, count_of(code.OCCAM))),
        inside.for_all(h),
        prove(implies(n >= 1, (COUNT >= 0) & (power(2, COUNT) == count_of(code.OCCAM)))),
        conjunctions_double()(features=clauses(n), k=COUNT),
        fewer_members()(P=conjunctions, R=members, K=power(2, COUNT)),
    )


CLAUSE_ELIMINATION = Eliminator(
    name="clause_elimination",
    concepts=THREE_CNF,
    features=clauses(n),
    noun="clauses",
    count=COUNT,
    problem="3-cnf",
    hidden=(quotient, remainder),
    in_range=lambda: [digits_are_literals().for_all(i)],
    feature_defined=clauses_unfold,
    targets_expressed=three_cnf_is_meets,
    counted=three_cnfs_are_few,
)


def _longest_true_formula(n: int) -> CNF:
    """Every clause that holds where all the variables are 1."""
    every = code.as_cnf(code.all_clauses(n), n).clauses
    return CNF(each for each in every if each((1,) * n))


PROOF = CLAUSE_ELIMINATION.proof(example=cnf(n, triples))
WORKLOAD = Workload(
    "3-cnf",
    lambda n: CNF(map(Disjunction.of, range(1, n + 1))),
    sizes=(1,),
    costly_sizes=(2,),
    slowest=_longest_true_formula,
    evaluation_sizes=(1, 2, 4, 6),
)
