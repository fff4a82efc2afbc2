"""A learner in a file, marked by `check`, with credit for each property that is not refuted.

One that is not refuted is given to the prover. That changes no mark unless a proof is required.
"""

import contextlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any

from paccheck.checking import saved
from paccheck.checking.api import check, find_breaches, inputs_of, required_of
from paccheck.checking.formulas import with_formula, with_formulas
from paccheck.checking.properties import REASONS
from paccheck.checking.ranges import Ranges
from paccheck.checking.verdicts import Verdict
from paccheck.errors import CannotRunError, InputError
from paccheck.grading.kinds.keys import Keys
from paccheck.grading.kinds.learners import feedback
from paccheck.grading.kinds.marks import FULL, NOTHING, Mark, Marker, only_read
from paccheck.grading.kinds.programs import ALLOW, does_not_load, own_work_only
from paccheck.problems import with_oracle
from paccheck.sandbox import Shape
from paccheck.sandbox.adapters import Adapter
from paccheck.sandbox.isolated import IsolatedFunction, IsolatedLearner
from paccheck.sandbox.runs import LoadError
from paccheck.text.wording import Lines
from paclearn import Problem
from pacspec import EX, Definition, Example

if TYPE_CHECKING:
    from paccheck.proving.verdicts import Decision

_FORMULAS = ("samples", "advantage", "mistakes")
KEYS = (
    *("class", "file", "definition", "oracle", "require", "credit", "forgive", "refer", "claims"),
    *("seed", "takes", "returns", "signed-features", "signed-labels", "adapter", "proof"),
    *_FORMULAS,
    ALLOW,
)

_OUTCOMES = {
    "not-pac": "not PAC",
    "insufficient-at-m": "does not learn from the sample that it is given",
    "rounding": "fails only by rounding",
    "crashed": "crashes",
    "over-budget": "over budget",
    "too-many-examples": "draws too many examples",
    "too-many-mistakes": "makes too many mistakes",
    "expected-error": "its expected error is too large",
    "breaks-guarantee": "breaks the definition's guarantee",
    "inconsistent": "not consistent",
    "false-positive": "has false positives",
    "improper": "not proper",
}
_LIMITS = {
    "samples": "drawing at most {} examples",
    "advantage": "with an advantage of {}",
    "mistakes": "making at most {} mistakes",
}
_PROPERTIES = {
    "consistent": "is consistent with its sample",
    "no-false-positives": "has no false positives",
    "proper": "is in the class",
}
_PROOF = ("tried", "required", "off")
_LARGEST = Fraction(10**300)


def read(keys: Keys) -> Marker:
    problem, definition, (file, name) = keys.problem(), _definition(keys), keys.file()
    formulas = {key: _formula(keys, key) for key in _FORMULAS if key in keys}
    for key, text in formulas.items():
        with keys.about(key):
            definition = with_formula(definition, key, text)
    with keys.about("definition"):
        definition = with_formulas(definition, {})
    require, credit = keys.choices("require", REASONS, ()), _credit(keys)
    with keys.about("credit" if "proper" in credit else "require"):
        required_of(problem, definition, [*require, *(each for each in credit if each != "pac")])
    claims = _claims(keys.table("claims"))
    with keys.about("claims"):
        Ranges.of(definition, claims, problem.concepts.dimension)
    shape, adapter = _interface(keys)
    proof = keys.text("proof", "tried").lower()
    if proof not in _PROOF:
        keys.refuse("proof", f"is none of {', '.join(_PROOF)}")
    if proof == "required":
        from paccheck.proving.api import obstacle_to

        if obstacle := obstacle_to(problem, definition, (), has_adapter=adapter is not None):
            keys.refuse("proof", f"cannot be required: {obstacle}")
    seed = keys.whole("seed", 0, least=0, most=2**63)
    question = _Question(
        problem=problem,
        name=name,
        options={
            "definition": definition,
            "shape": shape,
            "adapter": adapter,
            "claims": claims,
            "seed": seed,
        },
        require=require,
        credit=credit,
        forgive=keys.choices("forgive", ["rounding"], ["rounding"]),
        refer=keys.choices("refer", _OUTCOMES, ()),
        proof=proof,
    )
    return Marker(own_work_only(keys, question.mark), file, _asks(file, question, formulas))


def withheld(keys: Keys) -> tuple[str, ...] | None:
    """The keys that name the lecturer's own code, since that may hold a learner."""
    return keys.naming_own_code("class", "definition", "oracle") or None


def reader(keys: Keys) -> Marker:
    """Says only whether the file loads, and what in it we would call."""
    (file, name), (shape, adapter) = keys.file(), _interface(keys)
    gives = inputs_of(_definition(keys))

    def find(path: Path) -> str:
        try:
            with contextlib.closing(IsolatedLearner(path, name, shape, gives, adapter)) as learner:
                learner.load()
                return learner.name
        except CannotRunError:
            if adapter or shape.takes == "table":
                raise
            # It may ask for an input that only a withheld oracle or definition gives.
            with contextlib.closing(IsolatedFunction(path, name or "learn")) as function:
                if (found := function.load()[0]) and name in (None, found):
                    return found
            raise

    def mark(path: Path) -> Mark:
        try:
            found = find(path)
        except LoadError as failure:
            raise InputError(f"{path.name} does not load: {failure}") from None
        how = f"call `{found}`" if found else "call it by the adapter" if adapter else "run it"
        return only_read(f"{path.name} loads, and we would {how}")

    return Marker(mark, file, f"In {file}, write the learner that is asked for.")


def _asks(file: str, question: "_Question", formulas: Mapping[str, str]) -> str:
    definition: Definition = question.options["definition"]
    parts = [f"In {file}, write a PAC learner for {question.problem.name}"]
    if definition.name != "final":
        parts = [
            parts[0].replace("a PAC learner", "a learner"),
            f'by the definition "{definition.name}"',
        ]
    if definition.oracle != EX and "mistakes" not in formulas:
        parts.append(f"with the oracle {definition.oracle.name}")
    parts += [_LIMITS[key].format(text) for key, text in formulas.items()]
    wanted = dict.fromkeys([*question.require, *question.credit])
    if properties := [_PROPERTIES[each] for each in wanted if each != "pac"]:
        parts.append(f"whose hypothesis {' and '.join(properties)}")
    return f"{', '.join(parts)}."


def _definition(keys: Keys) -> Definition:
    """The definition, under the question's oracle."""
    definition = keys.definition()
    if "oracle" not in keys:
        return definition
    oracle = keys.name("oracle")
    with keys.about("oracle"):
        return with_oracle(definition, oracle)


def _interface(keys: Keys) -> tuple[Shape, Adapter | None]:
    """How the learner is called."""
    shape = Shape(
        takes=keys.text("takes", "auto").lower(),
        returns=keys.text("returns", "function").lower(),
        signed_features=keys.flag("signed-features"),
        signed_labels=keys.flag("signed-labels"),
    )
    if "adapter" not in keys:
        return shape, None
    if keys.file()[1] or shape.takes == "table":
        keys.refuse("adapter", "finds the learner itself, so `file` has no :NAME and is no script")
    with keys.about("adapter"):
        return shape, Adapter.read(keys.folder / keys.text("adapter"))


def _formula(keys: Keys, key: str) -> str:
    """A formula's text. A number may be written without quotes."""
    return keys.text(key) if isinstance(keys.values[key], str) else str(keys.amount(key))


def _credit(keys: Keys) -> dict[str, Fraction]:
    """For "pac" and each property, its share of the points."""
    if "credit" not in keys:
        return {"pac": FULL}
    table, points = keys.table("credit"), keys.amount("points")
    for key in table.values.keys() - {"pac", *REASONS}:
        table.refuse(key, f"is none of pac, {', '.join(REASONS)}")
    credit = {key: table.amount(key) for key in table.values}
    if (total := sum(credit.values())) != points or not points:
        keys.refuse("credit", f"adds up to {float(total):g}, and `points` is {float(points):g}")
    return {"pac": NOTHING} | {key: amount / points for key, amount in credit.items()}


def _claims(table: Keys) -> dict[str, tuple[float, float]]:
    """The range of every parameter, so that a file's own `CLAIMS` cannot narrow the question."""
    claims = dict.fromkeys(["n", "epsilon", "delta", "eta"], (0.0, float(_LARGEST)))
    for key, limits in table.values.items():
        if key not in claims or not isinstance(limits, list) or len(limits) != 2:
            table.refuse(key, "is no range of n, epsilon, delta or eta, such as n = [1, 20]")
        low, high = (Keys({key: each}, prefix=table.prefix).amount(key) for each in limits)
        claims[key] = float(min(low, _LARGEST)), float(min(high, _LARGEST))
    return claims


@dataclass(frozen=True, kw_only=True)
class _Question:
    problem: Problem
    name: str | None
    options: Mapping[str, Any]
    require: list[str]
    credit: Mapping[str, Fraction]
    forgive: list[str]
    refer: list[str]
    proof: str

    def mark(self, file: Path) -> Mark:
        learner = f"{file}:{self.name}" if self.name else file
        verdict = check(learner, self.problem, require=self.require, **self.options)
        if verdict.refuted and verdict.counterexample is None:
            return does_not_load(file, str(verdict.cause).removeprefix("the file did not load: "))
        fails = verdict.refuted and verdict.reason not in self.forgive
        breaches = self._breaches(learner, verdict)
        verdicts = [verdict, *(each for each in breaches.values() if each is not None)]
        faults = [verdict] * fails + [x for x in verdicts[1:] if x.refuted and x is not verdict]
        # A breach counts whichever search saw it, in the mark and in the saved counterexample.
        facts = {name: points for each in verdicts for name, points in each.facts.items() if points}
        kept = [name for name, found in breaches.items() if found is not None and name not in facts]
        share = sum((self.credit[name] for name in kept), NOTHING if fails else self.credit["pac"])
        counterexample = None
        if faults:
            lost = breaches.keys() - kept
            unbreached = {name: () for name in faults[0].facts if name not in lost}
            record = replace(faults[0], facts={**unbreached, **facts})
            counterexample = saved.record_of(record, file.parent)
        decision = None
        is_settled = not (verdict.no_run_ended or any(each.stopped_by_clock for each in verdicts))
        if is_settled and not fails:
            decision = self._proof(learner)
        is_proved = decision is not None and decision.proved and not verdict.refuted
        details = [
            ("read as", f"the learner {f'`{self.name}` ' if self.name else ''}in {file.name}"),
            *_losses(faults, breaches, facts),
            *(("credit", self._credit_line(name, kept)) for name in breaches),
            *_findings(verdict, decision, fails=fails),
        ]
        if not is_settled:
            is_clock = any(each.stopped_by_clock for each in verdicts)
            outcome = "stopped by the clock" if is_clock else "no run gave a hypothesis"
            return Mark(None, outcome, details, counterexample=counterexample)
        is_referred = any(each.reason in self.refer for each in verdicts)
        outcome = "proved" if is_proved else "not refuted"
        if decision is not None and not is_proved and self.proof == "required":
            is_referred, outcome = True, "not refuted, but not proved"
        if breached := [name for name in breaches if name in facts]:
            outcome = _OUTCOMES[REASONS[breached[0]]]
        outcome = _outcome(faults[0]) if faults else outcome
        return Mark(None if is_referred else share, outcome, details, counterexample=counterexample)

    def _credit_line(self, name: str, kept: Collection[str]) -> str:
        part = f"{float(self.credit[name]):.0%} of the points"
        return f"{name}: {part}, as no breach was seen" if name in kept else f"{name}: {part} lost"

    def _proof(self, learner: str | Path) -> "Decision | None":
        """What the prover finds, unless it is turned off or can prove no answer to the question."""
        if self.proof == "off" or self.problem.reference is None:
            return None
        from paccheck.proving.api import obstacle_to, seek_proof

        definition, shape, adapter = (self.options[x] for x in ("definition", "shape", "adapter"))
        if obstacle_to(self.problem, definition, (), has_adapter=adapter is not None):
            return None
        return seek_proof(learner, self.problem, definition=definition, shape=shape)

    def _breaches(self, learner: str | Path, verdict: Verdict) -> Mapping[str, Verdict | None]:
        """For each property with credit, the search for a breach; None if nothing can be seen."""
        wanted = [name for name in self.credit if name != "pac"]
        if verdict.reason == "over-budget":
            return dict.fromkeys(wanted)
        facts = {} if verdict.refuted else verdict.facts
        clean = {name: verdict for name in wanted if name in facts and not facts[name]}
        rest = [name for name in wanted if name not in clean]
        found = {**clean, **find_breaches(learner, self.problem, rest, **self.options)}
        return {name: found[name] for name in wanted}


def _losses(
    faults: Sequence[Verdict],
    breaches: Mapping[str, Verdict | None],
    facts: Mapping[str, Sequence[Example]],
) -> Lines:
    """For each part of the points that is lost, what is wrong and what to try next."""
    by_reason = {each.reason: each for each in reversed(faults)}
    lines = [
        x for each in faults if by_reason[each.reason] is each for x in feedback.explained(each)
    ]
    for name in breaches:
        if name in facts and REASONS[name] not in by_reason:
            lines += feedback.breach_seen(REASONS[name], facts[name])
    unseen = [name for name, found in breaches.items() if found is None and name not in facts]
    return lines + (feedback.nothing_seen(unseen) if unseen else [])


def _findings(verdict: Verdict, decision: "Decision | None", *, fails: bool) -> Lines:
    """What the check and the prover found, apart from what cost points."""
    if decision is not None and decision.proved and not verdict.refuted:
        return [("proof", decision.headline), *decision.lines_of_proof()]
    lines = [("check", verdict.headline), *(feedback.asides(verdict) if fails else verdict.lines())]
    if verdict.refuted and not fails:
        lines.append(("forgiven", "the lectures take real numbers to be exact"))
    return lines + ([] if decision is None or decision.proved else decision.lines_of_proof())


def _outcome(verdict: Verdict) -> str:
    """Why the learner was refuted, with the likely cause but none of its figures."""
    assert verdict.reason is not None
    if verdict.reason not in ("not-pac", "insufficient-at-m") or not verdict.diagnosis:
        return _OUTCOMES.get(verdict.reason, _OUTCOMES["breaks-guarantee"])
    return f"{_OUTCOMES[verdict.reason]}: {verdict.diagnosis.summary}"
