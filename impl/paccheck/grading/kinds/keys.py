"""One table of a rubric, read key by key. The message for a mistake names its key."""

from collections.abc import Collection, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING, Any, NoReturn

from paccheck.errors import InputError, naming, quoted
from paccheck.sandbox import is_name
from paccheck.text.numerals import read_decimal, read_probability

if TYPE_CHECKING:
    from paclearn import Problem
    from pacspec import Definition


@dataclass(frozen=True)
class Keys:
    """Values as TOML gives them, with `Decimal` for floats. A key with no default is required."""

    values: Mapping[str, Any]
    folder: Path = Path()
    """Where the rubric is: FILE.py:NAME is relative to it."""
    prefix: str = ""

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def refuse(self, key: str, why: str) -> NoReturn:
        raise InputError(f"`{self.prefix}{key}` {why}")

    def about(self, key: str) -> AbstractContextManager[None]:
        """Put this key's name in front of any `InputError` that the block raises."""
        return naming(f"`{self.prefix}{key}`")

    def text(self, key: str, default: str | None = None) -> str:
        return str(self._get(key, default, (str,), "text in quotes")).strip()

    def choice(self, key: str, choices: Collection[str], default: str | None = None) -> str:
        return self._among(key, self.text(key, default), choices)

    def choices(self, key: str, among: Collection[str], default: Collection[str]) -> list[str]:
        given = self._get(key, list(default), (list, str), 'a list such as ["a", "b"]')
        words = [given] if isinstance(given, str) else given
        return [self._among(key, str(each), among) for each in words]

    def flag(self, key: str, default: bool = False) -> bool:
        return bool(self._get(key, default, (bool,), "true or false"))

    def whole(self, key: str, default: int | None = None, *, least: int = 1, most: int) -> int:
        value = int(self._get(key, default, (int,), "a whole number"))
        if not least <= value <= most:
            self.refuse(key, f"is from {least:,} to {most:,}, not {quoted(value)}")
        return value

    def amount(self, key: str, default: int | None = None) -> Fraction:
        """A number that is not negative."""
        text = str(self._get(key, default, (int, Decimal), "a number"))
        with self.about(key):
            value = read_decimal(text)
        if value is None or value < 0:
            self.refuse(key, f"is a number of at least 0, not {quoted(text)}")
        return Fraction(value)

    def probability(self, key: str) -> Fraction:
        text = str(self._get(key, None, (int, Decimal, str), 'a number such as 0.05 or "1/20"'))
        return read_probability(f"`{self.prefix}{key}`", text)

    def table(self, key: str) -> "Keys":
        values = self._get(key, {}, (dict,), "a table such as { a = 1 }")
        return Keys(values, self.folder, f"{self.prefix}{key}.")

    def file(self, key: str = "file") -> tuple[str, str | None]:
        """FILE or FILE:NAME in a submission, as the file and the name."""
        file, _, name = self.text(key).partition(":")
        path = PurePosixPath(file)
        is_inside = not path.is_absolute() and ".." not in path.parts
        if not is_inside or path.suffix.lower() not in (".py", ".ipynb"):
            self.refuse(key, f"names a .py or .ipynb file in the submission, not {quoted(file)}")
        if name and not is_name(name):
            self.refuse(key, f"ends in {quoted(name)}, which is no name in Python")
        return str(path), name or None

    def naming_own_code(self, *keys: str) -> tuple[str, ...]:
        """Those of these keys whose value is FILE.py:NAME, in the lecturer's own code."""
        return tuple(key for key in keys if ".py:" in self.text(key, ""))

    def name(self, key: str, default: str | None = None) -> str:
        """A shipped name as it is, or FILE.py:NAME with the rubric's folder in front."""
        name = self.text(key, default)
        return str(self.folder / name) if self.naming_own_code(key) else name

    def problem(self) -> "Problem":
        from paccheck.problems import find_problem

        name = self.name("class")
        with self.about("class"):
            return find_problem(name)

    def dimension(self, problem: "Problem", *, most: int) -> int:
        """The key `n`, which may be left out if the class exists at only one n."""
        only = problem.concepts.dimension
        n = self.whole("n", only, most=most)
        if only not in (None, n):
            self.refuse("n", f"is {only} for {problem.name}, not {n}")
        return n

    def definition(self) -> "Definition":
        from paccheck.problems import find_definition

        name = self.name("definition", "final")
        with self.about("definition"):
            return find_definition(name)

    def _among(self, key: str, word: str, choices: Collection[str]) -> str:
        if word.lower() not in choices:
            self.refuse(key, f"is one of {', '.join(choices)}, not {quoted(word)}")
        return word.lower()

    def _get(self, key: str, default: object, kinds: tuple[type, ...], wanted: str) -> Any:
        value = self.values.get(key, default)
        if value is None:
            self.refuse(key, "is missing")
        if type(value) not in kinds:
            self.refuse(key, f"is {wanted}, not {quoted(value)}")
        return value
