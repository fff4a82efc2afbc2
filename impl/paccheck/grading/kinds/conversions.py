"""A formula to rewrite: the answer must be equivalent, in the form asked for, and small enough."""

import re
from dataclasses import dataclass
from typing import Any

from paccheck.errors import InputError, quoted, shortened
from paccheck.grading.kinds.assignments import first_satisfying
from paccheck.grading.kinds.keys import Keys
from paccheck.grading.kinds.marks import FULL, Mark, Marker, lost
from paccheck.text.formulas import distinct_parts, names_in, readings, write_assignment
from paccheck.text.wording import Lines
from paccheck.text.working import results
from pacspec import SCHEMES, Literal, k_cnf, k_term_dnf
from pacspec.schemes.formulas import Gate, Node, nodes, value_at

_UNITS = ("literals", "clauses", "terms")
KEYS = ("formula", "form", *_UNITS)

MOST_VARIABLES_TO_TRY = 6
"""With at most this many variables, we check that the question has an answer."""

_BEST_FIRST = ("correct", "too large", "wrong form", "not equivalent")

LONGEST_SHOWN = 1000
"""Characters of an answer that the feedback repeats."""

_INWARDS = "Move each ¬ inwards by De Morgan's laws"
_TOWARDS = {
    "clause": f"{_INWARDS}, distribute ∨ over ∧, and merge or drop the clauses that you can.",
    "term": f"{_INWARDS}, distribute ∧ over ∨, and merge or drop the terms that you can.",
    None: f"Write each other connective with ∧, ∨ and ¬. {_INWARDS}.",
}
"""How to reach a form, by what its parts are."""
_SHORTEN = (
    "Drop each part that holds a variable and its negation, or that the others make needless. "
    "Merge two parts that differ only in one variable's sign."
)


@dataclass(frozen=True, kw_only=True)
class Form:
    """A form that a question may ask for, such as 3-CNF, with its limits on width and parts."""

    name: str
    part: str | None = None
    """"clause" for a CNF, "term" for a DNF, and None for any other form."""
    widest: int | None = None
    most: int | None = None

    @property
    def in_words(self) -> str:
        """Such as "in 3-CNF" or "a conjunction"."""
        if self.name.endswith("junction"):
            return f"a {self.name}"
        named = {"any": "any form", "nnf": "negation normal form"}.get(self.name, self.name)
        return f"in {re.sub('[cd]nf$', lambda end: end[0].upper(), named)}"

    def fault(self, node: Node) -> str | None:
        """Why the formula is not written in this form, or None if it is."""
        kinds = {each.kind for each in nodes(node) if isinstance(each, Gate)}
        if self.name == "nnf" and not kinds <= {"all", "any"}:
            return "it has a connective other than ∧ and ∨, or a ¬ that is not on a variable"
        if self.part is None:
            return None
        found = distinct_parts(node, dnf=self.part == "term")
        if found is None or (self.widest == 1 and any(len(each) > 1 for each in found)):
            outer, inner = ("AND", "OR") if self.part == "clause" else ("OR", "AND")
            return f"it is not an {outer} of {'' if self.widest == 1 else f'{inner}s of '}literals"
        if self.widest and (width := max(map(len, found), default=0)) > self.widest:
            return f"a {self.part} has {width} literals, and at most {self.widest} are allowed"
        if self.most and len(found) > self.most:
            return f"it has {len(found)} {self.part}s, and at most {self.most} are allowed"
        return None

    def size(self, node: Node, unit: str) -> int:
        """In literals, clauses or terms. A repeated clause, term or literal in one counts once."""
        found = distinct_parts(node, dnf=self.part == "term") if self.part else None
        if found is None:
            return sum(isinstance(each, Literal) for each in nodes(node))
        return sum(map(len, found)) if unit == "literals" else len(found)


def read_form(text: str) -> Form:
    name = re.sub(r"[\s_-]+", "-", text.lower())
    if name in ("any", "nnf"):
        return Form(name=name)
    if name in ("conjunction", "disjunction"):
        return Form(name=name, part="clause" if name == "conjunction" else "term", widest=1)
    if match := re.fullmatch(r"(?:([1-9]\d{0,3})-?(?:(term|clause)-?)?)?(cnf|dnf)", name):
        k, part = int(match[1]) if match[1] else None, "clause" if match[3] == "cnf" else "term"
        if match[2] is None:
            return Form(name=name, part=part, widest=k)
        if match[2] == part:
            return Form(name=name, part=part, most=k)
    raise InputError(
        f"{quoted(text)} is no form; choose cnf, dnf, nnf, conjunction, disjunction, any, "
        "or one like 3-cnf, 2-dnf, 3-term-dnf or 2-clause-cnf"
    )


@dataclass(frozen=True)
class _Conversion:
    formula: Node
    names: tuple[str, ...]
    form: Form
    limits: dict[str, int]

    def mark(self, answer: Any) -> Mark:
        if not isinstance(answer, str | int):
            raise InputError('the answer should be a formula in quotes, such as "x1 & ~x2"')
        marks = map(self._mark, results(str(answer), self.names, self.formula))
        return min(marks, key=lambda mark: _BEST_FIRST.index(mark.outcome))

    def _mark(self, answer: Node) -> Mark:
        reading = ("read as", _written(answer, self.names))
        if (fault := self._fault(answer)) is None:
            checked = ("checked", "equivalent on every assignment, by Z3")
            return Mark(FULL, "correct", [reading, checked])
        outcome, shown, wrong, advice = fault
        return lost(outcome, wrong, advice, shown=[reading, *shown])

    def _fault(self, answer: Node) -> tuple[str, Lines, str, str] | None:
        """The outcome, the lines that set it up, what is wrong, and what to try next."""
        bits = first_satisfying(Gate("odd", (answer, self.formula)), len(self.names))
        if bits is not None:
            yours, ours = (str(value_at(each, bits)).lower() for each in (answer, self.formula))
            wrong = (
                f"Equivalent formulas agree on every assignment. On this one yours is {yours}, "
                f"and the question's is {ours}."
            )
            advice = "Evaluate each line of your working there, to find the step that changes it."
            where = write_assignment(bits, self.names)
            return "not equivalent", [("differs at", where)], wrong, advice
        if fault := self.form.fault(answer):
            wrong = f"Your formula is equivalent, but is not {self.form.in_words}: {fault}."
            return "wrong form", [], wrong, _TOWARDS[self.form.part]
        for unit, limit in self.limits.items():
            if (size := self.form.size(answer, unit)) > limit:
                wrong = f"Your formula is equivalent, but has {size} {unit}. The limit is {limit}."
                return "too large", [], wrong, _SHORTEN
        return None


def _written(node: Node, names: tuple[str, ...], *, is_inner: bool = False) -> str:
    """A formula in the question's variables, with all its brackets."""
    if isinstance(node, bool):
        return str(node).lower()
    if isinstance(node, Literal):
        return f"{'' if node.positive else '¬'}{names[node.index]}"
    parts = [_written(each, names, is_inner=True) for each in node.inputs]
    if node.kind == "not":
        return f"¬{parts[0]}"
    text = {"all": " ∧ ", "any": " ∨ ", "odd": " ⊕ "}[node.kind].join(parts)
    text = shortened(text or str(node.kind == "all").lower(), LONGEST_SHOWN)
    return f"({text})" if is_inner and len(parts) > 1 else text


def read(keys: Keys) -> Marker:
    text, form_name = keys.text("formula"), keys.text("form")
    with keys.about("formula"):
        names = names_in(text)
        formula = readings(text, names, strict=True)[0]
    with keys.about("form"):
        form = read_form(form_name)
    limits = {unit: keys.whole(unit, most=10_000) for unit in _UNITS if unit in keys}
    for unit in limits:
        if unit not in ("literals", f"{form.part}s"):
            keys.refuse(unit, f"does not measure the form {form.name}")
    question = _Conversion(formula, names, form, limits)
    if form.part and 0 < len(names) <= MOST_VARIABLES_TO_TRY:
        _require_an_answer(keys, question)
    within = " and ".join(f"{limit} {unit}" for unit, limit in limits.items())
    asks = f"Give a formula that is equivalent to {text} and is {form.in_words}"
    return Marker(question.mark, asks=f"{asks}, with at most {within}." if within else f"{asks}.")


def _require_an_answer(keys: Keys, question: _Conversion) -> None:
    """Refuse a rubric whose form, or one of whose limits taken alone, no answer can meet.

    A CNF is measured as the DNF of its negation.
    """
    form, n, is_cnf = question.form, len(question.names), question.form.part == "clause"

    def as_dnf(point: Any) -> bool:
        return value_at(question.formula, point) != is_cnf

    too_wide = form.widest and k_cnf(form.widest).contains(lambda x: not as_dnf(x), n) is False
    if too_wide or (form.most and k_term_dnf(form.most).contains(as_dnf, n) is False):
        keys.refuse("form", f"cannot be met: no {form.name} is equivalent to the formula")
    scheme = SCHEMES["dnf"]
    for unit, limit in question.limits.items():
        least = scheme.minimise(as_dnf, n, measure="literals" if unit == "literals" else "terms")
        if least.exact and least.size > limit:
            keys.refuse(unit, f"cannot be met: an answer needs at least {least.size}")
