"""What `pacspec grade` writes, and what it reads back from a person."""

import csv
import html
import json
import re
import shlex
from fractions import Fraction
from urllib.parse import unquote

import pytest

from paccheck.errors import InputError
from paccheck.grading.feedback import mark_text, points_text
from paccheck.grading.kinds.marks import Mark, Marker
from paccheck.grading.reports import Summary, write_reports
from paccheck.grading.results import Marked, Result
from paccheck.grading.review.updating import check_review
from paccheck.grading.rubrics import Question, Rubric

RIGHT = Marked(Mark(Fraction(1), "right"), "140", "r")
THIRD = Marked(Mark(Fraction(1, 3), "too few examples"), "12", "t")
OPEN = Marked(Mark(None, "undecided", [("reason", "between the bounds")]), "=99", "o")
REFUTED = Marked(Mark(Fraction(0), "refuted", counterexample={"format": 1}), "my file.py", "x")


def rubric_of(ids=("q1", "q2"), points=10):
    rest = {"title": "", "hidden": False, "marker": Marker(str), "table": {}, "fingerprint": ""}
    questions = tuple(Question(id=each, points=Fraction(points), files={}, **rest) for each in ids)
    return Rubric(title="Sheet", questions=questions, text="")


def write(out, cohort, ids=("q1", "q2"), points=10):
    results = [Result(name, dict(zip(ids, cohort[name], strict=True))) for name in sorted(cohort)]
    check_review(rubric_of(ids, points), out)
    return write_reports(rubric_of(ids, points), lambda: iter(results), out)


def rows(path, encoding="utf-8-sig", **options):
    with path.open(encoding=encoding, newline="") as file:
        return list(csv.DictReader(file, **options))


def grades(out):
    return {row.pop("student"): list(row.values()) for row in rows(out / "grades.csv")}


def edit(out, *changes):
    found = rows(out / "review.csv")
    for row, change in zip(found, changes, strict=False):
        row.update(change)
    with (out / "review.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, list(found[0]))
        writer.writeheader()
        writer.writerows(found)


def test_plain_text():
    values = ["10", "0", "5/2", "10/3", "1/8", "100", "1/1000"]
    expected = ["10", "0", "2.5", "3.33", "0.13", "100", "0"]
    assert [points_text(Fraction(each)) for each in values] == expected
    assert mark_text(Mark(None, "no", [("said", "\x1b[2J\n")])) == "no\n  said         \\x1b[2J\\n"


def test_totals_are_sums_of_cells_and_wait_for_a_person(tmp_path):
    summary = write(tmp_path, {"Zoë": [THIRD, THIRD], "bo": [RIGHT, OPEN]})
    assert grades(tmp_path) == {"Zoë": ["3.33", "3.33", "6.66"], "bo": ["10", "", ""]}
    assert summary == Summary(2, 1, Fraction("6.66"))
    [row] = rows(tmp_path / "review.csv")
    assert (row["student"], row["answer"], row["mark"]) == ("bo", "'=99", "")
    assert write(tmp_path, {}) == Summary(0, 0, None)


def test_any_name_gets_its_own_page_and_decision(tmp_path):
    names = ["=1+1", "'=1+1", "-x", "\tt", "a\rb", " a", "a", "A", "<b>#?%", "é" * 127, "\udcff"]
    cohort = dict.fromkeys(names, (REFUTED, OPEN))
    write(tmp_path, cohort)
    assert {"'=1+1", "'-x", "'\tt", "a", "<b>#?%"} <= set(grades(tmp_path))
    page = (tmp_path / "cohort.html").read_text()
    links = set(re.findall(r'href="(feedback/[^"#]*)', page))
    assert len(links) == len(names)
    for link in links:
        text = (tmp_path / unquote(link, errors="surrogateescape")).read_text()
        *_, file, learner = shlex.split(html.unescape(re.search("pacspec replay [^<]*", text)[0]))
        assert json.loads((tmp_path / "feedback" / file).read_text()) == {"format": 1}
        assert (learner, file.startswith("-")) == ("my file.py", False)
    edit(tmp_path, *({"mark": str(at / 2)} for at in range(len(names))))
    write(tmp_path, cohort)
    assert [float(row[1]) for row in grades(tmp_path).values()] == [at / 2 for at in range(11)]


def test_student_text_is_harmless_and_private(tmp_path):
    text = "<script>\x1b\u202e" + "x" * 10**6
    write(
        tmp_path,
        {
            "ann": [Marked(Mark(None, "odd", [("said", text)]), text, ""), RIGHT],
            "bertrand": [RIGHT, RIGHT],
        },
    )
    for name in ("feedback/ann.html", "cohort.html"):
        page = (tmp_path / name).read_text()
        assert "&lt;script&gt;\\x1b\\u202e" in page
        assert "<script" not in page
        assert len(page) < 30_000
    assert "bertrand" not in (tmp_path / "feedback/ann.html").read_text()


def test_only_our_files_are_removed_and_none_is_shared(tmp_path):
    write(tmp_path, dict.fromkeys(["a", "a.1"], (REFUTED, REFUTED)), ids=("1.2", "2"))
    assert len(list((tmp_path / "feedback").glob("*.json"))) == 4
    (tmp_path / "feedback/notes.html").write_text("mine")
    write(tmp_path, {"a": [RIGHT, RIGHT]})
    assert {path.name for path in (tmp_path / "feedback").iterdir()} == {"a.html", "notes.html"}


def test_commonest_mistakes_come_first(tmp_path):
    answers = [RIGHT] * 3 + [REFUTED] + [THIRD] * 2
    write(tmp_path, {f"s{at}": [each] for at, each in enumerate(answers)}, ids=("q1",))
    page = (tmp_path / "cohort.html").read_text()
    assert re.findall(r"<summary>\n<span>(.*)", page) == ["too few examples", "refuted", "right"]
    assert "mean 6.11 / 10" in page


def test_a_decision_holds_until_the_answer_changes_and_is_never_lost(tmp_path):
    write(tmp_path, {"bo": [RIGHT, OPEN]})
    edit(tmp_path, {"mark": "7.5", "comment": "- nearly,\nbut no", "marker": "JK"})
    for _ in range(2):
        assert write(tmp_path, {"bo": [RIGHT, OPEN]}) == Summary(1, 0, Fraction("17.5"))
        page = (tmp_path / "feedback/bo.html").read_text()
        assert "Decided by a person" in page
        assert ">- nearly,\nbut no<" in page
    changed = Marked(OPEN.mark, "98", "other")
    for cohort, points in [({"bo": [RIGHT, changed]}, 5), ({"al": [RIGHT, OPEN]}, 10)]:
        assert write(tmp_path, cohort, points=points).waiting == 1
        old, new = rows(tmp_path / "review.csv")
        assert (old["mark"], old["marker"], old["applied"][:2]) == ("7.5", "JK", "NO")
        assert new["mark"] == ""
        assert "Not applied: 1 mark" in (tmp_path / "cohort.html").read_text()
    assert write(tmp_path, {"bo": [RIGHT, OPEN]}).mean == Fraction("17.5")


@pytest.mark.parametrize("separator", [";", "\t"])
def test_an_appeal_as_a_spreadsheet_saves_it(tmp_path, separator):
    text = (
        "\ufeffAppeals, week 3;;;\r\n;;;\r\nMark;Seen;QUESTION; Student\r\n;;;\r\n2,5;x;Q1;123\r\n"
    )
    (tmp_path / "review.csv").write_text(text.replace(";", separator))
    for _ in range(2):
        write(tmp_path, {"00123": [REFUTED, RIGHT]})
        assert grades(tmp_path) == {"00123": ["2.5", "10", "12.5"]}
    assert "Appeals, week 3" in (tmp_path / "review.csv").read_text()
    write(tmp_path, {"00123": [THIRD, RIGHT]})
    assert grades(tmp_path)["00123"][0] == "3.33"


@pytest.mark.parametrize(
    ("student", "question", "saved"),
    [
        ("00123", "1.10", {"student": "123", "question": "1,1"}),
        ("202612345678", "1-2", {"student": "2.02612E+11", "question": "02-Jan"}),
        ("+44", "q", {"student": "44"}),
    ],
)
def test_the_code_finds_names_that_a_spreadsheet_rewrote(tmp_path, student, question, saved):
    cohort = {student: [OPEN, RIGHT], "123": [RIGHT, RIGHT], "202612345679": [RIGHT, RIGHT]}
    write(tmp_path, cohort, ids=(question, "1.1"))
    edit(tmp_path, {"mark": "4", **saved})
    assert write(tmp_path, cohort, ids=(question, "1.1")) == Summary(3, 0, Fraction(18))
    assert grades(tmp_path)["123"] == ["10", "10", "20"]


@pytest.mark.parametrize(
    "body",
    [
        b"07,q1,ten",
        b"07,q1,11",
        b"07,q1,-1",
        b"07,q1,nan",
        b"07,q1,2,5",
        b"07,q9,1",
        b",q1,1",
        b'07,q1,"1',
        b"7,q1,1",
        b"07,q1,1\n07,q1,2",
        b"\xe9,q1,1",
    ],
)
def test_a_mistake_names_its_row_and_changes_nothing(tmp_path, body):
    content = b"student,question,mark\n" + body
    (tmp_path / "review.csv").write_bytes(content)
    with pytest.raises(InputError, match=r"review\.csv: (rows?|line) 2"):
        write(tmp_path, dict.fromkeys(["07", "007"], (OPEN, RIGHT)))
    assert (tmp_path / "review.csv").read_bytes() == content
    assert not (tmp_path / "grades.csv").exists()


def test_emptying_the_code_applies_a_decision_to_the_new_answer(tmp_path):
    write(tmp_path, {"bo": [RIGHT, OPEN]})
    edit(tmp_path, {"mark": "4"})
    cohort = {"bo": [RIGHT, Marked(OPEN.mark, "98", "other")]}
    assert write(tmp_path, cohort).waiting == 1
    edit(tmp_path, {"code": ""})
    assert write(tmp_path, cohort) == Summary(1, 0, Fraction(14))
    assert [row["applied"] for row in rows(tmp_path / "review.csv")] == ["yes"]


def test_an_appeal_without_a_mark_yet_is_kept(tmp_path):
    (tmp_path / "review.csv").write_text("student,question,why,mark\nbo,q1,wrote on Monday,\n")
    for _ in range(3):
        assert write(tmp_path, {"bo": [THIRD, RIGHT]}).mean == Fraction("13.33")
    assert [row["why"] for row in rows(tmp_path / "review.csv")] == ["wrote on Monday"]
