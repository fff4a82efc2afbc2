"""Keeping the literals that seem to reject few positive examples gives an accurate conjunction.

Each answer is within τ of the mass of the positive examples that its literal rejects, and a literal
is kept if its answer is at most τ. The target's literals reject none, so they are kept. Each kept
literal rejects at most 2τ, so the error is at most 2n · 2τ.

Source: Kearns, Efficient Noise-Tolerant Learning from Statistical Queries (1998).
"""

from pacproofs.foundations.measure import (
    IS_DISTRIBUTION,
    MASS,
    extremes,
    monotone,
    union_of_light_sets,
)
from pacproofs.foundations.terms import terms_unfold
from pacproofs.framework.lemmas import lemma
from pacspec.logic.classes import conjunctions, conjunctions_over, literal, term
from pacspec.logic.formulas import all_of, for_all, implies, within
from pacspec.logic.kernel import Theorem, define, prove
from pacspec.logic.pac import differ
from pacspec.logic.queries import answers, satisfying
from pacspec.logic.terms import Term
from pacspec.logic.vocabulary import D, S, c, epsilon, i, k, label, n, t, x

TOLERANCE = epsilon / (4 * n)

rejects = define("rejects", [k], label & ~literal(k)(x), at=[x, label])
"""The statistical query about literal k: is this a positive example at which that literal is
false?
"""

seem_harmless = define("seem_harmless", [answers, t], answers(i) <= t, at=[i])
"""The literals whose statistical queries got answers of at most t."""

_lost_to = define("lost_to", [c, S, i], S(i) & satisfying(rejects(i), c)(x), at=[x])
"""The positive points of the target c at which literal i is false, if that literal is in S, and
otherwise the empty set.
"""

_losses = define("losses", [c, S], _lost_to(c, S, i), at=[i])
"""For each literal of the set S, the positive points of the target c at which it is false."""

_KEPT = seem_harmless(answers, t)
_REJECTED = satisfying(rejects(i), c)


def are_close(given: Term, count: Term, slack: Term) -> Term:
    """Each of the first answers is within the slack of the mass that its literal rejects."""
    truth = D(_REJECTED)
    return for_all(i, within(i, count), (truth - slack <= given(i)) & (given(i) <= truth + slack))


_GIVEN = all_of(IS_DISTRIBUTION, n >= 1, t > 0, are_close(answers, 2 * n, t))


@lemma
def literals_of_the_target_are_kept() -> Theorem:
    """If each statistical query is answered within τ, then each literal of the target gets an
    answer of at most τ, and so is kept.

    It rejects no positive example.
    """
    is_its_own = all_of(c == term(n, S), within(i, 2 * n), S(i))
    rejects_none = prove(implies(is_its_own, ~_REJECTED(x)), terms_unfold(), satisfying, rejects)
    return prove(
        implies(_GIVEN, is_its_own, _KEPT(i)),
        rejects_none.for_all(x),
        extremes(MASS)(A=_REJECTED),
        seem_harmless.definition,
    )


@lemma
def kept_literals_reject_little() -> Theorem:
    """If each statistical query is answered within τ, and the literals with answers of at most τ
    are kept, then the positive points that some kept literal rejects have mass at most 2n · 2τ.
    """
    losses = _losses(c, _KEPT)
    each = prove(
        implies(_GIVEN, within(i, 2 * n), D(losses(i)) <= 2 * t),
        extremes(MASS)(A=losses(i)),
        monotone(MASS)(A=losses(i), B=_REJECTED),
        _losses.definition(S=_KEPT),
        _lost_to.definition(S=_KEPT).for_all(x),
        seem_harmless.definition,
    )
    return prove(
        implies(_GIVEN, D(MASS.union(losses, 2 * n)) <= (2 * n) * (2 * t)),
        each.for_all(i),
        union_of_light_sets(MASS)(family=losses, k=2 * n, b=2 * t),
    )


@lemma
def close_answers_give_small_error() -> Theorem:
    """If the target is a conjunction, and each statistical query is answered within τ = ε/4n, then
    the conjunction of the literals with answers of at most τ has error at most ε.
    """
    hypothesis, losses = term(n, _KEPT), _losses(c, _KEPT)
    cover, wrong = MASS.union(losses, 2 * n), differ(hypothesis, c)
    blamed = prove(
        implies(within(i, 2 * n), _KEPT(i), c(x), ~literal(i)(x), cover(x)),
        MASS.union.definition(family=losses, k=2 * n),
        _losses.definition(S=_KEPT),
        _lost_to.definition(S=_KEPT),
        satisfying,
        rejects,
    )
    covered = prove(
        implies(_GIVEN, c == term(n, S), wrong(x), cover(x)),
        blamed.for_all(i),
        literals_of_the_target_are_kept().for_all(i),
        terms_unfold(),
        terms_unfold()(S=_KEPT),
        differ.definition(h=hypothesis),
    )
    shares = prove(
        implies(n >= 1, epsilon > 0, t == TOLERANCE, (t > 0) & ((2 * n) * (2 * t) == epsilon))
    )
    given = all_of(IS_DISTRIBUTION, n >= 1, epsilon > 0, t == TOLERANCE)
    close = are_close(answers, 2 * n, t)
    for_a_term = prove(
        implies(given, close, c == term(n, S), D(wrong) <= epsilon),
        covered.for_all(x),
        monotone(MASS)(A=wrong, B=cover),
        kept_literals_reject_little(),
        shares,
    )
    return prove(
        implies(given, close, conjunctions()(n)(c), D(wrong) <= epsilon),
        for_a_term.for_all(S),
        conjunctions.definition,
        conjunctions_over.definition,
    )(t=TOLERANCE)
