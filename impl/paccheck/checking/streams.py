"""The examples that a run is served, under an attempt's condition and its oracle's noise."""

import itertools
from collections.abc import Iterator
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

import numpy
from numpy.random import Generator

from paccheck.checking.conditions import IndexSampler, Indices
from paccheck.checking.transcripts import in_turn

if TYPE_CHECKING:
    from paccheck.checking.attempts import Attempt


class Source:
    """Draws the examples of one attempt. `is_sided` says that there is an oracle for each label."""

    def __init__(self, attempt: "Attempt", *, is_sided: bool) -> None:
        self._attempt, self._is_sided = attempt, is_sided

    def stream(self, rng: Generator) -> Iterator[Indices]:
        """The draws of one run, in batches of indices into `Attempt.served`.

        A condition is an event about the points alone, so labels are flipped afterwards. Under an
        oracle for each label, the draws are of the first point's label and of the other in turn.
        """
        if self._is_sided:
            own, other = rng.spawn(2)
            label = self._attempt.examples[0].label
            first = (
                self._points_drawn(own) if self._attempt.spare else self._side(label).stream(own)
            )
            return in_turn(first, self._side(1 - label).stream(other))
        if not any(self._attempt.served_weights):
            return itertools.repeat(numpy.zeros(0, numpy.int64))
        batches = self._points_drawn(rng)
        return (self._flipped(each, rng) for each in batches) if self._coins else batches

    def _side(self, label: int) -> IndexSampler:
        pairs = zip(
            self._attempt.examples,
            (*self._attempt.weights, Fraction(bool(self._attempt.spare))),
            strict=False,
        )
        return IndexSampler([weight * (example.label == label) for example, weight in pairs])

    def _points_drawn(self, rng: Generator) -> Iterator[Indices]:
        if self._attempt.script is not None:
            index, time = self._attempt.script
            yield numpy.array([0] * time + [index])
            yield from IndexSampler([Fraction(1)]).stream(rng)
        elif self._attempt.condition is not None:
            yield from self._attempt.condition.stream(
                self._attempt.served_weights, self._sampler, rng
            )
        else:
            yield from self._sampler.stream(rng)

    def _flipped(self, batch: Indices, rng: Generator) -> Indices:
        served = batch.copy()
        for index, coin in self._coins.items():
            here = batch == index
            served[here] += len(self._attempt.examples) * coin.draw(int(here.sum()), rng)
        return served

    @cached_property
    def _sampler(self) -> IndexSampler:
        return IndexSampler(self._attempt.served_weights)

    @cached_property
    def _coins(self) -> dict[int, IndexSampler]:
        rates = enumerate(self._attempt.flip_rates)
        return {index: IndexSampler([1 - rate, rate]) for index, rate in rates if rate}
