"""Rectangles, by the tightest fit: the smallest rectangle that holds every positive example.

Source: Introduction to the PAC Learning Framework, §2.
"""

from paclearn.challenges import by_fitting
from paclearn.challenges.rectangles import challenges
from paclearn.problems import Problem, ProvedDimension, streaming_polynomials
from pacspec import RECTANGLES, Example, Rectangle, StreamingLearner, exact_bound, textbook_bound

TEXTBOOK = textbook_bound(4, claim="rectangles-pac")


def start_empty(n: int) -> Rectangle:
    """The empty rectangle, which is the tightest fit to no positive examples."""
    if n != 2:
        raise ValueError("rectangles lie in the plane, so their points have 2 coordinates")
    return Rectangle.empty()


def stretch(fit: Rectangle, example: Example) -> Rectangle:
    """Grow just enough to take in a positive example."""
    if not example.label:
        return fit
    x, y = example.point[0], example.point[1]
    if fit.is_empty:
        return Rectangle(x, x, y, y)
    return Rectangle(min(fit.left, x), max(fit.right, x), min(fit.bottom, y), max(fit.top, y))


tightest_fit = StreamingLearner(
    initial=start_empty,
    step=stretch,
    finish=lambda fit, n: fit,
    sample_size=TEXTBOOK.sample_size,
    space=RECTANGLES.space,
)
"""The learner of rectangles: it returns the smallest one that holds the positive examples."""

PROBLEM = Problem(
    concepts=RECTANGLES,
    hypotheses=RECTANGLES,
    learner=tightest_fit,
    bounds=(TEXTBOOK,),
    exact=exact_bound(4),
    vc_dimension=ProvedDimension(4, "vc-rectangles"),
    deciding=lambda n: 4,
    challenges=challenges(fits=by_fitting(tightest_fit)),
    declared=streaming_polynomials(
        TEXTBOOK,
        log_k=2,
        steps_per_example=200,
        size=lambda rectangle: 4,
        steps_to_evaluate=lambda size: 15,
    ),
    reference="pacproofs.geometry.rectangles:REFERENCE",
)
