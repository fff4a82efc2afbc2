"""Why each mutant that no sound check can refute is still PAC, for ε and δ below 1/2.

Elimination needs only εm ≥ n ln 3 + ln(1/δ), by Occam's bound, and εm ≥ ln(2/δ) at n = 1, where
it can end on only two bad hypotheses. The tightest fit fails with at most P[Bin(m, ε) < 4].
A mutant that is not PAC does not belong here: if it survives, the check has missed it.
"""

MORE = "still PAC: it draws more"
OCCAM = "still PAC: it draws fewer at some n, but enough for Occam's bound"
BINOMIAL = "still PAC: it draws fewer, but enough for the binomial bound"
REORDERED = "still PAC: it starts from the same literals in another order"
EMPTY = "still PAC: it starts from another way to write the empty rectangle"

_CONJUNCTIONS = {
    "m = math.floor(2 * n / epsilon * math.log(2 * n / delta))": OCCAM,
    "m = math.ceil((2 + n) / epsilon * math.log(2 * n / delta))": OCCAM,
    "m = math.ceil(1 * n / epsilon * math.log(2 * n / delta))": OCCAM,
    "m = math.ceil(2 * n / epsilon * math.log((2 + n) / delta))": OCCAM,
    "m = math.ceil(2 * n / epsilon * math.log(1 * n / delta))": OCCAM,
    "m = math.ceil(3 * n / epsilon * math.log(2 * n / delta))": MORE,
    "m = math.ceil(2 * n / epsilon * math.log(3 * n / delta))": MORE,
    "m = math.ceil(2 * n / epsilon * math.sqrt(2 * n / delta))": MORE,
    "kept = [(number // 2, number % 2 != 0) for number in range(2 * n)]": REORDERED,
    "kept = [(number // 2, number % 2 == 1) for number in range(2 * n)]": REORDERED,
}
_RECTANGLES = {
    "m = math.floor(4 / epsilon * math.log(4 / delta))": BINOMIAL,
    "m = math.ceil(3 / epsilon * math.log(4 / delta))": BINOMIAL,
    "m = math.ceil(4 / epsilon * math.log(3 / delta))": BINOMIAL,
    "m = math.ceil(5 / epsilon * math.log(4 / delta))": MORE,
    "m = math.ceil(4 / epsilon * math.log(5 / delta))": MORE,
    "m = math.ceil(4 / epsilon * math.sqrt(4 / delta))": MORE,
    "left, right, bottom, top = (2, 0, 1, 0)": EMPTY,
    "left, right, bottom, top = (1, -1, 1, 0)": EMPTY,
    "left, right, bottom, top = (1, 0, 0, 0)": EMPTY,
    "left, right, bottom, top = (1, 0, 2, 0)": EMPTY,
    "left, right, bottom, top = (1, 0, 1, -1)": EMPTY,
    "left, right, bottom, top = (1, 0, 1, 1)": EMPTY,
}

SURVIVORS = {f"conjunctions: {line}": why for line, why in _CONJUNCTIONS.items()} | {
    f"rectangles: {line}": why for line, why in _RECTANGLES.items()
}
