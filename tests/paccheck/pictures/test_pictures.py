"""The pictures show what was computed, keep users' text as text, and are reproducible."""

import itertools
import json
import math
import subprocess
import sys
from dataclasses import replace
from fractions import Fraction

import matplotlib
import numpy
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

import paccheck
from paccheck import InputError, pictures
from paccheck.bounds.formulas import Parameters
from paccheck.bounds.refutation import Refuter
from paccheck.bounds.uncovered import chance_uncovered
from paccheck.checking.attempts import Attempt
from paccheck.checking.verdicts import _HEADLINES, Counterexample, Verdict
from paccheck.cli import main
from paccheck.pictures import game, regions
from paclearn import PROBLEMS
from paclearn.colouring import Graph
from pacspec import (
    CNF,
    FINAL,
    Box,
    Circle,
    Conjunction,
    DecisionList,
    Disjunction,
    Example,
    FiniteDistribution,
    Halfspace,
    Instance,
    Literal,
    Rectangle,
)

pytestmark = pytest.mark.filterwarnings("error")

TENTH, TWENTIETH = Fraction(1, 10), Fraction(1, 20)
WHEEL = Graph(7, [edge for i in range(1, 7) for edge in ((0, i), (i, i % 6 + 1))])


def texts(figure):
    return [each.get_text() for each in figure.findobj(Text) if each.get_text()]


def words(figure):
    return " ".join(" ".join(texts(figure)).split())


def verdict_on(points, target, mistakes, reason="not-pac"):
    concepts = PROBLEMS["rectangles" if len(points[0]) == 2 else "conjunctions"].concepts
    task = Instance(concepts, target, FiniteDistribution.uniform(points), epsilon=0.1, delta=0.1)
    attempt = Attempt(definition=FINAL, base=task, choice={})
    found = Counterexample(
        attempt=attempt,
        target=str(target),
        size=1,
        seed=0,
        draws=1,
        we_chose_m=False,
        sample=attempt.examples[:1],
        mistakes=mistakes,
        hypothesis=None,
        error=Fraction(len(mistakes), len(points)),
        runs=1,
        failures=1,
    )
    return Verdict(problem="things", definition="final", reason=reason, counterexample=found)


@pytest.mark.parametrize(
    ("name", "n", "sizes"),
    [
        ("rectangles", 2, [75, 76, 176]),
        ("conjunctions", 10, [74, 140, 1199]),
        ("conjunctions", 50, [248, 580, 7601]),
    ],
)
def test_the_bars_end_at_the_known_sizes(name, n, sizes):
    figure = pictures.failure_curve(PROBLEMS[name], n, 0.1, 0.05)
    assert [bar.get_width() for bar in figure.axes[0].patches] == sizes


def test_the_picture_of_rectangles_assumes_nothing():
    shown = words(pictures.failure_curve(PROBLEMS["rectangles"], 2, 0.1, 0.05))
    assert "claim tightest-fit-exact" in shown
    assert "for every such sample, by claim tightest-fit-inside" in shown
    assert "assumed" not in shown


@pytest.mark.parametrize(("name", "n"), [("conjunctions", 3), ("intervals", 1)])
def test_the_curve_is_the_learners_failure_probability(name, n):
    problem, epsilon, m = PROBLEMS[name], Fraction(1, 5), 3
    traps = [each for each in problem.challenges.traps(n) if len(each.chains[0]) < 10]
    problem = replace(problem, challenges=replace(problem.challenges, traps=lambda n: traps))
    case = Refuter(problem).worst_case(Parameters(n, epsilon, TWENTIETH))
    target, weights, failure = case.instance.target, case.instance.distribution.atoms(), 0
    for points in itertools.product(weights, repeat=m):
        hypothesis = problem.learner.fit([Example(x, int(target(x))) for x in points], n=n)
        if sum(p for x, p in weights.items() if hypothesis(x) != target(x)) > epsilon:
            failure += math.prod(weights[x] for x in points)
    assert float(chance_uncovered(*case.trap.shape, case.weight, m)) == pytest.approx(
        float(failure), rel=1e-9
    )


@pytest.mark.parametrize("name", PROBLEMS)
@pytest.mark.slow
def test_no_bound_is_below_the_worst_case(name):
    problem = PROBLEMS[name]
    figure = pictures.failure_curve(problem, problem.concepts.dimension or 4, 0.1, 0.05)
    bars = {
        label.get_text(): bar.get_width()
        for label, bar in zip(figure.axes[0].get_yticklabels(), figure.axes[0].patches, strict=True)
    }
    assert bars["worst case known"] == min(bars.values())


@pytest.mark.slow
def test_a_large_epsilon_still_has_a_hard_case():
    refuter = Refuter(PROBLEMS["conjunctions"])
    assert refuter.worst_case(Parameters(200, Fraction(3, 5), TWENTIETH)).m >= 100


def test_nothing_is_drawn_that_was_not_established():
    ours = PROBLEMS["conjunctions"]
    always_right = replace(ours.learner, finish=lambda state, n: Conjunction())
    other = replace(ours, learner=always_right)
    shown = texts(pictures.failure_curve(other, 5, 0.1, 0.05))
    assert not {"worst case known", "exact", "binomial"} & set(shown)
    shown = texts(pictures.failure_curve(replace(other, deciding=lambda n: n + 1), 5, 0.1, 0.05))
    assert "binomial" in shown
    assert any("not proved" in " ".join(each.split()) for each in shown)


def test_the_games_masses_are_exact():
    for seed in range(30):
        played = game.play(Fraction(1, 5), 2 * seed, seed)
        assert [game.mass(strip) for strip in played.strips.values()] == [TWENTIETH] * 4
        assert played.missed or played.error <= Fraction(1, 5)
    points = numpy.random.default_rng(1).random((10_000, 2)).tolist()
    wrong = sum(game.TARGET(point) != played.fit(point) for point in points)
    assert wrong / len(points) == pytest.approx(played.error, abs=0.01)
    assert "error 0.49 > ε" in words(pictures.rectangle_game(m=0))


@pytest.mark.slow
def test_a_colouring_shows_its_terms_and_must_be_one():
    assert "T1 = x1 ∧ x3 ∧ x5 ∧ x7" in texts(pictures.colouring(WHEEL, [0, 1, 2, 1, 2, 1, 2]))
    assert "T0" not in words(pictures.colouring(Graph(1, [(0, 0)]), None))
    with pytest.raises(InputError, match="not a 3-colouring"):
        pictures.colouring(WHEEL, [0] * 7)
    path = Graph(5000, [(i, i + 1) for i in range(4999)])
    assert "Shown: 1,667 vertices" in words(pictures.colouring(path, [0, 1] * 2500))


@pytest.mark.parametrize(
    ("concept", "area"),
    [
        (Circle(squared_radius=0.25), math.pi / 4),
        (Rectangle(0.01, 0.04, 0.01, 0.04), 0.0009),
        (Halfspace([1, 2], 0), 2),
    ],
)
def test_a_traced_region_has_the_right_area(concept, area):
    *_, inside = regions.trace(concept, (-1, 1), (-1, 1), numpy.array([[0.02, 0.02]]))
    assert 4 * inside.mean() == pytest.approx(area, rel=0.1 if area < 0.01 else 0.01)


def test_sampling_keeps_the_conflict_and_a_rare_label():
    points, labels = numpy.arange(50_000.0)[:, None], numpy.arange(50_000) == 7
    figure = pictures.learnt(PROBLEMS["intervals"], points, labels, None, ["a"], conflict=[5, 9])
    assert "A sample of 3,0" in words(figure)
    assert figure.axes[0].collections[0].get_offsets().tolist() == [[7, 1]]
    assert figure.axes[0].lines[0].get_xdata().tolist() == [5, 9]


@pytest.mark.parametrize(
    ("name", "hypothesis", "n"),
    [
        ("rectangles", Rectangle(1, 1, 1, 1), 2),
        ("boxes", Box([(1, 1)] * 3), 3),
        ("decision-lists", DecisionList.of((1, 1), default=0), 3),
    ],
)
@pytest.mark.slow
def test_names_stay_text(name, hypothesis, n, tmp_path):
    names = [r"$\nosuch{$", "<b>\x1b重", "long " * 500][:n]
    with matplotlib.rc_context({"text.usetex": True}):
        figure = pictures.learnt(PROBLEMS[name], [[0] * n, [1] * n], [0, 1], hypothesis, names)
        pictures.save(figure, tmp_path / "names.svg")
    assert {names[0], r"<b>\x1b\u91cd"} <= set(texts(figure))


@pytest.mark.slow
@pytest.mark.parametrize("reason", _HEADLINES)
def test_only_recorded_labels_are_put_in_the_learners_mouth(reason):
    mistakes = [] if reason in ("crashed", "over-budget") else [Example((0,), 0)]
    shown = texts(
        pictures.counterexample(verdict_on(((1,), (0,)), Conjunction(), mistakes, reason))
    )
    assert shown.count("0 ✗") == len(mistakes)
    is_whole = reason in ("not-pac", "rounding", "insufficient-at-m")
    assert shown.count("·") == (0 if is_whole else 2 - len(mistakes))


@pytest.mark.parametrize("x", [0.0, 1e-320, 1e15, 1e308, Fraction(10**400)])
@pytest.mark.slow
def test_any_point_of_the_plane_is_drawn(x):
    verdict = verdict_on(((x, 1.0), (x, 1 + 2**-52)), Rectangle(2, 6, 1, 3), [Example((x, 1.0), 1)])
    assert pictures.counterexample(verdict)._repr_png_().startswith(b"\x89PNG")


def test_a_distant_target_is_brought_into_view():
    verdict = verdict_on(((0.0, 0.0),), Rectangle(2, 6, 1, 3), [Example((0.0, 0.0), 1)])
    plane = pictures.counterexample(verdict).axes[0]
    assert plane.get_xlim()[0] < 0 < 6 < plane.get_xlim()[1]


@pytest.mark.parametrize(
    "draw",
    [
        pictures.rectangle_game,
        lambda: pictures.failure_curve(PROBLEMS["halfspaces"], 2, 0.1, 1e-9),
        lambda: pictures.colouring(WHEEL, [0, 1, 2, 1, 2, 1, 2]),
    ],
)
@pytest.mark.slow
def test_labels_stay_on_the_page_and_apart(draw):
    figure = draw()
    renderer = FigureCanvasAgg(figure).get_renderer()
    labels = [*figure.texts, *(text for axes in figure.axes for text in axes.texts)]
    boxes = [each.get_window_extent(renderer) for each in [*labels, *figure.legends]]
    assert all(figure.bbox.count_contains(box.corners()) == 4 for box in boxes)
    assert not any(one.overlaps(other) for one, other in itertools.combinations(boxes, 2))


@pytest.mark.parametrize("suffix", ["png", "svg", "PDF"])
@pytest.mark.slow
def test_the_same_input_gives_the_same_bytes(suffix, tmp_path, monkeypatch):
    paths = [tmp_path / f"{each}.{suffix}" for each in range(2)]
    for day, path in enumerate(paths):
        monkeypatch.setenv("SOURCE_DATE_EPOCH", str(86_400 * day))
        assert main(["game", "--plot", str(path)]) == 0
    assert paths[0].read_bytes() == paths[1].read_bytes()


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("check missing.py --class rectangles --plot a.gif", ".png, .svg or .pdf"),
        ("replay missing.json --plot nowhere/a.png", "folder that exists"),
        ("check missing.py --class rectangles --plot a.png --save a.png", "cannot both"),
        ("bound --class rectangles --claim 4/eps --plot a.png", "--claim"),
        ("bound --hypotheses 8 --epsilon 1e-400 --delta 0.1 --plot a.png", "epsilon ≥ 1e-6"),
        ("game -m -1 --plot a.png", "from 0 to 20,000"),
        ("game --seed -1 --plot a.png", "at least 0"),
    ],
)
def test_bad_input_is_refused(command, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(command.split()) == 2
    assert cause in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_a_small_graph_is_laid_out_reproducibly_with_its_hub_in_the_middle():
    def vertices():
        return [text.get_position() for text in pictures.colouring(WHEEL, None).axes[0].texts]

    spots = vertices()
    assert spots == vertices()
    assert [math.hypot(*spot) for spot in spots] == pytest.approx([0] + [1] * 6, abs=0.02)


def test_nothing_refuted_is_nothing_drawn(tmp_path, monkeypatch, capsys):
    verdict = Verdict(problem="things", definition="final", reason=None)
    monkeypatch.setattr(paccheck, "replay", lambda *_, **__: verdict, raising=False)
    assert main(["replay", "any.json", "--json", "--plot", str(tmp_path / "a.png")]) == 0
    printed = capsys.readouterr()
    assert json.loads(printed.out)["verdict"] == "not-refuted"
    assert "was not written" in printed.err
    assert not list(tmp_path.iterdir())
    with pytest.raises(InputError, match="no counterexample"):
        pictures.counterexample(verdict)


@pytest.mark.slow
def test_matplotlib_waits_until_a_picture_is_asked_for():
    code = (
        "import sys, paccheck.cli as cli;"
        "cli.main('bound --hypotheses 8 --epsilon 0.1 --delta 0.1'.split());"
        "assert 'matplotlib' not in sys.modules;"
        "import paccheck.pictures as pictures; pictures.rectangle_game()._repr_png_();"
        "assert 'matplotlib.pyplot' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0


def test_concepts_and_verdicts_show_in_a_notebook():
    for concept in (
        Literal(0),
        Conjunction.of(1, -2),
        Circle(squared_radius=1),
        Halfspace([1, 2], 0),
        DecisionList.of((1, 1), default=0),
    ):
        assert "<i>x</i><sub>1</sub>" in concept._repr_html_()
    assert "[0, 1] × [2, 3]" in Box([(0, 1), (2, 3)])._repr_html_()
    long = CNF(Disjunction.of(i, i + 1) for i in range(1, 5000))._repr_html_()
    assert len(long) < 6000
    assert "characters in all" in long
    page = Verdict(problem="<i>", definition="", reason=None, cause="<script>")._repr_html_()
    assert "&lt;script&gt;" in page
    assert "<i>" not in page
