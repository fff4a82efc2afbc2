"""The score of a region of mistakes on a double sample, which symmetrisation averages in two ways.

Place j of the sample is paired with place m + j of a ghost sample. The score is 0 if the region
holds a point of the sample, and otherwise doubles for each point of the ghost sample that it holds.
"""

from pacproofs.framework.lemmas import lemma
from pacproofs.framework.shorthand import induct, prove
from pacproofs.probability.symmetry import swap
from pacspec.logic.formulas import choice, for_all, implies, real, variables, within
from pacspec.logic.kernel import Theorem, define_by_recursion
from pacspec.logic.pac import differ
from pacspec.logic.shattering import listing
from pacspec.logic.vocabulary import POINTS, A, B, c, i, j, m, n, s, xs

(zs,) = variables("zs", POINTS)

score = define_by_recursion(
    "score",
    [A, xs, m],
    n,
    base=real(1),
    step=lambda so_far: choice(
        A(xs(n)), real(0), choice(A(xs(m + n)), 2 * so_far(A, xs, m), so_far(A, xs, m))
    ),
)
"""The score of a region A on n pairs, each of a sample point and a ghost point: 0 if A holds one of
the sample points, and otherwise 2 to the power of the number of the ghost points in A.
"""

total_score = define_by_recursion(
    "total_score",
    [listing, c, xs, m, n],
    s,
    base=real(0),
    step=lambda so_far: so_far(listing, c, xs, m, n) + score(differ(listing(s), c), xs, m, n),
)
"""The sum, over the first s concepts of a list, of the score on n pairs of the region where that
concept differs from the target c.
"""

EXCHANGED = swap(xs, n, m + n)
"""The double sample with the two points of pair n exchanged."""


@lemma
def scores_are_nonnegative() -> Theorem:
    """The score of a region on a sample and a ghost sample is never negative."""
    return induct(n, score(A, xs, m, n) >= 0, score.definition)


@lemma
def scores_depend_on_the_pairs_alone() -> Theorem:
    """Two regions, each on its own sample and ghost sample, have the same score if they hold the
    points at the same places of the first n pairs.
    """
    alike = for_all(j, within(j, n) | ((j >= m) & (j < m + n)), A(xs(j)) == B(zs(j)))
    return induct(
        n,
        implies(alike, score(A, xs, m, n) == score(B, zs, m, n)),
        score.definition,
        score.definition(A=B, xs=zs),
    )


@lemma
def exchanging_a_pair_evens_the_score() -> Theorem:
    """Averaged over its two orders, a further pair of a sample point and a ghost point does not
    raise the score of a region.

    The two orders multiply it by 0 and 2 at most, or both by 1.
    """
    both = score(A, xs, m, n + 1) + score(A, EXCHANGED, m, n + 1)
    earlier = prove(
        implies(within(n, m), score(A, xs, m, n) == score(A, EXCHANGED, m, n)),
        scores_depend_on_the_pairs_alone()(B=A, zs=EXCHANGED),
        swap,
    )
    return prove(
        implies(within(n, m), both <= 2 * score(A, xs, m, n)),
        earlier,
        scores_are_nonnegative(),
        score.definition,
        score.definition(xs=EXCHANGED),
        *(swap.definition(i=n, j=m + n, n=place) for place in (n, m + n)),
    )


@lemma
def exchanging_a_pair_evens_the_total() -> Theorem:
    """Averaged over its two orders, a further pair of a sample point and a ghost point does not
    raise the total score of a list of concepts.
    """
    one, other = (total_score(listing, c, each, m, n + 1, s) for each in (xs, EXCHANGED))
    return induct(
        s,
        implies(within(n, m), one + other <= 2 * total_score(listing, c, xs, m, n, s)),
        exchanging_a_pair_evens_the_score()(A=differ(listing(s), c)),
        total_score.definition,
        *(total_score.definition(xs=each, n=n + 1) for each in (xs, EXCHANGED)),
    )


@lemma
def each_concept_starts_at_one() -> Theorem:
    """On no pairs of a sample point and a ghost point, s concepts have the total score s."""
    return induct(
        s,
        total_score(listing, c, xs, m, 0, s) == s,
        total_score.definition(n=0),
        score.definition(A=differ(listing(s), c)),
    )


@lemma
def the_total_bounds_each_score() -> Theorem:
    """The total score of a list of concepts on a sample and a ghost sample is not negative, and is
    at least the score of each of them.
    """
    total, one = total_score(listing, c, xs, m, n, s), score(differ(listing(i), c), xs, m, n)
    return induct(
        s,
        implies(n >= 0, (total >= 0) & implies(within(i, s), one <= total)),
        total_score.definition,
        scores_are_nonnegative()(A=differ(listing(s), c)),
    )
