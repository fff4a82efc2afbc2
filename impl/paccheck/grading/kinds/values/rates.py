"""Whether two formulas grow at the same rate, judged by their ratio far out along a few paths.

On each path some letters tend to their limits: n to ∞, ε to 0, η to ½. The ratio is computed
rigorously at each point, but that it settles or runs away is only observed, and is no proof.
"""

import itertools
import math
from collections.abc import Iterator
from fractions import Fraction

from paccheck.grading.kinds.values.equality import Evaluator
from paccheck.grading.kinds.values.letters import Letters, Values
from paccheck.text.mathematics import Tree

SCALES = tuple(2 ** (6 * 4**step) for step in range(6))
"""From 2⁶ to 2⁶¹⁴⁴. Each is the last to the fourth power, so a logarithm grows by a factor of 4."""
AT_REST = 20
"""The scale of a letter that stays fixed. Its logarithm, and that one's, are positive."""
SETTLING, RUNNING, SMALL_STEP = Fraction(1, 2), Fraction(7, 10), Fraction(1, 20)
"""Each step of ln(ratio) over the step before: about ¼ for a lower term, and 0.8 for ln ln n."""
MOST_PATHS = 30
"""Three letters have 19 paths. Of more, the simplest paths are followed."""


def compare_rates(
    answer: Tree, key: Tree, letters: Letters, evaluate: Evaluator
) -> str | int | None:
    """How the rates differ, in words; else on how many paths they agree; or None if unclear."""
    logarithm, agreeing, is_clear = Tree("ln", (answer / key,)), 0, True
    doubtful = _perhaps_constant(key, letters)
    for speeds in itertools.islice(_paths(len(letters)), MOST_PATHS):
        points = (_point(letters, speeds, scale) for scale in SCALES)
        spans = ((each, evaluate(logarithm, each)) for each in points if each is not None)
        seen = [(each, span[0]) for each, span in spans if span and span[1] - span[0] < SMALL_STEP]
        moving = [name for name, speed in zip(letters, speeds, strict=True) if speed]
        if len(seen) < 3:
            is_clear &= len(moving) > 1
            continue
        first, second, third = (value for _, value in seen[-3:])
        before, last = abs(second - first), abs(third - second)
        if last < 1e-9 or (last <= SETTLING * before and last <= 5 * SMALL_STEP):
            agreeing += 1
        elif (third - second) * third > 0 and last > RUNNING * before and last > SMALL_STEP:
            if doubtful.intersection(moving):
                is_clear = False
                continue
            return _in_words(moving, seen[0], next(x for x in seen[1:] if _is_far(x, seen)))
        else:
            is_clear = False
    return agreeing if is_clear else None


def _perhaps_constant(key: Tree, letters: Letters) -> set[str]:
    """The letters that the lecturer may hold fixed: d in O(m^d), and any that the key lacks."""
    powers = (each.parts for each in key.walk() if each.kind == "^")
    degrees = {name for base, power in powers if base.letters for name in power.letters}
    return degrees | (letters.keys() - key.letters if key.letters else set())


def _is_far(point: tuple[Values, Fraction], seen: list[tuple[Values, Fraction]]) -> bool:
    """Whether the ratio has tripled since the start, in the direction in which it runs away."""
    direction = 1 if seen[-1][1] > 0 else -1
    return point is seen[-1] or (point[1] - seen[0][1]) * direction > math.log(3)


def _paths(count: int) -> Iterator[tuple[int, ...]]:
    """The power of the scale that each letter follows, with one letter alone first."""
    every = (each for each in itertools.product((0, 1, 2), repeat=count) if 1 in each)
    return iter(sorted(every, key=lambda speeds: (max(speeds), sum(speeds))))


def _point(letters: Letters, speeds: tuple[int, ...], scale: int) -> Values | None:
    values: dict[str, Fraction] = {}
    for (name, each), speed in zip(letters.items(), speeds, strict=True):
        if (value := each.far_out(values, scale**speed if speed else AT_REST)) is None:
            return None
        values[name] = value
    return values


def _in_words(
    moving: list[str], near: tuple[Values, Fraction], far: tuple[Values, Fraction]
) -> str:
    def at(values: Values, logarithm: Fraction) -> str:
        where = ", ".join(f"{name} = {_short(value)}" for name, value in values.items())
        is_plain = abs(logarithm) < 500
        ratio = f"{math.exp(logarithm):.3g}" if is_plain else f"e^({_short(logarithm)})"
        return f"about {ratio} at {where}"

    pace = "faster" if far[1] > near[1] else "more slowly"
    return (
        f"In {' and '.join(moving)} your formula grows {pace} than the right one. "
        f"The ratio of the two is {at(*near)}, and {at(*far)}."
    )


def _short(value: Fraction) -> str:
    """A value of a path, exactly: 2^96, 2^-24 or 0.5 − 2^-25."""
    for base in (Fraction(0), value.limit_denominator(1000)):
        gap = abs(value - base)
        size = gap.numerator * gap.denominator
        if size > 2**10 and size.bit_count() == 1:
            power = f"2^{'-' * (gap < 1)}{size.bit_length() - 1}"
            return f"{float(base):g} {'−' if value < base else '+'} {power}" if base else power
    if value.denominator == 1 and abs(value) < 10**9:
        return str(value)
    if not value or 1e-300 < abs(value) < 1e300:
        return f"{float(value):.6g}"
    exponent = math.log10(abs(value.numerator)) - math.log10(value.denominator)
    return f"{'-' * (value < 0)}10^{exponent:.0f}"
