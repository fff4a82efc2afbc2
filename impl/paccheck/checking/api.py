"""Check a learner, or replay a counterexample on it. The commands call these same functions."""

import contextlib
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from paccheck.checking import online, saved
from paccheck.checking.attempts import is_sided
from paccheck.checking.both_labels import challenges_under
from paccheck.checking.formulas import Formulas, texts_of, with_formulas
from paccheck.checking.interface import refuse_unclear, require_understood
from paccheck.checking.properties import REASONS
from paccheck.checking.ranges import ClaimedRanges, Ranges
from paccheck.checking.runner import MostlyUnclearError, Runner
from paccheck.checking.search import CONFIRMING, RefutedError, Search
from paccheck.checking.settings import Setting
from paccheck.checking.stages import Stages, definitions
from paccheck.checking.verdicts import Verdict, verdict_of
from paccheck.errors import InputError, quoted
from paccheck.problems import challenges_of, find_problem, is_plain, shipped_problem, with_oracle
from paccheck.sandbox import Shape, open_learner, split_name
from paccheck.sandbox.adapters import Adapter
from paccheck.sandbox.parameters import WITHHELD
from paccheck.sandbox.runs import Gives, LoadError
from paclearn import PROBLEMS, Problem
from pacspec import EX, ORACLES, Access, Definition, NoiseBound, Query
from pacspec.catalogue import ALL_DEFINITIONS
from pacspec.model.guarantees import Quantity, names_asked
from pacspec.model.numbers import whole_number

Learner = Callable[..., Any] | str | Path
"""A callable runs in this process. "FILE.py" or "FILE.py:NAME" runs isolated."""


def check(
    learner: Learner,
    problem: Problem | str,
    *,
    definition: Definition | str = "final",
    oracle: Access | str | None = None,
    require: Collection[str] = (),
    shape: Shape | None = None,
    adapter: Adapter | str | Path | None = None,
    claims: ClaimedRanges | None = None,
    seed: int = 0,
    samples: Quantity | None = None,
    advantage: Quantity | None = None,
    mistakes: Quantity | None = None,
) -> Verdict:
    """Search for a small counterexample to the claim that the learner is PAC for the problem.

    `require` names properties that it must also have, and `claims` the ranges of "n", "epsilon",
    "delta" and "eta" that it handles. Without an `oracle`, it has the definition's own. An
    `adapter` is a file whose `adapt(module)` returns the learner. Raises `CannotRunError` if we
    cannot load or call the learner, for a cause that may not be its own.

    `samples` limits its draws, by a formula in n, size, epsilon and delta. `advantage` and
    `mistakes` are formulas in n, for a definition with such a setting. If the verdict has
    `no_run_ended`, then nothing was judged.
    """
    formulas = {"samples": samples, "advantage": advantage, "mistakes": mistakes}
    return _run_search(
        learner,
        problem,
        with_formulas(with_oracle(definition, oracle), formulas),
        require,
        shape or Shape(),
        adapter,
        claims or {},
        seed,
        lambda search: definitions.explore(search, seed),
    )


def replay(
    file: str | Path,
    *,
    learner: Learner | None = None,
    problem: Problem | str | None = None,
    definition: Definition | str | None = None,
    oracle: Access | str | None = None,
    adapter: Adapter | str | Path | None = None,
    seed: int | None = None,
    samples: Quantity | None = None,
    advantage: Quantity | None = None,
    mistakes: Quantity | None = None,
) -> Verdict:
    """Run a saved counterexample again, on the learner that it names or on another.

    A class, definition, oracle or adapter of your own must be given again. A formula replaces
    the one that was saved.
    """
    path = Path(file)
    stored = saved.load(path)
    with _reading(path):
        settings, instance = stored["settings"], stored["counterexample"]
        problem = problem or shipped_problem(stored["class"])
        problem = problem or _shipped(stored["class"], PROBLEMS, "--class")
        problem = find_problem(problem) if isinstance(problem, str) else problem
        if problem.name != stored["class"]:
            raise InputError(f"{path} is about {quoted(stored['class'])}, not {problem.name}")
        definition = definition or _shipped(stored["definition"], ALL_DEFINITIONS, "--definition")
        definition = _as_saved(with_oracle(definition, oracle), settings, path)
        formulas = {"samples": samples, "advantage": advantage, "mistakes": mistakes}
        definition = _with_saved_formulas(definition, formulas, settings, path)
        if learner is None and settings["learner"] is None:
            raise InputError(f"{path} names no file, so say which learner to run")
        if settings.get("adapter") and adapter is None:
            name = quoted(settings["adapter"])
            raise InputError(f"{path} was found through the adapter {name}; give it with --adapter")
        if learner is None:
            learner = ":".join(
                filter(None, [str(path.parent / settings["learner"]), settings["name"]])
            )
        sequence = online.read_saved(instance, problem, definition)
        instance = None if sequence else instance
        attempt = instance and saved.attempt_of(
            instance, problem, definition, is_tiny=stored["reason"] == "over-budget"
        )
        shown = instance and whole_number("seed", instance["seed"], least=0)
        shape, require = Shape(**settings["shape"]), list(settings["require"])
        claims = {
            name: (float(low), float(high)) for name, (low, high) in settings["claims"].items()
        }
        seed = settings["seed"] if seed is None else seed

    def rerun(search: Search) -> None:
        if attempt is None:
            return
        with search.runner.until_spent("the saved counterexample", CONFIRMING):
            if not search.ranges.admit(attempt):
                why = attempt.refusal or "it lies outside what the learner claims"
                search.runner.tally.not_tried[why] = None
                return
            search.try_once(attempt, seed=shown)
            if attempt.script is None and stored["reason"] != "too-many-examples":
                search.confirm(attempt, 0.04 if attempt.level > 0.001 else 0.005)

    return _run_search(
        learner,
        problem,
        definition,
        require,
        shape,
        adapter,
        claims,
        seed,
        rerun,
        is_replay=True,
        sequence=sequence,
    )


def assert_not_refuted(learner: Learner, problem: Problem | str, **options: Any) -> Verdict:
    """For your own tests: fail with the counterexample if `check` finds one, or judges no run."""
    __tracebackhide__ = True
    verdict = check(learner, problem, **options)
    if verdict.refuted or verdict.no_run_ended:
        raise AssertionError(str(verdict))
    return verdict


def check_smallest_cases(
    learner: Learner, problem: Problem, definition: Definition, shape: Shape, seed: int
) -> Verdict:
    """Only the first stage of `check`, which takes a dozen runs."""

    def explore(search: Search) -> None:
        Stages(search, seed).run(first_only=True)

    improper = replace(definition, proper=False)
    return _run_search(learner, problem, improper, (), shape, None, {}, seed, explore)


def find_breaches(
    learner: Learner,
    problem: Problem,
    properties: Collection[str],
    *,
    definition: Definition,
    shape: Shape,
    adapter: Adapter | None,
    claims: ClaimedRanges,
    seed: int,
) -> dict[str, Verdict | None]:
    """Search for a breach of each property, whether or not the learner is PAC.

    A property gets None if most runs drew no example or gave no hypothesis, since such a learner
    breaches nothing and yet deserves no credit.
    """
    found: dict[str, Verdict | None] = {}
    searches: list[Search] = []

    def explore(search: Search) -> None:
        searches.append(search)
        definitions.explore_for_properties(search, seed)

    improper = replace(definition, proper=False)
    while left := [name for name in properties if name not in found]:
        verdict = _run_search(
            learner, problem, improper, left, shape, adapter, claims, seed, explore
        )
        if breached := [name for name in left if REASONS[name] == verdict.reason]:
            found[breached[0]] = verdict
        else:
            is_seen = not verdict.refuted and searches[-1].mostly_learns
            found |= dict.fromkeys(left, verdict if is_seen or verdict.stopped_by_clock else None)
    return found


def required_of(problem: Problem, definition: Definition, require: Collection[str]) -> list[str]:
    """The properties that a check will demand. Raises `InputError` if one cannot be checked."""
    challenges = challenges_of(problem)
    if unknown := [each for each in require if each not in REASONS]:
        raise InputError(f"{quoted(unknown[0])} cannot be required; choose {', '.join(REASONS)}")
    if "size" in names_asked(definition.samples) and problem.concepts.scheme is None:
        raise InputError(f"samples cannot depend on size: {problem.name} has no `scheme`")
    required = list(dict.fromkeys([*require, *["proper"] * definition.proper]))
    if "proper" in required and challenges.fits is None:
        raise InputError(
            f"properness cannot be checked for {problem.name}: give its problem `fits`"
        )
    if senseless := [
        each for each in required if not Setting.of(problem, definition).can_judge(each)
    ]:
        raise InputError(
            f"{senseless[0]} cannot be required under the oracle {definition.oracle.name}, "
            "which does not show the target's own labels"
        )
    return required


def _run_search(
    learner: Learner,
    problem: Problem | str,
    definition: Definition,
    require: Collection[str],
    shape: Shape,
    adapter: Adapter | str | Path | None,
    claims: ClaimedRanges,
    seed: int,
    explore: Callable[[Search], None],
    *,
    is_replay: bool = False,
    sequence: online.Saved | None = None,
) -> Verdict:
    """Load the learner, let `explore` search for a refutation, and give the verdict."""
    problem = find_problem(problem) if isinstance(problem, str) else problem
    require = [require] if isinstance(require, str) else list(require)
    required = required_of(problem, definition, require)
    if not isinstance(seed, int) or seed < 0:
        raise InputError(f"a seed is a whole number of at least 0, not {seed}")
    file, name = split_name(learner) if isinstance(learner, str | Path) else (None, None)
    settings = {
        "learner": file and str(file.resolve()),
        "name": name,
        "shape": asdict(shape),
        "require": require,
        "claims": dict(claims),
        "seed": seed,
    }
    if adapter is not None:
        adapter = adapter if isinstance(adapter, Adapter) else Adapter.read(Path(adapter))
        settings["adapter"] = adapter.name
    oracle = definition.oracle
    if not is_plain(definition):
        settings |= {"oracle": oracle.name, "oracle_is_ours": ORACLES.get(oracle.name) == oracle}
    if definition.departures or definition.settings:
        settings["formulas"] = texts_of(definition)
    definition = replace(definition, oracle=_with_declarations(oracle))
    try:
        with open_learner(learner, shape, inputs_of(definition), adapter) as loaded:
            if loaded.profile.wants_size and not definition.tells_size:
                raise InputError(
                    f"the learner asks for `size`, which {definition.name} does not tell it"
                )
            if loaded.profile.wants_size and problem.concepts.scheme is None:
                raise InputError(
                    f"the learner asks for `size`, but {problem.name} has no `scheme` to give one"
                )
            challenges = challenges_under(definition, problem)
            claims = {**loaded.profile.claims, **claims}
            ranges = Ranges.of(definition, claims, problem.concepts.dimension, challenges.sizes)
            if online.is_online(definition):
                return online.check(loaded, problem, definition, ranges, settings, sequence)
            runner = Runner(loaded, problem, challenges, seed)
            search, found = Search(runner, ranges, required, Setting.of(problem, definition)), None
            with contextlib.suppress(MostlyUnclearError):
                try:
                    explore(search)
                    search.check_samples()
                except RefutedError as refutation:
                    found = refutation
            runner.gives_up = False
            if runner.unclear and not found:
                refuse_unclear(search)
            verdict = verdict_of(search, found, settings, is_replay=is_replay)
            # Runs that differ may agree by luck under other signs, which shows no misreading.
            if found and not found.trial.partners:
                require_understood(search, shape, found.trial)
            return verdict
    except LoadError as failure:
        return Verdict(
            problem=problem.name,
            definition=definition.name,
            oracle=oracle.name,
            reason="crashed",
            cause=f"the file did not load: {failure}",
            settings=settings,
        )


def _with_declarations(oracle: Access) -> Access:
    """The oracle, where an undeclared input named as a shipped one is declared as that one is.

    So an oracle that offers a plain `mq`, `sq` or `eta` works without `Query` or `NoiseBound`.
    """
    shipped = {name: each for ours in ORACLES.values() for name, each in ours.offers.items()}
    offers = dict(oracle.offers)
    for name, make in oracle.offers.items():
        declared = shipped.get(name)
        if isinstance(declared, Query | NoiseBound) and not isinstance(make, Query | NoiseBound):
            offers[name] = replace(declared, make=make)
    return oracle if offers == oracle.offers else replace(oracle, offers=offers)


def inputs_of(definition: Definition) -> Gives:
    """What the sandbox must know of the inputs that a definition gives a learner."""
    oracle, withheld = definition.oracle, map(WITHHELD.__getitem__, definition.fixed)
    offers = oracle.offers.items()
    examples: Gives = {} if oracle.law is None else {"ex": "examples"}
    return {
        **examples,
        **{n: "query" if isinstance(make, Query) else "value" for n, make in offers},
        **{name: "rounds" for name in oracle.offers if online.is_online(definition)},
        **{name: "examples" for name in oracle.sides if is_sided(definition)},
        **dict.fromkeys((*definition.parameters, *withheld), "value"),
    }


def _with_saved_formulas(
    definition: Definition, given: Formulas, settings: Mapping[str, Any], path: Path
) -> Definition:
    """The definition with the given formulas, or else those saved, where it has a use for them."""
    own, formulas = texts_of(definition), {k: v for k, v in given.items() if v is not None}
    for name, text in settings.get("formulas", {}).items():
        if name in formulas or (name != "samples" and name not in own):
            continue
        if text is not None:
            formulas[name] = str(text)
        elif name not in own or own[name] is not None:
            raise InputError(f"{path} was found with a Python function as {name}; give it again")
    return with_formulas(definition, formulas)


def _as_saved(definition: Definition, settings: Mapping[str, Any], path: Path) -> Definition:
    """The definition, under the oracle that the saved file is about."""
    name = settings.get("oracle", EX.name)
    if definition.oracle.name == EX.name != name:
        ours = ORACLES if settings["oracle_is_ours"] else {}
        definition = with_oracle(definition, _shipped(name, ours, "--oracle"))
    if definition.oracle.name != name:
        raise InputError(f"{path} is about the oracle {quoted(name)}, not {definition.oracle.name}")
    return definition


def _shipped(name: str, known: Mapping[str, Any], option: str) -> Any:
    if name not in known:
        raise InputError(
            f"{quoted(name)} is not one of ours, so give it again with {option} FILE.py:NAME"
        )
    return known[name]


@contextlib.contextmanager
def _reading(path: Path) -> Iterator[None]:
    """Report whatever goes wrong in the block as damage to the saved file."""
    try:
        yield
    except InputError:
        raise
    except KeyError as missing:
        raise InputError(f"{path} is damaged: it lacks {missing}") from None
    except (ArithmeticError, AttributeError, IndexError, TypeError, ValueError) as failure:
        raise InputError(f"{path} is damaged: {failure}") from None
