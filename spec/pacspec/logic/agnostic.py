"""The oracle and the loss of `pacspec.agnostic`, as formulas."""

from pacspec.logic.formulas import for_all, variables
from pacspec.logic.kernel import define
from pacspec.logic.labelled import J, by_law, is_positive, point_of, z
from pacspec.logic.pac import FormalLoss, output
from pacspec.logic.vocabulary import CONCEPTS, QUANTITY, epsilon, h, n, omega, x

(chance,) = variables("chance", QUANTITY)
"""P[y = 1 | x]."""
(rivals,) = variables("rivals", CONCEPTS)

ARBITRARY_LABELS = by_law(
    "arbitrary_labels",
    one=chance(x),
    zero=1 - chance(x),
    choices=[chance],
    promises=[for_all(x, (chance(x) >= 0) & (chance(x) <= 1))],
)

mislabelled = define("mislabelled", [h], h(point_of(z)) != is_positive(z), at=[z])
"""The labelled examples that the hypothesis h gets wrong. Their mass under a distribution of
examples is P[h(x) ≠ y].
"""

nearly_best = define(
    "nearly_best",
    [output, rivals, J, epsilon],
    for_all(h, rivals(h), J(mislabelled(output(omega))) <= J(mislabelled(h)) + epsilon),
    at=[omega],
)
"""The event that the hypothesis errs at most ε more than each of its rivals, under the distribution
J of labelled examples.
"""

EXCESS_ERROR = FormalLoss(
    is_small=lambda result, concepts: nearly_best(result, concepts.members(n), J, epsilon),
    needs=(chance, J),
)
