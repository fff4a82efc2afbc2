"""A problem bundles a concept class with its reference learner and that learner's bounds."""

from dataclasses import dataclass
from typing import Any

from pacspec import Bound, ConceptClass, StreamingLearner


@dataclass(frozen=True, kw_only=True)
class Problem:
    """Learning `concepts` using `hypotheses`. This is what `--class` names."""

    concepts: ConceptClass
    hypotheses: ConceptClass
    learner: StreamingLearner[Any]
    bounds: tuple[Bound, ...]
    """Sample sizes that are enough for the learner. The first is the default."""

    @property
    def name(self) -> str:
        return self.concepts.name
