"""What can be read off a theorem: its definitions, code, obligations, scope and premises."""

import functools
from collections.abc import Iterator, Sequence
from typing import Any
from weakref import WeakKeyDictionary

from pacspec.logic import Defined, ProofError, Term, Theorem, Variable, define, prove, show
from pacspec.logic.finite_support import has_finite_support
from pacspec.logic.kernel import NotProvedError
from pacspec.logic.notation import letter, symbols_in
from pacspec.logic.origins import made_for_caller
from pacspec.logic.python import Translation
from pacspec.logic.solver import is_trying_quickly_first
from pacspec.logic.terms import Application, Constant, Quantifier, Symbol, free_variables
from pacspec.logic.vocabulary import CONCEPTS

VACUITY_EFFORT = 30_000
"""Z3's limit on a search for a contradiction. It is small, since most searches find none."""

_ASSUMED: WeakKeyDictionary[Defined, tuple[str, ...]] = WeakKeyDictionary()
_OF_LIFTING = "lifted code is pure and exact, and raises nothing"


def define_from(
    run: Translation,
    name: str,
    parameters: Sequence[Variable],
    body: Term,
    at: Sequence[Variable] = (),
) -> Defined:
    """Name a result of translated code, so that a claim lists that code and its assumptions."""
    symbol = made_for_caller(define(name, parameters, body, at=at, code=run.code))
    _ASSUMED[symbol] = tuple(run.assumptions)
    return symbol


def is_translated(symbol: Symbol) -> bool:
    """Whether `define_from` made it."""
    return symbol in _ASSUMED


def assumptions_of(theorem: Theorem) -> list[str]:
    """What the translations in the theorem's statement take on trust, in words."""
    from_code = (each for each in definitions_in(theorem.formula) if each.code or each in _ASSUMED)
    return list(dict.fromkeys(x for each in from_code for x in _ASSUMED.get(each, [_OF_LIFTING])))


def symbols_behind(*formulas: Term) -> list[Symbol]:
    """The symbols that the formulas mention, directly or through definitions."""
    found = dict.fromkeys(symbol for formula in formulas for symbol in symbols_in(formula))
    for symbol in (waiting := list(found)):
        fresh = [each for each in _mentioned_by(symbol) if each not in found]
        found |= dict.fromkeys(fresh)
        waiting += fresh
    return list(found)


@functools.cache
def _mentioned_by(symbol: Symbol) -> list[Symbol]:
    return symbols_in(symbol.definition.formula) if isinstance(symbol, Defined) else []


def definitions_in(formula: Term) -> list[Defined]:
    """The defined symbols that the formula's meaning depends on."""
    return [symbol for symbol in symbols_behind(formula) if isinstance(symbol, Defined)]


def steps_of(theorem: Theorem) -> list[Theorem]:
    """The theorem and everything that it was derived from."""
    steps, seen = [theorem], {theorem}
    for step in steps:
        fresh = [premise for premise in dict.fromkeys(step.premises) if premise not in seen]
        seen.update(fresh)
        steps.extend(fresh)
    return steps


def obligations_of(theorem: Theorem) -> list[str]:
    """Every SMT-LIB script that the theorem's proof rests on."""
    return list(dict.fromkeys(text for step in steps_of(theorem) for text in step.obligations))


def code_in(theorem: Theorem) -> list[str]:
    """The functions that were run to make the theorem's statement, apart from the proofs' own
    harness.
    """
    names = {name for symbol in definitions_in(theorem.formula) for name in symbol.code}
    return sorted(name for name in names if not name.startswith("pacproofs."))


def scope_of(theorem: Theorem) -> str:
    """The variables that the theorem holds for all values of."""
    formula = theorem.formula
    outer = [each for part in operands(formula, "and") for each in _quantified_in(part)]
    letters = dict.fromkeys(map(letter, [*outer, *free_variables(formula)]))
    parts = (part for part in operands(formula, "and") if "n" in map(letter, _letters_of(part)))
    sizes = {_only_n(part) for part in parts}
    limit = (
        "" if sizes <= {None} else f"n = {min(sizes)}" if len(sizes) == 1 else "all n of each class"
    )
    others = [each for each in letters if each != "n" or not limit]
    support = "D of finite support" if has_finite_support in definitions_in(formula) else ""
    said = limit, f"all {', '.join(others)}" if others else "", support
    return "; ".join(filter(None, said)) or "as stated"


def _quantified_in(formula: Term) -> Sequence[Variable]:
    """The x of "∀x. …" or of "premise → ∀x. …".

    "(∀x. P) → ∀x. Q" has none, as it does not say that P gives Q at each x.
    """
    match formula:
        case Quantifier(True, variables, _):
            return variables
        case Application("=>", (premise, Quantifier(True, variables, _))):
            parts = operands(premise, "and")
            return () if any(isinstance(each, Quantifier) for each in parts) else variables
    return ()


def _letters_of(formula: Term) -> list[Variable]:
    return [*getattr(formula, "variables", ()), *free_variables(formula)]


def _only_n(formula: Term) -> Any:
    """The one n that the formula's premises, or a class in them, allow; or None."""
    for premise in _premises(formula):
        classes = (each for each in definitions_in(premise) if each.result == CONCEPTS)
        bodies = (vars(each.definition.formula)["arguments"][1] for each in classes)
        for part in (part for each in (premise, *bodies) for part in operands(each, "and")):
            match part:
                case Application("=", (Variable("n"), Constant(value))):
                    return value
    return None


def check_not_vacuous(theorem: Theorem) -> None:
    """Fail if Z3 refutes the theorem's premises from their definitions and its last step's facts.

    This catches a contradiction; it does not prove that there is none. Proofs that are tried
    quickly first get only a quick search, since they are also checked without quick tries.
    """
    last = theorem
    while not last.obligations and last.premises:
        last = last.premises[0]
    for premise in _premises(theorem.formula):
        for facts in (last.premises, definitions_in(premise)):
            _require_possible(premise, facts)


def _require_possible(premise: Term, facts: Sequence[Theorem | Defined]) -> None:
    try:
        prove(~premise, *facts, effort=VACUITY_EFFORT, is_a_guess=is_trying_quickly_first())
    except NotProvedError:
        return
    raise ProofError(f"the premises contradict each other: {show(premise)}")


def operands(formula: Term, connective: str) -> list[Term]:
    """The parts that a chain of "and", or of "or", joins."""
    if isinstance(formula, Application) and formula.head == connective:
        return [each for part in formula.arguments for each in operands(part, connective)]
    return [formula]


def _premises(formula: Term, assumed: Term | None = None) -> Iterator[Term]:
    """For each conclusion, all that is assumed on the way to it."""
    for part in operands(formula, "and"):
        match part:
            case Quantifier(True, _, body):
                yield from _premises(body, assumed)
            case Application("=>", (premise, conclusion)):
                both = premise if assumed is None else assumed & premise
                yield from list(_premises(conclusion, both)) or [both]
