"""Any correct reduction passes, and a wrong one gets its smallest graph."""

import pysolvers
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paccheck.errors import CannotRunError, InputError
from paccheck.grading.kinds import marker_of
from paccheck.grading.kinds.keys import Keys
from paccheck.grading.kinds.reductions import samples
from paccheck.grading.kinds.reductions.graphs import graphs_to_try
from paclearn.hardness import sat
from paclearn.proper_dnf import consistent_three_term_dnf

LECTURE = """
import itertools
def point(n, *zeros):
    return [int(k not in zeros) for k in range(n)]
def reduce(n, edges):
    P, N = [point(n, i) for i in range(n)], [point(n, *edge) for edge in edges]
    S = [(x, 1) for x in P] + [(x, 0) for x in N]
    {}
"""


@pytest.fixture
def mark(tmp_path):
    def marked(source, **keys):
        (file := tmp_path / "reduction.py").write_text(source)
        return marker_of("reduction", Keys({"file": file.name, "vertices": 4, **keys})).mark(file)

    return marked


@pytest.mark.slow
@pytest.mark.parametrize(
    "source",
    [
        LECTURE.format("return P, N"),
        LECTURE.format("return {tuple(x): '+' if y else '-' for x, y in S}"),
        LECTURE.format("return {'negatives': N, 'positives': P}"),
        LECTURE.format("yield from ((''.join(map(str, x)), bool(y)) for x, y in S)"),
        LECTURE.format(
            "return [([1 - b for b in x] + x + [0], y) for x, y in S] + [([0] * (2 * n) + [1], 0)]"
        ),
        "import numpy as np"
        + LECTURE.format("return 2 * np.array(P + N) - 1.0, np.array([2 * y - 1 for _, y in S])"),
        LECTURE.format("return S").replace("range(n)", "range(1, n + 1)"),
        LECTURE.format("return S").replace("reduce(n, edges)", "to_sample(edges, *, n)"),
        "def reduce(V, E):\n"
        " return [[u != v for u in V] for v in V], [[u not in e for u in V] for e in E]",
    ],
)
def test_a_correct_reduction_passes(mark, source):
    assert mark(source).share == 1


@pytest.mark.slow
def test_the_default_scope_is_stated_and_called_bounded(mark):
    details = dict(mark(LECTURE.format("return S"), vertices=5).details)
    assert "all graphs of up to 5 vertices" in details["checked"]
    assert "not a proof" in details["limits"]
    assert sum(graph.vertices <= 5 for graph, _ in graphs_to_try(5)) == 1 + 2 + 8 + 64 + 1024
    assert all(graph.is_coloured_by(colours) for graph, colours in graphs_to_try(5) if colours)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ending", "outcome", "graph"),
    [
        ("return N, P", "a colourable graph's", "n = 4"),
        ("return P, N[1:]", "an uncolourable graph's", "n = 4"),
        ("return P, N + P", "a colourable graph's", "n = 1, edges = []"),
        (
            "return P, P if any(all(e in edges for e in itertools.combinations(four, 2)) "
            "for four in itertools.combinations(range(n), 4)) else []",
            "an uncolourable graph's",
            "n = 6",
        ),
    ],
)
def test_a_wrong_one_gets_the_direction_and_the_smallest_graph(mark, ending, outcome, graph):
    found = mark(LECTURE.format(ending))
    assert found.share == 0
    assert found.outcome.startswith(outcome)
    assert dict(found.details)["graph"].startswith(graph)
    assert {"read as", "what is wrong", "try next"} <= dict(found.details).keys()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "share", "outcome", "cause"),
    [
        ("def reduce(:", 0, "the file does not load", "SyntaxError"),
        (LECTURE.format("raise SystemExit"), 0, "crashed", "sys.exit"),
        (LECTURE.format("return edges[0]"), 0, "crashed", "line 8"),
        (LECTURE.format("import os; os.abort()"), 0, "crashed", "SIGABRT"),
        (LECTURE.format("while True: pass"), 0, "ran out of time", "still running"),
        (LECTURE.format("while True: print('x' * 999999)"), 0, "flooded its output", "flood"),
        (LECTURE.format("if n < 0: return S"), 0, "gave no sample", "None"),
        (LECTURE.format("return 7"), None, "could not be checked", "not a list"),
        (LECTURE.format("return itertools.cycle(S)"), None, "could not be checked", "limit"),
        ("def reduce(graph): pass", None, "could not be checked", "two parameters"),
    ],
)
def test_a_broken_file_is_told_the_cause(mark, monkeypatch, source, share, outcome, cause):
    monkeypatch.setattr("paccheck.grading.kinds.reductions.CALL_SECONDS", 0.5)
    found = mark(source, **{"first-vertex": 0})
    assert (found.share, found.outcome) == (share, outcome)
    assert cause in dict(found.details)["what is wrong" if share == 0 else "cause"]
    assert share is None or {"read as", "try next"} <= dict(found.details).keys()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("n = int(input())", "defines no function"),
        ("", "defines no function"),
        (LECTURE.format("print(S)"), "has no `return`"),
    ],
)
def test_a_file_with_another_interface_gets_no_mark(mark, source, cause):
    with pytest.raises(CannotRunError, match=cause):
        mark(source)


@pytest.mark.slow
def test_a_limit_under_one_numbering_does_not_keep_the_other_from_being_tried(mark):
    body = """if any(0 in edge for edge in edges): return itertools.cycle(S)
    return P, [point(n, i - 1, j - 1) for i, j in edges]"""
    assert mark(LECTURE.format(body)).share == 1


@pytest.mark.slow
def test_the_wall_clock_goes_to_a_person(mark, monkeypatch):
    monkeypatch.setattr("paccheck.sandbox.connection.BLOCKED_SECONDS", 0.3)
    assert mark(LECTURE.format("import time; time.sleep(99)")).share is None


def test_a_stated_numbering_is_the_only_one(mark):
    assert mark(LECTURE.format("return S"), **{"first-vertex": 1}).share == 0


POINTS = st.lists(st.tuples(*[st.integers(0, 1)] * 4), max_size=12)


@settings(derandomize=True, deadline=None, database=None, max_examples=150)
@given(POINTS, POINTS)
def test_fitting_agrees_with_the_proper_learner(positives, others):
    negatives = [x for x in others if x not in positives]
    sample = [(x, 1) for x in positives] + [(x, 0) for x in negatives]
    formula, _ = samples.fit(samples.Sample(positives, negatives))
    assert (formula is None) == (consistent_three_term_dnf(sample, 4) is None)
    assert formula is None or all(formula(x) == y for x, y in sample)


def test_a_sample_that_is_too_hard_is_not_settled(monkeypatch):
    monkeypatch.setattr(samples, "MOST_CONFLICTS", 1)
    graph = graphs_to_try(4)[-1][0]
    points = [[k not in zeros for k in range(11)] for zeros in [*zip(range(11)), *graph.edges]]
    with pytest.raises(InputError, match="limit"):
        samples.fit(samples.read_sample([points[:11], points[11:]]))


def test_ctrl_c_inside_the_sat_solver_stops_the_marking(monkeypatch):
    def interrupted(solver):
        raise pysolvers.error("Caught keyboard interrupt")

    monkeypatch.setattr(sat.Cadical195, "solve_limited", interrupted)
    with pytest.raises(KeyboardInterrupt):
        samples.fit(samples.Sample([(0, 1)], [(1, 1)]))


@pytest.mark.parametrize(
    ("positives", "negatives", "fits"),
    [
        ([], [], True),
        ([], [(1,)], True),
        ([()], [], True),
        ([()], [()], False),
        ([(1,)], [(1,)], False),
    ],
)
def test_degenerate_samples(positives, negatives, fits):
    formula, _ = samples.fit(samples.Sample(positives, negatives))
    assert (formula is not None) == fits
