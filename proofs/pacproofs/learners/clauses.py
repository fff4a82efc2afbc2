"""The reduction from 3-CNF to conjunctions: numbering the clauses, and the maps f and g.

Source: Introduction to the PAC Learning Framework, §6.
"""

import functools

from paclearn.conjunctions import literal_at
from paclearn.three_cnf import ClauseValues, clause_number
from pacproofs.machinery.lemmas import lemma, together
from pacspec import Literal
from pacspec.logic import (
    INT,
    Defined,
    Term,
    Theorem,
    all_of,
    any_of,
    define,
    exists,
    extensionality,
    for_all,
    implies,
    lift,
    prove,
    real,
    variables,
    within,
)
from pacspec.logic.classes import cnf, literal, meet, three_cnf, three_cnf_over, triples
from pacspec.logic.terms import substitute
from pacspec.logic.vocabulary import S, c, i, j, k, n, x, y

number, width, rows = variables("number width rows", INT)

COUNT = (2 * n) * (2 * n) * (2 * n)
_PAIR = number // (2 * n)
_DIGITS = _PAIR // (2 * n), _PAIR - 2 * n * (_PAIR // (2 * n)), number - 2 * n * _PAIR

digits = [define(f"digit{place}", [n, number], digit) for place, digit in enumerate(_DIGITS, 1)]
numbered = define("numbered", [n, i, j, k], (i * (2 * n) + j) * (2 * n) + k)
clause = define(
    "clause", [n, number], any_of(*(literal(each(n, number))(x) for each in digits)), at=[x]
)
clauses = define("clauses", [n], clause(n, number), at=[number])

_TRIPLE = all_of(*(within(each, 2 * n) for each in (i, j, k)))
_OF_NUMBER = [each(n, number) for each in digits]
_selected = define("selected", [n, triples], triples(*_OF_NUMBER), at=[number])
_triples_of = define("triples_of", [n, S], S(numbered(n, i, j, k)), at=[i, j, k])


@lemma
def pairs_decode() -> Theorem:
    """Division undoes the numbering of a pair."""
    packed = i * width + j
    return prove(
        implies(
            within(i, rows), within(j, width), (packed // width == i) & within(packed, rows * width)
        )
    )


@lemma
def numbers_split() -> Theorem:
    """A number below rows × width is a row and a place in it."""
    row = number // width
    return prove(
        implies(
            width > 0,
            within(number, rows * width),
            within(row, rows) & within(number - width * row, width),
        )
    )


@lemma
def triples_have_numbers() -> Theorem:
    """Each triple of literals is the digits of a number below (2n)³: decode a pair, twice."""
    packed, pair = numbered(n, i, j, k), i * (2 * n) + j
    last = pairs_decode()(i=pair, j=k, rows=(2 * n) * (2 * n), width=2 * n)
    first = pairs_decode()(rows=2 * n, width=2 * n)
    recovered = (each(n, packed) == digit for each, digit in zip(digits, (i, j, k), strict=True))
    return prove(
        implies(_TRIPLE, all_of(within(packed, COUNT), *recovered)),
        first,
        last,
        numbered.definition,
        *(each.definition(number=packed) for each in digits),
    )


@lemma
def numbers_have_triples() -> Theorem:
    """The digits of a number below (2n)³ are literals, and give the number back."""
    given = (n >= 1) & within(number, COUNT)
    literals = prove(
        implies(given, all_of(*(within(each, 2 * n) for each in _OF_NUMBER))),
        numbers_split()(rows=(2 * n) * (2 * n), width=2 * n),
        numbers_split()(number=_PAIR, rows=2 * n, width=2 * n),
        *(each.definition for each in digits),
    )
    packed = numbered.definition(**dict(zip("ijk", _OF_NUMBER, strict=True)))
    rebuilt = prove(
        numbered(n, *_OF_NUMBER) == number, packed, *(each.definition for each in digits)
    )
    return together(literals, rebuilt)


@lemma
def clauses_unfold() -> Theorem:
    """Feature i is the clause whose literals are the digits of i."""
    values = [substitute(digit, {number: i}) for digit in _DIGITS]
    meaning = any_of(*((x(each // 2) != 0) == (each % 2 == 0) for each in values))
    return prove(
        clauses(n)(i)(x) == meaning,
        clauses,
        clause,
        literal,
        *(each.definition(number=i) for each in digits),
    )


def _agree(selection: Term, chosen: Term) -> Theorem:
    """A 3-CNF is the conjunction of clauses that selects the numbers of its triples."""
    formula, conjunction = cnf(n, chosen), meet(clauses(n), selection, COUNT)
    matches = for_all(number, within(number, COUNT), selection(number) == chosen(*_OF_NUMBER))
    unfolded = (
        cnf.definition(triples=chosen),
        meet.definition(features=clauses(n), S=selection, k=COUNT),
    )
    value = prove(
        clauses(n)(number)(x) == any_of(*(literal(each)(x) for each in _OF_NUMBER)), clauses, clause
    )
    each_clause = prove(
        implies(
            n >= 1,
            matches,
            formula(x),
            within(number, COUNT),
            selection(number),
            clauses(n)(number)(x),
        ),
        unfolded[0],
        value,
        numbers_have_triples(),
    )
    each_triple = prove(
        implies(
            matches,
            conjunction(x),
            _TRIPLE,
            chosen(i, j, k),
            any_of(*(literal(each)(x) for each in (i, j, k))),
        ),
        unfolded[1],
        value(number=numbered(n, i, j, k)),
        triples_have_numbers(),
    )
    pointwise = prove(
        implies(n >= 1, matches, formula(x) == conjunction(x)),
        each_clause.for_all(number),
        each_triple.for_all(i, j, k),
        *unfolded,
    )
    return prove(
        implies(n >= 1, matches, formula == conjunction),
        pointwise.for_all(x),
        extensionality(formula, conjunction),
    )


@lemma
def three_cnf_is_meets() -> Theorem:
    """The class is the conjunctions of the (2n)³ clauses."""
    agree, conjunction = _agree(S, triples), meet(clauses(n), S, COUNT)
    forth = prove(
        implies(n >= 1, cnf(n, triples) == meet(clauses(n), _selected(n, triples), COUNT)),
        agree(S=_selected(n, triples)),
        _selected,
    )
    back = prove(
        implies(n >= 1, cnf(n, _triples_of(n, S)) == conjunction),
        agree(triples=_triples_of(n, S)),
        _triples_of,
        numbers_have_triples().for_all(number),
    )
    member = three_cnf.definition, three_cnf_over.definition
    into = prove(
        implies(n >= 1, three_cnf()(n)(c), exists(S, c == conjunction)),
        forth.for_all(triples),
        *member,
    )
    onto = prove(implies(n >= 1, c == conjunction, three_cnf()(n)(c)), back, *member)
    return prove(
        implies(n >= 1, three_cnf()(n)(c) == exists(S, c == conjunction)), into, onto.for_all(S)
    )


@functools.cache
def _reduction() -> tuple[Defined, Defined, Defined]:
    """`ClauseValues` bit by bit, `clause_number`, and a positive literal's value."""
    return (
        lift("clause_value", [n, x, i], lambda n, x, i: ClauseValues(x, n)[i]),
        lift(
            "clause_number",
            [n, i, j, k],
            lambda n, i, j, k: clause_number((literal_at(i), literal_at(j), literal_at(k)), n),
        ),
        lift("variable", [i, x], lambda i, x: Literal(i)(x)),
    )


@lemma
def reduction_is_faithful() -> Theorem:
    """f is one-one on the n bits, and g(c) labels f(x) as c labels x."""
    value, code, variable = _reduction()
    f = define("f", [n, x], real(value(n, x, i)), at=[i])
    g = define(
        "g",
        [n, triples],
        for_all([i, j, k], _TRIPLE, triples(i, j, k), variable(code(n, i, j, k), x)),
        at=[x],
    )
    packed = numbered(n, i, j, k)
    same_number = prove(code(n, i, j, k) == packed, code.definition, numbered.definition)
    bit = prove(
        implies(n >= 1, (f(n, x)(i) != 0) == clauses(n)(i)(x)),
        f.definition,
        value.definition,
        clauses_unfold(),
    )
    shown = prove(
        implies(
            _TRIPLE, (f(n, x)(packed) != 0) == any_of(*(literal(each)(x) for each in (i, j, k)))
        ),
        bit(i=packed),
        triples_have_numbers(),
        clauses,
        clause,
    )
    read = prove(
        implies(
            _TRIPLE,
            variable(code(n, i, j, k), f(n, x))
            == any_of(*(literal(each)(x) for each in (i, j, k))),
        ),
        shown,
        same_number,
        variable,
    )
    faithful = prove(
        g(n, triples)(f(n, x)) == cnf(n, triples)(x),
        read.for_all(i, j, k),
        g.definition(x=f(n, x)),
        cnf.definition,
    )
    thrice = {"i": 2 * i, "j": 2 * i, "k": 2 * i}
    same_image = for_all(j, within(j, COUNT), f(n, x)(j) == f(n, y)(j))
    one_one = prove(
        implies(same_image, within(i, n), (x(i) != 0) == (y(i) != 0)),
        shown(**thrice),
        shown(**thrice, x=y),
        triples_have_numbers()(**thrice),
        literal,
    )
    return together(one_one, faithful)
