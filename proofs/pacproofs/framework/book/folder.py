"""The book's folder, where other people's files may lie too. It imports nothing heavy."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

SHARED_PAGES = (
    *("index.html", "errata.html", "lemmas.html", "definitions.html", "axioms.html"),
    # A course's folder may well hold a search.html or a lectures.html of its own.
    *("not-proved.html", "by-section.html", "book-search.html"),
)


def slug(name: str, *identity: object) -> str:
    """A name that is safe as a file and in a link. Different arguments give different ones."""
    plain = "-".join(re.findall(r"[a-z0-9]+", name.lower()))[:60]
    if plain == name and not identity:
        return plain
    return f"{plain}_{hashlib.sha256(repr((name, identity)).encode()).hexdigest()[:8]}"


def check_free(folder: Path, names: Iterable[str]) -> None:
    """Raise if writing these pages would replace a file that is not the book's."""
    for name in names:
        if (folder / name).exists() and not _is_ours(folder / name):
            raise FileExistsError(f"{folder / name} is not a page of the book, and would be lost")


def replace_pages(folder: Path, pages: Mapping[str, str]) -> None:
    """Write the pages, and remove those of an earlier run, whose verdicts may no longer hold."""
    check_free(folder, pages)
    for path in list(folder.glob("claim-*.html")):
        if path.name not in pages and _is_ours(path):
            path.unlink()
    for name, page in pages.items():
        (folder / name).write_bytes(_stamp(name) + page.encode(errors="backslashreplace"))


def _stamp(name: str) -> bytes:
    """The first line of a page. It names the file, so that a renamed copy is never replaced."""
    return f"<!doctype html><!-- {name}, written by pytest --book -->".encode()


def _is_ours(path: Path) -> bool:
    return path.is_file() and path.read_bytes().startswith(_stamp(path.name))
