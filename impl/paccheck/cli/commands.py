"""The subcommands of `pacspec`. Each has a module, and imports what is heavy when it runs."""

from collections.abc import Callable
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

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

COMMANDS: dict[str, tuple[Callable[..., int], ...]] = {
    "For students and readers of the lectures": (bound, size, reduce, game, self_check),
    "For researchers": (prove, check, replay, learn),
    "For course staff": (grade, handout, gradescope),
}

_EPILOGUE = """To see which of the lectures' theorems are established, run `pytest proofs/` in a
clone, or `pytest --pyargs pacproofs` anywhere.

`pacspec COMMAND --help` explains a command. Exit status 2 means that the input could not be used,
and 70 a fault in pacspec."""


class _CommandsByUser(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        """List each command under its user, with the whole first paragraph of its help."""
        width = max(map(len, self.commands))
        for users in COMMANDS:
            with formatter.section(users):
                formatter.write_dl(
                    [
                        (name.ljust(width), (command.help or "").partition("\n\n")[0])
                        for name, command in self.commands.items()
                        if getattr(command, "rich_help_panel", None) == users
                    ]
                )


app = typer.Typer(
    cls=_CommandsByUser, epilog=_EPILOGUE, add_completion=False, rich_markup_mode=None
)
for users, commands in COMMANDS.items():
    for command in commands:
        app.command(rich_help_panel=users)(command)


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
    """pacspec proves and refutes PAC learners, computes sample sizes, and marks coursework."""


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
