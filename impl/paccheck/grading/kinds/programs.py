"""What the kinds of question that run a student's file have in common."""

import contextlib
from collections.abc import Callable
from pathlib import Path

from paccheck.errors import InputError
from paccheck.grading.kinds.keys import Keys
from paccheck.grading.kinds.marks import DOES_NOT_LOAD, Mark, for_a_person, lost
from paccheck.sandbox.confinement import forbidding
from paccheck.sandbox.isolated import StoppedError
from paccheck.sandbox.submitted import Submitted

ALLOW = "allow-paclearn"
"""The key by which a rubric lets a file import our solutions."""

OUR_SOLUTIONS = ("paclearn", "pacproofs")
"""The packages that hold learners and reductions. pacspec has none."""

CALL_SECONDS = 5.0
"""CPU time for any one call of a function or a reduction."""


_CRASHED = (
    "crashed",
    "Call your function on this {} yourself, and look at the line that is named.",
)
_STOPPED = {
    "time": ("ran out of time", "Look for a loop that does not end on this {}."),
    "memory": ("ran out of memory", "Look for a list that grows without end on this {}."),
    "output": ("flooded its output", "Take out the printing, and check that it ends on this {}."),
}
"""For each way in which a call can be ended, the outcome and what to try next."""


def does_not_load(file: Path, cause: str) -> Mark:
    wrong = f"Python cannot read your code: {cause}"
    advice = "Mend that line, and run the file from a fresh start before you hand it in."
    return lost(DOES_NOT_LOAD, wrong, advice, shown=[("read as", f"{file.name}, as Python 3")])


def stopped(stop: StoppedError, noun: str) -> Mark:
    """The mark for a call that gave no result. `noun` is what it was called on, such as "graph"."""
    if stop.status == "blocked":
        return for_a_person("stopped by the wall clock", str(stop))
    outcome, advice = _STOPPED.get(stop.status, _CRASHED)
    wrong = f"On this {noun} your function gives no result: {stop}"
    return lost(outcome, wrong, advice.format(noun))


def own_work_only(keys: Keys, mark: Callable[[Path], Mark]) -> Callable[[Path], Mark]:
    """`mark`, except that a file which imports our learners goes to a person.

    An import that is written out is found in the text, and any other is refused as it runs.
    """
    if keys.flag(ALLOW):
        return mark

    def checked(file: Path) -> Mark:
        if not (found := Submitted(file).first_import_of(OUR_SOLUTIONS)):
            with forbidding(OUR_SOLUTIONS):
                return mark(file)
        details = [("cause", f"{found}, which holds pacspec's own learners and reductions")]
        with contextlib.suppress(InputError):
            if (usual := mark(file)).share is not None:
                earns = f"it would earn {float(usual.share):.0%} of the points: {usual.outcome}"
                details.append(("if allowed", earns))
        return Mark(None, "it imports our own learners", details)

    return checked
