"""What the texts say in passing about the definitions and the bounds.

Source: Introduction to the PAC Learning Framework, §2, §3.1 and §7.
"""

from pacproofs.foundations.learnability import sample_size
from pacproofs.foundations.measure import CHANCE, IS_DISTRIBUTION, monotone
from pacproofs.foundations.sample_bounds import K
from pacproofs.foundations.sampling import SUCCEEDS, SUCCESS
from pacproofs.framework.lemmas import lemma, together
from pacspec import FINAL, TAKE_2, Bound
from pacspec.bounds import OCCAM, TEXTBOOK
from pacspec.logic import REAL, Theorem, all_of, for_all, implies, prove, variables
from pacspec.logic.axioms import EXP_ABOVE_TANGENT, EXP_OF_LN, ln, probability
from pacspec.logic.expressions import count_of, formula_at, round_up
from pacspec.logic.pac import (
    C,
    FormalClass,
    FormalLearner,
    H,
    L,
    M,
    X,
    accurate,
    admits,
    guarantee,
    is_pac_learner,
    output,
)
from pacspec.logic.terms import substitute
from pacspec.logic.vocabulary import D, a, b, c, delta, epsilon, h, n, s, t, u


@lemma
def proper_learners_are_learners() -> Theorem:
    """A proper PAC learner of C is a PAC learner of C using any H that holds C."""
    learner, concepts = FormalLearner(L, M), FormalClass(X, C)
    proper, larger = is_pac_learner(TAKE_2, learner, concepts), for_all([n, h], C(n)(h), H(n)(h))
    asked = prove(implies(proper, admits(TAKE_2, concepts), guarantee(TAKE_2, learner, concepts)))
    each = prove(
        implies(proper, larger, admits(FINAL, concepts), guarantee(FINAL, learner, concepts, H)),
        asked,
    )
    return prove(
        implies(proper, larger, is_pac_learner(FINAL, learner, concepts, H)),
        each.for_all(n, c, D, epsilon, delta),
    )


@lemma
def guarantees_are_monotone() -> Theorem:
    """A hypothesis that has error at most ε with probability at least 1 − δ also does so for any
    larger ε and δ.
    """
    looser, likelier = variables("epsilon_2 delta_2", REAL)
    easier = accurate(output, c, D, looser)
    return prove(
        implies(
            IS_DISTRIBUTION,
            epsilon <= looser,
            delta <= likelier,
            SUCCEEDS,
            probability(D, easier) >= 1 - likelier,
        ),
        monotone(CHANCE)(A=SUCCESS, B=easier),
        accurate,
    )


@lemma
def textbook_bound_is_polynomial() -> Theorem:
    """The sample bound (K/ε) ln(K/δ), rounded up, is at most K²/(εδ) + 1."""
    positive, bound, ratio = (
        all_of(K > 0, epsilon > 0, delta > 0),
        formula_at(TEXTBOOK, K),
        K / delta,
    )
    polynomial = K * ratio / epsilon
    logarithm = prove(
        implies(positive, (ratio > 0) & (ln(ratio) <= ratio)),
        prove(implies(positive, ratio > 0)),
        EXP_OF_LN(a=ratio),
        EXP_ABOVE_TANGENT(a=ln(ratio)),
    )
    scaled = prove(
        implies(
            K > 0,
            epsilon > 0,
            t > 0,
            u <= t,
            (K * u / epsilon <= K * t / epsilon) & (K * t / epsilon > 0),
        )
    )
    return prove(
        implies(positive, round_up(bound) <= polynomial + 1),
        logarithm,
        scaled(u=ln(ratio), t=ratio),
        prove(implies(a <= b, b > 0, round_up(a) <= b + 1), round_up.definition)(
            a=bound, b=polynomial
        ),
    )


@lemma
def sample_size_is_polynomial(bound: Bound) -> Theorem:
    """The fewest examples for which «bound» are at most k²/(εδ) + 1, for k = «bound.k»."""
    count = count_of(bound)
    drawn = sample_size(bound)()(n, s, epsilon, delta)
    return prove(
        implies(n >= 1, epsilon > 0, delta > 0, drawn <= count * (count / delta) / epsilon + 1),
        textbook_bound_is_polynomial()(K=count),
        sample_size(bound).definition,
    )


@lemma
def halving_epsilon_at_most_doubles() -> Theorem:
    """Halving ε at most doubles the sample bounds (K/ε) ln(K/δ) and (ln K + ln(1/δ))/ε, after
    rounding up.
    """
    rounded = prove(
        implies(b == 2 * a, round_up(b) <= 2 * round_up(a)),
        round_up.definition,
        round_up.definition(a=b),
    )
    halved = prove(implies(epsilon > 0, u / (epsilon / 2) == 2 * (u / epsilon)))
    theorems = []
    for formula, numerator in ((TEXTBOOK, K * ln(K / delta)), (OCCAM, ln(1 / delta) + ln(K))):
        whole = formula_at(formula, K)
        half = substitute(whole, {epsilon: epsilon / 2})
        goal = implies(epsilon > 0, round_up(half) <= 2 * round_up(whole))
        theorems.append(prove(goal, rounded(a=whole, b=half), halved(u=numerator)))
    return together(*theorems)
