"""What the claims of a run leave open: to other claims, to tests, and to trust."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

Record = dict[str, Any]


class Need(NamedTuple):
    """A claim that another needs. `through` is the id of the claim that declares the need."""

    id: str
    supplies: str
    through: str
    verdict: str | None
    """None if the needed claim did not run."""


def needs_of(id: str, claims: Mapping[str, Record]) -> list[Need]:
    """All that a claim needs, directly or through the claims of this run, with the proved last."""
    found: dict[str, Need] = {}
    for user in (waiting := [id]):
        for need in claims[user].get("needs", ()):
            needed = need["id"]
            if needed != id and needed not in found:
                verdict = claims[needed]["verdict"] if needed in claims else None
                found[needed] = Need(needed, need["supplies"], user, verdict)
                waiting += [needed] if needed in claims else []
    return sorted(found.values(), key=lambda need: need.verdict == "proved")


def grouped(claims: Sequence[Record]) -> dict[str, dict[str, list[str]]]:
    """For "only tested" and for "assuming": each limit, with the ids of the claims that have it."""
    groups: dict[str, dict[str, list[str]]] = {"only tested": {}, "assuming": {}}
    for claim in claims:
        for kind, limits in claim["limits"].items():
            for limit in limits:
                groups[kind].setdefault(limit, []).append(claim["id"])
    return groups
