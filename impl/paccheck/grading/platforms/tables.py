"""A CSV file that is written back byte for byte, but for the cells and rows that we change."""

import codecs
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from paccheck.errors import InputError

_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


@dataclass(frozen=True, slots=True)
class Line:
    """One row. The `csv` module would forget which of its cells were in quotes."""

    number: int
    written: list[str]
    end: str

    def __getitem__(self, column: int | None) -> str:
        if column is None or column >= len(self.written):
            return ""
        cell = self.written[column].strip()
        is_quoted = len(cell) > 1 and cell[0] == cell[-1] == '"'
        return cell[1:-1].replace('""', '"').strip() if is_quoted else cell

    @property
    def cells(self) -> list[str]:
        return [self[column] for column in range(len(self.written))]


@dataclass(frozen=True)
class Table:
    """A CSV file's text, with all that is needed to write the same bytes again."""

    text: str
    mark: bytes
    """The byte order mark, if it has one."""
    encoding: str
    separator: str

    @classmethod
    def readings(cls, data: bytes) -> list["Table"]:
        """The table under each separator that it may have, the commonest first."""
        mark = next((each for each in _MARKS if data.startswith(each)), b"")
        encoding = _MARKS.get(mark, "utf-8")
        try:
            # Bytes of an older encoding are carried through as they are.
            text = data[len(mark) :].decode(encoding, "surrogateescape")
        except UnicodeDecodeError:
            text = "\0"
        if "\0" in text:
            raise InputError("it is not text; download it as CSV, or save it as CSV in UTF-8")
        separators = sorted(",;\t", key=text.count, reverse=True)
        return [cls(text, mark, encoding, separator) for separator in separators]

    def lines(self) -> Iterator[Line]:
        cell = re.compile(rf'( *+"(?:[^"]++|"")*+")?[^{self.separator}\r\n]*+')
        ending = re.compile(r"\r*\n|\r|\Z")
        at, number, written = 0, 1, list[str]()
        while (at < len(self.text) or written) and (match := cell.match(self.text, at)):
            if match[0].lstrip(" ").startswith('"') and match[0].rstrip() != match[1]:
                raise InputError(f"row {number} has a quotation mark that does not close its cell")
            written.append(match[0])
            at = match.end() + 1
            if end := ending.match(self.text, match.end()):
                yield Line(number, written, end[0])
                at, number, written = end.end(), number + 1, []

    def filled(self, column: int, cells: Mapping[int, str | None]) -> bytes:
        """The file with these cells, by row number, in one column. None leaves the row out."""
        parts = []
        for line in self.lines():
            written = line.written
            if line.number in cells:
                if (cell := cells[line.number]) is None:
                    continue
                written = written + [""] * (column + 1 - len(written))
                is_quoted = written[column].startswith('"') or self.separator in cell
                written[column] = f'"{cell}"' if is_quoted else cell
            parts.append(self.separator.join(written) + line.end)
        return self.mark + "".join(parts).encode(self.encoding, "surrogateescape")
