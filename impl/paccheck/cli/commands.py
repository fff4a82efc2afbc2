"""The subcommands of `pacspec`. Each has a module, and imports what is heavy when it runs."""

from typing import Annotated, Any

import typer

from paccheck.cli.bound import bound
from paccheck.cli.check import check, replay
from paccheck.cli.game import game
from paccheck.cli.grade import grade
from paccheck.cli.gradescope import gradescope
from paccheck.cli.handout import handout, self_check
from paccheck.cli.learn import learn
from paccheck.cli.prove import prove
from paccheck.cli.reduce import reduce
from paccheck.cli.size import size
from paccheck.errors import InputError
from paccheck.progress import bars_on_a_terminal

# Typer does not export the parent of its usage errors, which has moved between its versions.
_UsageError: Any = typer.BadParameter.__base__

app = typer.Typer(add_completion=False, rich_markup_mode=None)
for command in (
    prove,
    check,
    replay,
    learn,
    bound,
    size,
    reduce,
    game,
    grade,
    handout,
    self_check,
    gradescope,
):
    app.command()(command)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"pacspec {version('pacspec')}")
        raise typer.Exit


@app.callback()
def _pacspec(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Print the version."),
    ] = False,
) -> None:
    """PAC learning as an executable specification."""


def run(words: list[str]) -> int:
    """Run a command line. Typer's own `main` would turn a closed pipe into exit status 1."""
    group = typer.main.get_command(app)
    try:
        with group.make_context("pacspec", list(words)) as context, bars_on_a_terminal():
            return int(group.invoke(context) or 0)
    except typer.Exit as leaving:
        return leaving.exit_code
    except _UsageError as error:
        raise InputError(f"{error.format_message()} (see pacspec --help)") from None
