"""The shipped `conjunctions_from_membership` meets the membership-query definition.

If it draws a positive example, it finds the target exactly. If not, it errs just on the target's
region, and a region of mass ε is missed with probability at most δ.
"""

from dataclasses import replace

from pacproofs.foundations.measure import IS_DISTRIBUTION, MASS, extremes, monotone
from pacproofs.foundations.sampling import ON_THE_SAMPLE, SAMPLE, by_regions, hits, miss
from pacproofs.framework.lemmas import lemma, together
from pacproofs.oracles.flipped_bits import (
    ALL_NEGATIVE,
    FIRST,
    flipped,
    needed_literals,
    negatives,
    no_positive_gives_false,
    true_replies_give_the_target,
)
from pacproofs.oracles.membership_code import (
    DRAWN,
    GIVEN,
    HITTING,
    INPUTS,
    ask,
    code_asks_about_the_neighbours,
    code_keeps_the_needed_literals,
    formal_learner,
    queries,
)
from pacproofs.programs.learners import sample_size_is_enough
from pacproofs.programs.sequences import a_missing_number_has_a_first
from pacspec import MQ, TAKE_2
from pacspec.logic.axioms import coins
from pacspec.logic.classes import CONJUNCTIONS, conjunctions, conjunctions_over, term
from pacspec.logic.formulas import all_of, for_all, implies, within
from pacspec.logic.kernel import Theorem, define, induct, prove
from pacspec.logic.pac import (
    admits,
    differ,
    guarantee,
    labels,
    letters_of,
    output,
    points,
    told_size,
)
from pacspec.logic.python.sequences import has_an_end, holds_before
from pacspec.logic.queries import replies_to, run_with_membership, tosses, with_reply
from pacspec.logic.terms import Term, substitute
from pacspec.logic.vocabulary import D, S, c, delta, epsilon, i, j, k, m, n, omega, s, x, xs, ys

WITH_MEMBERSHIP = replace(TAKE_2, name="with-membership", oracle=MQ)

_TOLD = [n, s, epsilon, delta]
_only = define("only", [c], c, at=[i])
"""The list of regions whose every entry is the target c."""

_REPLIES = replies_to(ask(), *_TOLD, *SAMPLE[:2], coins(omega), c, n)
_NEEDED = needed_literals(*SAMPLE, _REPLIES)
_OUTPUT = term(n, _NEEDED)
"""The hypothesis after m examples of EX(c, D), on the outcome ω."""


@lemma
def replies_label_the_neighbours() -> Theorem:
    """The reply to membership query j is the target's label of the first positive example with its
    bit j flipped.
    """

    def given(count: Term) -> Term:
        return replies_to(ask(), *_TOLD, xs, ys, tosses, c, count)

    return induct(
        k,
        for_all(j, within(j, k), given(k)(j) == c(flipped(xs(FIRST), j))),
        replies_to.definition(ask=ask()),
        ask.definition(replies=given(k)),
        with_reply,
    )


@lemma
def a_drawn_positive_is_seen() -> Theorem:
    """All m examples are negative exactly when the draws miss the target. Otherwise the point of
    the first positive example lies in the target.
    """
    sample = {xs: SAMPLE[0], ys: SAMPLE[1]}
    waits, first = substitute(ALL_NEGATIVE, sample), substitute(FIRST, sample)
    negative = negatives(SAMPLE[1])
    meaning = prove(negative(j) == ~SAMPLE[1](j), negatives).for_all(j)
    unseen = prove(
        waits == miss(c, m)(omega), holds_before.definition(S=negative), meaning, labels, miss
    )
    found = prove(
        implies(m >= 0, ~waits, c(SAMPLE[0](first))),
        a_missing_number_has_a_first()(S=negative),
        has_an_end.definition(S=negative),
        meaning,
        *(each.definition(j=first) for each in (points, labels)),
    )
    return together(unseen, found)


@lemma
def only_a_missed_target_costs_anything() -> Theorem:
    """The membership-query learner of conjunctions has error 0 if a draw lies in the target, and
    error at most the target's mass in any case.
    """
    wrong, seen = differ(_OUTPUT, c), {**ON_THE_SAMPLE, "replies": _REPLIES}
    given = all_of(n >= 1, m >= 0, conjunctions()(n)(c))
    errs = prove(
        implies(n >= 1, m >= 0, c == term(n, S), wrong(x), c(x) & miss(c, m)(omega)),
        a_drawn_positive_is_seen(),
        replies_label_the_neighbours()(**ON_THE_SAMPLE, coins=coins(omega), k=n),
        true_replies_give_the_target()(**seen),
        no_positive_gives_false()(**seen),
        differ.definition(h=_OUTPUT),
    )
    in_class = prove(
        implies(given, wrong(x), c(x) & miss(c, m)(omega)),
        errs.for_all(S),
        conjunctions.definition,
        conjunctions_over.definition,
    )
    is_small = (D(wrong) <= D(c)) & (miss(c, m)(omega) | (D(wrong) == 0))
    return prove(
        implies(given, IS_DISTRIBUTION, is_small),
        in_class.for_all(x),
        monotone(MASS)(A=wrong, B=c),
        extremes(MASS)(A=wrong),
    )


@lemma
def waiting_for_a_positive_is_enough() -> Theorem:
    """After (1/ε) ln(1/δ) examples and n membership queries, the learner of conjunctions has error
    at most ε with probability at least 1 − δ.
    """
    learns = for_all(omega, output(omega) == _OUTPUT)
    given = all_of(IS_DISTRIBUTION, n >= 1, m >= 0, conjunctions()(n)(c), k == 1, learns)
    facts = only_a_missed_target_costs_anything(), hits.definition(family=_only(c))
    return by_regions(given, _only(c), *facts, _only.definition(i=0))(k=1)


@lemma
def membership_learns_conjunctions() -> Theorem:
    """The Python function `conjunctions_from_membership` is a proper PAC learner of conjunctions
    with membership queries, and always returns.
    """
    learner, size = formal_learner(), told_size(WITH_MEMBERSHIP)
    result = run_with_membership(*learner, learner.queries, learner.ask, *_TOLD, c)
    code = code_keeps_the_needed_literals()(coins=coins(omega))
    seen = {name: substitute(each, {m: DRAWN}) for name, each in ON_THE_SAMPLE.items()}
    computed = prove(
        implies(GIVEN, result(omega) == substitute(_OUTPUT, {m: DRAWN})),
        code(**seen, replies=substitute(_REPLIES, {m: DRAWN})),
        run_with_membership,
        queries.definition,
        sample_size_is_enough(HITTING),
    )
    is_proper = prove(
        implies(GIVEN, conjunctions()(n)(result(omega))),
        computed,
        conjunctions.definition,
        conjunctions_over.definition(c=result(omega)),
    )
    admitted = admits(WITH_MEMBERSHIP, CONJUNCTIONS)
    instance = prove(
        implies(admitted, guarantee(WITH_MEMBERSHIP, learner, CONJUNCTIONS)),
        *(each.for_all(omega)(s=size) for each in (computed, is_proper)),
        waiting_for_a_positive_is_enough()(output=result, m=DRAWN)(s=size),
        sample_size_is_enough(HITTING),
        queries,
    )
    return together(
        instance.for_all(*letters_of(WITH_MEMBERSHIP)),
        code_asks_about_the_neighbours().for_all(*INPUTS),
    )
