"""What a translation keeps besides its values: obligations, steps, and the symbols it defines."""

from __future__ import annotations

import contextlib
import functools
import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from pacspec.logic.formulas import for_all, within
from pacspec.logic.kernel import define
from pacspec.logic.origins import described
from pacspec.logic.python import descriptions
from pacspec.logic.python.folding import (
    FALSE,
    TRUE,
    ZERO,
    conjunction,
    constant,
    either,
    implication,
    plus,
)
from pacspec.logic.python.sequences import total
from pacspec.logic.python.values import (
    NOTHING,
    Family,
    Items,
    Value,
    as_family,
    cases_of,
    first_of,
)
from pacspec.logic.terms import (
    Application,
    Sort,
    Symbol,
    Term,
    Variable,
    are_alike,
    as_term,
    free_variables,
)

EXACT_ARITHMETIC = "arithmetic on floats is exact"


class UndefinedError(Exception):
    """An operation has no meaning on these values: Python may raise, or the subset lacks it."""


@dataclass(frozen=True, eq=False)
class Obligation:
    """Wherever `path` holds, so must `condition`. Otherwise what `failure` says may happen."""

    place: str
    path: Term
    condition: Term
    failure: str

    @property
    def is_safe(self) -> Term:
        return implication(self.path, self.condition)


@dataclass(eq=False)
class Scope:
    """Code that runs once: a whole call, or one turn of a loop or a comprehension."""

    parts: list[Obligation | Repeated] = field(default_factory=list)
    own_steps: int = 0
    """Of its statements and calls, whichever branch they are in."""
    is_safe: Term = TRUE
    """All its obligations hold. This is set when the scope ends."""


@dataclass(eq=False, kw_only=True)
class Repeated:
    """Wherever `path` holds, `body` runs for each `counter` from 0 to `turns` − 1."""

    place: str
    path: Term
    counter: Variable
    turns: Term
    body: Scope

    def in_turn(self, term: Term) -> Term:
        """A term of the body, in the turn `counter`."""
        return term

    @property
    def is_safe(self) -> Term:
        if constant(self.body.is_safe) is True:
            return TRUE
        turn = within(self.counter, self.turns)
        return implication(self.path, for_all(self.counter, turn, self.in_turn(self.body.is_safe)))


class Context:
    """`inputs` are the variables that the whole run depends on."""

    def __init__(self, inputs: Sequence[Variable]) -> None:
        self.inputs, self.place, self.path = list(inputs), descriptions.OUTSIDE_THE_CODE, TRUE
        self.scope = Scope()
        self.nesting: tuple[Variable, ...] = ()
        """The counters of the loops and comprehensions that are running."""
        self.queries: Term = ZERO
        """How many times an oracle has been called."""
        self.may_query = True
        self.may_repeat = False
        """This code may be translated for each of a set's equal members, and run for only one."""
        self._steps: dict[Repeated, Term] = {}
        self.abbreviations: set[Symbol] = set()
        self._newest: Symbol | None = None
        self.code: dict[str, None] = {}
        """The functions that were looked into."""
        self.assumptions: dict[str, None] = {}
        """What the translation takes on trust, in words."""

    def require(self, condition: Term, failure: str) -> None:
        if constant(condition) is not True and constant(self.path) is not False:
            self.scope.parts.append(Obligation(self.place, self.path, condition, failure))

    def inexact(self, term: Term) -> Term:
        """The exact result of an operation on floats, which Python may round."""
        self.assumptions[EXACT_ARITHMETIC] = None
        return term

    @contextlib.contextmanager
    def changed(self, **values: Any) -> Iterator[None]:
        before = {name: vars(self)[name] for name in values}
        vars(self).update(values)
        try:
            yield
        finally:
            vars(self).update(before)

    def under(self, condition: Term) -> contextlib.AbstractContextManager[None]:
        return self.changed(path=conjunction(self.path, condition))

    @contextlib.contextmanager
    def uncounted(self) -> Iterator[None]:
        """Translate what Python does by hashing, and so in no steps. It must need no obligation."""
        with self.changed(scope=(scope := Scope())):
            yield
        is_safe = all(constant(each.is_safe) for each in scope.parts)
        self.require(as_term(is_safe), "these members or keys cannot be compared, in the subset")

    def split(self, operation: Callable[..., Value], *values: Value) -> Value:
        """Apply the operation to each form that the values may have."""
        results = []
        for case in itertools.product(*map(cases_of, values)):
            condition = conjunction(*(each for each, _ in case))
            with self.under(condition):
                try:
                    if constant(condition) is not False:
                        results.append((condition, operation(*(each for _, each in case))))
                except UndefinedError as failure:
                    self.require(FALSE, str(failure))
        return first_of(results)

    @contextlib.contextmanager
    def turn(self, counter: Variable) -> Iterator[Scope]:
        """Translate one arbitrary turn of a loop or a comprehension."""
        with self.changed(scope=Scope(own_steps=1), path=TRUE, nesting=(*self.nesting, counter)):
            yield self.scope
            self.end(self.scope)

    def end(self, scope: Scope) -> Scope:
        formula = conjunction(*(each.is_safe for each in scope.parts))
        scope.is_safe = formula if constant(formula) is not None else self.named("is_safe", formula)
        return scope

    @contextlib.contextmanager
    def each(self, collection: Items | Family, *, may_query: bool = False) -> Iterator[Family]:
        """Translate what is done for an arbitrary element. It yields a family with new places."""
        family = as_family(collection)
        with contextlib.ExitStack() as inside:
            for counter, turns in zip(family.places, family.extents, strict=True):
                inside.enter_context(self._repeated(counter, turns))
            inside.enter_context(self.under(family.guard))
            if not may_query:
                inside.enter_context(self.changed(may_query=False))
            yield family

    @contextlib.contextmanager
    def _repeated(self, counter: Variable, turns: Term) -> Iterator[None]:
        with self.turn(counter) as body:
            yield
        self.scope.parts.append(
            Repeated(place=self.place, path=self.path, counter=counter, turns=turns, body=body)
        )

    def read(self, *values: Value, deeply: bool = False) -> None:
        """Count a step for each element of these collections, and `deeply` for each part of it."""
        for condition, value in (case for each in values for case in cases_of(each)):
            if isinstance(value, Items):
                self.scope.own_steps += len(value.items)
                self.read(*(value.items if deeply else ()), deeply=True)
            elif isinstance(value, Family):
                with self.under(condition), self.each(value) as family:
                    self.read(family.element if deeply else NOTHING, deeply=True)

    def steps(self, scope: Scope) -> Term:
        """An upper bound on the steps that a scope takes."""
        repeated = (each for each in scope.parts if isinstance(each, Repeated))
        sums = (either(x.path, total(self.steps_by_turn(x), x.turns), ZERO) for x in repeated)
        return functools.reduce(plus, sums, as_term(scope.own_steps))

    def steps_by_turn(self, part: Repeated) -> Term:
        if part not in self._steps:
            self._steps[part] = self.named(
                "steps", part.in_turn(self.steps(part.body)), part.counter
            )
            self.describe(self._steps[part], descriptions.of_steps(part.place))
        return self._steps[part]

    def arbitrary(self, sort: Sort) -> Term:
        """A value about which nothing is known, and which may differ in each run and each turn."""
        around = [*self.inputs, *self.nesting]
        symbol = Symbol("arbitrary", tuple(each.sort for each in around), sort)
        return described(symbol, descriptions.of_abbreviation("arbitrary", self.where))(*around)

    @property
    def where(self) -> str:
        """The code that is being translated, in words."""
        return descriptions.code_at(self.place, vars(self).get("frame"))

    def describe(self, term: Term, sentence: str) -> None:
        """Give a better sentence to the abbreviation that `named` has just made, if it made one."""
        if isinstance(term, Application) and term.head is self._newest:
            described(term.head, sentence)
        self._newest = None

    def named(self, name: str, body: Term, *at: Variable) -> Term:
        """An abbreviation for the term or, with `at`, for the function at ↦ body."""
        if at and isinstance(body, Application) and body.head == "apply":
            function, *arguments = body.arguments
            is_of_places = len(arguments) == len(at) and all(map(are_alike, arguments, at))
            if is_of_places and free_variables(function).keys().isdisjoint(at):
                return function
        parameters = [each for each in free_variables(body) if each not in set(at)]
        symbol = define(name, parameters, body, at=at)
        self._newest = described(symbol, descriptions.of_abbreviation(name, self.where))
        self.abbreviations.add(symbol)
        return symbol(*parameters)
