"""The bound on failure that `exploration` keeps as it looks at one region after another.

It is the binomial tail within the mass t that is left. If ε < 0, the fit has already failed. If
ε ≥ t, it cannot.
"""

from pacproofs.framework.lemmas import lemma
from pacproofs.framework.shorthand import function, prove
from pacproofs.geometry.histories import (
    a_hit_takes_a_difference,
    adds_to_at_least,
    adds_to_at_most,
    first,
    is_mixture,
    mixture,
    mixtures_keep_sums,
    second,
    tails,
    whole,
    with_a_hit,
)
from pacproofs.geometry.weighted_tails import (
    a_hit_is_worth_a_success,
    no_count_is_negative,
    tail_grows_slower_than_the_whole,
    tail_grows_with_the_count,
    tail_grows_with_the_weights,
    tail_without_successes,
)
from pacspec.logic.formulas import all_of, choice, implies, real
from pacspec.logic.kernel import Theorem, define
from pacspec.logic.terms import Operand, Term
from pacspec.logic.vocabulary import epsilon, k, n, r, t

risk = define(
    "risk",
    [k, t, epsilon],
    choice(epsilon < 0, tails(t, 0, 1), tails(t - epsilon, epsilon, choice(epsilon < t, k, 0))),
)
"""The risk for k sides: for each n, the weight of fewer than k of n draws falling in a part of mass
ε, within a mass t. It is tⁿ if ε < 0, and 0 if ε ≥ t.
"""


@lemma
def risk_covers_a_miss_and_a_hit() -> Theorem:
    """Look at a region of mass r. The risk of the tightest fit failing after a miss, with r less to
    spare, and its risk after a hit, with one side fewer, add up to at most the risk before.
    """
    missed, hit = risk(k + 1, t - r, epsilon - r), with_a_hit(risk(k, t - r, epsilon), r)
    sequences = {first: missed, second: hit, whole: risk(k + 1, t, epsilon)}
    given, spare = all_of(k >= 0, r >= 0, r <= t), t - epsilon
    goal = missed(n) + hit(n) <= sequences[whole](n)
    risks = [
        *(risk.definition(k=k + 1), risk.definition(t=t - r)),
        risk.definition(k=k + 1, t=t - r, epsilon=epsilon - r),
    ]

    def in_case(case: Term, *facts: Theorem) -> Theorem:
        return prove(implies(given, n >= 0, case, goal), *risks, *facts, tails)

    def difference(count: Operand) -> Theorem:
        return a_hit_takes_a_difference()(q=t - r - epsilon, p=epsilon, k=count)

    def nothing(failure: Term) -> Theorem:
        return no_count_is_negative()(q=failure, p=epsilon, k=0)

    grows, powers = tail_grows_with_the_weights(), tail_without_successes()
    worth, slower = a_hit_is_worth_a_success(), tail_grows_slower_than_the_whole()
    no_hit = difference(0), nothing(t - r - epsilon), nothing(t - r - epsilon + r)
    inside, fits = (epsilon >= 0) & (epsilon < t), epsilon < t - r
    cases = [
        in_case(epsilon < 0, a_hit_takes_a_difference()(q=t - r, p=0, k=1)),
        in_case(
            epsilon >= t,
            *no_hit,
            no_count_is_negative()(q=spare, p=epsilon - r, k=0),
        ),
        in_case(
            inside & ~fits,
            *no_hit,
            *(powers(q=spare, k=k + 1), powers(q=spare, k=1)),
            grows(q=spare, p=epsilon - r, a=spare, b=epsilon, k=k + 1),
            grows(q=spare, p=0, a=spare, b=epsilon, k=k + 1),
            grows(q=t - r, p=0, a=spare, b=0, k=1),
        ),
        in_case(
            inside & fits & (r <= epsilon),
            difference(k),
            worth(q=spare - r, p=epsilon - r, k=k + 1),
        ),
        in_case(
            inside & fits & (r > epsilon),
            difference(k),
            worth(q=spare - epsilon, p=0, r=epsilon, k=k + 1),
            slower(q=spare - r, a=spare - epsilon, p=epsilon),
            *(powers(q=spare, k=k + 1), powers(q=t - r, k=1)),
        ),
    ]
    each = prove(implies(given, n >= 0, goal), *cases)
    return prove(
        implies(given, adds_to_at_most(*sequences.values())),
        each.for_all(n),
        adds_to_at_most.definition.at(sequences),
    )


@lemma
def mixtures_of_risks_are_nonnegative() -> Theorem:
    """For ε ≥ 0, any mixture of the risks that the tightest fit fails is non-negative."""
    risks, zero = risk(k, t, epsilon), function(n, real(0))
    count = choice(epsilon < t, k, 0)
    positive = prove(
        implies(epsilon >= 0, n >= 0, risks(n) >= 0),
        risk.definition,
        *(
            each(q=t - epsilon, p=epsilon, k=count)
            for each in (
                tails.definition,
                tail_grows_with_the_count(),
                no_count_is_negative(),
            )
        ),
    )
    zeros = {first: zero, second: zero}
    return prove(
        implies(is_mixture(mixture), epsilon >= 0, mixture(risks) >= 0),
        positive.for_all(n),
        *(mixtures_keep_sums().at({**zeros, whole: each}) for each in (zero, risks)),
        adds_to_at_most.definition.at({**zeros, whole: risks}),
        adds_to_at_least.definition.at({**zeros, whole: zero}),
    )
