"""Which of a student's files a person should see for a `manual` question."""

import re

from paccheck.grading.rubrics import ANSWERS, Question, Rubric
from paccheck.grading.submissions import TEXT_ENTRY, Submission, base_name, base_stem

_NO_WORK = re.compile(
    r"(.*/)?(\.[^/]*|rubric\.toml|[^/]*\.(aux|log|out|toc|fls|fdb_latexmk|synctex\.gz))", re.I
)
"""Hidden files, the handout, and what LaTeX leaves behind."""
_FINISHED = (".pdf", ".png", ".jpg", ".jpeg", ".heic")
"""A printed or scanned document. A file of another type may be the sheet's blank template."""
_DOCUMENT = (*_FINISHED, ".tex", ".docx", ".doc", ".odt", ".zip", TEXT_ENTRY)


def named_files(rubric: Rubric, submission: Submission, name: str) -> list[str]:
    """The files that are `name` with any extension, unless another question asks for them."""
    others = _asked_for(rubric) - {base_name(name)}
    return [
        path
        for path in _candidates(submission)
        if base_stem(path) == base_stem(name) and base_name(path) not in others
    ]


def claimed_files(rubric: Rubric, submission: Submission) -> set[str]:
    """The files that some question asks for, and answers.toml."""
    asked = _asked_for(rubric)
    claimed = {path for path in _candidates(submission) if base_name(path) in asked}
    for question in rubric.questions:
        if question.marker.is_manual and question.marker.file:
            claimed.update(named_files(rubric, submission, question.marker.file))
    return claimed


def loose_files(rubric: Rubric, submission: Submission, question: Question) -> list[str]:
    """The files that no question asks for, and that may hold some of this question's work.

    A module of Python is taken for a helper, unless the question asks for Python.
    """
    claimed, name = claimed_files(rubric, submission), base_name(question.marker.file or "")
    return [
        path
        for path in _candidates(submission)
        if path not in claimed and (name.endswith(".py") or not base_name(path).endswith(".py"))
    ]


def further_files(
    rubric: Rubric, submission: Submission, question: Question, found: list[str]
) -> list[str]:
    """The loose files that go with those `found`: further pages, versions, and their figures.

    Beside what may be a template, any document counts, lest a mark for the template fall on it.
    """
    may_be_template = not any(base_name(path).endswith(_FINISHED) for path in found)
    start = re.compile(rf"{re.escape(base_stem(found[0]))}(?!\d)")
    sources = (
        path for path in found if base_name(path).endswith((".tex", ".md", ".ipynb", ".html"))
    )
    text = b"\n".join(submission.files[path] for path in sources).decode(errors="replace").lower()
    return [
        path
        for path in loose_files(rubric, submission, question)
        if start.match(base_name(path))
        or (may_be_template and base_name(path).endswith(_DOCUMENT))
        or base_name(path) in text
        or re.search(rf"[{{/]{re.escape(base_stem(path))}}}", text)
    ]


def has_entry(text: bytes, question: Question) -> bool:
    """Whether a file of written answers has an entry, not blank, under this question's id."""
    name = re.escape(question.id)
    entry = rf"""^[^\w\n#]{{0,9}}(?:{name}[ \t"']*+[=:][ \t]*+(?!(""|'')\s*$)\S|\[{name}\])"""
    plain = text.decode(errors="replace").replace("\0", "")
    return bool(re.search(entry, plain, re.IGNORECASE | re.MULTILINE))


def _candidates(submission: Submission) -> list[str]:
    filled = (path for path, data in submission.files.items() if data and not data.isspace())
    return [x for x in sorted([*filled, *submission.unreadable]) if not _NO_WORK.fullmatch(x)]


def _asked_for(rubric: Rubric) -> set[str]:
    return {ANSWERS, *map(base_name, rubric.wanted_files)}
