"""A counterexample: an instance on which a learner failed, and one failed run, as text and JSON."""

import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from paccheck.checking.attempts import Attempt
from paccheck.checking.label_tables import LabelTable
from paccheck.checking.properties import REASONS
from paccheck.checking.queries import LoggedQuery
from paccheck.checking.runner import Runner
from paccheck.checking.search import RefutedError
from paccheck.checking.trials import Trial
from paccheck.problems import is_plain
from paccheck.text.wording import (
    concept_text,
    counted,
    listed,
    point_text,
    points_text,
    weight_text,
)
from paclearn.challenges import Coordinates
from pacspec import (
    PROBABLY_CORRECT,
    SCHEMES,
    Cube,
    Example,
    Instance,
    ProductDistribution,
    UniformBox,
)

MOST_QUERIES_SHOWN = 6

MOST_BITS_TO_DESCRIBE = 4
"""On a cube of up to this many bits, the learner's hypothesis is shown as a formula."""


@dataclass(frozen=True, kw_only=True)
class Counterexample:
    """An instance, how often the learner failed there, and the details of one run that did."""

    attempt: Attempt
    target: str
    size: int | None
    runs: int
    failures: int
    seed: int
    draws: int
    we_chose_m: bool
    sample: Sequence[Example]
    """The distinct examples that the run drew, in the order of their first draw."""
    mistakes: Sequence[Example]
    """The points that show the fault, with the labels that the hypothesis gave them."""
    hypothesis: str | None
    error: Fraction
    asked: Sequence[LoggedQuery] = ()
    """The first few of the run's `queries`."""
    queries: int = 0
    score: Fraction = Fraction(1)
    mean_score: float | None = None
    """Over all the `runs`, where they were repeated."""
    crashed: bool = False
    conditioned_draws: int | None = None
    """Those of the `draws` that the attempt's condition speaks of, if not all."""
    disagreements: Sequence[tuple[Coordinates, Sequence[int]]] = ()
    """Where a score compares runs: the points on which they differ, with each run's label."""

    @classmethod
    def of(cls, found: RefutedError, runner: Runner) -> "Counterexample":
        trial, attempt = found.trial, found.trial.attempt
        wrong = map(attempt.examples.__getitem__, trial.mistakes)
        hypothesis = None
        if found.evidence is not None or found.reason == attempt.guarantee.reason:
            with runner.until_spent("explaining", 500_000):
                hypothesis = _as_formula(trial, runner)
        return cls(
            attempt=attempt,
            target=str(attempt.target),
            size=runner.size_of(attempt),
            runs=found.evidence.runs if found.evidence else 1,
            failures=found.evidence.failures if found.evidence else 1,
            seed=trial.seed,
            draws=trial.calls,
            score=trial.score,
            mean_score=found.evidence.total_score / found.evidence.runs if found.evidence else None,
            crashed=trial.crashed,
            conditioned_draws=trial.result.draws,
            we_chose_m=runner.learner.profile.takes_our_sample,
            sample=[trial.served[index] for index in dict.fromkeys(trial.drawn.tolist())],
            mistakes=found.witness or [Example(x, 1 - y) for x, y in wrong],
            hypothesis=hypothesis,
            error=trial.error,
            asked=trial.server.log if trial.server else (),
            queries=trial.queries,
            disagreements=_disagreements(trial),
        )

    @property
    def instance(self) -> Instance:
        """The instance, on which a `Definition` can be called to judge a learner."""
        return self.attempt.instance or self.attempt.base

    def lines(self, reason: str) -> list[tuple[str, str]]:
        """Labelled lines for the verdict, which was given for this reason."""
        attempt = self.attempt
        return [
            ("target", concept_text(self.target)),
            ("distribution", _distribution_text(attempt)),
            *self._oracle_lines(),
            ("asked for", self._demand(reason)),
            *self._observations(reason),
        ]

    def _demand(self, reason: str) -> str:
        attempt, definition = self.attempt, self.attempt.definition
        rates = {"epsilon": f"ε = {attempt.epsilon:g}", "delta": f"δ = {attempt.delta:g}"}
        asked = attempt.guarantee.asks_for
        values = [x for name, x in rates.items() if name in asked or name not in definition.fixed]
        told = [f"{name} = {weight_text(value)}" for name, value in self._parameters.items()]
        if reason == "too-many-examples":
            where = ", ".join([f"n = {attempt.n}", *values, *told])
            return f"at most {counted(attempt.allowed_draws or 0, 'example')}, at {where}"
        if attempt.guarantee != PROBABLY_CORRECT:
            return ", with ".join(filter(None, [attempt.guarantee.name, ", ".join(values + told)]))
        goal = "error" if definition.loss is None else "loss"
        usual = f"{goal} ≤ {attempt.epsilon:g} with probability ≥ 1 − {attempt.delta:g}"
        return ", ".join([usual, *told])

    @property
    def _parameters(self) -> dict[str, Fraction]:
        return {name: self.instance.choices[name] for name in self.attempt.definition.parameters}

    def _observations(self, reason: str) -> list[tuple[str, str]]:
        attempt = self.attempt
        verb = "it was given m =" if self.we_chose_m else "it drew"
        drew = f"{verb} {counted(self.draws, 'example')}"
        if self.queries:
            asked = f"asked {self.queries:,} {'query' if self.queries == 1 else 'queries'}"
            drew = f"{drew}, {asked}" if self.draws else f"it {asked}"
        if reason in REASONS.values():
            sample = listed([f"{point_text(x)} ↦ {y}" for x, y in self.sample]) or "none"
            timing = f"; the last only as draw {attempt.script[1] + 1}" if attempt.script else ""
            end = ", and no concept of the class does" if reason == "improper" else ""
            return [
                ("sample", f"{drew}, all among {sample}{timing}"),
                ("observed", f"it labels {labelled_text(self.mistakes)}{end}"),
            ]
        if reason == "over-budget":
            return [("observed", f"it was cut off after at most {counted(self.draws, 'draw')}")]
        if reason == "too-many-examples":
            return [("observed", "it asked for more, and did so again when loaded anew")]
        if self.crashed or reason == "crashed":
            lines = [("observed", f"{drew} and crashed")]
        elif attempt.guarantee == PROBABLY_CORRECT:
            lines = [("observed", f"{drew} and {self._outcome()}")]
        else:
            if (runs := attempt.guarantee.runs) > 1:
                drew = f"{runs} runs had the same coins. In the first, {drew}"
            scored = f"scored {float(self.score):.4g}, where {self._allowance()}"
            subject = "Together they" if runs > 1 else "That"
            lines = [("observed", f"{drew} and {self._outcome()}. {subject} {scored}")]
        if split := [
            f"{points_text([x])} is labelled {' then '.join(map(str, labels))}"
            for x, labels in self.disagreements
        ]:
            lines.append(("they differ", listed(split)))
        return [*lines, ("it failed", self._evidence(reason))]

    def _outcome(self) -> str:
        """What the run returned, and where that is wrong."""
        attempt, error = self.attempt, float(self.error)
        returned = "its hypothesis"
        if self.hypothesis:
            returned = f"returned {concept_text(self.hypothesis)}, which"
        if not attempt.is_listed and error:
            tested = f"{len(self.mistakes):,} of {len(attempt.points):,} new points"
            return f"{returned} is wrong on {tested} (error over {error:.3g})"
        if attempt.definition.loss is not None and error:
            return f"{returned} has loss {error:.4g}"
        support = {*attempt.points, attempt.spare}
        if wrong := [x for x, _ in self.mistakes if x in support]:
            measure = "error" if attempt.definition.loss is None else "loss"
            return f"{returned} is wrong on {points_text(wrong)} ({measure} {error:.4g})"
        return f"{returned} is right on every point of the distribution"

    def _allowance(self) -> str:
        level = float(self.attempt.level)
        return f"a mean of {level:.4g} is allowed" if level else "only 0 is allowed"

    def _evidence(self, reason: str) -> str:
        """What the confirming runs showed, to follow the words "it failed"."""
        attempt, level = self.attempt, float(self.attempt.level)
        is_grouped = attempt.guarantee.runs > 1
        runs = f"{self.runs:,} independent {'groups of runs' if is_grouped else 'runs'}"
        mean = self.failures / self.runs if self.mean_score is None else self.mean_score
        is_averaged = reason != "crashed" and (self.score < 1 or mean != self.failures / self.runs)
        if not level and self.runs == 1:
            tally = f"in this {'group of runs' if is_grouped else 'run'}"
        elif is_averaged:
            tally = f"on average, with a mean score of {mean:.4g} over {runs}"
        else:
            tally = f"in {self.failures:,} of {runs}"
        if attempt.condition is not None:
            chance = math.exp(attempt.log_chance(self.conditioned_draws or self.draws))
            tally += f" in which {attempt.condition}, as happens with probability {chance:.4g}"
            if level and is_averaged and _is_plainly_over(mean * chance, level):
                tally += f"; the product of the two is more than {level:.4g}"
            elif level and mean == 1 and _is_plainly_over(chance, level):
                is_usual = attempt.guarantee == PROBABLY_CORRECT
                tally += f", more than {'δ' if is_usual else 'the guarantee'} allows"
        return tally if level else f"{tally}; one failure is enough, since none is allowed"

    def _oracle_lines(self) -> list[tuple[str, str]]:
        attempt, choices = self.attempt, self.attempt.definition.for_oracle(self.instance).choices
        if is_plain(attempt.definition):
            return []
        oracle = attempt.definition.oracle
        chosen = [attempt.choice] if isinstance(attempt.choice, str) and choices else []
        told = [
            f"{name} = {weight_text(value)}"
            for name, value in choices.items()
            if name in oracle.offers and isinstance(value, Fraction)
        ]
        chosen += [f"it is told {', '.join(told)}"] if told else []
        lines = [("oracle", "; ".join([oracle.name, *chosen]))]
        if not attempt.is_listed:
            return lines
        rates = dict(zip(attempt.points, map(weight_text, attempt.flip_rates), strict=True))
        if len(set(rates.values())) > 1:
            each = listed([f"{rate} at {points_text([x])}" for x, rate in rates.items()])
            lines.append(("noise", f"a label is flipped with probability {each}"))
        elif attempt.has_flips:
            lines.append(("noise", f"each label is flipped with probability {rates.popitem()[1]}"))
        elif attempt.with_noise(Fraction(0), Fraction(0)):
            lines.append(("noise", "no label is flipped"))
        if oracle.law is not None and attempt.served_weights != attempt.weights:
            pairs = zip(attempt.points, attempt.served_weights, strict=True)
            served = [
                f"{points_text([x])} with probability {weight_text(p)}" for x, p in pairs if p
            ]
            lines.append(("it is served", listed(served)))
        shown = self.asked[:MOST_QUERIES_SHOWN]
        lines += [("query", f"{each.oracle}({each.query}) ↦ {each.answer}") for each in shown]
        if self.queries > len(shown):
            lines.append(("query", f"and {self.queries - len(shown):,} more"))
        return lines

    def as_json(self) -> dict[str, Any]:
        """The form that `--json` prints, and that `saved.attempt_of` reads back."""
        attempt, condition = self.attempt, self.attempt.condition
        weighted = zip(attempt.examples, attempt.weights if attempt.is_listed else (), strict=False)
        return {
            "target": self.target,
            "n": attempt.n,
            "size": self.size,
            "epsilon": attempt.epsilon,
            "delta": attempt.delta,
            "distribution": [
                {"point": list(x), "label": y, "probability": str(p)} for (x, y), p in weighted
            ],
            "probes": examples_json(attempt.examples[len(attempt.points) :]),
            **({} if attempt.is_listed else {"origin": attempt.origin}),
            "kind": attempt.kind,
            "condition": condition and {"event": condition.NAME, **vars(condition)},
            "script": attempt.script and list(attempt.script),
            "most_draws": attempt.most_draws,
            "seed": self.seed,
            "m": self.draws,
            "sample": examples_json(self.sample),
            "mistakes": examples_json(self.mistakes),
            "hypothesis": self.hypothesis,
            "error": str(self.error),
            "runs": self.runs,
            "failures": self.failures,
            **({} if is_plain(attempt.definition) else self._oracle_json()),
            **(self._definition_json() if attempt.definition.departures else {}),
        }

    def _definition_json(self) -> dict[str, Any]:
        attempt = self.attempt
        return {
            "guarantee": attempt.guarantee.name,
            "score": str(self.score),
            "level": str(attempt.level),
            "parameters": {name: str(value) for name, value in self._parameters.items()},
            "allowed_draws": attempt.allowed_draws,
        }

    def _oracle_json(self) -> dict[str, Any]:
        attempt, choice = self.attempt, self.attempt.choice
        if not isinstance(choice, str):
            choice = {name: _choice_json(value, attempt.points) for name, value in choice.items()}
        return {
            "choice": choice,
            "noise": list(map(str, attempt.flip_rates)),
            "served": list(map(str, attempt.served_weights)),
            "query_count": self.queries,
            "queries": [each._asdict() | {"point": _point_json(each.point)} for each in self.asked],
        }


def examples_json(examples: Sequence[Example]) -> list[dict[str, Any]]:
    return [{"point": list(point), "label": label} for point, label in examples]


def labelled_text(examples: Sequence[Example]) -> str:
    return listed([f"{points_text([x])} as {y}" for x, y in examples])


def _is_plainly_over(value: float, level: float) -> bool:
    """Whether the value exceeds the level, both as they are and in the four digits shown."""
    return value > level and float(f"{value:.4g}") > float(f"{level:.4g}")


def _disagreements(trial: Trial) -> list[tuple[Coordinates, Sequence[int]]]:
    """The points of the support that the runs of a group label differently."""
    columns = zip(*(run.result.labels for run in (trial, *trial.partners)), strict=False)
    labelled = zip(trial.attempt.points, columns, strict=False)
    return [(point, labels) for point, labels in labelled if len(set(labels)) > 1]


def _choice_json(value: Any, points: Sequence[Coordinates]) -> str | list[str]:
    """One choice of the oracle: a number, or a table with a number for each point."""
    return [str(value.get(x, 0)) for x in points] if isinstance(value, Mapping) else str(value)


def _point_json(point: Coordinates | None) -> list[Any] | None:
    is_writable = point is not None and not any(isinstance(each, Fraction) for each in point)
    return list(point or ()) if is_writable else None


def _distribution_text(attempt: Attempt) -> str:
    """The points with their weights. Neighbours of equal weight are listed together."""
    if isinstance(whole := attempt.base.distribution, ProductDistribution):
        biases = list(map(weight_text, whole.biases))
        chances = biases[0] if len(set(biases)) == 1 else listed(biases)
        return f"{attempt.n} independent bits, each 1 with probability {chances}"
    if not attempt.is_listed:
        return repr(whole) if isinstance(whole, UniformBox) else "one of the definition's own"
    pairs = zip(attempt.points, attempt.weights, strict=True)
    parts = []
    for weight, group in itertools.groupby(pairs, key=lambda pair: pair[1]):
        points = [point for point, _ in group]
        comma, each = (",", " each") if len(points) > 1 else ("", "")
        parts.append(f"{points_text(points)}{comma} with probability {weight_text(weight)}{each}")
    if attempt.spare:
        parts.append(f"the only point of the other label is {point_text(attempt.spare)}")
    return "; ".join(parts)


def _as_formula(trial: Trial, runner: Runner) -> str | None:
    """The hypothesis as a DNF, found by repeating the run and asking it about the whole cube."""
    attempt, cube = trial.attempt, Cube(trial.attempt.n)
    if attempt.base.concepts.space(cube.n) != cube or cube.n > MOST_BITS_TO_DESCRIBE:
        return None
    if not (trial.result.labels and attempt.is_listed) or isinstance(attempt.target, LabelTable):
        return None
    again = runner.run(replace(attempt, probes=tuple(cube)), fresh=True, seed=trial.seed)
    labels, support = again.result.labels, len(attempt.points)
    if list(labels[:support]) != list(trial.result.labels[:support]):
        return None
    table = {tuple(x): label for (x, _), label in zip(again.attempt.examples, labels, strict=True)}
    return SCHEMES["dnf"].minimise(LabelTable("the hypothesis", table), cube.n).representation
