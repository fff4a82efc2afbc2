"""The stages of the search. Each proposes attempts that show one kind of fault.

There is one list for every class, oracle and loss. A stage works from the cases and traps in the
class's `Challenges`, and one that makes no sense under the oracle says so in the verdict.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from paccheck.checking.search import Search
from paccheck.checking.stages import cases, choices, generalising, sample_sizes
from paccheck.checking.stages.instances import TINY_N, TINY_SUPPORT, Instances, SkippedError
from paccheck.progress import track

__all__ = ["TINY_N", "TINY_SUPPORT", "Stages"]

MILLION = 1_000_000

SMALL_N, MEDIUM_N = sample_sizes.SMALL_N, 20
"""Traps up to the first n and cases up to the second are cheap, so they are tried early."""

ROUNDING_FAILURES_FOLLOWED = 6


class Stage(NamedTuple):
    """One step of the search. Steps of one name are counted together in the verdict."""

    name: str
    run: Callable[[Instances], None]
    millions: int
    """Its budget of work. A stage that goes through many n has this budget for each."""
    shows_properties: bool = False
    """Whether its runs can show a breach of a property, such as consistency."""


STAGES = (
    Stage("smallest cases", cases.smallest, 8, shows_properties=True),
    Stage("a rare point never drawn", sample_sizes.rare_point, 4),
    Stage("a point seldom drawn", sample_sizes.seldom_drawn, 3),
    Stage("noise near one half", choices.near_half, 4),
    Stage("hard distributions", partial(sample_sizes.traps, most=SMALL_N), 3),
    Stage("mixed cases and choices", choices.hidden_point, 12, shows_properties=True),
    Stage("mixed cases and choices", choices.mixed, 12),
    Stage(
        "cases of each size and scale",
        partial(cases.each, most=MEDIUM_N),
        14,
        shows_properties=True,
    ),
    Stage("wide supports", generalising.wide_supports, 14),
    Stage("skewed weights", cases.skewed, 6, shows_properties=True),
    Stage("many rare points", choices.many_rare, 8),
    Stage(
        "cases of each size and scale",
        partial(cases.each, above=MEDIUM_N),
        14,
        shows_properties=True,
    ),
    Stage("twin examples", cases.twins, 14, shows_properties=True),
    Stage("samples of a round size", cases.round_sizes, 3),
    Stage("one example at a chosen time", cases.scripted, 1, shows_properties=True),
    Stage("hard distributions", partial(sample_sizes.traps, above=SMALL_N), 8),
    Stage("the learner's own coins", cases.coins, 8),
    Stage("a very rare point never drawn", sample_sizes.very_rare_point, 8),
)
"""The cheapest and likeliest to refute come first."""


class Stages:
    """Takes one search through `STAGES`."""

    def __init__(self, search: Search, seed: int) -> None:
        self.search, self.instances = search, Instances(search, seed)

    def run(self, *, first_only: bool = False) -> None:
        """Run every stage. Returns only if the learner was not refuted."""
        for stage in track(STAGES[: 1 if first_only else None], "searching"):
            self._run(stage)
        for trial in self.search.rounding_failures[:ROUNDING_FAILURES_FOLLOWED]:
            self.search.follow_up(trial.attempt)

    def run_for_properties(self) -> None:
        """Run only the stages that can show a breach of a property, and ignore the error."""
        self.search.judges_guarantee = False
        for stage in STAGES:
            if stage.shows_properties:
                self._run(stage)

    def _run(self, stage: Stage) -> None:
        with self.search.runner.until_spent(stage.name, stage.millions * MILLION):
            try:
                stage.run(self.instances)
            except SkippedError as reason:
                self.instances.leave_out(f"skipped, as {reason}")
