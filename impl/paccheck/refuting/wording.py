"""Points, weights and counts as a person would write them."""

from collections.abc import Sequence
from fractions import Fraction

from pacspec import Point

MOST_LISTED = 6


def point_text(point: Point) -> str:
    """Bits run together, as 0110. Real coordinates are printed so that they read back exactly."""
    if all(isinstance(value, int) and value in (0, 1) for value in point):
        return "".join(map(str, point))
    return f"({', '.join(str(value).removesuffix('.0') for value in point)})"


def weight_text(weight: Fraction) -> str:
    """A decimal where that is exact and short, and otherwise a fraction."""
    decimal = f"{float(weight):.9g}"
    return decimal if Fraction(decimal) == weight else str(weight)


def listed(items: Sequence[str]) -> str:
    """The first few, and how many more there are."""
    if len(items) <= MOST_LISTED:
        return ", ".join(items)
    return f"{', '.join(items[: MOST_LISTED - 2])} and {len(items) - MOST_LISTED + 2:,} more"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
