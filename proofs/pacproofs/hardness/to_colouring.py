"""The Python that turns a 3-term DNF that fits a graph's sample into a 3-colouring.

Source: Introduction to the PAC Learning Framework, §5.1.
"""

from paclearn.colouring import formula_to_colouring
from pacproofs.framework.lemmas import lemma
from pacproofs.framework.theorems import define_from
from pacproofs.hardness.objects import (
    any_value,
    formula,
    is_dnf,
    is_three_term_dnf,
    meaning,
    shape_of,
    term_count,
    term_of,
)
from pacproofs.hardness.reduction import (
    COLOURS,
    GRAPH,
    IS_GRAPH,
    colouring,
    e,
    edge,
    edges,
    fits,
    fitting_is_by_vertex_and_edge,
    head,
    is_colouring,
    is_graph,
    tail,
    vertex,
)
from pacproofs.programs.sequences import (
    an_order_lists_every_member,
    an_order_lists_members,
    dropping_repeats_loses_nothing,
)
from pacproofs.programs.solving import definitions_of
from pacproofs.programs.verification import Verification
from pacspec.logic import (
    INT,
    ProofError,
    Term,
    Theorem,
    all_of,
    any_of,
    as_term,
    choice,
    for_all,
    implies,
    prove,
    within,
)
from pacspec.logic.python import Translation
from pacspec.logic.python.context import Scope
from pacspec.logic.python.objects import known
from pacspec.logic.python.sequences import count, distinct, is_repeat, listing, order
from pacspec.logic.python.values import Value, whole
from pacspec.logic.terms import Symbol, substitute, subterms
from pacspec.logic.vocabulary import S, i, j, m, n, s, x

_KEPT = distinct(S, is_repeat, term_count(formula))
_SIZE, _ORDER = count(_KEPT, term_count(formula)), order(listing, _KEPT, term_count(formula))


def _accepts(place: Term | int, point: Term) -> Term:
    """The set of terms has one at this place of its order, and that one accepts the point."""
    return within(place, _SIZE) & term_of(formula, _ORDER(place))(point)


def _colour(of: Term) -> Term:
    return choice(_accepts(0, vertex(n, of)), 0, choice(_accepts(1, vertex(n, of)), 1, 2))


_REPEAT_ACCEPTS = implies(
    *(within(each, term_count(formula)) for each in (i, j)),
    is_repeat(i, j),
    term_of(formula, j)(x),
    term_of(formula, i)(x),
)
_IS_THE_SET = all_of(
    term_count(formula) >= 0,
    for_all(i, S(i)),
    for_all([i, j, x], _REPEAT_ACCEPTS),
)
"""Every listed term counts, and a term is taken for a repeat only of one that accepts as much."""


@lemma
def a_term_accepts_the_edge() -> Theorem:
    """A term that accepts the points v(i) and v(j) of two vertices accepts the point e(i, j) of the
    edge between them too.
    """
    accepts = term_of(formula, s)
    ends, both = [vertex(n, i), vertex(n, j)], edge(n, i, j)
    return prove(
        implies(*map(accepts, ends), accepts(both)),
        *(term_of.definition(j=s, x=point) for point in (*ends, both)),
        vertex,
        edge,
    )


@lemma
def three_terms_in_any_order() -> Theorem:
    """A Python `DNF` whose set has at most three terms is the disjunction of the first three, in
    whatever order the set is gone through.
    """
    listed, last = {S: _KEPT, m: term_count(formula)}, {m: term_count(formula)}
    some = any_of(*(_accepts(each, x) for each in COLOURS))
    given = _IS_THE_SET & (_SIZE <= 3)
    kept = prove(
        implies(given, within(i, term_count(formula)), _KEPT(i), term_of(formula, i)(x), some),
        an_order_lists_every_member().at(listed),
    )
    each_term = prove(
        implies(given, within(i, term_count(formula)), term_of(formula, i)(x), some),
        kept.for_all(i),
        dropping_repeats_loses_nothing().at(last),
    )
    return prove(
        implies(given, meaning(formula)(x) == some),
        each_term.for_all(i),
        *(an_order_lists_members().at(listed)(k=each) for each in COLOURS),
        meaning.definition,
    )


@lemma
def first_terms_colour_properly() -> Theorem:
    """If a DNF of at most three terms fits a graph's sample, then colouring each vertex by the
    first term that accepts it gives a 3-colouring.
    """
    concept, ends = meaning(formula), [vertex(n, i), vertex(n, j)]
    short = _IS_THE_SET & (_SIZE <= 3)
    differ = prove(
        implies(short, *map(concept, ends), ~concept(edge(n, i, j)), _colour(i) != _colour(j)),
        *(three_terms_in_any_order()(x=point) for point in (*ends, edge(n, i, j))),
        *(a_term_accepts_the_edge()(s=_ORDER(each)) for each in COLOURS),
    )
    given = all_of(
        short, IS_GRAPH, fits(concept), for_all(i, within(i, n), colouring(i) == _colour(i))
    )
    each_edge = prove(
        implies(given, within(e, edges), colouring(head(e)) != colouring(tail(e))),
        differ(i=head(e), j=tail(e)),
        fitting_is_by_vertex_and_edge()(h=concept),
        is_graph.definition,
    )
    return prove(
        implies(given, is_colouring(colouring, *GRAPH)),
        each_edge.for_all(e),
        is_colouring.definition,
    )


def _is_tuple_of_integers(result: object) -> bool:
    return isinstance(result, tuple) and all(isinstance(each, int) for each in result)


def colours_of(run: Translation, result: Value) -> tuple[Term, Term]:
    """The length of a result, and its entry i. The run is safe only if it is a tuple of ints."""
    is_tuple = run.truth(run.call(known(_is_tuple_of_integers), result))
    run.require(is_tuple, "the result may not be a tuple of integers")
    with run.changed(scope=Scope()):
        length = run.term(run.call(known(len), result), INT)
        return length, run.term(run.split(run.index, result, whole(i)), INT)


def comparisons_in(run: Translation) -> set[Symbol]:
    """The symbols that say when two members of a set are equal. Few steps need them unfolded."""
    return {each for each in run.abbreviations if each.name == "is_repeat"}


def colours_properly(
    proof: Verification, source: Term, colours: Term, given: Term, *facts: Theorem
) -> Theorem:
    """Where `given` holds, and the formula `source` fits the graph's sample, the `colours` that the
    code gets from its terms are a 3-colouring. `colours` applies a symbol from `define_from`.
    """
    symbol = vars(colours)["head"]
    found = [
        each for each in subterms(symbol.definition.formula) if getattr(each, "head", None) is order
    ]
    if not found:
        raise ProofError("the colours are not taken from the formula's terms, in some order")
    any_order, kept, _ = vars(found[0])["arguments"]
    present, repeats, _ = vars(kept)["arguments"]
    terms = {
        formula: source,
        listing: any_order,
        S: present,
        is_repeat: repeats,
        colouring: colours,
    }
    repeat = prove(
        implies(is_dnf(source), substitute(_REPEAT_ACCEPTS, terms)),
        is_dnf.definition(formula=source),
        vars(repeats)["head"],
        term_of.definition(formula=source),
        term_of.definition(formula=source, j=i),
    )
    is_the_set = proof.solver.prove(
        implies(is_dnf(source), substitute(_IS_THE_SET, terms)),
        repeat.for_all(i, j, x),
        *shape_of(source),
    )
    by_first_term = proof.prove(
        implies(given, within(i, n), colours(i) == substitute(_colour(i), terms)),
        symbol.definition,
        *(term_of.definition(j=_ORDER(each), x=vertex(n, i)).at(terms) for each in (0, 1)),
        vertex,
        *facts,
        words="each vertex gets the colour of the first term that accepts it",
    )
    is_short = proof.prove(
        implies(given, is_dnf(source) & substitute(_SIZE <= 3, terms)),
        *facts,
        words="it has at most three terms",
    )
    return prove(
        implies(proof.given, given, fits(meaning(source)), is_colouring(colours, *GRAPH)),
        first_terms_colour_properly().at(terms),
        is_the_set,
        by_first_term.for_all(i),
        is_short,
    )


@lemma
def formula_gives_a_colouring() -> Theorem:
    """For a `DNF` of at most three terms over a graph's vertices, `formula_to_colouring` returns n
    colours. If the formula is consistent with the graph's sample, they are a 3-colouring.
    """
    run = Translation(inputs := [formula, n])
    result = run.call(known(formula_to_colouring), any_value(formula), whole(n))
    (length, entry), scope = colours_of(run, result), run.finish()
    returns = define_from(run, "formula_to_colouring_returns", inputs, scope.is_safe)(*inputs)
    """On the given formula and n vertices, the Python function `formula_to_colouring` returns
    without an exception.
    """
    has_n = define_from(run, "formula_to_colouring_length", inputs, length)(*inputs)
    """The number of colours in the list that the Python function `formula_to_colouring` returns."""
    colours = define_from(run, "formula_to_colouring", inputs, entry, at=[i])(*inputs)
    """The list of colours, one for each vertex, that the Python function `formula_to_colouring`
    returns.
    """
    facts = [is_graph.definition, *shape_of(formula)]
    proof = Verification(
        run, IS_GRAPH & is_three_term_dnf(formula, n), facts=facts, hidden=comparisons_in(run)
    )
    ends = proof.prove(
        returns & (has_n == n),
        proof.is_safe(scope),
        *definitions_of(returns, has_n),
        words="it returns n colours",
    )
    return prove(
        implies(
            proof.given,
            fits(meaning(formula)),
            all_of(returns, has_n == n, is_colouring(colours, *GRAPH)),
        ),
        ends,
        colours_properly(proof, formula, colours, as_term(True)),
    )
