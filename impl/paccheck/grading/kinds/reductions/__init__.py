"""A reduction: a graph is 3-colourable exactly when some 3-term DNF fits its sample.

Source: Introduction to the PAC Learning Framework, §5.1.
"""

import contextlib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from paccheck.errors import CannotRunError, InputError, shortened
from paccheck.grading.kinds.keys import Keys
from paccheck.grading.kinds.marks import FULL, Mark, Marker, for_a_person, lost
from paccheck.grading.kinds.programs import (
    ALLOW,
    CALL_SECONDS,
    does_not_load,
    own_work_only,
    stopped,
)
from paccheck.grading.kinds.reductions.graphs import Colouring, graphs_to_try
from paccheck.grading.kinds.reductions.samples import fit, read_sample
from paccheck.sandbox.isolated import IsolatedFunction, StoppedError
from paccheck.sandbox.protocol import GraphCalls
from paccheck.sandbox.runs import LoadError
from paccheck.text.formulas import Bits
from paccheck.text.wording import left_out_lines
from paclearn.colouring import Graph

LONGEST_SHOWN = 400
"""Characters of a sample or a formula in the feedback."""

KEYS = ("file", "vertices", "first-vertex", ALLOW)

SECONDS_A_GRAPH, WORK_A_GRAPH = 0.05, 5000
"""Limits on the average over the graphs. Work counts a sample's bits and the solver's effort."""

_BOUNDED = (
    "this is a bounded check, not a proof. It cannot see whether the function takes polynomial "
    "time, or whether it solves the colouring itself"
)


class _Attempt(NamedTuple):
    mark: Mark
    passed: int
    """How many graphs came out right."""
    may_want_list: bool


@dataclass(frozen=True)
class _Reduction:
    name: str
    vertices: int
    firsts: tuple[int, ...]

    def mark(self, file: Path) -> Mark:
        """Full marks if the function is right under any one convention for passing a graph."""
        with contextlib.closing(IsolatedFunction(file, self.name, "reduction")) as reduction:
            try:
                name, left_out = reduction.load()
            except LoadError as failure:
                return does_not_load(file, str(failure))
            best = self._best_mark(reduction)
        reading = ("read as", f"the function `{name}` in {file.name}")
        return replace(best, details=[reading, *best.details, *left_out_lines(left_out)])

    def _best_mark(self, reduction: IsolatedFunction) -> Mark:
        attempts: list[_Attempt] = []
        for listed in (False, True):
            for first in self.firsts if not listed or attempts[0].may_want_list else ():
                attempts.append(last := self._attempt(reduction, first, listed=listed))
                if last.mark.share == FULL:
                    return last.mark
        return max(
            attempts,
            key=lambda each: (each.mark.share is None, each.passed, each.mark.outcome != "crashed"),
        ).mark

    def _attempt(self, reduction: IsolatedFunction, first: int, *, listed: bool) -> _Attempt:
        cases = graphs_to_try(self.vertices)
        calls = GraphCalls(
            inputs=[(graph.vertices, graph.edges) for graph, _ in cases],
            first=first,
            listed=listed,
            seconds_each=CALL_SECONDS,
            seconds=max(60, round(SECONDS_A_GRAPH * len(cases))),
        )
        passed, work, may_want_list = 0, 0, False
        try:
            with contextlib.closing(reduction.call(calls)) as results:
                may_want_list = bool(next(results))
                for (_, colouring), result in zip(cases, results, strict=True):
                    fault, spent = _fault(result, colouring)
                    if fault:
                        break
                    if (work := work + spent) > WORK_A_GRAPH * max(len(cases), 1000):
                        raise InputError("its samples are too large or too hard to check them all")
                    passed += 1
        except StoppedError as stop:
            fault = stopped(stop, "graph")
        except CannotRunError:
            raise
        except InputError as problem:
            fault = for_a_person("could not be checked", str(problem))
        if fault is None:
            scope = (
                f"both directions, on all graphs of up to {self.vertices} vertices and on "
                f"{sum(graph.vertices > self.vertices for graph, _ in cases)} larger ones"
            )
            mark = Mark(FULL, "no graph refutes it", [("checked", scope), ("limits", _BOUNDED)])
        else:
            where = [("graph", _write_graph(cases[passed][0], first))]
            mark = Mark(fault.share, fault.outcome, [*where, *fault.details])
        return _Attempt(mark, passed, may_want_list)


def read(keys: Keys) -> Marker:
    file, name = keys.file()
    vertices = keys.whole("vertices", 5, least=4, most=6)
    stated = "first-vertex" in keys
    firsts = (keys.whole("first-vertex", least=0, most=1),) if stated else (0, 1)
    question = _Reduction(name or "reduce", vertices, firsts)
    asks = (
        f"In {file}, write {question.name}(n, edges), which turns a graph into a labelled sample "
        "that some 3-term DNF fits exactly when the graph is 3-colourable."
    )
    return Marker(own_work_only(keys, question.mark), file, asks)


def _fault(result: Any, colouring: Colouring | None) -> tuple[Mark | None, int]:
    """What is wrong with the result for one graph, and the work of finding out."""
    if result is None:
        wrong = "On this graph your function returns None, and no sample."
        advice = "Check that every path through your function ends in a `return`."
        return lost("gave no sample", wrong, advice), 0
    sample = read_sample(result)
    shown = [
        ("positives", _write_points(sample.positives)),
        ("negatives", _write_points(sample.negatives)),
    ]
    if len(sample.lengths) > 1:
        lengths = " and ".join(map(str, sorted(sample.lengths)))
        wrong = f"The points of a sample lie in one cube, but yours have {lengths} coordinates."
        advice = "Give every point the same length, and check where your vertex numbers start."
        return lost("gave no sample", wrong, advice, shown=shown), 0
    formula, work = fit(sample)
    if colouring is not None and formula is None:
        colours = ", ".join(("red", "green", "blue")[each] for each in colouring)
        wrong = "This graph is 3-colourable, as shown, but no 3-term DNF fits your sample."
        advice = (
            "Make a term for each colour, and see which of your examples the three get wrong. "
            "Each positive must satisfy some term, and no negative may satisfy any."
        )
        if both := sorted({*sample.positives} & {*sample.negatives}):
            wrong += f" The point {_write_points(both[:1])} is both positive and negative."
        outcome = "a colourable graph's sample fits no 3-term DNF"
        return lost(outcome, wrong, advice, shown=[*shown, ("colouring", colours)]), work
    if colouring is None and formula is not None:
        wrong = "This graph is not 3-colourable, but the 3-term DNF shown fits your sample."
        advice = (
            "Try to read a colouring off its three terms, and find an edge whose ends get one "
            "colour. Which example should have ruled that term out?"
        )
        outcome = "an uncolourable graph's sample fits a 3-term DNF"
        return lost(outcome, wrong, advice, shown=[*shown, ("fitted by", _cut(str(formula)))]), work
    return None, work


def _write_graph(graph: Graph, first: int) -> str:
    edges = [(one + first, other + first) for one, other in graph.edges]
    return f"n = {graph.vertices}, edges = {edges}, with vertices numbered from {first}"


def _write_points(points: list[Bits]) -> str:
    return _cut(", ".join("".join(map(str, point)) for point in points)) or "none"


def _cut(text: str) -> str:
    return shortened(text, LONGEST_SHOWN)
