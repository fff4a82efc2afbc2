"""The decider that a proper PAC learner gives probably accepts a 3-colourable graph.

On the outcome ω the decider has the seed `seeds(ω)`, and its runs return `returned(ω)`.

Source: Introduction to the PAC Learning Framework, §5.
"""

import functools
from fractions import Fraction

from pacproofs.foundations.listed import draws_come_from_the_list
from pacproofs.foundations.measure import CHANCE, MASS, complements_sum_to_one, subadditive
from pacproofs.foundations.sampling import miss
from pacproofs.foundations.uniform import (
    low_error_is_consistency,
    uniform,
    uniform_is_a_distribution,
    weights_of_listed_points,
)
from pacproofs.framework.lemmas import lemma
from pacproofs.framework.theorems import definitions_in
from pacproofs.hardness.decider_code import (
    ACCURACY,
    IS_CALL,
    LARGEST,
    RISK,
    asks_size,
    decider,
    is_answer,
    replies,
    seed,
    steps,
)
from pacproofs.hardness.decider_loop import decider_returns_a_colouring_or_none
from pacproofs.hardness.objects import is_three_term_dnf, meaning
from pacproofs.hardness.reduction import (
    COLOUR_TERMS,
    COLOURABLE,
    GRAPH,
    IS_GRAPH,
    LABELS,
    POINTS,
    SIZE,
    colour_terms_fit,
    colouring,
    edge,
    fits,
    graph_points,
    is_colouring,
    is_graph,
    vertex,
    vertices_first,
)
from pacproofs.programs.solving import definitions_of
from pacspec import TAKE_2
from pacspec.logic.axioms import probability
from pacspec.logic.classes import THREE_TERM_DNF, three_term_dnf
from pacspec.logic.finite_support import listed
from pacspec.logic.formulas import all_of, choice, for_all, functions, implies, variables, within
from pacspec.logic.kernel import Theorem, define, extensionality, prove
from pacspec.logic.pac import (
    FormalLearner,
    L,
    M,
    accurate,
    admits,
    guarantee,
    is_consistent,
    is_pac_learner,
    labels,
    run,
    size,
)
from pacspec.logic.terms import INT, Term, substitute
from pacspec.logic.vocabulary import OUTCOME, D, c, delta, epsilon, j, k, n, omega, s, x

_LEARNER = FormalLearner(L, M)
_WEIGHTS = uniform(POINTS, SIZE)

(returned,) = variables("returned", functions(OUTCOME, to=replies.sort))
(seeds,) = variables("seeds", functions(OUTCOME, to=INT))
_ON_AN_OUTCOME = {replies: returned(omega), seed: seeds(omega)}

_OUTPUT = run(L, M, n, size(n, c), ACCURACY, RISK, listed(POINTS, n))(omega)
"""The learner's, told size(c), when the oracle labels the vertices' points 1 and all others 0."""

_SIZE_TRIED = choice(asks_size, size(n, c), LARGEST)
_REPLY = returned(omega)(_SIZE_TRIED)

_RUNS = [returned, asks_size, L, M, size, *GRAPH]
runs_the_learner = define(
    "runs_the_learner",
    _RUNS,
    for_all(
        [c, omega],
        three_term_dnf()(n)(c),
        fits(c),
        three_term_dnf()(n)(_OUTPUT),
        is_three_term_dnf(_REPLY, n) & (meaning(_REPLY) == _OUTPUT),
    ),
)
"""The decider of 3-colourability really runs the learner: for each target that fits the graph's
sample, where the learner's output is a 3-term DNF, the run at that target's size is not cut off,
and returns it as a `DNF`.

A learner that does not ask the size has only one run.
"""


@functools.cache
def accepting() -> Term:
    """The event that `decide_by_learning` returns a colouring."""
    inputs, accepts = [returned, asks_size, steps, seeds, *GRAPH], decider().accepts
    event = define("accepting", inputs, substitute(accepts, _ON_AN_OUTCOME), at=[omega])
    """The event that the Python function `decide_by_learning` accepts the graph."""
    return event(*inputs)


@lemma
def oracle_is_simulated() -> Theorem:
    """On draws from a graph's sample, the labels that the decider of 3-colourability gives are
    those of any concept that fits that sample.
    """
    positives, off = listed(POINTS, n), MASS.complement(listed(POINTS, SIZE))
    given = all_of(IS_GRAPH, fits(c))
    agree = prove(
        implies(given, ~off(x), c(x) == positives(x)),
        is_consistent.definition(h=c, xs=POINTS, ys=LABELS, m=SIZE),
        prove(implies(IS_GRAPH, n <= SIZE), is_graph.definition),
        MASS.complement,
        listed,
        vertices_first,
    )
    true, shown = labels(c, omega, k), labels(positives, omega, k)
    return prove(
        implies(given, miss(off, k)(omega), true == shown),
        agree.for_all(x),
        extensionality(true, shown),
        miss.definition(T=off, m=k),
        labels,
    )


@lemma
def decider_poses_an_instance() -> Theorem:
    """With any 3-term DNF as the target, the distribution, ε and δ that the decider of
    3-colourability chooses are an instance of PAC learning, and ε is below the mass of one example.
    """
    space = THREE_TERM_DNF.space(n)
    bit = POINTS(j)(k)
    bits = prove(
        (bit == 0) | (within(k, n) & (bit == 1)),
        graph_points,
        vertex,
        edge,
    )
    inside = prove(space(POINTS(j)), bits.for_all(k), *definitions_in(space))
    small = prove(implies(SIZE >= 1, all_of(ACCURACY > 0, 2 * ACCURACY < 1, ACCURACY < 1 / SIZE)))
    instance = substitute(
        admits(TAKE_2, THREE_TERM_DNF), {D: _WEIGHTS, epsilon: ACCURACY, delta: RISK}
    )
    return prove(
        implies(IS_GRAPH, three_term_dnf()(n)(c), all_of(instance, SIZE >= 1, ACCURACY < 1 / SIZE)),
        prove(implies(IS_GRAPH, (n >= 1) & (SIZE >= 1)), is_graph.definition),
        small,
        inside.for_all(j),
        weights_of_listed_points()(xs=POINTS, m=SIZE, A=space),
        uniform_is_a_distribution()(xs=POINTS, m=SIZE),
    )


@lemma
def success_is_acceptance() -> Theorem:
    """If the learner keeps its guarantee for a 3-term DNF that fits the graph's sample, and whose
    size the decider tries, then the decider accepts with at least the learner's confidence.
    """
    told, accepted = size(n, c), accepting()
    result, drawn = run(L, M, n, told, ACCURACY, RISK, c), M(n, told, ACCURACY, RISK)
    success = accurate(result, c, _WEIGHTS, ACCURACY)
    on_list = miss(MASS.complement(listed(POINTS, SIZE)), drawn)
    given = all_of(
        IS_CALL,
        runs_the_learner(*_RUNS),
        three_term_dnf()(n)(c),
        fits(c),
        within(told - 1, LARGEST),
    )
    same = prove(
        implies(given, on_list(omega), result(omega) == _OUTPUT),
        oracle_is_simulated()(k=drawn),
        run,
    )
    fitted = prove(
        implies(given, success(omega), fits(result(omega))),
        low_error_is_consistency()(h=result(omega), xs=POINTS, ys=LABELS, m=SIZE),
        decider_poses_an_instance(),
        accurate,
    )
    tried = prove(
        implies(given, three_term_dnf()(n)(_OUTPUT), fits(_OUTPUT), accepted(omega)),
        decider_returns_a_colouring_or_none().at({**_ON_AN_OUTCOME, s: _SIZE_TRIED}),
        runs_the_learner.definition,
        is_answer.definition(formula=_REPLY),
        *definitions_of(accepted),
    )
    proper = for_all(omega, three_term_dnf()(n)(result(omega)))
    covered = prove(
        implies(given, proper, success(omega), accepted(omega) | CHANCE.complement(on_list)(omega)),
        same,
        fitted,
        tried,
        CHANCE.complement,
    )
    kept = substitute(
        guarantee(TAKE_2, _LEARNER, THREE_TERM_DNF), {D: _WEIGHTS, epsilon: ACCURACY, delta: RISK}
    )
    return prove(
        implies(given, kept, probability(_WEIGHTS, accepted) >= 1 - RISK),
        covered.for_all(omega),
        decider_poses_an_instance(),
        draws_come_from_the_list()(xs=POINTS, m=SIZE, k=drawn),
        complements_sum_to_one(CHANCE)(D=_WEIGHTS, A=on_list),
        subadditive(CHANCE)(D=_WEIGHTS, T=success, A=accepted, B=CHANCE.complement(on_list)),
    )


@lemma
def decider_probably_accepts() -> Theorem:
    """Given a proper PAC learner of 3-term DNF, under a scheme in which each size lies between 1
    and 6n, the decider that runs it accepts a 3-colourable graph with probability at least ½.
    """
    learns = is_pac_learner(TAKE_2, _LEARNER, THREE_TERM_DNF)
    small = for_all(c, three_term_dnf()(n)(c), (size(n, c) >= 1) & (size(n, c) <= 6 * n))
    asked = prove(
        implies(learns, admits(TAKE_2, THREE_TERM_DNF), guarantee(TAKE_2, _LEARNER, THREE_TERM_DNF))
    )
    often = probability(_WEIGHTS, accepting()) >= Fraction(1, 2)
    coloured = prove(
        implies(
            learns, small, IS_CALL, runs_the_learner(*_RUNS), is_colouring(colouring, *GRAPH), often
        ),
        colour_terms_fit(),
        asked(c=COLOUR_TERMS, D=_WEIGHTS, epsilon=ACCURACY, delta=RISK),
        decider_poses_an_instance()(c=COLOUR_TERMS),
        success_is_acceptance()(c=COLOUR_TERMS),
    )
    return prove(
        implies(learns, small, IS_CALL, runs_the_learner(*_RUNS), COLOURABLE, often),
        coloured.for_all(colouring),
    )
