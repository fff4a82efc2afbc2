"""Making sure, before a learner is accused, that we call it as its author meant.

A learner that fails even on plain samples may expect other labels, or another form of sample.
These tests can only withhold a refutation, never make one.
"""

import itertools
import re
from collections.abc import Sequence
from random import Random
from typing import NoReturn

from paccheck.checking.attempts import Attempt
from paccheck.checking.search import CONFIRMING, Search
from paccheck.checking.trials import Trial
from paccheck.errors import CannotRunError
from paccheck.sandbox import Shape
from paccheck.sandbox.causes import USE_AN_ADAPTER
from paccheck.text.wording import with_plain_numbers

PLAIN_SAMPLES, PLAIN_N, CASES_SEARCHED = 4, 3, 60

_SUITS_A_WRONG_INPUT = re.compile(r"(Type|Attribute|Key|Value|Assertion)Error\b")
"""What a right learner raises if it is given its examples in another form than it expects."""


def require_understood(search: Search, shape: Shape, shown: Trial) -> None:
    """Raise `CannotRunError` if the failure in this trial may come from how we call the learner."""
    runner = search.runner
    if shape.returns == "literals" and _has_other_targets(search):
        raise cannot_judge(
            f"--returns literals describes a conjunction, which not all {runner.problem.name} "
            f"are; {USE_AN_ADAPTER}"
        )
    with runner.until_spent("plain samples", CONFIRMING):
        failures, attempts = list[Trial](), _plain_attempts(search)
        for attempt in attempts:
            if (trial := runner.run(attempt, seed=0)).is_unclear:
                raise cannot_judge(trial.result.cause)
            if not _succeeded(trial):
                failures.append(trial)
            if trial.was_cut_off:  # A further one could take as long.
                attempts = [each.attempt for each in failures]
                break
        if not failures:
            return
        for flags in _other_signs(shown.attempt):
            again = (
                runner.run(each.attempt, seed=each.seed, toggled=flags)
                for each in (*failures, shown)
            )
            if all(map(_succeeded, again)):
                options = toggled_options(flags, shape)
                raise cannot_judge(f"it fails on plain samples, but not {options}")
        if len(failures) == len(attempts):
            _refuse_if_misread(failures, search)


def refuse_unclear(search: Search) -> NoReturn:
    """Raise `CannotRunError` for a search that had unclear runs. A plain one tells the most."""
    cause = search.runner.unclear[0]
    with search.runner.until_spent("plain samples", CONFIRMING):
        trials = (search.runner.run(each, seed=0) for each in _plain_attempts(search))
        cause = next((each.result.cause for each in trials if each.is_unclear), cause)
    raise cannot_judge(cause)


def cannot_judge(cause: str) -> CannotRunError:
    """The error for a failure that may come from how we call the learner."""
    cause = with_plain_numbers(cause)
    return CannotRunError(f"no verdict, since the fault may not be the learner's: {cause}")


def succeeds_on_plain_samples(search: Search) -> bool:
    return all(_succeeded(search.runner.run(each, seed=0)) for each in _plain_attempts(search))


def _refuse_if_misread(failures: Sequence[Trial], search: Search) -> None:
    """A learner that failed on every plain sample may have had no chance to read its examples."""
    profile, cause = search.runner.learner.profile, failures[0].result.cause
    if profile.text_label:
        raise cannot_judge(
            f'it fails on plain samples, and looks for "{profile.text_label}", where we give the '
            f"numbers 0 and 1; {USE_AN_ADAPTER}"
        )
    if all(each.crashed for each in failures) and (
        _SUITS_A_WRONG_INPUT.match(cause)
        or (profile.takes_our_sample and cause.startswith("IndexError"))
    ):
        raise cannot_judge(
            f"on every plain sample it raised {cause}. It may expect its examples in another "
            f"form; {USE_AN_ADAPTER}"
        )


def _plain_attempts(search: Search, most: int = PLAIN_SAMPLES) -> list[Attempt]:
    """Easy instances with both labels, and as many points as the class's first cases have."""
    challenges, (epsilon, delta) = search.runner.challenges, search.ranges.nearest(0.1, 0.1)
    n = min(search.ranges.sizes(challenges.sizes), key=lambda each: abs(each - PLAIN_N))
    cases = itertools.islice(challenges.cases(n, Random(0)), CASES_SEARCHED)
    small = (each for each in cases if len(each.points) <= 8)
    attempts = (search.setting.attempt(each, epsilon, delta) for each in small)

    def rarer_label(attempt: Attempt) -> int:
        labels = [label for _, label in attempt.examples[: len(attempt.points)]]
        return min(labels.count(0), labels.count(1), 2)

    plain = [each for each in attempts if search.ranges.admit(each) and each.is_exact]
    return sorted(filter(rarer_label, plain), key=rarer_label, reverse=True)[:most]


def _other_signs(attempt: Attempt) -> list[tuple[str, ...]]:
    has_bits = isinstance(attempt.points[0][0], int)
    with_bits = [("signed_features",), ("signed_features", "signed_labels")]
    return [("signed_labels",), *(with_bits if has_bits else [])]


def toggled_options(flags: Sequence[str], shape: Shape) -> str:
    """The options that toggle these flags of the shape, such as "with --signed-labels"."""
    words = (f"{'without' if vars(shape)[each] else 'with'} --{each}" for each in flags)
    return " and ".join(words).replace("_", "-")


def _succeeded(trial: Trial) -> bool:
    return trial.returned and not trial.failed


def _has_other_targets(search: Search) -> bool:
    """Whether some plain target is no conjunction, so that literals may mean something else."""
    for attempt in _plain_attempts(search, most=CASES_SEARCHED):
        columns = enumerate(zip(*(x for x, y in attempt.examples if y), strict=True))
        required = [(place, bits[0]) for place, bits in columns if len(set(bits)) == 1]
        if any(all(x[i] == bit for i, bit in required) for x, y in attempt.examples if not y):
            return True
    return False
