"""Bernoulli's inequality, in a form without division."""

from pacproofs.foundations.exponential import powers_are_nonnegative
from pacproofs.framework.lemmas import lemma
from pacspec.logic import Theorem, implies, induct, prove
from pacspec.logic.expressions import power
from pacspec.logic.vocabulary import a, b, m, p, q, t, u


@lemma
def bernoulli_inequality() -> Theorem:
    """Bernoulli's inequality: for a, b ≥ 0, (a + b)ᵐ⁺¹ is at least its first two terms,
    aᵐ(a + (m + 1)b).
    """
    signs, first_terms = (a >= 0) & (b >= 0), p * (a + t * b)
    dropped = prove(implies(p >= 0, t >= 0, p * t * b * b >= 0))
    scaled = prove(implies(u <= q, signs, u * (a + b) <= q * (a + b)))
    step = prove(
        implies(signs, p >= 0, t >= 0, first_terms <= q, p * a * (a + (t + 1) * b) <= q * (a + b)),
        dropped,
        scaled(u=first_terms),
    )
    return induct(
        m,
        implies(signs, power(a, m) * (a + (m + 1) * b) <= power(a + b, m + 1)),
        power.definition,
        power.definition(a=a + b),
        power.definition(a=a + b, m=m + 1),
        powers_are_nonnegative(),
        step(p=power(a, m), q=power(a + b, m + 1), t=m + 1),
    )
