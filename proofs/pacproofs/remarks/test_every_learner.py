"""All the learners at once

Claims about all the shipped learners and bounds at once, and that no definition is vacuous.
"""

import functools
from dataclasses import replace
from fractions import Fraction

from paclearn import PROBLEMS, elimination
from paclearn.proper_dnf import consistent_three_term_dnf
from pacproofs.foundations.learnability import SharperOccam, sample_size
from pacproofs.foundations.learner_proofs import ProvedLearner, learner_is_pac, learner_proofs
from pacproofs.foundations.point_masses import two_point, two_points_make_a_distribution
from pacproofs.foundations.rounding import ROUNDING, rates_are_rounded_up
from pacproofs.foundations.ties import DEFINITION
from pacproofs.framework.claims import NOTES, SLIDES, Claim, checked, proved, require
from pacproofs.framework.discovery import defined_in_topics
from pacproofs.framework.generated import for_generated
from pacproofs.framework.lemmas import together
from pacproofs.framework.theorems import definitions_in
from pacproofs.remarks.rates import rate_is_guaranteed
from pacspec import (
    CONJUNCTIONS,
    SLIDES_1,
    SLIDES_2,
    TAKE_1,
    Bound,
    Concept,
    Conjunction,
    Cube,
    Definition,
    FiniteDistribution,
    Instance,
    Rectangle,
    StreamingLearner,
    is_consistent,
    strategies,
)
from pacspec.bounds import OCCAM
from pacspec.definitions import DEFINITIONS
from pacspec.logic import Theorem, classes, exists, implies, prove
from pacspec.logic.pac import FormalClass, admits, origin
from pacspec.logic.terms import as_term, substitute
from pacspec.logic.vocabulary import D, c, delta, epsilon, n

PROOFS = learner_proofs()


@functools.cache
def _fits(name: str) -> list[tuple[strategies.Case, Concept]]:
    """Generated targets and samples, each with the learner's hypothesis."""
    problem, cases = PROBLEMS[name], list[strategies.Case]()
    samples = strategies.labelled_samples(problem.concepts, max_n=4, max_size=12)
    for_generated(samples, cases.append, most=25)
    return [(case, problem.learner.fit(case.sample, n=case.n)) for case in cases]


def _scope(fits: list[tuple[strategies.Case, Concept]]) -> str:
    return f"{len(fits)} samples, n ≤ {max(case.n for case, _ in fits)}"


@checked(
    "learners-consistent",
    "sampled",
    source=f"{NOTES}, §2, §4 and §6",
    code=[StreamingLearner.fit, consistent_three_term_dnf],
)
def learners_consistent() -> str:
    """The learner of each shipped problem, whole, labels a noiseless sample as its target did. So
    does the search of the proper learner of 3-term DNF.
    """
    fits = [fit for name in PROBLEMS for fit in _fits(name)]
    for case, _ in _fits("3-term-dnf"):
        if (formula := consistent_three_term_dnf(case.sample, case.n)) is None:
            raise AssertionError(f"no 3-term DNF was found for {case}")
        fits.append((case, formula))
    for case, hypothesis in fits:
        require(is_consistent(hypothesis, case.sample), f"{hypothesis} does not fit {case}")
    return _scope(fits)


@checked(
    "learners-one-sided", "sampled", source=f"{NOTES}, §2, §4 and §6", code=[StreamingLearner.fit]
)
def learners_one_sided() -> str:
    """The rectangle, conjunction, 3-CNF and improper 3-term DNF learners never give a false
    positive, anywhere in the instance space. The learner of disjunctions errs on the other side:
    it never gives a false negative.
    """
    fits = [
        fit for name in ("rectangles", "conjunctions", "3-cnf", "3-term-dnf") for fit in _fits(name)
    ]
    for case, hypothesis in fits:
        require(_implies(hypothesis, case.target, case.n), f"{hypothesis} is too wide for {case}")
    duals = _fits("disjunctions")
    for case, hypothesis in duals:
        require(_implies(case.target, hypothesis, case.n), f"{hypothesis} is too narrow for {case}")
    return f"{_scope(fits + duals)}, at every point"


def _implies(inner: Concept, outer: Concept, n: int) -> bool:
    """On the whole cube, or the whole plane: a rectangle holds another if it holds its corners."""
    if isinstance(inner, Rectangle):
        corners = (inner.left, inner.bottom), (inner.right, inner.top)
        return inner.is_empty or all(map(outer, corners))
    return all(outer(point) for point in Cube(n) if inner(point))


@checked(
    "definitions-not-vacuous",
    "witness",
    source=f'{NOTES}, §3, §3.1, §3.2 and §7; {SLIDES}, "Attempt 1" and "Attempt II"',
    code=[Definition.__call__],
)
def definitions_not_vacuous() -> str:
    """Under each definition elimination keeps the guarantee on an instance, and breaks it there
    if it draws only 10 examples.
    """
    distribution = FiniteDistribution({(1, 1): "0.89", (1, 0): "0.11"})
    instance = Instance(CONJUNCTIONS, Conjunction.of(1), distribution, epsilon="0.1", delta="0.01")
    hasty = replace(elimination, sample_size=lambda *_: 10)
    exactly = Fraction(89, 100) ** 10 + Fraction(11, 100) ** 10
    for definition in DEFINITIONS.values():
        good, bad = definition(elimination, instance), definition(hasty, instance)
        require(good.holds is True, f"{definition.name}, elimination: {good}")
        require(
            bad.holds is False and bad.failure_probability == exactly, f"{definition.name}: {bad}"
        )
    return f"{len(DEFINITIONS)} definitions, exact probabilities"


@proved("instances-exist", source=f"{NOTES}, §3")
def instances_exist() -> Theorem:
    """The premises of the formal definition can be met: for each class and each of its n there
    are a target, a distribution, ε and δ.
    """
    quarter = as_term(Fraction(1, 4))
    proofs = {id(proof.concepts): proof for proof in PROOFS.values()}
    formal_classes = (each for each in vars(classes).values() if isinstance(each, FormalClass))
    found = []
    for concepts in formal_classes:
        if concepts is classes.HALFSPACES:
            target, only_n = classes.halfspace(n, origin(), 0), None
        else:
            proof = proofs[id(concepts)]
            target, only_n = proof.example, PROBLEMS[proof.name].concepts.dimension
        sizes = n == only_n if only_n else n >= 1
        instance = substitute(admits(TAKE_1, concepts), {epsilon: quarter, delta: quarter})
        witness = substitute(instance, {c: target, D: two_point(origin(), origin(), 0)})
        space = concepts.space(n)(origin())
        inside = prove(space, *definitions_in(space))
        opaque = definitions_in(target)
        unfolded = (each for each in definitions_in(concepts.members) if each not in opaque)
        member = prove(implies(sizes, concepts.members(n)(target)), *unfolded)
        met = prove(
            implies(sizes, witness),
            two_points_make_a_distribution()(heavy=origin(), light=origin(), p=0),
            two_point,
            inside,
            member,
        )
        found.append(prove(implies(sizes, exists([c, D], instance)), met))
    return together(*found)


def _proved_bounds() -> list[tuple[ProvedLearner, Bound]]:
    """Each shipped bound that carries no caveat, with the proof about its learner."""
    bounds = ((name, bound) for name, problem in PROBLEMS.items() for bound in problem.bounds)
    return [(PROOFS[name], bound) for name, bound in bounds if not bound.caveat]


@proved(
    "bounds-any-parameters",
    source=f'{SLIDES}, "Attempt 2"',
    ties=DEFINITION + ROUNDING,
)
def bounds_any_parameters() -> Theorem:
    """Each shipped bound that carries no caveat is enough for its learner at any ε, δ > 0, and not
    only below ½.
    """
    theorems = []
    for proof, bound in _proved_bounds():
        definition = SLIDES_1 if PROBLEMS[proof.name].concepts.dimension else SLIDES_2
        theorems.append(learner_is_pac(proof, definition, bound))
    return together(*theorems)


@proved(
    "sharper-occam",
    source=f"{NOTES}, §4, §6 and §7, with Occam's razor",
)
def sharper_occam() -> Theorem:
    """For each shipped Occam bound that carries no caveat, any m with (|H| − 1)(1 − ε)^m ≤ δ is
    enough too: the learner's fit of m examples has error at most ε with probability at least 1 − δ.
    """
    occam = ((proof, bound) for proof, bound in _proved_bounds() if bound.formula == OCCAM)
    return together(
        *(proof.about_its_fit(proof.fit_is_accurate(SharperOccam(bound))) for proof, bound in occam)
    )


@proved("error-rate", source=f'{SLIDES}, "Attempt 1"', ties=[rates_are_rounded_up])
def error_rate() -> Theorem:
    """For each shipped bound that carries no caveat, the learner's fit of m examples has error at
    most the bound's rate ε(m, δ), which falls as 1/m, with probability at least 1 − δ.
    """
    return together(*(rate_is_guaranteed(proof, bound) for proof, bound in _proved_bounds()))


def _is_about(claim: Claim, bound: Bound) -> bool:
    """The claim is a theorem about a learner that draws as many examples as the bound says."""
    theorem = claim.establish()
    return isinstance(theorem, Theorem) and sample_size(bound) in definitions_in(theorem.formula)


@checked("bounds-are-backed", "exhaustive")
def bounds_are_backed() -> str:
    """Each shipped bound names a proved claim of its own, which draws that many examples; or else
    it carries a caveat, and names a claim of weaker evidence or a theorem about a general bound.
    """
    known = {claim.id: claim for claim in defined_in_topics(Claim, in_claims=True)}
    bounds = [bound for problem in PROBLEMS.values() for bound in problem.bounds]
    for bound in bounds:
        require(bound.claim in known, f"the bound {bound} names {bound.claim}, which is no claim")
        is_proved = known[bound.claim].evidence == "proved"
        require(
            is_proved or bound.caveat, f"{bound.claim} is not proved, so {bound} needs a caveat"
        )
        if is_proved and bound.caveat:
            require(
                not _is_about(known[bound.claim], bound),
                f"{bound.claim} is proved, yet {bound} has a caveat",
            )
    plain = [bound for bound in bounds if not bound.caveat]
    require(len({bound.claim for bound in plain}) == len(plain), "two bounds name one claim")
    for bound in plain:
        backed = _is_about(known[bound.claim], bound)
        require(backed, f"{bound.claim} is no theorem about the bound {bound}")
    return f"the {len(bounds)} shipped bounds, {len(plain)} of them proved"
