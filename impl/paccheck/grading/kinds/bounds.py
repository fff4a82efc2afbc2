"""A formula for the sample size, marked by whether it is enough for the reference learner."""

import functools
import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from paccheck.bounds import growth
from paccheck.bounds.reading import read_formula
from paccheck.bounds.refutation import Refuter
from paccheck.bounds.verdicts import Sufficiency, judge, stated_bounds, tree_of
from paccheck.bounds.wording import hides_a_constant
from paccheck.errors import InputError, quoted
from paccheck.grading.kinds.keys import Keys
from paccheck.grading.kinds.marks import (
    BOUND_MET,
    FULL,
    NOTHING,
    Mark,
    Marker,
    lost,
    only_read,
    what_is_wrong,
)
from paccheck.text.mathematics import Written, quantities_in
from paccheck.text.mathematics.trees import Tree, number
from paccheck.text.wording import Line, Lines

KEYS = ("class", "polynomial", "within", "partial")


class _Demand(NamedTuple):
    """A limit on a formula's growth."""

    key: str
    wording: str
    """The limit in words, to follow "a formula that"."""
    outcome: str
    advice: str
    test: Callable[[Tree], growth.Finding]


_NOT_A_SAMPLE_SIZE = (
    r"(?i)[εδH]|eps(?:ilon)?|delta|\|[HC]\S*\||(?:the )?number of (?:hypothes|concept)\w+"
)
_IF_EXPONENTIAL = (
    "Count what the learner can get wrong, not all the points or all the concepts. "
    "If you do count concepts, the count belongs inside a logarithm."
)
_IF_LOOSE = (
    "Find the step of your derivation that gives most away, such as ln x ≤ x or a generous count, "
    "and tighten it."
)


def read(keys: Keys) -> Marker:
    problem = keys.problem()
    refuter, dimension = Refuter(problem), problem.concepts.dimension
    demands: list[_Demand] = []
    if keys.flag("polynomial"):
        test = functools.partial(growth.polynomial, dimension=dimension)
        wording, outcome = "is at most a polynomial", "sufficient, but not polynomial"
        demands.append(_Demand("polynomial", wording, outcome, _IF_EXPONENTIAL, test))
    if "within" in keys:
        factor = keys.amount("within")
        textbook = next((tree_of(each) for each in problem.bounds if each.name == "textbook"), None)
        if textbook is None:
            keys.refuse("within", f"needs a textbook bound, and {problem.name} has none")
        if factor < 1:
            keys.refuse("within", "is at least 1, or the textbook's own bound would miss it")
        test = functools.partial(
            growth.within, factor=factor, textbook=textbook, dimension=dimension
        )
        wording = f"is at most {number(factor)} times the textbook's"
        demands.append(_Demand("within", wording, "sufficient, but too large", _IF_LOOSE, test))
    partial = partial_share(keys)
    if "partial" in keys and not demands:
        keys.refuse("partial", "goes with `polynomial` or `within`")

    def mark(answer: Any) -> Mark:
        if (written := _read(answer)).is_rate:
            return only_a_rate(written)
        verdict = judge(str(answer), problem, refuter, natural_log=False)
        return _mark(verdict, demands, partial, refuter)

    letters = "ε and δ" if dimension else "n, ε and δ"
    asks = (
        f"Give a formula in {letters} for a number of examples that is enough to learn "
        f"{problem.name} with error at most ε and probability at least 1 − δ"
    )
    return Marker(
        mark,
        asks=", and that ".join([asks, *(x.wording for x in demands)]) + ".",
        notes=lambda: [("compared with", each) for each in stated_bounds(problem)],
    )


def withheld(keys: Keys) -> tuple[str, ...] | None:
    """A lecturer's own class has its bounds in its file."""
    return keys.naming_own_code("class") or None


def reader(keys: Keys) -> Marker:
    return Marker(lambda answer: only_read(_as_read(_read(answer))))


def only_a_rate(written: Written) -> Mark:
    """The mark for O(…) where a number of examples was asked for."""
    advice = "Keep the constants as you derive the bound, and give the result with them."
    wrong, read = f"{hides_a_constant(written.rate)}.", ("read as", _as_read(written))
    return lost("only a rate of growth", wrong, advice, shown=[read])


def as_sample_size(written: Written) -> Written:
    """The result, unless the answer gives it as another quantity, or as a number not reached."""
    is_parameter = re.fullmatch(_NOT_A_SAMPLE_SIZE, written.name)
    is_size = re.search(r"(?i)sample|example|bound|\bm\b", written.name)
    if is_parameter or (quantities_in(written.name) and not is_size):
        raise InputError(f"it gives {quoted(written.name)}, and a sample size is asked for")
    if written.relation == "<":
        raise InputError(f"it gives only a size below {quoted(written.readings[0])}")
    return written


def partial_share(keys: Keys) -> Fraction:
    """The key `partial`: the share of the points for an answer that is enough but too large."""
    if (partial := keys.amount("partial", 0)) > 1:
        keys.refuse("partial", "is a share of the points, from 0 to 1")
    return partial


def as_feedback(lines: Sequence[Line]) -> Lines:
    """A refutation's lines for a student: what is wrong comes first, with any note."""
    wrong = " ".join(text for label, text in lines if label in ("failure", "note"))
    read = [line for line in lines if line[0] == "read as"]
    rest = [line for line in lines if line[0] not in ("read as", "failure", "note")]
    return [*read, ("what is wrong", wrong), *rest]


def _read(answer: Any) -> Written:
    if type(answer) not in (str, int, Decimal):
        raise InputError("the answer is a formula in quotes, in the letters n, eps and delta")
    return as_sample_size(read_formula(str(answer)))


def _as_read(written: Written) -> str:
    usual = written.readings[0]
    return f"{written.rate}({usual})" if written.is_rate else str(usual)


def _mark(
    verdict: Sufficiency, demands: Sequence[_Demand], partial: Fraction, refuter: Refuter
) -> Mark:
    if verdict.word == "refuted":
        return Mark(NOTHING, "refuted", as_feedback(verdict.details))
    if verdict.word != "sufficient":
        return Mark(None, verdict.word, verdict.details)
    usual, *others = verdict.readings
    findings = [(demand, *demand.test(usual)) for demand in demands]
    lines = [(demand.key, grounds) for demand, _, grounds in findings]
    if all(met for _, met, _ in findings):
        formulas = [(BOUND_MET, each) for each in verdict.met]
        return Mark(FULL, "sufficient", [*verdict.details, *formulas, *lines])
    # The bound that it meets is a right answer, so only a full mark names it.
    read = verdict.details[0]
    if broken := [(demand, grounds) for demand, met, grounds in findings if met is False]:
        meeting = (x for x in others if all(each.test(x)[0] is not False for each in demands))
        if not any(not refuter.against(each) for each in meeting):
            demand, grounds = broken[0]
            wrong = f"Your formula is enough, but larger than the question allows: {grounds}."
            return Mark(partial, demand.outcome, [read, *what_is_wrong(wrong, demand.advice)])
        lines.append(("or else", "with other brackets it may meet the demands; add brackets"))
    return Mark(None, "sufficient, with its growth undecided", [read, *lines])
