"""What is assumed and what is proved cannot change unnoticed.

After a deliberate change, run `python tests/pacproofs/test_pinned_statements.py` and read the diff.
"""

from pathlib import Path

import pytest
from reading_back import expanded, normal_form

from paclearn import PROBLEMS
from pacproofs.boolean.small_classes import MONOTONE, SINGLETONS
from pacproofs.foundations.learner_proofs import learner_proofs
from pacproofs.framework.book.names import is_working
from pacproofs.framework.book.phrases import PHRASES, phrase_of
from pacproofs.framework.book.statements import closed_statement, open_statement
from pacproofs.framework.claims import Claim
from pacproofs.framework.discovery import defined_in_topics
from pacproofs.framework.lemmas import LEMMAS
from pacproofs.framework.theorems import definitions_in, operands, steps_of, symbols_behind
from pacproofs.geometry.thresholds import THRESHOLDS
from pacspec import FINAL, TAKE_1, TAKE_2
from pacspec.logic import Defined, Theorem, Variable, axioms, classes, for_all, pac, show
from pacspec.logic.expressions import sample_size
from pacspec.logic.notation import symbols_in
from pacspec.logic.origins import ORIGINS
from pacspec.logic.smtlib import script
from pacspec.logic.terms import Application, free_variables

pytestmark = pytest.mark.slow

PINNED = Path(__file__).with_name("statements.txt")

AXIOMS = [value for value in vars(axioms).values() if isinstance(value, Theorem)]
CLAIMS = defined_in_topics(Claim, in_claims=True)
PROVED = {claim.id: claim for claim in CLAIMS if claim.evidence == "proved"}

# For each problem: the definition, the name of the learner's code, the class, and any other H.
LEARNABILITY = {
    "rectangles": (TAKE_1, "tightest_fit", classes.RECTANGLES, None),
    "intervals": (TAKE_1, "tightest_interval", classes.INTERVALS, None),
    "boxes": (TAKE_1, "tightest_box", classes.BOXES, None),
    "circles": (TAKE_1, "tightest_circle", classes.CIRCLES, None),
    "conjunctions": (TAKE_2, "elimination", classes.CONJUNCTIONS, None),
    "disjunctions": (TAKE_2, "dual_elimination", classes.DISJUNCTIONS, None),
    "decision-lists": (TAKE_2, "greedy_list", classes.DECISION_LISTS, None),
    "3-cnf": (TAKE_2, "clause_elimination", classes.THREE_CNF, None),
    "3-term-dnf": (FINAL, "clause_elimination", classes.THREE_TERM_DNF, classes.THREE_CNF.members),
    "thresholds": (TAKE_1, "least_positive", THRESHOLDS.formal, None),
    "singletons": (TAKE_2, "last_positive", SINGLETONS.formal, None),
    "monotone-conjunctions": (TAKE_2, "monotone_elimination", MONOTONE.formal, None),
}


def written_by_hand(formula):
    """The definitions behind a formula, down to those that are translations of code.

    A harmless edit of the code changes those, and changes nothing that is claimed.
    """
    found = dict.fromkeys(symbols_in(formula))
    for symbol in (waiting := list(found)):
        if isinstance(symbol, Defined) and not symbol.code:
            yield symbol
            fresh = [each for each in symbols_in(symbol.definition.formula) if each not in found]
            found |= dict.fromkeys(fresh)
            waiting += fresh


def statements():
    """The axioms, the proved claims, and then each definition that they unfold to, once."""
    labels = {}

    def label(symbol):
        """Two definitions may share a name, as the bounds do. The later ones are numbered."""
        key = symbol.name, show(symbol.definition.formula)
        if key not in labels:
            namesakes = sum(name == symbol.name for name, _ in labels)
            labels[key] = f"{symbol.name}#{namesakes + 1}" if namesakes else symbol.name
        return labels[key]

    def block(title, theorem):
        used = sorted({label(symbol) for symbol in written_by_hand(theorem.formula)})
        return (
            f"{title}\n  {show(theorem.formula)}\n"
            f"  axioms: {', '.join(sorted(theorem.axioms)) or 'none'}\n"
            f"  definitions: {', '.join(used) or 'none'}\n"
        )

    blocks = [block(f"axiom {min(axiom.axioms)}", axiom) for axiom in AXIOMS]
    blocks += [block(f"claim {name}", PROVED[name].establish()) for name in sorted(PROVED)]
    blocks += sorted(f"definition {name}\n  {text}\n" for (_, text), name in labels.items())
    return "\n".join(blocks)


def test_the_statements_are_the_pinned_ones():
    assert statements() == PINNED.read_text(encoding="utf-8"), (
        "if this change is meant, run `python tests/pacproofs/test_pinned_statements.py`"
    )


def test_the_book_displays_the_very_formula_of_each_theorem_lemma_and_definition():
    theorems = [claim.establish() for claim in PROVED.values()]
    lemmas = {step for each in theorems for step in steps_of(each) if step in LEMMAS}
    formulas = [each.formula for each in (*theorems, *lemmas, *AXIOMS)]
    for part in (part for each in formulas for part in operands(each, "and")):
        closed = for_all(list(free), part) if (free := free_variables(part)) else part
        assert normal_form(expanded(closed_statement(part))) == normal_form(closed), show(part)
    symbols = symbols_behind(*formulas)
    for symbol in (each for each in symbols if isinstance(each, Defined) and not is_working(each)):
        formula = symbol.definition.formula
        assert normal_form(expanded(open_statement(formula, [symbol]))) == normal_form(formula)
    assert set(PHRASES) <= {f"{ORIGINS[each].module}.{each.name}" for each in symbols}
    for symbol in symbols:
        call = symbol(*(Variable(f"v{place}", sort) for place, sort in enumerate(symbol.arguments)))
        if phrase := phrase_of(call):
            said = {x for each in phrase if not isinstance(each, str) for x in free_variables(each)}
            assert said == set(call.arguments), symbol.name


def test_every_axiom_in_use_is_pinned():
    used = {name for claim in PROVED.values() for name in claim.establish().axioms}
    assert sorted(used) == sorted(name for axiom in AXIOMS for name in axiom.axioms)


@pytest.mark.parametrize(
    ("problem", "bound"),
    [
        pytest.param(name, bound, id=f"{name}:{bound.claim}")
        for name, problem in PROBLEMS.items()
        for bound in problem.bounds
        if not bound.caveat
    ],
)
def test_each_learnability_claim_is_an_instance_of_the_definition(problem, bound):
    definition, code, concepts, hypotheses = LEARNABILITY[problem]
    learner = learner_proofs()[problem].drawing(bound).formal
    assert show(learner.function) == code
    assert learner.sample_size.head is sample_size(bound)
    expected = pac.is_pac_learner(definition, learner, concepts, hypotheses)
    claimed = PROVED[bound.claim].establish().formula
    while isinstance(claimed, Application) and claimed.head == "and":
        claimed = claimed.arguments[0]  # A claim goes on to say that the code returns.
    assert script([claimed]) == script([expected])
    # The text gives only the symbols' names, which several bounds share.
    assert definitions_in(claimed) == definitions_in(expected)


if __name__ == "__main__":
    PINNED.write_text(statements(), encoding="utf-8")
