"""Writes the reference for the commands and the Python API, from the code, in place of a comment.

    <!-- generated: commands -->              each command, with its help
    <!-- generated: MODULE -->                each name in that module's `__all__`
    <!-- generated: MODULE NAME NAME ... -->  these names of it

A listed name that has no docstring is a warning, and so fails the build. What is listed stays
public, so a class shows only the members that its constructor takes, or that the manual uses.
"""

import functools
import importlib
import re
from pathlib import Path

import griffe
import typer
from sphinx.util import logging

from paccheck.cli.commands import app as command_line

DOCS = Path(__file__).parents[1]
PACKAGES = ("pacspec", "paclearn", "paccheck", "pacproofs")
PLACEHOLDER = re.compile(r"^<!-- generated: (.*?) -->$", re.M | re.S)
LOGGER = logging.getLogger(__name__)


def as_markdown(text):
    """Plain text as Markdown. Outside code, the signs in 2*n or <path> mean themselves."""
    code = r"(`[^`]*`|(?<=\n\n)(?:    .*\n?)+)"
    parts = re.split(code, text)
    parts[::2] = [re.sub(r"[*<\[\\]|(?<!\w)_", r"\\\g<0>", part) for part in parts[::2]]
    return "".join(parts)


# The commands


def describe_command(name, command):
    context = command.context_class(command, info_name=f"pacspec {name}")
    usage = " ".join(["pacspec", name, *command.collect_usage_pieces(context)])
    yield f"## `pacspec {name}`"
    yield f"```text\n{usage}\n```"
    yield as_markdown(command.help.replace("\b\n", ""))
    for parameter in command.params:
        if record := parameter.get_help_record(context):
            yield f"`{record[0]}`\n: {as_markdown(' '.join(record[1].split()))}"
    if command.epilog:
        yield as_markdown(command.epilog.replace("\b\n", ""))


def describe_commands():
    for name, command in typer.main.get_command(command_line).commands.items():
        yield from describe_command(name, command)


# The Python API


@functools.cache
def source_tree():
    loader = griffe.GriffeLoader(allow_inspection=False)
    for package in PACKAGES:
        loader.load(package)
    return loader.modules_collection


@functools.cache
def names_in_the_manual():
    files = [*DOCS.rglob("*.md"), *DOCS.glob("examples/**/*.py")]
    return {name for file in files for name in re.findall(r"[`.](\w+)", file.read_text("utf-8"))}


def constructor_parameters(class_):
    if "NamedTuple" not in map(str, class_.bases):
        return list(class_.parameters)
    fields = (each for each in class_.attributes.values() if "property" not in each.labels)
    return [griffe.Parameter(f.name, annotation=f.annotation, default=f.value) for f in fields]


def public_members(class_):
    public = {"__call__", *names_in_the_manual(), *(p.name for p in constructor_parameters(class_))}
    for name, member in class_.members.items():
        if name in public and not member.is_alias and member.docstring:
            yield name, member


def signature(parameters):
    kinds, written = griffe.ParameterKind, []
    for each in parameters:
        if each.name in ("self", "cls"):
            continue
        if each.kind is kinds.keyword_only and not any(word[0] == "*" for word in written):
            written.append("*")
        stars = {kinds.var_positional: "*", kinds.var_keyword: "**"}.get(each.kind, "")
        annotation = f": {each.annotation}" if each.annotation else ""
        default = f" = {each.default}" if each.default and not stars else ""
        written.append(f"{stars}{each.name}{annotation}{default}")
    return f"({', '.join(written)})"


def describe_object(name, thing, *, is_member=False):
    """A directive of Sphinx's Python domain. That of a class holds those of its members."""
    body = [as_markdown(thing.docstring.value)] if thing.docstring else []
    if thing.is_class:
        parameters = constructor_parameters(thing)
        kind, rest = "class", signature(parameters) if parameters else ""
        body += [describe_object(*each, is_member=True) for each in public_members(thing)]
    elif thing.is_function:
        kind = "method" if is_member else "function"
        rest = signature(thing.parameters) + (f" -> {thing.returns}" if thing.returns else "")
    else:
        kind, rest = "attribute" if is_member else "data", ""
    fence = "````" if is_member else "`````"
    return "\n\n".join([f"{fence}{{py:{kind}}} {name}{rest}", *body, fence])


def describe_module(module, *names):
    yield f"```{{py:currentmodule}} {module}\n```"
    for name in sorted(names or importlib.import_module(module).__all__, key=str.lower):
        thing = source_tree()[f"{module}.{name}"]
        thing = thing.final_target if thing.is_alias else thing
        if not thing.docstring:
            LOGGER.warning(f"{module}.{name} has no docstring in {thing.filepath}")
        yield describe_object(name, thing)


def fill_in(app, page, source):
    def replace(placeholder):
        words = placeholder[1].split()
        parts = describe_commands() if words == ["commands"] else describe_module(*words)
        return "\n\n".join(parts)

    source[0] = PLACEHOLDER.sub(replace, source[0])


def setup(app):
    app.connect("source-read", fill_in)
