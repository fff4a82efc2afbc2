"""The key of a `value` question: what counts as right, and what the feedback says of it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from paccheck.errors import InputError
from paccheck.grading.kinds.keys import Keys
from paccheck.text.mathematics import Tree, Written, read_mathematics
from paccheck.text.wording import Line

MOST_ALTERNATIVES = 10
LEAST_DIGITS = 3
"""The significant digits that a rounded decimal needs."""


@dataclass(frozen=True, kw_only=True)
class Key:
    """The right answers to a `value` question."""

    right: tuple[Tree, ...]
    """Any of these gets the points. The feedback compares a wrong answer with the first."""
    arguable: tuple[tuple[Tree, str], ...] = ()
    """Answers on which a person decides, each with the reason."""
    rate: str = ""
    """O, Θ or Ω, if only the rate of growth matters."""
    last_place: Fraction | None = None
    """If the lecturer wrote a decimal that may itself be rounded, the worth of its last digit."""
    takes_bounds: bool = True
    """Whether "at least x" and "at most x" answer the question, as they do for a sample size."""
    subject: str = ""
    """What is asked for, as in "the VC dimension of boxes"."""
    is_for_every_n: bool = False
    """Whether it was computed for a class that exists at every n, as a formula in n."""
    advice: str = ""
    evidence: Callable[[], Sequence[Line]] = tuple
    """Lines of feedback that show why the key is right, and how far that was checked."""


def written_key(keys: Keys, letters: Iterable[str]) -> Key:
    """The key that the rubric's `answer` gives."""
    given = keys.values["answer"]
    listed = given if isinstance(given, list) else [given]
    is_plain = all(type(each) in (str, int, Decimal) for each in listed)
    if not is_plain or not 1 <= len(listed) <= MOST_ALTERNATIVES:
        wanted = f"a number, a formula in quotes, or a list of up to {MOST_ALTERNATIVES} of those"
        keys.refuse("answer", f"is {wanted}")
    try:
        written = [read_mathematics(each, letters) for each in listed]
    except InputError as error:
        keys.refuse("answer", f"cannot be read, or has a letter that `letters` lacks: {error}")
    rates = {each.rate for each in written}
    if "Õ" in rates:
        keys.refuse("answer", "cannot be Õ(…): list the rates that are right, each as O(…)")
    if len(rates) > 1 and rates != {"O", "Θ"}:
        keys.refuse("answer", "mixes rates of growth with values, or upper with lower bounds")
    return Key(
        right=tuple(each.readings[0] for each in written),
        arguable=tuple(
            (other, f"it is right if the rubric's answer means {other}, and not {each.readings[0]}")
            for each in written
            for other in each.readings[1:]
        ),
        rate=written[0].rate,
        last_place=written[0].last_place if _may_be_rounded(written[0]) else None,
    )


def _may_be_rounded(written: Written) -> bool:
    return written.last_place != 1 and (written.digits or 0) >= LEAST_DIGITS
