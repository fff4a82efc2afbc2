"""Membership queries and statistical queries, as formulas.

A learner says how many queries it makes, from n, s, ε and δ alone. It chooses each query from the
answers so far, and its hypothesis from them all. It is never given the target or the distribution.

Sources: Angluin, Queries and Concept Learning (1988); Kearns, Efficient Noise-Tolerant Learning
from Statistical Queries (1998).
"""

from typing import Self

from pacspec.logic.axioms import coins
from pacspec.logic.formulas import choice, for_all, functions, variables, within
from pacspec.logic.kernel import define, define_by_recursion
from pacspec.logic.pac import FormalLearner, FormalOracle, M, Succeeds, labels, origin, points
from pacspec.logic.terms import BOOL, INT, REAL, Operand, Term, Variable, as_term
from pacspec.logic.vocabulary import (
    COINS,
    INDICES,
    OUTCOME,
    POINT,
    POINTS,
    REGION,
    D,
    a,
    c,
    delta,
    epsilon,
    j,
    k,
    label,
    n,
    omega,
    s,
    x,
    xs,
    ys,
)

_TOLD = (INT, INT, REAL, REAL)
"""The sorts of n, s, ε and δ."""

tosses = Variable("coins", COINS)
Q = Variable("Q", M.sort)
"""(n, s, ε, δ) ↦ the number of queries."""

# Membership queries.

replies = Variable("replies", INDICES)
ask = Variable("ask", functions(*_TOLD, POINTS, INDICES, COINS, INDICES, INT, to=POINT))
"""(n, s, ε, δ, xs, ys, coins, replies, k) ↦ the point to ask about, after k replies."""
L_mq = Variable("L", functions(*_TOLD, POINTS, INDICES, COINS, INDICES, to=REGION))
"""(n, s, ε, δ, xs, ys, coins, replies) ↦ the hypothesis."""


class MembershipLearner(FormalLearner):
    """Values for L, M, Q and `ask`. The learner draws its M examples, and then makes Q queries.

    A query may be any point. Python's `mq` refuses one outside Xₙ, which would tell nothing more
    of a shipped class: each of its concepts reads such a point as one point of Xₙ.
    """

    queries: Term
    ask: Term

    def __new__(cls, function: Term, sample_size: Term, *, queries: Term, ask: Term) -> Self:
        learner = super().__new__(cls, function, sample_size)
        learner.queries, learner.ask = queries, ask
        return learner


no_replies = define("no_replies", [], as_term(False), at=[j])
"""The list of replies before any membership query has been made: all its entries are blank."""

with_reply = define("with_reply", [replies, k, label], choice(j == k, label, replies(j)), at=[j])
"""A list of replies to membership queries, with the given label put in place k."""

_seen = [n, s, epsilon, delta, xs, ys, tosses]
replies_to = define_by_recursion(
    "replies_to",
    [ask, *_seen, c],
    k,
    base=no_replies(),
    step=lambda so_far: with_reply(
        earlier := so_far(ask, *_seen, c), k, c(ask(*_seen, earlier, k))
    ),
)
"""The replies to a learner's first k membership queries: the target's labels of the points that it
asks about, with blanks after them.
"""

_told = [n, s, epsilon, delta]
_drawn = [*_told, points(omega, M(*_told)), labels(c, omega, M(*_told)), coins(omega)]
run_with_membership = define(
    "run_with_membership",
    [L_mq, M, Q, ask, *_told, c],
    L_mq(*_drawn, replies_to(ask, *_drawn, c, Q(*_told))),
    at=[omega],
)
"""The hypothesis that a learner returns on each outcome, after M examples of EX(c, D) and Q
membership queries.
"""


def _with_membership(learner: FormalLearner, size: Operand, succeeds: Succeeds) -> Term:
    if not isinstance(learner, MembershipLearner):
        raise TypeError("with membership queries, a formal learner is a MembershipLearner")
    told = n, size, epsilon, delta
    result = run_with_membership(*learner, learner.queries, learner.ask, *told, c)
    return (learner.queries(*told) >= 0) & succeeds(result)


MQ = FormalOracle(guarantee=_with_membership)

# Statistical queries.

PREDICATE = functions(POINT, BOOL, to=BOOL)
NUMBERS = functions(INT, to=REAL)

chi = Variable("chi", PREDICATE)
answers, offsets = variables("answers offsets", NUMBERS)
query = Variable("query", functions(*_TOLD, COINS, NUMBERS, INT, to=PREDICATE))
tolerance = Variable("tolerance", functions(*_TOLD, COINS, NUMBERS, INT, to=REAL))
"""(n, s, ε, δ, coins, answers, k) ↦ the next query, and its tolerance, after k answers."""
L_sq = Variable("L", functions(*_TOLD, COINS, NUMBERS, to=REGION))
"""(n, s, ε, δ, coins, answers) ↦ the hypothesis."""

adversary = Variable("adversary", functions(OUTCOME, to=NUMBERS))
"""On each outcome, how far answer k is from the truth, as a multiple in [−1, 1] of its tolerance.

Every way of answering within the tolerance is of this form, adaptive or random, since the outcome
settles the whole run. So is one that knows the learner's coins, as an adversary in Python does not.
"""


class StatisticalLearner(FormalLearner):
    """Values for L, Q, `query` and `tolerance`. The learner gets no examples.

    A query is a predicate of a point and its label, as in Kearns's definition, so its expectation
    is the mass of a region. Python's `sq` also takes functions with other values in [−1, 1].
    """

    query: Term
    tolerance: Term

    def __new__(cls, function: Term, queries: Term, *, query: Term, tolerance: Term) -> Self:
        learner = super().__new__(cls, function, queries)
        learner.query, learner.tolerance = query, tolerance
        return learner


satisfying = define("satisfying", [chi, c], chi(x, c(x)), at=[x])
"""The points x at which the statistical query χ holds of x and its label c(x). The mass of this set
is the query's true value, E[χ(x, c(x))].
"""

with_answer = define("with_answer", [answers, k, a], choice(j == k, a, answers(j)), at=[j])
"""A list of answers to statistical queries, with the number a put in place k."""


def _answered(earlier: Term) -> Term:
    known = *_told, tosses, earlier, k
    truth = D(satisfying(query(*known), c))
    return with_answer(earlier, k, truth + offsets(k) * tolerance(*known))


_exchange = [query, tolerance, *_told, tosses, c, D, offsets]
answers_to = define_by_recursion(
    "answers_to", _exchange, k, base=origin(), step=lambda so_far: _answered(so_far(*_exchange))
)
"""The answers to a learner's first k statistical queries, with blanks after them. Each is the
query's true value, plus its offset times its tolerance.
"""

_answers = answers_to(query, tolerance, *_told, coins(omega), c, D, adversary(omega), Q(*_told))
run_with_statistics = define(
    "run_with_statistics",
    [L_sq, Q, query, tolerance, *_told, c, D, adversary],
    L_sq(*_told, coins(omega), _answers),
    at=[omega],
)
"""The hypothesis that a learner returns on each outcome, after Q statistical queries whose errors
the adversary chooses.
"""


def _with_statistics(learner: FormalLearner, size: Operand, succeeds: Succeeds) -> Term:
    """The learner asks for positive tolerances, since no oracle gives exact answers on demand."""
    if not isinstance(learner, StatisticalLearner):
        raise TypeError("with statistical queries, a formal learner is a StatisticalLearner")
    told, asking = (n, size, epsilon, delta), (learner.query, learner.tolerance)
    _, queries = learner
    so_far = answers_to(*asking, *told, coins(omega), c, D, adversary(omega), k)
    asked = learner.tolerance(*told, coins(omega), so_far, k)
    is_allowed = (queries(*told) >= 0) & for_all([omega, k], within(k, queries(*told)), asked > 0)
    return is_allowed & succeeds(run_with_statistics(*learner, *asking, *told, c, D, adversary))


SQ = FormalOracle(
    letters=(adversary,),
    promises=(for_all([omega, k], (adversary(omega)(k) >= -1) & (adversary(omega)(k) <= 1)),),
    guarantee=_with_statistics,
)
