"""`Mark`, the result of marking one answer, and `Marker`, which marks a question's answers."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from paccheck.text.wording import Line, Lines

FULL, NOTHING = Fraction(1), Fraction(0)

BOUND_MET = "bound met"
"""The label of a line that gives the formula of a bound, which is a right answer."""

DOES_NOT_LOAD = "the file does not load"
"""The outcome for a syntax error in the submitted function, in every kind of question."""


@dataclass(frozen=True)
class Mark:
    """A share of the question's points, with the grounds for it."""

    share: Fraction | None
    """None means that a person must mark the answer."""
    outcome: str
    """A few words of ours, the same for all who did the same. The cohort page counts them."""
    details: Sequence[Line] = ()
    """Labelled lines for the student. A lost mark has "read as", "what is wrong" and "try next"."""
    counterexample: Mapping[str, Any] | None = field(default=None, kw_only=True)
    """What `pacspec replay` takes, if the answer is a learner that was refuted."""


@dataclass(frozen=True)
class Marker:
    """`mark` takes the path of the student's `file` or, if that is None, their written answer.

    A written answer is a value of TOML that is not blank, with `Decimal` for its floats. If `mark`
    raises `InputError`, we could not read the answer, which may yet be right: a person decides.
    """

    mark: Callable[[Any], Mark]
    file: str | None = None
    asks: str = ""
    """The question as one sentence, for a rubric that gives no `text`."""
    is_manual: bool = field(default=False, kw_only=True)
    """A person marks every answer. Its `file` may have any extension, and is never run."""
    criteria: Mapping[str, Fraction] = field(default_factory=dict, kw_only=True)
    """The points by criterion, if a person may mark by them."""
    notes: Callable[[], Lines] = field(default=list, kw_only=True)
    """Gives lines for the person who marks, and never for a student: they may state an answer."""


def what_is_wrong(wrong: str, advice: str) -> Lines:
    """The two lines that explain a loss of points to the student."""
    return [("what is wrong", wrong), ("try next", advice)]


def lost(outcome: str, wrong: str, advice: str, *, shown: Sequence[Line] = ()) -> Mark:
    """No points. The lines `shown` set up what is wrong, and stand before it."""
    return Mark(NOTHING, outcome, [*shown, *what_is_wrong(wrong, advice)])


def for_a_person(outcome: str, cause: str) -> Mark:
    """No mark from us, for this cause."""
    return Mark(None, outcome, [("cause", cause)])


def only_read(reading: str, *more: Line) -> Mark:
    """No mark, but how the answer was read. A student with a handout is told just this."""
    return Mark(None, "read", [("read as", reading), *more])
