"""A coin of any bias, as a distribution. So the tail bounds speak of every mass from 0 to 1."""

from pacproofs.foundations.point_masses import two_point, two_points_make_a_distribution
from pacproofs.framework.lemmas import lemma
from pacspec.logic import Theorem, define, implies, prove
from pacspec.logic.axioms import is_distribution
from pacspec.logic.vocabulary import a, i, p, x

_constant = define("constant_point", [a], a, at=[i])
"""The point whose coordinates are all a."""

coin = define("coin", [p], two_point(_constant(0), _constant(1), p))
"""A coin of bias p, as weights on points: p on the point of all ones, and 1 − p on the point of all
zeros.
"""

heads = define("heads", [], x(0) == 1, at=[x])
"""The points whose first coordinate is 1, which stand for a coin that shows heads."""


@lemma
def every_chance_is_a_mass() -> Theorem:
    """For 0 ≤ p ≤ 1, coin(p) is a distribution that gives heads the mass p."""
    sides = {"heavy": _constant(0), "light": _constant(1)}
    return prove(
        implies(p >= 0, p <= 1, is_distribution(coin(p)) & (coin(p)(heads()) == p)),
        two_points_make_a_distribution()(**sides),
        two_point.definition(A=heads(), **sides),
        coin.definition,
        heads,
        _constant,
    )
