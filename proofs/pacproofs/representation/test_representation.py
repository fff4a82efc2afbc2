"""Representation schemes and size(c), and the size of parity as a DNF and as a circuit."""

import itertools
from collections.abc import Iterable, Sequence

from pacproofs.boolean.python_formulas import a_dnf_is_its_terms
from pacproofs.framework.claims import NOTES, SLIDES, checked, proved, require
from pacproofs.framework.lemmas import together
from pacproofs.representation import strings
from pacproofs.representation.parity_circuit import parity_has_a_small_circuit
from pacproofs.representation.parity_dnf import parity_counts_the_ones, parity_needs_many_terms
from pacproofs.representation.strings import Written, ones_of, shortest
from pacspec import (
    CONJUNCTIONS,
    SCHEMES,
    THREE_CNF,
    THREE_TERM_DNF,
    Concept,
    ConceptClass,
    Cube,
    Formula,
    Point,
    Scheme,
)
from pacspec.logic import Theorem


def agree_on_minima(
    name: str, unit: str, n: int, listed: Iterable[Written], points: Sequence[Point] = ()
) -> int:
    """Hold the scheme to the smallest listed string of each function, and count the functions."""
    scheme, points, best = SCHEMES[name], points or list(Cube(n)), shortest(listed)
    for text, size, ones in best.values():
        concept = scheme.read(text)
        require(ones_of(concept, points) == ones, f"{name} misreads {text}")
        found = scheme.minimise(concept, n, measure=unit)
        require(
            found.exact and found.size == size, f"{name}: {text} has {size} {unit}, not {found}"
        )
        require(scheme.size(found.representation, measure=unit) == size, f"{name}: {found}")
        again = scheme.read(found.representation)
        require(ones_of(again, points) == ones, f"{name}: {found} is not {text}")
    return len(best)


@checked(
    "size-is-minimum",
    "exhaustive",
    source=f'{NOTES}, §3.2; {SLIDES}, "Attempt 2"',
    code=[Scheme.minimise],
)
def size_is_minimum() -> str:
    """In each scheme, size(c) is the least size of a string that represents c, and the string
    that comes with it represents c and has that size. The strings are listed independently.
    """
    counts, sizes = [], []
    for name, unit, n, listed in (
        ("truth-table", "entries", 3, strings.truth_tables(3)),
        ("dnf", "terms", 3, strings.normal_forms(3, dnf=True, cost=lambda width: 1)),
        ("dnf", "literals", 2, strings.normal_forms(2, dnf=True, cost=lambda width: width)),
        ("cnf", "clauses", 2, strings.normal_forms(2, dnf=False, cost=lambda width: 1)),
        ("cnf", "literals", 2, strings.normal_forms(2, dnf=False, cost=lambda width: width)),
        ("decision-tree", "leaves", 3, strings.decision_trees(3, in_depth=False)),
        ("decision-tree", "depth", 2, strings.decision_trees(2, in_depth=True)),
        ("circuit", "gates", 2, strings.circuits(2, most=4)),
        ("threshold-network", "gates", 2, strings.threshold_networks(2, heaviest=2)),
    ):
        require(agree_on_minima(name, unit, n, listed) == 2**2**n, f"{name} misses a function")
        counts.append(f"{name} in {unit}, n = {n}")
        sizes.append(n)
    shapes = [
        f"{agree_on_minima(name, 'numbers', 2, listed, strings.PROBES)} {name}"
        for name, listed in (("rectangles", strings.rectangles()), ("polygons", strings.polygons()))
    ]
    return (
        f"all functions at n = {min(sizes)} or {max(sizes)}, and shapes on a grid. "
        f"Functions: {'; '.join(counts)} (against weights from −2 to 2). "
        f"Shapes: {' and '.join(shapes)} with corners among {len(strings.GRID)} grid points"
    )


def _encoded(name: str, concepts: ConceptClass, terms: int, n: int) -> list[Concept]:
    """Check every string of 2n bits for each term, and return the formulas that they stand for."""
    scheme, most = SCHEMES[name], 2 * n * terms
    listed = list(strings.term_bits(n, terms))
    formulas: dict[Concept, strings.Ones] = {}
    for text, _, ones in listed:
        if (formula := scheme.read(text)) not in formulas:
            formulas[formula] = ones_of(formula, Cube(n))
        require(formulas[formula] == ones, f"{name} misreads {text}")
    agree_on_minima(name, "bits", n, listed)
    encoded = set(formulas.values())
    for text, _, ones in strings.truth_tables(n):
        concept = SCHEMES["truth-table"].read(text)
        require(concepts.contains(concept, n) == (ones in encoded), f"{name} is wrong on {text}")
        if ones in encoded:
            require(len(scheme.write(concept, n)) <= most, f"{text} takes over {most} bits")
            require(concepts.size(concept, n).size <= most, f"size({text}) is over {most}")
    return list(formulas)


@checked(
    "conjunctions-size",
    "exhaustive",
    source=f'{NOTES}, §4; {SLIDES}, "Learning CONJUNCTIONS"',
    code=[ConceptClass.size],
)
def conjunctions_size() -> str:
    """The strings of 2n bits, one for each literal, represent exactly the conjunctions over n
    variables. size(c) in literals, which a learner is told, is at most 2n as well.
    """
    sizes = (1, 2, 3)
    count = sum(len(_encoded("conjunction-bits", CONJUNCTIONS, 1, n)) for n in sizes)
    return f"all {count} sets of literals, n ≤ {max(sizes)}"


@checked("3dnf-size", "exhaustive", source=f"{NOTES}, §5 and §6", code=[ConceptClass.size])
def three_term_dnf_size() -> str:
    """The strings of 6n bits represent exactly the 3-term DNFs over n variables. size(c) in
    literals, which a learner is told, is at most 6n as well, and each formula has an equal 3-CNF
    of at most (2n)³ clauses.
    """
    sizes, count = (1, 2), 0
    for n in sizes:
        for formula in _encoded("3-term-dnf-bits", THREE_TERM_DNF, 3, n):
            text = THREE_CNF.scheme.write(formula, n) if THREE_CNF.scheme else ""
            require(ones_of(Formula(text), Cube(n)) == ones_of(formula, Cube(n)), f"{text} differs")
            require(SCHEMES["cnf"].size(text) <= (2 * n) ** 3, f"{text} has too many clauses")
            count += 1
    return f"all {count} sets of at most three terms, n ≤ {max(sizes)}"


@checked("cnf-not-dnf", "witness", source=f"{NOTES}, §6", code=[Formula.__call__])
def cnf_not_dnf() -> str:
    """The 3-CNF (a ∨ b ∨ c) ∧ (a ∨ ¬b ∨ ¬c) ∧ (¬a ∨ b ∨ ¬c) is no 3-term DNF."""
    witness = Formula("(x1 | x2 | x3) & (x1 | ~x2 | ~x3) & (~x1 | x2 | ~x3)")
    require(THREE_CNF.contains(witness, 3), f"{witness} is no 3-CNF")
    ones = ones_of(witness, Cube(3))
    terms = shortest(strings.term_bits(3, 1))
    triples = list(itertools.combinations_with_replacement(terms, 3))
    require(all(a | b | c != ones for a, b, c in triples), f"{witness} is a 3-term DNF")
    require(THREE_TERM_DNF.contains(witness, 3) is False, "the class holds it all the same")
    return f"it differs from all {len(triples)} choices of three terms over its variables"


@proved("parity-dnf", source=f'{NOTES}, §3.2; {SLIDES}, "Attempt 2"')
def parity_dnf() -> Theorem:
    """A DNF that equals parity on {0,1}ⁿ has at least 2ⁿ⁻¹ terms."""
    return together(parity_needs_many_terms(), a_dnf_is_its_terms(), parity_counts_the_ones())


@proved("parity-circuit", source=f'{NOTES}, §3.2; {SLIDES}, "Attempt 2"')
def parity_circuit() -> Theorem:
    """Parity of n bits has a well-formed circuit of 4(n − 1) ∧, ∨ and ¬ gates."""
    return together(parity_has_a_small_circuit(), parity_counts_the_ones())
