"""The weights that a law and a list of points give to sets of examples.

They are built point by point: each listed point shares its mass between its two examples.
"""

from pacproofs.foundations.measure import (
    IS_DISTRIBUTION,
    MASS,
    complements_sum_to_one,
    extremes,
    obeys_kolmogorov,
)
from pacproofs.framework.lemmas import lemma
from pacspec.logic import (
    Term,
    Theorem,
    all_of,
    choice,
    define,
    define_by_recursion,
    extensionality,
    for_all,
    implies,
    induct,
    prove,
    real,
)
from pacspec.logic.axioms import is_split
from pacspec.logic.finite_support import listed
from pacspec.logic.labelled import (
    is_positive,
    law,
    point_of,
    with_label,
)
from pacspec.logic.vocabulary import A, B, D, T, a, b, i, label, m, p, q, t, u, x, xs

example = define(
    "example",
    [x, label],
    choice(i == -1, choice(label, real(1), real(0)), x(choice(i < 0, i + 1, i))),
    at=[i],
)
"""The labelled example that has the point x and the given label."""

listed_part = define("seen", [A, xs, m], A(x) & listed(xs, m)(x), at=[x])
"""The points of the region A that are among the first m of the list xs."""

_new = define("new", [xs, m], (x == xs(m)) & ~listed(xs, m)(x), at=[x])
"""The set of point m of the list xs alone, or the empty set if that point occurs earlier in the
list.
"""

_share = define("share", [D, law, xs, m, label], law(xs(m), label) * D(_new(xs, m)))
"""The chance that point m of the list xs is drawn and reported with the given label, or 0 if that
point occurs earlier in the list.
"""

_everything = define("everything", [], x == x, at=[x])
"""The set of all labelled examples."""

ALL_EXAMPLES = _everything()


def _in_last_point(region: Term) -> Term:
    one, zero = (
        choice(region(example(xs(m), each)), _share(D, law, xs, m, each), real(0))
        for each in (True, False)
    )
    return one + zero


weight = define_by_recursion(
    "weight",
    [D, law, xs, A],
    m,
    base=real(0),
    step=lambda previous: previous(D, law, xs, A) + _in_last_point(A),
)
"""The chance that one of the first m points of the list xs is drawn, and is reported as a labelled
example in the set A.
"""


def weight_of(region: Term) -> Term:
    return weight(D, law, xs, region, m)


CHANCE_OF_ONE, CHANCE_OF_ZERO = law(x, True), law(x, False)
IS_LAW = for_all(
    x, all_of(CHANCE_OF_ONE >= 0, CHANCE_OF_ZERO >= 0, CHANCE_OF_ONE + CHANCE_OF_ZERO <= 1)
)
DISTRIBUTION_AND_LAW = IS_DISTRIBUTION & IS_LAW


def follows_law(mass: Term, share: Term) -> Term:
    above, below = for_all(x, A(x), a <= law(x, label)), for_all(x, A(x), law(x, label) <= a)
    return implies(above, a * mass <= share) & implies(below, share <= a * mass)


@lemma
def examples_show_their_parts() -> Theorem:
    """The example made of a point and a label has that point and that label."""
    made = example(x, label)
    agree = prove(point_of(made)(i) == x(i), point_of, example)
    same = prove(point_of(made) == x, agree.for_all(i), extensionality(point_of(made), x))
    return prove((point_of(made) == x) & (is_positive(made) == label), same, is_positive, example)


@lemma
def each_point_adds_its_mass() -> Theorem:
    """The mass of the points of a region among the first m of a list is 0 at m = 0, and grows by
    the mass of each new point that lies in the region.
    """
    before, after, new = listed_part(A, xs, m), listed_part(A, xs, m + 1), _new(xs, m)
    longer = prove(
        implies(m >= 0, listed(xs, m + 1)(x) == (listed(xs, m)(x) | (x == xs(m)))), listed
    )
    facts = longer, listed_part.definition, listed_part.definition(m=m + 1), _new.definition
    inside = prove(
        implies(m >= 0, A(xs(m)), (after(x) == (before(x) | new(x))) & ~(before(x) & new(x))),
        *facts,
    )
    outside = prove(implies(m >= 0, ~A(xs(m)), after(x) == before(x)), *facts)
    grows = D(after) == D(before) + choice(A(xs(m)), D(new), real(0))
    return prove(
        implies(IS_DISTRIBUTION, m >= 0, grows & implies(m == 0, D(before) == 0)),
        inside.for_all(x),
        outside.for_all(x),
        extensionality(after, before),
        obeys_kolmogorov(MASS)(A=before, B=new, T=after),
        prove(implies(m == 0, ~before(x)), listed_part, listed).for_all(x),
        extremes(MASS)(A=before),
    )


@lemma
def shares_follow_the_law() -> Theorem:
    """If an oracle's chance of a label at a listed point is at least a, or at most a, then the
    chance of that example is at least, or at most, a times the mass of the point.
    """
    mass, chance, share = D(_new(xs, m)), law(xs(m), label), _share(D, law, xs, m, label)
    scaled = prove(
        implies(p >= 0, t == b * p, implies(a <= b, a * p <= t) & implies(b <= a, t <= a * p))
    )
    return prove(
        implies(
            IS_DISTRIBUTION,
            implies(a <= chance, a * mass <= share) & implies(chance <= a, share <= a * mass),
        ),
        scaled(p=mass, b=chance, t=share),
        _share.definition,
        extremes(MASS)(A=_new(xs, m)),
    )


@lemma
def weights_follow_the_law() -> Theorem:
    """If an oracle's chance of a label is at least a throughout a region, or at most a, then the
    weight of the region's examples with that label is at least, or at most, a times the mass of its
    listed points.
    """
    region, mass = with_label(A, label), D(listed_part(A, xs, m))
    members = [
        prove(
            region(example(xs(m), each)) == (A(xs(m)) & (label == each)),
            with_label,
            examples_show_their_parts()(x=xs(m), label=each),
        )
        for each in (True, False)
    ]
    return induct(
        m,
        implies(
            IS_DISTRIBUTION,
            follows_law(mass, weight_of(region)),
        ),
        *members,
        weight.definition(A=region),
        each_point_adds_its_mass(),
        shares_follow_the_law(),
        prove(implies(t == p + q, a * t == a * p + a * q))(
            t=D(listed_part(A, xs, m + 1)), p=mass, q=D(_new(xs, m))
        ),
    )


@lemma
def weights_are_a_measure() -> Theorem:
    """The weight that an oracle and a list of points give to sets of examples is non-negative and
    additive, and is the same for any set that holds all the examples.
    """
    return induct(
        m,
        implies(
            DISTRIBUTION_AND_LAW,
            all_of(
                weight_of(A) >= 0,
                implies(is_split(T, A, B, x), weight_of(T) == weight_of(A) + weight_of(B)),
                implies(for_all(x, A(x)), weight_of(A) == weight_of(ALL_EXAMPLES)),
            ),
        ),
        *(weight.definition(A=each) for each in (A, B, T, ALL_EXAMPLES)),
        *(shares_follow_the_law()(a=0, label=each) for each in (True, False)),
        _everything,
    )


@lemma
def the_total_weight_is_what_is_reported() -> Theorem:
    """The total weight that an oracle gives to the examples of listed points is at most 1, and is
    at least the mass of the listed points of any region where it withholds nothing.
    """
    new, whole = D(_new(xs, m)), D(listed_part(ALL_EXAMPLES, xs, m))
    one, zero = (_share(D, law, xs, m, each) for each in (True, False))
    split = prove(
        implies(
            p >= 0,
            t == a * p,
            u == b * p,
            implies(a + b <= 1, t + u <= p) & implies(a + b == 1, t + u == p),
        )
    )
    chances = law(xs(m), True) + law(xs(m), False)
    shared = prove(
        implies(
            DISTRIBUTION_AND_LAW,
            all_of(
                one >= 0, zero >= 0, one + zero <= new, implies(chances == 1, one + zero == new)
            ),
        ),
        split(p=new, t=one, u=zero, a=law(xs(m), True), b=law(xs(m), False)),
        *(_share.definition(label=each) for each in (True, False)),
        *(shares_follow_the_law()(a=0, label=each) for each in (True, False)),
        extremes(MASS)(A=_new(xs, m)),
    )
    given, total = (
        DISTRIBUTION_AND_LAW & for_all(x, T(x), CHANCE_OF_ONE + CHANCE_OF_ZERO == 1),
        weight_of(ALL_EXAMPLES),
    )
    between = induct(
        m,
        implies(given, (D(listed_part(T, xs, m)) <= total) & (total <= whole)),
        weight.definition(A=ALL_EXAMPLES),
        _everything,
        shared,
        *(each_point_adds_its_mass()(A=each) for each in (T, ALL_EXAMPLES)),
    )
    return prove(
        implies(given, m >= 0, (D(listed_part(T, xs, m)) <= total) & (total <= 1)),
        between,
        complements_sum_to_one(MASS)(A=listed_part(ALL_EXAMPLES, xs, m)),
    )
