"""Thresholds

Thresholds are learnt by the argument for rectangles, with one strip.
"""

from pacproofs.foundations.rounding import ROUNDING
from pacproofs.foundations.ties import DEFINITION
from pacproofs.framework.claims import proved
from pacproofs.geometry import thresholds
from pacspec import TAKE_1
from pacspec.logic import Theorem


@proved("thresholds-pac", ties=DEFINITION + ROUNDING)
def thresholds_pac() -> Theorem:
    """The least positive of (1/ε) ln(1/δ) examples is a PAC (Take I) learner of thresholds on the
    line, under every distribution.
    """
    return thresholds.PROOF.is_pac(TAKE_1, "thresholds-pac")
