"""One run of the learner on an attempt, with its mistakes and its score."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy

from paccheck.checking.attempts import READS_THE_SUPPORT, Attempt, is_sided
from paccheck.checking.conditions import Indices
from paccheck.checking.queries import QueryServer
from paccheck.checking.transcripts import Draws, Transcript
from paccheck.errors import running
from paccheck.sandbox.runs import Result
from pacspec import Example
from pacspec.model.guarantees import PROBABLY_CORRECT, Output, Run


@dataclass(frozen=True)
class Trial:
    """One run of the learner, as seen by the checker, which knows the target."""

    attempt: Attempt
    seed: int
    fresh: bool
    """Whether the learner was loaded anew, which makes the run independent of earlier ones."""
    result: Result
    batches: list[Indices]
    server: QueryServer | None = None
    transcript: Transcript | None = None
    draws: Draws | None = None
    """What was served in place of `attempt.served`, where D is not listed."""
    partners: tuple["Trial", ...] = ()
    """The other runs that the guarantee compares it with: the same coins, and other examples."""

    @classmethod
    def skipped(cls, attempt: Attempt) -> "Trial":
        """Stands for a run that was not made. Like a run that was cut off, it is no failure."""
        return cls(attempt, 0, False, Result(status="draws", draws=0), [])

    @cached_property
    def mistakes(self) -> list[int]:
        """The indices in `attempt.examples` of the points that the hypothesis gets wrong."""
        pairs = zip(self.result.labels, self.attempt.examples, strict=False)
        return [index for index, (label, example) in enumerate(pairs) if label != example.label]

    @property
    def error(self) -> Fraction:
        """The hypothesis's error, or the definition's own loss; 0 if there is no hypothesis."""
        is_perfect = self.attempt.definition.loss is None and not self.mistakes
        if is_perfect or not self.result.labels:
            return Fraction(0)
        return self.attempt.error_of(self.result.labels)

    @property
    def queries(self) -> int:
        return self.server.count if self.server else 0

    @property
    def returned(self) -> bool:
        return self.result.status == "returned"

    @property
    def crashed(self) -> bool:
        return self.result.status == "crashed" and not self.attempt.forgives_crashes

    @property
    def is_unclear(self) -> bool:
        """Whether it failed in a way that may be our fault. That is never held against it."""
        return self.result.status == "unclear" and not self.attempt.forgives_crashes

    @property
    def overran(self) -> bool:
        return self.was_cut_off and not self.is_unclear

    @property
    def was_cut_off(self) -> bool:
        return not self.returned and not self.crashed

    @property
    def failed(self) -> bool:
        """Whether it crashed, or scored over the level, as an error over ε does."""
        return self.score == 1 or (self.score > 0 and self.score > self.attempt.level)

    @cached_property
    def score(self) -> Fraction:
        """A crash scores 1 under the first guarantee. A run that we cut off scores 0."""
        attempt, group = self.attempt, (self, *self.partners)
        if not all(each.returned for each in group):
            return Fraction(self.crashed and not attempt.guarantee_number)
        if attempt.guarantee == PROBABLY_CORRECT:
            return Fraction(self.error > attempt.base.epsilon)
        assert attempt.instance is not None
        with running(f"the score of {attempt.definition.name}, {READS_THE_SUPPORT},"):
            runs = [each._as_run() for each in group]
            return attempt.guarantee.score_of(runs, attempt.definition.lookup(attempt.instance))

    def _as_run(self) -> Run:
        assert self.attempt.instance is not None
        return Run(
            hypothesis=Output(self.attempt.table(self.result.labels), self.attempt.instance),
            sample=list(map(self.served.__getitem__, self.drawn.tolist())),
            queries=self.transcript.answers if self.transcript else (),
            loss=lambda *_: self.error,
        )

    @property
    def served(self) -> Sequence[Example]:
        return self.attempt.served if self.draws is None else self.draws

    @property
    def calls(self) -> int:
        """How many examples it drew. `result.draws` leaves out those of a `spare` point."""
        reported = self.transcript.calls if self.transcript else {}
        return sum(reported.values()) if len(reported) == 2 else self.result.draws

    @cached_property
    def drawn(self) -> Indices:
        """The examples that the learner drew, as indices into `served`."""
        stream = numpy.concatenate([numpy.zeros(0, numpy.int64), *self.batches])
        if not (self.transcript and is_sided(self.attempt.definition)):
            return stream[: self.result.draws]
        label, calls = self.attempt.examples[0].label, self.transcript.calls
        sides = (stream[turn::2][: calls.get(label ^ turn, 0)] for turn in (0, 1))
        return numpy.concatenate(list(sides))
