"""The invariants of the greedy learner's loops, and the lemmas that carry each through a turn.

The learner's examples are read as a `Sample` of the logic, and its rules as a `Stage`.
"""

import functools
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from paclearn.decision_lists import choose_rules
from pacproofs.boolean.greedy_rules import (
    Stage,
    a_right_rule_keeps_the_list_right,
    at_stages,
    is_right_so_far,
    keeps_its_rules,
    no_rules_are_right_so_far,
    sets_aside_rightly,
)
from pacproofs.boolean.sets_of_examples import (
    GIVEN,
    KEPT,
    LATER,
    Sample,
    adding_keeps_the_sets_equal,
    adds_the_next,
    labels_in_order,
    lying_in,
    points_in_order,
    reordered,
    same_bits,
    same_example,
    same_set,
)
from pacproofs.foundations.learner_proofs import streaming_code
from pacproofs.framework.lemmas import lemma
from pacproofs.programs.invariants import Invariant, OnTerms, Turn
from pacproofs.programs.learners import LearnerCode
from pacproofs.programs.sequences import (
    a_proper_subset_is_smaller,
    an_order_lists_members,
    counts_are_bounded,
    fewer,
    least_is_least,
)
from pacproofs.programs.solving import Solver
from pacspec import DecisionList, Example, Point
from pacspec.classes.decision_lists import Rule
from pacspec.logic.classes import DECISION_LISTS, literal
from pacspec.logic.formulas import choice, for_all, functions, implies, real, variables, within
from pacspec.logic.kernel import ProofError, Theorem, define, prove
from pacspec.logic.python.context import Scope
from pacspec.logic.python.loops import Loop
from pacspec.logic.python.sequences import count, distinct, least, listing, order
from pacspec.logic.python.values import Family, Number, Value, as_family, parts_of
from pacspec.logic.terms import INT, Application, Term, Variable, as_term, substitute, subterms
from pacspec.logic.vocabulary import S, i, j, k, m, n, x, xs, ys

Terms = TypeVar("Terms", Sample, Stage)

(table,) = variables("table", functions(INT, INT, to=INT))
marks, indices = variables("marks indices", functions(INT, to=INT))

row = define("row", [table, j], real(table(j, i)), at=[i])
"""Row j of a Python table of whole numbers, read as a point."""

rows = define("rows", [table], row(table, j), at=[j])
"""A Python table of whole numbers, read as a list of points."""

ones = define("ones", [marks], marks(j) != 0, at=[j])
"""A Python list of whole numbers, read as labels: the places at which it is not 0."""

numbered = define("numbered", [indices, S], 2 * indices(j) + choice(S(j), 0, 1), at=[j])
"""The numbers of the literals that test the given variables, and are positive at the places in S
and negated at the others.
"""

READINGS = row, rows, ones, points_in_order, labels_in_order
HIDDEN = count, distinct, least, order


def arguments_of(term: Term) -> tuple[Term, ...]:
    """The arguments of a symbol; or a function, and then the places at which it is read."""
    if not isinstance(term, Application):
        raise ProofError("the learner does not hold its examples and rules as its proof expects")
    return term.arguments


def _family(value: Value) -> Family:
    if not isinstance(value, Family) or len(value.places) != 1:
        raise ProofError("the learner does not hold its examples and rules in flat collections")
    return as_family(value, (j,))


def numbers_in(value: Value) -> list[Term]:
    """The numbers that make up element j of a collection, from left to right."""
    return [each.term for each in parts_of(_family(value).element) if isinstance(each, Number)]


def sample_of(examples: Value) -> Sample:
    """The learner's set of examples, or its list of them, whether or not they are still left."""
    coordinate, mark = map(arguments_of, numbers_in(examples))
    held = Sample(rows(coordinate[0]), ones(mark[0]), _family(examples).extents[0])
    return held if mark[1] is j else reordered(held, arguments_of(mark[1])[0], held.size)


def stage_of(turn: Turn) -> Stage:
    """The variables `left` and `rules` of `choose_rules`."""
    terms = _family(turn["left"]).guard, *numbers_in(turn["rules"])
    left, index, is_positive, label = (arguments_of(each)[0] for each in terms)
    return Stage(left, numbered(index, is_positive), ones(label), _family(turn["rules"]).extents[0])


def with_values(terms: Terms, values: Mapping[Variable, Term]) -> Terms:
    return type(terms)(*(substitute(each, values) for each in terms))


def last_loop_in(scope: Scope) -> Loop:
    loops = [each for each in scope.parts if isinstance(each, Loop)]
    if not loops:
        raise ProofError("the learner lacks a loop that its proof expects")
    return loops[-1]


@lemma
def equal_bits_make_the_same_example() -> Theorem:
    """A row of numbers that has the bits and the label of an example is that example."""
    are_equal = for_all(i, within(i, n), (table(j, i) != 0) == (xs(m)(i) != 0))
    same = same_example(GIVEN, m, Sample(rows(table), ones(marks), k), j)
    return prove(implies((marks(j) != 0) == ys(m), are_equal, same), same_bits, *READINGS)


@lemma
def numbers_name_their_literals() -> Theorem:
    """The literal with the number 2v tests that variable v is 1, and the literal with the number
    2v + 1 that it is 0.
    """
    holds = (x(indices(j)) != 0) == S(j)
    return prove(literal(numbered(indices, S)(j))(x) == holds, literal, numbered)


def are_examples(state: frozenset[Example], n: int) -> bool:
    """Each example in the state has n coordinates, and the label 0 or 1."""
    return all(len(point) == n and label in (0, 1) for point, label in state)


def state_is_the_set_so_far(turn: Turn) -> Term:
    """The state is the set of the examples so far."""
    return same_set(Sample(xs, ys, turn.loop.counter), sample_of(turn["state"]))


def _about_remembering(turn: Turn) -> Iterator[Theorem]:
    """The state starts empty, and gains each example that it lacks."""
    loop, solver = turn.loop, Solver(turn.run, (), ())
    kept, so_far = sample_of(turn["state"]), Sample(xs, ys, loop.counter)
    first, nothing = with_values(kept, loop.initial), Sample(xs, ys, as_term(0))
    yield solver.prove(same_set(nothing, first), lying_in(nothing, first), lying_in(first, nothing))
    later, holds = with_values(kept, loop.following), state_is_the_set_so_far(turn)
    begins, adds = adds_the_next(later, kept, so_far)
    old, new = (
        equal_bits_make_the_same_example()(
            table=arguments_of(each.points)[0], marks=arguments_of(each.labels)[0], m=so_far.size
        )
        for each in (kept, later)
    )
    yield prove(
        implies(so_far.size >= 0, kept.size >= 0, holds, turn.next(holds)),
        adding_keeps_the_sets_equal().at(GIVEN.at(so_far) | KEPT.at(kept) | LATER.at(later)),
        solver.prove(begins, same_bits, *READINGS),
        solver.prove(adds, old.for_all(j), new(j=kept.size)),
    )


def rules_are_valid(rules: Sequence[Rule], n: int) -> bool:
    """Each rule tests one of the n variables, and gives the label 0 or 1."""
    return all(0 <= literal.index < n and label in (0, 1) for literal, label in rules)


def rules_are_right_so_far(turn: Turn) -> Term:
    """The rules so far give its own label to each example that they catch, and the examples that
    are left fall through to the default.
    """
    return is_right_so_far(*sample_of(turn["left"]), *stage_of(turn))


def none_comes_back(turn: Turn) -> Term:
    """The examples that are left were all left when the loop was reached."""
    left, size = stage_of(turn).left, sample_of(turn["left"]).size
    return for_all(i, within(i, size), left(i), substitute(left, turn.loop.initial)(i))


def how_many_are_left(turn: Turn) -> Term:
    return count(stage_of(turn).left, sample_of(turn["left"]).size)


def _stays_right(turn: Turn, given: Term, now: Stage, later: Stage, *facts: Theorem) -> Theorem:
    """From one stage to the other the code adds no rule, or one that is right on what it covers."""
    sample, solver = sample_of(turn["left"]), Solver(turn.run, facts, HIDDEN)
    point, (index, is_positive) = sample.points(i), arguments_of(later.tests)
    named = numbers_name_their_literals()(indices=index, S=is_positive, j=now.length, x=point)
    aside = sets_aside_rightly(now, later, point, sample.labels(i))
    before, after = (is_right_so_far(*sample, *each) for each in (now, later))
    return prove(
        implies(given, now.length >= 0, before, after),
        a_right_rule_keeps_the_list_right().at(GIVEN.at(sample) | at_stages(now, later)),
        solver.prove(implies(given, keeps_its_rules(now, later)), numbered, ones),
        solver.prove(implies(given, within(i, sample.size), aside), named, *READINGS).for_all(i),
    )


def _the_best_is_usable(turn: Turn, ties: Loop) -> Theorem:
    """`max` returns one of the usable rules. Which one does not matter to the proof."""
    inside = (part for each in numbers_in(ties.before["rules"]) for part in subterms(each))
    best = next((each for each in inside if getattr(each, "head", None) is least), None)
    if best is None:
        raise ProofError(f"{turn.loop.place}: its first new rule is not chosen by `max`")
    (usable, scores, size), solver = arguments_of(best), Solver(turn.run, (), HIDDEN)
    is_usable = within(best, size) & usable(best)
    given_one = solver.prove(
        implies(_family(ties.details.items).has(), is_usable),
        least_is_least().at({S: usable, x: scores, m: size, i: j}),
    )
    return prove(implies(ties.path, is_usable), given_one.for_all(j))


def _about_a_search(turn: Turn) -> Iterator[Theorem]:
    """A turn of the `while` loop adds the best rule and then its ties, so fewer are left."""
    loop, ties = turn.loop, last_loop_in(turn.loop.body)
    sample, now = sample_of(turn["left"]), stage_of(turn)
    first, later = with_values(now, loop.initial), with_values(now, loop.following)
    starts = no_rules_are_right_so_far().at(GIVEN.at(sample) | at_stages(first, first))
    yield Solver(turn.run, (), HIDDEN).prove(is_right_so_far(*sample, *first), starts)

    among_ties = stage_of(Turn(turn.run, ties, turn.ghosts))
    yield (is_usable := _the_best_is_usable(turn, ties))
    yield _stays_right(turn, ties.path, now, with_values(among_ties, ties.initial), is_usable)
    yield _stays_right(turn, loop.goes_on, with_values(among_ties, ties.in_last_turn), later)

    left = {S: now.left, m: sample.size}
    yield counts_are_bounded().at(left)
    yield a_proper_subset_is_smaller().at({**left, fewer: later.left}).for_all(i)

    any_listing, places, size = arguments_of(arguments_of(sample.points)[1])
    yield counts_are_bounded().at({S: places, m: size})
    yield an_order_lists_members().at({listing: any_listing, S: places, m: size}).for_all(k)


def _about_a_tie(turn: Turn) -> Iterator[Theorem]:
    """A rule that was right on the examples that were left is right on fewer of them."""
    now, given = stage_of(turn), none_comes_back(turn) & turn.loop.goes_on
    yield _stays_right(turn, given, now, with_values(now, turn.loop.following))


def no_rule_has_held(done: Sequence[Rule], point: Point) -> bool:
    """None of the rules so far holds at the point."""
    return not any(literal(point) for literal, _ in done)


@functools.cache
def greedy_code() -> LearnerCode:
    """`paclearn.greedy_list`, with the invariants of its four loops."""
    of_rules = rules_are_valid, OnTerms(rules_are_right_so_far)
    return streaming_code(
        "greedy_list",
        "decision-lists",
        DECISION_LISTS,
        Invariant(are_examples, OnTerms(state_is_the_set_so_far), facts=_about_remembering),
        invariants={
            choose_rules: [
                Invariant(*of_rules, measure=OnTerms(how_many_are_left), facts=_about_a_search),
                Invariant(*of_rules, OnTerms(none_comes_back), facts=_about_a_tie),
            ],
            DecisionList.__call__: [no_rule_has_held],
        },
        hidden=HIDDEN,
    )
