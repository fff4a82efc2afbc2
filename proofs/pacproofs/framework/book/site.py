"""The pages of the book, from the claims that ran."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from pacproofs.framework.book import citations, graph, limits, notes
from pacproofs.framework.book.folder import SHARED_PAGES, replace_pages, slug
from pacproofs.framework.book.names import told_apart
from pacspec.logic import axioms

EVIDENCE = {
    "proved": "Proved from its axioms, for all values that meet its premises. Each step was checked"
    " by the kernel: the small part of pacspec that alone can make a theorem, with the solver Z3.",
    "symbolic": "Established by sympy, outside the kernel.",
    "exhaustive": "Checked on every case up to the bound in its scope, and on none beyond.",
    "witness": "Settled by one exact example or counterexample.",
    "sampled": "Tested on generated cases. That is evidence, and no proof.",
    "assumed": "Taken on trust.",
    "failed": "Its check failed in this run, so it is not established.",
}

Record = dict[str, Any]


def write_book(folder: Path, results: Sequence[tuple[Record, Record]]) -> None:
    """Each result is a claim's ledger entry, with what `reading.read` gave for it."""
    claims = sorted((_claim(*result) for result in results), key=lambda claim: claim["place"])
    counts = Counter(claim["verdict"] for claim in claims)
    environment = Environment(
        loader=PackageLoader("pacproofs.framework.book"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["pieces"] = lambda text: re.split(r"`([^`]+)`", str(text))
    by_id = {claim["id"]: claim for claim in claims}
    environment.filters["citations"] = citations.read_source
    environment.filters["terms"] = notes.terms_in
    symbols = {key: each for claim in claims for key, each in claim["symbols"].items()}
    environment.globals |= {
        "claims": by_id,
        "needs": {claim["id"]: limits.needs_of(claim["id"], by_id) for claim in claims},
        "limits": limits.grouped(claims),
        "works": citations.works_cited_by(claims),
        "topics": _topics(claims),
        "errata": [claim for claim in claims if claim["id"].startswith("erratum-")],
        "steps": {key: step for claim in claims for key, step in claim["steps"].items()},
        "symbols": symbols,
        "titles": _titles(symbols),
        "counts": {kind: counts[kind] for kind in EVIDENCE},
        "meanings": EVIDENCE,
        "reading_of_axioms": (axioms.__doc__ or "").split("\n\n"),
    }
    pages = {name: environment.get_template(name).render() for name in SHARED_PAGES}
    for claim in claims:
        template = environment.get_template("claim.html")
        pages[claim["page"]] = template.render(claim=claim, graph=_graph(claim))
    replace_pages(folder, pages)


def _titles(symbols: dict[str, Record]) -> dict[str, str]:
    """The workings of translations are too many to tell apart, so theirs only name their code."""
    others = {
        key: (x["title"], x["traits"]) for key, x in symbols.items() if x["kind"] != "working"
    }
    return {key: each["title"] for key, each in symbols.items()} | told_apart(others)


def _claim(entry: Record, reading: Record) -> Record:
    verdict = entry["evidence"] if entry["holds"] else "failed"
    return entry | reading | {"verdict": verdict, "page": f"claim-{slug(entry['id'])}.html"}


def _topics(claims: list[Record]) -> list[Record]:
    """A topic is a module of claims. The topics stand in the order in which their claims ran."""
    members: dict[tuple[str, str], list[Record]] = {}
    for claim in claims:
        members.setdefault(tuple(claim["topic"]), []).append(claim)
    return [
        {"title": title, "about": about, "key": slug(title, about), "claims": members[title, about]}
        for title, about in members
    ]


def _graph(claim: Record) -> list[graph.Node]:
    """The claim itself is the node with the empty key."""
    uses = {key: step["uses"] for key, step in claim["steps"].items()}
    return graph.lay_out({"": claim["uses"], **uses}, "")
