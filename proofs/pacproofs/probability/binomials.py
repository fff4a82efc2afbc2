"""Binomial coefficients, the binomial theorem, and the law of Bin(m, p)."""

from pacproofs.foundations.exponential import powers_are_nonnegative
from pacproofs.framework.lemmas import lemma
from pacproofs.framework.shorthand import induct, prove
from pacspec.logic import REAL, Theorem, choice, define, implies, variables
from pacspec.logic.binomials import binomial, binomial_law, sum_of
from pacspec.logic.expressions import power
from pacspec.logic.vocabulary import a, b, j, k, m, p, q, r, t, u

binomial_terms = define(
    "binomial_terms", [m, a, b], binomial(j, m) * power(a, j) * power(b, m - j), at=[j]
)
"""The terms of the expansion of (a + b)ᵐ: term j is C(m, j)·a^j·b^(m − j)."""


@lemma
def binomials_are_nonnegative() -> Theorem:
    """A binomial coefficient C(m, k) is never negative."""
    return induct(m, binomial(k, m) >= 0, binomial.definition, at=[{k: k - 1}])


@lemma
def binomials_vanish_outside() -> Theorem:
    """The binomial coefficient C(m, k) is 0 unless 0 ≤ k ≤ m."""
    goal = implies((k < 0) | (k > m), binomial(k, m) == 0)
    return induct(m, goal, binomial.definition, at=[{k: k - 1}])


@lemma
def binomials_at_the_ends() -> Theorem:
    """The binomial coefficients C(m, 0) and C(m, m) are both 1."""
    return induct(
        m,
        (binomial(0, m) == 1) & (binomial(m, m) == 1),
        *(binomial.definition(k=each) for each in (0, m + 1)),
        *(binomials_vanish_outside()(k=each) for each in (-1, m + 1)),
    )


@lemma
def binomial_terms_vanish_outside() -> Theorem:
    """Term j of the expansion of (a + b)ᵐ is 0 unless 0 ≤ j ≤ m."""
    return prove(
        implies(m >= 0, (j < 0) | (j > m), binomial_terms(m, a, b)(j) == 0),
        binomial_terms.definition,
        binomials_vanish_outside()(k=j),
    )


@lemma
def binomial_terms_recur() -> Theorem:
    """Term j of the expansion of (a + b)ᵐ⁺¹ is a times term j − 1 of (a + b)ᵐ, plus b times its
    term j. The only term of (a + b)⁰ is 1.
    """
    old, new = binomial_terms(m, a, b), binomial_terms(m + 1, a, b)
    a_power, b_power, whole, left, right = variables("a_power b_power whole left right", REAL)
    algebra = prove(
        implies(
            whole == left + right,
            (left == 0) | (a_power == t * a),
            (right == 0) | (b_power == u * b),
            whole * a_power * b_power == a * (left * t * b_power) + b * (right * a_power * u),
        )
    )
    named = prove(implies(p == t, q == u, r == a * t + b * u, r == a * p + b * q))
    factors = {"a_power": power(a, j), "b_power": power(b, m + 1 - j)}
    factors |= {"t": power(a, j - 1), "u": power(b, m - j), "whole": binomial(j, m + 1)}
    factors |= {"left": binomial(j - 1, m), "right": binomial(j, m)}
    earlier = factors["left"] * factors["t"] * factors["b_power"]
    later = factors["right"] * factors["a_power"] * factors["u"]
    step = prove(
        implies(m >= 0, new(j) == a * old(j - 1) + b * old(j)),
        algebra(**factors),
        named(p=old(j - 1), q=old(j), r=new(j), t=earlier, u=later),
        prove(old(j - 1) == earlier, binomial_terms.definition(j=j - 1)),
        binomial_terms.definition,
        binomial_terms.definition(m=m + 1),
        binomial.definition(k=j),
        *(binomials_vanish_outside()(k=each) for each in (j - 1, j)),
        power.definition(m=j - 1),
        power.definition(a=b, m=m - j),
    )
    start = prove(
        binomial_terms(0, a, b)(j) == choice(j == 0, 1, 0),
        binomial_terms.definition(m=0),
        binomial.definition(k=j, m=0),
        *(power.definition(a=each, m=-1) for each in (a, b)),
    )
    return prove(start.formula & step.formula, start, step)


@lemma
def partial_sums_recur() -> Theorem:
    """The first k + 1 terms of the expansion of (a + b)ᵐ⁺¹ add up to a times the first k terms of
    (a + b)ᵐ, plus b times its first k + 1 terms.
    """
    old, new = binomial_terms(m, a, b), binomial_terms(m + 1, a, b)
    distributes = prove(implies(r == t + u, a * r == a * t + a * u))
    return induct(
        k,
        implies(m >= 0, sum_of(new, k + 1) == a * sum_of(old, k) + b * sum_of(old, k + 1)),
        *(sum_of.definition(terms=each, m=at) for each in (old, new) for at in (k, k + 1)),
        *(binomial_terms_recur()(j=each) for each in (k, k + 1)),
        binomial_terms_vanish_outside()(j=k - 1),
        distributes(r=sum_of(old, k + 1), t=sum_of(old, k), u=old(k)),
        distributes(a=b, r=sum_of(old, k + 2), t=sum_of(old, k + 1), u=old(k + 1)),
    )


@lemma
def binomial_theorem() -> Theorem:
    """The binomial theorem: the sum of C(m, j)·a^j·b^(m − j) over 0 ≤ j ≤ m is (a + b)ᵐ."""
    old = binomial_terms(m, a, b)
    factored = prove(implies(t == r, u == r, a * t + b * u == r * (a + b)))
    return induct(
        m,
        sum_of(old, m + 1) == power(a + b, m),
        partial_sums_recur()(k=m + 1),
        *(sum_of.definition(terms=old, m=each) for each in (0, m + 1)),
        binomial_terms_recur()(j=0),
        binomial_terms_vanish_outside()(j=m + 1),
        power.definition(a=a + b),
        factored(t=sum_of(old, m + 1), u=sum_of(old, m + 2), r=power(a + b, m)),
    )


@lemma
def powers_of_one() -> Theorem:
    """Every power of 1 is 1."""
    return induct(m, power(1, m) == 1, power.definition(a=1))


@lemma
def law_is_a_binomial_term() -> Theorem:
    """The chance of j successes in m trials is term j of the expansion of (p + (1 − p))ᵐ."""
    return prove(
        binomial_law(m, p)(j) == binomial_terms(m, p, 1 - p)(j),
        binomial_law.definition,
        binomial_terms.definition(a=p, b=1 - p),
    )


@lemma
def law_recurs() -> Theorem:
    """With no trials there are surely 0 successes. The chance of j successes in m + 1 trials is p
    times that of j − 1 in m trials, plus 1 − p times that of j in m trials.
    """
    old, new = binomial_law(m, p), binomial_law(m + 1, p)
    return prove(
        (binomial_law(0, p)(j) == choice(j == 0, 1, 0))
        & implies(m >= 0, new(j) == p * old(j - 1) + (1 - p) * old(j)),
        binomial_terms_recur()(a=p, b=1 - p),
        *(law_is_a_binomial_term()(m=each) for each in (0, m, m + 1)),
        law_is_a_binomial_term()(j=j - 1),
    )


@lemma
def law_vanishes_outside() -> Theorem:
    """In m trials, each number of successes below 0 or above m has the chance 0."""
    return prove(
        implies(m >= 0, (j < 0) | (j > m), binomial_law(m, p)(j) == 0),
        law_is_a_binomial_term(),
        binomial_terms_vanish_outside()(a=p, b=1 - p),
    )


@lemma
def law_is_nonnegative() -> Theorem:
    """The chance of j successes in m trials is non-negative."""
    product = prove(implies(a >= 0, b >= 0, t >= 0, t * a * b >= 0))
    return prove(
        implies(m >= 0, p >= 0, p <= 1, binomial_law(m, p)(j) >= 0),
        binomial_law.definition,
        law_vanishes_outside(),
        binomials_are_nonnegative()(k=j),
        powers_are_nonnegative()(a=p, m=j),
        powers_are_nonnegative()(a=1 - p, m=m - j),
        product(t=binomial(j, m), a=power(p, j), b=power(1 - p, m - j)),
    )
