"""A claim is a function that pytest runs and the ledger records. Its docstring says it in words.

The pytest plugin imports this module in every project, so it imports nothing heavy.
"""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, get_args

if TYPE_CHECKING:
    from pacspec.logic import Theorem

NOTES = "Introduction to the PAC Learning Framework"
SLIDES = "Lecture 11: Computational Learning Theory"
"""The titles of the two texts that our claims cite as their source."""

WeakerEvidence = Literal["symbolic", "exhaustive", "witness", "sampled", "assumed"]


@dataclass(frozen=True)
class Tie:
    """A test that holds code equal to its formal model, where the proof cannot run that code."""

    check: Callable[[], None]
    code: tuple[str, ...]
    words: str = ""
    """What is only tested, as a proved claim's scope says it. By default, the names of the code."""


@dataclass(frozen=True)
class Finding:
    """The scope of a check, with further keys for its ledger entry."""

    scope: str
    details: Mapping[str, Any]


@dataclass(frozen=True, kw_only=True)
class Claim:
    """One line of the ledger, before it is checked."""

    id: str
    evidence: str
    summary: str
    source: str
    establish: Callable[[], object]
    ties: tuple[Tie, ...]
    needs: tuple[tuple[str, str], ...] = ()
    """The id of each claim that the result in `source` also needs, with what that one supplies."""


def proved(
    id: str, *, source: str = "", ties: Sequence[Tie] = (), needs: Mapping[str, str] | None = None
) -> Callable[[Callable[[], Theorem]], Claim]:
    """The function returns a theorem, which gives the ledger its statement, scope and axioms.

    Where the result in `source` says more than the theorem, `needs` maps the id of each claim that
    supplies the rest to a sentence on what it supplies. The ledger and the book show them.
    """
    return functools.partial(_claim, id, "proved", source, tuple(ties), _needs(id, needs))


def checked(
    id: str,
    evidence: WeakerEvidence,
    *,
    source: str = "",
    code: Sequence[Any] = (),
    needs: Mapping[str, str] | None = None,
) -> Callable[[Callable[[], str | Finding]], Claim]:
    """The function raises if the claim is false, and otherwise returns the scope of its check."""
    if evidence not in get_args(WeakerEvidence):
        raise ValueError(
            f"evidence is one of {', '.join(get_args(WeakerEvidence))}; a proof uses `proved`"
        )
    ties = (tie(*code)(lambda: None),)
    return functools.partial(_claim, id, evidence, source, ties, _needs(id, needs))


def tie(*code: Any, words: str = "") -> Callable[[Callable[[], None]], Tie]:
    """Make the function a `Tie` for these pieces of code. It runs once, for all the claims."""
    names = tuple(f"{each.__module__}.{each.__qualname__}" for each in code)
    return lambda check: Tie(functools.cache(check), names, words)


def require(condition: object, failure: str) -> None:
    """Like `assert`, but Python cannot be told to skip it."""
    if not condition:
        raise AssertionError(failure)


def _needs(id: str, needs: object) -> tuple[tuple[str, str], ...]:
    if needs is None:
        return ()
    if not isinstance(needs, Mapping) or not all(
        isinstance(text, str) and text.strip() for pair in needs.items() for text in pair
    ):
        raise ValueError(f'the claim {id} takes needs={{"another-id": "What it supplies."}}')
    if id in needs:
        raise ValueError(f"the claim {id} cannot need itself")
    return tuple(needs.items())


def _claim(
    id: str,
    evidence: str,
    source: str,
    ties: tuple[Tie, ...],
    needs: tuple[tuple[str, str], ...],
    establish: Callable[[], object],
) -> Claim:
    return Claim(
        id=id,
        evidence=evidence,
        summary=" ".join((inspect.getdoc(establish) or id).split()),
        source=source,
        establish=establish,
        ties=ties,
        needs=needs,
    )
