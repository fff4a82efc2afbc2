"""The two minimisers return an entry with fewest mistakes, and so learn if any such entry does."""

from pacproofs.foundations.counting import listing
from pacproofs.framework.lemmas import equal_sets, lemma
from pacproofs.oracles.minimiser_code import ITS_COINS, Minimiser
from pacproofs.programs.sequences import least_is_least
from pacproofs.programs.solving import Solver, unfolded
from pacspec import Definition
from pacspec.logic import (
    Defined,
    ProofError,
    Term,
    Theorem,
    as_term,
    choice,
    define,
    exists,
    for_all,
    implies,
    induct,
    prove,
    within,
)
from pacspec.logic.agnostic import mislabelled
from pacspec.logic.axioms import coins, draw
from pacspec.logic.binomials import draws_in
from pacspec.logic.finite_lists import are_listed, entries, in_lists, lengths, list_at
from pacspec.logic.labelled import run_on_examples, shown_labels, shown_points
from pacspec.logic.pac import (
    C,
    FormalClass,
    X,
    admits,
    guarantee,
    is_pac_learner,
    letters_of,
    output,
    told_size,
)
from pacspec.logic.python.sequences import least, total, wholes
from pacspec.logic.terms import Application, substitute, subterms
from pacspec.logic.vocabulary import (
    T,
    h,
    i,
    j,
    k,
    m,
    n,
    omega,
    s,
    xs,
    ys,
)

ANY_CLASS, LISTS = FormalClass(X, C), in_lists(entries, lengths)
IS_LISTED = are_listed(C, entries, lengths)


def mistakes(hypothesis: Term, count: Term = m) -> Term:
    """How many of the first examples the hypothesis gets wrong."""
    return draws_in(mislabelled(hypothesis), omega, count)


minimises = define(
    "minimises",
    [output, listing, k, m],
    for_all(
        omega,
        exists(j, within(j, k), listing(j) == output(omega))
        & for_all(i, within(i, k), mistakes(output(omega)) <= mistakes(listing(i))),
    ),
)
"""On every outcome, the hypothesis is one of the first k entries of a list, and none of them makes
fewer mistakes on the m examples.
"""


@lemma
def sums_of_indicators_count_draws() -> Theorem:
    """A sum that has a 1 for each draw in T, and a 0 for each other draw, counts the draws in T."""
    indicates = for_all(j, within(j, m), wholes(j) == choice(T(draw(omega, j)), 1, 0))
    goal = implies(indicates, total(wholes, m) == draws_in(T, omega, m))
    return induct(m, goal, total.definition, draws_in.definition)


def _call_of(symbol: Defined, term: Term) -> Application:
    for each in subterms(term):
        if isinstance(each, Application) and each.head is symbol:
            return each
    raise ProofError("the code does not take a least sum of mistakes")


@lemma
def code_minimises_mistakes(code: Minimiser) -> Theorem:
    """The Python learner `«code.name»` returns an entry of its non-empty list that makes fewest
    mistakes on its examples.
    """
    sample = {xs: shown_points(omega, code.m), ys: shown_labels(omega, code.m)}
    learning, listed = code.learning, entries(n)
    solver = Solver(learning.run, [code.is_rounded_up], ())
    chosen = _call_of(least, substitute(learning.answer, sample))
    present, scores, length = chosen.arguments
    written_out = unfolded(scores(i), lambda symbol: symbol is vars(scores)["head"])
    terms, count = _call_of(total, written_out).arguments
    indicates = solver.prove(
        implies(
            within(j, code.m), terms(j) == choice(mislabelled(listed(i))(draw(omega, j)), 1, 0)
        ),
        mislabelled,
        shown_points,
        shown_labels,
    )
    scored = prove(
        implies(lengths(n) >= 1, scores(i) == mistakes(listed(i), code.m)),
        solver.prove(
            implies(lengths(n) >= 1, (scores(i) == total(terms, count)) & (count == code.m))
        ),
        code.is_rounded_up,
        indicates.for_all(j),
        sums_of_indicators_count_draws()(wholes=terms, T=mislabelled(listed(i)), m=code.m),
    )
    best = prove(
        implies(
            within(i, lengths(n)),
            within(chosen, lengths(n))
            & (mistakes(listed(chosen), code.m) <= mistakes(listed(i), code.m)),
        ),
        least_is_least()(S=present, x=scores, m=length),
        solver.prove(present(i)),
        scored,
        scored(i=chosen),
    )
    result = substitute(code.hypothesis(*code.inputs), sample)
    returned = equal_sets(result, listed(chosen), code.hypothesis.definition.at(sample))
    function, size = (each(*code.told) if code.told else each for each in code.formal)
    unrolled = prove(
        code.output(omega) == result,
        run_on_examples.definition(L=function, M=size),
        code.symbols[0].definition.at({**sample, ITS_COINS: coins(omega)}),
        *(each.definition for each in code.symbols[1:]),
    )
    ran = prove(code.output(omega) == listed(chosen), returned, unrolled)
    each = prove(
        implies(
            lengths(n) >= 1,
            exists(j, within(j, lengths(n)), listed(j) == code.output(omega))
            & for_all(
                i,
                within(i, lengths(n)),
                mistakes(code.output(omega), code.m) <= mistakes(listed(i), code.m),
            ),
        ),
        ran,
        best.for_all(i),
        best(i=0),
    )
    arguments = {"output": code.output, "listing": listed, "k": lengths(n), "m": code.m}
    return prove(
        implies(lengths(n) >= 1, minimises(*arguments.values())),
        each.for_all(omega),
        minimises.definition(**arguments),
    )


@lemma
def listed_concepts_are_entries() -> Theorem:
    """If a class is covered by a list for each n, then each concept of Cₙ is an entry of the list
    for n.
    """
    is_entry = exists(i, within(i, lengths(n)), entries(n)(i) == h)
    return prove(
        implies(IS_LISTED, n >= 1, C(n)(h), is_entry), are_listed.definition, list_at.definition
    )


def minimiser_is_pac(
    code: Minimiser, definition: Definition, enough: Theorem, *facts: Theorem
) -> Theorem:
    """The code meets the definition for any listed class, with its lists as the hypothesis class.

    `enough` shows that any `output` that minimises mistakes on m examples probably succeeds.
    """
    told = told_size(definition)
    result = substitute(code.output, {s: as_term(told)})
    arguments = {"output": result, "listing": entries(n), "k": lengths(n), "m": code.m}
    stays = prove(
        implies(minimises(*arguments.values()), LISTS(n)(result(omega))),
        minimises.definition(**arguments),
        in_lists,
        list_at,
    )
    instance = prove(
        implies(
            IS_LISTED,
            admits(definition, ANY_CLASS),
            guarantee(definition, code.formal, ANY_CLASS, LISTS),
        ),
        code_minimises_mistakes(code)(s=told),
        code.is_rounded_up,
        stays.for_all(omega),
        listed_concepts_are_entries().for_all(h),
        enough(**arguments),
        *facts,
    )
    goal = implies(IS_LISTED, is_pac_learner(definition, code.formal, ANY_CLASS, LISTS))
    return prove(goal, instance.for_all(*letters_of(definition)))
