"""Counting lines on real runs: ours keep to their polynomials, and exponential ones do not."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from paclearn import PROBLEMS, conjunctions
from paclearn.efficiency import DECLARED
from pacproofs.efficiency.workloads import Workload
from pacproofs.framework.claims import NOTES, SLIDES, checked, require
from pacproofs.framework.discovery import defined_in_topics
from pacspec import (
    FINAL,
    TAKE_1,
    TAKE_2,
    Concept,
    Conjunction,
    Euclidean,
    Instance,
    Point,
    ProductDistribution,
    StreamingLearner,
    UniformBox,
)
from pacspec.bounds import N
from pacspec.efficiency import SIZE, CostReport, Evaluation, judge_efficiency, judge_evaluation
from pacspec.oracles.examples import Oracle

Sample = Sequence[tuple[Point, int]]

WORKLOADS = {each.name: each for each in defined_in_topics(Workload)}
HYPOTHESIS_CLASSES = list(dict.fromkeys(PROBLEMS[each].hypotheses.name for each in DECLARED))

LOOSE, TIGHT = ("0.45", "0.45"), ("0.02", "0.02")
GROWING = (LOOSE, ("0.2", "0.45"), ("0.45", "0.05"))
"""Values of ε and δ."""


def instances(
    name: str, sizes: Iterable[int], parameters: Sequence[tuple[str, str]] = (LOOSE,)
) -> Iterator[Instance]:
    """The problem's target at each n, ε and δ, under a product distribution."""
    concepts = PROBLEMS[name].concepts
    for n, (epsilon, delta) in itertools.product(sizes, parameters):
        biased = ProductDistribution(["3/4", *["1/4"] * (n - 1)])
        is_real = isinstance(concepts.space(n), Euclidean)
        distribution = UniformBox(*[(0, 8)] * n) if is_real else biased
        yield Instance(
            concepts, WORKLOADS[name].target(n), distribution, epsilon=epsilon, delta=delta
        )


def best_of_all(sample: Sample, n: int) -> Conjunction:
    """Try all 3ⁿ conjunctions."""
    candidates = (
        Conjunction.of(*(sign * number for number, sign in enumerate(signs, start=1) if sign))
        for signs in itertools.product((0, 1, -1), repeat=n)
    )
    return min(candidates, key=lambda each: sum(each(x) != y for x, y in sample))


def brute_force(ex: Oracle, n: int, epsilon: float, delta: float) -> Concept:
    """Few examples, and exponential time."""
    return best_of_all(procrastinator(ex, n, epsilon, delta).sample, n)


@dataclass(frozen=True)
class Postponed:
    """Remark 9: the sample itself, as a hypothesis that searches whenever it is evaluated."""

    sample: Sample

    def __call__(self, point: Point) -> int:
        return best_of_all(self.sample, len(point))(point)


def procrastinator(ex: Oracle, n: int, epsilon: float, delta: float) -> Postponed:
    """Draw, and leave the work to the hypothesis."""
    return Postponed([ex() for _ in range(conjunctions.OCCAM.sample_size(n, epsilon, delta))])


def _scope(noun: str, ours: dict[str, CostReport], others: dict[str, CostReport]) -> str:
    """Require that ours stay within their polynomials. The range comes first, then each verdict."""
    for subject, verdict in ours.items():
        _expect("within", subject, verdict)
    reached = [verdict.n for verdict in ours.values()]

    def details(verdicts: dict[str, CostReport], shared: str = "") -> str:
        return "; ".join(
            f"{subject}: {str(verdict).removeprefix(shared).removesuffix('; not a proof')}"
            for subject, verdict in verdicts.items()
        )

    span = f"each up to its own n, between {min(reached)} and {max(reached)}"
    within = details(ours, "within its declared polynomial ")
    return (
        f"{len(ours)} {noun}, {span}. Each is within its declared polynomial: {within}."
        f" For contrast, {details(others)}"
    )


def _expect(outcome: str, subject: str, verdict: CostReport) -> CostReport:
    require(verdict.outcome == outcome, f"{subject} should be '{outcome}', not: {verdict}")
    return verdict


@checked(
    "counted-runs",
    "sampled",
    source=f'{NOTES}, Theorems 2, 4 and 6; {SLIDES}, "Understanding the definition"',
    code=[StreamingLearner.__call__, judge_efficiency],
)
def test_learners_are_efficient() -> str:
    """On the runs in the scope, the oracle calls and counted steps of each learner that it names
    stay within its declared polynomial. Nothing is claimed of a learner that declares none. A
    learner that tries every conjunction exceeds the polynomial of elimination."""
    ours = {}
    for name, declared in DECLARED.items():
        problem, workload = PROBLEMS[name], WORKLOADS[name]
        if only_n := problem.concepts.dimension:
            # Theorem 2 is about Take I, where time may grow with nothing but 1/ε and 1/δ.
            definition, runs = TAKE_1, [*instances(name, [only_n], (*GROWING, TIGHT))]
        else:
            costly = instances(name, workload.costly_sizes)
            definition, runs = FINAL, [*instances(name, workload.sizes, GROWING), *costly]
        ours[name] = judge_efficiency(problem.learner, declared, runs, definition=definition)
    growing = instances("conjunctions", range(1, 13))
    verdict = judge_efficiency(brute_force, DECLARED["conjunctions"], growing)
    return _scope("learners", ours, {"brute force": _expect("exceeds", "brute force", verdict)})


def _slowest(name: str) -> Iterator[tuple[Concept, Point]]:
    """Hypotheses of the class, at points where they must read all their parts and where not."""
    concepts, workload = PROBLEMS[name].concepts, WORKLOADS[name]
    for n in [concepts.dimension] if concepts.dimension else workload.evaluation_sizes:
        values = (0, 0.1, 4, 8) if isinstance(concepts.space(n), Euclidean) else (0, 1)
        diagonal = ((value,) * n for value in values)
        points = itertools.product(values, repeat=n) if concepts.dimension else diagonal
        yield from zip(itertools.repeat((workload.slowest or workload.target)(n)), points)


@checked(
    "counted-evaluations",
    "sampled",
    source=f"{NOTES}, Definition 7 and Remark 9",
    code=[type(WORKLOADS[name].target(2)).__call__ for name in HYPOTHESIS_CLASSES],
)
def test_hypotheses_are_polynomially_evaluatable() -> str:
    """On the evaluations in the scope, each hypothesis class that it names stays within its
    declared polynomial in n and size(h). A learner that stores its sample and searches only when
    evaluated keeps to its own polynomial, and is rejected because its hypotheses exceed theirs."""
    ours, cheats = {}, {}
    for name in HYPOTHESIS_CLASSES:
        evaluation = DECLARED[name].evaluation
        if evaluation is None:
            raise AssertionError(f"{name} declares no polynomial for evaluation")
        ours[name] = judge_evaluation(evaluation, _slowest(name))
    stored = Evaluation(steps=20 * N * SIZE, size=lambda h: sum(len(x) + 1 for x, _ in h.sample))
    declared = replace(DECLARED["conjunctions"], evaluation=stored)
    growing = list(instances("conjunctions", range(1, 13)))
    for outcome, subject, definition in (
        ("within", "the cheat, on its own time alone", TAKE_2),
        ("exceeds", "the cheat, with evaluation", FINAL),
    ):
        verdict = judge_efficiency(procrastinator, declared, growing, definition=definition)
        cheats[subject] = _expect(outcome, subject, verdict)
    return _scope("classes", ours, cheats)
