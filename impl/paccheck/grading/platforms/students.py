"""A download once it is sorted: each student's work, and the files that are left over."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from paccheck.files import read_limited, write_whole
from paccheck.grading.platforms.entries import Entry
from paccheck.grading.spreadsheets import LARGEST_CSV
from paccheck.grading.submissions import Submission

_NAMES = ".students.json"
"""The name under which each of a platform's ids was first marked."""


@dataclass(kw_only=True, slots=True)
class Work:
    """What one student or group handed in."""

    id: str
    """The platform's id for them, which a later download has too."""
    name: str
    """As the platform spells it. Two students may share it."""
    entries: Sequence[Entry]
    records: Sequence[Entry] = ()
    """The platform's own files about the work. They change from one download to the next."""
    read: Callable[[], Submission]
    """Raises `InputError` if the work is refused."""
    feedback: str
    """The folder, ending in /, or the file under which the platform takes feedback back."""
    aliases: Sequence[str] = ()
    """What any platform's gradebook may call them, the surest first."""
    is_late: bool = False
    note: str = ""
    """Something that the lecturer should be told."""
    student: str = ""
    """What our reports call them."""

    def __post_init__(self) -> None:
        is_named = self.name not in ("", self.id)
        self.student = f"{self.name} ({self.id})" if is_named else self.id


@dataclass
class Download:
    """The files that a course platform gave, sorted by student."""

    platform: str
    """Empty for a folder or zip for each student."""
    works: list[Work] = field(default_factory=list)
    left_over: list[tuple[str, str]] = field(default_factory=list)
    """Each file that is marked for nobody, with the reason."""

    def leave(self, entries: Iterable[Entry], why: str) -> None:
        self.left_over += [(name, why) for each in entries for name in each.file_names()]


def keep_names(download: Download, out: Path, was_marked: Callable[[str], bool]) -> dict[str, Work]:
    """Give each student the name that they had in `out`, by which a person's marks find them.

    The platform's name for them changes if they change it, or when blind marking ends. And a
    folder of a download may have been marked under the folder's own name.
    """
    if download.platform:
        try:
            stored = json.loads(read_limited(out / _NAMES, LARGEST_CSV))
            names = {key: str(name) for key, name in stored.items()}
        except (ValueError, AttributeError, RecursionError):
            names = {}
        owners = Counter(each.stem for work in download.works for each in work.entries)
        for work in download.works:
            stems = (each.stem for each in work.entries if owners[each.stem] == 1)
            first = next(filter(was_marked, stems), work.student)
            work.student = names.setdefault(f"{download.platform} {work.id}", first)
        write_whole(out / _NAMES, json.dumps(names))
    return {work.student: work for work in sorted(download.works, key=lambda work: work.student)}
