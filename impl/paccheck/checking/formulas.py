"""The formulas of `--samples`, `--advantage` and `--mistakes`, as parts of a definition."""

import functools
import inspect
import re
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from paccheck.errors import InputError, quoted
from pacspec import Definition
from pacspec.model.guarantees import Quantity

Formulas = Mapping[str, Quantity | None]
"""By the option's name: a formula's text, a number, a function, or None if it was not given."""

FLOAT_SLACK = 1 + Fraction(1, 10**12)
"""A learner computes its sample size from ε and δ in floats, which may come out this much high."""

_SIZE = re.compile(r"(?<![a-z])size(\s*\(\s*c\s*\))?(?![a-z])", re.IGNORECASE)


class Formula:
    """A formula's text, as a function that asks by name for the letters in it."""

    def __init__(self, option: str, text: str, letters: tuple[str, ...]) -> None:
        # Reading a formula needs a parser and interval arithmetic, which are slow to import.
        from paccheck.bounds.reading import readings
        from paccheck.text.mathematics.trees import DELTA, EPSILON, N

        self._option, self.text = option, text
        self._readings = functools.cache(lambda size: readings(_SIZE.sub(f"({size})", text)))
        try:
            usual, *others = self._readings(1)
        except InputError as failure:
            raise InputError(f"{option}: {failure}") from None
        if others:
            raise InputError(f"{option}: this may mean {usual} or {others[0]}; add brackets")
        names = {N: "n", EPSILON: "epsilon", DELTA: "delta"}
        used = {names[each] for each in usual.walk() if each in names}
        used |= {"size"} if _SIZE.search(text) else set()
        if unknown := used - set(letters):
            raise InputError(f"{option} is a formula in {', '.join(letters)}, not {min(unknown)}")
        self.__signature__ = inspect.Signature(
            [inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY) for name in sorted(used)]
        )

    def __call__(self, *, n: int = 1, size: int = 1, **rates: Fraction) -> Fraction:
        """Its value: exact if that is a short fraction, or else rounded up in the last place."""
        from paccheck.bounds.formulas import Parameters, enclose

        at = Parameters(n, rates.get("epsilon", Fraction(1)), rates.get("delta", Fraction(1)))
        if (span := enclose(self._readings(size)[0], at)) is None:
            where = str(at) if rates else f"n = {n}"
            raise UndefinedError(
                f"{self._option}: {quoted(self.text)} is undefined or too large at {where}"
            )
        low, high = span
        short = high.limit_denominator(10**12)
        return high * FLOAT_SLACK if rates else short if low <= short <= high else high


class UndefinedError(InputError):
    """A formula has no value here, or one too large to write down."""


def with_formula(definition: Definition, name: str, given: Quantity) -> Definition:
    """The definition with this limit on its "samples", or this value for one of its settings."""
    if name != "samples" and name not in definition.settings:
        raise InputError(f"the definition {definition.name} has no {name}, so drop --{name}")
    letters = ("n", "size", "epsilon", "delta") if name == "samples" else ("n",)
    quantity = given if callable(given) else Formula(name, str(given), letters)
    try:
        if name == "samples":
            return replace(definition, samples=quantity)
        return definition.given(**{name: quantity})
    except ValueError as failure:
        raise InputError(str(failure)) from None


def with_formulas(definition: Definition, formulas: Formulas) -> Definition:
    """The definition with each formula that is given. Every setting must then have a value."""
    for name, given in formulas.items():
        definition = definition if given is None else with_formula(definition, name, given)
    if missing := [name for name, value in definition.settings.items() if value is None]:
        raise InputError(f"the definition {definition.name} needs --{missing[0]} FORMULA")
    return definition


def texts_of(definition: Definition) -> dict[str, str | None]:
    """The limit on samples and each setting, as a file stores them: None for a Python function."""
    limit = {} if definition.samples is None else {"samples": definition.samples}
    return {
        name: each.text if isinstance(each, Formula) else None if callable(each) else str(each)
        for name, each in {**definition.settings, **limit}.items()
    }
