"""Marks as Gradescope's results.json."""

import json
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

from paccheck.grading.feedback import mark_text, points_text, rounded
from paccheck.grading.kinds.marks import FULL, Mark, for_a_person
from paccheck.grading.rubrics import Question, Rubric
from paccheck.grading.withholding import without_answers

_UNREACHED = for_a_person("could not be marked", "the autograder stopped before it")
_UNREAD = Mark(None, "could not be read", _UNREACHED.details)
_NOW, _LATER = "visible", "after_published"


def results_text(
    rubric: Rubric, marks: Mapping[str, Mark], readings: Mapping[str, Mark] | None = None
) -> str:
    """The text of results.json. A question that is not among `marks` awaits a person.

    Until marks are published, a question that needs a secret shows only its entry in `readings`.
    """
    pairs = [(each, marks.get(each.id, _UNREACHED)) for each in rubric.questions]
    tests = [
        test
        for question, mark in pairs
        for test in _tests(question, mark, (readings or {}).get(question.id, _UNREAD))
    ]
    read = [each.id for each in rubric.questions if each.withheld and not each.hidden]
    results: dict[str, Any] = {
        "output": _summary([pair for pair in pairs if not is_marked_in_private(pair[0])], read),
        **dict.fromkeys(["output_format", "test_output_format", "test_name_format"], "text"),
        "stdout_visibility": "hidden",
        "tests": tests,
    }
    if any("score" not in each for each in tests):
        # Only under a total may a test have no score. Gradescope withholds a total from
        # students for as long as any test is hidden from them.
        results["score"] = float(_earned(pairs))
    return json.dumps(results, indent=1)


def is_marked_in_private(question: Question) -> bool:
    """Whether students learn nothing of the question's mark until the marks are published."""
    return question.hidden or question.withheld is not None


def _tests(question: Question, mark: Mark, reading: Mark) -> Iterator[dict[str, Any]]:
    """Gradescope's tests for one question. At most one of them has a score."""
    name = f"{question.id} {question.title}".strip()
    if is_marked_in_private(question):
        if not question.hidden:
            yield _test(f"{name} (how it was read)", mark_text(reading), _NOW)
        yield _scored(name, question, mark, _LATER)
        return
    shown = without_answers(mark)
    yield _scored(name, question, shown, _NOW)
    if len(shown.details) < len(mark.details):
        yield _test(f"{name} (in full)", mark_text(mark), _LATER)


def _scored(name: str, question: Question, mark: Mark, visibility: str) -> dict[str, Any]:
    if mark.share is None:
        note = f"This is not a zero: a person will mark it, out of {points_text(question.points)}."
        return _test(f"{name} (awaits a person)", f"{note}\n\n{mark_text(mark)}", visibility)
    return _test(name, mark_text(mark), visibility) | {
        "score": float(rounded(mark.share * question.points)),
        "max_score": float(rounded(question.points)),
        "status": "passed" if mark.share == FULL else "failed",
    }


def _test(name: str, output: str, visibility: str) -> dict[str, Any]:
    return {
        "name": name,
        "name_format": "text",
        "output": output,
        "output_format": "text",
        "visibility": visibility,
    }


def _summary(visible: list[tuple[Question, Mark]], read: list[str]) -> str:
    if not visible and not read:
        return "Your marks will be shown when they are published."
    marked = sum(
        (rounded(each.points) for each, mark in visible if mark.share is not None), Fraction(0)
    )
    earned = f"{points_text(_earned(visible))} out of {points_text(marked)}"
    lines = [f"{earned} on the questions that are marked below."] if marked else []
    if waiting := [question.id for question, mark in visible if mark.share is None]:
        lines.append(
            f"A person will mark {', '.join(waiting)}. That is not a zero, "
            "though Gradescope's total leaves those points out until then."
        )
    if read:
        lines.append(
            f"For {', '.join(read)} you see only how your answer was read, not whether it is "
            "right. Those marks will be shown when they are published."
        )
    return "\n".join(lines)


def _earned(pairs: list[tuple[Question, Mark]]) -> Fraction:
    return sum((rounded(each.points * (mark.share or 0)) for each, mark in pairs), Fraction(0))
