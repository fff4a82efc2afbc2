"""The few functions on sequences of which Python's loops and built-ins are made.

S is a set of places, and only those from 0 to m − 1 count.
"""

from pacspec.logic.formulas import (
    all_of,
    choice,
    exists,
    for_all,
    functions,
    real,
    variables,
    within,
)
from pacspec.logic.kernel import choose, define, define_by_recursion
from pacspec.logic.terms import BOOL, INT, REAL, as_term
from pacspec.logic.vocabulary import S, i, j, k, m, x

wholes, listing = variables("wholes listing", functions(INT, to=INT))
(kept,) = variables("kept", S.sort)
(is_repeat,) = variables("is_repeat", functions(INT, INT, to=BOOL))

total = define_by_recursion(
    "total", [wholes], m, base=0, step=lambda so_far: so_far(wholes) + wholes(m)
)
"""The sum of the first m terms of a sequence of integers."""

real_total = define_by_recursion(
    "real_total", [x], m, base=real(0), step=lambda so_far: so_far(x) + x(m)
)
"""The sum of the first m terms of a sequence of real numbers."""

TOTALS = {INT: total, REAL: real_total}

count = define_by_recursion(
    "count", [S], m, base=0, step=lambda so_far: so_far(S) + choice(S(m), 1, 0)
)
"""The number of members of the set S among 0, …, m − 1."""

nth = choose("nth", [S, k], i, all_of(i >= 0, S(i), count(S, i) == k))
"""The member of a set S of places that has exactly k members below it, counting places from 0, if
there is one.
"""

least = define_by_recursion(
    "least",
    [S, x],
    m,
    base=-1,
    step=lambda best: choice(S(m) & ((best(S, x) < 0) | (x(m) < x(best(S, x)))), m, best(S, x)),
)
"""The first place of S below m at which the sequence x is least, or −1 if S has no such place."""

without = define("without", [S, j], S(i) & (i != j), at=[i])
"""The set S of places, without the place j."""

unsorted = define_by_recursion(
    "unsorted",
    [S, x, m],
    k,
    base=S,
    step=lambda left: without(left(S, x, m), least(left(S, x, m), x, m)),
)
"""The places of S that are left when the k places below m at which x is least have been taken
out.
"""

ranked = define("ranked", [S, x, m], least(unsorted(S, x, m, k), x, m), at=[k])
"""The places of S below m, sorted by their values in x. Places with equal values keep their
order.
"""

no_place = define("no_place", [], as_term(False), at=[i])
"""The empty set of places."""

with_place = define(
    "with_place",
    [S, is_repeat, kept, m],
    choice(i == m, S(m) & ~exists(j, within(j, m), kept(j), is_repeat(j, m)), kept(i)),
    at=[i],
)
"""The set of kept places, after place m has been looked at: m is kept if it is in S and repeats no
earlier place that was kept.
"""

distinct = define_by_recursion(
    "distinct",
    [S, is_repeat],
    m,
    base=no_place(),
    step=lambda so_far: with_place(S, is_repeat, so_far(S, is_repeat), m),
)
"""The places of S below m that do not repeat an earlier place that was kept. They stand for the
members of a Python set.
"""

is_listing = define(
    "is_listing",
    [listing, S, m],
    all_of(
        for_all(k, within(k, count(S, m)), within(listing(k), m) & S(listing(k))),
        for_all(i, within(i, m), S(i), exists(k, within(k, count(S, m)), listing(k) == i)),
        for_all([j, k], j >= 0, j < k, k < count(S, m), listing(j) != listing(k)),
    ),
)
"""The sequence `listing` names each place of S below m exactly once."""

order = define(
    "order", [listing, S, m], choice(is_listing(listing, S, m), listing(k), nth(S, k)), at=[k]
)
"""The places of S below m in the order of `listing`, or in increasing order if that does not name
each once. So it can be any order, as that of a Python set can.
"""

holds_before = define("holds_before", [S, m], for_all(j, within(j, m), S(j)))
"""The set S holds each of 0, …, m − 1."""

first_outside = choose("first_outside", [S], m, all_of(m >= 0, holds_before(S, m), ~S(m)))
"""The least whole number m ≥ 0 that is not in S, if there is one. If S is the turns after which a
loop goes on, this is its last turn.
"""

has_an_end = define(
    "has_an_end",
    [S],
    all_of(first_outside(S) >= 0, holds_before(S, first_outside(S)), ~S(first_outside(S))),
)
"""Some whole number m ≥ 0 is the first that is not in S. If S is the turns after which a loop goes
on, this says that the loop stops.
"""
