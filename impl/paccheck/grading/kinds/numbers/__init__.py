"""A sample size as a number: that of a named bound, or any that is valid."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Any

from paccheck.bounds import lower_bounds
from paccheck.bounds.formulas import Parameters, rounded_down
from paccheck.bounds.refutation import Refuter, explain
from paccheck.bounds.verdicts import least_proved
from paccheck.bounds.wording import count_text, examples_text, how_to_derive
from paccheck.errors import InputError, quoted, running
from paccheck.grading.kinds.bounds import as_feedback, as_sample_size, only_a_rate, partial_share
from paccheck.grading.kinds.keys import Keys
from paccheck.grading.kinds.marks import FULL, NOTHING, Mark, Marker, only_read, what_is_wrong
from paccheck.grading.kinds.numbers.named_bounds import Given, NamedBound, bounds_by_name
from paccheck.known_bounds import Dimension, dimension_of, known_bounds
from paccheck.text.mathematics import Written, enclose_at, read_mathematics
from paccheck.text.mathematics.trees import number
from paccheck.text.wording import Lines
from paclearn import Problem
from pacspec import Bound, occam_bound
from pacspec.binomial_bounds import BinomialBound
from pacspec.bounds import vc_bound
from pacspec.model.numbers import decimal_text

KEYS = ("class", "n", "hypotheses", "dimension", "epsilon", "delta", "bound", "within", "partial")

PLACES = 30
"""An expression's value is rounded to so many decimal places, so that ln(e³) is 3."""


@dataclass(frozen=True)
class _Subject:
    """What is learnt: a class, or any class of a given size or VC dimension."""

    words: str
    n: int
    bounds: list[Bound]
    refute: Callable[[int, Parameters], Lines | None]
    problem: Problem | None = None


def read(keys: Keys) -> Marker:
    subject = _subject(keys)
    parameters = Parameters(subject.n, keys.probability("epsilon"), keys.probability("delta"))
    if "partial" in keys and "within" not in keys:
        keys.refuse("partial", "goes with `within`")
    epsilon, delta = map(rounded_down, parameters[1:])
    goal = f"{subject.words}, with ε = {epsilon} and δ = {delta}"
    if "bound" in keys:
        if "within" in keys:
            keys.refuse("within", "does not go with `bound`, which asks for one number")
        named = bounds_by_name(subject.bounds)
        name = keys.choice("bound", named)
        other_counts = subject.problem.other_counts if subject.problem else ()
        with keys.about("bound"), running("the bound"):
            question = NamedBound(named[name], parameters, other_counts)
        asks = f"How many examples does {question.title} ask for, for {goal}?"
        return Marker(partial(_mark, question.mark), asks=asks)
    exact = next((each for each in subject.bounds if isinstance(each, BinomialBound)), None)
    with keys.about("class"), running("the bound"):
        least = least_proved([x for x in subject.bounds if x is not exact], parameters, exact)
    if least is None:
        keys.refuse("class", f"has no bound that can be computed at {parameters}")
    factor = keys.amount("within") if "within" in keys else None
    if factor is not None and factor < 1:
        keys.refuse("within", "is at least 1, or no size that is proved enough would meet it")
    valid = _AnyValid(subject, parameters, *least, factor, partial_share(keys))
    limit = f", and at most {number(factor)} times what the best bound asks for" if factor else ""
    asks = f"Give a number of examples that is enough for {goal}{limit}."
    return Marker(partial(_mark, valid.mark), asks=asks)


def withheld(keys: Keys) -> tuple[str, ...] | None:
    """Any mark before the deadline would let a student find the number by guessing."""
    return tuple(key for key in KEYS if key in keys)


def reader(keys: Keys) -> Marker:
    def mark(answer: Any) -> Mark:
        if (written := _read(answer)).is_rate:
            return Mark(None, "read", only_a_rate(written).details[:1])
        return only_read(_values(written)[0].text)

    return Marker(mark)


def _subject(keys: Keys) -> _Subject:
    if sum(key in keys for key in ("class", "hypotheses", "dimension")) != 1:
        keys.refuse("class", "or `hypotheses` or `dimension` is needed, and only one of them")
    if "class" not in keys and "n" in keys:
        keys.refuse("n", "goes with `class`; `hypotheses` or `dimension` needs no n")
    if "hypotheses" in keys:
        count = keys.whole("hypotheses", most=10**100)
        words = f"any class of {count:,} hypothes{'i' if count == 1 else 'e'}s"
        refute = partial(lower_bounds.against_count, hypotheses=count)
        return _Subject(words, 1, [occam_bound(count)], refute)
    if "dimension" in keys:
        d = keys.whole("dimension", most=10**12)
        refute = partial(lower_bounds.against_number, dimension=Dimension(d))
        return _Subject(f"any class of VC dimension {d:,}", 1, [vc_bound(d)], refute)
    problem = keys.problem()
    refuter, n = Refuter(problem), keys.dimension(problem, most=10**12)
    with keys.about("class"), running("the bound"):
        bounds, dimension = known_bounds(problem, n), dimension_of(problem, n)
    if not bounds:
        keys.refuse("class", "has no bound: give its problem `bounds`")

    def by_running(m: int, parameters: Parameters) -> Lines | None:
        with running("the reference learner"):
            if hard := refuter.of_number(m, parameters):
                return explain(hard)
        return lower_bounds.against_number(m, parameters, dimension) if dimension else None

    words = problem.name if problem.concepts.dimension else f"{problem.name} at n = {n:,}"
    return _Subject(words, n, bounds, by_running, problem)


def _read(answer: Any) -> Written:
    if type(answer) not in (int, Decimal, str):
        raise InputError(f"{quoted(answer)} is not one number, such as 250 or 2.5e3")
    return as_sample_size(read_mathematics(answer))


def _values(written: Written) -> list[Given]:
    """The value of each reading, the usual one first."""
    values = []
    for tree in written.readings:
        if (span := enclose_at(tree, {})) is None:
            raise InputError(f"{quoted(tree)} has no value that we can compute")
        value = span[0] if span[0] == span[1] else round(span[1], PLACES)
        decimal = "-" * (value < 0) + decimal_text(abs(value), digits=8)
        text = str(tree) if tree.kind == "number" else f"{tree} = {decimal}"
        values.append(Given(value, text, written.last_place))
    return values


def _mark(mark: Callable[[Given], Mark], answer: Any) -> Mark:
    """Mark the usual reading. If another would do better, a person decides."""
    if (written := _read(answer)).is_rate:
        return only_a_rate(written)
    usual, *others = _values(written)
    if isinstance(answer, str) and written.last_place == Fraction(1, 1000):
        thousands = 1000 * usual.value  # Much of Europe writes 1199 as 1.199.
        others += [Given(thousands, str(thousands), Fraction(1))] * (1 <= usual.value < 1000)
    rounded = (x for x in written.others if not x.name and x.last_place == 1)
    others += [_values(each)[0] for each in rounded]  # As in `176 ≈ 180`.
    found = mark(usual)
    if found.share != FULL and written.relation == ">" and usual.value.denominator == 1:
        above = mark(Given(usual.value + 1, f"more than {usual.text}, so {usual.value + 1}", None))
        found = found if above.share == NOTHING else above
    for other in others if found.share not in (FULL, None) else ():
        if mark(other).share != found.share:
            doubt = f"it may also mean {other.text}, which is marked differently"
            return Mark(None, "it can be read in two ways", [found.details[0], ("because", doubt)])
    return found


@dataclass(frozen=True)
class _AnyValid:
    """A question to which any size is right that is enough, and perhaps not too large."""

    subject: _Subject
    parameters: Parameters
    least: int
    backing: str
    factor: Fraction | None
    partial: Fraction

    def mark(self, given: Given) -> Mark:
        m = max(0, math.ceil(given.value))
        is_plain = given.text == str(m)
        read = ("read as", examples_text(m) if is_plain else f"{given.text}, so {examples_text(m)}")
        expected = ("expected", f"{self.least} or more, by {self.backing}")
        if m < self.least:
            if lines := self.subject.refute(m, self.parameters):
                feedback = as_feedback([read, *lines, ("try next", how_to_derive())])
                return Mark(NOTHING, "refuted", [*feedback, expected])
            because = ("because", "it is neither proved nor refuted")
            return Mark(None, "undecided", [read, because, expected])
        if self.factor is None or m <= (most := math.floor(self.factor * self.least)):
            return Mark(FULL, "sufficient", [read, expected])
        wrong = (
            f"{count_text(m)} examples are enough, but that is more than {number(self.factor)} "
            "times what the best bound asks for, which is the question's limit."
        )
        advice = "Work out each bound that applies to this class, and take the least."
        expected = ("expected", f"from {self.least}, by {self.backing}, to {most}")
        details = [read, *what_is_wrong(wrong, advice), expected]
        return Mark(self.partial, "sufficient, but too large", details)
