"""A counterexample to an online learner: a target, and a sequence with each prediction."""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NoReturn

from paccheck.checking.label_tables import LabelTable
from paccheck.checking.online.games import MOST_ROUNDS
from paccheck.checking.online.runner import Script
from paccheck.checking.online.search import FoundError
from paccheck.errors import InputError
from paccheck.problems import challenges_of
from paccheck.text.wording import concept_text, counted, points_text
from paclearn import Problem
from pacspec import Concept, Definition, Example, Point, is_consistent
from pacspec.model.concepts import as_label, label_of
from pacspec.model.numbers import decimal_text, whole_number
from pacspec.oracles.online import Round

MOST_LINES = 12
"""Of a sequence that needs more lines than this, the middle is left to the JSON."""


@dataclass(frozen=True, kw_only=True)
class SequenceCounterexample:
    """One run on a fixed sequence. `rounds` is shorter than the sequence if the run was ended."""

    script: Script
    rounds: Sequence[Round]
    seed: int
    demand: str
    """What the definition asks for at this n, in words."""

    @classmethod
    def of(cls, found: FoundError, definition: Definition) -> "SequenceCounterexample":
        game = found.played.game
        demand = (game.broken or definition.guarantees[0]).name
        for name in definition.settings:
            demand += f"; {name} = {decimal_text(definition.value_at(name, game.n), digits=6)}"
        demand += f" at n = {game.n}"
        return cls(script=found.script, rounds=game.rounds, seed=found.played.seed, demand=demand)

    @property
    def target(self) -> str:
        return str(self.script.target)

    @property
    def attempt(self) -> NoReturn:
        """Other counterexamples have a distribution here, which their picture shows."""
        raise InputError("a sequence has no distribution to draw, so drop --plot")

    @property
    def mistakes(self) -> list[Round]:
        return [each for each in self.rounds if each.is_mistake]

    def lines(self, reason: str) -> list[tuple[str, str]]:
        """Labelled lines for the verdict."""
        made = f"{counted(len(self.mistakes), 'mistake')} in {counted(len(self.rounds), 'round')}"
        if reason in ("crashed", "over-budget"):
            made += ", and then " + ("crashed" if reason == "crashed" else "was cut off")
        return [
            ("target", concept_text(self.target)),
            ("asked for", self.demand),
            *self._sequence_lines(),
            ("observed", f"it made {made}"),
        ]

    def _sequence_lines(self) -> list[tuple[str, str]]:
        """A line for each round, or for each stretch of equal rounds."""
        lines, done = [], 0
        for (point, prediction, label), equal in itertools.groupby(self.rounds):
            first, done = done + 1, done + len(list(equal))
            outcome = "rightly" if prediction == label else f"but the label is {label}"
            text = f"on {_text(point)} it predicted {prediction}, {outcome}"
            lines.append((f"round {first}" if first == done else f"rounds {first}–{done}", text))
        if len(self.script.points) > done:
            text = f"on {_text(self.script.points[done])} it gave no prediction"
            lines.append((f"round {done + 1}", text))
        if len(lines) > MOST_LINES:
            lines[MOST_LINES // 2 : -2] = [("...", "--json lists every round")]
        return lines

    def as_json(self) -> dict[str, Any]:
        """The form that `--json` prints, and that `script_of` reads back."""
        n, target, points = self.script
        predictions = itertools.chain((x.prediction for x in self.rounds), itertools.repeat(None))
        return {
            "target": self.target,
            "n": n,
            "seed": self.seed,
            "mistake_count": len(self.mistakes),
            "sequence": [
                {"point": list(point), "prediction": prediction, "label": label_of(target, point)}
                for point, prediction in zip(points, predictions, strict=False)
            ],
        }


def _text(point: Point) -> str:
    return points_text([point]) if len(point) else "the empty point"


def script_of(stored: Mapping[str, Any], problem: Problem) -> Script:
    """The stored sequence. An edited file could accuse a correct learner, so it is all checked."""
    n, concepts = whole_number("n", stored["n"]), problem.concepts
    sample = [Example(tuple(x["point"]), as_label(x["label"])) for x in stored["sequence"]]
    if len(sample) > MOST_ROUNDS:
        raise ValueError(f"a sequence has at most {MOST_ROUNDS:,} points")
    space = concepts.space(n)
    if outside := [point for point, _ in sample if point not in space]:
        raise ValueError(f"{outside[0]} is not in {space}")
    target: Concept
    if concepts.scheme is not None:
        target = concepts.scheme.read(stored["target"])
        is_in_class = concepts.contains(target, n)
    else:  # The target cannot be read, so only its labels are known.
        target = LabelTable(str(stored["target"]), {tuple(x): y for x, y in sample})
        fits = challenges_of(problem).fits
        is_in_class = fits is None or fits(sample, n)
    if not is_in_class or not is_consistent(target, sample):
        raise ValueError(f"the target is not in {concepts.name}, or does not give these labels")
    return Script(n, target, [tuple(point) for point, _ in sample])
