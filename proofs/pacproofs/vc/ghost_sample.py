"""A sample that misleads a class has a culprit, which scores high on a ghost sample.

The culprit fits the sample, and yet has error above ε. So each ghost point multiplies its expected
score by at least 1 + ε. `symmetrisation` bounds that score from above.
"""

from pacproofs.framework.lemmas import equal_sets, lemma
from pacproofs.framework.shorthand import induct, prove
from pacproofs.probability.expectation import (
    averaged,
    expectation,
    expectation_is_monotone,
    expectation_keeps_ratios,
    expected,
    redrawn,
    section,
)
from pacproofs.probability.finite_support import (
    IS_SUPPORT,
    mean_of_two_values,
    put,
)
from pacproofs.probability.total_probability import drawn_in, indicator, total_probability
from pacproofs.vc.scores import (
    score,
    scores_are_nonnegative,
    scores_depend_on_the_pairs_alone,
)
from pacspec.logic.axioms import probability
from pacspec.logic.expressions import power
from pacspec.logic.finite_support import listed
from pacspec.logic.formulas import all_of, choice, exists, for_all, implies, real, within
from pacspec.logic.kernel import Theorem, choose, define
from pacspec.logic.pac import differ, is_consistent, labels, points
from pacspec.logic.shattering import K, P
from pacspec.logic.terms import Operand, Term
from pacspec.logic.vocabulary import (
    A,
    D,
    a,
    b,
    c,
    epsilon,
    h,
    j,
    m,
    n,
    omega,
    p,
    q,
    t,
    x,
    xs,
    y,
)

_DECEIVES = all_of(P(h), D(differ(h, c)) > epsilon, for_all(x, A(x), ~differ(h, c)(x)))
_culprit = choose("culprit", [D, P, c, epsilon, A], h, _DECEIVES)
"""The culprit: some concept of the class P that agrees with the target c on all of A, and yet has
error above ε, if there is one.
"""

_hides_error = define("hides_error", [D, P, c, epsilon, A], exists(h, _DECEIVES))
"""Some concept of the class P agrees with the target c on all of the region A, and yet has error
above ε.
"""

_SEEN = listed(xs, m)
CULPRIT, _IS_MISLED = _culprit(D, P, c, epsilon, _SEEN), _hides_error(D, P, c, epsilon, _SEEN)
_MISTAKES = differ(CULPRIT, c)

misleading = define("misleading", [D, P, c, epsilon, m], _IS_MISLED, at=[xs])
"""The misleading samples: the lists on whose first m points some concept of the class P agrees with
the target c, although its error is above ε.
"""

MISLED = drawn_in(misleading(D, P, c, epsilon, m), m)
"""The event that some concept of P fits the m examples, and has error above ε."""

culprit_score = define(
    "culprit_score",
    [D, P, c, epsilon, m, n],
    choice(_IS_MISLED, score(_MISTAKES, xs, m, n), real(0)),
    at=[xs],
)
"""On a sample of m points and a ghost sample, the score on n pairs of the mistakes of a concept
that fits the sample and has error above ε; or 0 if there is no such concept.
"""


def of_culprit(pairs: Operand) -> Term:
    return culprit_score(D, P, c, epsilon, m, pairs)


@lemma
def a_misleading_sample_has_a_culprit() -> Theorem:
    """If a sample is misleading, then the concept chosen as its culprit is in the class, fits the
    sample, and has error above ε.
    """
    fits = for_all(j, within(j, m), ~_MISTAKES(xs(j)))
    return prove(
        implies(_IS_MISLED, all_of(P(CULPRIT), D(_MISTAKES) > epsilon, fits)),
        _culprit.definition(A=_SEEN),
        _hides_error.definition(A=_SEEN),
        prove(implies(within(j, m), _SEEN(xs(j))), listed).for_all(j),
    )


@lemma
def a_ghost_point_raises_the_score() -> Theorem:
    """Take a concept that fits a sample and has error above ε, and a score that doubles for each
    ghost point that it gets wrong. A fresh ghost point multiplies that score by at least 1 + ε on
    average.
    """
    given, filled = IS_SUPPORT & within(n, m), put(xs, m + n, y)
    now, values = of_culprit(n)(xs), section(of_culprit(n + 1), xs, m + n)
    earlier = prove(
        implies(given, score(A, xs, m, n) == score(A, filled, m, n)),
        scores_depend_on_the_pairs_alone()(B=A, zs=filled),
        put,
    )
    two_values = prove(
        implies(given, values(y) == choice(_MISTAKES(y), now + now, now)),
        equal_sets(listed(filled, m), _SEEN, listed, put, given=n >= 0),
        earlier(A=_MISTAKES),
        a_misleading_sample_has_a_culprit(),
        score.definition(A=_MISTAKES, xs=filled),
        section.definition(g=of_culprit(n + 1), i=m + n, x=y),
        culprit_score.definition,
        culprit_score.definition(n=n + 1, xs=filled),
        *(put.definition(i=m + n, x=y, j=place) for place in (n, m + n)),
    )
    average = redrawn(of_culprit(n + 1), m + n)(xs)
    exactly = prove(
        implies(given, average == now + now * D(_MISTAKES)),
        two_values.for_all(y),
        mean_of_two_values()(f=values, A=_MISTAKES, a=now, b=now),
        averaged.definition(g=of_culprit(n + 1), i=m + n),
    )
    heavy = prove(
        implies(given, (now == 0) | ((now >= 0) & (D(_MISTAKES) > epsilon))),
        a_misleading_sample_has_a_culprit(),
        scores_are_nonnegative()(A=_MISTAKES),
        culprit_score.definition,
    )
    gain = prove(implies((a == 0) | ((a >= 0) & (p > epsilon)), (1 + epsilon) * a <= a + a * p))
    return prove(
        implies(given, (1 + epsilon) * now <= average), exactly, heavy, gain(a=now, p=D(_MISTAKES))
    )


@lemma
def the_culprit_scores_high() -> Theorem:
    """Take a concept that fits m examples and has error above ε, and a score that doubles for each
    ghost point that it gets wrong. On n ≤ m ghost points, the expected score is at least (1 + ε)ⁿ
    times the probability that such a concept exists.
    """
    given, growth = all_of(IS_SUPPORT, m >= 0, epsilon >= 0), power(1 + epsilon, n)
    now, following = expected(of_culprit(n), m + n), expected(of_culprit(n + 1), m + (n + 1))
    samples, chance = misleading(D, P, c, epsilon, m), probability(D, MISLED)
    same = prove(
        indicator(samples)(xs) == of_culprit(0)(xs),
        indicator,
        misleading,
        culprit_score,
        score.definition(A=_MISTAKES),
    )
    start = prove(
        implies(given, n == 0, chance * growth <= now),
        same.for_all(xs),
        total_probability()(samples=samples),
        expectation_is_monotone()(g1=indicator(samples), g2=of_culprit(0)),
        power.definition(a=1 + epsilon),
    )
    raised = prove(
        implies(given, within(n, m), (1 + epsilon) * now <= following),
        a_ghost_point_raises_the_score().for_all(xs),
        expectation_keeps_ratios()(
            a=1 + epsilon, g1=of_culprit(n), g2=redrawn(of_culprit(n + 1), m + n), m=m + n
        ),
        expectation.definition(g=of_culprit(n + 1), m=m + n),
    )
    chained = prove(implies(a >= 0, p * q <= t, a * t <= b, q * a == K, p * K <= b))
    return induct(
        n,
        implies(given, n <= m, chance * growth <= now),
        start,
        raised,
        chained(a=1 + epsilon, p=chance, q=growth, t=now, b=following, K=power(1 + epsilon, n + 1)),
        power.definition(a=1 + epsilon, m=n),
    )


@lemma
def a_bad_fit_means_a_misleading_sample() -> Theorem:
    """If a concept of the class fits the drawn examples and has error above ε, then the drawn
    sample is a misleading one.
    """
    drawn = points(omega, m)
    fits = is_consistent(h, drawn, labels(c, omega, m), m)
    right = prove(
        implies(fits, listed(drawn, m)(x), ~differ(h, c)(x)),
        is_consistent,
        listed,
        differ,
        points,
        labels,
    )
    return prove(
        implies(P(h), fits, D(differ(h, c)) > epsilon, MISLED(omega)),
        right.for_all(x),
        _hides_error.definition(A=listed(drawn, m)),
        misleading,
        drawn_in,
    )
