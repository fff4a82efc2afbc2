"""The law of total probability: under finite support, Pr is the expectation of an indicator."""

from pacproofs.foundations.measure import CHANCE, IS_DISTRIBUTION, extremes, obeys_kolmogorov
from pacproofs.framework.lemmas import lemma
from pacproofs.framework.shorthand import function, induct, prove
from pacproofs.probability.expectation import (
    averaged,
    averaging_adds_one_atom,
    blank,
    expectation,
    expectation_is_linear,
    expectation_of_constant,
    expected,
)
from pacproofs.probability.finite_support import (
    ATOMS,
    IS_SUPPORT,
    are_distinct,
    atoms,
    is_support,
    lists_grow_by_one_point,
    next_atom_is_new,
    null_sets_are_ignored,
    only,
    put,
)
from pacspec.logic.axioms import DRAWS_ARE_INDEPENDENT, draw, is_decided_by, probability
from pacspec.logic.finite_support import listed
from pacspec.logic.formulas import all_of, choice, for_all, functions, implies, real, variables
from pacspec.logic.kernel import Theorem, define, extensionality
from pacspec.logic.pac import points
from pacspec.logic.terms import BOOL
from pacspec.logic.vocabulary import POINTS, D, j, k, m, n, omega, other, x, xs

(samples,) = variables("samples", functions(POINTS, to=BOOL))

indicator = define("indicator", [samples], choice(samples(xs), real(1), real(0)), at=[xs])
"""The indicator of a set of samples: the statistic that is 1 on the lists of points in that set,
and 0 on the others.
"""

drawn_in = define("drawn_in", [samples, m], samples(points(omega, m)), at=[omega])
"""The event that the list of the first m draws belongs to a given set of samples."""


@lemma
def lists_of_draws_grow() -> Theorem:
    """The list of no draws is blank, and each further draw fills the next place."""
    longer, filled = points(omega, m + 1), put(points(omega, m), m, draw(omega, m))
    return prove(
        (points(omega, 0) == blank()) & implies(m >= 0, longer == filled),
        extensionality(points(omega, 0), blank()),
        extensionality(longer, filled),
        points,
        blank,
        put,
    )


@lemma
def draws_decide_their_list() -> Theorem:
    """An event about the list of the first m draws is decided by those draws."""
    one, two = points(omega, m), points(other, m)
    agree = for_all(j, (j >= 0) & (j < m), draw(omega, j) == draw(other, j))
    same = prove(implies(agree, one == two), extensionality(one, two), points)
    return prove(
        is_decided_by(drawn_in(samples, m), m),
        is_decided_by.definition(E=drawn_in(samples, m)),
        same.for_all(omega, other),
        drawn_in,
    )


_completed = define("completed", [samples, m, x], samples(put(xs, m, x)), at=[xs])
"""The lists of points that belong to a given set of samples once the point x is put in place m."""

_ends_in = define(
    "ends_in",
    [samples, m, atoms, n],
    drawn_in(samples, m + 1)(omega) & listed(atoms, n)(draw(omega, m)),
    at=[omega],
)
"""The event that the first m + 1 draws belong to a given set of samples, and that the last of them
is among the first n atoms.
"""


@lemma
def last_draw_splits_the_event() -> Theorem:
    """Allowing a new atom as the last draw adds to the probability of an event the mass of that
    atom, times the chance that the earlier draws make the event happen with it.
    """
    last, rest = atoms(n), drawn_in(_completed(samples, m, atoms(n)), m)
    before, after = (_ends_in(samples, m, atoms, count) for count in (n, n + 1))
    added = function(omega, rest(omega) & only(last)(draw(omega, m)))
    given = all_of(IS_DISTRIBUTION, m >= 0, n >= 0, ~listed(atoms, n)(last))
    split = prove(
        implies(
            given,
            (after(omega) == (before(omega) | added(omega))) & ~(before(omega) & added(omega)),
        ),
        lists_grow_by_one_point()(xs=atoms, m=n, x=draw(omega, m)),
        lists_of_draws_grow(),
        _ends_in,
        _completed,
        drawn_in,
        only,
    )
    gain = D(only(last)) * probability(D, rest)
    return prove(
        implies(given, probability(D, after) == probability(D, before) + gain),
        split.for_all(omega),
        obeys_kolmogorov(CHANCE)(T=after, A=before, B=added),
        DRAWS_ARE_INDEPENDENT(E=rest, G=added, T=only(last)),
        draws_decide_their_list()(samples=_completed(samples, m, last)),
    )


@lemma
def last_draw_is_an_atom() -> Theorem:
    """Under a distribution of finite support, requiring that the last draw is an atom does not
    change the probability of an event about the draws.
    """
    event, restricted = drawn_in(samples, m + 1), _ends_in(samples, m, atoms, k)
    always, on_atom = function(omega, omega == omega), function(omega, ATOMS(draw(omega, m)))
    sure = prove(
        implies(IS_SUPPORT, m >= 0, probability(D, on_atom) == 1),
        DRAWS_ARE_INDEPENDENT(E=always, G=on_atom, T=ATOMS),
        prove(is_decided_by(always, m), is_decided_by),
        extremes(CHANCE)(A=always),
        is_support.definition,
    )
    return prove(
        implies(IS_SUPPORT, m >= 0, probability(D, event) == probability(D, restricted)),
        sure,
        null_sets_are_ignored(CHANCE)(T=on_atom, A=event, B=restricted),
        null_sets_are_ignored(CHANCE)(T=on_atom, A=restricted, B=event),
        is_support.definition,
        _ends_in,
    )


@lemma
def total_probability() -> Theorem:
    """Under a distribution of finite support, the probability of an event about the first m draws
    is the expectation of its indicator.
    """
    goal = probability(D, drawn_in(samples, m)) == expected(indicator(samples))
    holds = define("total_probability_holds", [D, atoms, k, m], for_all(samples, goal))
    """The probability of each event about the first m draws is the expectation of its indicator."""
    given = all_of(IS_SUPPORT, m >= 0, holds(D, atoms, k, m))
    rest, event = _completed(samples, m, atoms(n)), _ends_in(samples, m, atoms, n)
    before, after = (averaged(D, atoms, count, indicator(samples), m) for count in (n, n + 1))
    adds, weight = averaging_adds_one_atom()(k=n, g=indicator(samples), i=m), D(only(atoms(n)))
    term = prove(
        indicator(rest)(xs) == indicator(samples)(put(xs, m, atoms(n))), indicator, _completed
    )
    at_list = prove(
        implies(n >= 0, after(xs) == before(xs) + weight * indicator(rest)(xs)), adds, term
    )
    grows = prove(
        implies(
            given, n >= 0, expected(after) == expected(before) + weight * expected(indicator(rest))
        ),
        at_list.for_all(xs),
        expectation_is_linear()(g=after, g1=before, g2=indicator(rest), a=weight),
        is_support.definition,
    )
    starts = prove(
        implies(given, n == 0, probability(D, event) == expected(before)),
        prove(implies(n == 0, before(xs) == 0), adds).for_all(xs),
        prove(implies(n == 0, ~event(omega)), _ends_in, listed).for_all(omega),
        expectation_of_constant()(g=before, b=0),
        extremes(CHANCE)(A=event),
        is_support.definition,
    )
    partial = induct(
        n,
        implies(given, are_distinct(atoms, n), probability(D, event) == expected(before)),
        starts,
        grows,
        prove(implies(given, goal), holds.definition)(samples=rest),
        last_draw_splits_the_event(),
        next_atom_is_new()(k=n),
        is_support.definition,
    )
    unfolded = expectation.definition(g=indicator(samples))
    step = prove(
        implies(
            given, probability(D, drawn_in(samples, m + 1)) == expected(indicator(samples), m + 1)
        ),
        partial(n=k),
        last_draw_is_an_atom(),
        unfolded,
        is_support.definition,
    )
    start = prove(
        implies(IS_SUPPORT, m == 0, goal),
        prove(
            drawn_in(samples, 0)(omega) == samples(blank()), drawn_in, lists_of_draws_grow()
        ).for_all(omega),
        extremes(CHANCE)(A=drawn_in(samples, 0)),
        unfolded,
        indicator,
        is_support.definition,
    )
    always = induct(
        m,
        implies(IS_SUPPORT, holds(D, atoms, k, m)),
        prove(
            implies(IS_SUPPORT, m == 0, holds(D, atoms, k, m)),
            start.for_all(samples),
            holds.definition,
        ),
        prove(
            implies(given, holds(D, atoms, k, m + 1)),
            step.for_all(samples),
            holds.definition(m=m + 1),
        ),
    )
    return prove(implies(IS_SUPPORT, m >= 0, goal), always, holds.definition)
