"""Graphs, samples and formulas in the form that Python has them, with terms for their parts.

A variable of the sort `Object` is any Python object. Nothing is known of the functions that read
its parts, so a theorem holds whatever they give. A set is listed in any order, with any repeats.
"""

from dataclasses import dataclass

from paclearn.colouring import Graph
from pacproofs.hardness.reduction import LABELS, POINTS, SIZE, colouring, edges, head, tail
from pacspec import DNF, Conjunction, Example, Literal
from pacspec.logic import (
    BOOL,
    INT,
    Term,
    Theorem,
    all_of,
    define,
    exists,
    for_all,
    variables,
    within,
)
from pacspec.logic.python.learners import number
from pacspec.logic.python.values import NONE, Items, Known, Value, merged, sequence, whole
from pacspec.logic.terms import Sort, Symbol
from pacspec.logic.vocabulary import j, k, n, x

OBJECT = Sort("Object")
(formula,) = variables("formula", OBJECT)

_is_none = Symbol("is_none", (OBJECT,), BOOL)
"""A Python object is `None`. Nothing else is known of this test, so a theorem holds whatever it
gives.
"""

_has_class_dnf = Symbol("has_class_dnf", (OBJECT,), BOOL)
"""A Python object has the class `DNF`. Nothing else is known of this test, so a theorem holds
whatever it gives.
"""

term_count = Symbol("term_count", (OBJECT,), INT)
"""The number of terms in a listing of a Python `DNF`. Nothing else is known of it, so a theorem
holds whatever it is.
"""

_is_conjunction = Symbol("term_is_a_conjunction", (OBJECT, INT), BOOL)
"""Term j of a Python `DNF` has the class `Conjunction`. Nothing else is known of this test, so a
theorem holds whatever it gives.
"""

literal_count = Symbol("literal_count", (OBJECT, INT), INT)
"""The number of literals in a listing of term j of a Python `DNF`. Nothing else is known of it, so
a theorem holds whatever it is.
"""

_is_literal = Symbol("part_is_a_literal", (OBJECT, INT, INT), BOOL)
"""Part k of term j of a Python `DNF` has the class `Literal`. Nothing else is known of this test,
so a theorem holds whatever it gives.
"""

_index = Symbol("literal_index", (OBJECT, INT, INT), INT)
"""The variable that literal k of term j of a Python `DNF` tests. Nothing else is known of it, so a
theorem holds whatever it is.
"""

_positive = Symbol("literal_is_positive", (OBJECT, INT, INT), BOOL)
"""Literal k of term j of a Python `DNF` is not negated. Nothing else is known of this test, so a
theorem holds whatever it gives.
"""

_IS_TERM, _IS_LITERAL = within(j, term_count(formula)), within(k, literal_count(formula, j))

_SOMETHING_ELSE = Known(object())
"""An object of another class. Code may ask for its class, and may do nothing else with it."""


@dataclass(frozen=True)
class _Stranger:
    """A member of a set that is of another class. It has no attribute, and cannot be called."""


_STRANGER = Items(_Stranger, ())

is_dnf_instance = define(
    "is_dnf_instance",
    [formula],
    all_of(
        _has_class_dnf(formula),
        term_count(formula) >= 0,
        for_all(j, literal_count(formula, j) >= 0),
    ),
)
"""A Python object is a `DNF`, whatever it holds."""

is_dnf = define(
    "is_dnf",
    [formula],
    all_of(
        is_dnf_instance(formula),
        for_all(j, _IS_TERM, _is_conjunction(formula, j)),
        for_all([j, k], _IS_TERM, _IS_LITERAL, _is_literal(formula, j, k)),
    ),
)
"""A Python object is a `DNF` of `Conjunction`s of `Literal`s: any number of them, over any
variables.
"""

is_over = define(
    "is_over",
    [formula, n],
    for_all([j, k], _IS_TERM, _IS_LITERAL, within(_index(formula, j, k), n)),
)
"""Every literal of a Python `DNF` tests one of the first n variables."""

is_three_term_dnf = define(
    "is_three_term_dnf",
    [formula, n],
    all_of(is_dnf(formula), term_count(formula) <= 3, is_over(formula, n)),
)
"""A Python object is a `DNF` of at most three conjunctions of literals, over the first n
variables.
"""

term_of = define(
    "term_of",
    [formula, j],
    for_all(k, _IS_LITERAL, (x(_index(formula, j, k)) != 0) == _positive(formula, j, k)),
    at=[x],
)
"""The points at which each literal of term j of a Python `DNF` holds."""

meaning = define("meaning", [formula], exists(j, _IS_TERM, term_of(formula, j)(x)), at=[x])
"""The concept that a Python `DNF` stands for: the points at which one of its terms holds."""


def shape_of(source: Term) -> list[Theorem]:
    """The definitions that make this object a DNF of at most three terms over n variables."""
    symbols = is_three_term_dnf, is_dnf, is_dnf_instance, is_over
    return [each.definition(formula=source) for each in symbols]


def any_value(source: Term) -> Value:
    """The object as code sees it: a `DNF` of any objects, or None, or something else."""

    def term(j: Term) -> Value:
        def part(k: Term) -> Value:
            fields = whole(_index(source, j, k)), whole(_positive(source, j, k))
            return merged(_is_literal(source, j, k), Items(Literal, fields), _STRANGER)

        parts = sequence(frozenset, literal_count(source, j), part)
        return merged(_is_conjunction(source, j), Items(Conjunction, (parts,)), _STRANGER)

    terms = sequence(frozenset, term_count(source), term)
    other = merged(_is_none(source), NONE, _SOMETHING_ELSE)
    return merged(is_dnf_instance(source), Items(DNF, (terms,)), other)


def graph_value() -> Value:
    """A `Graph`. Its edges may come in any order, and may be loops or repeats."""
    pairs = sequence(tuple, edges, lambda e: Items(tuple, (whole(head(e)), whole(tail(e)))))
    return Items(Graph, (whole(n), pairs))


def colouring_value(length: Term) -> Value:
    """A tuple of colours, which may be any integers."""
    return sequence(tuple, length, lambda i: whole(colouring(i)))


def sample_value() -> Value:
    """The textbook's sample of the graph, as a list of `Example`s."""

    def example(j: Term) -> Value:
        point = sequence(tuple, n, lambda k: number(POINTS(j)(k)))
        return Items(Example, (point, whole(LABELS(j))))

    return sequence(list, SIZE, example)
