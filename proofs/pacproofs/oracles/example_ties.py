"""Tests that a definition whose oracle gives examples is, as a formula, its Python predicate."""

import functools
import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from numpy.random import default_rng

import pacspec
from paclearn import disagreement_minimiser, elimination
from pacproofs.framework.claims import require, tie
from pacproofs.framework.finite_models import Entries, FiniteModel
from pacspec import (
    AGNOSTIC,
    FINAL,
    MASSART,
    NEGATIVE_ONLY,
    POSITIVE_ONLY,
    RCN,
    TSYBAKOV,
    Access,
    Conjunction,
    Cube,
    Definition,
    Example,
    ExampleOracle,
    FiniteDistribution,
    Instance,
    StreamingLearner,
)
from pacspec.logic import BOOL, INT, REAL, Variable, classes
from pacspec.logic.agnostic import chance
from pacspec.logic.axioms import coins, draw, exp, is_distribution, probability
from pacspec.logic.labelled import J, reported
from pacspec.logic.noise import alpha, constant, eta, rate, rates
from pacspec.logic.pac import admits, guarantee, meaning_of, size
from pacspec.logic.vocabulary import INDICES, POINT, REGION, D, c, delta, epsilon, n
from pacspec.model.distributions import Atoms
from pacspec.model.numbers import Number

Case = tuple[Mapping[str, Any], Mapping[Variable, Any]]
"""An oracle's choices, and the same as values of its letters. A table stands for a function."""

_BITS, _DRAWS = 2, 2
_WEIGHTS: Atoms = {(1, 1): Fraction(1, 2), (1, 0): Fraction(1, 4), (0, 1): Fraction(1, 4)}
_TARGETS = Conjunction.of(1), Conjunction.of(1, 2), Conjunction(), Conjunction.of(-1, -2)
"""The last two give one label no mass."""
_PARAMETERS = ["1/8 1/4", "1/8 7/16", "1/4 1/16", "1/4 1/4", "7/16 7/16", "1/2 1/4"]
_SMALL = Fraction(1, 8), Fraction(1, 4), Fraction(3, 8), Fraction(1, 2)


def _bits(point: Callable[[int], Any]) -> tuple[int, ...]:
    return tuple(int(point(i)) for i in range(_BITS))


@functools.cache
def _as_region(concept: pacspec.Concept) -> Callable[[Any], bool]:
    return functools.cache(lambda point: bool(concept(_bits(point))))


def _as_draw(example: Example) -> Callable[[int], Any]:
    point = Entries(tuple(example.point))
    return lambda i: example.label if i == -1 else point(i)


def _measure(masses: Mapping[Any, Fraction]) -> Callable[[Any], Fraction]:
    return functools.cache(
        lambda part: sum((p for each, p in masses.items() if part(each)), Fraction(0))
    )


@functools.cache
def _hypothesis(sample: tuple[Example, ...]) -> pacspec.Concept:
    """It depends on the points, the labels and their order."""
    return elimination.fit(sample, n=_BITS) if sample[-1].label else Conjunction.of(1, 2)


_LEARNER: StreamingLearner[tuple[Example, ...]] = StreamingLearner(
    initial=lambda n: (),
    step=lambda seen, example: (*seen, example),
    finish=lambda seen, n: _hypothesis(seen),
    sample_size=lambda *_: _DRAWS,
)


def _function(n: int, s: int, epsilon: Any, delta: Any, xs: Any, ys: Any, coins: Any) -> Any:
    return _as_region(_hypothesis(tuple(Example(_bits(xs(j)), int(ys(j))) for j in range(_DRAWS))))


def _model(draws: Mapping[Any, Fraction], numbers: Iterable[Fraction]) -> FiniteModel:
    outcomes = {
        each: Fraction(math.prod(map(draws.__getitem__, each)))
        for each in itertools.product(draws, repeat=_DRAWS)
    }
    tables = list(itertools.product((False, True), repeat=2**_BITS))
    regions = [set(itertools.compress(Cube(_BITS), table)) for table in tables]
    return FiniteModel(
        {
            POINT: list(map(Entries, Cube(_BITS))),
            REGION: [_as_region(frozenset(each).__contains__) for each in regions],
            INDICES: [Entries(table, False) for table in tables],
            INT: range(-1, 4),
            BOOL: (False, True),
            REAL: sorted({*numbers}),
        },
        {
            draw: lambda outcome, j: outcome[j],
            coins: lambda outcome: None,
            exp: lambda power: Fraction(math.exp(power)),
            is_distribution: lambda _: True,
            probability: lambda _, event: _measure(outcomes)(event),
        },
    )


def _values(
    definition: Definition, instance: Instance, letters: Mapping[Variable, Any]
) -> dict[Any, Any]:
    """The instance and the learner, which checks that it is told what the oracle offers."""
    offers = definition.oracle.offers

    def once_told(value: Any) -> Any:
        def check(*told: Fraction) -> Any:
            offered: list[Any] = [make(instance, default_rng(0)) for make in offers.values()]
            agree = len(told) == len(offered) and all(map(math.isclose, told, offered))
            require(agree, f"the formula tells the learner {told}, and the oracle {offered}")
            return value

        return check if offers else value

    def as_value(given: Any) -> Any:
        if isinstance(given, Mapping):
            return lambda point: Fraction(given.get(_bits(point), 0))
        return Fraction(given)

    function, sample_size = meaning_of(definition)[0].any_learner
    return {
        function: once_told(_function),
        sample_size: once_told(lambda *_: _DRAWS),
        size: lambda *_: 1,
        n: _BITS,
        c: _as_region(instance.target),
        D: _measure({Entries(point): mass for point, mass in _WEIGHTS.items()}),
        **{letter: as_value(given) for letter, given in letters.items()},
    }


def _comparisons(
    definition: Definition, instance: Instance, letters: Mapping[Variable, Any]
) -> Iterator[tuple[Instance, bool | None, bool | None]]:
    oracle, concepts = definition.oracle, classes.CONJUNCTIONS
    laws: dict[pacspec.Point, dict[int, Fraction]] = {
        point: oracle.chances(instance, point) for point in Cube(_BITS)
    }
    share = sum(mass * sum(laws[point].values()) for point, mass in _WEIGHTS.items())
    examples = (oracle.examples(instance) if share else None) or {}
    draws = {_as_draw(each): mass for each, mass in examples.items()}
    model = _model(
        draws,
        [Fraction(0), Fraction(1), *_SMALL, *(p for law in laws.values() for p in law.values())],
    )
    values = {**_values(definition, instance, letters), J: _measure(draws), reported: share}
    asked = admits(definition, concepts)
    met = guarantee(definition, meaning_of(definition)[0].any_learner, concepts)
    opposite = _measure({_as_draw(Example(x, 1 - y)): mass for (x, y), mass in examples.items()})
    is_symmetric = all(examples.get(Example(x, 1 - y)) == mass for (x, y), mass in examples.items())
    for accuracy, risk in (map(Fraction, pair.split()) for pair in _PARAMETERS):
        case, at = (
            instance.with_parameters(epsilon=accuracy, delta=risk),
            {**values, epsilon: accuracy, delta: risk},
        )
        require(
            is_symmetric or not model.value(asked, {**at, J: opposite}),
            f"on {case}, the formula also admits the opposite labels",
        )
        in_python = definition(_LEARNER, case).holds if definition.admits(case) else None
        yield case, in_python, model.value(met, at) if model.value(asked, at) else None


def require_agreement(definition: Definition, cases: Iterable[Case]) -> None:
    """On small instances under these choices, the formula has the value that Python gives.

    The definition's oracle must have its formula from `by_law`.
    """
    answers, distribution = set(), FiniteDistribution(_WEIGHTS)
    for (choices, letters), target in itertools.product(cases, _TARGETS):
        instance = Instance(
            pacspec.CONJUNCTIONS, target, distribution, epsilon=1, delta=1, choices=choices
        )
        for case, in_python, in_logic in _comparisons(definition, instance, letters):
            require(
                in_python == in_logic,
                f"{definition.oracle.name} on {case} under {choices}: "
                f"Python says {in_python}, the formula {in_logic}",
            )
            answers.add(in_python)
    require(
        answers == {True, False, None}, "the models should include passes, failures and neither"
    )


def _under(oracle: Access) -> Definition:
    return replace(FINAL, oracle=oracle)


_WORDS = "the formal definition is the Python one"
_UNEVEN = {(1, 1): "1/8", (0, 1): "1/4"}


@tie(Definition.__call__, Definition.admits, words=_WORDS)
def one_sided_formulas_are_the_predicates() -> None:
    """The formulas for positive and for negative examples alone agree with Python."""
    for oracle in (POSITIVE_ONLY, NEGATIVE_ONLY):
        require_agreement(_under(oracle), [({}, {})])


@tie(Definition.__call__, Definition.admits, words=_WORDS)
def noisy_formulas_are_the_predicates() -> None:
    """The formulas for random and for Massart noise agree with Python."""
    for oracle, letter, tried in ((RCN, rate, ("0", "1/4")), (MASSART, rates, (_UNEVEN,))):
        cases: list[Case] = [
            ({"eta": bound, "rate": each}, {eta: bound, letter: each})
            for bound in ("1/4", "1/2")
            for each in tried
        ]
        require_agreement(_under(oracle), cases)


@tie(Definition.__call__, Definition.admits, words=_WORDS)
def tsybakov_formula_is_the_predicate() -> None:
    """The formula for Tsybakov noise agrees with Python, on each side of the condition."""
    settings = (
        ("1/2", "2.1"),
        ("1/2", "1.9"),
        ("2/3", "5.4"),
        ("2/3", "5.3"),
    )
    cases: list[Case] = [
        (
            {"alpha": order, "constant": factor, "rate": _UNEVEN},
            {alpha: order, constant: factor, rates: _UNEVEN},
        )
        for order, factor in settings
    ]
    require_agreement(_under(TSYBAKOV), cases)


@tie(Definition.__call__, Definition.admits, words=_WORDS)
def agnostic_formula_is_the_predicate() -> None:
    """The formula for agnostic learning agrees with Python, whether or not a concept fits."""
    columns = ("0 1 1 0", "0 1/4 1/2 3/4", "0 0 1 1")
    tables = [dict(zip(Cube(_BITS), each.split(), strict=True)) for each in columns]
    require_agreement(AGNOSTIC, [({"labels": each}, {chance: each}) for each in tables])


@tie(pacspec.noise_bound, words="`noise_bound` is what the learner draws")
def noise_bound_is_what_is_drawn() -> None:
    """The public bound for k hypotheses and a rate η is the learner's sample size."""
    bounds: list[Number] = [0, 0.1, Fraction(1, 3)]
    count, learner = len(_TARGETS), disagreement_minimiser(lambda n: _TARGETS)
    for bound in bounds:
        ex = ExampleOracle(_TARGETS[0], FiniteDistribution(_WEIGHTS))
        learner(ex, _BITS, 0.3, 0.2, bound)
        stated = pacspec.noise_bound(count, bound).sample_size(_BITS, 0.3, 0.2)
        require(ex.calls == stated, f"it draws {ex.calls} examples, and not {stated}")


ONE_SIDED = (one_sided_formulas_are_the_predicates,)
NOISY = noisy_formulas_are_the_predicates, noise_bound_is_what_is_drawn
ARBITRARY = (agnostic_formula_is_the_predicate,)
