"""What the functions behind Python's loops and built-ins compute."""

from pacproofs.framework.lemmas import lemma
from pacspec.logic import (
    Theorem,
    all_of,
    choice,
    exists,
    for_all,
    implies,
    induct,
    prove,
    variables,
    within,
)
from pacspec.logic.python.sequences import (
    count,
    distinct,
    first_outside,
    has_an_end,
    holds_before,
    is_listing,
    is_repeat,
    least,
    listing,
    no_place,
    nth,
    order,
    ranked,
    total,
    unsorted,
    wholes,
    with_place,
    without,
)
from pacspec.logic.symbolic import quotient, remainder
from pacspec.logic.vocabulary import INDICES, S, a, b, i, j, k, m, x

(fewer,) = variables("fewer", INDICES)


@lemma
def one_more_turn() -> Theorem:
    """Every set holds all of no numbers. A set holds all of 0, …, m exactly when it holds all of 0,
    …, m − 1, and m.
    """
    step = holds_before(S, m + 1) == (holds_before(S, m) & S(m))
    return prove(holds_before(S, 0) & implies(m >= 0, step), holds_before)


@lemma
def a_missing_number_has_a_first() -> Theorem:
    """A set that lacks some natural number below m has a first natural number that it lacks."""
    found = prove(
        implies(m >= 0, holds_before(S, m), ~S(m), has_an_end(S)),
        first_outside.definition,
        has_an_end.definition,
    )
    return induct(m, holds_before(S, m) | has_an_end(S), one_more_turn(), found)


@lemma
def turns_before_the_end() -> Theorem:
    """If a set lacks a first natural number, then it holds all the natural numbers before that one,
    and not that one itself.
    """
    end = first_outside(S)
    earlier = implies(within(m, end + 1), holds_before(S, m))
    return prove(
        implies(has_an_end(S), all_of(end >= 0, ~S(end), earlier)), has_an_end, holds_before
    )


@lemma
def counts_are_bounded() -> Theorem:
    """A set has between 0 and m members among 0, …, m − 1."""
    return induct(m, (count(S, m) >= 0) & (count(S, m) <= m), count.definition)


@lemma
def counts_grow() -> Theorem:
    """If i < m is a member of a set of places, then the set has more members below m than below
    i.
    """
    return induct(m, implies(within(i, m), S(i), count(S, i) < count(S, m)), count.definition)


@lemma
def a_positive_count_has_a_member() -> Theorem:
    """For each k below the size of a set of places, some member has exactly k members before it."""
    member = exists(i, within(i, m), S(i), count(S, i) == k)
    return induct(m, implies(within(k, count(S, m)), member), count.definition)


@lemma
def nth_is_a_member() -> Theorem:
    """For each k below the size of a set of places, its member of rank k exists, and has k members
    before it.
    """
    found = nth(S, k)
    return prove(
        implies(
            m >= 0, within(k, count(S, m)), all_of(within(found, m), S(found), count(S, found) == k)
        ),
        a_positive_count_has_a_member(),
        nth.definition,
        counts_grow()(m=found).for_all(i),
    )


@lemma
def a_member_is_the_nth_of_its_rank() -> Theorem:
    """A member of a set of places that has k members before it is its member of rank k, and k is
    below the set's size.
    """
    rank = count(S, i)
    found = nth(S, rank)
    return prove(
        implies(within(i, m), S(i), within(rank, count(S, m)) & (found == i)),
        counts_grow(),
        counts_are_bounded()(m=i),
        nth_is_a_member()(k=rank),
        counts_grow()(m=found),
        counts_grow()(i=found, m=i),
    )


@lemma
def each_member_is_an_nth() -> Theorem:
    """Each member of a set of places is its member of rank k, for some k below the set's size."""
    goal = implies(within(i, m), S(i), exists(k, within(k, count(S, m)), nth(S, k) == i))
    return prove(goal, a_member_is_the_nth_of_its_rank())


@lemma
def a_proper_subset_is_smaller() -> Theorem:
    """A subset of a set of places has no more members than the set, and has fewer if it lacks one
    of them.
    """
    is_subset = for_all(j, within(j, m), fewer(j), S(j))
    lacks = all_of(within(i, m), S(i), ~fewer(i))
    smaller = (count(fewer, m) <= count(S, m)) & implies(lacks, count(fewer, m) < count(S, m))
    return induct(m, implies(is_subset, smaller), count.definition, count.definition(S=fewer))


_ORDER, _IS_LISTING = order(listing, S, m), is_listing(listing, S, m)


@lemma
def an_order_lists_members() -> Theorem:
    """In whatever order a set is gone through, each entry is a member."""
    return prove(
        implies(m >= 0, within(k, count(S, m)), within(_ORDER(k), m) & S(_ORDER(k))),
        order.definition,
        is_listing.definition,
        nth_is_a_member(),
    )


@lemma
def an_order_lists_every_member() -> Theorem:
    """In whatever order a set is gone through, each member is an entry."""
    return prove(
        implies(within(i, m), S(i), exists(k, within(k, count(S, m)), _ORDER(k) == i)),
        order.definition.for_all(k),
        is_listing.definition,
        each_member_is_an_nth(),
    )


_DISTINCT = distinct(S, is_repeat, m)
_UNFOLDED = distinct.definition, with_place, no_place


@lemma
def distinct_places_are_places() -> Theorem:
    """Each entry that is left when the repeats of a list are dropped is an entry of that list."""
    return induct(m, implies(_DISTINCT(i), within(i, m) & S(i)), *_UNFOLDED)


@lemma
def dropping_repeats_loses_nothing() -> Theorem:
    """When the repeats of a list are dropped, each entry is kept, or repeats an earlier one that is
    kept.
    """
    stays = prove(
        implies(m >= 0, j != m, distinct(S, is_repeat, m + 1)(j) == _DISTINCT(j)), *_UNFOLDED
    )
    earlier = exists(j, within(j, i), _DISTINCT(j), is_repeat(j, i))
    goal = implies(within(i, m), S(i), _DISTINCT(i) | earlier)
    return induct(m, goal, stays.for_all(j), *_UNFOLDED)


@lemma
def least_is_least() -> Theorem:
    """If a set of places has a member i, then the place that `least` picks is a member at which the
    sequence x is no greater than at i.
    """
    best = least(S, x, m)
    is_member = implies(best >= 0, within(best, m) & S(best))
    is_least = implies(within(i, m), S(i), (best >= 0) & (x(best) <= x(i)))
    return induct(m, is_member & is_least, least.definition)


@lemma
def least_is_a_member() -> Theorem:
    """The place that `least` picks from a set is a member of that set, unless it is negative."""
    best = least(S, x, m)
    return prove(implies(m >= 0, best >= 0, within(best, m) & S(best)), least_is_least())


@lemma
def totals_are_bounded() -> Theorem:
    """A sum of at most a terms, each at most b ≥ 0, is at most ab."""
    is_small = for_all(j, within(j, m), wholes(j) <= b)
    (t,) = variables("t", b.sort)
    one_more = prove((t + 1) * b == t * b + b)
    exactly = induct(
        m, implies(is_small, total(wholes, m) <= m * b), total.definition, one_more(t=m)
    )
    larger = prove(implies(t <= a, b >= 0, t * b <= a * b))
    return prove(
        implies(m >= 0, m <= a, b >= 0, is_small, total(wholes, m) <= a * b), exactly, larger(t=m)
    )


@lemma
def a_count_is_positive_with_a_member() -> Theorem:
    """The size of a set of places is positive exactly when it has a member."""
    has_member = exists(i, within(i, m), S(i))
    return induct(m, (count(S, m) > 0) == has_member, count.definition, counts_are_bounded())


@lemma
def a_full_set_counts_every_place() -> Theorem:
    """A set that has all of m places has the size m."""
    return induct(m, implies(for_all(i, within(i, m), S(i)), count(S, m) == m), count.definition)


@lemma
def removing_a_member_lowers_the_count() -> Theorem:
    """Removing a place from a set lowers its size by one if the place was a member, and otherwise
    leaves it as it was.
    """
    smaller = without(S, j)
    lost = choice(within(j, m) & S(j), 1, 0)
    steps = count.definition, count.definition(S=smaller), without.definition(i=m)
    return induct(m, count(smaller, m) == count(S, m) - lost, *steps)


_LEFT, _RANKED = unsorted(S, x, m, k), ranked(S, x, m)


@lemma
def sorting_takes_one_place_a_turn() -> Theorem:
    """Sorting starts with the whole set, and each turn takes out just the place that it ranks."""
    step = unsorted(S, x, m, k + 1)(i) == (_LEFT(i) & (i != _RANKED(k)))
    return prove(
        (unsorted(S, x, m, 0)(i) == S(i)) & implies(k >= 0, step),
        unsorted.definition,
        ranked.definition,
        without.definition(S=_LEFT, j=least(_LEFT, x, m)),
    )


@lemma
def sorting_takes_a_least_place() -> Theorem:
    """Each turn of sorting a set takes a place of least value from those that are left, and after
    as many turns as the set has members none is left.
    """
    taken = least(_LEFT, x, m)
    is_left = prove(
        implies(m >= 0, count(_LEFT, m) > 0, within(taken, m) & _LEFT(taken)),
        a_count_is_positive_with_a_member()(S=_LEFT),
        least_is_least()(S=_LEFT).for_all(i),
    )
    counted = induct(
        k,
        implies(m >= 0, k <= count(S, m), count(_LEFT, m) == count(S, m) - k),
        unsorted.definition,
        is_left,
        removing_a_member_lowers_the_count()(S=_LEFT, j=taken),
    )
    place = _RANKED(k)
    is_least = implies(within(i, m), _LEFT(i), x(place) <= x(i))
    is_taken = implies(k < count(S, m), all_of(within(place, m), _LEFT(place), is_least))
    is_finished = implies(k == count(S, m), within(i, m), ~_LEFT(i))
    return prove(
        implies(m >= 0, k >= 0, is_taken & is_finished),
        counted,
        is_left,
        ranked.definition,
        least_is_least()(S=_LEFT),
        a_count_is_positive_with_a_member()(S=_LEFT),
    )


@lemma
def sorting_puts_no_place_back() -> Theorem:
    """A place that is left after k turns of sorting was left after each earlier turn."""
    earlier = implies(within(j, k + 1), _LEFT(i), unsorted(S, x, m, j)(i))
    return induct(k, earlier, sorting_takes_one_place_a_turn())


@lemma
def a_ranked_place_is_a_member() -> Theorem:
    """Each entry of a sorted set is a member."""
    place = _RANKED(k)
    return prove(
        implies(m >= 0, within(k, count(S, m)), within(place, m) & S(place)),
        sorting_takes_a_least_place(),
        sorting_puts_no_place_back()(i=place, j=0),
        sorting_takes_one_place_a_turn()(i=place),
    )


@lemma
def every_member_is_ranked() -> Theorem:
    """Each member of a set is an entry of the sorted set."""
    is_ranked = exists(j, within(j, k), _RANKED(j) == i)
    so_far = induct(k, implies(S(i), _LEFT(i) | is_ranked), sorting_takes_one_place_a_turn())
    return prove(
        implies(within(i, m), S(i), exists(k, within(k, count(S, m)), _RANKED(k) == i)),
        so_far(k=count(S, m)),
        sorting_takes_a_least_place()(k=count(S, m)),
        counts_are_bounded(),
    )


@lemma
def ranked_places_are_in_order() -> Theorem:
    """In a set that is sorted by x, no entry has a greater x than a later one."""
    later = _RANKED(k)
    return prove(
        implies(m >= 0, j >= 0, j <= k, k < count(S, m), x(_RANKED(j)) <= x(later)),
        sorting_takes_a_least_place(),
        sorting_takes_a_least_place()(k=j, i=later),
        sorting_puts_no_place_back()(i=later),
    )


@lemma
def remainders_are_small() -> Theorem:
    """Python's remainder by a positive number is below that number, and not negative."""
    small = prove(
        implies(j > 0, within(remainder(i, j), j)), remainder.definition, quotient.definition
    )
    return small.for_all(i, j)


KNOWN_OF = {
    count: (counts_are_bounded, a_count_is_positive_with_a_member),
    nth: (nth_is_a_member, each_member_is_an_nth),
    order: (an_order_lists_members, an_order_lists_every_member),
    distinct: (distinct_places_are_places, dropping_repeats_loses_nothing),
    least: (least_is_least, least_is_a_member),
    ranked: (
        a_ranked_place_is_a_member,
        every_member_is_ranked,
        ranked_places_are_in_order,
        a_full_set_counts_every_place,
    ),
}
"""The lemmas that every step is given, if it mentions the symbol."""
