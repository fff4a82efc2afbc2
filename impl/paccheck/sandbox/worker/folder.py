"""A worker's current folder: a copy of the submitted file's own, made good again for each run."""

import contextlib
import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from paccheck.sandbox.protocol import Job

_LONG_AGO = 10**9
"""The date that each copy is given, so that any later write changes it."""

_MAY_WRITE = ("open", "os.", "subprocess.", "sqlite3.", "ctypes.")
"""How the names begin of Python's audit events that may come before a change to a folder."""

Stamp = tuple[int, int] | None
"""A file's size and date. A folder has None."""


class WorkingFolder:
    """`path` is to hold copies of the files beside the job's file, and nothing else."""

    def __init__(self, path: Path, job: Job) -> None:
        self.path, self._source, self._files = path, job.file.parent, job.program.files_beside
        self._kept: dict[str, Stamp] | None = None
        self._is_untouched = False

    def reset(self) -> bool:
        """Undo what a run did to the folder, and make it the current one. Say if that worked."""
        stuck = []
        if (present := dict(_listing(str(self.path)))) != self._kept:
            changed = dict(present.items() - (self._kept or {}).items())
            for name in changed:
                shutil.rmtree(name, ignore_errors=True)
                with contextlib.suppress(OSError):
                    Path(name).unlink()
            stuck = list(filter(os.path.lexists, changed))
            self.path.mkdir(exist_ok=True)
            for name in self._files:
                self._copy(name)
            self.keep()
        os.chdir(self.path)
        return not stuck

    def watch(self) -> None:
        """Note from now on whether Python touches files, so that we need seldom list them."""

        def audit(event: str, arguments: object) -> None:
            if event.startswith(_MAY_WRITE):
                self._is_untouched = False

        sys.addaudithook(audit)
        self._is_untouched = True

    def is_unchanged(self) -> bool:
        """Whether `reset` would have nothing to do."""
        if not self._is_untouched:
            is_same = dict(_listing(str(self.path))) == self._kept
            self._is_untouched = is_same and Path.cwd() == self.path
        return self._is_untouched

    def keep(self) -> None:
        """Let what is in the folder now stay there, such as the files that loading wrote."""
        self._kept = dict(_listing(str(self.path)))

    def _copy(self, name: str) -> None:
        copy = self.path / name
        with contextlib.suppress(OSError):
            if not copy.exists():
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(self._source / name, copy)
                os.utime(copy, (_LONG_AGO, _LONG_AGO))


def _listing(folder: str) -> Iterator[tuple[str, Stamp]]:
    """The path of everything under a folder, with its stamp."""
    waiting = [folder]
    while waiting:
        with contextlib.suppress(OSError), os.scandir(waiting.pop()) as entries:
            for entry in entries:
                if entry.is_dir(follow_symlinks=False):
                    waiting.append(entry.path)
                    yield entry.path, None
                else:
                    about = entry.stat(follow_symlinks=False)
                    yield entry.path, (about.st_size, about.st_mtime_ns)
