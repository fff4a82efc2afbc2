"""The Python of the two minimisers of mistakes, as values for L and M, and that it returns."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, replace

from paclearn import risk
from pacproofs.framework.lemmas import lemma
from pacproofs.framework.theorems import define_from
from pacproofs.programs.learners import sample_size_is_enough
from pacproofs.programs.verification import Verification
from pacspec import Bound, Example
from pacspec.logic import (
    Defined,
    ProofError,
    Term,
    Theorem,
    Variable,
    all_of,
    define,
    implies,
    prove,
)
from pacspec.logic.expressions import sample_size
from pacspec.logic.finite_lists import entries, lengths
from pacspec.logic.labelled import run_on_examples
from pacspec.logic.noise import HALF, eta
from pacspec.logic.origins import described
from pacspec.logic.pac import (
    FormalLearner,
)
from pacspec.logic.python import Translation
from pacspec.logic.python.calls import Oracle
from pacspec.logic.python.context import EXACT_ARITHMETIC
from pacspec.logic.python.learners import Learning, Points, number
from pacspec.logic.python.listed import MEMBERS, WithMembers
from pacspec.logic.python.objects import known
from pacspec.logic.python.values import Known, Value, whole
from pacspec.logic.vocabulary import (
    COINS,
    a,
    b,
    delta,
    epsilon,
    n,
    s,
    x,
    xs,
    ys,
)
from pacspec.model.learners import Learner

_POINTS, ITS_COINS = Points(are_bits=False), Variable("coins", COINS)


@dataclass(frozen=True, eq=False, kw_only=True)
class Minimiser:
    """`make(members)(ex, n, epsilon, delta, *told)`, which draws as `bound` says at `accuracy`."""

    name: str
    make: Callable[[risk.Members], Learner]
    bound: Bound
    accuracy: Term = epsilon
    told: tuple[Variable, ...] = ()
    requires: tuple[Term, ...] = ()
    """What it demands of what it is told."""
    lemmas: tuple[Callable[[], Theorem], ...] = ()
    """Any that show `accuracy` to be positive."""

    @property
    def inputs(self) -> list[Variable]:
        return [entries, lengths, *self.told, n, epsilon, delta, xs, ys]

    @property
    def given(self) -> Term:
        return all_of(n >= 1, lengths(n) >= 1, epsilon > 0, delta > 0, *self.requires)

    @property
    def m(self) -> Term:
        return sample_size(self.bound)()(lengths(n), 1, self.accuracy, delta)

    @property
    def is_rounded_up(self) -> Theorem:
        return sample_size_is_enough(self.bound)(n=lengths(n), epsilon=self.accuracy, s=1)

    @functools.cached_property
    def learning(self) -> Learning:
        def learn(run: Translation) -> Value:
            ex = Known(Oracle(lambda j: replace(_POINTS.example(j), kind=Example)))
            numbers = map(number, (epsilon, delta, *self.told))
            return run.call(run.call(known(self.make), MEMBERS), ex, whole(n), *numbers)

        learning = Learning.of(_POINTS, self.inputs, learn, WithMembers)
        if EXACT_ARITHMETIC in learning.run.assumptions:
            raise ProofError(f"{self.name} does arithmetic on floats, which may round")
        return learning

    @functools.cached_property
    def hypothesis(self) -> Defined:
        name, learning = f"{self.name}_hypothesis", self.learning
        symbol = define_from(learning.run, name, self.inputs, learning.answer, at=[x])
        return described(
            symbol, f"The hypothesis that the Python learner `{self.name}` returns on these inputs."
        )

    @functools.cached_property
    def symbols(self) -> list[Defined]:
        """L and M, and then, if the learner is told more, the two as functions of that."""
        lists, asked = [entries, lengths], [n, s, epsilon, delta]
        seen, result = [xs, ys, ITS_COINS], self.hypothesis(*self.inputs)
        function = define(self.name, [*lists, *self.told], result, at=[*asked, *seen])
        size = define(f"{self.name}_size", [*lists, *self.told], self.m, at=asked)
        learner = f"learner `{self.name}`, which picks from the given lists of hypotheses"
        words = {function: f"The Python {learner}", size: f"The sample size of the {learner}"}
        both = [described(each, f"{words[each]}.") for each in words]
        told = (
            described(
                define(f"told_{each.name}", lists, each(*lists, *self.told), at=self.told),
                f"{words[each]}, as a function of what it is told about the oracle.",
            )
            for each in both
        )
        return [*both, *told] if self.told else both

    @property
    def formal(self) -> FormalLearner:
        return FormalLearner(*(each(entries, lengths) for each in self.symbols[-2:]))

    @property
    def output(self) -> Term:
        """The hypothesis on each outcome, when the size that it is told is s."""
        told = (each(*self.told) if self.told else each for each in self.formal)
        return run_on_examples(*told, n, s, epsilon, delta)


_SHRUNK = epsilon * (1 - 2 * eta) * (1 - 2 * eta)


@lemma
def margins_shrink_epsilon() -> Theorem:
    """For ε > 0 and 0 ≤ η < ½, the number ε(1 − 2η)² is positive, and at most ε."""
    once = prove(implies(a > 0, b > 0, b <= 1, (a * b > 0) & (a * b <= a)))(b=1 - 2 * eta)
    return prove(
        implies(epsilon > 0, eta >= 0, eta < HALF, (_SHRUNK > 0) & (epsilon >= _SHRUNK)),
        once(a=epsilon),
        once(a=epsilon * (1 - 2 * eta)),
    )


RISK = Minimiser(
    name="risk_minimiser", make=risk.empirical_risk_minimiser, bound=risk.AGNOSTIC_BOUND
)
DISAGREEMENTS = Minimiser(
    name="disagreement_minimiser",
    make=risk.disagreement_minimiser,
    bound=risk.NOISELESS_BOUND,
    accuracy=_SHRUNK,
    lemmas=(margins_shrink_epsilon,),
    told=(eta,),
    requires=(eta >= 0, eta < HALF),
)


@lemma
def minimiser_returns(code: Minimiser) -> Theorem:
    """Given a list that is not empty, the Python learner `«code.name»` draws what its bound says,
    and ends without an exception. So does its hypothesis, at every point.
    """
    learning = code.learning
    facts = [code.is_rounded_up, *(each() for each in code.lemmas)]
    verification = Verification(learning.run, code.given, facts=facts)
    returns = define_from(learning.run, f"{code.name}_returns", code.inputs, learning.returns)
    described(
        returns,
        f"The Python learner `{code.name}` returns without an exception on these inputs, and so"
        " does its hypothesis at every point.",
    )
    draws = define_from(learning.run, f"{code.name}_draws", code.inputs, learning.draws)
    described(draws, f"The number of examples that the Python learner `{code.name}` draws.")
    return prove(
        implies(code.given, returns(*code.inputs) & (draws(*code.inputs) == code.m)),
        verification.is_safe(learning.learning),
        verification.is_safe(learning.evaluation).for_all(x),
        verification.prove(learning.draws == code.m, words="it draws what its bound says"),
        returns.definition,
        draws.definition,
    )


def always_returns(code: Minimiser) -> Theorem:
    """`minimiser_returns`, for all that the learner may be told and shown."""
    return minimiser_returns(code).for_all(*code.told, n, epsilon, delta, xs, ys)
