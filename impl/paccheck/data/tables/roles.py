"""Which of a table's columns is its label, which hold ids, and which are its features."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from paccheck.data.tables.arrays import Texts
from paccheck.data.tables.cells import BITS, LABELS, MISSING, Value, spelling, value_of
from paccheck.data.tables.dialect import ROWS_JUDGED
from paccheck.data.tables.grid import FEWEST_NUMBERED, Grid
from paccheck.data.tables.header import default_names, find_column, guess_header, take_header
from paccheck.errors import InputError, first_few, quoted

LABEL_NAME = re.compile(r"(?:class|label|target)(?:[ _-]?(?:name|type|label))?|classes", re.I)
ID_NAME = re.compile(r"(?i:(?:.*[ _.-])?id|index|idx|no\.?|nr\.?|row|#)|.*[a-z]I[Dd]")
INDEX_NAMES = ("", "unnamed: 0")
"""What pandas calls the column of its index."""

FEWEST_NAMED = 10
"""It takes this many rows to tell names from values that happen to differ."""

NEARLY_ALL = 0.9
"""The share of a column's cells that differ, if they are ids. A name may well be repeated."""


@dataclass(frozen=True, kw_only=True)
class Options:
    """What the user has said about a table: the options of `pacspec learn` with these names."""

    header: bool | None = None
    label: str | None = None
    ignore: Sequence[str] = ()
    positive: str | None = None
    missing: Literal["drop", "value"] | None = None
    categories: bool = False


@dataclass(frozen=True)
class Roles:
    """The names of all a table's columns, and the positions of its label and its features."""

    names: list[str]
    has_header: bool
    label: int
    features: list[int]

    def subject(self, position: int) -> str:
        """A column as a message refers to it."""
        return f"column {position + 1}" + f" ({self.names[position]})" * self.has_header


def assign_roles(grid: Grid, options: Options, *, is_real: bool) -> Roles:
    """Remove the header from the grid, and decide what each column is for."""
    defaults = default_names(grid.width)
    if (has_header := grid.has_header or options.header) is None:
        # An option that gives a column's name shows that there is a header.
        choices = filter(None, [options.label, *options.ignore])
        has_names = any(find_column(each, defaults) is None for each in choices)
        order = list(range(grid.width)) if has_names else _chosen(defaults, options)
        has_header = guess_header(grid, order, options.positive) or has_names
    given = take_header(grid, has_header) or defaults
    names = [name or default for name, default in zip(given, defaults, strict=True)]
    *others, label = _chosen(names, options)
    roles = Roles(names, has_header, label, [])
    called_label = [at for at in [*others, label] if value_of(names[at]) == "label"]
    if not options.label and called_label and label not in called_label:
        raise InputError(
            f'a column is called "label", but the last column is {quoted(names[label])}; '
            "say which is the label with --label COLUMN"
        )
    if options.positive is None and _nearly_all_differ(grid.columns[label]):
        doubt = other_label(grid, roles, options) or "choose another with --label COLUMN"
        raise InputError(
            f"{roles.subject(label)} cannot be the label, since nearly every row has a value of "
            f"its own there; {doubt}"
        )
    for at in others:
        if not roles.features and given[at].casefold() in INDEX_NAMES:
            grid.notes.append(f"column {at + 1} has no name, and is skipped as an index")
        elif _holds_ids(names[at], grid.columns[at], options, is_real=is_real, is_first=not at):
            grid.notes.append(
                f"{roles.subject(at)} is skipped as ids: its values tell the rows apart"
            )
        else:
            roles.features.append(at)
    grid.notes += _doubts_about_ids(grid, roles, is_real=is_real)
    if not roles.features:
        raise InputError("; ".join(["it needs a column of features beside the label", *grid.notes]))
    repeated, count = Counter(value_of(names[at]) for at in roles.features).most_common(1)[0]
    if count > 1:
        raise InputError(f"the header names two columns {quoted(repeated)}; rename or --ignore one")
    return roles


def _chosen(names: list[str], options: Options) -> list[int]:
    """The positions of the columns that are not ignored, with the label last."""

    def find(option: str, choice: str) -> int:
        if (position := find_column(choice, names)) is None:
            raise InputError(
                f"{option} {quoted(choice)} is no column: give a number from 1 to {len(names)}, "
                f"or a name from the first row, which has {first_few(names, most=12)}"
            )
        return position

    ignored = {find("--ignore", each) for each in options.ignore}
    if len(kept := [at for at in range(len(names)) if at not in ignored]) < 2:
        raise InputError("--ignore must leave a label and a column of features")
    label = find("--label", options.label) if options.label else kept[-1]
    if label in ignored:
        raise InputError(f"column {label + 1} is named by both --label and --ignore")
    return sorted(kept, key=lambda at: at == label)


def other_label(grid: Grid, roles: Roles, options: Options) -> str | None:
    """A reason to think that the label is in another column than the one that was taken for it."""
    columns = [set(_first_values(column)) - MISSING for column in grid.columns]
    labels, others = columns[roles.label], [at for at in range(grid.width) if at != roles.label]
    positive = None if options.positive is None else value_of(options.positive)
    if options.label or LABEL_NAME.fullmatch(roles.names[roles.label]):
        return None
    reasons = [
        (at, f"is called {quoted(roles.names[at])}")
        for at in others
        if LABEL_NAME.fullmatch(roles.names[at])
    ]
    if positive is not None and positive not in labels:
        holders = (at for at in others if positive in columns[at])
        by_size = sorted(holders, key=lambda at: len(columns[at]))
        reasons += [(at, f"has {quoted(options.positive)}") for at in by_size]
    # Many published tables put the label first. Their last column then looks like a feature.
    is_like_a_feature = len(labels) > 2 or any(labels <= columns[at] for at in others[1:])
    is_first_apart = len(columns[0]) == 2 and columns[0] not in columns[1:]
    if is_like_a_feature and is_first_apart and positive is None and not spelling(labels, BITS):
        reasons.append((0, "has just two values"))
    if positive is None and not spelling(labels, LABELS):
        usual = [at for at in others if len(columns[at]) == 2 and spelling(columns[at], LABELS)]
        reasons += [(at, "has just two values") for at in usual if len(usual) == 1]
    for at, reason in reasons:
        return f"column {at + 1} {reason}: if that is the label, pass --label {at + 1}"
    return None


def _holds_ids(
    name: str, column: Texts, options: Options, *, is_real: bool, is_first: bool
) -> bool:
    """Whether a column plainly only names or numbers the rows."""
    values = set(_first_values(column))
    has_numbers = any(isinstance(value, Decimal) for value in values)
    if spelling(values, BITS):
        return False
    if ID_NAME.fullmatch(name) and len(column.unique()) == len(column) > 1:
        return True
    if is_real and has_numbers:  # As coordinates, numbers that all differ are what one expects.
        return False
    is_text = options.categories or not has_numbers
    return (is_first and _is_numbered(column)) or (is_text and _nearly_all_differ(column))


def _doubts_about_ids(grid: Grid, roles: Roles, *, is_real: bool) -> list[str]:
    """A note on each feature that may only name the rows."""
    samples = {at: _first_values(grid.columns[at]) for at in roles.features}
    # Among measurements, serial numbers stand out as the one column of whole numbers that differ.
    serials = [
        at
        for at, values in samples.items()
        if len(set(values)) >= NEARLY_ALL * max(len(values), FEWEST_NAMED)
        and all(isinstance(each, Decimal) and each == int(each) for each in values)
    ]
    notes = []
    for at, values in samples.items():
        is_varied = len(set(values)) >= max(FEWEST_NUMBERED, len(values) // 2 + 1)
        if is_varied and (not is_real or serials == [at] or _is_numbered(grid.columns[at])):
            reason = "differs in most rows"
        elif len(set(values)) > 2 and ID_NAME.fullmatch(roles.names[at]):
            reason = "is named like ids"
        else:
            continue
        advice = f"if it only names the rows, pass --ignore {at + 1}"
        notes.append(f"{roles.subject(at)} {reason}: {advice}")
    return notes


def _is_numbered(column: Texts) -> bool:
    """Whether the column's first cells count up by one, or are like d1, d2, d5."""
    values = _first_values(column)
    if not FEWEST_NUMBERED <= len(values) == len(set(values)):
        return False
    if isinstance(start := values[0], Decimal):
        return start == int(start) and values == [start + step for step in range(len(values))]
    stems = {re.sub(r"\d+$", "#", str(value)) for value in values}
    return len(stems) == 1 and len(column.unique()) == len(column)


def _nearly_all_differ(column: Texts) -> bool:
    """Whether there are enough rows to tell, and nearly every one has a value of its own."""
    parts = (column[:ROWS_JUDGED], column)
    return all(len(part.unique()) >= NEARLY_ALL * max(len(part), FEWEST_NAMED) for part in parts)


def _first_values(column: Texts) -> list[Value]:
    return [value_of(cell) for cell in column[:ROWS_JUDGED].to_pylist()]
