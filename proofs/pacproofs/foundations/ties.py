"""A test that each PAC definition, as a formula of the logic, agrees with its Python predicate."""

import functools
import itertools
import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any

import pacspec
from paclearn.conjunctions import literal_at
from pacproofs.framework.claims import require, tie
from pacproofs.framework.finite_models import Entries, FiniteModel
from pacspec import (
    Conjunction,
    Cube,
    Definition,
    Example,
    FiniteDistribution,
    Instance,
    StreamingLearner,
    Toss,
)
from pacspec.definitions import DEFINITIONS
from pacspec.logic import INT, Term, as_term, classes
from pacspec.logic.axioms import coins, draw, is_distribution, probability
from pacspec.logic.pac import FormalLearner, L, M, admits, guarantee, size, told_size
from pacspec.logic.vocabulary import INDICES, OUTCOME, POINT, D, c, delta, epsilon, n
from pacspec.model.distributions import Atoms

_HEADS = Fraction(1, 4)
_WEIGHTS: Atoms = {(1, 1): Fraction(1, 2), (1, 0): Fraction(1, 4), (0, 1): Fraction(1, 4)}
_PARAMETERS = ["1/5 1/5", "1/4 1/5", "1/5 27/64", "1/5 17/32", "1/4 1/8", "1/2 1/4", "1/4 1/2"]
"""ε and δ. Errors here are quarters, and some failure probabilities equal a δ exactly."""


@functools.cache
def _of_entries(concept: pacspec.Concept) -> Callable[[Entries], bool]:
    return functools.cache(lambda point: bool(concept(point.values)))


@functools.cache
def _tightest(sample: tuple[Example, ...]) -> pacspec.Concept:
    kept = (each for each in map(literal_at, range(4)) if all(each(p) for p, y in sample if y))
    return Conjunction(kept)


@functools.cache
def _memorised(sample: tuple[Example, ...]) -> pacspec.Concept:
    positives = {point for point, label in sample if label}
    return lambda point: tuple(point) in positives


def _outcomes(m: int) -> dict[Any, Fraction]:
    """Each sequence of m draws with a fall of the coin, and its probability."""
    return {
        (drawn, heads): math.prod(map(_WEIGHTS.__getitem__, drawn))
        * (_HEADS if heads else 1 - _HEADS)
        for drawn in itertools.product(_WEIGHTS, repeat=m)
        for heads in (True, False)
    }


def _comparisons() -> Iterator[tuple[str, bool | None, bool | None]]:
    """Proper, improper and randomised learners, with ε and δ on and around the boundaries."""
    for m, on_heads, on_tails in [
        (3, _tightest, _tightest),
        (3, _memorised, _tightest),
        (2, lambda _: Conjunction.of(-1), _tightest),
    ]:
        outcomes = _outcomes(m)
        learner: StreamingLearner[tuple[Example, ...]] = StreamingLearner(
            initial=lambda n: (),
            step=lambda seen, example: (*seen, example),
            finish=lambda seen, n, one=on_heads, two=on_tails: Toss(_HEADS, one(seen), two(seen)),  # type: ignore[misc]
            sample_size=lambda *_, m=m: m,
        )
        yield from _compare(learner, outcomes, m)


@functools.cache
def _formulas(definition: Definition) -> tuple[Term, Term]:
    concepts = classes.CONJUNCTIONS
    return admits(definition, concepts), guarantee(definition, FormalLearner(L, M), concepts)


def _compare(
    learner: StreamingLearner[Any], outcomes: dict[Any, Fraction], m: int
) -> Iterator[tuple[str, bool | None, bool | None]]:
    def function(n: int, s: int, epsilon: Any, delta: Any, xs: Any, ys: Any, heads: bool) -> Any:
        toss: Any = learner.finish(tuple(Example(xs(j).values, ys(j)) for j in range(m)), n)
        return _of_entries(toss.heads if heads else toss.tails)

    subsets = [Entries(bits, False) for bits in itertools.product((False, True), repeat=4)]
    model = FiniteModel(
        {
            OUTCOME: list(outcomes),
            POINT: list(map(Entries, Cube(2))),
            INDICES: subsets,
            INT: range(-1, 4),
        },
        {
            draw: lambda outcome, j: Entries(outcome[0][j]),
            coins: lambda outcome: outcome[1],
            is_distribution: lambda _: True,
            probability: lambda _, event: sum(p for each, p in outcomes.items() if event(each)),
        },
    )
    fixed = {
        L: function,
        M: lambda *_: m,
        size: lambda *_: 1,
        n: 2,
        D: functools.cache(
            lambda region: sum(p for at, p in _WEIGHTS.items() if region(Entries(at)))
        ),
    }
    for target in (Conjunction.of(1), Conjunction()):
        concept = _of_entries(target)
        for accuracy, risk in (map(Fraction, pair.split()) for pair in _PARAMETERS):
            instance = Instance(
                pacspec.CONJUNCTIONS,
                target,
                FiniteDistribution(_WEIGHTS),
                epsilon=accuracy,
                delta=risk,
            )
            values = {**fixed, c: concept, epsilon: accuracy, delta: risk}
            for definition in DEFINITIONS.values():
                in_python = (
                    definition(learner, instance).holds if definition.admits(instance) else None
                )
                premise, formula = _formulas(definition)
                asked = model.value(premise, values)
                in_logic = model.value(formula, values) if asked else None
                yield f"{definition.name} on {instance}", in_python, in_logic


def _plain_functions_are_judged_alike() -> None:
    """A plain function is told the size that the formula tells it, and its failures are counted."""
    instance = Instance(
        pacspec.CONJUNCTIONS,
        Conjunction.of(1, 2),
        FiniteDistribution(_WEIGHTS),
        epsilon=0.25,
        delta=0.25,
    )
    for definition in DEFINITIONS.values():
        told = FiniteModel().value(
            as_term(told_size(definition)), {size: lambda *_: 2, n: 2, c: None}
        )
        for expected in (1, 2):
            judgement = definition(
                lambda size=1, expected=expected: (
                    instance.target if size == expected else Conjunction()
                ),
                instance,
                trials=40,
            )
            require(
                judgement.holds == (told == expected),
                f"{definition.name} tells another size: {judgement}",
            )


@tie(Definition.__call__, Definition.admits, words="the formal definition is the Python one")
def formula_is_the_predicate() -> None:
    """On finite models, each definition's formula has the value that its predicate gives."""
    _plain_functions_are_judged_alike()
    answers = set()
    for case, in_python, in_logic in _comparisons():
        require(in_python == in_logic, f"{case}: Python says {in_python}, the formula {in_logic}")
        answers.add(in_python)
    require(
        answers == {True, False, None}, "the models should include passes, failures and neither"
    )


DEFINITION = (formula_is_the_predicate,)
"""The ties of every claim whose statement holds a PAC definition."""
