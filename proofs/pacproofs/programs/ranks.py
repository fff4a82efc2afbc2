"""What is known of `count`, `nth`, `order` and the like, for a proof with no hints.

Each lemma is used wherever its trigger occurs, and brings up no new trigger of its own kind. So a
solver can follow a member to its place in a list and back, and then stops.
"""

from pacproofs.framework.lemmas import lemma
from pacproofs.programs import sequences
from pacspec.logic import (
    Term,
    Theorem,
    all_of,
    choose,
    define,
    exists,
    for_all,
    implies,
    induct,
    prove,
    within,
)
from pacspec.logic.instances import triggered
from pacspec.logic.python.sequences import (
    count,
    distinct,
    is_listing,
    is_repeat,
    least,
    listing,
    no_place,
    nth,
    order,
    ranked,
    total,
    wholes,
    with_place,
)
from pacspec.logic.vocabulary import S, i, j, k, m, x

rank = define("rank", [S, i], count(S, i))
"""The rank of i in the set S: the number of members of S among 0, …, i − 1."""

_COUNT, _ORDER, _KEPT = count(S, m), order(listing, S, m), distinct(S, is_repeat, m)
_IS_A_MEMBER = within(i, m) & S(i)

position = choose("position", [listing, S, m, i], k, within(k, _COUNT) & (_ORDER(k) == i))
"""The position at which a given order of the set S lists its member i, if it does."""


def _wherever(trigger: Term, *theorems: Theorem) -> Theorem:
    return prove(triggered(trigger, all_of(*(each.formula for each in theorems))), *theorems)


def _is_listed(member: Term, inverse: Term) -> Term:
    return implies(m >= 0, within(k, _COUNT), all_of(within(member, m), S(member), inverse == k))


@lemma
def counted_members_have_ranks() -> Theorem:
    """Numbering the members of a set of m places by their rank matches them one to one with the
    numbers below the set's size.
    """
    member, place = nth(S, k), rank(S, i)
    listed = prove(
        triggered(member, _is_listed(member, rank(S, member))),
        sequences.nth_is_a_member(),
        rank.definition(i=member),
    )
    found = prove(
        implies(_IS_A_MEMBER, within(place, _COUNT) & (nth(S, place) == i)),
        sequences.a_member_is_the_nth_of_its_rank(),
        rank.definition,
    )
    firsts = listed(k=0), listed(k=1), sequences.counts_are_bounded()
    return _wherever(_COUNT, *firsts, listed.for_all(k), found.for_all(i))


@lemma
def the_first_member_comes_first() -> Theorem:
    """If a set of places has a member i, then its member of rank 0 exists, and is at most i."""
    first = nth(S, 0)
    precedes = prove(
        implies(i >= 0, S(i), within(first, i + 1) & S(first)),
        sequences.nth_is_a_member()(k=0, m=i + 1),
        sequences.counts_grow()(m=i + 1),
        sequences.counts_are_bounded()(m=i),
    )
    return _wherever(first, precedes.for_all(i))


@lemma
def an_order_lists_each_member_once() -> Theorem:
    """Any order in which a set is gone through lists its members and nothing else, each at one
    position.
    """
    member, place = _ORDER(k), position(listing, S, m, i)
    differ = prove(
        implies(m >= 0, j >= 0, j < k, k < _COUNT, _ORDER(j) != member),
        *(order.definition, order.definition(k=j), is_listing.definition),
        *(sequences.nth_is_a_member(), sequences.nth_is_a_member()(k=j)),
    )
    back = position(listing, S, m, member)
    listed = prove(
        triggered(member, _is_listed(member, back)),
        sequences.an_order_lists_members(),
        position.definition(i=member),
        *(differ(j=back), differ(j=k, k=back)),
    )
    found = prove(
        implies(_IS_A_MEMBER, within(place, _COUNT) & (_ORDER(place) == i)),
        sequences.an_order_lists_every_member(),
        position.definition,
    )
    return _wherever(_ORDER, listed.for_all(k), found.for_all(i))


@lemma
def no_repeat_is_left() -> Theorem:
    """When the repeats of a list are dropped, no entry that is left repeats an earlier one that is
    left.
    """
    are_places = sequences.distinct_places_are_places()
    return induct(
        m,
        implies(_KEPT(i), _KEPT(j), j < i, ~is_repeat(j, i)),
        *(distinct.definition, with_place, no_place, are_places, are_places(i=j)),
    )


@lemma
def distinct_places_do_not_repeat() -> Theorem:
    """Dropping the repeats of a list adds no entry, loses no value, and leaves no repeat."""
    are_places = sequences.distinct_places_are_places()
    unique = no_repeat_is_left()
    lost = sequences.dropping_repeats_loses_nothing()
    earlier = exists(j, within(j, i), _KEPT(j), is_repeat(j, i))
    kept = prove(implies(_IS_A_MEMBER, _KEPT(i) | earlier), lost)
    return _wherever(_KEPT, are_places.for_all(i), kept.for_all(i), unique.for_all(i, j))


@lemma
def the_first_two_distinct_places_differ() -> Theorem:
    """If dropping the repeats of a list leaves at least two entries, then the first two are not
    each a repeat of the other.
    """
    first, second = nth(_KEPT, 0), nth(_KEPT, 1)
    differ = prove(
        implies(m >= 0, count(_KEPT, m) > 1, ~is_repeat(first, second) | ~is_repeat(second, first)),
        *(sequences.nth_is_a_member()(S=_KEPT, k=each) for each in (0, 1)),
        *(no_repeat_is_left()(j=a, i=b) for a, b in ((first, second), (second, first))),
    )
    return _wherever(count(_KEPT, m), differ)


@lemma
def least_is_the_least_member() -> Theorem:
    """If a set of places has a member, then the place that `least` picks is a member at which the
    sequence x is least.
    """
    best = least(S, x, m)
    bounds = prove(
        implies(_IS_A_MEMBER, (best >= 0) & (x(best) <= x(i))), sequences.least_is_least()
    )
    return _wherever(best, sequences.least_is_a_member(), bounds.for_all(i), bounds(i=0))


@lemma
def a_sorted_set_ends_in_its_extremes() -> Theorem:
    """The first entry of a sorted set is a least member, and the last is a greatest."""
    entry, last = ranked(S, x, m), _COUNT - 1
    in_order, is_a_member = (
        sequences.ranked_places_are_in_order(),
        sequences.a_ranked_place_is_a_member(),
    )
    between = prove(
        implies(_IS_A_MEMBER, (_COUNT > 0) & (x(entry(0)) <= x(i)) & (x(i) <= x(entry(last)))),
        sequences.every_member_is_ranked(),
        in_order(j=0).for_all(k),
        in_order(k=last).for_all(j),
    )
    return _wherever(entry, between.for_all(i), is_a_member(k=0), is_a_member(k=last))


@lemma
def a_sum_of_counts_is_zero_only_if_all_are() -> Theorem:
    """A sum of non-negative integers is non-negative and at least each of them, and a sum of
    integers that are at most 0 is at most 0.
    """
    whole, each = total(wholes, m), within(j, m)
    are_counts = for_all(j, each, wholes(j) >= 0)
    bounds = (whole >= 0) & implies(within(i, m), wholes(i) <= whole)
    at_least = induct(m, implies(are_counts, bounds), total.definition)
    is_zero = induct(m, implies(for_all(j, each, wholes(j) <= 0), whole <= 0), total.definition)
    return _wherever(whole, at_least.for_all(i), is_zero)


TRIGGERED = {
    total: (a_sum_of_counts_is_zero_only_if_all_are,),
    count: (counted_members_have_ranks,),
    nth: (the_first_member_comes_first,),
    order: (an_order_lists_each_member_once,),
    distinct: (distinct_places_do_not_repeat, the_first_two_distinct_places_differ),
    least: (least_is_the_least_member,),
    ranked: (a_sorted_set_ends_in_its_extremes, *sequences.KNOWN_OF[ranked]),
}
