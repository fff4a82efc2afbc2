"""Points, weights and counts as a person would write them."""

import html
import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from paccheck.errors import shortened

if TYPE_CHECKING:  # The command imports this module, and must start quickly.
    from pacspec import Point

Line = tuple[str, str]
"""A label, such as "target", and the text that stands beside it."""

Lines = list[Line]

LONGEST_SHOWN = 300
"""The most characters of one part of an answer that feedback repeats."""

MOST_LISTED = 6
"""A longer list of items is cut short."""


def point_text(point: "Point") -> str:
    """A point as text: bits as 0110 or 1[0×64]1, and real coordinates with all their digits."""
    if all(isinstance(value, int) and value in (0, 1) for value in point):
        bits = "".join(map(str, point))
        return re.sub(r"(.)\1{19,}", lambda run: f"[{run[1]}×{len(run[0])}]", bits)
    return f"({', '.join(str(value).removesuffix('.0') for value in point)})"


def points_text(points: Sequence["Point"]) -> str:
    """Points, said to be points, since a point of one bit looks like a label."""
    texts = list(map(point_text, points))
    if 1 < len(texts) <= MOST_LISTED:
        return f"the points {listed(texts[:-1])} and {texts[-1]}"
    return f"the point{'s' * (len(texts) > 1)} {listed(texts)}"


def concept_text(concept: object) -> str:
    """A target or hypothesis as text. `true` and `false` are said to be the constant functions."""
    text = str(concept)
    return {"true": "true (always 1)", "false": "false (always 0)"}.get(text, text)


def with_plain_numbers(message: str) -> str:
    """The message with NumPy's scalars as a person writes them: 0 for np.int64(0)."""
    return re.sub(r"\bnp\.(?:(?:u?int|float)\d+\(([^()]+)\)|(True|False)_)", r"\1\2", message)


def weight_text(weight: Fraction) -> str:
    """A probability as a decimal where that is exact and short, and otherwise as a fraction."""
    decimal = f"{float(weight):.9g}"
    return decimal if Fraction(decimal) == weight else str(weight)


def listed(items: Sequence[str]) -> str:
    """The items with commas between. Of a long list, the first few and how many more there are."""
    if len(items) <= MOST_LISTED:
        return ", ".join(items)
    return f"{', '.join(items[: MOST_LISTED - 2])} and {len(items) - MOST_LISTED + 2:,} more"


def as_written(value: Any) -> str:
    """A value of an answer as text, cut to a length that suits feedback."""
    if isinstance(value, dict):
        text = "{" + ", ".join(f"{key} = {as_written(x)}" for key, x in value.items()) + "}"
    else:
        text = f"[{', '.join(map(as_written, value))}]" if isinstance(value, list) else str(value)
    return shortened(text, LONGEST_SHOWN)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def left_out_lines(left_out: Sequence[str], most: int = 4) -> Lines:
    """Labelled lines on the parts of a file that were not run."""
    more = [f"{counted(len(left_out) - most, 'further statement')}"] * (len(left_out) > most)
    return [("left out", each) for each in (*left_out[:most], *more)]


def as_text(headline: str, lines: Iterable[Line]) -> str:
    """A headline over labelled lines."""
    return "\n".join([headline, *(f"  {label:<12} {text}" for label, text in lines)])


def as_html(headline: str, lines: Iterable[Line]) -> str:
    """A headline over labelled lines, as a table for a notebook."""
    # The CSS classes stop a notebook from typesetting a learner's text between dollar signs.
    left = 'style="text-align: left"'
    rows = "".join(
        f"<tr><th {left}>{label}</th><td {left}>{html.escape(text)}</td></tr>"
        for label, text in lines
    )
    head = f'<tr><th colspan="2" {left}>{html.escape(headline)}</th></tr>'
    return f'<table class="tex2jax_ignore mathjax_ignore">{head}{rows}</table>'
