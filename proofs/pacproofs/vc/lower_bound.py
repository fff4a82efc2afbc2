"""The lower bound: a learner that never draws the light point cannot tell two targets apart."""

from fractions import Fraction

from pacproofs.foundations.exponential import (
    exp_is_increasing,
    exp_is_positive,
    exp_of_negation,
    exp_of_zero,
    powers_are_monotone,
    powers_of_exp,
)
from pacproofs.foundations.measure import CHANCE, complements_sum_to_one, subadditive
from pacproofs.foundations.point_masses import (
    heavy,
    light,
    two_point,
    two_points_make_a_distribution,
)
from pacproofs.foundations.sample_bounds import exp_undoes_ln_of_ratio
from pacproofs.foundations.sampling import miss, miss_probability, only_the_sample_matters
from pacproofs.framework.lemmas import lemma
from pacspec import Definition
from pacspec.logic import Term, Theorem, all_of, as_term, choice, implies, prove, variables
from pacspec.logic.axioms import EXP_ABOVE_TANGENT, EXP_OF_LN, exp, is_distribution, ln, probability
from pacspec.logic.expressions import power
from pacspec.logic.pac import (
    C,
    FormalClass,
    FormalLearner,
    L,
    M,
    X,
    accurate,
    admits,
    differ,
    guarantee,
    is_pac_learner,
    run,
    told_size,
)
from pacspec.logic.terms import substitute
from pacspec.logic.vocabulary import REGION, a, b, c, delta, epsilon, m, n, omega, p, q, s, t, u

c1, c2 = TARGETS = variables("c1 c2", REGION)

_HARD = two_point(heavy, light, 2 * epsilon)
_NEEDED = ln(1 / (2 * delta)) / (4 * epsilon)
_IN_RANGE = all_of(epsilon > 0, epsilon <= Fraction(1, 4), delta > 0)
_TELL_APART = (c1(heavy) == c2(heavy)) & (c1(light) != c2(light))
_DRAWN = M(n, s, epsilon, delta)


def _ran(target: Term) -> Term:
    return run(L, M, n, s, epsilon, delta, target)


def _succeeds(target: Term) -> Term:
    return accurate(_ran(target), target, _HARD, epsilon)


def _fails(target: Term) -> Term:
    return CHANCE.complement(_succeeds(target))


@lemma
def unseen_differences_change_nothing() -> Theorem:
    """If no draw falls where two targets differ, the learner returns the same
    hypothesis for both.
    """
    unseen = (m >= _DRAWN) & miss(differ(c1, c2), m)(omega)
    same = only_the_sample_matters()(c=c1, h=c2)
    return prove(implies(unseen, _ran(c1)(omega) == _ran(c2)(omega)), same, miss, differ)


@lemma
def one_answer_fails_one_target() -> Theorem:
    """Let two targets agree at a point of mass 1 − 2ε, and differ at one of mass 2ε. If no draw
    falls where they differ, then a learner has error above ε for one of them.
    """
    facts = [unseen_differences_change_nothing()]
    for target in TARGETS:
        answer = _ran(target)(omega)
        facts += [
            CHANCE.complement.definition(A=_succeeds(target)),
            accurate.definition(output=_ran(target), c=target, D=_HARD),
            two_point.definition(p=2 * epsilon, A=differ(answer, target)),
            differ.definition(h=answer, c=target, x=light),
        ]
    return prove(
        implies(
            all_of(_IN_RANGE, _TELL_APART, m >= _DRAWN, miss(differ(c1, c2), m)(omega)),
            _fails(c1)(omega) | _fails(c2)(omega),
        ),
        *facts,
    )


@lemma
def powers_decay_no_faster() -> Theorem:
    """For 0 ≤ p ≤ ½, (1 − p)ᵐ is at least exp(−2mp).

    This follows from exp(−2p) ≤ 1/(1 + 2p) ≤ 1 − p.
    """
    small = (p >= 0) & (2 * p <= 1)
    inverted = prove(implies(small, a * b == 1, a >= 1 + 2 * p, b <= 1 - p))
    base = prove(
        implies(small, exp(-(2 * p)) <= 1 - p),
        inverted(a=exp(2 * p), b=exp(-(2 * p))),
        exp_of_negation()(a=2 * p),
        EXP_ABOVE_TANGENT(a=2 * p),
    )
    return prove(
        implies(small, m >= 0, exp(m * -(2 * p)) <= power(1 - p, m)),
        base,
        exp_is_positive()(a=-(2 * p)),
        powers_of_exp()(a=-(2 * p)),
        powers_are_monotone()(a=exp(-(2 * p)), b=1 - p),
    )


@lemma
def few_draws_often_miss() -> Theorem:
    """For ε ≤ ¼ and m < ln(1/(2δ))/(4ε), the chance (1 − 2ε)ᵐ that m draws miss a point of mass 2ε
    exceeds 2δ.
    """
    logarithm, exponent = ln(1 / (2 * delta)), m * -(2 * (2 * epsilon))
    cleared = prove(implies(epsilon > 0, t < u / (4 * epsilon), -u < t * -(2 * (2 * epsilon))))
    cancelled = prove(implies(a * q == 1, a * b == 1, b == q))
    undone = prove(
        implies(delta > 0, exp(-logarithm) == 2 * delta),
        exp_undoes_ln_of_ratio()(K=1, delta=2 * delta),
        exp_of_negation()(a=logarithm),
        cancelled(a=exp(logarithm), b=exp(-logarithm), q=2 * delta),
    )
    return prove(
        implies(_IN_RANGE, m >= 0, m < _NEEDED, power(1 - 2 * epsilon, m) > 2 * delta),
        cleared(t=m, u=logarithm),
        undone,
        exp_is_increasing()(a=-logarithm, b=exponent),
        powers_decay_no_faster()(p=2 * epsilon),
    )


@lemma
def few_examples_fail() -> Theorem:
    """Let two targets agree at a point of mass 1 − 2ε, and differ at one of mass 2ε ≤ ½. With fewer
    than ln(1/(2δ))/(4ε) examples, any learner fails on one of them with probability above δ.
    """
    apart = differ(c1, c2)
    given = all_of(_IN_RANGE, _TELL_APART, m >= 0, m >= _DRAWN)
    valid = two_points_make_a_distribution()(p=2 * epsilon)
    weight = prove(
        implies(_TELL_APART, _HARD(apart) == 2 * epsilon),
        two_point.definition(p=2 * epsilon, A=apart),
        differ,
    )
    first, second = (probability(_HARD, _fails(each)) for each in TARGETS)
    shared = prove(
        implies(given, first + second >= power(1 - 2 * epsilon, m)),
        valid,
        weight,
        one_answer_fails_one_target().for_all(omega),
        subadditive(CHANCE)(D=_HARD, A=_fails(c1), B=_fails(c2), T=miss(apart, m)),
        miss_probability()(D=_HARD, T=apart),
    )
    return prove(
        implies(given, m < _NEEDED, is_distribution(_HARD) & ((first > delta) | (second > delta))),
        valid,
        shared,
        few_draws_often_miss(),
    )


@lemma
def pac_learners_need_examples(definition: Definition) -> Theorem:
    """If two concepts «definition.tells_size?of the same size |»agree at one point and differ at
    another, then a PAC learner under the definition `«definition.name»` needs at least
    ln(1/(2δ))/(4ε) examples, for ε ≤ ¼ and δ < ½.
    """
    concepts, learner = FormalClass(X, C), FormalLearner(L, M)
    meets = is_pac_learner(definition, learner, concepts)
    told, also = (substitute(as_term(told_size(definition)), {c: each}) for each in TARGETS)
    given = all_of(
        meets,
        *(n >= 1, C(n)(c1), C(n)(c2), X(n)(heavy), X(n)(light), _TELL_APART),
        *([told == also] if definition.tells_size else []),
        _IN_RANGE,
        delta < Fraction(1, 2),
    )
    instance = implies(admits(definition, concepts), guarantee(definition, learner, concepts))
    kept = prove(implies(meets, instance))
    positive = prove(
        implies(_IN_RANGE, delta < Fraction(1, 2), _NEEDED > 0),
        prove(implies(epsilon > 0, u > 0, u / (4 * epsilon) > 0))(u=ln(1 / (2 * delta))),
        prove(implies(delta > 0, 2 * delta < 1, 1 / (2 * delta) > 1)),
        EXP_OF_LN(a=1 / (2 * delta)),
        exp_is_increasing()(a=ln(1 / (2 * delta)), b=0),
        exp_of_zero(),
    )
    drawn = M(n, told, epsilon, delta)
    return prove(
        implies(given, drawn >= _NEEDED),
        positive,
        few_examples_fail()(s=told, m=choice(drawn > 0, drawn, 0)),
        two_point.definition(p=2 * epsilon, A=X(n)),
        *(kept(c=each, D=_HARD) for each in TARGETS),
        *(complements_sum_to_one(CHANCE)(D=_HARD, A=_succeeds(each))(s=told) for each in TARGETS),
    )
