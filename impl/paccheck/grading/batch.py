"""Mark a cohort. Each mark is stored as it comes, so that a killed run resumes."""

import contextlib
import functools
import hashlib
import itertools
import os
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from paccheck.errors import InputError
from paccheck.grading import results
from paccheck.grading.kinds.marks import Mark
from paccheck.grading.marking import GUARDS_FAIL, answers_in, code_fingerprint, mark_answer
from paccheck.grading.platforms.downloads import open_download
from paccheck.grading.platforms.gradebooks import read_gradebook
from paccheck.grading.platforms.returns import UPLOAD, Returns
from paccheck.grading.platforms.students import Work, keep_names
from paccheck.grading.reports import Summary, write_reports
from paccheck.grading.results import Marked, Result
from paccheck.grading.review.page import copy_work
from paccheck.grading.review.updating import check_review
from paccheck.grading.rubrics import Rubric, read_rubric
from paccheck.grading.submissions import Submission
from paccheck.grading.upload_hashes import hash_of_uploads
from paccheck.grading.workers import MarkingJob, on_cluster, on_cores
from paccheck.progress import advance, bar, can_draw
from paccheck.sandbox.confinement import shortfall


def grade(
    rubric: str | Path,
    submissions: str | Path,
    *,
    out: str | Path,
    gradebook: str | Path | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[str], object] = lambda line: None,
) -> Summary:
    """Mark each student's work, and write the marks and feedback to `out`.

    `submissions` is a course platform's download, or holds a folder or zip for each student.
    A copy of `gradebook`, the platform's own file, is filled in as `upload.csv`.
    It uses `jobs` processes, by default one for each core, or the Dask cluster at `scheduler`.
    """
    rubric_file, submissions, out = Path(rubric), Path(submissions), Path(out)
    if jobs is not None and (jobs < 1 or scheduler is not None):
        raise InputError("--jobs is at least 1, and does not go with --scheduler")
    if out.resolve() == submissions.resolve():
        raise InputError("--out must not be the folder of submissions itself")
    books = [] if gradebook is None else [Path(gradebook)]
    if (out / UPLOAD).resolve() in map(Path.resolve, books):
        raise InputError(f"--gradebook must not be {out / UPLOAD}, which this run writes")
    sheet = read_rubric(rubric_file)
    book = read_gradebook(books[0], sheet) if books else None
    folders = (rubric_file, submissions, out, Path(tempfile.gettempdir()), *books)
    private = tuple(each.resolve() for each in folders)
    workers = (
        contextlib.nullcontext(on_cores(jobs))
        if scheduler is None
        else on_cluster(scheduler, progress)
    )
    with open_download(submissions, sheet, ignore=[out, *books]) as download:
        returns = Returns(download, book)
        with workers as mark_jobs, _locked(out):
            check_review(sheet, out)
            students = keep_names(download, out, lambda name: _result_file(out, name).exists())
            for line in returns.warnings(out):
                progress(line)
            if scheduler is None and (lack := shortfall()):
                progress(f"warning: {lack}")
            with _counting(len(students), progress) as finished:
                batch = _Batch(sheet, out, private, progress, finished)
                unmarked = (job for each in students.items() for job in batch.jobs(*each))
                for job, marked in mark_jobs(unmarked):
                    batch.record(job, marked)
            summary = write_reports(sheet, lambda: map(batch.result_of, students), out, returns.add)
            return replace(summary, **returns.write(out, batch.empty))


@contextlib.contextmanager
def _counting(total: int, progress: Callable[[str], object]) -> Iterator[Callable[[str], object]]:
    """Count the students who are marked: with a bar on a terminal, and else with a line each."""
    if can_draw():
        with bar("students marked", total):
            yield lambda student: advance()
    else:
        count = itertools.count(1)
        yield lambda student: progress(f"[{next(count)}/{total}] {student}")


class _Batch:
    """One run's marks. Only the students who are being marked are held in memory."""

    def __init__(
        self,
        rubric: Rubric,
        out: Path,
        private: tuple[Path, ...],
        progress: Callable[[str], object],
        finished: Callable[[str], object],
    ) -> None:
        self._rubric, self._out, self._private = rubric, out, private
        self._progress, self._finished = progress, finished
        self._open: dict[str, dict[str, Marked]] = {}
        self._warned = False
        self.empty: set[str] = set()
        """The students whose submission holds no file."""

    def jobs(self, student: str, work: Work) -> list[MarkingJob]:
        """A job for each of a student's answers that has no valid stored mark."""
        submission: Submission | InputError
        try:
            submission = work.read()
            if not (submission.files or submission.unreadable or submission.unclear):
                self.empty.add(student)
        except InputError as error:
            submission = error
            self._progress(f"refused {student}: {error}")
        stored = results.load(self._path(student))
        marks, jobs = self._open.setdefault(student, {}), []
        uploads = functools.cache(lambda: hash_of_uploads(work.entries))
        for question, answer in answers_in(self._rubric, submission, uploads):
            old = stored and stored.answers.get(question.id)
            if old and (old.fingerprint, old.code) == (answer.fingerprint, code_fingerprint()):
                marks[question.id] = old
            elif isinstance(answer.content, Mark):
                marks[question.id] = mark_answer(question, answer)
            else:
                job = MarkingJob(
                    student=student,
                    question=question.id,
                    answer=answer,
                    rubric=self._rubric.text,
                    rubric_files=tuple(self._rubric.files.items()),
                    private=self._private,
                    code=code_fingerprint(),
                )
                jobs.append(job)
                continue
            copy_work(answer, marks[question.id], self._out)
        self._store(student, is_new=stored != Result(student, marks))
        return jobs

    def record(self, job: MarkingJob, marked: Marked) -> None:
        cause = dict(marked.mark.details).get("cause", "")
        if cause.startswith(GUARDS_FAIL) and not self._warned:
            self._warned = True
            self._progress(f"warning: {cause}")
        self._open[job.student][job.question] = marked
        copy_work(job.answer, marked, self._out)
        self._store(job.student, is_new=True)

    def result_of(self, student: str) -> Result:
        result = results.load(self._path(student))
        if result is None:
            raise InputError(f"{self._path(student)} changed during the run; run it again")
        return result

    def _store(self, student: str, *, is_new: bool) -> None:
        marks = self._open[student]
        if is_new:
            ordered = {
                each.id: marks[each.id] for each in self._rubric.questions if each.id in marks
            }
            results.store(Result(student, ordered), self._path(student))
        if len(marks) == len(self._rubric.questions):
            del self._open[student]
            self._finished(student if is_new else f"{student} (unchanged)")

    def _path(self, student: str) -> Path:
        return _result_file(self._out, student)


def _result_file(out: Path, student: str) -> Path:
    return out / "results" / f"{hashlib.sha256(os.fsencode(student)).hexdigest()[:24]}.json"


@contextlib.contextmanager
def _locked(out: Path) -> Iterator[None]:
    """Keep other runs out of the output folder. SQLite's lock works on every system."""
    try:
        (out / "results").mkdir(parents=True, exist_ok=True)
        (lock := out / "results" / "lock").touch()
        with contextlib.closing(sqlite3.connect(lock, timeout=0)) as database:
            try:
                database.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
            except sqlite3.Error as failure:
                raise InputError(f"another run is writing to {out} ({failure})") from None
            yield
    except OSError as failure:
        raise InputError(f"cannot write {failure.filename or out}: {failure.strerror}") from None
