"""The code of `conjunctions_from_membership`, as a learner of the formal definition.

It is translated with any examples and any replies. That it stays within the formal learner's
examples, and asks the formal learner's queries in their order, are obligations of the translation.
"""

import functools
from dataclasses import replace

from paclearn.queries import conjunctions_from_membership
from pacproofs.framework.lemmas import equal_sets, lemma
from pacproofs.framework.theorems import define_from
from pacproofs.oracles.flipped_bits import (
    ALL_NEGATIVE,
    FIRST,
    LEARNED,
    flipped,
    needed_literals_copy_bits,
    negatives,
    no_positive_gives_false,
    the_first_is_unique,
)
from pacproofs.programs.invariants import Invariant, OnTerms, Turn
from pacproofs.programs.learners import sample_size_is_not_negative
from pacproofs.programs.sequences import one_more_turn
from pacproofs.programs.verification import Verification
from pacspec import Example, textbook_bound
from pacspec.logic.expressions import sample_size
from pacspec.logic.formulas import all_of, choice, implies, within
from pacspec.logic.kernel import Theorem, define, prove
from pacspec.logic.python import Translation
from pacspec.logic.python.calls import Oracle
from pacspec.logic.python.learners import Learning, Points, number
from pacspec.logic.python.objects import known
from pacspec.logic.python.sequences import holds_before
from pacspec.logic.python.values import Known, Value, whole
from pacspec.logic.queries import MembershipLearner, replies, tosses
from pacspec.logic.terms import Term, substitute
from pacspec.logic.vocabulary import delta, epsilon, k, m, n, s, x, xs, ys

HITTING = textbook_bound(1, claim="sample-bound")
DRAWN = sample_size(HITTING)()(n, 1, epsilon, delta)
"""(1/ε) ln(1/δ), rounded up."""

INPUTS = [n, epsilon, delta, xs, ys, replies]
GIVEN = all_of(n >= 1, epsilon > 0, delta > 0)

_BITS = Points(are_bits=True)
_SEEN = [n, s, epsilon, delta, xs, ys, tosses, replies]

queries = define("one_for_each_bit", [], n, at=[n, s, epsilon, delta])
"""The number of membership queries that the learner of conjunctions may make: one for each of the n
bits.
"""

ask = define("neighbour_of_first_positive", [], flipped(xs(FIRST), k), at=[*_SEEN, k])
"""The membership queries of the learner of conjunctions: query k is the first positive example with
its bit k flipped.
"""


def _learn(run: Translation) -> Value:
    """Both oracles are told how many calls of either came before."""

    def example(earlier: Term) -> Value:
        run.require(earlier < DRAWN, "it may draw too many examples")
        return replace(_BITS.example(earlier), kind=Example)

    def reply(earlier: Term, point: Value) -> Value:
        bit = earlier - FIRST - 1
        is_neighbour = run.equal(point, _BITS.point(flipped(xs(FIRST), bit)))
        run.require(within(bit, n) & is_neighbour, "query k may not flip bit k of the example")
        return whole(choice(replies(bit), 1, 0))

    oracles = Known(Oracle(example)), Known(Oracle(reply))
    told = whole(n), number(epsilon), number(delta)
    return run.call(known(conjunctions_from_membership), *oracles, *told)


def _all_were_negative(turn: Turn) -> Term:
    """Each turn so far has drawn one example, and all of them were negative."""
    return holds_before(negatives(ys), turn.loop.counter) & (turn.queries == turn.loop.counter)


def _about_the_first_positive(turn: Turn) -> list[Theorem]:
    now = {"S": negatives(ys), "m": turn.loop.counter}
    return [one_more_turn()(**now), the_first_is_unique()(**now)]


class _Call:
    """A call of the learner, and then of its hypothesis at x."""

    def __init__(self) -> None:
        self.learning = learning = Learning.of(_BITS, INPUTS, _learn)
        run = learning.run
        self.returns = define_from(run, "membership_asks_and_returns", INPUTS, learning.returns)
        """The Python function `conjunctions_from_membership` stays within its examples and its
        queries, and returns without an exception, as does its hypothesis at every point.
        """
        self.hypothesis = define_from(run, "membership_hypothesis", INPUTS, learning.answer, at=[x])
        """The hypothesis that the Python function `conjunctions_from_membership` returns, for the
        given examples and replies.
        """
        result = self.hypothesis(*INPUTS)
        self.function = define("conjunctions_from_membership", [], result, at=_SEEN)
        """The Python function `conjunctions_from_membership` as a learner: from what it is told,
        its examples and the replies to its queries, to its hypothesis.
        """
        waiting = Invariant(OnTerms(_all_were_negative), facts=_about_the_first_positive)
        self.verification = Verification(
            run,
            GIVEN,
            {conjunctions_from_membership: [waiting]},
            facts=[negatives, flipped, sample_size_is_not_negative(HITTING)],
            shown={"n": whole(n)},
        )


_call = functools.cache(_Call)


def formal_learner() -> MembershipLearner:
    """It asks about the n neighbours of the first positive example, and returns what the code
    returns on those replies.
    """
    function, drawn = _call().function(), sample_size(HITTING)()
    return MembershipLearner(function, drawn, queries=queries(), ask=ask())


@lemma
def code_asks_about_the_neighbours() -> Theorem:
    """The membership-query learner of conjunctions draws at most (1/ε) ln(1/δ) examples, rounded
    up, and makes at most n queries. Query k flips bit k of the first positive example. It returns,
    and so does its hypothesis.
    """
    call = _call()
    return prove(
        implies(GIVEN, call.returns(*INPUTS)),
        call.verification.is_safe(call.learning.learning),
        call.verification.is_safe(call.learning.evaluation).for_all(x),
        call.returns.definition,
    )


@lemma
def code_keeps_the_needed_literals() -> Theorem:
    """The membership-query learner returns the conjunction of the literals that hold at the first
    positive example and whose flipping got the reply 0, or of all literals if no example is
    positive.
    """
    call, expected = _call(), substitute(LEARNED, {m: DRAWN})
    code_asks_about_the_neighbours()
    agrees, waits = call.learning.answer == expected(x), substitute(ALL_NEGATIVE, {m: DRAWN})
    without_positive = call.verification.prove(
        implies(waits, agrees),
        no_positive_gives_false()(m=DRAWN),
        holds_before,
        words="with no positive example, it accepts nothing",
    )
    with_positive = call.verification.prove(
        implies(~waits, agrees),
        needed_literals_copy_bits()(m=DRAWN),
        words="it copies each bit whose flipping got the reply 0",
    )
    computed = prove(
        implies(GIVEN, call.function()(*_SEEN)(x) == expected(x)),
        without_positive,
        with_positive,
        call.function.definition,
        call.hypothesis.definition,
    )
    return equal_sets(call.function()(*_SEEN), expected, computed, given=GIVEN)
