"""What `--class` and `--definition` name: one of ours, or the user's own as FILE.py:NAME."""

import runpy
from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar

from paccheck.errors import InputError, quoted, running
from paclearn import PROBLEMS, Problem
from pacspec import Definition
from pacspec.definitions import DEFINITIONS

Named = TypeVar("Named")


def find_problem(name: str) -> Problem:
    """The problem of that name."""
    return _find(name, PROBLEMS, Problem, "class")


def find_definition(name: str) -> Definition:
    """The definition of that name."""
    return _find(name, DEFINITIONS, Definition, "definition")


def _find(name: str, ours: Mapping[str, Named], kind: type[Named], noun: str) -> Named:
    """A file is the user's own code, and runs in this process."""
    if name.lower() in ours:
        return ours[name.lower()]
    file, _, variable = name.rpartition(":")
    if not file.endswith(".py"):
        raise InputError(
            f"there is no {noun} {quoted(name)}; choose {', '.join(ours)} or FILE.py:NAME"
        )
    if not Path(file).is_file():
        raise InputError(f"there is no file {file}")
    with running(file):
        found = runpy.run_path(file).get(variable)
    if not isinstance(found, kind):
        wanted = f"{kind.__module__.partition('.')[0]}.{kind.__name__}"
        raise InputError(f"{file} defines no {wanted} named {quoted(variable)}")
    return found
