"""From a file to rows of equally many cells. A row's number is its line in the file, from 1."""

import csv
import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from paccheck.errors import InputError
from paccheck.tables.cells import SPREADSHEET_ERRORS, is_plain_data, value_of

MOST_BYTES = 100_000_000


class Row(NamedTuple):
    number: int
    cells: list[str]


@dataclass
class Grid:
    """The rows from the header on, and the titles above them."""

    rows: list[Row]
    titles: list[Row]
    separator: str
    notes: list[str]

    @property
    def width(self) -> int:
        return len(self.rows[0].cells)


def read_grid(path: Path, *, width: int | None = None) -> Grid:
    """Split a file into cells. `width` is the number of columns expected, where that is known."""
    lines = _read_lines(path)
    comments = [number for number, line in enumerate(lines, start=1) if _is_comment(line)]
    for number in comments:
        lines[number - 1] = ""
    separator = _separator([line for line in lines if line.strip(' \t,;"')], width)
    rows = _split(lines, separator)
    if not rows:
        raise InputError("it has no rows" + " but comments" * bool(comments))

    lengths = [_filled(row) for row in rows]
    common = Counter(length for length in lengths if length > 1 or width == 1)
    if width and common[width] == max(common.values(), default=1):
        found = width
    else:
        found = max(common, key=lambda length: (common[length], length), default=1)
    start = 0
    while lengths[start] != found and _is_title(rows[start], rows[start + 1 : start + 1000]):
        start += 1
    if start and found < lengths[start - 1] <= min(len(row.cells) for row in rows[start:]):
        # No title, but a header over last columns that are empty in every row.
        start, found = start - 1, lengths[start - 1]
    for row, length in zip(rows[start:], lengths[start:], strict=True):
        if length > found or len(row.cells) < found:
            raise ragged(row, found, rows[lengths.index(found)])
        del row.cells[found:]

    body = rows[start:]
    used = [column for column in range(found) if any(row.cells[column] for row in body)]
    if len(used) < found:
        body = [Row(row.number, [row.cells[column] for column in used]) for row in body]
    notes = [f"{len(comments)} comment line(s) skipped, from row {at}" for at in comments[:1]]
    return Grid(body, rows[:start], separator, notes)


def ragged(row: Row, width: int, model: Row) -> InputError:
    """The complaint about a row of the wrong length."""
    return InputError(
        f"row {row.number} has {_filled(row)} cell(s), but row {model.number} has {width}: "
        "every row needs the same columns"
    )


def _read_lines(path: Path) -> list[str]:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise InputError(f"it cannot be read: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise InputError("it is not UTF-8 text; save it as CSV in UTF-8") from error
    if "\0" in text:
        raise InputError("it holds NUL bytes; save it as CSV in UTF-8")
    if len(text) > MOST_BYTES:
        raise InputError(f"it is past the limit of {MOST_BYTES:,} characters")
    return text.rstrip("\x1a").split("\n")


def _is_comment(line: str) -> bool:
    text = line.lstrip()
    return text.startswith(("#", "//", "% ")) and not text.lower().startswith(SPREADSHEET_ERRORS)


def _separator(lines: list[str], width: int | None) -> str:
    """Judged on the later lines, since the first may be titles. Quoted text does not count."""
    sample = [re.sub(r'"[^"]*"', "q", line) for line in lines[len(lines) // 2 :][:200]]

    def is_usual(pattern: str) -> bool:
        return 2 * sum(bool(re.search(pattern, line)) for line in sample) >= len(sample)

    # "1,5 2,5 1" has decimal commas, and "1,<tab>0" has padding.
    if is_usual(r"^(?=.*\d +[-+\d])(?:\s*[-+]?\d+(?:[.,]\d+)?(?!\S))+\s*$"):
        return " "
    if is_usual(r"[^\s,;] *\t+ *[^\s,;]"):
        return "\t"
    for separator in ";|,":
        if is_usual(re.escape(separator)):
            return separator
    return "\t" if width == 1 else " "


def _split(lines: list[str], separator: str) -> list[Row]:
    if separator != "\t":
        lines = [line.replace("\t", " ").strip() for line in lines]
    # Without `strict`, padding may follow a closing quote; the extra line shows one left open.
    reader = csv.reader(
        (line + "\n" for line in [*lines, ""]), delimiter=separator, skipinitialspace=True
    )
    rows, number = [], 1
    try:
        for cells in reader:
            if cells and reader.line_num > len(lines):
                raise InputError(f"row {number} opens a quotation mark that is never closed")
            stripped = list(map(str.strip, cells))
            if any(stripped):
                rows.append(Row(number, stripped))
            number = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"row {number} cannot be split into cells: {error}") from error
    return rows


def _filled(row: Row) -> int:
    """The length without the empty cells at the end."""
    length = len(row.cells)
    while not row.cells[length - 1]:
        length -= 1
    return length


def _is_title(row: Row, below: list[Row]) -> bool:
    """Words that are mostly not the table's. A short row of data must not pass for a title."""
    known = {cell.casefold() for other in below[1:] or below for cell in other.cells}
    cells = [cell for cell in row.cells if cell]
    data = [cell for cell in cells if cell.casefold() in known or is_plain_data(value_of(cell))]
    return 2 * len(data) < len(cells) or (2 * len(data) == len(cells) and cells[0] not in data)
