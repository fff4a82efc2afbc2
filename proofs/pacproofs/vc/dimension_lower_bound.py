"""A learner of a class that shatters d points needs (1 − 2δ)(d − 1)/(8ε) examples.

Let d − 1 of the points share mass 4ε. While over half of them are unseen, the learner fails on one
of any two targets that differ just there. So it fails on half of the labellings.

Source: Ehrenfeucht, Haussler, Kearns and Valiant, A General Lower Bound on the Number of Examples
Needed for Learning (1989).
"""

from fractions import Fraction

from pacproofs.foundations.measure import (
    CHANCE,
    IS_DISTRIBUTION,
    MASS,
    complements_sum_to_one,
    subadditive,
)
from pacproofs.foundations.sampling import miss, only_the_sample_matters
from pacproofs.framework.lemmas import lemma
from pacproofs.framework.shorthand import function, prove
from pacproofs.probability.finite_support import only
from pacproofs.vc.averaging import differ_on, flipped, one_of_each_pair, pairs_rarely_fail
from pacproofs.vc.hard_distribution import (
    LIGHT,
    light_points_share_their_mass,
    shattered_points_are_distinct,
    skewed,
    skewed_lives_on_its_points,
)
from pacproofs.vc.shattered_sets import each_labelling_has_a_concept, labeller
from pacproofs.vc.unseen_points import draws_stay_in_the_support, much_stays_unseen, unseen
from pacspec import Definition
from pacspec.logic import (
    Term,
    Theorem,
    all_of,
    choice,
    define,
    exists,
    for_all,
    implies,
    within,
)
from pacspec.logic.axioms import draw, is_distribution
from pacspec.logic.finite_support import has_finite_support, listed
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
    size,
    told_size,
)
from pacspec.logic.shattering import P, d, lie_in, shatters
from pacspec.logic.vocabulary import (
    D,
    S,
    T,
    a,
    c,
    delta,
    epsilon,
    h,
    j,
    k,
    m,
    n,
    omega,
    p,
    q,
    s,
    t,
    u,
    x,
    xs,
    y,
    ys,
)

NEEDED = (1 - 2 * delta) * (d - 1) / (8 * epsilon)

_DRAWN, _SHATTERED = M(n, s, epsilon, delta), shatters(P, xs, k + 1)
_SUPPORT, _UNSEEN = listed(xs, k + 1), unseen(LIGHT, omega, m)
_ON_THE_LIST = miss(MASS.complement(_SUPPORT), m)
_MASK = function(j, within(j, k) & _UNSEEN(xs(j)))


def _ran(target: Term) -> Term:
    return run(L, M, n, s, epsilon, delta, target)


def _succeeds(target: Term) -> Term:
    return accurate(_ran(target), target, D, epsilon)


_TARGET, _OTHER = (labeller(P, xs, k + 1, each) for each in (ys, flipped))
_LETTERS = [L, M, n, s, epsilon, delta, D, P, xs, k]
_FAILS = define("fails_on", _LETTERS, CHANCE.complement(_succeeds(_TARGET)), at=[ys])
"""For each labelling of k + 1 shattered points, the event that the learner has error above ε when
the target is a concept that gives that labelling.
"""

_LEARNS = for_all(c, P(c), CHANCE.of(_succeeds(c)) >= 1 - delta)


@lemma
def targets_that_differ_unseen_defeat_the_learner() -> Theorem:
    """If two targets agree on the draws, and differ on a mass over 2ε, then a learner has error
    above ε for one of them.
    """
    same = for_all(j, within(j, m), c(draw(omega, j)) == h(draw(omega, j)))
    apart, answer = for_all(x, T(x), c(x) != h(x)), _ran(c)(omega)
    large = prove(
        implies(IS_DISTRIBUTION, apart, D(T) <= D(differ(answer, c)) + D(differ(answer, h))),
        subadditive(MASS)(A=differ(answer, c), B=differ(answer, h), T=T),
        differ,
    )
    return prove(
        implies(
            all_of(IS_DISTRIBUTION, m >= _DRAWN, same, apart, D(T) > 2 * epsilon),
            ~_succeeds(c)(omega) | ~_succeeds(h)(omega),
        ),
        large,
        only_the_sample_matters(),
        *(accurate.definition(output=_ran(each), c=each) for each in (c, h)),
    )


@lemma
def unseen_points_pair_the_labellings() -> Theorem:
    """Let the draws fall among k + 1 shattered points. If those of the first k that are never drawn
    have mass over 2ε, then the labellings can be paired so that the learner fails on one of each
    pair.

    Pair two labellings if they differ just on the unseen points.
    """
    paired = _SHATTERED & differ_on(ys, flipped, _MASK, 0)
    labelled = prove(
        implies(paired, within(j, k + 1), (_TARGET(xs(j)) != _OTHER(xs(j))) == _MASK(j)),
        each_labelling_has_a_concept()(m=k + 1),
        each_labelling_has_a_concept()(m=k + 1, ys=flipped),
        differ_on.definition(S=_MASK, k=0),
    )
    apart = prove(
        implies(paired, _UNSEEN(x), _TARGET(x) != _OTHER(x)),
        labelled.for_all(j),
        prove(implies(_UNSEEN(x), LIGHT(x)), unseen.definition(T=LIGHT)),
        listed.definition(m=k),
    )
    elsewhere = prove(
        implies(paired, _SUPPORT(x), ~_UNSEEN(x), _TARGET(x) == _OTHER(x)),
        labelled.for_all(j),
        listed.definition(m=k + 1),
    )
    drawn = draw(omega, j)
    same = prove(
        implies(paired, _ON_THE_LIST(omega), within(j, m), _TARGET(drawn) == _OTHER(drawn)),
        elsewhere(x=drawn),
        unseen.definition(T=LIGHT, x=drawn),
        miss.definition(T=MASS.complement(_SUPPORT)),
        MASS.complement.definition(A=_SUPPORT, x=drawn),
    )
    fails = _FAILS(*_LETTERS)
    given = all_of(
        IS_DISTRIBUTION, _SHATTERED, m >= _DRAWN, _ON_THE_LIST(omega), D(_UNSEEN) > 2 * epsilon
    )
    one = prove(
        implies(given, paired, fails(ys)(omega) | fails(flipped)(omega)),
        apart.for_all(x),
        same.for_all(j),
        targets_that_differ_unseen_defeat_the_learner()(c=_TARGET, h=_OTHER, T=_UNSEEN),
        *(_FAILS.definition(ys=each) for each in (ys, flipped)),
        *(CHANCE.complement.definition(A=_succeeds(each)) for each in (_TARGET, _OTHER)),
    )
    every = prove(
        implies(given, one_of_each_pair(fails, _MASK, omega)),
        one.for_all(ys, flipped),
        one_of_each_pair.definition(fails=fails, S=_MASK),
    )
    pairing = exists(S, for_all(j, S(j), within(j, k)), one_of_each_pair(fails, S, omega))
    return prove(implies(given, pairing), every)


@lemma
def learners_must_see_half_of_the_light_points() -> Theorem:
    """If k shattered points have mass q each and 4ε together, and one more has the rest, then a
    learner of the class that draws at most m examples has 2mq ≥ 1 − 2δ.
    """
    fails, stray = _FAILS(*_LETTERS), CHANCE.complement(_ON_THE_LIST)
    half_seen = function(omega, D(_UNSEEN) <= 2 * epsilon)
    lucky = CHANCE.either(stray, half_seen)
    unlucky = CHANCE.complement(lucky)
    given = all_of(IS_DISTRIBUTION, _SHATTERED, k >= 0, m >= _DRAWN, _LEARNS)
    rare = prove(
        implies(given, CHANCE.of(fails(ys)) <= delta),
        each_labelling_has_a_concept()(m=k + 1),
        _FAILS.definition,
        complements_sum_to_one(CHANCE)(A=_succeeds(_TARGET)),
    )
    meaning = prove(
        implies(unlucky(omega), _ON_THE_LIST(omega) & (D(_UNSEEN) > 2 * epsilon)),
        CHANCE.complement,
        CHANCE.either,
    )
    rarely_unlucky = prove(
        implies(given, CHANCE.of(unlucky) <= 2 * delta),
        rare.for_all(ys),
        meaning.for_all(omega),
        unseen_points_pair_the_labellings().for_all(omega),
        pairs_rarely_fail()(fails=fails, E=unlucky),
    )
    weights = all_of(
        *(IS_DISTRIBUTION, m >= 0, q > 0, epsilon > 0),
        *(D(_SUPPORT) == 1, D(LIGHT) == 4 * epsilon, for_all(y, LIGHT(y), D(only(y)) == q)),
    )
    rarely_lucky = prove(
        implies(weights, CHANCE.of(lucky) <= 2 * (m * q)),
        much_stays_unseen()(T=LIGHT, E=half_seen),
        draws_stay_in_the_support()(T=_SUPPORT),
        subadditive(CHANCE)(A=stray, B=half_seen, T=lucky),
        CHANCE.either,
    )
    return prove(
        implies(given, weights, 2 * (m * q) >= 1 - 2 * delta),
        rarely_lucky,
        rarely_unlucky,
        complements_sum_to_one(CHANCE)(A=lucky),
    )


_IN_RANGE = all_of(
    d >= 2, epsilon > 0, epsilon <= Fraction(1, 4), delta > 0, delta < Fraction(1, 2)
)


@lemma
def shattering_forces_examples() -> Theorem:
    """Let a class shatter d ≥ 2 points of T, ε ≤ ¼ and δ < ½. A learner that succeeds on it, under
    each distribution on T with finite support, takes at least (1 − 2δ)(d − 1)/(8ε) examples.
    """
    hard, share = skewed(xs, k, 4 * epsilon), 4 * epsilon / k
    learns = for_all(
        [c, D],
        all_of(P(c), is_distribution(D), has_finite_support(D), D(T) == 1),
        CHANCE.of(_succeeds(c)) >= 1 - delta,
    )
    given = all_of(_IN_RANGE, lie_in(xs, d, T), shatters(P, xs, d), learns)
    enough = prove(
        implies(given, d == k + 1, m >= 0, m >= _DRAWN, 2 * (m * share) >= 1 - 2 * delta),
        learners_must_see_half_of_the_light_points()(D=hard, q=share),
        skewed_lives_on_its_points()(p=4 * epsilon),
        light_points_share_their_mass()(p=4 * epsilon),
        shattered_points_are_distinct()(m=k + 1),
        prove(implies(epsilon > 0, t >= 1, 4 * epsilon / t > 0))(t=k),
    )
    solved = prove(
        implies(
            all_of(epsilon > 0, t >= 1, a > 0, q == 4 * epsilon / t, 2 * (u * q) >= a),
            (u > 0) & (u >= a * t / (8 * epsilon)),
        ),
        prove(implies(t >= 1, epsilon > 0, q == 4 * epsilon / t, (q > 0) & (q * t == 4 * epsilon))),
        prove(implies(q > 0, u * q > 0, u > 0)),
        prove(implies(t > 0, p >= a, p * t >= a * t))(p=2 * (u * q)),
        prove(implies(q * t == 4 * epsilon, 2 * (u * q) * t == u * (8 * epsilon))),
        prove(implies(epsilon > 0, u * (8 * epsilon) >= a, u >= a / (8 * epsilon)))(a=a * t),
    )(q=4 * epsilon / t)
    drawn = choice(_DRAWN > 0, _DRAWN, 0)
    bounded = prove(
        implies(given, m >= 0, m >= _DRAWN, (m > 0) & (m >= NEEDED)),
        enough(k=d - 1),
        solved(t=d - 1, u=m, a=1 - 2 * delta),
    )
    return prove(implies(given, _DRAWN >= NEEDED), bounded(m=drawn))


@lemma
def pac_learners_need_examples_for_each_dimension(definition: Definition) -> Theorem:
    """If Cₙ shatters d ≥ 2 points«definition.tells_size?, by concepts that all have the same
    size|», then each PAC learner under the definition `«definition.name»` takes at least (1 − 2δ)(d
    − 1)/(8ε) examples, for ε ≤ ¼ and δ < ½.
    """
    concepts, learner = FormalClass(X, C), FormalLearner(L, M)
    meets = is_pac_learner(definition, learner, concepts)
    told = s if definition.tells_size else told_size(definition)
    chosen = P if definition.tells_size else C(n)
    of_one_size = for_all(c, P(c), C(n)(c) & (size(n, c) == s))
    given = all_of(
        *(meets, n >= 1, _IN_RANGE, lie_in(xs, d, X(n)), shatters(chosen, xs, d)),
        *([of_one_size] if definition.tells_size else []),
    )
    instance = implies(admits(definition, concepts), guarantee(definition, learner, concepts))
    result = run(L, M, n, told, epsilon, delta, c)
    succeeds = CHANCE.of(accurate(result, c, D, epsilon)) >= 1 - delta
    learns = prove(
        implies(given, chosen(c), is_distribution(D), D(X(n)) == 1, succeeds),
        prove(implies(meets, instance)),
    )
    return prove(
        implies(given, M(n, told, epsilon, delta) >= NEEDED),
        learns.for_all(c, D),
        shattering_forces_examples()(P=chosen, T=X(n), s=told),
    )
