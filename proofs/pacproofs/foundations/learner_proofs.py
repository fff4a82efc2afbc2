"""What is proved of a shipped learner, and how its PAC theorems follow from that.

Each proved class defines one `ProvedLearner`, in its topic's folder. The claims about all the
learners at once find it there.
"""

import functools
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from paclearn import PROBLEMS
from pacproofs.foundations.learnability import (
    SharperOccam,
    by_occam,
    fitted,
    is_target,
)
from pacproofs.framework.discovery import defined_in_topics
from pacproofs.framework.lemmas import lemma, together
from pacproofs.programs.invariants import Invariant
from pacproofs.programs.learners import (
    LearnerCode,
    Verified,
    has_its_n,
    learner_returns,
    sample_size_is_enough,
)
from pacspec import Bound, Definition, StreamingLearner
from pacspec.logic import ProofError, Term, Theorem, extensionality, implies, prove
from pacspec.logic.pac import FormalClass, is_consistent
from pacspec.logic.python.context import EXACT_ARITHMETIC
from pacspec.logic.python.learners import Points
from pacspec.logic.vocabulary import c, m, n, omega, xs, ys


@dataclass(frozen=True, eq=False, kw_only=True)
class ProvedLearner(ABC):
    """A shipped learner, with the facts behind its theorems. Each is proved when first needed."""

    name: str
    """The learner's key in `paclearn.PROBLEMS`."""
    concepts: FormalClass
    example: Term
    """Any one concept of the class, to show that the class is not empty."""
    code: Callable[[], LearnerCode]
    """The learner with its invariants."""

    @abstractmethod
    def meets(self, definition: Definition, bound: Bound) -> Theorem:
        """Proves the definition of the learner that draws as this bound says."""

    @abstractmethod
    def fit_is_accurate(self, bound: Bound | SharperOccam) -> Theorem:
        """Proves `is_enough` of the bound, for the learner's `fit`."""

    def drawing(self, bound: Bound) -> Verified:
        """The problem's learner as it ships or, for another bound, drawing by that one."""
        learner, is_default = PROBLEMS[self.name].learner, bound == PROBLEMS[self.name].bounds[0]
        return _exact(_drawing(self.code(), learner, replace(bound, claim=""), is_default))

    def about_its_fit(self, theorem: Theorem) -> Theorem:
        """A theorem about `fit`, together with the fact that the call returns."""
        return together(theorem, learner_returns(_exact(self.code().fitting)))

    def bound(self, claim: str) -> Bound:
        """The shipped bound that names this claim. A theorem is about whatever that bound is."""
        for bound in PROBLEMS[self.name].bounds:
            if bound.claim == claim:
                return bound
        raise ProofError(f"no bound of {self.name} names the claim {claim}")

    def is_pac(self, definition: Definition, claim: str) -> Theorem:
        """The learner meets the definition, if it draws as the bound of this claim says."""
        return learner_is_pac(self, definition, self.bound(claim))


@dataclass(frozen=True, eq=False, kw_only=True)
class LearnerProof(ProvedLearner):
    """For a learner whose hypothesis has a closed form in its examples."""

    hypotheses: Term | None = None
    """The hypothesis class H, if it is not the concept class itself."""
    fit: Callable[[], Term]
    """The learner's code as a term: (n, xs, ys, m) ↦ its hypothesis after m examples."""
    computed: Callable[[Verified], Theorem]
    """Proves that a call's hypothesis is one and the same term in n, xs, ys and its m."""
    enough: Callable[[Bound | SharperOccam], Theorem]
    """Proves `is_enough(bound, fit(), concepts)`."""
    in_class: Callable[[], Theorem]
    """Proves that the hypothesis lies in H."""

    def fit_is_accurate(self, bound: Bound | SharperOccam) -> Theorem:
        return self.enough(bound)

    def meets(self, definition: Definition, bound: Bound) -> Theorem:
        call, fitting = self.drawing(bound), _exact(self.code().fitting)
        output, sample, same = call.on_an_outcome(definition)
        result, at_m = fitted(self.fit(), n, c, call.m), {**sample, m: call.m}
        agree = prove(
            implies(call.given, output(omega) == result(omega)),
            same,
            self.computed(call).at(sample),
            self.computed(fitting).at(at_m),
            sample_size_is_enough(bound),
            fitting.function,
            fitted,
        )
        is_fit = prove(
            implies(call.given, output == result),
            agree.for_all(omega),
            extensionality(output, result),
        )
        members = (self.concepts.members if self.hypotheses is None else self.hypotheses)(n)
        stays = prove(
            implies(is_target(self.concepts), call.m >= 0, members(result(omega))),
            self.in_class().at(at_m),
            fitted,
        )
        facts = is_fit, stays.for_all(omega), self.enough(bound).at({m: call.m})
        return call.is_pac(definition, self.concepts, self.hypotheses, *facts)


@dataclass(frozen=True, eq=False, kw_only=True)
class OccamProof(ProvedLearner):
    """For a learner that is only known to return some consistent member of a finite class."""

    fits: Callable[[Verified], Theorem]
    """Proves that if a target c labels a call's m examples, its hypothesis lies in the class and is
    consistent with them."""
    counted: Callable[[], Theorem]
    """Proves that the class has no more members than its Occam bound counts."""

    def meets(self, definition: Definition, bound: Bound) -> Theorem:
        call = self.drawing(bound)
        return call.by_occam(definition, self.concepts, self.fits(call), counted=self.counted())

    def fit_is_accurate(self, bound: Bound | SharperOccam) -> Theorem:
        fitting, concepts = self.code().fitting, self.concepts
        fit = fitting.function()
        result, labelled = fit(n, xs, ys, m), is_consistent(c, xs, ys, m)
        both = concepts.members(n)(result) & is_consistent(result, xs, ys, m)
        fits = prove(
            implies(is_target(concepts), m >= 0, labelled, both),
            self.fits(fitting),
            fitting.function,
            has_its_n(concepts, fitting.code.points),
        )
        facts = {"consistent": fits, "in_class": fits, "counted": self.counted()}
        return by_occam(bound, fit, concepts, concepts.members, **facts)


@lemma
def learner_is_pac(proof: ProvedLearner, definition: Definition, bound: Bound) -> Theorem:
    """The Python learner of «proof», drawing the fewest examples for which «bound», meets the PAC
    definition `«definition.name»`: it ends, and its hypothesis «definition.proper?lies in the class
    and |»has error at most ε with probability at least 1 − δ.
    """
    return proof.meets(definition, bound)


@functools.cache
def _drawing(code: LearnerCode, learner: Any, bound: Bound, is_default: bool) -> Verified:
    """Two problems that share a learner and a bound share its proof."""
    learner = learner if is_default else replace(learner, sample_size=bound.sample_size)
    return replace(code, learner=learner).drawing(bound)


def _exact(call: Verified) -> Verified:
    """Ours are proved of floats as they really are, so they may compare them but not round."""
    if EXACT_ARITHMETIC in call.learning.run.assumptions:
        raise ProofError(f"{call.name} does arithmetic on floats, which may round")
    return call


def streaming_code(
    name: str, problem: str, concepts: FormalClass, invariant: Invariant, **more: Any
) -> LearnerCode:
    """A shipped learner, with the invariant of the loop that gives each example to its step."""
    shipped = PROBLEMS[problem]
    return LearnerCode(
        name=name,
        learner=shipped.learner,
        points=Points.of(concepts, shipped.concepts.dimension),
        invariants={StreamingLearner.fit: [invariant], **more.pop("invariants", {})},
        **more,
    )


def learner_proofs() -> dict[str, ProvedLearner]:
    """The proof of each shipped learner that has one, by the learner's name."""
    found = defined_in_topics(ProvedLearner)  # type: ignore[type-abstract]
    return {proof.name: proof for proof in found}
