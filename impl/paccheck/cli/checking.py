"""The options that `check`, `replay` and `prove` share, and what is done for them."""

import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from paccheck.cli.output import show_progress
from paccheck.errors import InputError, quoted, running
from paccheck.text.wording import Lines

if TYPE_CHECKING:
    from paccheck.checking.verdicts import Verdict

DEFINITION = typer.Option(
    "--definition",
    metavar="D",
    help="Judge by this definition: take-1, take-2, final, slides-1, slides-2, agnostic, uniform, "
    "weak, expected-error, two-oracles, mistake-bound or FILE.py:NAME.",
)
ORACLE = typer.Option(
    "--oracle",
    metavar="O",
    help="Give the learner this oracle: ex, rcn, massart, tsybakov, positive-only, "
    "negative-only, mq, sq or FILE.py:NAME.",
)
SEED = typer.Option("--seed", metavar="S", help="The same seed gives the same verdict.")

Learner = Annotated[
    str,
    typer.Argument(
        metavar="FILE[:NAME]",
        help="The learner is in this .py file or notebook. "
        "NAME picks a function, a class or Class.method.",
    ),
]
Adapter = Annotated[
    Path | None,
    typer.Option(
        "--adapter", metavar="FILE.py", help="Get the learner from adapt(module) in this file."
    ),
]
Require = Annotated[
    list[str] | None,
    typer.Option(
        metavar="P",
        help="Also require that the learner is consistent or proper, or has "
        "no-false-positives. It may be repeated.",
    ),
]
Takes = Annotated[
    str,
    typer.Option(
        metavar="WHAT",
        help="Give the learner its examples as oracle, arrays, pairs or positives, "
        "or as table if it is a script. By default, the names of its parameters decide.",
    ),
]
SignedFeatures = Annotated[
    bool, typer.Option("--signed-features", help="Give the learner bits as −1 and 1.")
]
SignedLabels = Annotated[
    bool, typer.Option("--signed-labels", help="Give the learner labels as −1 and 1.")
]
Returns = Annotated[
    str,
    typer.Option(
        metavar="WHAT",
        help="Read what the learner returns as function, sides, corners, radius, literals, "
        "find-s, weights or rules.",
    ),
]
Claims = Annotated[
    list[str] | None,
    typer.Option(
        "--claims",
        metavar="NAME=LOW:HIGH",
        help="Keep n, epsilon, delta or eta in this range. It may be repeated.",
    ),
]
Samples = Annotated[
    str | None,
    typer.Option(
        metavar="FORMULA",
        help="Allow at most this many examples, a formula in n, size, epsilon and delta.",
    ),
]
Advantage = Annotated[
    str | None,
    typer.Option(
        metavar="FORMULA",
        help="Ask a weak learner for error ½ − γ, with this formula in n for γ (1/10 by default).",
    ),
]
Mistakes = Annotated[
    str | None,
    typer.Option(
        metavar="FORMULA",
        help="Allow an online learner at most this many mistakes, a formula in n.",
    ),
]
Save = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Store the counterexample for `replay`.")
]


def require_destinations(save: Path | None, plot: Path | None) -> None:
    """Refuse, before any work is done, a file that should not or cannot be written."""
    if save is not None and (save.is_dir() or not save.parent.is_dir()):
        raise InputError(f"--save takes a file in a folder that exists, and {save} is not one")
    if save is not None and save.suffix.lower() in (".py", ".ipynb"):
        raise InputError(f"--save writes JSON, and will not write it to {save}")
    if plot is not None and save is not None and plot.resolve() == save.resolve():
        raise InputError(f"--save and --plot cannot both write to {save}")
    if plot is not None:
        from paccheck.pictures import check_destination

        check_destination(plot)


def ranges_of(claims: list[str] | None) -> dict[str, tuple[float, float]]:
    return dict(map(_range, claims or ()))


def _range(text: str) -> tuple[str, tuple[float, float]]:
    name, _, limits = text.partition("=")
    low, colon, high = limits.partition(":")
    try:
        return name.strip(), (float(low or 0), float(high or "inf") if colon else float(low))
    except ValueError:
        raise InputError(f"--claims takes a range such as n=1:20, not {quoted(text)}") from None


def saved(
    verdict: "Verdict | None",
    file: Path | None,
    class_name: str,
    definition: str,
    oracle: str | None,
    adapter: Path | None,
) -> Lines:
    """Store a refutation, and say how to replay it."""
    import paccheck

    if file is None or verdict is None or not verdict.refuted:
        return []
    paccheck.save(verdict, file)
    own = [("--class", class_name), ("--definition", definition), ("--oracle", oracle or "")]
    again = [word for pair in own if ":" in pair[1] for word in pair]
    again += ["--adapter", str(adapter)] if adapter else []
    return [("replay", shlex.join(["pacspec", "replay", str(file), *again]))]


def drawn(verdict: "Verdict | None", plot: Path | None, *, as_json: bool) -> Lines:
    """Draw a counterexample, and say where it is."""
    if plot is None:
        return []
    from paccheck.checking.counterexamples import Counterexample

    found: object = None if verdict is None else verdict.counterexample
    if verdict is None or not isinstance(found, Counterexample):
        why = "this kind of counterexample has no picture"
        why = why if found else "there is no counterexample to draw"
        nothing = f"{why}, so {plot} was not written"
        if as_json:
            show_progress(nothing)
        return [("picture", nothing)]
    from paccheck.pictures import counterexample, save

    with running("the picture"):
        save(counterexample(verdict), plot)
    return [("picture", str(plot))]
