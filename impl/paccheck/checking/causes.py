"""The likely cause of a refutation, found by running the learner again with one thing changed.

A cause is a guess in words. No verdict depends on it.
"""

from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction
from random import Random

from numpy.random import default_rng

from paccheck.checking.attempts import Attempt, uniform
from paccheck.checking.conditions import Unseen
from paccheck.checking.interface import succeeds_on_plain_samples
from paccheck.checking.properties import REASONS, breach
from paccheck.checking.search import LARGER_SAMPLE, Search
from paccheck.checking.trials import Trial
from paccheck.errors import running
from paccheck.text.wording import point_text
from pacspec import PROBABLY_CORRECT
from pacspec.model.concepts import label_of
from pacspec.model.instances import Choices

WORK, WORK_UNDER_AN_ORACLE = 3_000_000, 12_000_000

RUNS_TO_EXPLAIN = 5
"""However costly the failed run was, there is a budget for this many like it."""

WIDE = 32
"""On fewer points, the class's own learner may succeed by luck where another fails."""

LOW_RATE, HIGH_RATE = Fraction(1, 10), Fraction(2, 5)
"""A learner that fails above the high rate of noise is tried again at the low one."""


class Fault(Enum):
    """The kinds of cause for which a student is given particular advice."""

    NO_POSITIVE_EXAMPLE = auto()
    MISLABELS_AN_EXAMPLE = auto()
    DRAWS_NOTHING = auto()
    IGNORES_A_PARAMETER = auto()
    STOPS_EARLY = auto()
    TOO_FEW_EXAMPLES = auto()
    MISSES_A_DRAWN_POINT = auto()
    GENERALISES_BADLY = auto()
    FAILS_ON_MORE_TOO = auto()
    NO_ROOM_FOR_TOLERANCE = auto()
    FAILS_ON_EXACT_ANSWERS = auto()
    TAKES_BOUND_FOR_RATE = auto()
    NEEDS_ONE_RATE = auto()
    TRUSTS_LABELS = auto()


@dataclass(frozen=True)
class Cause:
    """Why a learner failed."""

    fault: Fault | None
    summary: str
    """Words without the figures of one run, so the same for all who made this mistake."""
    text: str
    """The cause as a verdict gives it."""


def _cause(fault: Fault | None, summary: str, details: str = "") -> Cause:
    return Cause(fault, summary, f"{summary}: {details}" if details else summary)


def likely_cause(reason: str, trial: Trial, search: Search) -> Cause | None:
    """Why the learner failed in this trial, or None if nothing shows why."""
    attempt = trial.attempt
    if reason == "too-many-examples":
        return None
    if not trial.returned:
        return _with_what_is_special(_cause(None, trial.result.cause), trial, search)
    if attempt.guarantee != PROBABLY_CORRECT:
        return _ignored_own_parameters(trial, search)
    if reason == "rounding":
        return _cause(None, "floating-point arithmetic moves a boundary past a point")
    if reason in REASONS.values():
        return None
    if not search.setting.can_judge("consistent"):
        with search.runner.until_spent("explaining", WORK_UNDER_AN_ORACLE):
            if not search.setting.gives_examples:
                return _from_exact_answers(trial, search)
            cause = _ignored_by_a_rare_event(trial, search) or _from_other_noise(trial, search)
            is_unseen = not attempt.has_flips and {*trial.mistakes}.isdisjoint(trial.drawn.tolist())
            return cause or (_ignored_parameters(trial, search) if is_unseen else None)
        return None
    for point, label in breach("consistent", trial, search.runner.challenges):
        side = "negative" if label else "positive"
        text = f"it drew the {side} example {point_text(point)}, and still labels it {label}"
        cause = Cause(Fault.MISLABELS_AN_EXAMPLE, f"it mislabels a {side} example", text)
        return _with_what_is_special(cause, trial, search) if attempt.condition is None else cause
    if _generalises_badly(trial, search):
        return _cause(
            Fault.GENERALISES_BADLY,
            "it fits its sample, but goes wrong on points that it has not seen, "
            "where the class's own learner succeeds from the same examples",
        )
    one_run = (trial.result.draws + len(attempt.points)) * search.runner.challenges.cost(attempt.n)
    with search.runner.until_spent("explaining", WORK + RUNS_TO_EXPLAIN * one_run):
        if trial.queries or attempt.served_weights != attempt.weights:
            # The class's bounds do not say how many examples such a learner needs.
            return _ignored_by_a_rare_event(trial, search)
        return _from_sample_size(reason, trial, search)
    return None


def _generalises_badly(trial: Trial, search: Search) -> bool:
    """Whether, on a wide support, the class's learner has half the error allowed on this sample."""
    attempt = trial.attempt
    is_wide = attempt.is_listed and len(attempt.points) >= WIDE
    if not is_wide or attempt.condition is not None or not trial.result.draws:
        return False
    sample = [attempt.served[index] for index in dict.fromkeys(trial.drawn.tolist())]
    with running(f"the learner of {search.runner.problem.name}"):
        ours = search.runner.problem.learner.fit(sample, rng=default_rng(0))
        labels = [label_of(ours, point) for point, _ in attempt.examples]
    return 2 * attempt.error_of(labels) <= attempt.epsilon


def _with_what_is_special(cause: Cause, trial: Trial, search: Search) -> Cause:
    """Add what sets the instance apart, provided that the learner succeeds on plain ones."""
    attempt, kind, fault = trial.attempt, trial.attempt.kind, cause.fault
    has_positive = any(label for _, label in attempt.examples[: len(attempt.points)])
    if not trial.returned and trial.result.draws and not attempt.has_flips and not has_positive:
        kind, fault = "no positive example", Fault.NO_POSITIVE_EXAMPLE
    with search.runner.until_spent("explaining", WORK):
        if kind and trial.failed and succeeds_on_plain_samples(search):
            return replace(cause, fault=fault, text=f"{cause.text}; this case has {kind}")
    return cause


def _from_sample_size(reason: str, trial: Trial, search: Search) -> Cause:
    attempt, runner, draws = trial.attempt, search.runner, trial.result.draws
    enough = runner.default_m(attempt)
    if not draws:
        return _cause(Fault.DRAWS_NOTHING, "it draws no examples")
    if runner.learner.profile.takes_our_sample and reason == "not-pac":
        return _cause(
            Fault.FAILS_ON_MORE_TOO,
            f"it fails on a sample {LARGER_SAMPLE} times as large too, at points not in it",
        )
    if _misses_it_when_drawn(trial, search):
        return _cause(
            Fault.MISSES_A_DRAWN_POINT,
            "it goes wrong on the rare point even when it draws it, "
            "so more examples would not help",
        )
    another = runner.run(replace(attempt, most_draws=2 * draws + 1, probes=()))
    if another.result.draws > 2 * draws and attempt.condition is None:
        return _cause(
            Fault.STOPS_EARLY,
            "some of its runs stop early",
            f"this one drew {draws:,}, and another over twice that",
        )
    if draws >= enough:
        return _cause(
            Fault.GENERALISES_BADLY,
            "it draws enough examples, but goes wrong on points that it has not seen",
        )
    too_few = _cause(
        Fault.TOO_FEW_EXAMPLES,
        "it draws too few examples",
        f"{draws:,}, where the class's bound is {enough:,}",
    )
    return _ignored_parameters(trial, search) or too_few


def _misses_it_when_drawn(trial: Trial, search: Search) -> bool:
    """Whether a point that went undrawn is also mislabelled when all points weigh the same."""
    attempt = trial.attempt
    if not isinstance(attempt.condition, Unseen):
        return False
    even = attempt.with_distribution(attempt.points, uniform(len(attempt.points)), condition=None)
    again = search.runner.run(replace(even, most_draws=None), seed=trial.seed)
    return bool({*again.drawn.tolist()} & {*again.mistakes} & {*trial.mistakes})


def _ignored_by_a_rare_event(trial: Trial, search: Search) -> Cause | None:
    """`_ignored_parameters`, if the failure was that a rare point went undrawn."""
    return _ignored_parameters(trial, search) if trial.attempt.condition else None


def _ignored_parameters(trial: Trial, search: Search) -> Cause | None:
    """Which of δ, ε and n can be changed without changing how many examples the learner draws.

    An ε or δ that the definition fixes is left out, since the learner is not told it.
    """
    attempt, others = trial.attempt, list[tuple[str, Attempt]]()
    epsilon, delta = attempt.epsilon, attempt.delta
    if "delta" not in attempt.definition.fixed:
        others.append(("δ shrinks", attempt.with_parameters(epsilon, delta / 1000 or delta)))
    if "epsilon" not in attempt.definition.fixed:
        others.append(("ε shrinks", attempt.with_parameters(epsilon / 10 or epsilon, delta)))
    sizes = search.runner.challenges.sizes
    least = next((n for n in sizes if n >= 2), sizes[0])
    if attempt.n > least:
        case = next(iter(search.runner.challenges.cases(least, Random(0))))
        smaller = attempt.with_distribution(
            case.points, uniform(len(case.points)), case.target, condition=None
        )
        others.append(("n grows", smaller))
    ignored = [words for words, each in others if _draws_as_many(each, trial, search)]
    summary = f"its sample size does not grow as {', or as '.join(ignored)}"
    return _cause(Fault.IGNORES_A_PARAMETER, summary) if ignored else None


def _ignored_own_parameters(trial: Trial, search: Search) -> Cause | None:
    """Which parameters of the failed guarantee leave the sample as it is at their easy value."""
    attempt, ignored = trial.attempt, list[str]()
    if not trial.result.draws or search.runner.learner.profile.takes_our_sample:
        return None
    with search.runner.until_spent("explaining", WORK):
        for name, (easy, *_) in attempt.definition.parameters.items():
            if name in attempt.guarantee.asks_for and attempt.told.get(name, easy) != easy:
                easier = replace(attempt, told=Choices({**attempt.told, name: easy}))
                ignored += [name] * _draws_as_many(easier, trial, search)
    summary = f"its sample size does not depend on {' or '.join(ignored)}"
    return _cause(Fault.IGNORES_A_PARAMETER, summary) if ignored else None


def _draws_as_many(other: Attempt, trial: Trial, search: Search) -> bool:
    """Whether, with the trial's coins, the learner draws as many examples on another attempt."""
    if not search.ranges.admit(other):
        return False
    draws = trial.result.draws
    again = search.runner.run(replace(other, probes=(), most_draws=draws + 1), seed=trial.seed)
    return again.returned and again.result.draws == draws


def _from_exact_answers(trial: Trial, search: Search) -> Cause | None:
    attempt = trial.attempt
    if (exact := attempt.definition.oracle.exact_answers) is None:
        return None
    if _succeeds(replace(attempt, choice=exact), trial, search):
        return _cause(
            Fault.NO_ROOM_FOR_TOLERANCE,
            "it succeeds on exact answers, so its thresholds leave no room for its tolerance",
        )
    guess = "its rule is wrong, or a threshold is too large for ε"
    if len(attempt.points) > 2 and len(trial.mistakes) > 1:
        guess = "a threshold may have to shrink as n grows"
    return _cause(Fault.FAILS_ON_EXACT_ANSWERS, "it fails on exact answers too", guess)


def _from_other_noise(trial: Trial, search: Search) -> Cause | None:
    attempt, rates = trial.attempt, trial.attempt.flip_rates
    # The learner was told the bound as a float, which was rounded up from a short fraction.
    bound = max(*rates, Fraction(attempt.noise_bound or 0).limit_denominator(10**9))

    def succeeds(rate: Fraction, under: Fraction = bound) -> bool:
        other = attempt.with_noise(under, rate) if under < Fraction(1, 2) else None
        return other is not None and _succeeds(other, trial, search)

    if max(rates) < bound and succeeds(bound):
        return _cause(
            Fault.TAKES_BOUND_FOR_RATE,
            "it succeeds when the rate is η, so it may take the bound for the rate itself",
        )
    if len(set(rates)) > 1 and succeeds(bound):
        return _cause(
            Fault.NEEDS_ONE_RATE, "it succeeds when all points have one rate, and here they differ"
        )
    if bound > HIGH_RATE and succeeds(LOW_RATE, LOW_RATE):
        return _cause(
            Fault.TOO_FEW_EXAMPLES,
            "it succeeds at a low rate, so it may draw too few examples as the rate nears 1/2",
        )
    if attempt.has_flips and succeeds(Fraction(0)):
        return _cause(
            Fault.TRUSTS_LABELS,
            "it succeeds without the noise, so it may trust labels that are flipped",
        )
    return None


def _succeeds(attempt: Attempt, trial: Trial, search: Search) -> bool:
    """Whether the learner succeeds on the attempt, with the same coins as in the trial."""
    again = search.runner.run(replace(attempt, most_draws=None), seed=trial.seed)
    return again.returned and not again.failed
