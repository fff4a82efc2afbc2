"""All that `pacspec grade` writes for people: grades, feedback, the cohort page and review.csv."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from paccheck.errors import InputError
from paccheck.files import read_limited, write_whole
from paccheck.grading.cohort import Cohort
from paccheck.grading.feedback import Files, Scored, files_of, points_text, total_of, write_feedback
from paccheck.grading.results import Result
from paccheck.grading.review.updating import update_review
from paccheck.grading.rubrics import Rubric
from paccheck.grading.spreadsheets import LARGEST_CSV, csv_file

_WRITTEN = ".feedback-files.json"
"""The files in the feedback folder that are ours to remove."""


@dataclass(frozen=True)
class Summary:
    """The result of `grade`: counts, and the names that the lecturer should look at."""

    students: int
    waiting: int
    """Answers that still await a person."""
    mean: Fraction | None
    """The mean of the totals that are complete."""
    not_applied: int = 0
    """A person's marks in review.csv that belong to no present answer."""
    left_over: Sequence[str] = ()
    """The files that were marked for no student."""
    late: Sequence[str] = ()
    not_in_gradebook: Sequence[str] = ()
    """The students who were marked, but have no row of their own in the gradebook."""
    handed_in_nothing: Sequence[str] = ()


Reported = Callable[[str, Files, Fraction | None], object]
"""Is told of each student's feedback files and total."""


def write_reports(
    rubric: Rubric,
    results: Callable[[], Iterable[Result]],
    out: Path,
    reported: Reported = lambda *_: None,
) -> Summary:
    """Write the reports for `results()`, in name order. A mistake in review.csv changes no file."""
    try:
        return _write(rubric, results, out, reported)
    except OSError as error:
        file = error.filename2 or error.filename or out
        raise InputError(f"{file} cannot be written: {error.strerror}") from None


def _write(
    rubric: Rubric, results: Callable[[], Iterable[Result]], out: Path, reported: Reported
) -> Summary:
    names = set[str]()
    files = {result.student: files_of(rubric, result, names) for result in results()}
    folder = out / "feedback"
    folder.mkdir(parents=True, exist_ok=True)
    review = update_review(rubric, results, out)
    _replace_names(folder, names, out / _WRITTEN)

    cohort = Cohort(rubric)
    grades = [["student", *(question.id for question in rubric.questions), "total"]]
    for result in results():
        student = result.student
        answers = [
            Scored(each, result.answers[each.id], review.decisions.get((student, each.id)))
            for each in rubric.questions
        ]
        write_feedback(rubric, student, answers, files[student], folder)
        cohort.add(student, files[student].page, answers)
        reported(student, files[student], total_of(answers))
        cells = [*(each.points for each in answers), total_of(answers)]
        grades.append([student, *("" if each is None else points_text(each) for each in cells)])
    write_whole(out / "grades.csv", csv_file(grades))
    write_whole(out / "cohort.html", cohort.page(review))
    return Summary(len(cohort.students), cohort.waiting, cohort.mean, len(review.not_applied))


def _replace_names(folder: Path, names: set[str], record: Path) -> None:
    """Remove old feedback and record the new names first, so that a killed run leaves no stray."""
    try:
        gone = set(json.loads(read_limited(record, LARGEST_CSV))) - names
    except (ValueError, TypeError):
        gone = set()
    for path in list(folder.iterdir()):
        if path.name in gone:
            path.unlink()
    write_whole(record, json.dumps(sorted(names)))
