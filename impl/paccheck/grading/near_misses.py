"""Files that may hold an answer, though they do not have the name that the rubric asks for."""

import posixpath
import re

from paccheck.grading.answers import read_answers
from paccheck.grading.rubrics import ANSWERS, Rubric
from paccheck.grading.submissions import CODE_SUFFIXES, Submission, base_name

_IMPORT = re.compile(r"\b(?:from|import) +([\w., ]{1,200})")
_FUNCTION = re.compile(r"\bdef +(?!test)\w+ *\(")


def misnamed_files(rubric: Rubric, submission: Submission, name: str) -> list[str]:
    """The files that may be the missing `name`. Another question's file is none of them."""
    taken = set(map(base_name, rubric.wanted_files)) - {base_name(name)}
    by_content = _answer_files(rubric, submission) if name == ANSWERS else _programs(submission)
    found = dict.fromkeys([*submission.near(name), *by_content])
    return [path for path in found if base_name(path) not in taken]


def other_copies(rubric: Rubric, submission: Submission, name: str, found: str) -> list[str]:
    """The files that differ from the one `found` for `name`, and may be meant in its place."""
    deeper = (path for path in submission.files if base_name(path) == base_name(name))
    paths = dict.fromkeys([*deeper, *misnamed_files(rubric, submission, name)])
    return [path for path in paths if submission.files.get(path) != submission.files[found]]


def answered_elsewhere(rubric: Rubric, submission: Submission, found: str) -> dict[str, str]:
    """For each written question that another file than `found` seems to answer, that file."""
    others = {*other_copies(rubric, submission, ANSWERS, found)}
    return {
        question: path
        for path in _answer_files(rubric, submission)
        if path in others
        for question in read_answers(submission.files[path], rubric.written)
    }


def _answer_files(rubric: Rubric, submission: Submission) -> list[str]:
    """The text files in which a line starts as the answer to a written question does."""
    ids = "|".join(re.escape(each.id) for each in rubric.questions if each.marker.file is None)
    entry = re.compile(rf"""^[ \t\ufeff"]*+(?:(?:{ids})[ \t"]*+[=:]|\[(?:{ids})\])""", re.I | re.M)
    texts = _texts(submission, (".toml", ".txt", ".md", ".json", ".yaml", ".yml"))
    return [path for path, text in texts.items() if entry.search(text)]


def _programs(submission: Submission) -> list[str]:
    """The files of code that define a function, and are not helpers that other code imports."""
    texts = _texts(submission, CODE_SUFFIXES)
    lines = (line for text in texts.values() for line in _IMPORT.findall(text))
    imported = {word for line in lines for word in re.findall(r"\w+", line)}
    return [
        path
        for path, text in texts.items()
        if _FUNCTION.search(text) and posixpath.basename(path).partition(".")[0] not in imported
    ]


def _texts(submission: Submission, suffixes: tuple[str, ...]) -> dict[str, str]:
    paths = (path for path in sorted(submission.files) if path.casefold().endswith(suffixes))
    texts = {path: submission.files[path].decode(errors="replace") for path in paths}
    # A notebook's JSON spells out its line ends, and UTF-16 puts a zero between the letters.
    return {path: text.replace("\\n", "\n").replace("\0", "") for path, text in texts.items()}
