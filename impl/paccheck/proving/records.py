"""A decision as a claim: its entry in a ledger, its solver obligations, and its page in a book."""

from pathlib import Path

from paccheck.errors import InputError
from paccheck.proving.files import text_of
from paccheck.proving.verdicts import Decision
from pacproofs.framework.claims import Claim
from pacproofs.framework.entries import establish
from pacproofs.framework.ledger import unchecked_entry, write_ledger


def write_records(
    decision: Decision,
    file: Path,
    *,
    ledger: Path | None,
    export: Path | None,
    book: Path | None,
    second_solver: bool,
) -> None:
    """Without a proof the claim is recorded as not holding, so that no earlier record survives."""
    theorem, statement = decision.theorem, decision.statement or ""
    claim = Claim(
        id=f"{file.stem}-pac",
        evidence="proved",
        summary=f"`{file.name}` is a PAC learner for {decision.problem} ({decision.definition})"
        + (f": {statement}. It returns {decision.hypothesis}" if theorem else "")
        + (f", and {decision.bound}." if theorem else "."),
        source="",
        establish=lambda: theorem,
        ties=(),
    )
    entry = unchecked_entry(claim)
    try:
        if theorem:
            entry |= establish(claim, export=export, second_solver=second_solver)
            scope = entry["scope"].partition("; assuming: ")[0]
            entry["scope"] = f"{scope}; assuming: {', '.join(decision.assumptions)}"
            entry["invariants"] = [each.as_json() for each in decision.invariants]
        else:
            entry["failure"] = str(decision)
        files = {Path(each).name: Path(each) for each in (file, *entry["code"])}
        files = {name: each for name, each in files.items() if each.is_file()}
        entry["code"] = list(files)
        if ledger is not None:
            write_ledger(ledger, [entry])
        if book is not None:
            from pacproofs.framework.book.reading import read_theorem
            from pacproofs.framework.book.site import write_book
            from pacproofs.framework.sentences import gaps_in, warn_of

            # The user wrote no lemma and can mend no gap, so one does not cost them the book.
            for gap in gaps_in(theorem) if theorem else ():
                warn_of(gap)
            reading = {
                "topic": ("Your learner", "What `pacspec prove` found."),
                "sources": {name: text_of(each) for name, each in files.items()},
                "limits": {"assuming": list(decision.assumptions)} if theorem else {},
                "place": 0,
            }
            write_book(book, [(entry, reading | read_theorem(theorem))])
    except OSError as failure:
        raise InputError(f"cannot write the records of the proof: {failure}") from None
