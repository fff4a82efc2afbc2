"""The proof kernel: the only code that can make a theorem.

A theorem is a formula that is true for every value of its free variables, given its axioms. The
rules are: axiom; instantiate and generalise; prove by Z3; induction; extensionality; and three
kinds of definition (plain or of a function, by recursion, by choice). A definition makes its
symbol after its body is built, so it cannot mention itself or redefine anything.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from types import FunctionType
from typing import NamedTuple, NoReturn
from weakref import WeakKeyDictionary

from pacspec.logic.formulas import exists, for_all, functions, implies
from pacspec.logic.instances import Suggest, with_instances
from pacspec.logic.smtlib import script
from pacspec.logic.solver import ask_core_of_z3, ask_z3, is_trying_quickly_first, uninterrupted
from pacspec.logic.terms import (
    BOOL,
    INT,
    Operand,
    Symbol,
    Term,
    Variable,
    are_distinct_variables,
    as_term,
    free_variables,
    initialised_once,
    substitute,
)

EFFORT = 1_000_000
"""Z3's limit on one obligation, in its own units of work, so that load cannot fail a proof."""


class ProofError(Exception):
    """A rule did not apply, or Z3 did not confirm a step."""


class NotProvedError(ProofError):
    """Z3 found a model of the facts without the goal, or gave up (and then `model` is None)."""

    def __init__(self, goal: Term, model: str | None, facts: Sequence[Term] = ()) -> None:
        super().__init__("Z3 gave up" if model is None else "the goal does not follow")
        self.goal, self.model, self.facts = goal, model, facts


class _Record(NamedTuple):
    formula: Term
    axioms: frozenset[str]
    premises: tuple[Theorem, ...]
    obligations: tuple[str, ...]


_RECORDS: WeakKeyDictionary[Theorem, _Record] = WeakKeyDictionary()


class Theorem:
    """A handle on a record that only the kernel writes. A copy or a subclass has no record."""

    __slots__ = ("__weakref__",)

    def __init__(self, *_: object) -> None:
        raise ProofError("only the kernel makes theorems")

    def __init_subclass__(cls) -> NoReturn:
        raise ProofError("only the kernel makes theorems")

    @property
    def formula(self) -> Term:
        return _record(self).formula

    @property
    def axioms(self) -> frozenset[str]:
        """The names of the axioms that it rests on."""
        return _record(self).axioms

    @property
    def premises(self) -> tuple[Theorem, ...]:
        """The theorems that its last step used."""
        return _record(self).premises

    @property
    def obligations(self) -> tuple[str, ...]:
        """The SMT-LIB scripts that Z3 found unsatisfiable in its last step."""
        return _record(self).obligations

    def __call__(self, /, **values: Operand) -> Theorem:
        """Instantiate free variables, by name and all at once."""
        free, replacements = free_variables(self.formula), {}
        for name, value in values.items():
            named = [variable for variable in free if variable.name == name]
            if len(named) != 1:
                raise ProofError(f"the theorem has {len(named)} free variables called {name}")
            replacements[named[0]] = value
        return Theorem.at(self, replacements)

    def at(self, values: Mapping[Variable, Operand]) -> Theorem:
        """Instantiate these variables, all at once."""
        terms = {each: as_term(value, each.sort) for each, value in values.items()}
        if not are_distinct_variables(tuple(terms)):
            raise ProofError("only variables can be instantiated")
        for each, term in terms.items():
            if term.sort != each.sort:
                raise ProofError(f"{each.name} has sort {each.sort.name}, not {term.sort.name}")
        return _theorem(substitute(self.formula, terms), [self])

    def for_all(self, *variables: Variable) -> Theorem:
        """Generalise, so that Z3 may instantiate these variables itself."""
        return _theorem(for_all(variables, self.formula), [self])


def _record(theorem: Theorem) -> _Record:
    if type(theorem) is not Theorem or theorem not in _RECORDS:
        hint = "; to cite a lemma, call it" * isinstance(theorem, FunctionType)
        raise ProofError(f"this {type(theorem).__name__} is not a theorem of the kernel{hint}")
    return _RECORDS[theorem]


def _theorem(
    formula: Term,
    premises: Sequence[Theorem] = (),
    obligations: Sequence[str] = (),
    axioms: Iterable[str] = (),
) -> Theorem:
    if formula.sort != BOOL:
        raise ProofError("a theorem is a formula")
    rests_on = frozenset(axioms).union(*(_record(premise).axioms for premise in premises))
    theorem = object.__new__(Theorem)
    _RECORDS[theorem] = _Record(formula, rests_on, tuple(premises), tuple(obligations))
    return theorem


_takes_axioms = True


def axiom(name: str, formula: Term) -> Theorem:
    """Take a formula on trust. Only the file of axioms can, since it ends with `close_axioms`."""
    if not _takes_axioms:
        raise ProofError("every axiom stands in pacspec.logic.axioms")
    return _theorem(formula, axioms=[name])


def close_axioms() -> None:
    global _takes_axioms
    _takes_axioms = False


def prove(
    goal: Term,
    *facts: Theorem | Defined,
    effort: int = EFFORT,
    is_tuned: bool = True,
    suggest: Suggest | None = None,
    search: int = 0,
    seconds: int | None = None,
    is_a_guess: bool = False,
) -> Theorem:
    """Ask Z3 whether the goal follows from the facts. A defined symbol stands for its definition.

    Free variables are fixed but arbitrary, and shared between the facts and the goal. Unless
    `is_tuned`, Z3 does not choose its settings by the problem, which suits proofs about code.
    `suggest` gives instances of each quantifier for it to try, and `search` picks one of
    `solver.SEARCHES`. `seconds` limits its time too, since `effort` does not count all of its work.
    A guess, which may well be wrong, gets only a quick try, and no model if it fails.
    """
    goal, premises = as_term(goal), _premises(facts)
    formulas = [_record(premise).formula for premise in premises]
    text = script([with_instances(x, suggest) if suggest else x for x in (*formulas, ~goal)])
    is_unsatisfiable, model = False, None
    if is_a_guess or is_trying_quickly_first():
        kind = "guess" if is_a_guess else "mathematics" if is_tuned else "code"
        is_unsatisfiable = uninterrupted(functools.partial(ask_core_of_z3, text, effort, kind))
    if not is_unsatisfiable and not is_a_guess:
        full = functools.partial(ask_z3, text, effort, is_tuned, search, seconds)
        is_unsatisfiable, model = uninterrupted(full)
    if not is_unsatisfiable:
        raise NotProvedError(goal, model, formulas)
    return _theorem(goal, premises, [text])


def induct(m: Variable, goal: Term, *facts: Theorem | Defined) -> Theorem:
    """From goal(0), and goal(m) → goal(m + 1) for m ≥ 0, conclude m ≥ 0 → goal(m)."""
    if type(m) is not Variable or m.sort != INT:
        raise ProofError("induction is on an integer variable")
    premises = _premises(facts)
    cases = implies(m == 0, goal), implies(m >= 0, goal, substitute(goal, {m: m + 1}))
    obligations = [text for case in cases for text in prove(case, *premises).obligations]
    return _theorem(implies(m >= 0, goal), premises, obligations)


def extensionality(first: Term, second: Term) -> Theorem:
    """Two functions that agree everywhere are equal."""
    first, second = as_term(first), as_term(second)
    places = [Variable("x", sort) for sort in first.sort.arguments]
    return _theorem(implies(for_all(places, first(*places) == second(*places)), first == second))


def _premises(facts: Iterable[Theorem | Defined]) -> list[Theorem]:
    return [fact.everywhere if isinstance(fact, Defined) else fact for fact in facts]


@initialised_once
@dataclass(frozen=True, eq=False)
class Defined(Symbol):
    """A symbol with the theorem that defines it. `code` names Python that its body came from."""

    code: tuple[str, ...] = ()
    definition: Theorem = field(init=False, repr=False)

    @property
    def everywhere(self) -> Theorem:
        """Its definition, for all values of the parameters."""
        if not hasattr(self, "definition"):
            raise ProofError(f"{self.name} was not defined by the kernel")
        free = free_variables(self.definition.formula)
        return self.definition.for_all(*free) if free else self.definition


def define(
    name: str,
    parameters: Sequence[Variable],
    body: Term,
    *,
    at: Sequence[Variable] = (),
    written: str | None = None,
    code: Iterable[str] = (),
) -> Defined:
    """f(parameters) = body. With `at`, f(parameters) is the function or the set at ↦ body."""
    parameters, at = tuple(parameters), tuple(at)
    _check_closed(name, body, (*parameters, *at))
    result = functions(*(each.sort for each in at), to=body.sort) if at else body.sort
    symbol = Defined(name, tuple(each.sort for each in parameters), result, written, tuple(code))
    left = symbol(*parameters)(*at) if at else symbol(*parameters)
    return _defined_by(symbol, left == body)


def define_by_recursion(
    name: str,
    parameters: Sequence[Variable],
    m: Variable,
    *,
    base: Operand,
    step: Callable[[Symbol], Term],
    written: str | None = None,
) -> Defined:
    """f(parameters, 0) = base, and f(parameters, m + 1) = step(previous) for m ≥ 0.

    `previous(…)` is f(…, m) at any parameters. The step has no way to name f at another index.
    """
    (symbol,) = define_together([name], parameters, m, [base], lambda f: [step(f)], written=written)
    return symbol


def define_together(
    names: Sequence[str],
    parameters: Sequence[Variable],
    m: Variable,
    bases: Sequence[Operand],
    steps: Callable[..., Sequence[Term]],
    *,
    written: str | None = None,
) -> list[Defined]:
    """`define_by_recursion` for several symbols, each of whose steps may use all of them at m."""
    names, parameters, starts = tuple(names), tuple(parameters), tuple(map(as_term, bases))
    sorts, named = tuple(each.sort for each in parameters), list(zip(names, starts, strict=True))
    previous = [Symbol(name, sorts, base.sort) for name, base in named]
    following = tuple(map(as_term, steps(*previous)))
    for (name, base), step in zip(named, following, strict=True):
        _check_closed(name, base, parameters)
        _check_closed(name, step, (*parameters, m))
        if m.sort != INT or step.sort != base.sort:
            raise ProofError(f"{name} must recurse on an integer, and keep the sort of its base")
    symbols = [Defined(name, (*sorts, INT), base.sort, written) for name, base in named]
    at_m: dict[Symbol | str, Callable[..., Term]] = {
        old: lambda *others, new=new: new(*others, m)
        for old, new in zip(previous, symbols, strict=True)
    }
    for symbol, base, step in zip(symbols, starts, following, strict=True):
        then = implies(m >= 0, symbol(*parameters, m + 1) == substitute(step, {}, at_m))
        _defined_by(symbol, (symbol(*parameters, 0) == base) & then)
    return symbols


def choose(name: str, parameters: Sequence[Variable], chosen: Variable, condition: Term) -> Defined:
    """f(parameters) is a value of `chosen` that meets the condition, if any value does."""
    parameters = tuple(parameters)
    _check_closed(name, condition, (*parameters, chosen))
    symbol = Defined(name, tuple(each.sort for each in parameters), chosen.sort)
    met = substitute(condition, {chosen: symbol(*parameters)})
    return _defined_by(symbol, implies(exists(chosen, condition), met))


def _check_closed(name: str, body: Term, parameters: tuple[Variable, ...]) -> None:
    if not are_distinct_variables(parameters):
        raise ProofError(f"the parameters of {name} must be distinct variables")
    if stray := set(free_variables(body)) - set(parameters):
        names = ", ".join(sorted(variable.name for variable in stray))
        raise ProofError(f"the definition of {name} depends on {names}, which it does not take")


def _defined_by(symbol: Defined, formula: Term) -> Defined:
    object.__setattr__(symbol, "definition", _theorem(formula))
    return symbol
