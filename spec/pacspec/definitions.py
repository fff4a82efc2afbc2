"""The five definitions of PAC learning, as values that differ in a few named fields.

A definition speaks of every instance, which no run can establish. Called on a learner and one
instance, it says whether the guarantee holds there. `pacspec.logic.pac` reads the same fields to
state it for all instances. `pacspec.efficiency` reads the fields about polynomials.

Sources: Introduction to the PAC Learning Framework, Definitions 1, 3 and 8; Lecture 11:
Computational Learning Theory, "Attempt 1" and "Attempt II".
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from pacspec.model.concept_classes import ConceptClass
from pacspec.model.concepts import Concept
from pacspec.model.distributions import Distribution, have_same_law
from pacspec.model.error import check_concept
from pacspec.model.estimates import Estimate, is_at_most, risk_of
from pacspec.model.guarantees import PROBABLY_CORRECT, Guarantee, Quantity, names_asked, value_of
from pacspec.model.instances import Instance, exact_error
from pacspec.model.learners import Learner
from pacspec.model.numbers import Number, decimal_text, exact, whole_number
from pacspec.model.runs import Loss, exact_behaviour, sampled_behaviour, scored_behaviour
from pacspec.model.spaces import InstanceSpace
from pacspec.oracles.access import EX, STANDARD_INPUTS, Access

if TYPE_CHECKING:
    from pacspec.logic.pac import FormalLoss

VARIABLES = ("n", "size", "1/epsilon", "1/delta")
"""What running time, or a number of oracle calls, may be polynomial in."""


class UndecidedError(Exception):
    """An undecided judgement was used as if it were True or False."""


@dataclass(frozen=True)
class Judgement:
    """Whether a learner keeps the guarantee on one instance.

    `in_class` says whether its hypotheses lay where they must; None if that could not be told.
    Beside an `Estimate` it speaks only of the hypotheses that the runs returned.
    """

    failure_probability: Fraction | Estimate
    delta: Fraction
    in_class: bool | None
    target_in_class: bool | None = True
    """None if the target may lie outside C. No failure on it can then be held against a learner."""
    guarantee: str | None = None
    """The name of any other guarantee than the usual. The first two fields are then its expected
    score and its level."""

    @property
    def holds(self) -> bool | None:
        """h ∈ H, and P[err(h) > ε] ≤ δ. None while that is undecided."""
        probably = is_at_most(self.failure_probability, self.delta)
        if probably is False or self.in_class is False:
            return False if self.target_in_class else None
        return probably and self.in_class

    def __bool__(self) -> bool:
        if self.holds is None:
            raise UndecidedError(str(self))
        return self.holds

    def __str__(self) -> str:
        verdict = {True: "holds on this instance", False: "fails", None: "undecided"}[self.holds]
        failure, digits = self.failure_probability, 4
        if isinstance(failure, Estimate):
            amount = str(failure)
        else:
            digits = _digits_to_tell_apart(failure, self.delta)
            amount = f"{decimal_text(failure, digits=digits)} (computed)"
        membership = {
            True: "",
            False: "; a hypothesis lies outside the class",
            None: "; a hypothesis could not be shown to lie in the class",
        }[self.in_class]
        if not self.target_in_class:
            membership += "; the target could not be shown to lie in the class"
        delta = decimal_text(self.delta, digits=digits)
        if self.guarantee is not None:
            figures = f"expected score {amount}, at most {delta} allowed"
            return f"{verdict}: {self.guarantee}; {figures}{membership}"
        return f"{verdict}: failure probability {amount}, δ = {delta}{membership}"

    __repr__ = __str__


def _digits_to_tell_apart(first: Fraction, second: Fraction) -> int:
    for digits in (4, 8, 20):
        if decimal_text(first, digits=digits) != decimal_text(second, digits=digits):
            return digits
    return 4


@dataclass(frozen=True)
class StatedLoss:
    """A loss together with its meaning in the logic, which `formula()` gives."""

    value: Loss
    _: KW_ONLY
    formula: Callable[[], "FormalLoss"]

    def __call__(self, hypothesis: Concept, instance: Instance) -> Fraction:
        return self.value(hypothesis, instance)


@dataclass(frozen=True, kw_only=True)
class Definition:
    """With probability at least 1 − δ, the learner returns a hypothesis of error at most ε."""

    name: str
    tells_size: bool
    """Whether the learner is told size(c). It is always told n, which an example shows."""
    proper: bool
    """Whether the hypothesis must lie in C itself, and not in some other class H."""
    parameters_below: Fraction | None
    """ε and δ are positive, and less than this."""
    time_polynomial_in: tuple[str, ...] = VARIABLES
    """What the time of an efficient learner is polynomial in."""
    calls_polynomial_in: tuple[str, ...] | None = None
    """The same for the oracle calls of any learner, efficient or not. None if they are free."""
    evaluatable: bool = False
    """Whether efficiency also demands that H is polynomially evaluatable."""
    oracle: Access = EX
    """What the learner may ask for. Its free choices are part of the instance."""
    loss: Loss | None = None
    """loss(h, instance) must be at most ε. None stands for err(h; c, D)."""
    distributions: Callable[[InstanceSpace, int], Iterable[Distribution]] | None = None
    """Given Xₙ and n, the only distributions that it speaks of. None stands for all."""
    epsilon: Quantity | None = None
    """A fixed ε, in n and the settings. The learner is not told it. None stands for every ε."""
    delta: Quantity | None = None
    """The same for δ."""
    samples: Quantity | None = None
    """The most examples that any run may draw. None if there is no limit."""
    guarantees: tuple[Guarantee, ...] = (PROBABLY_CORRECT,)
    """What the runs must achieve on each instance."""
    parameters: Mapping[str, Sequence[Number | str]] = field(default_factory=dict, hash=False)
    """Further numbers that the learner is told, each with the values to try when attacking one.
    An instance has them among its `choices`."""
    settings: Mapping[str, Quantity | None] = field(default_factory=dict, hash=False)
    """Named quantities in n, which the user of the definition may change. None has no default."""

    def __post_init__(self) -> None:
        if not isinstance(self.oracle, Access):
            raise TypeError(f"an oracle is an Access, such as RCN, and {self.oracle!r} is not")
        for name in (*self.time_polynomial_in, *(self.calls_polynomial_in or ())):
            if name not in VARIABLES:
                raise ValueError(f"a polynomial is in {', '.join(VARIABLES)}, not in {name!r}")
        object.__setattr__(self, "guarantees", tuple(self.guarantees))
        if not self.guarantees or not all(isinstance(x, Guarantee) for x in self.guarantees):
            raise TypeError("`guarantees` lists at least one Guarantee, and nothing else")
        if self.distributions is not None and not callable(self.distributions):
            raise TypeError("`distributions` is a function of (space, n) that lists distributions")
        self._check_names()

    def _check_names(self) -> None:
        """Refuse a name that is taken, and a function that asks for one that it cannot have."""
        taken = {*STANDARD_INPUTS, "instance", *self.oracle.offers, *self.oracle.parameters}
        for name in (*self.parameters, *self.settings):
            if name in taken or not name.isidentifier():
                raise ValueError(f"{self.name} cannot have a parameter or setting named {name!r}")
            taken.add(name)
        for name, values in self.parameters.items():
            if isinstance(values, str) or not isinstance(values, Sequence) or not values:
                raise TypeError(f'the parameter {name} takes a list of values, such as ["0.1"]')
        early = ["n", *self.settings]
        late = [*early, "epsilon", "delta", "size", "instance", *self.parameters]
        for what, asked, known in (
            *((name, names_asked(each), ["n"]) for name, each in self.settings.items()),
            *((name, names_asked(each), early) for name, each in self.fixed.items()),
            ("samples", names_asked(self.samples), late),
            *((repr(each.name), each.asks_for, late) for each in self.guarantees),
        ):
            if unknown := set(asked) - set(known):
                raise ValueError(
                    f"{what} asks for `{min(unknown)}`, but may ask only for {', '.join(known)}"
                )

    @property
    def fixed(self) -> dict[str, Quantity]:
        """Those of "epsilon" and "delta" that are fixed."""
        both = {"epsilon": self.epsilon, "delta": self.delta}
        return {name: each for name, each in both.items() if each is not None}

    @property
    def departures(self) -> list[str]:
        """The fields, besides `oracle` and `loss`, in which it differs from the PAC sentence."""
        differs = {
            "distributions": self.distributions is not None,
            **dict.fromkeys(self.fixed, True),
            "samples": self.samples is not None,
            "guarantees": self.guarantees != (PROBABLY_CORRECT,),
            "parameters": bool(self.parameters),
        }
        return [name for name, answer in differs.items() if answer]

    def given(self, **settings: Quantity) -> "Definition":
        """The same definition, with other values for some of its settings."""
        if unknown := settings.keys() - self.settings.keys():
            raise ValueError(f"the definition {self.name} has no setting `{min(unknown)}`")
        return replace(self, settings={**self.settings, **settings})

    def value_at(self, name: str, n: int) -> Fraction:
        """The value of a setting, or of a fixed "epsilon" or "delta", at this n."""
        if (quantity := {**self.settings, **self.fixed}[name]) is None:
            raise ValueError(f"{self.name} needs `{name}`; use its `given({name}=...)`")
        return value_of(name, quantity, lambda x: n if x == "n" else self.value_at(x, n))

    def lookup(self, instance: Instance) -> Callable[[str], Any]:
        """The value on this instance of each name that a score, a level or `samples` may use."""

        def value(name: str) -> Any:
            if name in self.settings:
                return self.value_at(name, instance.n)
            if name in self.parameters:
                return instance.choices[name]
            return instance if name == "instance" else getattr(instance, name)

        return value

    def fixing(self, instance: Instance) -> Instance:
        """The instance at the ε and δ that are fixed, where those are positive."""
        values = {name: self.value_at(name, instance.n) for name in self.fixed}
        if not values or min(values.values()) <= 0:
            return instance
        own = {"epsilon": instance.epsilon, "delta": instance.delta}
        return instance.with_parameters(**own | values)

    def for_oracle(self, instance: Instance) -> Instance:
        """The instance with the oracle's choices only, and none of the `parameters`."""
        if not self.parameters:
            return instance
        choices = instance.choices.items()
        return instance.choosing({k: v for k, v in choices if k not in self.parameters})

    def admits(self, instance: Instance) -> bool:
        """Whether the definition asks anything on this instance."""
        return self.refusal(instance) is None

    def refusal(self, instance: Instance) -> str | None:
        """Why the definition asks nothing on this instance; None if it does ask."""
        n, limit = instance.n, self.parameters_below
        for name in self.fixed:
            if (value := self.value_at(name, n)) != getattr(instance, name):
                return f"{self.name} fixes {name} at {decimal_text(value)} for n = {n}"
        if limit is not None and max(instance.epsilon, instance.delta) >= limit:
            return (
                f"{self.name} takes epsilon and delta below {limit}, "
                f"not {decimal_text(instance.epsilon)} and {decimal_text(instance.delta)}"
            )
        if missing := sorted(self.parameters.keys() - instance.choices.keys()):
            return f'{self.name} needs an instance with choices={{"{missing[0]}": ...}}'
        if self.distributions is not None:
            family = self.distributions(instance.concepts.space(n), n)
            if not any(have_same_law(instance.distribution, each) for each in family):
                return f"the distribution is none of those that {self.name} speaks of"
        return self.oracle.refusal(self.for_oracle(instance))

    def require_admitted(self, instance: Instance) -> None:
        """Refuse an instance of which the definition asks nothing."""
        if refusal := self.refusal(instance):
            raise ValueError(refusal)

    def error_of(self, hypothesis: Concept, instance: Instance) -> Fraction:
        """What must be at most ε: err(h; c, D), or the definition's own loss. It is exact."""
        if self.loss is None:
            return exact_error(hypothesis, instance)
        check_concept("hypothesis", hypothesis, instance.n)
        return exact("a loss", self.loss(hypothesis, instance))

    def __call__(
        self,
        learner: Learner,
        instance: Instance,
        *,
        hypotheses: ConceptClass | None = None,
        trials: int | None = None,
        confidence: float = 0.999,
        seed: int = 0,
    ) -> Judgement:
        """Judge the learner on one instance, with H = `hypotheses`, or any H if there is none.

        `trials`, `confidence` and `seed` matter only where the failure probability is estimated.
        A fixed ε or δ replaces the instance's. Of several guarantees, the worst kept is reported.
        """
        trials = None if trials is None else whole_number("trials", trials)
        risk_of(confidence)
        instance = self.fixing(instance)
        self.require_admitted(instance)
        if self.proper:
            if hypotheses not in (None, instance.concepts):
                raise ValueError(f"{self.name} is proper: its hypotheses are the class itself")
            hypotheses = instance.concepts
        demands = [*self.guarantees, *self._within_samples(instance)]
        # Each guarantee that is estimated takes its share of the risk.
        shared = 1 - (1 - confidence) / len(demands) if len(demands) > 1 else confidence
        options: dict[str, Any] = {"trials": trials, "confidence": shared, "seed": seed}

        def judge(guarantee: Guarantee) -> Judgement:
            level = value_of("a level", guarantee.level, self.lookup(instance))
            if is_usual := guarantee == PROBABLY_CORRECT:
                behaviour = (
                    not self.fixed
                    and exact_behaviour(
                        learner, instance, hypotheses, oracle=self.oracle, loss=self.error_of
                    )
                ) or sampled_behaviour(self, learner, instance, hypotheses, **options)
            else:
                behaviour = scored_behaviour(
                    self, guarantee, learner, instance, hypotheses, **options
                )
            return Judgement(
                behaviour.failure_probability,
                level,
                behaviour.in_class,
                instance.target_in_class,
                None if is_usual else guarantee.name,
            )

        return min(map(judge, demands), key=lambda each: [False, None, True].index(each.holds))

    def _within_samples(self, instance: Instance) -> list[Guarantee]:
        if self.samples is None:
            return []
        most = math.ceil(value_of("samples", self.samples, self.lookup(instance)))
        return [Guarantee(name=f"at most {most:,} examples", score=lambda run: run.draws > most)]


_PARAMETERS = ("1/epsilon", "1/delta")

TAKE_1 = Definition(
    name="take-1",
    tells_size=False,
    proper=True,
    parameters_below=Fraction(1, 2),
    time_polynomial_in=_PARAMETERS,
)
"""Definition 1 of the notes: the learner is not told size(c), and must be proper."""
TAKE_2 = replace(TAKE_1, name="take-2", tells_size=True, time_polynomial_in=VARIABLES)
"""Definition 3 of the notes: the learner is told size(c), and must be proper."""
FINAL = replace(TAKE_2, name="final", proper=False, evaluatable=True)
"""Definition 8 of the notes: the learner is told size(c), and need not be proper."""
SLIDES_1 = Definition(
    name="slides-1",
    tells_size=False,
    proper=False,
    parameters_below=None,
    time_polynomial_in=_PARAMETERS,
    calls_polynomial_in=_PARAMETERS,
)
"""The slides' first attempt: the learner is not told size(c), and need not be proper."""
SLIDES_2 = replace(
    SLIDES_1,
    name="slides-2",
    tells_size=True,
    time_polynomial_in=VARIABLES,
    calls_polynomial_in=VARIABLES,
)
"""The slides' second attempt: the learner is told size(c), and need not be proper."""

DEFINITIONS = {each.name: each for each in (TAKE_1, TAKE_2, FINAL, SLIDES_1, SLIDES_2)}
