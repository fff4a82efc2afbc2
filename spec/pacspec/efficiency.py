"""Efficiency: counted oracle calls and steps, compared with a declared polynomial.

"Polynomial" speaks of all sizes, so no run establishes it or refutes it. A run can refute the
polynomial that was declared. Whether the hypothesis is any good is the definition's own question.

Sources: Introduction to the PAC Learning Framework, Definitions 1, 3, 7 and 8, and Remark 9;
Lecture 11: Computational Learning Theory, "Attempt 1" and "Attempt II".
"""

import itertools
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Literal, cast

import sympy
from numpy.random import Generator, default_rng

from pacspec._compute.polynomials import SIZE, Polynomial
from pacspec.definitions import FINAL, Definition, UndecidedError
from pacspec.model.concepts import Concept, as_label
from pacspec.model.instances import Instance
from pacspec.model.learners import Learner, with_inputs
from pacspec.model.numbers import decimal_text, whole_number
from pacspec.model.runs import check_hypothesis, inputs_offered
from pacspec.model.spaces import Point, as_point
from pacspec.steps import OutOfStepsError, as_one_step, count_steps, counted_coins

__all__ = [
    "SIZE",
    "CostReport",
    "Declaration",
    "Evaluation",
    "Verdict",
    "judge_calls",
    "judge_efficiency",
    "judge_evaluation",
]

EVALUATION_POINTS = 8
"""A learner's hypothesis is evaluated at this many newly drawn points."""


@dataclass(frozen=True, kw_only=True)
class Evaluation:
    """A hypothesis class declares that h(x) takes at most `steps`, in n and size(h)."""

    steps: sympy.Expr | int
    size: Callable[[Any], int]
    """size(h) of the hypothesis as it is stored, and not of its shortest equivalent."""

    def __post_init__(self) -> None:
        Polynomial(self.steps).require_only(("n", "size"), "evaluation must be")


@dataclass(frozen=True, kw_only=True)
class Declaration:
    """The most steps and oracle calls of a learner's run, and the cost of evaluating its h."""

    steps: sympy.Expr | int
    calls: sympy.Expr | int | None = None
    """By default `steps`, since a call is a step."""
    evaluation: Evaluation | None = None

    def __post_init__(self) -> None:
        Polynomial(self.steps)
        if self.calls is not None:
            Polynomial(self.calls)


@dataclass(frozen=True)
class CostReport:
    """How counted runs compare with a polynomial. No outcome is a proof, or has a truth value."""

    outcome: Literal["exceeds", "within", "not measurable"]
    n: int
    """The first n with that outcome; for "within", the largest that was run."""
    detail: str = ""

    def __bool__(self) -> bool:
        raise UndecidedError(f"a count proves nothing about all sizes; read `outcome` ({self})")

    def __str__(self) -> str:
        opening = {
            "exceeds": "exceeds its declared polynomial at",
            "within": "within its declared polynomial up to",
            "not measurable": "not measurable at",
        }[self.outcome]
        return f"{opening} n={self.n}: {self.detail}"

    __repr__ = __str__


Verdict = CostReport
"""Another name for `CostReport`, which the first release used."""


def judge_efficiency(
    learner: Learner,
    declared: Declaration,
    instances: Iterable[Instance],
    *,
    definition: Definition = FINAL,
    seed: int = 0,
) -> CostReport:
    """Check the definition's clause "efficiently", on one run for each instance."""
    steps = Polynomial(declared.steps)
    steps.require_only(definition.time_polynomial_in, f"{definition.name} demands time")
    evaluation = declared.evaluation if definition.evaluatable else None
    if definition.evaluatable and evaluation is None:
        raise ValueError(f"{definition.name} demands evaluatable hypotheses; declare `evaluation`")

    def judge(work: Callable[[], Any], instance: Instance, rng: Generator) -> CostReport:
        limit = _limit(steps, instance)
        try:
            counted = count_steps(work, limit=limit)
        except OutOfStepsError:
            return _exceeds(instance, f"{limit:,} steps")
        check_hypothesis(counted.value)
        reports = [_within_if_counted(instance.n, "the learner", counted.native)]
        if evaluation is not None:
            points = itertools.islice(instance.distribution.draws(rng), EVALUATION_POINTS)
            reports.append(judge_evaluation(evaluation, ((counted.value, x) for x in points)))
        return _worst(reports, "")

    calls = declared.steps if declared.calls is None else declared.calls
    return _judge_runs(judge, learner, calls, instances, definition, seed)


def judge_calls(
    learner: Learner,
    calls: sympy.Expr | int,
    instances: Iterable[Instance],
    *,
    definition: Definition,
    seed: int = 0,
) -> CostReport:
    """Check that oracle calls are polynomial, as the slides demand of even a slow learner."""
    if definition.calls_polynomial_in is None:
        raise ValueError(f"{definition.name} limits the oracle calls of efficient learners only")

    def judge(work: Callable[[], Any], instance: Instance, rng: Generator) -> CostReport:
        check_hypothesis(work())
        return CostReport("within", instance.n)

    return _judge_runs(judge, learner, calls, instances, definition, seed)


def judge_evaluation(declared: Evaluation, cases: Iterable[tuple[Concept, Point]]) -> CostReport:
    """Check Definition 7, that h(x) takes polynomially many steps, on the given pairs (h, x)."""
    polynomial = Polynomial(declared.steps)

    def judge(hypothesis: Concept, point: Point) -> CostReport:
        n, size = len(point), max(1, whole_number("size(h)", declared.size(hypothesis), least=0))
        limit = polynomial.at({"n": n, "size": size}.__getitem__)
        try:
            counted = count_steps(lambda: hypothesis(point), limit=limit)
        except OutOfStepsError:
            return CostReport("exceeds", n, f"over {limit:,} steps to evaluate h, of size {size:,}")
        as_label(counted.value)
        return _within_if_counted(n, "the hypothesis", counted.native)

    pairs = sorted(((h, as_point(x)) for h, x in cases), key=lambda pair: len(pair[1]))
    return _worst(itertools.starmap(judge, pairs), _plural(len(pairs), "evaluation"))


def _judge_runs(
    judge: Callable[[Callable[[], Any], Instance, Generator], CostReport],
    learner: Learner,
    calls: sympy.Expr | int,
    instances: Iterable[Instance],
    definition: Definition,
    seed: int,
) -> CostReport:
    """Let `judge` run the learner on each instance, easiest first, with its calls limited."""
    polynomial, allowed = Polynomial(calls), definition.calls_polynomial_in
    allowed = definition.time_polynomial_in if allowed is None else allowed
    polynomial.require_only(allowed, f"{definition.name} demands oracle calls")
    if others := [each for each in definition.departures if each != "distributions"]:
        raise ValueError(f"efficiency is not measured under a definition with its own {others[0]}")
    if definition.oracle.offers or definition.oracle.law is None:
        raise ValueError(
            f"efficiency under the oracle {definition.oracle.name} is not measured: only calls of "
            "`ex` are counted, and a polynomial cannot mention a tolerance or a bound on noise"
        )

    def run(instance: Instance, rng: Generator) -> CostReport:
        inputs = inputs_offered(
            instance, rng, tells_size=definition.tells_size, oracle=definition.oracle
        )
        oracle, coins = (cast(Any, inputs[name]()) for name in ("ex", "rng"))
        limit, drawn = _limit(polynomial, instance), 0

        def draw() -> Any:
            nonlocal drawn
            if (drawn := drawn + 1) > limit:
                raise OutOfStepsError(f"more than {limit} oracle calls")
            return oracle()

        inputs |= {"ex": lambda: as_one_step(draw), "rng": lambda: counted_coins(coins)}
        try:
            report = judge(with_inputs(learner, inputs), instance, rng)
        except (OutOfStepsError, Exception):
            if drawn <= limit:  # Otherwise the error is the result of stopping the learner.
                raise
        return report if drawn <= limit else _exceeds(instance, f"{limit:,} oracle calls")

    ordered = sorted(instances, key=lambda each: (each.n, -each.epsilon, -each.delta))
    for instance in ordered:
        definition.require_admitted(instance)
    epsilon = decimal_text(min((each.epsilon for each in ordered), default=0))
    delta = decimal_text(min((each.delta for each in ordered), default=0))
    scope = f"{_plural(len(ordered), 'run')}, with ε down to {epsilon} and δ down to {delta}"
    return _worst(map(run, ordered, default_rng(seed).spawn(len(ordered))), scope)


def _worst(reports: Iterable[CostReport], scope: str) -> CostReport:
    """The first "exceeds", which stands despite uncounted work; else the first "not measurable"."""
    earlier = []
    for report in reports:
        if report.outcome == "exceeds":
            return report
        earlier.append(report)
    if not earlier:
        raise ValueError("there is nothing to run, so nothing to count")
    uncounted = (report for report in earlier if report.outcome == "not measurable")
    return next(uncounted, CostReport("within", earlier[-1].n, f"{scope}; not a proof"))


def _limit(polynomial: Polynomial, instance: Instance) -> int:
    inverses = {"1/epsilon": 1 / instance.epsilon, "1/delta": 1 / instance.delta}
    return polynomial.at(lambda name: inverses.get(name) or getattr(instance, name))


def _exceeds(instance: Instance, limit: str) -> CostReport:
    epsilon, delta = decimal_text(instance.epsilon), decimal_text(instance.delta)
    return CostReport("exceeds", instance.n, f"over {limit} at ε = {epsilon}, δ = {delta}")


def _within_if_counted(n: int, worker: str, native: str | None) -> CostReport:
    if native is None:
        return CostReport("within", n)
    return CostReport("not measurable", n, f"{worker} does uncounted work, in {native}")


def _plural(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"
