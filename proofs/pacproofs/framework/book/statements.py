"""A formula in the shape of a textbook's statement: its parts, letters, premises and names.

Each rule here keeps the meaning: conjuncts are reordered, a premise moves to the letter that it is
about, a repeated premise is said once, and a long term gets a name. `prose` writes the result.
"""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from pacproofs.framework.book.phrases import phrase_of
from pacproofs.framework.theorems import operands
from pacspec.logic import BOOL, INT, REAL, Term, Variable, all_of, implies, pac
from pacspec.logic.axioms import is_distribution, probability
from pacspec.logic.notation import symbols_in
from pacspec.logic.terms import (
    Application,
    Constant,
    Quantifier,
    Symbol,
    as_term,
    free_variables,
    substitute,
    subterms,
)
from pacspec.logic.vocabulary import DISTRIBUTION, EVENT, POINTS, REGION

LONGEST_LIMIT = 12
"""A limit of more characters is a premise of its own, and does not stand beside its letter."""

LONG_IF_REPEATED, LONG_ARGUMENT = 26, 60
"""A term gets a name from this many characters: half a line on a phone, or more than a line."""

_LETTERS = {
    pac.output.sort: "h g",
    REGION: "A B R",
    DISTRIBUTION: "D Q",
    EVENT: "E F",
    POINTS: "S Z",
    INT: "m k N",
    REAL: "r q u v w",
}
"""The letters that a name takes, by the sort of its term."""


@dataclass(frozen=True, eq=False)
class Chain:
    """a < b ≤ c: each relation, "<" or "<=", holds between its neighbours."""

    terms: tuple[Term, ...]
    relations: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Letter:
    """A quantified letter, with what is asked of it in terms of the letters before it."""

    variable: Variable
    condition: Term | Chain | None = None
    """Its limits, or the set that it lies in."""
    is_distribution: bool = False
    space: Term | None = None
    """A set to which the distribution gives the mass 1."""


@dataclass(frozen=True, eq=False)
class For:
    """For every, or for some, value of the letters. In all of it, each name stands for its term."""

    is_universal: bool
    letters: tuple[Letter, ...]
    body: Statement
    names: tuple[tuple[Variable, Term], ...]


@dataclass(frozen=True, eq=False)
class If:
    premises: tuple[Statement, ...]
    conclusion: Statement


@dataclass(frozen=True, eq=False)
class Joined:
    """Parts joined by "and" or "or", two joined by "=" (if and only if), or one under "not"."""

    connective: str
    parts: tuple[Statement, ...]


Statement: TypeAlias = Term | Chain | For | If | Joined


def closed_statement(formula: Term) -> Statement:
    """What a theorem says: that the formula holds for every value of its free letters."""
    formula = substitute(formula, {})  # No two quantifiers then share a variable.
    free = list(free_variables(formula))
    premises, _ = _premises_of(formula)
    sorts = [each.sort for each in free]
    bare = [each for each in free if _letter(each, [], list(premises)) is None]
    order = [*dict.fromkeys([*sorted(bare, key=lambda each: sorts.index(each.sort)), *free])]
    if isinstance(formula, Quantifier) and formula.universal:
        return _quantified(True, [*order, *formula.variables], formula.body, ())
    return _quantified(True, order, formula, ())


def open_statement(formula: Term, defined: Collection[Symbol] = ()) -> Statement:
    """The formula with its free letters left free. No name hides a `defined` symbol."""
    return _quantified(True, [], substitute(formula, {}), defined)


def is_bit(term: Term) -> bool:
    """Whether a truth value is written as the textbook writes a label: c(x) is 0 or 1."""
    match term:
        case Application("apply", (Variable(name), _)):
            return term.sort == BOOL and not name[:1].isupper()
    return isinstance(term, Variable) and term.sort == BOOL


def key_of(term: Term) -> Hashable:
    """Equal for two terms that are written alike, with the very same variables."""
    match term:
        case Application(head, arguments):
            return head, *map(key_of, arguments)
        case Constant(value):
            return term.sort.name, value
    return id(term)


def width_of(term: Term) -> int:
    """About how many characters the term takes."""
    match term:
        case Application(Symbol(name, written=written), arguments):
            return (2 if written else len(name)) + sum(1 + width_of(each) for each in arguments)
        case Application(_, arguments):
            return len(arguments) - 1 + sum(map(width_of, arguments))
        case Quantifier(_, variables, body):
            return 2 * len(variables) + width_of(body)
    return 1


def _statement(term: Term, defined: Collection[Symbol]) -> Statement:
    match term:
        case Quantifier(is_universal, variables, body):
            return _quantified(is_universal, variables, body, defined)
        case Application("=>", _):
            return _implication(*_premises_of(term), defined)
        case Application("and", _):
            return _conjunction(operands(term, "and"), defined)
        case Application("or", _):
            return Joined("or", tuple(_statement(x, defined) for x in operands(term, "or")))
        case Application("=", sides) if sides[0].sort == BOOL and not all(map(is_bit, sides)):
            return Joined("=", tuple(_statement(each, defined) for each in sides))
        case Application("not", (inner,)):
            if not isinstance(denied := _statement(inner, defined), Term):
                return Joined("not", (denied,))
    return term


def _premises_of(term: Term) -> tuple[list[Term], Term]:
    premises: list[Term] = []
    while isinstance(term, Application) and term.head == "=>":
        premises += operands(term.arguments[0], "and")
        term = term.arguments[1]
    return _distinct(premises), term


def _distinct(terms: Sequence[Term]) -> list[Term]:
    return list({key_of(each): each for each in terms}.values())


def _implication(premises: list[Term], conclusion: Term, defined: Collection[Symbol]) -> Statement:
    then = _statement(conclusion, defined)
    return If(_conjuncts(premises, defined), then) if premises else then


def _conjunction(terms: list[Term], defined: Collection[Symbol]) -> Statement:
    parts = _conjuncts(terms, defined)
    return Joined("and", parts) if len(parts) > 1 else parts[0]


def _conjuncts(terms: list[Term], defined: Collection[Symbol]) -> tuple[Statement, ...]:
    """Inequalities that share a term which is no constant make a chain."""
    parts: list[Statement] = []
    waiting = _distinct(terms)
    while waiting:
        first = waiting.pop(0)
        chain, count = _rising(first), len(waiting)
        for other in list(waiting):
            link = _rising(other)
            if chain and link and (longer := _linked(chain, link) or _linked(link, chain)):
                chain, waiting = longer, [each for each in waiting if each is not other]
        parts.append(chain if chain and len(waiting) < count else _statement(first, defined))
    return tuple(parts)


def _rising(term: Term) -> Chain | None:
    """An inequality, with its smaller side first."""
    match term:
        case Application("<" | "<=" as relation, sides):
            return Chain(sides, (relation,))
        case Application(">" | ">=" as relation, sides):
            return Chain(sides[::-1], (relation.replace(">", "<"),))
        case Application("within", (index, count)):
            return Chain((as_term(0), index, count), ("<=", "<"))
    return None


def _linked(lower: Chain, upper: Chain) -> Chain | None:
    middle = lower.terms[-1]
    if isinstance(middle, Constant) or key_of(middle) != key_of(upper.terms[0]):
        return None
    return Chain(lower.terms + upper.terms[1:], lower.relations + upper.relations)


def _quantified(
    is_universal: bool, variables: Sequence[Variable], body: Term, defined: Collection[Symbol]
) -> Statement:
    if is_universal:
        conditions, conclusion = _premises_of(body)
    else:
        *conditions, conclusion = operands(body, "and")
    letters = tuple(
        _letter(each, variables[place + 1 :], conditions) or Letter(each)
        for place, each in enumerate(variables)
    )
    rest = (implies if is_universal and conditions else all_of)(*conditions, conclusion)
    rest, names = _with_names(rest, variables, defined)
    inner = _statement(rest, defined)
    return For(is_universal, letters, inner, names) if letters or names else inner


def _letter(variable: Variable, later: Sequence[Variable], conditions: list[Term]) -> Letter | None:
    """The letter with the conditions that can stand beside it, which leave the list."""
    unknown = {variable, *later}

    def is_known(term: Term) -> bool:
        return unknown.isdisjoint(free_variables(term))

    def is_limit(term: Term) -> bool:
        return is_known(term) and width_of(term) <= LONGEST_LIMIT

    found: dict[str, tuple[Term, Term]] = {}
    for each in conditions:
        match _rising(each) or each:
            case Chain((low, middle), _) if middle is variable and is_limit(low):
                found.setdefault("lower", (each, low))
            case Chain((middle, high), _) if middle is variable and is_limit(high):
                found.setdefault("upper", (each, high))
            case Chain((_, middle, high), _) if middle is variable and is_known(high):
                found.setdefault("range", (each, high))
            case Application("apply", (members, one)) if one is variable and is_known(members):
                if not is_bit(each):
                    found.setdefault("member", (each, members))
            case Application(head, (one,)) if head is is_distribution and one is variable:
                found.setdefault("distribution", (each, one))
            case Application("=", (Application("apply", (one, space)), Constant(1))):
                if one is variable and is_known(space):
                    found.setdefault("space", (each, space))

    def take(kind: str) -> Term:
        conditions[:] = (each for each in conditions if each is not found[kind][0])
        return found[kind][0]

    if "distribution" in found:
        take("distribution")
        if "space" not in found:
            return Letter(variable, is_distribution=True)
        take("space")
        return Letter(variable, is_distribution=True, space=found["space"][1])
    if "range" not in found and "lower" in found and "upper" in found:
        lower, upper = _rising(take("lower")), _rising(take("upper"))
        return Letter(variable, lower and upper and _linked(lower, upper))
    kind = next((each for each in ("range", "lower", "upper", "member") if each in found), None)
    return Letter(variable, _with_first(variable, take(kind))) if kind else None


def _with_first(variable: Variable, condition: Term) -> Term:
    """An inequality turned so that it begins with the letter."""
    match condition:
        case Application("<" | "<=" | ">" | ">=" as sign, (one, other)) if other is variable:
            return Application(sign.translate(str.maketrans("<>", "><")), (other, one))
    return condition


def _with_names(
    body: Term, variables: Sequence[Variable], defined: Collection[Symbol]
) -> tuple[Term, tuple[tuple[Variable, Term], ...]]:
    """The body with a name for each long term that no quantifier inside it has a hold on."""
    inner = {x for each in subterms(body) if isinstance(each, Quantifier) for x in each.variables}
    taken = {each.name for each in (*inner, *variables, *free_variables(body))}
    names: list[tuple[Variable, Term]] = []

    def is_nameable(term: Term) -> bool:
        hidden = {probability, *defined}.intersection(symbols_in(term))
        return not hidden and inner.isdisjoint(free_variables(term))

    while (term := next(filter(is_nameable, _long_terms(body, names)), None)) is not None:
        usual = _LETTERS.get(term.sort, "F G W").split()
        numbered = (f"{usual[0]}{number}" for number in itertools.count(1))
        name = next(each for each in itertools.chain(usual, numbered) if each not in taken)
        taken.add(name)
        letter, key = Variable(name, term.sort), key_of(term)
        body = _replaced(body, key, letter)
        names = [*((each, _replaced(its, key, letter)) for each, its in names), (letter, term)]
    return body, tuple(names)


def _long_terms(body: Term, names: list[tuple[Variable, Term]]) -> Iterator[Term]:
    """The terms that deserve a name: first those that are said in words, and then the longest."""
    inside = (x for _, each in names if isinstance(each, Application) for x in each.arguments)
    calls = list(_calls_in([body, *inside], set()))
    terms = [each for each in calls if each.sort != BOOL and each.arguments]
    yield from (each for each in terms if phrase_of(each))
    laws = {id(each.arguments[0]) for each in calls if each.head is probability}
    yield from (each for each in terms if id(each) in laws)  # It would be a subscript of Pr.
    terms = [each for each in terms if width_of(each) >= LONG_IF_REPEATED and not _is_sign(each)]
    counts = Counter(map(key_of, terms))
    arguments = {id(x) for each in calls if isinstance(each.head, Symbol) for x in each.arguments}
    for each in sorted(terms, key=width_of, reverse=True):
        if counts[key_of(each)] > 1 or (id(each) in arguments and width_of(each) >= LONG_ARGUMENT):
            yield each


def _calls_in(terms: Sequence[Term], said: set[Hashable]) -> Iterator[Application]:
    """A term that is said in words gets a name, so what is inside it is met only once."""
    for term in terms:
        if isinstance(term, Quantifier):
            yield from _calls_in([term.body], said)
        elif isinstance(term, Application):
            if term.sort != BOOL and phrase_of(term):
                if key_of(term) in said:
                    continue
                said.add(key_of(term))
            yield term
            yield from _calls_in(term.arguments, said)


def _is_sign(term: Application) -> bool:
    """An event such as err(h) ≤ ε is what a reader looks for, so it is never hidden."""
    return term.sort == EVENT and isinstance(term.head, Symbol) and bool(term.head.written)


def _replaced(term: Term, key: Hashable, letter: Variable) -> Term:
    match term:
        case Quantifier(is_universal, variables, body):
            return Quantifier(is_universal, variables, _replaced(body, key, letter))
        case Application(head, arguments):
            if term.sort == letter.sort and key_of(term) == key:
                return letter
            return Application(head, tuple(_replaced(each, key, letter) for each in arguments))
    return term
