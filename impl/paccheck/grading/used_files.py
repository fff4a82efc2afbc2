"""The helper modules and data files that a student's code uses, found without running it.

The text is searched, not parsed, so that every version of Python finds the same files. In doubt a
file counts as used: that only makes a person look again.
"""

import contextlib
import json
import re
from collections.abc import Collection, Iterable, Mapping
from pathlib import PurePosixPath

from paccheck.grading.submissions import CODE_SUFFIXES

_COMMENT_OR_STRING = re.compile(
    r'''\#[^\n]*+|"""(?:.*?"""|.*)|\'\'\'(?:.*?\'\'\'|.*)'''
    r"""|"(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])*+'?""",
    re.DOTALL,
)
_IMPORT = re.compile(r"(?:\b(?:from|import)\b|%run\b)((?:\\\n|[^\n;(])*+(?:\([^()]*+\))?)")
_READS = re.compile(r"\b(?:open|read_\w++|load|loadtxt|genfromtxt|fromfile)\s*+\(")
_SEARCHES = re.compile(
    r"\b(?:[ir]?glob|listdir|scandir|iterdir|os\.walk|import_module|__import__|run_path|exec"
    r"|run_module|spec_from_file_location)\s*+\("
)
_PLACEHOLDER = re.compile(r"\A\.\w|[{%*]")


def used_files(
    files: Mapping[str, bytes], mains: Collection[str], others: Collection[str]
) -> list[str]:
    """What the `mains` use. The `others` are other questions' files, which count only if named."""
    paths = {path: PurePosixPath(path.casefold()) for path in files}
    used, waiting = set(mains), list(mains)
    while waiting:
        path = waiting.pop()
        if path in mains or paths[path].suffix in CODE_SUFFIXES:
            found = _used_by(_source(paths[path], files[path]), paths, others) - used
            used |= found
            waiting += found
    return sorted(used)


def _used_by(source: str, paths: Mapping[str, PurePosixPath], others: Collection[str]) -> set[str]:
    tokens = _COMMENT_OR_STRING.findall(source)
    strings = {each.strip("\"'") for each in tokens if not each.startswith("#")}
    parts = {part for each in strings for part in re.split(r"[/\\]", each)} - {""}
    code = _COMMENT_OR_STRING.sub(" ", source)
    words = {word for line in _IMPORT.findall(code) for word in re.findall(r"\w+", line)}
    modules = {path for path, each in paths.items() if _is_imported(each, words)}
    named = {path for path, each in paths.items() if each.name in parts}
    unclaimed = paths.keys() - others
    if _SEARCHES.search(code):
        return modules | named | unclaimed | {x for x in paths if _is_imported(paths[x], parts)}
    if not _READS.search(code):
        return modules | named
    endings = {each.rpartition(".")[2] for each in parts if _PLACEHOLDER.search(each)}
    built = {path for path in unclaimed if _may_be_built(paths[path], parts, endings)}
    return modules | (named | built or unclaimed)


def _is_imported(path: PurePosixPath, words: Collection[str]) -> bool:
    """A package counts whole, since its modules can import each other by any name."""
    return path.suffix in CODE_SUFFIXES and _any_in([path.stem, *path.parent.parts], words)


def _may_be_built(path: PurePosixPath, parts: Collection[str], endings: Collection[str]) -> bool:
    """Whether the code may put this path together, as in f"graph{n}.txt"."""
    return path.suffix[1:] in endings or _any_in([path.stem, *path.parent.parts], parts)


def _any_in(names: Iterable[str], among: Collection[str]) -> bool:
    return any(name in among for name in names)


def _source(path: PurePosixPath, data: bytes) -> str:
    text = data.decode(errors="replace").replace("\0", "")
    if path.suffix == ".ipynb":
        with contextlib.suppress(ValueError, LookupError, TypeError, RecursionError):
            cells = json.loads(data)["cells"]
            text = "\n".join("".join(x["source"]) for x in cells if x["cell_type"] == "code")
    return re.sub(r"\r\n?", "\n", text).casefold()
