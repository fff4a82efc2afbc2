"""Why adding rules greedily works.

Whatever points are left, some rule covers one of them and agrees with the target on them all. And
adding such a rule keeps the list right on the examples that have been set aside.
"""

from typing import NamedTuple

from pacproofs.foundations.least_number import some_member_is_least
from pacproofs.framework.lemmas import lemma
from pacspec.logic import (
    Term,
    Theorem,
    Variable,
    all_of,
    as_term,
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
from pacspec.logic.formulas import choice
from pacspec.logic.vocabulary import S, T, c, i, j, k, label, m, n, x, xs, y, ys

is_usable = define(
    "is_usable",
    [i, label, c, T],
    exists(x, T(x), literal(i)(x)) & for_all(x, T(x), literal(i)(x), c(x) == label),
)
"""The rule "if literal i then label" is usable on the region T: it covers a point of T, and agrees
with the target c on each point of T that it covers.
"""

_covering = define("covering", [tests, T], exists(x, T(x), literal(tests(j))(x)), at=[j])
"""The numbers of the rules of a decision list whose literals hold at some point of the region T."""

_selected = define("selected", [xs, S, m], exists(j, within(j, m), S(j), xs(j) == x), at=[x])
"""The set of those among the first m points of xs whose places are in S."""

_LIST = decision_list(tests, answers, k, default)


class Stage(NamedTuple):
    """The places of the examples that are left, and the rules that have been chosen so far."""

    left: Term
    tests: Term
    answers: Term
    length: Term

    def ending_in(self, label: Term) -> Term:
        """The list of these rules, with this default."""
        return decision_list(self.tests, self.answers, self.length, label)


_NOW = S, tests, answers, k
_LATER = tuple(Variable(f"later_{each.name}", each.sort) for each in _NOW)


def at_stages(now: Stage, later: Stage) -> dict[Variable, Term]:
    """For instantiating a lemma about two stages."""
    return dict(zip((*_NOW, *_LATER), (*now, *later), strict=True))


def _is_right_with(label: Term) -> Term:
    listed = Stage(*_NOW).ending_in(label)
    return for_all(i, within(i, m), listed(xs(i)) == choice(S(i), label, ys(i)))


is_right_so_far = define(
    "is_right_so_far",
    [xs, ys, m, *_NOW],
    _is_right_with(as_term(False)) & _is_right_with(as_term(True)),
)
"""A partial decision list is right so far: with either default, it gives that default to the
examples that are left, and gives each of the others its own label.
"""


def _has_usable_rule(target: Term, region: Term) -> Term:
    return exists([i, label], within(i, 2 * n), is_usable(i, label, target, region))


@lemma
def first_covering_rule_is_usable() -> Theorem:
    """The first rule of a decision list that covers a point of the region T agrees with the whole
    list on every point of T that it covers.
    """
    covers = _covering(tests, T)
    is_first = within(j, k) & for_all(i, within(i, j), ~covers(i))
    right = prove(
        implies(is_first, T(x), literal(tests(j))(x), _LIST(x) == answers(j)),
        decision_list.definition,
        prove(implies(T(x), literal(tests(j))(x), covers(j)), _covering.definition).for_all(j),
    )
    return prove(
        implies(is_first, covers(j), is_usable(tests(j), answers(j), _LIST, T)),
        right.for_all(x),
        _covering.definition,
        is_usable.definition(i=tests(j), label=answers(j), c=_LIST),
    )


@lemma
def default_is_usable() -> Theorem:
    """If no rule of a decision list covers a point of the region T, then a rule with the default
    label, and any literal that holds somewhere in T, agrees with the list on T.
    """
    covers = _covering(tests, T)
    uncovered = for_all(j, within(j, k), ~covers(j))
    right = prove(
        implies(uncovered, T(x), _LIST(x) == default),
        decision_list.definition,
        prove(implies(T(x), literal(tests(j))(x), covers(j)), _covering.definition).for_all(j),
    )
    return prove(
        implies(uncovered, T(y), literal(i)(y), is_usable(i, default, _LIST, T)),
        right.for_all(x),
        is_usable.definition(label=default, c=_LIST),
    )


@lemma
def every_region_has_a_usable_rule() -> Theorem:
    """On a non-empty set of points, a decision list is constant where some literal holds, and that
    literal holds at one of the points.
    """
    is_list = all_of(k >= 0, for_all(j, within(j, k), within(tests(j), 2 * n)), c == _LIST)
    either = prove(literal(0)(y) | literal(1)(y), literal)
    found = prove(
        implies(n >= 1, is_list, T(y), _has_usable_rule(c, T)),
        some_member_is_least()(S=_covering(tests, T)),
        first_covering_rule_is_usable().for_all(j),
        default_is_usable()(i=0),
        default_is_usable()(i=1),
        either,
    )
    return prove(
        implies(n >= 1, decision_lists()(n)(c), T(y), _has_usable_rule(c, T)),
        found.for_all(tests, answers, k, default),
        decision_lists.definition,
        decision_lists_over.definition,
    )


@lemma
def some_rule_is_usable() -> Theorem:
    """If a decision list labels the examples and some are left, then some rule covers one of those
    that are left, and gives the right label to each of them that it covers.
    """
    left, is_left = _selected(xs, S, m), within(j, m) & S(j)
    covered = is_left & literal(i)(xs(j))
    usable = exists(j, covered) & for_all(j, covered, c(xs(j)) == label)
    inside = prove(implies(is_left, left(xs(j))), _selected.definition(x=xs(j)))
    covers_one = prove(implies(left(x), literal(i)(x), exists(j, covered)), _selected.definition)
    is_right = prove(
        implies(is_usable(i, label, c, left), covered, c(xs(j)) == label),
        is_usable.definition(T=left),
        inside,
    )
    on_examples = prove(
        implies(is_usable(i, label, c, left), usable),
        is_usable.definition(T=left),
        covers_one.for_all(x),
        is_right.for_all(j),
    )
    is_target = (n >= 1) & decision_lists()(n)(c)
    some_rule = exists([i, label], within(i, 2 * n), usable)
    found = prove(
        implies(is_target, is_left, _has_usable_rule(c, left)),
        every_region_has_a_usable_rule()(T=left, y=xs(j)),
        inside,
    )
    suffices = prove(
        implies(within(i, 2 * n), is_usable(i, label, c, left), some_rule), on_examples
    )
    return prove(
        implies(is_target, exists(j, is_left), some_rule),
        found.for_all(j),
        suffices.for_all(i, label),
    )


@lemma
def no_rules_are_right_so_far() -> Theorem:
    """A decision list with no rules yet, and with every example left, is right so far: it gives its
    default to them all.
    """
    return prove(
        implies(k == 0, for_all(i, within(i, m), S(i)), is_right_so_far(xs, ys, m, *_NOW)),
        is_right_so_far.definition,
        decision_list,
    )


def keeps_its_rules(now: Stage, later: Stage) -> Term:
    """The later stage begins with the same rules, and has at most one more."""
    same = (later.tests(j) == now.tests(j)) & (later.answers(j) == now.answers(j))
    return within(later.length - now.length, 2) & for_all(j, within(j, now.length), same)


def _new_rule_holds(now: Stage, later: Stage, point: Term) -> Term:
    return (later.length > now.length) & literal(later.tests(now.length))(point)


def sets_aside_rightly(now: Stage, later: Stage, point: Term, label: Term) -> Term:
    """Example i is set aside just if a new rule covers it, and then that rule gives its label."""
    covered = _new_rule_holds(now, later, point)
    is_right = implies(now.left(i), covered, later.answers(now.length) == label)
    return (later.left(i) == (now.left(i) & ~covered)) & is_right


@lemma
def a_last_rule_acts_as_a_default() -> Theorem:
    """Adding a last rule to a decision list has the effect of making its label the default, at the
    points where that rule holds, and has no effect elsewhere.
    """
    now, later = Stage(*_NOW), Stage(*_LATER)
    instead = choice(_new_rule_holds(now, later, x), later.answers(k), default)
    return prove(
        implies(
            k >= 0,
            keeps_its_rules(now, later),
            later.ending_in(default)(x) == now.ending_in(instead)(x),
        ),
        decision_list.definition(default=instead),
        decision_list.definition(tests=later.tests, answers=later.answers, k=later.length),
    )


@lemma
def a_right_rule_keeps_the_list_right() -> Theorem:
    """A partial decision list that is right on the examples that it has set aside stays so after
    adding no rule, or one that is right on the examples that it sets aside.
    """
    now, later = Stage(*_NOW), Stage(*_LATER)
    return prove(
        implies(
            k >= 0,
            keeps_its_rules(now, later),
            for_all(i, within(i, m), sets_aside_rightly(now, later, xs(i), ys(i))),
            is_right_so_far(xs, ys, m, *now),
            is_right_so_far(xs, ys, m, *later),
        ),
        *(a_last_rule_acts_as_a_default()(default=each).for_all(x) for each in (False, True)),
        is_right_so_far.definition,
        is_right_so_far.definition.at(at_stages(later, later)),
    )


def is_where_it_stops(stage: Stage, place: Term) -> Term:
    """The place is that of the first rule that holds at x, or else the end of the list."""
    none_before = for_all(j, within(j, place), ~literal(stage.tests(j))(x))
    holds = implies(place < stage.length, literal(stage.tests(place))(x))
    return all_of(within(place, stage.length + 1), none_before, holds)


@lemma
def the_first_rule_that_holds_decides() -> Theorem:
    """Going through a decision list until a rule holds, or to its default if none does, gives the
    list's label.
    """
    return prove(
        implies(is_where_it_stops(Stage(*_NOW), i), _LIST(x) == choice(i < k, answers(i), default)),
        decision_list.definition,
    )
