"""Split lines into cells, and number each row by its line in the file, from 1.

Arrow splits a block of lines at a time. It reports no line numbers, so Python's `csv` takes any
block that is not one row to a line.
"""

import codecs
import csv
import io
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy
import pyarrow
import pyarrow.csv
from pyarrow import compute

from paccheck.data.tables.arrays import Array, Texts, map_in_threads, select, to_arrow, to_numpy
from paccheck.data.tables.dialect import COMMENT_MARK, RULE, without_padding
from paccheck.errors import InputError

MOST_LINES = 50_000_000
BLOCK_BYTES, BLOCKS_AT_ONCE = 1 << 20, 16
"""The size of a block of lines, and how many blocks the threads split ahead."""


class Row(NamedTuple):
    """The cells of one row, and the number of its first line in the file."""

    number: int
    cells: list[str]

    @property
    def filled(self) -> int:
        """The number of cells, without the empty ones at the end."""
        return next((at for at in range(len(self.cells), 0, -1) if self.cells[at - 1]), 0)


def wrong_length(row: Row, model: Row) -> InputError:
    return InputError(
        f"row {row.number} has {row.filled} cell(s), but row {model.number} has {model.filled}: "
        "every row needs the same columns"
    )


class Splitter:
    """Splits a file from its start, and skips its comments and blank rows."""

    def __init__(self, file: io.BytesIO, separator: str, is_comment: Callable[[str], bool]) -> None:
        self.file, self.separator, self.is_comment = file, separator, is_comment
        self.line = file.seek(0)
        self.comments: list[int] = []

    def blocks(self, model: Row) -> Iterator[tuple[Array, list[Texts]]]:
        """The row numbers and the columns of each block. Every row must be as wide as `model`."""
        width = model.filled
        for size, count, columns in self._split_ahead(width):
            if (last := self.line + count) > MOST_LINES:
                raise InputError(f"it is past the limit of {MOST_LINES:,} lines")
            if columns and len(columns[0]) == count:
                numbers = numpy.arange(self.line + 1, last + 1, dtype=numpy.int32)
                self.line = last
                self.file.seek(size, io.SEEK_CUR)
                yield _without_blank_rows(numbers, columns)
                continue
            if rows := list(self.rows(last_line=last)):
                for row in rows:
                    if len(row.cells) < width or any(row.cells[width:]):
                        raise wrong_length(row, model)
                cells = zip(*(row.cells[:width] for row in rows), strict=True)
                yield (
                    numpy.array([row.number for row in rows], numpy.int32),
                    [*map(to_arrow, cells)],
                )

    def _split_ahead(self, width: int) -> Iterator[tuple[int, int, list[Texts] | None]]:
        """The bytes, lines and columns of the next block. The caller moves the file past it."""

        def split(block: bytes) -> tuple[int, int, list[Texts] | None]:
            lines = block if block.endswith(b"\n") else block + b"\n"
            count = int(numpy.count_nonzero(numpy.frombuffer(lines, numpy.uint8) == ord("\n")))
            return len(block), count, _split_by_arrow(lines, self.separator, width)

        while True:
            start = self.file.tell()
            ahead = [
                self.file.read(BLOCK_BYTES) + self.file.readline() for _ in range(BLOCKS_AT_ONCE)
            ]
            if not ahead[0]:
                return
            self.file.seek(start)
            for result in map_in_threads(split, filter(None, ahead)):
                yield result
                if self.file.tell() != (start := start + result[0]):
                    break  # A quoted cell ran on, so the later blocks start in the wrong places.

    def rows(self, *, last_line: int = MOST_LINES) -> Iterator[Row]:
        """The rows that begin by `last_line`. A quoted cell may run on past it."""
        start = self.line + 1

        def lines() -> Iterator[str]:
            for line in map(bytes.decode, self.file):
                self.line += 1
                if self.line == start and self.is_comment(line):
                    self.comments.append(start)
                    yield ""
                else:
                    yield without_padding(line, self.separator) + "\n"
            if self.line >= start:
                raise InputError(f"row {start} opens a quotation mark that is never closed")

        reader = csv.reader(lines(), delimiter=self.separator, skipinitialspace=True)
        try:
            while start <= last_line and (cells := next(reader, None)) is not None:
                if any(cells := list(map(str.strip, cells))):
                    yield Row(start, cells)
                start = self.line + 1
        except csv.Error as error:
            raise InputError(f"row {start} cannot be split into cells: {error}") from error


def _split_by_arrow(block: bytes, separator: str, width: int) -> list[Texts] | None:
    """The columns of these lines, or None wherever Arrow might read them otherwise than `csv`."""
    if any(mark in block for mark in b"#/%") and COMMENT_MARK.search(block.decode()):
        return None
    if b"-" in block and b"---" in block and RULE.search(block.decode()):
        return None
    if block.startswith(codecs.BOM_UTF8):
        return None
    if separator != "\t":
        block = block.replace(b"\t", b" ")
    if b'"' in block and (separator == " " or b' "' in block):
        return None
    if separator == " ":
        while b"  " in block:
            block = block.replace(b"  ", b" ")
        block = block.replace(b"\n ", b"\n").replace(b" \n", b"\n").lstrip(b" ")
    most = block.count(separator.encode(), 0, block.find(b"\n")) + 1
    try:
        columns = pyarrow.csv.read_csv(
            pyarrow.BufferReader(block),
            pyarrow.csv.ReadOptions(
                autogenerate_column_names=True, use_threads=False, block_size=len(block) + 1
            ),
            pyarrow.csv.ParseOptions(delimiter=separator, ignore_empty_lines=False),
            pyarrow.csv.ConvertOptions(
                column_types={f"f{at}": "string" for at in range(most)},
                check_utf8=not block.isascii(),
            ),
        ).columns
    except pyarrow.ArrowInvalid:
        return None
    if not width <= len(columns) <= most or "\n" in columns[-1][-1].as_py():
        return None  # In the second case a quoted cell runs on into the next block.
    if (separator != " " and b" " in block) or b'"' in block or not block.isascii():
        columns = list(map(compute.utf8_trim_whitespace, columns))
    return list(columns[:width]) if all(map(is_empty, columns[width:])) else None


def _without_blank_rows(numbers: Array, columns: list[Texts]) -> tuple[Array, list[Texts]]:
    is_filled = numpy.zeros(len(numbers), bool)
    for column in columns:
        is_filled |= to_numpy(compute.binary_length(column)) > 0
        if is_filled.all():
            return numbers, columns
    return numbers[is_filled], [select(each, is_filled) for each in columns]


def is_empty(column: Texts) -> bool:
    return not any(compute.max(compute.binary_length(each)).as_py() for each in column.chunks)
