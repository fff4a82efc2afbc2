"""What students may not have before the marks are out: keys, the lecturer's code, and answers."""

import contextlib
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from paccheck.errors import InputError
from paccheck.grading import kinds
from paccheck.grading.kinds.keys import Keys
from paccheck.grading.kinds.marks import BOUND_MET, Mark, Marker, only_read

WITHHELD = "withheld"
"""The key by which a handout says that a question has lost what marks it."""
ADAPTER = "adapter"
"""The one key whose file students may have, since it only says how their code is called."""
ANSWER_LABELS = ("expected", "model answer", BOUND_MET)
"""The labels of the detail lines that state a right answer."""

FilesOf = Callable[[Keys], Mapping[str, bytes]]
"""Gives the lecturer's files that some keys name, by their paths from the rubric."""


@dataclass(frozen=True)
class Withheld:
    """What students are given of a question whose marking needs a secret."""

    table: Mapping[str, Any]
    files: Mapping[str, bytes]
    reader: Marker
    """Says how an answer is read. It is made from `table` alone, so it knows no secret."""
    code: Collection[str] = ()
    """The paths of the lecturer's files that are kept back."""


def withheld_from(kind: str, keys: Keys, files_of: FilesOf) -> Withheld | None:
    """The question without its secrets, or None if it has none.

    A file of the lecturer's is always a secret. The kind's `withheld` may name other keys.
    """
    others = {key: value for key, value in keys.values.items() if key != ADAPTER}
    naming_files = {key for key in others if files_of(Keys({key: others[key]}, keys.folder))}
    secret: Collection[str] | None = getattr(_module(kind), "withheld", lambda keys: None)(keys)
    if secret is None:
        if not naming_files:
            return None
        secret = set(kinds.keys_of(kind)) - {"file"}
    dropped = {*secret, *naming_files}
    table = {key: value for key, value in keys.values.items() if key not in dropped}
    rest = Keys(table | {WITHHELD: True}, keys.folder)
    code = tuple(files_of(Keys(others, keys.folder)))
    return Withheld(rest.values, files_of(rest), reader_of(kind, rest), code)


def reader_of(kind: str, keys: Keys) -> Marker:
    """The kind's own reader, or one that repeats the answer if that cannot do with these keys."""
    if reader := getattr(_module(kind), "reader", None):
        with contextlib.suppress(InputError):
            marker: Marker = reader(keys)
            return marker
    if "file" in keys:
        return Marker(_found, keys.text("file").partition(":")[0])
    return Marker(_repeated)


def without_answers(mark: Mark) -> Mark:
    """A mark without the lines that state a right answer."""
    return replace(mark, details=[each for each in mark.details if each[0] not in ANSWER_LABELS])


def _module(kind: str) -> ModuleType:
    return import_module(f"{kinds.__name__}.{kinds.KINDS[kind]}")


def _found(file: Path) -> Mark:
    return only_read(f"the file {file.name}, which was not run")


def _repeated(answer: object) -> Mark:
    return only_read(_written(answer))


def _written(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{key} = {_written(each)}' for key, each in value.items())} }}"
    return f"[{', '.join(map(_written, value))}]" if isinstance(value, list) else str(value)
