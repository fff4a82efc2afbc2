"""A person's marks: given once for each answer, and kept while its bytes and question last."""

import csv
import errno
import hashlib
import re
import tracemalloc
from fractions import Fraction
from pathlib import Path

import pytest
from courses import LEARNER, grades

from paccheck.errors import InputError
from paccheck.files import write_whole
from paccheck.grading import batch, marking
from paccheck.grading.kinds.marks import Mark
from paccheck.grading.results import Marked, Result
from paccheck.grading.review.updating import update_review
from paccheck.grading.rubrics import read_rubric
from paccheck.grading.submissions import Submission
from paccheck.grading.used_files import used_files
from paccheck.grading.versions import as_letters, letters, written_answer

PROOF = """
[[question]]
id = "p"
kind = "manual"
file = "proof.pdf"
points = 5
criteria = { "Union bound" = 2, "Solving for m" = 3 }
"""
WRITTEN = '[[question]]\nid = "w"\nkind = "manual"\npoints = 4\n'
CNF = '[[question]]\nid = "c"\nkind = "conversion"\nformula = "x1"\nform = "cnf"\npoints = 3\n'


class Course:
    """A course that is marked in this process. No student's code is run: each learner gets 0."""

    def __init__(self, folder):
        self.folder, self.out = folder, folder / "out"

    def set(self, rubric):
        (self.folder / "rubric.toml").write_text(rubric, encoding="utf-8")

    def hand_in(self, files):
        for name, data in files.items():
            path = self.folder / "cohort" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data.encode() if isinstance(data, str) else data)

    def say(self, **answers):
        self.hand_in({f"{name}/answers.toml": f"w = {text}" for name, text in answers.items()})

    def grade(self):
        """Each student's points for the first question."""
        self.summary = batch.grade(
            self.folder / "rubric.toml", self.folder / "cohort", out=self.out
        )
        return {student: cells[0] for student, cells in grades(self.out).items()}

    @property
    def rows(self):
        with (self.out / "review.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def save(self, rows):
        self.out.mkdir(exist_ok=True)
        with (self.out / "review.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list({key: 0 for row in rows for key in row}))
            writer.writeheader()
            writer.writerows(rows)

    def enter(self, at=0, cells=(), **more):
        rows = self.rows
        rows[at].update(cells, **more)
        self.save(rows)


@pytest.fixture
def course(tmp_path, monkeypatch):
    def mark(jobs):
        for job in jobs:
            [question] = (
                x for x in read_rubric(tmp_path / "rubric.toml").questions if x.id == job.question
            )
            if isinstance(job.answer.content, Submission):
                yield job, job.answer.marked(Mark(Fraction(0), "refuted"))
            else:
                yield job, marking.mark_answer(question, job.answer)

    monkeypatch.setattr(batch, "on_cores", lambda jobs: mark)
    return Course(tmp_path)


def test_a_proof_is_seen_and_marked_by_criterion(course):
    course.set(PROOF)
    tex = r"<script>ε \includegraphics{strip}"
    course.hand_in({"ann/Proof.tex": tex, "ann/strip.png": b"\x89PNG", "bo/proof.pdf": b"%PDF"})
    course.hand_in({"cy/proof.html": "<script>", "cy/proof-2.jpg": "page 2"})
    assert course.grade() == {"ann": "", "bo": "", "cy": ""}
    page = (course.out / "review.html").read_text("utf-8")
    assert "&lt;script&gt;ε" in page
    assert "<script" not in page
    links = re.findall(r'href="(review/[^"]*)', page)
    assert links == "; ".join(row["files"] for row in course.rows).split("; ")
    assert [Path(x).suffix for x in links] == [".tex", ".png", ".pdf", ".txt", ".jpg"]
    assert (course.out / links[2]).read_bytes() == b"%PDF"

    course.enter(0, {"p: Union bound": "2", "p: Solving for m": "1,5"}, comment="ln is lost")
    course.enter(1, mark="4")
    course.enter(2, {"p: Union bound": "0"})
    for _ in range(2):
        assert course.grade() == {"ann": "3.5", "bo": "4", "cy": ""}
    assert course.rows[2]["applied"] == "NO: there is no mark yet for Solving for m"
    feedback = re.sub(r"<[^>]*>", " ", (course.out / "feedback/ann.html").read_text("utf-8"))
    assert re.search(r"Solving for m\W+1\.5\W+(of\W+)?3", feedback)
    assert "ln is lost" in feedback
    assert (course.out / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbfstudent,")


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"p: Union bound": "3", "p: Solving for m": "0"}, "from 0 to 2"),
        ({"p: Union bound": "2", "p: Solving for m": "1", "mark": "4"}, "add up to 3"),
        ({"p: Union bound": "two"}, "no number"),
    ],
)
def test_a_mistake_in_the_criteria_names_its_row(course, cells, message):
    course.set(PROOF)
    course.hand_in({"ann/proof.md": "By induction."})
    course.grade()
    course.enter(0, cells)
    with pytest.raises(InputError, match=f"row 2.*{message}"):
        course.grade()


@pytest.mark.parametrize(
    ("old", "new"), [("= 3 }", "= 2 }"), ("proof.pdf", "../x"), ("Solving for m", "union_bound")]
)
def test_a_mistake_in_a_manual_question_is_refused(course, old, new):
    course.set(PROOF.replace(old, new))
    with pytest.raises(InputError, match=r"`criteria`|`file`"):
        course.grade()


def test_only_a_proof_that_is_surely_missing_gets_zero(course):
    course.set(PROOF + CNF)
    course.hand_in({f"{name}/answers.toml": 'c = "x1"\n' for name in "abcde"})
    course.hand_in({"b/proof.txt": " \n", "c/IMG_1.jpg": "scan", "d/helper.py": "x = 1"})
    course.hand_in({"e/answers.toml": 'c = "x1"\np = """\nSuppose not."""'})
    assert course.grade() == {"a": "0", "b": "0", "c": "", "d": "0", "e": ""}
    assert "Suppose not." in (course.out / "review.html").read_text("utf-8")


def test_a_mark_for_the_blank_template_does_not_fall_on_a_scan_beside_it(course):
    course.set(PROOF)
    course.hand_in({f"{name}/proof.tex": "% Your proof here" for name in "abc"})
    course.hand_in({"b/README.md": "Sheet 2", "c/IMG_1.jpg": "scan"})
    course.grade()
    course.enter(mark="0")
    assert course.grade() == {"a": "0", "b": "0", "c": ""}


def test_an_answer_is_decided_once_and_an_appeal_overrules_it(course):
    course.set(WRITTEN)
    course.say(ann="67", bo='" 67"', cy="68")
    course.grade()
    assert [(row["student"], row["answer"]) for row in course.rows] == [
        ("ann; bo", "67"),
        ("cy", "68"),
    ]
    course.enter(0, mark="3")
    course.enter(1, mark="1")
    course.say(di="68", ed="67")
    assert course.grade() == {"ann": "3", "bo": "3", "cy": "1", "di": "1", "ed": "3"}
    typed = {"student": "bo", "question": "w", "mark": "4"}
    copied = course.rows[1] | {"student": "di", "mark": "2"}
    course.save([*course.rows, typed, copied])
    for _ in range(2):
        assert course.grade() == {"ann": "3", "bo": "4", "cy": "1", "di": "2", "ed": "3"}
    assert [row["student"] for row in course.rows] == ["ann; ed", "cy", "bo", "di"]


def test_a_shared_mark_outlasts_the_student_who_first_gave_the_answer(course):
    course.set(WRITTEN)
    course.say(ann="1")
    course.grade()
    course.enter(mark="3")
    course.say(ann="2", bo="1")
    assert course.grade() == {"ann": "", "bo": "3"}


UTF16 = "w = 1".encode("utf-16"), "w = 2".encode("utf-16")


@pytest.mark.parametrize(
    ("rubric", "name", "versions"),
    [
        (WRITTEN, "/answers.toml", UTF16),
        (WRITTEN, "/answers.toml", ('w = "1', 'w = "2')),
        (WRITTEN, "/answers.txt", ("w = 1", "w = 2")),
        (WRITTEN, ".zip", ("no zip", "still no zip")),
        (LEARNER, "/conj (1).py", ("def learn(): 1", "def learn(): 2")),
        (PROOF, "/scan.png", ("1", "2")),
    ],
)
def test_work_that_was_not_examined_is_one_students_and_lapses_with_its_bytes(
    course, rubric, name, versions
):
    course.set(rubric)
    course.hand_in({f"ann{name}": versions[0], f"bo{name}": versions[0]})
    course.grade()
    course.enter(mark="0")
    assert course.grade() == {"ann": "0", "bo": ""}
    course.hand_in({f"ann{name}": versions[1]})
    assert course.grade() == {"ann": "", "bo": ""}
    course.enter(applied="Again")
    assert course.grade() == {"ann": "0", "bo": ""}
    assert [row["applied"] for row in course.rows] == ["yes", ""]


def test_a_mark_does_not_depend_on_our_messages(course, monkeypatch):
    course.set(WRITTEN + CNF)
    course.hand_in({"ann/answers.toml": 'c = "x1"\nw = "1'})
    course.grade()
    course.enter(mark="2")
    monkeypatch.setattr(marking, "_unreadable", lambda error: Mark(None, "reworded"))
    course.hand_in({"ann/answers.toml": 'c = "x2"\nw = "1'})
    assert course.grade() == {"ann": "2"}


@pytest.mark.parametrize(
    ("changed", "points"),
    [("answers.toml", "6"), ("proof.tex", "6"), ("notes.txt", "6"), ("unused.py", "6")]
    + [(name, "0") for name in ("conj.py", "helper.py", "deep.py", "data/table.csv")],
)
def test_an_appeal_on_code_lasts_as_long_as_the_files_that_it_uses(course, changed, points):
    course.set(LEARNER + PROOF + CNF)
    files = dict.fromkeys(["proof.tex", "notes.txt", "unused.py", "data/table.csv"], "1")
    files |= {
        "answers.toml": 'c = "x1"',
        "conj.py": '"""See answers.toml"""\nfrom helper import f  # import unused\n',
        "helper.py": "import os, deep",
        "deep.py": "rows = open('data/table.csv')",
    }
    course.hand_in({f"ann/{name}": text for name, text in files.items()})
    course.save([{"student": "ann", "question": "q1", "mark": "6"}])
    assert course.grade() == {"ann": "6"}
    course.hand_in({f"ann/{changed}": files[changed] + "\n# more"})
    assert course.grade() == {"ann": points}


@pytest.mark.parametrize(
    ("code", "used"),
    [
        ("import pack.inner", {"pack/__init__.py", "pack/inner.py"}),
        ("from . import (\n  a,\n  other)", {"other.py"}),
        ("open(f'graph{n}.txt')", {"graph3.txt"}),
        ("glob.glob(pattern)", {"graph3.txt", "pack/__init__.py", "pack/inner.py"}),
        ("x = 'other'", set()),
    ],
)
def test_used_files(code, used):
    files = dict.fromkeys(["pack/__init__.py", "pack/inner.py", "other.py", "graph3.txt"], b"")
    found = used_files(files | {"main.py": code.encode()}, ["main.py"], {"main.py", "other.py"})
    assert set(found) == used | {"main.py"}


def test_a_mark_outlasts_rewording_but_not_another_question(course):
    course.set(PROOF)
    course.hand_in({"ann/proof.md": "QED", "bo/proof.txt": "QED"})
    course.grade()
    course.enter(mark="5")
    course.set("""[[question]]
        criteria = { "Solving for m" = 3.0, "Union bound" = 2 }
        title = "Occam"
        text = "Prove it."
        hidden = true
        points = 5.0
        file = "proof.pdf"
        kind = "manual"
        id = "p"
    """)
    assert course.grade() == {"ann": "5", "bo": "5"}
    course.set(PROOF.replace("5", "6").replace("3", "4"))
    assert course.grade() == {"ann": "", "bo": ""}
    assert course.summary.not_applied == 1
    course.enter(applied="again")
    assert course.grade() == {"ann": "5", "bo": "5"}


@pytest.mark.parametrize("cell", ["2.026E+11", "202600000000", "####", "", "Zo?"])
def test_a_row_is_placed_by_its_code_whatever_became_of_its_cells(course, cell):
    course.set(WRITTEN)
    course.say(**{"202600000000": "1"})
    course.hand_in({f"20260000000{at}/answers.toml": UTF16[0] for at in (1, 2)})
    course.grade()
    course.enter(2, student=cell, question="#NAME?", mark="3")
    assert list(course.grade().values()) == ["", "", "3"]


def old_code(student, question, keys, text, content):
    """As release e241028 made it."""

    def digest(text):
        return hashlib.sha256(text.encode()).hexdigest()

    fingerprint = digest(ascii((digest(repr((sorted(keys.items()), {}))), text, content)))
    parts = (digest(ascii(each))[:7] for each in ((student, question), fingerprint))
    return as_letters("-".join(parts))


def test_an_old_file_keeps_each_students_own_mark(course):
    course.set(CNF)
    course.hand_in({f"{name}/answers.toml": 'c = "x1 ?"' for name in ("ann", "bo", "cy", "fay")})
    course.hand_in({"di/answers.txt": "c = 1", "ed/answers.toml": "", "gil/answer.md": "c = 1"})
    keys = {"id": "c", "kind": "conversion", "formula": "x1", "form": "cnf", "points": 3}
    outcome, cause = "the file has another name", "once we said: no answers.toml, only answers.txt"
    misnamed = f"Mark(share=None, outcome={outcome!r}, details=[('cause', {cause!r})], "
    missing = "Mark(share=Fraction(0, 1), outcome='no answer', details=(), "
    old = [
        ("ann", "1", "x1 ?", "'x1 ?'"),
        ("bo", "2", "x1 ?", "'x1 ?'"),
        ("cy", "3", "x2 ?", "'x2 ?'"),
        ("di", "3", "", misnamed + "counterexample=None)"),
        ("ed", "2.5", "", missing + "counterexample=None)"),
        ("gil", "3", "", misnamed + "counterexample=None)"),
    ]
    cells = {"question": "c", "why": f"{outcome}; cause: {cause}", "applied": "yes"}
    course.save(
        [
            cells | {"student": name, "mark": mark, "code": old_code(name, "c", keys, *answer)}
            for name, mark, *answer in old
        ]
    )
    for _ in range(2):
        assert list(course.grade().values()) == ["1", "2", "", "3", "2.5", "", ""]
    assert course.rows[0]["code"].startswith("one-")


def test_codes_are_the_same_in_every_release(course):
    course.set(PROOF + WRITTEN + LEARNER)
    course.hand_in({"ann/proof.md": "QED", "ann/answers.toml": "w = { b = 0.5, a = [1] }"})
    course.hand_in({"ann/conj.py": "import helper", "ann/helper.py": "", "bo/answers.txt": "w = 1"})
    course.save([{"student": "ann", "question": "q1", "mark": "6"}])
    course.grade()
    assert [row["code"] for row in course.rows] == [
        "one-rtrkmghngk-bngcqbfgnf-jmrrjqq-ngchktqkdbdcgbhp",
        "all-rtrkmghngk-cvqjmbppct-pjqcvbm-cskjmrdmjdptbctr",
        "one-tbdtqbqstp-cvqjmbppct-pjqcvbm-jjgnhdpnmrttkvkf",
        "all-rtrkmghngk-kdjhqmkhvt-hjsjsnt-mgmvbpcbngmndcth",
        "one-tbdtqbqstp-kdjhqmkhvt-hjsjsnt-fvcjdvctpdscqkfj",
    ]


def test_a_full_disk_leaves_the_old_file_and_no_other(tmp_path):
    def parts():
        yield "new"
        raise OSError(errno.ENOSPC, "No space left on device")

    write_whole(tmp_path / "grades.csv", "old")
    with pytest.raises(OSError, match=r"grades\.csv"):
        write_whole(tmp_path / "grades.csv", parts())
    assert [(x.name, x.read_text()) for x in tmp_path.iterdir()] == [("grades.csv", "old")]


@pytest.mark.slow
def test_little_is_held_for_3000_students(course):
    course.set("".join(WRITTEN.replace('"w"', f'"w{at}"') for at in range(10)))
    rubric, right = read_rubric(course.folder / "rubric.toml"), Mark(Fraction(1), "right")

    def results():
        for at in range(3000):
            version = written_answer(at % 7).version
            answers = {x.id: Marked(right, f"{at}" * 200, "") for x in rubric.questions}
            answers["w0"] = Marked(Mark(None, "undecided"), "1", "", "", version, True)
            yield Result(letters(at, 12), answers)

    course.out.mkdir()
    tracemalloc.start()
    try:
        update_review(rubric, results, course.out)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert len(course.rows) == 7
    assert peak < 5 * 2**20
