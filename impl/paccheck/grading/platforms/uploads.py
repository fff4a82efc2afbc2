"""Making one submission of a student's several uploads: files, zips and typed text."""

import io
import posixpath
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from html.parser import HTMLParser

from paccheck.errors import InputError
from paccheck.grading.answers import read_answers
from paccheck.grading.rubrics import ANSWERS, Rubric
from paccheck.grading.submissions import (
    CODE_SUFFIXES,
    TEXT_ENTRY,
    Member,
    Submission,
    read_member,
    read_members,
    zips_holding,
)

_LONGEST_ENTRY = 2**20
"""Bytes of a text entry's HTML. It is far more than anybody types."""
_BLOCKS = re.compile(r"p|div|br|li|tr|pre|h\d|blockquote")
_RAISED_OR_LOWERED = {"sup": "^(", "sub": "_"}
_COPY = re.compile(r"\A\(upload \d+\)/")


def read_uploads(
    rubric: Rubric,
    files: Sequence[Member],
    texts: Iterable[str] = (),
    original_names: Callable[[Submission], Mapping[str, str]] = lambda _: {},
) -> Submission:
    """One submission, in which each file has the name that the student gave it."""
    seen: dict[str, int] = {}
    members = []
    for file in files:
        seen[file.name] = count = seen.get(file.name, 0) + 1
        members.append(file._replace(name=f"(upload {count})/" * (count > 1) + file.name))
    if text := "\n".join(each for each in texts if each.strip()).encode():
        members.append(Member(TEXT_ENTRY, open=partial(io.BytesIO, text)))
    found = read_members(members, "")
    renamed = original_names(found)
    own, unreadable, others = dict[str, bytes](), dict[str, str](), list[Submission]()
    for path in [*found.files, *found.unreadable]:
        name = _COPY.sub("", path)
        name = renamed.get(name, name)
        if path in found.unreadable:
            unreadable[name] = found.unreadable[path]
        elif own.setdefault(name, found.files[path]) != found.files[path]:
            others.append(Submission({name: found.files[path]}))
    own = {name: data for name, data in own.items() if name not in unreadable}
    merged = _merged(rubric, [Submission(own, unreadable), *others])
    return _with_typed_answers(rubric, with_zips_opened(rubric, merged))


def with_zips_opened(rubric: Rubric, submission: Submission) -> Submission:
    """Put in place of each zip that holds a file of the rubric all that is in it."""
    zips = zips_holding(submission, rubric.wanted_files)
    if not zips:
        return submission
    loose = {path: data for path, data in submission.files.items() if path not in zips}
    return _merged(rubric, [replace(submission, files=loose), *zips.values()])


def _merged(rubric: Rubric, uploads: Sequence[Submission]) -> Submission:
    """The files of all the uploads. Where two differ on a file, a person is to choose."""
    files, unreadable, unclear = dict[str, bytes](), dict[str, str](), dict[str, str]()
    folders, wanted = set[str](), rubric.wanted_files
    for number, upload in enumerate(uploads, start=1):
        unreadable |= upload.unreadable
        unclear |= upload.unclear
        for path, data in upload.files.items():
            above = {path[: each.start()] for each in re.finditer("/", path)}
            if files.get(path, data) != data or path in folders or not above.isdisjoint(files):
                if path.endswith(".py") and path not in wanted:  # Any of their code may import it.
                    unclear |= {
                        name: _differ(path) for name in wanted if name.endswith(CODE_SUFFIXES)
                    }
                files[f"(upload {number})/{path}"] = data
            else:
                files[path] = data
                folders |= above
    for name in wanted:
        if len({_contents(each, name) for each in uploads} - {None}) > 1:
            unclear[name] = _differ(name)
    return Submission(files, unreadable, unclear)


def _differ(name: str) -> str:
    return f"{posixpath.basename(name)} was handed in more than once, and the copies differ"


def _contents(upload: Submission, name: str) -> bytes | str | None:
    try:
        return upload.files.get(upload.find(name) or "")
    except InputError as error:
        return str(error)


def _with_typed_answers(rubric: Rubric, submission: Submission) -> Submission:
    """Take the text entry for the file of written answers, if it reads as one."""
    text = submission.files.get(TEXT_ENTRY, b"")
    typed = _answers(rubric, text)
    uploaded = _contents(submission, ANSWERS)
    if not typed or isinstance(uploaded, str):
        return submission
    if uploaded is not None and (written := _answers(rubric, uploaded)):
        if all(written.get(question, typed[question]) == typed[question] for question in typed):
            return submission
        cause = f"{ANSWERS} and the text entry give different answers"
        return replace(submission, unclear={**submission.unclear, ANSWERS: cause})
    if uploaded is not None and read_answers(uploaded, rubric.written):
        return submission
    files = {**submission.files, ANSWERS: text}
    if len(text.splitlines()) <= len(typed):  # Otherwise the rest may be other work.
        del files[TEXT_ENTRY]
    return replace(submission, files=files)


def _answers(rubric: Rubric, data: bytes) -> dict[str, object]:
    found = read_answers(data, rubric.written)
    return {key: value for key, value in found.items() if not isinstance(value, InputError)}


def typed_page(file: Member) -> str:
    """The HTML of a text entry."""
    if len(data := read_member(file)) > _LONGEST_ENTRY:
        raise InputError(f"its text entry is past the limit of {_LONGEST_ENTRY:,} bytes")
    return data.decode("utf-8-sig", errors="replace")


def text_of(page: str) -> str:
    """The lines that a browser shows of some HTML. An equation stands as its LaTeX."""
    parser = _Text()
    try:
        parser.feed(page)
        parser.close()
    except AssertionError:  # `HTMLParser` reports a broken declaration so.
        return page
    lines = "".join(parser.parts).replace("\xa0", " ").splitlines()
    return "\n".join(line.rstrip() for line in lines if line.strip())


class _Text(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._is_hidden = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._is_hidden = tag in ("title", "style", "script")
        if tag == "img":
            self.parts.append(dict(attrs).get("data-equation-content") or "<a picture>")
        self.parts.append("\n" if _BLOCKS.fullmatch(tag) else _RAISED_OR_LOWERED.get(tag, ""))

    def handle_endtag(self, tag: str) -> None:
        self._is_hidden = False
        self.parts.append("\n" if _BLOCKS.fullmatch(tag) else {"sup": ")", "td": " "}.get(tag, ""))

    def handle_data(self, data: str) -> None:
        if not self._is_hidden:
            self.parts.append(data)
