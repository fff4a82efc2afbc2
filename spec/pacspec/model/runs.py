"""What a learner does on one instance: how often it fails, and whether it stays in its class.

Both are exact for a streaming learner on a small finite instance. Any other learner is run
repeatedly, each time with fresh examples and fresh coins.
"""

import functools
import itertools
import math
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from numpy.random import Generator, default_rng

from pacspec._compute.outputs import output_distribution
from pacspec.model.concept_classes import ConceptClass
from pacspec.model.concepts import Concept, Example
from pacspec.model.error import error_is_at_most
from pacspec.model.estimates import Estimate, interval, risk_of
from pacspec.model.guarantees import Answer, Guarantee, Output, Run, value_of
from pacspec.model.instances import Instance, exact_error
from pacspec.model.learners import Learner, StreamingLearner, with_inputs
from pacspec.model.numbers import exact_integers, float_at_most
from pacspec.model.spaces import Point
from pacspec.oracles.access import EX, Access, true_label
from pacspec.oracles.examples import ExampleOracle, oracle_of

if TYPE_CHECKING:
    from pacspec.definitions import Definition

Loss = Callable[[Concept, Instance], Fraction]
"""A hypothesis's loss on an instance, exactly. A definition demands that it is at most ε."""

FEWEST_TRIALS, MOST_TRIALS = 500, 20_000
"""The range of the default number of runs."""

PATIENCE, MOST_SECONDS = 5, 300
"""After 5 s of CPU time, the default runs are given up if they are on course to pass 300 s."""


@dataclass(frozen=True)
class Behaviour:
    """P[err(h) > ε], and whether every h lay in the hypothesis class (None: could not tell)."""

    failure_probability: Fraction | Estimate
    in_class: bool | None


def exact_behaviour(
    learner: Learner,
    instance: Instance,
    hypotheses: ConceptClass | None,
    *,
    oracle: Access = EX,
    loss: Loss = exact_error,
) -> Behaviour | None:
    """Sum over every hypothesis that the learner may return; None if they cannot be listed."""
    # A subclass may run otherwise than its three functions say.
    if type(learner) is not StreamingLearner:
        return None
    if (examples := oracle.examples(instance)) is None:
        return None
    membership = set()

    def fails(hypothesis: Concept) -> bool:
        error = loss(hypothesis, instance)
        membership.add(_lies_in(hypotheses, hypothesis, instance.n))
        return error > instance.epsilon

    epsilon, delta = float_at_most(instance.epsilon), float_at_most(instance.delta)
    m = learner.examples_wanted(instance.n, epsilon, delta)
    outputs = output_distribution(learner, examples, instance.n, m, view=fails)
    if outputs is None:
        return None
    return Behaviour(dict(outputs).get(True, Fraction(0)), _all(membership))


def sampled_behaviour(
    definition: "Definition",
    learner: Learner,
    instance: Instance,
    hypotheses: ConceptClass | None,
    *,
    trials: int | None,
    confidence: float,
    seed: int,
) -> Behaviour:
    """Run the learner `trials` times, or by default as often as δ needs, if time allows.

    Half of the risk 1 − confidence goes to the interval, and half is shared among the runs whose
    error is itself an estimate. A run whose error is too close to ε to tell widens the interval.
    """
    risk = risk_of(confidence) / 2
    runs = default_trials(instance.delta, risk) if trials is None else trials
    correct: Counter[bool | None] = Counter()
    membership, source = set(), default_rng(seed)
    watch = _watch(runs, correct.total) if trials is None else lambda: None
    for _ in range(runs):
        (rng,) = source.spawn(1)
        hypothesis = with_inputs(learner, inputs_under(definition, instance, rng, watch))()
        check_hypothesis(hypothesis)
        if definition.loss is not None:
            answer: bool | None = definition.error_of(hypothesis, instance) <= instance.epsilon
        else:
            answer = error_is_at_most(
                instance.epsilon,
                hypothesis,
                instance.target,
                instance.distribution,
                risk=risk / runs,
                rng=rng,
            )
        membership.add(_lies_in(hypotheses, hypothesis, instance.n))
        watch()
        correct[answer] += 1
    low = interval(correct[False], runs, risk=risk).low
    high = interval(runs - correct[True], runs, risk=risk).high
    return Behaviour(Estimate(low, high, float(confidence)), _all(membership))


def default_trials(delta: Fraction, risk: float) -> int:
    """Three times as many runs as it takes to clear a learner that never fails, within limits."""
    wanted = math.ceil(Fraction(3 * math.log(2 / risk)) / delta)
    return min(max(FEWEST_TRIALS, wanted), MOST_TRIALS)


def scored_behaviour(
    definition: "Definition",
    guarantee: Guarantee,
    learner: Learner,
    instance: Instance,
    hypotheses: ConceptClass | None,
    *,
    trials: int | None,
    confidence: float,
    seed: int,
) -> Behaviour:
    """Estimate a guarantee's expected score, from `trials` groups of runs.

    Each score is rounded to 1 with that very chance, or else to 0. This keeps its expectation.
    """
    lookup, risk, source = definition.lookup(instance), risk_of(confidence), default_rng(seed)
    level = value_of("a level", guarantee.level, lookup)
    groups = trials or (default_trials(level, risk) if level > 0 else FEWEST_TRIALS)
    membership, done, hits, below = set(), 0, 0, exact_integers(source)
    watch = _watch(groups, lambda: done) if trials is None else lambda: None
    while done < groups:
        coins = int(source.integers(2**63))
        runs = [
            _recorded_run(definition, learner, instance, rng, coins, watch)
            for rng in source.spawn(guarantee.runs)
        ]
        membership |= {_lies_in(hypotheses, x.hypothesis.concept, instance.n) for x in runs}
        score = guarantee.score_of(runs, lookup)
        hits, done = hits + (below(score.denominator) < score.numerator), done + 1
        watch()
    return Behaviour(interval(hits, groups, risk=risk, confidence=confidence), _all(membership))


def _watch(runs: int, done: Callable[[], int]) -> Callable[[], None]:
    """A function that raises `TimeoutError` once the runs are on course to take too long."""
    began = time.process_time()

    def watch() -> None:
        spent = time.process_time() - began
        if spent > PATIENCE and spent * runs / (done() + 1) > MOST_SECONDS:
            raise TimeoutError(
                f"this cannot be judged exactly, and {runs} runs are on course to take over "
                f"{MOST_SECONDS} seconds; take a smaller instance, or pass trials={runs} to wait"
            )

    return watch


def _recorded_run(
    definition: "Definition",
    learner: Learner,
    instance: Instance,
    rng: Generator,
    coins: int,
    watch: Callable[[], None],
) -> Run:
    """Run the learner once, with its coins from this seed, and record its calls of the oracle."""
    sample, queries, sides = list[Example](), list[Answer](), definition.oracle.sides

    def recording(name: str, make: Callable[[], object]) -> object:
        if not callable(function := make()):
            return function

        def call(*arguments: Any, **named: Any) -> Any:
            answer = function(*arguments, **named)
            if name == "ex" or name in sides:
                sample.append(answer if name == "ex" else Example(answer, sides[name]))
            else:
                queries.append(Answer(name, (*arguments, *named.values()), answer))
            return answer

        return call

    offered = inputs_under(definition, instance, rng, watch).items()
    inputs: dict[str, Callable[[], object]] = {
        **{name: functools.partial(recording, name, make) for name, make in offered},
        "rng": lambda: default_rng(coins),
    }
    hypothesis = with_inputs(learner, inputs)()
    check_hypothesis(hypothesis)
    output = Output(hypothesis, instance)
    return Run(hypothesis=output, sample=sample, queries=queries, loss=definition.error_of)


def inputs_under(
    definition: "Definition", instance: Instance, rng: Generator, watch: Callable[[], None]
) -> dict[str, Callable[[], object]]:
    """What a learner may ask for under a definition: its parameters too, but no fixed ε or δ."""
    inputs = inputs_offered(
        instance, rng, tells_size=definition.tells_size, watch=watch, oracle=definition.oracle
    )
    for name in definition.parameters:
        inputs[name] = functools.partial(float_at_most, instance.choices[name])
    return {name: make for name, make in inputs.items() if name not in definition.fixed}


def inputs_offered(
    instance: Instance,
    rng: Generator,
    *,
    tells_size: bool,
    watch: Callable[[], None] = lambda: None,
    oracle: Access = EX,
) -> dict[str, Callable[[], object]]:
    """What a learner may ask for, each made only if it does.

    Learners expect ε and δ as floats; rounding down never asks less of one than it is judged by.
    `watch` is called now and then while the learner draws.
    """
    examples, coins = rng.spawn(2)
    draws = itertools.count(1)

    def target(point: Point) -> int:
        if next(draws) % 64 == 0:
            watch()
        return instance.target(point)

    def watched(example: Example) -> Example:
        if next(draws) % 64 == 0:
            watch()
        return example

    def ex() -> ExampleOracle:
        if oracle.law is true_label:
            return ExampleOracle(target, instance.distribution, seed=examples)
        return oracle_of(map(watched, oracle.draws(instance, examples)))

    inputs: dict[str, Callable[[], object]] = {
        **({} if oracle.law is None else {"ex": ex}),
        "n": lambda: instance.n,
        "epsilon": lambda: float_at_most(instance.epsilon),
        "delta": lambda: float_at_most(instance.delta),
        "rng": lambda: coins,
    }
    if tells_size:
        inputs["size"] = lambda: instance.size
    for name, make in oracle.offers.items():
        inputs[name] = functools.partial(make, instance, *examples.spawn(1))
    return inputs


def check_hypothesis(hypothesis: object) -> None:
    """Raise `TypeError` if what a learner returned is not a function."""
    if not callable(hypothesis):
        raise TypeError(f"the learner returned {hypothesis!r}, which is not a function of a point")


def _lies_in(hypotheses: ConceptClass | None, hypothesis: Concept, n: int) -> bool | None:
    return True if hypotheses is None else hypotheses.contains(hypothesis, n)


def _all(answers: set[bool | None]) -> bool | None:
    if False in answers:
        return False
    return None if None in answers else True
