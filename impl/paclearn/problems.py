"""A problem bundles a concept class with its reference learner and that learner's bounds."""

from dataclasses import dataclass
from typing import Any

from paclearn.challenges import Challenges
from pacspec import Bound, ConceptClass, StreamingLearner


@dataclass(frozen=True, kw_only=True)
class Problem:
    """Learning `concepts` using `hypotheses`. This is what `--class` names."""

    concepts: ConceptClass
    hypotheses: ConceptClass
    learner: StreamingLearner[Any]
    bounds: tuple[Bound, ...]
    """Sample sizes that are enough for the learner. The first is the default."""
    challenges: Challenges | None = None
    """What `pacspec check` tries. Without them it draws cases from the class's `targets`."""

    @property
    def name(self) -> str:
        return self.concepts.name
