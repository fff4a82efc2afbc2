"""The reduction takes polynomially many steps, both ways.

`docs/reference/python.md` says what a step is.
"""

from collections.abc import Sequence

from paclearn.colouring import formula_to_colouring, graph_to_sample
from pacproofs.framework.lemmas import lemma
from pacproofs.framework.theorems import define_from
from pacproofs.hardness.objects import (
    any_value,
    formula,
    graph_value,
    is_three_term_dnf,
    literal_count,
    shape_of,
    term_count,
)
from pacproofs.hardness.reduction import GRAPH, IS_GRAPH, edges, is_graph
from pacproofs.hardness.to_colouring import comparisons_in
from pacproofs.programs.steps import bound_on_steps
from pacproofs.programs.verification import Verification
from pacspec.logic import (
    INT,
    Term,
    Theorem,
    all_of,
    for_all,
    implies,
    prove,
    real,
    variables,
    within,
)
from pacspec.logic.origins import described
from pacspec.logic.python import Translation
from pacspec.logic.python.objects import known
from pacspec.logic.python.values import whole
from pacspec.logic.terms import Operand
from pacspec.logic.vocabulary import j, n

(width,) = variables("width", INT)


def _takes_at_most(
    name: str, proof: Verification, sizes: Sequence[Operand], limit: Term, signs: Term
) -> Theorem:
    """The translated call returns within `limit` steps, for sizes with these signs."""
    run, scope = proof.run, proof.run.finish()
    returns = define_from(run, f"{name}_ends", run.inputs, scope.is_safe)
    described(
        returns,
        f"A call of the Python function `{name}` on these inputs returns without an exception.",
    )
    taken = define_from(run, f"{name}_steps", run.inputs, run.steps(scope))
    described(
        taken,
        f"An upper bound on the steps that a call of the Python function `{name}` takes on these"
        " inputs, counted from its code.",
    )
    is_safe = proof.is_safe(scope)
    most, is_bound = bound_on_steps(proof, scope, sizes)
    is_less = prove(implies(signs, most <= limit))
    return prove(
        implies(proof.given, returns(*run.inputs) & (taken(*run.inputs) <= limit)),
        is_safe,
        is_bound,
        is_less,
        proof.prove(signs),
        returns.definition,
        taken.definition,
    )


@lemma
def sample_is_made_quickly() -> Theorem:
    """`graph_to_sample` takes at most (n + edges)(11n + 9) + 9 steps, on n vertices."""
    run = Translation(GRAPH)
    run.call(known(graph_to_sample), graph_value())
    proof = Verification(run, IS_GRAPH, facts=[is_graph.definition])
    limit = (real(n) + real(edges)) * (11 * real(n) + 9) + 9
    return _takes_at_most("graph_to_sample", proof, [n, edges], limit, (n >= 1) & (edges >= 0))


@lemma
def colouring_is_read_quickly() -> Theorem:
    """`formula_to_colouring` takes at most (n + 1)(7n + 13·width + 44) steps, on n vertices and at
    most three terms of at most `width` literals.
    """
    run = Translation([formula, n])
    run.call(known(formula_to_colouring), any_value(formula), whole(n))
    signs = (n >= 1) & (width >= 0)
    is_narrow = for_all(j, within(j, term_count(formula)), literal_count(formula, j) <= width)
    given = all_of(signs, is_three_term_dnf(formula, n), is_narrow)
    proof = Verification(run, given, facts=shape_of(formula), hidden=comparisons_in(run))
    limit = (real(n) + 1) * (7 * real(n) + 13 * real(width) + 44)
    sizes: list[Operand] = [width, 3, n]  # In this order, the fewest wrong ones are tried.
    return _takes_at_most("formula_to_colouring", proof, sizes, limit, signs)
