"""Challenges from a class alone: from a way to draw its targets, and to evaluate them.

Every target is one that the class drew. The reference learner only helps to choose
points, so a wrong one can weaken the search, but cannot make it unfair.
"""

import contextlib
import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from numpy.random import default_rng

from paclearn.challenges import Case, Challenges, Coordinates, Simpler, Trap
from paclearn.challenges.boundaries import Survey, changed
from paclearn.challenges.cases import cases
from paclearn.challenges.common import fewer_variables, project
from paclearn.challenges.growth import Growth
from paclearn.challenges.targets import from_strategy, known_points, surveys
from paclearn.challenges.traps import Pupil, traps
from pacspec import Concept, ConceptClass, StreamingLearner
from pacspec.model.concepts import label_of
from pacspec.model.spaces import is_boolean

BOOLEAN_SIZES = (1, 2, 3, 4, 5, 6, 9, 12, 17, 33, 54, 66, 130, 260, 1030)
"""Small n, then n just past 8, 10, 16, 32, 53, 64, … bits, where packed points overflow."""

OTHER_SIZES = (1, 2, 3, 4, 6, 9, 17, 66, 260)

SMALL_N = 6
"""Up to this n, a class's code is taken to be quick. It need not have concepts at every such n."""

EFFORT, EFFORT_AT_ONE_N = 32, 30
"""Cases are made for `EFFORT`/(n + 1) targets at each n, or for so many if there is only one n."""

MANY_TARGETS, TARGETS_TIMES_N, FEWEST_TARGETS = 200, 300, 8
"""How many targets are drawn for a class of one n, and otherwise at each n."""

DRAWING_SECONDS, FITTING_SECONDS = 0.5, 0.06
"""The most CPU time for drawing one target, and for one small fit, of which a trap needs many."""

HAIR = 2.0**-40
"""A target's own rounding moves its boundary by less than this share of its scale."""


Draw = Callable[[int, int], Sequence[Concept]]
"""(n, count) ↦ about so many targets, always the same ones."""


def challenges(
    concepts: ConceptClass, learner: StreamingLearner[Any], draw: Draw | None = None, **given: Any
) -> Challenges:
    """The challenges of a class that has `targets`, or that can `draw` them in a quicker way.

    Any field may be `given` instead.
    """
    maker = _Maker(concepts, learner, draw or functools.partial(from_strategy, concepts))
    made = Challenges(
        sizes=given.pop("sizes", None) or maker.sizes(),
        cases=maker.cases,
        traps=maker.traps,
        simplify=maker.simplify,
        omitted=maker.omitted,
    )
    return replace(made, **given)


class _Maker:
    """Draws a class's targets at each n when they are first wanted, and keeps them."""

    def __init__(self, concepts: ConceptClass, learner: StreamingLearner[Any], draw: Draw) -> None:
        self.concepts, self.learner, self._draw = concepts, learner, draw
        quick = concepts.dimension or SMALL_N
        self._drawing = Growth(lambda n: lambda: self._draw_one(n), quick, DRAWING_SECONDS)
        self._fitting = Growth(self._one_fit, quick, FITTING_SECONDS)
        self._known = functools.cache(functools.partial(known_points, concepts))
        self._surveys = functools.cache(self._drawn)
        self.traps = functools.cache(self._traps)

    @functools.cached_property
    def _small(self) -> list[int]:
        """The small n at which the class has points and concepts. It need not say its dimension."""
        small, failure = [], None
        for n in [self.concepts.dimension] if self.concepts.dimension else range(1, SMALL_N + 1):
            try:
                self._draw_one(n)
                small.append(n)
            except Exception as raised:
                failure = raised
        if failure and not small:
            raise failure
        return small

    @property
    def _has_one_n(self) -> bool:
        return bool(self.concepts.dimension) or (
            len(self._small) == 1 and SMALL_N not in self._small
        )

    def sizes(self) -> tuple[int, ...]:
        if self._has_one_n:
            return tuple(self._small)
        least = self._small[0]
        usual = BOOLEAN_SIZES if is_boolean(self.concepts.space(least)) else OTHER_SIZES
        return tuple(n for n in sorted({least, *usual}) if n in self._small or n > SMALL_N)

    def omitted(self) -> list[str]:
        fitting = self._fitting.obstacle and f"hard distributions at {self._fitting.obstacle}"
        return [each for each in (self._drawing.obstacle, fitting) if each]

    def _drawn(self, n: int) -> list[Survey]:
        is_affordable = self._drawing.reaches(n) and (n > SMALL_N or n in self._small)
        count = MANY_TARGETS if self._has_one_n else max(FEWEST_TARGETS, TARGETS_TIMES_N // (n + 2))
        if not is_affordable:
            return []
        return surveys(self._draw(n, count), self.concepts.space(n), self._known(n))

    def _draw_one(self, n: int) -> Concept:
        """Do what a search does once with a target: draw it, test it, and evaluate it."""
        target = self._draw(n, 1)[0]
        self.concepts.contains(target, n)
        target(self._known(n)[0])
        return target

    def _one_fit(self, n: int) -> Callable[[], Concept]:
        points, target = self._known(n)[:8], self._draw_one(n)
        sample = [(x, label_of(target, x)) for x in points]
        return lambda: self.learner.fit(sample, n=n, rng=default_rng(0))

    def cases(self, n: int, rng: Random) -> Iterator[Case]:
        if drawn := self._surveys(n):
            effort = EFFORT_AT_ONE_N if self._has_one_n else max(2, EFFORT // (n + 1))
            by_target = {id(each.target): each for each in drawn}
            for case in cases(drawn, effort, rng):
                clear = self._without_doubtful_points(case, by_target[id(case.target)])
                # A mistake at a probe is compared with what the reference learner says there.
                yield clear if self._fitting.reaches(n) else replace(clear, probes=())

    def _without_doubtful_points(self, case: Case, survey: Survey) -> Case:
        """A target that computes in floats may label points on its boundary as no concept does.

        So such points are kept only if the reference learner fits the labels.
        """
        if survey.is_whole or survey.is_axis_parallel:
            return case

        def is_clear(x: Coordinates) -> bool:
            hair = HAIR * survey.scale
            near = (changed(x, i, x[i] + way * hair) for i in survey.axes for way in (1, -1))
            return {*map(survey.label, near)} <= {None, survey.label(x)}

        if (clear := tuple(filter(is_clear, case.points))) == case.points or len(case.points) == 1:
            return case
        pupil = Pupil(self.learner, survey)
        with contextlib.suppress(Exception):  # It may well raise, if no concept fits.
            if self._fitting.reaches(survey.n):
                hypothesis = pupil.fit(case.points)
                if not any(pupil.errs(hypothesis, x) for x in case.points):
                    return case
        return replace(case, points=clear or case.points[:1])

    def _traps(self, n: int) -> list[Trap]:
        drawn = self._surveys(n)
        try:
            return list(traps(drawn, self.learner)) if drawn and self._fitting.reaches(n) else []
        except Exception as failure:
            self._fitting.obstacle = f"n = {n}: the class's own learner raised {failure!r}"
            return []

    def simplify(self, target: Concept, points: Sequence[Coordinates]) -> Simpler:
        """The simplest drawn target that labels the points alike, perhaps in fewer coordinates."""
        n, labels = len(points[0]), [label_of(target, point) for point in points]
        fewer = () if self._has_one_n else fewer_variables(n)
        for kept in (*(each for each in fewer if len(each) <= SMALL_N), range(n)):
            narrower = project(points, kept)
            drawn = self._surveys(len(kept))
            alike = (each for each in drawn if list(map(each.label, narrower)) == labels)
            simplest = next(alike, None)
            if simplest and simplest.target is not target:
                yield simplest.target, narrower
