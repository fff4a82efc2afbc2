"""The uniform distribution on a list of points. A point that is listed twice weighs double.

Source: Introduction to the PAC Learning Framework, §5.
"""

from pacproofs.framework.lemmas import lemma
from pacspec.logic.axioms import is_continuous, is_distribution, is_light_near, is_split, near
from pacspec.logic.formulas import all_of, choice, for_all, implies, real, within
from pacspec.logic.kernel import Theorem, define, define_by_recursion, induct, prove
from pacspec.logic.pac import differ, is_consistent
from pacspec.logic.terms import Term
from pacspec.logic.vocabulary import A, B, T, a, b, c, f, h, j, m, p, q, t, u, x, xs, ys

tally = define_by_recursion(
    "tally",
    [xs, A],
    m,
    base=real(0),
    step=lambda previous: previous(xs, A) + choice(A(xs(m)), 1, 0),
)
"""The number of the first m points of the list xs that lie in the region A."""

uniform = define("uniform", [xs, m], tally(xs, A, m) / m, at=[A])
"""The uniform distribution on the first m points of the list xs. A point that is listed twice
weighs double.
"""

UNIFORM = uniform(xs, m)


def gap(point: Term) -> Term:
    """How far f(point) is from u, or 1 if they are equal. So it is positive."""
    return choice(f(point) == u, 1, choice(f(point) > u, f(point) - u, u - f(point)))


def by_finite_support(
    mass: Term, given: Term, *clear: Theorem, total: Theorem, additive: Theorem
) -> Theorem:
    """Under `given`, `mass` is a distribution.

    `clear` shows that it gives 0 to `near(f, u, r)` for some r > 0, `total` that it is
    non-negative and gives 1 to the whole space, and `additive` that it is additive.
    """
    light = prove(
        implies(given, q > 0, is_light_near(mass, f, u, q)),
        *clear,
        is_light_near.definition(D=mass),
    )
    continuous = prove(
        implies(given, is_continuous(mass)),
        light.for_all(f, u, q),
        is_continuous.definition(D=mass),
    )
    return prove(
        implies(given, is_distribution(mass)),
        continuous,
        total.for_all(A),
        additive.for_all(T, A, B),
        is_distribution.definition(D=mass),
    )


_clearance = define_by_recursion(
    "clearance",
    [xs, f, u],
    m,
    base=real(1),
    step=lambda previous: choice(gap(xs(m)) < previous(xs, f, u), gap(xs(m)), previous(xs, f, u)),
)
"""The least distance from u to a value of f, other than u itself, at the first m points of xs; or 1
if that is smaller, or there is none.
"""


@lemma
def weights_of_listed_points() -> Theorem:
    """Under the uniform distribution on a list of m points, no region has negative mass. A region
    has mass 0 if it holds none of them, 1 if it holds all, and at least 1/m if it holds any.
    """
    count, weight = tally(xs, A, m), UNIFORM(A)
    none, every = (for_all(j, within(j, m), each) for each in (~A(xs(j)), A(xs(j))))
    counted = induct(
        m,
        all_of(
            count >= 0,
            implies(none, count == 0),
            implies(every, count == m),
            implies(within(j, m), A(xs(j)), count >= 1),
        ),
        tally.definition,
    )
    divided = prove(
        implies(
            t > 0,
            a >= 0,
            all_of(
                a / t >= 0,
                implies(a == 0, a / t == 0),
                implies(a == t, a / t == 1),
                implies(a >= 1, a / t >= 1 / t),
            ),
        )
    )
    return prove(
        implies(
            m >= 1,
            all_of(
                weight >= 0,
                implies(none, weight == 0),
                implies(every, weight == 1),
                implies(within(j, m), A(xs(j)), weight >= 1 / m),
            ),
        ),
        counted,
        divided(a=count, t=m),
        uniform.definition,
    )


@lemma
def uniform_is_additive() -> Theorem:
    """The uniform weight of a disjoint union is the sum of the weights of its two parts."""
    counts = [tally(xs, each, m) for each in (T, A, B)]
    split = is_split(T, A, B, x)
    added = induct(
        m,
        implies(split, counts[0] == counts[1] + counts[2]),
        *(tally.definition(A=each) for each in (T, A, B)),
    )
    divided = prove(implies(t > 0, p == a + b, p / t == a / t + b / t))
    return prove(
        implies(m >= 1, split, UNIFORM(T) == UNIFORM(A) + UNIFORM(B)),
        added,
        divided(t=m, p=counts[0], a=counts[1], b=counts[2]),
        *(uniform.definition(A=each) for each in (T, A, B)),
    )


@lemma
def uniform_is_a_distribution() -> Theorem:
    """Equal weights on a non-empty list of points make a distribution."""
    radius = _clearance(xs, f, u, m)
    close = near(f, u, radius)
    clear = induct(
        m, (radius > 0) & implies(within(j, m), radius <= gap(xs(j))), _clearance.definition
    )
    outside = prove(implies(within(j, m), ~close(xs(j))), clear, near)
    weights = weights_of_listed_points()
    facts = clear, outside.for_all(j), weights(A=close)
    return by_finite_support(UNIFORM, m >= 1, *facts, total=weights, additive=uniform_is_additive())


@lemma
def low_error_is_consistency() -> Theorem:
    """Under the uniform distribution on m examples, an error below 1/m means consistency."""
    accurate = (m >= 1) & (UNIFORM(differ(h, c)) < 1 / m)
    agrees = prove(
        implies(accurate, within(j, m), h(xs(j)) == c(xs(j))),
        weights_of_listed_points()(A=differ(h, c)),
        differ,
    )
    return prove(
        implies(accurate, is_consistent(c, xs, ys, m), is_consistent(h, xs, ys, m)),
        agrees.for_all(j),
        is_consistent,
    )
