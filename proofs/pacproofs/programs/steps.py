"""A polynomial that bounds the steps of translated code, found loop by loop."""

from collections.abc import Sequence

from pacproofs.programs.sequences import totals_are_bounded
from pacproofs.programs.solving import definitions_of, unfolded
from pacproofs.programs.verification import QUICK_EFFORT, CodeError, Verification
from pacspec.logic import Term, Theorem, implies, prove, real, within
from pacspec.logic.kernel import NotProvedError
from pacspec.logic.python.context import Repeated, Scope
from pacspec.logic.python.loops import Loop
from pacspec.logic.python.sequences import total, wholes
from pacspec.logic.terms import Constant, Operand
from pacspec.logic.vocabulary import a, b, m


def bound_on_steps(
    verification: Verification, scope: Scope, sizes: Sequence[Operand]
) -> tuple[Term, Theorem]:
    """A sum of products of `sizes`, and the theorem that the scope takes no more steps than that.

    The scope has been shown safe. Each loop gets the first size that bounds its turns, and
    those that plainly bound its items come first.
    """
    run, point = verification.run, verification.inside[scope]
    most, facts = real(scope.own_steps), list[Theorem]()
    for part in scope.parts:
        if isinstance(part, Repeated):
            turns, is_short = _turns(verification, scope, part, sizes)
            each, is_cheap = bound_on_steps(verification, part.body, sizes)
            by_turn, product = run.steps_by_turn(part), turns * each
            cited = (
                [is_cheap.at(part.states), verification.in_each_turn[part]]
                if isinstance(part, Loop)
                else [is_cheap]
            )
            given = point.given & part.path
            in_turn = prove(
                implies(given, within(part.counter, part.turns), by_turn(part.counter) <= each),
                *cited,
                *definitions_of(by_turn),
            )
            signs = prove(
                implies(verification.given, (each >= 0) & (product >= 0)),
                *verification.solver.facts,
            )
            summed = totals_are_bounded().at({wholes: by_turn, m: part.turns, a: turns, b: each})
            all_turns = implies(given, total(by_turn, part.turns) <= product)
            facts += [
                prove(all_turns, in_turn.for_all(part.counter), is_short, signs, summed),
                signs,
            ]
            most += product
    return most, prove(implies(point.given, run.steps(scope) <= most), *facts)


def _turns(
    verification: Verification, scope: Scope, part: Repeated, sizes: Sequence[Operand]
) -> tuple[Term, Theorem]:
    point = verification.inside[scope].assuming(part.path)
    if isinstance(part.turns, Constant):
        return real(part.turns), prove(part.turns >= 0)
    for size in sorted(sizes, key=lambda each: not _plainly_bounds(verification, each, part)):
        most = (
            real(size) + 1 if isinstance(part, Loop) else real(size)
        )  # A last turn finds the end.
        try:
            return most, verification.step(
                point, (part.turns >= 0) & (part.turns <= most), QUICK_EFFORT
            )
        except NotProvedError:
            continue
    raise CodeError(
        f"{part.place}: none of the given sizes is shown to bound the turns of this loop"
    )


def _plainly_bounds(verification: Verification, size: Operand, part: Repeated) -> bool:
    """Z3 answers this at once, while the full question about a wrong size takes all its effort."""
    items = part.details.items if isinstance(part, Loop) else None
    length = unfolded(items.extents[0] if items else part.turns, verification.solver.is_unfolded)
    try:
        prove(implies(verification.given, (length <= 0) | (length <= size)), is_a_guess=True)
    except NotProvedError:
        return False
    return True
