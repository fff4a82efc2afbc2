"""The circuit that `parity_circuit` builds is well formed, computes parity, and has linear size.

Source: Introduction to the PAC Learning Framework, §3.2.
"""

from paclearn.parity import parity_circuit
from pacproofs.boolean.python_formulas import label_of
from pacproofs.framework.lemmas import lemma
from pacproofs.framework.theorems import define_from
from pacproofs.programs.invariants import Invariant, OnTerms, Turn
from pacproofs.programs.verification import Verification
from pacproofs.representation.parity_dnf import parity
from pacspec.logic.formulas import all_of, any_of, choice, for_all, implies, variables, within
from pacspec.logic.kernel import Theorem, define, induct, prove
from pacspec.logic.python import Translation
from pacspec.logic.python.objects import known
from pacspec.logic.python.operations import at
from pacspec.logic.python.sequences import total, wholes
from pacspec.logic.python.values import whole
from pacspec.logic.terms import INT, Application, Term, subterms
from pacspec.logic.vocabulary import i, k, n, x
from pacspec.schemes.circuits import AND, INPUT, NOT, OR, Circuit, Gate

kind, first, second = variables("kind first second", INT)

is_well_formed = define(
    "is_well_formed",
    [kind, first, second, i, n],
    any_of(
        (kind == INPUT) & within(first, n),
        (kind == NOT) & within(first, i),
        all_of((kind == AND) | (kind == OR), within(first, i), within(second, i)),
    ),
)
"""Gate i of a circuit is well formed: it is an input that reads one of the n variables, or a NOT,
AND or OR of gates that come before it.
"""


def _block(number: Term) -> list[Term]:
    """What gates 5k to 5k + 4 should give: a parity a, the next bit b, a ∨ b, a ∧ b, ¬(a ∧ b)."""
    a, b = parity(x, number + 1), x(number + 1) != 0
    return [a, b, a | b, a & b, ~(a & b)]


_intended = define(
    "intended",
    [x, i],
    any_of(*((i % 5 == place) & value for place, value in enumerate(_block(i // 5)))),
)
"""The value that gate i of the circuit for parity should have at the point x."""


def each_gate_has_its_intended_value(turn: Turn) -> Term:
    """There is one value for each gate so far, and it is the value intended for that gate."""
    run, values, done = turn.run, turn["values"], turn.loop.counter
    value = run.truth(at(run.dense(values), i))
    return (run.length(values) == done) & for_all(i, within(i, done), value == _intended(x, i))


@lemma
def each_block_is_an_exclusive_or() -> Theorem:
    """The intended values of the gates of the circuit for parity obey the gates' rules: each block
    of five reads one more bit b, and makes (a ∨ b) ∧ ¬(a ∧ b) of the parity a so far.
    """
    value, one, two, three = (_intended(x, i - back) for back in range(4))
    rules = three & one, x(i // 5 + 1) != 0, two | one, three & two, ~one
    return prove(
        all_of(
            _intended(x, 0) == (x(0) != 0),
            *(implies(i > 0, i % 5 == place, value == rule) for place, rule in enumerate(rules)),
        ),
        *(_intended.definition(i=each) for each in (0, i, i - 1, i - 2, i - 3)),
        parity.definition(m=0),
        parity.definition(m=i // 5),
    )


@lemma
def four_gates_in_five_are_connectives() -> Theorem:
    """Among the gates 0 to 5k of the circuit for parity, 4k are not inputs.

    The inputs are the gates 0, 1, 6, 11, and so on.
    """
    is_input = (i == 0) | (i % 5 == 1)
    counts = for_all(i, i >= 0, wholes(i) == choice(is_input, 0, 1))
    return induct(
        k,
        implies(counts, total(wholes, 5 * k + 1) == 4 * k),
        total.definition(m=0),
        *(total.definition(m=5 * k + gate) for gate in range(1, 6)),
    )


@lemma
def parity_has_a_small_circuit() -> Theorem:
    """`parity_circuit(n)` returns a well-formed circuit, whose size is 4(n − 1), and which
    returns the parity of each point of {0,1}ⁿ.
    """
    run = Translation([n])
    circuit = run.call(known(parity_circuit), whole(n))
    size = run.term(run.attribute(circuit, "size"), INT)
    gates, building = run.dense(run.attribute(circuit, "gates")), run.finish()
    run.inputs.append(x)
    answer, evaluation = label_of(run, circuit), run.finish()

    invariant = Invariant(
        OnTerms(each_gate_has_its_intended_value),
        facts=lambda turn: [each_block_is_an_exclusive_or()(i=turn.loop.counter)],
    )
    code = Verification(run, n >= 1, {Circuit.__call__: [invariant]}, shown={"n": whole(n)})
    safe = code.is_safe(building), code.is_safe(evaluation).for_all(x)
    computes = code.prove(
        answer == parity(x, n), _intended.definition(i=5 * (n - 1)), words="it computes parity"
    )

    fields = [run.term(run.attribute(at(gates, i), each), INT) for each in Gate._fields]
    formed = implies(within(i, run.length(gates)), is_well_formed(*fields, i, n))
    is_formed = code.prove(formed, is_well_formed, words="each gate reads what comes before it")

    sums = (each for each in subterms(size) if isinstance(each, Application) and each.head is total)
    counted = [
        four_gates_in_five_are_connectives()(wholes=each.arguments[0], k=n - 1) for each in sums
    ]
    is_small = code.prove(size == 4 * (n - 1), *counted, words="its size is 4(n − 1)")

    is_safe = building.is_safe & for_all(x, evaluation.is_safe)
    returns = define_from(run, "parity_circuit_returns", [n], is_safe)
    """The Python call `parity_circuit(n)` returns without an exception, and so does its circuit at
    each point of {0, 1}ⁿ.
    """
    well_formed = define_from(run, "parity_circuit_is_well_formed", [n], for_all(i, formed))
    """Each gate of the circuit `parity_circuit(n)` reads a variable, or gates before it."""
    circuit_size = define_from(run, "parity_circuit_size", [n], size)
    """The size of the circuit that the Python call `parity_circuit(n)` builds."""
    accepted = define_from(run, "parity_circuit", [n], answer, at=[x])
    """The points that the circuit built by the Python function `parity_circuit` labels 1."""
    return prove(
        implies(
            n >= 1,
            all_of(
                returns(n),
                well_formed(n),
                accepted(n)(x) == parity(x, n),
                circuit_size(n) == 4 * (n - 1),
            ),
        ),
        *safe,
        computes,
        is_formed.for_all(i),
        is_small,
        *(each.definition for each in (returns, well_formed, circuit_size, accepted)),
    )
