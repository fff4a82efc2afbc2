"""Symmetrisation: a sample rarely misleads a class that has few labellings of 2m points.

A sample misleads if some concept fits it and yet has error above ε. Score that concept on a ghost
sample. Each ghost point multiplies its expected score by at least 1 + ε. But pairs may be
exchanged, so each of the K labellings of the double sample has expected score at most 1.

Source: Blumer, Ehrenfeucht, Haussler and Warmuth, "Learnability and the Vapnik-Chervonenkis
Dimension" (1989). They count the mistakes on the ghost sample, where we take 2 to that power.
"""

from fractions import Fraction

from pacproofs.framework.lemmas import equal_sets, lemma
from pacproofs.framework.shorthand import function, induct, prove
from pacproofs.probability.expectation import (
    expectation_is_linear,
    expectation_is_monotone,
    expectation_keeps_ratios,
    expectation_of_constant,
    expected,
)
from pacproofs.probability.finite_support import (
    ATOMS,
    IS_SUPPORT,
    atoms,
    atoms_exist,
    is_support,
)
from pacproofs.probability.symmetry import draws_are_exchangeable, swap, swapped
from pacproofs.vc.ghost_sample import (
    CULPRIT,
    MISLED,
    a_misleading_sample_has_a_culprit,
    culprit_score,
    of_culprit,
    the_culprit_scores_high,
)
from pacproofs.vc.scores import (
    EXCHANGED,
    each_concept_starts_at_one,
    exchanging_a_pair_evens_the_total,
    score,
    scores_depend_on_the_pairs_alone,
    the_total_bounds_each_score,
    total_score,
)
from pacspec.logic.axioms import is_distribution, probability
from pacspec.logic.expressions import power
from pacspec.logic.finite_support import has_finite_support, listed
from pacspec.logic.formulas import all_of, exists, for_all, implies, within
from pacspec.logic.kernel import Theorem, choose, define
from pacspec.logic.pac import differ
from pacspec.logic.shattering import K, P, agree, labellings_at_most, lie_in, listing, represents
from pacspec.logic.terms import Operand, Term, operate
from pacspec.logic.vocabulary import (
    A,
    D,
    T,
    c,
    epsilon,
    h,
    i,
    j,
    k,
    m,
    n,
    s,
    x,
    xs,
)

FINITE = all_of(is_distribution(D), has_finite_support(D), D(T) == 1)
"""D is a distribution of finite support on the space T."""

FEW_LABELLINGS = for_all(xs, lie_in(xs, 2 * m, T), labellings_at_most(P, xs, 2 * m, K))
"""Π(2m) ≤ K: the class P gives any 2m points of T at most K labellings."""

_BOTH = listed(xs, 2 * m)

_covers = define(
    "covers",
    [listing, s, P, A],
    for_all(h, P(h), exists(i, within(i, s), for_all(x, A(x), h(x) == listing(i)(x)))),
)
"""Each concept of the class P agrees, on all of the region A, with one of the first s concepts of a
list.
"""

_cover = choose("cover", [s, P, A], listing, _covers(listing, s, P, A))
"""Some list of s concepts that give the region A every labelling that the class P does, if there is
one. The order of A's points plays no part.
"""

_class_score = define(
    "class_score", [P, c, s, m, n], total_score(_cover(s, P, _BOTH), c, xs, m, n, s), at=[xs]
)
"""On a sample and a ghost sample of m points each, the total score on n pairs of s concepts chosen
to give those points every labelling that the class P does.
"""


def _of_class(pairs: Operand) -> Term:
    return _class_score(P, c, s, m, pairs)


@lemma
def the_class_scores_low() -> Theorem:
    """On a sample and a ghost sample from a distribution of finite support, s labellings have an
    expected total score of at most s.

    This is because the two points of a pair may be exchanged.
    """
    now, following = _of_class(n), _of_class(n + 1)
    turned, given = swapped(following, n, m + n), IS_SUPPORT & (s >= 0)
    kept = prove(
        implies(within(n, m), listed(EXCHANGED, 2 * m)(x) == _BOTH(x)),
        listed.definition(m=2 * m),
        listed.definition(xs=EXCHANGED, m=2 * m),
        prove(implies(j != n, j != m + n, EXCHANGED(j) == xs(j)), swap).for_all(j),
        *(swap.definition(i=n, j=m + n, n=place) for place in (n, m + n)),
    )
    both = function(xs, following(xs) + turned(xs))
    evened = prove(
        implies(given, within(n, m), both(xs) / 2 <= now(xs)),
        equal_sets(listed(EXCHANGED, 2 * m), _BOTH, kept, given=within(n, m)),
        exchanging_a_pair_evens_the_total()(listing=_cover(s, P, _BOTH)),
        swapped,
        _class_score,
    )
    step = prove(
        implies(given, within(n, m), expected(following, 2 * m) <= expected(now, 2 * m)),
        evened.for_all(xs),
        expectation_keeps_ratios()(a=Fraction(1, 2), g1=both, g2=now, m=2 * m),
        expectation_is_linear()(g=both, g1=following, a=1, g2=turned, m=2 * m),
        draws_are_exchangeable()(g=following, i=n, j=m + n, m=2 * m),
        is_support.definition,
    )
    counted = prove(
        implies(s >= 0, _of_class(0)(xs) == s),
        each_concept_starts_at_one()(listing=_cover(s, P, _BOTH)),
        _class_score,
    )
    return induct(
        n,
        implies(given, n <= m, expected(now, 2 * m) <= s),
        counted.for_all(xs),
        expectation_of_constant()(g=_of_class(0), b=s, m=2 * m),
        step,
    )


@lemma
def the_class_outscores_the_culprit() -> Theorem:
    """If a class gives a sample and a ghost sample at most K labellings, then a concept that fits
    the sample and has error above ε scores at most the total of ⌊K⌋ or more concepts that give all
    those labellings.

    It labels the double sample as one of them does.
    """
    entry, cover = listing(i), _cover(s, P, _BOTH)
    alike = for_all(x, _BOTH(x), h(x) == entry(x))
    on_points = prove(implies(agree(h, entry, xs, 2 * m), alike), agree, listed)
    covered = prove(
        implies(represents(listing, k, P, xs, 2 * m), k <= s, _covers(listing, s, P, _BOTH)),
        represents.definition(m=2 * m),
        _covers.definition(A=_BOTH),
        on_points.for_all(h, i),
    )
    chosen = prove(
        implies(labellings_at_most(P, xs, 2 * m, K), s + 1 > K, _covers(cover, s, P, _BOTH)),
        labellings_at_most.definition(m=2 * m),
        covered.for_all(listing, k),
        _cover.definition(A=_BOTH),
    )
    total = total_score(listing, c, xs, m, m, s)
    below = score(differ(h, c), xs, m, m) <= total
    matched = prove(
        implies(m >= 0, within(i, s), alike, below),
        scores_depend_on_the_pairs_alone()(A=differ(h, c), B=differ(entry, c), zs=xs, n=m),
        prove(implies(within(j, 2 * m), _BOTH(xs(j))), listed).for_all(j),
        the_total_bounds_each_score()(n=m),
        differ,
    )
    member = prove(
        implies(m >= 0, _covers(listing, s, P, _BOTH), P(h), below),
        matched.for_all(i),
        _covers.definition(A=_BOTH),
    )
    given = all_of(m >= 0, s >= 0, s + 1 > K, labellings_at_most(P, xs, 2 * m, K))
    return prove(
        implies(given, of_culprit(m)(xs) <= _of_class(m)(xs)),
        chosen,
        member(listing=cover, h=CULPRIT),
        the_total_bounds_each_score()(listing=cover, n=m),
        a_misleading_sample_has_a_culprit(),
        culprit_score.definition(n=m),
        _class_score.definition(n=m),
    )


@lemma
def samples_rarely_mislead() -> Theorem:
    """If a class gives any 2m points at most K labellings, then under a distribution of finite
    support, some concept of it fits m examples and has error above ε with probability at most
    K/(1 + ε)ᵐ.
    """
    given = all_of(m >= 0, epsilon >= 0, K >= 0, FEW_LABELLINGS)
    on_atoms = all_of(given, IS_SUPPORT, lie_in(atoms, k, T), s >= 0, s <= K, s + 1 > K)
    inside = prove(
        implies(lie_in(atoms, k, T), lie_in(xs, 2 * m, ATOMS), lie_in(xs, 2 * m, T)), lie_in, listed
    )
    compared = prove(
        implies(on_atoms, lie_in(xs, 2 * m, ATOMS), of_culprit(m)(xs) <= _of_class(m)(xs)),
        inside,
        the_class_outscores_the_culprit(),
    )
    goal = probability(D, MISLED) * power(1 + epsilon, m) <= K
    bounded = prove(
        implies(on_atoms, goal),
        compared.for_all(xs),
        expectation_is_monotone()(g1=of_culprit(m), g2=_of_class(m), m=2 * m),
        the_culprit_scores_high()(n=m),
        the_class_scores_low()(n=m),
    )
    rounded = prove(
        implies(given, IS_SUPPORT, lie_in(atoms, k, T), goal), bounded(s=operate("to_int", K))
    )
    return prove(implies(FINITE, given, goal), rounded.for_all(atoms, k), atoms_exist())
