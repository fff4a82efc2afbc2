"""The definitions behind loops and built-ins say what Python computes, on small sets of places."""

import itertools

import pytest

from pacproofs.framework.finite_models import Entries, FiniteModel
from pacspec.logic.python import sequences
from pacspec.logic.terms import INT
from pacspec.logic.vocabulary import S, k, x

SIZE, SCORES = 3, (2, 1, 1)
SUBSETS = list(itertools.product([False, True], repeat=SIZE))


def value(term, given):
    return FiniteModel({INT: range(-1, SIZE + 2)}).value(term, given)


def places_of(members):
    return [place for place, is_member in enumerate(members) if is_member]


def test_a_total_adds_the_first_terms():
    numbers = Entries((5, 7, 11), 100)
    assert value(sequences.total(sequences.wholes, 2), {sequences.wholes: numbers}) == 12
    assert value(sequences.real_total(x, 2), {x: numbers}) == 12


@pytest.mark.parametrize("scores", [SCORES, (1, 3, 2)])
def test_members_are_counted_and_ranked(scores):
    for members in SUBSETS:
        given, places = {S: Entries(members, True), x: Entries(scores)}, places_of(members)
        ranks, by_score = range(len(places)), sorted(places, key=scores.__getitem__)
        assert value(sequences.count(S, SIZE), given) == len(places)
        assert value(sequences.least(S, x, SIZE), given) == [*by_score, -1][0]
        assert [value(sequences.ranked(S, x, SIZE)(rank), given) for rank in ranks] == by_score


def test_the_first_of_equal_members_is_the_one_that_is_kept():
    def is_repeat(one, other):
        return SCORES[one] == SCORES[other]

    for members in SUBSETS:
        given = {S: Entries(members, False), sequences.is_repeat: is_repeat}
        kept = sequences.distinct(S, sequences.is_repeat, SIZE)
        firsts = {SCORES[place]: place for place in reversed(places_of(members))}
        assert {x for x in range(-1, SIZE + 1) if value(kept(x), given)} == set(firsts.values())


@pytest.mark.parametrize(
    "members", [(True, False, True), (True, True, False), (False, True, False), (False,) * SIZE]
)
def test_a_listing_has_each_member_once(members):
    places = places_of(members)
    for listed in itertools.product(range(-1, SIZE + 1), repeat=len(places)):
        # What lies outside the listing does not count, even if it repeats a member.
        given = {sequences.listing: Entries(listed, 0), S: Entries(members, True)}
        is_listing = value(sequences.is_listing(sequences.listing, S, SIZE), given)
        assert is_listing == (sorted(listed) == places)


def condition_of(symbol):
    """What a symbol that is defined by choice asks of the value that it chooses."""
    choice = symbol.definition.formula.arguments[0]
    return choice.variables[0], choice.body


def test_only_the_member_of_that_rank_may_be_chosen_as_the_nth():
    chosen, condition = condition_of(sequences.nth)
    model = FiniteModel(meanings={sequences.count: lambda has, end: sum(map(has, range(end)))})
    for rank, member in enumerate([0, 2]):
        given = {S: Entries((True, False, True), True), k: rank}
        assert [x for x in range(-1, SIZE) if model.value(condition, given | {chosen: x})] == [
            member
        ]


@pytest.mark.parametrize("goes_on", [(False, True, False), (True, True, False)])
def test_a_loop_ends_at_the_first_turn_after_which_it_does_not_go_on(goes_on):
    (chosen, condition), given = condition_of(sequences.first_outside), {S: Entries(goes_on, False)}
    for turn in range(-1, SIZE + 1):
        model = FiniteModel(
            {INT: range(-1, SIZE + 2)}, {sequences.first_outside: lambda _, t=turn: t}
        )
        is_the_end = turn == goes_on.index(False)
        assert value(condition, given | {chosen: turn}) == is_the_end
        assert model.value(sequences.has_an_end(S), given) == is_the_end
