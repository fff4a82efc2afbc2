"""What a reader sees in place of a name from the source code, and how namesakes are told apart."""

import functools
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from pacproofs.framework.theorems import symbols_behind
from pacspec.logic import Defined, Term, Variable, show
from pacspec.logic.origins import ORIGINS, description_of
from pacspec.logic.terms import Application, Symbol, free_variables
from pacspec.logic.vocabulary import EVENT, REGION, n, xs

Key = TypeVar("Key")

Traits = Sequence[Sequence[str]]
"""What may be said of a symbol, by kind of remark. The most telling kinds come first."""

_MAKERS_OF_WORKINGS = (
    "pacspec.logic.python.context",
    "pacspec.logic.python.loops",
    "pacproofs.programs.verification",
)
_MAKER_OF_THE_UNNAMED = "pacproofs.framework.shorthand"
_WORKINGS = {
    r"first_(.*)": r"\1 at the start",
    r"next_(.*)": r"\1 after a turn",
    "goes_on": "the loop goes on",
    "continued": "turns that go on",
    "is_safe": "raises no exception",
    "is_repeat": "repeats an earlier item",
}
_INITIALS = r"\b(pac|vc|dnf|cnf|erm|sq)\b"
_PEOPLE = r"\b(occam|hoeffding|chernoff|markov|sauer|kolmogorov|poisson|bernoulli|massart|python)"

_PLACE = re.compile(r"(?:`([^`]+)` \(|at )(\S+), (line \d+(?: of cell \d+)?)")
"""How the sentence of a working names its code: a function if it is known, a file and a line."""

LONGEST_TRAIT = 30
"""A longer part of a definition would not serve as a label."""


def is_working(symbol: Symbol) -> bool:
    """Whether the translation of some code made it, for a value on the way to a result."""
    return symbol in ORIGINS and ORIGINS[symbol].module in _MAKERS_OF_WORKINGS


def place_of(working: Symbol) -> list[str]:
    """The function that it was made for, or else the file, and then the line. Empty if unknown."""
    found = _PLACE.search(description_of(working))
    return [f"in {found[1] or found[2]}", found[3]] if found else []


def in_words(name: str) -> str:
    """`occam_bound` is the Occam bound."""
    spaced = re.sub(_INITIALS, lambda found: found[0].upper(), name.replace("_", " "))
    return re.sub(_PEOPLE, lambda found: found[0].capitalize(), spaced).strip() or name


def name_of(symbol: Symbol) -> str:
    for pattern, words in _WORKINGS.items() if is_working(symbol) else ():
        if found := re.fullmatch(pattern, symbol.name):
            return in_words(found.expand(words))
    if symbol in ORIGINS and ORIGINS[symbol].module == _MAKER_OF_THE_UNNAMED:
        return in_words(re.sub(r"^function(?=[₀-₉]+$)", "unnamed_formula", symbol.name))
    return in_words(symbol.name)


def title_of(lemma: str) -> str:
    """A lemma's name as a heading."""
    title, subject = in_words(lemma.partition("(")[0]), subject_of(lemma)
    return title[:1].upper() + title[1:] + (f" ({subject})" if subject else "")


def subject_of(lemma: str) -> str:
    """The arguments in a lemma's name, as far as they have short names themselves."""
    listed = lemma.removesuffix(")").partition("(")[2]
    arguments = [] if "(" in listed else listed.split(", ")
    about = dict.fromkeys(in_words(each) for each in arguments if 0 < len(each) <= LONGEST_TRAIT)
    return ", ".join(about)


def names_of(symbols: Sequence[Symbol]) -> dict[Symbol, str]:
    """A different name for each of these symbols."""
    names = {each: name_of(each) for each in symbols}
    if len(set(names.values())) == len(names):
        return names
    return told_apart({each: (name, traits_of(each)) for each, name in names.items()})


def told_apart(things: Mapping[Key, tuple[str, Traits]]) -> dict[Key, str]:
    """Each name, followed by what sets its bearer apart from the others of that name."""
    groups: dict[str, dict[Key, Traits]] = defaultdict(dict)
    for key, (name, traits) in things.items():
        groups[name][key] = traits
    return {
        key: f"{name} [{', '.join(remarks)}]" if remarks else name
        for name, group in groups.items()
        for key, remarks in _remarks(group).items()
    }


def _remarks(group: Mapping[Key, Traits]) -> dict[Key, list[str]]:
    """Split the group by its first kind of remark, and each part by the next. At last, number."""
    if len(group) == 1:
        return {key: [] for key in group}
    if not all(group.values()):
        return {key: [f"no. {number}"] for number, key in enumerate(group, 1)}
    shared = set.intersection(*(set(traits[0]) for traits in group.values()))
    parts: dict[str, dict[Key, Traits]] = defaultdict(dict)
    for key, (first, *others) in group.items():
        parts[next((each for each in first if each not in shared), "")][key] = others
    return {
        key: [remark, *more] if remark else more
        for remark, part in parts.items()
        for key, more in _remarks(part).items()
    }


@functools.cache
def traits_of(symbol: Symbol) -> Traits:
    """The symbols that it rests on, its formula in n, what it takes, and where it is made."""
    if is_working(symbol):
        return [[each] for each in place_of(symbol)]
    if not isinstance(symbol, Defined):
        return []
    formula = symbol.definition.formula
    behind = [x for x in symbols_behind(formula) if x is not symbol and not is_working(x)]
    counts = [f"by the {name_of(each)}" for each in behind if each.name.endswith("_bound")]
    sorts = {*symbol.arguments, symbol.result}
    sorts |= {each.result for each in sorts if each.result}
    kinds = [f"of {noun}" for sort, noun in ((EVENT, "events"), (REGION, "sets")) if sort in sorts]
    if symbol.code or any(getattr(each, "code", ()) for each in behind):
        takes_a_sample = any(each is xs for each in free_variables(formula))
        return [counts or ["on a given sample"] * takes_a_sample, _in_n(*behind)]
    module = ORIGINS[symbol].module.rpartition(".")[2] if symbol in ORIGINS else ""
    return [kinds, [f"for {in_words(module)}"], _in_n(symbol)]


def _in_n(*symbols: Symbol) -> list[str]:
    definitions = (each.definition.formula for each in symbols if isinstance(each, Defined))
    texts = (show(part) for each in definitions for part in _parts_in_n(each))
    return [f"with {each}" for each in texts if len(each) <= LONGEST_TRAIT]


def _parts_in_n(term: Term) -> Iterator[Term]:
    """The largest parts that depend on no letter but n."""
    is_number = term.sort.result is None and not isinstance(term, Variable)
    if is_number and all(each is n for each in free_variables(term)):
        yield term
    elif isinstance(term, Application):
        for argument in term.arguments:
            yield from _parts_in_n(argument)
