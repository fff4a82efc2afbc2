"""Every command prints its help, and names what is missing. Old Typer with new Click did not."""

import re

import pytest
import typer

from paccheck.cli import main
from paccheck.cli.commands import app

COMMANDS = typer.main.get_command(app).commands


def test_the_main_help_lists_every_command_under_its_user_with_a_whole_sentence(capsys):
    assert main(["--help"]) == 0
    page = capsys.readouterr().out
    sections = dict(re.findall(r"^(For .*):\n((?:  .*\n)+)", page, re.M))
    listed = {user: re.findall(r"^  (\S+)", text, re.M) for user, text in sections.items()}
    assert sorted(name for names in listed.values() for name in names) == sorted(COMMANDS)
    assert "grade" in listed["For course staff"]
    for name, command in COMMANDS.items():
        sentence = command.help.partition("\n\n")[0]
        assert f"{name} {sentence}" in " ".join(page.split())


@pytest.mark.parametrize("name", COMMANDS)
def test_every_option_is_explained_in_sentences(name):
    for each in COMMANDS[name].params:
        assert re.fullmatch(r"[A-Z].*\.", each.help), each.name


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_prints_its_help(capsys, name):
    assert main([name, "--help"]) == 0
    assert capsys.readouterr().out.startswith(f"Usage: pacspec {name} ")


@pytest.mark.parametrize(
    "name", [name for name in COMMANDS if any(each.required for each in COMMANDS[name].params)]
)
def test_a_missing_argument_or_option_is_named(capsys, name):
    assert main([name]) == 2
    assert capsys.readouterr().err.startswith(
        ("pacspec: Missing argument '", "pacspec: Missing option '")
    )
