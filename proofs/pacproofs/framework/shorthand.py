"""Shorthand that makes proofs short: a function written in place, and induction that generalises.

`prove` and `induct` stand in for the kernel's rules of those names. They only call the kernel, so
nothing here is trusted.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from pacspec.logic import kernel
from pacspec.logic.formulas import for_all, implies
from pacspec.logic.kernel import Defined, ProofError, Theorem, define
from pacspec.logic.notation import SUBSCRIPTS, symbols_in
from pacspec.logic.origins import described
from pacspec.logic.terms import (
    BOOL,
    Application,
    Constant,
    Operand,
    Quantifier,
    Term,
    Variable,
    are_alike,
    as_term,
    free_variables,
    substitute,
)

_IN_PLACE: dict[Defined, Term] = {}
"""Each symbol that `function` has made, with a formula that has the shape of its body."""


def function(bound: Variable | Sequence[Variable], body: Operand) -> Term:
    """The function bound ↦ body, which is a set or an event if the body is a formula.

    The parts of the body that do not mention `bound` become the arguments of a defined symbol,
    and bodies of one shape share it. So writing a function twice gives the same term.
    """
    places = (bound,) if isinstance(bound, Variable) else tuple(bound)
    parts: dict[Variable, Term] = {}
    template = _with_parameters(as_term(body), set(places), parts)
    shape = for_all(places, template == template)
    shape = for_all(list(parts), shape) if parts else shape
    symbol = next((each for each, known in _IN_PLACE.items() if are_alike(known, shape)), None)
    if symbol is None:
        # SMT-LIB names drop a subscript, so an obligation does not depend on what ran before it.
        number = str(len(_IN_PLACE) + 1).translate(SUBSCRIPTS)
        symbol = define(f"function{number}", list(parts), template, at=places)
        _IN_PLACE[symbol] = shape
        kind = "set or event" if template.sort == BOOL else "function"
        described(
            symbol,
            f"A {kind} that a proof writes out where it is used, with no name of its own."
            " Its arguments are the parts of its formula that stay fixed.",
        )
    return symbol(*parts.values())


def _with_parameters(term: Term, bound: set[Variable], parts: dict[Variable, Term]) -> Term:
    """Put a parameter in place of each largest part with no bound letter, and note it in `parts`.

    Numbers stay where they are, so that linear arithmetic stays linear.
    """
    if isinstance(term, Constant):
        return term
    if bound.isdisjoint(free_variables(term)):
        parameter = Variable(f"part_{len(parts) + 1}", term.sort)
        parts[parameter] = term
        return parameter
    if isinstance(term, Quantifier):
        body = _with_parameters(term.body, bound | set(term.variables), parts)
        return Quantifier(term.universal, term.variables, body)
    if isinstance(term, Application):
        arguments = tuple(_with_parameters(each, bound, parts) for each in term.arguments)
        return Application(term.head, arguments)
    return term


def _written_in_place(goal: Term, facts: Sequence[Theorem | Defined]) -> list[Defined]:
    """The symbols made by `function` in the goal and the facts, and in the bodies of those."""
    cited = [each.definition if isinstance(each, Defined) else each for each in facts]
    formulas = [goal, *(each.formula for each in cited if isinstance(each, Theorem))]
    found: list[Defined] = []
    for formula in formulas:
        for symbol in symbols_in(formula):
            if isinstance(symbol, Defined) and symbol in _IN_PLACE and symbol not in found:
                found.append(symbol)
                formulas.append(symbol.definition.formula)
    return found


def prove(goal: Term, *facts: Theorem | Defined, **options: Any) -> Theorem:
    """The kernel's `prove`, which also cites each function that is written in place."""
    return kernel.prove(goal, *facts, *_written_in_place(as_term(goal), facts), **options)


def induct(
    m: Variable,
    goal: Term,
    *facts: Theorem | Defined,
    generalising: Sequence[Variable] = (),
    at: Sequence[Mapping[Variable, Operand]] = (),
) -> Theorem:
    """The kernel's `induct`, which also cites each function that is written in place.

    The step may assume the goal at m for all values of the letters in `generalising`. Or name
    the values that it needs, as in `at=[{k: k - 1}]`: it then assumes the goal at those and as it
    stands, which spares Z3 a quantifier.
    """
    letters = list(dict.fromkeys([*generalising, *(each for values in at for each in values)]))
    if not letters:
        return kernel.induct(m, goal, *facts, *_written_in_place(goal, facts))
    if m in set(letters):
        raise ProofError(f"induction on {m.name} cannot generalise {m.name}")
    free = list(dict.fromkeys([m, *letters, *free_variables(goal)]))
    named = define("induction_goal", free, goal)
    """The statement that an induction proves, as a predicate of its letters."""
    holds, unfolded = named(*free), named.definition
    following, always = substitute(holds, {m: m + 1}), for_all(letters, holds)
    if at:
        cases = [{each: as_term(value, each.sort) for each, value in one.items()} for one in at]
        assumed = [holds, *(substitute(holds, case) for case in cases)]
        meanings = [unfolded, *(unfolded.at(case) for case in cases)]
    else:
        assumed = [always]
        meanings = [kernel.prove(implies(always, goal), unfolded).for_all(*letters)]
    start = prove(implies(m == 0, holds), unfolded, *facts)
    step = prove(implies(m >= 0, *assumed, following), *meanings, unfolded.at({m: m + 1}), *facts)
    step = kernel.prove(implies(m >= 0, always, following), step)
    general = kernel.induct(m, always, start.for_all(*letters), step.for_all(*letters))
    return kernel.prove(implies(m >= 0, goal), general, unfolded)
