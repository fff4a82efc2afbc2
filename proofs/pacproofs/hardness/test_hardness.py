"""Theorem 5: learning 3-term DNF properly is as hard as 3-colouring."""

import itertools
from fractions import Fraction

from paclearn.colouring import COLOURS, Graph, graph_to_sample
from pacproofs.foundations.ties import DEFINITION
from pacproofs.foundations.uniform import low_error_is_consistency
from pacproofs.framework.claims import NOTES, SLIDES, checked, proved, require
from pacproofs.framework.lemmas import together
from pacproofs.hardness import running_time
from pacproofs.hardness.decider import decider_probably_accepts
from pacproofs.hardness.decider_loop import decider_returns_a_colouring_or_none
from pacproofs.hardness.sample_code import (
    code_checks_a_colouring,
    code_evaluates_a_dnf,
    code_makes_the_sample,
)
from pacproofs.hardness.ties import a_run_poses_its_task
from pacproofs.hardness.to_colouring import formula_gives_a_colouring
from pacproofs.hardness.to_formula import colouring_gives_a_formula
from pacproofs.remarks import constructions as built
from pacspec.logic import Theorem


@proved("colouring-to-dnf", source=f"{NOTES}, §5.1")
def colouring_to_dnf() -> Theorem:
    """For every graph, `colouring_to_formula` turns a 3-colouring into a 3-term DNF that is
    consistent with the sample that `graph_to_sample` returns.
    """
    return together(code_makes_the_sample(), code_checks_a_colouring(), colouring_gives_a_formula())


@proved("dnf-to-colouring", source=f"{NOTES}, §5.1")
def dnf_to_colouring() -> Theorem:
    """For every graph, `formula_to_colouring` turns a 3-term DNF that is consistent with the sample
    that `graph_to_sample` returns into a 3-colouring.
    """
    parts = code_makes_the_sample(), code_evaluates_a_dnf(), code_checks_a_colouring()
    return together(*parts, formula_gives_a_colouring())


@proved(
    "reduction-polynomial",
    source=f"{NOTES}, §5.1",
    needs={
        "colouring-np-complete": "Each counted step takes polynomial time on a Turing machine.",
    },
)
def reduction_polynomial() -> Theorem:
    """On n vertices, `graph_to_sample` takes at most (n + edges)(11n + 9) + 9 steps. On at most
    three terms of at most `width` literals, `formula_to_colouring` takes at most
    (n + 1)(7n + 13·width + 44).
    """
    return together(running_time.sample_is_made_quickly(), running_time.colouring_is_read_quickly())


@proved("low-error-consistent", source=f"{NOTES}, §5")
def low_error_consistent() -> Theorem:
    """Under the uniform distribution on m examples, an error below 1/m means consistency."""
    return low_error_is_consistency()


@proved(
    "hardness",
    source=f'{NOTES}, Theorem 5; {SLIDES}, "Understanding the definition"',
    ties=(*DEFINITION, a_run_poses_its_task),
    needs={
        "colouring-np-complete": "3-colouring is NP-complete, and the decider takes polynomial "
        "time if the learner does. Only with these does the theorem give RP = NP.",
        "3dnf-size": "A 3-term DNF has size at most 6n, which the theorem has as a premise.",
        "reduction-polynomial": "The sample is made, and the colouring read, in polynomially "
        "many steps.",
    },
)
def hardness_of_proper_learning() -> Theorem:
    """The reduction behind Theorem 5, that 3-term DNF is hard to learn properly: a PAC (Take II)
    learner of 3-term DNF gives a randomised algorithm for 3-colouring graphs. That algorithm,
    `decide_by_learning`, never returns a wrong colouring. It colours a 3-colourable graph with
    probability at least ½, if 1 ≤ size(c) ≤ 6n and it cuts off no run of the learner at the size of
    a target that fits. This claim says nothing of running time.

    The algorithm turns the graph into a sample, and runs the learner on it once for each size s
    that it tries. `replies(s)` is whatever object that run returns, `asks size` says whether the
    learner takes a size at all, `steps` is the limit at which a run is cut off, and `seed` seeds
    its draws. Edge j joins `head(j)` and `tail(j)`. Part 1 holds for any replies: the result is a
    3-colouring or None, and is not None if a reply is a 3-term DNF that fits. In part 2, `returned`
    and `seeds` are the replies and the seed on each outcome.
    """
    return together(decider_returns_a_colouring_or_none(), decider_probably_accepts())


@checked("colouring-np-complete", "assumed", source=f"{NOTES}, §5")
def colouring_np_complete() -> str:
    """3-colouring is NP-complete. The decider's at most 6n runs of the learner, and its checks of
    their outputs, take polynomial time if the learner does. A cut-off at the learner's polynomial
    never stops a run at the size of a target that fits. Each of the reduction's steps takes
    polynomial time on a Turing machine. With these, `hardness` and `reduction-polynomial` give
    Theorem 5: an efficient proper learner would mean RP = NP.
    """
    return "taken on trust; of the running time, only the reduction's steps are proved"


@checked("rp-one-sided", "witness", source=f"{NOTES}, §5", code=[built.errs_on_one_side])
def rp_one_sided() -> str:
    """RP's demand on error, on a triangle and on K₄: checking three random colourings meets it;
    checking one accepts too seldom; and a coin accepts a graph that it must not.
    """

    def one_guess(graph: Graph) -> Fraction:
        guesses = list(itertools.product(COLOURS, repeat=graph.vertices))
        return Fraction(sum(map(graph.is_coloured_by, guesses)), len(guesses))

    graphs = [Graph(size, itertools.combinations(range(size), 2)) for size in (3, 4)]
    deciders = lambda graph: 1 - (1 - one_guess(graph)) ** 3, one_guess, lambda _: Fraction(1, 2)
    met = [built.errs_on_one_side(each, lambda g: one_guess(g) > 0, graphs) for each in deciders]
    require(met == [True, False, False], f"the verdicts are {met}")
    return f"{len(deciders)} deciders on {len(graphs)} graphs, exact probabilities"


@checked("graph-sample", "exhaustive", source=f"{NOTES}, §5.1, Figure 3", code=[graph_to_sample])
def graph_sample() -> str:
    """A graph's sample has a positive example that is 0 just at each vertex, and a negative one
    that is 0 just at the ends of each edge.
    """
    graphs = [
        Graph(n, edges)
        for n in range(1, 5)
        for edges in built.subsets(itertools.combinations(range(n), 2))
    ]
    for graph in graphs:
        vertices, sample = range(graph.vertices), graph_to_sample(graph)
        zeros = [(tuple(i for i in vertices if not x[i]), label) for x, label in sample]
        expected = [((i,), 1) for i in vertices] + [(edge, 0) for edge in graph.edges]
        require(sorted(zeros) == sorted(expected), f"{graph} gives {sample}")
    return f"the {len(graphs)} graphs on up to 4 vertices"
