"""The Python that turns a 3-colouring into a 3-term DNF that fits the graph's sample.

Source: Introduction to the PAC Learning Framework, §5.1.
"""

from paclearn.colouring import colouring_to_formula
from pacproofs.foundations.terms import terms_unfold
from pacproofs.framework.lemmas import lemma
from pacproofs.framework.theorems import define_from
from pacproofs.hardness.objects import colouring_value
from pacproofs.hardness.reduction import (
    COLOUR_TERMS,
    COLOURS,
    GRAPH,
    IS_GRAPH,
    colour,
    colour_term,
    colour_terms_fit,
    colouring,
    fits,
    is_colouring,
    is_graph,
)
from pacproofs.programs.verification import Verification
from pacspec import DNF, Conjunction, Literal
from pacspec.logic import Theorem, all_of, extensionality, for_all, implies, prove, within
from pacspec.logic.classes import dnf, literal, term, three_term_dnf
from pacspec.logic.python import Translation
from pacspec.logic.python.learners import Points
from pacspec.logic.python.objects import known
from pacspec.logic.vocabulary import i, n, x


def _has_three_terms(formula: object) -> bool:
    return (
        isinstance(formula, DNF)
        and len(formula.terms) <= 3
        and all(isinstance(each, Conjunction) for each in formula.terms)
        and all(isinstance(each, Literal) for one in formula.terms for each in one.literals)
    )


@lemma
def colour_terms_unfold() -> Theorem:
    """The term for a colour accepts exactly the points that are non-zero at each vertex of another
    colour.
    """
    chosen = colour_term(colouring, colour)
    accepts = term(n, chosen)(x)
    non_zero = implies(within(i, n), colouring(i) != colour, x(i) != 0)
    unfolded = terms_unfold()(S=chosen)
    forth = prove(
        implies(accepts, non_zero),
        unfolded,
        colour_term.definition(i=2 * i),
        literal.definition(i=2 * i),
    )
    back = prove(implies(for_all(i, non_zero), accepts), unfolded, colour_term, literal)
    return prove(accepts == for_all(i, non_zero), forth.for_all(i), back)


@lemma
def colouring_gives_a_formula() -> Theorem:
    """For a 3-colouring, `colouring_to_formula` returns a `DNF` of at most three `Conjunction`s. It
    computes the OR of the colours' terms, and so is consistent with the graph's sample.
    """
    run = Translation(inputs := [colouring, n])
    result = run.call(known(colouring_to_formula), colouring_value(n))
    is_short, making = run.truth(run.call(known(_has_three_terms), result)), run.finish()
    run.inputs.append(x)
    answer, calling = run.truth(run.call(result, Points(are_bits=True).point(x))), run.finish()
    is_safe = making.is_safe & for_all(x, calling.is_safe)
    returns = define_from(run, "colouring_to_formula_returns", inputs, is_safe)
    """On the given colouring, the Python function `colouring_to_formula` returns without an
    exception, and so does its result at each point of {0, 1}ⁿ.
    """
    short = define_from(run, "colouring_to_formula_has_three_terms", inputs, is_short)
    """The result of the Python function `colouring_to_formula` is a `DNF` of at most three
    `Conjunction`s.
    """
    computed = define_from(run, "colouring_to_formula", inputs, answer, at=[x])
    """The points that are labelled 1 by the formula that the Python function `colouring_to_formula`
    makes of a colouring.
    """
    concept, proof = computed(*inputs), Verification(run, n >= 1)
    ends = proof.prove(
        returns(*inputs) & short(*inputs),
        proof.is_safe(making),
        proof.is_safe(calling).for_all(x),
        returns.definition,
        short.definition,
        words="`colouring_to_formula` returns a DNF of at most three terms",
    )
    agree = proof.prove(
        concept(x) == COLOUR_TERMS(x),
        computed.definition,
        *(colour_terms_unfold()(colour=each) for each in COLOURS),
        dnf,
        words="each colour's term has the variables of the vertices with another colour",
    )
    same = prove(
        implies(n >= 1, concept == COLOUR_TERMS),
        agree.for_all(x),
        extensionality(concept, COLOUR_TERMS),
    )
    shown = returns(*inputs), short(*inputs), concept == COLOUR_TERMS
    return prove(
        implies(
            IS_GRAPH,
            is_colouring(colouring, *GRAPH),
            all_of(*shown, three_term_dnf()(n)(concept), fits(concept)),
        ),
        ends,
        same,
        colour_terms_fit(),
        is_graph.definition,
    )
