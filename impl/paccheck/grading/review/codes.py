"""Which answer a row of review.csv is about: by its code, or else by the names in its cells."""

import contextlib
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from paccheck.errors import InputError, printable, quoted
from paccheck.grading.review.old_codes import old_owner
from paccheck.grading.rubrics import Question
from paccheck.grading.spreadsheets import Row
from paccheck.grading.versions import as_letters, letters
from paccheck.text.numerals import read_decimal

AGAIN = "again"
"""What a person types under `applied`, to give a lapsed mark to the present answer."""

_NAME, _QUESTION, _ANSWER = 10, 7, 16
"""Letters in the parts of a code. Each letter has 4 bits, and thousands of answers must differ."""
_CODE = re.compile(r"(all|one)-(\w+)-(\w+)-(\w+-\w+)")
_OLD_CODE = re.compile(r"(\w{7})-(\w{7})")
_DIGITS_SHOWN, _DIGITS_KEPT, _LONG_ID = 6, 15, 12
"""Excel shows 6 digits of a number with 12 or more, and keeps 15 of any."""


@dataclass(frozen=True, slots=True)
class Place:
    """What a row is about. A name is None if there is no such student or question."""

    student: str | None
    question: str | None
    version: str = ""
    """Of the question and the answer for which the row was written."""
    is_shared: bool = False
    """The row is for everyone who gave that answer."""
    takes_present: bool = False
    """A person has just said that the row is about the present question and answer."""
    is_moved: bool = False
    """Its cells name another student or question than its code."""


def answer_letters(version: str) -> str:
    return as_letters(version if len(version) >= _ANSWER else letters(version, _ANSWER))[:_ANSWER]


def version_of(question: Question, answer: str) -> str:
    """The end of a code, which changes with the question or the answer."""
    return f"{letters(question.fingerprint, _QUESTION)}-{answer}"


def code_of(who: str, question: Question, answer: str, *, is_shared: bool) -> str:
    names = f"{letters(who, _NAME)}-{letters(question.id, _NAME)}"
    return f"{'all' if is_shared else 'one'}-{names}-{version_of(question, answer)}"


def number_in(cell: str) -> Decimal | None:
    with contextlib.suppress(InputError):
        return read_decimal(cell.removeprefix("'").replace(",", "."))
    return None


class Names:
    """Finds a name again after a spreadsheet or a person has respelled it."""

    def __init__(self, names: Iterable[str]) -> None:
        self.by_code = {letters(name, _NAME): name for name in names}
        self._alike: dict[object, list[str]] = {}
        for name in self.by_code.values():
            self._alike.setdefault(_loosely(name), []).append(name)

    def like(self, cell: str) -> list[str]:
        return self._alike.get(_loosely(cell), [])

    def meant(self, cell: str, coded: str | None) -> list[str]:
        """The name in the code, unless the cell plainly has another."""
        alike = self.like(cell)
        if coded is not None and (not alike or coded in alike or _is_rounded(coded, cell)):
            return [coded]
        return [name for name in alike if printable(name) == cell] or alike


class Placer:
    """Finds the student, the question and the answer that each row of review.csv is about."""

    def __init__(self, students: Names, questions: Names, rows: Sequence[Row]) -> None:
        self._students, self._questions = students, questions
        self._copies = Counter(row["code"].lower() for row in rows)
        owners = {old[1] for code in self._copies if (old := _OLD_CODE.fullmatch(code))}
        self._old_owners = {
            owner: (student, question)
            for student in (students.by_code.values() if owners else ())
            for question in questions.by_code.values()
            if (owner := old_owner(student, question)) in owners
        }

    def place(self, row: Row) -> Place:
        code, scope, version = row["code"].lower(), "", ""
        coded: tuple[str | None, str | None] = (None, None)
        if new := _CODE.fullmatch(code):
            scope, version = new[1], new[4]
            coded = self._students.by_code.get(new[2]), self._questions.by_code.get(new[3])
        elif old := _OLD_CODE.fullmatch(code):
            coded, version = self._old_owners.get(old[1], coded), old[2]
        students = self._students.meant(row["student"], coded[0])
        questions = self._questions.meant(row["question"], coded[1])
        for names in (students, questions):
            if len(names) > 1 and (row["mark"] or not code):
                choices = " or ".join(map(quoted, names))
                raise InputError(f"row {row.number} could mean {choices}; write it exactly")
        student, question = (each[0] if len(each) == 1 else None for each in (students, questions))
        is_moved = bool(code) and (student, question) != coded
        is_copy = is_moved and self._copies[code] > 1 and not row["applied"].startswith("NO")
        return Place(
            student,
            question,
            version,
            is_shared=scope == "all" and student == coded[0],
            takes_present=not code or is_copy or row["applied"].lower() == AGAIN,
            is_moved=is_moved,
        )


def _is_rounded(name: str, cell: str) -> bool:
    """Whether a spreadsheet may have made `cell` of a long id, as it makes 2.026E+11."""
    whole, shown = number_in(name), number_in(cell)
    if whole is None or shown is None or len(name) < _LONG_ID:
        return False
    digits = len("".join(map(str, shown.as_tuple().digits)).rstrip("0"))
    is_cut = digits <= _DIGITS_SHOWN or digits <= _DIGITS_KEPT < len(name)
    return is_cut and abs(whole - shown) < Decimal(10) ** (shown.adjusted() + 1 - digits)


def _loosely(name: str) -> object:
    text = unicodedata.normalize("NFC", printable(name)).strip().lstrip("'").casefold()
    return text if (number := number_in(text)) is None else number
