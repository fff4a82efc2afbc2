"""Monotone conjunctions and singletons: each learner returns its class's usual consistent fit."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

from paclearn import PROBLEMS
from paclearn.singletons import Singleton
from pacproofs.finite_classes import FiniteClass
from pacproofs.foundations.learnability import is_target
from pacproofs.foundations.learner_proofs import OccamProof, streaming_code
from pacproofs.foundations.references import Reference
from pacproofs.framework.lemmas import lemma
from pacproofs.framework.theorems import definitions_in
from pacproofs.programs.invariants import Invariant
from pacproofs.programs.learners import LearnerCode, Verified
from pacspec import Example, Literal
from pacspec.bounds import N
from pacspec.logic import Theorem, exists, extensionality, for_all, implies, prove, within
from pacspec.logic.expressions import count_of
from pacspec.logic.pac import is_consistent
from pacspec.logic.terms import substitute
from pacspec.logic.vocabulary import S, c, i, j, m, n, x, xs, ys


@lemma
def the_usual_fit_is_returned(concepts: FiniteClass, usual: Reference, call: Verified) -> Theorem:
    """If a target among the «concepts» labels «call.bound?the examples that are drawn|m given
    examples», then `«call.name»` returns the class's usual hypothesis, which lies in the class and
    is consistent with them.
    """
    hypothesis, target = call.hypothesis, concepts.concept(n, S)
    fit, definitions = substitute(usual.closed_form, {m: call.m}), definitions_in(usual.closed_form)
    given = concepts.names(S) & for_all(j, within(j, call.m), target(xs(j)) == ys(j))
    agree = call.prove(
        implies(given, hypothesis(x) == fit(x)), *definitions, words=f"it returns {usual.words}"
    )
    fits = prove(implies(call.given, given, within(j, call.m), fit(xs(j)) == ys(j)), *definitions)
    is_member = prove(
        concepts.formal.members(n)(fit), usual.in_class()(m=call.m), usual.computed()(m=call.m)
    )
    labelled = is_consistent(c, xs, ys, call.m)
    both = concepts.formal.members(n)(hypothesis) & is_consistent(hypothesis, xs, ys, call.m)
    for_each = prove(
        implies(call.given, concepts.names(S), c == target, labelled, both),
        *(agree.for_all(x), fits.for_all(j), is_member, extensionality(hypothesis, fit)),
        *(is_consistent.definition(h=each, m=call.m) for each in (c, hypothesis)),
    )
    goal = implies(is_target(concepts.formal), call.given, labelled, both)
    return prove(goal, for_each.for_all(S), *concepts.membership(c))


def _proof(
    problem: str, name: str, concepts: FiniteClass, usual: Reference, invariant: Callable[..., Any]
) -> OccamProof:
    @functools.cache
    def code() -> LearnerCode:
        ghosts = {"drawn": lambda turn: concepts.points.sample(turn.loop.counter)}
        return streaming_code(name, problem, concepts.formal, Invariant(invariant), ghosts=ghosts)

    return OccamProof(
        name=problem,
        concepts=concepts.formal,
        example=usual.closed_form,
        code=code,
        fits=functools.partial(the_usual_fit_is_returned, concepts, usual),
        counted=lambda: concepts.has_at_most(count_of(PROBLEMS[problem].bounds[0])),
    )


def _kept_so_far(state: frozenset[Literal], drawn: Sequence[Example], n: int) -> bool:
    """A variable is kept just when it is 1 in every positive example so far."""
    return all((Literal(v) in state) == all(p[v] for p, y in drawn if y) for v in range(n))


MONOTONE = FiniteClass("monotone_conjunctions", for_all(i, S(i), x(i) != 0), places=N)
MONOTONE_REFERENCE = MONOTONE.reference(
    for_all(j, within(j, m), ys(j), xs(j)(i) != 0),
    words="the conjunction of the variables that are 1 in every positive example",
)
MONOTONE_PROOF = _proof(
    "monotone-conjunctions", "monotone_elimination", MONOTONE, MONOTONE_REFERENCE, _kept_so_far
)


def _guess_so_far(state: Singleton, drawn: Sequence[Example], n: int) -> bool:
    """The guess is one of the positive examples so far, or is empty if there are none."""
    if not any(y for _, y in drawn):
        return len(state.only) == 0
    return len(state.only) == n and any(
        y and all(state.only[v] == p[v] for v in range(n)) for p, y in drawn
    )


SINGLETONS = FiniteClass(
    "singletons", S(n) & for_all(i, within(i, n), (x(i) != 0) == S(i)), places=N + 1
)
"""The places below n are the bits of the only member, and place n says that there is one."""
SINGLETONS_REFERENCE = SINGLETONS.reference(
    exists(j, within(j, m), ys(j), (i == n) | (xs(j)(i) != 0)),
    words="the singleton of the positive example, or the empty set if there is none",
)
SINGLETONS_PROOF = _proof(
    "singletons", "last_positive", SINGLETONS, SINGLETONS_REFERENCE, _guess_so_far
)
