"""A lemma is a function that returns a theorem. It is proved once, when first needed."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, ParamSpec
from weakref import WeakKeyDictionary

from pacproofs.framework.countermodels import model_of, unexplained
from pacspec.logic.formulas import all_of, implies
from pacspec.logic.kernel import Defined, NotProvedError, ProofError, Theorem, extensionality, prove
from pacspec.logic.notation import show
from pacspec.logic.origins import Origin
from pacspec.logic.terms import Term
from pacspec.logic.vocabulary import i, omega, x

Arguments = ParamSpec("Arguments")

_IS_A_MODEL = """  The model satisfies only the facts that this step cites, so it may show
  that one is missing, and not that the goal is false."""
_IS_A_CANDIDATE = "  This is only Z3's candidate, which may break a fact that has a quantifier."


_NOWHERE = Origin("", "", 0)


class LemmaError(ProofError):
    """A step of a named lemma failed. Whatever rests on that lemma fails with the same error."""


@dataclass(frozen=True)
class Lemma:
    """What a theorem is called, and what it says in words."""

    name: str
    summary: str
    origin: Origin = _NOWHERE
    call: functools.partial[Theorem] | None = field(default=None, compare=False, repr=False)
    """The function with its arguments, which fill the summary's «fields» in the book."""


LEMMAS: WeakKeyDictionary[Theorem, Lemma] = WeakKeyDictionary()


def lemma(proof: Callable[Arguments, Theorem]) -> Callable[Arguments, Theorem]:
    """Remember the result, and put the lemma's name and goal on a failure."""

    @functools.cache
    def attempt(*args: Any, **kwargs: Any) -> Theorem | LemmaError:
        name = proof.__name__ + (f"({', '.join(map(_name, args))})" if args else "")
        try:
            theorem = proof(*args, **kwargs)
        except LemmaError as earlier:
            return earlier
        except ProofError as failure:
            return LemmaError(f"lemma {name} failed: {explain(failure)}")
        if not isinstance(theorem, Theorem):
            kind = type(theorem).__name__
            return LemmaError(f"lemma {name} returned a {kind}: return what prove or induct gives")
        code = getattr(inspect.unwrap(proof), "__code__", None)
        origin = (
            Origin(proof.__module__, code.co_filename, code.co_firstlineno) if code else _NOWHERE
        )
        call = functools.partial(proof, *args, **kwargs)
        LEMMAS.setdefault(theorem, Lemma(name, inspect.getdoc(proof) or "", origin, call))
        return theorem

    @functools.wraps(proof)
    def result(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Theorem:
        outcome = attempt(*args, **kwargs)  # type: ignore[arg-type]
        if isinstance(outcome, LemmaError):
            raise outcome.with_traceback(None)
        return outcome

    return result


def together(*theorems: Theorem) -> Theorem:
    """The conjunction of some theorems."""
    return prove(all_of(*(theorem.formula for theorem in theorems)), *theorems)


def equal_sets(
    one: Term, other: Term, *facts: Theorem | Defined, given: Term | None = None
) -> Theorem:
    """Prove that two sets are equal, from facts about one arbitrary element x, ω or i."""
    (element,) = (each for each in (x, omega, i) if one.sort.arguments == (each.sort,))
    agree, same = one(element) == other(element), one == other
    if given is not None:
        agree, same = implies(given, agree), implies(given, same)
    return prove(same, prove(agree, *facts).for_all(element), extensionality(one, other))


def explain(failure: ProofError) -> str:
    """The cause, with the goal and the solver's model where there are any."""
    if not isinstance(failure, NotProvedError):
        return str(failure)
    lines = [str(failure), f"  goal   {show(failure.goal)}"]
    model = model_of(failure.goal, failure.facts) or failure.model
    if model is not None:
        lines.append("  model  " + " ".join(model.split()))
        lines.append(_IS_A_CANDIDATE if failure.model is None else _IS_A_MODEL)
    if names := unexplained(failure.goal, failure.facts):
        lines.append(f"  No cited fact mentions {', '.join(names)}. Cite a definition or a lemma.")
    return "\n".join(lines)


def _name(argument: object) -> str:
    return str(getattr(argument, "name", argument))
