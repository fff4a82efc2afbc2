"""Theorems 4 and 6: the shipped learners of conjunctions, disjunctions, 3-CNF and 3-term DNF."""

from pacproofs.boolean import conjunctions, disjunctions, reduction, three_cnf, three_term_dnf
from pacproofs.boolean.conjunctions import ELIMINATION
from pacproofs.boolean.conversion import conversion_is_equivalent
from pacproofs.boolean.eliminators import always_consistent, never_a_false_positive
from pacproofs.boolean.python_formulas import a_dnf_is_its_terms
from pacproofs.foundations.needs import CONJUNCTIONS_SIZE, EFFICIENCY, EXP_STEP, SIMULATED_ORACLE
from pacproofs.foundations.remarks import sample_size_is_polynomial
from pacproofs.foundations.rounding import ROUNDING
from pacproofs.foundations.ties import DEFINITION
from pacproofs.framework.claims import NOTES, SLIDES, proved
from pacproofs.framework.lemmas import together
from pacspec import FINAL, SLIDES_2, TAKE_2
from pacspec.logic import Theorem


@proved(
    "conjunctions-no-false-positives",
    source=f'{NOTES}, §4; {SLIDES}, "Proof of learnability of CONJUNCTIONS"',
)
def conjunctions_no_false_positives() -> Theorem:
    """The target's literals are never dropped, so the hypothesis implies the target."""
    return conjunctions.PROOF.about_its_fit(never_a_false_positive(ELIMINATION))


@proved("conjunctions-consistent", source=f"{NOTES}, §4")
def conjunctions_consistent() -> Theorem:
    """Elimination labels its sample as the target did."""
    return conjunctions.PROOF.about_its_fit(always_consistent(ELIMINATION))


@proved("conjunctions-most-specific", source=f'{SLIDES}, "Proof of learnability of CONJUNCTIONS"')
def conjunctions_most_specific() -> Theorem:
    """Elimination accepts the positives, and implies every other conjunction that does."""
    return conjunctions.PROOF.about_its_fit(conjunctions.elimination_is_most_specific())


@proved(
    "conjunctions-pac",
    source=f"{NOTES}, Theorem 4 (learnability)",
    ties=DEFINITION + ROUNDING,
    needs=EFFICIENCY | CONJUNCTIONS_SIZE | EXP_STEP,
)
def conjunctions_pac() -> Theorem:
    """Elimination on (2n/ε) ln(2n/δ) examples is a PAC (Take II) learner of conjunctions."""
    return conjunctions.PROOF.is_pac(TAKE_2, "conjunctions-pac")


@proved(
    "conjunctions-occam",
    source=f"{NOTES}, §4, with Occam's razor",
    ties=DEFINITION + ROUNDING,
)
def conjunctions_occam() -> Theorem:
    """Elimination is a PAC (Take II) learner on Occam's bound, with |H| = 3ⁿ + 1. At n = 10,
    ε = 0.1 and δ = 0.05 that is 140 examples, where the textbook takes 1,199.
    """
    theorem = conjunctions.PROOF.is_pac(TAKE_2, "conjunctions-occam")
    return together(theorem, conjunctions.occam_needs_fewer_examples())


@proved(
    "disjunctions-pac",
    source=f'{NOTES}, §4, by duality; {SLIDES}, "Binary classification Setting"',
    ties=DEFINITION + ROUNDING,
)
def disjunctions_pac() -> Theorem:
    """Elimination on (2n/ε) ln(2n/δ) examples with flipped labels, its result negated, is a PAC
    (Take II) learner of disjunctions.
    """
    return disjunctions.PROOF.is_pac(TAKE_2, "disjunctions-pac")


@proved(
    "disjunctions-occam",
    source=f"{NOTES}, §4, by duality, with Occam's razor",
    ties=DEFINITION + ROUNDING,
)
def disjunctions_occam() -> Theorem:
    """The learner of disjunctions is PAC (Take II) on Occam's bound, with |H| = 3ⁿ + 1."""
    return disjunctions.PROOF.is_pac(TAKE_2, "disjunctions-occam")


@proved("distributive-law", source=f"{NOTES}, §6")
def distributive_law() -> Theorem:
    """Or distributes over and."""
    return three_term_dnf.or_distributes_over_and()


@proved(
    "dnf-to-cnf",
    source=f"{NOTES}, §6, equation (1)",
    needs={
        "3dnf-size": "The 3-CNF of a 3-term DNF has at most (2n)³ clauses.",
        "cnf-not-dnf": "The converse is false, so 3-CNF is the larger class.",
    },
)
def dnf_to_cnf() -> Theorem:
    """A DNF of k terms equals its conversion, whose clauses have at most k literals. The terms may
    have any length, and may be empty.
    """
    return together(conversion_is_equivalent(), a_dnf_is_its_terms())


@proved("3cnf-reduction", source=f"{NOTES}, §6", needs=SIMULATED_ORACLE)
def three_cnf_reduction() -> Theorem:
    """f is one-one, and g(c)(f(x)) = c(x) for each 3-CNF c, short and empty clauses included."""
    return together(
        reduction.f_lists_the_clauses(), reduction.f_is_one_one(), reduction.g_keeps_the_labels()
    )


@proved(
    "3cnf-pac",
    source=f"{NOTES}, Theorem 6 (learnability)",
    ties=DEFINITION + ROUNDING,
    needs=EFFICIENCY | EXP_STEP | SIMULATED_ORACLE,
)
def three_cnf_pac() -> Theorem:
    """Elimination among the k = (2n)³ clauses is a PAC (Take II) learner of 3-CNF."""
    return three_cnf.PROOF.is_pac(TAKE_2, "3cnf-pac")


@proved("3cnf-occam", source=f"{NOTES}, §6, with Occam's razor", ties=DEFINITION + ROUNDING)
def three_cnf_occam() -> Theorem:
    """The learner of 3-CNF is PAC (Take II) on Occam's bound, with |H| ≤ 2^((2n)³)."""
    return three_cnf.PROOF.is_pac(TAKE_2, "3cnf-occam")


@proved(
    "3dnf-improper-pac",
    source=f"{NOTES}, §7",
    ties=DEFINITION + ROUNDING,
    needs={
        **EFFICIENCY,
        **EXP_STEP,
        "polynomially-evaluatable": "A 3-CNF is evaluated in polynomial time, as Definition 8 "
        "demands of an efficient learner.",
        "3dnf-size": "The blow-up is polynomial: a 3-term DNF has an equal 3-CNF of "
        "at most (2n)³ clauses.",
    },
)
def three_term_dnf_pac() -> Theorem:
    """The learner of 3-CNF is a PAC learner of 3-term DNF, using 3-CNF."""
    return three_term_dnf.PROOF.is_pac(FINAL, "3dnf-improper-pac")


@proved(
    "3dnf-improper-occam",
    source=f"{NOTES}, §7, with Occam's razor",
    ties=DEFINITION + ROUNDING,
)
def three_term_dnf_occam() -> Theorem:
    """The learner of 3-CNF learns 3-term DNF, using 3-CNF, on Occam's bound for 3-CNF."""
    return three_term_dnf.PROOF.is_pac(FINAL, "3dnf-improper-occam")


@proved(
    "slides-conjunctions-pac",
    source=f'{SLIDES}, "Attempt II", "Learning CONJUNCTIONS" and '
    '"Proof of learnability of CONJUNCTIONS"',
    ties=DEFINITION + ROUNDING,
    needs=EFFICIENCY | CONJUNCTIONS_SIZE | EXP_STEP,
)
def slides_conjunctions_pac() -> Theorem:
    """Elimination meets Attempt II with H = C: any ε, δ > 0, and polynomially many examples."""
    theorem = conjunctions.PROOF.is_pac(SLIDES_2, "conjunctions-pac")
    return together(
        theorem, sample_size_is_polynomial(conjunctions.PROOF.bound("conjunctions-pac"))
    )
