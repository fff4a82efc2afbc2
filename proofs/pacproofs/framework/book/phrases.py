"""The textbook's words for some symbols. Any other is written as its name and its arguments.

A phrase mentions every argument, and its words link to the symbol's definition.
"""

from collections.abc import Callable

from pacproofs.framework.book.names import in_words
from pacproofs.framework.theorems import is_translated
from pacspec.logic import BOOL, Term
from pacspec.logic.origins import ORIGINS
from pacspec.logic.terms import Application, Symbol

Phrase = tuple[str | Term, ...]
"""Words and terms, with a space between each and the next."""


def _listed(*terms: Term) -> Phrase:
    return tuple(piece for each in terms for piece in (",", each))[1:]


def _run(learner: Term, size: Term, told: tuple[Term, ...], *examples: str | Term) -> Phrase:
    returns = "the hypothesis that", learner, "returns on each outcome, when it is told"
    return *returns, *_listed(*told), "and given", size(*told), *examples


PHRASES: dict[str, Callable[..., Phrase]] = {
    "pacspec.logic.axioms.is_distribution": lambda d: (d, "is a distribution"),
    "pacspec.logic.axioms.is_measurable": lambda f: (f, "is measurable"),
    "pacspec.logic.finite_support.has_finite_support": lambda d: (d, "has finite support"),
    "pacspec.logic.pac.is_consistent": lambda h, xs, ys, m: (
        *(h, "is consistent with the first", m, "points of", xs, "and their labels", ys),
    ),
    "pacspec.logic.pac.run": lambda learner, size, *rest: _run(
        learner, size, rest[:-1], "examples labelled by", rest[-1]
    ),
    "pacspec.logic.labelled.run_on_examples": lambda learner, size, *told: _run(
        learner, size, told, "drawn examples"
    ),
    "pacspec.logic.shattering.shatters": lambda concepts, xs, m: (
        *(concepts, "shatters the first", m, "points of", xs),
    ),
    "pacspec.logic.shattering.lie_in": lambda xs, m, region: (
        *("the first", m, "points of", xs, "lie in", region),
    ),
    "pacspec.logic.shattering.labellings_at_most": lambda concepts, xs, m, most: (
        *(concepts, "gives the first", m, "points of", xs, "at most", most, "labellings"),
    ),
    "pacproofs.foundations.learnability.fitted": lambda fit, n, c, m: (
        *("the hypothesis that", fit, "returns on each outcome, when it is told", n),
        *("and given", m, "examples labelled by", c),
    ),
    "pacproofs.foundations.occam.always_fits": lambda output, concepts, c, m: (
        *("on every outcome,", output, "lies in", concepts),
        *("and is consistent with the", m, "examples labelled by", c),
    ),
}
"""By the module that makes the symbol, and its name there."""


def phrase_of(term: Term) -> Phrase | None:
    """The words for a call of a symbol, if it has any."""
    if not isinstance(term, Application) or not isinstance(symbol := term.head, Symbol):
        return None
    if says_that_code_returns(symbol):
        code = in_words(symbol.name.removesuffix("returns")) or "the code"
        words = f"{code} ends without an exception"
        return (f"{words} on", *_listed(*term.arguments)) if term.arguments else (words,)
    module = ORIGINS[symbol].module if symbol in ORIGINS else ""
    phrase = PHRASES.get(f"{module}.{symbol.name}")
    return phrase(*term.arguments) if phrase else None


def says_that_code_returns(symbol: Symbol) -> bool:
    """The proofs call the safety of some translated code `NAME_returns`."""
    is_named_so = symbol.name.rpartition("_")[2] == "returns"
    return is_named_so and symbol.result == BOOL and is_translated(symbol)
