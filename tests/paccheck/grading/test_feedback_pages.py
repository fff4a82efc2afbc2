"""What a student's page says of each mark, and how the cohort page copes with many students."""

import re
from fractions import Fraction

import pytest
from courses import LEARNER, NUMBER, write

from paccheck.grading.cohort import Cohort
from paccheck.grading.feedback import Decision, Files, Scored, write_feedback
from paccheck.grading.kinds.marks import Mark
from paccheck.grading.results import Marked
from paccheck.grading.review.updating import Review
from paccheck.grading.rubrics import read_rubric

LINES = [("read as", "twelve"), ("input", "n = 3"), ("what is wrong", "too few")]
LINES += [("tried", "900 runs"), ("try next", "count again"), ("expected", "140")]
WRONG = Marked(Mark(Fraction(1, 4), "refuted", LINES, counterexample={"format": 1}), "12", "w")
OPEN = Marked(Mark(None, "undecided", [("read as", "99"), ("because", "between")]), "99", "o")


@pytest.fixture
def rubric(tmp_path):
    text = f'{LEARNER}{NUMBER}text = "How many, if <n> is 10?"'
    return read_rubric(write(tmp_path, {"r.toml": text}) / "r.toml")


@pytest.fixture
def page(rubric, tmp_path):
    def words(marked, decision=None, code=WRONG):
        """The words at the top of the page, and in the section of each question."""
        first, second = rubric.questions
        answers = [Scored(first, code, None), Scored(second, marked, decision)]
        files = Files("al.html", {"q2": "al.json"} if marked.mark.counterexample else {})
        write_feedback(rubric, "al", answers, files, tmp_path)
        text = (tmp_path / "al.html").read_text("utf-8").partition("<main>")[2]
        return [" ".join(re.sub("<[^>]*>", " ", x).split()) for x in text.split("</section>")]

    return words


def test_a_lost_mark_is_explained_in_order(page):
    assert re.search(
        "How many, if &lt;n&gt; is 10.*your answer 12 read as twelve outcome refuted input n = 3 "
        "what is wrong too few expected 140 points lost 3 of 4 try next count again "
        "see it yourself .* Details of the check tried 900 runs",
        page(WRONG)[1],
    )


def test_missing_work_is_told_what_to_hand_in(page):
    missing = Marked(Mark(Fraction(0), "missing"), "", "m")
    code, written, _ = page(missing, code=missing)
    assert "no file conj.py in what you handed in. points lost 10 of 10 try next Hand in" in code
    assert "try next Put a line such as q2 = " in written


@pytest.mark.parametrize("points", [0, 3, 4])
def test_grounds_that_a_person_overruled_are_not_shown(page, points):
    criteria = [("<i>bound", Fraction(points), Fraction(4))]
    section = page(WRONG, Decision(Fraction(points), "<b>fair", criteria))[1]
    assert f"Decided by a person. &lt;i&gt;bound {points} / 4 &lt;b&gt;fair" in section
    assert not re.search("refuted|too few|count again|900 runs|replay", section)
    assert ("points lost" in section) == ("try next" in section) == (points < 4)


def test_grounds_that_a_person_upheld_are_shown(page):
    assert "Decided by a person. input n = 3" in page(WRONG, Decision(Fraction(1), ""))[1]


def test_a_total_that_waits_says_what_is_earned_so_far(page):
    top, section, _ = page(OPEN)
    assert "So far: 2.5 of the 10 points that are marked" in top
    assert "This is not a zero" in section
    assert "points lost" not in section


def test_the_cohort_page_counts_distinct_answers_and_names_only_some_students(rubric):
    cohort, (first, second) = Cohort(rubric), rubric.questions
    for at in range(300):
        waiting = Marked(Mark(None, "undecided"), "", "", version=str(at % 7), is_shared=at > 1)
        answers = [Scored(first, WRONG, None), Scored(second, waiting, None)]
        cohort.add(f"s{at}", f"s{at}.html", answers)
    text = cohort.page(Review())
    assert "300 answers, of which 9 distinct" in text
    assert text.count("and 276 more") == 2
    assert text.count('href="feedback/') == 300 + 2 * 24
