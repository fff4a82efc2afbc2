"""The least-number principle, from induction."""

from pacproofs.framework.lemmas import lemma
from pacspec.logic import Theorem, exists, for_all, induct, within
from pacspec.logic.vocabulary import S, i, j, k


@lemma
def some_member_is_least() -> Theorem:
    """A set of natural numbers that has a member below k has a least member."""
    least = exists(j, within(j, k), S(j), for_all(i, within(i, j), ~S(i)))
    return induct(k, for_all(j, within(j, k), ~S(j)) | least)
