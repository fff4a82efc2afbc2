"""A refuted learner, explained to its author: what was asked, what happened, and what to try."""

from collections.abc import Sequence

from paccheck.checking.causes import Fault
from paccheck.checking.counterexamples import labelled_text
from paccheck.checking.verdicts import Verdict
from paccheck.grading.kinds.marks import what_is_wrong
from paccheck.text.wording import Lines
from pacspec import Example

_TRACE = "Run your learner on this target and distribution, and print its sample and hypothesis."

_BY_REASON = {
    "not-pac": (
        "A PAC learner must succeed for every target and every distribution.",
        _TRACE,
    ),
    "insufficient-at-m": (
        "Your learner names no sample size, so it must succeed with the class's usual bound.",
        "If your learner needs more examples, define `sample_size(n, epsilon, delta)` beside it.",
    ),
    "rounding": (
        "Rounding in your arithmetic moves a boundary past a point.",
        "Keep the sample's own coordinates as your boundaries, and compare with those.",
    ),
    "crashed": (
        "A learner must return a hypothesis, whatever sample it draws.",
        "Run your learner on this target, and look at the line that is named.",
    ),
    "over-budget": (
        "Your learner went past our limit on time, memory or examples, on a tiny instance.",
        "Look for a loop that never ends here, such as one that waits for a positive example.",
    ),
    "too-many-examples": (
        "The question limits how many examples a run may draw.",
        "Work out your sample size at these values. It should grow with ln|H|, and not with |H|.",
    ),
    "too-many-mistakes": (
        "The mistake bound must hold on every sequence of examples.",
        "Follow these rounds by hand. Each mistake should rule out some of the possible targets.",
    ),
    "expected-error": (
        "The error, averaged over samples, must be at most ε for every target and distribution.",
        "Bound the chance that one more example is mislabelled, and choose m to make that ε.",
    ),
    "inconsistent": (
        "A consistent learner's hypothesis agrees with every example that it drew.",
        "Follow your code on this sample, and find where that example is lost or overruled.",
    ),
    "false-positive": (
        "The hypothesis must never label a negative point 1.",
        "Begin by labelling everything 0, and widen only as far as positive examples force you.",
    ),
    "improper": (
        "A proper learner's hypothesis is itself a concept of the class.",
        "Build a concept of the class from the sample, and predict with that alone.",
    ),
}
"""For each reason of a refutation, the demand in the lecture's words, and what to try next."""

_OWN_GUARANTEE = ("The definition's guarantee must hold on every instance that it admits.", _TRACE)

_BY_FAULT = {
    Fault.NO_POSITIVE_EXAMPLE: "Decide what to return when the sample has no positive example.",
    Fault.MISLABELS_AN_EXAMPLE: _BY_REASON["inconsistent"][1],
    Fault.DRAWS_NOTHING: "Call the oracle for examples, and build the hypothesis from them.",
    Fault.IGNORES_A_PARAMETER: (
        "Derive m afresh: bound the chance that a bad hypothesis survives m examples, set that "
        "to δ, and solve for m. Check that each parameter named above is in your formula."
    ),
    Fault.STOPS_EARLY: "Fix the number of examples before you draw any, and draw them all.",
    Fault.TOO_FEW_EXAMPLES: (
        "Work out your sample size at these values, and compare each step with the proof: "
        "the union bound, the base of the logarithm, and rounding up."
    ),
    Fault.MISSES_A_DRAWN_POINT: "Check how a single example changes your hypothesis.",
    Fault.GENERALISES_BADLY: (
        "Check what your hypothesis says away from the sample. Remembering examples is not enough."
    ),
    Fault.FAILS_ON_MORE_TOO: "More examples will not help. Check your rule away from the sample.",
    Fault.NO_ROOM_FOR_TOLERANCE: "Keep each threshold more than the tolerance from both cases.",
    Fault.FAILS_ON_EXACT_ANSWERS: (
        "Work out each query's true value here, and check your rule on it."
    ),
    Fault.TAKES_BOUND_FOR_RATE: "η only bounds the rate. Check your rule at lower rates too.",
    Fault.NEEDS_ONE_RATE: "Check which step of your argument needs one rate at all points.",
    Fault.TRUSTS_LABELS: "Decide by counts over many examples, and never by a single label.",
}
"""What to try next, for each kind of likely cause."""

_RETOLD = ("asked for", "observed", "it failed", "cause", "likely cause")
_ASIDES = ("note", "left out")


def explained(verdict: Verdict) -> Lines:
    """The instance, then "what is wrong" and "try next", for a verdict with a counterexample."""
    lines = [each for each in verdict.lines() if each[0] not in _ASIDES]
    told = dict(lines)
    demand, advice = _BY_REASON.get(verdict.reason or "", _OWN_GUARANTEE)
    if verdict.demand is not None and verdict.reason == "not-pac":
        demand = _OWN_GUARANTEE[0]
    forms = {
        "asked for": "Here we asked for {}.",
        "observed": "In one run, {}.",
        "it failed": "It failed {}.",
        "cause": "The cause: {}.",
        "likely cause": "The likely cause: {}.",
    }
    if verdict.reason in ("inconsistent", "false-positive", "improper"):
        del forms["asked for"]  # ε and δ have no part in these.
    story = [form.format(told[label]) for label, form in forms.items() if label in told]
    if verdict.diagnosis and verdict.diagnosis.fault:
        advice = _BY_FAULT[verdict.diagnosis.fault]
    return [
        *(each for each in lines if each[0] not in _RETOLD),
        *what_is_wrong(" ".join([demand, *story]), advice),
    ]


def asides(verdict: Verdict) -> Lines:
    """The verdict's lines that are about how the file was run."""
    return [each for each in verdict.lines() if each[0] in _ASIDES]


def breach_seen(reason: str, points: Sequence[Example]) -> Lines:
    """For a property whose breach was seen in passing, so that only its points are known."""
    demand, advice = _BY_REASON[reason]
    wrong = f"{demand} In one run, and again when that was repeated, it labelled "
    return what_is_wrong(f"{wrong}{labelled_text(points)}.", advice)


def nothing_seen(properties: Sequence[str]) -> Lines:
    """For properties that earn nothing, since the learner hardly ran."""
    wrong = (
        f"Most runs drew no example or returned no hypothesis, so {', '.join(properties)} "
        "could not be checked."
    )
    return what_is_wrong(wrong, "First make it learn from a small sample.")
