"""The marker sees the formulas of the proved bounds, and a student only with a full mark."""

from fractions import Fraction

import pytest
from courses import write

from paccheck.bounds.formulas import Parameters, enclose
from paccheck.bounds.verdicts import proved_bounds
from paccheck.bounds.wording import with_quotients
from paccheck.cli import main
from paclearn import PROBLEMS

RUBRIC = '[[question]]\nid = "q"\nkind = "bound"\nclass = "rectangles"\npoints = 2\nwithin = 3\n'
ANSWERS = {"full": "5/eps ln(4/delta)", "waits": "1.85/eps ln(4/delta)", "small": "1/eps"}
ANSWERS["large"] = "50/eps ln(4/delta)"
TEXTBOOK = "m ≥ 4·ln(4/δ)/ε"


@pytest.mark.slow
def test_who_sees_the_formulas(tmp_path, capsys):
    files = {f"cohort/{name}/answers.toml": f'q = "{text}"' for name, text in ANSWERS.items()}
    write(tmp_path, {"rubric.toml": RUBRIC, **files})
    rubric, out = str(tmp_path / "rubric.toml"), tmp_path / "marks"
    main(["grade", rubric, str(tmp_path / "cohort"), "--out", str(out)])
    review = (out / "review.html").read_text("utf-8")
    assert TEXTBOOK in review
    assert "P[Bin(m, ε) &lt; 4] ≤ δ" in review
    pages = {name: (out / "feedback" / f"{name}.html").read_text("utf-8") for name in ANSWERS}
    assert TEXTBOOK in pages["full"]
    assert [name for name, page in pages.items() if "m ≥" in page or "Bin(" in page] == ["full"]
    capsys.readouterr()
    main(["self-check", rubric, str(tmp_path / "cohort" / "full")])
    printed = capsys.readouterr().out
    assert "sufficient" in printed
    assert "m ≥" not in printed


@pytest.mark.parametrize("name", PROBLEMS)
def test_a_bound_keeps_its_value_when_written_with_quotients(name):
    at = Parameters(3, Fraction(1, 7), Fraction(1, 11))
    for formula in proved_bounds(PROBLEMS[name].bounds).values():
        written = with_quotients(formula)
        assert "^(-" not in str(written)
        assert float(enclose(written, at)[0]) == pytest.approx(float(enclose(formula, at)[0]))
