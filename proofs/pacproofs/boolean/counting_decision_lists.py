"""Decision lists over n variables compute at most (2n + 2)ⁿ functions.

We count the lists cut down to a subcube with k free variables. On it a list is constant where some
free variable has some value, so it is fixed by one of 4k rules and by what it does on a subcube
with k − 1 free variables. With one free variable there are four functions.
"""

from paclearn.decision_lists import OCCAM
from pacproofs.boolean.greedy_rules import every_region_has_a_usable_rule, is_usable
from pacproofs.foundations.bernoulli import bernoulli_inequality
from pacproofs.foundations.counting import (
    at_most,
    both,
    counts_add,
    fewer_members,
    joined,
    joining_adds,
    one_concept,
    restricted,
)
from pacproofs.foundations.counting_unions import (
    constant_half_doubles,
    constant_on_half,
    counts_multiply,
    half,
    is_constant,
)
from pacproofs.framework.lemmas import equal_sets, lemma
from pacspec.logic.classes import decision_lists, literal
from pacspec.logic.expressions import count_of, power
from pacspec.logic.formulas import all_of, choice, exists, for_all, functions, implies, within
from pacspec.logic.kernel import Theorem, define, induct, prove
from pacspec.logic.terms import INT, Operand, Term, Variable, as_term
from pacspec.logic.vocabulary import T, a, b, c, h, i, j, k, label, m, n, x, y

free = Variable("free", functions(INT, to=INT))

bit = define("bit", [i], x(i) != 0, at=[x])
"""The points at which variable i is true."""

is_subcube = define(
    "is_subcube",
    [T, n, free, k],
    for_all(i, within(i, n), is_constant(bit(i), T) | exists(j, within(j, k), free(j) == i)),
)
"""The region T lies in a subcube with k free variables: each of the n variables is constant on T,
unless it is among the first k entries of the list `free`.
"""

_LISTS = decision_lists()(n)

_everywhere = define("everywhere", [], as_term(True), at=[x])
"""The set of all points."""

_in_order = define("in_order", [], j, at=[j])
"""The list 0, 1, 2, and so on."""

_without = define("without", [free, j, k], choice(i == j, free(k), free(i)), at=[i])
"""Of the first k + 1 entries of a list, the k other than entry j: the last one takes its place."""


def _count(size: Term) -> Term:
    return power(2 * size + 2, size)


def _half(place: Operand, value: Operand) -> Term:
    return half(T, bit(free(place)), value)


def _starting_with(place: Operand, value: Operand) -> Term:
    """The lists on T that are constant where this free variable has this value."""
    return constant_on_half(_LISTS, T, bit(free(place)), value)


_by_variable = define(
    "by_variable", [n, T, free], joined(_starting_with(j, False), _starting_with(j, True)), at=[j]
)
"""For each free variable of the subcube T, the decision lists that are constant where that variable
is 0 or where it is 1, each cut down to T.
"""


def _are_few(count: Operand, most: Operand) -> Term:
    """On every subcube with `count` free variables, lists compute at most `most` functions."""
    return for_all([T, free], is_subcube(T, n, free, count), at_most(restricted(_LISTS, T), most))


@lemma
def halves_are_subcubes() -> Theorem:
    """Fixing one of the k + 1 free variables of a subcube leaves a subcube with k."""
    smaller, others = _half(j, label), _without(free, j, k)
    stays = prove(
        implies(is_constant(bit(i), T) | (i == free(j)), is_constant(bit(i), smaller)),
        is_constant.definition(h=bit(i)),
        is_constant.definition(h=bit(i), T=smaller),
        half,
    )
    moved = prove(
        implies(
            within(j, k + 1),
            within(m, k + 1),
            m != j,
            exists(i, within(i, k), others(i) == free(m)),
        ),
        _without.definition(i=m),
        _without.definition(i=j),
    )
    return prove(
        implies(within(j, k + 1), is_subcube(T, n, free, k + 1), is_subcube(smaller, n, others, k)),
        is_subcube.definition(k=k + 1),
        is_subcube.definition(T=smaller, free=others),
        stays.for_all(i),
        moved.for_all(m),
    )


@lemma
def lists_are_constant_on_a_half() -> Theorem:
    """A decision list is constant on a subcube, or on the half of it where some free variable has
    some value.
    """
    variable, sign = bit(i // 2), i % 2 == 0
    usable, covered = is_usable(i, label, c, T), half(T, variable, sign)
    meaning = prove(literal(i)(x) == (variable(x) == sign), literal, bit).for_all(x)
    on_half = prove(
        implies(usable, is_constant(c, covered)),
        is_usable.definition,
        is_constant.definition(h=c, T=covered),
        half,
        meaning,
    )
    on_whole = prove(
        implies(usable, is_constant(variable, T), is_constant(c, T)),
        is_usable.definition,
        is_constant.definition(h=c),
        is_constant.definition(h=variable),
        meaning,
    )
    on_a_half = is_constant(c, _half(j, False)) | is_constant(c, _half(j, True))
    somewhere = is_constant(c, T) | exists(j, within(j, k), on_a_half)
    by_rule = prove(
        implies(is_subcube(T, n, free, k), within(i, 2 * n), usable, somewhere),
        is_subcube.definition,
        on_half,
        on_whole,
    )
    return prove(
        implies(n >= 1, is_subcube(T, n, free, k), _LISTS(c), somewhere),
        by_rule.for_all(i, label),
        every_region_has_a_usable_rule().for_all(y),
        is_constant.definition(h=c),
    )


@lemma
def no_free_variable_leaves_two() -> Theorem:
    """On a subcube with no free variable, decision lists compute at most two functions."""
    members, nothing = restricted(_LISTS, T), half(T, T, False)
    only = define("only", [c], h == c, at=[h])
    """The class whose only member is the concept c."""
    nowhere, everywhere = for_all(y, T(y), ~c(y)), for_all(y, T(y), c(y))
    shaped = prove(
        implies(is_constant(c, T), (both(c, T) == nothing) | (both(c, T) == T)),
        prove(implies(is_constant(c, T), nowhere | everywhere), is_constant.definition(h=c)),
        equal_sets(both(c, T), nothing, both, half, given=nowhere),
        equal_sets(both(c, T), T, both, given=everywhere),
    )
    given = (n >= 1) & is_subcube(T, n, free, 0)
    covered = prove(
        implies(given, members(h), only(nothing)(h) | only(T)(h)),
        restricted.definition(P=_LISTS, c=h),
        lists_are_constant_on_a_half()(k=0).for_all(c),
        shaped.for_all(c),
        only,
    )
    single = prove(at_most(only(c), 1), one_concept()(P=only(c)), only)
    counted = prove(
        implies(given, at_most(members, 2)),
        covered.for_all(h),
        single(c=nothing),
        single(c=T),
        counts_add()(P=only(nothing), Q=only(T), R=members, a=1, b=1),
    )
    return prove(implies(n >= 1, _are_few(0, 2)), counted.for_all(T, free))


@lemma
def a_first_rule_at_most_doubles_the_count() -> Theorem:
    """A step in counting decision lists. A subcube is the points of {0,1}ⁿ with some variables
    fixed and the others free. Suppose that decision lists compute at most a functions on each
    subcube with k free variables. Then on one with k + 1, they compute at most 2a functions that
    are constant on the half where a given free variable is set one way.
    """
    return prove(
        implies(
            _are_few(k, a),
            is_subcube(T, n, free, k + 1),
            within(j, k + 1),
            at_most(_starting_with(j, label), 2 * a),
        ),
        halves_are_subcubes()(label=~label),
        constant_half_doubles()(P=_LISTS, A=bit(free(j))),
    )


@lemma
def constant_halves_belong() -> Theorem:
    """A decision list that is constant on a subcube, or on a given half of it, is among the lists
    that are constant on that half.
    """
    cut = _half(j, label)
    inherited = prove(
        implies(is_constant(c, T), is_constant(c, cut)),
        is_constant.definition(h=c),
        is_constant.definition(h=c, T=cut),
        half,
    )
    return prove(
        implies(
            _LISTS(c), is_constant(c, T) | is_constant(c, cut), _starting_with(j, label)(both(c, T))
        ),
        inherited,
        constant_on_half.definition(P=_LISTS, A=bit(free(j)), c=both(c, T)),
    )


@lemma
def one_free_variable_leaves_four() -> Theorem:
    """On a subcube with one free variable, decision lists compute at most four functions."""
    members, larger = restricted(_LISTS, T), _starting_with(0, True)
    given = (n >= 1) & is_subcube(T, n, free, 1)
    placed = prove(
        implies(given, _LISTS(c), larger(both(c, T))),
        halves_are_subcubes()(j=0, k=0, label=True),
        lists_are_constant_on_a_half()(T=_half(0, True), free=_without(free, 0, 0), k=0),
        constant_halves_belong()(j=0, label=True),
    )
    covered = prove(
        implies(given, members(h), larger(h)),
        placed.for_all(c),
        restricted.definition(P=_LISTS, c=h),
    )
    counted = prove(
        implies(given, at_most(members, 4)),
        covered.for_all(h),
        no_free_variable_leaves_two(),
        a_first_rule_at_most_doubles_the_count()(j=0, k=0, label=True, a=2),
        fewer_members()(P=larger, R=members, K=4),
    )
    return prove(implies(n >= 1, _are_few(1, 4)), counted.for_all(T, free))


@lemma
def one_more_free_variable() -> Theorem:
    """If decision lists compute at most a functions on each subcube with k free variables, then
    they compute at most 4(k + 1)a on each with k + 1.
    """
    members, family = restricted(_LISTS, T), _by_variable(n, T, free)
    given = all_of(n >= 1, k >= 0, is_subcube(T, n, free, k + 1))
    signs = False, True
    small = prove(
        implies(given, _are_few(k, a), within(j, k + 1), at_most(family(j), 4 * a)),
        *(a_first_rule_at_most_doubles_the_count()(label=each) for each in signs),
        joining_adds()(P=_starting_with(j, False), Q=_starting_with(j, True), a=2 * a, b=2 * a),
        _by_variable.definition,
    )
    constant = is_constant(c, T) | is_constant(c, _half(j, False)) | is_constant(c, _half(j, True))
    belongs = prove(
        implies(_LISTS(c), constant, family(j)(both(c, T))),
        *(constant_halves_belong()(label=each) for each in signs),
        _by_variable.definition,
        joined,
    )
    placed = prove(
        implies(given, _LISTS(c), exists(j, within(j, k + 1), family(j)(both(c, T)))),
        lists_are_constant_on_a_half()(k=k + 1),
        belongs.for_all(j),
        belongs(j=0),
    )
    covered = prove(
        implies(given, members(h), exists(j, within(j, k + 1), family(j)(h))),
        placed.for_all(c),
        restricted.definition(P=_LISTS, c=h),
    )
    counted = prove(
        implies(given, _are_few(k, a), (k + 1) * (4 * a) <= b, at_most(members, b)),
        small.for_all(j),
        covered.for_all(h),
        counts_multiply()(family=family, k=k + 1, K=4 * a, R=members, b=b),
    )
    return prove(
        implies(n >= 1, k >= 0, _are_few(k, a), (k + 1) * (4 * a) <= b, _are_few(k + 1, b)),
        counted.for_all(T, free),
    )


@lemma
def count_grows_fast_enough() -> Theorem:
    """For k ≥ 0, 4(k + 1)(2k + 2)ᵏ is at most (2k + 4)ᵏ⁺¹.

    This follows from Bernoulli's inequality.
    """
    return prove(
        implies(k >= 0, (k + 1) * (4 * _count(k)) <= _count(k + 1)),
        bernoulli_inequality()(a=2 * k + 2, b=2, m=k),
    )


@lemma
def lists_on_subcubes_are_few() -> Theorem:
    """On a subcube with k ≥ 1 free variables, decision lists compute at most (2k + 2)ᵏ
    functions.
    """
    are_few = define("are_few", [n, k], _are_few(k, _count(k)))
    """On each subcube with k free variables, decision lists compute at most (2k + 2)ᵏ functions."""
    four = prove(_count(as_term(1)) == 4, power.definition(a=4, m=0))
    start = prove(
        implies(n >= 1, are_few(n, 1)),
        one_free_variable_leaves_four(),
        four,
        are_few.definition(k=1),
    )
    step = prove(
        implies(n >= 1, k >= 0, are_few(n, k), are_few(n, k + 1)),
        one_more_free_variable()(a=_count(k), b=_count(k + 1)),
        count_grows_fast_enough(),
        are_few.definition,
        are_few.definition(k=k + 1),
    )
    return prove(
        implies(
            n >= 1, k >= 1, is_subcube(T, n, free, k), at_most(restricted(_LISTS, T), _count(k))
        ),
        induct(k, implies(n >= 1, k >= 1, are_few(n, k)), start, step),
        are_few.definition,
    )


@lemma
def decision_lists_are_few() -> Theorem:
    """There are at most (2n + 2)ⁿ decision lists over n ≥ 1 variables, counted as functions."""
    space, members = _everywhere(), restricted(_LISTS, _everywhere())
    all_free = prove(
        is_subcube(space, n, _in_order(), n),
        is_subcube.definition(T=space, free=_in_order(), k=n),
        prove(
            implies(within(i, n), exists(j, within(j, n), _in_order()(j) == i)),
            _in_order.definition(j=i),
        ).for_all(i),
    )
    uncut = prove(
        implies(_LISTS(h), members(h)),
        equal_sets(both(h, space), h, both, _everywhere),
        restricted.definition(P=_LISTS, T=space, c=h),
    )
    return prove(
        implies(n >= 1, at_most(_LISTS, count_of(OCCAM))),
        lists_on_subcubes_are_few()(T=space, free=_in_order(), k=n),
        all_free,
        uncut.for_all(h),
        fewer_members()(P=members, R=_LISTS, K=_count(n)),
    )
