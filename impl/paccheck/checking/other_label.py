"""Finding a point of the label that a support lacks."""

import contextlib
import itertools
from collections.abc import Sequence

from paccheck.checking.label_tables import UnknownLabelError
from paccheck.errors import running
from paclearn.challenges import Coordinates
from pacspec import Instance
from pacspec.model.concepts import label_of

STEPS_AWAY = (1, -1, 64, -64)
"""A point of the other label is looked for at these distances along each axis."""


def of_the_other_label(
    instance: Instance, points: Sequence[Coordinates], likely: Sequence[Coordinates]
) -> Coordinates | None:
    """If all the points have one label, a point of the other: a `likely` one, or one nearby."""
    first, target, space = points[0], instance.target, instance.concepts.space(instance.n)
    nearby = (
        (*first[:axis], value + step, *first[axis + 1 :])
        for step in STEPS_AWAY
        for axis, value in enumerate(first)
    )
    with running(f"a target of {instance.concepts.name}"), contextlib.suppress(UnknownLabelError):
        label = label_of(target, first)
        if all(label_of(target, point) == label for point in points):
            others = (x for x in itertools.chain(likely, nearby) if x in space)
            return next((x for x in others if label_of(target, x) != label), None)
    return None
