"""The reduction of 3-CNF to conjunctions: f is `ClauseValues`, and g is `as_conjunction`.

Source: Introduction to the PAC Learning Framework, §6.
"""

import functools
from dataclasses import replace

from paclearn.three_cnf import ClauseValues, as_conjunction
from pacproofs.boolean.clauses import (
    COUNT,
    IS_TRIPLE,
    clause,
    clauses,
    clauses_unfold,
    digits_are_literals,
    numbered,
    triples_have_numbers,
)
from pacproofs.boolean.python_formulas import (
    POINT,
    holds_at_x,
    index_and_sign,
    label_of,
    literals_read_their_variables,
    python_literal,
)
from pacproofs.boolean.set_orders import FOLDED, SetOrder
from pacproofs.framework.lemmas import lemma
from pacproofs.framework.theorems import define_from
from pacproofs.programs.solving import unfolded
from pacproofs.programs.verification import Verification
from pacspec import CNF, Disjunction
from pacspec.logic.classes import literal
from pacspec.logic.formulas import (
    all_of,
    any_of,
    choice,
    exists,
    for_all,
    functions,
    implies,
    real,
    variables,
    within,
)
from pacspec.logic.kernel import Defined, ProofError, Theorem, define, prove
from pacspec.logic.python import Translation
from pacspec.logic.python.objects import known
from pacspec.logic.python.operations import at, type_of
from pacspec.logic.python.values import Family, Items, Value, as_family, sequence, whole
from pacspec.logic.symbolic import quotient, remainder
from pacspec.logic.terms import INT, Term, as_term, substitute
from pacspec.logic.vocabulary import i, j, k, label, m, n, x, y

(widths,) = variables("widths", functions(INT, to=INT))
(entries,) = variables("entries", functions(INT, INT, to=INT))
(row,) = variables("row", INT)
_FORMULA = [n, widths, entries, m]
"""Of m clauses, clause j lists the literals whose numbers are entries(j, i), for i < widths(j)."""

is_3_cnf = define(
    "is_3_cnf",
    _FORMULA,
    (m >= 0)
    & for_all(j, within(j, m), within(widths(j), 4))
    & for_all([j, i], within(j, m), within(i, widths(j)), within(entries(j, i), 2 * n)),
)
"""A table of m clauses is a 3-CNF over n variables: each clause has at most three literals, each of
which is one of the 2n.
"""


def _clause_holds(place: Term) -> Term:
    return exists(i, within(i, widths(place)), literal(entries(place, i))(x))


every_clause = define(
    "every_clause", [widths, entries, m], for_all(j, within(j, m), _clause_holds(j)), at=[x]
)
"""The CNF that a table of m clauses stands for: the points at which each clause has a true
literal.
"""


@lemma
def numbered_clauses_are_their_literals() -> Theorem:
    """Any three literals have a number below (2n)³, and the clause of that number is their
    disjunction.
    """
    packed = numbered(n, i, j, k)
    same = clauses(n)(packed)(x) == any_of(*(literal(each)(x) for each in (i, j, k)))
    return prove(
        implies(IS_TRIPLE, within(packed, COUNT) & same), triples_have_numbers(), clauses, clause
    )


def _python_cnf(run: Translation) -> Value:
    def python_clause(number: Value) -> Value:
        place = run.term(number, INT)
        listed = sequence(list, widths(place), lambda at: python_literal(run, entries(place, at)))
        return run.call(known(Disjunction), listed)

    return run.call(known(CNF), run.mapped(list, sequence(range, m, whole), python_clause))


class _MapOfPoints:
    """`ClauseValues(x, n)`, gone through, measured, and indexed at each place."""

    def __init__(self) -> None:
        self.run = run = Translation([n, x])
        values = run.call(known(ClauseValues), POINT, whole(n))
        listed = run.dense(run.call(known(tuple), values))
        self.entry = run.term(at(listed, i), INT)
        length = run.term(run.call(known(len), values), INT)

        def agrees(place: Value) -> Term:
            indexed = run.call(run.attribute(values, "__getitem__"), place)
            return run.equal(indexed, at(listed, run.term(place, INT)))

        self.is_a_point = all_of(
            length == COUNT,
            run.length(listed) == COUNT,
            run.every(sequence(range, COUNT, whole), agrees),
        )
        self.scope = run.finish()
        self.symbol = define_from(run, "f", [n, x], real(self.entry), at=[i])
        """The map f of the reduction from 3-CNF to conjunctions: the sequence that the Python class
        `ClauseValues` makes of the point x.
        """


@functools.cache
def _map_of_points() -> _MapOfPoints:
    return _MapOfPoints()


@lemma
def f_lists_the_clauses() -> Theorem:
    """`ClauseValues(x, n)` is a sequence of (2n)³ bits, the same whether it is indexed or gone
    through. Bit i is 1 just if clause i holds at x.
    """
    f = _map_of_points()
    facts = clauses_unfold().for_all(i), digits_are_literals().for_all(i)
    code = Verification(f.run, n >= 1, facts=facts, hidden=(quotient, remainder))
    bit = choice(clauses(n)(i)(x), 1, 0)
    steps = (
        code.is_safe(f.scope),
        code.prove(f.is_a_point, words="it has (2n)³ entries, however it is read"),
        code.prove(implies(within(i, COUNT), f.entry == bit), words="entry i is clause i"),
    )
    returns = define_from(f.run, "f_returns", [n, x], f.scope.is_safe)
    """The Python code `ClauseValues(x, n)` can be built, gone through, measured and indexed without
    an exception.
    """
    is_a_point = define_from(f.run, "f_has_a_place_for_each_clause", [n, x], f.is_a_point)
    """The Python sequence `ClauseValues(x, n)` has (2n)³ entries, which are the same whether it is
    indexed or gone through.
    """
    lists = implies(within(i, COUNT), f.symbol(n, x)(i) == bit)
    return prove(
        implies(n >= 1, all_of(returns(n, x), is_a_point(n, x), lists)),
        *steps,
        *(each.definition for each in (returns, is_a_point, f.symbol)),
    )


@lemma
def f_is_one_one() -> Theorem:
    """Two points that give the same value to every clause of three literals have the same n bits.

    For each variable, xᵢ ∨ xᵢ ∨ xᵢ is a clause.
    """
    f, thrice = _map_of_points().symbol, {"i": 2 * i, "j": 2 * i, "k": 2 * i}
    same_image = for_all(j, within(j, COUNT), f(n, x)(j) == f(n, y)(j))
    return prove(
        implies(same_image, within(i, n), (x(i) != 0) == (y(i) != 0)),
        *(f_lists_the_clauses()(i=numbered(n, *thrice.values()), x=each) for each in (x, y)),
        *(numbered_clauses_are_their_literals()(**thrice, x=each) for each in (x, y)),
        literal,
    )


@lemma
def literals_have_numbers() -> Theorem:
    """The literal of variable i with a sign is number 2i, or 2i + 1 if it is negated."""
    return prove(literal(2 * i + choice(label, 0, 1))(x) == ((x(i) != 0) == label), literal)


def _by_clause(value: Value | None) -> Family:
    """A set that has some members for each clause: `row` is the clause, and k the member."""
    if not isinstance(value, Family) or len(value.places) != 2:
        raise ProofError("`as_conjunction` does not make some `triples` of each clause")
    return as_family(value, (row, k))


def _with_named_variables(run: Translation, image: Value) -> tuple[Value, Term, Defined]:
    """The same conjunction, the index of its variables, and the name that it now has for that.

    The name keeps the products in an index out of Z3's sight.
    """
    literals = _by_clause(run.attribute(image, "literals"))
    index = index_and_sign(run, literals.element)[0]
    variable = define("variable_in_g", _FORMULA, index, at=[row, k])
    """The variable that is tested by a literal of the conjunction that `as_conjunction` makes of a
    3-CNF.
    """
    fields = whole(variable(*_FORMULA)(row, k)), run.attribute(literals.element, "positive")
    renamed = replace(literals, element=Items(type_of(literals.element), fields))
    return Items(type_of(image), (renamed,)), index, variable


def _triples_mean_their_clause(code: Verification, triples: Family) -> list[Theorem]:
    """A clause holds just if each of its triples has a literal that does. It has one or two."""
    one_holds = any_of(*(holds_at_x(code.run, each) for each in vars(triples.element)["items"]))
    holds, words = implies(triples.has(), one_holds), "the triples of a clause mean that clause"
    both = (substitute(holds, {k: as_term(place)}) for place in (0, 1))
    passed = SetOrder.behind(unfolded(one_holds, code.solver.is_unfolded))
    is_true = within(i, widths(row)) & literal(entries(row, i))(x)
    forth = Verification(code.run, code.given, facts=code.solver.facts, hidden=FOLDED).prove(
        implies(is_true, holds),
        passed.visits(i),
        passed.is_at_a_member(passed.turn_of(i)),
        words=words,
    )
    return [
        prove(implies(code.given, _clause_holds(row), holds), forth.for_all(i)),
        code.prove(implies(within(row, m), *both, _clause_holds(row)), words=words),
    ]


def _variables_are_triples(code: Verification, triples: Family, index: Term) -> Theorem:
    """The variable with this index is one of the (2n)³, and stands for the ∨ of its triple."""
    run, three = code.run, vars(triples.element)["items"]
    fields = [index_and_sign(run, each) for each in three]
    numbers = [2 * place + choice(positive, 0, 1) for place, positive in fields]
    arguments = dict(zip("ijk", numbers, strict=True))
    in_range = all_of(*(within(each, 2 * n) for each in numbers))
    facts = (
        code.prove(implies(triples.has(), in_range), words="a triple is three of the 2n literals"),
        code.prove(
            index == numbered(n, *numbers),
            numbered.definition(**arguments),
            words="a triple's number has its literals as digits",
        ),
        numbered_clauses_are_their_literals()(**arguments),
        *(literals_have_numbers()(i=place, label=positive) for place, positive in fields),
    )
    same = clauses(n)(index)(x) == any_of(*(holds_at_x(run, each) for each in three))
    return prove(implies(code.given, triples.has(), within(index, COUNT) & same), *facts)


@lemma
def g_keeps_the_labels() -> Theorem:
    """`as_conjunction` returns for each 3-CNF c, short and empty clauses included. Its result
    gives a label to each point of (2n)³ bits, and labels f(x) as c labels x.
    """
    run, given = Translation(_FORMULA), (n >= 1) & is_3_cnf(*_FORMULA)
    formula = _python_cnf(run)
    image = run.call(known(as_conjunction), formula, whole(n))
    triples, converting = _by_clause(run.last_names.get("triples")), run.finish()
    image, index, variable = _with_named_variables(run, image)
    named = variable(*_FORMULA)(row, k)
    run.inputs += [x, y]
    bits = sequence(tuple, COUNT, lambda place: whole(choice(y(place) != 0, 1, 0)))
    there, here, evaluation = label_of(run, image, bits), label_of(run, formula), run.finish()

    facts = is_3_cnf.definition, literals_read_their_variables()
    code = Verification(run, given, facts=facts)
    converts = code.is_safe(converting)
    f = _map_of_points().symbol
    one_holds = any_of(*(holds_at_x(run, each) for each in vars(triples.element)["items"]))
    is_read = within(named, COUNT) & ((f(n, x)(named) != 0) == one_holds)
    read = prove(
        implies(given, triples.has(), is_read),
        _variables_are_triples(code, triples, index),
        variable.definition,
        f_lists_the_clauses()(i=named),
    )
    evaluates = Verification(run, given, facts=[*facts, read.for_all(row, k)]).is_safe(evaluation)

    mapped, holds = substitute(there, {y: f(n, x)}), every_clause(widths, entries, m)(x)
    forth, back = _triples_mean_their_clause(code, triples)
    each_clause = prove(
        implies(given, mapped, within(row, m), _clause_holds(row)), back, read(k=0), read(k=1)
    )
    each_triple = prove(
        implies(given, holds, triples.has(), f(n, x)(named) != 0),
        forth,
        read,
        every_clause.definition,
    )
    faithful = prove(
        implies(given, mapped == holds),
        each_clause.for_all(row),
        each_triple.for_all(row, k),
        every_clause.definition,
    )
    is_evaluated = code.prove(
        here == holds, every_clause.definition, words="a CNF holds when each of its clauses does"
    )

    is_safe = converting.is_safe & for_all([x, y], evaluation.is_safe)
    returns = define_from(run, "g_returns", _FORMULA, is_safe)
    """On the given 3-CNF, the Python function `as_conjunction` returns without an exception, and
    both its result and the 3-CNF give a label to every point.
    """
    g = define_from(run, "g", _FORMULA, there, at=[y])
    """The map g of the reduction from 3-CNF to conjunctions: the points of (2n)³ bits that are
    labelled 1 by the result of the Python function `as_conjunction`.
    """
    c = define_from(run, "python_cnf", _FORMULA, here, at=[x])
    """The points that the Python `CNF` with the given table of clauses labels 1."""
    labels = g(*_FORMULA)(f(n, x)) == c(*_FORMULA)(x), c(*_FORMULA)(x) == holds
    return prove(
        implies(given, all_of(returns(*_FORMULA), *labels)),
        converts,
        evaluates.for_all(x, y),
        faithful,
        is_evaluated,
        returns.definition,
        g.definition(y=f(n, x)),
        c.definition,
    )
