"""Telling which platform a download is from, and accounting for every file in it."""

import contextlib
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from paccheck.errors import InputError
from paccheck.grading.platforms import blackboard, canvas, folders, gradescope, moodle
from paccheck.grading.platforms.entries import Entry, open_entries
from paccheck.grading.platforms.students import Download
from paccheck.grading.rubrics import Rubric
from paccheck.grading.submissions import base_name

_PLATFORMS = (gradescope.sort, moodle.sort, blackboard.sort, canvas.sort)
"""Canvas's names are the least distinctive, so it is tried last."""
_MOST_WRAPPERS = 3
"""Folders around a download: its own, one from unpacking it, and one from zipping that again."""


@contextlib.contextmanager
def open_download(path: Path, rubric: Rubric, ignore: Collection[Path] = ()) -> Iterator[Download]:
    """Sort the files of a zip or folder by student. A work can be read while this is open."""
    ignored = {each.resolve() for each in ignore}
    with open_entries(path) as entries:
        download = _sort(entries, rubric, ignored, _MOST_WRAPPERS)
        if not download.works:
            example = "".join(f" ({name}: {why})" for name, why in download.left_over[:1])
            raise InputError(
                f"{path} holds no student: it is no download from Canvas, Moodle, Blackboard or "
                f"Gradescope, and has no folder or zip for each student{example}"
            )
        download.left_over.sort()
        yield download


def _sort(entries: Sequence[Entry], rubric: Rubric, ignored: set[Path], depth: int) -> Download:
    entries = [each for each in entries if not (each.path and each.path.resolve() in ignored)]
    for sort in _PLATFORMS:
        download = sort(entries, rubric)
        placed = {each.name for work in download.works for each in (*work.entries, *work.records)}
        placed |= {name for name, _ in download.left_over}
        rest = [each for each in entries if each.name not in placed]
        # A stray such as scan_2026_01_05.pdf must not take a student's folder from them.
        fewest = sum(each.is_folder_or_archive for each in rest) + (sort is canvas.sort)
        if len(download.works) >= max(fewest, 1):
            download.leave(rest, f"it is not named as {download.platform} names a student's work")
            return download
    plain = folders.sort(entries, rubric)
    if depth and len(plain.works) == 1 and (outer := plain.works[0].entries[0]).is_folder:
        try:
            inside = outer.inside()
        except InputError:
            return plain
        inner = _sort(inside, rubric, ignored, depth - 1)
        if inner.platform or (outer.path is None and _is_cohort(inner, rubric)):
            inner.left_over = [(f"{outer.name}/{name}", why) for name, why in inner.left_over]
            inner.left_over += plain.left_over
            return inner
        if _is_cohort(inner, rubric):
            plain.works[
                0
            ].note = "marked as one student; if it holds students, give it as SUBMISSIONS"
    return plain


def _is_cohort(inside: Download, rubric: Rubric) -> bool:
    """Whether the only folder seems to hold several students, and not the parts of one's work."""
    wanted = set(map(base_name, rubric.wanted_files))
    return len(inside.works) > 1 and all(
        name.casefold() not in wanted for name, _ in inside.left_over
    )
