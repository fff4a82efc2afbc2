"""One student's marks, and the file that keeps them between runs."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from paccheck.files import read_limited, write_whole
from paccheck.grading.kinds.marks import Mark
from paccheck.text.numerals import read_fraction

FORMAT = 1
"""The version of a stored result. One of another version is marked again."""

_LARGEST = 2**28
"""Bytes in one student's stored result, with all its counterexamples."""


@dataclass(frozen=True)
class Marked:
    """The mark of one answer."""

    mark: Mark
    answer: str
    """What was marked, as text: the written answer, or the name of the file."""
    fingerprint: str
    """A hash of the question and the answer."""
    code: str = ""
    """A hash of our code that marked it. The mark is kept while neither hash changes."""
    version: str = ""
    """A hash of just the bytes that this answer consists of. A person's mark goes by it."""
    is_shared: bool = False
    """A person's mark for it holds for everyone whose answer has this version."""
    old_versions: str = ""
    """What the code of an earlier release may say of this answer."""


@dataclass(frozen=True)
class Result:
    """One student's marks."""

    student: str
    answers: Mapping[str, Marked]
    """By question id."""


def store(result: Result, path: Path) -> None:
    write_whole(path, json.dumps({"format": FORMAT, **asdict(result)}, default=str))


def load(path: Path) -> Result | None:
    """A stored result. None if it is missing or damaged, so that the student is marked again."""
    try:
        stored = json.loads(read_limited(path, _LARGEST))
        answers = {question: _marked(each) for question, each in stored["answers"].items()}
        return Result(stored["student"], answers) if stored["format"] == FORMAT else None
    except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        return None


def _marked(stored: Any) -> Marked:
    written = stored["mark"]["share"]
    share = None if written is None else read_fraction(str(written))
    if written is not None and (share is None or not 0 <= share <= 1):
        raise ValueError
    details = [(label, text) for label, text in stored["mark"]["details"]]
    mark = Mark(**stored["mark"] | {"share": share, "details": details})
    texts = [mark.outcome, stored["answer"], *(each for pair in details for each in pair)]
    if {type(each) for each in texts} != {str} or not isinstance(mark.counterexample, dict | None):
        raise TypeError
    version, old = str(stored.get("version", "")), str(stored.get("old_versions", ""))
    hashes = stored["fingerprint"], stored["code"], version
    return Marked(mark, stored["answer"], *hashes, stored.get("is_shared") is True, old)
