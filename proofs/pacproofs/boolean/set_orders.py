"""Going through a Python set, as lemmas without quantifiers that a proof instantiates by hand.

The set is given as those of m places that are in S, where some places may repeat others.
"""

from dataclasses import dataclass

from pacproofs.framework.lemmas import lemma
from pacproofs.programs.sequences import (
    an_order_lists_every_member,
    an_order_lists_members,
    counts_are_bounded,
    distinct_places_are_places,
    dropping_repeats_loses_nothing,
)
from pacspec.logic.formulas import implies, within
from pacspec.logic.kernel import ProofError, Theorem, choose, prove
from pacspec.logic.python.sequences import count, distinct, is_repeat, listing, order
from pacspec.logic.terms import Application, Term, Variable, substitute, subterms
from pacspec.logic.vocabulary import S, i, j, k, m

FOLDED = count, distinct, order
"""The symbols that a proof can hide, if it cites these lemmas."""

_MEMBERS = distinct(S, is_repeat, m)
_SIZE, _ORDER = count(_MEMBERS, m), order(listing, _MEMBERS, m)


def _is_a_visit(turn: Term) -> Term:
    return within(turn, _SIZE) & ((_ORDER(turn) == i) | is_repeat(_ORDER(turn), i))


_visit = choose("visit", [listing, S, is_repeat, m, i], k, _is_a_visit(k))
"""The turn in which a loop over a Python set reaches the member at place i, or one that it
repeats.
"""


@lemma
def only_members_are_visited() -> Theorem:
    """A loop over a Python set that was made from m entries takes at most m turns, and each turn is
    at a member.
    """
    is_member = within(_ORDER(k), m) & S(_ORDER(k))
    return prove(
        implies(m >= 0, within(_SIZE, m + 1) & implies(within(k, _SIZE), is_member)),
        counts_are_bounded()(S=_MEMBERS),
        an_order_lists_members()(S=_MEMBERS),
        distinct_places_are_places()(i=_ORDER(k)),
    )


@lemma
def each_member_is_visited() -> Theorem:
    """A loop over a Python set has a turn for each entry that was put in it, or for an equal
    entry.
    """
    visited = _is_a_visit(_visit(listing, S, is_repeat, m, i))
    stands_for_it = within(j, m) & _MEMBERS(j) & ((j == i) | is_repeat(j, i))
    found = prove(
        implies(stands_for_it, visited),
        an_order_lists_every_member()(S=_MEMBERS, i=j),
        _visit.definition,
    )
    return prove(
        implies(within(i, m), S(i), visited),
        found.for_all(j),
        found(j=i),
        dropping_repeats_loses_nothing(),
    )


@dataclass(frozen=True)
class SetOrder:
    """One pass through a set, in translated code."""

    arguments: dict[Variable, Term]

    @classmethod
    def behind(cls, term: Term) -> "SetOrder":
        """The outermost pass that the term mentions."""
        for each in subterms(term):
            match each:
                case Application(head, (chosen, Application(_, places), _)) if head is order:
                    return cls(
                        dict(zip((listing, S, is_repeat, m), (chosen, *places), strict=True))
                    )
        raise ProofError("the code does not go through a set where its proof expects it to")

    def member_at(self, turn: Term) -> Term:
        return substitute(_ORDER, self.arguments)(turn)

    def turn_of(self, member: Term) -> Term:
        """The turn that is at this member, or at one that it repeats."""
        return _visit(*self.arguments.values(), member)

    def visits(self, member: Term) -> Theorem:
        return each_member_is_visited().at({**self.arguments, i: member})

    def is_at_a_member(self, turn: Term) -> Theorem:
        return only_members_are_visited().at({**self.arguments, k: turn})
