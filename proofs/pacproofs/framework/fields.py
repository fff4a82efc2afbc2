"""How the sentence of a lemma with parameters names the arguments of one instance.

A field stands in «guillemets», and starts with the name of a parameter:

    «count», «learner.shape»        the argument or its attribute, in words
    «call.bound?drawn|given»        the first words if it is true, and otherwise the second
    «sign=1?at most|at least»       the same, by whether it is written so

All other text stays as it is, braces included. Nothing in a field is evaluated.
"""

import functools
import inspect
import re
from typing import Any

import sympy

from pacproofs.framework.book.names import in_words
from pacspec import Bound
from pacspec.logic import Term, show

_FIELD = re.compile(r"«(\w+)((?:\.\w+)*)(?:(?:=([^?«»]*))?\?([^|«»]*)\|([^«»]*))?»")
_TIMES_A_LETTER = re.compile(r"(?<=\d)·(?=[a-z]\b)")
_SIGNS = {"**": "^", "*": "·", " - ": " − ", "log(": "ln(", "epsilon": "ε", "delta": "δ"}
"""The textbook's signs for sympy's."""


def filled(sentence: str, call: functools.partial[Any] | None) -> str:
    """The sentence for this call of the lemma, or "" if an argument lacks a field's attribute."""
    if call is None or not _FIELD.search(sentence):
        return sentence
    given = inspect.signature(call.func).bind(*call.args, **call.keywords)
    given.apply_defaults()

    def fill(field: re.Match[str]) -> str:
        parameter, path, written, yes, no = field.groups()
        if parameter not in given.arguments:
            return field[0]
        value = functools.reduce(getattr, path.split(".")[1:], given.arguments[parameter])
        if yes is None:
            return _words_for(value)
        return str(yes if (value if written is None else _words_for(value) == written) else no)

    try:
        return _FIELD.sub(fill, sentence)
    except AttributeError:
        return ""


def _words_for(value: Any) -> str:
    """A term as a formula. Anything else by its own `str` if it has one, or else by its name."""
    if isinstance(value, Term):
        return _TIMES_A_LETTER.sub("", show(value))
    if isinstance(value, Bound | sympy.Expr):
        text = re.sub("|".join(map(re.escape, _SIGNS)), lambda x: _SIGNS[x[0]], str(value))
        return _TIMES_A_LETTER.sub("", text)
    has_words = "__str__" in {name for kind in type(value).__mro__[:-1] for name in vars(kind)}
    return str(value) if has_words or not hasattr(value, "name") else in_words(str(value.name))
