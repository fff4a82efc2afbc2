"""The lecturer's page: what awaits a person, the spread of totals, and the common mistakes."""

import itertools
import math
import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from paccheck.grading.feedback import Scored, excerpt, points_text, render, total_of
from paccheck.grading.results import Marked
from paccheck.grading.review.updating import Review
from paccheck.grading.rubrics import Rubric
from paccheck.text.wording import Lines

_MOST_BANDS = 10
"""Bars in the histogram of totals."""

_LONGEST_EXAMPLE = 400
"""Characters of the answer that illustrates an outcome, and of each of its lines."""

_MOST_NAMED = 24
"""Students who are named for one outcome: enough to sample, and a few lines on the page."""


class Student(NamedTuple):
    """A line of the list of students. `total` is None while an answer awaits a person."""

    name: str
    page: str
    total: Fraction | None
    so_far: Fraction


@dataclass
class Outcome:
    """The answers to one question that fared alike, counted. The first is the example."""

    name: str
    answer: str
    details: Lines
    count: int = 0
    students: list[Student] = field(default_factory=list)
    """The first few of those who gave them."""
    points: Counter[Fraction] = field(default_factory=Counter)
    """How many of those that are marked got each number of points."""
    standings: set[str] = field(default_factory=set)

    @property
    def standing(self) -> str:
        return min(self.standings) if len(self.standings) == 1 else "partial"


@dataclass
class Waiting:
    """The answers to one question that await a person."""

    count: int = 0
    _alone: int = 0
    _shared: set[str] = field(default_factory=set)

    def add(self, marked: Marked) -> None:
        self.count += 1
        if marked.is_shared:
            self._shared.add(marked.version)
        else:
            self._alone += 1

    @property
    def distinct(self) -> int:
        """The number of decisions that a person has to make."""
        return self._alone + len(self._shared)


class Cohort:
    """Collects the students one at a time. It keeps their totals, and of answers only counts."""

    def __init__(self, rubric: Rubric) -> None:
        self.rubric = rubric
        self.students: list[Student] = []
        self.waiting_in = {each.id: Waiting() for each in rubric.questions}
        self._outcomes: dict[str, dict[tuple[str, bool], Outcome]] = {
            x: {} for x in self.waiting_in
        }

    def add(self, name: str, page: str, answers: Sequence[Scored]) -> None:
        so_far = sum((each.points for each in answers if each.points), Fraction(0))
        student = Student(name, page, total_of(answers), so_far)
        self.students.append(student)
        for each in answers:
            outcome = self._outcome_of(each)
            outcome.count += 1
            outcome.standings.add(each.standing)
            if len(outcome.students) < _MOST_NAMED:
                outcome.students.append(student)
            if each.points is None:
                self.waiting_in[each.question.id].add(each.marked)
            else:
                outcome.points[each.points] += 1

    def _outcome_of(self, scored: Scored) -> Outcome:
        name, details = scored.marked.mark.outcome, scored.marked.mark.details
        if scored.decision and scored.is_overruled:
            comment = scored.decision.comment
            name, details = "decided by a person", [("comment", comment)] if comment else []
        outcomes, key = self._outcomes[scored.question.id], (name, scored.points is None)
        if key not in outcomes:
            answer = excerpt(scored.marked.answer, _LONGEST_EXAMPLE)
            lines = [(label, excerpt(text, _LONGEST_EXAMPLE)) for label, text in details]
            outcomes[key] = Outcome(name, answer, lines)
        return outcomes[key]

    @property
    def waiting(self) -> int:
        return sum(each.count for each in self.waiting_in.values())

    @property
    def totals(self) -> list[Fraction]:
        """The totals that are complete."""
        return [each.total for each in self.students if each.total is not None]

    @property
    def mean(self) -> Fraction | None:
        return _mean(self.totals)

    def page(self, review: Review) -> str:
        questions = []
        for question in self.rubric.questions:
            outcomes = sorted(self._outcomes[question.id].values(), key=_mistakes_first)
            points = [each for outcome in outcomes for each in outcome.points.elements()]
            questions.append((question, _mean(points), len(points), outcomes))
        return render(
            "cohort.html",
            self.rubric,
            cohort=self,
            median=statistics.median(self.totals) if self.totals else None,
            mean_so_far=_mean([each.so_far for each in self.students]) or 0,
            bands=_bands(self.totals, self.rubric.points),
            questions=questions,
            distinct=sum(each.distinct for each in self.waiting_in.values()),
            not_applied=review.not_applied,
        )


def _mean(values: Sequence[Fraction]) -> Fraction | None:
    return statistics.mean(values) if values else None


def _mistakes_first(outcome: Outcome) -> tuple[bool, bool, int, str]:
    standing = outcome.standing
    return standing == "full", standing == "waiting", -outcome.count, outcome.name


def _bands(totals: Sequence[Fraction], possible: Fraction) -> list[tuple[str, int]]:
    """Counts in bands of a round width. Each holds its lower end, and the last its upper too."""
    widths = (step * 10**power for power in itertools.count() for step in (1, 2, 5))
    width = next(each for each in widths if each * _MOST_BANDS >= possible)
    counts = [0] * max(1, math.ceil(possible / width))
    for total in totals:
        counts[min(total // width, len(counts) - 1)] += 1
    return [
        (f"{band * width}–{points_text(min(Fraction((band + 1) * width), possible))}", count)
        for band, count in enumerate(counts)
    ]
