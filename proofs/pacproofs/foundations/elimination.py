"""Keeping the features that no positive example falsifies, whatever the features are.

With literals for features this is Theorem 4, and with clauses it is Theorem 6.

Source: Introduction to the PAC Learning Framework, §4 and §6.
"""

from pacproofs.foundations.measure import (
    IS_DISTRIBUTION,
    MASS,
    extremes,
    monotone,
    union_of_light_sets,
)
from pacproofs.foundations.sampling import (
    ON_THE_SAMPLE,
    SAMPLE,
    by_regions,
    hits,
    miss,
    target_is_consistent,
)
from pacproofs.framework.lemmas import lemma
from pacspec.logic import Term, Theorem, all_of, define, for_all, implies, prove, within
from pacspec.logic.classes import features, meet
from pacspec.logic.pac import differ, is_consistent, labels, output, points
from pacspec.logic.vocabulary import D, S, T, c, i, j, k, m, omega, p, x, xs, ys

survivors = define(
    "survivors", [features, xs, ys, m], for_all(j, within(j, m), ys(j), features(i)(xs(j))), at=[i]
)
"""The numbers of the features that survive elimination: those that are true on every positive
example among the first m.
"""

_rejected = define("rejected", [c, T], c(x) & ~T(x), at=[x])
"""The positive points of the target c that the feature T rejects."""

_rejections = define("rejections", [c, features], _rejected(c, features(i)), at=[i])
"""For each feature in a list, the positive points of the target c that it rejects."""

_if_light = define("if_light", [D, T, p], (D(T) < p) & T(x), at=[x])
"""The region T if its mass under D is less than p, and otherwise the empty set."""

_light_rejections = define(
    "light_rejections", [D, c, features, p], _if_light(D, _rejections(c, features)(i), p), at=[i]
)
"""For each feature in a list, the positive points that it rejects if their mass is less than p, and
otherwise the empty set.
"""


def most_specific(*sample: Term) -> Term:
    """The conjunction of the survivors among the first k features."""
    return meet(features, survivors(features, *sample), k)


_TARGET = meet(features, S, k)
_HYPOTHESIS = most_specific(xs, ys, m)


@lemma
def positives_are_accepted() -> Theorem:
    """The conjunction of the surviving features accepts every positive example."""
    return prove(implies(within(j, m), ys(j), _HYPOTHESIS(xs(j))), meet, survivors)


@lemma
def nothing_is_more_specific() -> Theorem:
    """The conjunction of the surviving features implies any conjunction of the same list of
    features that accepts the positive examples.
    """
    accepts = for_all(j, within(j, m), ys(j), _TARGET(xs(j)))
    kept = prove(
        implies(accepts, within(i, k), S(i), survivors(features, xs, ys, m)(i)), meet, survivors
    )
    return prove(implies(accepts, _HYPOTHESIS(x), _TARGET(x)), kept.for_all(i), meet)


@lemma
def errors_are_one_sided() -> Theorem:
    """If a conjunction of the features labels the sample, then the conjunction of the surviving
    features has no false positive.
    """
    return prove(
        implies(is_consistent(_TARGET, xs, ys, m), _HYPOTHESIS(x), _TARGET(x)),
        nothing_is_more_specific(),
        is_consistent.definition(h=_TARGET),
    )


@lemma
def survivors_are_consistent() -> Theorem:
    """If a conjunction of the features labels the sample, then the conjunction of the surviving
    features is consistent with it.
    """
    return prove(
        implies(is_consistent(_TARGET, xs, ys, m), is_consistent(_HYPOTHESIS, xs, ys, m)),
        positives_are_accepted().for_all(j),
        errors_are_one_sided().for_all(x),
        is_consistent,
    )


@lemma
def heavy_features_are_eliminated() -> Theorem:
    """Let the target be a conjunction of some of k features, such as the k = 2n literals. If the
    sample refutes each feature that rejects positive points of mass at least p, then elimination
    has error at most kp.
    """
    rejections, light = _rejections(c, features), _light_rejections(D, c, features, p)
    hypothesis, cover = most_specific(*SAMPLE), MASS.union(light, k)
    survives = survivors(features, *SAMPLE)(i)
    unseen = prove(
        implies(survives, miss(rejections(i), m)(omega)),
        survivors.definition(**ON_THE_SAMPLE),
        points.definition.for_all(j),
        labels.definition.for_all(j),
        miss,
        _rejections,
        _rejected,
    )
    hit = hits(D, rejections, k, p, m)(omega)
    blamed = prove(
        implies(hit, within(i, k), survives, c(x), ~features(i)(x), cover(x)),
        unseen,
        hits.definition(family=rejections),
        MASS.union.definition(family=light),
        _light_rejections.definition,
        _rejections.definition,
        _if_light,
        _rejected,
    )
    covered = prove(
        implies(c == _TARGET, hit, differ(hypothesis, c)(x), cover(x)),
        blamed.for_all(i),
        errors_are_one_sided()(**ON_THE_SAMPLE),
        target_is_consistent(),
        meet.definition(S=survivors(features, *SAMPLE)),
        differ,
    )
    each = prove(
        implies(IS_DISTRIBUTION, p > 0, D(light(i)) <= p),
        extremes(MASS)(A=light(i)),
        monotone(MASS)(A=light(i), B=rejections(i)),
        _light_rejections,
        _if_light,
    )
    return prove(
        implies(
            IS_DISTRIBUTION, k >= 0, p > 0, c == _TARGET, hit, D(differ(hypothesis, c)) <= k * p
        ),
        covered.for_all(x),
        each.for_all(i),
        monotone(MASS)(A=differ(hypothesis, c), B=cover),
        union_of_light_sets(MASS)(family=light, b=p),
    )


@lemma
def elimination_is_accurate() -> Theorem:
    """For a target that is a conjunction of some of k features, elimination on (k/ε) ln(k/δ)
    examples has error at most ε with probability at least 1 − δ.
    """
    eliminates = for_all(omega, output(omega) == most_specific(*SAMPLE))
    given = all_of(IS_DISTRIBUTION, k >= 1, c == _TARGET, eliminates)
    return by_regions(given, _rejections(c, features), heavy_features_are_eliminated())
