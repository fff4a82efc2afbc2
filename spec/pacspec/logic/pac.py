"""The PAC definitions as formulas, built from the fields of the same `Definition` values.

A learner is a pair of functions. `M` says how many examples it may draw, and `L` turns its inputs,
those examples and its coins into a hypothesis. Neither is given the target or the distribution.
An oracle other than EX(c, D), and a loss other than the error, bring their own formulas.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from pacspec.definitions import Definition, StatedLoss
from pacspec.logic.axioms import coins, draw, is_distribution, probability
from pacspec.logic.formulas import all_of, choice, for_all, functions, real, variables, within
from pacspec.logic.kernel import define
from pacspec.logic.terms import INT, REAL, Operand, Term, Variable
from pacspec.logic.vocabulary import (
    COINS,
    CONCEPTS,
    INDICES,
    OUTCOME,
    POINTS,
    REGION,
    REGIONS,
    D,
    c,
    delta,
    epsilon,
    h,
    i,
    j,
    m,
    n,
    omega,
    s,
    x,
    xs,
    ys,
)
from pacspec.oracles.access import EX

(M,) = variables("M", functions(INT, INT, REAL, REAL, to=INT))
(L,) = variables("L", functions(INT, INT, REAL, REAL, POINTS, INDICES, COINS, to=REGION))
(X,) = variables("X", REGIONS)
C, H = variables("C H", functions(INT, to=CONCEPTS))
(size,) = variables("size", functions(INT, REGION, to=INT))
(output,) = variables("output", functions(OUTCOME, to=REGION))

differ = define("differ", [h, c], h(x) != c(x), at=[x], written="({0} △ {1})")
"""The set of points on which the concepts h and c differ. Its mass D(h △ c) is the error err(h; c,
D).
"""

is_consistent = define("is_consistent", [h, xs, ys, m], for_all(j, within(j, m), h(xs(j)) == ys(j)))
"""The hypothesis h is consistent with a sample: it gives each of the first m points of xs its label
in ys.
"""

origin = define("origin", [], real(0), at=[i])
"""The point, or sequence, whose coordinates are all 0. It serves as the blank after the end of a
list.
"""

points = define("points", [omega, m], choice(within(j, m), draw(omega, j), origin()), at=[j])
"""The list of the first m points that are drawn on the outcome ω, with blanks after them."""

labels = define("labels", [c, omega, m], within(j, m) & c(draw(omega, j)), at=[j])
"""The labels that the target c gives to the first m points drawn on the outcome ω, with blanks
after them.
"""

_m = M(n, s, epsilon, delta)
run = define(
    "run",
    [L, M, n, s, epsilon, delta, c],
    L(n, s, epsilon, delta, points(omega, _m), labels(c, omega, _m), coins(omega)),
    at=[omega],
)
"""The hypothesis that the learner L returns on each outcome, when it is told n, the size s, ε and
δ, and is given M(n, s, ε, δ) examples labelled by the target c.
"""

accurate = define(
    "accurate",
    [output, c, D, epsilon],
    D(differ(output(omega), c)) <= epsilon,
    at=[omega],
    written="err({0}; {1}, {2}) ≤ {3}",
)
"""The event that the hypothesis is approximately correct: it differs from the target c on a set of
mass at most ε under D.
"""


class FormalClass(NamedTuple):
    """n ↦ Xₙ, and n ↦ Cₙ."""

    space: Term
    members: Term


class FormalLearner(NamedTuple):
    """Values for L and M."""

    function: Term
    sample_size: Term


ANY_LEARNER = FormalLearner(L, M)

Succeeds = Callable[[Term], Term]
"""Given the hypothesis on each outcome, the formula that says that it is good enough."""


def _from_examples(learner: FormalLearner, told: Operand, succeeds: Succeeds) -> Term:
    return succeeds(run(*learner, n, told, epsilon, delta, c))


@dataclass(frozen=True, eq=False, kw_only=True)
class FormalOracle:
    """What an `Access` means. With no field given it is EX(c, D)."""

    letters: tuple[Variable, ...] = ()
    """What an instance has besides n, c, D, ε and δ, such as a rate of noise."""
    promises: tuple[Term, ...] = ()
    """What a learner may assume of them."""
    any_learner: FormalLearner = ANY_LEARNER
    """Letters that stand for any learner that uses it."""
    draws: Term = D
    """The distribution of each draw."""
    guarantee: Callable[[FormalLearner, Operand, Succeeds], Term] = _from_examples
    """Given a learner and the size that it is told, says that its run with this oracle succeeds."""


PLAIN_EXAMPLES = FormalOracle()


@dataclass(frozen=True, eq=False, kw_only=True)
class FormalLoss:
    """What a definition's loss means."""

    is_small: Callable[[Term, FormalClass], Term]
    """Given the hypothesis on each outcome, the event that its loss is at most ε."""
    needs: tuple[Variable, ...] = ()
    """The letters that the oracle must have, for the formula to mean this loss."""


ERROR = FormalLoss(is_small=lambda output, concepts: accurate(output, c, D, epsilon))


def meaning_of(definition: Definition) -> tuple[FormalOracle, FormalLoss]:
    """The formulas that the definition's oracle and loss give. Without them it is refused."""
    oracle, loss = definition.oracle, definition.loss
    refusal = f"{definition.name} cannot be stated as a formula"
    if definition.departures:
        raise ValueError(f"{refusal}: the logic does not model its `{definition.departures[0]}`")
    if oracle.formula is None and oracle == EX:
        oracle = EX
    if oracle.formula is None:
        raise ValueError(f"{refusal}: its oracle {oracle.name} has no `formula`")
    if loss is None:
        return oracle.formula(), ERROR
    if not isinstance(loss, StatedLoss):
        raise ValueError(f"{refusal}: its loss is not a StatedLoss, so has no `formula`")
    if missing := set(loss.formula().needs) - set(oracle.formula().letters):
        names = ", ".join(sorted(each.name for each in missing))
        raise ValueError(f"{refusal}: its loss needs {names}, which the oracle {oracle.name} lacks")
    return oracle.formula(), loss.formula()


def letters_of(definition: Definition) -> list[Variable]:
    """What an instance consists of: n, c, D, ε and δ, and the choices of the oracle."""
    return [n, c, D, epsilon, delta, *meaning_of(definition)[0].letters]


def admits(definition: Definition, concepts: FormalClass) -> Term:
    """The letters are an instance that the definition speaks of."""
    oracle, _ = meaning_of(definition)
    limit = definition.parameters_below
    return all_of(
        n >= 1,
        concepts.members(n)(c),
        is_distribution(D),
        D(concepts.space(n)) == 1,
        epsilon > 0,
        delta > 0,
        *([] if limit is None else [epsilon < limit, delta < limit]),
        *oracle.promises,
    )


def told_size(definition: Definition) -> Operand:
    """size(c) where the definition tells it, and otherwise a constant."""
    return size(n, c) if definition.tells_size else 1


def guarantee(
    definition: Definition,
    learner: FormalLearner,
    concepts: FormalClass,
    hypotheses: Term | None = None,
) -> Term:
    """On one instance: the hypothesis lies in H, and is probably approximately correct."""
    oracle, loss = meaning_of(definition)
    if definition.proper and hypotheses is not None:
        raise ValueError(f"{definition.name} is proper: its hypotheses are the class itself")
    allowed = concepts.members if definition.proper else hypotheses

    def succeeds(result: Term) -> Term:
        probably = probability(oracle.draws, loss.is_small(result, concepts)) >= 1 - delta
        return probably if allowed is None else for_all(omega, allowed(n)(result(omega))) & probably

    return oracle.guarantee(learner, told_size(definition), succeeds)


def is_pac_learner(
    definition: Definition,
    learner: FormalLearner,
    concepts: FormalClass,
    hypotheses: Term | None = None,
) -> Term:
    """The guarantee holds for every n, target, distribution, ε, δ and choice of the oracle.

    `size` is left free, so a theorem of this form holds under every representation scheme.
    """
    return for_all(
        letters_of(definition),
        admits(definition, concepts),
        guarantee(definition, learner, concepts, hypotheses),
    )
