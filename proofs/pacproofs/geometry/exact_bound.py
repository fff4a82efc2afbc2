"""The binomial bound for the tightest fit of any `Shape`, and for the shipped learners' `fit`.

With k sides and m examples, the error is above ε with probability at most P[Bin(m, ε) < k], under
every distribution. `exploration` has the argument.
"""

from pacproofs.foundations.learnability import fitted, is_target
from pacproofs.foundations.measure import (
    CHANCE,
    IS_DISTRIBUTION,
    MASS,
    complements_sum_to_one,
    monotone,
)
from pacproofs.foundations.sampling import (
    ON_THE_SAMPLE,
    SAMPLE,
    SUCCEEDS,
    SUCCESS,
    target_is_consistent,
)
from pacproofs.foundations.strips import sides, tightest
from pacproofs.framework.lemmas import lemma
from pacproofs.framework.shorthand import prove
from pacproofs.geometry.corners import has_sides, unfitted
from pacproofs.geometry.exploration import EXCEEDS, fits_rarely_leave_out_much
from pacproofs.geometry.tight_fits import (
    Shape,
    TightFit,
    code_computes_the_tightest_fit,
    targets_have_sides,
    tightest_fit_is_inside_the_target,
)
from pacspec.logic.axioms import probability
from pacspec.logic.binomials import fewer_successes
from pacspec.logic.formulas import all_of, for_all, implies
from pacspec.logic.kernel import Theorem
from pacspec.logic.pac import accurate, differ, output
from pacspec.logic.terms import Term
from pacspec.logic.vocabulary import D, c, delta, epsilon, i, k, m, n, omega, x

_IN_RANGE = all_of(IS_DISTRIBUTION, m >= 0, epsilon > 0, epsilon <= 1)


def is_instance(shape: Shape) -> Term:
    """The target c is in the class, D is a distribution, m ≥ 0 and 0 < ε ≤ 1."""
    return all_of(is_target(shape.concepts), _IN_RANGE)


def failure_bound(shape: Shape) -> Term:
    """P[Bin(m, ε) < k], for a shape of k sides."""
    return fewer_successes(m, epsilon, shape.count)


def _is_tightest(shape: Shape) -> Term:
    return for_all(omega, output(omega) == tightest(shape.sides, shape.count, *SAMPLE))


def _chance_of_success(learner: TightFit) -> Term:
    return probability(D, accurate(fitted(learner.fit(), n, c, m), c, D, epsilon))


@lemma
def tight_fits_meet_the_binomial_bound() -> Theorem:
    """A tightest fit on k sides that lies inside the target has error at most ε with probability
    at least 1 − P[Bin(m, ε) < k].
    """
    fit, left_out = tightest(sides, k, *SAMPLE), unfitted(c, sides, k, m, omega, c)
    is_inside = (output(omega) == fit) & for_all(x, fit(x), c(x))
    within_epsilon = CHANCE.complement(EXCEEDS)
    succeeds = prove(
        implies(IS_DISTRIBUTION, is_inside, within_epsilon(omega), SUCCESS(omega)),
        monotone(MASS)(A=differ(fit, c), B=left_out),
        unfitted.definition(A=c).for_all(x),
        differ.definition(h=fit).for_all(x),
        *(accurate.definition, CHANCE.complement.definition(A=EXCEEDS)),
    )
    given = all_of(_IN_RANGE, k >= 0, has_sides(c, sides, k), for_all(omega, is_inside))
    return prove(
        implies(given, probability(D, SUCCESS) >= 1 - fewer_successes(m, epsilon, k)),
        *(succeeds.for_all(omega), monotone(CHANCE)(A=within_epsilon, B=SUCCESS)),
        *(fits_rarely_leave_out_much(), complements_sum_to_one(CHANCE)(A=EXCEEDS)),
    )


@lemma
def shape_meets_the_binomial_bound(shape: Shape) -> Theorem:
    """For «shape», where the number of sides is k = «shape.count», the tightest fit of m examples
    has error at most ε with probability at least 1 − P[Bin(m, ε) < k].
    """
    target, fit = is_target(shape.concepts), tightest(shape.sides, shape.count, *SAMPLE)
    inside = prove(
        implies(target, for_all(x, fit(x), c(x))),
        tightest_fit_is_inside_the_target(shape)(**ON_THE_SAMPLE).for_all(x),
        target_is_consistent(),
    )
    sided = prove(
        implies(target, has_sides(c, shape.sides, shape.count)),
        targets_have_sides(shape).for_all(i),
        has_sides.definition(sides=shape.sides, k=shape.count),
    )
    likely = probability(D, SUCCESS) >= 1 - failure_bound(shape)
    return prove(
        implies(is_instance(shape), _is_tightest(shape), likely),
        *(inside.for_all(omega), sided),
        tight_fits_meet_the_binomial_bound()(sides=shape.sides, k=shape.count),
    )


@lemma
def small_tail_is_enough_for_a_shape(shape: Shape) -> Theorem:
    """For «shape», where the number of sides is k = «shape.count»: if P[Bin(m, ε) < k] ≤ δ, then
    the tightest fit of m examples has error at most ε with probability at least 1 − δ.
    """
    return prove(
        implies(is_instance(shape), _is_tightest(shape), failure_bound(shape) <= delta, SUCCEEDS),
        shape_meets_the_binomial_bound(shape),
    )


@lemma
def fit_meets_the_binomial_bound(learner: TightFit) -> Theorem:
    """After m examples, the learner of «learner.shape» has error at most ε with probability at
    least 1 − P[Bin(m, ε) < «learner.shape.count»].

    Restates `shape_meets_the_binomial_bound`.
    """
    shape, result = learner.shape, fitted(learner.fit(), n, c, m)
    expected = tightest(shape.sides, shape.count, *SAMPLE)
    always = prove(
        implies(is_target(shape.concepts), m >= 0, result(omega) == expected),
        code_computes_the_tightest_fit(learner)(**ON_THE_SAMPLE),
        fitted,
    )
    return prove(
        implies(is_instance(shape), _chance_of_success(learner) >= 1 - failure_bound(shape)),
        always.for_all(omega),
        shape_meets_the_binomial_bound(shape)(output=result),
    )


@lemma
def small_tail_is_enough(learner: TightFit) -> Theorem:
    """If P[Bin(m, ε) < «learner.shape.count»] ≤ δ, then after m examples the learner of
    «learner.shape» has error at most ε with probability at least 1 − δ.
    """
    given = is_instance(learner.shape), failure_bound(learner.shape) <= delta
    return prove(
        implies(*given, _chance_of_success(learner) >= 1 - delta),
        fit_meets_the_binomial_bound(learner),
    )
