"""`pacspec game`: one round of the rectangle game, as a picture."""

from pathlib import Path
from typing import Annotated

import typer

from paccheck.cli.options import Json
from paccheck.cli.output import show
from paccheck.text.numerals import read_probability


def game(
    *,
    plot: Annotated[
        Path,
        typer.Option("--plot", metavar="FILE", help="Draw it in this .png, .svg or .pdf file."),
    ],
    epsilon: Annotated[
        str, typer.Option("--epsilon", metavar="E", help="Allow this much error.")
    ] = "0.2",
    m: Annotated[int, typer.Option("-m", metavar="M", help="Draw this many examples.")] = 40,
    seed: Annotated[
        int, typer.Option("--seed", metavar="S", help="The same seed gives the same sample.")
    ] = 5,
    as_json: Json = False,
) -> int:
    """Draw one round of the rectangle game, with the tightest fit and its error."""
    accuracy = read_probability("epsilon", epsilon)

    from paccheck import pictures
    from paccheck.pictures.game import outcome, play

    pictures.check_destination(plot)
    played = play(accuracy, m, seed)
    pictures.save(pictures.rectangle_game(epsilon=epsilon, m=m, seed=seed), plot)
    error, strips = outcome(played, accuracy)
    show(
        f"the tightest fit has {error}",
        [("sample", f"m = {m}; {strips}"), ("picture", str(plot))],
        {"error": float(played.error), "missed": played.missed},
        as_json=as_json,
    )
    return 0
