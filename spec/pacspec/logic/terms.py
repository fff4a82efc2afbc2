"""The language of the proofs: sorted first-order terms over the integers and the reals.

A function sort stands for all functions between its sorts, so sets, distributions and learners are
values that a formula can quantify over. Variables and symbols are told apart by identity, never
by name, and a term that is not well sorted cannot be built.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, ClassVar, NoReturn, TypeAlias, TypeVar

from pacspec.logic.origins import made_for_caller

Made = TypeVar("Made")


_CANNOT_CHANGE = "sorts, terms and symbols cannot be changed"

_NOT_YET_DECLARED = {"Sort", "Term", "Variable", "Constant", "Application", "Quantifier"}
_NOT_YET_DECLARED |= {"Symbol", "Defined"}


class _Sealed:
    """The kernel relies on these classes' operators and equality, so nobody may override them."""

    def __init_subclass__(cls) -> None:
        if cls.__name__ not in _NOT_YET_DECLARED:
            raise TypeError("sorts, terms and symbols cannot be subclassed")
        _NOT_YET_DECLARED.remove(cls.__name__)


def initialised_once(cls: type[Made]) -> type[Made]:
    """Keep a frozen dataclass from being changed by a second call of its `__init__`."""
    initialise = cls.__init__

    @functools.wraps(initialise)
    def once(self: Made, *arguments: Any, **options: Any) -> None:
        if vars(self):
            raise TypeError(_CANNOT_CHANGE)
        initialise(self, *arguments, **options)

    cls.__init__ = once  # type: ignore[method-assign, assignment]
    return cls


def _require(kind: type, *values: object) -> None:
    """Refuse a look-alike, which could change later or be written as something else."""
    for value in values:
        if not (type(value) is str if kind is str else issubclass(type(value), kind)):
            raise TypeError(f"{value!r} is not a {kind.__name__.lower()}")


@dataclass(frozen=True, eq=False, init=False)
class Sort(_Sealed):
    """A non-empty set of values. With a `result`, it is the functions from `arguments` to that.

    Two sorts that are made of the same parts are one object.
    """

    name: str
    arguments: tuple[Sort, ...]
    result: Sort | None

    def __new__(cls, name: str, arguments: Iterable[Sort] = (), result: Sort | None = None) -> Sort:
        arguments = tuple(arguments)
        _require(str, name)
        _require(Sort, *arguments, *([] if result is None else [result]))
        sort = object.__new__(cls)
        vars(sort).update(name=name, arguments=arguments, result=result)
        return _SORTS.setdefault((name, arguments, result), sort)

    def __reduce__(self) -> tuple[type[Sort], tuple[object, ...]]:
        return Sort, (self.name, self.arguments, self.result)


_SORTS: dict[tuple[object, ...], Sort] = {}

BOOL, INT, REAL = Sort("Bool"), Sort("Int"), Sort("Real")

Operand: TypeAlias = "Term | bool | int | Fraction"


def _operator(name: str, *, flipped: bool = False) -> Callable[[Term, Operand], Term]:
    return lambda one, other: operate(name, *((other, one) if flipped else (one, other)))


def _refusal(message: str) -> Callable[..., NoReturn]:
    def refuse(*_: object) -> NoReturn:
        raise TypeError(message)

    return refuse


class Term(_Sealed):
    """An expression or a formula. Python's operators build larger ones; `&`, `|`, `~` are logic."""

    sort: Sort
    has_quantifier: ClassVar[bool] = False
    _free: ClassVar[Mapping[Variable, None] | None] = None
    """Its free variables, once `_free_in` has found them."""

    __add__, __radd__ = _operator("+"), _operator("+", flipped=True)
    __sub__, __rsub__ = _operator("-"), _operator("-", flipped=True)
    __mul__, __rmul__ = _operator("*"), _operator("*", flipped=True)
    __truediv__, __rtruediv__ = _operator("/"), _operator("/", flipped=True)
    __floordiv__, __mod__ = _operator("div"), _operator("mod")
    __lt__, __le__, __gt__, __ge__ = map(_operator, ("<", "<=", ">", ">="))
    __and__, __or__ = _operator("and"), _operator("or")
    __hash__ = object.__hash__

    def __eq__(self, other: Operand) -> Term:  # type: ignore[override]
        return operate("=", self, other)

    def __ne__(self, other: Operand) -> Term:  # type: ignore[override]
        return ~(self == other)

    def __neg__(self) -> Term:
        return operate("-", self)

    def __pow__(self, exponent: int) -> Term:
        if type(exponent) is not int or exponent < 0:
            raise TypeError("a term's exponent is a constant int of at least 0")
        factors = [self] * exponent or [as_term(1, self.sort)]
        return functools.reduce(lambda product, factor: product * factor, factors)

    def __invert__(self) -> Term:
        return operate("not", self)

    def __call__(self, *arguments: Operand) -> Term:
        return Application("apply", (self, *_cast_all(arguments, self.sort.arguments)))

    __bool__ = _refusal(
        "a formula has no Python truth value: write &, |, ~ and choice for and, or, not and if,"
        " and (a <= b) & (b < c) for a <= b < c"
    )
    __getitem__ = _refusal("a term is called, not indexed: write x(i) for x[i]")
    __contains__ = _refusal("a set is called to test membership: write S(i) for `i in S`")
    __iter__ = __index__ = _refusal(
        "Python cannot loop over a term: use for_all, exists or define_by_recursion"
    )


@initialised_once
@dataclass(frozen=True, eq=False)
class Variable(Term):
    name: str
    sort: Sort

    def __post_init__(self) -> None:
        _require(str, self.name)
        _require(Sort, self.sort)


@initialised_once
@dataclass(frozen=True, eq=False)
class Constant(Term):
    """A truth value, an integer or a fraction."""

    value: bool | int | Fraction

    def __post_init__(self) -> None:
        sorts = {bool: BOOL, int: INT, Fraction: REAL}
        if type(self.value) not in sorts:
            raise TypeError(
                f"the {type(self.value).__name__} {self.value!r} is not a term: numbers are int or"
                " Fraction, and letters come from pacspec.logic.vocabulary"
            )
        object.__setattr__(self, "sort", sorts[type(self.value)])


@initialised_once
@dataclass(frozen=True, eq=False)
class Symbol(_Sealed):
    """A function about which nothing is known but what axioms or its definition say.

    `written` is a template such as "|{0}|" for its notation.
    """

    name: str
    arguments: tuple[Sort, ...]
    result: Sort
    written: str | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "arguments", tuple(self.arguments))
        _require(str, self.name)
        _require(Sort, *self.arguments, self.result)
        made_for_caller(self)

    def __call__(self, *arguments: Operand) -> Term:
        return Application(self, _cast_all(arguments, self.arguments))


@dataclass(frozen=True, eq=False, init=False)
class Application(Term):
    """A symbol or a built-in operator, with its arguments."""

    head: Symbol | str
    arguments: tuple[Term, ...]

    def __init__(self, head: Symbol | str, arguments: Iterable[Term]) -> None:
        """Written by hand, since a proof spends much of its time here."""
        fields, arguments, has_quantifier = vars(self), tuple(arguments), False
        if fields:
            raise TypeError(_CANNOT_CHANGE)
        for argument in arguments:
            if type(argument) not in _KINDS_OF_TERM:
                raise TypeError(f"{argument!r} is not a term")
            has_quantifier |= argument.has_quantifier
        sorts = tuple([argument.sort for argument in arguments])
        if isinstance(head, str):
            _require(str, head)
            result = _result_sort(head, sorts)
        else:
            _require(Symbol, head)
            result = head.result if sorts == head.arguments else None
        if result is None:
            raise TypeError(_misuse(head, sorts))
        fields.update(head=head, arguments=arguments, sort=result, has_quantifier=has_quantifier)


@initialised_once
@dataclass(frozen=True, eq=False)
class Quantifier(Term):
    universal: bool
    variables: tuple[Variable, ...]
    body: Term
    sort: Sort = field(default=BOOL, init=False)
    has_quantifier: ClassVar[bool] = True

    def __post_init__(self) -> None:
        object.__setattr__(self, "universal", bool(self.universal))
        object.__setattr__(self, "variables", tuple(self.variables))
        if not self.variables or not are_distinct_variables(self.variables):
            raise TypeError("a quantifier binds distinct variables")
        _require(Term, self.body)
        if self.body.sort != BOOL:
            raise TypeError("a quantifier's body is a formula")


_KINDS_OF_TERM = frozenset({Variable, Constant, Application, Quantifier})


@functools.cache
def _result_sort(head: str, sorts: tuple[Sort, ...]) -> Sort | None:
    numbers = sorts in ((INT, INT), (REAL, REAL))
    match head, sorts:
        case "apply", (function, *arguments) if tuple(arguments) == function.arguments:
            return function.result
        case "ite", (condition, first, second) if condition == BOOL and first == second:
            return first
        case "=", (first, second) if first == second:
            return BOOL
        case ("and" | "or" | "=>", (_, _)) | ("not", (_,)) if set(sorts) == {BOOL}:
            return BOOL
        case "<" | "<=" | ">" | ">=", _ if numbers:
            return BOOL
        case "+" | "-" | "*", _ if numbers:
            return sorts[0]
        case "-", (only,) if only in (INT, REAL):
            return only
    return _RESULT_SORTS.get((head, sorts))


_RESULT_SORTS: dict[tuple[str, tuple[Sort, ...]], Sort] = {
    ("/", (REAL, REAL)): REAL,
    ("div", (INT, INT)): INT,
    ("mod", (INT, INT)): INT,
    ("to_real", (INT,)): REAL,
    ("to_int", (REAL,)): INT,
    ("within", (INT, INT)): BOOL,
}


def _misuse(head: Symbol | str, sorts: tuple[Sort, ...]) -> str:
    if isinstance(head, Symbol):
        return f"{head.name} does not apply to {_listed(sorts)}: it takes {_listed(head.arguments)}"
    fault = f"{head} does not apply to {_listed(sorts)}"
    if head == "apply" or not {INT, REAL} & set(sorts):
        return fault
    if head in ("and", "or", "not", "=>"):
        return f"{fault}: compare a number, in brackets, as in label & (x(i) != 0)"
    if BOOL in sorts and head != "ite":
        return f"{fault}: a formula p is no number, so write p for p == 1, or choice(p, 1, 0)"
    return fault


def _listed(sorts: tuple[Sort, ...]) -> str:
    return f"({', '.join(each.name for each in sorts)})"


def as_term(value: Operand, sort: Sort | None = None) -> Term:
    """A Python value as a term. An integer becomes a real where `sort` asks for one."""
    term: Term = value if type(value) in _KINDS_OF_TERM else Constant(value)  # type: ignore[assignment, arg-type]
    if sort is not REAL or term.sort is not INT:
        return term
    if isinstance(term, Constant):
        return Constant(Fraction(term.value))
    return Application("to_real", (term,))


def _cast_all(values: tuple[Operand, ...], sorts: tuple[Sort, ...]) -> tuple[Term, ...]:
    if len(values) != len(sorts):
        raise TypeError(f"expected {len(sorts)} arguments {_listed(sorts)}, and got {len(values)}")
    return tuple(map(as_term, values, sorts))


def operate(name: str, *operands: Operand) -> Term:
    """A built-in operator of SMT-LIB, or `within`. Mixed arithmetic is done in the reals."""
    terms = [as_term(operand) for operand in operands]
    if name == "/" or REAL in [term.sort for term in terms]:
        terms = [as_term(term, REAL) for term in terms]
    return Application(name, terms)


def are_distinct_variables(terms: tuple[Term, ...]) -> bool:
    return all(type(term) is Variable for term in terms) and len(set(terms)) == len(terms)


def subterms(term: Term) -> Iterator[Term]:
    """The term and all that is inside it, from left to right."""
    waiting = [term]
    while waiting:
        yield (term := waiting.pop())
        if isinstance(term, Application):
            waiting += term.arguments[::-1]
        elif isinstance(term, Quantifier):
            waiting.append(term.body)


def free_variables(term: Term) -> dict[Variable, None]:
    """An ordered set: the variables that no quantifier binds, as they first appear."""
    return dict(_free_in(term))


def _free_in(term: Term) -> Mapping[Variable, None]:
    """A term cannot change, so it keeps the answer."""
    if term._free is not None:
        return term._free
    free: dict[Variable, None] = {term: None} if isinstance(term, Variable) else {}
    if isinstance(term, Application):
        for argument in term.arguments:
            free |= _free_in(argument)
    elif isinstance(term, Quantifier):
        free |= _free_in(term.body)
        for variable in term.variables:
            free.pop(variable, None)
    vars(term)["_free"] = free
    return free


def are_alike(first: Term, second: Term) -> bool:
    """Whether two terms are written the same, apart from the names of bound variables."""
    match first, second:
        case _ if first is second:
            return True
        case Application(head, ours), Application(other, theirs):
            return head == other and len(ours) == len(theirs) and all(map(are_alike, ours, theirs))
        case Constant(one), Constant(two):
            return first.sort == second.sort and one == two
        case Quantifier(universal, ours, body), Quantifier(also, theirs, inner):
            if universal == also and [v.sort for v in ours] == [v.sort for v in theirs]:
                fresh = [Variable(each.name, each.sort) for each in ours]
                return are_alike(
                    substitute(body, dict(zip(ours, fresh, strict=True))),
                    substitute(inner, dict(zip(theirs, fresh, strict=True))),
                )
    return False


def substitute(
    term: Term,
    values: Mapping[Variable, Term],
    calls: Mapping[Symbol | str, Callable[..., Term]] | None = None,
) -> Term:
    """Replace free variables, and calls of symbols. Every binder is renamed, so none captures."""
    if not (calls or term.has_quantifier) and _free_in(term).keys().isdisjoint(values.keys()):
        return term
    if isinstance(term, Application):
        arguments = [substitute(argument, values, calls) for argument in term.arguments]
        if calls and term.head in calls:
            return calls[term.head](*arguments)
        return Application(term.head, arguments)
    if isinstance(term, Quantifier):
        fresh = {variable: Variable(variable.name, variable.sort) for variable in term.variables}
        body = substitute(term.body, {**values, **fresh}, calls)
        return Quantifier(term.universal, tuple(fresh.values()), body)
    return values.get(term, term) if isinstance(term, Variable) else term
