"""Oracles that answer questions: membership queries and statistical queries.

Source: Lecture 11: Computational Learning Theory, which names them.
"""

import math
from collections.abc import Callable
from fractions import Fraction

from numpy.random import Generator

from pacspec.model.concepts import label_of
from pacspec.model.instances import Instance
from pacspec.model.numbers import Number, exact, positive_fraction
from pacspec.model.spaces import Point, as_point
from pacspec.oracles.access import EX, Access, Query, lazily

Statistic = Callable[[Point, int], Number]
"""A function of a point and its label, 0 or 1, with values in [−1, 1]."""

MembershipOracle = Callable[[Point], int]
StatisticalOracle = Callable[[Statistic, Number], Number]
Adversary = Callable[[Fraction, Fraction, Generator], Number]
"""Chooses the answer to a statistical query, given the true expectation and the tolerance."""

ADVERSARIES: dict[str, Adversary] = {
    "high": lambda truth, tolerance, rng: truth + tolerance,
    "low": lambda truth, tolerance, rng: truth - tolerance,
    "towards-zero": lambda truth, tolerance, rng: truth - max(-tolerance, min(tolerance, truth)),
    "either-end": lambda truth, tolerance, rng: truth + tolerance * (2 * int(rng.integers(2)) - 1),
    "exact": lambda truth, tolerance, rng: truth,
}


def _membership_oracle(instance: Instance, rng: Generator) -> MembershipOracle:
    space = instance.concepts.space(instance.n)

    def mq(point: Point) -> int:
        """c(x), at any point of the instance space."""
        point = as_point(point)
        if point not in space:
            raise ValueError(f"the membership query {point} is not in {space}")
        return label_of(instance.target, point)

    return mq


def _statistical_oracle(instance: Instance, rng: Generator) -> StatisticalOracle:
    examples, chosen = EX.examples(instance), instance.choices["adversary"]
    if examples is None:
        raise ValueError(_unanswerable(instance))
    adversary = chosen if callable(chosen) else ADVERSARIES[chosen]

    def sq(query: Statistic, tolerance: Number) -> Number:
        """E[query(x, c(x))], to within the tolerance."""
        slack = positive_fraction("the tolerance", tolerance)
        truth = sum((mass * _value(query, *each) for each, mass in examples.items()), Fraction(0))
        answer = exact("an answer", adversary(truth, slack, rng))
        if abs(answer - truth) > slack:
            raise ValueError(f"the adversary answered {answer}, not within {slack} of {truth}")
        floats = (float(answer), math.nextafter(answer, math.inf if answer < truth else -math.inf))
        return next((each for each in floats if abs(Fraction(each) - truth) <= slack), answer)

    return sq


def _value(query: Statistic, point: Point, label: int) -> Fraction:
    value = exact("the value of a query", query(point, label))
    if not -1 <= value <= 1:
        raise ValueError(f"a query has values in [−1, 1], but gave {float(value):g} at {point}")
    return value


def _unanswerable(instance: Instance) -> str | None:
    adversary = instance.choices["adversary"]
    if not callable(adversary) and adversary not in ADVERSARIES:
        return f"an adversary is a function or one of {', '.join(ADVERSARIES)}, not {adversary!r}"
    if instance.distribution.atoms() is None:
        return "statistical queries are answered only where the support can be listed"
    return None


MQ = Access(
    name="mq",
    offers={"mq": Query(_membership_oracle, takes={"x": "point"}, gives_label=True)},
    formula=lazily("pacspec.logic.queries:MQ"),
)
"""Examples, and membership queries: `mq(x)` is the label of any point."""

SQ = Access(
    name="sq",
    law=None,
    offers={
        "sq": Query(_statistical_oracle, takes={"query": "statistic", "tolerance": "tolerance"})
    },
    exact_answers={"adversary": "exact"},
    parameters=("adversary",),
    objection=_unanswerable,
    hard_choices=lambda instance: {f"answers {name}": {"adversary": name} for name in ADVERSARIES},
    formula=lazily("pacspec.logic.queries:SQ"),
)
"""Statistical queries: `sq(query, tolerance)` is the mean of `query(x, y)`, to that tolerance."""
