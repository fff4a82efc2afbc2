"""1-decision lists over {0,1}ⁿ: the concept, its scheme and its class.

Size counts the rules, without the default, and is exact: a function has a list with one rule for
each variable that it depends on, and none with fewer.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from pacspec._compute.minimisers.tables import Function, is_over_cube, tabulate
from pacspec._compute.minimisers.terms import LimitError
from pacspec.classes.boolean import BooleanConcept, Conjunction, Disjunction, Literal
from pacspec.model.concept_classes import ConceptClass
from pacspec.model.concepts import Concept, as_label, bracketed
from pacspec.model.spaces import Cube, Point
from pacspec.schemes import Size, scheme_of
from pacspec.schemes.grammars import BOOLEAN_TERMINALS, brief, normalised, parse

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy


class Rule(NamedTuple):
    """If the literal holds, then this label."""

    literal: Literal
    label: int


@dataclass(frozen=True, init=False)
class DecisionList(BooleanConcept):
    """The label of the first rule whose literal holds, or else the default."""

    rules: tuple[Rule, ...]
    default: int

    def __init__(self, rules: Iterable[tuple[Literal, int]] = (), *, default: int) -> None:
        checked = tuple(Rule(literal, as_label(label)) for literal, label in rules)
        if not all(isinstance(each, Literal) and each.index >= 0 for each, _ in checked):
            raise ValueError("a rule is a Literal and a label; `DecisionList.of` takes numbers")
        object.__setattr__(self, "rules", checked)
        object.__setattr__(self, "default", as_label(default))

    @classmethod
    def of(cls, *rules: tuple[int, int], default: int) -> "DecisionList":
        """From signed variable numbers: the rule `(-3, 1)` is "if ¬x3 then 1"."""
        literals = (each for number, _ in rules for each in Conjunction.of(number).literals)
        return cls(zip(literals, (label for _, label in rules), strict=True), default=default)

    @property
    def variables(self) -> frozenset[int]:
        return frozenset(literal.index for literal, _ in self.rules)

    def __call__(self, point: Point) -> bool:
        for literal, label in self.rules:
            if literal(point):
                return bool(label)
        return bool(self.default)

    def shortest(self) -> "DecisionList":
        """The same function, with one rule for each variable that it depends on."""
        kept: dict[int, Rule] = {}
        default = self.default
        for rule in self.rules:
            if kept.setdefault(rule.literal.index, rule).literal != rule.literal:
                default = rule.label  # The opposite literal failed, so this one holds.
                break
        rules = list(kept.values())
        while rules and rules[-1].label == default:
            rules.pop()
        return DecisionList(rules, default=default)

    def simplified(self, exclusive: Iterable[set[int]]) -> "DecisionList":
        """The shortest list, which agrees with this one at every point."""
        return self.shortest()

    def describe(self, names: Sequence[str]) -> str:
        """The list, with these names for x1, x2, …"""
        return self._written(names[literal.index] for literal, _ in self.rules)

    def __str__(self) -> str:
        return self._written(f"x{literal.index + 1}" for literal, _ in self.rules)

    def _written(self, names: Iterable[str]) -> str:
        parts = []
        for name, (literal, label) in zip(names, self.rules, strict=True):
            test = name if literal.positive else f"¬{bracketed(name)}"
            parts.append(f"if {test} then {label}, else ")
        return "".join(parts) + str(self.default) if parts else str(bool(self.default)).lower()


_GRAMMAR = """
start: ("if" literal "then" label ","? "else")* label
literal: VARIABLE | _NOT VARIABLE -> negated
label: TRUE | FALSE
"""


def _build(rule: str, children: list[Any]) -> Any:
    if rule == "start":
        *rules, default = children
        return DecisionList(zip(rules[::2], rules[1::2], strict=True), default=default)
    if rule == "label":
        return children[0].type == "TRUE"
    return Literal(int(children[0][1:]) - 1, rule == "literal")


def _read(text: str) -> DecisionList:
    return cast(DecisionList, parse(normalised(text), _GRAMMAR + BOOLEAN_TERMINALS, _build))


def _as_list(concept: Concept, n: int) -> DecisionList | None:
    """A list for the same function, or None if it has none. Raises LimitError if we cannot tell."""
    if not is_over_cube(concept, n):
        return None
    if type(concept) is DecisionList:
        return concept
    if type(concept) is Conjunction:
        return DecisionList(((~each, 0) for each in sorted(concept.literals)), default=1)
    if type(concept) is Disjunction:
        return DecisionList(((each, 1) for each in sorted(concept.literals)), default=0)
    if (function := tabulate(concept, n)) is None:
        raise LimitError("it has too many variables for a table")
    return _from_table(function)


def _from_table(function: Function) -> DecisionList | None:
    """Make a rule of any literal that fixes the label, and go on with the rest of the table."""
    table: Any = function.array()
    variables, rules = list(function.variables), []
    while table.min() != table.max():
        halves = ((axis, bit) for axis in range(table.ndim) for bit in (1, 0))
        for axis, bit in halves:
            half = table.take(bit, axis)
            if half.min() == half.max():
                break
        else:
            return None
        rules.append((Literal(variables.pop(axis), bool(bit)), int(half.min())))
        table = table.take(1 - bit, axis)
    return DecisionList(rules, default=int(table.min()))


def _contains(concept: Concept, n: int) -> bool | None:
    try:
        return _as_list(concept, n) is not None
    except LimitError:
        return None


def _minimise(concept: Concept, n: int) -> Size:
    if (found := _as_list(concept, n)) is None:
        raise ValueError(f"{brief(concept)} is not in decision-lists at n = {n}")
    shortest = found.shortest()
    return Size(size=len(shortest.rules), representation=str(shortest), exact=True)


def _targets(n: int) -> "SearchStrategy[Concept]":
    from hypothesis import strategies as st

    labels = st.integers(0, 1)
    rules = st.tuples(st.builds(Literal, st.integers(0, n - 1), st.booleans()), labels)
    lists = st.lists(rules, max_size=n, unique_by=lambda rule: rule[0].index)
    return st.builds(DecisionList, lists, default=labels)


DECISION_LISTS = ConceptClass(
    name="decision-lists",
    space=Cube,
    contains=_contains,
    scheme=scheme_of("decision-lists", "rules", _read, lambda x: len(_read(x).rules), _minimise),
    targets=_targets,
)
"""The class of decision lists over {0,1}ⁿ, whose rules each test one literal."""
