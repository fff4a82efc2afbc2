"""The distribution J of an oracle's examples exists, for any law and any finitely supported D.

J is the weights of `example_weights`, divided by their total.
"""

from pacproofs.foundations.measure import (
    IS_DISTRIBUTION,
    MASS,
    complements_sum_to_one,
    extremes,
    monotone,
    subadditive,
)
from pacproofs.foundations.uniform import by_finite_support, gap
from pacproofs.framework.lemmas import lemma
from pacproofs.oracles.example_weights import (
    ALL_EXAMPLES,
    CHANCE_OF_ONE,
    CHANCE_OF_ZERO,
    DISTRIBUTION_AND_LAW,
    example,
    follows_law,
    listed_part,
    the_total_weight_is_what_is_reported,
    weight,
    weight_of,
    weights_are_a_measure,
    weights_follow_the_law,
)
from pacspec.logic import (
    Term,
    Theorem,
    all_of,
    choice,
    define,
    define_by_recursion,
    exists,
    for_all,
    implies,
    induct,
    prove,
    real,
)
from pacspec.logic.axioms import is_split, near
from pacspec.logic.finite_support import has_finite_support, listed
from pacspec.logic.labelled import (
    J,
    gives_examples,
    has_law,
    law,
    reported,
    respects_bound,
    with_label,
)
from pacspec.logic.vocabulary import A, B, D, T, a, b, f, label, m, p, r, t, u, x, xs

_joint = define("joint", [D, law, xs, m, reported], weight(D, law, xs, A, m) / reported, at=[A])
"""The distribution of an oracle's reported examples, when D lives on m listed points: the weight of
each set of examples, divided by the chance that an example is reported.
"""

_JOINT = _joint(D, law, xs, m, reported)


def _least(first: Term, second: Term) -> Term:
    return choice(first < second, first, second)


_GAPS = [gap(example(xs(m), each)) for each in (True, False)]
_clearance = define_by_recursion(
    "example_clearance",
    [xs, f, u],
    m,
    base=real(1),
    step=lambda previous: _least(previous(xs, f, u), _least(*_GAPS)),
)
"""The least distance from u to a value of f, other than u itself, at the examples of the first m
points of xs; or 1 if that is smaller, or there is none.
"""


@lemma
def law_bounds() -> Theorem:
    """If an oracle's chance of a label is at least a throughout a region A, or at most a, then an
    example is reported in A with that label with probability at least, or at most, a·D(A).
    """
    share = reported * J(with_label(A, label))
    respected = respects_bound(J, D, law, reported, A, label, a)
    instance = prove(implies(has_law(J, D, law, reported), respected), has_law.definition)
    return prove(
        implies(has_law(J, D, law, reported), follows_law(D(A), share)),
        instance,
        respects_bound.definition,
    )


@lemma
def scaled_weights_are_a_distribution() -> Theorem:
    """The weights that an oracle gives to the examples of listed points, divided by their positive
    total, are a distribution.
    """
    given = all_of(DISTRIBUTION_AND_LAW, m >= 0, reported == weight_of(ALL_EXAMPLES), reported > 0)
    radius, close = _clearance(xs, f, u, m), near(f, u, r)
    missed = induct(
        m,
        (radius > 0) & implies(r <= radius, weight_of(close) == 0),
        _clearance.definition,
        weight.definition(A=close),
        *(near.definition(x=example(xs(m), each)) for each in (True, False)),
    )
    divided = prove(
        implies(
            t > 0,
            all_of(
                implies(a >= 0, a / t >= 0),
                implies(a == 0, a / t == 0),
                implies(a == t, a / t == 1),
            ),
        )
    )(t=reported, a=weight_of(A))
    added = prove(implies(t > 0, p == a + b, p / t == a / t + b / t))
    scaled = prove(
        implies(
            given,
            all_of(
                _JOINT(A) >= 0,
                implies(weight_of(A) == 0, _JOINT(A) == 0),
                implies(for_all(x, A(x)), _JOINT(A) == 1),
            ),
        ),
        divided,
        _joint.definition,
        weights_are_a_measure(),
    )
    additive = prove(
        implies(given, is_split(T, A, B, x), _JOINT(T) == _JOINT(A) + _JOINT(B)),
        weights_are_a_measure(),
        added(t=reported, p=weight_of(T), a=weight_of(A), b=weight_of(B)),
        *(_joint.definition(A=each) for each in (T, A, B)),
    )
    clear = missed(r=radius), scaled(A=near(f, u, radius))
    return by_finite_support(_JOINT, given, *clear, total=scaled, additive=additive)


@lemma
def every_law_has_its_examples() -> Theorem:
    """For a finitely supported D, and a law that withholds nothing on a region of positive mass,
    some distribution J of examples has that law.
    """
    support, seen = listed(xs, m), listed_part(A, xs, m)
    supported = all_of(DISTRIBUTION_AND_LAW, m >= 0, D(support) == 1)
    outside = MASS.complement(support)
    all_seen = prove(
        implies(IS_DISTRIBUTION, D(support) == 1, D(seen) == D(A)),
        monotone(MASS)(A=seen, B=A),
        subadditive(MASS)(T=A, A=seen, B=outside),
        complements_sum_to_one(MASS)(A=support),
        listed_part,
        MASS.complement,
    )
    region = with_label(A, label)
    undivided = prove(
        implies(reported > 0, reported * _JOINT(region) == weight_of(region)),
        _joint.definition(A=region),
    )
    bounded = prove(
        implies(supported, reported > 0, respects_bound(_JOINT, D, law, reported, A, label, a)),
        respects_bound.definition(J=_JOINT),
        weights_follow_the_law(),
        all_seen,
        undivided,
    )
    lawful = prove(
        implies(supported, reported > 0, has_law(_JOINT, D, law, reported)),
        bounded.for_all(A, label, a),
        has_law.definition(J=_JOINT),
    )
    answers = all_of(
        DISTRIBUTION_AND_LAW, for_all(x, T(x), CHANCE_OF_ONE + CHANCE_OF_ZERO == 1), D(T) > 0
    )
    found = exists([J, reported], gives_examples(law))
    nonempty = prove(
        implies(IS_DISTRIBUTION, D(support) == 1, m >= 0), extremes(MASS)(A=support), listed
    )
    from_list = prove(
        implies(answers, D(support) == 1, found),
        *(
            each(reported=weight_of(ALL_EXAMPLES))
            for each in (lawful, scaled_weights_are_a_distribution())
        ),
        the_total_weight_is_what_is_reported(),
        all_seen(A=T),
        nonempty,
    )
    return prove(
        implies(answers, has_finite_support(D), found),
        from_list.for_all(xs, m),
        has_finite_support.definition,
    )
