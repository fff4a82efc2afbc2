"""From a translated learner to the theorem that it meets a definition."""

from collections.abc import Sequence
from dataclasses import dataclass

from paccheck.proving.calling import Called
from paccheck.proving.guessing.simplifying import folded
from paccheck.proving.guessing.traces import Traces
from paccheck.proving.induction import Induction
from paccheck.proving.obstacles import require_no_obstacle
from paccheck.proving.sizes import Sizes
from paccheck.proving.supplied import Supplied
from paccheck.proving.verdicts import LoopInvariant
from pacproofs.foundations.references import Reference
from pacproofs.framework.lemmas import together
from pacproofs.framework.theorems import define_from
from pacspec import Bound, Definition
from pacspec.logic import Term, Theorem, implies, prove
from pacspec.logic.pac import FormalLearner
from pacspec.logic.terms import substitute
from pacspec.logic.vocabulary import delta, epsilon, m, n, x, xs, ys

_INPUTS = n, epsilon, delta, xs, ys


@dataclass(frozen=True, kw_only=True)
class Proof:
    """The theorem about a learner, with the bound and the invariants by which it was proved."""

    theorem: Theorem
    reference: Reference
    bound: Bound
    invariants: Sequence[LoopInvariant]
    overflows_at: int | None
    """A large n at which the learner's floats overflow, if one was seen."""


def proof_of(
    called: Called,
    reference: Reference,
    bounds: Sequence[Bound],
    definition: Definition,
    supplied: Supplied,
) -> Proof:
    """Raises `NoProofError` or `ProofError` if some step is not proved."""
    learning, run, given = called.learning, called.run, reference.admitted(definition)
    sizes, traces = Sizes(called, given), Traces(learning, reference.points, run.rounded)
    sizes.require_exact_coordinates()
    require_no_obstacle(called, reference, traces)
    size, place = sizes.count(traces), sizes.place(traces)
    bound, reaches, enough = sizes.reaching(size, bounds, reference, place)
    limited = definition.calls_polynomial_in
    is_small = [] if limited is None else [sizes.is_polynomial(size, limited, place)]
    induction = Induction(run, given, list(sizes.signs()), traces, reference, supplied)
    safe = [induction.is_safe(learning.learning), induction.is_safe(learning.evaluation).for_all(x)]
    is_drawn = (learning.draws <= size) & (size >= 0)
    drawn = induction.shows(is_drawn, "it draws as many examples as it seems to", called.place)
    expected, words = substitute(reference.hypothesis, {m: size}), f"it returns {reference.words}"
    plain = folded(learning.answer)
    halves = [
        induction.shows(implies(one, other), words, called.place)
        for one, other in ((plain, expected), (expected, plain))
    ]
    answer = define_from(run, "hypothesis", _INPUTS, learning.answer, at=[x])
    """The hypothesis that the learner's code returns on these inputs: the points labelled 1."""
    is_plain = prove(answer(*_INPUTS)(x) == plain, answer.definition)
    computes = prove(implies(given, answer(*_INPUTS)(x) == expected), *halves, is_plain)
    counted = prove(implies(given, size >= 0), drawn)
    learner, is_pac = reference.is_pac(
        definition, enough, answer(*_INPUTS), size, computes, reaches, counted
    )
    return Proof(
        theorem=together(is_pac, _always_returns(called, learner, given, *safe, drawn), *is_small),
        reference=reference,
        bound=bound,
        invariants=induction.invariants(),
        overflows_at=sizes.floats.overflows_at,
    )


def _always_returns(
    called: Called, learner: FormalLearner, given: Term, *facts: Theorem
) -> Theorem:
    """The code ends and raises nothing, and reads only the examples that the definition draws."""
    returns = define_from(called.run, "returns", _INPUTS, called.learning.returns)
    """The learner's code returns without an exception, and so does its hypothesis everywhere."""
    draws = define_from(called.run, "draws", _INPUTS, called.learning.draws)
    """The number of examples that the learner's code draws on these inputs."""
    goal = returns(*_INPUTS) & (draws(*_INPUTS) <= learner.sample_size(n, 1, epsilon, delta))
    definitions = returns.definition, draws.definition, vars(learner.sample_size)["head"]
    return prove(implies(given, goal), *facts, *definitions).for_all(*_INPUTS)
