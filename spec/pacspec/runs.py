"""What a learner does on one instance: how often it fails, and whether it stays in its class.

Both are exact for a streaming learner on a small finite instance. Any other learner is run
repeatedly, each time with fresh examples and fresh coins.
"""

import inspect
import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from numpy.random import Generator, default_rng

from pacspec.classes import ConceptClass
from pacspec.concepts import Concept, Example
from pacspec.estimates import Estimate, check_sampling, clopper_pearson, is_at_most
from pacspec.generalisation import error
from pacspec.instances import Instance
from pacspec.learners import Learner, StreamingLearner, inputs_wanted
from pacspec.oracles import ExampleOracle
from pacspec.outputs import output_distribution


@dataclass(frozen=True)
class Behaviour:
    """P[err(h) > ε], and whether every h lay in the hypothesis class (None: could not tell)."""

    failure_probability: Fraction | Estimate
    in_class: bool | None


def exact_behaviour(
    learner: Learner, instance: Instance, hypotheses: ConceptClass | None
) -> Behaviour | None:
    """Sum over all that the learner may return; None if that cannot be listed."""
    if not isinstance(learner, StreamingLearner):
        return None
    atoms = instance.distribution.atoms()
    if atoms is None:
        return None
    examples = {Example(x, 1 if instance.target(x) else 0): mass for x, mass in atoms.items()}
    m = learner.sample_size(instance.n, instance.epsilon, instance.delta)
    outputs = output_distribution(learner, examples, instance.n, m)
    if outputs is None:
        return None
    failures = (chance for h, chance in outputs if not is_approximately_correct(h, instance))
    return Behaviour(
        sum(failures, start=Fraction(0)),
        _all({_lies_in(hypotheses, h, instance.n) for h, _ in outputs}),
    )


def sampled_behaviour(
    learner: Learner,
    instance: Instance,
    hypotheses: ConceptClass | None,
    *,
    tells_size: bool,
    trials: int,
    confidence: float,
    seed: int,
) -> Behaviour:
    """Run the learner `trials` times.

    Half of the risk 1 − confidence goes to the interval, and half is shared among the runs whose
    error is itself an estimate. A run whose error is too close to ε to tell widens the interval.
    """
    check_sampling(trials, confidence)
    risk = (1 - confidence) / 2
    correct, membership = [], set()
    for rng in default_rng(seed).spawn(trials):
        hypothesis = run(learner, instance, rng, tells_size=tells_size)
        correct.append(
            is_approximately_correct(hypothesis, instance, confidence=1 - risk / trials, seed=rng)
        )
        membership.add(_lies_in(hypotheses, hypothesis, instance.n))
    low = clopper_pearson(correct.count(False), trials, 1 - risk).low
    high = clopper_pearson(trials - correct.count(True), trials, 1 - risk).high
    return Behaviour(Estimate(low, high, confidence), _all(membership))


def is_approximately_correct(
    hypothesis: Concept, instance: Instance, *, confidence: float = 0.999, seed: int | Generator = 0
) -> bool | None:
    """err(h; c, D) ≤ ε. None if the error is only estimated, and may lie on either side."""
    mistakes = error(
        hypothesis, instance.target, instance.distribution, confidence=confidence, seed=seed
    )
    return is_at_most(mistakes, instance.epsilon)


def run(learner: Learner, instance: Instance, rng: Generator, *, tells_size: bool) -> Concept:
    """One run. The learner gets what it asks for by name, and never the target or D."""
    examples, coins = rng.spawn(2)
    inputs: dict[str, Callable[[], object]] = {
        "ex": lambda: ExampleOracle(instance.target, instance.distribution, seed=examples),
        "n": lambda: instance.n,
        "epsilon": lambda: _float_at_most(instance.epsilon),
        "delta": lambda: _float_at_most(instance.delta),
        "rng": lambda: coins,
    }
    if tells_size:
        inputs["size"] = lambda: instance.size
    arguments = inspect.signature(learner).bind_partial()
    for parameter, meaning in inputs_wanted(learner, inputs).items():
        arguments.arguments[parameter] = inputs[meaning]()
    arguments.apply_defaults()
    hypothesis = learner(*arguments.args, **arguments.kwargs)
    if not callable(hypothesis):
        raise TypeError(f"the learner returned {hypothesis!r}, which is not a function of a point")
    return hypothesis


def _float_at_most(value: Fraction) -> float:
    """Learners expect floats. Rounding down never asks less of one than it is judged by."""
    nearest = float(value)
    return nearest if nearest <= value else math.nextafter(nearest, 0)


def _lies_in(hypotheses: ConceptClass | None, hypothesis: Concept, n: int) -> bool | None:
    return True if hypotheses is None else hypotheses.contains(hypothesis, n)


def _all(answers: set[bool | None]) -> bool | None:
    if False in answers:
        return False
    return None if None in answers else True
