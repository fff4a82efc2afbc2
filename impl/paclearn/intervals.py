"""Closed intervals of the line, by the tightest fit: boxes at n = 1.

Source: this is Introduction to the PAC Learning Framework, §2, with 2 strips in place of 4.
"""

from paclearn.boxes import stretch
from paclearn.challenges import by_fitting
from paclearn.challenges.boxes import challenges
from paclearn.problems import Problem, streaming_polynomials
from pacspec import INTERVALS, Box, StreamingLearner, exact_bound, textbook_bound

TEXTBOOK = textbook_bound(2, claim="intervals-pac")


def start_empty(n: int) -> Box:
    """The empty interval, which is the tightest fit to no positive examples."""
    if n != 1:
        raise ValueError("intervals lie on the line, so their points have 1 coordinate")
    return Box.empty(1)


tightest_interval = StreamingLearner(
    initial=start_empty,
    step=stretch,
    finish=lambda fit, n: fit,
    sample_size=TEXTBOOK.sample_size,
    space=INTERVALS.space,
)
"""The learner of intervals: it returns the smallest one that holds the positive examples."""

PROBLEM = Problem(
    concepts=INTERVALS,
    hypotheses=INTERVALS,
    learner=tightest_interval,
    bounds=(TEXTBOOK,),
    exact=exact_bound(2),
    deciding=lambda n: 2,
    challenges=challenges(fits=by_fitting(tightest_interval), sizes=(1,)),
    declared=streaming_polynomials(
        TEXTBOOK,
        log_k=1,
        steps_per_example=180,
        size=lambda box: 2 * len(box.sides),
        steps_to_evaluate=lambda size: 5 * size + 10,
    ),
    reference="pacproofs.geometry.boxes:INTERVALS_REFERENCE",
)
