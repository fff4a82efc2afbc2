"""The decider's loop over the sizes returns a 3-colouring or None, and misses no formula that fits.

Source: Introduction to the PAC Learning Framework, §5.
"""

from collections.abc import Iterator
from fractions import Fraction

from paclearn.deciding import decide_by_learning
from pacproofs.framework.lemmas import lemma, together
from pacproofs.framework.theorems import definitions_in
from pacproofs.hardness.decider_code import FIRST, IS_CALL, decider, is_answer, is_tried, replies
from pacproofs.hardness.objects import is_dnf, is_over, meaning, shape_of, term_count, term_of
from pacproofs.hardness.reduction import (
    GRAPH,
    IS_GRAPH,
    LABELS,
    POINTS,
    SIZE,
    THE_SAMPLE,
    fits,
    is_colouring,
    is_graph,
    vertices_first,
)
from pacproofs.hardness.to_colouring import colours_properly, comparisons_in
from pacproofs.programs.invariants import Fact, Invariant, OnTerms, Turn
from pacproofs.programs.sequences import counts_are_bounded
from pacproofs.programs.solving import definitions_of
from pacproofs.programs.verification import Verification
from pacspec.logic import (
    ProofError,
    Term,
    Theorem,
    all_of,
    extensionality,
    for_all,
    implies,
    prove,
    within,
)
from pacspec.logic.pac import is_consistent
from pacspec.logic.python.loops import Loop
from pacspec.logic.python.sequences import count
from pacspec.logic.terms import Quantifier, subterms
from pacspec.logic.vocabulary import n, s, t


def _loop() -> Loop:
    loops = [each for each in decider().scope.parts if isinstance(each, Loop)]
    if len(loops) != 1:
        raise ProofError("the decider does not have one loop, over the sizes")
    return loops[0]


def _reply(turn: Term) -> Term:
    return replies(FIRST + turn)


def _in_a_turn() -> Term:
    turn = _loop().counter
    return all_of(IS_GRAPH, turn >= 0, is_tried(FIRST + turn))


def _one_set_of_terms() -> Iterator[Theorem]:
    """Each `len` and `sorted` of the formula's terms names their repeats anew, and all alike."""
    symbols = definitions_in(decider().returns)
    for name in ("present", "is_repeat"):
        equations = [each.definition for each in symbols if each.name == name]
        sides = [vars(each.formula)["arguments"][0] for each in equations]
        for equation, side in zip(equations[1:], sides[1:], strict=True):
            (first, *places), (other, *own) = (vars(each)["arguments"] for each in (sides[0], side))
            alike = equation.at(dict(zip(own, places, strict=True)))
            agree = prove(first(*places) == other(*places), equations[0], alike)
            yield prove(first == other, agree.for_all(*places), extensionality(first, other))


@lemma
def decider_goes_on_until_a_reply_passes() -> Theorem:
    """The decider of 3-colourability goes on to another size just if one is left and the learner's
    reply fails its check. The formula spells out that check, as translated from the code.
    """
    symbols = definitions_in(_loop().goes_on)
    return together(*(each.definition for each in symbols if each.name in ("goes_on", "check")))


def _evaluation() -> list[Quantifier]:
    """The check's three quantifiers: for each example, for some term, for each literal."""

    def quantifiers(formula: Term) -> list[Quantifier]:
        return [each for each in subterms(formula) if isinstance(each, Quantifier)]

    for outer in quantifiers(decider_goes_on_until_a_reply_passes().formula):
        nest = quantifiers(outer)[:3]
        if [each.universal for each in nest] == [True, False, True]:
            return nest
    raise ProofError("the decider does not evaluate the formula on a sample")


@lemma
def each_example_is_checked() -> Theorem:
    """The decider's check of its j-th example passes just if the formula gives the j-th point of
    the graph's sample its label.
    """
    reply, (examples, terms, literals) = _reply(_loop().counter), _evaluation()
    (place,), (number,) = examples.variables, terms.variables
    point, concept = POINTS(place), meaning(reply)
    given = (n >= 1) & is_over(reply, n)
    by_literal = prove(
        implies(
            given, within(number, term_count(reply)), literals == term_of(reply, number)(point)
        ),
        is_over.definition(formula=reply),
        term_of.definition(formula=reply, j=number, x=point),
        *THE_SAMPLE,
    )
    by_term = prove(
        implies(given, terms == concept(point)),
        by_literal.for_all(number),
        meaning.definition(formula=reply, x=point),
    )
    is_right = implies(within(place, SIZE), concept(point) == LABELS(place))
    return prove(
        implies(IS_GRAPH, is_over(reply, n), examples.body == is_right),
        by_term,
        prove(implies(IS_GRAPH, n >= 1), is_graph.definition),
        vertices_first,
    )


@lemma
def an_answer_stops_the_loop() -> Theorem:
    """If the learner's reply at some size is a DNF of at most three terms over n variables that
    fits the graph's sample, then the decider's loop over the sizes does not go on past that size.
    """
    reply, examples = _reply(_loop().counter), _evaluation()[0]
    given, shape = _in_a_turn() & is_answer(reply, *GRAPH), shape_of(reply)
    answer = is_answer.definition(formula=reply)
    one_passes = prove(
        implies(given, examples.body),
        each_example_is_checked(),
        is_consistent.definition(h=meaning(reply), xs=POINTS, ys=LABELS, m=SIZE),
        answer,
        shape[0],
    )
    all_pass = prove(implies(given, examples), one_passes.for_all(*examples.variables))
    lengths = (
        each
        for each in subterms(decider_goes_on_until_a_reply_passes().formula)
        if vars(each).get("head") is count
    )
    are_short = (
        counts_are_bounded()(S=kept, m=listed)
        for kept, listed in (vars(each)["arguments"] for each in lengths)
    )
    return prove(
        implies(given, ~_loop().goes_on),
        all_pass,
        decider_goes_on_until_a_reply_passes(),
        answer,
        *are_short,
        *shape,
    )


@lemma
def only_a_fit_stops_the_loop() -> Theorem:
    """The decider's loop over the sizes stops early only at a DNF over n variables that fits the
    graph's whole sample.
    """
    reply, examples = _reply(_loop().counter), _evaluation()[0]
    (place,), concept = examples.variables, meaning(reply)
    stops, shape = _in_a_turn() & ~_loop().goes_on, is_dnf(reply) & is_over(reply, n)
    has_the_shape = prove(
        implies(stops, shape), decider_goes_on_until_a_reply_passes(), *shape_of(reply)
    )
    is_right = prove(
        implies(stops, within(place, SIZE), concept(POINTS(place)) == LABELS(place)),
        prove(implies(stops, examples.body), decider_goes_on_until_a_reply_passes()),
        each_example_is_checked(),
        has_the_shape,
    )
    return prove(
        implies(stops, shape & fits(concept)),
        has_the_shape,
        is_right.for_all(place),
        is_consistent.definition(h=concept, xs=POINTS, ys=LABELS, m=SIZE),
    )


def _no_answer_so_far(turn: Turn) -> Term:
    """No run of the learner so far has returned a 3-term DNF that fits the sample."""
    return for_all(s, s >= FIRST, s < FIRST + turn.loop.counter, ~is_answer(replies(s), *GRAPH))


@lemma
def decider_returns_a_colouring_or_none() -> Theorem:
    """Whatever the learner's runs return, the decider returns None or a 3-colouring of the graph.
    It is not None if, at a size that it tries, a DNF of at most three terms over n variables fits.
    """
    call, loop = decider(), _loop()
    in_a_turn: tuple[Fact, ...] = (
        an_answer_stops_the_loop(),
        only_a_fit_stops_the_loop(),
        *_one_set_of_terms(),
        *shape_of(_reply(loop.counter)),
        prove(implies(t > 0, Fraction(1, 3) / t == 1 / (3 * t)))(t=SIZE),
        *THE_SAMPLE,
    )
    invariant = Invariant(OnTerms(_no_answer_so_far), facts=lambda _: in_a_turn)
    proof = Verification(
        call.run,
        IS_CALL,
        {decide_by_learning: [invariant]},
        facts=[is_graph.definition],
        hidden=comparisons_in(call.run),
    )
    is_safe = proof.is_safe(call.scope)
    named = definitions_of(call.returns, call.accepts, call.length)
    ends = proof.prove(
        call.returns & (call.length == n), is_safe, *named, words="it returns n colours"
    )
    last = _reply(loop.in_last_turn[loop.counter])
    fitted = proof.prove(
        implies(call.accepts, fits(meaning(last))),
        *named,
        words="it accepts only a formula that fits",
    )
    proper = colours_properly(proof, last, call.colours, call.accepts, *named)
    found = implies(is_tried(s), is_answer(replies(s), *GRAPH), call.accepts)
    finds = proof.prove(found, *named, words="it accepts each 3-term DNF that fits")
    is_right = implies(call.accepts, (call.length == n) & is_colouring(call.colours, *GRAPH))
    return prove(
        implies(IS_CALL, all_of(call.returns, is_right, found)), ends, fitted, proper, finds
    )
