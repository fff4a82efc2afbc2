"""The definitions with queries admit some instance, so a theorem about them says something."""

from fractions import Fraction

from pacproofs.foundations.point_masses import two_point, two_points_make_a_distribution
from pacproofs.framework.lemmas import lemma
from pacproofs.framework.theorems import definitions_in
from pacspec import Definition
from pacspec.logic.classes import CONJUNCTIONS, conjunctions, conjunctions_over, term
from pacspec.logic.formulas import implies, real
from pacspec.logic.kernel import Theorem, define, prove
from pacspec.logic.pac import admits, origin
from pacspec.logic.queries import adversary
from pacspec.logic.terms import substitute
from pacspec.logic.vocabulary import D, S, c, delta, epsilon, n, omega

_exact = define("exact_answers", [], origin(), at=[omega])
"""The adversary that answers every statistical query exactly, on every outcome."""


@lemma
def some_instance_is_admitted(definition: Definition) -> Theorem:
    """The definition `«definition.name»`, with the queries that it has here, has an instance: any
    conjunction as the target, with all mass on the origin, ε = δ = ¼, and exact answers.
    """
    mass, quarter = two_point(origin(), origin(), 0), real(Fraction(1, 4))
    instance = {c: term(n, S), D: mass, epsilon: quarter, delta: quarter, adversary: _exact()}
    at_origin = {"heavy": origin(), "light": origin(), "p": real(0)}
    space = CONJUNCTIONS.space
    in_cube = prove(space(n)(origin()), *definitions_in(space), origin)
    return prove(
        implies(n >= 1, substitute(admits(definition, CONJUNCTIONS), instance)),
        two_points_make_a_distribution()(**at_origin),
        two_point.definition(**at_origin, A=space(n)),
        in_cube,
        conjunctions.definition,
        conjunctions_over.definition(c=term(n, S)),
        _exact,
        origin,
    )
