"""`pacspec grade`: mark a cohort."""

from pathlib import Path
from typing import Annotated

import typer

from paccheck.cli.options import Json, RubricFile
from paccheck.cli.output import show, show_progress

_MOST_NAMED = 10
"""Of each list, so that the summary fits on a screen."""


def grade(
    rubric: RubricFile,
    submissions: Annotated[
        Path,
        typer.Argument(
            metavar="SUBMISSIONS",
            help="Mark this platform's download, or this folder with a folder or zip for each "
            "student.",
        ),
    ],
    *,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Write the marks and feedback here.")],
    gradebook: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Fill in a copy of this gradebook.")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", help="Use N processes, and not one for each core.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Mark on this Dask cluster.")
    ] = None,
    as_json: Json = False,
) -> int:
    """Mark a cohort's work against a rubric, and write the marks and feedback.

    Run it again to resume, to mark work that has changed, or to apply the marks that a person
    has entered in review.csv.
    """
    import paccheck
    from paccheck.grading.feedback import points_text
    from paccheck.grading.platforms.returns import NOTICES, UPLOAD

    summary = paccheck.grade(
        rubric,
        submissions,
        out=out,
        gradebook=gradebook,
        jobs=jobs,
        scheduler=scheduler,
        progress=show_progress,
    )
    lines = [("marks", f"{out / 'grades.csv'}"), ("feedback", f"{out / 'feedback'}")]
    lines.append(("cohort", f"{out / 'cohort.html'}"))
    if gradebook is not None:
        lines.append(("to upload", f"{out / UPLOAD} and {out / 'feedback.zip'}"))
    if summary.mean is not None:
        lines.append(("mean", f"{points_text(summary.mean)}, of the totals that are complete"))
    if summary.waiting:
        lines.append(("for a person", f"{summary.waiting}, listed in {out / 'review.csv'}"))
    if summary.not_applied:
        lines.append(("not applied", f"{summary.not_applied} of the marks in review.csv"))
    for label, names in [
        ("late", summary.late),
        ("left over", summary.left_over),
        ("no row for", summary.not_in_gradebook),
        ("no work from", summary.handed_in_nothing),
    ]:
        lines += [(label, name) for name in names[:_MOST_NAMED]]
        if len(names) > _MOST_NAMED:
            lines.append((label, f"{len(names) - _MOST_NAMED} more, listed in {out / NOTICES}"))
    data = {
        "students": summary.students,
        "waiting": summary.waiting,
        "not_applied": summary.not_applied,
        "mean": None if summary.mean is None else float(summary.mean),
        "left_over": summary.left_over,
        "late": summary.late,
        "not_in_gradebook": summary.not_in_gradebook,
        "handed_in_nothing": summary.handed_in_nothing,
    }
    show(f"students marked: {summary.students}", lines, data, as_json=as_json)
    return 0
