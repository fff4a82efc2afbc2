"""Finite sums. `sum_of(terms, m)` is terms(0) + … + terms(m − 1).

A lemma that relates several sums takes each sequence as a letter, with a premise that relates
their terms. So it applies however those sequences are written.
"""

from pacproofs.framework.lemmas import lemma
from pacproofs.framework.shorthand import induct, prove
from pacspec.logic import Term, Theorem, for_all, implies, real, variables, within
from pacspec.logic.binomials import sum_of, terms
from pacspec.logic.vocabulary import POINT, a, b, j, k, m, p, q, r, t, u

first, second = variables("first second", POINT)


def _each_term(formula: Term) -> Term:
    return for_all(j, within(j, m), formula)


def _unfolded(*sequences: Term) -> list[Theorem]:
    return [sum_of.definition(terms=each) for each in sequences]


@lemma
def sums_are_congruent() -> Theorem:
    """Sums with equal terms are equal."""
    return induct(
        m,
        implies(_each_term(first(j) == second(j)), sum_of(first, m) == sum_of(second, m)),
        *_unfolded(first, second),
    )


@lemma
def sums_are_monotone() -> Theorem:
    """If each term of one sum is at most the same term of another, then the first sum is at most
    the second.
    """
    return induct(
        m,
        implies(_each_term(first(j) <= second(j)), sum_of(first, m) <= sum_of(second, m)),
        *_unfolded(first, second),
    )


@lemma
def sums_are_nonnegative() -> Theorem:
    """A sum of non-negative terms is non-negative."""
    return induct(m, implies(_each_term(terms(j) >= 0), sum_of(terms, m) >= 0), sum_of.definition)


@lemma
def sums_add() -> Theorem:
    """Adding two sequences term by term adds their sums."""
    return induct(
        m,
        implies(
            _each_term(terms(j) == first(j) + second(j)),
            sum_of(terms, m) == sum_of(first, m) + sum_of(second, m),
        ),
        *_unfolded(terms, first, second),
    )


@lemma
def sums_scale() -> Theorem:
    """Multiplying each term of a sum by a multiplies the sum by a."""
    distributes = prove(implies(r == p + q, a * r == a * p + a * q))
    return induct(
        m,
        implies(_each_term(terms(j) == a * first(j)), sum_of(terms, m) == a * sum_of(first, m)),
        *_unfolded(terms, first),
        distributes(r=sum_of(first, m + 1), p=sum_of(first, m), q=first(m)),
    )


@lemma
def sums_are_linear() -> Theorem:
    """Finite sums are linear: Σ (a·uⱼ + b·vⱼ) = a·Σ uⱼ + b·Σ vⱼ."""
    distributes = prove(implies(r == t + u, a * r == a * t + a * u))
    return induct(
        m,
        implies(
            _each_term(terms(j) == a * first(j) + b * second(j)),
            sum_of(terms, m) == a * sum_of(first, m) + b * sum_of(second, m),
        ),
        *_unfolded(terms, first, second),
        distributes(r=sum_of(first, m + 1), t=sum_of(first, m), u=first(m)),
        distributes(a=b, r=sum_of(second, m + 1), t=sum_of(second, m), u=second(m)),
    )


@lemma
def sum_of_a_constant() -> Theorem:
    """The sum of m terms that all equal a is ma."""
    return induct(
        m,
        implies(_each_term(terms(j) == a), sum_of(terms, m) == m * a),
        sum_of.definition,
        prove(real(m + 1) * a == m * a + a),
    )


@lemma
def sums_split() -> Theorem:
    """A sum of k + m terms is the sum of the first k, plus the sum of the next m."""
    return induct(
        m,
        implies(
            k >= 0,
            _each_term(second(j) == terms(k + j)),
            sum_of(terms, k + m) == sum_of(terms, k) + sum_of(second, m),
        ),
        sum_of.definition(m=k + m),
        *_unfolded(second),
    )


@lemma
def sums_shift() -> Theorem:
    """A sum of m + 1 terms is its first term, plus the sum of the next m."""
    return induct(
        m,
        implies(
            _each_term(second(j) == terms(j + 1)),
            sum_of(terms, m + 1) == terms(0) + sum_of(second, m),
        ),
        sum_of.definition(m=0),
        sum_of.definition(m=m + 1),
        *_unfolded(second),
    )


@lemma
def longer_sums_are_larger() -> Theorem:
    """If m terms are non-negative, the first k ≤ m of them add up to no more than all do."""
    return induct(
        m,
        implies(k >= 0, k <= m, _each_term(terms(j) >= 0), sum_of(terms, k) <= sum_of(terms, m)),
        sum_of.definition,
    )


@lemma
def trailing_zeros_add_nothing() -> Theorem:
    """If the terms from the k-th on are 0, a sum of m ≥ k terms is the sum of the first k."""
    zeros = _each_term(implies(j >= k, terms(j) == 0))
    return induct(
        m, implies(k >= 0, k <= m, zeros, sum_of(terms, m) == sum_of(terms, k)), sum_of.definition
    )
