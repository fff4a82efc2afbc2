"""An attempt to refute a learner: a `pacspec.Instance`, and how examples are drawn from it.

The definition under test decides whether the instance is admitted, gives the law of the examples,
and computes the error. An attempt only adds a way to make rare failures show in a few runs.
"""

import contextlib
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from numpy.random import Generator, default_rng

from paccheck.checking import unlisted
from paccheck.checking.conditions import Condition, Indices
from paccheck.checking.exactness import are_exact
from paccheck.checking.formulas import UndefinedError
from paccheck.checking.label_tables import LabelTable
from paccheck.checking.other_label import of_the_other_label
from paccheck.checking.streams import Source
from paccheck.errors import running
from paclearn.challenges import Coordinates
from pacspec import (
    Concept,
    ConceptClass,
    Definition,
    Example,
    FiniteDistribution,
    Instance,
    NoiseBound,
)
from pacspec.model.concepts import label_of
from pacspec.model.guarantees import PROBABLY_CORRECT, Guarantee, value_of
from pacspec.oracles.access import FlipRates, true_label

LEAST_EPSILON, LEAST_DELTA, GREATEST_RATE = 1e-4, 1e-9, 0.4991
"""Beyond these values a correct sample size can overflow, so a crash is not held against it."""

READS_THE_SUPPORT = "which may read only the points in instance.distribution.atoms()"
"""Said of a score or a loss that raises: we know a hypothesis only on the support."""


@dataclass(frozen=True, kw_only=True, eq=False)
class Attempt:
    """An instance on which a learner might break the definition.

    If its distribution is not a `FiniteDistribution`, then `points` are draws from it, on which
    the hypothesis is tested. They are new in each run, and independent of the learner's examples.
    """

    definition: Definition
    base: Instance
    """The instance before the oracle has made its choices."""
    choice: str | Mapping[str, Any]
    """The name of one of the oracle's `hard_choices`, "" for the first, or the choices."""
    kind: str = ""
    """What is special about the instance, in words."""
    probes: tuple[Coordinates, ...] = ()
    """Points outside the support, at which the hypothesis is evaluated too."""
    condition: Condition | None = None
    """An event on which the draws are conditioned."""
    script: tuple[int, int] | None = None
    """(i, t): draw t is point i, and all others are point 0. This is no evidence about PAC."""
    most_draws: int | None = None
    """A run that draws more has enough examples for this instance, so it is stopped."""
    m_factor: int = 1
    """A learner of a sample whose size we choose is given this many times the usual size."""
    is_tiny: bool = False
    """Whether the instance is so small that a learner which cannot finish it is over budget."""
    guarantee_number: int = 0
    """Which of the definition's guarantees is attacked."""
    told: Mapping[str, Fraction] = field(default_factory=dict)
    """Values of the definition's `parameters`. One that is left out has its first."""
    spares: tuple[Coordinates, ...] = ()
    """Where to look first for a point of a label that the support lacks."""
    origin: tuple[int, int, int] | None = None
    """For `families`, the seed and the numbers from which the target and D can be made again."""
    test_seed: int = 0
    """The seed of `points`, where they are draws."""

    def __post_init__(self) -> None:
        if self.definition.fixed:
            with contextlib.suppress(UndefinedError), self._running_the_definition():
                object.__setattr__(self, "base", self.definition.fixing(self.base))

    # The instance

    @cached_property
    def instance(self) -> Instance | None:
        """`base` with the oracle's choices, or None if the definition asks nothing there."""
        return None if isinstance(self._chosen, str) else self._chosen

    @property
    def refusal(self) -> str | None:
        """Why the definition asks nothing here, if it does not."""
        return self._chosen if isinstance(self._chosen, str) else None

    @cached_property
    def _chosen(self) -> Instance | str:
        definition = self.definition
        is_usual = not (definition.loss or definition.oracle.sides or definition.oracle.law is None)
        if not self.is_listed and not (is_usual and self.guarantee == PROBABLY_CORRECT):
            return "we can judge that only under a distribution whose points we list"
        base = self.with_point(self.spare).base if self.spare else self.base
        told = {name: values[0] for name, values in definition.parameters.items()} | {**self.told}
        try:
            with self._running_the_oracle():
                choices = None if isinstance(self.choice, str) else self.choice
                if isinstance(self.choice, str):
                    named = definition.oracle.hard_choices(base)
                    choices = named.get(self.choice or next(iter(named), ""))
                if choices is None:
                    return f"the oracle {definition.oracle.name} has no choice that it allows here"
                chosen = base.choosing({**choices, **told})
                return definition.refusal(chosen) or chosen
        except UndefinedError as failure:
            return str(failure)

    @property
    def is_listed(self) -> bool:
        return isinstance(self.base.distribution, FiniteDistribution)

    @property
    def guarantee(self) -> Guarantee:
        return self.definition.guarantees[self.guarantee_number]

    @cached_property
    def level(self) -> Fraction:
        """The most that the guarantee allows its expected score to be: usually δ."""
        if self.guarantee == PROBABLY_CORRECT or self.instance is None:
            return self.base.delta
        with self._running_the_definition():
            level = value_of("a level", self.guarantee.level, self.definition.lookup(self.instance))
            if level < 0:
                raise ValueError(f"a level is at least 0, and not {level}")
            return level

    @cached_property
    def allowed_draws(self) -> int | None:
        """The definition's limit on the examples of one run, if it has one here."""
        if (samples := self.definition.samples) is None or self.instance is None:
            return None
        with contextlib.suppress(UndefinedError), self._running_the_definition():
            most = value_of("samples", samples, self.definition.lookup(self.instance))
            return max(0, math.ceil(most))
        return None

    @property
    def is_admitted(self) -> bool:
        """Whether the definition admits the instance, and the condition suits its distribution."""
        is_steered = self.condition is not None or self.script is not None
        if is_steered and (not self.is_listed or (is_sided(self.definition) and not self.spare)):
            return False
        return self.instance is not None and (
            self.condition is None or self.condition.suits(self.served_weights)
        )

    @property
    def target(self) -> Concept:
        return self.base.target

    @property
    def n(self) -> int:
        return self.base.n

    @property
    def epsilon(self) -> float:
        """Attempts are made from floats, so this and `delta` involve no rounding."""
        return float(self.base.epsilon)

    @property
    def delta(self) -> float:
        return float(self.base.delta)

    @cached_property
    def points(self) -> tuple[Coordinates, ...]:
        if not self.is_listed:
            return tuple(self._test_draws)
        return tuple(self.base.distribution.atoms() or ())

    @cached_property
    def _test_draws(self) -> Counter[Coordinates]:
        with self._running_the_definition():
            return unlisted.draws_to_test(self.base, self.test_seed)

    @cached_property
    def weights(self) -> tuple[Fraction, ...]:
        if not self.is_listed:
            total = self._test_draws.total()
            return tuple(Fraction(count, total) for count in self._test_draws.values())
        return tuple((self.base.distribution.atoms() or {}).values())

    @cached_property
    def spare(self) -> Coordinates | None:
        """Under an oracle for each label, the one point of the label that `points` lack, if any."""
        return self.point_of_the_other_label() if is_sided(self.definition) else None

    def point_of_the_other_label(self) -> Coordinates | None:
        """If all of `points` have one label, a point that has the other, where one is found."""
        return of_the_other_label(self.base, self.points, (*self.probes, *self.spares))

    @cached_property
    def examples(self) -> list[Example]:
        """The support and then the probes, with their true labels."""
        with running(f"a target of {self.base.concepts.name}"):
            points = dict.fromkeys((*self.points, *filter(None, [self.spare]), *self.probes))
            target = self.target
            return [Example(point, label_of(target, point)) for point in points]

    def error_of(self, labels: Sequence[int]) -> Fraction:
        """The definition's error or loss, for a hypothesis that gives `examples` these labels.

        Where D is not listed it is the lower bound `unlisted.least_error`.
        """
        assert self.instance is not None
        if not self.is_listed:
            rows = zip(self.examples, labels, self._test_draws.values(), strict=False)
            wrong = sum(count for example, label, count in rows if label != example.label)
            return unlisted.least_error(wrong, self._test_draws.total(), self.delta)
        if (key := tuple(labels)) not in self._errors:
            with running(f"the loss of {self.definition.name}, {READS_THE_SUPPORT},"):
                self._errors[key] = self.definition.error_of(self.table(labels), self.instance)
        return self._errors[key]

    def table(self, labels: Sequence[int]) -> LabelTable:
        """The hypothesis that gives `examples` these labels."""
        table = dict(zip((tuple(x) for x, _ in self.examples), labels, strict=True))
        return LabelTable("the learner's hypothesis", table)

    @cached_property
    def _errors(self) -> dict[tuple[int, ...], Fraction]:
        return {}

    @property
    def forgives_crashes(self) -> bool:
        """Whether a correct sample size can overflow here, or ε ≥ 1 asks nothing."""
        return (
            not LEAST_EPSILON <= self.epsilon < 1
            or self.delta < LEAST_DELTA
            or any(GREATEST_RATE < rate < 0.5 for rate in self.flip_rates)
        )

    @cached_property
    def is_exact(self) -> bool:
        """Whether floating-point sums and products of the coordinates involve no rounding."""
        if not self.is_listed:  # Rounding moves a boundary past next to no mass.
            return True
        return all(are_exact(set(axis)) for axis in zip(*self.points, strict=True))

    # Similar attempts

    def with_parameters(self, epsilon: float, delta: float, **changes: Any) -> "Attempt":
        """The same attempt at another ε and δ."""
        return replace(
            self, base=self.base.with_parameters(epsilon=epsilon, delta=delta), **changes
        )

    def with_distribution(
        self,
        points: Sequence[Coordinates],
        weights: Sequence[Fraction],
        target: Concept | None = None,
        **changes: Any,
    ) -> "Attempt":
        """The same attempt on another distribution, and perhaps with another target."""
        target = self.target if target is None else target
        task = finite_instance(
            self.base.concepts, target, points, weights, self.epsilon, self.delta
        )
        return replace(self, base=task, **changes)

    def with_point(self, point: Coordinates) -> "Attempt":
        """The same attempt, with half of the mass moved to a further point."""
        weights = [weight / 2 for weight in (*self.weights, Fraction(1))]
        return self.with_distribution((*self.points, point), weights, condition=None)

    def under_each_choice(self) -> list["Attempt"]:
        """The same attempt under each of the oracle's hard choices that is admitted here."""
        with self._running_the_oracle():
            names = list(self.definition.oracle.hard_choices(self.base))
        return [each for name in names if (each := replace(self, choice=name)).is_admitted]

    def with_noise(self, bound: Fraction, rates: FlipRates) -> "Attempt | None":
        """The same attempt with labels flipped at these rates, if the oracle allows that."""
        with self._running_the_oracle():
            choices = self.definition.oracle.noise(bound, rates)
        noisy = None if choices is None else replace(self, choice=choices)
        return noisy if noisy and noisy.is_admitted else None

    # What the oracle serves

    @cached_property
    def _law(self) -> tuple[tuple[Fraction, ...], tuple[Fraction, ...]]:
        """The oracle's law of one example, split into `served_weights` and `flip_rates`."""
        is_true = self.definition.oracle.law is true_label or is_sided(self.definition)
        if is_true or not self.is_listed:  # The law is D itself, which may be wide; or is not used.
            return self.weights, (Fraction(0),) * len(self.weights)
        with self._running_the_oracle():
            law = (self.instance and self.definition.oracle.examples(self.instance)) or {}
        zero, support = Fraction(0), self.examples[: len(self.points)]
        wrong = [law.get(Example(x, 1 - y), zero) for x, y in support]
        masses = [law.get(each, zero) + mass for each, mass in zip(support, wrong, strict=True)]
        rates = (mass and mass / total for mass, total in zip(wrong, masses, strict=True))
        return tuple(masses), tuple(rates)

    @property
    def served_weights(self) -> tuple[Fraction, ...]:
        """The chance that `ex()` returns each point. It differs from D if some are withheld."""
        return self._law[0]

    @property
    def flip_rates(self) -> tuple[Fraction, ...]:
        """For each point, the chance that `ex()` gives it the wrong label."""
        return self._law[1]

    @cached_property
    def has_flips(self) -> bool:
        return any(self.flip_rates)

    def offers(self, rng: Generator) -> dict[str, Any]:
        """The learner's further inputs from the oracle, such as `mq` or `eta`, for one run."""
        assert self.instance is not None
        with self._running_the_oracle():
            offers = self.definition.oracle.offers.items()
            served = self.definition.oracle.sides if is_sided(self.definition) else {}
            return {name: make(self.instance, rng) for name, make in offers if name not in served}

    @cached_property
    def noise_bound(self) -> float | None:
        """The bound on the noise that the oracle tells the learner, if it tells one."""
        offers = self.definition.oracle.offers.items()
        names = [name for name, make in offers if isinstance(make, NoiseBound)]
        return float(self.offers(default_rng(0))[names[0]]) if names else None

    @cached_property
    def served(self) -> list[Example]:
        """All that `ex()` may return: `examples`, and then the support with the wrong labels."""
        support = self.examples[: len(self.points)] if self.has_flips else []
        return self.examples + [Example(point, 1 - label) for point, label in support]

    def stream(self, rng: Generator) -> Iterator[Indices]:
        """The draws of one run, in batches of indices into `served`."""
        return self._source.stream(rng)

    @cached_property
    def _source(self) -> Source:
        return Source(self, is_sided=is_sided(self.definition))

    def log_chance(self, draws: int) -> float:
        """ln of the weight of a run that drew this many examples: usually P[condition]."""
        if not self.is_listed:
            return unlisted.LOG_WEIGHT
        if self.condition is None or not self.is_admitted:
            return 0.0
        return self.condition.log_chance(self.served_weights, draws)

    def _running_the_oracle(self) -> AbstractContextManager[None]:
        return running(f"the oracle {self.definition.oracle.name}")

    def _running_the_definition(self) -> AbstractContextManager[None]:
        return running(f"the definition {self.definition.name}")


def is_sided(definition: Definition) -> bool:
    """Whether examples come only from an oracle for each label, which `Attempt.stream` serves."""
    oracle = definition.oracle
    return oracle.law is None and sorted(oracle.sides.values()) == [0, 1]


def finite_instance(
    concepts: ConceptClass,
    target: Concept,
    points: Sequence[Coordinates],
    weights: Sequence[Fraction],
    epsilon: float,
    delta: float,
) -> Instance:
    """The instance with these weights on these points. A repeated point gets their sum.

    Testing that the target is in the class can be slow, so `Search.confirm` does it, for the few
    instances that may go on to accuse a learner.
    """
    masses: dict[Coordinates, Fraction] = {}
    for point, weight in zip(map(tuple, points), weights, strict=True):
        masses[point] = masses[point] + weight if point in masses else weight
    distribution = FiniteDistribution(masses)
    return Instance(
        concepts, target, distribution, epsilon=epsilon, delta=delta, assume_in_class=True
    )


def uniform(count: int) -> tuple[Fraction, ...]:
    """Equal weights for this many points."""
    return (Fraction(1, count),) * count
