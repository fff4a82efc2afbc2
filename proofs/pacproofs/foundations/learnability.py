"""From facts about a learner's `fit` to an instance of the one formal definition.

`fit(n, xs, ys, m)` is the hypothesis after the first m examples. A learner's own lemmas are stated
in those letters, with c for the target.
"""

from dataclasses import dataclass

from pacproofs.foundations.measure import IS_DISTRIBUTION
from pacproofs.foundations.occam import (
    always_fits,
    few_rivals_suffice,
    has_few_rivals,
    occam_bound_suffices,
)
from pacproofs.foundations.sample_bounds import meets_bound, rounding_up_is_safe
from pacproofs.foundations.sampling import ON_THE_SAMPLE, SAMPLE, target_is_consistent
from pacproofs.framework.lemmas import lemma
from pacspec import Bound, Definition
from pacspec.logic.axioms import probability
from pacspec.logic.expressions import count_of, formula_at
from pacspec.logic.expressions import sample_size as sample_size
from pacspec.logic.formulas import for_all, functions, implies
from pacspec.logic.kernel import Theorem, define, extensionality, prove
from pacspec.logic.pac import (
    FormalClass,
    FormalLearner,
    M,
    accurate,
    admits,
    guarantee,
    run,
    told_size,
)
from pacspec.logic.terms import INT, Term, Variable
from pacspec.logic.vocabulary import (
    COINS,
    INDICES,
    POINTS,
    REGION,
    D,
    c,
    delta,
    epsilon,
    m,
    n,
    omega,
    s,
    xs,
    ys,
)

_fit = Variable("fit", functions(INT, POINTS, INDICES, INT, to=REGION))

streaming = define(
    "streaming",
    [_fit, M],
    _fit(n, xs, ys, M(n, s, epsilon, delta)),
    at=[n, s, epsilon, delta, xs, ys, Variable("coins", COINS)],
)
"""The learner that takes its M(n, s, ε, δ) examples and returns their fit, using no coins.

This is `StreamingLearner.__call__`.
"""

fitted = define("fitted", [_fit, n, c, m], _fit(n, *SAMPLE), at=[omega])
"""The hypothesis that a learner fits to the first m examples of EX(c, D), on each outcome."""


@dataclass(frozen=True)
class SharperOccam:
    """An Occam bound in its sharper form, (|H| − 1)(1 − ε)^m ≤ δ."""

    occam: Bound
    name: str = "sharpened occam"

    def __str__(self) -> str:
        rivals = str(self.occam.k - 1).replace("**", "^").replace("*", "·").replace("-", "−")
        return f"({rivals})(1 − ε)ᵐ ≤ δ"


def formal_learner(fit: Term, bound: Bound) -> FormalLearner:
    """The learner that fits as many examples as the bound says."""
    return FormalLearner(streaming(fit, sample_size(bound)()), sample_size(bound)())


def is_target(concepts: FormalClass) -> Term:
    """c ∈ Cₙ."""
    return (n >= 1) & concepts.members(n)(c)


def is_enough(bound: Bound | SharperOccam, fit: Term, concepts: FormalClass) -> Term:
    """Any m that meets the bound makes the fit probably approximately correct."""
    if isinstance(bound, SharperOccam):
        meets = has_few_rivals(count_of(bound.occam))
    else:
        meets = meets_bound(bound.formula, count_of(bound))
    success = accurate(fitted(fit, n, c, m), c, D, epsilon)
    return implies(
        is_target(concepts), IS_DISTRIBUTION, meets, probability(D, success) >= 1 - delta
    )


@lemma
def running_is_fitting() -> Theorem:
    """The run of a learner that draws M examples and fits them returns, on each outcome, the fit of
    the first M examples.
    """
    ran = run(streaming(_fit, M), M, n, s, epsilon, delta, c)
    fit = fitted(_fit, n, c, M(n, s, epsilon, delta))
    return prove(ran == fit, extensionality(ran, fit), run, fitted, streaming)


def by_occam(
    bound: Bound | SharperOccam,
    fit: Term,
    concepts: FormalClass,
    hypotheses: Term,
    *,
    consistent: Theorem,
    in_class: Theorem,
    counted: Theorem,
) -> Theorem:
    """Occam's bound is enough, given three facts about a target c ∈ Cₙ and any m ≥ 0.

    `consistent`: the fit of a sample that c labels is consistent with it. `in_class`: the fit lies
    in Hₙ. `counted`: Hₙ holds c, and has at most the bound's k members.
    """
    result, members = fitted(fit, n, c, m), hypotheses(n)
    fits = prove(
        implies(is_target(concepts), m >= 0, always_fits(result, members, c, m)),
        always_fits.definition(output=result, P=members),
        fitted,
        target_is_consistent().for_all(omega),
        consistent(**ON_THE_SAMPLE).for_all(omega),
        in_class(**ON_THE_SAMPLE).for_all(omega),
    )
    if isinstance(bound, SharperOccam):
        razor = few_rivals_suffice()(output=result, P=members, K=count_of(bound.occam))
    else:
        razor = occam_bound_suffices()(output=result, P=members, K=count_of(bound))
    return prove(is_enough(bound, fit, concepts), fits, counted, razor)


def pac_theorem(
    definition: Definition,
    bound: Bound,
    fit: Term,
    concepts: FormalClass,
    hypotheses: Term | None = None,
    *,
    enough: Theorem,
    in_class: Theorem,
) -> Theorem:
    """The learner that fits as many examples as the bound says meets the definition.

    H is `hypotheses`, or else the class itself. `enough` proves `is_enough(bound, fit, concepts)`,
    and `in_class` that the fit lies in Hₙ.
    """
    learner, size = formal_learner(fit, bound), told_size(definition)
    drawn, needed = (
        learner.sample_size(n, size, epsilon, delta),
        formula_at(bound.formula, count_of(bound)),
    )
    rounded = prove(
        (drawn >= 0) & (drawn >= needed),
        sample_size(bound).definition(s=size),
        rounding_up_is_safe()(a=needed),
    )
    allowed = concepts.members if hypotheses is None else hypotheses
    if not definition.proper:
        hypotheses = allowed
    stays = prove(
        implies(
            is_target(concepts), m >= 0, for_all(omega, allowed(n)(fitted(fit, n, c, m)(omega)))
        ),
        fitted,
        in_class(**ON_THE_SAMPLE).for_all(omega),
    )
    instance = prove(
        implies(admits(definition, concepts), guarantee(definition, learner, concepts, hypotheses)),
        rounded,
        stays(m=drawn),
        enough(m=drawn),
        running_is_fitting()(fit=fit, M=learner.sample_size, s=size),
    )
    return instance.for_all(n, c, D, epsilon, delta)
