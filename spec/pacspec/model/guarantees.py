"""What a definition demands of a learner's runs on one instance: E[score] ≤ level.

"With probability at least 1 − δ the error is at most ε" scores 1 for an error over ε, at level δ.
A demand on every single run has level 0.
"""

import functools
import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from pacspec.model.concepts import Concept, Example, label_of
from pacspec.model.instances import Instance
from pacspec.model.numbers import Number, exact, whole_number
from pacspec.model.spaces import Point

Quantity = Number | str | Callable[..., Any]
"""A number, or a function that asks by name for what it depends on, such as `lambda n: 1 / n`."""


class Answer(NamedTuple):
    """One query of a run: the name of the oracle's function, its arguments, and its answer."""

    name: str
    arguments: tuple[Any, ...]
    answer: Any


@dataclass(frozen=True, eq=False)
class Output:
    """A hypothesis on an instance. Two are equal if they agree on the distribution's support."""

    concept: Concept
    instance: Instance

    def __call__(self, point: Point) -> int:
        return label_of(self.concept, point)

    @functools.cached_property
    def _labels(self) -> tuple[int, ...]:
        if (atoms := self.instance.distribution.atoms()) is None:
            raise ValueError("hypotheses are compared on the support, which cannot be listed here")
        return tuple(map(self, atoms))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Output) and self._labels == other._labels

    def __hash__(self) -> int:
        return hash(self._labels)


@dataclass(frozen=True, kw_only=True)
class Run:
    """One run of a learner, as a score sees it."""

    hypothesis: Output
    sample: Sequence[Example]
    """The examples that it drew, in order."""
    queries: Sequence[Answer]
    """Its other calls of the oracle, in order."""
    loss: Callable[[Concept, Instance], Fraction] = field(repr=False)

    @property
    def draws(self) -> int:
        return len(self.sample)

    @functools.cached_property
    def error(self) -> Fraction:
        """err(h; c, D), or the definition's own loss. It is exact."""
        return self.loss(self.hypothesis.concept, self.hypothesis.instance)


@dataclass(frozen=True, kw_only=True)
class Guarantee:
    """On every instance, the expected `score` is at most `level`."""

    name: str
    """What is demanded, in words, such as "E[error] ≤ ε"."""
    score: Callable[..., Any] = field(repr=False)
    """A number in [0, 1]. It takes the `runs` first, and asks for anything else by name."""
    level: Quantity = field(default=0, repr=False)
    runs: int = 1
    """How many runs one score compares. They share the learner's coins, but not its examples."""
    reason: str = "breaks-guarantee"
    """What `pacspec check` calls a failure."""

    def __post_init__(self) -> None:
        whole_number("runs", self.runs)
        if not callable(self.score) or len(_parameters(self.score)) < self.runs:
            raise TypeError(f"the score of {self.name!r} must be a function of {self.runs} run(s)")

    @property
    def asks_for(self) -> set[str]:
        """The names that its score and its level ask for."""
        return {*names_asked(self.score, after=self.runs), *names_asked(self.level)}

    def score_of(self, runs: Sequence[Run], lookup: Callable[[str], Any]) -> Fraction:
        """The score of these runs. `lookup` gives the value of a name."""
        named = {name: lookup(name) for name in names_asked(self.score, after=self.runs)}
        score = _number("a score", self.score(*runs, **named))
        if not 0 <= score <= 1:
            raise ValueError(f"a score lies in [0, 1], and that of {self.name!r} was {score}")
        return score


@functools.lru_cache(256)
def _parameters(function: Callable[..., Any]) -> Mapping[str, inspect.Parameter]:
    return inspect.signature(function).parameters


def names_asked(quantity: Quantity | None, *, after: int = 0) -> list[str]:
    """The names of a function's parameters that have no default, past the first few."""
    parameters = list(_parameters(quantity).values())[after:] if callable(quantity) else []
    return [each.name for each in parameters if each.default is each.empty]


def value_of(name: str, quantity: Quantity, lookup: Callable[[str], Any]) -> Fraction:
    """A quantity's exact value. `lookup` gives the value of each name that it asks for."""
    if callable(quantity):
        return _number(name, quantity(**{each: lookup(each) for each in names_asked(quantity)}))
    return _number(name, quantity)


def _number(name: str, value: Any) -> Fraction:
    value = value.item() if hasattr(value, "item") else value
    return Fraction(value) if isinstance(value, bool) else exact(name, value)


PROBABLY_CORRECT = Guarantee(
    name="error ≤ ε with probability ≥ 1 − δ",
    score=lambda run, epsilon: run.error > epsilon,
    level=lambda delta: delta,
    reason="not-pac",
)
"""The usual guarantee: the error is over ε with probability at most δ."""
