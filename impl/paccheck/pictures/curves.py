"""Failure probability against m: on the worst distribution known, and as each bound allows."""

import bisect
import functools
import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, NullLocator
from scipy.special import betaincc

from paccheck.bounds.formulas import Parameters
from paccheck.bounds.hard_instances import HardInstance
from paccheck.bounds.refutation import Refuter
from paccheck.bounds.uncovered import chance_uncovered
from paccheck.errors import InputError
from paccheck.known_bounds import deciding_bound_of, exact_bound_of
from paccheck.pictures import slides
from paccheck.pictures.slides import BLUE, GREEN, GREY, INK, RED, panel, slide, styled, wrapped
from paccheck.text.numerals import read_probability
from paclearn import Problem
from pacspec import Bound, occam_bound
from pacspec.binomial_bounds import BinomialBound
from pacspec.model.numbers import Number

LEAST_EPSILON, LEAST_DELTA, LARGEST_SIZE = Fraction("1e-6"), Fraction("1e-20"), 10**100

_LINE_STYLES = ((BLUE, "-"), (GREEN, "-."), (slides.PURPLE, ":"), (slides.SKY, "--"))


class _Curve(NamedTuple):
    name: str
    m: int
    """The sample size from which the curve is at most δ."""
    remark: str
    sizes: Sequence[float]
    chances: Sequence[float]
    style: dict[str, Any]


@styled()
def failure_curve(problem: Problem, n: int, epsilon: Number | str, delta: Number | str) -> Figure:
    """Draw the failure probability of the problem's reference learner, and its bounds."""
    accuracy, risk = _parameters(epsilon, delta)
    if n < 1 or problem.concepts.dimension not in (None, n):
        raise InputError(f"{problem.name} has no concepts at n = {n}")
    curves = _bounds(problem.bounds, n, accuracy, risk)
    given = exact_bound_of(problem)
    exact = given and _exact(given, n, accuracy, risk)
    title = "Failure probability against m"
    if hard := Refuter(problem).worst_case(Parameters(n, accuracy, risk)):
        note, needed = _footnote(hard), hard.m + 1
        if curves:
            asked = f"The {curves[0].name} bound asks for {_count(curves[0].m)} examples"
            title = f"{asked}; the worst case known needs {_count(needed)}"
            if exact:
                title = f"{asked}; {_count(exact.m)} are enough, and {_count(needed)} are needed"
        chance = functools.partial(chance_uncovered, *hard.trap.shape, hard.weight)
        style = {"color": RED, "lw": 5, "zorder": 3}
        points = _points(needed, lambda m: float(chance(m)), risk)
        remark = "computed" if hard.runs is None else "computed; partly assumed"
        curves.append(_Curve("worst case known", needed, remark, *points, style))
    else:
        note = "No hard distribution is drawn: at this n and ε, none could be worked out."
    if exact:
        curves.append(exact)
    elif declared := deciding_bound_of(problem, n):
        curves.append(_exact(declared, n, accuracy, risk))
    subject = f"The reference learner of {problem.name}, n = {n:,}"
    return _draw(title, subject, note, curves, accuracy, risk)


@styled()
def occam_curve(hypotheses: int, epsilon: Number | str, delta: Number | str) -> Figure:
    """Draw Occam's bound, which holds for any consistent learner with this many hypotheses."""
    accuracy, risk = _parameters(epsilon, delta)
    curves = _bounds([occam_bound(hypotheses)], 1, accuracy, risk)
    title = f"Occam's bound asks for {_count(curves[0].m)} examples"
    subject = f"Any consistent learner, |H| = {_count(hypotheses)}"
    return _draw(title, subject, "The target is one of the hypotheses.", curves, accuracy, risk)


def _parameters(epsilon: Number | str, delta: Number | str) -> tuple[Fraction, Fraction]:
    accuracy = read_probability("epsilon", str(epsilon))
    risk = read_probability("delta", str(delta))
    if accuracy < LEAST_EPSILON or risk < LEAST_DELTA:
        raise InputError("a picture needs epsilon ≥ 1e-6 and delta ≥ 1e-20")
    return accuracy, risk


def _least_shown(delta: Fraction) -> float:
    """The least probability on the page."""
    return float(10.0 ** math.floor(1.15 * math.log10(delta) - 1))


def _bounds(bounds: Sequence[Bound], n: int, epsilon: Fraction, delta: Fraction) -> list[_Curve]:
    curves = []
    for place, bound in enumerate(bounds):
        chances = numpy.geomspace(0.999, _least_shown(delta), 6).tolist()
        sizes = [bound.sample_size(n, epsilon, each) for each in chances]
        if max(sizes) > LARGEST_SIZE:
            raise InputError(f"the bound {bound.name} is past 1e100, and too large to draw")
        colour, dashes = _LINE_STYLES[place % len(_LINE_STYLES)]
        name = {"occam": "Occam", "vc": "VC"}.get(bound.name, bound.name)
        style = {"color": colour, "ls": dashes, "lw": 3}
        m = bound.sample_size(n, epsilon, delta)
        # Between these few sizes ln δ is drawn as linear in m, as it is in each of our bounds.
        steps = numpy.linspace(0, 5, 101)
        between = numpy.interp(steps, range(6), list(map(float, sizes))).tolist()
        falling = numpy.geomspace(chances[0], chances[-1], len(steps)).tolist()
        curves.append(_Curve(name, m, bound.caveat, [0, *between], [1, *falling], style))
    return curves


def _exact(bound: BinomialBound, n: int, epsilon: Fraction, delta: Fraction) -> _Curve:
    """The binomial tail, which bounds the failure probability of a tightest fit with k sides."""
    k, m = bound.sides(n), bound.sample_size(n, epsilon, delta)

    def tail(size: int) -> float:
        """P[Bin(size, ε) < k]."""
        return float(betaincc(k, float(size - k + 1), float(epsilon))) if size >= k else 1.0

    style = {"color": INK, "ls": "--", "lw": 2, "zorder": 4}
    remark = f"P[Bin(m, ε) < {k:,}], {bound.backing if bound.claim else bound.caveat}"
    return _Curve(bound.name, m, remark, *_points(m, tail, delta), style)


def _points(
    m: int, chance_at: Callable[[int], float], delta: Fraction
) -> tuple[list[float], list[float]]:
    """A curve's points, from m = 0 until it leaves the page."""
    end = m + 1
    while chance_at(end) > _least_shown(delta):
        end += end // 4 + 1
    sizes = sorted({m, *(end * step // 150 for step in range(151))})
    # A value can be slow to compute, so the flat start of the curve is drawn from its two ends.
    falling = bisect.bisect_left(sizes, True, key=lambda each: chance_at(each) < 0.999)
    del sizes[1 : max(1, falling - 1)]
    return list(map(float, sizes)), [max(chance_at(each), 1e-300) for each in sizes]


def _footnote(hard: HardInstance) -> str:
    return (
        f"Worst case known: {hard.points} of mass just over ε/{hard.trap.threshold:,} each. "
        f"The curve is P[the sample {hard.event}]. The learner then fails ({hard.evidence})."
    )


def _count(m: float) -> str:
    digits = str(round(m))
    if len(digits) <= 9:
        return f"{round(m):,}"
    return f"{int(digits[:3]) / 100:g}e{len(digits) - 1}"


def _draw(
    title: str, subject: str, note: str, curves: list[_Curve], epsilon: Fraction, delta: Fraction
) -> Figure:
    """Draw the curves, and below them a bar for each that ends where its curve crosses δ."""
    if not curves:
        raise InputError("there is nothing to draw: the class has no bounds and no traps")
    figure = slide(title, f"{subject}, ε = {float(epsilon):g}, δ = {float(delta):g}", note)
    curves = sorted(curves, key=lambda curve: curve.m)
    least, most, height = max(1, curves[0].m), max(1, curves[-1].m), 0.37 * min(5, len(curves))
    bars = panel(figure, 2.5, 1.3, 9.6, height)
    axes = panel(figure, 2.5, 1.45 + height, 9.6, 4.5 - height)
    is_log = most > 40 * least
    limits = (
        (max(0.95, least / 4), most * 4.0)
        if is_log
        else (0, most * (1.25 if len(curves) > 1 else 1.6))
    )
    for each in (axes, bars):
        each.set(xscale="log" if is_log else "linear", xlim=limits)
        each.xaxis.set_minor_locator(NullLocator())
    axes.set(yscale="log", ylim=(_least_shown(delta), 1.3), xticks=[], ylabel="P[error > ε]")
    lowest = round(math.log10(_least_shown(delta)))
    ticks = [10.0**power for power in range(0, lowest - 1, lowest // 6)]
    axes.set_yticks(ticks, [f"{each:g}" for each in ticks])
    axes.yaxis.set_minor_locator(NullLocator())
    axes.axhline(float(delta), color=GREY, lw=1.2)
    axes.text(limits[1], float(delta), " δ", va="center", size=18)
    for place, curve in enumerate(curves):
        colour, m = curve.style["color"], float(curve.m)
        axes.plot(curve.sizes, curve.chances, **curve.style)
        axes.plot([m, m], [_least_shown(delta), float(delta)], color=colour, lw=1, ls=":")
        axes.plot(m, float(delta), "o", color=colour, ms=11, mec="white", zorder=5)
        bars.barh(place, m - limits[0], 0.72, limits[0], color=colour)
        end = (bars.transScale + bars.transLimits).transform((max(m, limits[0]), 0))[0]
        text = f" {_count(curve.m)}" + f"  ({curve.remark})" * bool(curve.remark)
        if end > 0.6 and curve.remark:
            inside = wrapped(curve.remark, 9.6 * end - 0.2, 13)
            ink = "white" if colour in (BLUE, INK) else INK
            start = bars.get_yaxis_transform()
            bars.text(0.01, place, inside, transform=start, va="center_baseline", size=13, c=ink)
            text = f" {_count(curve.m)}"
        bars.text(m, place, wrapped(text, 10.2 - 9.6 * end, 15), va="center_baseline")
    bars.set_yticks(range(len(curves)), [wrapped(curve.name, 2.1, 15) for curve in curves])
    bars.set(ylim=(len(curves) - 0.4, -0.5), xlabel="examples, m" + " (log scale)" * is_log)
    bars.tick_params(axis="y", length=0)
    bars.xaxis.labelpad = 1
    bars.xaxis.set_major_formatter(lambda m, _: _count(m) if m >= 1 else f"{m:g}")
    if not is_log:
        bars.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    return figure
