"""A problem under a definition, and the attempts that its cases become there."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from paccheck.checking.attempts import Attempt, finite_instance, is_sided, uniform
from paccheck.checking.families import family_at
from paccheck.checking.kept_cases import cases_of
from paccheck.errors import running
from paccheck.problems import challenges_of
from paclearn import Problem
from paclearn.challenges import Case
from pacspec import Concept, Definition, Distribution, Instance

SIMPLEST_CASES = 15
"""This many of a class's first cases count as its simplest."""


@dataclass(frozen=True)
class Setting:
    """A problem under a definition, with what its simplest cases show of the oracle.

    This steers the search, and says which properties make sense. No accusation rests on it.
    """

    problem: Problem
    definition: Definition
    default_choice: str = ""
    has_choices: bool = False
    is_noisy: bool = False
    """Whether labels may be flipped, or a loss that differs from the error takes its place."""

    @classmethod
    def of(cls, problem: Problem, definition: Definition) -> "Setting":
        challenges, unchosen = challenges_of(problem), cls(problem, definition)
        cases = cases_of(challenges, problem.concepts.dimension or challenges.sizes[0], 0)
        small = float(min(Fraction(1, 10), (definition.parameters_below or Fraction(1)) / 2))
        attempts = [
            attempt
            for case in itertools.islice(cases, SIMPLEST_CASES)
            for attempt in unchosen.attempt(case, small, small).under_each_choice()
        ]
        names = list(dict.fromkeys(str(each.choice) for each in attempts))
        has_loss = definition.loss is not None and not is_sided(definition)
        is_noisy = any(each.has_flips for each in attempts) or (
            has_loss and not (attempts and all(map(_loss_is_the_error, attempts)))
        )
        return cls(problem, definition, names[0] if names else "", len(names) != 1, is_noisy)

    @property
    def gives_examples(self) -> bool:
        return self.definition.oracle.law is not None or is_sided(self.definition)

    def can_judge(self, name: str) -> bool:
        """Whether a property makes sense here.

        No hypothesis fits a noisy sample, and under a loss a false positive may be the best answer.
        """
        if name == "consistent":
            return self.gives_examples and not self.is_noisy
        return name == "proper" or self.definition.loss is None

    def attempt(
        self, case: Case, epsilon: float, delta: float, weights: Sequence[Fraction] = ()
    ) -> Attempt:
        """An attempt on one of the class's cases, by default with the uniform distribution.

        If the definition has a family of distributions, the default is the first of those. If it
        fixes another ε at this n, then the weights after the first are scaled to suit.
        """
        concepts, n = self.problem.concepts, len(case.points[0])
        if self.definition.distributions is not None and not weights:
            for distribution in family_at(self.definition, concepts, n)[:1]:
                return self.attempt_under(distribution, case.target, epsilon, delta)
        with running(f"a case of {concepts.name}"):
            masses = weights or uniform(len(case.points))
            task = finite_instance(concepts, case.target, case.points, masses, epsilon, delta)
        attempt = Attempt(
            definition=self.definition,
            base=task,
            choice=self.default_choice,
            kind=case.kind,
            probes=case.probes,
            spares=case.probes,
        )
        if weights and (scale := Fraction(f"{attempt.epsilon / epsilon:.6g}")) != 1:
            light = [scale * weight for weight in weights[1:]]
            if sum(light) < 1:
                return attempt.with_distribution(case.points, (1 - sum(light, Fraction()), *light))
        return attempt

    def attempt_under(
        self, distribution: Distribution, target: Concept, epsilon: float, delta: float
    ) -> Attempt:
        """An attempt on a distribution of the definition's own."""
        with running(f"`distributions` of {self.definition.name}"):
            task = Instance(
                self.problem.concepts,
                target,
                distribution,
                epsilon=epsilon,
                delta=delta,
                assume_in_class=True,
            )
        return Attempt(definition=self.definition, base=task, choice=self.default_choice)


def _loss_is_the_error(attempt: Attempt) -> bool:
    """Whether a hypothesis that is wrong on just the first k points loses their mass, for any k."""
    if not attempt.is_listed or len(attempt.points) > SIMPLEST_CASES:
        return False
    labels = [label for _, label in attempt.examples]
    return all(
        attempt.error_of([1 - y for y in labels[:k]] + labels[k:]) == sum(attempt.weights[:k])
        for k in range(len(attempt.points) + 1)
    )
