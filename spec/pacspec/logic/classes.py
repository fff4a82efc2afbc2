"""The concept classes as formulas. They are written out here, not taken from any learner.

Literals are numbered from 0: x1, ¬x1, x2, ¬x2, and so on. A term or a disjunction is a set of such
numbers, and a 3-CNF is a set of triples of them, in which a literal may repeat. A decision list is
a sequence of rules, each with such a number and a label.
"""

from pacspec.logic.formulas import (
    all_of,
    any_of,
    exists,
    for_all,
    functions,
    real,
    variables,
    within,
)
from pacspec.logic.kernel import define, define_by_recursion
from pacspec.logic.pac import FormalClass
from pacspec.logic.terms import BOOL, INT, REAL
from pacspec.logic.vocabulary import INDICES, POINT, REGIONS, S, c, i, j, k, n, r, t, x

left, right, bottom, top = variables("left right bottom top", REAL)
lows, highs, weights = variables("lows highs weights", POINT)
T1, T2, T3 = variables("T1 T2 T3", INDICES)
(triples,) = variables("triples", functions(INT, INT, INT, to=BOOL))
(features,) = variables("features", REGIONS)
(tests,) = variables("tests", functions(INT, to=INT))
(answers,) = variables("answers", INDICES)
(default,) = variables("default", BOOL)

euclidean = define("euclidean", [n], for_all(i, ~within(i, n), x(i) == 0), at=[x], written="ℝ^{0}")
"""The space ℝⁿ: the points whose coordinates are 0 except at the places 0, …, n − 1."""

cube = define(
    "cube",
    [n],
    for_all(i, (x(i) == 0) | (within(i, n) & (x(i) == 1))),
    at=[x],
    written="{{0,1}}^{0}",
)
"""The Boolean cube {0, 1}ⁿ: the points whose first n coordinates are 0 or 1, and whose others are
0.
"""

_euclidean_spaces = define("reals", [], euclidean(n), at=[n])()
"""The instance space of real vectors: for each n it is ℝⁿ."""

_cubes = define("bits", [], cube(n), at=[n])()
"""The instance space of bit strings: for each n it is {0, 1}ⁿ."""

rectangle = define(
    "rectangle",
    [left, right, bottom, top],
    all_of(left <= x(0), x(0) <= right, bottom <= x(1), x(1) <= top),
    at=[x],
    written="([{0}, {1}] × [{2}, {3}])",
)
"""The closed axis-aligned rectangle [left, right] × [bottom, top] in the plane."""

rectangles_over = define(
    "rectangles_over",
    [n],
    (n == 2) & exists([left, right, bottom, top], c == rectangle(left, right, bottom, top)),
    at=[c],
)
"""The set of all axis-aligned rectangles if n = 2, and the empty set for any other n."""

box = define(
    "box",
    [n, lows, highs],
    for_all(i, within(i, n), (lows(i) <= x(i)) & (x(i) <= highs(i))),
    at=[x],
)
"""The closed axis-aligned box in n dimensions: the points each of whose n coordinates lies between
its low and its high limit.
"""

boxes_over = define("boxes_over", [n], exists([lows, highs], c == box(n, lows, highs)), at=[c])
"""The set of all axis-aligned boxes in n dimensions."""

intervals_over = define("intervals_over", [n], (n == 1) & boxes_over(n)(c), at=[c])
"""The set of all closed intervals of the line if n = 1, and the empty set for any other n."""

squared_norm = define("squared_norm", [x], x(0) * x(0) + x(1) * x(1))
"""The square of the distance from the origin to the point x of the plane."""

circle = define("circle", [r], squared_norm(x) <= r, at=[x])
"""The closed disc about the origin whose squared radius is r. It is empty when r < 0."""

circles_over = define("circles_over", [n], (n == 2) & exists(r, c == circle(r)), at=[c])
"""The set of all closed discs about the origin, with the empty disc, if n = 2, and the empty set
for any other n.
"""

dot = define_by_recursion(
    "dot",
    [weights, x],
    n,
    base=real(0),
    step=lambda so_far: so_far(weights, x) + weights(n) * x(n),
)
"""The inner product of the weights and the point x, over the first n coordinates."""

halfspace = define("halfspace", [n, weights, t], dot(weights, x, n) >= t, at=[x])
"""The halfspace of the points x in n dimensions whose inner product with the weights is at least t.
With zero weights it is everything or nothing.
"""

halfspaces_over = define(
    "halfspaces_over", [n], exists([weights, t], c == halfspace(n, weights, t)), at=[c]
)
"""The set of all halfspaces in n dimensions."""

literal = define("literal", [i], (x(i // 2) != 0) == (i % 2 == 0), at=[x])
"""The set of points that satisfy literal number i. The literals are numbered from 0, in the order
x₁, ¬x₁, x₂, ¬x₂, and so on.
"""

literals = define("literals", [], literal(i), at=[i])
"""The list of all literals, in the order x₁, ¬x₁, x₂, ¬x₂, and so on."""

meet = define("meet", [features, S, k], for_all(i, within(i, k), S(i), features(i)(x)), at=[x])
"""The conjunction of those among the first k features that the set S selects. A feature is any set
of points.
"""

term = define("term", [n, S], meet(literals(), S, 2 * n))
"""The conjunction of those literals over n variables whose numbers are in S."""

conjunctions_over = define("conjunctions_over", [n], exists(S, c == term(n, S)), at=[c])
"""The set of all conjunctions of literals over n variables."""

disjunction = define(
    "disjunction", [n, S], exists(i, within(i, 2 * n), S(i), literal(i)(x)), at=[x]
)
"""The disjunction of those literals over n variables whose numbers are in S."""

disjunctions_over = define("disjunctions_over", [n], exists(S, c == disjunction(n, S)), at=[c])
"""The set of all disjunctions of literals over n variables."""

cnf = define(
    "cnf",
    [n, triples],
    for_all(
        [i, j, k],
        *(within(each, 2 * n) for each in (i, j, k)),
        triples(i, j, k),
        any_of(*(literal(each)(x) for each in (i, j, k))),
    ),
    at=[x],
)
"""The 3-CNF formula over n variables that has a clause for each given triple of literals. A literal
may repeat in a clause.
"""

three_cnf_over = define("three_cnf_over", [n], exists(triples, c == cnf(n, triples)), at=[c])
"""The set of all 3-CNF formulas over n variables, as concepts."""

dnf = define("dnf", [n, T1, T2, T3], any_of(*(term(n, each)(x) for each in (T1, T2, T3))), at=[x])
"""The 3-term DNF formula over n variables whose three terms have the sets of literals T₁, T₂ and
T₃.
"""

three_term_dnf_over = define(
    "three_term_dnf_over", [n], exists([T1, T2, T3], c == dnf(n, T1, T2, T3)), at=[c]
)
"""The set of all 3-term DNF formulas over n variables, as concepts."""

decision_list = define(
    "decision_list",
    [tests, answers, k, default],
    exists(
        j,
        within(j, k),
        literal(tests(j))(x),
        for_all(i, within(i, j), ~literal(tests(i))(x)),
        answers(j),
    )
    | (for_all(j, within(j, k), ~literal(tests(j))(x)) & default),
    at=[x],
)
"""The decision list of k rules, in which rule j is "if literal number tests(j) holds, then
answers(j)". A point gets the answer of the first rule that holds at it, or the default if none
does.
"""

decision_lists_over = define(
    "decision_lists_over",
    [n],
    exists(
        [tests, answers, k, default],
        k >= 0,
        for_all(j, within(j, k), within(tests(j), 2 * n)),
        c == decision_list(tests, answers, k, default),
    ),
    at=[c],
)
"""The 1-decision lists over n variables. A list may have any length, and may repeat a literal."""

rectangles = define("rectangles", [], rectangles_over(n), at=[n])
"""The concept class of axis-aligned rectangles in the plane. It has concepts only at n = 2."""

boxes = define("boxes", [], boxes_over(n), at=[n])
"""The concept class of axis-aligned boxes: for each n, the boxes in n dimensions."""

intervals = define("intervals", [], intervals_over(n), at=[n])
"""The concept class of closed intervals of the line. It has concepts only at n = 1."""

circles = define("circles", [], circles_over(n), at=[n])
"""The concept class of closed discs about the origin of the plane. It has concepts only at n =
2.
"""

halfspaces = define("halfspaces", [], halfspaces_over(n), at=[n])
"""The concept class of halfspaces: for each n, the halfspaces in n dimensions."""

conjunctions = define("conjunctions", [], conjunctions_over(n), at=[n])
"""The concept class of conjunctions: for each n, the conjunctions of literals over n variables."""

disjunctions = define("disjunctions", [], disjunctions_over(n), at=[n])
"""The concept class of disjunctions: for each n, the disjunctions of literals over n variables."""

three_cnf = define("three_cnf", [], three_cnf_over(n), at=[n])
"""The concept class 3-CNF: for each n, the conjunctions of clauses of at most three literals over n
variables.
"""

three_term_dnf = define("three_term_dnf", [], three_term_dnf_over(n), at=[n])
"""The concept class 3-term DNF: for each n, the disjunctions of three conjunctions of literals over
n variables.
"""

decision_lists = define("decision_lists", [], decision_lists_over(n), at=[n])
"""The concept class of decision lists: for each n, the lists whose rules each test one literal over
n variables.
"""

RECTANGLES = FormalClass(_euclidean_spaces, rectangles())
BOXES = FormalClass(_euclidean_spaces, boxes())
INTERVALS = FormalClass(_euclidean_spaces, intervals())
CIRCLES = FormalClass(_euclidean_spaces, circles())
HALFSPACES = FormalClass(_euclidean_spaces, halfspaces())
CONJUNCTIONS = FormalClass(_cubes, conjunctions())
DISJUNCTIONS = FormalClass(_cubes, disjunctions())
THREE_CNF = FormalClass(_cubes, three_cnf())
THREE_TERM_DNF = FormalClass(_cubes, three_term_dnf())
DECISION_LISTS = FormalClass(_cubes, decision_lists())
