"""Decision lists, greedily: add a rule that is right on every example that it covers, and repeat.

The covered examples are set aside each time. If some list fits the sample, then its first rule that
covers a remaining example is such a rule, so the learner is never stuck.
"""

from collections.abc import Collection, Sequence

from sympy import factorial

from paclearn.challenges import by_fitting
from paclearn.challenges.decision_lists import challenges
from paclearn.conjunctions import literal_at
from paclearn.problems import Problem
from pacspec import DECISION_LISTS, DecisionList, Example, StreamingLearner, occam_bound
from pacspec.bounds import N
from pacspec.classes.decision_lists import Rule

FUNCTIONS = (2 * N + 2) ** N
"""Each function has a list that tests every variable once. There are n! orders, 4 rules for each
variable but the last, and 4 functions of the last; and n!·4ⁿ ≤ (2n + 2)ⁿ, since a geometric mean
is at most the arithmetic mean."""

OCCAM = occam_bound(FUNCTIONS, claim="decision-lists-pac")


def choose_rules(sample: Collection[Example], n: int) -> DecisionList:
    """A decision list that fits the sample, if any does. The order of the sample does not matter.

    The rules that cover most examples come first. If the sample has no negative example, the
    default is 0 and unnegated variables are preferred, so that the list stays close to the positive
    examples, as elimination does.
    """
    left = [Example(point, label) for point, label in sample]
    has_negatives = not all(label for _, label in left)

    def is_settled() -> bool:
        """Whether the default can label all the examples that are left."""
        labels = [label for _, label in left]
        return not any(labels) or (has_negatives and all(labels))

    def merit(rule: Rule) -> int:
        is_preferred = has_negatives or rule.literal.positive
        return sum(rule.literal(point) for point, _ in left) if is_preferred else 0

    rules: list[Rule] = []
    while not is_settled():
        usable = [rule for rule in all_rules(n) if is_usable(rule, left)]
        if not usable:
            break
        best = max(usable, key=merit)
        best_merit = merit(best)
        rules.append(best)
        left = not_covered(best, left)
        for rule in usable:  # One that is still as good needs no new search.
            if merit(rule) == best_merit and not is_settled():
                rules.append(rule)
                left = not_covered(rule, left)
    return DecisionList(rules, default=any(label for _, label in left))


def all_rules(n: int) -> list[Rule]:
    """The 4n rules: each literal with the label 1, and then each with the label 0."""
    literals = [literal_at(number) for number in range(2 * n)]
    return [Rule(each, 1) for each in literals] + [Rule(each, 0) for each in literals]


def is_usable(rule: Rule, examples: Sequence[Example]) -> bool:
    """The rule is right on each of the examples that it covers, and it covers some."""
    literal = rule.literal
    is_right = not any(literal(point) for point, label in examples if label != rule.label)
    return is_right and any(literal(point) for point, _ in examples)


def not_covered(rule: Rule, examples: Sequence[Example]) -> list[Example]:
    return [each for each in examples if not rule.literal(each.point)]


def remember(seen: frozenset[Example], example: Example) -> frozenset[Example]:
    return seen if example in seen else seen | {example}


greedy_list: StreamingLearner[frozenset[Example]] = StreamingLearner(
    initial=lambda n: frozenset(),
    step=remember,
    finish=choose_rules,
    sample_size=OCCAM.sample_size,
    space=DECISION_LISTS.space,
)
"""The learner of decision lists: it adds rules that are right on all the examples they cover."""

PROBLEM = Problem(
    concepts=DECISION_LISTS,
    hypotheses=DECISION_LISTS,
    learner=greedy_list,
    bounds=(OCCAM,),
    other_counts=(factorial(N) * 4**N, 2 * factorial(N) * 4**N),
    challenges=challenges(fits=by_fitting(greedy_list)),
)
