"""Circles about the origin, by the tightest fit: out to the farthest positive example.

Source: this is the argument of Introduction to the PAC Learning Framework, §2, with one ring in
place of 4 strips.
"""

from paclearn.challenges import by_fitting
from paclearn.challenges.circles import challenges
from paclearn.problems import Problem, streaming_polynomials
from pacspec import CIRCLES, Circle, Example, StreamingLearner, exact_bound, textbook_bound
from pacspec.classes.circles import exactly, squared_norm

TEXTBOOK = textbook_bound(1, claim="circles-pac")


def start_empty(n: int) -> Circle:
    """The empty circle, which is the tightest fit to no positive examples."""
    if n != 2:
        raise ValueError("circles lie in the plane, so their points have 2 coordinates")
    return Circle.empty()


def grow(fit: Circle, example: Example) -> Circle:
    """Grow just enough to take in a positive example, whose coordinates are exact."""
    if not example.label:
        return fit
    return Circle(squared_radius=max(fit.squared_radius, squared_norm(example.point)))


def grow_exactly(fit: Circle, example: Example) -> Circle:
    """`grow`, with each float taken at its exact value."""
    return grow(fit, Example(exactly(example.point), example.label))


tightest_circle = StreamingLearner(
    initial=start_empty,
    step=grow_exactly,
    finish=lambda fit, n: fit,
    sample_size=TEXTBOOK.sample_size,
    space=CIRCLES.space,
)
"""The learner of circles: it returns the smallest one that holds the positive examples."""

PROBLEM = Problem(
    concepts=CIRCLES,
    hypotheses=CIRCLES,
    learner=tightest_circle,
    bounds=(TEXTBOOK,),
    exact=exact_bound(1),
    deciding=lambda n: 1,
    challenges=challenges(fits=by_fitting(tightest_circle)),
    declared=streaming_polynomials(
        TEXTBOOK,
        log_k=0,
        steps_per_example=500,
        size=lambda circle: 1,
        steps_to_evaluate=lambda size: 400,
    ),
)
