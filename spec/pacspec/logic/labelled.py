"""Oracles whose labels are random, or that withhold examples: from a law to a `FormalOracle`.

An example is one sequence z, whose coordinate −1 is the label and whose other coordinates are the
point. J is the distribution of the examples that the oracle reports.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from pacspec.logic.axioms import coins, draw, is_distribution
from pacspec.logic.formulas import all_of, choice, for_all, functions, implies, real, within
from pacspec.logic.kernel import Defined, define
from pacspec.logic.origins import described
from pacspec.logic.pac import ANY_LEARNER, FormalLearner, FormalOracle, L, M, Succeeds, origin
from pacspec.logic.terms import BOOL, REAL, Operand, Term, Variable
from pacspec.logic.vocabulary import (
    DISTRIBUTION,
    POINT,
    A,
    D,
    a,
    c,
    delta,
    epsilon,
    i,
    j,
    label,
    m,
    n,
    omega,
    s,
    x,
)

z = Variable("z", POINT)
J = Variable("J", DISTRIBUTION)
reported = Variable("reported", REAL)
"""The chance that a point drawn from D is reported, and not withheld."""
law = Variable("law", functions(POINT, BOOL, to=REAL))

point_of = define("point_of", [z], choice(i < 0, z(i - 1), z(i)), at=[i])
"""The point of a labelled example z: z without its coordinate −1, which holds the label."""

is_positive = define("is_positive", [z], z(-1) != 0)
"""The labelled example z has the label 1: its coordinate −1 is not 0."""

with_label = define("with_label", [A, label], A(point_of(z)) & (is_positive(z) == label), at=[z])
"""The labelled examples whose point lies in A, and that have the given label."""

_share = reported * J(with_label(A, label))
respects_bound = define(
    "respects_bound",
    [J, D, law, reported, A, label, a],
    implies(for_all(x, A(x), a <= law(x, label)), a * D(A) <= _share)
    & implies(for_all(x, A(x), law(x, label) <= a), _share <= a * D(A)),
)
"""If the chance of a label is at least a throughout the region A, then an example is reported in A
with that label with probability at least a·D(A); and likewise for "at most".
"""

has_law = define(
    "has_law",
    [J, D, law, reported],
    for_all([A, label, a], respects_bound(J, D, law, reported, A, label, a)),
)
"""J is the distribution of the reported examples, when a point x is drawn from D and is reported
with each label with the chance law(x, label).

That is, reported · J(A × {label}) is the integral over A of law(x, label) under D. This is said
without an integral: on every region, it lies between the bounds that the law has there, times D(A).
"""

shown_points = define(
    "shown_points", [omega, m], choice(within(j, m), point_of(draw(omega, j)), origin()), at=[j]
)
"""The points of the first m draws, when each draw is a labelled example, with blanks after them."""

shown_labels = define(
    "shown_labels", [omega, m], within(j, m) & is_positive(draw(omega, j)), at=[j]
)
"""The labels of the first m draws, when each draw is a labelled example, with blanks after them."""

_m = M(n, s, epsilon, delta)
run_on_examples = define(
    "run_on_examples",
    [L, M, n, s, epsilon, delta],
    L(n, s, epsilon, delta, shown_points(omega, _m), shown_labels(omega, _m), coins(omega)),
    at=[omega],
)
"""The hypothesis that the learner L returns on each outcome, when it is told n, s, ε and δ, and is
given M(n, s, ε, δ) draws, each of which is a labelled example.
"""


def gives_examples(chances: Term) -> Term:
    """J is the distribution of the reported examples, when the labels have these chances."""
    return all_of(is_distribution(J), reported > 0, reported <= 1, has_law(J, D, chances, reported))


@dataclass(frozen=True, eq=False, kw_only=True)
class LabellingOracle(FormalOracle):
    """An oracle that is given by its law. Its last promise is `gives_examples(law)`."""

    law: Term
    """(x, label) ↦ the chance of that label."""
    law_defined: Defined
    """The symbol to cite in a proof, for what those chances are."""


def by_law(
    name: str,
    *,
    one: Operand,
    zero: Operand,
    choices: Sequence[Variable] = (),
    promises: Sequence[Term] = (),
    tells: Sequence[Variable] = (),
) -> LabellingOracle:
    """The oracle that draws x from D, and reports the labels 1 and 0 with these chances.

    The chances are terms in x, c and the `choices`. With the chance that is left, it draws again.
    If it `tells` the learner some choices, such as η, then the learner is L(η) and M(η).
    """
    chances = define(name, [c, *choices], choice(label, real(one), real(zero)), at=[x, label])
    described(
        chances,
        f"The chance that the oracle `{name}` reports a given label for the point x, once it has"
        " drawn x, when the target is c.",
    )

    def guarantee(learner: FormalLearner, size: Operand, succeeds: Succeeds) -> Term:
        told = (each(*tells) if tells else each for each in learner)
        return succeeds(run_on_examples(*told, n, size, epsilon, delta))

    sorts = [each.sort for each in tells]
    told_letters = (Variable(each.name, functions(*sorts, to=each.sort)) for each in (L, M))
    return LabellingOracle(
        any_learner=FormalLearner(*told_letters) if tells else ANY_LEARNER,
        law=chances(c, *choices),
        law_defined=chances,
        letters=(*choices, J, reported),
        promises=(*promises, gives_examples(chances(c, *choices))),
        draws=J,
        guarantee=guarantee,
    )
