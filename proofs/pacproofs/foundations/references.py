"""What a class tells the prover of other people's learners, and the theorem that follows.

A learner is PAC if it returns the hypothesis of the class's reference learner, on a sample that
reaches one of that learner's bounds.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from pacproofs.foundations.learnability import SharperOccam, fitted, is_enough, is_target
from pacproofs.foundations.sample_bounds import occam_bound_is_enough
from pacproofs.foundations.sampling import large_epsilon_is_trivial
from pacproofs.framework.lemmas import lemma
from pacproofs.framework.theorems import definitions_in
from pacproofs.inequalities import is_positive
from pacproofs.programs.learners import has_its_n
from pacproofs.programs.solving import unfolded
from pacproofs.programs.suggestions import Suggestions
from pacspec import Bound, ConceptClass, Definition
from pacspec.bounds import OCCAM
from pacspec.logic import (
    Term,
    Theorem,
    Variable,
    all_of,
    define,
    extensionality,
    implies,
    prove,
    real,
)
from pacspec.logic.expressions import count_of
from pacspec.logic.notation import symbols_in
from pacspec.logic.pac import (
    FormalClass,
    FormalLearner,
    admits,
    guarantee,
    labels,
    points,
    run,
    told_size,
)
from pacspec.logic.python.learners import Points
from pacspec.logic.terms import free_variables
from pacspec.logic.vocabulary import COINS, REGION, D, c, delta, epsilon, m, n, omega, s, x, xs, ys


@dataclass(frozen=True, eq=False, kw_only=True)
class Reference:
    """A class's reference hypothesis, and the facts about a sample that decide it.

    Each fact is about the examples that have the `label`, and is a term in a point x and perhaps
    in a coordinate i.
    """

    name: str
    concepts: FormalClass
    points: Points
    label: bool = True
    tests: Sequence[Term] = ()
    """It matters whether some example passes each of these."""
    quantities: Sequence[Term] = ()
    """The least and the greatest value of each of these matter."""
    words: str
    """The hypothesis, as in "the tightest fit to the positive examples"."""
    hypothesis: Term
    """The hypothesis of the first m examples labels x with 1."""
    fit: Callable[[], Term]
    """(n, xs, ys, m) ↦ that hypothesis."""
    closed_form: Term
    """The same set, as the lemmas about it write it."""
    computed: Callable[[], Theorem]
    """Proves that `fit()(n, xs, ys, m)` is `closed_form`, for a target c and m ≥ 0."""
    enough: Callable[[Bound | SharperOccam], Theorem]
    """Proves `is_enough(bound, fit(), concepts)`."""
    in_class: Callable[[], Theorem]
    """Proves that the hypothesis lies in the class."""
    tied_to: ConceptClass | None = None
    """The Python class that a theorem ties to `concepts`. Without one, a proof assumes the tie."""

    def may_describe(self, concepts: ConceptClass) -> bool:
        """False if the reference was plainly written for another class."""
        return self.tied_to in (None, concepts) and self.points.dimension == concepts.dimension

    def admitted(self, definition: Definition) -> Term:
        """The n, ε and δ that the definition asks about."""
        sizes = [n >= 1] if self.points.dimension is None else [n >= 1, n == self.points.n]
        limit = definition.parameters_below
        limits = [] if limit is None else [epsilon < limit, delta < limit]
        return all_of(*sizes, epsilon > 0, delta > 0, *limits)

    def sufficient(self, bounds: Sequence[Bound]) -> Iterator[tuple[Bound, Callable[[], Theorem]]]:
        """These bounds, and then Occam's for one hypothesis fewer. Each comes with its `enough`."""
        yield from ((each, partial(self.enough, each)) for each in bounds)
        for occam in (each for each in bounds if each.formula == OCCAM):
            fewer = replace(occam, k=occam.k - 1, claim="sharper-occam")
            yield fewer, partial(the_target_need_not_be_counted, self, occam, fewer)

    def is_pac(
        self, definition: Definition, enough: Theorem, hypothesis: Term, size: Term, *facts: Theorem
    ) -> tuple[FormalLearner, Theorem]:
        """The learner that returns this hypothesis of `size` examples meets the definition.

        The hypothesis is a set, in n, ε, δ, xs and ys. Where `admitted` holds, the facts show that
        it is the reference's at x, and that the size is at least 0 and at least the bound that is
        `enough`.
        """
        told, target, given = (
            told_size(definition),
            is_target(self.concepts),
            self.admitted(definition),
        )
        function = define(
            "learner", [], hypothesis, at=[n, s, epsilon, delta, xs, ys, Variable("coins", COINS)]
        )
        """The learner whose code is being proved: from what it is told and its examples to its
        hypothesis.
        """
        count = define("examples_wanted", [], size, at=[n, s, epsilon, delta])
        """The number of examples that the learner whose code is being proved draws, from n, s, ε
        and δ.
        """
        learner, fit = FormalLearner(function(), count()), self.fit()(n, xs, ys, size)
        agree = prove(
            implies(target, given, hypothesis(x) == fit(x)),
            reference_is_written_out(self)(m=size),
            *facts,
        )
        same = prove(
            implies(target, given, hypothesis == fit),
            agree.for_all(x),
            extensionality(hypothesis, fit),
        )
        sample = {xs: points(omega, size), ys: labels(c, omega, size)}
        output = run(*learner, n, told, epsilon, delta, c)
        result = fitted(self.fit(), n, c, size)
        on_each_outcome = prove(
            implies(target, given, output(omega) == result(omega)),
            same.at(sample),
            count.definition(s=told),
            run,
            function,
            fitted,
        )
        is_fit = prove(
            implies(target, given, output == result),
            on_each_outcome.for_all(omega),
            extensionality(output, result),
        )
        stays = prove(
            implies(target, size >= 0, self.concepts.members(n)(result(omega))),
            self.in_class().at({**sample, m: size}),
            fitted,
        )
        allowed = None if definition.proper else self.concepts.members
        instance = prove(
            implies(
                admits(definition, self.concepts),
                guarantee(definition, learner, self.concepts, allowed),
            ),
            has_its_n(self.concepts, self.points),
            is_fit,
            stays.for_all(omega),
            enough.at({m: size}),
            *(each for each in facts if x not in free_variables(each.formula)),
        )
        return learner, instance.for_all(n, c, D, epsilon, delta)


@lemma
def reference_is_written_out(reference: Reference) -> Theorem:
    """The label that the reference learner of «reference» gives to a point can be written in terms
    of the examples alone.
    """
    closed, written = reference.closed_form(x), reference.hypothesis
    definitions, given = definitions_in(closed), n >= 1
    if reference.points.dimension is not None:
        given = n == reference.points.n
    sets = [each for each in definitions if each.result == REGION and each in symbols_in(closed)]
    plain, suggest = unfolded(closed, sets.__contains__), Suggestions(lambda _: True)
    return prove(
        implies(is_target(reference.concepts), m >= 0, reference.fit()(n, xs, ys, m)(x) == written),
        reference.computed(),
        has_its_n(reference.concepts, reference.points),
        prove(closed == plain, *sets),
        *(
            prove(implies(given, one, other), *definitions, suggest=suggest, is_tuned=False)
            for one, other in ((plain, written), (written, plain))
        ),
    )


@lemma
def the_target_need_not_be_counted(reference: Reference, occam: Bound, fewer: Bound) -> Theorem:
    """For the reference learner of «reference», Occam's bound is enough with |H| − 1 in place of
    |H|.

    The target itself is never a bad hypothesis.
    """
    rivals = real(count_of(fewer))
    return prove(
        is_enough(fewer, reference.fit(), reference.concepts),
        reference.enough(SharperOccam(occam)),
        prove(rivals == count_of(occam) - 1),
        is_positive(n >= 1, rivals),
        occam_bound_is_enough()(K=rivals),
        large_epsilon_is_trivial()(output=fitted(reference.fit(), n, c, m)),
    )
