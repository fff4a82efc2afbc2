"""The sentences for the symbols that a translation makes. Each says which code it stands for."""

from typing import Any

OUTSIDE_THE_CODE = "the call"
"""The place of a translation that is not inside any function."""

_ABBREVIATIONS = {
    "arbitrary": "A value that {code} leaves open, such as the order of a set. Nothing is known of"
    " it, so a theorem holds whatever it is.",
    "continued": "The set of the turns, counted from 0, after which the loop in {code} goes on.",
    "goes_on": "The loop in {code} goes on to another turn, when its variables have these values at"
    " the start of this one.",
    "is_repeat": "For a set in {code}, whether the entries at two places are equal.",
    "is_safe": "A part of {code} ends without an exception: a whole call, or one turn of a loop or"
    " of a comprehension.",
    "part": "A long expression in a value that {code} assigns.",
    "present": "The places of a collection in {code} that hold an element.",
    "rounded": "The exact value of an operation on floats in {code}, which Python may round.",
    "scores": "For each place of a collection in {code}, the number by which it is ranked: the"
    " smaller comes first.",
    "terms": "The terms of a sum in {code}, by their places.",
}


def code_at(place: str, frame: Any = None) -> str:
    """The function that is being translated, with the file and the line."""
    if place == OUTSIDE_THE_CODE:
        return "the translated Python code"
    if frame is None:
        return f"the Python code at {place}"
    name = frame.function.__qualname__
    name = getattr(frame.node, "name", "") if name == "<module>" else name
    return f"the Python function `{name}` ({place})" if name else code_at(place)


def of_abbreviation(name: str, code: str) -> str:
    """A name that a proof chose for itself is said only to stand for a part of that code."""
    usual = _ABBREVIATIONS.get(name)
    return usual.format(code=code) if usual else f"A name for one value or test in {code}."


def of_steps(place: str) -> str:
    """The sentence for the steps of the loop or the comprehension at this place."""
    return (
        f"For each turn of a loop in {code_at(place)}, an upper bound on the steps that it takes."
    )


def of_loop_variable(name: str, when: str, code: str, *, is_a_part: bool) -> str:
    """A variable with several parts, such as a list's length and entries, has a symbol for each."""
    value = f"the value of `{name}`" if name.isidentifier() else f"the number of {name}"
    subject = f"One part of {value}" if is_a_part else value[0].upper() + value[1:]
    return f"{subject} {when}, in the loop of {code}."
