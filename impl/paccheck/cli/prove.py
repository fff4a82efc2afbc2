"""`pacspec prove`: prove that a learner is PAC, or else check it."""

from pathlib import Path
from typing import Annotated

import typer

from paccheck.cli import checking
from paccheck.cli.options import CLASS, Json, Plot
from paccheck.cli.output import show
from paccheck.errors import InputError

_STATUS = {"proved": 0, "refuted": 1, "undecided": 3}


def prove(
    learner: checking.Learner,
    *,
    class_name: Annotated[str, CLASS],
    invariant: Annotated[
        list[str] | None,
        typer.Option(
            metavar="EXPRESSION",
            help="Try this Python expression as a loop invariant. It may be repeated.",
        ),
    ] = None,
    ledger: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the claim as JSON.")
    ] = None,
    export: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write each proof obligation as .smt2.")
    ] = None,
    book: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write the proof as a book of web pages.")
    ] = None,
    second_solver: Annotated[
        bool, typer.Option("--second-solver", help="Confirm each proof obligation with cvc5.")
    ] = False,
    definition: Annotated[str, checking.DEFINITION] = "final",
    oracle: Annotated[str | None, checking.ORACLE] = None,
    samples: checking.Samples = None,
    advantage: checking.Advantage = None,
    mistakes: checking.Mistakes = None,
    require: checking.Require = None,
    takes: checking.Takes = "auto",
    signed_features: checking.SignedFeatures = False,
    signed_labels: checking.SignedLabels = False,
    returns: checking.Returns = "function",
    adapter: checking.Adapter = None,
    claims: checking.Claims = None,
    seed: Annotated[int, checking.SEED] = 0,
    save: checking.Save = None,
    plot: Plot = None,
    as_json: Json = False,
) -> int:
    """Prove that a learner is PAC, or else search for a counterexample to it.

    The exit status is 0 if it is proved, 1 if it is refuted, and 3 if it is undecided.
    """
    import paccheck
    from paccheck.sandbox import split_name
    from pacproofs.framework.ledger import prepare

    checking.require_destinations(save, plot)
    if ledger is not None and ledger.resolve() in (x.resolve() for x in (save, plot) if x):
        raise InputError(f"--ledger and another option cannot both write to {ledger}")
    try:
        prepare(ledger, export, book, second_solver=second_solver)
    except ValueError as failure:
        raise InputError(str(failure)) from None
    decision = paccheck.prove(
        learner,
        class_name,
        definition=definition,
        oracle=oracle,
        samples=samples,
        advantage=advantage,
        mistakes=mistakes,
        require=require or (),
        shape=paccheck.Shape(
            takes=takes,
            signed_features=signed_features,
            signed_labels=signed_labels,
            returns=returns,
        ),
        adapter=adapter,
        claims=checking.ranges_of(claims),
        seed=seed,
        invariants=invariant or (),
        second_solver=second_solver,
    )
    lines = decision.lines()
    lines += checking.saved(decision.check, save, class_name, definition, oracle, adapter)
    lines += checking.drawn(decision.check, plot, as_json=as_json)
    if ledger or export or book:
        from paccheck.proving.records import write_records

        file, _ = split_name(learner)
        write_records(
            decision, file, ledger=ledger, export=export, book=book, second_solver=second_solver
        )
        lines += [("book", str(book / "index.html"))] if book else []
    show(decision.headline, lines, decision.as_json(), as_json=as_json)
    return _STATUS[decision.verdict]
