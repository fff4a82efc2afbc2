"""Online learning: the learner predicts each label before it is told.

Source: Littlestone, Learning Quickly When Irrelevant Attributes Abound (1988).
"""

from pacspec.logic.formulas import choice, functions, variables, within
from pacspec.logic.kernel import define, define_by_recursion
from pacspec.logic.pac import origin
from pacspec.logic.terms import INT
from pacspec.logic.vocabulary import INDICES, POINTS, REGION, j, m, n, xs, ys

(fit,) = variables("fit", functions(INT, POINTS, INDICES, INT, to=REGION))
"""(n, xs, ys, m) ↦ a learner's hypothesis after the first m examples."""

earlier_points = define("earlier_points", [xs, m], choice(within(j, m), xs(j), origin()), at=[j])
"""The first m points of the list xs, with blanks after them."""

earlier_labels = define("earlier_labels", [ys, m], within(j, m) & ys(j), at=[j])
"""The first m labels of the list ys, with blanks after them."""

_guess = fit(n, earlier_points(xs, m), earlier_labels(ys, m), m)(xs(m))
mistakes = define_by_recursion(
    "mistakes",
    [fit, n, xs, ys],
    m,
    base=0,
    step=lambda so_far: so_far(fit, n, xs, ys) + choice(_guess != ys(m), 1, 0),
)
"""The number of mistakes that an online learner makes on the first m examples, when it predicts
each label from the examples before it.
"""
