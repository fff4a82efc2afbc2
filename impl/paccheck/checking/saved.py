"""A refutation as a file. It holds data only, and what it says is checked again on replay."""

import contextlib
import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Any

from paccheck.checking.attempts import Attempt, finite_instance
from paccheck.checking.conditions import (
    RAREST_EVENT,
    Condition,
    IndexSampler,
    Seldom,
    Uncovered,
    Unseen,
)
from paccheck.checking.families import family_at, targets_for
from paccheck.checking.label_tables import LabelTable
from paccheck.checking.runner import MOST_DRAWS
from paccheck.checking.settings import Setting
from paccheck.checking.stages import TINY_N, TINY_SUPPORT
from paccheck.checking.verdicts import Verdict
from paccheck.errors import InputError
from paccheck.files import read_limited
from paccheck.problems import is_plain
from paclearn import Problem
from paclearn.challenges import Coordinates
from pacspec import Concept, Definition, is_consistent
from pacspec.model.numbers import exact, positive_fraction, whole_number

FORMAT, ORACLE_FORMAT, DEFINITION_FORMAT = 1, 2, 3
"""An oracle and a definition's own fields each have a format, so that no reader overlooks them."""

MOST_BYTES, MOST_COORDINATES = 50_000_000, 10_000


def save(verdict: Verdict, path: str | Path) -> None:
    """Store a refutation. The learner's path is kept relative to the file."""
    if not verdict.refuted:
        raise InputError("there is no counterexample to save: the learner was not refuted")
    path = Path(path)
    text = json.dumps(record_of(verdict, path.resolve().parent), ensure_ascii=False)
    try:
        path.write_text(text + "\n", encoding="utf-8")
    except OSError as failure:
        raise InputError(f"cannot write {path}: {failure.strerror}") from None


def record_of(verdict: Verdict, folder: Path) -> dict[str, Any]:
    """The JSON object that stores a verdict in a file in this folder."""
    settings = dict(verdict.settings)
    if settings["learner"] is not None:
        with contextlib.suppress(ValueError):  # Windows has no relative path to another drive.
            settings["learner"] = os.path.relpath(settings["learner"], folder.resolve())
        settings["learner"] = Path(settings["learner"]).as_posix()
    return {"format": _format_of(settings), **verdict.as_json(), "settings": settings}


def _format_of(settings: object) -> int:
    keys = settings if isinstance(settings, dict) else {}
    return (
        DEFINITION_FORMAT if "formulas" in keys else ORACLE_FORMAT if "oracle" in keys else FORMAT
    )


def load(path: Path) -> dict[str, Any]:
    """The stored object, if it is one of ours in a format that we know."""
    data = read_limited(path, MOST_BYTES)
    try:
        stored = json.loads(data)
    except (ValueError, RecursionError) as failure:
        raise InputError(f"{path} is not JSON: {failure}") from None
    if not isinstance(stored, dict) or not {"format", "counterexample", "settings"} <= set(stored):
        raise InputError(f"{path} is not a counterexample that `pacspec check --save` wrote")
    if stored["format"] != _format_of(stored["settings"]):
        raise InputError(
            f"{path} has format {stored['format']}, and this pacspec reads format {FORMAT}, "
            f"or {ORACLE_FORMAT} for a check with an oracle, "
            f"or {DEFINITION_FORMAT} for one under a variant of the definition"
        )
    return stored


def attempt_of(
    stored: Mapping[str, Any], problem: Problem, definition: Definition, *, is_tiny: bool
) -> Attempt:
    """The stored attempt. An edited file could accuse a correct learner, so it is all checked."""
    if "origin" in stored:
        return _of_a_family(stored, problem, definition)
    support, n = stored["distribution"], whole_number("n", stored["n"])
    examples = [(tuple(each["point"]), each["label"]) for each in [*support, *stored["probes"]]]
    points = tuple(point for point, _ in examples)
    weights = tuple(positive_fraction("a probability", each["probability"]) for each in support)
    if sum(weights) != 1 or len(set(points)) < len(points):
        raise ValueError("the points must differ, and their probabilities sum to 1")
    if IndexSampler(weights).is_slow:
        raise ValueError("the weights have too large a denominator")
    if outside := [point for point in points if point not in problem.concepts.space(n)]:
        raise ValueError(f"{outside[0]} is not in {problem.concepts.space(n)}")
    labels = dict(examples)
    if problem.concepts.scheme is None:
        asked = (each for each in stored.get("queries", ()) if each["point"])
        labels = {tuple(each["point"]): int(each["answer"]) for each in asked} | labels
    target = _target(stored["target"], labels, problem, n)
    script, most_draws = stored["script"], stored["most_draws"]
    if script is not None:
        index, time = (whole_number("the script", each, least=0) for each in script)
        if index >= len(weights) or time >= MOST_DRAWS:
            raise ValueError("the script names no point of the distribution, or no time")
        script = index, time
    if most_draws is not None:
        most_draws = whole_number("most_draws", most_draws, least=0)
    epsilon, delta = _positive_float("epsilon", stored), _positive_float("delta", stored)
    drawn, probes = points[: len(weights)], points[len(weights) :]
    attempt = Attempt(
        definition=definition,
        base=finite_instance(problem.concepts, target, drawn, weights, epsilon, delta),
        choice={} if is_plain(definition) else _choice(stored["choice"], drawn),
        kind=str(stored["kind"]),
        probes=probes,
        is_tiny=is_tiny and n <= TINY_N and len(weights) <= TINY_SUPPORT,
        script=script,
        most_draws=most_draws,
        **_aim(stored, definition),
    )
    if definition.departures and not attempt.is_admitted:
        return attempt  # The definition does not speak of it, as the verdict will say.
    if (limit := definition.parameters_below) is not None and max(epsilon, delta) >= limit:
        return attempt  # It was saved under another definition, and will be listed as not tried.
    if not attempt.is_admitted:
        raise ValueError(f"the oracle {definition.oracle.name} cannot make this choice here")
    if script is not None and (attempt.has_flips or not all(attempt.served_weights)):
        raise ValueError("the script does not suit the oracle")
    return replace(attempt, condition=_condition(stored["condition"], attempt.served_weights))


def _aim(stored: Mapping[str, Any], definition: Definition) -> dict[str, Any]:
    """Which guarantee is attacked, and at which values of the definition's parameters."""
    names, told = [each.name for each in definition.guarantees], stored.get("parameters", {})
    number = names.index(stored["guarantee"]) if stored.get("guarantee") in names else 0
    values = {name: exact(name, told[name]) for name in definition.parameters if name in told}
    for name, value in values.items():
        listed = [exact(name, each) for each in definition.parameters[name]]
        if not min(listed) <= value <= max(listed):
            raise ValueError(f"{name} lies outside the values that the definition lists")
    return {"guarantee_number": number, "told": values}


def _of_a_family(stored: Mapping[str, Any], problem: Problem, definition: Definition) -> Attempt:
    """An attempt whose distribution is not listed. It is taken from the definition again."""
    seed, number, index = (whole_number("the origin", each, least=0) for each in stored["origin"])
    if (n := whole_number("n", stored["n"])) > MOST_COORDINATES:
        raise ValueError(f"n is over {MOST_COORDINATES:,}")
    distribution = family_at(definition, problem.concepts, n)[number]
    if problem.concepts.scheme is None:
        target, _ = targets_for(problem, distribution, seed)[index]
    else:
        target = _target(stored["target"], {}, problem, n)
    rates = _positive_float("epsilon", stored), _positive_float("delta", stored)
    return replace(
        Setting(problem, definition).attempt_under(distribution, target, *rates),
        choice={} if is_plain(definition) else _choice(stored["choice"], ()),
        origin=(seed, number, index),
        **_aim(stored, definition),
    )


def _choice(stored: Any, points: Sequence[Coordinates]) -> str | dict[str, Any]:
    """The oracle's choices, as data. Whether it may make them is for the oracle to say."""
    if isinstance(stored, str):
        return stored
    return {
        name: {x: exact(name, each) for x, each in zip(points, value, strict=True)}
        if isinstance(value, list)
        else exact(name, value)
        for name, value in stored.items()
    }


def _positive_float(name: str, stored: Mapping[str, Any]) -> float:
    if not (value := float(positive_fraction(name, stored[name]))):
        raise ValueError(f"{name} is too small for a float")
    return value


def _target(text: str, labels: dict[tuple[Any, ...], int], problem: Problem, n: int) -> Concept:
    """The stored target. A class with no scheme cannot read it, so only its labels are known."""
    concepts = problem.concepts
    if concepts.scheme is None:
        return LabelTable(text, labels)
    target = concepts.scheme.read(text)
    if not concepts.contains(target, n) or not is_consistent(target, labels.items()):
        raise ValueError(f"the target is not in {concepts.name}, or does not give these labels")
    return target


def _condition(stored: Mapping[str, Any] | None, weights: tuple[Fraction, ...]) -> Condition | None:
    if stored is None:
        return None
    if stored["event"] == Unseen.NAME and Unseen().suits(weights):
        return Unseen()
    if stored["event"] == Seldom.NAME:
        seldom = Seldom(*(whole_number(name, stored[name], least=0) for name in ("count", "m")))
        if not seldom.suits(weights) or seldom.m > MOST_DRAWS:
            raise ValueError("the condition does not suit the distribution")
        return seldom
    names = "chains", "length", "threshold", "m"
    event = Uncovered(*(whole_number(name, stored[name], least=0) for name in names))
    fits = event.suits(weights)
    if not fits or event.m * len(weights) > 10**8 or event.chance(weights[-1]) < RAREST_EVENT:
        raise ValueError("the condition does not suit the distribution")
    return event
