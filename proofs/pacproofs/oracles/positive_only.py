"""Elimination learns conjunctions from positive examples alone.

The examples are points of their own, and the literals are features of them. So the theorem about
elimination holds under J, and an error under D is at most as heavy as its examples are under J.

Source: Valiant, A Theory of the Learnable (1984).
"""

from paclearn.conjunctions import TEXTBOOK
from pacproofs.boolean.conjunctions import ELIMINATION, PROOF, conjunctions_are_meets
from pacproofs.foundations.elimination import (
    elimination_is_accurate,
    most_specific,
    nothing_is_more_specific,
    survivors,
)
from pacproofs.foundations.measure import (
    CHANCE,
    MASS,
    complements_sum_to_one,
    extremes,
    monotone,
    subadditive,
)
from pacproofs.foundations.sample_bounds import meets_bound
from pacproofs.foundations.sampling import miss, miss_probability
from pacproofs.framework.lemmas import equal_sets, lemma, together
from pacproofs.oracles.labelled_distributions import law_bounds
from pacproofs.programs.learners import learner_returns, sample_size_is_enough
from pacspec import Definition, bounds
from pacspec.logic import Theorem, all_of, define, for_all, implies, induct, noise, prove, within
from pacspec.logic.axioms import draw, probability
from pacspec.logic.classes import CONJUNCTIONS, features, meet
from pacspec.logic.expressions import power
from pacspec.logic.labelled import (
    J,
    point_of,
    reported,
    run_on_examples,
    shown_labels,
    shown_points,
    with_label,
    z,
)
from pacspec.logic.pac import (
    accurate,
    admits,
    differ,
    guarantee,
    labels,
    letters_of,
    output,
    points,
    told_size,
)
from pacspec.logic.vocabulary import A, D, S, a, c, delta, epsilon, i, j, k, m, n, omega, p, x

(_EXAMPLES,) = noise.POSITIVE_ONLY.promises
_LAW, _LAW_DEFINED = noise.POSITIVE_ONLY.law, noise.POSITIVE_ONLY.law_defined

_over = define("over", [A], A(point_of(z)), at=[z])
"""The labelled examples whose point lies in the region A."""

_of_examples = define("of_examples", [features], _over(features(i)), at=[i])
"""A list of features of points, read as features of labelled examples."""

_stray = define("stray", [c], ~with_label(c, True)(z), at=[z])
"""The labelled examples that an oracle of positive examples never gives: all but the points of the
target c with the label 1.
"""

_FEATURES = _of_examples(features)
_TARGET = meet(_FEATURES, S, k)
_SHOWN = shown_points(omega, m), shown_labels(omega, m), m
_SAMPLE = points(omega, m), labels(_TARGET, omega, m), m
_ideal = define(
    "ideal", [features, S, k, m], meet(_FEATURES, survivors(_FEATURES, *_SAMPLE), k), at=[omega]
)
"""On each outcome, the hypothesis of elimination when each drawn labelled example is taken as a
point, and is labelled by the target.
"""


@lemma
def only_positives_are_drawn() -> Theorem:
    """With probability 1, each of m examples from an oracle of positive examples is a point of the
    target with the label 1.
    """
    outside = MASS.complement(c)
    impossible = (MASS.either(c, outside), False), (outside, True)
    negatives, false_positives = (with_label(*each) for each in impossible)
    vanishes = prove(implies(p > 0, p * a <= 0, a <= 0))
    never = [
        prove(
            implies(_EXAMPLES, J(with_label(region, label)) <= 0),
            law_bounds()(law=_LAW, A=region, label=label, a=0),
            _LAW_DEFINED,
            MASS.complement,
            vanishes(p=reported, a=J(with_label(region, label))),
        )
        for region, label in impossible
    ]
    null = prove(
        implies(_EXAMPLES, J(_stray(c)) == 0),
        *never,
        subadditive(MASS)(D=J, T=_stray(c), A=negatives, B=false_positives),
        extremes(MASS)(D=J, A=_stray(c)),
        _stray,
        with_label,
        MASS.complement,
        MASS.either,
    )
    return prove(
        implies(_EXAMPLES, m >= 0, probability(J, miss(_stray(c), m)) == 1),
        null,
        miss_probability()(D=J, T=_stray(c)),
        induct(m, power(1, m) == 1, power.definition(a=1)),
    )


@lemma
def positives_are_no_rarer() -> Theorem:
    """A part of the target has no more mass under D than its positive examples have under the
    distribution of an oracle of positive examples.
    """
    region = with_label(A, True)
    return prove(
        implies(_EXAMPLES, for_all(x, A(x), c(x)), D(A) <= J(region)),
        law_bounds()(law=_LAW, label=True, a=1),
        _LAW_DEFINED,
        extremes(MASS)(D=J, A=region),
        prove(implies(p <= 1, a >= 0, p * a <= a))(p=reported, a=J(region)),
    )


@lemma
def errors_show_in_the_examples() -> Theorem:
    """If only positive examples are drawn, then the error of elimination under D is at most its
    error under the distribution of those examples.
    """
    given = all_of(c == meet(features, S, k), miss(_stray(c), m)(omega))
    result, ideal = most_specific(*_SHOWN), _ideal(features, S, k, m)(omega)
    feature = prove(_FEATURES(i)(z) == features(i)(point_of(z)), _of_examples, _over)
    lifted = prove(
        meet(_FEATURES, S, k)(z) == meet(features, S, k)(point_of(z)), feature.for_all(i), meet
    )
    drawn = draw(omega, j)
    shown = prove(
        implies(
            given,
            within(j, m),
            all_of(
                _SHOWN[1](j),
                _SAMPLE[1](j),
                c(_SHOWN[0](j)),
                _SHOWN[0](j) == point_of(drawn),
                _SAMPLE[0](j) == drawn,
            ),
        ),
        lifted(z=drawn),
        miss,
        _stray,
        with_label,
        shown_points,
        shown_labels,
        points,
        labels,
    )
    kept, alive = survivors(features, *_SHOWN), survivors(_FEATURES, *_SAMPLE)
    same = equal_sets(kept, alive, shown.for_all(j), feature.for_all(z), survivors, given=given)
    inside = prove(
        implies(given, result(x), c(x)),
        nothing_is_more_specific()(xs=_SHOWN[0], ys=_SHOWN[1]),
        shown.for_all(j),
    )
    errors = differ(result, c)
    covered = prove(
        implies(given, with_label(errors, True)(z), differ(ideal, _TARGET)(z)),
        same,
        lifted,
        lifted(S=kept),
        _ideal.definition,
        with_label,
        differ,
    )
    return prove(
        implies(_EXAMPLES, given, D(errors) <= J(differ(ideal, _TARGET))),
        prove(implies(given, errors(x), c(x)), inside, differ).for_all(x),
        positives_are_no_rarer()(A=errors),
        covered.for_all(z),
        monotone(MASS)(D=J, A=with_label(errors, True), B=differ(ideal, _TARGET)),
    )


@lemma
def positives_are_enough() -> Theorem:
    """For a target that is a conjunction of some of k features, elimination on (k/ε) ln(k/δ)
    positive examples has error at most ε with probability at least 1 − δ.
    """
    ideal, clean = _ideal(features, S, k, m), miss(_stray(c), m)
    expected, success = accurate(ideal, _TARGET, J, epsilon), accurate(output, c, D, epsilon)
    given = all_of(
        _EXAMPLES,
        c == meet(features, S, k),
        for_all(omega, output(omega) == most_specific(*_SHOWN)),
    )
    strays = CHANCE.complement(clean)
    follows = prove(
        implies(given, expected(omega), success(omega) | strays(omega)),
        errors_show_in_the_examples(),
        accurate,
        CHANCE.complement,
    )
    return prove(
        implies(
            given, k >= 1, meets_bound(bounds.TEXTBOOK, k), probability(J, success) >= 1 - delta
        ),
        elimination_is_accurate()(D=J, c=_TARGET, features=_FEATURES, output=ideal),
        _ideal.definition.for_all(omega),
        follows.for_all(omega),
        subadditive(CHANCE)(D=J, T=expected, A=success, B=strays),
        complements_sum_to_one(CHANCE)(D=J, A=clean),
        only_positives_are_drawn(),
    )


@lemma
def elimination_learns_from_positives(definition: Definition) -> Theorem:
    """The Python code of elimination is a PAC learner of conjunctions, under the definition
    `«definition.name»`, from an oracle that gives only positive examples, and always returns.
    """
    call, told = PROOF.drawing(TEXTBOOK), told_size(definition)
    result = run_on_examples(*call.formal, n, told, epsilon, delta)
    sample = shown_points(omega, call.m), shown_labels(omega, call.m)
    kept = survivors(ELIMINATION.features, *sample, call.m)
    computed = prove(
        implies(call.given, result(omega) == meet(ELIMINATION.features, kept, 2 * n)),
        run_on_examples,
        call.function,
        sample_size_is_enough(TEXTBOOK)(s=told),
        PROOF.computed(call)(xs=sample[0], ys=sample[1]),
    )
    stays = prove(
        implies(call.given, CONJUNCTIONS.members(n)(result(omega))),
        computed,
        conjunctions_are_meets()(c=result(omega)),
    )
    asked = admits(definition, CONJUNCTIONS)
    met = guarantee(definition, call.formal, CONJUNCTIONS, CONJUNCTIONS.members)
    expressed = prove(
        implies(asked, c == meet(ELIMINATION.features, S, 2 * n), met),
        computed.for_all(omega),
        stays.for_all(omega),
        sample_size_is_enough(TEXTBOOK),
        positives_are_enough()(**ELIMINATION.arguments, m=call.m, output=result),
    )
    instance = prove(implies(asked, met), expressed.for_all(S), conjunctions_are_meets())
    return together(
        instance.for_all(*letters_of(definition)), learner_returns(call).for_all(*call.inputs)
    )
