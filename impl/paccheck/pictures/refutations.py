"""A counterexample from `check`: its points, their weights, and how the learner labelled them."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from paccheck.checking.counterexamples import Counterexample
from paccheck.checking.label_tables import LabelTable
from paccheck.checking.verdicts import Verdict
from paccheck.errors import InputError
from paccheck.pictures.regions import MARKS, Reals, as_reals, frame, landmarks, shade
from paccheck.pictures.slides import BLUE, GREY, INK, key, panel, slide, styled, wrapped, write
from paccheck.text.wording import counted, point_text
from pacspec import Concept, Point
from pacspec.model.concepts import label_of

MOST_ROWS = 6
"""The points that the slide's table has room for. One further line sums up the rest."""

_BREACHES = ("inconsistent", "false-positive", "improper")
_CUT_OFF = ("over-budget", "too-many-examples")
_TOLD = (
    "asked for",
    "observed",
    "it failed",
    "likely cause",
    "cause",
    "oracle",
    "it is served",
    "query",
)


class _Row(NamedTuple):
    point: Point
    weight: Fraction
    truth: int
    answer: int | None
    """None where the learner's label was not recorded."""
    seen: str
    flip: Fraction

    @property
    def is_wrong(self) -> bool:
        return self.answer == 1 - self.truth


@styled()
def counterexample(verdict: Verdict) -> Figure:
    """Refuses a verdict that has no counterexample."""
    found = verdict.counterexample
    if found is None or verdict.reason is None:
        raise InputError(f"there is no counterexample to draw: {verdict.headline}")
    rows = _rows(found, verdict.reason)
    note = "“Drawn as” gives the labels that came with a point in the run shown."
    if any(row.answer is None for row in rows):
        note += " A dot stands where no label of the learner's was recorded."
    title = f"R{verdict.headline[1:]}"
    figure = slide(title, f"target: {found.target}", note)
    points = None
    if found.attempt.n == 2 and not all(_is_bits(row.point) for row in rows):
        points = as_reals([row.point for row in rows])
    if points is None:
        bottom = _table(figure, rows, 0.5, 11.8, lettered=False)
    else:
        _plane(figure, rows, points, found.attempt.target)
        _table(figure, rows, 5.5, 6.8, lettered=True)
        bottom = 2.35
    _tell(figure, verdict, bottom - 0.35)
    return figure


def _tell(figure: Figure, verdict: Verdict, top: float) -> None:
    """The verdict's own lines, for as long as there is room."""
    told = [line for label in _TOLD for line in verdict.lines() if line[0] == label]
    size = 16 if top > 3 else 13.5
    indent, pitch = size / 10.3, size / 58
    for label, text in told:
        lines = wrapped(text, 12.1 - indent, size, 2).split("\n")
        if top - pitch * (len(lines) - 1) < 0.55:
            break
        write(figure, 0.5, top, label, size=size, color=GREY, va="baseline")
        for line in lines:
            write(figure, 0.5 + indent, top, line, size=size, va="baseline")
            top -= pitch
        top -= 0.04


def _rows(found: Counterexample, reason: str) -> list[_Row]:
    """Of many, the heaviest comes first, and then those that show the fault."""
    attempt, answers, drawn = found.attempt, dict(found.mistakes), set(found.sample)
    # A breach records only the labels that show it. A run that failed records all its mistakes.
    is_whole = reason not in (*_BREACHES, *_CUT_OFF) and bool(found.mistakes or found.error)
    weights = dict(zip(attempt.points, attempt.weights, strict=True))
    flips = dict(zip(attempt.points, attempt.flip_rates, strict=True))
    rows = []
    for point in dict.fromkeys([*attempt.points, *map(tuple, answers)]):
        truth, none = label_of(attempt.target, point), Fraction(0)
        answer = answers.get(point, truth if is_whole else None)
        seen = ", ".join(str(label) for label in (0, 1) if (point, label) in drawn) or "never"
        rows.append(
            _Row(point, weights.get(point, none), truth, answer, seen, flips.get(point, none))
        )
    heaviest = max(rows, key=lambda row: row.weight)
    if len(rows) > MOST_ROWS:
        rows.sort(key=lambda row: (row is not heaviest, row.point not in answers, -row.weight))
    return rows


def _is_bits(point: Point) -> bool:
    return all(isinstance(value, int) and value in (0, 1) for value in point)


def _name(point: Point) -> str:
    """A long point is named by where it differs from its usual value."""
    if len(point) <= 3 and _is_bits(point):
        return ",  ".join(f"x{i} = {bit}" for i, bit in enumerate(point, 1))
    usual = max(sorted(set(point)), key=point.count)
    others = [f"x{i} = {value}" for i, value in enumerate(point, 1) if value != usual]
    if len(point) <= 12 or len(others) > 4:
        return point_text(point)
    return ", ".join([*others, f"the rest {usual}" if others else f"all {usual}"])


def _table(
    figure: Figure, rows: Sequence[_Row], left: float, width: float, *, lettered: bool
) -> float:
    """Returns the height at which it ends."""
    shown, rest = rows[:MOST_ROWS], rows[MOST_ROWS:]
    pitch = min(0.75, 3.55 / (1 + len(shown) + bool(rest)))
    axes = panel(figure, left, 2.35, width, 3.6)
    axes.set(xlim=(0, width), ylim=(3.6 / pitch - 0.5, -0.5))
    axes.set_axis_off()
    columns = {
        "weight": [f"{float(row.weight):.4g}" for row in shown],
        "flipped": [f"{float(row.flip):.4g}" for row in shown],
        "drawn as": [row.seen for row in shown],
        "target": [str(row.truth) for row in shown],
        "learner": [
            "·" if row.answer is None else f"{row.answer}{' ✗' * row.is_wrong}" for row in shown
        ],
    }
    if not any(row.flip for row in rows):
        del columns["flipped"]
    step, size = (1.05 if len(columns) < 5 else 0.92, 14) if lettered else (1.5, 20)
    room = width - step * len(columns)
    names = [f"{chr(65 + i)}  " * lettered + _name(row.point) for i, row in enumerate(shown)]
    small = size if max(map(len, names)) * size < 100 * room else 11 if lettered else 13
    axes.text(0.12, 0, "point", va="center", size=size - 1, color=GREY)
    axes.axhline(0.5, color=GREY, lw=1.2)
    for place, (row, name) in enumerate(zip(shown, names, strict=True), 1):
        if row.is_wrong:
            axes.add_patch(Rectangle((0, place - 0.46), width, 0.92, color="#FBDDC6", lw=0))
        axes.text(0.12, place, wrapped(name, room - 0.15, small, 2), va="center", size=small)
    for column, (heading, cells) in enumerate(columns.items()):
        x = room + step * (column + 0.5)
        axes.text(x, 0, heading, ha="center", va="center", size=size - 1, color=GREY)
        for place, cell in enumerate(cells, 1):
            axes.text(x, place, cell, ha="center", va="center", size=size)
    if rest:
        wrong = sum(row.is_wrong for row in rest)
        more = f"and {counted(len(rest), 'more point')}, of weight "
        more += f"{float(sum(row.weight for row in rest)):.4g}" + f"; {wrong:,} wrong" * (wrong > 0)
        axes.text(0.12, len(shown) + 1, more, va="center", size=14, color=GREY)
    return 5.95 - pitch * (1 + len(shown) + bool(rest))


def _plane(figure: Figure, rows: Sequence[_Row], points: Reals, target: Concept) -> None:
    axes = panel(figure, 1.25, 2.65, 3.9, 2.95)
    is_known = not isinstance(target, LabelTable)
    around = landmarks(target, points) if is_known else points
    frame(axes, numpy.concatenate([points, around]), margin=0.25)
    axes.tick_params(labelsize=12)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
        axis.get_offset_text().set_fontsize(10)
    truth, wrong = numpy.array([(row.truth, row.is_wrong) for row in rows], dtype=bool).T
    sizes = (70 if len(rows) < 20 else 12) + 380 * numpy.array([float(row.weight) for row in rows])
    entries: list[Artist] = []
    if is_known:
        entries.append(shade(axes, target, points[truth], BLUE, "target"))
    for label in sorted({row.truth for row in rows}, reverse=True):
        x, y = points[truth == label].T
        axes.scatter(x, y, sizes[truth == label], lw=0, zorder=2, **MARKS[label])
        entries.append(Line2D([], [], ls="", ms=9, label=f"label {label}", **MARKS[label]))
    if wrong.any():
        ring: dict[str, Any] = {"marker": "o", "color": INK, "lw": 2 if wrong.sum() < 20 else 0.5}
        rings = (sizes[wrong] ** 0.5 * 1.45 + 6) ** 2
        axes.scatter(points[wrong, 0], points[wrong, 1], rings, fc="none", zorder=3, **ring)
        entries.append(Line2D([], [], ls="", ms=12, mfc="none", mew=2, label="wrong", **ring))
    spacing = {"columnspacing": 0.9, "handletextpad": 0.4, "handlelength": 1.2}
    key(figure, 0.5, 6.05, entries, ncols=4, fontsize=12, **spacing)

    # Points too near to tell apart share one label.
    groups: dict[int, list[str]] = {}
    places = axes.transLimits.transform(points[:MOST_ROWS])
    for index, place in sorted(enumerate(places), key=lambda each: each[1][0]):
        near = (first for first in groups if abs(places[first] - place).max() < 0.1)
        groups.setdefault(next(near, index), []).append(chr(65 + index))
    for first, letters in groups.items():
        offset = 5 + 0.55 * sizes[first] ** 0.5
        axes.annotate(
            " ".join(letters), points[first], (offset, offset), textcoords="offset points", size=14
        )
