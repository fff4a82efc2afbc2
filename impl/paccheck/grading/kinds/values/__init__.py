"""A number, or a formula in the lecturer's letters, marked by what it means."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from paccheck.errors import InputError
from paccheck.grading.kinds.keys import Keys
from paccheck.grading.kinds.marks import FULL, Mark, Marker, lost, only_read
from paccheck.grading.kinds.values.equality import (
    Difference,
    Evaluator,
    compare,
    is_shown_equal,
    write_apart,
    write_span,
)
from paccheck.grading.kinds.values.keys import LEAST_DIGITS, Key, written_key
from paccheck.grading.kinds.values.letters import (
    USUAL,
    WHOLE,
    Letters,
    Values,
    read_letters,
    trials,
    write_values,
)
from paccheck.grading.kinds.values.quantities import computed_key
from paccheck.grading.kinds.values.rates import compare_rates
from paccheck.text.mathematics import (
    INFINITY,
    Tree,
    Written,
    number,
    quantities_in,
    read_mathematics,
)
from paccheck.text.wording import counted

KEYS = ("answer", "letters", "tolerance", "quantity", "class", "n", "m")

ROUGH, SLIP = Fraction(1, 20), Fraction(1, 200)
"""Relative errors that rounding may explain: in a short decimal, and in a formula's constants."""

LARGEST_DIMENSION = 20
"""A larger whole number on a sheet is likely a sample size, for which "at least" is usual."""

_NOTHING = Fraction(0)
_ASKS_FOR_A_BOUND = r"(?i)\bbound|\blemma|how many (?:examples|samples|mistakes)"
_ASKS_FOR_A_MARGIN = r"(?i)\bwithin (?:ε|\W*eps)|half-width|margin of error|error bar|±"


@dataclass(frozen=True)
class _Value:
    key: Key
    letters: Letters
    given: Mapping[str, Tree]
    """Letters whose values the question fixes."""
    tolerance: Fraction | None
    trials: Sequence[Values]
    wording: str
    """The question as the student saw it. It tells which answers need a person."""

    def mark(self, answer: Any) -> Mark:
        written = _read(answer, self.letters, self.given, self.wording)
        mark = self._best(written)
        if mark.share is not None and (doubt := self._doubt(written, mark)):
            return Mark(None, "undecided", [mark.details[0], ("because", doubt)])
        return mark

    def _doubt(self, written: Written, mark: Mark) -> str | None:
        """Why the mark for the result may not be the mark for the whole answer."""
        asked = quantities_in(f"{self.key.subject} {self.wording}")
        named = quantities_in(written.name)
        if asked and named and not asked & named:
            return f"it gives {min(named)}, and the question asks for {min(asked)}"
        if self.key.rate and written.as_rate and self._best(written.as_rate).share != mark.share:
            return "its formula and the rate that it gives for it would be marked differently"
        tree = written.readings[0]
        if mark.share == FULL:
            if written.name in tree.letters and not self.key.rate:
                return f"it has {written.name} on both sides"
            is_count = re.search(r"(?i)\bnumber of", written.name) and not named
            if asked and is_count and not re.search(r"(?i)how many|number of", self.wording):
                return f"it counts something, and the question asks for {min(asked)}"
            is_bound = written.relation in tuple("≥>≤<") or written.name.lower().endswith("bound")
            if is_bound and not self._takes_bound(written, asked | named):
                return "it gives the right value, but only as a bound"
            return None
        for other in written.others:
            if self._best(other).share == FULL:
                return (
                    f"it ends on another value, but also gives the right one, {other.readings[0]}"
                )
        for meant, how in _slips(written):
            if self._best(meant).share == FULL:
                return f"it is right {how}"
        return None

    def _takes_bound(self, written: Written, quantities: set[str]) -> bool:
        """Whether "at least x" or "at most x" is an answer, as it is for a sample size."""
        tree = written.readings[0]
        is_whole = tree.kind == "number" and tree.value.denominator == 1
        if written.rate or self.key.rate:
            return True
        if not self.key.takes_bounds or (is_whole and written.relation in ("<", ">")):
            return False
        is_exact = not tree.letters & {"ε", "δ"} and (quantities or is_whole)
        if not is_exact or re.search(_ASKS_FOR_A_BOUND, self.wording):
            return True
        return is_whole and tree.value > LARGEST_DIMENSION

    def _best(self, written: Written) -> Mark:
        """The best mark that any reading earns. A wrong answer is explained by its usual one."""
        marks, evaluate = [], Evaluator()
        for reading in written.readings:
            mark = self._mark_reading(reading, written, evaluate)
            details = [("read as", _write(reading, written.rate)), *mark.details]
            marks.append(replace(mark, details=[*details, *self.key.evidence()]))
            if mark.share == FULL:
                return marks[-1]
        return next((each for each in marks if each.share is None), marks[0])

    def _mark_reading(self, tree: Tree, written: Written, evaluate: Evaluator) -> Mark:
        if written.rate and not self.key.rate:
            why = "This is a rate of growth, and the question asks for the value itself."
            return lost("only a rate of growth", why, "Keep the constants and the lower terms.")
        if written.rate and (written.rate == "Õ" or {written.rate, self.key.rate} == {"O", "Ω"}):
            return _to_a_person(f"it is {written.rate}(…), and the key is {self.key.rate}(…)")
        marks = [self._against(tree, each, written, evaluate) for each in self.key.right]
        if right := next((each for each in marks if each.share == FULL), None):
            return right
        for other, reason in self.key.arguable:
            if self._against(tree, other, written, evaluate).share == FULL:
                return _to_a_person(reason)
        return next((each for each in marks if each.share is None), marks[0])

    def _against(self, tree: Tree, key: Tree, written: Written, evaluate: Evaluator) -> Mark:
        if INFINITY in (tree, key):
            if tree == key:
                return _right("equal", "it is the right answer")
            return self._differs(f"You give {tree}, and the right answer is {key}.")
        if self.key.rate:
            return self._by_rate(tree, key, evaluate)
        if "ε" in key.letters and (tree.kind == "ceil") != (key.kind == "ceil"):
            # A sample size means the same whether or not its formula says to round it up.
            bare = [each.parts[0] if each.kind == "ceil" else each for each in (tree, key)]
            if (mark := self._against(bare[0], bare[1], written, evaluate)).share == FULL:
                return replace(mark, details=[*mark.details, ("ignored", "the rounding up")])
        found = compare(tree, key, self.trials, self.tolerance or _NOTHING, evaluate)
        if found is None:
            return _to_a_person("its value could not be computed, or is not defined")
        if isinstance(found, Difference):
            return self._unequal(tree, key, found, written, evaluate)
        is_exact = not self.tolerance or isinstance(
            compare(tree, key, self.trials, _NOTHING, evaluate), int
        )
        if tree == key:
            return _right("equal", "it is the right answer")
        if is_exact and is_shown_equal(tree, key, self.letters):
            return _right("equal", "it was shown equal to the right answer")
        closeness = "to 30 digits" if is_exact else f"within {float(self.tolerance or 0) * 100:g}%"
        where = f" at the {counted(found, 'point')} tried" if self.letters else ""
        if not is_exact and not where:
            return _right("within the tolerance", f"it is {closeness} of the right answer")
        how = f"it agrees with the right answer {closeness}{where}, and was not shown equal"
        return _right("agrees where tried", how)

    def _unequal(
        self, tree: Tree, key: Tree, found: Difference, written: Written, evaluate: Evaluator
    ) -> Mark:
        given, wanted = write_apart(found.given, found.wanted)
        if tree.is_constant and key.is_constant:
            near = self._rounded(found, written) if self.tolerance is None else None
            return near or self._differs(f"You give {given}, and the right answer is {wanted}.")
        has_decimals = any(each.value.denominator > 1 for each in (tree - key).walk())
        is_close = has_decimals and self.tolerance is None
        if is_close and isinstance(compare(tree, key, self.trials, SLIP, evaluate), int):
            return _to_a_person("it is very close wherever tried, so a constant may be rounded")
        used = {name: x for name, x in found.values.items() if name in (tree - key).letters}
        return self._differs(
            f"At {write_values(used)} your answer is {given}, and the right one is {wanted}."
        )

    def _rounded(self, found: Difference, written: Written) -> Mark | None:
        """The mark for a number that misses the key only by rounding."""
        given, wanted = found.given[0], found.wanted[0]
        gap, unit = abs(given - wanted), written.last_place
        is_long = (written.digits or 0) >= LEAST_DIGITS
        value = write_span(found.wanted, max(6, (written.digits or 0) + 2))
        if unit and gap <= unit / 2 and is_long:
            return _right("correctly rounded", f"it is the right answer, {value}, rounded")
        if unit and gap < unit and gap <= abs(wanted) * ROUGH:
            how = "the wrong way" if gap > unit / 2 else f"to fewer than {LEAST_DIGITS} digits"
            return _to_a_person(f"it is the right answer, {value}, rounded {how}")
        if self.key.last_place and gap <= self.key.last_place / 2:
            return _to_a_person(f"it rounds to the rubric's answer, {value}, which may be rounded")
        if wanted.denominator == 1 and math.ceil(given) == wanted and gap <= abs(wanted) * ROUGH:
            return _to_a_person(f"it is the right answer, {value}, only when it is rounded up")
        if given - wanted == {">": -1, "<": 1}.get(written.relation):
            return _to_a_person(f"it gives the right answer, {value}, only as a strict bound")
        return None

    def _by_rate(self, tree: Tree, key: Tree, evaluate: Evaluator) -> Mark:
        found = compare_rates(tree, key, self.letters, evaluate)
        if isinstance(found, str):
            advice = "Keep the term that grows fastest in each letter, with its logarithms."
            return lost("another rate of growth", found, advice)
        if found != 0 and is_shown_equal(tree, key, self.letters):
            return _right("equal", "it was shown equal to the right rate")
        if found is None or (found == 0 and not tree.is_constant):
            return _to_a_person("we cannot tell whether it grows at the right rate")
        how = "its ratio to the right rate settles wherever it was followed, which is no proof"
        return _right("agrees where tried", how)

    def _differs(self, why: str) -> Mark:
        usual = (
            "Work out a small case by hand. Then find your first step that is wrong in that case."
        )
        if not self.letters:
            usual = "Write down the formula first, then check each number that you put into it."
        return lost("another value", why, self.key.advice or usual)


def _right(outcome: str, how: str) -> Mark:
    return Mark(FULL, "correct" if outcome == "equal" else outcome, [("checked", how)])


def _to_a_person(reason: str) -> Mark:
    return Mark(None, "undecided", [("because", reason)])


def _read(answer: Any, letters: Letters, given: Mapping[str, Tree], wording: str) -> Written:
    if isinstance(answer, bool | list | dict):
        raise InputError('the answer is one number, or one formula in quotes such as "2n + 1"')
    if isinstance(answer, str) and re.search(_ASKS_FOR_A_MARGIN, wording):
        answer = re.sub(r"(^\W?|[=≈] ?)(?:±|\+/?-|\\pm)(?= ?[\d.])", r"\1", answer, count=1)
    return read_mathematics(answer, letters, given=given)


def _slips(written: Written) -> Iterator[tuple[Written, str]]:
    """What else the writer may have meant by the result, each with the condition."""
    tree, place = written.readings[0], written.last_place
    if written.relation in ("<", ">") and not tree.is_constant and not written.rate:
        step = number(1 if written.relation == ">" else -1)
        yield Written((tree + step,)), "only as a strict bound"
    if place and place < 1 <= tree.value:
        share = replace(written, readings=(number(tree.value / 100),), last_place=place / 100)
        yield share, "if it is a percentage"
        if place == Fraction(1, 1000):
            yield Written((number(tree.value * 1000),)), "if its point separates thousands"


def _write(tree: Tree, rate: str) -> str:
    return f"{rate}({tree})" if rate else str(tree)


def read(keys: Keys) -> Marker:
    if "answer" not in keys and "quantity" not in keys:
        keys.refuse("answer", "or `quantity` is needed")
    declared = read_letters(keys) if "letters" in keys else None
    if "quantity" in keys:
        key, letters, given = _of_quantity(keys, declared)
    else:
        for name in ("class", "n", "m"):
            if name in keys:
                keys.refuse(name, "goes with `quantity`")
        key, given = written_key(keys, USUAL if declared is None else declared), {}
        used = frozenset().union(*(each.letters for each in key.right))
        letters = declared or {name: each for name, each in USUAL.items() if name in used}
    tolerance = keys.amount("tolerance") if "tolerance" in keys else None
    if tolerance is not None and (tolerance >= 1 or key.rate):
        keys.refuse("tolerance", "is a share below 1, such as 0.01, and does not go with O(…)")
    tried = trials(letters)
    for tree in key.right:
        if tree != INFINITY and compare(tree, tree, tried, _NOTHING, Evaluator()) is None:
            keys.refuse("answer", f"has no value that we can compute: {tree}")
    subject = key.subject or ("the rate of growth" if key.rate else "the value")
    asks = f"Give {subject}{', as a formula in ' * bool(letters)}{', '.join(letters)}."
    return Marker(
        _Value(key, letters, given, tolerance, tried, keys.text("text", "")).mark, asks=asks
    )


def _of_quantity(keys: Keys, declared: Letters | None) -> tuple[Key, Letters, dict[str, Tree]]:
    """`letters` may give n another name, such as d."""
    if len(declared or ()) > 1:
        keys.refuse("letters", "has one letter beside `quantity`: the sheet's name for n")
    name, values = next(iter((declared or {"n": WHOLE}).items()))
    written = written_key(keys, [name]) if "answer" in keys else None
    key = computed_key(keys, written and _with(written, name, Tree("n")))
    fixed = {each: number(keys.values[each]) for each in ("n", "m") if each in keys}
    if "n" in keys:
        fixed[name] = fixed["n"]
        key = _with(key, "n", fixed["n"])
    return _with(key, "n", Tree(name)), {name: values} if key.is_for_every_n else {}, fixed


def _with(key: Key, letter: str, formula: Tree) -> Key:
    change = {letter: formula}
    return replace(
        key,
        right=tuple(each.substituted(change) for each in key.right),
        arguable=tuple((each.substituted(change), reason) for each, reason in key.arguable),
    )


def withheld(keys: Keys) -> tuple[str, ...]:
    """The keys that a handout must drop. From a class, our own code would compute the answer."""
    return tuple(each for each in ("answer", "quantity", "class") if each in keys)


def reader(keys: Keys) -> Marker:
    """A marker that has no key, and only says how an answer is read."""
    given = {each: number(keys.whole(each, most=10**6)) for each in ("n", "m") if each in keys}
    letters = read_letters(keys) if "letters" in keys else USUAL
    free = {name: each for name, each in letters.items() if name not in given}

    def mark(answer: Any) -> Mark:
        written = _read(answer, free, given, keys.text("text", ""))
        readings = ", or else ".join(_write(each, written.rate) for each in written.readings)
        return only_read(readings)

    return Marker(mark, asks="Give a number or a formula.")
