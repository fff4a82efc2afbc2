"""Drawing a class's targets and points at one n, and choosing a few targets that differ."""

import itertools
from collections.abc import Iterable, Sequence
from random import Random

from paclearn.challenges import Coordinates
from paclearn.challenges.boundaries import Survey
from paclearn.challenges.common import in_turn
from paclearn.challenges.drawing import drawn
from pacspec import Concept, ConceptClass, Euclidean
from pacspec.model.spaces import InstanceSpace, as_point, is_boolean

KNOWN_POINTS = 64
"""How many points are taken from a space."""


def from_strategy(concepts: ConceptClass, n: int, count: int) -> list[Concept]:
    """About `count` targets, drawn by the class's own `targets`."""
    assert concepts.targets is not None
    return drawn(concepts.targets(n), count, n, Random(n if count > 1 else 0))


def surveys(
    targets: Iterable[Concept], space: InstanceSpace, known: Sequence[Coordinates]
) -> list[Survey]:
    """A survey of each different target, the shortest to write first."""
    n = len(known[0])
    found: dict[object, Survey] = {}
    for number, target in enumerate(targets):
        survey = Survey(target, space, known, n, f"{n} {number}")
        found.setdefault((type(target), _name(target), tuple(survey.hints)), survey)
    return sorted(found.values(), key=lambda each: len(str(each.hints)))


def _name(target: object) -> str:
    """The target as text, without an address in memory."""
    return str(target).partition(" at 0x")[0] if hasattr(target, "__dict__") else str(target)


def known_points(concepts: ConceptClass, n: int) -> list[Coordinates]:
    """Some points of Xₙ: all of a small space, and otherwise simple ones and random ones."""
    space, rng = concepts.space(n), Random(n)
    points: Iterable[Iterable[float]]
    if isinstance(space, Euclidean):
        points = [(0.0,) * n]
    elif is_boolean(space) and 2**n > KNOWN_POINTS:
        shares = (1, 0, *(0.5, 0.5, 0.2, 0.8, 2 / n, 1 - 2 / n) * max(2, 200 // max(20, n)))
        points = ([int(rng.random() < share) for _ in range(n)] for share in shares)
    elif isinstance(space, Iterable):
        listed = [x for x in itertools.islice(space, KNOWN_POINTS**2) if len(x) == n][::-1]
        points = rng.sample(listed, KNOWN_POINTS) if len(listed) > KNOWN_POINTS else listed
    elif hasattr(space, "strategy"):
        points = drawn(space.strategy(), KNOWN_POINTS, n, rng)
    else:
        raise ValueError(
            f"cannot draw points of {space}: it is not iterable, and has no `strategy`"
        )
    found = [x for x in dict.fromkeys(map(as_point, points)) if len(x) == n and x in space]
    if not found:
        raise ValueError(f"a point of Xₙ has n coordinates, and none was found at n = {n}")
    return found


def varied(surveys: Sequence[Survey], count: int, rng: Random) -> list[Survey]:
    """Targets that have both labels: simple ones, rich ones and random ones. Then constant ones."""
    ends = [*surveys[: 1 + count // 3], *surveys[-1 - count // 3 :]]
    wanted = {*ends, *rng.sample(surveys, min(count, len(surveys)))}
    looked_at = [each for each in surveys if each in wanted]
    mixed = [each for each in looked_at if each.has_both_labels]
    balanced = [each for each in mixed if min(map(len, each.sides)) > 3] or mixed
    rich = sorted(mixed, key=lambda each: (-len(each.crossings), -len(each.hints)))
    turns = in_turn(balanced[:1], rich, rng.sample(mixed, len(mixed)), mixed, mixed[::-1])
    constant = {not each.sides[0]: each for each in looked_at[::-1] if not each.has_both_labels}
    return [*list(dict.fromkeys(turns))[:count], *constant.values()]
