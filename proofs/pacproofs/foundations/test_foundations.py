"""The mathematics that the learnability theorems share."""

import sympy

from pacproofs.foundations import measure, occam, remarks, sample_bounds, sampling
from pacproofs.foundations.needs import EXP_STEP
from pacproofs.foundations.ties import DEFINITION
from pacproofs.framework.claims import NOTES, SLIDES, checked, proved, require
from pacproofs.framework.finite_models import FiniteModel
from pacproofs.framework.lemmas import together
from pacspec import Bound, occam_bound, textbook_bound
from pacspec.bounds import DELTA, EPSILON, K, M, N
from pacspec.logic import Term, Theorem, axioms, show
from pacspec.logic.terms import Application
from pacspec.logic.vocabulary import a, b


def _sides_in_sympy(formula: Term, **assumptions: bool) -> tuple[sympy.Expr, sympy.Expr]:
    """The two sides of an axiom's own relation, with the real exp and ln."""
    assert isinstance(formula, Application)
    model = FiniteModel(meanings={axioms.exp: sympy.exp, axioms.ln: sympy.log})
    letters = {each: sympy.Symbol(each.name, **assumptions) for each in (a, b)}
    left, right = (model.value(side, letters) for side in formula.arguments)
    return left, right


@checked("exp-inequality", "symbolic", source=f"{NOTES}, §2")
def exp_inequality() -> str:
    """1 − x ≤ e^(−x), an axiom of the kernel: the gap is convex, and both it and its slope vanish
    at 0.
    """
    formula, x = axioms.EXP_ABOVE_TANGENT(a=-a).formula, sympy.Symbol("a", real=True)
    require(show(formula) == "1 + −a ≤ exp(−a)", f"the axiom now says {show(formula)}")
    smaller, larger = _sides_in_sympy(formula, real=True)
    gap = larger - smaller
    require(gap.diff(x, 2).is_positive, "the gap is not convex")
    require(gap.subs(x, 0) == gap.diff(x).subs(x, 0) == 0, "its minimum is not 0")
    return "all real x"


@checked("exp-identities", "symbolic")
def exp_identities() -> str:
    """The kernel's other axioms of exp: exp(a + b) = exp(a)·exp(b), and exp(ln a) = a for a > 0."""
    of_ln = axioms.EXP_OF_LN.formula
    assert isinstance(of_ln, Application)
    condition, equation = of_ln.arguments
    require(show(condition) == "a > 0", f"the axiom's condition is now {show(condition)}")
    for left, right in (
        _sides_in_sympy(axioms.EXP_OF_SUM.formula, real=True),
        _sides_in_sympy(equation, positive=True),
    ):
        require(sympy.expand(left - right) == 0, f"{left} is not {right}")
    return "all real a, b"


@proved("union-bound", source=f"{NOTES}, §2")
def union_bound() -> Theorem:
    """The probability of a union of any number of events is at most the sum of theirs."""
    return measure.union_bound(measure.CHANCE)


@proved(
    "miss-probability", source=f'{NOTES}, §2; {SLIDES}, "Proof of learnability of CONJUNCTIONS"'
)
def miss_probability() -> Theorem:
    """m independent draws all miss T with probability (1 − D(T))^m."""
    return sampling.miss_probability()


@proved(
    "sample-bound",
    source=f'{NOTES}, §2 and §4; {SLIDES}, "Proof of learnability of CONJUNCTIONS"',
    needs=EXP_STEP,
)
def sample_bound() -> Theorem:
    """For 0 < ε ≤ K, m ≥ (K/ε) ln(K/δ) gives K(1 − ε/K)^m ≤ δ."""
    return sample_bounds.textbook_bound_is_enough()


@checked("sample-bound-solved", "symbolic", source=f'{SLIDES}, "Attempt 1"', code=[Bound])
def sample_bound_solved() -> str:
    """Solving k·e^(−mε/k) = δ for m and for ε gives the textbook's bound and rate; and
    k·e^(−mε) = δ gives Occam's.
    """
    m, epsilon = sympy.symbols("m epsilon", real=True)
    for bound, share in ((textbook_bound(N, claim=""), K), (occam_bound(N), 1)):
        equation = sympy.Eq(K * sympy.exp(-M * EPSILON / share), DELTA)
        for known, unknown, used in ((M, m, bound.formula), (EPSILON, epsilon, bound.rate_formula)):
            (solution,) = sympy.solve(equation.subs(known, unknown), unknown, simplify=False)
            difference = sympy.expand(sympy.expand_log(solution - used))
            require(difference == 0, f"solving gives {solution}, and the code uses {used}")
    return "all k, m, ε, δ"


@proved(
    "occam",
    source=f'Mitchell, Machine Learning, chapter 7; {SLIDES}, "Understanding the definition"',
)
def occams_razor() -> Theorem:
    """A consistent learner over at most K hypotheses, the target among them, is PAC once
    (K − 1)(1 − ε)^m ≤ δ, and so at (ln K + ln(1/δ))/ε examples.
    """
    return together(occam.few_rivals_suffice(), occam.occam_bound_suffices())


@proved("take-2-implies-final", source=f'{NOTES}, §7; {SLIDES}, "Attempt 1"', ties=DEFINITION)
def take_2_implies_final() -> Theorem:
    """A proper learner is a learner, using any H that holds C."""
    return remarks.proper_learners_are_learners()


@proved("pac-monotone", source=f"{NOTES}, §3.1")
def pac_monotone() -> Theorem:
    """With the learner's inputs fixed, a guarantee for ε and δ is one for any larger ε and δ."""
    return remarks.guarantees_are_monotone()


@proved("bound-polynomial", source=f"{NOTES}, §3.1")
def bound_polynomial() -> Theorem:
    """The textbook's bound, rounded up, is at most K²/(εδ) + 1."""
    return remarks.textbook_bound_is_polynomial()


@proved("halving-epsilon", source=f"{NOTES}, §2")
def halving_epsilon() -> Theorem:
    """Halving ε at most doubles the textbook's bound, and Occam's, after rounding up."""
    return remarks.halving_epsilon_at_most_doubles()
