"""Prove a learner, or else check it. The command calls this same function."""

import contextlib
import pkgutil
from collections.abc import Collection, Iterable
from dataclasses import replace
from pathlib import Path

from paccheck.checking.api import Learner, check, check_smallest_cases, required_of
from paccheck.checking.formulas import with_formulas
from paccheck.checking.ranges import ClaimedRanges, Ranges
from paccheck.errors import InputError, quoted
from paccheck.problems import find_problem, is_plain, with_oracle
from paccheck.progress import bar
from paccheck.proving.calling import translate
from paccheck.proving.errors import NoProofError
from paccheck.proving.limits import within_limits
from paccheck.proving.supplied import Supplied
from paccheck.proving.theorem import proof_of
from paccheck.proving.verdicts import Decision
from paccheck.proving.wording import decision_of
from paccheck.sandbox import Shape, split_name
from paccheck.sandbox.adapters import Adapter
from paclearn import Problem
from pacproofs.foundations.references import Reference
from pacproofs.framework.entries import require_second_opinion
from pacproofs.framework.theorems import obligations_of
from pacspec import Access, Definition
from pacspec.logic import ProofError
from pacspec.model.guarantees import Quantity


def prove(
    learner: Learner,
    problem: Problem | str,
    *,
    definition: Definition | str = "final",
    oracle: Access | str | None = None,
    require: Collection[str] = (),
    shape: Shape | None = None,
    adapter: Adapter | str | Path | None = None,
    claims: ClaimedRanges | None = None,
    seed: int = 0,
    invariants: Iterable[str] = (),
    second_solver: bool = False,
    samples: Quantity | None = None,
    advantage: Quantity | None = None,
    mistakes: Quantity | None = None,
) -> Decision:
    """Prove that the learner is PAC for the problem. Where no proof is found, run `check`.

    `invariants` are Python expressions in the variables of one of its loops. With `second_solver`,
    cvc5 must confirm each step too. The other arguments are those of `check`.
    """
    problem = find_problem(problem) if isinstance(problem, str) else problem
    formulas = {"samples": samples, "advantage": advantage, "mistakes": mistakes}
    definition, shape = with_formulas(with_oracle(definition, oracle), formulas), shape or Shape()
    require = [require] if isinstance(require, str) else list(require)
    Ranges.of(definition, claims or {}, problem.concepts.dimension)
    if set(require) - {"proper"}:
        required_of(problem, definition, require)
    decision = seek_proof(
        learner,
        problem,
        definition=definition,
        shape=shape,
        require=require,
        has_adapter=adapter is not None,
        invariants=[invariants] if isinstance(invariants, str) else invariants,
        second_solver=second_solver,
    )
    if decision.proved:
        # The translation is trusted, so see that Python at least does not plainly contradict it.
        verdict = check_smallest_cases(learner, problem, definition, shape, seed)
        if verdict.reason not in ("not-pac", "crashed"):
            return decision
        return Decision(problem=problem.name, definition=definition.name, check=verdict)
    verdict = check(
        learner,
        problem,
        definition=definition,
        require=require,
        shape=shape,
        adapter=adapter,
        claims=claims,
        seed=seed,
    )
    return replace(decision, check=verdict)


def seek_proof(
    learner: Learner,
    problem: Problem,
    *,
    definition: Definition,
    shape: Shape,
    require: Collection[str] = (),
    has_adapter: bool = False,
    invariants: Iterable[str] = (),
    second_solver: bool = False,
) -> Decision:
    """The first half of `prove`, which runs none of the learner's code."""
    supplied, reference = Supplied(invariants), reference_of(problem)
    try:
        if obstacle := obstacle_to(problem, definition, require, has_adapter=has_adapter):
            raise NoProofError(obstacle)
        assert reference
        if isinstance(learner, str | Path) and not (file := split_name(learner)[0]).is_file():
            raise NoProofError(f"there is no file {file}")
        with bar("proof steps tried"), within_limits():
            called = translate(learner, reference.points, shape, problem.bounds[0])
            if called.wants_size and not definition.tells_size:
                raise NoProofError(f"it asks for `size`, which {definition.name} does not tell it")
            proof = proof_of(called, reference, problem.bounds, definition, supplied)
        if second_solver:
            _confirm(obligations_of(proof.theorem))
        decision = decision_of(proof, called, problem, definition)
    except NoProofError as failure:
        decision = Decision(
            problem=problem.name,
            definition=definition.name,
            why_no_proof=failure.reason,
            place=failure.place,
        )
    unused = (f"the invariant `{x}` was not used: {why}" for x, why in supplied.unused.items())
    return replace(decision, notes=[*decision.notes, *unused])


def reference_of(problem: Problem) -> Reference | None:
    """What the problem tells the prover. Raises `InputError` if that is no `Reference`."""
    reference = problem.reference
    if isinstance(reference, str):
        with contextlib.suppress(ImportError, AttributeError, ValueError):
            reference = pkgutil.resolve_name(reference)
    if reference is None or isinstance(reference, Reference):
        return reference
    raise InputError(
        f"the `reference` of {problem.name} must be one such as `BoundedBy(…).reference`, "
        f"and {quoted(reference)} is not"
    )


def obstacle_to(
    problem: Problem, definition: Definition, require: Collection[str], *, has_adapter: bool
) -> str | None:
    """Why no learner at all can be proved in this setting, if that is so."""
    if (reference := reference_of(problem)) is None:
        return f"the class {problem.name} has no `reference` for the prover"
    if not problem.bounds:
        return f"{problem.name} has no `bounds` for a sample size to reach"
    if not reference.may_describe(problem.concepts):
        return f"the `reference` of {problem.name} was written for another class"
    if not is_plain(definition) or type(definition) is not Definition:
        return "only a definition with the oracle EX(c, D) and the usual error can be proved"
    if definition.departures:
        return f"no proof covers a definition with its own `{definition.departures[0]}`"
    if others := [each for each in require if each != "proper"]:
        return f"a proof covers the guarantee and properness, and `{others[0]}` is required too"
    return "a learner that needs an adapter cannot be proved" if has_adapter else None


def _confirm(obligations: Iterable[str]) -> None:
    try:
        require_second_opinion(obligations)
    except ProofError as failure:
        answer = str(failure).partition(" to the obligation")[0]
        raise NoProofError(f"Z3 found a proof, but {answer} to one of its steps") from None
