"""A learner's whole Python as a symbol of the logic, with the proof that its runs are safe."""

import functools
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pacproofs.foundations.learnability import is_target
from pacproofs.foundations.occam import always_fits, occam_bound_suffices
from pacproofs.foundations.sample_bounds import rounding_up_is_safe
from pacproofs.foundations.sampling import target_is_consistent
from pacproofs.framework.lemmas import lemma
from pacproofs.framework.theorems import define_from, definitions_in
from pacproofs.programs.descriptions import sentence_of_learner
from pacproofs.programs.invariants import Fact, Ghosts, Invariants
from pacproofs.programs.verification import Verification
from pacspec import Bound, Definition
from pacspec.logic import (
    Term,
    Theorem,
    Variable,
    all_of,
    define,
    extensionality,
    implies,
    prove,
)
from pacspec.logic.expressions import count_of, formula_at, sample_size
from pacspec.logic.origins import described
from pacspec.logic.pac import (
    FormalClass,
    FormalLearner,
    admits,
    guarantee,
    labels,
    points,
    run,
    told_size,
)
from pacspec.logic.python.learners import Learning, Points
from pacspec.logic.python.values import Value, whole
from pacspec.logic.terms import Symbol, substitute
from pacspec.logic.vocabulary import (
    COINS,
    CONCEPTS,
    D,
    c,
    delta,
    epsilon,
    m,
    n,
    omega,
    s,
    x,
    xs,
    ys,
)


@dataclass(frozen=True, eq=False, kw_only=True)
class LearnerCode:
    """A learner with its invariants. They may name `drawn`, the examples that it has had so far.

    `facts` are cited in each step, and the `hidden` symbols are not unfolded in any.
    """

    name: str
    learner: Any
    points: Points
    invariants: Invariants
    ghosts: Ghosts | None = None
    facts: Sequence[Fact] = ()
    hidden: Collection[Symbol] = ()

    @functools.cached_property
    def fitting(self) -> "Verified":
        """`learner.fit(sample, n=n)`, on any m examples."""
        return Verified(self, Learning.from_sample(self.learner, self.points), None)

    def drawing(self, bound: Bound) -> "Verified":
        """`learner(ex, n, epsilon, delta)`, which must draw as the bound says."""
        return Verified(self, Learning.from_oracle(self.learner, self.points), bound)


@lemma
def sample_size_is_enough(bound: Bound) -> Theorem:
    """The sample size of the bound «bound» is at least 0, is at least the bound's formula, and does
    not depend on size(c).
    """
    size, needed = sample_size(bound), formula_at(bound.formula, count_of(bound))
    drawn = size()(n, 1, epsilon, delta)
    return prove(
        all_of(drawn >= 0, drawn >= needed, size()(n, s, epsilon, delta) == drawn),
        size.definition,
        size.definition(s=1),
        rounding_up_is_safe()(a=needed),
    )


class Verified:
    """One way to call a learner, on `m` examples, for the n, ε and δ that meet `given`."""

    def __init__(self, code: LearnerCode, learning: Learning, bound: Bound | None) -> None:
        self.code, self.learning, self.bound, self.name = code, learning, bound, code.name
        shape = code.points
        sizes = n >= 1 if shape.dimension is None else n == shape.dimension
        self.inputs = [n, epsilon, delta, xs, ys] if bound else [n, xs, ys, m]
        self.given = sizes & ((epsilon > 0) & (delta > 0) if bound else m >= 0)
        self.m = sample_size(bound)()(shape.n, 1, epsilon, delta) if bound else m
        self._symbol = define_from(
            learning.run, f"{code.name}_hypothesis", self.inputs, learning.answer, at=[x]
        )
        described(
            self._symbol,
            f"The hypothesis that the Python learner `{code.name}` returns on these inputs: the"
            " points that it labels 1.",
        )
        self.hypothesis = self._symbol(*self.inputs)
        at = [n, s, epsilon, delta, xs, ys, Variable("coins", COINS)] if bound else self.inputs
        self.function = define(code.name, [], self.hypothesis, at=at)
        described(self.function, functools.partial(sentence_of_learner, code.name, code.learner))

    @functools.cached_property
    def verification(self) -> Verification:
        code, shape = self.code, self.code.points
        sizes = [
            sample_size_is_not_negative(each).for_all(n, epsilon, delta)
            for each in self.learning.bounds
        ]
        return Verification(
            self.learning.run,
            self.given,
            code.invariants,
            ghosts={"drawn": lambda turn: shape.sample(turn.queries), **(code.ghosts or {})},
            facts=[*code.facts, *sizes],
            hidden=code.hidden,
            shown={"n": whole(shape.n)},
        )

    def prove(
        self, goal: Term, *facts: Fact, words: str, shown: Mapping[str, Value] | None = None
    ) -> Theorem:
        """A fact about `hypothesis`, or about the learner's values when it returns."""
        learner_returns(self)
        return self.verification.prove(goal, self._symbol, *facts, words=words, shown=shown)

    def computes(self, expected: Term, *facts: Fact, words: str) -> Theorem:
        """The hypothesis is this set, which is a term in n, xs, ys and m."""
        expected, shown = substitute(expected, {m: self.m}), {"x": self.code.points.point(x)}
        agree = self.prove(self.hypothesis(x) == expected(x), *facts, words=words, shown=shown)
        same = implies(self.given, self.hypothesis == expected)
        return prove(same, agree.for_all(x), extensionality(self.hypothesis, expected))

    @property
    def formal(self) -> FormalLearner:
        assert self.bound
        return FormalLearner(self.function(), sample_size(self.bound)())

    def on_an_outcome(self, definition: Definition) -> tuple[Term, dict[Variable, Term], Theorem]:
        """Its run under EX(c, D), xs and ys at an outcome ω, and that it gives `hypothesis`."""
        assert self.bound
        told = told_size(definition)
        output = run(*self.formal, n, told, epsilon, delta, c)
        sample = {xs: points(omega, self.m), ys: labels(c, omega, self.m)}
        same = prove(
            implies(self.given, output(omega) == substitute(self.hypothesis, sample)),
            run,
            self.function,
            sample_size_is_enough(self.bound)(s=told),
        )
        return output, sample, same

    def is_pac(
        self, definition: Definition, concepts: FormalClass, hypotheses: Term | None, *facts: Fact
    ) -> Theorem:
        """The learner meets the definition, as these facts show, and it always returns."""
        assert self.bound
        allowed = (
            None if definition.proper else concepts.members if hypotheses is None else hypotheses
        )
        instance = prove(
            implies(
                admits(definition, concepts), guarantee(definition, self.formal, concepts, allowed)
            ),
            sample_size_is_enough(self.bound),
            has_its_n(concepts, self.code.points),
            *facts,
        )
        parts = (
            instance.for_all(n, c, D, epsilon, delta),
            learner_returns(self).for_all(*self.inputs),
        )
        return prove(parts[0].formula & parts[1].formula, *parts)

    def by_occam(
        self, definition: Definition, concepts: FormalClass, fits: Theorem, *, counted: Theorem
    ) -> Theorem:
        """`is_pac` by Occam's razor. `counted` says that the class has at most k members.

        `fits` says that if a target c labels the m examples, then the hypothesis lies in the class
        and is consistent with them.
        """
        assert self.bound
        (output, sample, same), members = self.on_an_outcome(definition), concepts.members(n)
        always = prove(
            implies(is_target(concepts), self.given, always_fits(output, members, c, self.m)),
            always_fits.definition(output=output, P=members, m=self.m),
            target_is_consistent()(m=self.m).for_all(omega),
            *(each.for_all(omega) for each in (same, fits.at(sample))),
            sample_size_is_enough(self.bound),
        )
        razor = occam_bound_suffices()(output=output, P=members, K=count_of(self.bound), m=self.m)
        unfolded = always_fits.definition(output=output, P=members, m=self.m)
        return self.is_pac(definition, concepts, None, always, razor, counted, unfolded)


def has_its_n(concepts: FormalClass, shape: Points) -> Theorem:
    """The class has targets only at the n for which code is translated."""
    unfolded = definitions_in(concepts.members)
    from_class = [each for each in unfolded if CONCEPTS in (each.result, each.result.result)]
    return prove(implies(is_target(concepts), n == shape.n), *from_class)


@lemma
def sample_size_is_not_negative(bound: Bound) -> Theorem:
    """The sample size of the bound «bound» is never negative."""
    return prove(sample_size(bound)()(n, 1, epsilon, delta) >= 0, sample_size_is_enough(bound))


@lemma
def learner_returns(call: Verified) -> Theorem:
    """The Python learner `«call.name»` ends without an exception«call.bound?, and draws as many
    examples as its bound says| on any m examples that it is given». Its hypothesis ends too, at
    every point, and gives 0 or 1.
    """
    learning, verification = call.learning, call.verification
    facts = [
        verification.is_safe(learning.learning),
        verification.is_safe(learning.evaluation).for_all(x),
    ]
    returns = define_from(learning.run, f"{call.name}_returns", call.inputs, learning.returns)
    described(
        returns,
        f"On these inputs the Python learner `{call.name}` ends without an exception. Its"
        " hypothesis ends too, at every point, and gives 0 or 1.",
    )
    goal = returns(*call.inputs)
    if call.bound:
        draws = define_from(learning.run, f"{call.name}_draws", call.inputs, learning.draws)
        described(
            draws,
            f"The number of examples that the Python learner `{call.name}` draws on these inputs.",
        )
        words = (
            f"it draws just `sample_size(n, epsilon, delta)` examples, for the bound {call.bound}"
        )
        facts += [verification.prove(learning.draws == call.m, words=words), draws.definition]
        goal &= draws(*call.inputs) == call.m
    return prove(implies(call.given, goal), *facts, returns.definition)
