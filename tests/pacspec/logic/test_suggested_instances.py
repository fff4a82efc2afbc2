"""Whatever instances are suggested, a false goal stays unproved."""

from random import Random

import pytest

from pacproofs.programs.suggestions import Suggestions
from pacspec.logic import INT, ProofError, choice, exists, for_all, implies, prove, within
from pacspec.logic.instances import Instance, triggered, with_instances
from pacspec.logic.terms import are_alike
from pacspec.logic.vocabulary import S, i, j, k, n, x


class Reckless:
    """It suggests terms in any variables, bound or free, so as to be captured if that can be."""

    def __init__(self, seed):
        self.random = Random(seed)

    def instances(self, quantifier):
        terms = [i, j, k, i + 1, j - k, *quantifier.variables]
        for _ in range(2):
            values = tuple(self.random.choice(terms) for _ in quantifier.variables)
            trigger = self.random.choice([None, S(self.random.choice(terms))])
            yield Instance(values, trigger, self.random.choice([None, S(i), j < k, i != i]))

    def mentions(self, quantifier):
        return [each for each in quantifier.variables if each.sort == INT]


def formula(random, depth):
    if not depth:
        return random.choice([S(i), S(j), S(k + 1), i < j, j == k])
    one, other, place = (
        formula(random, depth - 1),
        formula(random, depth - 1),
        random.choice([i, j]),
    )
    connected = [~one, one & other, one | other, implies(one, other), one == other]
    quantified = [for_all(place, one), exists(place, one)] * 2
    return random.choice([*connected, *quantified, choice(one, other, ~other)])


def outcome(goal, suggest):
    """True if it is proved, False if Z3 has a model of its negation, and else None."""
    try:
        prove(goal, effort=20_000, suggest=suggest)
    except ProofError as failure:
        return None if failure.model is None else False
    return True


@pytest.mark.slow
def test_suggestions_never_change_what_is_true():
    seen = set()
    for seed in range(60):
        goal = formula(Random(seed), 3)
        for each in (goal, ~goal):
            pair = outcome(each, None), outcome(each, Reckless(seed))
            assert pair not in ((False, True), (True, False)), seed
            seen.add(pair)
    assert {(True, True), (False, False)} <= seen


def test_an_index_is_solved_for_its_place():
    every = for_all(i, within(i, 2 * n), x(i // 2) > 0)
    goal = implies(every, within(k, n), x(k) > 0)
    assert prove(goal, suggest=Suggestions(lambda _: True), is_tuned=False).formula is goal


class Fixed:
    """It suggests the same for every quantifier."""

    def __init__(self, *instances, mentioned=()):
        self.instances, self.mentions = lambda _: instances, lambda _: mentioned


EVERY, SOME = for_all(i, S(i)), exists(i, S(i))
EVERY_AT_K, SOME_AT_K = EVERY & S(k), SOME | S(k)


@pytest.mark.parametrize(
    ("given", "hinted"),
    [
        (EVERY, EVERY_AT_K),
        (SOME, SOME),
        (~EVERY, ~EVERY),
        (~SOME, ~SOME_AT_K),
        (EVERY | (S(j) & EVERY), EVERY_AT_K | (S(j) & EVERY_AT_K)),
        (implies(SOME, EVERY), implies(SOME_AT_K, EVERY_AT_K)),
        (S(j) == EVERY, implies(S(j), EVERY_AT_K) & implies(EVERY, S(j))),
        (choice(SOME, EVERY, S(j)), implies(SOME_AT_K, EVERY_AT_K) & (SOME | S(j))),
        (S(j) == S(k), S(j) == S(k)),
        (for_all(j, S(j) == S(k)), for_all(j, S(j) == S(k)) & (S(k) == S(k))),
        (choice(EVERY, j, k) == j, choice(EVERY, j, k) == j),
    ],
)
def test_an_instance_is_added_only_where_the_solver_must_instantiate(given, hinted):
    assert are_alike(with_instances(given, Fixed(Instance((k,)))), hinted)


@pytest.mark.parametrize(
    ("instance", "of_every", "of_some"),
    [
        (Instance((k,), condition=j < k), implies(j < k, S(k)), (j < k) & S(k)),
        (Instance((k,), trigger=S(0)), S(k), S(k)),
        (
            Instance((k,), trigger=x(k)),
            for_all([x, k], triggered(x(k), S(k))),
            ~for_all([x, k], triggered(x(k), ~S(k))),
        ),
    ],
)
def test_a_condition_or_a_trigger_keeps_the_meaning(instance, of_every, of_some):
    assert are_alike(with_instances(EVERY, Fixed(instance)), EVERY & of_every)
    assert are_alike(with_instances(~SOME, Fixed(instance)), ~(SOME | of_some))


def test_a_trigger_is_a_premise_that_always_holds():
    assert are_alike(triggered(x(k), S(k)), implies(x(k) == x(k), S(k)))


def test_a_definition_with_instances_is_still_triggered_by_its_left_side():
    halves = implies(S(j), EVERY) & implies(EVERY, S(j))
    for given, hinted in [
        (for_all(j, S(j) == EVERY), for_all(j, triggered(S(j), halves))),
        (exists(j, S(j) == EVERY), exists(j, halves)),
        (for_all(j, S(j) | EVERY), for_all(j, S(j) | EVERY)),
        (for_all(j, EVERY), for_all(j, EVERY)),
    ]:
        assert are_alike(with_instances(given, Fixed()), hinted)


def test_a_mentioned_term_weakens_no_witness():
    noting = Fixed(mentioned=[x(k)])
    note, rest = (body := with_instances(SOME, noting).body).arguments
    assert (body.head, note.head.name, are_alike(rest, S(i))) == ("and", "is_noted", True)
    assert with_instances(~EVERY, noting).arguments[0].body.head == "=>"


@pytest.mark.parametrize("values", [(), (k, k), (x(k),)])
def test_an_instance_of_the_wrong_sorts_is_refused(values):
    with pytest.raises(TypeError, match="right sort"):
        with_instances(EVERY, Fixed(Instance(values)))
