"""Draws from a distribution of finite support are exchangeable.

This is proved from finite sums. It cannot be an axiom: Pr weighs every set, and Fubini's theorem
and exchangeability cannot both hold of every event under a continuous distribution.
"""

from pacproofs.framework.lemmas import lemma
from pacproofs.framework.shorthand import induct, prove
from pacproofs.probability.expectation import (
    averaged,
    averaging_adds_one_atom,
    expectation,
    expected,
    g,
    redrawn,
    section,
)
from pacproofs.probability.finite_support import (
    IS_SUPPORT,
    atoms,
    is_support,
    mean_is_linear,
    mean_of_constant,
    only,
    put,
)
from pacspec.logic.formulas import choice, implies, within
from pacspec.logic.kernel import Theorem, define, extensionality
from pacspec.logic.vocabulary import D, i, j, k, m, n, x, xs, y

swap = define("swap", [xs, i, j], xs(choice(n == i, j, choice(n == j, i, n))), at=[n])
"""The list of points xs, with its places i and j exchanged."""

swapped = define("swapped", [g, i, j], g(swap(xs, i, j)), at=[xs])
"""The statistic g of a list of points, taken after the places i and j have been exchanged."""


@lemma
def places_are_filled_in_any_order() -> Theorem:
    """Two places of a list may be filled in either order. In one place, the later point stays."""
    both = put(put(xs, i, x), j, y)
    other = choice(i == j, put(xs, j, y), put(put(xs, j, y), i, x))
    return prove(both == other, extensionality(both, other), put)


@lemma
def averages_commute() -> Theorem:
    """Fubini's theorem for finite sums: two places may be averaged in either order."""
    inner, last = averaged(D, atoms, n, g, j), put(xs, i, atoms(k))
    before, after = (averaged(D, atoms, count, g, i) for count in (k, k + 1))
    given, weight = (i != j) & (n >= 0), D(only(atoms(k)))
    whole, first, second = section(after, xs, j), section(before, xs, j), section(g, last, j)
    adds = averaging_adds_one_atom()(xs=put(xs, j, x))
    at_point = prove(
        implies(given, k >= 0, whole(x) == first(x) + weight * second(x)),
        adds,
        places_are_filled_in_any_order()(x=atoms(k), y=x),
        section,
    )
    old, new = (averaged(D, atoms, n, each, j)(xs) for each in (before, after))
    grows = prove(
        implies(given, k >= 0, new == old + weight * inner(last)),
        at_point.for_all(x),
        mean_is_linear()(f=whole, f1=first, f2=second, a=weight, k=n),
        *(averaged.definition(g=each, i=j, k=n) for each in (before, after)),
        averaged.definition(xs=last, i=j, k=n),
    )
    starts = prove(
        implies(given, k == 0, old == 0),
        prove(implies(k == 0, first(x) == 0), adds, section).for_all(x),
        mean_is_linear()(f=first, f1=first, f2=first, a=1, k=n),
        averaged.definition(g=before, i=j, k=n),
    )
    pointwise = induct(
        k,
        implies(given, redrawn(inner, i)(xs) == old),
        starts,
        grows,
        averaging_adds_one_atom()(g=inner),
    )
    one, other = redrawn(redrawn(g, j), i), redrawn(redrawn(g, i), j)
    return prove(
        implies(k >= 0, one == other), pointwise(n=k).for_all(xs), extensionality(one, other)
    )


@lemma
def averaging_twice_is_averaging_once() -> Theorem:
    """A statistic that has been averaged over a place no longer depends on that place."""
    once, twice = redrawn(g, i), redrawn(redrawn(g, i), i)
    one, other = section(g, put(xs, i, y), i), section(g, xs, i)
    same = prove(
        one == other,
        prove(one(x) == other(x), places_are_filled_in_any_order()(j=i, x=y, y=x), section).for_all(
            x
        ),
        extensionality(one, other),
    )
    constant = prove(section(once, xs, i)(y) == once(xs), same, section, averaged)
    pointwise = prove(
        implies(IS_SUPPORT, twice(xs) == once(xs)),
        constant.for_all(y),
        mean_of_constant()(f=section(once, xs, i), b=once(xs)),
        averaged.definition(g=once),
    )
    return prove(
        implies(IS_SUPPORT, twice == once), pointwise.for_all(xs), extensionality(twice, once)
    )


@lemma
def redrawing_keeps_expectation() -> Theorem:
    """Under a distribution of finite support, drawing one of m points afresh does not change the
    expectation of a statistic.
    """
    return induct(
        m,
        implies(IS_SUPPORT, within(i, m), expected(redrawn(g, i)) == expected(g)),
        averages_commute()(j=m),
        averaging_twice_is_averaging_once(),
        expectation.definition,
        expectation.definition(g=redrawn(g, i)),
        is_support.definition,
        at=[{g: redrawn(g)}],
    )


@lemma
def draws_are_exchangeable() -> Theorem:
    """Under a distribution of finite support, exchanging two of m draws does not change the
    expectation of a statistic.
    """
    turned = swapped(g, i, j)
    exchanged, filled = swap(put(put(xs, i, y), j, x), i, j), put(put(xs, j, y), i, x)
    lists = prove(exchanged == filled, extensionality(exchanged, filled), swap, put)
    one, other = section(turned, put(xs, i, y), j), section(g, put(xs, j, y), i)
    inner = prove(
        one == other,
        prove(one(x) == other(x), lists, section, swapped).for_all(x),
        extensionality(one, other),
    )
    one, other = section(redrawn(turned, j), xs, i), section(redrawn(g, i), xs, j)
    outer = prove(
        one == other,
        prove(one(y) == other(y), inner, section, averaged).for_all(y),
        extensionality(one, other),
    )
    one, other = redrawn(redrawn(turned, j), i), redrawn(redrawn(g, i), j)
    both = prove(
        one == other,
        prove(one(xs) == other(xs), outer, averaged).for_all(xs),
        extensionality(one, other),
    )
    keeps = redrawing_keeps_expectation()
    return prove(
        implies(IS_SUPPORT, within(i, m), within(j, m), expected(turned) == expected(g)),
        both,
        keeps,
        keeps(g=redrawn(g, i), i=j),
        keeps(g=turned, i=j),
        keeps(g=redrawn(turned, j)),
    )
