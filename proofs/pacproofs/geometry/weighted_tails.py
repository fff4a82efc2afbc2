"""The binomial tail with two weights that need not add up to 1, as in a part of the space.

A trial succeeds with weight p and fails with weight q. Then `tail(q, p, k, n)` is the sum over
j < k of C(n, j)·p^j·q^(n − j).
"""

from pacproofs.foundations.exponential import products_are_monotone
from pacproofs.framework.lemmas import lemma
from pacproofs.framework.shorthand import induct, prove
from pacproofs.probability.binomial_tails import tail_at_zero, tail_beyond_the_trials, tail_recurs
from pacproofs.probability.binomials import powers_of_one
from pacspec.logic.binomials import fewer_successes
from pacspec.logic.expressions import power
from pacspec.logic.formulas import all_of, choice, implies, real
from pacspec.logic.kernel import Theorem, define_by_recursion
from pacspec.logic.terms import Operand, Term
from pacspec.logic.vocabulary import a, b, k, n, p, q, r, t, u

tail = define_by_recursion(
    "weighted_tail",
    [q, p, k],
    n,
    base=choice(k >= 1, real(1), real(0)),
    step=lambda previous: q * previous(q, p, k) + p * previous(q, p, k - 1),
)
"""The weight of fewer than k successes in n trials, when a failure weighs q and a success weighs p.
The two weights need not add up to 1.
"""

_WEIGHTS = (q >= 0) & (p >= 0)
_ONE_FEWER = [{k: k - 1}]


def scaled(factor: Term, smaller: Operand, larger: Operand) -> Theorem:
    """A non-negative factor keeps the order of two numbers."""
    return prove(implies(t >= 0, a <= b, t * a <= t * b))(t=factor, a=smaller, b=larger)


@lemma
def no_count_is_negative() -> Theorem:
    """For k ≤ 0, the weight of fewer than k successes in n trials is 0."""
    return induct(n, implies(k <= 0, tail(q, p, k, n) == 0), tail.definition, at=_ONE_FEWER)


@lemma
def tail_without_successes() -> Theorem:
    """If a failure weighs q and a success weighs 0, then for k ≥ 1 the weight of fewer than k
    successes in n trials is qⁿ.
    """
    return induct(
        n,
        implies(k >= 1, tail(q, 0, k, n) == power(q, n)),
        tail.definition(p=0),
        power.definition(a=q, m=n),
    )


@lemma
def tail_grows_with_the_count() -> Theorem:
    """With non-negative weights, the weight of fewer than k successes in n trials is non-negative,
    and does not fall as k grows.
    """
    now, fewer, fewest = (tail(q, p, k - each, n) for each in range(3))
    return induct(
        n,
        implies(_WEIGHTS, (fewer >= 0) & (fewer <= now)),
        *(tail.definition, tail.definition(k=k - 1)),
        *(scaled(q, 0, fewer), scaled(p, 0, fewest)),
        *(scaled(q, fewer, now), scaled(p, fewest, fewer)),
        at=_ONE_FEWER,
    )


@lemma
def tail_grows_with_the_weights() -> Theorem:
    """The weight of fewer than k successes in n trials does not fall as the non-negative weights of
    a failure and of a success grow.
    """
    small, large = tail(q, p, k, n), tail(a, b, k, n)
    return induct(
        n,
        implies(_WEIGHTS, q <= a, p <= b, small <= large),
        *(tail.definition, tail.definition(q=a, p=b)),
        tail_grows_with_the_count(),
        products_are_monotone()(a=q, b=a, p=small, q=large),
        products_are_monotone()(a=p, p=tail(q, p, k - 1, n), q=tail(a, b, k - 1, n)),
        at=_ONE_FEWER,
    )


@lemma
def tails_add_up() -> Theorem:
    """In n trials, where a failure weighs q and a success p, the weights of fewer than k successes
    and of at most n − k failures add up to (q + p)ⁿ.
    """
    successes, failures = tail(q, p, k, n), tail(p, q, n - k + 1, n)
    others = tail(q, p, k - 1, n), tail(p, q, n - k + 2, n)
    collected = prove(
        implies(a + b == t, r + u == t, q * a + p * r + p * u + q * b == t * (q + p))
    )(a=successes, b=failures, r=others[0], u=others[1], t=power(q + p, n))
    return induct(
        n,
        successes + failures == power(q + p, n),
        *(tail.definition, tail.definition(q=p, p=q, k=n - k + 2)),
        tail.definition(q=p, p=q, k=1 - k),
        power.definition(a=q + p, m=n),
        collected,
        at=_ONE_FEWER,
    )


@lemma
def tail_grows_slower_than_the_whole() -> Theorem:
    """Making a failure heavier adds no more to the weight of fewer than k successes than to the
    weight of all outcomes.
    """
    added = tail(a, p, k, n) - tail(q, p, k, n)
    return prove(
        implies(n >= 0, _WEIGHTS, q <= a, added <= power(a + p, n) - power(q + p, n)),
        *(tails_add_up(), tails_add_up()(q=a)),
        tail_grows_with_the_weights()(q=p, p=q, a=p, b=a, k=n - k + 1),
    )


@lemma
def likelier_successes_shrink_the_tail() -> Theorem:
    """Moving a weight r from failure to success does not increase the weight of fewer than k
    successes.
    """
    moved, kept = tail(q, p + r, k, n), tail(q + r, p, k, n)
    moved_fewer, kept_fewer = tail(q, p + r, k - 1, n), tail(q + r, p, k - 1, n)
    return induct(
        n,
        implies(_WEIGHTS, r >= 0, moved <= kept),
        *(tail.definition(p=p + r), tail.definition(q=q + r)),
        tail_grows_with_the_count()(q=q + r),
        *(scaled(q, moved, kept), scaled(p + r, moved_fewer, kept_fewer)),
        scaled(r, kept_fewer, kept),
        at=_ONE_FEWER,
    )


@lemma
def a_hit_is_worth_a_success() -> Theorem:
    """Let W(q, p, k) be the weight of fewer than k successes in n trials, where a failure weighs q
    and a success p. For q, p, r ≥ 0, W(q + r, p + r, k − 1) − W(q, p + r, k − 1) ≤ W(q + r, p + r,
    k) − W(q + r, p, k).

    So a hit in a region of weight r is worth one success.
    """
    weights = (q + r, p + r, k), (q + r, p, k), (q + r, p + r, k - 1), (q, p + r, k - 1)

    def room(whole: Term, missed: Term, either: Term, unhit: Term) -> Term:
        return whole - missed - (either - unhit)

    values = [tail(*each, n) for each in weights]
    lower = [tail(failure, success, count - 1, n) for failure, success, count in weights]
    return induct(
        n,
        implies(all_of(_WEIGHTS, r >= 0), room(*values) >= 0),
        *(tail.definition(q=failure, p=success, k=count) for failure, success, count in weights),
        likelier_successes_shrink_the_tail()(k=k - 1),
        scaled(q + r, 0, room(*values)),
        scaled(p + r, 0, room(*lower)),
        scaled(r, values[3], lower[1]),
        at=_ONE_FEWER,
    )


@lemma
def tail_is_binomial() -> Theorem:
    """If a failure weighs 1 − p and a success p, then the weight of fewer than k successes in n
    trials is P[Bin(n, p) < k].
    """
    return induct(
        n,
        implies(k >= 0, tail(1 - p, p, k, n) == fewer_successes(n, p, k)),
        *(tail.definition(q=1 - p), tail_recurs()(m=n), tail_beyond_the_trials()(m=n)),
        *(tail_at_zero()(m=each) for each in (n, n + 1)),
        no_count_is_negative()(q=1 - p, n=n + 1),
        at=_ONE_FEWER,
    )


@lemma
def tail_is_continuous() -> Theorem:
    """Lowering the chance of a success by r adds at most nr to the chance of fewer than k successes
    in n trials.
    """
    given, rest = all_of(r >= 0, r <= p, p <= 1), power(1 - r, n)
    bernoulli = induct(
        n,
        implies(r >= 0, r <= 1, rest >= 1 - n * r),
        power.definition(a=1 - r, m=n),
        prove(implies(r >= 0, r <= 1, t >= 0, a >= 1 - t * r, a * (1 - r) >= 1 - (t + 1) * r))(
            a=rest, t=n
        ),
    )
    return prove(
        implies(given, n >= 0, tail(1 - (p - r), p - r, k, n) <= tail(1 - p, p, k, n) + n * r),
        tail_grows_slower_than_the_whole()(q=1 - p, a=1 - (p - r), p=p - r),
        tail_grows_with_the_weights()(q=1 - p, a=1 - p, p=p - r, b=p),
        *(bernoulli, powers_of_one()(m=n)),
    )
