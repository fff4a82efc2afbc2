"""Shorthand for building terms."""

import functools
import operator
from collections.abc import Sequence

from pacspec.logic.terms import REAL, Operand, Quantifier, Sort, Term, Variable, as_term, operate


def variables(names: str, sort: Sort) -> list[Variable]:
    """A new variable for each word of `names`."""
    return [Variable(name, sort) for name in names.split()]


def functions(*arguments: Sort, to: Sort) -> Sort:
    """The sort of all functions from `arguments` to `to`."""
    return Sort(f"({' × '.join(each.name for each in arguments)} → {to.name})", arguments, to)


def all_of(*formulas: Operand) -> Term:
    """p ∧ q ∧ …, for one formula or more."""
    return functools.reduce(operator.and_, map(as_term, formulas))


def any_of(*formulas: Operand) -> Term:
    """p ∨ q ∨ …, for one formula or more."""
    return functools.reduce(operator.or_, map(as_term, formulas))


def implies(*formulas: Operand) -> Term:
    """`implies(p, q, r)` is p ∧ q → r."""
    return operate("=>", all_of(*formulas[:-1]), formulas[-1])


def choice(condition: Operand, then: Operand, otherwise: Operand) -> Term:
    """If, then, else."""
    return operate("ite", condition, then, otherwise)


def within(index: Operand, count: Operand) -> Term:
    """0 ≤ index < count."""
    return operate("within", index, count)


def real(number: Operand) -> Term:
    return as_term(number, REAL)


def for_all(bound: Variable | Sequence[Variable], *formulas: Term) -> Term:
    """`for_all(x, p, q)` is ∀x. p → q."""
    body = implies(*formulas) if len(formulas) > 1 else formulas[0]
    return Quantifier(True, (bound,) if isinstance(bound, Variable) else tuple(bound), body)


def exists(bound: Variable | Sequence[Variable], *formulas: Term) -> Term:
    """`exists(x, p, q)` is ∃x. p ∧ q."""
    names = (bound,) if isinstance(bound, Variable) else tuple(bound)
    return Quantifier(False, names, all_of(*formulas))
