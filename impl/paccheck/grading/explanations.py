"""Which lines of a mark a student's page shows, in what order, and which it folds away."""

from collections.abc import Sequence
from typing import NamedTuple

from paccheck.grading.kinds.marks import Mark
from paccheck.grading.withholding import ANSWER_LABELS
from paccheck.text.wording import Line

READ_AS, WRONG, NEXT = "read as", "what is wrong", "try next"


_NEVER_FOLDED = ("target", "distribution", "shattered set", *ANSWER_LABELS)
"""The lines that show an instance or the right answer, which "what is wrong" often refers to."""
_ASK = "If the reason is not clear to you, ask the course's staff."


class Explanation(NamedTuple):
    """A mark's lines, sorted into the parts of a student's page. The technical are folded."""

    reading: Sequence[Line] = ()
    """The answer as we read it."""
    grounds: Sequence[Line] = ()
    """Why it has this mark."""
    advice: Sequence[Line] = ()
    technical: Sequence[Line] = ()


def explain(mark: Mark, *, question: str, file: str | None, is_answered: bool) -> Explanation:
    """Sort the lines of our own mark. `file` is what the question asks for, unless it is written.

    The lines before "what is wrong" set it up, and those after it are technical.
    """
    reading, advice = _labelled(mark.details, READ_AS), _labelled(mark.details, NEXT)
    rest = [each for each in mark.details if each[0] not in (READ_AS, NEXT)]
    if mark.share == 1:
        return Explanation(reading, technical=rest)
    last = max((at for at, each in enumerate(rest) if each[0] == WRONG), default=len(rest))
    shown = [at <= last or label in _NEVER_FOLDED for at, (label, _) in enumerate(rest)]
    grounds = [each for each, is_shown in zip(rest, shown, strict=True) if is_shown]
    technical = [each for each, is_shown in zip(rest, shown, strict=True) if not is_shown]
    if mark.share is None:
        return Explanation(reading, grounds, advice, technical)
    if not mark.details:
        wrong, next_step = _nothing_to_mark(question, file, is_answered=is_answered)
        return Explanation(grounds=[(WRONG, wrong)], advice=[(NEXT, next_step)])
    general = f"Work through the lines above by hand, beside your answer. {_ASK}"
    return Explanation(reading, grounds, advice or [(NEXT, general)], technical)


def explain_overruled(mark: Mark, *, loses_points: bool, has_reasons: bool) -> Explanation:
    """The lines beside a person's mark. Our grounds are left out, as they may contradict it."""
    reading = _labelled(mark.details, READ_AS) if mark.share is None else ()
    if not loses_points:
        return Explanation(reading)
    if has_reasons:
        return Explanation(reading, advice=[(NEXT, f"Redo it with the marker's notes. {_ASK}")])
    return Explanation(
        reading, advice=[(NEXT, "The marker left no comment. Ask the course's staff why.")]
    )


def _labelled(lines: Sequence[Line], label: str) -> Sequence[Line]:
    return [each for each in dict.fromkeys(lines) if each[0] == label]


def _nothing_to_mark(question: str, file: str | None, *, is_answered: bool) -> tuple[str, str]:
    """What is wrong and what to try next, for a mark that has no lines of its own."""
    appeal = "If you did hand it in, tell the course's staff."
    if file is None and is_answered:
        return "Your answer does not earn all the points.", _ASK
    if file is None:
        return (
            f"We found no answer to {question} in what you handed in.",
            f'Put a line such as {question} = "…" in a file named answers.toml. {appeal}',
        )
    if is_answered:
        return f"We found no work in {file}.", f"Check that you saved your work in it. {appeal}"
    return (
        f"We found no file {file} in what you handed in.",
        f"Hand in your work in a file of that name. {appeal}",
    )
