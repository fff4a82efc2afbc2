"""The distributions on one or two points. So a theorem about all distributions says something."""

from pacproofs.foundations.uniform import by_finite_support, gap
from pacproofs.framework.lemmas import lemma
from pacspec.logic import Theorem, choice, define, implies, prove, real, variables
from pacspec.logic.axioms import is_split, near
from pacspec.logic.vocabulary import POINT, A, B, T, f, p, u, x

heavy, light = variables("heavy light", POINT)

two_point = define(
    "two_point",
    [heavy, light, p],
    choice(A(heavy), 1 - p, real(0)) + choice(A(light), p, real(0)),
    at=[A],
)
"""The weights that put mass 1 − p on one point, called heavy, and mass p on another, called
light.
"""


@lemma
def two_points_make_a_distribution() -> Theorem:
    """Mass 1 − p on one point and mass p on another make a distribution, for 0 ≤ p ≤ 1."""
    mass, given = two_point(heavy, light, p), (p >= 0) & (p <= 1)
    radius = choice(gap(heavy) < gap(light), gap(heavy), gap(light))
    close = near(f, u, radius)
    clear = prove(
        (radius > 0) & (mass(close) == 0),
        two_point.definition(A=close),
        *(near.definition(r=radius, x=each) for each in (heavy, light)),
    )
    additive = prove(
        implies(is_split(T, A, B, x), mass(T) == mass(A) + mass(B)),
        *(two_point.definition(A=each) for each in (T, A, B)),
    )
    return by_finite_support(mass, given, clear, total=two_point.definition, additive=additive)
