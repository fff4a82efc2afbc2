"""What `--class` names: one of our problems, or the user's own as FILE.py:NAME."""

import runpy
from pathlib import Path

from paccheck.errors import InputError, quoted, running
from paclearn import PROBLEMS, Problem


def find_problem(name: str) -> Problem:
    """The problem of that name. A file is the user's own code, and runs in this process."""
    if name.lower() in PROBLEMS:
        known: Problem = PROBLEMS[name.lower()]
        return known
    file, _, variable = name.rpartition(":")
    if not file.endswith(".py"):
        raise InputError(
            f"there is no class {quoted(name)}; choose {', '.join(PROBLEMS)} or FILE.py:NAME"
        )
    if not Path(file).is_file():
        raise InputError(f"there is no file {file}")
    with running(file):
        found = runpy.run_path(file).get(variable)
    if not isinstance(found, Problem):
        raise InputError(f"{file} defines no paclearn.Problem named {quoted(variable)}")
    return found
