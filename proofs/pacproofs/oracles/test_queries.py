"""Learning from queries

Learners that meet the definitions with statistical queries and with membership queries.
"""

from pacproofs.foundations.rounding import ROUNDING
from pacproofs.framework.claims import SLIDES, proved
from pacproofs.oracles.membership_queries import membership_learns_conjunctions
from pacproofs.oracles.query_ties import (
    membership_formula_is_the_predicate,
    statistical_formula_is_the_predicate,
)
from pacproofs.oracles.statistical_queries import statistics_learn_conjunctions
from pacspec.logic import Theorem


@proved(
    "sq-conjunctions",
    source="Kearns, Efficient Noise-Tolerant Learning from Statistical Queries; "
    f'{SLIDES}, "Understanding the definition"',
    ties=[statistical_formula_is_the_predicate],
)
def sq_conjunctions() -> Theorem:
    """From 2n statistical queries of tolerance ε/4n, each a predicate, the learner is a PAC
    (Take II) learner of conjunctions, whatever the answers within the tolerance.
    """
    return statistics_learn_conjunctions()


@proved(
    "mq-conjunctions-pac",
    source=f'{SLIDES}, "Understanding the definition"',
    ties=[membership_formula_is_the_predicate, *ROUNDING],
)
def mq_conjunctions_pac() -> Theorem:
    """From at most (1/ε) ln(1/δ) examples, rounded up, and n membership queries, the learner that
    waits for a positive example and flips each bit is a PAC (Take II) learner of conjunctions.
    """
    return membership_learns_conjunctions()
