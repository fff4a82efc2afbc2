"""The labels of the n neighbours of a positive example give the literals of the target.

If there is no positive example, the conjunction of all literals errs just on the target's region.
"""

from pacproofs.foundations.terms import terms_unfold
from pacproofs.framework.lemmas import equal_sets, lemma
from pacspec.logic.classes import literal, term
from pacspec.logic.formulas import all_of, choice, for_all, implies, real, within
from pacspec.logic.kernel import Theorem, define, prove
from pacspec.logic.python.sequences import first_outside, holds_before
from pacspec.logic.queries import replies
from pacspec.logic.vocabulary import S, c, i, j, k, m, n, x, xs, y, ys

flipped = define("flipped", [y, k], choice(i == k, choice(y(i) != 0, real(0), 1), y(i)), at=[i])
"""The point y, with its bit k flipped."""

negatives = define("negatives", [ys], ~ys(j), at=[j])
"""The places of the negative labels in the list ys."""

FIRST = first_outside(negatives(ys))
"""The place of the first positive example."""

ALL_NEGATIVE = holds_before(negatives(ys), m)

needed_literals = define(
    "needed_literals",
    [xs, ys, m, replies],
    ALL_NEGATIVE | (literal(i)(xs(FIRST)) & ~replies(i // 2)),
    at=[i],
)
"""The literals that hold at the first positive example, and whose flipping got the reply 0 to a
membership query. If none of the m examples is positive, then all literals.
"""

LEARNED = term(n, needed_literals(xs, ys, m, replies))


@lemma
def the_first_is_unique() -> Theorem:
    """If a set holds all the numbers below m but not m, then m is the first that it lacks."""
    return prove(
        implies(m >= 0, holds_before(S, m), ~S(m), first_outside(S) == m),
        first_outside.definition,
        holds_before,
    )


@lemma
def flipping_negates_two_literals() -> Theorem:
    """Flipping bit k negates the two literals on variable k, and leaves the others alone."""
    return prove(
        literal(i)(flipped(y, k)) == (literal(i)(y) != (i // 2 == k)),
        literal.definition(x=y),
        literal.definition(x=flipped(y, k)),
        flipped.definition(i=i // 2),
    )


@lemma
def a_literal_is_needed_if_its_flip_is_negative() -> Theorem:
    """Given a positive example, a target conjunction has a literal exactly when that literal holds
    there, and flipping its variable makes the example negative.
    """
    target, neighbour = term(n, S), flipped(y, i // 2)
    one_holds = prove(
        implies(j // 2 == i // 2, literal(i)(y), literal(j)(y), j == i),
        literal.definition(x=y),
        literal.definition(i=j, x=y),
    )
    return prove(
        implies(target(y), within(i, 2 * n), S(i) == (literal(i)(y) & ~target(neighbour))),
        terms_unfold()(x=y),
        terms_unfold()(x=neighbour),
        flipping_negates_two_literals()(i=j, k=i // 2).for_all(j),
        one_holds.for_all(j),
    )


@lemma
def true_replies_give_the_target() -> Theorem:
    """If the first positive example and its n neighbours get the labels of a target conjunction,
    then the literals that hold there and whose flipping makes it negative give the target.
    """
    needed, positive = needed_literals(xs, ys, m, replies), xs(FIRST)
    are_true = for_all(j, within(j, n), replies(j) == c(flipped(positive, j)))
    given = all_of(c == term(n, S), ~ALL_NEGATIVE, c(positive), are_true)
    same = prove(
        implies(given, within(i, 2 * n), needed(i) == S(i)),
        a_literal_is_needed_if_its_flip_is_negative()(y=positive),
        needed_literals.definition,
    )
    unfolded = terms_unfold(), terms_unfold()(S=needed)
    return equal_sets(LEARNED, c, same.for_all(i), *unfolded, given=given)


@lemma
def no_positive_gives_false() -> Theorem:
    """With no positive example, the conjunction that the membership-query learner keeps accepts
    nothing.

    It has both x₁ and ¬x₁.
    """
    return prove(
        implies(n >= 1, ALL_NEGATIVE, ~LEARNED(x)),
        terms_unfold()(S=needed_literals(xs, ys, m, replies)),
        *(each.definition(i=number) for each in (needed_literals, literal) for number in (0, 1)),
    )


@lemma
def needed_literals_copy_bits() -> Theorem:
    """If some example is positive, the conjunction that the membership-query learner keeps accepts
    exactly the points that agree with the first such example on each bit whose flipping got the
    reply 0.
    """
    needed, positive = needed_literals(xs, ys, m, replies), xs(FIRST)
    copies = for_all(j, within(j, n), ~replies(j), (x(j) != 0) == (positive(j) != 0))
    true = 2 * j + choice(positive(j) != 0, 0, 1)
    each_bit = prove(
        implies(LEARNED(x), within(j, n), ~replies(j), (x(j) != 0) == (positive(j) != 0)),
        terms_unfold()(S=needed),
        needed_literals.definition(i=true),
        *(literal.definition(i=true, x=point) for point in (x, positive)),
    )
    each_literal = prove(
        implies(~ALL_NEGATIVE, copies, within(i, 2 * n), needed(i), literal(i)(x)),
        needed_literals.definition,
        *(literal.definition(x=point) for point in (x, positive)),
    )
    return prove(
        implies(~ALL_NEGATIVE, LEARNED(x) == copies),
        each_bit.for_all(j),
        each_literal.for_all(i),
        terms_unfold()(S=needed),
    )
