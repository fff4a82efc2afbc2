"""Checking one claim, and what the ledger then says of it."""

import functools
import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pacproofs.framework.claims import Claim, Finding, Tie
from pacproofs.framework.theorems import (
    assumptions_of,
    check_not_vacuous,
    code_in,
    definitions_in,
    obligations_of,
    scope_of,
)
from pacspec.logic import Defined, ProofError, Theorem, show


def establish(
    claim: Claim, *, export: Path | None, second_solver: bool, with_formulas: bool = True
) -> dict[str, Any]:
    """The ledger's fields for a claim that holds. Raises for one that does not.

    The table of claims shows no formulas, so it can do without the work of writing them.
    """
    result = claim.establish()
    if claim.evidence != "proved":
        finding = Finding(result, {}) if isinstance(result, str) else result
        if not isinstance(finding, Finding) or not finding.scope:
            raise TypeError(f"{claim.id} must return the scope of its check, as text")
        fields = {**finding.details, "scope": finding.scope}
    elif isinstance(result, Theorem):
        fields = _of_theorem(result, export, second_solver)
        fields["scope"] += _limits(claim, result)
        fields |= _formulas_of(result) if with_formulas else {}
    else:
        raise ProofError(f"{claim.id} is called proved, but gave no theorem of the kernel")
    for tie in claim.ties:
        try:
            tie.check()
        except AssertionError as failure:
            raise AssertionError(f"the tie to {', '.join(tie.code)} failed: {failure}") from failure
    tested = sorted({name for tie in claim.ties for name in tie.code})
    return {**fields, "evidence": claim.evidence, "tested_code": tested, "holds": True}


def limits_of(claim: Claim, theorem: Theorem) -> dict[str, list[str]]:
    """What a proved claim leaves to tests, and what it takes on trust."""
    tested = dict.fromkeys(each.words or _code_of(each) for each in claim.ties)
    assumed = [each for each in assumptions_of(theorem) if each not in tested]
    return {"only tested": list(tested), "assuming": assumed}


def _limits(claim: Claim, theorem: Theorem) -> str:
    """The end of a proved claim's scope."""
    lists = limits_of(claim, theorem)
    return "".join(f"; {title}: {', '.join(each)}" for title, each in lists.items() if each)


def _code_of(tie: Tie) -> str:
    names = dict.fromkeys(each.rpartition(".")[2] for each in tie.code if "<" not in each)
    return f"its code ({', '.join(names)})" if names else "its code"


def _of_theorem(theorem: Theorem, export: Path | None, second_solver: bool) -> dict[str, Any]:
    check_not_vacuous(theorem)
    obligations = {_file_name(text): text for text in obligations_of(theorem)}
    if export is not None:
        for name, text in obligations.items():
            (export / name).write_text(text, encoding="utf-8")
    if second_solver:
        require_second_opinion(obligations.values())
    return {
        "scope": scope_of(theorem),
        "axioms": sorted(theorem.axioms),
        "code": code_in(theorem),
        "obligations": sorted(obligations),
        "solvers": ["z3", "cvc5"] if second_solver else ["z3"],
    }


def _formulas_of(theorem: Theorem) -> dict[str, Any]:
    definitions = definitions_in(theorem.formula)
    return {"statement": show(theorem.formula), "definitions": list(map(_shown, definitions))}


@functools.cache
def _shown(symbol: Defined) -> str:
    return show(symbol.definition.formula)


def require_second_opinion(obligations: Iterable[str]) -> None:
    """Raise `ProofError` unless cvc5 confirms each of these scripts."""
    from pacproofs.framework.second_solver import second_opinion

    for text in obligations:
        if (answer := second_opinion(text)) != "unsat":
            name = _file_name(text)
            raise ProofError(f"cvc5 answers {answer} to the obligation {name}; see --export")


@functools.cache
def _file_name(text: str) -> str:
    """An obligation's file is named by its hash, so that claims which share it share one file."""
    return hashlib.sha256(text.encode()).hexdigest()[:16] + ".smt2"
