"""Settling the labellings that a class with no `fits` leaves open, by its targets and its learner.

A target that gives a labelling shows that the class does. That none does rests on the problem's own
word: a learner with a sample bound fits whatever a concept has labelled. That word is tested first.
"""

import functools
import itertools
from collections.abc import Sequence
from random import Random

from numpy.random import default_rng

from paccheck.problems import challenges_of
from paclearn import Problem
from paclearn.challenges.drawing import drawn
from pacspec import Concept, Example, is_consistent
from pacspec.model.concepts import label_of
from pacspec.model.shattering import Fits, Labelling, Points, Shattering, is_shattered

TARGETS, CASES, CASE_POINTS = 500, 60, 12
"""How many targets are drawn, and on how many samples of what size the learner is first tested."""

PASSES = 20
"""A learner that does not fit a sample at once is given it so many times over, shuffled."""


class Witnesses:
    """The targets and the learner of a problem at one n."""

    def __init__(self, problem: Problem, n: int) -> None:
        self._problem, self._n = problem, n

    def settle(self, fits: Fits, points: Points) -> Shattering:
        """Whether the points are shattered, where `fits` alone could not tell."""
        given = {tuple(label_of(each, x) for x in points) for each in self._targets}

        @functools.cache
        def is_trusted() -> bool:
            samples = (list(map(Example, points, each)) for each in given)
            return bool(given) and self._is_reliable and all(map(self._is_learnt, samples))

        def settled(sample: Sequence[Example]) -> bool | None:
            labelling: Labelling = tuple(label for _, label in sample)
            if labelling in given:
                return True
            if (answer := fits(sample)) is not None:
                return answer
            return False if is_trusted() and not self._is_learnt(sample) else None

        return is_shattered(settled, points)

    @functools.cached_property
    def _targets(self) -> list[Concept]:
        targets = self._problem.concepts.targets
        return drawn(targets(self._n), TARGETS, self._n, Random(0)) if targets else []

    @functools.cached_property
    def _is_reliable(self) -> bool:
        """Whether the learner has a bound, and fits the class's own test cases."""
        if not self._problem.bounds:
            return False
        rng = Random(0)
        cases = list(itertools.islice(challenges_of(self._problem).cases(self._n, rng), CASES))
        return bool(cases) and all(
            self._is_learnt([Example(x, label_of(case.target, x)) for x in points])
            for case in cases
            for points in [rng.sample(case.points, min(CASE_POINTS, len(case.points)))]
        )

    def _is_learnt(self, sample: Sequence[Example]) -> bool:
        rng = Random(0)
        repeated = (each for _ in range(PASSES) for each in rng.sample(sample, len(sample)))
        for examples in (sample, repeated):
            try:
                fit = self._problem.learner.fit(examples, n=self._n, rng=default_rng(0))
            except ValueError:  # This is how a learner says that nothing fits.
                continue
            if is_consistent(fit, sample):
                return True
        return False
