"""Keys that we compute from a class: its VC dimension, growth function or number of concepts."""

import contextlib
import functools
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

import sympy

from paccheck.errors import InputError, running
from paccheck.grading.kinds.keys import Keys
from paccheck.grading.kinds.values.keys import Key
from paccheck.known_bounds import count_of, dimension_formula, dimension_of
from paccheck.text.mathematics import Tree, enclose_at, number, read_mathematics
from paccheck.text.wording import Line, counted, point_text
from paclearn import Problem
from paclearn.shattering import (
    MOST_COORDINATES,
    MOST_POINTS_TO_LABEL,
    find_shattered,
    growth,
    sauer_bound,
    vc_dimension,
)
from paclearn.shattering.families import family_of
from pacspec import Cube, Example, UndecidedError
from pacspec.model.shattering import Largest, Points, write_point

QUANTITIES = ("vc-dimension", "growth", "count")

EFFORTS = (2_000, 10_000)
"""How many samples a search tries to fit: at first, and again if the key depends on it."""
SMALL = (1, 2, 3)
"""A formula in n is checked at these n."""
MOST_SHOWN = 8
"""The largest set that is sought only to be shown: it takes 2⁸ fits to confirm."""
MOST_BITS_TO_COUNT, MOST_LISTED = 6, 300
"""The limits on a list of concepts, or of labellings: each takes several fits."""


def computed_key(keys: Keys, written: Key | None) -> Key:
    """The key in the letter n, or a number. A key that the rubric gives too is checked."""
    quantity, problem = keys.choice("quantity", QUANTITIES), keys.problem()
    has_n = "n" in keys or problem.concepts.dimension is not None
    n = keys.dimension(problem, most=MOST_COORDINATES) if has_n else None
    if "m" in keys and quantity != "growth":
        keys.refuse("m", 'goes with `quantity = "growth"`')
    if written and (written.rate or not written.right[0].letters <= {"n"}):
        keys.refuse("answer", "is a number or a formula in n, beside `quantity`")
    stated = written.right[0] if written else None
    where = problem.name + (f" at n = {n}" if "n" in keys else "")
    if quantity == "growth":
        m, n = keys.whole("m", most=MOST_POINTS_TO_LABEL), n or keys.dimension(problem, most=1)
    with keys.about("quantity"), running(f"the class {problem.name}"):
        try:
            if quantity == "vc-dimension":
                key, asked = _dimension(problem, n, stated), "the VC dimension of"
            elif quantity == "growth":
                key, asked = _growth(problem, n or 1, m, stated), f"the growth function Π({m}) of"
            else:
                key, asked = _count(problem, n, stated), "the number of different"
        except UndecidedError as cause:
            raise InputError(f"{cause}; give the key as `answer`") from None
    right = (*key.right, *(written.right[1:] if written else ()))
    key = replace(key, right=right, subject=f"{asked} {where}", is_for_every_n=not has_n)
    return replace(key, evidence=functools.cache(key.evidence))


def _dimension(problem: Problem, n: int | None, stated: Tree | None) -> Key:
    known = dimension_of(problem, n or 1)
    declared = _declared_dimension(problem)
    formulas = [stated] if stated else declared
    is_proved = bool(known and known.claim) and not stated
    searched: dict[int, Largest] = {}
    if not formulas and n is None:
        raise UndecidedError(f"{problem.name} has no formula for its VC dimension")
    for size in [] if is_proved else [n] if n else SMALL:
        if formulas and _at(formulas[0], size) > MOST_SHOWN:
            continue
        searched[size] = found = vc_dimension(problem, n=size, effort=EFFORTS[0])
        is_in_reach = _has_bits(problem) and found.at_least < MOST_SHOWN
        if not formulas and not found.exact and is_in_reach:
            searched[size] = found = vc_dimension(problem, n=size, effort=EFFORTS[1])
        if formulas and (n or size > 1):
            _require_agreement(f"the VC dimension at n = {size}", _at(formulas[0], size), found)
    if stated and known and known.claim:
        for size in [n] if n else SMALL[1:]:
            proved = Largest(_at(declared[0], size), True, ())
            _require_agreement(f"the VC dimension at n = {size}", _at(stated, size), proved)
    if n and not formulas:
        if not searched[n].exact:
            raise UndecidedError(f"the VC dimension is {searched[n]}, and may be more")
        formulas = [number(searched[n].at_least)]
    if is_proved and known:
        grounds = f"it is proved (claim {known.claim})"
    elif n in searched and searched[n].exact:
        grounds = "a complete search found that no larger set is shattered"
    elif n in searched and searched[n].at_least == _at(formulas[0], n):
        grounds = "that no larger set is shattered is taken on trust"
    else:
        grounds = "it is taken on trust" + "; a search at small n found nothing against it" * (
            n is None and bool(searched)
        )

    def evidence() -> Sequence[Line]:
        size = n or SMALL[-1]
        value = _at(formulas[0], size)
        points = _shattered(problem, size, value, searched.get(size))
        shown = f"{'' if n else f'at n = {size}, '}every labelling of {{{_write(problem, points)}}}"
        shown += " is possible" + f"; a largest set has {value} points" * (len(points) < value)
        return [("shattered set", shown)] * bool(points) + [("the right answer", grounds)]

    return Key(
        right=(number(_at(formulas[0], n)),) if n else tuple(formulas),
        takes_bounds=False,
        advice=(
            "Show both halves: some set of that many points gets every labelling, "
            "and no set with one point more does."
        ),
        evidence=evidence,
    )


def _declared_dimension(problem: Problem) -> list[Tree]:
    """The problem's own formula, and its form for large n, as the textbooks give it.

    The tightest fit of a shape with k sides is fixed by k points, so no k + 1 are shattered.
    """
    if given := dimension_formula(problem):
        formula = given[0]
    elif problem.exact is not None:
        formula = problem.exact.k
    else:
        return []
    large = dict.fromkeys(formula.free_symbols, 10**6)
    usual = formula.replace(sympy.Max, lambda *parts: max(parts, key=lambda x: x.subs(large)))
    return [_tree(each) for each in dict.fromkeys((formula, usual))]


def _shattered(problem: Problem, n: int, size: int, found: Largest | None) -> Points:
    if found is not None:
        return found.points
    with running(f"the class {problem.name}"):
        try:
            return find_shattered(problem, min(size, MOST_SHOWN), n=n, effort=EFFORTS[0]) or ()
        except UndecidedError:
            return ()


def _growth(problem: Problem, n: int, m: int, stated: Tree | None) -> Key:
    known, declared = dimension_of(problem, n), _declared_dimension(problem)
    dimension = _at(declared[0], n) if declared else None
    ceiling = None if dimension is None else sauer_bound(dimension, m)
    found = growth(problem, m, n=n, effort=EFFORTS[0])
    if not found.exact and found.at_least not in (ceiling, stated and _at(stated, n)):
        # Over the reals, try m points in general position, though others may do better.
        curve = [tuple(step**power for power in range(1, n + 1)) for step in range(1, m + 1)]
        among = None if _has_bits(problem) else curve
        again = growth(problem, m, n=n, among=among, effort=EFFORTS[1])
        is_exact = again.exact and (among is None or again.at_least == 2**m)
        found = max(replace(again, exact=is_exact), found, key=lambda each: each.at_least)
    if ceiling is not None and found.at_least > ceiling:
        raise InputError(f"Π({m}) is {found}, so the class's VC dimension is not {dimension}")
    is_settled = found.exact or found.at_least == ceiling
    if stated:
        _require_agreement(f"Π({m})", _at(stated, n), replace(found, exact=is_settled))
        if ceiling is not None and _at(stated, n) > ceiling:
            raise InputError(f"Π({m}) is at most {ceiling}, by Sauer's lemma")
    elif not is_settled:
        raise UndecidedError(f"Π({m}) is {found}, and may be more")
    if found.exact:
        grounds = "no points get more labellings, as a complete search or a count shows"
    elif is_settled:
        backing = f"claim {known.claim}" if known and known.claim else "taken on trust"
        grounds = f"Sauer's lemma allows no more at VC dimension {dimension} ({backing})"
    else:
        grounds = "it is taken on trust, since the search was not complete"

    def evidence() -> Sequence[Line]:
        points = _write(problem, found.points)
        line = f"the points {points} get {counted(found.at_least, 'labelling')}"
        if found.at_least <= 2**6:
            with running(f"the class {problem.name}"), contextlib.suppress(UndecidedError):
                rows = _labellings(problem, n, found.points)
                line += f": {', '.join(map(point_text, rows))}"
        return [("labellings", line)] * bool(found.points) + [("the right answer", grounds)]

    return Key(
        right=(number(_at(stated, n) if stated else found.at_least),),
        takes_bounds=False,
        advice="Place the points to allow most labellings, and count each labelling once.",
        evidence=evidence,
    )


def _count(problem: Problem, n: int | None, stated: Tree | None) -> Key:
    """Occam's |H| may be only a bound, so it is the key only if it is the count at small n."""
    if not _has_bits(problem):
        raise InputError(f"only a class on {{0,1}}ⁿ is counted, and {problem.name} is not one")
    occam = count_of(problem)
    formula = stated or (occam and _tree(occam[0]))
    is_fixed = problem.concepts.dimension is not None or bool(stated and stated.is_constant)
    sizes = [n] if n and is_fixed else sorted({*SMALL, *([n] if n and n <= 4 else [])})
    tables = {size: _functions(problem, size) for size in sizes}
    for size, functions in tables.items():
        if formula and _at(formula, size) not in (len(functions), stated and len(functions) - 1):
            if stated:
                raise InputError(f"at n = {size} there are {len(functions)} concepts")
            formula = None
    if not formula:
        if n is None:
            raise UndecidedError(f"{problem.name} has no formula for its number of concepts")
        tables = {n: tables.get(n) or _functions(problem, n)}
        formula = number(len(tables[n]))
    constants = {row[0] for row in tables[max(tables)] if len(set(row)) == 1}
    right, one = [formula], number(1)
    if constants and formula.kind == "+" and one in formula.parts:
        right.append(formula - one)  # The "+ 1" is a constant concept, which some books leave out.
    near = [right[-1] - one] * (len(constants) >= len(right)) + [formula + one] * (
        len(constants) < 2
    )
    if n:
        right, near = ([number(_at(each, n)) for each in trees] for trees in (right, near))
    found = ", ".join(f"{len(rows):,} at n = {size}" for size, rows in tables.items())
    trust = "" if n in tables else "; for larger n the formula is taken on trust"
    return Key(
        right=tuple(right),
        arguable=tuple(
            (each, "it is right if a constant concept is counted otherwise") for each in near
        ),
        advice=(
            "Count different functions, not ways to write them. "
            "A bound that counts one function several times is not the count."
        ),
        evidence=lambda: [("the right answer", f"listing the concepts gives {found}{trust}")],
    )


def _functions(problem: Problem, n: int) -> list[tuple[int, ...]]:
    """The truth table of each concept."""
    space = problem.concepts.space(n)
    if not isinstance(space, Cube) or space.n > MOST_BITS_TO_COUNT:
        raise UndecidedError(f"the concepts at n = {n} are too many to list")
    return _labellings(problem, n, tuple(space))


def _labellings(problem: Problem, n: int, points: Points) -> list[tuple[int, ...]]:
    fits = family_of(problem, n).fits
    rows: list[tuple[int, ...]] = [()]
    for _ in points:
        longer = [(*row, label) for row in rows for label in (0, 1)]
        if len(rows) > MOST_LISTED:
            raise UndecidedError(f"the concepts at n = {n} are too many to list")
        fitting = [fits(list(map(Example, points, row))) for row in longer]
        if None in fitting:
            raise UndecidedError(f"we cannot tell which labellings {problem.name} gives")
        rows = [row for row, fit in zip(longer, fitting, strict=True) if fit]
    return rows


def _require_agreement(name: str, value: int, found: Largest) -> None:
    if value < found.at_least or (found.exact and value != found.at_least):
        raise InputError(f"{name} is {found}, and not {value} as the rubric or the class says")


def _at(formula: Tree, n: int) -> int:
    span = enclose_at(formula, {"n": Fraction(n)})
    if span is None or span[0] != span[1] or span[0].denominator != 1:
        raise InputError(f"{formula} is not a whole number that we can compute at n = {n}")
    return int(span[0])


def _tree(formula: Any) -> Tree:
    return read_mathematics(str(formula), ["n"]).readings[0]


def _write(problem: Problem, points: Points) -> str:
    write = point_text if _has_bits(problem) else write_point
    return ", ".join(write(x) if len(x) > 1 else str(x[0]) for x in points)


def _has_bits(problem: Problem) -> bool:
    return isinstance(problem.concepts.space(problem.concepts.dimension or 1), Cube)
