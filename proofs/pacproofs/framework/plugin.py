"""The pytest plugin: it runs claims, prints their table, and writes the ledger and the book.

It loads wherever pacspec is installed, so it imports nothing heavy, and is silent in a run that
has no claims.
"""

import contextlib
import dataclasses
import functools
import gc
import inspect
import textwrap
from collections import Counter
from collections.abc import Callable, Generator
from pathlib import Path
from typing import Any, get_args

import pytest

from pacproofs.framework.claims import Claim, WeakerEvidence
from pacproofs.framework.ledger import prepare, unchecked_entry, write_ledger

_TABLE_ORDER = "proved", *get_args(WeakerEvidence), "none"
_SCOPE_WIDTH = 70
"""With the id and the evidence, a row of the table then fits a wide terminal."""

_OPTIONS: dict[str, dict[str, Any]] = {
    "ledger": {"metavar": "FILE", "type": Path, "help": "write the claims as JSON"},
    "export": {"metavar": "DIR", "type": Path, "help": "write each proof obligation as .smt2"},
    "second-solver": {"action": "store_true", "help": "confirm each proof obligation with cvc5"},
    "book": {"metavar": "DIR", "type": Path, "help": "write the claims as a static site"},
}


def pytest_addoption(parser: pytest.Parser) -> None:
    for name in _OPTIONS:
        _add_option(parser, name, f"--pacspec-{name}")


@pytest.hookimpl(wrapper=True)
def pytest_load_initial_conftests(
    parser: pytest.Parser, args: list[str]
) -> Generator[None, None, None]:
    """Add the short flags, such as `--export`, once the project has added its own options.

    A short flag is ours only if it was typed and nobody else knows it. So it cannot clash with a
    conftest.py that pytest loads later either.
    """
    yield
    known, unknown = parser.parse_known_and_unknown_args(args)
    free = {word.partition("=")[0] for word in unknown}
    if known.help:
        groups = (parser._anonymous, *parser._groups)  # pytest has no public list of options.
        taken = {flag for group in groups for option in group.options for flag in option.names()}
        free = {f"--{name}" for name in _OPTIONS} - taken
    for name in _OPTIONS:
        if f"--{name}" in free:
            _add_option(parser, name, f"--{name}")


def _add_option(parser: pytest.Parser, name: str, flag: str) -> None:
    destination = f"pacspec_{name.replace('-', '_')}"
    parser.getgroup("pacspec").addoption(flag, dest=destination, **_OPTIONS[name])


def pytest_configure(config: pytest.Config) -> None:
    options = config.option
    ledger, export, book = options.pacspec_ledger, options.pacspec_export, options.pacspec_book
    try:
        prepare(ledger, export, book, second_solver=options.pacspec_second_solver)
    except ValueError as failure:
        raise pytest.UsageError(str(failure)) from None
    config.pluginmanager.register(_Ledger(config))
    if book is not None and not hasattr(config, "workerinput"):
        config.pluginmanager.register(_Book(book.absolute()))


def pytest_pycollect_makeitem(collector: Any, obj: object) -> list[pytest.Item] | None:
    """A claim, or a list of them, belongs to the module that defines it, and not to an importer."""
    listed = obj if type(obj) is list or type(obj) is tuple else [obj]
    claims = (each for each in listed if isinstance(each, Claim))
    own = [each for each in claims if each.establish.__module__ == collector.obj.__name__]
    return [ClaimItem.from_parent(collector, name=each.id, claim=each) for each in own] or None


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    claims = {id(getattr(item, "given", item)): item for item in items}  # It may be listed too.
    items[:] = claims.values()
    ids = Counter(item.name for item in items if isinstance(item, ClaimItem))
    if repeated := [name for name, count in ids.items() if count > 1]:
        raise pytest.UsageError(f"more than one claim has the id {repeated[0]}")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    """The entry travels on the report, so that it reaches the ledger from a worker too."""
    report = yield
    if isinstance(item, ClaimItem) and call.when == "call":
        failure = {} if call.excinfo is None else {"failure": call.excinfo.exconly()}
        report.__dict__["pacspec_entry"] = item.entry | failure
        if item.config.option.pacspec_book is not None:
            report.__dict__["pacspec_reading"] = item.reading()
            report.__dict__["pacspec_gaps"] = item.gaps()
    return report


@contextlib.contextmanager
def _collecting_seldom() -> Generator[None, None, None]:
    usual = gc.get_threshold()
    gc.set_threshold(200_000)  # A proof makes many terms, and keeps them.
    try:
        yield
    finally:
        gc.set_threshold(*usual)


class ClaimItem(pytest.Item):
    """A claim as a test. Our own conftest.py gives ours a `setting`, and may check them ahead."""

    def __init__(self, *, claim: Claim, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.claim = self.given = claim
        if self.config.option.pacspec_book is not None:
            # The book then reads the very theorem that was checked.
            self.claim = dataclasses.replace(claim, establish=functools.cache(claim.establish))
        self.entry = unchecked_entry(claim)
        self.setting: Callable[[], contextlib.AbstractContextManager[None]] = _collecting_seldom
        self.established_ahead: Callable[[], dict[str, Any] | None] = lambda: None
        """Waits for what `established` returned in another process, if the claim held there."""

    def runtest(self) -> None:
        self.entry = self.established_ahead() or self.established()

    def established(self) -> dict[str, Any]:
        options = self.config.option
        with self.setting():
            from pacproofs.framework.entries import establish

            return self.entry | establish(
                self.claim,
                export=options.pacspec_export,
                second_solver=options.pacspec_second_solver,
                with_formulas=bool(options.pacspec_ledger or options.pacspec_book),
            )

    def reading(self) -> dict[str, Any]:
        from pacproofs.framework.book.context import read_context
        from pacproofs.framework.book.reading import read

        module = self.parent.obj  # type: ignore[union-attr]
        context = read_context(self.claim, self.entry, module, self.session.items.index(self))
        return read(self.claim, self.entry) | context

    def gaps(self) -> list[list[Any]]:
        from pacproofs.framework.sentences import gaps_in

        is_proved = self.entry["holds"] and self.claim.evidence == "proved"
        theorem: Any = self.claim.establish() if is_proved else None
        return [list(gap) for gap in gaps_in(theorem)] if is_proved else []

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        from pacproofs.framework.lemmas import explain
        from pacspec.logic import ProofError

        if isinstance(excinfo.value, ProofError):
            return explain(excinfo.value)
        return excinfo.getrepr(style="short", tbfilter=lambda info: info.traceback[-3:])

    def reportinfo(self) -> tuple[Path, int, str]:
        return (
            self.path,
            inspect.unwrap(self.claim.establish).__code__.co_firstlineno - 1,
            self.name,
        )


class _Ledger:
    def __init__(self, config: pytest.Config) -> None:
        self.config = config
        self.entries: list[dict[str, Any]] = []

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if entry := getattr(report, "pacspec_entry", None):
            self.entries.append(entry)

    def pytest_sessionfinish(self) -> None:
        path = self.config.option.pacspec_ledger
        if path is not None and not hasattr(self.config, "workerinput"):
            write_ledger(path, self.entries)

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        if not self.entries:
            return
        terminalreporter.section("what was established")
        width = max(len(entry["id"]) for entry in self.entries)
        terminalreporter.line(f"{'claim':{width}}  {'evidence':10}  scope")
        for entry in sorted(self.entries, key=lambda each: _TABLE_ORDER.index(each["evidence"])):
            evidence = entry["evidence"] if entry["holds"] else "FAILED"
            scope = textwrap.shorten(entry["scope"], _SCOPE_WIDTH, placeholder=" … (see --ledger)")
            scope = entry["scope"] if evidence == "proved" else scope  # Its limits are never cut.
            line = f"{entry['id']:{width}}  {evidence:10}  {scope}"
            terminalreporter.line(line.rstrip(), red=not entry["holds"])


class _Book:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.results: list[tuple[dict[str, Any], dict[str, Any]]] = []
        self.gaps: list[list[Any]] = []
        self.outcome = "no claim ran, so no book was written"

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if reading := getattr(report, "pacspec_reading", None):
            self.results.append((report.__dict__["pacspec_entry"], reading))
            self.gaps += report.__dict__["pacspec_gaps"]

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if not self.results:
            return
        from pacproofs.framework.book.site import write_book
        from pacproofs.framework.sentences import Gap, refusal_for

        if refusal := refusal_for(Gap(*each) for each in self.gaps):
            self.outcome, session.exitstatus = refusal, pytest.ExitCode.TESTS_FAILED
            return
        try:
            write_book(self.folder, self.results)
        except OSError as failure:
            self.outcome = f"cannot write the book: {failure}"
            session.exitstatus = pytest.ExitCode.USAGE_ERROR
        else:
            self.outcome = f"the book is at {self.folder / 'index.html'}"

    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        terminalreporter.line(self.outcome)
