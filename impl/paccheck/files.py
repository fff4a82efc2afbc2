"""Reading a file without letting it fill the memory, and writing one whole or not at all."""

import contextlib
import os
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path

from paccheck.errors import InputError


def read_limited(path: Path, most_bytes: int) -> bytes:
    """The contents of a file or a pipe. Raises `InputError`, naming the path and the cause."""
    try:
        with path.open("rb") as file:
            about = os.fstat(file.fileno())
            if stat.S_ISCHR(about.st_mode) or stat.S_ISBLK(about.st_mode):
                raise InputError(f"{path} cannot be read: it is a device, not a file")
            # A pipe has no size, so the read has a limit of its own.
            if about.st_size <= most_bytes and len(data := file.read(most_bytes + 1)) <= most_bytes:
                return data
    except OSError as failure:
        raise InputError(f"{path} cannot be read: {failure.strerror}") from None
    raise InputError(f"{path} is past the limit of {most_bytes:,} bytes")


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A file to write, which takes the place of `path` only once it is whole."""
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        yield partial
        partial.replace(path)
    except BaseException as failure:
        with contextlib.suppress(OSError):
            partial.unlink()
        if isinstance(failure, OSError) and failure.filename in (None, str(partial)):
            failure.filename = str(path)
        raise


def write_whole(path: Path, content: str | bytes | Iterable[str]) -> None:
    """Write a file so that a killed run or a full disk leaves the old one or the new one."""
    with replacing(path) as partial:
        if isinstance(content, bytes):
            partial.write_bytes(content)
            return
        with partial.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
            file.writelines([content] if isinstance(content, str) else content)
