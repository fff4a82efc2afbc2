"""The checker's side of the fork servers: starting them, asking for forks, and ending them."""

import contextlib
import os
import pickle
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from paccheck.sandbox import protocol
from paccheck.sandbox.connection import (
    START_SECONDS,
    Connection,
    LostError,
    OverrunError,
    start_python,
)
from paccheck.sandbox.linux import processes

assert sys.platform == "linux"

_SERVERS = ("fresh-1", "fresh-2", "loaded-1", "loaded-2")
"""There are two of each kind, so that one forks while the other's fork runs."""
_READ_AHEAD = 2**12
"""Bytes that are read at once, so that a short message takes one call of the system."""
_SLACK_SECONDS = 1.0
"""How far past its CPU time a fork may go before we end it. It should have stopped by itself."""


class ForkLauncher:
    """Runs servers that fork before the file is loaded, and servers that fork after."""

    missing_limits: Sequence[str] = ()

    def __init__(self, job: protocol.Job) -> None:
        self._job, self._scratch = job, Path(tempfile.mkdtemp(prefix="pacspec-")).resolve()
        ours, theirs = zip(*(socket.socketpair() for _ in _SERVERS), strict=True)
        descriptors = {name: each.fileno() for name, each in zip(_SERVERS, theirs, strict=True)}
        self._servers = list(map(Server, ours, map(self._scratch.joinpath, _SERVERS)))
        self._by_loaded = {False: self._servers[:2], True: self._servers[2:]}
        self._supervisor = start_python(
            "paccheck.sandbox.linux.fork_server",
            home=self._scratch / "home",
            cwd=self._scratch,
            pass_fds=list(descriptors.values()),
        )
        for each in theirs:
            each.close()
        for server in self._servers if job.confinement else ():
            server.session = self._supervisor.pid
        assert self._supervisor.stdin is not None
        message = protocol.framed(pickle.dumps((job, descriptors)))
        protocol.write_all(self._supervisor.stdin.fileno(), message)

    def connect(self, *, loaded: bool) -> Connection:
        servers = self._by_loaded[loaded]
        if servers[0].seconds_served is None:
            for each in servers:
                if each.channel is None:
                    each.advance()
            servers.reverse()
        return _Fork(servers[0], self._job)

    def close(self) -> None:
        for server in self._servers:
            server.close()
        try:
            self._supervisor.communicate(b"\n", START_SECONDS)
        except subprocess.TimeoutExpired:
            self._supervisor.kill()
            self._supervisor.wait()
        shutil.rmtree(self._scratch, ignore_errors=True)


class Server:
    """One fork server. It always has a fork waiting, at the other end of `channel`."""

    def __init__(self, control: socket.socket, folder: Path) -> None:
        self.control, self.folder = control, folder
        self.channel: socket.socket | None = None
        self.session: int | None = None
        """If set, a fork is believed only if it is in this session, since we may signal it."""
        self.seconds_served: float | None = None
        """The time of the runs that the waiting fork has served, if it has served any."""
        self._unanswered = False
        self._answer = (0, 0, 0, 0)
        control.settimeout(START_SECONDS)

    def advance(self, *, await_exit: bool = False) -> None:
        """Have the server end the present fork and start another. We wait for neither."""
        self.answer()
        self.seconds_served = None
        previous, (self.channel, theirs) = self.channel, socket.socketpair()
        try:
            socket.send_fds(self.control, [bytes([await_exit])], [theirs.fileno()])
        except OSError:
            raise LostError from None
        finally:
            theirs.close()
            if previous is not None:
                previous.close()
        self._unanswered = True

    def answer(self) -> tuple[int, int, int, int]:
        """The new fork's id; the last one's exit code, microseconds, and whether it was killed."""
        if self._unanswered:
            try:
                pid, code, used, killed = map(int, protocol.receive(self.control.recv, 99).split())
                if self.session and (pid <= 0 or os.getsid(pid) != self.session):
                    raise LostError
            except (EOFError, OSError, OverflowError, ValueError):
                raise LostError from None
            self._answer, self._unanswered = (pid, code, used, killed), False
        return self._answer

    def close(self) -> None:
        self.control.close()
        if self.channel is not None:
            self.channel.close()


class _Fork(Connection):
    """The fork that a server has waiting. /proc shows whether it keeps to its limits."""

    def __init__(self, server: Server, job: protocol.Job) -> None:
        super().__init__(server.folder)
        assert server.channel is not None
        self._server, self._channel, self._job = server, server.channel, job
        self._pid, self._earlier = server.answer()[0], server.seconds_served or 0.0
        self._unread = b""
        self._channel.settimeout(protocol.POLL_SECONDS)

    def allow(self, seconds: float) -> None:
        super().allow(seconds)
        self._began: float | None = None  # It is read at the first check, as few runs need one.

    def keep(self, seconds: float) -> None:
        self._server.seconds_served = self._earlier + seconds

    def release(self) -> None:
        self._server.advance()

    def _write(self, data: memoryview) -> int:
        return self._channel.send(data)

    def _read(self, count: int) -> bytes:
        self._unread = self._unread or self._channel.recv(max(count, _READ_AHEAD))
        data, self._unread = self._unread[:count], self._unread[count:]
        return data

    def _check_limits(self, waited: float) -> None:
        used = processes.cpu_seconds(self._pid)
        self._began = used if self._began is None else self._began
        if used > self._began + self._allowed + _SLACK_SECONDS:
            raise OverrunError("time", protocol.out_of_time(self._allowed))
        if not processes.is_runnable(self._pid):
            self.idle += waited
        if self.idle > self._job.blocked_seconds:
            raise OverrunError("blocked", protocol.waited_too_long(self._job.blocked_seconds))

    def _end(self, *, overran: bool) -> tuple[int | None, float]:
        if overran:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self._pid, signal.SIGXCPU)  # It writes down its stack, and dies.
        self._server.advance(await_exit=True)
        _, code, microseconds, killed = self._server.answer()
        return None if killed else code, max(microseconds / 1e6 - self._earlier, 0.0)
