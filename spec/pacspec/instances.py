"""An instance: one choice of everything that a PAC definition quantifies over."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import islice

from numpy.random import default_rng

from pacspec.classes import ConceptClass
from pacspec.concepts import Concept
from pacspec.distributions import Distribution
from pacspec.numbers import Number, positive_fraction


@dataclass(frozen=True, init=False)
class Instance:
    """A target c ∈ Cₙ, a distribution D over Xₙ, and ε, δ > 0. A float is its exact value."""

    concepts: ConceptClass
    target: Concept
    distribution: Distribution
    epsilon: Fraction
    delta: Fraction

    def __init__(
        self,
        concepts: ConceptClass,
        target: Concept,
        distribution: Distribution,
        *,
        epsilon: Number | str,
        delta: Number | str,
    ) -> None:
        space = concepts.space(distribution.n)
        for point in distribution.atoms() or islice(distribution.draws(default_rng(0)), 16):
            if point not in space:
                raise ValueError(f"the distribution draws {point}, which is not in {space}")
        membership = concepts.contains(target, distribution.n)
        if not membership:
            verb = "is not" if membership is False else "cannot be shown to be"
            raise ValueError(f"the target {target} {verb} in {concepts.name} over {space}")
        object.__setattr__(self, "concepts", concepts)
        object.__setattr__(self, "target", target)
        object.__setattr__(self, "distribution", distribution)
        object.__setattr__(self, "epsilon", positive_fraction("epsilon", epsilon))
        object.__setattr__(self, "delta", positive_fraction("delta", delta))

    @property
    def n(self) -> int:
        return self.distribution.n

    @cached_property
    def size(self) -> int:
        """size(c) as a learner is told it: at least 1, and an upper bound past the exact limit."""
        return max(1, self.concepts.size(self.target, self.n).size)
