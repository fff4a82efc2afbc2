"""Whether two results of a function mean the same, and how to write one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from paccheck.errors import shortened

USUAL_TOLERANCE = Fraction(1, 10**6)
"""Looser than rounding, even in single precision, and tighter than any slip in a formula."""

NEGLIGIBLE = Fraction(1, 10**12)
"""Floats this close are equal, so that 0.1 + 0.2 - 0.3 is 0."""

LONGEST_SHOWN = 400
"""Characters of an argument or a result that the feedback repeats."""

_Number = int | float | Fraction
_KINDS: dict[str, Any] = {
    "a number": _Number,
    "text": str,
    "a sequence": list | tuple,
    "a set": frozenset,
    "a mapping": dict,
}


@dataclass(frozen=True)
class Comparison:
    """Without a `tolerance`, whole numbers must be equal and others get the usual one."""

    tolerance: Fraction | None

    def agree(self, got: Any, expected: Any) -> bool:
        if isinstance(expected, _Number):
            if isinstance(got, list | tuple) and len(got) == 1:  # As NumPy often leaves a number.
                return self.agree(got[0], expected)
            return isinstance(got, _Number) and self._close(got, expected)
        if isinstance(expected, frozenset) and isinstance(got, frozenset | list | tuple):
            return len(got) == len(expected) and self._same_members(list(got), list(expected))
        if isinstance(expected, dict) and isinstance(got, dict):
            if got.keys() == expected.keys():
                return all(self.agree(got[key], expected[key]) for key in expected)
            return self._same_members(list(got.items()), list(expected.items()))
        if isinstance(expected, list | tuple) and isinstance(got, list | tuple):
            return len(got) == len(expected) and all(map(self.agree, got, expected))
        return bool(got == expected)

    def is_among(self, got: Any, results: Sequence[Any]) -> bool:
        """Whether it agrees with one of the results or, as numbers, lies between two."""
        if any(self.agree(got, each) for each in results):
            return True
        if all(isinstance(each, _Number) for each in (got, *results)):
            return bool(min(results) <= got <= max(results))
        return isinstance(got, list) and (
            all(isinstance(each, list) and len(each) == len(got) for each in results)
            and all(map(self.is_among, got, zip(*results, strict=True)))
        )

    def _close(self, got: _Number, expected: _Number) -> bool:
        if any(isinstance(each, float) and not math.isfinite(each) for each in (got, expected)):
            return str(got) == str(expected)
        if self.tolerance is None and isinstance(got, int) and isinstance(expected, int):
            return got == expected
        tolerance = USUAL_TOLERANCE if self.tolerance is None else self.tolerance
        allowed = max(tolerance * abs(Fraction(expected)), NEGLIGIBLE if tolerance else 0)
        return abs(Fraction(got) - Fraction(expected)) <= allowed

    def _same_members(self, got: list[Any], expected: list[Any]) -> bool:
        if len(got) != len(expected):
            return False
        for each in got:
            index = next((i for i, other in enumerate(expected) if self.agree(each, other)), None)
            if index is None:
                return False
            del expected[index]
        return True


def kind_of(result: object) -> str | None:
    """Such as "a number" or "a set". None has no kind."""
    return next((name for name, kind in _KINDS.items() if isinstance(result, kind)), None)


def written(value: Any) -> str:
    """A result or an argument on one line, as Python writes it, with a set in a fixed order."""
    if isinstance(value, set | frozenset) and value:
        text = f"{{{', '.join(sorted(map(written, value)))}}}"
    else:
        text = "set()" if isinstance(value, frozenset) else " ".join(repr(value).split())
    return shortened(text, LONGEST_SHOWN)
