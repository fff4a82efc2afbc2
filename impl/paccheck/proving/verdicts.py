"""What `prove` found: a proof, a refutation, or neither."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

from paccheck.checking.verdicts import Verdict
from paccheck.text.wording import Lines, as_html, as_text

if TYPE_CHECKING:
    from pacspec.logic import Theorem


class LoopInvariant(NamedTuple):
    """What holds at the start of each turn of the loop at `place`, in words."""

    place: str
    text: str

    def as_json(self) -> dict[str, Any]:
        return {"place": self.place, "line": line_of(self.place), "text": self.text}


def line_of(place: str) -> int | None:
    """The number in a place such as "learner.py, line 3"."""
    found = re.search(r", line (\d+)( of cell \d+)?$", place)
    return int(found[1]) if found else None


@dataclass(frozen=True, kw_only=True)
class Decision:
    """The result of `prove`. It has no truth value, as "undecided" is neither yes nor no."""

    problem: str
    definition: str
    theorem: "Theorem | None" = None
    statement: str | None = None
    """The theorem, in words."""
    hypothesis: str | None = None
    bound: str | None = None
    """The proved bound that the learner's sample size reaches."""
    invariants: Sequence[LoopInvariant] = ()
    assumptions: Sequence[str] = ()
    why_no_proof: str | None = None
    place: str = ""
    """Where the proof stopped, as in "learner.py, line 3"."""
    check: Verdict | None = None
    """What `check` found. It is run only if there is no proof."""
    notes: Sequence[str] = ()

    @property
    def proved(self) -> bool:
        return self.theorem is not None

    @property
    def refuted(self) -> bool:
        return self.check is not None and self.check.refuted

    @property
    def verdict(self) -> str:
        """One of "proved", "refuted" and "undecided"."""
        return "proved" if self.proved else "refuted" if self.refuted else "undecided"

    @property
    def reason(self) -> str | None:
        """If undecided, why there is no proof. If refuted, a reason such as "not-pac"."""
        return self.check.reason if self.check is not None and self.refuted else self.why_no_proof

    @property
    def line(self) -> int | None:
        """If undecided, the line at which the proof stopped, if it stopped at one."""
        return None if self.refuted else line_of(self.place)

    @property
    def headline(self) -> str:
        if self.check is not None and self.refuted:
            return self.check.headline
        if self.proved:
            return f"proved: a PAC learner for {self.problem} ({self.definition})"
        return f"undecided for {self.problem} ({self.definition}): no proof, and no counterexample"

    def lines(self) -> Lines:
        """Labelled lines to go under the headline."""
        if self.check is not None and self.refuted:
            return self.check.lines()
        return [*self.lines_of_proof(), *(() if self.check is None else self.check.lines())]

    def lines_of_proof(self) -> Lines:
        """What was proved, or why nothing was."""
        lines = [
            ("no proof", ": ".join(filter(None, [self.place, self.why_no_proof]))),
            ("statement", self.statement),
            ("it returns", self.hypothesis),
            ("bound", self.bound),
            *(("invariant", f"{each.place}: {each.text}") for each in self.invariants),
            ("assuming", "; ".join(self.assumptions)),
            *(("note", each) for each in self.notes),
        ]
        return [(label, text) for label, text in lines if text]

    def as_json(self) -> dict[str, Any]:
        return {
            **({"counterexample": None} if self.check is None else self.check.as_json()),
            "verdict": self.verdict,
            "class": self.problem,
            "definition": self.definition,
            "statement": self.statement,
            "hypothesis": self.hypothesis,
            "bound": self.bound,
            "invariants": [each.as_json() for each in self.invariants],
            "assumptions": list(self.assumptions),
            "reason": self.reason,
            "line": self.line,
            "place": None if self.refuted else self.place or None,
            "notes": list(self.notes),
        }

    def __str__(self) -> str:
        return as_text(self.headline, self.lines())

    __repr__ = __str__

    def _repr_html_(self) -> str:
        return as_html(self.headline, self.lines())

    def __bool__(self) -> NoReturn:
        raise TypeError("a decision is neither true nor false; read `proved` or `verdict`")
