"""A reduction between learning problems keeps the error, and can simulate the other's oracle."""

from paclearn import clause_elimination, elimination
from paclearn.three_cnf import as_conjunction
from pacproofs.foundations.needs import SIMULATED_ORACLE
from pacproofs.framework.claims import NOTES, checked, proved, require
from pacproofs.framework.lemmas import lemma
from pacproofs.remarks import constructions as built
from pacspec import CNF, Conjunction, Cube, Disjunction, ExampleOracle, FiniteDistribution, error
from pacspec.logic.formulas import for_all, functions, implies, variables
from pacspec.logic.kernel import Theorem, define, extensionality, prove
from pacspec.logic.pac import differ
from pacspec.logic.vocabulary import POINT, A, B, D, T, c, h, x


@proved("reduction-keeps-error", source=f"{NOTES}, §6", needs=SIMULATED_ORACLE)
@lemma
def a_faithful_map_keeps_the_error() -> Theorem:
    """If a map of instances keeps the labels of the hypothesis and of the target, then the error
    under the image of D is the error under D.
    """
    (phi,) = variables("phi", functions(POINT, to=POINT))
    preimage = define("preimage", [phi, T], T(phi(x)), at=[x], written="{0}⁻¹({1})")
    """The preimage of the region T under a map of points."""
    faithful = for_all(x, (A(phi(x)) == h(x)) & (B(phi(x)) == c(x)))
    there, here = preimage(phi, differ(A, B)), differ(h, c)
    return prove(
        implies(faithful, D(there) == D(here)), extensionality(there, here), preimage, differ
    )


@checked("simulated-oracle", "sampled", source=f"{NOTES}, §6", code=[built.simulated_oracle])
def simulated_oracle() -> str:
    """Mapping EX(c, D) through f gives the draws of EX(c′, D′). The positive literals that
    elimination keeps there are the 3-CNF learner's hypothesis, with the same error.
    """
    distribution = FiniteDistribution(dict(zip(Cube(2), ("0.1", "0.2", "0.3", "0.4"), strict=True)))
    mapped, draws = built.clause_distribution(distribution), 4
    clauses = Disjunction.of(1, 2), Disjunction.of(-1, -2), Disjunction.of(1, -2)
    targets = [CNF(chosen) for chosen in built.subsets(clauses)]
    for seed, target in enumerate(targets):
        image = as_conjunction(target, 2)
        plain, real = (
            ExampleOracle(target, distribution, seed=seed),
            ExampleOracle(image, mapped, seed=seed),
        )
        simulated = built.simulated_oracle(ExampleOracle(target, distribution, seed=seed))
        sample = [simulated() for _ in range(draws)]
        require(sample == [real() for _ in range(draws)], f"the oracles differ for {target}")
        fit = elimination.fit(sample)
        assert isinstance(fit, Conjunction)
        there = Conjunction(each for each in fit.literals if each.positive)
        here = clause_elimination.fit(plain() for _ in range(draws))
        require(all(there(built.clause_point(x)) == here(x) for x in Cube(2)), f"{here} differs")
        require(error(there, image, mapped) == error(here, target, distribution), "errors differ")
    return f"{len(targets)} targets at n = 2, {draws} draws each"
