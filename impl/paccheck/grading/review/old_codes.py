"""The codes that earlier releases wrote in review.csv, so that those marks are kept.

Such a code is OWNER-VERSION. Its version covered the whole submission for a file of code, and our
own message for an answer that could not be examined. Nothing here may follow later changes.
"""

import hashlib
import re
from collections.abc import Iterator

from paccheck.grading.kinds.marks import Mark
from paccheck.grading.rubrics import ANSWERS, Question
from paccheck.grading.submissions import Submission
from paccheck.grading.versions import as_letters

_WORDING = ("title", "text", "hidden")
_OF_THE_STUDENT = re.compile(r"'[^']*'|\S+\.\w+|line \d+")
"""The parts of a message that are the student's: file names, quotations and line numbers."""


def old_owner(student: str, question: str) -> str:
    return _letters((student, question))


def old_versions(question: Question, text: str, content: object) -> str:
    """The versions that this answer may have had, separated by spaces."""
    if isinstance(content, Submission):
        forms = [content.digest]
    elif not isinstance(content, Mark):
        forms = [repr(content), repr(text), text, f"Decimal({text!r})"]
    elif content.share is None:
        forms = [_waiting(content.outcome, dict(content.details).get("cause", ""))]
    else:
        forms = [
            f"Mark(share=Fraction(0, 1), outcome={outcome!r}, details=(), counterexample=None)"
            for outcome in ("no answer", f"no {question.marker.file or ANSWERS}")
        ]
    versions = {each for form in set(forms) for each in _versions(question, text, form)}
    return " ".join(sorted(versions))


def is_reworded(question: Question, version: str, why_then: str, why_now: str) -> bool:
    """Whether an answer that could not be examined has the same cause now, in other words."""
    outcome, _, cause = why_then.partition("; cause: ")
    return (
        version in _versions(question, "", _waiting(outcome, cause))
        and why_now.startswith(f"{outcome}; ")
        and _OF_THE_STUDENT.findall(cause) == _OF_THE_STUDENT.findall(why_now)
    )


def _waiting(outcome: str, cause: str) -> str:
    details = [("cause", cause)]
    return f"Mark(share=None, outcome={outcome!r}, details={details!r}, counterexample=None)"


def _versions(question: Question, text: str, form: str) -> Iterator[str]:
    keys = sorted(each for each in question.table.items() if each[0] not in _WORDING)
    values = [value for _, value in keys if isinstance(value, str)]
    # Release e241028 left out the modules that the lecturer's own class imports.
    named = {x: data for x, data in question.files.items() if any(f"{x}:" in y for y in values)}
    for files in [named] if named == question.files else [named, dict(question.files)]:
        yield _letters(_hash(ascii((_hash(repr((keys, files))), text, form))))


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _letters(value: object) -> str:
    return as_letters(_hash(ascii(value))[:7])
