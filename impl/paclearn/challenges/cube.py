"""A trap and a way to shrink, for classes of formulas, and cases for those with three-way clauses.

A run of such a learner is costly, so its few cases are chosen by hand. They come from targets with
an *anchor*: a point with the label that the learner learns from.
"""

import functools
import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence
from random import Random
from typing import Any

from paclearn.challenges import Case, Challenges, Coordinates, Simpler, Trap, by_fitting, generated
from paclearn.challenges.common import fewer_variables, project, rare_points
from paclearn.challenges.generated import BOOLEAN_SIZES
from pacspec import (
    CNF,
    DNF,
    Concept,
    ConceptClass,
    Conjunction,
    Cube,
    Disjunction,
    Example,
    Literal,
    StreamingLearner,
)

Targets = Callable[[int, Random], Iterable[tuple[Concept, Coordinates]]]


def traps(constant: Concept, width: int, n: int) -> Iterator[Trap]:
    """For a class that is learnt by ruling out its clauses or terms of this width.

    `constant` is the target for which every example rules some out. Each light point has its own
    set of zeros, and rules out a clause that no other does.
    """
    zeros = itertools.combinations(range(n), min(width, n))
    heavy: Coordinates = (1,) * n
    yield rare_points(constant, heavy, (functools.reduce(_flip, each, heavy) for each in zeros))


def of_literals(
    concepts: ConceptClass, learner: StreamingLearner[Any], *, constant: Conjunction | Disjunction
) -> Challenges:
    """For a class that is learnt by ruling out literals. The cases are generated.

    Its targets are drawn without Hypothesis, which would take a third of the time of a check.
    """

    def draw(n: int, count: int) -> list[Concept]:
        rng, terms = Random(n), list[Conjunction]()
        while len(terms) < count:
            terms += itertools.islice(
                (term for term, _ in _terms(n, rng)), None if count > 1 else 1
            )
        if isinstance(constant, Conjunction):
            return list(terms)
        return [Disjunction(~literal for literal in term.literals) for term in terms]

    return generated.challenges(
        concepts,
        learner,
        draw,
        sizes=BOOLEAN_SIZES,
        traps=functools.partial(traps, constant, 1),
        simplify=simplify,
        fits=by_fitting(learner),
    )


def of_clauses(
    targets: Targets, *, constant: Concept, fits: Callable[[Sequence[Example], int], bool]
) -> Challenges:
    """For a class that is learnt by ruling out the (2n)³ clauses of three literals."""
    return Challenges(
        sizes=BOOLEAN_SIZES[:8],
        cases=functools.partial(cases, targets),
        traps=functools.partial(traps, constant, 3),
        cost=lambda n: 2 * (2 * n) ** 3,
        simplify=simplify,
        fits=fits,
    )


def cases(targets: Targets, n: int, rng: Random) -> Iterator[Case]:
    """Up to n = 2, every support. Beyond, the anchor, a far point of its label, and neighbours."""
    kind = "many variables" if n > 8 else ""
    chosen = list(targets(n, rng))
    if n <= 2:
        cube = tuple(Cube(n))[::-1]
        for count in range(1, len(cube) + 1):
            for (target, _), points in itertools.product(
                chosen, itertools.combinations(cube, count)
            ):
                yield Case(kind, target, points, cube)
        return
    for number, (target, anchor) in enumerate(chosen):
        far = _farthest(target, anchor, rng)
        neighbours = [_flip(point, i) for point in (anchor, far) for i in reversed(range(n))]
        misses = [point for point in neighbours if target(point) != target(anchor)]
        probes = tuple(Cube(n)) if n <= 6 else tuple(neighbours)
        yield Case(kind, target, tuple(dict.fromkeys([anchor, far, *misses[:1]])), probes)
        if n <= 6:
            yield Case(kind, target, tuple(dict.fromkeys([anchor, *misses[:3]])), probes)
            count = rng.randint(2, 7) if number % 3 < 2 else min(2**n, 16)
            yield Case(kind, target, tuple(rng.sample(probes, count)), probes)


def _terms(n: int, rng: Random) -> Iterator[tuple[Conjunction, Coordinates]]:
    """Conjunctions, each with a point that satisfies it if any does."""
    if n <= 2:
        signs: Iterable[Sequence[int]] = sorted(
            itertools.product((0, 1, -1), repeat=n), key=lambda each: -each.count(0)
        )
    else:
        shares = (0.5, 1.0, 0.0, *(rng.random() for _ in range(max(1, 60 // n))))
        last = ([*[0] * (n - 1), sign] for sign in (1, -1))
        drawn = (
            [rng.choice((1, -1)) * (rng.random() < share) for _ in range(n)] for share in shares
        )
        signs = [[1, *[0] * (n - 2), -1], *drawn, *last]
    for number, each in enumerate(signs):
        term = Conjunction(Literal(i, sign > 0) for i, sign in enumerate(each) if sign)
        yield (
            term,
            tuple(int(sign > 0) if sign or number == 0 else rng.randrange(2) for sign in each),
        )
    yield Conjunction.of(1, -1), (1,) * n


def three_term_dnfs(n: int, rng: Random) -> Iterator[tuple[DNF, Coordinates]]:
    """Formulas that need all three terms, clauses of full width, and both signs."""
    if n <= 2:
        yield from ((DNF([term]), anchor) for term, anchor in itertools.islice(_terms(n, rng), 3))
        yield DNF(), (1,) * n
        if n == 2:
            yield DNF([Conjunction.of(1, -2), Conjunction.of(-1, 2)]), (1, 0)
        return
    for signs in ((1, -1, 1), (-1, -1, -1), (1, 1, 1)):
        numbers = (sign * place for sign, place in zip(signs, (1, n - 1, n), strict=True))
        formula = DNF(Conjunction.of(number) for number in numbers)
        yield formula, next(point for point in Cube(n) if not formula(point))
    for _ in range(4):
        three = rng.sample(list(_terms(n, rng))[:-1], 3)
        yield DNF(term for term, _ in three), three[0][1]


def three_cnfs(n: int, rng: Random) -> Iterator[tuple[CNF, Coordinates]]:
    """The targets of `three_term_dnfs`, written as 3-CNF."""
    for formula, anchor in three_term_dnfs(n, rng):
        choices = map(Disjunction, itertools.product(*(term.literals for term in formula.terms)))
        yield CNF(clause for clause in choices if not clause.has_opposites), anchor


def simplify(target: Concept, points: Sequence[Coordinates]) -> Simpler:
    """Drop some consecutive variables, or the literals of some variables."""
    for left in fewer_variables(len(points[0])):
        renamed = {old: new for new, old in enumerate(left)}
        yield _rename(target, renamed), project(points, left)
    used = sorted(getattr(target, "variables", ()))
    for kept in (
        used[len(used) // 2 :],
        used[: len(used) // 2],
        *([i for i in used if i != each] for each in used),
    ):
        if len(kept) < len(used):
            yield _rename(target, {i: i for i in kept}), points


def _rename(formula: Concept, names: dict[int, int]) -> Concept:
    """The formula with its variables renumbered, dropping the literals of those not in `names`."""
    if isinstance(formula, Conjunction | Disjunction):
        kept = (each for each in formula.literals if each.index in names)
        return type(formula)(Literal(names[each.index], each.positive) for each in kept)
    assert isinstance(formula, CNF | DNF)
    parts = formula.clauses if isinstance(formula, CNF) else formula.terms
    return type(formula)(_rename(part, names) for part in parts)  # type: ignore[misc]


def _flip(point: Coordinates, index: int) -> Coordinates:
    return (*point[:index], 1 - point[index], *point[index + 1 :])


def _farthest(target: Concept, anchor: Coordinates, rng: Random) -> Coordinates:
    """Flip every bit that can be flipped without changing the label."""
    point, label = list(anchor), target(anchor)
    for index in rng.sample(range(len(anchor)), len(anchor)):
        point[index] = 1 - point[index]
        if target(point) != label:
            point[index] = 1 - point[index]
    return tuple(point)
