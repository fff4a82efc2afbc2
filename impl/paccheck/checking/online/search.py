"""The search for a sequence on which an online learner breaks a guarantee.

A guarantee such as a mistake bound is about every run, so one run refutes it. That run is always a
new one, on a fixed sequence that a target of the class labels, with the learner loaded anew.
"""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from paccheck.checking.formulas import UndefinedError
from paccheck.checking.label_tables import LabelTable
from paccheck.checking.online.adversaries import target_of_bisection
from paccheck.checking.online.games import Adversary
from paccheck.checking.online.runner import GameRunner, Played, Script
from paccheck.checking.online.stages import Sequences
from paccheck.errors import InputError, running
from paclearn import Problem

STAGE_WORK, LONG_RUN_WORK, SHRINKING_WORK = 400_000, 4_000_000, 4_000_000
"""Budgets of work: for each stage at each n, for the long runs at one n, and for a shrinking."""

SECONDS_FOR_EACH_N = 8.0
"""A learner that has used this much CPU time at one n is not tried at a larger one."""

SMALL_SIZES = 2
"""Long runs and other coins are tried at this many of the smallest n, where a bound is least."""

TINY_N, TINY_ROUNDS = 2, 16
"""A learner that cannot finish so few rounds, at this n or a class's only n, is over budget."""

SIMPLER_TARGETS = 40
"""Each step of a shrinking tries at most this many of the class's simpler targets."""

CONFIRMING_RUNS = 5
"""A script is played afresh up to this many times, since a learner's coins may not repeat."""


@dataclass
class FoundError(Exception):
    """Ends the search with a run on a script that went wrong."""

    reason: str
    script: Script
    played: Played


class OnlineSearch:
    """Each method raises `FoundError`, or else finds nothing."""

    def __init__(self, runner: GameRunner, problem: Problem, sizes: Sequence[int]) -> None:
        self.runner, self.problem, self.sizes = runner, problem, sizes
        self.restart(arrays=False)

    def restart(self, *, arrays: bool) -> None:
        """Forget what was tried, and give the learner its points in this form from now on."""
        self.runner.arrays, self.runner.stages = arrays, {}
        self.not_tried: dict[str, None] = {}
        self.stopped_by_clock = False
        self.hardest: dict[int, Played] = {}
        """For each n, the game with the most mistakes."""
        self._rounding: FoundError | None = None

    def run(self) -> None:
        """Try every stage at rising n, until the learner is too slow for more."""
        for number, n in enumerate(self.sizes):
            try:
                self.runner.judge.settings_at(n)
            except UndefinedError as failure:
                self.not_tried[str(failure)] = None
                continue
            if not self._try_size(n, is_small=number < SMALL_SIZES):
                self.not_tried[f"the rest, from n = {n} on: too costly"] = None
                break
        if self._rounding is not None:
            raise self._rounding

    def replay(self, script: Script, seed: int) -> None:
        """Play a saved sequence, with the saved coins and then with others."""
        with self.runner.until_spent(math.inf, "the saved counterexample"):
            self._confirm(script, seed, None)
        if self._rounding is not None:
            raise self._rounding

    def sequences(self, n: int) -> Sequences:
        with running(f"a case of {self.problem.name}"):
            return Sequences(self.problem, self.runner.challenges, n, self.runner.seed)

    def _try_size(self, n: int, *, is_small: bool) -> bool:
        """Run the stages at one n. Returns false if the learner was too slow to finish them."""
        sequences, deadline = self.sequences(n), self.runner.seconds + SECONDS_FOR_EACH_N
        stages = [
            ("hard orders", STAGE_WORK, sequences.hard_orders),
            ("many orders", STAGE_WORK, sequences.many_orders),
            ("only points that it gets wrong", STAGE_WORK, sequences.only_mistakes),
            ("ever nearer to a boundary", STAGE_WORK, sequences.bisections),
            ("a target that changes to contradict it", STAGE_WORK, sequences.contradictions),
        ]
        if is_small:
            stages += [
                ("long runs", LONG_RUN_WORK, sequences.long_runs),
                ("the learner's own coins", STAGE_WORK * 2, lambda: self._hardest_again(n)),
            ]
        for name, work, adversaries in stages:
            with self.runner.until_spent(work, name):
                if not self._try_each(self._made(adversaries()), n, deadline):
                    return False
        return True

    def _hardest_again(self, n: int) -> Iterator[Adversary]:
        """The hardest sequence at this n, without end, in case the learner flips coins."""
        script = self._script_of(self.hardest[n]) if n in self.hardest else None
        return itertools.repeat(script.adversary) if script else iter(())

    def _made(self, adversaries: Iterator[Adversary]) -> Iterator[Adversary]:
        """The adversaries, where a crash in making one is reported as the class's."""
        while True:
            with running(f"a case of {self.problem.name}"):
                made = next(adversaries, None)
            if made is None:
                return
            yield made

    def _try_each(self, adversaries: Iterable[Adversary], n: int, deadline: float) -> bool:
        for adversary in adversaries:
            played = self.runner.play(adversary, n)
            if played.reason is not None:
                self._follow_up(played)
            elif played.game.target is not None:
                games = (self.hardest.get(n, played), played)
                self.hardest[n] = max(games, key=lambda each: each.game.mistakes)
            if played.reason == "over-budget" or self.runner.seconds > deadline:
                if played.reason == "over-budget":
                    self.not_tried[f"n = {n}: {played.result.cause}"] = None
                self.stopped_by_clock |= played.result.status != "memory"
                return False
        return True

    def _follow_up(self, played: Played) -> None:
        """Shrink the sequence of a game that went wrong, and confirm it."""
        reason, script = played.reason, self._script_of(played)
        if script is None or (reason == "over-budget" and not self._is_tiny(script)):
            return
        scripts = [script]
        if played.is_wrong:
            # With other coins, a learner may need more rounds to go as wrong.
            longer = script._replace(points=[*script.points] * 4)
            scripts = [self._shrunk(script, played), script, longer]
        with self.runner.until_spent(math.inf):
            for each in scripts:
                if self._confirm(each, played.seed, reason):
                    return
        once = played.result.cause or reason
        self.not_tried[f"a game was set aside, as its sequence alone did not repeat it: {once}"] = (
            None
        )

    def _confirm(self, script: Script, seed: int, reason: str | None) -> bool:
        """Play the script afresh, to see it go wrong for this reason, or for any if it is None.

        Returns true if it fails only by rounding. That is kept, in case nothing worse is found.
        """
        self._require_in_class(script)
        if script.points and not self.runner.judge.admits(script.target, script.points):
            return False
        for coins in (seed, *[None] * (CONFIRMING_RUNS - 1)):
            played = self.runner.play(script.adversary, script.n, seed=coins, fresh=True)
            if played.reason == "over-budget" and not self._is_tiny(script):
                self.not_tried[f"n = {script.n}: {played.result.cause}"] = None
                break
            if played.reason is not None and reason in (None, played.reason):
                script = script._replace(points=played.points or script.points[:1])
                if not self._is_rounding(script, played):
                    raise FoundError(played.reason, script, played)
                self._rounding = self._rounding or FoundError("rounding", script, played)
                return True
        return False

    def _script_of(self, played: Played) -> Script | None:
        """The game as a fixed sequence; None if no target is known that gives its labels."""
        game = played.game
        if (target := game.target) is None:
            target = target_of_bisection(self.problem, game.sample, game.n)
        return None if target is None else Script(game.n, target, played.points)

    def _shrunk(self, script: Script, played: Played) -> Script:
        """Take the first simpler script that goes as wrong, until none does or the budget ends."""
        reason, seed = played.reason, played.seed
        candidates = iter([script])
        with self.runner.until_spent(SHRINKING_WORK):
            while simpler := next(candidates, None):
                again = self.runner.play(simpler.adversary, simpler.n, seed=seed)
                if again.reason == reason:
                    script = simpler._replace(points=again.points)
                    candidates = self._simpler(script, again)
        return script

    def _simpler(self, script: Script, played: Played) -> Iterator[Script]:
        """The script with only its mistakes, with a simpler target, and without some rounds."""
        points = list(script.points)
        wrong = [each.point for each in played.game.rounds if each.is_mistake]
        if 0 < len(wrong) < len(points):
            yield script._replace(points=wrong)
        with running(f"`simplify` of {self.problem.name}"):
            simplified = self.runner.challenges.simplify(script.target, points) if points else ()
            simplest = list(itertools.islice(simplified, SIMPLER_TARGETS))
        for target, moved in simplest:
            if (n := script.n + len(moved[0]) - len(points[0])) >= self.sizes[0]:
                yield Script(n, target, moved)
        if played.game.broken and len(wrong) == len(points):
            return
        for length in (len(points) >> shift for shift in range(1, len(points).bit_length())):
            for start in range(0, len(points), length):
                yield script._replace(points=points[:start] + points[start + length :])

    def _is_tiny(self, script: Script) -> bool:
        return (
            script.n <= max(TINY_N, self.problem.concepts.dimension or 0)
            and len(script.points) <= TINY_ROUNDS
        )

    def _is_rounding(self, script: Script, played: Played) -> bool:
        """Whether the same run goes right in exact arithmetic."""
        has_floats = any(isinstance(each, float) for point in script.points for each in point)
        if not has_floats or not played.is_wrong:
            return False
        exactly = self.runner.play(
            script.adversary, script.n, seed=played.seed, fresh=True, fractions=True
        )
        return exactly.reason is None

    def _require_in_class(self, script: Script) -> None:
        """A learner owes nothing on a target outside the class, so that is the problem's fault."""
        concepts, is_saved = self.problem.concepts, isinstance(script.target, LabelTable)
        with running(f"`contains` of {concepts.name}"):
            answer = None if is_saved else concepts.contains(script.target, script.n)
        if answer is not None and not answer:
            raise InputError(
                f"the problem {concepts.name} gave the target {script.target}, which its "
                f"`contains` rejects at n = {script.n}; mend its `targets` or its `challenges`"
            )
