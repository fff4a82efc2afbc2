"""What a term, as a set of literals, accepts."""

from pacproofs.framework.lemmas import lemma
from pacspec.logic import Theorem, for_all, prove, within
from pacspec.logic.classes import literal, literals, meet, term
from pacspec.logic.vocabulary import S, i, k, n, x


@lemma
def terms_unfold() -> Theorem:
    """A conjunction of literals accepts a point exactly when each of its literals does."""
    return prove(
        term(n, S)(x) == for_all(k, within(k, 2 * n), S(k), literal(k)(x)),
        term.definition,
        meet.definition(features=literals(), k=2 * n),
        literals.definition.for_all(i),
    )
