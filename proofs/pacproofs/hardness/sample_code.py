"""The Python that makes a graph's sample, checks a colouring, and evaluates a DNF."""

from paclearn.colouring import Graph, graph_to_sample
from pacproofs.framework.lemmas import lemma
from pacproofs.framework.theorems import define_from
from pacproofs.hardness.objects import (
    any_value,
    colouring_value,
    formula,
    graph_value,
    is_dnf,
    is_over,
    meaning,
    sample_value,
    shape_of,
    term_of,
)
from pacproofs.hardness.reduction import (
    GRAPH,
    IS_GRAPH,
    THE_SAMPLE,
    colouring,
    is_colouring,
    is_graph,
)
from pacproofs.programs.verification import Verification
from pacspec import Example
from pacspec.logic import Theorem, as_term
from pacspec.logic.python import Translation
from pacspec.logic.python.learners import Points
from pacspec.logic.python.objects import known
from pacspec.logic.python.operations import is_a
from pacspec.logic.vocabulary import m, n, x


@lemma
def code_makes_the_sample() -> Theorem:
    """For every graph, `graph_to_sample` returns the list of v(i) with label 1 for each vertex, and
    then e(i, j) with label 0 for each edge.
    """
    run = Translation(GRAPH)
    sample = run.call(known(graph_to_sample), graph_value())
    are_examples = run.every(sample, lambda each: as_term(is_a(each, Example)))
    is_textbooks, scope = run.equal(sample, sample_value()) & are_examples, run.finish()
    returns = define_from(run, "graph_to_sample_returns", GRAPH, scope.is_safe)
    """On the given graph, the Python function `graph_to_sample` returns without an exception."""
    is_right = define_from(run, "graph_to_sample_is_v_then_e", GRAPH, is_textbooks)
    """On the given graph, the Python function `graph_to_sample` returns v(i) with label 1 for each
    vertex, and then e(i, j) with label 0 for each edge.
    """
    proof = Verification(run, IS_GRAPH, facts=[is_graph.definition])
    return proof.prove(
        returns(*GRAPH) & is_right(*GRAPH),
        proof.is_safe(scope),
        returns.definition,
        is_right.definition,
        *THE_SAMPLE,
        words="`graph_to_sample` returns the textbook's sample",
    )


@lemma
def code_checks_a_colouring() -> Theorem:
    """`Graph.is_coloured_by` says whether m colours are a 3-colouring of the graph's n vertices."""
    run = Translation(inputs := [colouring, m, *GRAPH])
    answer = run.truth(run.call(known(Graph.is_coloured_by), graph_value(), colouring_value(m)))
    scope = run.finish()
    returns = define_from(run, "is_coloured_by_returns", inputs, scope.is_safe)
    """On the given graph and list of m colours, the Python method `Graph.is_coloured_by` returns
    without an exception.
    """
    says = define_from(run, "is_coloured_by", inputs, answer)
    """On the given graph and list of m colours, the Python method `Graph.is_coloured_by` answers
    true.
    """
    proof = Verification(run, IS_GRAPH & (m >= 0), facts=[is_graph.definition])
    return proof.prove(
        returns(*inputs) & (says(*inputs) == ((m == n) & is_colouring(colouring, *GRAPH))),
        proof.is_safe(scope),
        returns.definition,
        says.definition,
        is_colouring.definition,
        words="`is_coloured_by` accepts just the 3-colourings",
    )


@lemma
def code_evaluates_a_dnf() -> Theorem:
    """A `DNF` over n variables accepts n bits just if all the literals of one of its terms do."""
    run = Translation(inputs := [formula, n, x])
    answer = run.truth(run.call(any_value(formula), Points(are_bits=True).point(x)))
    scope = run.finish()
    returns = define_from(run, "dnf_call_returns", inputs, scope.is_safe)
    """Calling the given Python `DNF` at the n bits of x returns without an exception."""
    says = define_from(run, "dnf_call", inputs, answer)
    """Calling the given Python `DNF` at the n bits of x gives the label 1."""
    proof = Verification(run, is_dnf(formula) & is_over(formula, n), facts=shape_of(formula))
    return proof.prove(
        returns(*inputs) & (says(*inputs) == meaning(formula)(x)),
        proof.is_safe(scope),
        returns.definition,
        says.definition,
        meaning.definition,
        term_of,
        words="a DNF is the OR of its terms, and a term the AND of its literals",
    )
