"""The kinds of question. Each is a module with `KEYS`, and `read(keys)` to give a `Marker`.

They share `keys` (a question's table in the rubric), `marks`, `programs` (running a student's file)
and `assignments` (satisfying a Boolean formula).
"""

from importlib import import_module

from paccheck.grading.kinds.keys import Keys
from paccheck.grading.kinds.marks import Marker

KINDS = {
    "learner": "learners",
    "bound": "bounds",
    "number": "numbers",
    "conversion": "conversions",
    "reduction": "reductions",
    "function": "functions",
    "counterexample": "counterexamples",
    "shattered-set": "shattered",
    "choice": "choices",
    "manual": "manual",
    "value": "values",
}
"""What a rubric's `kind` may be, and the module that marks it."""


def keys_of(kind: str) -> tuple[str, ...]:
    """The keys that a question of this kind may have, beside those that all may."""
    return tuple(import_module(f"{__name__}.{KINDS[kind]}").KEYS)


def marker_of(kind: str, keys: Keys) -> Marker:
    """Raises `InputError`, naming the key, if the question has a mistake."""
    marker: Marker = import_module(f"{__name__}.{KINDS[kind]}").read(keys)
    return marker
