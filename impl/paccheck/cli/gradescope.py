"""`pacspec gradescope`: a rubric as an autograder."""

from pathlib import Path
from typing import Annotated

import typer

from paccheck.cli.options import Json, RubricFile
from paccheck.cli.output import show
from paccheck.errors import InputError

_MOST_MINUTES = 40
"""The longest timeout that Gradescope lets an autograder have."""


def gradescope(
    path: RubricFile,
    *,
    out: Annotated[
        Path, typer.Option(metavar="FILE.zip", help="Write the autograder to this zip.")
    ] = Path("autograder.zip"),
    minutes: Annotated[
        int, typer.Option(min=2, help="Fit the timeout that is set on Gradescope.")
    ] = 10,
    megabytes: Annotated[
        int, typer.Option(min=768, help="Fit the memory that is set on Gradescope.")
    ] = 768,
    as_json: Json = False,
) -> int:
    """Build an autograder that marks a rubric on Gradescope."""
    from paccheck.grading.feedback import points_text
    from paccheck.grading.gradescope.packing import autograder
    from paccheck.grading.rubrics import read_rubric

    if out.suffix.lower() != ".zip":
        raise InputError(f"--out must name a .zip file, and {out} is not one")
    if minutes > _MOST_MINUTES:
        raise InputError(f"--minutes is at most {_MOST_MINUTES}, which is Gradescope's limit")
    rubric = read_rubric(path)
    content = autograder(rubric, minutes=minutes, megabytes=megabytes)
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        out.write_bytes(content)
    except OSError as failure:
        raise InputError(f"{out} cannot be written: {failure.strerror}") from None
    count, hidden = len(rubric.questions), sum(each.hidden for each in rubric.questions)
    read = [each.id for each in rubric.questions if each.withheld and not each.hidden]
    details = [
        ("questions", f"{count}, with {hidden} hidden until marks are published"),
        *([("only read", f"{', '.join(read)}, until marks are published")] if read else []),
        ("points", points_text(rubric.points)),
        ("limits", f"{minutes} minutes, {megabytes} MB"),
    ]
    facts = {"out": str(out), "questions": count, "hidden": hidden, "points": float(rubric.points)}
    show(f"wrote {out}", details, facts, as_json=as_json)
    return 0
