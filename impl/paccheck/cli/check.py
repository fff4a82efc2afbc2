"""`pacspec check` and `pacspec replay`: refute a learner, and rerun a saved refutation."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from paccheck.cli import checking
from paccheck.cli.options import CLASS, Json, Plot
from paccheck.cli.output import show
from paccheck.text.wording import Lines

if TYPE_CHECKING:
    from paccheck.checking.verdicts import Verdict


def check(
    learner: checking.Learner,
    *,
    class_name: Annotated[str, CLASS],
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
    """Search for a small counterexample that shows that a learner is not PAC.

    The exit status is 1 if the learner is refuted. Status 0 means only that no counterexample
    was found, which is no proof.
    """
    import paccheck

    checking.require_destinations(save, plot)
    verdict = paccheck.check(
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
    )
    saving = checking.saved(verdict, save, class_name, definition, oracle, adapter)
    return _show(verdict, saving, plot, as_json)


def replay(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="Replay this file from `check --save`.")
    ],
    corrected: Annotated[
        str | None,
        typer.Argument(
            metavar="[LEARNER[:NAME]]", help="Run this learner in place of the saved one."
        ),
    ] = None,
    *,
    class_name: Annotated[str | None, CLASS] = None,
    definition: Annotated[str | None, checking.DEFINITION] = None,
    oracle: Annotated[str | None, checking.ORACLE] = None,
    samples: checking.Samples = None,
    advantage: checking.Advantage = None,
    mistakes: checking.Mistakes = None,
    adapter: checking.Adapter = None,
    seed: Annotated[int | None, checking.SEED] = None,
    plot: Plot = None,
    as_json: Json = False,
) -> int:
    """Run a saved counterexample again, on the same learner or a corrected one.

    The exit status is 1 if it still refutes the learner.
    """
    import paccheck

    checking.require_destinations(None, plot)
    verdict = paccheck.replay(
        file,
        learner=corrected,
        problem=class_name,
        definition=definition,
        oracle=oracle,
        samples=samples,
        advantage=advantage,
        mistakes=mistakes,
        adapter=adapter,
        seed=seed,
    )
    return _show(verdict, [], plot, as_json)


def _show(verdict: "Verdict", more: Lines, plot: Path | None, as_json: bool) -> int:
    lines = [*verdict.lines(), *more, *checking.drawn(verdict, plot, as_json=as_json)]
    show(verdict.headline, lines, verdict.as_json(), as_json=as_json)
    return 2 if verdict.no_run_ended else int(verdict.refuted)
