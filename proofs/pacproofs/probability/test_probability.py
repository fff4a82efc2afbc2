"""Counts of draws

The law of the number of draws that fall in a region, and the bounds on its tails.
"""

from pacproofs.framework.claims import proved
from pacproofs.framework.lemmas import together
from pacproofs.probability import chernoff, draws, hoeffding
from pacspec.logic import Theorem

_HOEFFDING = "Hoeffding, Probability inequalities for sums of bounded random variables"
_KEARNS_AND_VAZIRANI = "Kearns and Vazirani, An Introduction to Computational Learning Theory"


@proved("binomial-law")
def binomial_law() -> Theorem:
    """Of m independent draws from any distribution D, exactly k lie in T with probability
    C(m, k)·D(T)^k·(1 − D(T))^(m − k), and fewer than k ≥ 0 with probability P[Bin(m, D(T)) < k].
    """
    return together(draws.counts_are_binomial(), draws.low_counts_are_binomial())


@proved("hoeffding", source=_HOEFFDING)
def hoeffding_inequality() -> Theorem:
    """For any distribution D and t ≥ 0, the number of m independent draws that lie in T is at least
    mt away from m·D(T) with probability at most 2·exp(−2mt²).
    """
    return hoeffding.hoeffding_inequality()


@proved("chernoff", source=_KEARNS_AND_VAZIRANI)
def chernoff_bounds() -> Theorem:
    """For any distribution D, let μ = m·D(T) and γ ≥ 0. Of m independent draws, at least (1 + γ)μ
    lie in T with probability at most exp(−μγ²/(2 + γ)), and at most exp(−μγ²/3) if γ ≤ 1. At most
    (1 − γ)μ do with probability at most exp(−μγ²/2).
    """
    return together(
        chernoff.chernoff_above(), chernoff.chernoff_slightly_above(), chernoff.chernoff_below()
    )
