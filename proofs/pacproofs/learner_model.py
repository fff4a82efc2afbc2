"""Occam's razor for a new learner: its PAC theorem follows from a proof of consistency."""

from random import Random
from typing import Any

from pacproofs.finite_classes import FiniteClass, formula, using
from pacproofs.foundations.learnability import by_occam, is_target, pac_theorem
from pacproofs.framework.claims import Tie, require, tie
from pacproofs.framework.finite_models import Entries, FiniteModel
from pacspec import FINAL, Bound, Cube, Definition, StreamingLearner
from pacspec.bounds import OCCAM
from pacspec.logic.expressions import count_of
from pacspec.logic.formulas import all_of, for_all, implies, within
from pacspec.logic.kernel import ProofError, Theorem, define, define_by_recursion, prove
from pacspec.logic.origins import described
from pacspec.logic.pac import is_consistent
from pacspec.logic.terms import INT, Operand, Term
from pacspec.logic.vocabulary import S, c, i, j, label, m, n, x, xs, ys

MOST_N, SAMPLES = 4, 60
"""A learner is compared with its model on this many samples, at every point of small cubes."""

_ONLY_TESTED = f"the learner's code is this model, up to n = {MOST_N}"


class LearnerModel:
    """A streaming learner whose state names a concept of a finite class, and is its hypothesis.

    `initial` is the first state. `step` is the next one, in terms of the present k or S and the
    example (x, label). Where the state is a set, both say whether the place i is in it.
    """

    def __init__(self, name: str, concepts: FiniteClass, *, initial: Operand, step: Term) -> None:
        self.name, self.concepts, parameter = name, concepts, concepts.parameter
        at = [i] if parameter is S else []
        read = formula if parameter is S else using
        initial = read("`initial`", initial, n, *at)
        step = read("`step`", step, n, parameter, x, label, *at)
        first = define(f"{name}_initial", [n], initial, at=at)
        described(first, f"The state of the learner `{name}` before it has seen an example.")
        following = define(f"{name}_step", [n, parameter, x, label], step, at=at)
        described(
            following,
            f"The next state of the learner `{name}`, from its present state and one labelled"
            " example.",
        )
        states = define_by_recursion(
            f"{name}_state",
            [n, xs, ys],
            m,
            base=first(n),
            step=lambda previous: following(n, previous(n, xs, ys), xs(m), ys(m)),
        )
        described(states, f"The state of the learner `{name}` after the first m examples.")
        self.state = states(n, xs, ys, m)
        """After the first m examples (xs(j), ys(j))."""
        self.hypothesis = concepts.concept(n, self.state)
        self._fit = define(name, [], self.hypothesis, at=[n, xs, ys, m])
        described(
            self._fit,
            f"The learner `{name}`: from n and m examples to the concept that its state then"
            " names.",
        )
        self.definitions = first, following, states.definition, concepts.concept
        """What a proof about the state needs."""
        self.given = all_of(
            n >= 1, concepts.names(parameter), _fits(concepts.concept(n, parameter))
        )
        """k or S names the target, and the target labels the examples."""
        self.is_consistent = implies(m >= 0, self.given, _fits(self.hypothesis))
        self.is_proper = implies(m >= 0, n >= 1, concepts.names(self.state))
        """The two goals from which the PAC theorem follows."""

    def pac_theorem(
        self, bound: Bound, *, consistent: Theorem, proper: Theorem, definition: Definition = FINAL
    ) -> Theorem:
        """On Occam's bound, the learner meets the definition for all n, c, D, ε and δ."""
        if bound.formula != OCCAM:
            raise ProofError(f"the bound {bound.name} is not Occam's: use `occam_bound`")
        concepts, fit = self.concepts, self._fit()
        concepts.require_count(bound.k)
        formal, result = concepts.formal, fit(n, xs, ys, m)
        in_class = prove(
            implies(n >= 1, m >= 0, formal.members(n)(result)),
            prove(self.is_proper, proper),
            self._fit.definition,
            *concepts.membership(result),
        )
        target = concepts.concept(n, concepts.parameter)
        given = m >= 0, is_consistent(c, xs, ys, m)
        fits = is_consistent(result, xs, ys, m)
        for_each = prove(
            implies(n >= 1, concepts.names(concepts.parameter), c == target, *given, fits),
            prove(self.is_consistent, consistent),
            self._fit.definition,
            is_consistent.definition(h=c),
            is_consistent.definition(h=result),
        )
        for_any = prove(
            implies(is_target(formal), *given, fits),
            for_each.for_all(concepts.parameter),
            *concepts.membership(c),
        )
        enough = by_occam(
            bound,
            fit,
            formal,
            formal.members,
            consistent=for_any,
            in_class=in_class,
            counted=concepts.has_at_most(count_of(bound)),
        )
        return pac_theorem(definition, bound, fit, formal, enough=enough, in_class=in_class)

    def matches(self, learner: StreamingLearner[Any], bound: Bound) -> Tie:
        """A test that the learner is this model, on small cubes, and draws as the bound says."""

        @tie(learner.initial, learner.step, learner.finish, words=_ONLY_TESTED)
        def run() -> None:
            rng = Random(0)
            for number in range(SAMPLES):
                size = 1 + number % MOST_N
                cube = list(Cube(size))
                sample = [(rng.choice(cube), rng.randrange(2)) for _ in range(number % 7)]
                points = Entries(tuple(Entries(point) for point, _ in sample))
                labels = Entries(tuple(bool(each) for _, each in sample))
                model = FiniteModel({INT: range(-1, len(cube) + len(sample) + 2)})
                formal = model.value(self._fit(), {})(size, points, labels, len(sample))
                hypothesis = learner.fit(sample, n=size)
                for point in cube:
                    same = formal(Entries(point)) == hypothesis(point)
                    require(same, f"after {sample}, the learner and its model differ at {point}")
                told = size, rng.uniform(0.01, 0.49), rng.uniform(0.01, 0.49)
                drawn = learner.examples_wanted(*told)
                require(drawn == bound.sample_size(*told), f"at {told} it draws {drawn} examples")

        return run


def _fits(concept: Term) -> Term:
    return for_all(j, within(j, m), concept(xs(j)) == ys(j))
