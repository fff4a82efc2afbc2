"""What a check found. "Not refuted" says what was tried, and never that the learner is PAC."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NoReturn

from paccheck.checking.causes import Cause, likely_cause
from paccheck.checking.counterexamples import Counterexample, examples_json, labelled_text
from paccheck.checking.runner import Tally
from paccheck.checking.search import RefutedError, Search
from paccheck.text.wording import as_html, as_text, counted, left_out_lines, with_plain_numbers
from pacspec import EX, Example

MOST_OMISSIONS_SHOWN = 6

_HEADLINES = {
    "not-pac": "not a PAC learner for {}",
    "crashed": "it crashes too often when learning {}",
    "rounding": "not a PAC learner for {}, but only where floating-point arithmetic is inexact",
    "insufficient-at-m": "it does not learn {} from a sample of the size that we chose",
    "too-many-examples": "it draws more examples than are allowed for {}",
    "over-budget": "over budget on a tiny instance of {}; this is no claim about PAC",
    "inconsistent": "its hypothesis for {} is not consistent with its sample",
    "false-positive": "its hypothesis for {} has a false positive",
    "improper": "its hypothesis is not in {}",
}
_FOLLOWING_UP = ("repeating failures", "shrinking", "confirming", "explaining")
_FACTS = {"consistent": "consistency", "no-false-positives": "one-sided", "proper": "properness"}


@dataclass(frozen=True, kw_only=True)
class StageSummary:
    """How much one stage of the search tried."""

    name: str
    instances: int
    trials: int
    draws: int
    largest_n: int
    least_epsilon: float
    least_delta: float

    @classmethod
    def of(cls, tally: Tally) -> "StageSummary":
        return cls(
            name=tally.name,
            instances=len(tally.attempts),
            trials=tally.trials,
            draws=tally.draws,
            largest_n=max(each.n for each in tally.attempts),
            least_epsilon=min(each.epsilon for each in tally.attempts),
            least_delta=min(each.delta for each in tally.attempts),
        )

    def __str__(self) -> str:
        extent = f"n ≤ {self.largest_n}, ε ≥ {self.least_epsilon:g}, δ ≥ {self.least_delta:g}"
        runs, instances = counted(self.trials, "run"), counted(self.instances, "instance")
        return f"{self.name}: {runs} on {instances} ({extent})"


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """The result of a check. It has no truth value, as "not refuted" is not "correct"."""

    problem: str
    definition: str
    reason: str | None
    """Why the learner is refuted, such as "not-pac"; None if it is not."""
    cause: str | None = None
    counterexample: Counterexample | None = None
    tried: Sequence[StageSummary] = ()
    not_tried: Sequence[str] = ()
    facts: Mapping[str, Sequence[Example]] = field(default_factory=dict)
    """For each property that was watched, points that show a breach; none if none was seen."""
    stopped_by_clock: bool = False
    """Whether a clock ended or decided the search, so another run could come out otherwise."""
    settings: Mapping[str, Any] = field(default_factory=dict)
    """What a replay needs to know of how the check was called."""
    oracle: str = EX.name
    least_tolerance: float | None = None
    """The least tolerance of any statistical query. A tiny one would take a huge sample."""
    no_run_ended: bool = False
    """Whether no run was made, or all were cut off. That is no verdict, and `cause` says why."""
    missing_limits: Sequence[str] = ()
    """The limits on a learner's file that this operating system could not enforce."""
    left_out: Sequence[str] = ()
    """The parts of a learner's file that were not run, each with the reason."""
    demand: str | None = None
    """The name of the guarantee that failed, under a variant of the definition."""
    diagnosis: Cause | None = None
    """The likely `cause` in parts, from which a student's feedback is made."""

    @property
    def refuted(self) -> bool:
        return self.reason is not None

    @property
    def headline(self) -> str:
        subject = self.problem
        if self.oracle != EX.name:
            subject += f" under the oracle {self.oracle}"
        if self.no_run_ended:
            return f"no verdict for {subject} ({self.definition}), since no run was judged"
        if self.reason is None:
            return f"not refuted for {subject} ({self.definition}), which is no proof"
        if self.counterexample is None:
            return f"refuted: the file does not load ({self.reason})"
        if self.demand is not None:
            return f"refuted: it does not learn {subject} as {self.definition} demands"
        subject = self.problem if self.reason == "improper" else subject
        return f"refuted: {_HEADLINES[self.reason].format(subject)}"

    def lines(self) -> list[tuple[str, str]]:
        """Labelled lines to go under the headline."""
        lines: list[tuple[str, str]] = []
        if self.reason is None:
            lines += self._what_was_tried()
        elif self.counterexample is not None:
            lines += self.counterexample.lines(self.reason)
        if self.cause:
            is_certain = self.reason in ("crashed", "over-budget", None)
            lines.append(
                ("cause" if is_certain else "likely cause", with_plain_numbers(self.cause))
            )
        if self.stopped_by_clock:
            lines.append(("note", "a clock stopped it, so another run could come out otherwise"))
        if self.missing_limits:
            lines.append(("note", f"this system ran it without {'; '.join(self.missing_limits)}"))
        return lines + left_out_lines(self.left_out)

    def _what_was_tried(self) -> Iterator[tuple[str, str]]:
        yield from (("tried", str(stage)) for stage in self.tried)
        yield from (("not tried", each) for each in self.not_tried[:MOST_OMISSIONS_SHOWN])
        if (more := len(self.not_tried) - MOST_OMISSIONS_SHOWN) > 0:
            yield "not tried", f"{more} more, which --json lists"
        for name, shown in self.facts.items():
            seen = f"no: it once labelled {labelled_text(shown)}" if shown else "no breach seen"
            is_required = name in self.settings.get("require", ())
            standing = "which was required" if is_required else "not a demand of the definition"
            yield _FACTS[name], f"{seen} (a further check, {standing})"
        if self.least_tolerance is not None:
            yield "tolerance", f"the least that it asked for was {self.least_tolerance:.3g}"

    def as_json(self) -> dict[str, Any]:
        unrefuted = "no-verdict" if self.no_run_ended else "not-refuted"
        return {
            "verdict": "refuted" if self.refuted else unrefuted,
            "reason": self.reason,
            "class": self.problem,
            "definition": self.definition,
            "oracle": self.oracle,
            "cause": self.cause,
            "counterexample": self.counterexample and self.counterexample.as_json(),
            "tried": [vars(stage) for stage in self.tried],
            "not_tried": list(self.not_tried),
            "facts": {
                name: {"breached": bool(shown), "points": examples_json(shown)}
                for name, shown in self.facts.items()
            },
            "stopped_by_clock": self.stopped_by_clock,
            "least_tolerance": self.least_tolerance,
            "no_run_ended": self.no_run_ended,
            "missing_limits": list(self.missing_limits),
            "left_out": list(self.left_out),
        }

    def __str__(self) -> str:
        return as_text(self.headline, self.lines())

    __repr__ = __str__

    def _repr_html_(self) -> str:
        return as_html(self.headline, self.lines())

    def __bool__(self) -> NoReturn:
        raise TypeError("a verdict is neither true nor false; read `refuted`")


def verdict_of(
    search: Search,
    found: RefutedError | None,
    settings: Mapping[str, Any],
    *,
    is_replay: bool = False,
) -> Verdict:
    """The verdict at the end of a search, which `found` a refutation or did not."""
    runner, definition = search.runner, search.setting.definition
    stopped_by_clock = runner.stopped_by_clock  # Before the runs that only explain the verdict.
    diagnosis = likely_cause(found.reason, found.trial, search) if found else None
    cause = diagnosis.text if diagnosis else None
    counterexample = Counterexample.of(found, runner) if found else None
    watched = filter(
        search.setting.can_judge, ["consistent", "no-false-positives", *search.required]
    )
    tallies = runner.tallies.values()
    # A replayed run that is stopped for having drawn enough examples has passed.
    is_judged = runner.hypotheses_returned or (
        is_replay and (not tallies or any(tally.attempts for tally in tallies))
    )
    omissions = [(tally.name, each) for tally in tallies for each in _omissions(tally)]
    if not (found or is_judged):
        cause = _why_no_run_ended(tallies)
    is_own = found and found.reason == found.trial.attempt.guarantee.reason
    is_own = is_own and bool({*definition.departures} - {"samples"})
    return Verdict(
        problem=runner.problem.name,
        definition=definition.name,
        oracle=definition.oracle.name,
        least_tolerance=runner.least_tolerance if runner.least_tolerance < math.inf else None,
        no_run_ended=not (found or is_judged),
        demand=found.trial.attempt.guarantee.name if found and is_own else None,
        reason=found.reason if found else None,
        cause=cause,
        diagnosis=diagnosis,
        counterexample=counterexample,
        tried=[StageSummary.of(tally) for tally in tallies if tally.attempts],
        not_tried=[*(f"{name}: {each}" for name, each in omissions), *runner.challenges.omitted()],
        facts={name: search.breaches.get(name, []) for name in watched if search.sees_properties},
        stopped_by_clock=stopped_by_clock,
        missing_limits=getattr(runner.learner, "missing_limits", ()),
        left_out=runner.learner.profile.left_out,
        settings=settings,
    )


def _omissions(tally: Tally) -> list[str]:
    """What a stage left out, which is all of it if it made no run."""
    if tally.trials or tally.not_tried or tally.name in _FOLLOWING_UP:
        return list(tally.not_tried)
    return [f"all of it, as {tally.refusal or 'it has no instance that suits the definition'}"]


def _why_no_run_ended(tallies: Collection[Tally]) -> str:
    omissions = (each for tally in tallies if tally.trials for each in tally.not_tried)
    if any(tally.trials for tally in tallies):
        return f"no run gave a hypothesis; {next(omissions, 'each was stopped')}"
    if refusal := next((tally.refusal for tally in tallies if tally.refusal), None):
        return f"the definition admitted none of our instances: {refusal}"
    omissions = (each for tally in tallies for each in tally.not_tried)
    return f"nothing was run: {next(omissions, 'there was no instance to try')}"
