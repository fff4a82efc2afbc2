"""The letters of a `value` question: their ranges, and the values at which formulas are tried."""

import itertools
import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random

from paccheck.errors import InputError, quoted
from paccheck.grading.kinds.keys import Keys
from paccheck.text.mathematics import Tree, enclose_at, letter_name, number, read_mathematics
from pacspec.schemes.numerals import write_decimal

Values = Mapping[str, Fraction]
"""A value for each letter."""

MOST_LETTERS, MOST_TRIALS = 8, 60
"""Each answer is evaluated at every trial, so these bound the time that marking takes."""

_WHOLE_STEPS = (2, 1, 3, 4, 0, 6, 9, 16, 29, 100, 1008, 1_000_002)
_REAL_STEPS = tuple(map(Fraction, ("2", "0.5", "3", "1", "7.3", "0.013", "41.7", "1e-6", "1e6")))
_SHARES = tuple(
    map(Fraction, ("0.1", "0.2", "0.05", "0.5", "0.37", "0.01", "0.83", "1e-6", "0.999"))
)
"""How far above its least value a letter is tried. Round values come first, for the feedback."""

_RANGE = re.compile(r"(whole)?\s*(?:in\b)?\s*(?:([(\[])([^,]+),(.+)([)\]]))?")
_ENDLESS = ("inf", "infinity", "∞")


@dataclass(frozen=True)
class Range:
    """The values of one letter. An end may depend on earlier letters, and None is no end."""

    low: Tree
    high: Tree | None = None
    has_low: bool = False
    has_high: bool = False
    is_whole: bool = False

    def trials(self, earlier: Values) -> list[Fraction]:
        if (ends := self._ends(earlier)) is None:
            return []
        low, high = ends
        if self.is_whole:
            inside = [low + step for step in _WHOLE_STEPS if high is None or low + step <= high]
            return list(dict.fromkeys(inside + ([] if high is None else [high])))
        if high is None:
            return [low + step for step in _REAL_STEPS] + [low] * self.has_low
        inside = [low + (high - low) * share for share in _SHARES]
        return inside + [low] * self.has_low + [high] * self.has_high

    def far_out(self, earlier: Values, scale: int) -> Fraction | None:
        """A value that tends to the range's limit as `scale` grows: to ∞, or to an open end."""
        if (ends := self._ends(earlier)) is None:
            return None
        low, high = ends
        if high is None:
            return Fraction(scale if low < scale else math.floor(low) + scale)
        if self.is_whole or (self.has_low and self.has_high):
            return min(low + scale, high)
        return high - (high - low) / scale if self.has_low else low + (high - low) / scale

    def _ends(self, earlier: Values) -> tuple[Fraction, Fraction | None] | None:
        """The ends, rounded inwards. None if nothing lies between them."""
        below, above = enclose_at(self.low, earlier), enclose_at(self.high or self.low, earlier)
        if below is None or above is None:
            return None
        low, high = below[1], above[0]
        if self.is_whole:
            low = Fraction(math.ceil(low) if self.has_low else math.floor(low) + 1)
            high = Fraction(math.floor(high) if self.has_high else math.ceil(high) - 1)
        if self.high is None:
            return low, None
        is_one_point = low == high and (self.is_whole or (self.has_low and self.has_high))
        return (low, high) if low < high or is_one_point else None


WHOLE, POSITIVE = Range(number(1), has_low=True, is_whole=True), Range(number(0))
_PROBABILITY = Range(number(0), number(1))
_NOISE = Range(number(0), number(Fraction(1, 2)), has_low=True)
USUAL = {"ε": _PROBABILITY, "δ": _PROBABILITY, "η": _NOISE} | dict.fromkeys("nmkd", WHOLE)
"""The textbooks' letters. Any other is a positive real, unless the rubric gives it a range."""

Letters = Mapping[str, Range]


def usual_range(name: str) -> Range:
    """A capital or a subscript changes nothing, so N and k_1 are whole, as is a size like |H|."""
    return WHOLE if name.startswith("|") else USUAL.get(name.partition("_")[0].lower(), POSITIVE)


def read_letters(keys: Keys) -> dict[str, Range]:
    """The key `letters`: a list of names, or a table from each name to its range."""
    given = keys.values["letters"]
    if isinstance(given, list) and all(isinstance(each, str) for each in given):
        given = dict.fromkeys(given, "")
    if not isinstance(given, dict) or len(given) > MOST_LETTERS:
        example = '["n", "eps"], or a table such as { n = "whole", p = "(0, 1)" }'
        keys.refuse("letters", f"is a list of up to {MOST_LETTERS}, such as {example}")
    letters: dict[str, Range] = {}
    with keys.about("letters"):
        for written, text in given.items():
            name = letter_name(written.replace("-", "_"))
            if name in letters:
                raise InputError(f"{quoted(written)} stands twice")
            letters[name] = _range(name, text, letters)
    if not trials(letters):
        keys.refuse("letters", "has a range with nothing in it")
    return letters


def _range(name: str, text: object, earlier: Iterable[str]) -> Range:
    if isinstance(text, list):
        text = f"[{', '.join(map(str, text))}]"
    if text in ("", "positive"):
        return POSITIVE if text else usual_range(name)
    if not isinstance(text, str) or not (match := _RANGE.fullmatch(text.strip())):
        wanted = '"whole", "positive", or an interval such as "[0, 1/2)" or "whole [2, inf)"'
        raise InputError(f"the range of {name} is {wanted}, not {quoted(text)}")
    whole, opening, low, high, closing = match.groups()
    if not opening:
        return WHOLE
    if low.strip(" -−") in _ENDLESS:
        raise InputError(f"the range of {name} needs a lower end")
    ends = Range(read_mathematics(low, earlier).readings[0], None, opening == "[", closing == "]")
    upper = None if high.strip() in _ENDLESS else read_mathematics(high, earlier).readings[0]
    return replace(ends, high=upper, is_whole=bool(whole) or usual_range(name).is_whole)


def trials(letters: Letters) -> list[Values]:
    """The same values on every run: each letter through its range, and then mixtures."""
    random, count = Random(0), len(_WHOLE_STEPS) + 1
    in_step = ([first + place for place in range(len(letters))] for first in range(count))
    alike = ([first] * len(letters) for first in range(count))
    mixed = ([random.randrange(10**6) for _ in letters] for _ in range(4 * MOST_TRIALS))
    found: dict[tuple[Fraction, ...], Values] = {}
    for picks in itertools.chain(in_step, alike, mixed):
        values: dict[str, Fraction] = {}
        for (name, each), pick in zip(letters.items(), picks, strict=True):
            if not (choices := each.trials(values)):
                break
            values[name] = choices[pick % len(choices)]
        else:
            found[tuple(values.values())] = values
        if len(found) == MOST_TRIALS:
            break
    return list(found.values())


def write_values(values: Values) -> str:
    return ", ".join(f"{name} = {write_decimal(value)}" for name, value in values.items())
