"""Reading one student's folder or zip into memory, within limits."""

import contextlib
import difflib
import hashlib
import io
import os
import posixpath
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from paccheck.errors import InputError

LARGEST_SUBMISSION = 64 * 2**20
MOST_FILES = 2000
DEEPEST = 20
"""Folders above any one file."""

LARGEST_LISTING = 8 * 2**20
"""Bytes in the list of all names, the skipped ones in a zip included."""

ARCHIVE = re.compile(r"\.(zip|rar|7z|tgz|tar(\.(gz|bz2|xz|zst))?)\Z", re.IGNORECASE)
"""Only a zip can be read, but the others are somebody's work too."""
CODE_SUFFIXES = (".py", ".ipynb")

TEXT_ENTRY = "text-entry.txt"
"""What a student typed into a course platform's box. Any answer may be in it."""

SKIPPED = re.compile(
    r"\._.*|\.(git|venv|ds_store|ipynb_checkpoints|(mypy|pytest|ruff)_cache)"
    r"|__macosx|__pycache__|site-packages|thumbs\.db|desktop\.ini",
    re.IGNORECASE,
)
_OF_A_VENV = ("bin", "etc", "include", "lib", "lib64", "scripts", "share", "pyvenv.cfg")
ABSOLUTE = re.compile(r"/|[A-Za-z]:")
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OverflowError)


@dataclass(frozen=True)
class Submission:
    """The files that one student handed in."""

    files: Mapping[str, bytes]
    """The contents of each file, by its relative POSIX path."""
    unreadable: Mapping[str, str] = field(default_factory=dict)
    """The other files, each with the cause. They cost only the questions that need them."""
    unclear: Mapping[str, str] = field(default_factory=dict)
    """The rubric's file names for which a person must choose among uploads, each with the cause."""

    @property
    def digest(self) -> str:
        """A hash of the files' names and contents."""
        hashes = sorted((path, hashlib.sha256(data).digest()) for path, data in self.files.items())
        whole = (hashes, sorted(self.unreadable), *sorted(self.unclear.items()))
        return hashlib.sha256(ascii(whole).encode()).hexdigest()

    def find(self, name: str) -> str | None:
        """The file that `name` means: the shallowest, and of those the one in its letter case."""
        if name in self.unclear:
            raise InputError(self.unclear[name])
        ranks = {
            path: (path.count("/"), not _ends(path, name))
            for path in sorted([*self.files, *self.unreadable])
            if _ends(path.casefold(), name.casefold())
        }
        first = min(ranks.values(), default=None)
        best = [path for path in ranks if ranks[path] == first]
        for path in best:
            if path in self.unreadable:
                raise InputError(f"{_shown(path)} cannot be read: {self.unreadable[path]}")
        if len({self.files[path] for path in best}) > 1:
            raise InputError(f"different files could be {name}: {', '.join(map(_shown, best))}")
        return best[0] if best else None

    def near(self, name: str) -> list[str]:
        """Files that may be `name` under a wrong name, and archives that may hold it."""
        stem = base_stem(name)

        def is_near(own: str) -> bool:
            typo = difflib.get_close_matches(own.partition(".")[0], [stem], cutoff=0.75)
            return bool(stem in own or typo or ARCHIVE.search(own) or own == TEXT_ENTRY)

        return [
            path
            for path in sorted([*self.files, *self.unreadable])
            if not _ends(path.casefold(), name.casefold()) and is_near(base_name(path))
        ]

    def write_to(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for path, data in self.files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(data)


class Member(NamedTuple):
    """A file in a folder or a zip."""

    name: str
    path: Path | None = None
    """None if it is inside a zip."""
    open: Callable[[], IO[bytes]] | None = None
    """None unless it is a plain file."""
    link: Callable[[], str] | None = None


def base_name(path: str) -> str:
    """A file's name without its folders or letter case, which students do not keep."""
    return posixpath.basename(path).casefold()


def base_stem(path: str) -> str:
    """The `base_name` without its extension."""
    return posixpath.splitext(base_name(path))[0]


def student_of(path: Path) -> str:
    """The student's name, the same however the system that saved it spells accents."""
    name = path.name if path.is_dir() else ARCHIVE.sub("", path.name)
    return unicodedata.normalize("NFC", name)


def read_submission(path: Path) -> Submission:
    """Read a folder or a zip. Raises `InputError`, with the cause, if it is refused as a whole."""
    with refusing(path.name):
        if path.is_dir():
            return read_members(list(walk(path)), student_of(path))
        return _unwrapped(_read_zip(Member(path.name, path)), [student_of(path)])


def read_members(members: list[Member], student: str) -> Submission:
    """Read a student's files. If they are a single archive, read what is in it."""
    members = _kept(members)
    if len(members) == 1 and members[0].open and ARCHIVE.search(name := members[0].name):
        stem = unicodedata.normalize("NFC", ARCHIVE.sub("", posixpath.basename(name)))
        return _unwrapped(_read_zip(members[0], f"{_shown(name)} "), [student, stem])
    return _unwrapped(_read(members), [student])


def zips_holding(submission: Submission, wanted: Collection[str]) -> dict[str, Submission]:
    """The contents of the zips in which a `wanted` file is. The limits are for all together."""
    found, sizes = {}, [len(each) for each in submission.files.values()]
    for path, data in submission.files.items():
        if not path.lower().endswith(".zip"):
            continue
        try:
            with zipfile.ZipFile(_ZipInMemory(data)) as archive:
                names = [each.replace("\\", "/").casefold() for each in archive.namelist()]
        except DAMAGE:  # `Submission.near` names it to a person, if a file is missing.
            continue
        if any(_ends(each, name.casefold()) for each in names for name in wanted):
            packed = Member(path, open=partial(io.BytesIO, data))
            room = LARGEST_SUBMISSION - sum(sizes) + len(data)
            inside = _read_zip(packed, f"{_shown(path)} ", room)
            found[path] = _unwrapped(inside, [ARCHIVE.sub("", posixpath.basename(path))])
            sizes += [-len(data), *map(len, inside.files.values())]
            if len(sizes) - 2 * len(found) > MOST_FILES:
                raise InputError(f"it is past the limit of {MOST_FILES:,} files")
    return found


def read_member(member: Member) -> bytes:
    """The contents of one file. Raises `InputError` with the cause."""
    found = _read([member])
    if found.unreadable:
        raise InputError(f"{_shown(member.name)} cannot be read: {found.unreadable[member.name]}")
    return found.files[member.name]


@contextlib.contextmanager
def refusing(name: str) -> Iterator[None]:
    """Turn a failure to read the submission `name` into an `InputError` that names it."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{_shown(name)} is refused: {error}") from None
    except OSError as failure:
        where = _shown(str(failure.filename or name))
        raise InputError(f"{where} cannot be read: {failure.strerror}") from None
    except DAMAGE as failure:
        raise InputError(f"{_shown(name)} is refused: it is corrupt ({failure})") from None


def _unwrapped(found: Submission, names: Collection[str]) -> Submission:
    # Zipping a folder puts its own name in front of every path.
    files, unreadable = found.files, found.unreadable
    while files:
        own = next(iter(files)).partition("/")[0] + "/"
        if own[:-1] not in names or not all(each.startswith(own) for each in [*files, *unreadable]):
            break
        files = {each.removeprefix(own): files[each] for each in files}
        unreadable = {each.removeprefix(own): unreadable[each] for each in unreadable}
    return Submission(files, unreadable)


def walk(root: Path) -> Iterator[Member]:
    waiting, listed = [root], 0
    while waiting:
        folder = waiting.pop()
        is_venv = folder.name.lower() == "venv" or os.path.lexists(folder / "pyvenv.cfg")
        for path in sorted(folder.iterdir()):
            if SKIPPED.fullmatch(path.name) or (is_venv and path.name.lower() in _OF_A_VENV):
                continue
            name, mode = path.relative_to(root).as_posix(), path.lstat().st_mode
            if (listed := listed + len(name) + 100) > LARGEST_LISTING:
                raise InputError(f"it is past the limit of {MOST_FILES:,} files")
            if stat.S_ISLNK(mode):
                yield Member(name, path, link=partial(os.readlink, path))
            elif stat.S_ISDIR(mode):
                _check_depth(name)
                waiting.append(path)
            else:
                yield Member(name, path, partial(io.FileIO, path) if stat.S_ISREG(mode) else None)


def _check_listing(size: int | None) -> None:
    """Refuse a huge read, by which `zipfile` would take in a zip's list of a million names."""
    if size is not None and size > LARGEST_LISTING:
        raise InputError(f"its list of files is past the limit of {LARGEST_LISTING:,} bytes")


class _ZipOnDisk(io.FileIO):
    def read(self, size: int | None = -1, /) -> bytes:
        _check_listing(size)
        return super().read(size)


class _ZipInMemory(io.BytesIO):
    def read(self, size: int | None = -1, /) -> bytes:
        _check_listing(size)
        return super().read(size)


def _read_zip(file: Member, called: str = "it ", room: int = LARGEST_SUBMISSION) -> Submission:
    if file.path and not stat.S_ISREG(file.path.stat().st_mode):
        raise InputError(f"{called}is neither a folder nor a zip")
    stream = _ZipOnDisk(file.path) if file.path else _ZipInMemory(read_member(file))
    try:
        with stream, zipfile.ZipFile(stream) as archive:
            entries = archive.infolist()
            if sum(each.compress_size for each in entries) > stream.seek(0, os.SEEK_END):
                raise zipfile.BadZipFile("it lists more than it holds")
            return _read(_kept([member_of(archive, each) for each in entries]), room)
    except InputError:
        raise
    except DAMAGE as failure:
        raise InputError(f"{called}is not a zip, or is corrupt ({failure})") from None


def member_of(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Member:
    def opened() -> IO[bytes]:
        if entry.flag_bits & 1:
            raise InputError(f"{_shown(entry.filename)} is encrypted")
        # `zipfile` expands the other methods with no bound on memory.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise NotImplementedError("it is compressed by another method than the usual deflate")
        return archive.open(entry)

    def target() -> str:
        with opened() as stream:
            return os.fsdecode(stream.read(4096))

    if stat.S_ISLNK(entry.external_attr >> 16):
        return Member(entry.filename, link=target)
    return Member(entry.filename, open=opened)


def _kept(members: list[Member]) -> list[Member]:
    """The student's own files, under plain relative paths."""
    files = []
    for member in members:
        name = member.name.replace("\\", "/")
        if ABSOLUTE.match(posixpath.normpath(name)) or ".." in name.split("/"):
            raise InputError(f"the path {_shown(member.name)} points outside its folder")
        if name.rpartition("/")[2] not in ("", "."):
            files.append(member._replace(name=posixpath.normpath(name)))
    venvs = {posixpath.dirname(each.name) for each in files if _ends(each.name, "pyvenv.cfg")}

    def is_skipped(name: str) -> bool:
        parts = name.split("/")[: DEEPEST + 1]
        return any(
            SKIPPED.fullmatch(part)
            or (
                part.lower() in _OF_A_VENV
                and ("/".join(parts[:at]) in venvs or "venv" in map(str.lower, parts[:at][-1:]))
            )
            for at, part in enumerate(parts)
        )

    files = [each for each in files if not is_skipped(each.name)]
    if len(files) > MOST_FILES:
        raise InputError(f"it is past the limit of {MOST_FILES:,} files")
    for member in files:
        _check_depth(member.name)
        if member.link:
            target = member.link().replace("\\", "/")
            end = posixpath.normpath(posixpath.join(posixpath.dirname(member.name), target))
            if ABSOLUTE.match(target) or end.split("/")[0] == "..":
                raise InputError(f"the link {_shown(member.name)} points outside its folder")
    return sorted(files, key=lambda each: each.name)


def _check_depth(name: str) -> None:
    if name.count("/") > DEEPEST:
        raise InputError(f"{_shown(name)} is past the limit of {DEEPEST} folders down")


def _read(members: list[Member], room: int = LARGEST_SUBMISSION) -> Submission:
    files, unreadable = dict[str, bytes](), dict[str, str]()
    folders = {each.name[: at.start()] for each in members for at in re.finditer("/", each.name)}
    for name, _, opened, link in members:
        try:
            if opened is None:
                raise ValueError("it is a link" if link else "it is not a plain file")
            if name in folders:
                raise ValueError("a folder has the same name")
            if len(raw := os.fsencode(name)) > 800 or max(map(len, raw.split(b"/"))) > 255:
                raise ValueError("its name is too long")
            with opened() as stream, io.BytesIO() as data:
                while chunk := stream.read(2**16):
                    if (room := room - len(chunk)) < 0:
                        limit = f"{LARGEST_SUBMISSION // 2**20} MiB"
                        raise InputError(f"{_shown(name)} takes it past the limit of {limit}")
                    data.write(chunk)
                if files.setdefault(name, data.getvalue()) != data.getvalue():
                    raise ValueError("different files have that name")
        except InputError:
            raise
        except OSError as failure:
            unreadable[name] = failure.strerror or "it is corrupt"
        except (zipfile.BadZipFile, zlib.error, EOFError):
            unreadable[name] = "it is corrupt"
        except DAMAGE as failure:
            unreadable[name] = str(failure)
    return Submission({name: files[name] for name in files if name not in unreadable}, unreadable)


def _ends(path: str, name: str) -> bool:
    return f"/{path}".endswith(f"/{posixpath.normpath(name)}")


def _shown(name: str) -> str:
    """A path for a message: without control characters, and cut at the front if it is long."""
    return repr(name if len(name) <= 100 else f"…{name[-100:]}")
