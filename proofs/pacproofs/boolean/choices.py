"""A Python list of tuples of literals, as `dnf_to_cnf` builds it, and what appending does to it."""

from collections.abc import Iterator

from pacproofs.boolean.python_formulas import holds_at_x, index_and_sign
from pacproofs.boolean.set_orders import FOLDED
from pacproofs.framework.lemmas import lemma
from pacproofs.programs.invariants import Turn
from pacproofs.programs.sequences import one_more_turn
from pacproofs.programs.solving import Solver
from pacspec.logic.formulas import exists, for_all, functions, implies, variables, within
from pacspec.logic.kernel import ProofError, Theorem, define, prove
from pacspec.logic.python import Translation
from pacspec.logic.python.folding import ZERO
from pacspec.logic.python.loops import Loop
from pacspec.logic.python.sequences import holds_before
from pacspec.logic.python.values import Family, Items, Value, as_family
from pacspec.logic.terms import BOOL, INT, Term, Variable, substitute
from pacspec.logic.vocabulary import INDICES, S, i, j, m, n, x

(widths,) = variables("widths", functions(INT, to=INT))
(indices,) = variables("indices", functions(INT, INT, to=INT))
signs, table = variables("signs table", functions(INT, INT, to=BOOL))
(extended,) = variables("extended", INDICES)

_true_literals = define(
    "true_literals",
    [widths, indices, signs, x],
    within(j, widths(i)) & ((x(indices(i, j)) != 0) == signs(i, j)),
    at=[i, j],
)
"""In a table of literals, the pairs (i, j) for which row i has a literal j, and that literal holds
at the point x.
"""

_stray_literals = define(
    "stray_literals",
    [widths, indices, n],
    within(j, widths(i)) & ~within(indices(i, j), n),
    at=[i, j],
)
"""In a table of literals, the pairs (i, j) for which row i has a literal j, and its variable is not
one of the n variables.
"""

_rows_with_one = define("rows_with_one", [table], exists(j, table(i, j)), at=[i])
"""The rows of a table of truth values that have a true entry."""

_fitting = define(
    "fitting", [widths, table, m], (widths(i) == m) & ~_rows_with_one(table)(i), at=[i]
)
"""The rows of a table that have width m and no true entry."""

_DEFINITIONS = _true_literals, _stray_literals, _rows_with_one, _fitting


def family_of(value: Value, *places: Variable) -> Family:
    if not isinstance(value, Items | Family):
        raise ProofError("the code has no collection where its proof expects one")
    return as_family(value, places)


@lemma
def each_before_holds() -> Theorem:
    """A set that holds all the numbers below m holds each of them."""
    return prove(implies(holds_before(S, m), within(i, m), S(i)), holds_before.definition)


@lemma
def all_hold_after_appending() -> Theorem:
    """When a test is added to the end of a list, all the tests hold exactly when the old ones and
    the new one do.
    """
    is_kept = for_all(i, i < m, extended(i) == S(i))
    grown = holds_before(extended, m + 1) == (holds_before(S, m) & extended(m))
    return prove(implies(m >= 0, is_kept, grown), holds_before)


class Choices:
    """A variable that holds such a list. A choice is `true` if it has a literal that holds at x,
    and it `fits` if it is `length` literals of the n variables.
    """

    def __init__(self, run: Translation, value: Value, length: Term) -> None:
        self._run, self._solver, self._length = run, Solver(run, (), FOLDED), length
        rows = family_of(value, i)
        self._literals = literals = family_of(rows.element, j)
        (self._size,), self._widths = rows.extents, run.named("widths", literals.extents[0], i)
        fields = index_and_sign(run, literals.element)
        index, sign = (run.named("field", each, i, j) for each in fields)
        self._true = _true_literals(self._widths, index, sign, x)
        self._stray = _stray_literals(self._widths, index, n)
        self.true = _rows_with_one(self._true)
        self.fits = _fitting(self._widths, self._stray, length)
        self.all_true = holds_before(self.true, self._size)
        self.all_fit = holds_before(self.fits, self._size)

    def start_with_none(self, loop: Loop) -> Theorem:
        """Of no choices, all are true and all fit."""
        start = substitute(self.all_fit & self.all_true, loop.initial)
        return self._solver.prove(start, holds_before)

    def start_with_the_empty_one(self, loop: Loop) -> Theorem:
        """The choice of no literals is false, and fits when there have been no terms."""
        first = {**loop.initial, loop.counter: ZERO}
        fits, true = (substitute(each, first) for each in (self.fits, self.true))
        return self._solver.prove(
            substitute(self.all_fit & ~self.all_true, first),
            self._solver.prove(fits(0) & ~true(0), *_DEFINITIONS),
            *(one_more_turn()(S=each, m=0) for each in (fits, true)),
        )

    def after_appending(
        self, turn: Turn, shorter: "Choices", place: Term, literal: Value
    ) -> Iterator[Theorem]:
        """The turn appends the choice at this place of `shorter`, with one more literal. The new
        choice is true if the old one or the literal is, and it fits if they do.
        """
        end, width, is_a_size = self._size, shorter._widths(place), self._size >= 0
        holds, is_stray = (
            holds_at_x(self._run, literal),
            ~within(index_and_sign(self._run, literal)[0], n),
        )
        kept, new = self._new_row(turn, self._true, shorter._true, place, width, holds)
        either = shorter.true(place) | holds
        yield self._solver.prove(
            implies(is_a_size, width >= 0, turn.next(self.all_true) == (self.all_true & either)),
            all_hold_after_appending()(S=self.true, extended=turn.next(self.true), m=end),
            kept.for_all(i),
            new,
        )
        kept, new = self._new_row(turn, self._stray, shorter._stray, place, width, is_stray)
        fits = turn.next(self.fits)
        yield self._solver.prove(
            implies(
                is_a_size,
                width >= 0,
                self.all_fit,
                shorter.fits(place),
                ~is_stray,
                turn.next(self.all_fit),
            ),
            all_hold_after_appending()(S=self.fits, extended=fits, m=end),
            self._solver.prove(implies(i < end, fits(i) == self.fits(i)), kept, _fitting).for_all(
                i
            ),
            self._solver.prove(
                implies(width >= 0, shorter.fits(place), ~is_stray, fits(end)), new, _fitting
            ),
        )
        yield prove(
            implies(
                shorter.all_fit,
                within(place, shorter._size),
                shorter.fits(place) & (width == shorter._length),
            ),
            each_before_holds()(S=shorter.fits, m=shorter._size, i=place),
            _fitting,
        )

    def _new_row(
        self, turn: Turn, before: Term, shorter: Term, place: Term, width: Term, last: Term
    ) -> tuple[Theorem, Theorem]:
        """In a table about the literals, the turn keeps the rows. It adds a copy of the row at this
        place of `shorter`, which has this width, with the entry `last` at its end.
        """
        after, end, tables = turn.next(before), self._size, (_true_literals, _stray_literals)
        kept = self._solver.prove(implies(i < end, after(i, j) == before(i, j)), *tables)
        entry = shorter(place, j) | ((j == width) & last)
        new = self._solver.prove(implies(width >= 0, after(end, j) == entry), *tables)
        now, earlier, copied = map(_rows_with_one, (after, before, shorter))
        return (
            prove(implies(i < end, now(i) == earlier(i)), kept.for_all(j), _rows_with_one),
            prove(
                implies(width >= 0, now(end) == (copied(place) | last)),
                new.for_all(j),
                new(j=width),
                _rows_with_one,
            ),
        )

    def each_fits(self) -> Theorem:
        """If all fit, then choice i has the length, and its literals are of the n variables."""
        literals = self._literals
        is_inside = within(index_and_sign(self._run, literals.element)[0], n)
        fits = self.all_fit & within(i, self._size)
        is_one = each_before_holds()(S=self.fits, m=self._size)
        stray = prove(self._stray(i, j) == (literals.has() & ~is_inside), _stray_literals)
        inside = prove(implies(fits, literals.has(), is_inside), is_one, stray, *_DEFINITIONS)
        return prove(
            implies(fits, (literals.extents[0] == self._length) & literals.each(is_inside)),
            inside.for_all(j),
            prove(implies(fits, literals.extents[0] == self._length), is_one, _fitting),
        )

    def all_have_true_literals(self) -> Theorem:
        """What `all_true` says, written out."""
        some = self._literals.some(holds_at_x(self._run, self._literals.element))
        row = prove(self.true(i) == some, _true_literals, _rows_with_one)
        return prove(
            self.all_true == for_all(i, within(i, self._size), some),
            row.for_all(i),
            holds_before.definition(S=self.true, m=self._size),
        )
