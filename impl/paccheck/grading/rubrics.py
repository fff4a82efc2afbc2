"""A rubric: the questions of one problem sheet, in TOML."""

import difflib
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

from paccheck.errors import InputError, quoted
from paccheck.files import read_limited
from paccheck.grading.kinds import KINDS, keys_of, marker_of
from paccheck.grading.kinds.keys import Keys
from paccheck.grading.kinds.marks import Marker
from paccheck.grading.toml_values import DEEPEST, TOO_DEEP, read_toml
from paccheck.grading.versions import question_version
from paccheck.grading.withholding import WITHHELD, Withheld, reader_of, withheld_from

ANSWERS = "answers.toml"
"""The file that holds a student's written answers."""
LARGEST_RUBRIC, MOST_POINTS = 2**20, 10**6

_COMMON = ("id", "kind", "points", "title", "text", "hidden")
_WORDING = ("title", "text", "hidden")
"""The keys that change no mark."""
_NAMED_FREELY = ("criteria",)
"""The tables whose keys are the lecturer's own words, which keep their spelling."""
_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.()-]{0,39}")
_LONG_KEY = re.compile(
    rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+')[ \t]*+){{{DEEPEST}}}"""
)
"""`tomllib` takes quadratic time and memory over a dotted key."""
_OTHER_COLUMNS = ("student", "total")


@dataclass(frozen=True, kw_only=True)
class Question:
    """One question of a rubric, with the `marker` that marks its answers."""

    id: str
    title: str
    text: str = ""
    """The question in the lecturer's words, or else in ours."""
    points: Fraction
    hidden: bool
    """Students see nothing of it until the marks are out."""
    marker: Marker
    table: Mapping[str, Any]
    """The question's keys, as they were written."""
    files: Mapping[str, bytes]
    """The lecturer's own code that it names, by its path from the rubric."""
    fingerprint: str
    """A hash of all in the rubric that can change the share of the points that an answer gets."""
    withheld: Withheld | None = None
    """What students are given of it, if its marking needs a secret."""


@dataclass(frozen=True, kw_only=True)
class Rubric:
    """The questions of one problem sheet, and the TOML `text` from which they were read."""

    title: str
    questions: tuple[Question, ...]
    text: str
    hidden_answers: tuple[str, ...] = ()
    """In a handout, the ids of the written questions that were left out."""

    @property
    def written(self) -> list[str]:
        """The ids that may stand in a student's answers.toml."""
        ids = (each.id for each in self.questions if each.marker.file is None)
        return [*ids, *self.hidden_answers]

    @property
    def wanted_files(self) -> list[str]:
        """The files that a student is asked to hand in."""
        return list(dict.fromkeys(each.marker.file or ANSWERS for each in self.questions))

    @property
    def files(self) -> dict[str, bytes]:
        return {name: content for each in self.questions for name, content in each.files.items()}

    @property
    def points(self) -> Fraction:
        return sum((each.points for each in self.questions), Fraction(0))


def read_rubric(path: Path, *, allow_handout: bool = False) -> Rubric:
    """Read a rubric. Raises `InputError` with all its mistakes at once, by question and key."""
    data = read_limited(path, LARGEST_RUBRIC)
    try:
        text = re.sub(r"\r\n?", "\n", data.decode("utf-8-sig"))
        if _LONG_KEY.search(text):
            raise InputError(TOO_DEEP)
        top = _lowered(read_toml(text))
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text; save it as that") from None
    except (ValueError, RecursionError) as failure:
        raise InputError(f"{path} is not a rubric in TOML: {failure}") from None

    mistakes = list(_unknown(top, ("title", "question", "hidden-answers")))
    title, tables = top.get("title", path.stem), top.get("question")
    left_out = top.get("hidden-answers", [])
    if not isinstance(left_out, list) or not all(isinstance(each, str) for each in left_out):
        mistakes.append("`hidden-answers` is a list of ids in quotes")
    if not isinstance(title, str):
        mistakes.append("`title` is text in quotes")
    if not tables or not isinstance(tables, list) or {type(each) for each in tables} != {dict}:
        mistakes.append("`question` is missing: each question starts with a line [[question]]")
        tables = []
    questions = []
    for number, table in enumerate(tables, start=1):
        found: list[str] = []
        if question := _question(Keys(table, path.parent), found):
            questions.append(question)
        where = quoted(table["id"]) if "id" in table else f"number {number}"
        mistakes += [f"question {where}: {each}" for each in found]
    ids = Counter(str(table["id"]).lower() for table in tables if "id" in table)
    mistakes += [f"`id` {quoted(each)} is used {ids[each]} times" for each in ids if ids[each] > 1]
    if mistakes:
        raise InputError(f"{path}: {'; '.join(mistakes)}")
    if not allow_handout and (ids_only := [x.id for x in questions if x.table.get(WITHHELD)]):
        raise InputError(
            f"{path} is a handout for students, and lacks what marks {', '.join(ids_only)}; "
            "use the rubric from which it was made"
        )
    return Rubric(
        title=title, questions=tuple(questions), text=text, hidden_answers=tuple(left_out)
    )


def _question(keys: Keys, mistakes: list[str]) -> Question | None:
    def read(reader: Any, *arguments: object) -> Any:
        try:
            return reader(*arguments)
        except InputError as error:
            mistakes.append(str(error))

    name, points = read(_id, keys), read(_points, keys)
    title, hidden = read(keys.text, "title", ""), read(keys.flag, "hidden")
    text = read(keys.text, "text", "")
    kind = read(keys.choice, "kind", KINDS)
    if kind is None:
        return None
    mistakes += _unknown(keys.values, (*_COMMON, *keys_of(kind), WITHHELD))
    is_given = read(keys.flag, WITHHELD)
    marker = read(reader_of if is_given else marker_of, kind, keys)
    own = read(_own_files, keys) if marker else {}
    withheld = Withheld(keys.values, own, marker) if is_given else None
    if not (mistakes or is_given):
        withheld = read(withheld_from, kind, keys, _own_files)
    if mistakes:
        return None
    deciding = {key: value for key, value in keys.values.items() if key not in _WORDING}
    return Question(
        id=name,
        title=title,
        text=text or marker.asks,
        points=points,
        hidden=hidden,
        marker=marker,
        table=keys.values,
        files=own,
        withheld=withheld,
        fingerprint=question_version(deciding, own),
    )


def _id(keys: Keys) -> str:
    name = str(keys.values["id"]) if type(keys.values.get("id")) is int else keys.text("id")
    if not _ID.fullmatch(name):
        keys.refuse("id", "starts with a letter or digit, and has up to 40 of those and _.()-")
    if name.lower() in _OTHER_COLUMNS:
        keys.refuse("id", "is the name of another column of grades.csv")
    return name


def _points(keys: Keys) -> Fraction:
    if (points := keys.amount("points")) > MOST_POINTS:
        keys.refuse("points", f"is past the limit of {MOST_POINTS:,}")
    return points


def _own_files(keys: Keys) -> dict[str, bytes]:
    """The lecturer's files that a question names. They go with it to a cluster or Gradescope."""
    files = {}
    for key, value in keys.values.items():
        if key in ("file", *_WORDING) or not isinstance(value, str):
            continue
        if ".py:" in value or key == "adapter":
            stem, colon, _ = value.strip().rpartition(".py:")
            file = Path(
                f"{stem}.py" if colon else value.strip().rpartition(":")[0] or value.strip()
            )
            if file.anchor or ".." in file.parts:
                keys.refuse(key, "must name a file in the rubric's folder, or below it")
            files[file.as_posix()] = read_limited(keys.folder / file, LARGEST_RUBRIC)
            if key != "adapter":
                from paccheck.problems import imported_beside

                for module in (file.parent / x for x in imported_beside(keys.folder / file)):
                    files[module.as_posix()] = read_limited(keys.folder / module, LARGEST_RUBRIC)
    return files


def _unknown(table: Mapping[str, Any], known: Collection[str]) -> Iterator[str]:
    for key in table:
        if key not in known:
            near = difflib.get_close_matches(key, known, n=1)
            hint = f"did you mean `{near[0]}`?" if near else f"the keys are {', '.join(known)}"
            yield f"{quoted(key)} is no key here ({hint})"


def _lowered(value: Any) -> Any:
    """Put all keys in lower case and with hyphens, so that other spellings are accepted."""
    if isinstance(value, list):
        return list(map(_lowered, value))
    if not isinstance(value, dict):
        return value
    table = {
        key.lower().replace("_", "-"): each if key.lower() in _NAMED_FREELY else _lowered(each)
        for key, each in value.items()
    }
    if len(table) < len(value):
        raise InputError(f"a key stands twice among {', '.join(value)}")
    return table
