"""Run online, elimination makes at most n + 1 mistakes.

It errs only on positive examples. The first of them leaves one literal on each variable, and each
later mistake removes one of those n.
"""

from pacproofs.boolean.conjunctions import ELIMINATION, REFERENCE, features_are_literals
from pacproofs.boolean.eliminators import code_keeps_the_survivors, never_a_false_positive
from pacproofs.foundations.elimination import survivors
from pacproofs.foundations.learnability import is_target
from pacproofs.foundations.references import reference_is_written_out
from pacproofs.framework.lemmas import lemma
from pacproofs.programs.sequences import counts_are_bounded, fewer
from pacspec.logic.classes import (
    CONJUNCTIONS,
    conjunctions,
    conjunctions_over,
    literals,
    meet,
    term,
)
from pacspec.logic.formulas import all_of, choice, exists, for_all, implies, within
from pacspec.logic.kernel import Theorem, define, induct, prove
from pacspec.logic.online import earlier_labels, earlier_points, mistakes
from pacspec.logic.pac import is_consistent
from pacspec.logic.python.sequences import count
from pacspec.logic.terms import Term, substitute
from pacspec.logic.vocabulary import S, c, i, j, k, m, n, x, xs, ys

_variables_in = define("variables_in", [S], S(2 * i) | S(2 * i + 1), at=[i])
"""The variables on which the set of literals S has a literal."""

_has_positive = define("has_positive", [ys, m], exists(j, within(j, m), ys(j)))
"""One of the first m labels is positive."""


def _kept(seen: Term) -> Term:
    return survivors(literals(), xs, ys, seen)


def _mentioned(seen: Term) -> Term:
    """The variables that the hypothesis mentions, after this many examples."""
    return _variables_in(_kept(seen))


def _labelled(seen: Term) -> Term:
    return is_target(CONJUNCTIONS) & is_consistent(c, xs, ys, seen)


@lemma
def subsets_count_less() -> Theorem:
    """A subset of S holds no more of the numbers below k than S does, and holds fewer if it lacks
    one of them that S has.
    """
    lacks = choice(all_of(within(j, k), S(j), ~fewer(j)), 1, 0)
    return induct(
        k,
        implies(for_all(i, fewer(i), S(i)), count(fewer, k) + lacks <= count(S, k)),
        count.definition(m=k),
        count.definition(S=fewer, m=k),
    )


@lemma
def a_rejected_positive_removes_a_variable() -> Theorem:
    """If a literal has survived elimination past a positive example, and is false on a further
    positive example, then neither literal on its variable survives that one.
    """
    opposite = i + 1 - 2 * (i % 2)
    negates = prove(
        literals()(opposite)(x) != literals()(i)(x),
        features_are_literals(),
        features_are_literals()(i=opposite),
    )
    rejects = all_of(m >= 0, _has_positive(ys, m), _kept(m)(i), ys(m), ~literals()(i)(xs(m)))
    both_go = prove(
        implies(rejects, ~_kept(m + 1)(i) & ~_kept(m + 1)(opposite)),
        negates.for_all(x),
        _has_positive.definition,
        survivors,
    )
    return prove(
        implies(rejects, _mentioned(m)(i // 2) & ~_mentioned(m + 1)(i // 2)),
        both_go,
        *(_variables_in.definition(S=_kept(each), i=i // 2) for each in (m, m + 1)),
    )


@lemma
def later_mistakes_remove_variables() -> Theorem:
    """Elimination's hypothesis never comes to mention more variables. After the first positive
    example, it mentions fewer each time that it rejects a positive example.
    """
    before, after = count(_mentioned(m), n), count(_mentioned(m + 1), n)
    shrinks = prove(implies(_mentioned(m + 1)(i), _mentioned(m)(i)), _variables_in, survivors)
    counted = subsets_count_less()(S=_mentioned(m), fewer=_mentioned(m + 1), k=n, j=i // 2)
    given = all_of(n >= 1, m >= 0, _has_positive(ys, m), ys(m))
    by_literal = prove(
        implies(given, within(i, 2 * n), _kept(m)(i), ~literals()(i)(xs(m)), after < before),
        a_rejected_positive_removes_a_variable(),
        shrinks.for_all(i),
        counted,
    )
    falls = prove(
        implies(given, ~ELIMINATION.result(xs(m)), after < before),
        by_literal.for_all(i),
        code_keeps_the_survivors(ELIMINATION),
        meet.definition(features=literals(), S=_kept(m), k=2 * n, x=xs(m)),
    )
    return prove(
        implies(n >= 1, after <= before) & falls.formula, falls, shrinks.for_all(i), counted
    )


@lemma
def later_examples_are_not_read() -> Theorem:
    """Elimination's fit of m examples is the same when the later ones are blanked."""
    blanked = {xs: earlier_points(xs, m), ys: earlier_labels(ys, m)}
    fit, written = ELIMINATION.fit(), reference_is_written_out(REFERENCE)
    agrees = substitute(REFERENCE.hypothesis, blanked)
    both_ways = (
        prove(implies(one, other), earlier_points, earlier_labels)
        for one, other in ((agrees, REFERENCE.hypothesis), (REFERENCE.hypothesis, agrees))
    )
    same = fit(n, *blanked.values(), m)(x) == fit(n, xs, ys, m)(x)
    return prove(
        implies(is_target(CONJUNCTIONS), m >= 0, same), written, written.at(blanked), *both_ways
    )


@lemma
def elimination_makes_few_mistakes() -> Theorem:
    """On any sequence that a conjunction labels, elimination makes at most n + 1 mistakes."""
    made, left = mistakes(ELIMINATION.fit(), n, xs, ys, m), count(_mentioned(m), n)
    one_more = prove(
        implies(m >= 0, _has_positive(ys, m + 1) == (_has_positive(ys, m) | ys(m))), _has_positive
    )
    earlier = prove(
        implies(m >= 0, _labelled(m + 1), _labelled(m) & (c(xs(m)) == ys(m))), is_consistent
    )
    in_range = counts_are_bounded()(S=_mentioned(m), m=n)
    bounded = induct(
        m,
        implies(_labelled(m), made + left <= n + choice(_has_positive(ys, m), 1, 0)),
        mistakes.definition(fit=ELIMINATION.fit()),
        later_examples_are_not_read()(x=xs(m)),
        never_a_false_positive(ELIMINATION)(x=xs(m)),
        later_mistakes_remove_variables(),
        one_more,
        earlier,
        in_range,
    )
    return prove(implies(m >= 0, _labelled(m), made <= n + 1), bounded, in_range)


_labels_by = define("labels_by", [c, xs], c(xs(j)), at=[j])
"""The list of the labels that the concept c gives to the points of xs."""


@lemma
def a_conjunction_labels_any_points() -> Theorem:
    """Any set of literals gives a conjunction that is consistent with its own labels on any points,
    so the premises of the mistake bound can be met.
    """
    target = term(n, S)
    labelled = is_consistent(target, xs, _labels_by(target, xs), m)
    return prove(
        conjunctions()(n)(target) & labelled,
        conjunctions.definition,
        conjunctions_over.definition(c=target),
        is_consistent,
        _labels_by,
    )
