"""What a student is told: points, marks as plain text, and a page with its counterexamples."""

import hashlib
import json
import math
import os
import shlex
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined

from paccheck.errors import printable
from paccheck.files import write_whole
from paccheck.grading.explanations import Explanation, explain, explain_overruled
from paccheck.grading.kinds.marks import Mark
from paccheck.grading.results import Marked, Result
from paccheck.grading.rubrics import Question, Rubric
from paccheck.text.wording import as_text

LONGEST_TEXT = 4000
"""Of one answer or line on a page, in characters."""
_LONGEST_FILE_NAME = 240
"""In bytes. File systems allow 255, and `write_whole` needs some."""


@dataclass(frozen=True)
class Decision:
    """A person's mark, in points."""

    points: Fraction
    comment: str
    criteria: Sequence[tuple[str, Fraction, Fraction]] = ()
    """Each criterion's name, points given and points possible, if the person marked by them."""


@dataclass(frozen=True)
class Scored:
    """An answer with the points that count."""

    question: Question
    marked: Marked
    decision: Decision | None

    @property
    def points(self) -> Fraction | None:
        if self.decision:
            return rounded(self.decision.points)
        share = self.marked.mark.share
        return None if share is None else rounded(share * self.question.points)

    @property
    def standing(self) -> str:
        if self.points is None:
            return "waiting"
        if self.points >= rounded(self.question.points) and (
            self.decision or self.marked.mark.share == 1
        ):
            return "full"
        return "partial" if self.points else "nothing"

    @property
    def lost(self) -> Fraction:
        """The points that are lost, which are none while the answer awaits a person."""
        most = rounded(self.question.points)
        return Fraction(0) if self.points is None else most - self.points

    @property
    def is_overruled(self) -> bool:
        """Whether a person gave other points than we did, or we gave none."""
        return self.points != replace(self, decision=None).points

    @property
    def explanation(self) -> Explanation:
        mark, question = self.marked.mark, self.question
        if self.decision and self.is_overruled:
            has_reasons = bool(self.decision.comment or self.decision.criteria)
            return explain_overruled(mark, loses_points=self.lost > 0, has_reasons=has_reasons)
        file, is_answered = question.marker.file, bool(self.marked.answer)
        return explain(mark, question=question.id, file=file, is_answered=is_answered)


@dataclass(frozen=True)
class Files:
    """The names of one student's files in the feedback folder."""

    page: str
    counterexamples: Mapping[str, str]
    """By question id."""


def rounded(value: Fraction) -> Fraction:
    """Round to 2 decimals, with a half going up."""
    return Fraction(math.floor(value * 100 + Fraction(1, 2)), 100)


def points_text(value: Fraction) -> str:
    """Points as they are shown: 10, 2.5 or 3.33."""
    hundredths = int(rounded(value) * 100)
    whole, part = divmod(abs(hundredths), 100)
    return "-" * (hundredths < 0) + f"{whole}.{part:02}".rstrip("0").rstrip(".")


def total_of(answers: Iterable[Scored]) -> Fraction | None:
    """The sum of the rounded points, or None while one of them awaits a person."""
    total = Fraction(0)
    for each in answers:
        if each.points is None:
            return None
        total += each.points
    return total


def mark_text(mark: Mark) -> str:
    """A mark as plain text: its outcome, over labelled lines."""
    lines = ((printable(label), printable(text)) for label, text in mark.details)
    return as_text(printable(mark.outcome), lines)


def excerpt(text: str, longest: int = LONGEST_TEXT) -> str:
    """The start of a text, with its line breaks, saying how much is left out."""
    lines = text[:longest].replace("\r\n", "\n").split("\n")
    rest = f"… ({len(text) - longest:,} more characters)" if len(text) > longest else ""
    return "\n".join(map(printable, lines)) + rest


def files_of(rubric: Rubric, result: Result, taken: set[str]) -> Files:
    """Choose names for a student's files that are not yet `taken`, and add them to it."""
    counterexamples = {
        question.id: _file_name(printable(result.student), f".{question.id}.json", taken)
        for question in rubric.questions
        if result.answers[question.id].mark.counterexample is not None
    }
    return Files(_file_name(result.student, ".html", taken), counterexamples)


def _file_name(student: str, ending: str, taken: set[str]) -> str:
    """STUDENT + ending, or with a digest where that is too long or another student's."""
    name = student + ending
    while len(os.fsencode(name)) > _LONGEST_FILE_NAME or os.sep in name or name in taken:
        digest = hashlib.sha256(os.fsencode(name)).hexdigest()[:8]
        name = f"{student[:40].replace(os.sep, '_')}~{digest}{ending}"
    taken.add(name)
    return name


def write_feedback(
    rubric: Rubric, student: str, answers: Sequence[Scored], files: Files, folder: Path
) -> None:
    commands = {}
    for each in answers:
        if name := files.counterexamples.get(each.question.id):
            write_whole(folder / name, json.dumps(each.marked.mark.counterexample))
            paths = ["./" * path.startswith("-") + path for path in (name, each.marked.answer)]
            commands[each.question.id] = shlex.join(["pacspec", "replay", *paths])
    page = render(
        "feedback.html",
        rubric,
        student=student,
        answers=answers,
        total=total_of(answers),
        so_far=total_of(each for each in answers if each.points is not None),
        to_come=sum(rounded(each.question.points) for each in answers if each.points is None),
        files=files,
        commands=commands,
    )
    write_whole(folder / files.page, page)


def render(template: str, rubric: Rubric, **values: object) -> str:
    possible = sum(rounded(question.points) for question in rubric.questions)
    return _environment().get_template(template).render(rubric=rubric, possible=possible, **values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("paccheck.grading"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {
        "points": points_text,
        "visible": printable,
        "excerpt": excerpt,
        "link": lambda name: quote(os.fsencode(name)),
    }
    return environment
