"""Where each symbol was made, and what it means in words. No proof depends on either.

A symbol's sentence is the docstring under the statement that makes it. Where code makes many
symbols from one statement, `described` gives each a sentence of its own.
"""

import sys
from collections.abc import Callable
from typing import NamedTuple, TypeVar
from weakref import WeakKeyDictionary

Made = TypeVar("Made")


class Origin(NamedTuple):
    """A line of source code."""

    module: str
    file: str
    line: int


ORIGINS: WeakKeyDictionary[object, Origin] = WeakKeyDictionary()
DESCRIPTIONS: WeakKeyDictionary[object, str | Callable[[], str]] = WeakKeyDictionary()


def described(symbol: Made, sentence: str | Callable[[], str]) -> Made:
    """Give a symbol the sentence that the proof book prints for it, and return the symbol.

    A function in place of the sentence is called only when the book is written.
    """
    DESCRIPTIONS[symbol] = sentence
    return symbol


def description_of(symbol: object) -> str:
    """The sentence that `described` gave it, or ""."""
    sentence = DESCRIPTIONS.get(symbol, "")
    return sentence if isinstance(sentence, str) else sentence()


def made_for_caller(symbol: Made) -> Made:
    """Note as its origin the nearest line outside the calling module and the kernel."""
    frame = sys._getframe(1)
    inside = frame.f_globals.get("__name__"), "pacspec.logic.kernel"
    while frame.f_back is not None and frame.f_globals.get("__name__") in inside:
        frame = frame.f_back
    module = frame.f_globals.get("__name__", "")
    ORIGINS[symbol] = Origin(module, frame.f_code.co_filename, frame.f_lineno)
    return symbol
