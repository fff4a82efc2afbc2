"""Oracles that flip labels or withhold examples. Error is still measured against c, under all of D.

Source: Lecture 11: Computational Learning Theory, which names them.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from pacspec.model.concepts import Concept, label_of
from pacspec.model.distributions import Distribution
from pacspec.model.instances import Choices, Instance
from pacspec.model.numbers import Number, exact, float_at_least, float_at_most, probability
from pacspec.model.spaces import Point
from pacspec.oracles.access import Access, Law, Maker, NoiseBound, lazily

HALF, FIFTH = Fraction(1, 2), Fraction(1, 5)
MOST_DENOMINATOR = 1000
"""Of Tsybakov's α, since the exact test raises fractions to powers about this high."""

Rates = Number | str | Mapping[Any, Number | str] | Callable[[Point], Number | str]
"""One rate for all points, a table in which a missing point has rate 0, or a function."""


def rate_at(rates: Rates, point: Point) -> Fraction:
    """η(x), the chance that the label of this point is flipped."""
    if isinstance(rates, Mapping):
        return probability(rates.get(tuple(point), 0))
    return probability(rates(point) if callable(rates) else rates)


def _flipped(target: Concept, point: Point, rate: Fraction) -> Law:
    label = label_of(target, point)
    return {label: 1 - rate, 1 - label: rate}


def _bounded(target: Concept, point: Point, choices: Choices) -> Law:
    rate = rate_at(choices.get("rate", choices["eta"]), point)
    if rate > choices["eta"]:
        raise ValueError(f"the rate at {point} is {rate}, over the bound eta = {choices['eta']}")
    return _flipped(target, point, rate)


def _told(name: str, rounded: Callable[[Fraction], Number]) -> Maker:
    """Tell the learner a parameter as a float, rounded to the side where the promise holds."""
    return lambda instance, rng: rounded(instance.choices[name])


def _past_the_bound(instance: Instance) -> str | None:
    eta = probability(instance.choices["eta"])
    if eta >= HALF:
        return f"the bound eta must be below 1/2, not {eta}"
    rates, distribution = instance.choices.get("rate", eta), instance.distribution
    listed = None if isinstance(rates, Fraction) else distribution.atoms()
    for point in listed or distribution.probes():
        if (rate := rate_at(rates, point)) > eta:
            return f"the rate at {point} is {rate}, over the bound eta = {eta}"
    return None


def _not_one_rate(instance: Instance) -> str | None:
    if not isinstance(instance.choices.get("rate", HALF), Fraction):
        return "random classification noise has one rate for all points"
    return _past_the_bound(instance)


def _on_label(instance: Instance, label: int, rate: Fraction) -> Rates:
    return lambda point: rate if label_of(instance.target, point) == label else 0


RCN = Access(
    name="rcn",
    law=_bounded,
    offers={"eta": NoiseBound(_told("eta", float_at_least))},
    parameters=("eta", "rate"),
    objection=_not_one_rate,
    formula=lazily("pacspec.logic.noise:RCN"),
    noise=lambda bound, rates: {"eta": bound, "rate": rates},
    hard_choices=lambda instance: {
        "rate 1/5, at the bound": {"eta": FIFTH},
        "rate 0, under the bound 1/5": {"eta": FIFTH, "rate": 0},
        "rate 1/3, at the bound": {"eta": "1/3"},
    },
)
"""Random classification noise: all labels are flipped at one rate, which is at most `eta`."""

MASSART = replace(
    RCN,
    name="massart",
    objection=_past_the_bound,
    formula=lazily("pacspec.logic.noise:MASSART"),
    hard_choices=lambda instance: {
        "rate 1/5 everywhere": {"eta": FIFTH},
        "rate 1/5 on negatives only": {"eta": FIFTH, "rate": _on_label(instance, 0, FIFTH)},
        "rate 1/5 on positives only": {"eta": FIFTH, "rate": _on_label(instance, 1, FIFTH)},
        "rate 0, under the bound 1/5": {"eta": FIFTH, "rate": 0},
    },
)
"""Massart noise: each point has its own rate of flipped labels, which is at most `eta`."""


def meets_tsybakov(
    distribution: Distribution, rate: Rates, *, alpha: Number | str, constant: Number | str
) -> bool:
    """η(x) ≤ ½, and P[η(x) ≥ ½ − t] ≤ constant · t^(α/(1 − α)) for all t in (0, ½]. Exact.

    The left side only rises where t is a point's margin ½ − η(x), so those values of t suffice.
    """
    order, factor = exact("alpha", alpha), exact("the constant", constant)
    if not 0 < order < 1 or factor <= 0 or order.denominator > MOST_DENOMINATOR:
        raise ValueError(
            'alpha is a short fraction in (0, 1), such as "0.7", and the constant is positive; '
            f"not {alpha} and {constant}"
        )
    if (atoms := distribution.atoms()) is None:
        raise ValueError("Tsybakov's condition is checked only where the support can be listed")
    power, root = (order / (1 - order)).as_integer_ratio()
    within = Fraction(0)
    for margin, mass in sorted((HALF - rate_at(rate, x), mass) for x, mass in atoms.items()):
        within += mass
        if margin <= 0 or (within / factor) ** root > margin**power:
            return False
    return True


def _not_tsybakov(instance: Instance) -> str | None:
    if instance.distribution.atoms() is None:
        return "Tsybakov's condition is checked only where the support can be listed"
    rate, alpha, constant = (instance.choices[name] for name in ("rate", "alpha", "constant"))
    if meets_tsybakov(instance.distribution, rate, alpha=alpha, constant=constant):
        return None
    return f"the rates break Tsybakov's condition at alpha = {alpha}, constant = {constant}"


def _hard_tsybakov(instance: Instance) -> dict[str, dict[str, Any]]:
    """At α = ½ and constant 4, the points of margin up to t may weigh 4t."""
    atoms = instance.distribution.atoms() or {}
    noisiest, within = {}, Fraction(0)
    for point in sorted(atoms, key=atoms.__getitem__):
        within += atoms[point]
        noisiest[point] = HALF - within / 4
    rates = {
        "rate 1/4 everywhere": HALF / 2,
        "the lightest points as noisy as they may be": noisiest,
        "rate 1/4 on negatives only": _on_label(instance, 0, HALF / 2),
        "rate 1/4 on positives only": _on_label(instance, 1, HALF / 2),
    }
    return {name: {"alpha": HALF, "constant": 4, "rate": rate} for name, rate in rates.items()}


TSYBAKOV = Access(
    name="tsybakov",
    law=lambda target, point, choices: _flipped(target, point, rate_at(choices["rate"], point)),
    offers={"alpha": _told("alpha", float_at_most), "constant": _told("constant", float_at_least)},
    parameters=("alpha", "constant", "rate"),
    objection=_not_tsybakov,
    formula=lazily("pacspec.logic.noise:TSYBAKOV"),
    # Rates of at most ½ − 1/constant meet the condition at α = ½.
    noise=lambda bound, rates: {"alpha": HALF, "constant": 1 / (HALF - bound), "rate": rates},
    hard_choices=_hard_tsybakov,
)
"""Tsybakov noise: each point has its own rate of flipped labels, which is seldom near ½."""


def _only(name: str, label: int, formula: str) -> Access:
    """The oracle that draws from D conditioned on a label. If that has mass 0, nothing is asked."""

    def law(target: Concept, point: Point, choices: Choices) -> Law:
        return {label: 1} if label_of(target, point) == label else {}

    return Access(name=name, law=law, formula=lazily(formula))


POSITIVE_ONLY = _only("positive-only", 1, "pacspec.logic.noise:POSITIVE_ONLY")
"""The oracle that draws from D conditioned on the label 1."""
NEGATIVE_ONLY = _only("negative-only", 0, "pacspec.logic.noise:NEGATIVE_ONLY")
"""The oracle that draws from D conditioned on the label 0."""
