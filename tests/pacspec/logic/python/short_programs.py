"""Short programs that stand below definitions of their own. `;` ends a line."""

from against_cpython import USUAL_INPUTS, short_program, verdicts

IMPORTS = """\
import abc
from dataclasses import InitVar, dataclass, field
from typing import NamedTuple

frozen = dataclass(frozen=True)
"""


def kinds_below(folder, above, body):
    text = IMPORTS + above.replace(";", "\n") + "\n" + short_program(body)
    return {each.kind for each in verdicts(folder / "below.py", text, USUAL_INPUTS)}
