"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

CLASS = typer.Option(
    "--class",
    metavar="CLASS",
    help="Use this concept class, such as conjunctions or k-cnf:k=4. "
    "Write FILE.py:NAME for your own.",
)
Delta = Annotated[
    str,
    typer.Option(
        "--delta", metavar="D", help="Allow this chance of failure, such as 0.05 or 1/20."
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]
Plot = Annotated[
    Path | None,
    typer.Option("--plot", metavar="FILE", help="Draw a picture in this .png, .svg or .pdf file."),
]
RubricFile = Annotated[
    Path, typer.Argument(metavar="RUBRIC.toml", help="This file holds the questions.")
]
