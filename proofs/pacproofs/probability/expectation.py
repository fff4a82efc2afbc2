"""The expectation of a statistic of m draws from a distribution of finite support.

It is an iterated finite sum over the atoms. `total_probability` ties it to Pr.
"""

from pacproofs.framework.lemmas import lemma
from pacproofs.framework.shorthand import function, induct, prove
from pacproofs.probability.finite_support import (
    ATOMS,
    IS_SUPPORT,
    atoms,
    is_support,
    mean,
    mean_is_linear,
    mean_is_monotone,
    mean_of_constant,
    only,
    put,
)
from pacspec.logic.formulas import all_of, for_all, functions, implies, real, variables
from pacspec.logic.kernel import Theorem, define, define_by_recursion
from pacspec.logic.pac import origin
from pacspec.logic.shattering import lie_in
from pacspec.logic.terms import REAL, Operand, Term
from pacspec.logic.vocabulary import POINTS, D, a, b, i, j, k, m, x, xs

g, g1, g2 = variables("g g1 g2", functions(POINTS, to=REAL))

blank = define("blank", [], origin(), at=[j])
"""The list of points whose entries are all blank."""

section = define("section", [g, xs, i], g(put(xs, i, x)), at=[x])
"""A statistic g of a list of points, as a function of the point in place i alone."""

averaged = define("averaged", [D, atoms, k, g, i], mean(D, atoms, section(g, xs, i), k), at=[xs])
"""A statistic g of a list of points, averaged over the point in place i, which is drawn afresh from
the k atoms of D.
"""

expectation = define_by_recursion(
    "expectation",
    [D, atoms, k, g],
    m,
    base=g(blank()),
    step=lambda previous: previous(D, atoms, k, averaged(D, atoms, k, g, m)),
)
"""The expectation of a statistic g of m independent draws from a distribution D that has k atoms.
The list of draws has blanks after them.
"""


def expected(statistic: Term, count: Operand = m) -> Term:
    """The expectation of a statistic of `count` draws from D, which has k atoms."""
    return expectation(D, atoms, k, statistic, count)


def redrawn(statistic: Term, place: Operand = m) -> Term:
    """The statistic averaged over one place, under D, which has k atoms."""
    return averaged(D, atoms, k, statistic, place)


@lemma
def expectation_is_linear() -> Theorem:
    """The expectation of g₁ + a·g₂ is that of g₁, plus a times that of g₂."""
    body = for_all(xs, g(xs) == g1(xs) + a * g2(xs))
    combines = define("combines", [g, g1, a, g2], body)
    """The statistic g is g₁ + a·g₂ on every list of points."""
    each_one = g, g1, g2
    given = (k >= 0) & combines(g, g1, a, g2)
    anywhere = prove(implies(given, g(xs) == g1(xs) + a * g2(xs)), combines.definition)
    whole, first, second = (section(each, xs, m) for each in each_one)
    at_point = prove(
        implies(given, whole(x) == first(x) + a * second(x)),
        anywhere(xs=put(xs, m, x)),
        *(section.definition(g=each, i=m) for each in each_one),
    )
    at_list = prove(
        implies(given, redrawn(g)(xs) == redrawn(g1)(xs) + a * redrawn(g2)(xs)),
        at_point.for_all(x),
        mean_is_linear()(f=whole, f1=first, f2=second),
        *(averaged.definition(g=each, i=m) for each in each_one),
    )
    kept = prove(
        implies(given, combines(redrawn(g), redrawn(g1), a, redrawn(g2))),
        at_list.for_all(xs),
        combines.definition(g=redrawn(g), g1=redrawn(g1), g2=redrawn(g2)),
    )
    goal = expected(g) == expected(g1) + a * expected(g2)
    summed = induct(
        m,
        implies(given, goal),
        kept,
        anywhere(xs=blank()),
        *(expectation.definition(g=each) for each in each_one),
        at=[{each: redrawn(each) for each in each_one}],
    )
    return prove(implies(k >= 0, m >= 0, body, goal), summed, combines.definition)


@lemma
def expectation_is_monotone() -> Theorem:
    """A statistic that is no larger on any list of m atoms has no larger an expectation."""
    body = for_all(xs, lie_in(xs, m, ATOMS), g1(xs) <= g2(xs))
    is_below = define("is_below", [atoms, k, g1, g2, m], body)
    """One statistic is at most another on every list of m atoms."""
    given = all_of(IS_SUPPORT, m >= 0, is_below(atoms, k, g1, g2, m + 1))
    longer = prove(
        implies(lie_in(xs, m, ATOMS), ATOMS(x), lie_in(put(xs, m, x), m + 1, ATOMS)), lie_in, put
    )
    first, second = section(g1, xs, m), section(g2, xs, m)
    at_point = prove(
        implies(given, lie_in(xs, m, ATOMS), ATOMS(x), first(x) <= second(x)),
        longer,
        is_below.definition(m=m + 1),
        section,
    )
    at_list = prove(
        implies(given, lie_in(xs, m, ATOMS), redrawn(g1)(xs) <= redrawn(g2)(xs)),
        at_point.for_all(x),
        mean_is_monotone()(f1=first, f2=second),
        averaged,
    )
    kept = prove(
        implies(given, is_below(atoms, k, redrawn(g1), redrawn(g2), m)),
        at_list.for_all(xs),
        is_below.definition(g1=redrawn(g1), g2=redrawn(g2)),
    )
    below, goal = is_below(atoms, k, g1, g2, m), expected(g1) <= expected(g2)
    summed = induct(
        m,
        implies(IS_SUPPORT, below, goal),
        kept,
        prove(implies(m == 0, below, g1(blank()) <= g2(blank())), is_below.definition, lie_in),
        *(expectation.definition(g=each) for each in (g1, g2)),
        at=[{g1: redrawn(g1), g2: redrawn(g2)}],
    )
    return prove(implies(IS_SUPPORT, m >= 0, body, goal), summed, is_below.definition)


@lemma
def expectation_of_constant() -> Theorem:
    """The expectation of a constant statistic is that constant."""
    constant = for_all(xs, g(xs) == b)
    kept = prove(
        implies(IS_SUPPORT, constant, redrawn(g)(xs) == b),
        mean_of_constant()(f=section(g, xs, m)),
        averaged,
        section,
    )
    return induct(
        m,
        implies(IS_SUPPORT, constant, expected(g) == b),
        kept.for_all(xs),
        expectation.definition,
        at=[{g: redrawn(g)}],
    )


@lemma
def expectation_keeps_ratios() -> Theorem:
    """If two statistics have a·g₁ ≤ g₂ on every list of points, then the same holds of their
    expectations.
    """
    zero, scaled = function(xs, real(0)), function(xs, a * g1(xs))
    below = for_all(xs, a * g1(xs) <= g2(xs))
    return prove(
        implies(IS_SUPPORT, m >= 0, below, a * expected(g1) <= expected(g2)),
        prove(scaled(xs) == zero(xs) + a * g1(xs)).for_all(xs),
        expectation_is_linear()(g=scaled, g1=zero, g2=g1),
        expectation_of_constant()(g=zero, b=0),
        expectation_is_monotone()(g1=scaled),
        is_support.definition,
    )


@lemma
def averaging_adds_one_atom() -> Theorem:
    """A weighted sum over no atoms is 0, and one over k + 1 atoms is the sum over the first k, plus
    the term of the last.
    """
    term = D(only(atoms(k))) * g(put(xs, i, atoms(k)))
    return prove(
        implies(k == 0, redrawn(g, i)(xs) == 0)
        & implies(k >= 0, averaged(D, atoms, k + 1, g, i)(xs) == redrawn(g, i)(xs) + term),
        averaged.definition,
        averaged.definition(k=k + 1),
        mean.definition(f=section(g, xs, i)),
        section.definition(x=atoms(k)),
    )
