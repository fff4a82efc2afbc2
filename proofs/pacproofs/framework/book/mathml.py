"""A term as mathematics: fractions, powers, sums and subscripts, with the needed brackets."""

from __future__ import annotations

import functools
import itertools
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from string import Formatter
from typing import NamedTuple

from pacproofs.framework.book import markup
from pacproofs.framework.book.markup import BREAK, bracketed, element, sign, token, words
from pacproofs.framework.book.names import name_of
from pacproofs.framework.book.phrases import Phrase, phrase_of
from pacproofs.framework.book.statements import is_bit, key_of
from pacspec.logic import BOOL, INT, REAL, Defined, Term, Variable, pac
from pacspec.logic.axioms import exp, ln, probability
from pacspec.logic.binomials import binomial
from pacspec.logic.expressions import power, sqrt
from pacspec.logic.notation import letter, symbols_in
from pacspec.logic.terms import (
    Application,
    Constant,
    Quantifier,
    Symbol,
    free_variables,
    substitute,
)
from pacspec.logic.vocabulary import INDICES, POINT, POINTS, REGIONS

# How tightly each form binds, loosest first.
LOOSE, ARROW, OR, AND, RELATION, SET, SUM, QUOTIENT, PRODUCT, POWER, ATOM = range(11)

RELATIONS = {"=": "=", "<": "<", "<=": "≤", ">": ">", ">=": "≥"}
_CONNECTIVES = {"=>": ("→", ARROW), "or": ("∨", OR), "and": ("∧", AND)}
_NUMBERS = {INT: "ℤ", REAL: "ℝ"}
_GREEK_NAMES = "alpha beta gamma eta theta lambda mu nu pi rho sigma tau phi chi psi"
_GREEK = dict(zip(_GREEK_NAMES.split(), "αβγηθλμνπρστφχψ", strict=True))
_INDEXED = POINT, POINTS, INDICES, REGIONS, pac.C.sort, pac.output.sort
_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_MINUS, _THIN_SPACE = '<mo form="prefix">−</mo>', '<mspace width=".17em"></mspace>'

LONGEST_PLAIN_LETTER = 2
"""A longer one is a word, such as size, and links to its entry wherever it stands."""

LONGEST_SCRIPT = 14
"""A longer index or exponent of e would be too small to read, so it stands in brackets."""


class Form(NamedTuple):
    markup: str
    tightness: int


@dataclass(frozen=True)
class Writer:
    """Writes the terms of one statement, so that no two things in sight look alike."""

    anchor: Callable[[Symbol | Variable], str | None]
    names: Mapping[Symbol, str]
    spelled_out: Collection[Symbol]
    """The symbols that are written by name, whatever notation they have."""
    letters: Mapping[Variable, str]
    defined: Symbol | None = None
    """The symbol whose definition this is. It is not replaced by what it stands for."""
    is_small: bool = False
    """Within a fraction or an exponent, a quotient is written with a slash, as in ln(1/δ)."""

    def binding(self, new: Iterable[Variable], in_sight: Collection[Variable]) -> Writer:
        """A writer for the scope of new letters. One that would hide another gets a prime."""
        letters = dict(self.letters)
        taken = {*self.names.values(), *(letters[each] for each in letters if each in in_sight)}
        for each in new:
            name = re.sub("^[a-z]+", lambda stem: _GREEK.get(stem[0], stem[0]), letter(each))
            while name in taken:
                name += "′"
            letters[each] = name
            taken.add(name)
        return replace(self, letters=letters)

    def at(self, term: Term, tightness: int) -> str:
        form = self.form(term)
        return form.markup if form.tightness >= tightness else bracketed(form.markup)

    def letter(self, variable: Variable, *, is_linked: bool = False) -> str:
        parts = re.fullmatch("(.*?)([₀-₉]*)(′*)", self.letters[variable], re.DOTALL)
        assert parts
        stem, digits, primes = parts.groups()
        is_linked |= len(stem) > LONGEST_PLAIN_LETTER
        shown = token("mi", stem.replace("_", "\xa0"), self.anchor(variable) if is_linked else None)
        shown = element("msub", shown, token("mn", digits.translate(_DIGITS))) if digits else shown
        if len(primes) > 1 or (primes and len(stem) > LONGEST_PLAIN_LETTER and not digits):
            return element("msub", shown, token("mtext", f"no. {1 + len(primes)}"))
        return shown + (token("mtext", primes) if primes else "")

    def form(self, term: Term) -> Form:
        match term:
            case Variable():
                return Form(self.letter(term), ATOM)
            case Constant(value):
                return _constant(value)
            case Application("not", (Application("not", (affirmed,)),)):
                return self.form(affirmed)
            case Quantifier(is_universal, bound, body):
                inner = self.binding(bound, free_variables(term))
                ranges = {sort: sign("∈") + token("mtext", x) for sort, x in _NUMBERS.items()}
                letters = sign(",").join(inner.letter(x) + ranges.get(x.sort, "") for x in bound)
                start = token("mtext", "∀" if is_universal else "∃") + letters + sign(":")
                return Form(start + inner.at(body, LOOSE), LOOSE)
            case Application(Symbol() as symbol, arguments):
                return self._call(term, symbol, arguments)
            case Application("apply", (function, *arguments)):
                return self._applied(term, function, arguments)
            case Application(str(operator), arguments):
                return self._logic(operator, arguments) or self._arithmetic(term)
        raise TypeError(f"{term!r} is not a term")

    def _logic(self, operator: str, arguments: tuple[Term, ...]) -> Form | None:
        match operator, arguments:
            case "within", (index, count):
                start = token("mn", "0") + sign("≤")
                return Form(start + self._related(index, "<", count).markup, RELATION)
            case "=", (one, other) if one.sort == BOOL and not (is_bit(one) and is_bit(other)):
                return Form(self.at(one, SET) + sign("⟺") + self.at(other, SET), ARROW)
            case "=" | "<" | "<=" | ">" | ">=", (one, other):
                return self._related(one, RELATIONS[operator], other)
            case "not", (Application("=", (one, other)),):
                return self._related(one, "≠", other)
            case "not", (Application("apply", (members, one)) as inner,):
                if is_bit(inner):
                    return Form(self._value(inner) + sign("=") + token("mn", "0"), RELATION)
                return self._related(one, "∉", members)
            case "not", (only,):
                negation = words("not ") if phrase_of(only) else token("mtext", "¬")
                return Form(negation + self.at(only, ATOM), SET)
            case "=>" | "or" | "and", (one, other):
                shown, level = _CONNECTIVES[operator]
                sides = (
                    self.at(x, level if _is(x, operator) and level > ARROW else RELATION)
                    for x in (one, other)
                )
                return Form(sign(shown).join(sides), level)
            case "ite", (condition, Constant(1), Constant(0) as zero) if zero.sort != BOOL:
                shown = token("mtext", "𝟙")
                return Form(shown + bracketed(self.at(condition, LOOSE), "[]"), ATOM)
            case "ite", (condition, then, otherwise):
                first = self.at(then, SET) + words(" if ") + self.at(condition, ARROW)
                rest = self.at(otherwise, LOOSE if _is(otherwise, "ite") else SET)
                return Form(first + words(", and otherwise ") + rest, LOOSE)
        return None

    def _related(self, one: Term, relation: str, other: Term) -> Form:
        sides = one, other
        are_bits = relation in "=≠" and all(map(is_bit, sides))
        shown = (self._value(each) if are_bits else self.at(each, SET) for each in sides)
        return Form(sign(relation).join(shown), RELATION)

    def _arithmetic(self, term: Term) -> Form:
        match term:
            case Application("to_real", (number,)):
                return self.form(number)
            case Application("to_int", (number,)):
                return Form(bracketed(self.at(number, SET), "⌊⌋"), ATOM)
            case Application("-", (only,)):
                return Form(_MINUS + self.at(only, QUOTIENT), SUM)
            case Application("+" | "-" as operator, (one, other)):
                between = sign("+" if operator == "+" else "−")
                return Form(self.at(one, SUM) + between + self.at(other, QUOTIENT), SUM)
            case Application("*", _):
                return self._product(_factors(term))
            case Application("/", (one, other)) if self.is_small:
                slashed = self.at(one, PRODUCT) + token("mtext", "/") + self.at(other, POWER)
                return Form(slashed, QUOTIENT)
            case Application("/", sides):
                return Form(element("mfrac", *map(self._small, sides)), POWER)
            case Application("div", (one, Constant(divisor) as other)) if divisor > 0:
                return Form(bracketed(self.at(one / other, SET), "⌊⌋"), ATOM)
            case Application(str(operator), (one, other)):
                between = words(f" {operator} ")
                return Form(self.at(one, POWER) + between + self.at(other, POWER), SET)
        raise TypeError(f"{term!r} is not arithmetic")

    def _small(self, term: Term) -> str:
        return replace(self, is_small=True).at(term, SET)

    def _product(self, factors: list[Term]) -> Form:
        """A factor that is repeated becomes a power, and a dot stands only where one is needed."""
        match factors[0]:
            case Application("-", (only,)):
                return Form(_MINUS + self._product([*_factors(only), *factors[1:]]).markup, SUM)
            case Constant(value) if value < 0:
                return Form(_MINUS + self._product([Constant(-value), *factors[1:]]).markup, SUM)
        shown, before = "", None
        for _, group in itertools.groupby(factors, key_of):
            factor, *again = group
            if again:
                piece = element("msup", self.at(factor, ATOM), token("mn", str(1 + len(again))))
            else:
                piece = self.at(factor, POWER)
            shown += ("" if before is None else self._between(before, factor, piece)) + piece
            before = factor
        return Form(shown, PRODUCT)

    def _between(self, before: Term, factor: Term, shown: str) -> str:
        is_number = isinstance(before, Constant) and Fraction(before.value).denominator == 1
        if is_number or self._is_one_letter(before):
            if self._is_one_letter(factor):
                return _THIN_SPACE * (not is_number)
            if _is(factor, ln) or _is(factor, exp):
                return _THIN_SPACE
        is_bracket = re.match(r"(<mrow>|<msup>)*<m(o|text)>\(", shown)
        return "" if is_number and is_bracket else sign("⋅")

    def _is_one_letter(self, term: Term) -> bool:
        return isinstance(term, Variable) and len(self.letters[term]) == 1

    def _applied(self, term: Term, function: Term, arguments: Sequence[Term]) -> Form:
        if is_bit(term):
            return Form(self._value(term) + sign("=") + token("mn", "1"), RELATION)
        if term.sort == BOOL and len(arguments) == 1:
            return self._related(arguments[0], "∈", function)
        if isinstance(function, Application) and function.head is not self.defined:
            match _definition_of(function.head):
                case Application("=", (Application("apply", (_, *at)), Application(other, same))):
                    is_alias = list(map(id, at)) == list(map(id, same)) and not function.arguments
                    if is_alias and isinstance(other, Symbol) and other.written:
                        return self.form(other(*arguments))
        return Form(self._value(term), ATOM)

    def _value(self, term: Term) -> str:
        """A function at its arguments, or a sequence at its index."""
        if not isinstance(term, Application):
            return self.at(term, ATOM)
        function, *arguments = term.arguments
        shown, listed = self.at(function, ATOM), self._listed(arguments)
        if function.sort not in _INDEXED:
            return shown + bracketed(listed)
        is_plain = isinstance(function, Variable) or not getattr(function, "arguments", ())
        is_short = markup.length(listed) <= LONGEST_SCRIPT and not markup.is_tall(listed)
        numbered = any(re.search("[₀-₉]", each) for each in self.letters.values())
        if is_plain and is_short and not (numbered and isinstance(arguments[0], Constant)):
            return element("msub", shown, listed)
        return shown + bracketed(listed, "[]")

    def _listed(self, terms: Sequence[Term]) -> str:
        return sign(",").join(self.at(each, ARROW) for each in terms)

    def _call(self, term: Term, symbol: Symbol, arguments: tuple[Term, ...]) -> Form:
        anchor = self.anchor(symbol)
        if symbol not in self.spelled_out:
            if phrase := phrase_of(term):
                return Form(self.phrase(phrase, anchor), RELATION if term.sort == BOOL else LOOSE)
            if form := self._usual(symbol, arguments) or self._sum(symbol, arguments):
                return form
            if symbol.written is not None:
                return self._template(symbol.written, arguments, anchor)
        name, _, remark = (self.names.get(symbol) or name_of(symbol)).partition(" [")
        name = token("mtext", name, anchor)
        name = element("msub", name, token("mtext", remark[:-1])) if remark else name
        name += BREAK * (markup.length(name) > LONGEST_SCRIPT)
        return Form(name + (bracketed(self._listed(arguments)) if arguments else ""), ATOM)

    def phrase(self, phrase: Phrase, anchor: str | None) -> str:
        """Its longest run of words is the link."""
        longest = max((each for each in phrase if isinstance(each, str)), key=len)
        shown = ""
        for each in phrase:
            space = words(" ") if shown and not (isinstance(each, str) and each == ",") else ""
            if isinstance(each, str):
                shown += space + words(markup.linked(each, anchor if each is longest else None))
            else:
                shown += space + self.at(each, SET)
        return shown

    def _usual(self, symbol: Symbol, arguments: tuple[Term, ...]) -> Form | None:
        """The notation of analysis and probability, which a template on one line cannot give."""
        anchor = self.anchor(symbol)
        if symbol is probability:
            start = element("msub", token("mtext", "Pr", anchor), self.at(arguments[0], SET))
            return Form(start + bracketed(self.at(arguments[1], LOOSE), "[]"), ATOM)
        if symbol is power:
            base, exponent = arguments
            return Form(element("msup", self.at(base, ATOM), self._small(exponent)), POWER)
        if symbol is sqrt:
            return Form(element("msqrt", self.at(arguments[0], SET)), POWER)
        if symbol is binomial:
            below, above = (self.at(each, SET) for each in arguments)
            pair = element("mfrac", above, below, attributes=' linethickness="0"')
            return Form(markup.row(token("mo", "(") + pair + token("mo", ")")), ATOM)
        if symbol is exp and "e" not in (*self.letters.values(), *self.names.values()):
            raised = self._small(arguments[0])
            if raised == token("mn", "1"):
                return Form(token("mtext", "e", anchor), ATOM)
            if markup.length(raised) <= LONGEST_SCRIPT and not markup.is_tall(raised):
                return Form(element("msup", token("mtext", "e", anchor), raised), POWER)
        return None

    def _sum(self, symbol: Symbol, arguments: tuple[Term, ...]) -> Form | None:
        if symbol is self.defined or (found := _summand(symbol)) is None:
            return None
        (*parameters, counter), summand = found
        if any(
            x.written is None and x not in self.names and name_of(x) in self.names.values()
            for x in symbols_in(summand)
        ):
            return None  # The summand's symbol would look like another one.
        index = Variable(next((x for x in "ji" if x not in self.letters.values()), "k"), INT)
        values = {counter: index, **dict(zip(parameters, arguments[:-1], strict=True))}
        inner = self.binding([index], self.letters)
        limits = inner.at(Application("within", (index, arguments[-1])), RELATION)
        start = element("munder", token("mo", "∑", self.anchor(symbol)), limits)
        return Form(start + inner.at(substitute(summand, values), PRODUCT), SET)

    def _template(self, written: str, arguments: tuple[Term, ...], anchor: str | None) -> Form:
        """A symbol's own notation, in which ^ raises the argument after it."""
        pieces: list[str | int] = []
        for text, field, _, _ in Formatter().parse(written):
            pieces += re.findall(r"[^\W\d]+|\S", text)
            pieces += [] if field is None else [int(field)]
        depths = list(itertools.accumulate((x in _OPENING) - (x in _CLOSING) for x in pieces))
        if pieces[:1] == ["("] and pieces[-1] == ")" and 0 not in depths[:-1] and "," not in pieces:
            pieces, depths = pieces[1:-1], [each - 1 for each in depths[1:-1]]
        texts = [each for each in pieces if isinstance(each, str) and each != "^"]
        link = min(texts, key=lambda each: each in {",", ";", *_OPENING, *_CLOSING}, default=None)
        shown: list[list[str]] = [[]]
        for place, each in enumerate(pieces):
            before, after = [None, *pieces][place], [*pieces, None][place + 1]
            if isinstance(each, int):
                is_fenced = before == "^" or {before, after} <= _FENCES
                piece = self.at(arguments[each], SET if is_fenced else ATOM)
            elif each == "^" and shown[-1] and after is not None and after not in _OPENING:
                continue
            else:
                is_link = each is link or each.isdigit()
                piece = _piece(each, before, after, anchor if is_link else None)
            if each in _OPENING:
                shown.append([piece])
            elif each in _CLOSING and len(shown) > 1:
                shown[-2].append(_closed(shown.pop(), piece))
            elif before == "^" and shown[-1]:
                shown[-1][-1] = element("msup", shown[-1][-1], piece)
            else:
                shown[-1].append(piece)
        outside = [each for each, depth in zip(pieces, depths, strict=True) if depth <= 0]
        return Form("".join(itertools.chain(*shown)), _tightness(outside, pieces))


_OPENING, _CLOSING = frozenset("([{⌈⌊"), frozenset(")]}⌉⌋")
_SIGNS_OF_RELATIONS = frozenset("<>≤≥=⊆∈")
_FENCES = {None, ",", ";", "|", *_OPENING, *_CLOSING, *_SIGNS_OF_RELATIONS}


def _piece(text: str, before: object, after: object, anchor: str | None) -> str:
    """A word or a sign of a template."""
    if text in (",", ";") and isinstance(before, str) and before.isdigit():
        return token("mtext", text)
    if text[0].isalpha() and isinstance(before, int) and isinstance(after, int):
        return words(f" {markup.linked(text, anchor)} ")
    if text in _SIGNS_OF_RELATIONS or text in ",;+−·×∖∩∪△":
        return token("mo", text, anchor) + BREAK
    return token("mtext", text, anchor)


def _closed(pieces: list[str], closing: str) -> str:
    """A template's brackets, which grow around a fraction as others do."""
    inside = "".join(pieces[1:])
    if markup.is_tall(inside) and markup.length(inside) <= markup.LONGEST_TALL_BRACKET:
        left, right = (each.replace("mtext>", "mo>") for each in (pieces[0], closing))
        return markup.row(left + inside + right)
    return pieces[0] + inside + closing


def _tightness(outside: list[str | int], pieces: list[str | int]) -> int:
    """How tightly a template binds, from the pieces that stand outside its brackets."""
    if _SIGNS_OF_RELATIONS.intersection(outside):
        return RELATION
    if "^" in outside and len(outside) == len(("base", "^", "exponent")):
        return POWER
    is_open = any(isinstance(each, int) for each in outside)
    return SET if is_open or {*outside} & {*"+−·×∖∩∪△"} or not pieces else ATOM


def _constant(value: bool | int | Fraction) -> Form:
    if isinstance(value, bool):
        return Form(token("mtext", str(value).lower()), ATOM)
    if value < 0:
        return Form(_MINUS + _constant(-value).markup, SUM)
    above, below = (token("mn", str(each)) for each in Fraction(value).as_integer_ratio())
    if Fraction(value).denominator == 1:
        return Form(above, ATOM)
    return Form(element("mfrac", above, below, attributes=' class="small"'), POWER)


def _is(term: Term, head: Symbol | str) -> bool:
    return isinstance(term, Application) and term.head == head


def _factors(term: Term) -> list[Term]:
    match term:
        case Application("*" | "to_real", parts):
            return [each for part in parts for each in _factors(part)]
    return [term]


def _definition_of(head: Symbol | str) -> Term | None:
    return head.definition.formula if isinstance(head, Defined) else None


@functools.cache
def _summand(symbol: Symbol) -> tuple[list[Variable], Term] | None:
    """The letters and the t of a symbol that is defined by f(0) = 0 and f(m + 1) = f(m) + t."""
    match _definition_of(symbol):
        case Application("and", (Application("=", (_, Constant(0))), Application("=>", (_, step)))):
            match step:
                case Application("=", (Application(_, at), Application("+", (before, summand)))):
                    letters = list(free_variables(Application(symbol, at)))
                    is_last = len(letters) == len(at) and key_of(before) == key_of(symbol(*letters))
                    if is_last and symbol not in symbols_in(summand):
                        return letters, summand
    return None
