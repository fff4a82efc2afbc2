"""A function that means the same as the reference passes, and a wrong one gets a short input."""

import importlib
import json
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import strategies as st

from paccheck.errors import CannotRunError, InputError
from paccheck.grading.kinds import functions, marker_of
from paccheck.grading.kinds.functions.inputs import Reference
from paccheck.grading.kinds.functions.results import Comparison
from paccheck.grading.kinds.keys import Keys
from paccheck.sandbox.values import as_json, from_json

KEY = """
import math
from hypothesis import strategies as st
RADII = st.tuples(st.floats(0, 0.5), st.floats(0, 0.5))
RATES = st.fixed_dictionaries({"delta": st.floats(0, 1), "epsilon": st.floats(0, 1)})
POINTS = st.lists(st.integers(-9, 9))
PAIRS = st.tuples(st.integers(0, 5), st.integers(0, 5))
CALLABLES = st.just(lambda: 0)
def error(target, guess):
    return math.pi * abs(target**2 - guess**2)
def size(epsilon, delta):
    return math.ceil(math.log(delta) / math.log1p(-epsilon))
def hull(points):
    points.sort()
    return points[0], points[-1]
def first(pair):
    return pair[0]
"""
INPUTS = {"error": "RADII", "size": "RATES", "hull": "POINTS", "first": "PAIRS"}


@pytest.fixture(scope="module")
def marker(tmp_path_factory):
    (folder := tmp_path_factory.mktemp("rubric")).joinpath("key.py").write_text(KEY)
    made = {}

    def of(name, **keys):
        values = {"file": "f.py", "reference": f"key.py:{name}", **keys}
        values.setdefault("inputs", f"key.py:{INPUTS.get(name)}")
        if repr(values) not in made:
            made[repr(values)] = marker_of("function", Keys(values, folder))
        return made[repr(values)]

    return of


@pytest.fixture
def mark(marker, tmp_path):
    def marked(name, source, **keys):
        (file := tmp_path / "f.py").write_text(f"from math import *\n{source}")
        return marker(name, **keys).mark(file)

    return marked


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("error", "def error(a, b): return abs(pi * a * a - pi * b * b)"),
        ("error", "def area(r): return pi * r * r\ndef f(a, *, b): return abs(area(a) - area(b))"),
        ("size", "def size(delta, eps): return ceil(log(1 / delta) / -log(1 - eps))"),
        ("hull", "import numpy as np\ndef hull(xs): return np.array([min(xs), max(xs)], float)"),
        ("first", "def first(pair):\n    print(pair)\n    return pair[0]\nprint(first(input()))"),
    ],
)
def test_a_right_function_passes_and_is_told_that_this_is_no_proof(mark, name, source):
    found = mark(name, source)
    assert found.share == 1, found
    assert " inputs" in dict(found.details)["checked"]
    assert "no proof" in dict(found.details)["limits"]


@pytest.mark.slow
def test_a_wrong_function_gets_a_short_input_and_only_one_line_has_the_answer(mark):
    found = mark("hull", "def hull(xs): return min(xs + [0]), max(xs)")
    lines = dict(found.details)
    assert (found.share, lines["input"], lines["expected"]) == (0, "hull([1])", "[1, 1]")
    assert "returns [0, 1]" in lines["what is wrong"]
    assert {"read as", "try next"} <= lines.keys()
    assert [label for label, text in found.details if "[1, 1]" in text] == ["expected"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "source", "share", "outcome"),
    [
        ("error", "def error(a, b): return pi * (a * a - b * b)", 0, "wrong result"),
        ("error", "def error(a, b): return 3.14 * abs(a * a - b * b)", 0, "wrong result"),
        ("size", "def size(e, d): return int(log(d) / log1p(-e))", 0, "wrong result"),
        ("hull", "def hull(xs): return min(xs), xs[1]", 0, "crashed"),
        ("hull", "def hull(xs) return 0", 0, "the file does not load"),
        ("hull", "def hull(xs): return xs.min(), xs.max()", None, "it may expect another type"),
        ("hull", "def hull(xs, n): return 0, 0", None, "could not be checked"),
        ("first", "def first(pair): return str(pair[0])", None, "its result has another form"),
    ],
)
def test_outcomes(mark, name, source, share, outcome):
    found = mark(name, source)
    assert (found.share, found.outcome[: len(outcome)]) == (share, outcome)


@pytest.mark.slow
def test_a_tolerance_admits_a_rough_constant(mark):
    rough = "def error(a, b): return 3.14 * abs(a * a - b * b)"
    assert mark("error", rough, tolerance=Decimal("0.001")).share == 1


@pytest.mark.slow
def test_a_guess_at_the_function_never_costs_marks(mark):
    assert mark("first", "def helper(pair): return -1", file="f.py:first").share is None
    with pytest.raises(CannotRunError, match="not clear which"):
        mark("first", "def f(pair): return 0\ndef g(pair): return 1")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "keys", "message"),
    [
        ("missing", {}, "`reference` names no function"),
        ("hull", {"inputs": "key.py:hull"}, "`inputs` names no Hypothesis strategy"),
        ("hull", {"inputs": "POINTS"}, "`inputs` is FILE.py:NAME"),
        ("hull", {"inputs": "key.py:PAIRS"}, "no input can be used: the reference raised Attr"),
        ("hull", {"inputs": "key.py:CALLABLES"}, "cannot be passed"),
        ("error", {"inputs": "key.py:POINTS"}, r"takes \(target, guess\)"),
        ("hull", {"tolerance": 5}, "`tolerance` is relative"),
    ],
)
def test_a_mistake_in_the_rubric_is_named(marker, name, keys, message):
    with pytest.raises(InputError, match=message):
        marker(name, **keys)


@pytest.mark.slow
def test_the_reader_needs_no_secret_and_gives_no_mark(tmp_path):
    keys = Keys({"file": "f.py:hull"})
    assert {"reference", "inputs"} <= set(functions.withheld(keys))
    (file := tmp_path / "f.py").write_text("def hull(xs): return 0")
    found = functions.reader(keys).mark(file)
    assert found.share is None
    assert found.details == [("read as", "f.py loads, and we would call `hull`")]
    file.write_text("def hull(xs) return 0")
    with pytest.raises(InputError, match="SyntaxError"):
        functions.reader(keys).mark(file)


@pytest.mark.parametrize(
    ("got", "expected", "agree"),
    [
        (np.bool_(True), 1, True),
        (Fraction(1, 3), 1 / 3, True),
        (Decimal("0.5"), Fraction(1, 2), True),
        (0.1 + 0.2 - 0.3, 0, True),
        (np.array([[1.0, 2.0]]), [(1, 2)], True),
        ([(2, 1), (0, 0)], {(0, 0), (2, 1)}, True),
        ({(0, 1): 0.1 + 0.2}, {(0, 1): 0.3}, True),
        (float("nan"), float("nan"), True),
        (10**20 + 1, 10**20, False),
        (-1, False, False),
        ([2, 1], [1, 2], False),
        ([1, 1], {1, 2}, False),
        (float("inf"), 10**400, False),
        (None, 0, False),
    ],
)
def test_results_are_compared_by_meaning(got, expected, agree):
    sent = (from_json(json.loads(json.dumps(as_json(each)))) for each in (got, expected))
    assert Comparison(None).agree(*sent) == agree


@pytest.mark.slow
def test_the_inputs_do_not_depend_on_what_is_imported(tmp_path, monkeypatch):
    before = Reference(abs).cases(st.floats(0.125, 0.75))
    (tmp_path / "many_constants.py").write_text(f"X = {[k / 997 for k in range(997)]}")
    monkeypatch.syspath_prepend(tmp_path)
    importlib.import_module("many_constants")
    assert Reference(abs).cases(st.floats(0.125, 0.75)) == before
