"""What run_autograder runs. Each question has a process, so that none takes another with it."""

import contextlib
import multiprocessing
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from paccheck.errors import InputError
from paccheck.files import write_whole
from paccheck.grading.gradescope.reporting import is_marked_in_private, results_text
from paccheck.grading.handouts import as_given
from paccheck.grading.kinds.marks import Mark, for_a_person
from paccheck.grading.marking import Answer, answers_in, mark_answer
from paccheck.grading.platforms.uploads import with_zips_opened
from paccheck.grading.results import Marked
from paccheck.grading.rubrics import Question, Rubric, read_rubric
from paccheck.grading.submissions import Submission, read_submission
from paccheck.grading.workers import exit_with_parent
from paccheck.sandbox.confinement import MEMORY, shortfall

RUBRIC = "rubric/rubric.toml"
_USER = "nobody"
_PRIVATE = ("source/rubric", "results", "submission", "submission_metadata.json")
"""The metadata holds the results of earlier submissions, hidden ones too."""
_KEPT_BACK = 20.0
"""Seconds for each question that is still to come."""


class _Task(NamedTuple):
    """An answer to mark or to read, and the table that takes the result."""

    is_private: bool
    question: Question
    answer: Answer
    into: dict[str, Mark]


def run(root: Path, seconds: float) -> None:
    deadline = time.monotonic() + seconds
    private = [root / each for each in _PRIVATE if (root / each).exists()]
    for each in private:
        each.chmod(0o700 if each.is_dir() else 0o600)
    if missing := shortfall():
        print(f"{missing} Submissions run as {_USER} all the same, if this runs as root.")
    rubric = read_rubric(root / "source" / RUBRIC)
    submission = _submission(rubric, root / "submission")
    marks: dict[str, Mark] = {}
    readings: dict[str, Mark] = {}
    waiting = [
        _Task(is_marked_in_private(question), question, answer, marks)
        for question, answer in answers_in(rubric, submission)
    ]
    given = replace(rubric, questions=tuple(map(as_given, rubric.questions)))
    waiting += [
        _Task(False, question, answer, readings)
        for question, answer in answers_in(given, submission)
        if question.withheld and not question.hidden
    ]
    # What is private comes last, so that neither its runs nor their time shows in other feedback.
    waiting.sort(key=lambda task: (task.is_private, task.question.marker.file is not None))
    while waiting:
        task = waiting.pop(0)
        allowed = _share(deadline - time.monotonic(), to_come=len(waiting))
        work = partial(mark_answer, task.question, task.answer, hidden=private, user=_USER)
        task.into[task.question.id] = _within(allowed, work)
        write_whole(root / "results" / "results.json", results_text(rubric, marks, readings))


def _share(seconds: float, *, to_come: int) -> float:
    """One question's share of the time that is left, so that a slow answer starves no other."""
    return max(seconds - _KEPT_BACK * to_come, seconds / (to_come + 1))


def _submission(rubric: Rubric, folder: Path) -> Submission | InputError:
    try:
        return with_zips_opened(rubric, read_submission(folder))
    except InputError as error:
        return error


def _within(seconds: float, work: Callable[[], Marked]) -> Mark:
    """Mark one answer in a child process, which is killed after so many seconds."""
    context: Any = multiprocessing.get_context("fork")  # Gradescope runs Linux.
    ours, theirs = context.Pipe(duplex=False)

    def answer() -> None:
        exit_with_parent()
        theirs.send(work().mark)

    child = context.Process(target=answer)
    child.start()
    theirs.close()
    try:
        if not ours.poll(max(seconds, 0)):
            return for_a_person("stopped by the clock", "the autograder's time ran out")
        with contextlib.suppress(EOFError, OSError):
            mark: Mark = ours.recv()
            return mark
        return for_a_person("could not be marked", "the process that marked it died")
    finally:
        child.kill()
        child.join()
        ours.close()


if __name__ == "__main__":
    MEMORY.set(int(sys.argv[3]))
    run(Path(sys.argv[1]), float(sys.argv[2]))
