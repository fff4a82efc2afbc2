"""Blackboard's "Assignment File Download": ASSIGNMENT_USER_attempt_TIME_ORIGINAL, and receipts."""

import contextlib
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from paccheck.errors import InputError
from paccheck.grading.platforms.entries import Entry
from paccheck.grading.platforms.students import Download, Work
from paccheck.grading.platforms.uploads import read_uploads, text_of, typed_page
from paccheck.grading.rubrics import Rubric
from paccheck.grading.submissions import Submission, refusing

NAME = "Blackboard"

_FILE = re.compile(
    r"(?P<attempt>(?P<owner>.+?)_attempt_(?P<time>\d{4}(?:-\d\d){5}))"
    r"(?:(?P<receipt>\.txt\Z)|_(?=.))"
)
_STUDENT = re.compile(r"[^:\n]*: *(?P<name>.*) \((?P<user>[^()\n]+)\)")
"""A receipt's first line."""
_RENAMED = re.compile(r"^\s?Original filename: (.+)\n\s?Filename: (.+)", re.MULTILINE)
_NOTHING = re.compile(r"There (is|are) no student (submission text data|comments) for this \w+\.")

_Upload = tuple[Entry, re.Match[str]]


def sort(entries: Sequence[Entry], rubric: Rubric) -> Download:
    download, owners = Download(NAME), dict[str, dict[str, list[_Upload]]]()
    for entry in entries:
        if match := _FILE.match(entry.name):
            attempts = owners.setdefault(match["owner"], {})
            attempts.setdefault(match["time"], []).append((entry, match))
    users = set[str]()
    for owner, attempts in owners.items():
        latest, *earlier = (attempts[time] for time in sorted(attempts, reverse=True))
        receipt = ""
        with contextlib.suppress(InputError, OSError):  # Reading the work refuses it, by name.
            receipt = _receipt(latest)
        # Both the assignment's name and the user's may have underscores.
        name, user = "", owner.removeprefix(f"{rubric.title}_")
        if (student := _STUDENT.match(receipt)) and owner.endswith(f"_{student['user']}"):
            name, user = student["name"], student["user"]
        elif user == owner:
            user = owner.rpartition("_")[2]
        user = owner if user in users else user
        users.add(user)
        comment = _section(receipt, "Comments", "Files")
        work = Work(
            id=user,
            name=name,
            entries=[entry for entry, match in latest if not match["receipt"]],
            records=[entry for entry, match in latest if match["receipt"]],
            read=partial(_read, rubric, user, latest, earlier),
            feedback=f"{latest[0][1]['attempt']}_feedback.html",
            aliases=[user],
            note=comment and f"their comment: {comment[:500]}",
        )
        download.works.append(work)
        old = (entry for attempt in earlier for entry, _ in attempt)
        download.leave(old, f"{user} made a later attempt")
    return download


def _read(
    rubric: Rubric, user: str, latest: Sequence[_Upload], earlier: Sequence[Sequence[_Upload]]
) -> Submission:
    """The latest attempt. It may only add to an earlier one, which is for a person to say."""
    with refusing(user):
        submission = _read_attempt(rubric, latest)
    unclear = dict(submission.unclear)
    missing = [name for name in rubric.wanted_files if not _has(submission, name)]
    for attempt in earlier if missing else ():
        try:
            with refusing(user):
                old = _read_attempt(rubric, attempt)
            names = [name for name in missing if _has(old, name) or old.near(name)]
        except InputError:
            names = missing
        for name in names:
            cause = f"the attempt of {attempt[0][1]['time']} may have {name}; the latest has none"
            unclear.setdefault(name, cause)
    return replace(submission, unclear=unclear)


def _has(submission: Submission, name: str) -> bool:
    try:
        return submission.find(name) is not None
    except InputError:
        return True


def _read_attempt(rubric: Rubric, uploads: Sequence[_Upload]) -> Submission:
    receipt = _receipt(uploads)
    originals = {saved: original for original, saved in _RENAMED.findall(receipt)}
    files = [
        file._replace(name=re.split(r"[/\\]", originals.get(entry.name, ""))[-1] or file.name)
        for entry, match in uploads
        if not match["receipt"]
        for file in entry.files(without=match[0])
    ]
    typed = _section(receipt, "Submission Field", "Comments")
    if not files and "Submission Field:" not in receipt:  # It is in another language.
        typed = text_of(receipt)
    return read_uploads(rubric, files, [typed])


def _receipt(uploads: Sequence[_Upload]) -> str:
    files = (file for entry, match in uploads if match["receipt"] for file in entry.files())
    return "".join(map(typed_page, files)).replace("\r\n", "\n")


def _section(receipt: str, heading: str, following: str) -> str:
    text = receipt.partition(f"\n{heading}:")[2].rsplit(f"\n{following}:", 1)[0].strip()
    return "" if _NOTHING.fullmatch(text) else text_of(text)
