"""How a column becomes features (a number, a bit, or a bit for each value) or labels."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

import numpy

from paccheck.data.tables.arrays import Array
from paccheck.data.tables.cells import BITS, LABELS, MISSING, Cells, Value, spelling, value_of
from paccheck.errors import InputError, first_few, quoted

NO_FEATURE = -1
"""In place of a bit's index, for a value that sets none of its column's bits."""


class Feature(NamedTuple):
    """One coordinate, with the words for its two literals."""

    column: int
    holds: str
    fails: str
    is_one_of_many: bool = False


@dataclass(frozen=True)
class Column:
    """The features that a column gives."""

    name: str
    features: list[Feature]
    true_feature: Callable[[Value], int] = lambda value: NO_FEATURE
    """The index of the bit that a value sets. Raises ValueError if it cannot be read."""

    def has_seen(self, text: str) -> bool:
        """Whether a column of text has this value in the sample."""
        return self.true_feature(value_of(text)) != NO_FEATURE

    def bits(self, cells: Cells) -> Array:
        """A row of bits for each feature, with a bit for each cell."""
        bits = numpy.zeros((len(self.features), len(cells.codes)), bool)
        for code, (text, value) in enumerate(cells.values.items()):
            try:
                index = self.true_feature(value)
            except ValueError as error:
                raise cells.error(text, str(error)) from error
            if index != NO_FEATURE:
                bits[index] |= cells.codes == code
        return bits.view(numpy.uint8)


def real_column(position: int, name: str) -> Column:
    """A column of numbers, which gives one exact coordinate."""
    return Column(name, [Feature(position, name, f"¬{name}")])


def boolean_column(position: int, cells: Cells, *, categories: bool) -> Column:
    """One bit if the values spell 0 and 1, and otherwise a bit for each value seen."""
    name, written = cells.name, cells.spellings()
    if pair := spelling(written, BITS):
        others = {*BITS[0], *BITS[1]} - set(pair) if pair[1] in written and pair[0] == 1 else set()

        def true_feature(value: Value) -> int:
            spelt = spelling([value], BITS)
            if spelt is None or value in others:
                raise ValueError(f"is neither {pair[0]} nor {pair[1]}")
            return 0 if value == spelt[0] else NO_FEATURE

        words = [f"{name} = {written.get(each, each)}" for each in pair]
        holds, fails = words if pair[0] == "yes" else (name, f"¬{name}")
        return Column(name, [Feature(position, holds, fails)], true_feature)

    present = written.keys() - MISSING
    numbers = [value for value in present if isinstance(value, Decimal)]
    # Counts beside words (2, 4, more) are categories. Other numbers suggest a mistake.
    has_counts = all(each == int(each) for each in numbers) and any(each > 1 for each in numbers)
    is_text = categories or (has_counts and len(numbers) < len(present))
    if numbers and not is_text and not spelling(present, BITS):
        raise cells.error(
            cells.odd_one_out(),
            "does not belong in a Boolean column of 0 and 1, or of -1 and 1; if the values name "
            "categories, pass --categories, or leave the column out with --ignore",
        )
    features = [
        Feature(position, f"{name} = {text}", f"{name} ≠ {text}", is_one_of_many=True)
        for text in written.values()
    ]
    indices = {value: index for index, value in enumerate(written)}
    return Column(name, features, lambda value: indices.get(value, NO_FEATURE))


def read_labels(cells: Cells, positive: str | None) -> tuple[Array, str]:
    """1 or 0 for each row, and the words for which values count as which."""
    written = cells.spellings()
    if positive is not None:
        one = value_of(positive)
        if one not in written and len(written) > 1:
            raise InputError(
                f"--positive {quoted(positive)} is not among the labels in column {cells.name}, "
                f"which are {first_few([*written.values()])}"
            )
    elif pair := spelling(written, LABELS):
        one = pair[0]
    else:
        count = len(written)
        cause = f"is one of {count} label values" if count > 2 else "is not a usual label"
        raise cells.error(
            cells.odd_one_out(),
            f"{cause} (the column has {first_few([*written.values()])}); name the positive one "
            "with --positive VALUE, or another column with --label COLUMN",
        )
    labels = numpy.array([value == one for value in cells.values.values()], numpy.uint8)
    negatives = first_few([text for value, text in written.items() if value != one])
    meaning = f"positive: {quoted(written.get(one, positive or one))}"
    return labels[cells.codes], f"{meaning}; negative: {negatives}" if negatives else meaning
