"""A sample bound read backwards: the error that m examples guarantee.

Source: Lecture 11: Computational Learning Theory, "Attempt 1".
"""

from pacproofs.foundations.learnability import fitted, is_target
from pacproofs.foundations.learner_proofs import ProvedLearner
from pacproofs.foundations.measure import IS_DISTRIBUTION
from pacproofs.foundations.sample_bounds import K
from pacproofs.framework.lemmas import lemma
from pacspec import Bound, bounds
from pacspec.logic import Term, Theorem, all_of, implies, prove, real
from pacspec.logic.axioms import probability
from pacspec.logic.expressions import count_of, formula_at, from_sympy
from pacspec.logic.pac import accurate
from pacspec.logic.vocabulary import D, c, delta, epsilon, m, n, t


def _is_the_rate(bound: Bound, count: Term, size: Term) -> Term:
    letters = {bounds.K: real(count), bounds.M: real(size), bounds.DELTA: delta}
    return all_of(
        size >= 1, delta > 0, epsilon > 0, epsilon == from_sympy(bound.rate_formula, letters)
    )


@lemma
def rate_is_guaranteed(proof: ProvedLearner, bound: Bound) -> Theorem:
    """Solve the bound «bound» for ε. On m examples, the learner of «proof» has error at most that ε
    with probability at least 1 − δ.
    """
    count, success = (
        count_of(bound),
        accurate(fitted(proof.code().fitting.function(), n, c, m), c, D, epsilon),
    )
    needed = formula_at(bound.formula, K)
    inverts = prove(implies(_is_the_rate(bound, K, t), t >= needed))
    given = is_target(proof.concepts), IS_DISTRIBUTION, _is_the_rate(bound, count, m)
    goal = implies(*given, probability(D, success) >= 1 - delta)
    return proof.about_its_fit(prove(goal, inverts(K=count, t=m), proof.fit_is_accurate(bound)))
