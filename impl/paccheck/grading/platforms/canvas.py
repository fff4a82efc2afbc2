"""Canvas's "Download Submissions": files named NAME_[LATE_]USER_ATTACHMENT_ORIGINAL."""

import os
import posixpath
import re
from collections import Counter
from collections.abc import Sequence
from functools import partial

from paccheck.grading.platforms.entries import Entry
from paccheck.grading.platforms.students import Download, Work
from paccheck.grading.platforms.uploads import read_uploads, text_of, typed_page
from paccheck.grading.rubrics import Rubric
from paccheck.grading.submissions import CODE_SUFFIXES, Submission, refusing

NAME = "Canvas"

_FILE = re.compile(
    r"(?:(?=(?:LATE_)?anon_)|(?P<name>[^\sA-Z.]*?)_)(?P<late>LATE_)?(?P<id>\d+|anon_[A-Za-z0-9]+)_"
    r"(?:(?P<attachment>\d+_)(?=.)|(?P<typed>text|link)\.html\Z)"
)
_REPEAT = re.compile(r"\A([^/]*[^/.])-\d+(?=\.[^/]*\Z|\Z)")
"""What Canvas adds to the name of a file that the student has uploaded before."""
_HEADING = re.compile(r"<h1>.*?</h1>", re.DOTALL)
"""Canvas's own, above a text entry."""

_Upload = tuple[Entry, re.Match[str]]


def sort(entries: Sequence[Entry], rubric: Rubric) -> Download:
    download, uploads = Download(NAME), dict[str, list[_Upload]]()
    for entry in entries:
        if match := _FILE.match(entry.name):
            uploads.setdefault(match["id"], []).append((entry, match))
    if not _are_ids(list(uploads.values())):
        return download
    for user, files in uploads.items():
        first = min((match for _, match in files), key=lambda match: not match["attachment"])
        work = Work(
            id=user,
            name=first["name"] or "",
            entries=[entry for entry, _ in files],
            read=partial(_read, rubric, user, files),
            feedback=first[0] + "feedback.html" * bool(first["attachment"]),
            is_late=any(match["late"] for _, match in files),
            note=""
            if first["attachment"]
            else "Canvas takes no feedback file for a text entry or link",
        )
        download.works.append(work)
    return download


def _are_ids(users: Sequence[Sequence[_Upload]]) -> bool:
    """False for students' own folders and zips, such as ada_2026_1_sheet or sheet_1_45_ada.zip."""
    names = [{match["name"] for _, match in files} for files in users]
    if all(entry.is_folder for files in users for entry, _ in files):
        return False
    if all(entry.is_folder_or_archive for files in users for entry, _ in files):
        is_shared = sum(map(len, users)) > 1 and len(set().union(*names)) == 1
        return not is_shared and all(len(each) == 1 for each in names)
    return True


def _read(rubric: Rubric, user: str, uploads: Sequence[_Upload]) -> Submission:
    with refusing(user):
        files, texts = [], []
        for entry, match in uploads:
            if match["attachment"]:
                files += entry.files(without=match[0])
                continue
            for page in map(typed_page, entry.files()):
                is_link = match["typed"] == "link"
                texts.append(page if is_link else text_of(_HEADING.sub("", page, count=1)))
        restore = partial(_original_names, rubric.wanted_files, {each.name for each in files})
        return read_uploads(rubric, files, texts, restore)


def _original_names(wanted: Sequence[str], names: set[str], found: Submission) -> dict[str, str]:
    """conj.py for conj-1.py, unless the number may be the rubric's or the student's own."""
    asked = {_stem(each.rpartition("/")[2]) for each in wanted}
    shorter = {name: _REPEAT.sub(r"\1", name) for name in names if _stem(name) not in asked}
    counts = Counter(shorter.values())
    code = b"".join(data for path, data in found.files.items() if path.endswith(CODE_SUFFIXES))
    return {
        name: short
        for name, short in shorter.items()
        if _stem(short) in asked
        or name.endswith(".py")
        or (short != name and counts[short] == 1 and os.fsencode(name) not in code)
    }


def _stem(name: str) -> str:
    return posixpath.splitext(name)[0].casefold()
