"""The VC bound for halfspaces, and witnesses that the theorems on VC dimension say something."""

from fractions import Fraction

from paclearn import halfspaces
from pacproofs.foundations.occam import always_fits
from pacproofs.foundations.sample_bounds import meets_bound, rounding_up_is_safe
from pacproofs.foundations.sampling import SUCCEEDS, target_is_consistent
from pacproofs.framework.lemmas import lemma
from pacproofs.framework.shorthand import function, prove
from pacproofs.vc.halfspaces import halfspaces_have_dimension_at_most_n_plus_one
from pacproofs.vc.hard_distribution import skewed, skewed_lives_on_its_points
from pacproofs.vc.sample_bound import PREMISES, vc_bound_suffices
from pacproofs.vc.sauer import sauers_lemma
from pacproofs.vc.shattered_sets import by_labelling
from pacproofs.vc.symmetrisation import FEW_LABELLINGS, FINITE
from pacspec.bounds import VC
from pacspec.logic import Theorem, all_of, exists, implies, real
from pacspec.logic.classes import HALFSPACES
from pacspec.logic.expressions import count_of, formula_at, round_up
from pacspec.logic.pac import output
from pacspec.logic.shattering import K, P, d, lie_in, sauer_bound, vc_at_most
from pacspec.logic.terms import operate, substitute
from pacspec.logic.vocabulary import D, T, c, delta, epsilon, i, j, m, n, omega, x, xs, ys

EVERYWHERE, EVERY_CONCEPT = function(x, x == x), function(c, c == c)
_DIAGONAL = function(j, function(i, real(j)))
"""The points whose coordinates are all j."""


@lemma
def the_bound_holds_for_halfspaces() -> Theorem:
    """The VC bound for dimension n + 1 is enough for any consistent, proper learner of the
    halfspaces of ℝⁿ, under a distribution of finite support.
    """
    members, bound = HALFSPACES.members(n), halfspaces.VC
    enough = meets_bound(bound.formula, count_of(bound))
    return prove(
        implies(FINITE, n >= 0, always_fits(output, members, c, m), enough, SUCCEEDS),
        vc_bound_suffices()(P=members, d=n + 1),
        halfspaces_have_dimension_at_most_n_plus_one(),
    )


@lemma
def the_premises_can_be_met() -> Theorem:
    """For any target in a class of finite VC dimension, some distribution, learner and sample size
    meet the premises of the VC bound, and some K bounds the labellings.
    """
    given = all_of(P(c), d >= 1, vc_at_most(P, EVERYWHERE, d), epsilon > 0, delta > 0)
    met = all_of(PREMISES, meets_bound(VC, d), FEW_LABELLINGS)
    target, needed = function(omega, c), formula_at(VC, d)
    fits = prove(
        implies(P(c), always_fits(target, P, c, m)),
        always_fits,
        target_is_consistent().for_all(omega),
    )
    labellings = {T: EVERYWHERE, K: sauer_bound(d, 2 * m)}
    few = prove(
        implies(given, m >= 0, substitute(FEW_LABELLINGS, labellings)),
        sauers_lemma()(T=EVERYWHERE, m=2 * m).for_all(xs),
    )
    witnesses = {**labellings, D: skewed(_DIAGONAL, 1, Fraction(1, 2)), output: target}
    these = prove(
        implies(given, m >= 0, m >= needed, substitute(met, witnesses)),
        fits,
        few,
        skewed_lives_on_its_points()(xs=_DIAGONAL, k=1, p=Fraction(1, 2), T=EVERYWHERE),
        lie_in,
    )
    some = exists([T, K, D, output, m], met)
    return prove(
        implies(given, some),
        these(m=round_up(needed)),
        rounding_up_is_safe()(a=needed),
        prove(implies(met, some)).at(witnesses)(m=round_up(needed)),
    )


@lemma
def some_class_has_infinite_dimension() -> Theorem:
    """The class of all concepts has infinite VC dimension."""
    concept = function(x, ys(operate("to_int", x(0))))
    return prove(
        ~vc_at_most(EVERY_CONCEPT, EVERYWHERE, d),
        by_labelling(EVERY_CONCEPT, _DIAGONAL, d + 1, concept),
        prove(lie_in(_DIAGONAL, d + 1, EVERYWHERE), lie_in),
        vc_at_most,
    )
