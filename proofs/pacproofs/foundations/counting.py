"""Counting concepts: what it is for a class to have at most K members, and how counts combine."""

from pacproofs.foundations.sample_bounds import K
from pacproofs.framework.lemmas import lemma
from pacspec.logic.formulas import choice, exists, for_all, implies, variables, within
from pacspec.logic.kernel import Theorem, define, prove
from pacspec.logic.terms import Term
from pacspec.logic.vocabulary import CONCEPTS, REGIONS, T, a, b, c, h, i, j, k, x

P, Q, R = variables("P Q R", CONCEPTS)
listing, rest = variables("listing rest", REGIONS)

lists = define("lists", [listing, k, P], for_all(h, P(h), exists(i, within(i, k), listing(i) == h)))
"""Every member of the class P is among the first k entries of a list."""

at_most = define(
    "at_most",
    [P, K],
    exists([listing, k], k >= 0, k <= K, lists(listing, k, P)),
    written="|{0}| ≤ {1}",
)
"""The class P has at most K members: some list of at most K concepts holds them all."""

both = define("both", [h, T], h(x) & T(x), at=[x], written="({0} ∩ {1})")
"""The intersection of two sets of points."""

restricted = define("restricted", [P, T], exists(h, P(h), c == both(h, T)), at=[c])
"""The class of the members of P, each intersected with the region T."""

joined = define("joined", [P, Q], P(h) | Q(h), at=[h], written="({0} ∪ {1})")
"""The union of two classes of concepts."""

_repeated = define("repeated", [c], c, at=[i])
"""The list whose every entry is the concept c."""

_appended = define("appended", [listing, k, rest], choice(i < k, listing(i), rest(i - k)), at=[i])
"""The first k entries of one list of concepts, followed by the entries of another."""

_each_restricted = define("each_restricted", [listing, T], both(listing(i), T), at=[i])
"""A list of concepts, with each entry intersected with the region T."""


def _listed(entries: Term, count: Term, members: Term) -> Theorem:
    return lists.definition(listing=entries, k=count, P=members)


@lemma
def listing_counts() -> Theorem:
    """A class that a list of k ≤ K entries covers has at most K members."""
    return prove(implies(k >= 0, k <= K, lists(listing, k, P), at_most(P, K)), at_most.definition)


@lemma
def one_concept() -> Theorem:
    """A class with no member other than c has at most one member."""
    entries = _repeated(c)
    return prove(
        implies(for_all(h, P(h), h == c), at_most(P, 1)),
        _repeated.definition(i=0),
        lists.definition(listing=entries, k=1),
        listing_counts()(listing=entries, k=1, K=1),
    )


@lemma
def counts_add() -> Theorem:
    """A class that lies within P ∪ Q has at most |P| + |Q| members."""
    entries, covered = _appended(listing, k, rest), for_all(h, R(h), P(h) | Q(h))
    places = prove(
        implies(i >= 0, (entries(i + k) == rest(i)) & implies(i < k, entries(i) == listing(i))),
        _appended,
    )
    given = k >= 0, j >= 0, lists(listing, k, P), lists(rest, j, Q), covered
    found = prove(
        implies(*given, R(h), exists(i, within(i, k + j), entries(i) == h)),
        lists.definition,
        _listed(rest, j, Q),
        places.for_all(i),
    )
    counted = prove(
        implies(*given, k <= a, j <= b, at_most(R, a + b)),
        found.for_all(h),
        _listed(entries, k + j, R),
        listing_counts()(listing=entries, k=k + j, K=a + b, P=R),
    )
    return prove(
        implies(at_most(P, a), at_most(Q, b), covered, at_most(R, a + b)),
        counted.for_all(listing, k, rest, j),
        at_most.definition(K=a),
        at_most.definition(P=Q, K=b),
    )


@lemma
def joining_adds() -> Theorem:
    """If the class P has at most a members and Q has at most b, then their union has at most a +
    b.
    """
    return prove(
        implies(at_most(P, a), at_most(Q, b), at_most(joined(P, Q), a + b)),
        counts_add()(R=joined(P, Q)),
        joined,
    )


@lemma
def restricting_adds_nothing() -> Theorem:
    """Intersecting each member of a class with T gives no more members than before."""
    entries, members = _each_restricted(listing, T), restricted(P, T)
    found = prove(
        implies(lists(listing, k, P), members(c), exists(i, within(i, k), entries(i) == c)),
        lists.definition,
        restricted.definition,
        _each_restricted.definition.for_all(i),
    )
    counted = prove(
        implies(k >= 0, k <= K, lists(listing, k, P), at_most(members, K)),
        found.for_all(c),
        _listed(entries, k, members),
        listing_counts()(listing=entries, P=members),
    )
    return prove(
        implies(at_most(P, K), at_most(members, K)), counted.for_all(listing, k), at_most.definition
    )


@lemma
def fewer_members() -> Theorem:
    """A subclass of P has no more members than P."""
    inside = for_all(h, R(h), P(h))
    counted = prove(
        implies(k >= 0, k <= K, lists(listing, k, P), inside, at_most(R, K)),
        lists.definition,
        _listed(listing, k, R),
        listing_counts()(P=R),
    )
    return prove(
        implies(at_most(P, K), inside, at_most(R, K)),
        counted.for_all(listing, k),
        at_most.definition,
    )
