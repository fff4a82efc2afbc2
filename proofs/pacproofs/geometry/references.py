"""What a class of shapes tells the prover of other people's learners: the tightest fit."""

from collections.abc import Sequence

from pacproofs.foundations.learnability import SharperOccam, fitted, is_enough, is_target
from pacproofs.foundations.references import Reference
from pacproofs.foundations.sampling import SAMPLE
from pacproofs.foundations.strips import tightest
from pacproofs.framework.lemmas import lemma
from pacproofs.geometry.tight_fits import (
    Shape,
    one_strip_for_each_side,
    tightest_fit_is_in_the_class,
)
from pacspec import Bound, ConceptClass
from pacspec.logic import (
    Defined,
    ProofError,
    Term,
    Theorem,
    all_of,
    define,
    exists,
    for_all,
    implies,
    prove,
    within,
)
from pacspec.logic.origins import described
from pacspec.logic.pac import output
from pacspec.logic.python.learners import Points
from pacspec.logic.terms import free_variables, substitute
from pacspec.logic.vocabulary import c, i, j, m, n, omega, x, xs, ys


def tightest_fit_of(
    shape: Shape,
    points: Points,
    sides: Sequence[Term],
    quantities: Sequence[Term],
    tied_to: ConceptClass | None = None,
) -> Reference:
    """The reference of a shape with these sides, or with these for each coordinate i.

    Each side is one of the quantities, or its negation.
    """
    fit = define(f"tightest_{shape.name}", [], shape.fit, at=[n, xs, ys, m])
    described(
        fit,
        f"The reference learner of `{shape.name}`: from n and m examples to the tightest fit to"
        " the positive ones.",
    )
    reached = all_of(
        *(exists(j, within(j, m), ys(j), substitute(each, {x: xs(j)}) <= each) for each in sides)
    )
    hypothesis = for_all(i, within(i, n), reached) if i in free_variables(reached) else reached
    return Reference(
        name=shape.name,
        concepts=shape.concepts,
        points=points,
        tied_to=tied_to,
        quantities=quantities,
        words="the tightest fit to the positive examples",
        hypothesis=hypothesis,
        fit=fit,
        computed=lambda: prove(fit()(n, xs, ys, m) == shape.fit, fit.definition),
        closed_form=shape.fit,
        enough=lambda bound: tightest_fit_is_accurate(shape, fit, bound),
        in_class=lambda: prove(
            implies(is_target(shape.concepts), shape.concepts.members(n)(fit()(n, xs, ys, m))),
            tightest_fit_is_in_the_class(shape),
            fit.definition,
        ),
    )


@lemma
def tightest_fit_is_accurate(shape: Shape, fit: Defined, bound: Bound | SharperOccam) -> Theorem:
    """For «shape», the tightest fit of m examples, where «bound», has error at most ε with
    probability at least 1 − δ.
    """
    if isinstance(bound, SharperOccam):
        raise ProofError("a class of shapes is infinite, so it has no Occam bound")
    result = fitted(fit(), n, c, m)
    always = prove(result(omega) == tightest(shape.sides, shape.count, *SAMPLE), fitted, fit)
    return prove(
        is_enough(bound, fit(), shape.concepts),
        always.for_all(omega),
        one_strip_for_each_side(shape, bound).at({output: result}),
    )
