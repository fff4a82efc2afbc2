"""The checker's side of running a file in a worker process. Nothing that comes back is trusted."""

import contextlib
import math
import re
import sys
from collections.abc import Generator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

from paccheck.errors import CannotRunError, InputError, KilledError
from paccheck.sandbox import connection, protocol
from paccheck.sandbox.adapters import Adapter
from paccheck.sandbox.calling import read_claims
from paccheck.sandbox.causes import tidy
from paccheck.sandbox.confinement import CONFINEMENT, FORBIDDEN, MEMORY, can_fork
from paccheck.sandbox.connection import BROKEN, Connection, Launcher, LostError
from paccheck.sandbox.loading import Loading, Troubles
from paccheck.sandbox.online import plays_rounds
from paccheck.sandbox.oracle_proxy import OracleServer
from paccheck.sandbox.parameters import ALIASES
from paccheck.sandbox.portable import SubprocessLauncher
from paccheck.sandbox.runs import Gives, Profile, Request, Result, Status
from paccheck.sandbox.shapes import Shape
from paccheck.sandbox.submitted import Submitted

_LONGEST, _LONGEST_QUERY, _LONGEST_VALUE = 2**14, 2**22, 32 * protocol.MOST_VALUES
"""Bytes in a worker's message: an ordinary one, a query, and a function's result."""
_LOST = Result(status="killed", draws=0, cause="the process that was running it was ended")
_SECONDS_LEFT = re.compile(r"(?<=^it was still running) after \d+\.\d+ s of CPU time")
"""What was left of the time for loading when a statement began. It differs from run to run."""
_FAILURES = [each for each in get_args(Status) if each != "returned"]


class _IsolatedFile:
    """A submitted file and its workers. `missing_limits` are those that this machine lacks."""

    def __init__(
        self, file: Path, name: str | None, shape: Shape, gives: Gives, adapter: Adapter | None
    ) -> None:
        self._file = Submitted(file.absolute())
        is_online = plays_rounds(gives)
        usual = name or ("learn" if gives and not (adapter or is_online) else "")
        # Whether calling the learner may need NumPy. A wrong guess costs only time.
        asked = {ALIASES.get(each.lower(), each.lower()) for each in self._file.parameters(usual)}
        with_numpy = asked.isdisjoint(gives) or "rng" in asked
        self._job = protocol.Job(
            file=self._file.file,
            program=self._file.program(adapter, with_numpy=bool(gives) and with_numpy),
            plan=protocol.Plan(),
            name=name,
            shape=shape,
            gives=gives,
            load_seconds=connection.LOAD_SECONDS,
            blocked_seconds=connection.BLOCKED_SECONDS,
            memory=MEMORY.get(),
            confinement=CONFINEMENT.get(),
            forbidden=FORBIDDEN.get(),
        )
        is_there = self._file.dependencies.binders(usual.partition(".")[0])
        self._loading = Loading(
            self._file, usual if is_there else None, adapter, is_script=shape.takes == "table"
        )
        self._job = replace(self._job, plan=self._loading.plan)
        self._launcher = _launch(self._job)
        self.missing_limits = self._launcher.missing_limits

    def close(self) -> None:
        self._launcher.close()

    def _settle(self, sought: protocol.Sought) -> list[Any]:
        """Find what of the file to run, and start workers that run just that."""
        found = self._loading.settle(lambda plan: self._survey(protocol.Survey(plan, sought)))
        if self._loading.plan != self._job.plan:
            self._job = replace(self._job, plan=self._loading.plan)
            self._relaunch()
        return found

    def _survey(self, order: protocol.Survey) -> tuple[Troubles, list[Any] | None]:
        worker, troubles, at = _first_worker(self._launcher), dict[int, str](), None
        try:
            worker.send(order)
            for _ in range(2 * len(self._file.statements) + 2):
                match message := worker.receive(_LONGEST):
                    case ["at", index] if index is None or index in range(
                        len(self._file.statements)
                    ):
                        at = index
                        worker.allow(self._job.load_seconds)
                    case ["trouble", str(cause)] if at is not None:
                        troubles[at] = self._tidy(cause, worker)
                    case ["usage", str(text)]:
                        worker.release()
                        return troubles, ["usage", self._tidy(text, worker)]
                    case ["found", str(), bool(), bool(), dict(), bool()]:
                        worker.release()
                        return troubles, message
                    case _:
                        break
            result = _result(message, 0, -1)
            worker.release()
        except (*BROKEN, LostError) as failure:
            result = _diagnose(worker, failure)
        cause = self._tidy(result.cause, worker)
        if result.status == "killed":
            raise KilledError(f"{self._job.file.name} did not load: {cause}")
        if at is None:
            raise CannotRunError(f"{self._job.file.name} did not load: {cause}")
        limit = f" when the {self._job.load_seconds:g} s of CPU time for loading ran out"
        return troubles | {at: _SECONDS_LEFT.sub(limit, cause)}, None

    def _attributed(self, result: Result, worker: Connection) -> Result:
        """A failed run's result, as no fault of the file if it lacked what we did not run."""
        cause = self._tidy(result.cause, worker)
        if result.status != "killed" and (ours := self._loading.why_undefined(cause)):
            return replace(result, status="unclear", cause=ours)
        return replace(result, cause=cause)

    def _relaunch(self) -> None:
        self._launcher.close()
        self._launcher = _launch(self._job)

    def _tidy(self, cause: str, worker: Connection) -> str:
        return tidy(cause, worker.folder, self._job.file.parent)


class IsolatedLearner(_IsolatedFile):
    """A learner in a file."""

    profile: Profile
    name: str
    """What the file calls the learner. It is "" for a script, or if an adapter finds it."""

    def load(self) -> None:
        """Load the file in workers of its own, to find what to run and the learner's profile."""
        _, name, sized, ours, claims, self._may_stay_loaded = self._settle("learner")
        self.name = tidy(name)
        self.profile = Profile(
            wants_size=sized,
            takes_our_sample=ours,
            claims=read_claims(claims),
            left_out=self._loading.left_out,
            text_label=self._file.text_label(self._job.plan.needed),
        )

    def run(self, request: Request) -> Result:
        server = OracleServer(request, self._job.shape)
        try:
            worker, is_loaded = self._connect(fresh=request.fresh)
            result = _serve_run(worker, server, len(request.test_points), is_loaded=is_loaded)
        except LostError:
            self._relaunch()
            return replace(_LOST, draws=server.served)
        return self._attributed(result, worker) if result.cause else result

    def _connect(self, *, fresh: bool) -> tuple[Connection, bool]:
        """A worker, and whether it has loaded the file already."""
        if self._may_stay_loaded and not fresh:
            try:
                return self._launcher.connect(loaded=True), True
            except LostError:  # This load failed by chance. Fresh runs will show how often.
                self._may_stay_loaded = False
        return self._launcher.connect(loaded=False), False


def _serve_run(worker: Connection, server: OracleServer, points: int, *, is_loaded: bool) -> Result:
    """Answer the worker's requests for examples and its queries, until it gives a result."""
    longest = points + (_LONGEST_QUERY if server.run.functions else _LONGEST)
    first, may_be_kept, is_kept = server.next_batch(), is_loaded, False
    try:
        worker.send((tuple(server.run), first))
        if is_loaded:
            worker.allow(server.run.cpu_seconds)
        while True:
            match message := worker.receive(longest):
                case "loaded" if not is_loaded:
                    is_loaded = True
                    worker.allow(server.run.cpu_seconds)
                case "more" if server.served < server.run.most_draws:
                    worker.send(server.next_batch())
                case "points":
                    worker.send(server.test_points())
                case ["ask", str(kind), question]:
                    worker.send(server.answer(kind, question))
                case protocol.TRACELESS if may_be_kept and not is_kept:
                    is_kept = True
                case _:
                    result = _result(message, server.served, points)
                    break
    except BROKEN as failure:
        result = worker.diagnose(failure, server.served)
    else:
        if is_kept:
            worker.keep(result.seconds)
        else:
            worker.release()
        if worker.idle:
            result = replace(result, seconds=result.seconds + worker.idle)
    if is_loaded or result.status == "killed":
        return result
    return replace(result, status="unclear", cause=f"the file did not load again: {result.cause}")


class StoppedError(Exception):
    """A function gave no result, by its own fault or at a limit. The message names the cause."""

    def __init__(self, status: Status, cause: str) -> None:
        super().__init__(cause)
        self.status = status


class IsolatedFunction(_IsolatedFile):
    """A plain function or a reduction in a file."""

    def __init__(self, file: Path, name: str | None, sought: protocol.Sought = "function") -> None:
        super().__init__(file, name, Shape(), {}, None)
        self._sought = sought

    def load(self) -> tuple[str, Sequence[str]]:
        """Load the file. Return the function's name, or "" if unclear, and what was left out."""
        return tidy(self._settle(self._sought)[1]), self._loading.left_out

    def call(self, calls: protocol.Calls) -> Generator[Any, None, None]:
        """Yield what the worker says of the function's parameters, then each result as JSON.

        That is their names or, for a reduction, whether it may want the vertices listed.
        Raises `StoppedError` if the function fails, `CannotRunError` if that may be our doing,
        and `InputError` if its parameters or its results are beyond what we check.
        """
        worker, result, is_loaded = _first_worker(self._launcher), None, False
        refusal = None
        try:
            worker.send(calls)
            for expected in ["loaded", *["value"] * len(calls.inputs)]:
                match message := worker.receive(_LONGEST_VALUE):
                    case [kind, value] if kind == expected:
                        if not is_loaded:
                            is_loaded = True
                            worker.allow(calls.seconds + calls.seconds_each)
                        yield value
                    case ["unclear", str(text)]:
                        refusal = self._tidy(text, worker)
                        break
                    case _:
                        result = _result(message, 0, -1)
                        break
        except BROKEN as failure:
            result = _diagnose(worker, failure)
        finally:
            with contextlib.suppress(LostError):
                worker.release()
        if refusal is not None:
            raise InputError(refusal)
        if result is not None:
            result = self._attributed(result, worker)
            if result.status == "killed":
                raise KilledError(result.cause)
            if result.status == "unclear" or not is_loaded:
                raise CannotRunError(result.cause)
            raise StoppedError(result.status, result.cause)


def _launch(job: protocol.Job) -> Launcher:
    if sys.platform == "linux" and can_fork():
        from paccheck.sandbox.linux.launcher import ForkLauncher

        return ForkLauncher(job)
    return SubprocessLauncher(job)


def _first_worker(launcher: Launcher) -> Connection:
    """None of the file has run yet, so a failure here is ours."""
    try:
        return launcher.connect(loaded=False)
    except LostError:
        raise RuntimeError("the process that runs learners did not start") from None


def _diagnose(worker: Connection, failure: Exception) -> Result:
    with contextlib.suppress(LostError):
        if not isinstance(failure, LostError):
            return worker.diagnose(failure, 0)
    return _LOST


def _result(message: Any, served: int, points: int) -> Result:
    """Validate a worker's last message, given how many examples and points to label it was sent."""
    match message:
        case [status, int(draws), str(text), float(seconds)] if (
            0 <= draws <= served and 0 <= seconds < math.inf
        ):
            if status == "returned" and len(text) == points and set(text) <= {"0", "1"}:
                labels = list(map(int, text))
                return Result(status="returned", draws=draws, labels=labels, seconds=seconds)
            if status in _FAILURES:
                return Result(status=status, draws=draws, cause=text, seconds=seconds)
    raise ValueError("this is not a result")
