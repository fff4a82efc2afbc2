"""What the book's shared pages need to know of a claim, as plain data that a worker can send."""

import inspect
from collections.abc import Mapping
from types import ModuleType
from typing import Any

from pacproofs.framework.book.names import in_words
from pacproofs.framework.claims import Claim
from pacproofs.framework.entries import limits_of
from pacspec.logic import Theorem


def read_context(
    claim: Claim, entry: Mapping[str, Any], module: ModuleType, place: int
) -> dict[str, Any]:
    """The claim's topic, its place in the run, and what its proof only tests or assumes."""
    theorem = claim.establish() if entry["holds"] and claim.evidence == "proved" else None
    limits = limits_of(claim, theorem) if isinstance(theorem, Theorem) else {}
    return {"topic": topic_of(module), "place": place, "limits": limits}


def topic_of(module: ModuleType) -> tuple[str, str]:
    """A module's title and introduction.

    The title is the docstring's first line, if that stands alone and is no sentence. Otherwise it
    is the module's name in words.
    """
    first, second, *_ = *(inspect.getdoc(module) or "").split("\n\n"), ""
    if first and "\n" not in first and first[-1] not in ".!?:":
        return first, second
    title = in_words(module.__name__.rpartition(".")[2].removeprefix("test_"))
    return title[:1].upper() + title[1:], first
