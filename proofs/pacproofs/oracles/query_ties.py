"""Tests that the definitions with queries, as formulas, agree with their Python predicates.

Each learner here chooses its second query by its first answer. Python judges such a learner by
repeated runs, so each failure probability is 0, ½ or 1, and far from δ.
"""

import functools
import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

import pacspec
from pacproofs.framework.claims import require, tie
from pacproofs.framework.finite_models import Entries, FiniteModel, Values
from pacspec import (
    MQ,
    SLIDES_1,
    SQ,
    TAKE_2,
    Access,
    Concept,
    Conjunction,
    Cube,
    Definition,
    FiniteDistribution,
    Instance,
    Point,
)
from pacspec.logic import INT, classes, queries
from pacspec.logic.axioms import coins, draw, is_distribution, probability
from pacspec.logic.pac import FormalLearner, M, admits, guarantee, size
from pacspec.logic.vocabulary import INDICES, OUTCOME, POINT, D, c, delta, epsilon, n
from pacspec.model.distributions import Atoms
from pacspec.oracles.queries import MembershipOracle, Statistic, StatisticalOracle

_EIGHTH, _QUARTER, _HALF = Fraction(1, 8), Fraction(1, 4), Fraction(1, 2)
_QUERIES = 2
_TRIALS = {MQ.name: 64, SQ.name: 32}
"""Enough runs to tell a failure probability of 0, ½ or 1 from a δ of ⅛ or ⅞; and, with statistical
queries, where all the runs are alike, 0 or 1 from a δ of ¼ or ½."""

Comparison = tuple[str, bool | None, bool | None]


def _of_entries(concept: Concept) -> Callable[[Entries], bool]:
    return lambda point: bool(concept(point.values))


def _earlier(given: Callable[[int], Any], count: int) -> list[Any]:
    """The first answers that a formal learner is given. It must be given no later one."""
    require(not any(map(given, range(count, _QUERIES + 1))), "a learner sees a later answer")
    return [given(each) for each in range(count)]


def _compare(
    oracle: Access, learner: Any, formal: FormalLearner, letters: Values, instance: Instance
) -> Iterator[Comparison]:
    """An outcome is one draw. The two definitions differ in each field that the formula reads."""
    weights = instance.distribution.atoms() or {}
    subsets = [Entries(bits, False) for bits in itertools.product((False, True), repeat=4)]
    points = list(map(Entries, Cube(2)))
    model = FiniteModel(
        {OUTCOME: list(weights), POINT: points, INDICES: subsets, INT: range(-1, 4)},
        {
            draw: lambda outcome, j: Entries(outcome),
            coins: lambda outcome: None,
            is_distribution: lambda _: True,
            probability: lambda _, event: sum(p for at, p in weights.items() if event(at)),
        },
    )
    values = {
        **letters,
        queries.Q: lambda *_: _QUERIES,
        size: lambda *_: 1,
        n: 2,
        c: _of_entries(instance.target),
        D: functools.cache(lambda A: sum(p for at, p in weights.items() if A(Entries(at)))),
        epsilon: instance.epsilon,
        delta: instance.delta,
    }
    for definition in (replace(each, oracle=oracle) for each in (TAKE_2, SLIDES_1)):
        is_admitted, trials = definition.admits(instance), _TRIALS[oracle.name]
        in_python = definition(learner, instance, trials=trials).holds if is_admitted else None
        asked = model.value(admits(definition, classes.CONJUNCTIONS), values)
        formula = guarantee(definition, formal, classes.CONJUNCTIONS)
        in_logic = model.value(formula, values) if asked else None
        yield f"{definition.name} on {instance}", in_python, in_logic


def _instances(weights: Atoms, parameters: Sequence[str]) -> Iterator[Instance]:
    targets = Conjunction(), Conjunction.of(1), Conjunction.of(2)
    for target, (accuracy, risk) in itertools.product(targets, map(str.split, parameters)):
        distribution = FiniteDistribution(weights)
        yield Instance(pacspec.CONJUNCTIONS, target, distribution, epsilon=accuracy, delta=risk)


def _require_agreement(comparisons: Iterable[Comparison]) -> None:
    verdicts = set()
    for case, in_python, in_logic in comparisons:
        require(in_python == in_logic, f"{case}: Python says {in_python}, the formula {in_logic}")
        verdicts.add(in_python)
    require(verdicts == {True, False, None}, "the models should pass, fail and do neither")


def _next_point(drawn: Point, replies: Sequence[int]) -> Point:
    """Flip the first bit. Then flip both if that was positive, and else the second."""
    first, second = drawn
    if not replies:
        return 1 - first, second
    return 1 - first if replies[0] else first, 1 - second


def _positives(drawn: Point, label: int, replies: Sequence[int]) -> Concept:
    known = {_next_point(drawn, replies[:k]): reply for k, reply in enumerate(replies)}
    known[drawn] = label
    return lambda point: bool(known.get(tuple(point)))


def _from_membership(ex: Callable[[], tuple[Point, int]], mq: MembershipOracle) -> Concept:
    (drawn, label), replies = ex(), list[int]()
    for _ in range(_QUERIES):
        replies.append(mq(_next_point(drawn, replies)))
    return _positives(drawn, label, replies)


@tie(Definition.__call__, words="the formal definition with membership queries is the Python one")
def membership_formula_is_the_predicate() -> None:
    """On finite models, the formula with membership queries has the value of the predicate."""

    def ask(*given: Any) -> Entries:
        *_, xs, _, _, replies, k = given
        return Entries(tuple(_next_point(xs(0).values, _earlier(replies, k))))

    def function(*given: Any) -> Callable[[Entries], bool]:
        *_, xs, ys, _, replies = given
        return _of_entries(_positives(xs(0).values, ys(0), _earlier(replies, _QUERIES)))

    formal = queries.MembershipLearner(queries.L_mq, M, queries=queries.Q, ask=queries.ask)
    letters = {queries.L_mq: function, M: lambda *_: 1, queries.ask: ask}
    instances = _instances({(1, 1): _HALF, (0, 0): _HALF}, ["1/4 1/8", "1/2 1/8", "1/4 7/8"])
    _require_agreement(
        each
        for instance in instances
        for each in _compare(MQ, _from_membership, formal, letters, instance)
    )


def _next_query(answers: Sequence[Any]) -> tuple[Statistic, Fraction]:
    """Ask what x1 rejects. If that is little, ask the same of x2, and else what x2 lets in."""
    if not answers:
        return lambda x, y: int(y and not x[0]), _EIGHTH
    if answers[0] <= _EIGHTH:
        return lambda x, y: int(y and not x[1]), _EIGHTH
    return lambda x, y: int(not y and x[1]), _QUARTER


def _conjunction(answers: Sequence[Any]) -> Concept:
    return Conjunction.of(*(index for index, each in enumerate(answers, 1) if each <= _EIGHTH))


def _from_statistics(sq: StatisticalOracle) -> Concept:
    answers = list[Any]()
    for _ in range(_QUERIES):
        answers.append(sq(*_next_query(answers)))
    return _conjunction(answers)


def _erring_by(offsets: Sequence[int]) -> Mapping[str, Any]:
    """The choice of the adversary that is out by these multiples of the tolerance, in each run."""
    left = itertools.cycle(offsets)
    return {"adversary": lambda truth, tolerance, rng: truth + next(left) * tolerance}


@tie(Definition.__call__, words="the formal definition with statistical queries is the Python one")
def statistical_formula_is_the_predicate() -> None:
    """On finite models, the formula with statistical queries has the value of the predicate."""

    def query(*given: Any) -> Callable[[Entries, bool], bool]:
        statistic, _ = _next_query(_earlier(*given[-2:]))
        return lambda point, label: bool(statistic(point.values, label))

    asking = {"query": queries.query, "tolerance": queries.tolerance}
    formal = queries.StatisticalLearner(queries.L_sq, queries.Q, **asking)
    letters = {
        queries.L_sq: lambda *given: _of_entries(_conjunction(_earlier(given[-1], _QUERIES))),
        queries.query: query,
        queries.tolerance: lambda *given: _next_query(_earlier(*given[-2:]))[1],
    }
    weights: Atoms = {(1, 1): _HALF, (1, 0): _QUARTER, (0, 1): _QUARTER}
    _require_agreement(
        each
        for instance in _instances(weights, ["1/8 1/4", "1/4 1/2"])
        for offsets in [(-1, -1), (-1, 1), (1, -1), (0, 1)]
        for each in _compare(
            SQ,
            _from_statistics,
            formal,
            {**letters, queries.adversary: lambda outcome, offsets=offsets: Entries(offsets)},
            instance.choosing(_erring_by(offsets)),
        )
    )
