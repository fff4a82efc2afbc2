"""Numbering the (2n)³ clauses, so that a 3-CNF is a conjunction of numbered features.

Source: Introduction to the PAC Learning Framework, §6.
"""

from pacproofs.framework.lemmas import equal_sets, lemma, together
from pacspec.logic.classes import cnf, literal, meet, three_cnf, three_cnf_over, triples
from pacspec.logic.formulas import all_of, any_of, exists, for_all, implies, variables, within
from pacspec.logic.kernel import Theorem, define, prove
from pacspec.logic.symbolic import quotient, remainder
from pacspec.logic.terms import INT, Term, substitute
from pacspec.logic.vocabulary import S, c, i, j, k, n, x

number, width, rows = variables("number width rows", INT)

COUNT = (2 * n) * (2 * n) * (2 * n)
_PAIR = quotient(number, 2 * n)
_DIGITS = quotient(_PAIR, 2 * n), remainder(_PAIR, 2 * n), remainder(number, 2 * n)

digits = [define(f"digit{place}", [n, number], digit) for place, digit in enumerate(_DIGITS, 1)]
"""One of the three digits of a clause's number in base 2n, which is the number of one of its
literals. The first digit is the most significant.
"""

numbered = define("numbered", [n, i, j, k], (i * (2 * n) + j) * (2 * n) + k)
"""The number of the clause of the three literals i, j and k over n variables: the number with those
three digits in base 2n.
"""

clause = define(
    "clause", [n, number], any_of(*(literal(each(n, number))(x) for each in digits)), at=[x]
)
"""The clause with a given number, over n variables: the disjunction of the literals that are its
three digits in base 2n.
"""

clauses = define("clauses", [n], clause(n, number), at=[number])
"""The list of the (2n)³ clauses of three literals over n variables, by their numbers."""

IS_TRIPLE = all_of(*(within(each, 2 * n) for each in (i, j, k)))
_OF_NUMBER = [each(n, number) for each in digits]
_selected = define("selected", [n, triples], triples(*_OF_NUMBER), at=[number])
"""The numbers of the clauses whose triples of literals are in a given set."""

_triples_of = define("triples_of", [n, S], S(numbered(n, i, j, k)), at=[i, j, k])
"""The triples of literals whose clauses have their numbers in the set S."""


@lemma
def division_with_remainder() -> Theorem:
    """An integer is its quotient by a positive width times that width, plus a remainder that is at
    least 0 and below the width.
    """
    row, place = quotient(number, width), remainder(number, width)
    return prove(
        implies(width > 0, (number == row * width + place) & within(place, width)),
        quotient.definition(i=number, j=width),
        remainder.definition(i=number, j=width),
    )


@lemma
def pairs_decode() -> Theorem:
    """For i below a number of rows and j below a width, i·width + j is below rows × width, and
    division with remainder by the width recovers i and j.
    """
    packed = i * width + j
    row, place = quotient(packed, width), remainder(packed, width)
    unique = prove(
        implies(within(j, width), within(number, width), packed == k * width + number, k == i)
    )
    return prove(
        implies(
            within(i, rows),
            within(j, width),
            all_of(row == i, place == j, within(packed, rows * width)),
        ),
        prove(implies(within(i, rows), within(j, width), within(packed, rows * width))),
        division_with_remainder()(number=packed),
        unique(k=row, number=place),
    )


@lemma
def numbers_split() -> Theorem:
    """Dividing a natural number below rows × width by the width gives a quotient below the number
    of rows, and a remainder below the width.
    """
    row, place = quotient(number, width), remainder(number, width)
    bounded = prove(
        implies(
            within(j, width), number == i * width + j, within(number, rows * width), within(i, rows)
        )
    )
    return prove(
        implies(width > 0, within(number, rows * width), within(row, rows) & within(place, width)),
        division_with_remainder(),
        bounded(i=row, j=place),
    )


@lemma
def triples_have_numbers() -> Theorem:
    """Each triple of literals is the three digits, in base 2n, of a number below (2n)³."""
    packed, pair = numbered(n, i, j, k), i * (2 * n) + j
    last = pairs_decode()(i=pair, j=k, rows=(2 * n) * (2 * n), width=2 * n)
    first = pairs_decode()(rows=2 * n, width=2 * n)
    recovered = (each(n, packed) == digit for each, digit in zip(digits, (i, j, k), strict=True))
    return prove(
        implies(IS_TRIPLE, all_of(within(packed, COUNT), *recovered)),
        first,
        last,
        numbered.definition,
        *(each.definition(number=packed) for each in digits),
    )


@lemma
def numbers_have_triples() -> Theorem:
    """The three digits in base 2n of a number below (2n)³ are numbers of literals, and give that
    number back.
    """
    given = (n >= 1) & within(number, COUNT)
    literals = prove(
        implies(given, all_of(*(within(each, 2 * n) for each in _OF_NUMBER))),
        numbers_split()(rows=(2 * n) * (2 * n), width=2 * n),
        numbers_split()(number=_PAIR, rows=2 * n, width=2 * n),
        *(each.definition for each in digits),
    )
    packed = numbered.definition(**dict(zip("ijk", _OF_NUMBER, strict=True)))
    nested = prove(
        implies(
            number == rows * width + k, rows == i * width + j, number == (i * width + j) * width + k
        )
    )
    rebuilt = prove(
        implies(n >= 1, numbered(n, *_OF_NUMBER) == number),
        packed,
        nested(rows=_PAIR, width=2 * n, **dict(zip("ijk", _OF_NUMBER, strict=True))),
        division_with_remainder()(width=2 * n),
        division_with_remainder()(number=_PAIR, width=2 * n),
        *(each.definition for each in digits),
    )
    return together(literals, rebuilt)


@lemma
def clauses_unfold() -> Theorem:
    """Clause number i is the disjunction of the literals whose numbers are the three digits of i in
    base 2n.
    """
    values = [substitute(digit, {number: i}) for digit in _DIGITS]
    meaning = any_of(*((x(each // 2) != 0) == (each % 2 == 0) for each in values))
    return prove(
        clauses(n)(i)(x) == meaning,
        clauses,
        clause,
        literal,
        *(each.definition(number=i) for each in digits),
    )


@lemma
def digits_are_literals() -> Theorem:
    """The three digits in base 2n of a number below (2n)³ are each at least 0 and below 2n."""
    in_range = (within(substitute(digit, {number: i}), 2 * n) for digit in _DIGITS)
    return prove(
        implies(n >= 1, within(i, COUNT), all_of(*in_range)),
        numbers_have_triples()(number=i),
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
            IS_TRIPLE,
            chosen(i, j, k),
            any_of(*(literal(each)(x) for each in (i, j, k))),
        ),
        unfolded[1],
        value(number=numbered(n, i, j, k)),
        triples_have_numbers(),
    )
    facts = each_clause.for_all(number), each_triple.for_all(i, j, k), *unfolded
    return equal_sets(formula, conjunction, *facts, given=(n >= 1) & matches)


@lemma
def three_cnf_is_meets() -> Theorem:
    """The 3-CNF formulas are exactly the conjunctions of some of the (2n)³ clauses."""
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
