"""review.html, on which a person reads the work, and the copies of files to which it links."""

import re
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from paccheck.files import write_whole
from paccheck.grading.feedback import render
from paccheck.grading.marking import Answer
from paccheck.grading.results import Marked
from paccheck.grading.review.codes import answer_letters
from paccheck.grading.rubrics import Question, Rubric
from paccheck.grading.spreadsheets import Row

PAGE, FOLDER = "review.html", "review"

LONGEST_CELL = 500
"""Characters of a text in review.csv. A longer answer is also saved as a file."""
_LONGEST_INLINE = 20_000
"""Bytes of a file that stand on the page: about ten pages of LaTeX."""
_LONGEST_NAME = 80
"""Characters that a copy keeps of the end of a student's file name."""

_TEXT = (".txt", ".md", ".tex")
_DOCUMENTS = (".pdf", ".docx", ".doc", ".odt", ".rtf", ".pages", ".ipynb", ".zip")
_IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".heic", ".tif", ".tiff", ".bmp")
"""A file of any other type gets .txt or .bin after its name, so that a click does not run it."""
_OURS = re.compile(r"[b-v]{16}")
_CASES = "<!-- cases -->"


@dataclass(eq=False, slots=True)
class Case:
    """An answer to one question that needs a person or has had one, with those who gave it."""

    question: Question
    answer: str
    """The letters of its version."""
    is_shared: bool
    """The case is that of all who gave the answer, not of one student."""
    is_never_shared: bool
    why: str
    text: str
    old_versions: str
    students: list[str] = field(default_factory=list)
    waiting: list[str] = field(default_factory=list)
    """The students whom no program could give a mark."""

    @property
    def key(self) -> tuple[str, str]:
        return self.students[0], self.question.id

    def add(self, student: str, *, waits: bool) -> None:
        self.students.append(student)
        self.waiting += [student] if waits else []


def copy_work(answer: Answer, marked: Marked, out: Path) -> None:
    """Copy the files of an answer that awaits a person. Equal answers share one copy."""
    if marked.mark.share is not None:
        return
    files = answer.judged_by(marked.mark).files
    if not files and len(answer.text) > LONGEST_CELL:
        files = {"answer.txt": answer.text.encode(errors="backslashreplace")}
    folder = out / FOLDER / answer_letters(marked.version)
    for number, (path, data) in enumerate(files.items(), start=1):
        folder.mkdir(parents=True, exist_ok=True)
        copy = folder / f"{number:0{len(str(len(files)))}}-{_harmless_name(path, data)}"
        if not any(folder.glob(f"{copy.name.partition('-')[0]}-*")):
            write_whole(copy, data)


def copies_of(case: Case, out: Path) -> list[Path]:
    return sorted((out / FOLDER / case.answer).glob("[0-9]*"))


def write_review_page(
    rubric: Rubric, rows: Sequence[tuple[int, Row, Case | None]], out: Path
) -> None:
    """Show each numbered row's answer, and remove the copies that no row needs."""

    def parts() -> Iterator[str]:
        cases = [(number, row, case) for number, row, case in rows if case]
        asked = [x for x in rubric.questions if any(case.question is x for _, _, case in cases)]
        start, _, end = render("review.html", rubric, questions=asked).partition(_CASES)
        yield start
        for question in asked:
            own = (each for each in cases if each[2].question is question)
            for at, (number, row, case) in enumerate(own):
                files = [(x.relative_to(out), *_start_of(x)) for x in copies_of(case, out)]
                values = {"number": number, "row": row, "case": case, "files": files}
                yield render("review_case.html", rubric, is_first=at == 0, **values)
        yield end

    write_whole(out / PAGE, parts())
    needed = {row["code"].lower().rpartition("-")[2] for _, row, _ in rows}
    for folder in list((out / FOLDER).glob("*")):
        if _OURS.fullmatch(folder.name) and folder.name not in needed:
            shutil.rmtree(folder, ignore_errors=True)


def _harmless_name(path: str, data: bytes) -> str:
    name = re.sub(r"[^A-Za-z0-9.-]+", "_", PurePosixPath(path).name)[-_LONGEST_NAME:]
    if name.lower().endswith((*_TEXT, *_DOCUMENTS, *_IMAGES)):
        return name
    return name + (".bin" if b"\0" in data and _encoding(data) != "utf-16" else ".txt")


def _start_of(file: Path) -> tuple[str, bool]:
    """The start of a text file, and whether there is more. Other files have no text."""
    if not file.name.lower().endswith(_TEXT):
        return "", False
    with file.open("rb") as stream:
        data = stream.read(_LONGEST_INLINE)
        return data.decode(_encoding(data), errors="replace").expandtabs(4), bool(stream.read(1))


def _encoding(data: bytes) -> str:
    return "utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig"
