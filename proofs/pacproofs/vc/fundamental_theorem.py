"""On distributions of finite support, a class is learnable exactly when its VC dimension is finite.

The learner is any function of its sample and its coins: nothing is said of running time. It is not
told size(c), since a sample size that depends on the target can learn some classes of infinite
dimension.

Source: Blumer, Ehrenfeucht, Haussler and Warmuth, "Learnability and the Vapnik-Chervonenkis
Dimension" (1989), Theorem 2.1.
"""

from fractions import Fraction

from pacproofs.foundations.occam import always_fits
from pacproofs.foundations.sample_bounds import rounding_up_is_safe
from pacproofs.foundations.sampling import target_is_consistent
from pacproofs.framework.lemmas import lemma
from pacproofs.vc.dimension_lower_bound import shattering_forces_examples
from pacproofs.vc.sample_bound import vc_bound_suffices
from pacspec import Definition
from pacspec.bounds import VC
from pacspec.logic import Term, Theorem, all_of, choice, define, exists, for_all, implies, prove
from pacspec.logic.axioms import coins, is_distribution, probability
from pacspec.logic.expressions import formula_at, round_up
from pacspec.logic.finite_support import has_finite_support, is_learnable_on_finite_support
from pacspec.logic.formulas import variables
from pacspec.logic.kernel import choose
from pacspec.logic.pac import (
    C,
    FormalClass,
    FormalLearner,
    L,
    M,
    X,
    accurate,
    admits,
    guarantee,
    is_consistent,
    labels,
    points,
    run,
)
from pacspec.logic.shattering import P, d, gives, lie_in, shatters, vc_at_most
from pacspec.logic.vocabulary import COINS, D, T, c, delta, epsilon, h, k, m, n, omega, s, xs, ys

_CLASS = FormalClass(X, C)
HAS_FINITE_DIMENSION = for_all(n, n >= 1, exists(d, vc_at_most(C(n), X(n), d)))

_dimension = choose("dimension", [P, T], d, (d >= 1) & vc_at_most(P, T, d))
"""Some d ≥ 1 that is at least the VC dimension of the class P on the space T, if that is finite."""

_fit = choose("some_fit", [P, xs, ys, m], h, P(h) & is_consistent(h, xs, ys, m))
"""Some concept of the class P that is consistent with the first m examples, if there is one."""

_NEEDED = formula_at(VC, _dimension(C(n), X(n)))
(_tosses,) = variables("tosses", COINS)

_sample_size = define("vc_sample_size", [X, C], round_up(_NEEDED), at=[n, s, epsilon, delta])
"""The sample size that the VC bound asks for, rounded up, from a bound on the VC dimension of
Cₙ.
"""

_fitting = define(
    "fitting",
    [C, M],
    _fit(C(n), xs, ys, M(n, s, epsilon, delta)),
    at=[n, s, epsilon, delta, xs, ys, _tosses],
)
"""The learner that draws M examples, and returns some concept of Cₙ that is consistent with
them.
"""

_LEARNER = FormalLearner(_fitting(C, _sample_size(X, C)), _sample_size(X, C))
"""Draw as many examples as the VC bound asks for, and return any concept that fits them."""


def _learns(definition: Definition, learner: FormalLearner) -> Term:
    """The learner keeps the guarantee on this instance, if its distribution has finite support."""
    kept = guarantee(definition, learner, _CLASS)
    return implies(admits(definition, _CLASS), has_finite_support(D), kept)


@lemma
def a_larger_dimension_is_a_bound_too() -> Theorem:
    """A class whose VC dimension is at most d has VC dimension at most k, for every k ≥ d."""
    fewer = prove(implies(m <= k, gives(P, xs, ys, k), gives(P, xs, ys, m)), gives, is_consistent)
    shattered = prove(
        implies(m <= k, shatters(P, xs, k), shatters(P, xs, m)), fewer.for_all(ys), shatters
    )
    return prove(
        implies(d <= k, vc_at_most(P, T, d), vc_at_most(P, T, k)),
        shattered(m=d + 1, k=k + 1).for_all(xs),
        vc_at_most,
        lie_in,
    )


@lemma
def some_learner_always_fits() -> Theorem:
    """For a target in Cₙ, the learner that returns any concept that fits its sample always returns
    a consistent member of Cₙ.
    """
    drawn = M(n, s, epsilon, delta)
    result = run(_fitting(C, M), M, n, s, epsilon, delta, c)
    sample = {"xs": points(omega, drawn), "ys": labels(c, omega, drawn)}
    fits = prove(
        implies(
            C(n)(c), C(n)(result(omega)) & is_consistent(result(omega), *sample.values(), drawn)
        ),
        run.definition(L=_fitting(C, M)),
        _fitting.definition(tosses=coins(omega), **sample),
        _fit.definition(P=C(n), m=drawn, **sample),
        target_is_consistent()(m=drawn),
    )
    return prove(
        implies(C(n)(c), always_fits(result, C(n), c, drawn)),
        fits.for_all(omega),
        always_fits.definition(output=result, P=C(n), m=drawn),
    )


@lemma
def finite_dimension_is_learnable(definition: Definition) -> Theorem:
    """If each Cₙ has finite VC dimension, then the class is PAC learnable (`«definition.name»`)
    under the distributions of finite support.

    Any consistent learner will do.
    """
    dimension, drawn = _dimension(C(n), X(n)), _LEARNER.sample_size(n, 1, epsilon, delta)
    bounds = (dimension >= 1) & vc_at_most(C(n), X(n), dimension)
    chosen = prove(
        implies(vc_at_most(C(n), X(n), d), bounds),
        a_larger_dimension_is_a_bound_too()(P=C(n), T=X(n), k=choice(d < 1, 1, d)),
        _dimension.definition(P=C(n), T=X(n)),
    )
    result = run(*_LEARNER, n, 1, epsilon, delta, c)
    learns = prove(
        implies(HAS_FINITE_DIMENSION, _learns(definition, _LEARNER)),
        prove(implies(HAS_FINITE_DIMENSION, n >= 1, bounds), chosen.for_all(d)),
        vc_bound_suffices()(P=C(n), T=X(n), d=dimension, m=drawn, output=result),
        some_learner_always_fits()(M=_LEARNER.sample_size, s=1),
        always_fits.definition(output=result, P=C(n), m=drawn),
        _sample_size.definition(s=1),
        rounding_up_is_safe()(a=_NEEDED),
    )
    letters = [n, c, D, epsilon, delta]
    is_pac = define(
        "is_pac", [X, C, L, M], for_all(letters, _learns(definition, FormalLearner(L, M)))
    )
    """The learner L, with the sample size M, is a PAC learner of C under the distributions of
    finite support.
    """
    found = prove(
        implies(HAS_FINITE_DIMENSION, is_pac(X, C, *_LEARNER)),
        learns.for_all(*letters),
        is_pac.definition(L=_LEARNER.function, M=_LEARNER.sample_size),
    )
    learnable = is_learnable_on_finite_support(definition, _CLASS)
    witness = prove(implies(is_pac(X, C, L, M), learnable), is_pac.definition)
    return prove(
        implies(HAS_FINITE_DIMENSION, learnable),
        found,
        witness(L=_LEARNER.function, M=_LEARNER.sample_size),
    )


@lemma
def learnable_classes_have_finite_dimension(definition: Definition) -> Theorem:
    """If a class is PAC learnable (`«definition.name»`) under the distributions of finite support,
    then each Cₙ has finite VC dimension.

    If m examples learn Cₙ at ε = δ = ¼, then Cₙ shatters no 4m + 2 points.
    """
    quarter, instance = Fraction(1, 4), _learns(definition, FormalLearner(L, M))
    learns, drawn = for_all([n, c, D, epsilon, delta], instance), M(n, 1, quarter, quarter)
    result = run(L, M, n, 1, quarter, quarter, c)
    succeeds = prove(
        implies(
            all_of(learns, n >= 1, C(n)(c), is_distribution(D), has_finite_support(D)),
            D(X(n)) == 1,
            probability(D, accurate(result, c, D, quarter)) >= 1 - quarter,
        ),
        prove(implies(learns, instance))(epsilon=quarter, delta=quarter),
    )
    given = all_of(learns, n >= 1, d >= 1, d > 4 * drawn)
    unshattered = prove(
        implies(given, lie_in(xs, d + 1, X(n)), ~shatters(C(n), xs, d + 1)),
        succeeds.for_all(c, D),
        shattering_forces_examples()(P=C(n), T=X(n), s=1, epsilon=quarter, delta=quarter, d=d + 1),
    )
    bounded = prove(
        implies(given, vc_at_most(C(n), X(n), d)),
        unshattered.for_all(xs),
        vc_at_most.definition(P=C(n), T=X(n)),
    )
    finite = prove(
        implies(learns, HAS_FINITE_DIMENSION),
        prove(
            implies(learns, n >= 1, exists(d, vc_at_most(C(n), X(n), d))),
            bounded(d=choice(drawn < 0, 1, 4 * drawn + 1)),
        ).for_all(n),
    )
    learnable = is_learnable_on_finite_support(definition, _CLASS)
    return prove(implies(learnable, HAS_FINITE_DIMENSION), finite.for_all(L, M))


@lemma
def learnable_means_finite_dimension(definition: Definition) -> Theorem:
    """A class is PAC learnable (`«definition.name»`) under the distributions of finite support
    exactly when each Cₙ has finite VC dimension.
    """
    if definition.tells_size:
        raise ValueError(f"{definition.name} tells size(c), so its sample size may depend on c")
    return prove(
        is_learnable_on_finite_support(definition, _CLASS) == HAS_FINITE_DIMENSION,
        finite_dimension_is_learnable(definition),
        learnable_classes_have_finite_dimension(definition),
    )
