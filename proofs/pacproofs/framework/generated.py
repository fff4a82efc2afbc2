"""Running a check on generated cases, the same ones every time."""

from collections.abc import Callable
from typing import TypeVar

from hypothesis import HealthCheck, given, settings
from hypothesis.strategies import SearchStrategy

from paclearn.challenges.drawing import without_local_constants

Case = TypeVar("Case")


def for_generated(cases: SearchStrategy[Case], check: Callable[[Case], None], *, most: int) -> int:
    """Run the check on up to `most` cases, and say how many there were. A failure is shrunk."""
    count = 0

    @settings(
        max_examples=most,
        derandomize=True,
        deadline=None,
        database=None,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    @given(cases)
    def run(case: Case) -> None:
        nonlocal count
        count += 1
        check(case)

    with without_local_constants():
        run()
    return count
