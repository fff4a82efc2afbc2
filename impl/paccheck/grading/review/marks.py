"""The mark in a row of review.csv: for the whole answer, or by criterion."""

from collections.abc import Mapping
from fractions import Fraction

from paccheck.errors import InputError, quoted
from paccheck.grading.feedback import Decision, points_text, rounded
from paccheck.grading.review.codes import number_in
from paccheck.grading.rubrics import Question, Rubric
from paccheck.grading.spreadsheets import Row, column_name

Criteria = Mapping[str, tuple[str, str, Fraction]]
"""For each column of a criterion: the question's id, the criterion's name, and its points."""


def criteria_of(rubric: Rubric) -> Criteria:
    return {
        column_name(f"{question.id}: {name}"): (question.id, name, points)
        for question in rubric.questions
        for name, points in question.marker.criteria.items()
    }


def has_mark(row: Row, criteria: Criteria) -> bool:
    return bool(row["mark"]) or any(row[column] for column in criteria)


def points_in(row: Row, column: str, most: Fraction | None) -> Fraction:
    value = number_in(row[column])
    if value is None or value < 0 or (most is not None and value > max(most, rounded(most))):
        limit = "" if most is None else f" from 0 to {points_text(most)}"
        where = "" if column == "mark" else f" under {quoted(column)}"
        raise InputError(
            f"row {row.number}: the mark {quoted(row[column])}{where} is no number{limit}"
        )
    return Fraction(value)


def lacking(row: Row, question: Question, criteria: Criteria) -> list[str]:
    """The criteria that have no mark yet, if others of the question have one."""
    own = {column: name for column, (owner, name, _) in criteria.items() if owner == question.id}
    empty = [name for column, name in own.items() if not row[column]]
    return empty if len(empty) < len(own) else []


def decision_in(row: Row, question: Question, criteria: Criteria) -> Decision | None:
    """None unless the row has a mark for the whole, or one for every criterion."""
    given = []
    for column, (owner, name, most) in criteria.items():
        if row[column] and owner != question.id:
            raise InputError(
                f"row {row.number} is about question {question.id}, "
                f"but has a mark under {quoted(column)}"
            )
        given += [(name, points_in(row, column, most), most)] if row[column] else []
    whole = points_in(row, "mark", question.points) if row["mark"] else None
    if lacking(row, question, criteria) or (whole is None and not given):
        return None
    total = min(sum((points for _, points, _ in given), Fraction(0)), question.points)
    if given and whole is not None and rounded(whole) != rounded(total):
        raise InputError(
            f"row {row.number}: the criteria add up to {points_text(total)}, but the mark is "
            f"{quoted(row['mark'])}; empty the mark, or the criteria"
        )
    return Decision(total if whole is None else whole, row["comment"], tuple(given))
