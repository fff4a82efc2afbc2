"""A flawed claim, which the student refutes with an instance. Any instance that does so will do."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from paccheck.bounds.formulas import Parameters, sample_size
from paccheck.bounds.reading import readings
from paccheck.errors import InputError, quoted, running
from paccheck.grading.kinds.assignments import first_satisfying
from paccheck.grading.kinds.counterexamples import claims
from paccheck.grading.kinds.counterexamples.instances import HOLDS, InstanceReader, RejectedError
from paccheck.grading.kinds.keys import Keys
from paccheck.grading.kinds.marks import FULL, Mark, Marker, lost, only_read
from paccheck.problems import defined_in
from paccheck.text import formulas as boolean
from paccheck.text.formulas import MOST_VARIABLES, names_in, read_assignment, write_assignment
from paccheck.text.numerals import read_decimal
from paccheck.text.wording import as_written
from pacspec import Literal
from pacspec.schemes.formulas import Gate, negation, value_at


class _Claim(NamedTuple):
    """A claim that a student may be asked to refute."""

    keys: tuple[str, ...]
    statement: str
    """The claim in words. Braces stand for the values of the rubric's keys."""
    needed: str
    """What an instance must show."""
    advice: str


_CLAIMS = {
    "enough-examples": _Claim(
        ("class", "examples", "definition", "n", "epsilon", "delta"),
        "{examples} examples are enough to learn {class} with error at most ε and probability at "
        "least 1 − δ",
        "a probability of failure above δ",
        "Ask what the learner gets wrong when its sample misses part of the distribution, how "
        "much that part must weigh to matter, and how likely it is to be missed.",
    ),
    "consistent-is-accurate": _Claim(
        ("class", "n", "epsilon"),
        "a hypothesis for {class} that fits a sample has error at most ε",
        "an error above ε",
        "The error counts every point that the distribution can draw, in the sample or not.",
    ),
    "equivalent": _Claim(
        ("first", "second"),
        "{first} is equivalent to {second}",
        "the two to differ",
        "Write out both truth tables, and compare them row by row.",
    ),
    "implies": _Claim(
        ("first", "second"),
        "{first} implies {second}",
        "the first to be true and the second false",
        "Start from what makes the second formula false, and then try to make the first true.",
    ),
    "exact-strips": _Claim(
        ("atoms", "epsilon"),
        "each side of a target rectangle has a strip of mass exactly ε/4",
        "a side with no such strip",
        "Follow a strip's mass as the strip widens. What does the claim assume about that?",
    ),
    "error-sum": _Claim(
        ("n", "epsilon"),
        "the slides' sum bounds the error of a conjunction with no bad literal",
        "an error above the sum",
        "Compare the points on which the hypothesis errs with those that the sum counts.",
    ),
    "sum-range": _Claim(
        (),
        "at the textbook's m, the sum of e^(−εm/2d) from 0 to 2d is at most δ",
        "a sum above δ",
        "Count the terms of the sum, and see how much rounding m up takes off each.",
    ),
    "size-d": _Claim(
        (),
        "a conjunction over d variables has size at most d",
        "a least size above d",
        "Check that the claim's argument covers every function that a conjunction can express.",
    ),
}
_OWN = _Claim(
    (),
    "",
    "the claim to be false",
    "Work through the claim on your instance, and look for a case that its argument overlooks.",
)
_IF_NO_INSTANCE = (
    "A counterexample must meet every assumption of the claim. Put this right, and then check "
    "that the claim's conclusion still fails."
)

KEYS = ("claim", *dict.fromkeys(key for each in _CLAIMS.values() for key in each.keys))

Refutation = Callable[[Any], tuple[str, str]]
"""Takes an answer. Returns it as read and why it refutes the claim, or raises `RejectedError`."""


def read(keys: Keys) -> Marker:
    is_own = ".py:" in keys.text("claim")
    name = "" if is_own else keys.choice("claim", _CLAIMS)
    claim = _CLAIMS.get(name, _OWN)
    for key in KEYS[1:]:
        if key in keys and key not in claim.keys:
            keys.refuse(key, "is not a key of this claim")
    if is_own:
        asks = "Give a counterexample to the claim on the sheet."
        return Marker(partial(_mark, _own(keys), claim), asks=asks)
    refute = (_of_formulas if name in ("equivalent", "implies") else _of_instances)(keys, name)
    return Marker(partial(_mark, refute, claim), asks=_asks(keys, claim))


def withheld(keys: Keys) -> tuple[str, ...] | None:
    """The lecturer's own claim, class or definition is a secret."""
    return keys.naming_own_code("claim", "class", "definition") or None


def reader(keys: Keys) -> Marker:
    def mark(answer: Any) -> Mark:
        read = InstanceReader(answer, {}) if "claim" in keys else as_written(answer)
        return only_read(str(read))

    return Marker(mark)


def _asks(keys: Keys, claim: _Claim) -> str:
    values = dict(keys.values) | ({"class": keys.problem().name} if "class" in keys else {})
    symbols = {"n": "n", "epsilon": "ε", "delta": "δ"}
    fixed = [f"{symbol} = {values[key]}" for key, symbol in symbols.items() if key in keys]
    fixed += ["no point of positive mass"] * (not keys.flag("atoms", default=True))
    where = f", with {', '.join(fixed)}" if fixed else ""
    return f"Give a counterexample to the claim that {claim.statement.format_map(values)}{where}."


def _mark(refute: Refutation, claim: _Claim, answer: Any) -> Mark:
    try:
        read, why = refute(answer)
    except RejectedError as rejection:
        why, advice = str(rejection), _IF_NO_INSTANCE
        wrong = f"This instance does not count: {why}"
        if rejection.outcome == HOLDS:
            wrong, advice = f"{why[0].upper()}{why[1:]}. ", claim.advice
            wrong += f"A counterexample needs {claim.needed}"
        reading = ("read as", rejection.read_as or as_written(answer))
        return lost(rejection.outcome, f"{wrong.rstrip('.')}.", advice, shown=[reading])
    return Mark(FULL, "refutes the claim", [("read as", read), ("why", why)])


def _of_instances(keys: Keys, claim: str) -> Refutation:
    stated: dict[str, Any] = {
        key: keys.probability(key) for key in ("epsilon", "delta") if key in keys
    }
    if "n" in keys:
        stated["n"] = keys.whole("n", most=MOST_VARIABLES)
    refute: Callable[[InstanceReader], str]
    if "class" in _CLAIMS[claim].keys:
        problem = keys.problem()
        if (only := problem.concepts.dimension) and stated.setdefault("n", only) != only:
            keys.refuse("n", f"is {only} for {problem.name}")
        refute = partial(claims.consistent_is_accurate, problem=problem)
    if claim == "enough-examples":
        definition = keys.definition()
        if own := definition.departures:
            keys.refuse(
                "definition",
                f"cannot be {definition.name}, which has its own {', '.join(own)}: "
                "this claim is judged only by the chance of an error over ε",
            )
        for key in ("epsilon", "delta"):
            if stated.get(key, 0) >= (definition.parameters_below or 1):
                keys.refuse(key, f"is below {definition.parameters_below} in {definition.name}")
        examples = _examples(keys)
        refute = partial(
            claims.enough_examples, problem=problem, definition=definition, examples=examples
        )
    elif claim == "exact-strips":
        refute = partial(claims.exact_strips, atoms=keys.flag("atoms", default=True))
    elif claim != "consistent-is-accurate":
        refute = {
            "error-sum": claims.error_sum,
            "sum-range": claims.sum_range,
            "size-d": claims.size_d,
        }[claim]

    def under_either_reading(answer: Any) -> tuple[str, str]:
        rejections = []
        for reading in (0, -1) if "^" in str(answer) else (0,):
            instance = InstanceReader(answer, stated, reading=reading)
            try:
                why = refute(instance)
                return str(instance), why
            except RejectedError as rejection:
                rejection.read_as = str(instance)
                rejections.append(rejection)
        raise rejections[0]

    return under_either_reading


def _examples(keys: Keys) -> claims.SampleSize:
    """The claimed sample size: a number, or a formula in its usual reading."""
    if not isinstance(keys.values.get("examples"), str):
        fixed = keys.whole("examples", least=0, most=10**5)
        return lambda n, epsilon, delta: fixed
    with keys.about("examples"):
        formula = readings(keys.text("examples"))[0]

    def examples(n: int, epsilon: Fraction, delta: Fraction) -> int:
        if (m := sample_size(formula, Parameters(n, epsilon, delta))) is None:
            raise InputError(f"the sample size {formula} cannot be computed there")
        return m

    return examples


def _of_formulas(keys: Keys, claim: str) -> Refutation:
    texts, formulas = {key: keys.text(key) for key in ("first", "second")}, []
    for key, text in texts.items():
        with keys.about(key):
            names = names_in(*texts.values())
            formulas.append(boolean.readings(text, names, strict=True)[0])
    first, second = formulas
    holds = negation(
        Gate("odd", (first, second))
        if claim == "equivalent"
        else Gate("all", (first, negation(second)))
    )
    with keys.about("claim"):
        is_true = first_satisfying(negation(holds), len(names)) is None
    if is_true:
        keys.refuse("claim", "is true of these formulas, so it has no counterexample")

    def refute(answer: Any) -> tuple[str, str]:
        given = read_assignment(answer, names)
        fixed = [Literal(index, bool(bit)) for index, bit in given.items()]
        bits = first_satisfying(Gate("all", (*fixed, negation(holds))), len(names))
        holding = first_satisfying(Gate("all", (*fixed, holds)), len(names))
        if bits is not None and holding is not None:
            raise InputError(
                "whether it refutes the claim depends on a variable that it leaves out"
            )
        point = bits or holding or ()
        one, other = (str(value_at(each, point)).lower() for each in formulas)
        read = write_assignment(point, names)
        figures = f"the first is {one} and the second is {other}, at {read}"
        if bits is None:
            rejection = RejectedError(HOLDS, figures)
            rejection.read_as = read
            raise rejection
        return read, figures

    return refute


def _own(keys: Keys) -> Refutation:
    """The lecturer's function says whether the claim holds. It runs in this process."""
    file, _, name = keys.text("claim").rpartition(":")
    with keys.about("claim"):
        function = defined_in(str(keys.folder / file), name)
    if not callable(function):
        keys.refuse("claim", f"names {quoted(name)}, and {file} defines no such function")

    def refute(answer: Any) -> tuple[str, str]:
        with running(name):
            verdict = function(_exactly(answer))
        if isinstance(verdict, str):
            raise RejectedError("not a counterexample", verdict)
        if verdict is None or str(verdict) not in ("True", "False"):
            raise InputError(f"{name} did not say whether this instance refutes the claim")
        if verdict:
            raise RejectedError(HOLDS, "the claim's conclusion is true of your instance")
        return as_written(answer), "the claim is false of this instance"

    return refute


def _exactly(value: Any) -> Any:
    """The value with a `Fraction` for each decimal in it."""
    if isinstance(value, dict):
        return {key: _exactly(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(_exactly, value))
    if isinstance(value, Decimal) and read_decimal(str(value)) is None:
        raise InputError(f"{quoted(value)} is not a finite number")
    return Fraction(value) if isinstance(value, Decimal) else value
