"""Each definition whose oracle gives examples has an instance, so its theorems say something."""

from collections.abc import Mapping
from fractions import Fraction

from pacproofs.foundations.point_masses import two_point, two_points_make_a_distribution
from pacproofs.framework.lemmas import lemma, together
from pacproofs.framework.shorthand import function, prove
from pacproofs.framework.theorems import definitions_in
from pacproofs.oracles.labelled_distributions import every_law_has_its_examples
from pacspec import Definition
from pacspec.logic import Term, Theorem, Variable, as_term, choice, exists, real
from pacspec.logic.agnostic import chance
from pacspec.logic.axioms import EXP_OF_LN
from pacspec.logic.classes import (
    CONJUNCTIONS,
    conjunctions,
    conjunctions_over,
    literal,
    literals,
    meet,
    term,
)
from pacspec.logic.finite_lists import are_listed, entries, in_lists, lengths
from pacspec.logic.finite_support import has_finite_support, listed
from pacspec.logic.labelled import J, LabellingOracle, reported
from pacspec.logic.noise import HALF, alpha, constant, eta, rate, rates, within_margin
from pacspec.logic.pac import admits, meaning_of
from pacspec.logic.terms import substitute
from pacspec.logic.vocabulary import D, a, c, delta, epsilon, i, j, n, x

QUARTER = real(Fraction(1, 4))
_ZERO, _ONE = (function(i, choice(i == 0, real(bit), real(0))) for bit in (0, 1))
_FAIR_BIT, _FIRST = two_point(_ZERO, _ONE, HALF), function(i, i == 0)
_X1 = term(1, _FIRST)

WITNESS: Mapping[Variable, Term] = {
    n: as_term(1),
    c: _X1,
    D: _FAIR_BIT,
    **dict.fromkeys((epsilon, delta, eta, rate), QUARTER),
    **dict.fromkeys((rates, chance), function(x, QUARTER)),
    alpha: real(HALF),
    constant: real(4),
}
"""The target x1 on a fair bit, with ¼ for ε, δ and every rate."""


@lemma
def a_fair_bit_is_a_plain_instance() -> Theorem:
    """A fair bit is a distribution of finite support on the cube, on which x1 takes both values."""
    both = function(j, choice(j == 0, _ZERO, _ONE))
    support, space = listed(both, 2), CONJUNCTIONS.space(1)
    holds = [
        prove(support(point), listed.definition(xs=both, m=2, x=point), prove(both(place) == point))
        for place, point in enumerate((_ZERO, _ONE))
    ]
    finite = prove(
        has_finite_support(_FAIR_BIT),
        prove(_FAIR_BIT(support) == 1, two_point, *holds),
        has_finite_support.definition(D=_FAIR_BIT),
    )
    inside = [prove(space(point), *definitions_in(space)) for point in (_ZERO, _ONE)]
    first = prove(literals()(0)(x) == (x(0) != 0), literals, literal)
    meaning = prove(_X1(x) == (x(0) != 0), term, meet, first)
    return together(
        finite,
        two_points_make_a_distribution()(heavy=_ZERO, light=_ONE, p=HALF),
        prove(
            _FAIR_BIT(space) == 1,
            two_point.definition(heavy=_ZERO, light=_ONE, p=HALF, A=space),
            *inside,
        ),
        prove(CONJUNCTIONS.members(1)(_X1), conjunctions, conjunctions_over),
        prove(_X1(_ONE) & ~_X1(_ZERO), meaning.for_all(x)),
    )


@lemma
def a_fair_bit_is_admitted(definition: Definition) -> Theorem:
    """The definition `«definition.name»`, with the oracle that it has here, has an instance: a fair
    bit, with x₁ for the target, and ¼ for ε, δ and every rate.
    """
    oracle, _ = meaning_of(definition)
    assert isinstance(oracle, LabellingOracle)
    law = substitute(oracle.law, WITNESS)
    answered = function(x, law(x, True) + law(x, False) == 1)
    *on_the_choices, examples = (substitute(each, WITNESS) for each in oracle.promises)
    plain = a_fair_bit_is_a_plain_instance()
    found = prove(
        exists([J, reported], examples),
        every_law_has_its_examples()(D=_FAIR_BIT, law=law, T=answered),
        prove(_FAIR_BIT(answered) > 0, plain, two_point, oracle.law_defined),
        plain,
        oracle.law_defined,
    )
    facts = two_point, within_margin, EXP_OF_LN.for_all(a)
    kept = [prove(each, *facts) for each in on_the_choices]
    asked = substitute(admits(definition, CONJUNCTIONS), WITNESS)
    return prove(exists([J, reported], asked), found, plain, *kept)


@lemma
def some_class_is_listed() -> Theorem:
    """Given a finite list for each n, the class of their entries is a class that those lists
    cover.
    """
    return prove(are_listed(in_lists(entries, lengths), entries, lengths), are_listed, in_lists)
