"""Cases for a class that brings no challenges of its own, drawn from its Hypothesis strategy."""

from collections.abc import Iterator
from random import Random
from typing import TYPE_CHECKING, TypeVar

from paccheck.errors import InputError
from paclearn import Problem
from paclearn.challenges import Case, Challenges

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

Value = TypeVar("Value")

_TARGETS, _POINTS = 12, 24


def challenges_of(problem: Problem) -> Challenges:
    """The problem's own, or else a few generated targets at each small n."""
    concepts = problem.concepts
    if problem.challenges is not None:
        return problem.challenges
    if concepts.targets is None:
        raise InputError(
            f"{problem.name} cannot be checked: give it `challenges`, or its class `targets`"
        )
    return Challenges(sizes=(1, 2, 3, 4, 6, 9), cases=lambda n, rng: _cases(problem, n, rng))


def _cases(problem: Problem, n: int, rng: Random) -> Iterator[Case]:
    from pacspec import strategies

    assert problem.concepts.targets is not None
    targets = _generated(problem.concepts.targets(n), _TARGETS, rng)
    points = tuple(dict.fromkeys(_generated(strategies.points(problem.concepts, n), _POINTS, rng)))
    for count in (2, 1, 3, 4, 7):
        for target in targets:
            yield Case("", target, tuple(rng.sample(points, min(count, len(points)))), points)


def _generated(strategy: "SearchStrategy[Value]", count: int, rng: Random) -> list[Value]:
    from hypothesis import HealthCheck, given, seed, settings

    values: list[Value] = []

    @seed(rng.getrandbits(32))
    @settings(
        max_examples=count, database=None, deadline=None, suppress_health_check=list(HealthCheck)
    )
    @given(strategy)
    def collect(value: Value) -> None:
        values.append(value)

    collect()
    return values
