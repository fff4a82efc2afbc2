"""Square roots. They exist because exp(ln(a)/2) is one, so they need no axiom."""

from pacproofs.foundations.exponential import exp_is_positive
from pacproofs.framework.lemmas import lemma
from pacspec.logic import Theorem, choice, implies, prove
from pacspec.logic.axioms import EXP_OF_LN, EXP_OF_SUM, exp, ln
from pacspec.logic.expressions import is_root, sqrt
from pacspec.logic.vocabulary import a, b, p, q, r, t


@lemma
def roots_square() -> Theorem:
    """For a ≥ 0, √a is non-negative and its square is a."""
    half = ln(a) / 2
    root = choice(a > 0, exp(half), 0)
    found = prove(
        implies(a >= 0, is_root(root, a)),
        is_root.definition(b=root),
        exp_is_positive()(a=half),
        EXP_OF_SUM(a=half, b=half),
        EXP_OF_LN,
    )
    chosen = prove(implies(is_root(r, a), is_root(sqrt(a), a)), sqrt.definition)
    return prove(
        implies(a >= 0, (sqrt(a) >= 0) & (sqrt(a) * sqrt(a) == a)),
        found,
        chosen(r=root),
        is_root.definition(b=sqrt(a)),
    )


@lemma
def roots_compare_by_squares() -> Theorem:
    """For a, t ≥ 0: √a ≤ t exactly when a ≤ t², and t ≤ √a exactly when t² ≤ a."""
    squares = prove(implies(p >= 0, q >= 0, (p <= q) == (p * p <= q * q)))
    return prove(
        implies(
            a >= 0, t >= 0, ((sqrt(a) <= t) == (a <= t * t)) & ((t <= sqrt(a)) == (t * t <= a))
        ),
        roots_square(),
        squares(p=sqrt(a), q=t),
        squares(p=t, q=sqrt(a)),
    )


@lemma
def roots_are_positive() -> Theorem:
    """The square root of a positive number is positive."""
    return prove(implies(a > 0, sqrt(a) > 0), roots_compare_by_squares()(t=0))


@lemma
def roots_are_monotone() -> Theorem:
    """If 0 ≤ a ≤ b, then √a ≤ √b."""
    return prove(
        implies(a >= 0, a <= b, sqrt(a) <= sqrt(b)),
        roots_compare_by_squares()(t=sqrt(b)),
        roots_square()(a=b),
    )


@lemma
def root_of_a_square() -> Theorem:
    """For t ≥ 0, the square root of t² is t."""
    return prove(implies(t >= 0, sqrt(t * t) == t), roots_compare_by_squares()(a=t * t))


@lemma
def roots_multiply() -> Theorem:
    """The square root of a product of two non-negative numbers is the product of their square
    roots.
    """
    squared = prove(
        implies(p >= 0, q >= 0, p * p == a, q * q == b, (p * q >= 0) & (p * q * (p * q) == a * b))
    )
    return prove(
        implies(a >= 0, b >= 0, sqrt(a * b) == sqrt(a) * sqrt(b)),
        roots_square(),
        roots_square()(a=b),
        squared(p=sqrt(a), q=sqrt(b)),
        root_of_a_square()(t=sqrt(a) * sqrt(b)),
    )
