"""A concept that is known only by its labels at some points."""

from collections.abc import Mapping
from dataclasses import dataclass

from paclearn.challenges import Coordinates
from pacspec import (
    Point,
)


class UnknownLabelError(LookupError):
    """A `LabelTable` was asked about a point that it does not list."""


@dataclass(frozen=True, eq=False)
class LabelTable:
    """A concept known only at some points: a learner's hypothesis, or a target read from a file."""

    text: str
    labels: Mapping[Coordinates, int]

    def __call__(self, point: Point) -> int:
        if (label := self.labels.get(tuple(point))) is None:
            raise UnknownLabelError(point)
        return label

    def __str__(self) -> str:
        return self.text
