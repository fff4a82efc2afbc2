"""A multiple-choice question. An option is named by its letter, its number or its text."""

import itertools
import re
from collections.abc import Collection
from dataclasses import dataclass
from decimal import Decimal
from string import ascii_lowercase
from typing import Any

from paccheck.errors import InputError, quoted
from paccheck.grading.kinds.keys import Keys
from paccheck.grading.kinds.marks import FULL, Mark, Marker, lost, only_read
from paccheck.text.mathematics.clauses import DENIAL
from paccheck.text.numerals import read_fraction, spelt_out

KEYS = ("options", "answer")

LONGEST_ANSWER = 2_000
"""Characters: room for every option's text and a reason."""

_TRUTHS = dict.fromkeys(("true", "t", "yes", "y"), True)
_TRUTHS |= dict.fromkeys(("false", "f", "no", "n"), False)
_SPELLINGS = {"varepsilon": "ε", "epsilon": "ε", "eps": "ε", "delta": "δ", "theta": "θ"}
_SPELLINGS |= {"omega": "ω", "infty": "∞", "leq": "≤", "geq": "≥", "cdot": "", "times": ""}
_SPELLINGS |= {"two": "2", "three": "3", "four": "4", "five": "5", "six": "6"}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")

_HYPHEN = re.compile(r"(?<=\w)-(?!log|sqrt|exp|eps|eta|delta|min|max)(?=[a-z]{3})")
"""A hyphen before a word, as in 3-CNF, where it cannot be a minus sign."""
_MARKUP = re.compile(r"\\(?:text\w*|math\w+|boxed|emph)\b|\\[()\[\],;! ]|[$`\"“”]|^\*+|\*+$")
_OPENING = re.compile(
    r"(?:(?:the |my )?(?:final |correct |right )?(?:answers?|ans)\b(?: is| are)? ?[:=]?"
    r"|i (?:choose|pick|think|would say)|it is|it's|(?:the statement|the claim|this) is|both|only) "
)
_LABEL = re.compile(
    r"(?P<word>(?:options?|choices?|number) ?|#)?(?P<open>[(\[{*]*+) ?"
    r"(?P<label>[a-z]|[0-9]{1,2})(?![\w'’]|\.[0-9])(?P<close> ?[)\]}.:*]++| - )? ?(?P<rest>.*)"
)
_REASON = re.compile(r"[,;:.!]? ?(?:[(-] ?)?\b(?:because|since|as|by)\b| is (?:correct|right)\b")
_SEPARATOR = re.compile(r" ?(?:,? and |[,;&+]) ?")
_HEDGE = re.compile(r"\b(?:or|maybe|perhaps|actually|wrong|incorrect)\b|\?")
_PREDICATE = re.compile(
    r"(?:is|are|was|does|do|can|could|would|will)(?:not|n't)?\b"
    r"(?! (?:the )?(?:correct|right|answer)\b)|(?:no|nope|false|never|.*\bnot)\W*$"
)
"""A remark that says something of an option, and may well rule it out."""
_TURN = re.compile(r"\b(?:or|so|hence|therefore|thus|well as|answer is|pick|choose)\b,?")
_NOUN = re.compile(r" (?:formulas?|formulae|functions?|class)\.?$")
"""A closing noun that adds nothing to an option, as in "3-CNF formulas"."""
_SUBJECT = re.compile(r"^(?:(?:it|this|they) (?:is|are|has|have) )?(?:(?:the|an?) )?")


@dataclass(frozen=True)
class _Options:
    texts: tuple[str, ...]

    def written(self, chosen: Collection[int]) -> str:
        named = (f"({ascii_lowercase[each]}) {self.texts[each]}" for each in sorted(chosen))
        return "; ".join(named) or "none of the options"

    def named_in(self, answer: Any) -> frozenset[int]:
        """The places of the options that an answer names. Raises `InputError` if it is unclear."""
        if len(str(answer)) > LONGEST_ANSWER:
            raise InputError(f"the answer is past the limit of {LONGEST_ANSWER:,} characters")
        if isinstance(answer, list):
            return frozenset().union(*map(self.named_in, answer))
        exact = [place for place, text in enumerate(self.texts) if text == str(answer).strip()]
        text = _plain(str(answer))
        if len(exact) == 1 and len(text) > 1:
            return frozenset(exact)
        shorter = _OPENING.sub("", text, count=1) if _OPENING.match(text) else text
        statement, *reason = _REASON.split(shorter, maxsplit=1)
        is_plain_reason = reason and not re.search(r"\b(?:actually|maybe|perhaps)\b|\?", reason[0])
        for each in (text, shorter):
            if (found := self._all_in(each)) is not None:
                return found
        found = self._all_in(statement) if is_plain_reason else None
        if found is not None and not self._ends_on_another(reason[0], found):
            return found
        raise InputError(f"{quoted(answer)} is not plainly an option's letter, number or text")

    def numbered(self, answer: Any) -> int | None:
        """The place that a bare whole number gives, if the options are counted from 1."""
        digits = _plain(str(answer)).strip("(). ")
        is_place = re.fullmatch("[0-9]{1,2}", digits) and 1 <= int(digits) <= len(self.texts)
        return int(digits) - 1 if is_place else None

    def _ends_on_another(self, remark: str, chosen: Collection[int]) -> bool:
        """Whether a reason ends as in "so c" or "or b"."""
        last = self._one(_TURN.split(remark)[-1].strip(), with_remark=False)
        return last is not None and last not in chosen

    def _all_in(self, text: str) -> frozenset[int] | None:
        if (one := self._one(text, with_remark=False)) is not None:
            return frozenset([one])
        if re.fullmatch(r"none(?: of (?:them|these|the above|the options))?\.?", text):
            return frozenset()
        if re.fullmatch(r"all(?: of (?:them|these|the above|the options))?\.?", text):
            return frozenset(range(len(self.texts)))
        for parts in (_SEPARATOR.split(text), re.split(r"[\s,]+(?:and )?", text)):
            places = [self._one(part, with_remark=False) for part in parts if part]
            if len(places) > 1 and None not in places:
                return frozenset(place for place in places if place is not None)
        letters = ascii_lowercase[: len(self.texts)]
        if len(text) > 1 and text == "".join(each for each in letters if each in text):
            return frozenset(map(letters.index, text))
        one = self._one(text, with_remark=True)
        return None if one is None else frozenset([one])

    def _one(self, text: str, *, with_remark: bool) -> int | None:
        """The one option that the text names. A remark after it must not point to another."""
        fitting, label = self._with_text(text), _LABEL.fullmatch(text)
        if label and (place := self._place(label)) is not None:
            if not label["rest"]:
                if label["label"].isalpha() and (label["word"] or label["open"] or label["close"]):
                    return place
                fitting |= {place}
            elif not fitting and place in self._with_text(label["rest"]):
                return place
            elif not fitting and with_remark and label["close"]:
                return place if self._is_remark(label["rest"], place) else None
        ordinal = re.fullmatch(r"(?:the )?([a-z]+)(?: (?:one|option|choice))?\.?", text)
        if not fitting and ordinal and ordinal[1] in _ORDINALS[: len(self.texts)]:
            is_plain = not any(ordinal[1] in _plain(each) for each in self.texts)
            return _ORDINALS.index(ordinal[1]) if is_plain else None
        verdict = re.fullmatch(r"(true|false|yes|no)(?:[,;:.!]| -) ?(.+)", text)
        if not fitting and with_remark and verdict:
            fitting = self._with_text(verdict[1])
            fitting = {each for each in fitting if self._is_remark(verdict[2], each)}
        if len(fitting) > 1:
            raise InputError(f"{quoted(text)} fits more than one option: {self.written(fitting)}")
        return next(iter(fitting), None)

    def _place(self, label: re.Match[str]) -> int | None:
        """Where some option is itself a number, a number is a place only as in "option 2"."""
        if label["label"].isalpha():
            place = ascii_lowercase.index(label["label"])
        elif label["word"] or all(read_fraction(_core(each)) is None for each in self.texts):
            place = int(label["label"]) - 1
        else:
            return None
        return place if 0 <= place < len(self.texts) else None

    def _with_text(self, text: str) -> set[int]:
        core = _core(text)
        value, truth = read_fraction(core), _TRUTHS.get(core)
        same = {
            place
            for place, option in enumerate(map(_core, self.texts))
            if option == core or (value is not None and read_fraction(option) == value)
        }
        if same or truth is None:
            return same or self._with_part(_NOUN.sub("", text))
        verdicts = (re.split("[,;:.]", _plain(each))[0] for each in self.texts)
        return {place for place, verdict in enumerate(verdicts) if _TRUTHS.get(verdict) is truth}

    def _with_part(self, text: str) -> set[int]:
        """The options that the text gives without "it is", or the words that all begin with.

        No other part is taken for the whole: "learnable" is a part of "not learnable".
        """
        options = [_plain(each) for each in self.texts]
        columns = zip(*(each.split()[:-1] for each in options), strict=False)
        shared = " ".join(x[0] for x in itertools.takewhile(lambda x: len(set(x)) == 1, columns))
        if re.search(DENIAL, shared) or not re.search("[a-z]{3}", text):
            return set()
        wanted = _core(_SUBJECT.sub("", text))
        return {
            place
            for place, option in enumerate(options)
            for part in (option, option.removeprefix(shared).strip())
            if _core(_NOUN.sub("", _SUBJECT.sub("", part))) == wanted
        }

    def _is_remark(self, remark: str, place: int) -> bool:
        labels = re.findall(r"(?:^|[\s(])([a-z]|[0-9]{1,2})\)|\b(?:and|option) ([a-z])\b", remark)
        letters = ascii_lowercase[: len(self.texts)].replace(ascii_lowercase[place], "")
        names_another = any(each.isdigit() or each in letters for each in map("".join, labels))
        quotes_another = self._with_text(remark) - {place} or any(
            re.search(rf"(?<!\w){re.escape(_plain(text))}(?!\w)", remark)
            for other, text in enumerate(self.texts)
            if other != place and _plain(text) not in _plain(self.texts[place])
        )
        is_doubtful = _HEDGE.search(remark) or _PREDICATE.match(remark)
        return not (
            names_another or quotes_another or is_doubtful or self._ends_on_another(remark, [place])
        )


def _plain(text: str) -> str:
    return " ".join(spelt_out(_MARKUP.sub(" ", text.strip())).split())


def _core(text: str) -> str:
    """What is left of an option's text without its spacing, hyphens, markup and full stop."""
    text = _HYPHEN.sub(" ", _plain(text))
    text = re.sub("[a-z]+", lambda word: _SPELLINGS.get(word[0], word[0]), text)
    text = re.sub(r"\^[({](\w+)[)}]", r"^\1", text.replace("**", "^"))
    text = re.sub(r"[\s\\{}*·×]", "", text.replace("<=", "≤").replace(">=", "≥")).rstrip(".")
    return re.sub(r"^\(([^()]*)\)$", r"\1", text)


def read(keys: Keys) -> Marker:
    options = _options(keys)
    if "answer" not in keys:
        keys.refuse("answer", "is missing")
    with keys.about("answer"):
        right = options.named_in(keys.values["answer"])
    is_several = isinstance(keys.values["answer"], list)
    if not is_several and len(right) != 1:
        keys.refuse("answer", 'is one option, or a list such as ["a", "c"] of all that are right')

    def mark(answer: Any) -> Mark:
        chosen = options.named_in(answer)
        reading = ("read as", options.written(chosen))
        if chosen == right:
            return Mark(FULL, "correct", [reading])
        if not is_several and len(chosen) > 1:
            raise InputError(f"one option is asked for, and this names {options.written(chosen)}")
        if {options.numbered(answer)} == right:
            raise InputError(f"{quoted(answer)} is one option's text and another's number")
        faults = [f"wrongly chosen: {options.written(chosen - right)}"] * bool(chosen - right)
        faults += [f"left out: {options.written(right - chosen)}"] * bool(right - chosen)
        wrong = ". ".join(faults) if is_several else f"the right option is {options.written(right)}"
        advice = "Test each option against the definition, on the smallest example you can find."
        outcome = "wrong options" if is_several else "wrong option"
        return lost(outcome, wrong, advice, shown=[reading])

    asks = "Choose every option that is right" if is_several else "Choose one option"
    return Marker(mark, asks=f"{asks}: {options.written(range(len(options.texts)))}.")


def withheld(keys: Keys) -> tuple[str, ...]:
    """The keys that a handout must drop."""
    return ("answer",)


def reader(keys: Keys) -> Marker:
    """A marker that has no key, and only says which options an answer names."""
    options = _options(keys)
    return Marker(
        lambda answer: only_read(options.written(options.named_in(answer))),
        asks=f"Choose from: {options.written(range(len(options.texts)))}.",
    )


def _options(keys: Keys) -> _Options:
    given = keys.values.get("options", ["true", "false"])
    is_list = isinstance(given, list) and 2 <= len(given) <= len(ascii_lowercase)
    if not is_list or any(type(each) not in (str, int, Decimal, bool) for each in given):
        keys.refuse("options", 'is a list of 2 to 26 texts or numbers, such as ["n", "2n"]')
    texts = [str(each).strip() for each in given]
    labelled = [
        re.fullmatch(rf"\(?{letter}[.):]\s+(.+)", text, re.IGNORECASE | re.DOTALL)
        for letter, text in zip(ascii_lowercase, texts, strict=False)
    ]
    if all(labelled):
        texts = [each[1] for each in labelled if each]
    if "" in texts or len(set(texts)) < len(texts):
        keys.refuse("options", "has an option that is blank, or that stands twice")
    return _Options(tuple(texts))
