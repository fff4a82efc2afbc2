"""A learner is given the points of the formal definition, and its hypothesis must give a label."""

from dataclasses import dataclass
from fractions import Fraction

import pytest
from concrete_values import Evaluator

from pacproofs.framework.finite_models import Entries
from pacspec import occam_bound
from pacspec.bounds import Bound, rounded_up
from pacspec.logic.classes import CONJUNCTIONS
from pacspec.logic.expressions import sample_size
from pacspec.logic.finite_lists import entries, lengths
from pacspec.logic.python import Translation, UnsupportedError
from pacspec.logic.python.folding import constant
from pacspec.logic.python.learners import ROUNDING_UP, Learning, Points
from pacspec.logic.python.listed import MEMBERS, WELL_BEHAVED, WithMembers
from pacspec.logic.python.objects import known
from pacspec.logic.python.values import whole
from pacspec.logic.terms import REAL, are_alike, as_term, free_variables
from pacspec.logic.vocabulary import n, x

BITS, BOUND = Points(are_bits=True), occam_bound(1, claim="always-one")


def learning_of(function, *arguments, points=BITS, translation=Translation):
    return Learning.of(points, [n], lambda run: run.call(known(function), *arguments), translation)


def always(label):
    return lambda point: label


def test_a_coordinate_of_the_cube_that_is_not_0_is_the_bit_1():
    values = {n: 3, x: Entries((0, 1, Fraction(1, 2)))}
    assert Evaluator().python(Points.of(CONJUNCTIONS).point(x), values) == (0, 1, 1)
    assert Evaluator().python(Points(are_bits=False).point(x), values) == (0, 1, Fraction(1, 2))


@pytest.mark.parametrize(("label", "is_safe"), [(0, True), (1, True), (2, False), (-1, False)])
def test_a_hypothesis_must_give_0_or_1(label, is_safe):
    assert constant(learning_of(always, whole(label)).evaluation.is_safe) is is_safe


def test_a_hypothesis_may_not_draw_an_example():
    def lazy(ex):
        return lambda point: ex()[1]

    with pytest.raises(UnsupportedError, match="a query"):
        Learning.from_oracle(lazy, BITS)


def test_what_is_unknown_may_differ_from_point_to_point():
    def whimsical():
        return lambda point: 1 if repr(1) else 0

    assert x in free_variables(learning_of(whimsical).answer)


def test_a_learner_returns_only_if_its_hypothesis_does_at_every_point():
    def dividing(n):
        share = 1 // n
        return lambda point: share // point[0]

    learning = learning_of(dividing, whole(n))
    learns, evaluates = learning.returns.arguments
    assert learning.returns.head == "and"
    assert learns is learning.learning.is_safe
    assert evaluates.universal
    assert evaluates.body is learning.evaluation.is_safe


def test_a_bound_is_rounded_up_at_its_arguments_on_an_assumption():
    def learner(n):
        size = rounded_up(BOUND, n, Fraction(1, 4), Fraction(1, 8))
        return always(0 if size else 1)

    learning = learning_of(learner, whole(n))
    accuracy = as_term(Fraction(1, 4), REAL), as_term(Fraction(1, 8), REAL)
    assert are_alike(learning.variables["size"].term, sample_size(BOUND)()(n, 1, *accuracy))
    assert (learning.bounds, list(learning.run.assumptions)) == ([BOUND], [ROUNDING_UP])
    assert constant(learning.learning.is_safe)


def test_only_a_bound_of_pacspecs_own_class_is_rounded_up():
    other = dataclass(frozen=True)(type("Other", (Bound,), {}))(**vars(BOUND))

    def learner(n):
        rounded_up(other, n, Fraction(1, 4), Fraction(1, 8))
        return always(1)

    assert constant(learning_of(learner, whole(n)).learning.is_safe) is False


def with_members(function, size=n):
    given = MEMBERS, whole(size)
    return learning_of(function, *given, points=Points(are_bits=False), translation=WithMembers)


def second_member(members, n):
    return members(n)[1]


def test_a_listed_hypothesis_is_an_entry_of_the_formal_list():
    learning = with_members(second_member)
    assert list(learning.run.assumptions) == [WELL_BEHAVED]
    evaluator = Evaluator()
    values = {n: 1, x: None, lengths: lambda _: 2, entries: lambda _: lambda i: lambda _: i == 1}
    assert evaluator.value(learning.learning.is_safe & learning.answer, values)
    assert not evaluator.value(with_members(second_member, n + 1).learning.is_safe, values)


def as_a_list(members, n):
    return lambda point: members(n)[0](list(point))


def shortened(members, n):
    return lambda point: members(n)[0](tuple(x for x, _ in zip(point, range(n - 1), strict=False)))


def filtered(members, n):
    return lambda point: members(n)[0](tuple(x for x in point if x))


def repeated(members, n):
    return lambda point: members(n)[0](tuple(point[0] for _ in point))


@pytest.mark.parametrize("learner", [as_a_list, shortened, filtered, repeated])
def test_a_listed_hypothesis_takes_only_a_point_as_it_was_given(learner):
    with pytest.raises(UnsupportedError, match="a point as it was given"):
        with_members(learner)


def test_a_listed_hypothesis_takes_no_point_that_is_made_of_several():
    def diagonal(members, n, sample):
        return lambda point: members(n)[0](tuple(sample[i][0][i] for i, _ in enumerate(point)))

    points = Points(are_bits=False)
    given = MEMBERS, whole(n), points.sample(n)
    with pytest.raises(UnsupportedError, match="a point as it was given"):
        learning_of(diagonal, *given, points=points, translation=WithMembers)
