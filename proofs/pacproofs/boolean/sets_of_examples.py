"""Whether a decision list fits a sample depends only on the set of its examples.

That set is not changed by leaving out a repeat, or by listing it in another order.
"""

from typing import NamedTuple, cast

from pacproofs.framework.lemmas import lemma
from pacproofs.programs.sequences import (
    an_order_lists_every_member,
    an_order_lists_members,
    dropping_repeats_loses_nothing,
)
from pacspec.logic import (
    Term,
    Theorem,
    Variable,
    all_of,
    define,
    exists,
    for_all,
    implies,
    prove,
    within,
)
from pacspec.logic.classes import (
    answers,
    decision_list,
    decision_lists,
    decision_lists_over,
    default,
    literal,
    tests,
)
from pacspec.logic.pac import is_consistent
from pacspec.logic.python.sequences import count, distinct, is_repeat, listing, order
from pacspec.logic.vocabulary import S, h, i, j, k, m, n, x, xs, y, ys

same_bits = define("same_bits", [n, x, y], for_all(i, within(i, n), (x(i) != 0) == (y(i) != 0)))
"""The points x and y have the same first n bits."""


class Sample(NamedTuple):
    """The examples (points(j), labels(j)), for each j below the size."""

    points: Term
    labels: Term
    size: Term

    def at(self, values: "Sample") -> dict[Variable, Term]:
        """For instantiating a lemma about this sample of variables."""
        return dict(zip(cast(tuple[Variable, ...], self), values, strict=True))


def _any_sample(*names: str) -> Sample:
    return Sample(*map(Variable, names, (xs.sort, ys.sort, m.sort)))


GIVEN, KEPT, LATER = Sample(xs, ys, m), _any_sample("us", "vs", "k"), _any_sample("ws", "zs", "s")


def same_example(one: Sample, place: Term, other: Sample, other_place: Term) -> Term:
    is_alike = same_bits(n, one.points(place), other.points(other_place))
    return is_alike & (one.labels(place) == other.labels(other_place))


lies_in = define(
    "lies_in",
    [n, *GIVEN.at(GIVEN), *KEPT.at(KEPT)],
    for_all(j, within(j, m), exists(i, within(i, KEPT.size), same_example(GIVEN, j, KEPT, i))),
)
"""Each example of the first sample is an example of the second."""


def same_set(one: Sample, other: Sample) -> Term:
    """The samples differ only in order and repeats."""
    return lies_in(n, *one, *other) & lies_in(n, *other, *one)


def lying_in(one: Sample, other: Sample) -> Theorem:
    """The definition of `lies_in`, for these samples."""
    return lies_in.definition.at(GIVEN.at(one) | KEPT.at(other))


points_in_order = define("points_in_order", [xs, listing], xs(listing(j)), at=[j])
"""The points of xs, taken in the order of a given list of places."""

labels_in_order = define("labels_in_order", [ys, listing], ys(listing(j)), at=[j])
"""The labels of ys, taken in the order of a given list of places."""


def reordered(sample: Sample, places: Term, size: Term) -> Sample:
    """The sample's examples at places(0), places(1), and so on."""
    return Sample(
        points_in_order(sample.points, places), labels_in_order(sample.labels, places), size
    )


@lemma
def lists_read_only_the_bits() -> Theorem:
    """A decision list over n variables gives one label to points that have the same n bits."""
    alike = prove(
        implies(same_bits(n, x, y), within(i, 2 * n), literal(i)(x) == literal(i)(y)),
        same_bits.definition,
        literal,
    )
    is_list = for_all(j, within(j, k), within(tests(j), 2 * n))
    the_list = decision_list(tests, answers, k, default)
    agrees = prove(
        implies(is_list, same_bits(n, x, y), the_list(x) == the_list(y)),
        alike.for_all(i),
        decision_list.definition,
        decision_list.definition(x=y),
    )
    return prove(
        implies(decision_lists()(n)(h), same_bits(n, x, y), h(x) == h(y)),
        agrees.for_all(tests, answers, k, default),
        decision_lists.definition,
        decision_lists_over.definition(c=h),
    )


@lemma
def fitting_depends_only_on_the_set() -> Theorem:
    """If two samples have the same set of examples, a decision list fits both or neither."""
    is_list = decision_lists()(n)(h)
    fits, fits_kept = is_consistent(h, *GIVEN), is_consistent(h, *KEPT)
    part = prove(
        implies(is_list, lies_in(n, *GIVEN, *KEPT), fits_kept, fits),
        lists_read_only_the_bits().for_all(x, y),
        lies_in.definition,
        is_consistent.definition,
        is_consistent.definition.at(GIVEN.at(KEPT)),
    )
    converse = part.at(GIVEN.at(KEPT) | KEPT.at(GIVEN))
    return prove(implies(is_list, same_set(GIVEN, KEPT), fits == fits_kept), part, converse)


@lemma
def same_bits_is_an_equivalence() -> Theorem:
    """Having the same n bits is reflexive, symmetric and transitive."""
    z = Variable("z", x.sort)
    return prove(
        all_of(
            for_all(x, same_bits(n, x, x)),
            for_all([x, y], same_bits(n, x, y), same_bits(n, y, x)),
            for_all([x, y, z], same_bits(n, x, y), same_bits(n, y, z), same_bits(n, x, z)),
        ),
        same_bits,
    )


def adds_the_next(later: Sample, kept: Sample, given: Sample) -> tuple[Term, Term]:
    """`later` begins with `kept`; and it adds the example after `given`, unless `kept` has that."""
    begins = for_all(i, within(i, kept.size), same_example(kept, i, later, i))
    is_old = exists(i, within(i, kept.size), same_example(given, given.size, kept, i))
    is_last = same_example(given, given.size, later, kept.size)
    return begins, ((later.size == kept.size) & is_old) | ((later.size == kept.size + 1) & is_last)


@lemma
def adding_keeps_the_sets_equal() -> Theorem:
    """Two samples with the same set of examples still have the same set once both are given the
    same further example.
    """
    longer = Sample(xs, ys, m + 1)
    adds = all_of(m >= 0, KEPT.size >= 0, *adds_the_next(LATER, KEPT, GIVEN))
    directions = (
        prove(
            implies(adds, lies_in(n, *one, *other), lies_in(n, *next_one, *next_other)),
            lying_in(one, other),
            lying_in(next_one, next_other),
            same_bits_is_an_equivalence(),
        )
        for one, other, next_one, next_other in (
            (GIVEN, KEPT, longer, LATER),
            (KEPT, GIVEN, LATER, longer),
        )
    )
    return prove(implies(adds, same_set(GIVEN, KEPT), same_set(longer, LATER)), *directions)


def only_repeats_are_dropped(sample: Sample, present: Term, repeats: Term) -> tuple[Term, Term]:
    """Every place of the sample is present, and only an equal example counts as a repeat."""
    are_equal = for_all(
        [j, i],
        within(j, sample.size),
        within(i, sample.size),
        repeats(j, i),
        same_example(sample, j, sample, i),
    )
    return for_all(i, within(i, sample.size), present(i)), are_equal


@lemma
def a_listing_has_the_same_set() -> Theorem:
    """Listing the distinct examples of a sample, in any order, gives the same set of examples."""
    kept = distinct(S, is_repeat, m)
    places = order(listing, kept, m)
    listed = reordered(GIVEN, places, count(kept, m))
    given = all_of(m >= 0, *only_repeats_are_dropped(GIVEN, S, is_repeat))
    meanings = points_in_order, labels_in_order, same_bits_is_an_equivalence()
    is_given = prove(
        implies(m >= 0, lies_in(n, *listed, *GIVEN)),
        lying_in(listed, GIVEN),
        an_order_lists_members()(S=kept).for_all(k),
        *meanings,
    )
    copied = prove(
        implies(same_example(GIVEN, places(k), GIVEN, j), same_example(GIVEN, j, listed, k)),
        *meanings,
    )
    has_a_copy = exists(k, within(k, listed.size), same_example(GIVEN, j, listed, k))
    through_a_kept_one = prove(
        implies(within(i, m), kept(i), same_example(GIVEN, i, GIVEN, j), has_a_copy),
        an_order_lists_every_member()(S=kept),
        copied.for_all(k),
    )
    found = prove(
        implies(given, within(j, m), has_a_copy),
        dropping_repeats_loses_nothing()(i=j),
        through_a_kept_one.for_all(i),
        prove(same_bits(n, xs(j), xs(j)), same_bits),
    )
    is_listed = prove(
        implies(given, lies_in(n, *GIVEN, *listed)), lying_in(GIVEN, listed), found.for_all(j)
    )
    return prove(implies(given, same_set(GIVEN, listed)), is_given, is_listed)
