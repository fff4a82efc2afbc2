"""The shipped `conjunctions_from_statistics` meets the statistical-query definition.

Its code is translated with any list of answers. That it asks the formal learner's queries, in
their order, is an obligation of the translation.
"""

import functools
from dataclasses import replace

from paclearn.queries import conjunctions_from_statistics
from pacproofs.boolean.python_formulas import POINT, label_of
from pacproofs.foundations.measure import CHANCE, extremes
from pacproofs.foundations.terms import terms_unfold
from pacproofs.framework.lemmas import equal_sets, lemma, together
from pacproofs.framework.theorems import define_from
from pacproofs.oracles.harmless_literals import (
    TOLERANCE,
    are_close,
    close_answers_give_small_error,
    rejects,
    seem_harmless,
)
from pacproofs.programs.verification import Verification
from pacspec import SQ, TAKE_2
from pacspec.logic.axioms import coins
from pacspec.logic.classes import CONJUNCTIONS, conjunctions, conjunctions_over, literal, term
from pacspec.logic.formulas import all_of, choice, for_all, implies
from pacspec.logic.kernel import Theorem, define, induct, prove
from pacspec.logic.pac import accurate, admits, guarantee, letters_of, told_size
from pacspec.logic.python import Translation
from pacspec.logic.python.calls import Oracle
from pacspec.logic.python.learners import number
from pacspec.logic.python.objects import known
from pacspec.logic.python.values import Known, Value, whole
from pacspec.logic.queries import (
    StatisticalLearner,
    adversary,
    answers,
    answers_to,
    offsets,
    run_with_statistics,
    satisfying,
    tosses,
    with_answer,
)
from pacspec.logic.terms import REAL, Term
from pacspec.logic.vocabulary import D, a, c, delta, epsilon, i, k, label, n, omega, s, t, x

STATISTICAL = replace(TAKE_2, name="statistical", oracle=SQ)

_TOLD, _INPUTS = [n, s, epsilon, delta], [n, epsilon, answers]
_GIVEN = (n >= 1) & (epsilon > 0)
_EXPECTED = term(n, seem_harmless(answers, TOLERANCE))

_queries = define("one_for_each_literal", [], 2 * n, at=_TOLD)
"""The number of statistical queries that the learner of conjunctions makes: one for each of the 2n
literals.
"""

_query = define("literal_query", [], rejects(k), at=[*_TOLD, tosses, answers, k])
"""The statistical queries of the learner of conjunctions: query k asks whether an example is
positive and literal k is false on it.
"""

_tolerance = define("literal_tolerance", [], TOLERANCE, at=[*_TOLD, tosses, answers, k])
"""The tolerance of each statistical query of the learner of conjunctions, which is ε/4n."""


def _statistical_oracle(run: Translation) -> Value:
    """It gives `answers` in turn. A query other than the formal learner's fails an obligation."""

    def answer(earlier: Term, query: Value, tolerance: Value) -> Value:
        value = run.call(query, POINT, whole(choice(label, 1, 0)))
        expected = whole(choice(rejects(earlier)(x, label), 1, 0))
        run.require(run.equal(value, expected), "query k may not be about literal k")
        run.require(run.term(tolerance, REAL) == TOLERANCE, "the tolerance may not be ε/4n")
        return number(answers(earlier))

    return Known(Oracle(answer))


class _Call:
    """A call of the learner, and then of its hypothesis at x. Each query is tried at (x, label)."""

    def __init__(self) -> None:
        self.run = run = Translation([*_INPUTS, x, label])
        arguments = _statistical_oracle(run), whole(n), number(epsilon)
        found = run.call(known(conjunctions_from_statistics), *arguments)
        self.answer, self.scope = label_of(run, found), run.finish()
        is_safe = for_all([x, label], self.scope.is_safe)
        self.returns = define_from(run, "statistics_asks_and_returns", _INPUTS, is_safe)
        """The Python function `conjunctions_from_statistics` asks about each literal in turn with
        tolerance ε/4n, and returns without an exception, as does its hypothesis at every point.
        """
        self.queries = define_from(run, "statistics_queries", _INPUTS, run.queries)
        """The number of statistical queries that the Python function `conjunctions_from_statistics`
        makes.
        """
        self.hypothesis = define_from(run, "statistics_hypothesis", _INPUTS, self.answer, at=[x])
        """The hypothesis that the Python function `conjunctions_from_statistics` returns, for the
        given answers.
        """
        result, at = self.hypothesis(*_INPUTS), [*_TOLD, tosses, answers]
        self.function = define("conjunctions_from_statistics", [], result, at=at)
        """The Python function `conjunctions_from_statistics` as a learner: from what it is told and
        the answers to its queries, to its hypothesis.
        """
        facts = literal, rejects
        self.verification = Verification(run, _GIVEN, facts=facts, shown={"n": whole(n)})


_call = functools.cache(_Call)


def formal_learner() -> StatisticalLearner:
    """It asks about each literal in turn, and returns what the code returns on those answers."""
    function = _call().function()
    return StatisticalLearner(function, _queries(), query=_query(), tolerance=_tolerance())


@lemma
def code_asks_about_each_literal() -> Theorem:
    """Whatever the answers, the statistical-query learner of conjunctions makes 2n queries of
    tolerance ε/4n, and query k asks whether literal k rejects a positive example. It returns, and
    so does its hypothesis.
    """
    call = _call()
    return prove(
        implies(_GIVEN, call.returns(*_INPUTS) & (call.queries(*_INPUTS) == 2 * n)),
        call.verification.is_safe(call.scope).for_all(x, label),
        call.verification.prove(call.run.queries == 2 * n, words="it makes 2n queries"),
        call.returns.definition,
        call.queries.definition,
    )


@lemma
def code_keeps_the_harmless_literals() -> Theorem:
    """The statistical-query learner returns the conjunction of the literals whose answers are at
    most ε/4n.
    """
    call = _call()
    code_asks_about_each_literal()
    agrees = call.verification.prove(
        call.answer == _EXPECTED(x),
        terms_unfold()(S=seem_harmless(answers, TOLERANCE)),
        seem_harmless.definition(t=TOLERANCE).for_all(i),
        words="it keeps the literals whose answers are at most the tolerance",
    )
    result = call.hypothesis(*_INPUTS)
    return equal_sets(result, _EXPECTED, agrees, call.hypothesis.definition, given=_GIVEN)


def _answers(count: Term) -> Term:
    return answers_to(_query(), _tolerance(), *_TOLD, tosses, c, D, offsets, count)


@lemma
def answers_lie_within_the_tolerance() -> Theorem:
    """Whatever the adversary, the answer to the statistical query about each literal is within ε/4n
    of the mass of the positive points that the literal rejects.
    """
    is_fair = for_all(k, (offsets(k) >= -1) & (offsets(k) <= 1))
    truth, given = D(satisfying(rejects(k), c)), all_of(_GIVEN, is_fair, t == TOLERANCE)
    answer = truth + offsets(k) * t
    follows = prove(
        implies(k >= 0, t == TOLERANCE, _answers(k + 1) == with_answer(_answers(k), k, answer)),
        answers_to.definition(query=_query(), tolerance=_tolerance()),
        _query.definition(answers=_answers(k)),
        _tolerance.definition(answers=_answers(k)),
    )
    is_near = prove(
        implies(given, (truth - t <= answer) & (answer <= truth + t)),
        prove(implies(a >= -1, a <= 1, t > 0, (-t <= a * t) & (a * t <= t)))(a=offsets(k)),
        prove(implies(_GIVEN, TOLERANCE > 0)),
    )
    close = implies(given, are_close(_answers(k), k, t))
    return induct(k, close, follows, is_near, with_answer)(k=2 * n, t=TOLERANCE)


@lemma
def statistics_learn_conjunctions() -> Theorem:
    """The Python function `conjunctions_from_statistics` is a proper PAC learner of conjunctions
    from statistical queries, and always returns.

    On every outcome its hypothesis is a conjunction of error at most ε.
    """
    call, learner, size = _call(), formal_learner(), told_size(STATISTICAL)
    admitted, asking = admits(STATISTICAL, CONJUNCTIONS), (learner.query, learner.tolerance)
    result = run_with_statistics(*learner, *asking, *_TOLD, c, D, adversary)
    on_outcome = {"coins": coins(omega), "offsets": adversary(omega)}
    given = answers_to(*asking, *_TOLD, coins(omega), c, D, adversary(omega), 2 * n)
    kept = seem_harmless(given, TOLERANCE)
    computed = prove(
        implies(_GIVEN, result(omega) == term(n, kept)),
        run_with_statistics,
        _queries.definition,
        call.function.definition(coins=coins(omega), answers=given),
        code_keeps_the_harmless_literals()(answers=given),
    )
    success = accurate(result, c, D, epsilon)
    always = prove(
        implies(admitted, success(omega) & conjunctions()(n)(result(omega))),
        computed,
        answers_lie_within_the_tolerance()(**on_outcome),
        close_answers_give_small_error()(answers=given),
        accurate.definition(output=result),
        conjunctions.definition,
        conjunctions_over.definition(c=result(omega)),
    )
    instance = prove(
        implies(admitted, guarantee(STATISTICAL, learner, CONJUNCTIONS)),
        always.for_all(omega)(s=size),
        extremes(CHANCE)(A=success)(s=size),
        prove(implies(_GIVEN, TOLERANCE > 0)),
        _queries,
        _tolerance,
    )
    return together(
        instance.for_all(*letters_of(STATISTICAL)),
        code_asks_about_each_literal().for_all(*_INPUTS),
    )
