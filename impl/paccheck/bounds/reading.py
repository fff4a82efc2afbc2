"""Reading a formula for the sample size, in n, ε and δ."""

from paccheck.errors import InputError
from paccheck.text.mathematics import Tree, Written, read_mathematics


def readings(text: str) -> list[Tree]:
    """Every plausible meaning of an option's or a rubric's formula, the usual one first.

    `log` is the natural logarithm.
    """
    written = read_mathematics(text, "nεδ", natural_log=True)
    if written.is_rate:
        raise InputError("O(…), Θ(…) and Ω(…) hide a constant, so they give no sample size")
    return list(written.readings)


def read_formula(text: str, *further: str, natural_log: bool = False) -> Written:
    """Read a claimed bound. It keeps |H| and further letters, unless it defines them."""
    given = {each: Tree(each) for each in ("|H|", *further)}
    return read_mathematics(text, "nεδ", given=given, natural_log=natural_log)
