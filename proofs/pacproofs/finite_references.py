"""What a researcher's finite class tells the prover of other people's learners."""

from typing import TYPE_CHECKING

from pacproofs.foundations.learnability import SharperOccam, by_occam, is_target
from pacproofs.foundations.references import Reference
from pacproofs.framework.lemmas import lemma
from pacproofs.programs.solving import unfolded
from pacspec import Bound
from pacspec.bounds import OCCAM
from pacspec.logic import Defined, ProofError, Term, Theorem, define, implies, prove
from pacspec.logic.expressions import count_of
from pacspec.logic.origins import described
from pacspec.logic.pac import is_consistent
from pacspec.logic.vocabulary import S, c, i, m, n, x, xs, ys

if TYPE_CHECKING:
    from pacproofs.finite_classes import FiniteClass


def consistent_fit_of(concepts: "FiniteClass", chosen: Term, words: str, label: bool) -> Reference:
    """The reference whose hypothesis is named by the places i at which `chosen` holds."""
    places = define(f"{concepts.name}_fit_places", [n, xs, ys, m], chosen, at=[i])
    described(
        places,
        f"The set of places that names the concept of `{concepts.name}` that is fitted to the"
        " first m examples.",
    )
    concept = concepts.concept(n, places(n, xs, ys, m))
    fit = define(f"{concepts.name}_fit", [], concept, at=[n, xs, ys, m])
    described(fit, f"The reference learner of `{concepts.name}`: from n and m examples to {words}.")

    def enough(wanted: Bound | SharperOccam) -> Theorem:
        bound = wanted.occam if isinstance(wanted, SharperOccam) else wanted
        if bound.formula != OCCAM:
            raise ProofError("a `FiniteClass` needs an `occam_bound`")
        concepts.require_count(bound.k)
        return by_occam(
            *(wanted, fit(), concepts.formal, concepts.formal.members),
            consistent=the_fit_is_consistent(concepts, fit, places),
            in_class=the_fit_is_in_the_class(concepts, fit, places),
            counted=concepts.has_at_most(count_of(bound)),
        )

    return Reference(
        name=concepts.name,
        concepts=concepts.formal,
        points=concepts.points,
        label=label,
        tests=[x(i) == 0, x(i) != 0],
        words=words,
        hypothesis=unfolded(
            unfolded(concept(x), lambda f: f is concepts.concept), lambda f: f is places
        ),
        fit=fit,
        closed_form=concept,
        computed=lambda: prove(fit()(n, xs, ys, m) == concept, fit.definition),
        enough=enough,
        in_class=lambda: the_fit_is_in_the_class(concepts, fit, places),
    )


@lemma
def the_fit_is_in_the_class(concepts: "FiniteClass", fit: Defined, places: Defined) -> Theorem:
    """The hypothesis of the reference learner of «concepts» is a concept of that class."""
    result = fit()(n, xs, ys, m)
    is_in_range = prove(concepts.names(places(n, xs, ys, m)), places)
    facts = is_in_range, fit.definition, *concepts.membership(result)
    return prove(concepts.formal.members(n)(result), *facts)


@lemma
def the_fit_is_consistent(concepts: "FiniteClass", fit: Defined, places: Defined) -> Theorem:
    """The hypothesis of the reference learner of «concepts» is consistent with any sample that a
    concept of the class labels.
    """
    labelled, fits = (is_consistent(each, xs, ys, m) for each in (c, fit()(n, xs, ys, m)))
    is_named = concepts.names(S) & (c == concepts.concept(n, S))
    for_each = prove(
        implies(n >= 1, is_named, labelled, fits),
        *(is_consistent, concepts.concept, places, fit.definition),
    )
    goal = implies(is_target(concepts.formal), labelled, fits)
    return prove(goal, for_each.for_all(S), *concepts.membership(c))
