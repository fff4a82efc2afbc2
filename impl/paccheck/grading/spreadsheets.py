"""Writing CSV for a spreadsheet, and reading it back with all that a person added to it."""

import csv
import io
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from paccheck.errors import InputError
from paccheck.files import read_limited

LARGEST_CSV = 100_000_000

_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@])")


@dataclass
class Row:
    """One row below the header."""

    number: int
    """The row's number as a spreadsheet counts, from 1."""
    cells: dict[str | int, str]
    """By the name of a column of ours, or by the position of any other."""

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "").strip()


@dataclass
class Spreadsheet:
    """A CSV file as a person left it. `titles` are the rows above its header."""

    header: dict[str | int, str]
    rows: list[Row] = field(default_factory=list)
    titles: list[list[str]] = field(default_factory=list)
    separator: str = ","

    def lines(self) -> Iterator[str]:
        body = ([row.cells.get(column, "") for column in self.header] for row in self.rows)
        rows = itertools.chain(self.titles, [list(self.header.values())], body)
        return csv_file(rows, self.separator)


def csv_file(rows: Iterable[Sequence[str]], separator: str = ",") -> Iterator[str]:
    """A byte order mark, without which Excel does not take the file for UTF-8, and the rows."""
    yield "\ufeff"
    for row in rows:
        text = io.StringIO()
        # A cell that a spreadsheet would run as a formula gets a ' in front.
        cells = ["'" + cell if _FORMULA.match(cell) else cell for cell in row]
        csv.writer(text, delimiter=separator).writerow(cells)
        yield text.getvalue()


def read_spreadsheet(path: Path, columns: Sequence[str], needed: Sequence[str]) -> Spreadsheet:
    """Read a CSV file, adding any of `columns` that it lacks. A missing file has no rows."""
    text = _read(path)
    if not text.strip():
        return Spreadsheet({column: column for column in columns})
    for separator in ",;\t":
        titles = []
        rows = _split(text, separator)
        try:
            for header in rows:
                if set(needed) <= set(map(column_name, header)):
                    break
                titles.append(header)
            else:
                continue
        except InputError:
            continue
        return _from_rows(header, rows, titles, separator, columns)
    raise InputError(f"no row is a header with the columns {', '.join(needed)}")


def _from_rows(
    header: list[str],
    rows: Iterable[list[str]],
    titles: list[list[str]],
    separator: str,
    columns: Sequence[str],
) -> Spreadsheet:
    keys: list[str | int] = []
    for position, cell in enumerate(header):
        if column_name(cell) in keys:
            raise InputError(f"row {len(titles) + 1} has two columns called {column_name(cell)}")
        keys.append(column_name(cell) if column_name(cell) in columns else position)
    sheet = Spreadsheet(dict(zip(keys, header, strict=True)), [], titles, separator)
    sheet.header |= {column: column for column in columns if column not in keys}
    for number, row in enumerate(rows, start=len(titles) + 2):
        if any(cell.strip() for cell in row[len(keys) :]):
            raise InputError(
                f"row {number} has more cells than the header; give each column a name, "
                f"and put quotation marks around a cell with {separator!r} in it"
            )
        if any(cell.strip() for cell in row):
            sheet.rows.append(Row(number, dict(zip(keys, row, strict=False))))
    return sheet


def _read(path: Path) -> str:
    try:
        data = read_limited(path, LARGEST_CSV) if path.exists() else b""
        return re.sub(r"\r\n?", "\n", data.decode("utf-8-sig")).rstrip("\x1a")
    except InputError as error:  # The caller names the file.
        raise InputError(f"it{str(error).removeprefix(str(path))}") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"line {line} is not UTF-8 text; save it as CSV in UTF-8") from None


def _split(text: str, separator: str) -> Iterator[list[str]]:
    # A quotation mark that is left open swallows the empty line that is added here.
    lines = [*(line + "\n" for line in text.split("\n")), "\n"]
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            if cells and reader.line_num == len(lines):
                raise InputError(f"row {number} opens a quotation mark that is never closed")
            yield list(map(_unescaped, cells))
            number += 1
    except csv.Error as error:
        raise InputError(f"row {number} cannot be split into cells: {error}") from None


def _unescaped(cell: str) -> str:
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def column_name(cell: str) -> str:
    """A header's cell, whatever its letter case and spacing."""
    return " ".join(cell.replace("_", " ").casefold().split())
