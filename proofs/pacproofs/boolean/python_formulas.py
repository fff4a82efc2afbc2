"""Any conjunction or DNF over n variables as a Python value, and what it gives at a point.

Literals are numbered from 0: x1, ¬x1, x2, ¬x2, and so on.
"""

from dataclasses import replace

from pacproofs.foundations.terms import terms_unfold
from pacproofs.framework.lemmas import lemma
from pacproofs.framework.theorems import define_from
from pacproofs.programs.verification import Verification
from pacspec import DNF, Conjunction, Literal
from pacspec.logic.classes import literal, term
from pacspec.logic.formulas import exists, for_all, functions, implies, variables, within
from pacspec.logic.kernel import Theorem, define, prove
from pacspec.logic.python import Translation
from pacspec.logic.python.learners import Points
from pacspec.logic.python.objects import known
from pacspec.logic.python.values import Value, sequence, whole
from pacspec.logic.terms import INT, Term
from pacspec.logic.vocabulary import INDICES, S, i, j, k, n, x

(terms,) = variables("terms", functions(INT, to=INDICES))

some_term = define(
    "some_term", [n, terms, k], exists(j, within(j, k), term(n, terms(j))(x)), at=[x]
)
"""The DNF formula over n variables that is the disjunction of the first k terms of a list."""

POINT = Points(are_bits=True).point(x)
"""The tuple of the n bits of x."""

variable_of = define("variable_of", [i], i // 2)
"""The variable that literal number i tests, counting from 0."""

is_positive = define("is_positive", [i], i % 2 == 0)
"""Literal number i is a plain variable, and not a negated one."""


def python_literal(run: Translation, number: Term) -> Value:
    return run.call(known(Literal), whole(variable_of(number)), whole(is_positive(number)))


def python_conjunction(run: Translation, chosen: Term) -> Value:
    """The conjunction of those of the 2n literals whose numbers are chosen."""
    every = sequence(list, 2 * n, lambda number: python_literal(run, number))
    return run.call(known(Conjunction), replace(every, guard=chosen(*every.places)))


def python_dnf(run: Translation) -> Value:
    """The DNF of the first k terms."""
    listed = run.mapped(
        list,
        sequence(range, k, whole),
        lambda place: python_conjunction(run, terms(run.term(place, INT))),
    )
    return run.call(known(DNF), listed)


def index_and_sign(run: Translation, value: Value) -> tuple[Term, Term]:
    """The fields of a Python literal."""
    index, positive = (run.attribute(value, each) for each in ("index", "positive"))
    return run.term(index, INT), run.truth(positive)


def holds_at_x(run: Translation, value: Value) -> Term:
    """The bit that a Python literal reads has its sign."""
    index, positive = index_and_sign(run, value)
    return (x(index) != 0) == positive


def label_of(run: Translation, concept: Value, point: Value = POINT) -> Term:
    """The concept gives 1 at the point. That it gives 0 or 1 is an obligation."""
    label = run.call(concept, point)
    is_zero, is_one = (run.equal(label, whole(each)) for each in (0, 1))
    run.require(is_zero | is_one, "the label may be neither 0 nor 1")
    return run.truth(label)


@lemma
def literals_read_their_variables() -> Theorem:
    """Each of the 2n literals tests one of the n variables, and holds exactly when that variable
    has the literal's sign.
    """
    return prove(
        for_all(i, within(i, 2 * n), within(variable_of(i), n))
        & for_all(i, literal(i)(x) == ((x(variable_of(i)) != 0) == is_positive(i))),
        variable_of,
        is_positive,
        literal,
    )


@lemma
def a_dnf_is_its_terms() -> Theorem:
    """A `DNF` of any k terms returns at each point of {0,1}ⁿ, and says whether a term holds."""
    inputs, given = [n, terms, k], (n >= 1) & (k >= 0)
    run = Translation([*inputs, x])
    answer, scope = label_of(run, python_dnf(run)), run.finish()
    code = Verification(run, given, facts=[literals_read_their_variables()])
    is_safe = code.is_safe(scope)
    agrees = code.prove(
        answer == some_term(*inputs)(x),
        some_term.definition,
        terms_unfold().for_all(S),
        words="a DNF holds when one of its terms does",
    )
    returns = define_from(run, "python_dnf_returns", inputs, for_all(x, scope.is_safe))
    """The Python `DNF` of k given terms returns 0 or 1, without an exception, at each point of {0,
    1}ⁿ.
    """
    accepted = define_from(run, "python_dnf", inputs, answer, at=[x])
    """The points that the Python `DNF` of k given terms labels 1."""
    return prove(
        implies(given, returns(*inputs) & (accepted(*inputs)(x) == some_term(*inputs)(x))),
        is_safe.for_all(x),
        agrees,
        returns.definition,
        accepted.definition,
    )
