"""A loop's invariant as its author writes it, and the formula that it stands for.

An invariant is a Python predicate whose parameters name the loop's variables. It may also ask for
`turns` (how many are finished), `done` (the items that a `for` has been through) and `old_NAME`
(a variable when the loop was reached). The variable of `for v in range(n)` is its next value.
"""

import ast
import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from pacspec.logic import INT, Defined, ProofError, Term, Theorem
from pacspec.logic.python import Translation
from pacspec.logic.python.context import Obligation, Repeated, Scope
from pacspec.logic.python.folding import TRUE, constant
from pacspec.logic.python.interpreter import QUERIES
from pacspec.logic.python.loops import Loop
from pacspec.logic.python.objects import known
from pacspec.logic.python.operations import at
from pacspec.logic.python.source import syntax_of
from pacspec.logic.python.values import UNBOUND, Value, whole
from pacspec.logic.terms import substitute

Fact = Theorem | Defined
Ghosts = Mapping[str, "Value | Callable[[Turn], Value]"]
"""Values that the code does not have, and that an invariant may name."""


@dataclass(frozen=True)
class Turn:
    """A loop at the start of an arbitrary turn. `turn[name]` is the value of a variable."""

    run: Translation
    loop: Loop
    ghosts: Ghosts

    def __getitem__(self, name: str) -> Value:
        loop, details = self.loop, self.loop.details
        if details.items and getattr(details.node.target, "id", None) == name:
            return at(details.items, loop.counter)
        found: dict[str, Value | Callable[[Turn], Value]] = {
            "turns": whole(loop.counter),
            **self.ghosts,
        }
        if details.items:
            found["done"] = replace(details.items, kind=list, extents=(loop.counter,))
        found |= {f"old_{each}": value for each, value in loop.before.items()}
        found |= {each: value for each, value in details.outer.items() if value is not UNBOUND}
        found |= loop.during
        if name not in found:
            names = ", ".join(
                sorted(each for each in found if each.isidentifier() and each[:4] != "old_")
            )
            raise ProofError(
                f"{loop.place}: its invariant asks for `{name}`, but it has only {names}"
            )
        value = found[name]
        return value(self) if callable(value) else value

    @property
    def queries(self) -> Term:
        """How many times an oracle has been called."""
        return self.run.term(self.loop.during[QUERIES], INT)

    def next(self, term: Term) -> Term:
        """The same term, at the start of the next turn."""
        return substitute(term, {**self.loop.following, self.loop.counter: self.loop.counter + 1})

    def evaluate(self, function: Callable[..., Any], read: Callable[[Value], Term]) -> Term:
        """What a Python function of the loop's variables returns. No theorem is about its code."""
        if isinstance(function, OnTerms):
            return function.build(self)
        given = {name: self[name] for name in inspect.signature(function).parameters}
        run, scope = self.run, Scope()
        with run.changed(scope=scope, path=TRUE, code={}, assumptions={}, place=self.loop.place):
            term = read(run.call(known(function), **given))
        _refuse_faults(scope)
        return term


def _refuse_faults(scope: Scope) -> None:
    """An invariant needs no obligations, but one that must fail shows a slip in writing it."""
    for part in scope.parts:
        if isinstance(part, Loop):
            raise ProofError(f"{part.place}: write an invariant with all() and any(), not a loop")
        if isinstance(part, Repeated) and constant(part.path):
            _refuse_faults(part.body)
        elif isinstance(part, Obligation) and constant(part.is_safe) is False:
            raise ProofError(f"{part.place}: in an invariant, {part.failure}")


@dataclass(frozen=True)
class OnTerms:
    """An invariant or a measure that is written in the logic, and not in Python."""

    build: Callable[[Turn], Term]

    def __call__(self, turn: Turn) -> Term:
        return self.build(turn)

    @property
    def __name__(self) -> str:
        return self.build.__name__


class Invariant:
    """Predicates that hold at the start of each turn of a loop.

    A `while` loop also needs a `measure`: a whole number that each turn lowers, and that is not
    negative when the loop goes on. `facts` gives the lemmas that Z3 needs for a turn.
    """

    def __init__(
        self,
        *predicates: Callable[..., Any],
        measure: Callable[..., Any] | None = None,
        facts: Callable[[Turn], Iterable[Fact]] = lambda turn: (),
    ) -> None:
        self.predicates, self.measure, self.facts = predicates, measure, facts


Invariants = Mapping[Any, Sequence[Invariant | Callable[..., Any] | None]]
"""For a function, those of its loops in the order of its text, with None where one needs none."""


class ProvedLoop(NamedTuple):
    """A loop, with the formula that each predicate of its invariant stood for in its proof."""

    loop: Loop
    formulas: Mapping[Callable[..., Any], Term]


PROVED_LOOPS: WeakKeyDictionary[Theorem, ProvedLoop] = WeakKeyDictionary()
"""By the theorem that the loop is safe, so that the book can show a proof's invariants."""


def invariant_of(loop: Loop, invariants: Invariants) -> Invariant:
    function, node = loop.details.function, loop.details.node
    loops = (
        each for each in ast.walk(syntax_of(function)) if isinstance(each, ast.For | ast.While)
    )
    number = sum((each.lineno, each.col_offset) < (node.lineno, node.col_offset) for each in loops)
    listed = invariants.get(function, ())
    found = listed[number] if number < len(listed) else None
    return found if isinstance(found, Invariant) else Invariant(*filter(None, [found]))
