"""Monotone conjunctions and singletons

The learners of monotone conjunctions and singletons are consistent, and so PAC by Occam.
"""

from pacproofs.boolean.small_classes import MONOTONE_PROOF, SINGLETONS_PROOF
from pacproofs.foundations.rounding import ROUNDING
from pacproofs.foundations.ties import DEFINITION
from pacproofs.framework.claims import proved
from pacspec import TAKE_2
from pacspec.logic import Theorem


@proved("monotone-conjunctions-pac", ties=DEFINITION + ROUNDING)
def monotone_conjunctions_pac() -> Theorem:
    """Elimination among the n variables is a PAC (Take II) learner of monotone conjunctions on
    Occam's bound, with |H| ≤ 2ⁿ.
    """
    return MONOTONE_PROOF.is_pac(TAKE_2, "monotone-conjunctions-pac")


@proved("singletons-pac", ties=DEFINITION + ROUNDING)
def singletons_pac() -> Theorem:
    """The last positive example is a PAC (Take II) learner of the singletons of {0,1}ⁿ and the
    empty set on Occam's bound, with |H| ≤ 2ⁿ⁺¹.
    """
    return SINGLETONS_PROOF.is_pac(TAKE_2, "singletons-pac")
