"""review.csv: the answers that await a person, and the marks that a person gave.

An answer that several students gave has one row, whose mark holds for all who give it. A row for
one student overrules it for that student.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

from paccheck.errors import InputError, naming, printable, quoted
from paccheck.files import write_whole
from paccheck.grading.feedback import Decision, excerpt, points_text
from paccheck.grading.results import Marked, Result
from paccheck.grading.review.codes import (
    AGAIN,
    Names,
    Place,
    Placer,
    answer_letters,
    code_of,
    number_in,
    version_of,
)
from paccheck.grading.review.marks import criteria_of, decision_in, has_mark, lacking, points_in
from paccheck.grading.review.old_codes import is_reworded
from paccheck.grading.review.page import FOLDER, LONGEST_CELL, Case, copies_of, write_review_page
from paccheck.grading.rubrics import Question, Rubric
from paccheck.grading.spreadsheets import Row, Spreadsheet, read_spreadsheet

FILE = "review.csv"

_POSSIBLE = "points possible"
_BEFORE_CRITERIA = ("student", "question", _POSSIBLE, "why", "answer", "files", "mark")
_COLUMNS = (*_BEFORE_CRITERIA, "comment", "applied", "code")
_OUR_COLUMNS = frozenset(_COLUMNS) - {"mark", "comment"}

Key = tuple[str, str]
"""A student and a question id."""
Results = Callable[[], Iterable[Result]]


@dataclass
class Review:
    """A person's marks, by student and question, and the rows whose marks do not count."""

    decisions: dict[Key, Decision] = field(default_factory=dict)
    not_applied: list[Row] = field(default_factory=list)


def check_review(rubric: Rubric, out: Path) -> None:
    """Raise `InputError`, naming the row, for a mistake in review.csv that shows before marking."""
    with naming(out / FILE):
        _read(rubric, out / FILE)


def update_review(rubric: Rubric, results: Results, out: Path) -> Review:
    """Read the marks in review.csv, and add to it the answers that now await a person."""
    with naming(out / FILE):
        sheet = _read(rubric, out / FILE)
    update = _Update(rubric, results, sheet, out)
    sheet.rows = [row for row, _ in update.rows]
    write_whole(out / FILE, sheet.lines())
    numbered = enumerate(update.rows, start=len(sheet.titles) + 2)
    write_review_page(rubric, [(number, row, case) for number, (row, case) in numbered], out)
    return update.review


class _Update:
    """Matches the rows with the answers. It holds only those that wait, or that have a row."""

    def __init__(self, rubric: Rubric, results: Results, sheet: Spreadsheet, out: Path) -> None:
        self.review = Review()
        self.rows: list[tuple[Row, Case | None]] = []
        """The rows to write, each with its answer unless it has lapsed."""
        self._rubric, self._out, self._criteria = rubric, out, criteria_of(rubric)
        self._own: dict[tuple[str | None, str | None], Case] = {}
        """By student and question."""
        self._shared: dict[tuple[str | None, str], Case] = {}
        """By question and answer."""
        self._deciding: dict[Case, tuple[int, Decision]] = {}

        students, waiting = [], set[tuple[str | None, str]]()
        for result in results():
            students.append(result.student)
            waiting |= {(x, _answer(y)) for x, y in result.answers.items() if y.mark.share is None}
        placer = Placer(Names(students), Names(x.id for x in rubric.questions), sheet.rows)
        with naming(out / FILE):
            places = {x.number: placer.place(x) for x in sheet.rows if self._is_typed_in(x)}
        self._collect(results, list(places.values()), waiting)
        with naming(out / FILE):
            typed = {
                x.number: self._take(x, places[x.number]) for x in sheet.rows if x.number in places
            }
        self._list(sheet.rows, typed)

    def _is_typed_in(self, row: Row) -> bool:
        cells = (cell.strip() for column, cell in row.cells.items() if column not in _OUR_COLUMNS)
        return not row["code"] or any(cells)

    def _collect(
        self, results: Results, places: Sequence[Place], waiting: set[tuple[str | None, str]]
    ) -> None:
        keys = {(each.student, each.question) for each in places}
        answers = waiting | {_shared_key(each) for each in places if each.is_shared}
        for result in results():
            for question in self._rubric.questions:
                student, marked = result.student, result.answers[question.id]
                waits = marked.mark.share is None
                if (student, question.id) in keys or (waits and not marked.is_shared):
                    case = self._own[student, question.id] = _case(question, marked, False)
                    case.add(student, waits=waits)
                if marked.is_shared and (key := (question.id, _answer(marked))) in answers:
                    known = self._shared.get(key)
                    if known is None or (waits and not known.waiting):  # To say why it waits.
                        self._shared[key] = _case(question, marked, True)
                        self._shared[key].students = known.students if known else []
                    self._shared[key].add(student, waits=waits)

    def _take(self, row: Row, place: Place) -> Case | None:
        """Note the decision in a row that a person typed in. None if the row has lapsed."""
        own = self._own.get((place.student, place.question))
        case = self._shared.get(_shared_key(place)) if place.is_shared else own
        if place.takes_present:
            case = case or own
            if row["code"]:
                row.cells |= {"why": "", "answer": ""}
        elif case and not _is_current(row, place, case):
            case = None
        if case is None:
            row.cells["applied"] = f"NO: {_obstacle(place)}"
            self.review.not_applied += [row] if has_mark(row, self._criteria) else []
            return None
        row.cells["applied"] = ""
        if decision := decision_in(row, case.question, self._criteria):
            row.cells["applied"] = "yes"
            first, earlier = self._deciding.setdefault(case, (row.number, decision))
            if earlier != decision:
                raise InputError(
                    f"rows {first} and {row.number} both decide question {case.question.id} "
                    f"of {quoted(case.students[0])}; empty one of the marks"
                )
        elif empty := lacking(row, case.question, self._criteria):
            row.cells["applied"] = f"NO: there is no mark yet for {', '.join(empty)}"
            self.review.not_applied.append(row)
        return case

    def _list(self, rows: Sequence[Row], typed: dict[int, Case | None]) -> None:
        """Keep the rows in their order, and add one for each waiting answer that has none."""
        decided = {
            case.key: self._deciding[case][1] for case in self._deciding if not case.is_shared
        }
        for case in self._shared.values():
            rest = [x for x in case.students if (x, case.question.id) not in decided]
            case.students = rest or case.students
            if case in self._deciding:
                for student in rest:
                    self.review.decisions[student, case.question.id] = self._deciding[case][1]
        self.review.decisions |= decided

        # A code would make a row that was added without a mark look like one of ours.
        coded = {x.number for x in rows if x["code"] or has_mark(x, self._criteria)}
        listed = {case for number, case in typed.items() if case and number in coded}
        covered = {case.key for case in listed if not case.is_shared}
        order = {question.id: at for at, question in enumerate(self._rubric.questions)}
        cases = [*self._shared.values(), *(x for x in self._own.values() if x.is_never_shared)]
        unlisted = {
            _code(case): case
            for case in sorted(cases, key=lambda case: (order[case.question.id], case.students[0]))
            if case not in listed
            and any((x, case.question.id) not in covered for x in case.waiting)
        }
        for row in rows:
            if row.number in typed:
                found = typed[row.number] if row.number in coded else None
                self.rows.append((self._filled(row, found) if found else row, found))
            elif found := unlisted.pop(row["code"].lower(), None):
                self.rows.append((self._filled(Row(0, {}), found), found))
        self.rows += [(self._filled(Row(0, {}), case), case) for case in unlisted.values()]

    def _filled(self, row: Row, case: Case) -> Row:
        files = (each.relative_to(self._out).as_posix() for each in copies_of(case, self._out))
        # A person may have added a column of this name before there was ours.
        if not row["files"] or row["files"].startswith(f"{FOLDER}/"):
            row.cells["files"] = excerpt("; ".join(files), LONGEST_CELL)
        row.cells |= {
            "student": _who(case),
            "question": case.question.id,
            _POSSIBLE: points_text(case.question.points),
            "why": row["why"] or case.why,
            "answer": row["answer"] or case.text,
            "code": _code(case),
        }
        return row


def _answer(marked: Marked) -> str:
    return answer_letters(marked.version or marked.fingerprint)


def _shared_key(place: Place) -> tuple[str | None, str]:
    return place.question, place.version.partition("-")[2]


def _case(question: Question, marked: Marked, is_shared: bool) -> Case:
    mark = marked.mark
    lines = [f"{label}: {text}" for label, text in mark.details] if mark.share is None else []
    if criteria := question.marker.criteria:
        lines.append(", ".join(f"{name} ({points_text(x)})" for name, x in criteria.items()))
    return Case(
        question,
        answer=_answer(marked),
        is_shared=is_shared,
        is_never_shared=not marked.is_shared,
        why=excerpt("; ".join([mark.outcome, *lines]), LONGEST_CELL),
        text=excerpt(marked.answer, LONGEST_CELL),
        old_versions="" if is_shared else marked.old_versions,
    )


def _who(case: Case) -> str:
    """As many names as fit in a cell. review.html has them all."""
    names, room = [], LONGEST_CELL
    for student in case.students:
        names.append(printable(student))
        if (room := room - len(names[-1]) - 2) < 0:
            break
    more = len(case.students) - len(names)
    return "; ".join(names) + f"; and {more} more" * bool(more)


def _code(case: Case) -> str:
    who = case.students[0] if len(case.students) == 1 else ""
    return code_of(who, case.question, case.answer, is_shared=case.is_shared)


def _is_current(row: Row, place: Place, case: Case) -> bool:
    if place.version == version_of(case.question, case.answer):
        return not (place.is_moved and case.is_never_shared)
    return not place.is_moved and (
        place.version in case.old_versions.split()
        or (
            case.is_never_shared and is_reworded(case.question, place.version, row["why"], case.why)
        )
    )


def _obstacle(place: Place) -> str:
    if place.question is None:
        return "there is no such question"
    if place.student is None and not place.is_shared:
        return "there is no such student"
    if place.student is None and place.takes_present:
        return "nobody gives this answer now"
    cause = "the answer or the question has changed"
    if place.is_moved:
        cause = "the row was written for another student or question"
    return f"{cause}; to apply the mark, replace this text by the word {AGAIN}"


def _read(rubric: Rubric, path: Path) -> Spreadsheet:
    criteria = criteria_of(rubric)
    columns = (*_BEFORE_CRITERIA, *criteria, *_COLUMNS[len(_BEFORE_CRITERIA) :])
    sheet = read_spreadsheet(path, columns, needed=("student", "question", "mark"))
    sheet.header |= {column: f"{owner}: {name}" for column, (owner, name, _) in criteria.items()}
    questions = Names(question.id for question in rubric.questions)
    points = {question.id: question.points for question in rubric.questions}
    for row in sheet.rows:
        if not has_mark(row, criteria):
            continue
        limits = [points[each] for each in questions.like(row["question"])]
        if row["code"]:
            # The question may have been worth more when the mark was given.
            earlier = number_in(row[_POSSIBLE])
            limits += [] if earlier is None else [Fraction(earlier)]
        elif not row["student"] or not row["question"]:
            raise InputError(f"row {row.number} has a mark, so it needs a student and a question")
        elif not limits:
            raise InputError(
                f"row {row.number}: the rubric has no question {quoted(row['question'])}"
            )
        for column in filter(row.__getitem__, ("mark", *criteria)):
            points_in(row, column, max(limits, default=None))
    return sheet
