"""A definition and a lemma of your own, each with the sentence that the proof book prints."""

from pacproofs import lemma, proved
from pacspec.logic import define_by_recursion, induct, prove
from pacspec.logic.vocabulary import m

pairs = define_by_recursion("pairs", [], m, base=0, step=lambda previous: previous() + m)
"""The number of pairs that can be chosen from m examples."""


@lemma
def pairs_have_a_formula():
    """There are m(m − 1)/2 pairs among m examples.

    By induction: a new example makes a pair with each earlier one.
    """
    return induct(m, 2 * pairs(m) == m * (m - 1), pairs.definition)


@proved("pairs-of-ten")
def pairs_of_ten():
    """Ten examples make 45 pairs."""
    return prove(pairs(10) == 45, pairs_have_a_formula()(m=10))
