"""From a submission to its answers, and from an answer to its mark."""

import contextlib
import functools
import hashlib
import json
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import paccheck
import paclearn
import pacproofs
import pacspec
from paccheck.errors import CannotRunError, InputError, KilledError
from paccheck.grading import versions
from paccheck.grading.answers import read_answers
from paccheck.grading.kinds.marks import NOTHING, Mark, for_a_person
from paccheck.grading.manual_files import (
    claimed_files,
    further_files,
    has_entry,
    loose_files,
    named_files,
)
from paccheck.grading.near_misses import answered_elsewhere, misnamed_files, other_copies
from paccheck.grading.results import Marked
from paccheck.grading.review.old_codes import old_versions
from paccheck.grading.rubrics import ANSWERS, Question, Rubric
from paccheck.grading.submissions import Submission
from paccheck.grading.used_files import used_files
from paccheck.grading.versions import HandedIn
from paccheck.sandbox import Shape, open_learner
from paccheck.sandbox.confinement import RUNNER_VARIABLE, confined
from paccheck.sandbox.submitted import Submitted

GUARDS_FAIL = "no code is marked, because even a known-good file fails on this machine"
_MISNAMED = "the file has another name"
_GUARDS_ADVICE = (
    "Check that Python, its libraries and the temporary folder can be read, and under WSL that "
    f"none is on /mnt. {RUNNER_VARIABLE}=portable marks without the guards"
)
_NEEDS = b"""
import importlib.util, pathlib
for name in ("json", "numpy", "scipy", "pacspec", "paclearn"):
    origin = importlib.util.find_spec(name)
    assert origin and pathlib.Path(origin.origin).read_bytes(), f"{name} cannot be read"
pathlib.Path("notes.txt").write_bytes(pathlib.Path(__file__).read_bytes())
def learn(ex):
    return lambda x: 0
"""
_KNOWN_GOOD = Submission(
    {"learner.py": b"from helper_of_learner import learn", "helper_of_learner.py": _NEEDS}
)
"""It does what any learner may: import a helper, read the libraries, and write in its folder."""


@dataclass(frozen=True)
class Answer:
    """What one student handed in for one question."""

    text: str
    """The written answer, or the path of the file in the submission."""
    content: Any
    """The written value or the `Submission`; or a `Mark`, if there is nothing to examine."""
    fingerprint: str
    handed_in: HandedIn
    old_versions: str
    others: Sequence[str] = ()
    """Other files that may hold the work, in case this one is only the blank template."""
    with_others: HandedIn | None = None
    """What was handed in, if so."""

    def judged_by(self, mark: Mark) -> HandedIn:
        """The bytes that this mark is about."""
        return (
            self.with_others if self.with_others and mark.outcome == _MISNAMED else self.handed_in
        )

    def marked(self, mark: Mark) -> Marked:
        handed_in = self.judged_by(mark)
        hashes = self.fingerprint, code_fingerprint(), handed_in.version
        return Marked(mark, self.text, *hashes, handed_in.is_shared, self.old_versions)

    def unmarked(self, cause: str, outcome: str = "could not be marked") -> Marked:
        """No mark, for a cause that may not be the student's.

        It carries no fingerprint of our code, so the next run marks the answer again.
        """
        return replace(self.marked(for_a_person(outcome, cause)), code="")


def mark_answers(
    rubric: Rubric, submission: Submission, *, hidden: Sequence[Path] = (), user: str | None = None
) -> Iterator[tuple[Question, Marked]]:
    """Mark each question in turn. The student's code cannot read `hidden`, and runs as `user`."""
    for question, answer in answers_in(rubric, submission):
        yield question, mark_answer(question, answer, hidden=hidden, user=user)


def answers_in(
    rubric: Rubric, submission: Submission | InputError, uploads: Callable[[], str] = str
) -> list[tuple[Question, Answer]]:
    """Each question's answer in a submission, or in one that was refused with this error.

    `uploads` gives a hash of what the student uploaded, for the files that could not be read.
    """
    if isinstance(submission, InputError):
        refused = for_a_person("the submission was refused", str(submission))
        whole = versions.unexamined({}, uploads=uploads())
        return [(each, _answer(each, "", refused, whole)) for each in rubric.questions]
    finder = _Finder(rubric, submission, uploads)
    return [(question, finder.answer_to(question)) for question in rubric.questions]


class _Finder:
    """Finds each question's answer in one submission, and the bytes of which it consists."""

    def __init__(self, rubric: Rubric, submission: Submission, uploads: Callable[[], str]) -> None:
        self._rubric, self._submission, self._uploads = rubric, submission, uploads
        self._toml = _file(rubric, submission, ANSWERS)
        self._values: dict[str, Any] = {}
        self._elsewhere: dict[str, str] = {}
        if isinstance(self._toml, str):
            self._values = read_answers(submission.files[self._toml], rubric.written)
            self._elsewhere = answered_elsewhere(rubric, submission, self._toml)

    def answer_to(self, question: Question) -> Answer:
        if (name := question.marker.file) is None:
            return self._written(question)
        return (self._manual if question.marker.is_manual else self._program)(question, name)

    def _written(self, question: Question) -> Answer:
        toml, value = self._toml, self._values.get(question.id)
        if isinstance(toml, Mark):
            if toml.share is None:
                return self._unexamined(question, toml, self._candidates(ANSWERS))
            return self._absent(question, toml)
        if isinstance(value, InputError):
            return self._unexamined(question, _unreadable(value), [toml])
        if value is not None:
            return _answer(question, _text(value), value, versions.written_answer(value))
        if other := self._elsewhere.get(question.id):
            cause = f"{toml} has no answer to this, but {other} may have one"
            return self._unexamined(question, _under_another_name(cause), [other])
        return self._absent(question, Mark(NOTHING, "no answer"))

    def _program(self, question: Question, name: str) -> Answer:
        submission = self._submission
        if isinstance(file := _file(self._rubric, submission, name), Mark):
            if file.share is None:
                return self._unexamined(question, file, self._with_helpers(self._candidates(name)))
            return self._absent(question, file)
        others = other_copies(self._rubric, submission, name, file)
        used = self._with_helpers([file])
        if submission.unreadable.keys().isdisjoint(used):
            handed_in = versions.program(file, self._contents(used))
        else:
            handed_in = self._one_students(question, used)
        answer = _answer(question, file, submission, handed_in)
        if not others:
            return answer
        with_others = self._one_students(question, self._with_helpers([file, *others]))
        return replace(answer, others=others, with_others=with_others)

    def _manual(self, question: Question, name: str) -> Answer:
        rubric, submission = self._rubric, self._submission
        found = named_files(rubric, submission, name)
        found += further_files(rubric, submission, question, found) if found else []
        causes = [
            f"{path} cannot be read: {submission.unreadable[path]}"
            for path in found
            if path in submission.unreadable
        ]
        if cause := submission.unclear.get(name) or "; ".join(causes):
            return self._unexamined(question, _unreadable(InputError(cause)), found)
        if not found:
            return self._absent(question, Mark(NOTHING, f"no {name}"))
        handed_in = versions.documents(self._contents(found))
        return _answer(question, ", ".join(found), question.marker.mark(found), handed_in)

    def _absent(self, question: Question, mark: Mark) -> Answer:
        """Work for a person may be in any file that no question asks for, or in answers.toml."""
        paths = []
        if question.marker.is_manual:
            paths = loose_files(self._rubric, self._submission, question)
            toml = self._toml
            if isinstance(toml, str) and has_entry(self._submission.files[toml], question):
                paths.append(toml)
        if not paths:
            return _answer(question, "", mark, versions.ABSENT)
        cause = f"there is {mark.outcome}, but the work may be in {', '.join(paths)}"
        return self._unexamined(question, _under_another_name(cause), paths)

    def _unexamined(self, question: Question, mark: Mark, paths: Sequence[str]) -> Answer:
        return _answer(question, "", mark, self._one_students(question, paths))

    def _one_students(self, question: Question, paths: Sequence[str]) -> HandedIn:
        files, name = self._contents(paths), question.marker.file or ANSWERS
        is_partly_unread = len(files) < len(set(paths)) or name in self._submission.unclear
        return versions.unexamined(
            files,
            own_id=question.id if name == ANSWERS or question.marker.is_manual else None,
            ids=self._rubric.written,
            uploads=self._uploads() if is_partly_unread else "",
        )

    def _candidates(self, name: str) -> list[str]:
        """The files that may be `name`, under that name or another."""
        paths, wanted = [*self._submission.files, *self._submission.unreadable], Path(name).name
        alike = (path for path in paths if Path(path).name.casefold() == wanted.casefold())
        return [*alike, *misnamed_files(self._rubric, self._submission, name)]

    def _with_helpers(self, paths: Sequence[str]) -> list[str]:
        files = {**dict.fromkeys(self._submission.unreadable, b""), **self._submission.files}
        return [*paths, *used_files(files, paths, claimed_files(self._rubric, self._submission))]

    def _contents(self, paths: Sequence[str]) -> dict[str, bytes]:
        files = self._submission.files
        return {path: files[path] for path in paths if path in files}


def mark_answer(
    question: Question, answer: Answer, *, hidden: Sequence[Path] = (), user: str | None = None
) -> Marked:
    """Mark one answer. Whatever goes wrong affects no other answer."""
    if isinstance(answer.content, Mark):
        return answer.marked(answer.content)
    try:
        if not isinstance(answer.content, Submission):
            return answer.marked(question.marker.mark(answer.content))
        _try_guards(tuple(hidden), user)
        with _temporary_folder() as folder:
            answer.content.write_to(Path(folder))
            with confined(hidden=hidden, user=user):
                return answer.marked(_mark_file(question, Path(folder, answer.text), answer.others))
    except CannotRunError as error:
        return answer.unmarked(str(error), "we could not run it")
    except InputError as error:
        return answer.marked(_unreadable(error))
    except _GuardError as failure:
        return answer.unmarked(f"{GUARDS_FAIL}: {failure}. {_GUARDS_ADVICE}")
    except Exception as failure:
        return answer.unmarked(f"the marker raised {type(failure).__name__}: {failure}")


@functools.cache
def code_fingerprint() -> str:
    """A hash of all our code that can decide a mark."""
    digest = hashlib.sha256()
    for package in (pacspec, paclearn, pacproofs, paccheck):
        for file in sorted(Path(package.__path__[0]).rglob("*.py")):
            digest.update(file.read_bytes())
    return digest.hexdigest()


class _GuardError(Exception):
    """A known-good file failed under the guards. The message says how."""


@functools.cache
def _try_guards(hidden: tuple[Path, ...], user: str | None) -> None:
    """Load a known-good file as a student's will be, so that our faults cost no marks.

    Under WSL, for example, Landlock denies paths on a Windows drive that it was told to allow.
    """
    with _temporary_folder() as folder, confined(hidden=hidden, user=user):
        _KNOWN_GOOD.write_to(Path(folder))
        try:
            with open_learner(Path(folder, "learner.py"), Shape()):
                pass
        except (CannotRunError, RuntimeError) as failure:
            raise _GuardError(failure) from None


def _temporary_folder() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="pacspec-", ignore_cleanup_errors=True)


def _mark_file(question: Question, file: Path, others: Sequence[str]) -> Mark:
    """Mark a file, and once more if something outside ended its process."""
    if Submitted(file).is_blank:
        if others:
            return _under_another_name(f"{file.name} is blank, but there is {', '.join(others)}")
        return Mark(NOTHING, "no work in the file")
    with contextlib.suppress(KilledError):
        return question.marker.mark(file)
    return question.marker.mark(file)


def _file(rubric: Rubric, submission: Submission, name: str) -> str | Mark:
    try:
        if file := submission.find(name):
            return file
    except InputError as error:
        return _unreadable(error)
    if near := misnamed_files(rubric, submission, name):
        return _under_another_name(f"there is no {name}, but there is {', '.join(near)}")
    return Mark(NOTHING, f"no {name}")


def _under_another_name(cause: str) -> Mark:
    return for_a_person(_MISNAMED, cause)


def _unreadable(error: InputError) -> Mark:
    return for_a_person("the answer could not be read", str(error))


def _text(value: object) -> str:
    is_nested = isinstance(value, dict | list)
    return json.dumps(value, ensure_ascii=False, default=str) if is_nested else str(value)


def _answer(question: Question, text: str, content: object, handed_in: HandedIn) -> Answer:
    what = content.digest if isinstance(content, Submission) else repr(content)
    whole = ascii((question.fingerprint, text, what, handed_in.version))
    fingerprint = hashlib.sha256(whole.encode()).hexdigest()
    return Answer(text, content, fingerprint, handed_in, old_versions(question, text, content))
