"""`pacspec handout` and `self-check`, by which students check their own work."""

from pathlib import Path
from typing import Annotated

import typer

from paccheck.cli.options import RubricFile
from paccheck.cli.output import show, show_progress


def handout(
    rubric: RubricFile,
    *,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Write the handout to this folder.")],
) -> int:
    """Write the copy of a rubric that students may see.

    It leaves out the hidden questions and the answer keys, and adds a blank answers.toml.
    """
    from paccheck.grading.handouts import write_handout
    from paccheck.grading.rubrics import read_rubric

    print(f"wrote {', '.join(write_handout(read_rubric(rubric), out))} to {out}")
    return 0


def self_check(
    rubric: RubricFile,
    work: Annotated[
        Path, typer.Argument(metavar="WORK", help="Check this folder or zip.")
    ] = Path(),
) -> int:
    """Check your own work against a course's handout before you hand it in.

    Where the handout lacks the key to a question, this shows how your answer is read.
    """
    from paccheck.grading.feedback import points_text
    from paccheck.grading.handouts import visible_part
    from paccheck.grading.marking import mark_answers
    from paccheck.grading.platforms.uploads import with_zips_opened
    from paccheck.grading.rubrics import read_rubric
    from paccheck.grading.submissions import read_submission
    from paccheck.grading.withholding import WITHHELD, without_answers
    from paccheck.sandbox.confinement import shortfall

    visible = visible_part(read_rubric(rubric, allow_handout=True))
    submission = with_zips_opened(visible, read_submission(work))
    if any(each.marker.file for each in visible.questions) and (lack := shortfall()):
        show_progress(f"note: {lack}")
    if any(each.withheld and not each.table.get(WITHHELD) for each in visible.questions):
        show_progress("note: this rubric holds keys; `pacspec handout` writes one without them")
    for question, marked in mark_answers(visible, submission):
        mark, most = without_answers(marked.mark), points_text(question.points)
        if question.table.get(WITHHELD):
            earned = "marked after the deadline, out"
        elif mark.share is None:
            earned = "for a person to mark, out"
        else:
            earned = points_text(mark.share * question.points)
        show(f"{question.id}: {earned} of {most}: {mark.outcome}", mark.details, {}, as_json=False)
    return 0
