"""The ledger's file, and the other places that a run writes to. It imports nothing heavy."""

import importlib.util
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pacproofs.framework.book.folder import SHARED_PAGES, check_free
from pacproofs.framework.claims import Claim

LEDGER_FORMAT = 1


def prepare(
    ledger: Path | None, export: Path | None, book: Path | None, *, second_solver: bool
) -> None:
    """Make the folders that these options need. Raises `ValueError` if one cannot be met."""
    if second_solver and importlib.util.find_spec("cvc5") is None:
        raise ValueError("--second-solver needs cvc5: pip install cvc5")
    if ledger is not None and ledger.is_dir():
        raise ValueError(f"--ledger takes a file, and {ledger} is a folder")
    if ledger is not None and ledger.suffix.lower() in (".py", ".ipynb"):
        raise ValueError(f"--ledger writes JSON, and will not write it to {ledger}")
    for folder in filter(None, (ledger and ledger.parent, export, book)):
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as failure:
            raise ValueError(f"cannot make the folder {folder}: {failure.strerror}") from None
    try:
        if book is not None:
            check_free(book, SHARED_PAGES)
    except OSError as failure:
        raise ValueError(f"--book needs another folder: {failure}") from None


def unchecked_entry(claim: Claim) -> dict[str, Any]:
    """What the ledger says of a claim that has not been established."""
    return {
        "id": claim.id,
        "summary": claim.summary,
        "source": claim.source,
        "needs": [{"id": id, "supplies": supplies} for id, supplies in claim.needs],
        "statement": claim.summary,
        "evidence": "none",
        "scope": "",
        "axioms": [],
        "code": [],
        "tested_code": [],
        "holds": False,
    }


def write_ledger(path: Path, entries: Sequence[dict[str, Any]]) -> None:
    text = json.dumps({"format": LEDGER_FORMAT, "claims": entries}, indent=2, ensure_ascii=False)
    path.write_text(text + "\n", "utf-8", errors="backslashreplace")
