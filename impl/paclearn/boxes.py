"""Boxes in any dimension, by the tightest fit: each side is widened on its own.

Source: this generalises Introduction to the PAC Learning Framework, §2, from 4 strips to 2n.
"""

from paclearn.challenges import by_fitting
from paclearn.challenges.boxes import challenges
from paclearn.problems import Problem, streaming_polynomials
from pacspec import BOXES, Box, Example, StreamingLearner, exact_bound, textbook_bound
from pacspec.bounds import N
from pacspec.classes.boxes import Side
from pacspec.model.numbers import Number

TEXTBOOK = textbook_bound(2 * N, claim="boxes-pac")


def widen(side: Side, value: Number) -> Side:
    """The shortest side that contains both `side` and `value`."""
    if side.is_empty:
        return Side(value, value)
    return Side(min(side.low, value), max(side.high, value))


def stretch(fit: Box, example: Example) -> Box:
    """Grow just enough to take in a positive example."""
    if not example.label:
        return fit
    return Box([widen(side, value) for side, value in zip(fit.sides, example.point, strict=True)])


tightest_box = StreamingLearner(
    initial=Box.empty,
    step=stretch,
    finish=lambda fit, n: fit,
    sample_size=TEXTBOOK.sample_size,
    space=BOXES.space,
)
"""The learner of boxes: it returns the smallest one that holds the positive examples."""

PROBLEM = Problem(
    concepts=BOXES,
    hypotheses=BOXES,
    learner=tightest_box,
    bounds=(TEXTBOOK,),
    exact=exact_bound(2 * N),
    deciding=lambda n: 2 * n,
    challenges=challenges(fits=by_fitting(tightest_box), sizes=(1, 2, 3, 8, 48, 520)),
    declared=streaming_polynomials(
        TEXTBOOK,
        log_k=N,
        steps_per_example=70 * N + 110,
        size=lambda box: 2 * len(box.sides),
        steps_to_evaluate=lambda size: 5 * size + 10,
    ),
    state_size=lambda n: 2 * n,
    reference="pacproofs.geometry.boxes:BOXES_REFERENCE",
)
