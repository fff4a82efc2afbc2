"""A platform's gradebook: its students, and the column that takes the rubric's total."""

import itertools
import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from paccheck.errors import InputError, naming, quoted
from paccheck.files import read_limited
from paccheck.grading.feedback import points_text, rounded
from paccheck.grading.platforms import blackboard, canvas, gradescope, moodle
from paccheck.grading.platforms.tables import Line, Table
from paccheck.grading.rubrics import Rubric
from paccheck.grading.spreadsheets import LARGEST_CSV

_MOST_TITLES = 20
"""Rows above the header."""
_NAMES = ("student", "name", "full name", "first name", "firstname", "last name", "lastname")
_IDS = (
    *("sis user id", "sis login id", "sid", "student id", "id number", "username"),
    *("email", "email address"),
)
_NUMBER = re.compile(r"\d{1,9}(?:[.,]\d{1,9})?")
_CANVAS_ID = re.compile(r" \(\d+\)\Z")
_BLACKBOARD_ID = re.compile(r"(?: ?\[[^\[\]]*\])? ?\|\d+\Z| ?\[Total Pts:[^\[\]]*\]\Z", re.I)
_PARTICIPANT = re.compile(r"(\D+)(\d+)")


@dataclass(frozen=True, kw_only=True, slots=True)
class Row:
    """A student in the gradebook."""

    line: Line
    id: str
    """As the same platform's download has it."""
    name: str
    aliases: Sequence[str]
    """Their names, numbers and addresses outside this platform, as `plain` spells them."""
    groups: Sequence[str] = ()
    """The cells that may name their group."""
    is_late: bool = False


@dataclass(frozen=True)
class _Layout:
    platform: str
    column: int
    maxima: Sequence[str]
    rows: Sequence[Row]


@dataclass(frozen=True)
class Gradebook:
    """A platform's file of marks, with its students and the `column` that takes our total."""

    path: Path
    platform: str
    table: Table
    column: int
    rows: Sequence[Row]
    decimal_mark: str


def plain(text: str) -> str:
    """A name or a heading, without differences of letter case, spacing or spelling of accents."""
    return " ".join(unicodedata.normalize("NFC", _legible(text)).casefold().split())


def number_in(cell: str) -> Fraction | None:
    return Fraction(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else None


def read_gradebook(path: Path, rubric: Rubric) -> Gradebook:
    """Raises `InputError` unless exactly one column is the rubric's, with the rubric's total."""
    data = read_limited(path, LARGEST_CSV)
    with naming(path):
        table, layout = _recognise(data, rubric.title)
        total = sum((rounded(each.points) for each in rubric.questions), Fraction(0))
        for maximum in filter(None, layout.maxima):
            if number_in(maximum) not in (total, rounded(rubric.points)):
                raise InputError(
                    f"the assignment's maximum is {quoted(maximum)}, but the rubric's points add "
                    f"up to {points_text(total)}; change one of them"
                )
    numbers = [*layout.maxima, *(row.line[layout.column] for row in layout.rows)]
    has_comma = any("," in each and number_in(each) is not None for each in numbers)
    return Gradebook(path, layout.platform, table, layout.column, layout.rows, ".,"[has_comma])


def _recognise(data: bytes, title: str) -> tuple[Table, _Layout]:
    failures = []
    for table in Table.readings(data):
        try:
            lines = [line for line in table.lines() if any(line.cells)]
        except InputError as error:
            failures.append(str(error))
            continue
        for at, read in itertools.product(range(min(len(lines), _MOST_TITLES)), _READERS):
            header, body = lines[at], lines[at + 1 :]
            if len(header.written) > 1 and (layout := read(header, body, title)):
                for line in body:
                    if any(line.cells[len(header.written) :]):
                        raise InputError(f"row {line.number} has more cells than the header")
                return table, layout
        failures.append(
            "it is not a gradebook from Canvas (with the columns Student and ID), Blackboard "
            "(Username) or Gradescope (Email), nor Moodle's grading worksheet as it was downloaded"
        )
    raise InputError(failures[0])


def _canvas(header: Line, body: Sequence[Line], title: str) -> _Layout | None:
    key = _find(header, "id")
    if key is None or _find(header, "student", "section") is None:
        return None
    column = _titled(header, title, _CANVAS_ID)
    maxima = [line[column] for line in body if "points possible" in map(plain, line.cells)]
    rows = _rows(header, [line for line in body if line[key]], key)
    return _Layout(canvas.NAME, column, maxima, rows)


def _blackboard(header: Line, body: Sequence[Line], title: str) -> _Layout | None:
    key = _find(header, "username")
    has_users = key is not None and _find(header, "identifier") is None
    if not (has_users or any(map(_BLACKBOARD_ID.search, header.cells))):
        return None
    column = _titled(header, title, _BLACKBOARD_ID)
    ending = _BLACKBOARD_ID.search(header[column])
    maxima = _NUMBER.findall(ending[0].partition("|")[0])[:1] if ending else []
    # In any language, the user name follows the last name and the first.
    return _Layout(blackboard.NAME, column, maxima, _rows(header, body, 2 if key is None else key))


def _gradescope(header: Line, body: Sequence[Line], title: str) -> _Layout | None:
    if (key := _find(header, "email")) is None:
        return None
    column, start = _find(header, "total score"), ""
    if column is None or _find(header, plain(title)) is not None:
        column, start = _titled(header, title, re.compile(r"\Z")), f"{plain(title)} - "
    most, late = _find(header, f"{start}max points"), _find(header, f"{start}lateness (h:m:s)")
    rows = _rows(header, body, key, is_late=lambda line: bool(line[late].strip("0:")))
    return _Layout(gradescope.NAME, column, [line[most] for line in body], rows)


def _moodle(header: Line, body: Sequence[Line], title: str) -> _Layout | None:
    """The headings are in the marker's language, so the columns are also known by their cells."""
    key = _find(header, "identifier")
    found = [_PARTICIPANT.fullmatch(line[key or 0]) for line in body]
    is_numbered = all(found) and len({each[1] for each in found if each}) == 1
    if key is None and (not is_numbered or plain(header[0]) in (*_NAMES, *_IDS)):
        return None
    if _find(header, "scale") is not None:
        raise InputError("the assignment is marked on a scale; set its grade type to points")
    columns = [at for at, cell in enumerate(header.cells) if plain(cell) == "grade"]
    columns = columns or [at for at in range(1, len(header.written)) if _is_grade(body, at)]
    if len(columns) != 1:
        raise InputError(
            "it seems to be Moodle's worksheet, but has no single column Grade with the maximum "
            "grade to its right; download it again, and leave its columns as they are"
        )
    column, status = columns[0], _find(header, "status")
    most, groups = _find(header, "maximum grade"), [_find(header, "group")]
    name = _find(header, "full name")
    if key is None:
        # Under blind marking the second column is no name but the status, which many share.
        name = 1 if 2 * len({line[1] for line in body}) > len(body) else None
        most, groups = column + 1, list(range(2, column))
    rows = [
        Row(
            line=line,
            id=match[2],
            name=_legible(f"{line[name] or match[1].strip()} ({match[2]})"),
            aliases=[plain(each) for each in (match[1], line[name], *line.cells[:column])],
            groups=[line[each] for each in groups],
            is_late=bool(re.search(r"\blate\b", line[status])),
        )
        for line, match in zip(body, found, strict=True)
        if match
    ]
    return _Layout(moodle.NAME, column, [row.line[most] for row in rows], rows)


_READERS = (_canvas, _blackboard, _moodle, _gradescope)


def _is_grade(body: Sequence[Line], at: int) -> bool:
    """Whether a column is blank or numbers, and is followed by one number and then by words."""
    return len({line[at + 1] for line in body}) == 1 and all(
        (not line[at] or _NUMBER.fullmatch(line[at]))
        and _NUMBER.fullmatch(line[at + 1])
        and not _NUMBER.fullmatch(line[at + 2])
        for line in body
    )


def _rows(
    header: Line, body: Sequence[Line], key: int, is_late: Callable[[Line], bool] = lambda _: False
) -> list[Row]:
    names = [at for each in _NAMES if (at := _find(header, each)) is not None]
    ids = [at for each in _IDS if (at := _find(header, each)) is not None]
    rows = []
    for line in body:
        name = " ".join(line[at] for at in names).strip()
        aliases = [name, " ".join(name.split(", ")[::-1]), *(line[at] for at in ids)]
        row = Row(
            line=line,
            id=re.sub(r"\A(\d+)[.,]0+\Z", r"\1", plain(line[key])),  # pandas writes 101.0
            name=_legible(f"{name} ({line[key]})" if name and line[key] else name or line[key]),
            aliases=[plain(each) for each in aliases],
            is_late=is_late(line),
        )
        rows += [row] if row.name else []
    return rows


def _find(header: Line, *headings: str) -> int | None:
    return next((at for at, cell in enumerate(header.cells) if plain(cell) in headings), None)


def _titled(header: Line, title: str, ending: re.Pattern[str]) -> int:
    """The column that has the rubric's title, with or without the `ending` that a platform adds."""
    cells = [_legible(each) for each in header.cells]
    columns = [
        at
        for at, cell in enumerate(cells)
        if plain(title) in (plain(cell), plain(ending.sub("", cell)))
    ]
    if len(columns) > 1:
        raise InputError(
            f"{' and '.join(quoted(cells[at]) for at in columns)} could each be the rubric's "
            "column; give one's whole heading as the rubric's `title`, or remove the others"
        )
    if not columns:
        shown = [each for each in cells if ending.search(each)] or cells
        raise InputError(
            f"no column has the rubric's `title`, {quoted(title)}; change the title, or add the "
            f"column. The columns are {', '.join(map(quoted, shown))}"
        )
    return columns[0]


def _legible(text: str) -> str:
    """A cell in which bytes that were not UTF-8 are read as Excel on Windows writes them."""
    if not re.search("[\udc80-\udcff]", text):
        return text
    return text.encode(errors="surrogateescape").decode("cp1252", errors="replace")
