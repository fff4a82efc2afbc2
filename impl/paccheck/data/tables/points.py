"""A table's points as one array of integers, which a fast learner can take."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import repeat
from typing import cast

import numpy

from paccheck.data.tables.arrays import Array, Texts, map_in_threads, select
from paccheck.data.tables.cells import Cells, check_decimal_marks
from paccheck.data.tables.columns import Column
from paccheck.data.tables.grid import Grid
from paccheck.data.tables.ordering import NumberCells, to_decimals, to_floats
from paccheck.errors import InputError, first_few
from pacspec import ConceptClass, Cube, Euclidean, Point

MOST_COORDINATES = 250_000_000
"""The limit on rows × n."""


@dataclass(frozen=True)
class Points:
    """A row of `keys` for each point: its bits, or keys that order each column as its numbers."""

    keys: Array
    numerals: list[Texts] | None = None
    """The columns as they were written, unless the keys are the coordinates themselves."""

    def __len__(self) -> int:
        return len(self.keys)

    @property
    def n(self) -> int:
        return int(self.keys.shape[1])

    def exact(self, rows: Array | slice = slice(None)) -> list[Point]:
        """The points at these indices, or all of them, in the table's order."""
        is_wanted = numpy.zeros(len(self), bool)
        is_wanted[rows] = True
        if self.numerals is None:
            return list(map(tuple, self.keys[is_wanted].tolist()))
        columns = []
        for column in self.numerals:
            numbers, codes = to_decimals(select(column, is_wanted))
            fractions = list(map(Fraction, numbers))
            columns.append([fractions[code] for code in codes.tolist()])
        return list(zip(*columns, strict=True))

    def rounded(self) -> Array:
        """The coordinates as floats, for a picture."""
        if self.numerals is None:
            return self.keys
        columns = (filter(len, column.chunks) for column in self.numerals)
        return numpy.column_stack([numpy.concatenate([*map(to_floats, each)]) for each in columns])


def read_cells(
    grid: Grid, names: dict[int, str], possible_header: int | None, *, is_real: bool
) -> tuple[list[Cells], Array | None]:
    """The columns at these positions, and if they are real, the array that will hold their keys."""
    texts = [grid.columns[at] for at in names]
    arguments = (names.values(), texts, repeat(grid.numbers), repeat(possible_header))
    if not is_real:
        return map_in_threads(Cells, *arguments), None
    keys = numpy.empty((len(names), len(grid)), numpy.int64)
    return map_in_threads(NumberCells, *arguments, keys), keys.T


def to_points(
    grid: Grid,
    cells: list[Cells],
    keys: Array | None,
    columns: list[Column],
    concepts: ConceptClass,
    *,
    has_commas: bool,
) -> Points:
    """The points that these cells spell. `has_commas` is whether decimal commas were seen."""
    n = sum(len(column.features) for column in columns)
    if (dimension := concepts.dimension) and dimension != n:
        names = first_few([column.name for column in columns], most=12)
        advice = f"; leave out some of {names} with --ignore COLUMN" * (n > dimension)
        raise InputError(
            f"{concepts.name} takes {dimension} feature column(s) beside the label, but "
            f"row {grid.first.number} gives {n}{advice}"
        )
    if n * len(grid) > MOST_COORDINATES:
        widest = max(columns, key=lambda column: len(column.features))
        raise InputError(
            f"{len(grid):,} rows × {n:,} features is past the limit of {MOST_COORDINATES:,}; "
            f"column {widest.name} gives {len(widest.features):,} of the features"
        )
    grid.notes += check_decimal_marks(cells, grid.separator, has_commas=has_commas)
    grid.columns.clear()  # This frees the text of the columns that are now held as codes.
    if keys is not None:
        numbers = cast(list[NumberCells], cells)
        for each in numbers:
            each.finish_keys()
        points = Points(keys, [each.texts for each in numbers])
    else:
        bits = numpy.concatenate(map_in_threads(Column.bits, columns, cells))
        points = Points(numpy.ascontiguousarray(bits.T))
    space = concepts.space(n)
    if not isinstance(space, Cube | Euclidean):
        for number, point in zip(grid.numbers, points.exact(), strict=True):
            if point not in space:
                raise InputError(f"row {number} is not in the space of {concepts.name}")
    return points
