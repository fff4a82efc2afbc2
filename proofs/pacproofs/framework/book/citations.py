"""Reading a claim's `source`: the works and the sections that it cites."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from pacproofs.framework.book.bibliography import WORKS, Section, Work
from pacproofs.framework.book.folder import slug

Record = dict[str, Any]


class Citation(NamedTuple):
    """One part of a source, as it is `written`. `place` is what follows the work's title."""

    written: str
    work: Work | None
    place: str
    sections: list[Section]

    @property
    def anchor(self) -> str:
        """The id of the work, or of its first cited section, on the page of sections."""
        return _anchor(self.work.title if self.work else self.written, *self.sections[:1])


def read_source(source: str) -> list[Citation]:
    """Semicolons separate the works. One that the bibliography lacks is kept as it is written."""
    return [_citation(part.strip()) for part in source.split(";") if part.strip()]


def works_cited_by(claims: Sequence[Record]) -> list[Record]:
    """Each work that some claim cites, with the claims of each section and those of no section."""
    cited: dict[Work | str, list[tuple[str, Citation]]] = {work: [] for work in WORKS}
    for claim in claims:
        for citation in read_source(claim["source"]):
            cited.setdefault(citation.work or citation.written, []).append((claim["id"], citation))
    return [_listed(work, citations) for work, citations in cited.items() if citations]


def _listed(work: Work | str, citations: list[tuple[str, Citation]]) -> Record:
    known = work if isinstance(work, Work) else None
    title = work.title if isinstance(work, Work) else work
    sections = [
        {
            "title": section.title,
            "anchor": _anchor(title, section),
            "claims": list(dict.fromkeys(id for id, each in citations if section in each.sections)),
        }
        for section in (known.sections if known else ())
    ]
    return {
        "known": known,
        "title": title,
        "anchor": _anchor(title),
        "sections": sections,
        "claims": list(dict.fromkeys(id for id, each in citations if not each.sections)),
    }


def _citation(written: str) -> Citation:
    for work in WORKS:
        if found := work.cited_in(written):
            place = written[found.end() :].strip(" ,")
            sections = [each for each in work.sections if set(each.names) & _names_in(place)]
            return Citation(written, work, place, sections)
    return Citation(written, None, "", [])


def _names_in(place: str) -> set[str]:
    """Section numbers, titles in quotes, and numbered things: "Theorems 2 and 4" names two."""
    numbered = re.findall(r"([A-Za-z]+?)s? (\d+(?:(?:, | and )\d+)*)", place)
    return {
        *re.findall(r"§\d+(?:\.\d+)*", place),
        *re.findall(r'"([^"]+)"', place),
        *(f"{kind} {each}" for kind, numbers in numbered for each in re.findall(r"\d+", numbers)),
    }


def _anchor(title: str, *sections: Section) -> str:
    return slug(sections[0].title if sections else title, title)
