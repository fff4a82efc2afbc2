"""The mistake-bound model: at most so many wrong predictions, on any sequence that a target labels.

Source: Littlestone, Learning Quickly When Irrelevant Attributes Abound (1988).
"""

from dataclasses import replace
from fractions import Fraction

from pacspec.definitions import FINAL
from pacspec.model.guarantees import Guarantee, Run
from pacspec.oracles.online import ONLINE


def errs_too_often(run: Run, mistakes: Fraction) -> bool:
    """Whether a run made more than so many mistakes, or left before the sequence had ended."""
    rounds = [query.answer for query in run.queries]
    return None not in rounds or sum(each.is_mistake for each in rounds if each) > mistakes


MISTAKE_BOUND = replace(
    FINAL,
    name="mistake-bound",
    tells_size=False,
    oracle=ONLINE,
    settings={"mistakes": None},
    epsilon="1/4",  # Both are fixed only so that the learner is told neither.
    delta="1/4",
    guarantees=(
        Guarantee(
            name="few mistakes in every run", score=errs_too_often, reason="too-many-mistakes"
        ),
    ),
)
"""Online learning: on any sequence, at most as many wrong predictions as the setting `mistakes`."""
