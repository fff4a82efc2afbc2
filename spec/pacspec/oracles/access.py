"""What a learner may ask for: the oracle, as a parameter of a definition.

An oracle may have free choices, such as a rate of noise. A definition quantifies over them as it
does over the target, so they are part of the instance. The shipped oracles are in `noise` and
`queries`, and `pacspec.catalogue` lists them.

Source: Lecture 11: Computational Learning Theory, which names the oracles.
"""

import functools
import itertools
import math
import pkgutil
from collections.abc import Callable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal

from numpy.random import Generator, default_rng

from pacspec.model.concepts import Concept, Example, as_label, label_of
from pacspec.model.distributions import FiniteDistribution
from pacspec.model.instances import Choices, Instance
from pacspec.model.numbers import Number, exact_integers, probability
from pacspec.model.spaces import Point

if TYPE_CHECKING:
    from pacspec.logic.pac import FormalOracle

Law = Mapping[int, Number]
"""The chance of reporting each label. With the chance that is left, the example is withheld."""

Maker = Callable[[Instance, Generator], object]
"""Makes one input of a learner, for one run on an instance."""

FlipRates = Fraction | Mapping[tuple[Number, ...], Fraction]
"""The chance that a label is flipped: one for all points, or one for each point."""

STANDARD_INPUTS = ("ex", "oracle", "n", "d", "epsilon", "eps", "delta", "size", "rng")

LIST_AFTER = 100
"""After this many withheld examples in a row, the rest are drawn from their exact law."""

GIVE_UP_AFTER = 100_000
"""Where that law cannot be listed, this many withheld examples in a row are an error."""

FEWEST_REPORTED, PILOT_DRAWS = 5, 2_000
"""Where D cannot be listed, an oracle must report 5 of 2,000 draws for a learner to be judged."""


@dataclass(frozen=True)
class Query:
    """Declares that an offered input is a function for the learner to call, and what it takes.

    `pacspec check` needs this to pass calls between the learner's process and the oracle.
    """

    make: Maker
    _: KW_ONLY
    takes: Mapping[str, Literal["point", "number", "statistic", "tolerance"]] = field(hash=False)
    """Its parameters, in order. A statistic is a function of (x, y) with values in [−1, 1]."""
    gives_label: bool = False

    def __post_init__(self) -> None:
        if unknown := set(self.takes.values()) - {"point", "number", "statistic", "tolerance"}:
            raise ValueError(
                f"a query takes a point, number, statistic or tolerance, not {min(unknown)!r}"
            )

    def __call__(self, instance: Instance, rng: Generator) -> object:
        return self.make(instance, rng)


@dataclass(frozen=True)
class NoiseBound:
    """Declares that an offered input is an upper bound on the rate at which labels are flipped."""

    make: Maker

    def __call__(self, instance: Instance, rng: Generator) -> object:
        return self.make(instance, rng)


@dataclass(frozen=True)
class PointsLabelled:
    """Offers a function that draws a point from D, given that the target gives it this label.

    Its calls count as examples. A definition asks nothing where no point has the label.
    """

    label: int

    def weights(self, instance: Instance) -> dict[tuple[Number, ...], Fraction]:
        """The exact law of one call. It is empty if no point of the support has the label."""
        if (atoms := instance.distribution.atoms()) is None:
            raise ValueError("to draw the points of one label, the support must be listed")
        side = {x: p for x, p in atoms.items() if label_of(instance.target, x) == self.label}
        total = sum(side.values())
        return {point: weight / total for point, weight in side.items()}

    def __call__(self, instance: Instance, rng: Generator) -> Callable[[], Point]:
        points = FiniteDistribution(self.weights(instance)).draws(rng)
        return lambda: next(points)


def true_label(target: Concept, point: Point, choices: Choices) -> Law:
    """The law of EX(c, D): the label is always c(x)."""
    return {label_of(target, point): 1}


def lazily(name: str) -> Callable[[], Any]:
    """The function that imports and returns "module:NAME". The logic is slow to import."""
    return functools.partial(pkgutil.resolve_name, name)


@dataclass(frozen=True)
class _Formula:
    """An oracle's formula, with the fields that it was given for."""

    make: Callable[[], "FormalOracle"]
    describes: tuple[object, ...]

    def __call__(self) -> "FormalOracle":
        return self.make()


@dataclass(frozen=True, kw_only=True)
class Access:
    """An oracle. With only a name it is EX(c, D)."""

    name: str
    law: Callable[[Concept, Point, Choices], Law] | None = field(default=true_label, repr=False)
    """How `ex()` labels a point drawn from D. None if there is no `ex`."""
    offers: Mapping[str, Maker] = field(default_factory=dict, repr=False, hash=False)
    """What else a learner may ask for by name. A maker may be a `Query` or a `NoiseBound`."""
    parameters: tuple[str, ...] = ()
    """The names that an instance's `choices` may have."""
    objection: Callable[[Instance], str | None] = field(default=lambda instance: None, repr=False)
    """Why an instance is outside the oracle's promise; None if it is inside."""
    hard_choices: Callable[[Instance], Mapping[str, Mapping[str, Any]]] = field(
        default=lambda instance: {"no choices": {}}, repr=False
    )
    """A few choices for a refuter to try on this target and distribution, each with a name."""
    noise: Callable[[Fraction, FlipRates], Mapping[str, Any] | None] = field(
        default=lambda bound, rates: None, repr=False
    )
    """Its family of noise: the choices that give these rates under this bound, if any do."""
    exact_answers: Mapping[str, Any] | None = field(default=None, repr=False, hash=False)
    """The choices under which its queries are answered without error, if it may err."""
    formula: Callable[[], "FormalOracle"] | None = field(default=None, repr=False, compare=False)
    """Its meaning in the logic. A copy with another law, offer, parameter or objection loses it."""

    def __post_init__(self) -> None:
        for name in self.offers:
            if name in STANDARD_INPUTS or not name.isidentifier():
                raise ValueError(f"{self.name} cannot offer an input by the name {name!r}")
        described = (self.law, dict(self.offers), self.parameters, self.objection)
        if isinstance(self.formula, _Formula):
            if self.formula.describes != described:
                object.__setattr__(self, "formula", None)
        elif callable(self.formula):
            object.__setattr__(self, "formula", _Formula(self.formula, described))
        elif self.formula is not None:
            raise TypeError(f"the formula of {self.name} must be a function of no arguments")

    @property
    def sides(self) -> dict[str, int]:
        """The offers that are `PointsLabelled`, each with its label."""
        offers = self.offers.items()
        return {name: make.label for name, make in offers if isinstance(make, PointsLabelled)}

    def refusal(self, instance: Instance) -> str | None:
        """Why a definition with this oracle asks nothing on this instance; None if it does ask."""
        for name in instance.choices:
            if name not in self.parameters:
                return f"the oracle {self.name} has no parameter `{name}`"
        if objection := self.objection(instance):
            return objection
        for name, label in self.sides.items():
            if not PointsLabelled(label).weights(instance):
                return f"`{name}` has no point to draw: none has the label {label}"
        if self._withholds_nearly_all(instance):
            return (
                f"the oracle {self.name} withholds all examples under this distribution, or nearly"
            )
        return None

    def hard_instances(self, instance: Instance) -> dict[str, Instance]:
        """The instance under each hard choice that is admitted, by the name of the choice."""
        named = self.hard_choices(instance).items()
        chosen = {name: instance.choosing(choices) for name, choices in named}
        return {name: each for name, each in chosen.items() if self.refusal(each) is None}

    def chances(self, instance: Instance, point: Point) -> dict[int, Fraction]:
        """The chance that the oracle reports each label at a point. Chances of 0 are left out."""
        if self.law is None:
            raise ValueError(f"the oracle {self.name} gives no examples")
        law = self.law(instance.target, point, instance.choices)
        if not isinstance(law, Mapping):
            raise TypeError(f"a law maps labels to chances, as {{1: 1}} does, and {law!r} does not")
        chances = {as_label(label): probability(chance) for label, chance in law.items()}
        if sum(chances.values()) > 1:
            raise ValueError(f"the chances of the labels at {point} sum to over 1: {law}")
        return {label: chance for label, chance in chances.items() if chance}

    def examples(self, instance: Instance) -> dict[Example, Fraction] | None:
        """The exact law of one call of `ex`; None if there is no `ex`, or D cannot be listed."""
        if self.law is None or (atoms := instance.distribution.atoms()) is None:
            return None
        masses = {
            Example(point, label): mass * chance
            for point, mass in atoms.items()
            for label, chance in self.chances(instance, point).items()
        }
        total = sum(masses.values())
        return {example: mass / total for example, mass in masses.items()}

    def draws(self, instance: Instance, rng: Generator) -> Iterator[Example]:
        """Independent calls of `ex`, without end. A withheld example is drawn again."""
        below, withheld = exact_integers(rng), 0
        counts = functools.lru_cache(4096)(lambda point: _as_counts(self.chances(instance, point)))
        for point in instance.distribution.draws(rng):
            zero, reported, total = counts(tuple(point))
            draw = below(total)
            withheld = 0 if draw < reported else withheld + 1
            if not withheld:
                yield Example(point, int(draw >= zero))
            elif withheld == LIST_AFTER and (examples := self.examples(instance)):
                listed = FiniteDistribution({(*x, y): mass for (x, y), mass in examples.items()})
                yield from (Example(row[:-1], int(row[-1])) for row in listed.draws(rng))
            elif withheld == GIVE_UP_AFTER:
                raise ValueError(
                    f"the oracle {self.name} withheld {withheld:,} examples in a row; "
                    "take a distribution under which it answers more often"
                )

    def _withholds_nearly_all(self, instance: Instance) -> bool:
        if self.law is None or self.law is true_label:
            return False
        rng = default_rng(0)
        points, below = instance.distribution.draws(rng), exact_integers(rng)
        laws = (
            _as_counts(self.chances(instance, x)) for x in itertools.islice(points, PILOT_DRAWS)
        )
        reports = (True for _, reported, total in laws if below(total) < reported)
        if sum(itertools.islice(reports, FEWEST_REPORTED)) == FEWEST_REPORTED:
            return False
        return not self.examples(instance)


def _as_counts(chances: Mapping[int, Fraction]) -> tuple[int, int, int]:
    """The chances as whole numbers: of label 0, of any label, and their common denominator."""
    zero, reported = chances.get(0, Fraction(0)), sum(chances.values(), Fraction(0))
    total = math.lcm(zero.denominator, reported.denominator)
    return int(zero * total), int(reported * total), total


EX = Access(name="ex", formula=lazily("pacspec.logic.pac:PLAIN_EXAMPLES"))
"""The usual oracle EX(c, D): it draws a point from D, and labels it by the target."""
