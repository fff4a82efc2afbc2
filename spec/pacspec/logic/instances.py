"""Helping a solver to instantiate quantifiers, without changing what a formula means.

∀p. B(p) says the same as ∀p. B(p) ∧ B(t), whatever t is, and ∃p. B(p) the same as ∃p. B(p) ∨ B(t).
So whoever suggests the terms t need not be trusted.
"""

import functools
from collections.abc import Iterable
from typing import NamedTuple, Protocol

from pacspec.logic.formulas import all_of, any_of, for_all, implies
from pacspec.logic.terms import (
    BOOL,
    Application,
    Quantifier,
    Symbol,
    Term,
    free_variables,
    substitute,
)


class Instance(NamedTuple):
    """Values for a quantifier's variables, to be tried wherever a term like `trigger` occurs."""

    values: tuple[Term, ...]
    trigger: Term | None = None
    """Those of its variables that the quantified formula lacks stand for any term."""
    condition: Term | None = None
    """The values are tried only where this holds."""


class Suggest(Protocol):
    def instances(self, quantifier: Quantifier) -> Iterable[Instance]:
        """For a quantifier that the solver must instantiate."""

    def mentions(self, quantifier: Quantifier) -> Iterable[Term]:
        """For one whose witness it names: terms in that witness, which may then be triggers."""


def with_instances(formula: Term, suggest: Suggest, is_asserted: bool = True) -> Term:
    """The formula with its hints. It is equivalent if each new symbol is read as always true."""

    def same(part: Term) -> Term:
        return with_instances(part, suggest, is_asserted)

    def opposite(part: Term) -> Term:
        return with_instances(part, suggest, not is_asserted)

    match formula:
        case Quantifier(universal, variables, body):
            inner = same(body)
            if inner is not body and isinstance(body, Application) and body.head == "=":
                inner = triggered(body.arguments[0], inner) if universal else inner
            if universal != is_asserted:
                terms = suggest.mentions(formula)
                notes = (Symbol("is_noted", (each.sort,), BOOL)(each) for each in terms)
                inner = functools.reduce(
                    lambda rest, note: implies(note, rest) if universal else note & rest,
                    notes,
                    inner,
                )
                return Quantifier(universal, variables, inner)
            instances = (_instance(formula, inner, each) for each in suggest.instances(formula))
            whole = Quantifier(universal, variables, inner)
            return (all_of if universal else any_of)(whole, *instances)
        case Application(str(), _) if formula.sort == BOOL and not formula.has_quantifier:
            return formula
        case Application("and" | "or" as head, parts):
            return Application(head, tuple(map(same, parts)))
        case Application("not", (part,)):
            return ~opposite(part)
        case Application("=>", (premise, conclusion)):
            return implies(opposite(premise), same(conclusion))
        case Application("=", (one, other)) if one.sort == BOOL:
            return same(implies(one, other) & implies(other, one))
        case Application("ite", (condition, then, otherwise)) if then.sort == BOOL:
            return same(implies(condition, then) & (condition | otherwise))
    return formula


def triggered(trigger: Term, formula: Term) -> Term:
    """The formula, under a premise that always holds, and that is written as a solver's pattern."""
    return implies(trigger == trigger, formula)


def _instance(quantifier: Quantifier, body: Term, instance: Instance) -> Term:
    values, trigger = tuple(instance.values), instance.trigger
    if [each.sort for each in values] != [each.sort for each in quantifier.variables]:
        raise TypeError("an instance has a value of the right sort for each variable")
    formula = substitute(body, dict(zip(quantifier.variables, values, strict=True)))
    if (condition := instance.condition) is not None:
        formula = implies(condition, formula) if quantifier.universal else condition & formula
    taken = free_variables(quantifier)
    others = [] if trigger is None else [x for x in free_variables(trigger) if x not in taken]
    if trigger is None or not others:
        return formula
    if quantifier.universal:
        return for_all(others, triggered(trigger, formula))
    return ~for_all(others, triggered(trigger, ~formula))
