"""What goes back to the platform, and what the lecturer should know before it does."""

import re
import zipfile
from collections.abc import Collection, Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any

from paccheck.errors import printable
from paccheck.files import replacing, write_whole
from paccheck.grading.feedback import Files, points_text
from paccheck.grading.platforms.gradebooks import Gradebook, number_in
from paccheck.grading.platforms.matching import match
from paccheck.grading.platforms.students import Download
from paccheck.grading.spreadsheets import csv_file

UPLOAD, FEEDBACK, NOTICES = "upload.csv", "feedback.zip", "notices.csv"

_LISTED = ("left over", "late", "not in gradebook", "handed in nothing")
"""The notices that `Summary` has too."""
_EXCUSED = ("ex", "exempt")

_Notice = tuple[str, str, str]
"""Its kind, the file or student, and the details."""


class Returns:
    """Is made before marking, so that a gradebook of other students stops the run at once."""

    def __init__(self, download: Download, book: Gradebook | None) -> None:
        self._download, self._book = download, book
        self._rows = {} if book is None else match(download, book)
        self._files: dict[str, Files] = {}
        self._totals: dict[str, Fraction | None] = {}

    def warnings(self, out: Path) -> Iterator[str]:
        if self._download.platform:
            yield f"read as a download from {self._download.platform}"
        for name, why in self._download.left_over:
            yield f"skipped {name}: {why}"
        for _, student, text in self._notices(empty=()):
            yield f"{student}: {text}"
        if self._book is None and (out / UPLOAD).exists():
            yield f"warning: {out / UPLOAD} is from an earlier run; give --gradebook to renew it"

    def add(self, student: str, files: Files, total: Fraction | None) -> None:
        self._files[student], self._totals[student] = files, total

    def write(self, out: Path, empty: Collection[str]) -> dict[str, Any]:
        """Write the three files. The result is the lists of names for a `Summary`."""
        notices = [("left over", *each) for each in self._download.left_over]
        notices += self._notices(empty)
        if self._book is not None:
            notices += self._write_upload(self._book, out / UPLOAD, empty)
        self._write_feedback(out)
        notices.sort()
        rows = [("notice", "name", "details"), *(list(map(printable, each)) for each in notices)]
        write_whole(out / NOTICES, csv_file(rows))
        return {
            listed.replace(" ", "_"): tuple(name for kind, name, _ in notices if kind == listed)
            for listed in _LISTED
        }

    def _notices(self, empty: Collection[str]) -> Iterator[_Notice]:
        for work in self._download.works:
            rows = self._rows.get(work.id, [])
            if work.is_late or any(row.is_late for row in rows):
                yield "late", work.student, "handed in late; no points are taken off"
            if work.note:
                yield "note", work.student, work.note
            if self._book is not None and not rows:
                text = "no row of the gradebook is theirs alone; enter their mark yourself"
                yield "not in gradebook", work.student, text
            if work.student in empty:
                text = "their submission is empty; they have 0 in grades.csv, but not in upload.csv"
                yield "handed in nothing", work.student, text
        taken = {row.line.number for rows in self._rows.values() for row in rows}
        for row in self._book.rows if self._book else ():
            if row.line.number not in taken:
                text = "no work was found for this row of the gradebook, which is left as it is"
                yield "handed in nothing", row.name, text

    def _write_upload(self, book: Gradebook, path: Path, empty: Collection[str]) -> list[_Notice]:
        cells, notices = dict[int, str | None](), list[_Notice]()
        for work in self._download.works:
            total = self._totals[work.student]
            for row in () if work.student in empty else self._rows[work.id]:
                old = row.line[book.column]
                if total is None:
                    cells[row.line.number] = None
                    notices.append(("left out", row.name, "their mark awaits a person"))
                elif old.casefold() in _EXCUSED:
                    notices.append(
                        ("excused", row.name, f"{old} is kept, not {points_text(total)}")
                    )
                else:
                    cells[row.line.number] = points_text(total).replace(".", book.decimal_mark)
                    if number_in(old) not in (None, total):
                        notices.append(("changed", row.name, f"from {old} to {points_text(total)}"))
        write_whole(path, book.table.filled(book.column, cells))
        return notices

    def _write_feedback(self, out: Path) -> None:
        with replacing(out / FEEDBACK) as partial, zipfile.ZipFile(partial, "w") as archive:
            for work in self._download.works:
                files = self._files[work.student]
                names = {work.feedback: files.page}
                if work.feedback.endswith("/"):
                    own = (files.page, *files.counterexamples.values())
                    names = {work.feedback + each: each for each in own}
                for name, file in names.items():
                    entry = zipfile.ZipInfo(re.sub("[\ud800-\udfff]", "_", name))
                    entry.external_attr = 0o644 << 16
                    data = (out / "feedback" / file).read_bytes()
                    archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
