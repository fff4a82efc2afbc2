"""Two ways to get a formula back from the book's display of it, which share no code with the book.

`expanded` undoes the structure of a statement. `value_of` reads the HTML as a person would, with
the usual precedence of the signs, and works out whether it is true over a few numbers.
"""

import math
import re
from fractions import Fraction
from xml.etree import ElementTree

from pacproofs.framework.book.statements import Chain, For, If, Joined
from pacspec.logic import INT, Term, Variable, all_of, any_of, exists, for_all, implies
from pacspec.logic.axioms import is_distribution
from pacspec.logic.terms import Application, Constant, Quantifier, as_term, substitute


def expanded(statement):
    match statement:
        case Term():
            return statement
        case Chain(terms, relations):
            links = zip(relations, terms, terms[1:], strict=False)
            return all_of(*(Application(sign, (one, other)) for sign, one, other in links))
        case If(premises, conclusion):
            return implies(*map(expanded, premises), expanded(conclusion))
        case Joined("and" | "or" as word, parts):
            return (all_of if word == "and" else any_of)(*map(expanded, parts))
        case Joined(connective, parts):
            return Application(connective, tuple(map(expanded, parts)))
        case For(is_universal, letters, body, names):
            body, conditions = expanded(body), []
            for name, term in names * len(names):  # A term may hold other names.
                body = substitute(body, {name: term})
            for each in letters:
                conditions += [] if each.condition is None else [expanded(each.condition)]
                conditions += [is_distribution(each.variable)] if each.is_distribution else []
                conditions += [] if each.space is None else [each.variable(each.space) == 1]
            bound = [each.variable for each in letters]
            return (
                (for_all if is_universal else exists)(bound, *conditions, body) if bound else body
            )


def normal_form(term, scope=None):
    """Equal for formulas that differ only in the order and repeats of conjuncts and of letters,
    in which way an inequality faces, and in p → (q → r) against p ∧ q → r.
    """
    scope = scope or {}

    def conjuncts(*terms):
        forms = [normal_form(each, scope) for each in terms]
        return frozenset(x for each in forms for x in (each[1] if each[0] == "and" else [each]))

    match term:
        case Variable():
            return "letter", scope.get(term, id(term))
        case Constant(value):
            return "number", term.sort, value
        case Quantifier(True, outer, Quantifier(True, _, _) as inner):
            inner = substitute(inner, {})
            return normal_form(Quantifier(True, outer + inner.variables, inner.body), scope)
        case Quantifier(is_universal, variables, body):
            depth, new = 1 + max((each[0] for each in scope.values()), default=0), {}
            for each in variables:
                namesakes = sum(x.name == each.name and x.sort == each.sort for x in new)
                new[each] = depth, each.name, each.sort, namesakes
            return "for", is_universal, frozenset(new.values()), normal_form(body, scope | new)
        case Application("and", parts):
            found = conjuncts(*parts)
            return ("and", found) if len(found) > 1 else next(iter(found))
        case Application("or", parts):
            forms = [normal_form(each, scope) for each in parts]
            return "or", tuple(
                x for each in forms for x in (each[1] if each[0] == "or" else [each])
            )
        case Application("=>", (premise, Application("=>", (also, conclusion)))):
            return normal_form(implies(premise, also, conclusion), scope)
        case Application("=>", (premise, conclusion)):
            return "=>", conjuncts(premise), normal_form(conclusion, scope)
        case Application("within", (index, count)):
            return normal_form((as_term(0) <= index) & (index < count), scope)
        case Application(">" | ">=" as sign, sides):
            return normal_form(Application(sign.replace(">", "<"), sides[::-1]), scope)
    return term.head, *(normal_form(each, scope) for each in term.arguments)


INTEGERS, REALS = [Fraction(each) for each in (-1, 0, 2)], [Fraction(-3, 2), Fraction(1, 3)]
"""What a quantifier ranges over, when a statement is evaluated."""

_OPERATIONS = {
    "+": lambda a, b: a + b,
    "-": lambda a, b=None: -a if b is None else a - b,
    "*": lambda a, b: a * b,
    "/": lambda a, b: a / b,
    "div": lambda a, b: Fraction(a // b),
    "mod": lambda a, b: a % b,
    "to_real": lambda a: a,
    "to_int": lambda a: Fraction(math.floor(a)),
    "within": lambda a, b: 0 <= a < b,
    "ite": lambda p, a, b: a if p else b,
    "=": lambda a, b: a == b,
    "<": lambda a, b: a < b,
    "<=": lambda a, b: a <= b,
    ">": lambda a, b: a > b,
    ">=": lambda a, b: a >= b,
    "and": lambda p, q: p and q,
    "or": lambda p, q: p or q,
    "=>": lambda p, q: not p or q,
    "not": lambda p: not p,
}


def evaluated(term, values):
    match term:
        case Variable():
            return values[term]
        case Constant(value):
            return Fraction(value)
        case Quantifier(is_universal, (first, *others), body):
            rest = Quantifier(is_universal, others, body) if others else body
            domain = INTEGERS if first.sort == INT else REALS
            cases = (evaluated(rest, values | {first: each}) for each in domain)
            return all(cases) if is_universal else any(cases)
    return _OPERATIONS[term.head](*(evaluated(each, values) for each in term.arguments))


def value_of(markup, values):
    """The truth of a statement about numbers, from its HTML. `values` are by the letters' names."""
    names = {"F": Fraction, "floor": lambda a: Fraction(math.floor(a))}
    names |= {"integer": INTEGERS, "real": REALS}
    return bool(eval(_block(ElementTree.fromstring(f"<div>{markup}</div>")), names | values))


def _block(element):
    """Python for an element. What stands in a box of its own is read first, as if in brackets."""
    if element.get("class") == "clauses":
        rows = zip(element[::2], element[1::2], strict=True)
        return _rows([((word.text or "").strip(), content) for word, content in rows])
    text, boxes, names = element.text or "", [], []
    for child in element:
        if child.get("class") == "clauses" and "where" in child[0].text:
            names = [_inline(each).split("==", 1) for each in child[1::2]]
        elif child.tag == "div":
            boxes.append(_block(child))
        text += f" box{len(boxes) - 1} " * (child.tag == "div" and not names)
        text += "" if child.tag == "div" else _inline(child)
        text += child.tail or ""
    code = re.sub(r"box(\d+)", lambda found: f"({boxes[int(found[1])]})", _line(text))
    for name, term in names:
        code = f"(lambda {_math(name)}: {code})({_math(term)})"
    return code


def _rows(rows):
    words, parts = [word for word, _ in rows], [f"({_block(content)})" for _, content in rows]
    if words[0] != "if":
        return f" {words[-1]} ".join(parts)
    then = words.index("then")
    return f"not ({' and '.join(parts[:then])}) or ({' and '.join(parts[then:])})"


def _line(text):
    text = " ".join(text.split())
    text = re.sub(r"^(.+) (for (every|some) .*)", r"\2:\1", text)
    if found := re.fullmatch(r"[Ff]or (every|some) (.*?) ?:(.*)", text):
        loops = domain = ""
        for letter in re.split(", | and ", found[2].replace(", and otherwise", " else")):
            noun, condition = re.fullmatch("(integer|real)? ?(.*)", letter).groups()
            domain = noun or domain
            sides = re.split("<=|>=|<|>", condition)
            loops += f" for {_math(sides[len(sides) == 3])} in {domain}"
            loops += f" if {_math(condition)}" * (len(sides) > 1)
        return f"{'all' if found[1] == 'every' else 'any'}(({_line(found[3])}){loops})"
    if found := re.fullmatch(r"[Ii]f (.*), then (.*)", text):
        return f"not ({_math(found[1])}) or ({_math(found[2])})"
    if " if and only if " in text:
        return "==".join(f"bool({_math(each)})" for each in text.split(" if and only if "))
    return _math(text.replace("it is not true that", "not"))


def _math(text):
    """Things side by side are multiplied, and a comma in a list of conditions is "and"."""
    text = re.sub(r" ?, and otherwise", " else", text).replace(" mod ", "%")
    text = re.sub("»(′+)", lambda primes: "_" * len(primes[1]) + "»", text)
    text = re.sub(r"‹(-?\d+)›", r"(F(\1))", text.replace(",", " and ").replace("AND", "and"))
    text = re.sub(r"(?<=[)»]) *(?=[(«]|floor)", "*", text)
    return text.replace("«", "").replace("»", "")


_SIGNS = {"−": "-", "⋅": "*", "≤": "<=", "≥": ">=", "=": "==", "≠": "!=", "∧": " AND "}
_SIGNS |= {"∨": " or ", "¬": " not ", "⌊": "floor(", "⌋": ")", "𝟙": "", "[": "(", "]": ")"}


def _inline(element):
    inside = [_inline(each) for each in element]
    text = "".join(element.itertext()).replace("\xa0", " ")
    match element.tag:
        case "mi":
            return f"«{text}»"
        case "mn":
            return f"‹{text}›"
        case "mo" | "mtext":
            return _SIGNS.get(text, text)
        case "mfrac":
            return f"(({inside[0]})/({inside[1]}))"
        case "msup":
            return f"{inside[0]}**({inside[1]})"
    tails = [each.tail or "" for each in element]
    return (element.text or "") + "".join(map("".join, zip(inside, tails, strict=True)))
