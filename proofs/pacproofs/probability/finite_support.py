"""A distribution of finite support as a list of distinct atoms, and the mean of a quantity."""

from pacproofs.foundations.measure import (
    IS_DISTRIBUTION,
    MASS,
    Measure,
    complements_sum_to_one,
    extremes,
    obeys_kolmogorov,
    subadditive,
)
from pacproofs.framework.lemmas import lemma
from pacproofs.framework.shorthand import function, induct, prove
from pacspec.logic.finite_support import has_finite_support, listed
from pacspec.logic.formulas import all_of, choice, exists, for_all, implies, real, variables, within
from pacspec.logic.kernel import Theorem, define, define_by_recursion
from pacspec.logic.shattering import lie_in
from pacspec.logic.vocabulary import (
    POINTS,
    QUANTITY,
    A,
    D,
    T,
    a,
    b,
    f,
    i,
    j,
    k,
    m,
    p,
    q,
    t,
    u,
    x,
    xs,
    y,
)

(atoms,) = variables("atoms", POINTS)
f1, f2 = variables("f1 f2", QUANTITY)

only = define("only", [y], x == y, at=[x], written="{{{0}}}")
"""The set whose only member is the point y."""

put = define("put", [xs, i, x], choice(j == i, x, xs(j)), at=[j])
"""The list of points xs, with the point x put in place i."""

are_distinct = define(
    "are_distinct", [atoms, k], for_all([i, j], i >= 0, i < j, j < k, atoms(i) != atoms(j))
)
"""The first k points of a list are all different."""

is_support = define(
    "is_support",
    [D, atoms, k],
    all_of(IS_DISTRIBUTION, k >= 0, are_distinct(atoms, k), D(listed(atoms, k)) == 1),
)
"""D is a distribution, and the first k atoms are distinct and carry all its mass."""

IS_SUPPORT = is_support(D, atoms, k)
ATOMS = listed(atoms, k)
_WEIGHT = D(only(atoms(k)))

mean = define_by_recursion(
    "mean",
    [D, atoms, f],
    k,
    base=real(0),
    step=lambda so_far: so_far(D, atoms, f) + _WEIGHT * f(atoms(k)),
)
"""The mean of the function f under a distribution D with k atoms: the sum of D({x})·f(x) over those
atoms x.
"""

MEAN, _MEAN_1, _MEAN_2 = (mean(D, atoms, each, k) for each in (f, f1, f2))


@lemma
def null_sets_are_ignored(measure: Measure) -> Theorem:
    """«measure.name=D?Among sets of points|Among events», if T has probability 1, and every member
    of A that is in T is also in B, then A has no greater probability than B.
    """
    first, second, whole = measure.sets
    weight, element = measure.of, measure.element
    inside = for_all(element, whole(element), first(element), second(element))
    return prove(
        implies(IS_DISTRIBUTION, weight(whole) == 1, inside, weight(first) <= weight(second)),
        subadditive(measure)(A=measure.complement(whole), T=first),
        complements_sum_to_one(measure)(A=whole),
        measure.complement,
    )


@lemma
def lists_grow_by_one_point() -> Theorem:
    """The empty list has no point, and each further entry adds itself."""
    longer = listed(xs, m + 1)(x) == (listed(xs, m)(x) | (x == xs(m)))
    return prove(implies(m <= 0, ~listed(xs, m)(x)) & implies(m >= 0, longer), listed)


@lemma
def repeats_can_be_dropped() -> Theorem:
    """The points of a list that lie in T can be listed without repeats."""
    same = for_all(x, ATOMS(x) == (listed(xs, m)(x) & T(x)))
    lists = define("lists_once", [atoms, k, xs, m, T], all_of(k >= 0, are_distinct(atoms, k), same))
    """The first k atoms list, without repeats, those of the first m points of xs that lie in T."""
    longer, is_new = put(atoms, k, y), T(xs(m)) & ~ATOMS(xs(m))
    entry = prove(longer(j) == choice(j == k, y, atoms(j)), put)
    kept = prove(implies(k >= 0, listed(longer, k)(x) == ATOMS(x)), listed, put)
    added = prove(
        implies(k >= 0, listed(longer, k + 1)(x) == (ATOMS(x) | (x == y))),
        kept,
        entry(j=k),
        lists_grow_by_one_point()(xs=longer, m=k),
    )
    distinct = prove(
        implies(are_distinct(atoms, k), ~ATOMS(y), are_distinct(longer, k + 1)),
        are_distinct.definition,
        are_distinct.definition(atoms=longer, k=k + 1),
        listed.definition(xs=atoms, m=k, x=y),
        entry.for_all(j),
    )
    grows, before = lists_grow_by_one_point().for_all(x), (m >= 0) & lists(atoms, k, xs, m, T)
    extended = prove(
        implies(before, is_new, lists(put(atoms, k, xs(m)), k + 1, xs, m + 1, T)),
        lists,
        grows,
        added(y=xs(m)).for_all(x),
        distinct(y=xs(m)),
    )
    unchanged = prove(implies(before, ~is_new, lists(atoms, k, xs, m + 1, T)), lists, grows)
    empty = prove(implies(m <= 0, lists(atoms, 0, xs, m, T)), lists, are_distinct, listed)
    goal = exists([atoms, k], lists(atoms, k, xs, m, T))
    following = exists([atoms, k], lists(atoms, k, xs, m + 1, T))
    step = prove(implies(before, following), extended, unchanged).for_all(atoms, k)
    found = prove(goal, induct(m, goal, empty, step), empty)
    return prove(exists([atoms, k], k >= 0, are_distinct(atoms, k), same), found, lists)


@lemma
def atoms_exist() -> Theorem:
    """A distribution of finite support has a list of distinct atoms in any region of mass 1."""
    same = for_all(x, ATOMS(x) == (listed(xs, m)(x) & T(x)))
    given, found = IS_DISTRIBUTION & (D(T) == 1), IS_SUPPORT & lie_in(atoms, k, T)
    given_list = given & (D(listed(xs, m)) == 1)
    inside = prove(implies(within(j, k), ATOMS(atoms(j))), listed)
    these = prove(
        implies(given_list, k >= 0, are_distinct(atoms, k), same, found),
        null_sets_are_ignored(MASS)(T=T, A=listed(xs, m), B=ATOMS),
        complements_sum_to_one(MASS)(A=ATOMS),
        is_support.definition,
        prove(implies(same, lie_in(atoms, k, T)), lie_in, inside.for_all(j)),
    )
    goal = exists([atoms, k], found)
    some = prove(implies(given_list, goal), these.for_all(atoms, k), repeats_can_be_dropped())
    return prove(
        implies(given, has_finite_support(D), goal),
        some.for_all(xs, m),
        has_finite_support.definition,
    )


@lemma
def mean_is_linear() -> Theorem:
    """The mean of f₁ + a·f₂ is the mean of f₁, plus a times the mean of f₂."""
    combined, last = for_all(x, f(x) == f1(x) + a * f2(x)), atoms(k)
    at_last = prove(implies(combined, f(last) == f1(last) + a * f2(last)))
    spread = prove(implies(t == p + a * q, b * t + a * u == b * p + a * (u + b * q)))
    return induct(
        k,
        implies(combined, _MEAN_1 + a * _MEAN_2 == MEAN),
        at_last,
        spread(t=f(last), p=f1(last), q=f2(last), b=_WEIGHT, u=_MEAN_2),
        *(mean.definition(f=each) for each in (f, f1, f2)),
    )


@lemma
def mean_is_monotone() -> Theorem:
    """If one function is at most another at every atom of a distribution, then its mean is at most
    the other's.
    """
    below = for_all(j, within(j, k), f1(atoms(j)) <= f2(atoms(j)))
    scaled = prove(implies(b >= 0, p <= q, b * p <= b * q))
    summed = induct(
        k,
        implies(IS_DISTRIBUTION, below, _MEAN_1 <= _MEAN_2),
        scaled(b=_WEIGHT, p=f1(atoms(k)), q=f2(atoms(k))),
        extremes(MASS)(A=only(atoms(k))),
        *(mean.definition(f=each) for each in (f1, f2)),
    )
    return prove(
        implies(IS_SUPPORT, for_all(x, ATOMS(x), f1(x) <= f2(x)), _MEAN_1 <= _MEAN_2),
        summed,
        prove(implies(within(j, k), ATOMS(atoms(j))), listed).for_all(j),
        is_support.definition,
    )


@lemma
def next_atom_is_new() -> Theorem:
    """If k + 1 atoms are distinct, so are the first k, and the last is not among them."""
    return prove(
        implies(are_distinct(atoms, k + 1), are_distinct(atoms, k) & ~ATOMS(atoms(k))),
        are_distinct,
        listed,
    )


@lemma
def mean_of_indicator() -> Theorem:
    """Under a distribution D of finite support, the function that is 1 on A and 0 elsewhere has
    mean D(A).
    """
    indicates = for_all(x, f(x) == choice(A(x), real(1), real(0)))
    part, longer = (function(x, A(x) & listed(atoms, count)(x)) for count in (k, k + 1))
    grows, last = lists_grow_by_one_point()(xs=atoms, m=k).for_all(x), atoms(k)
    given = all_of(IS_DISTRIBUTION, k >= 0, ~ATOMS(last))
    inside = prove(
        implies(given, A(last), D(longer) == D(part) + _WEIGHT),
        obeys_kolmogorov(MASS)(T=longer, A=part, B=only(last)),
        grows,
        only,
    )
    nothing = MASS.minus(A, A)
    outside = prove(
        implies(given, ~A(last), D(longer) == D(part)),
        obeys_kolmogorov(MASS)(T=longer, A=part, B=nothing),
        extremes(MASS)(A=nothing),
        grows,
        MASS.minus,
    )
    summed = induct(
        k,
        implies(IS_DISTRIBUTION, are_distinct(atoms, k), indicates, D(part) == MEAN),
        prove(implies(IS_DISTRIBUTION, k == 0, D(part) == 0), extremes(MASS)(A=part), grows),
        inside,
        outside,
        next_atom_is_new(),
        mean.definition,
    )
    return prove(
        implies(IS_SUPPORT, indicates, D(A) == MEAN),
        summed,
        null_sets_are_ignored(MASS)(T=ATOMS, A=A, B=part),
        null_sets_are_ignored(MASS)(T=ATOMS, A=part, B=A),
        is_support.definition,
    )


@lemma
def mean_of_constant() -> Theorem:
    """The mean of a constant function is that constant."""
    everything = function(x, x == x)
    one, zero = function(x, real(1)), function(x, real(0))
    return prove(
        implies(IS_SUPPORT, for_all(x, f(x) == b), b == MEAN),
        prove(
            implies(IS_SUPPORT, mean(D, atoms, one, k) == 1),
            mean_of_indicator()(f=one, A=everything),
            extremes(MASS)(A=everything),
            is_support.definition,
        ),
        mean_is_linear()(f=zero, f1=zero, f2=zero, a=1),
        mean_is_linear()(f1=zero, f2=one, a=b),
        is_support.definition,
    )


@lemma
def mean_of_two_values() -> Theorem:
    """Under a distribution D of finite support, the function that is b + a on A and b elsewhere has
    mean b + a·D(A).
    """
    constant, indicator = function(x, b), function(x, choice(A(x), real(1), real(0)))
    values = for_all(x, f(x) == choice(A(x), b + a, b))
    return prove(
        implies(IS_SUPPORT, values, b + a * D(A) == MEAN),
        prove(implies(values, f(x) == constant(x) + a * indicator(x))).for_all(x),
        mean_is_linear()(f1=constant, f2=indicator),
        mean_of_constant()(f=constant),
        mean_of_indicator()(f=indicator),
        is_support.definition,
    )
