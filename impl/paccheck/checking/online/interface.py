"""Making sure, before an online learner is accused, that we call it as its author meant."""

import math
from collections.abc import Callable, Sequence

from paccheck.checking.interface import cannot_judge, toggled_options
from paccheck.checking.online.games import Adversary
from paccheck.checking.online.search import FoundError, OnlineSearch
from paccheck.sandbox import Shape
from paccheck.sandbox.causes import USE_AN_ADAPTER
from paccheck.sandbox.hypotheses import may_be_about_arrays

PLAIN_N, LAST_ROUNDS = 3, 6
"""A learner is taken to understand us if it ends plain sequences with so many right predictions."""

_SUITS_A_WRONG_INPUT = ("Type", "Attribute", "Key", "Value", "Assertion", "Index")
"""The errors that a right learner raises if it expects its points in another form."""


def find_fault(
    search: OnlineSearch, explore: Callable[[OnlineSearch], None], shape: Shape
) -> FoundError | None:
    """What `explore` finds, with points as tuples or else as arrays, if that changes the run.

    Raises `CannotRunError` if the fault may come from how we call the learner.
    """
    if (found := _found_by(explore, search)) and _differs_with_arrays(search, found):
        search.restart(arrays=True)
        other = _found_by(explore, search)
        if other is None or not _is_about_arrays(other, found):
            found = other
        else:
            search.runner.arrays = False
    if found is not None:
        with search.runner.until_spent(math.inf):
            _require_understood(search, found, shape)
    return found


def _found_by(explore: Callable[[OnlineSearch], None], search: OnlineSearch) -> FoundError | None:
    try:
        explore(search)
    except FoundError as found:
        return found
    return None


def _differs_with_arrays(search: OnlineSearch, found: FoundError) -> bool:
    runner, (n, _, _), played = search.runner, found.script, found.played
    if found.reason == "over-budget":
        return False
    runner.arrays = True
    with runner.until_spent(math.inf):
        again = runner.play(found.script.adversary, n, seed=played.seed, fresh=True)
    runner.arrays = False
    return again.result.status == "returned" and (
        played.result.status != "returned" or again.game.rounds != played.game.rounds
    )


def _is_about_arrays(with_arrays: FoundError, with_tuples: FoundError) -> bool:
    """Whether the fault that was found with tuples is the likelier to be the learner's own."""
    cause = with_arrays.played.result.cause
    return bool(cause) and (
        not with_tuples.played.result.cause or may_be_about_arrays(Exception(cause))
    )


def _require_understood(search: OnlineSearch, found: FoundError, shape: Shape) -> None:
    if found.reason == "unclear":
        raise cannot_judge(found.played.result.cause)
    if found.reason == "over-budget":
        return
    runner, n = search.runner, min(search.sizes, key=lambda each: abs(each - PLAIN_N))

    def reason_of(adversary: Adversary, flags: Sequence[str] = ()) -> tuple[str | None, str]:
        played = runner.play(adversary, n, seed=0, toggled=flags, is_judged=False)
        errs = any(each.is_mistake for each in played.game.rounds[-LAST_ROUNDS:])
        return played.reason or ("still errs" if errs else None), played.result.cause

    outcomes = {each: reason_of(each) for each in search.sequences(n).plain()}
    if not (failed := {each: outcome for each, outcome in outcomes.items() if outcome[0]}):
        return
    if unclear := [cause for reason, cause in failed.values() if reason == "unclear"]:
        raise cannot_judge(unclear[0])
    for flags in (["signed_labels"], ["signed_features"], ["signed_features", "signed_labels"]):
        if not any(reason_of(each, flags)[0] for each in outcomes):
            script, seed = found.script, found.played.seed
            if not runner.play(script.adversary, script.n, seed=seed, toggled=flags).reason:
                options = toggled_options(flags, shape)
                raise cannot_judge(f"it fails on plain sequences, but not {options}")
    if len(failed) == len(outcomes) and (word := runner.learner.profile.text_label):
        raise cannot_judge(
            f'it fails on plain sequences, and looks for "{word}", where we give the numbers 0 '
            f"and 1; {USE_AN_ADAPTER}"
        )
    causes = [cause for reason, cause in outcomes.values() if reason == "crashed"]
    errors = tuple(f"{each}Error" for each in _SUITS_A_WRONG_INPUT)
    if len(causes) == len(outcomes) and causes[0].startswith(errors):
        raise cannot_judge(
            f"on every plain sequence it raised {causes[0]}. It may expect its points in another "
            f"form; {USE_AN_ADAPTER}"
        )
