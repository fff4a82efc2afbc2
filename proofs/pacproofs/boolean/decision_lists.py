"""The greedy learner returns a decision list that fits whatever sample some list labels.

It keeps the set of its examples, and lists them in some order. Its rules are always right on those
that it has set aside. It stops when the default is right on the rest, or else when no rule is
usable, which cannot happen if a list labels them.
"""

from typing import NamedTuple

from pacproofs.boolean.counting_decision_lists import decision_lists_are_few
from pacproofs.boolean.greedy_loops import (
    HIDDEN,
    READINGS,
    arguments_of,
    greedy_code,
    last_loop_in,
    numbered,
    numbers_in,
    numbers_name_their_literals,
    ones,
    sample_of,
    stage_of,
    with_values,
)
from pacproofs.boolean.greedy_rules import (
    Stage,
    at_stages,
    is_right_so_far,
    is_where_it_stops,
    some_rule_is_usable,
    the_first_rule_that_holds_decides,
)
from pacproofs.boolean.sets_of_examples import (
    GIVEN,
    KEPT,
    Sample,
    a_listing_has_the_same_set,
    fitting_depends_only_on_the_set,
    only_repeats_are_dropped,
    same_bits,
    same_set,
)
from pacproofs.foundations.learner_proofs import OccamProof
from pacproofs.framework.lemmas import equal_sets, lemma
from pacproofs.programs.invariants import Turn
from pacproofs.programs.learners import Verified
from pacproofs.programs.solving import Solver
from pacspec.logic.classes import (
    DECISION_LISTS,
    answers,
    decision_list,
    decision_lists,
    decision_lists_over,
    default,
    literal,
    tests,
)
from pacspec.logic.formulas import all_of, choice, exists, for_all, implies, within
from pacspec.logic.kernel import Theorem, prove
from pacspec.logic.pac import is_consistent
from pacspec.logic.python.sequences import is_repeat, listing
from pacspec.logic.python.values import as_family
from pacspec.logic.terms import Term, substitute
from pacspec.logic.vocabulary import S, c, h, i, j, k, label, n, x, xs, ys

_LISTS = decision_lists()(n)


class _Ending(NamedTuple):
    """What `choose_rules` holds when it returns."""

    listed: Sample
    stage: Stage
    default: Term


def _search(call: Verified) -> Turn:
    """A turn of the `while` loop."""
    return Turn(call.learning.run, last_loop_in(call.learning.learning), {})


def _ending(call: Verified) -> _Ending:
    run, turn = call.learning.run, _search(call)
    stage = with_values(stage_of(turn), turn.loop.in_last_turn)
    otherwise = run.truth(run.attribute(call.learning.hypothesis, "default"))
    return _Ending(sample_of(turn["left"]), stage, otherwise)


def _tests_n_variables(literals: Term, length: Term) -> Term:
    return (length >= 0) & for_all(j, within(j, length), within(literals(j), 2 * n))


@lemma
def hypothesis_is_a_list(call: Verified) -> Theorem:
    """On «call.bound?the examples that it draws|m given examples», the greedy learner's hypothesis
    is the decision list of the rules that it chose, and is a decision list over the n variables.
    """
    (_, stage, otherwise), scan = _ending(call), last_loop_in(call.learning.evaluation)
    result, the_list = call.hypothesis, stage.ending_in(otherwise)
    place, (index, is_positive) = scan.in_last_turn[scan.counter], arguments_of(stage.tests)
    values = at_stages(stage, stage) | {default: otherwise}
    agree = prove(
        implies(call.given, result(x) == the_list(x)),
        call.prove(
            is_where_it_stops(stage, place),
            numbers_name_their_literals()(indices=index, S=is_positive).for_all(j),
            words="a list stops at the first rule that holds",
        ),
        call.prove(
            result(x) == choice(place < stage.length, stage.answers(place), otherwise),
            ones,
            words="a list gives the label of that rule, or else its default",
        ),
        the_first_rule_that_holds_decides().at(values | {i: place}),
    )
    is_member = prove(
        implies(_tests_n_variables(tests, k), _LISTS(decision_list(tests, answers, k, default))),
        decision_lists,
        decision_lists_over,
    )
    is_valid = _tests_n_variables(stage.tests, stage.length)
    return prove(
        implies(call.given, (result == the_list) & _LISTS(result)),
        equal_sets(result, the_list, agree, given=call.given),
        call.prove(is_valid, numbered, words="its rules test only the n variables"),
        is_member.at(values),
    )


@lemma
def the_listing_is_the_sample(call: Verified) -> Theorem:
    """A decision list fits the examples that the greedy learner keeps exactly when it fits all
    «call.bound?the examples that it draws|the m examples that it is given».
    """
    listed, given = _ending(call).listed, Sample(xs, ys, call.m)
    points, places = arguments_of(listed.points)
    any_listing, distinct_places, size = arguments_of(places)
    present, repeats, _ = arguments_of(distinct_places)
    held = Sample(points, arguments_of(listed.labels)[0], size)
    are_repeats = all_of(*only_repeats_are_dropped(held, present, repeats))
    return prove(
        implies(call.given, _LISTS(h), is_consistent(h, *given) == is_consistent(h, *listed)),
        call.prove(same_set(given, held) & (size >= 0), words="it keeps the set of its examples"),
        call.prove(are_repeats, same_bits, *READINGS, words="it leaves out only repeats"),
        a_listing_has_the_same_set().at(
            GIVEN.at(held) | {listing: any_listing, S: present, is_repeat: repeats}
        ),
        fitting_depends_only_on_the_set().at(GIVEN.at(given) | KEPT.at(held)),
        fitting_depends_only_on_the_set().at(GIVEN.at(held) | KEPT.at(listed)),
    )


@lemma
def the_default_is_right_on_the_rest(call: Verified) -> Theorem:
    """If a decision list labels «call.bound?the examples that the greedy learner draws|the m
    examples that the greedy learner is given», then its default is right on all those that its
    rules leave over.

    Some rule is always usable, so the learner stops for no other reason.
    """
    turn, (listed, stage, otherwise) = _search(call), _ending(call)
    usable = as_family(last_loop_in(turn.loop.body).details.items, (k,))
    is_found = turn.run.named("is_found", substitute(usable.guard, turn.loop.in_last_turn), k)
    is_left = within(j, listed.size) & stage.left(j)
    is_settled = for_all(j, is_left, listed.labels(j) == otherwise)
    is_stuck = for_all(k, within(k, 4 * n), ~is_found(k))

    # The rule "if literal i then label" has its place among the 4n that the search goes through.
    coordinate, mark = numbers_in(turn["left"])
    bit = arguments_of(coordinate)[0](arguments_of(mark)[1], i // 2)
    reads = prove(
        (literal(i)(listed.points(j)) == ((bit != 0) == (i % 2 == 0)))
        & (listed.labels(j) == (mark != 0)),
        literal,
        *READINGS,
    )
    are_labels = for_all(j, within(j, listed.size), within(mark, 2))
    labelled = is_consistent(c, *listed)
    covered = is_left & literal(i)(listed.points(j))
    is_right = for_all(j, covered, c(listed.points(j)) == label)
    is_usable = all_of(labelled, are_labels, within(i, 2 * n), is_right)
    agrees = prove(
        implies(is_usable, is_left, (bit != 0) == (i % 2 == 0), mark == choice(label, 1, 0)),
        is_consistent.definition.at(GIVEN.at(listed) | {h: c}),
        reads,
    )
    finds_it = Solver(turn.run, (), HIDDEN).prove(
        implies(is_usable, covered, is_found(choice(label, i, 2 * n + i))), agrees.for_all(j), reads
    )
    goes_on = prove(implies(is_usable, exists(j, covered), ~is_stuck), finds_it.for_all(j))
    never_stuck = prove(
        implies(n >= 1, _LISTS(c), labelled, are_labels, exists(j, is_left), ~is_stuck),
        *(goes_on(label=each).for_all(i) for each in (False, True)),
        some_rule_is_usable()(xs=listed.points, m=listed.size, S=stage.left),
    )
    return prove(
        implies(call.given, _LISTS(c), labelled, is_settled),
        call.prove(is_settled | is_stuck, *READINGS, words="it stops only when done, or stuck"),
        call.prove(are_labels, words="its labels are 0 and 1"),
        never_stuck,
    )


@lemma
def fits_what_a_list_labels(call: Verified) -> Theorem:
    """If a decision list labels «call.bound?the examples that the greedy learner draws|the m
    examples that the greedy learner is given», then its hypothesis is a decision list that fits
    them.
    """
    (listed, stage, _), given, result = _ending(call), Sample(xs, ys, call.m), call.hypothesis
    fits_the_listing = prove(
        implies(call.given, _LISTS(c), is_consistent(c, *listed), is_consistent(result, *listed)),
        call.prove(is_right_so_far(*listed, *stage), words="its rules are right"),
        hypothesis_is_a_list(call),
        the_default_is_right_on_the_rest(call),
        is_right_so_far.definition.at(GIVEN.at(listed) | at_stages(stage, stage)),
        is_consistent.definition.at(GIVEN.at(listed) | {h: result}),
    )
    fits = _LISTS(result) & is_consistent(result, *given)
    return prove(
        implies(call.given, _LISTS(c), is_consistent(c, *given), fits),
        fits_the_listing,
        hypothesis_is_a_list(call),
        *(the_listing_is_the_sample(call)(h=each) for each in (c, result)),
    )


PROOF = OccamProof(
    name="decision-lists",
    concepts=DECISION_LISTS,
    example=decision_list(tests, answers, 0, default),
    code=greedy_code,
    fits=fits_what_a_list_labels,
    counted=decision_lists_are_few,
)
