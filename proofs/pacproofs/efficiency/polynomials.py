"""Each shipped learner draws, and takes steps, within the polynomials that it declares.

Source: Introduction to the PAC Learning Framework, Theorems 2, 4 and 6.
"""

import itertools

import sympy

from paclearn import PROBLEMS
from paclearn.efficiency import DECLARED
from pacproofs.foundations.exponential import exp_is_increasing, exp_of_zero, products_are_monotone
from pacproofs.foundations.learner_proofs import ProvedLearner
from pacproofs.foundations.sample_bounds import K, rounding_up_is_safe
from pacproofs.framework.lemmas import lemma, together
from pacproofs.framework.theorems import define_from
from pacproofs.programs.learners import learner_returns, sample_size_is_enough
from pacproofs.programs.steps import bound_on_steps
from pacspec import Bound, bounds
from pacspec.logic import ProofError, Term, Theorem, all_of, implies, prove, real
from pacspec.logic.axioms import EXP_ABOVE_TANGENT, EXP_OF_LN, EXP_OF_SUM, exp, ln
from pacspec.logic.expressions import count_of, formula_at, from_sympy, sample_size
from pacspec.logic.origins import described
from pacspec.logic.vocabulary import a, b, delta, epsilon, n, p, q, t, u


@lemma
def ln_of_a_product() -> Theorem:
    """The logarithm of a product of two positive numbers is the sum of their logarithms."""
    sides = ln(a * b), ln(a) + ln(b)
    product = prove(implies(a > 0, b > 0, (a * b > 0) & implies(p == a, q == b, p * q == a * b)))
    return prove(
        implies(a > 0, b > 0, sides[0] == sides[1]),
        product(p=exp(ln(a)), q=exp(ln(b))),
        *(EXP_OF_LN(a=each) for each in (a, b, a * b)),
        EXP_OF_SUM(a=ln(a), b=ln(b)),
        *(exp_is_increasing()(a=one, b=other) for one, other in (sides, sides[::-1])),
    )


@lemma
def ln_is_below_its_tangent() -> Theorem:
    """The logarithm lies below its tangent at 1: ln a ≤ a − 1 for a > 0."""
    return prove(implies(a > 0, ln(a) <= a - 1), EXP_OF_LN, EXP_ABOVE_TANGENT(a=ln(a)))


def _ln_by_factors(count: sympy.Expr, size: Term) -> list[Theorem]:
    """Bounds on the logarithm of a product of 2s and ns, one factor at a time."""
    factors = [
        base
        for base, power in sympy.factorint(count.subs(bounds.N, 1)).items()
        for _ in range(power)
    ]
    factors += [size] * sympy.degree(count, bounds.N)
    facts, product = [ln_is_below_its_tangent()(a=1)], real(1)
    for factor in factors:
        facts += [ln_of_a_product()(a=product, b=factor), ln_is_below_its_tangent()(a=factor)]
        product *= factor
    return facts


@lemma
def dividing_is_multiplying() -> Theorem:
    """For b > 0, a/b is a times the positive number 1/b."""
    scaled = prove(implies(p == q, t * p == t * q))
    cancelled = prove(
        implies(b * p == 1, b * q == a, q == a * p),
        scaled(p=b * p, q=1, t=q),
        scaled(p=b * q, q=a, t=p),
    )
    inverse = prove(implies(b > 0, (b * (1 / b) == 1) & (1 / b > 0)))
    quotient = prove(implies(b > 0, b * (a / b) == a))
    goal = implies(b > 0, all_of(a / b == a * (1 / b), 1 / b > 0, b * (1 / b) == 1))
    return prove(goal, inverse, quotient, cancelled(p=1 / b, q=a / b))


@lemma
def textbook_bound_is_within() -> Theorem:
    """With ln K ≤ t and ε ≤ K, (K/ε) ln(K/δ) + 1 is at most (K/ε)(t + 1/δ)."""
    logarithm, share = ln(K / delta), K * (1 / epsilon)
    is_small = prove(
        implies(K > 0, delta > 0, ln(K) <= t, logarithm + 1 <= t + 1 / delta),
        dividing_is_multiplying()(a=K, b=delta),
        ln_of_a_product()(a=K, b=1 / delta),
        ln_is_below_its_tangent()(a=1 / delta),
    )
    given = all_of(epsilon > 0, epsilon <= K, delta > 0, ln(K) <= t)
    return prove(
        implies(given, K * logarithm / epsilon + 1 <= share * (t + 1 / delta)),
        is_small,
        dividing_is_multiplying()(a=K * logarithm, b=epsilon),
        products_are_monotone()(a=epsilon, b=K, p=1 / epsilon, q=1 / epsilon),
        products_are_monotone()(a=0, b=share, p=0, q=t + 1 / delta - logarithm - 1),
    )


_IN_RANGE = all_of(epsilon > 0, epsilon <= 1, delta > 0, delta <= 1)
_CALLS, _PER_EPSILON, _PER_DELTA = sympy.symbols("calls per_epsilon per_delta", positive=True)


def _polynomial(expression: sympy.Expr | int, size: Term, calls: Term = u) -> Term:
    """An expression as a polynomial in n, 1/ε and 1/δ, with no other division."""
    inverted = {bounds.EPSILON: 1 / _PER_EPSILON, bounds.DELTA: 1 / _PER_DELTA}
    letters = {bounds.N: real(size), _PER_EPSILON: 1 / epsilon, _PER_DELTA: 1 / delta}
    return from_sympy(sympy.Add(expression).subs(inverted), letters | {_CALLS: calls})


def _by_monomials(size: Term, drawn: Term, degree: int) -> list[Theorem]:
    """For 0 ≤ drawn ≤ u and size ≥ 1, each monomial is at most each higher one."""
    powers, monotone = [real(size) ** each for each in range(degree + 1)], products_are_monotone()
    pairs = itertools.combinations_with_replacement(powers, 2)
    facts = [monotone(a=1, b=size, p=each, q=each) for each in powers]
    facts += [monotone(a=0, b=drawn, p=each, q=each) for each in powers]
    return facts + [monotone(a=drawn, b=u, p=low, q=high) for low, high in pairs]


@lemma
def draws_are_polynomial(bound: Bound, calls: sympy.Expr) -> Theorem:
    """For ε, δ ≤ 1, the fewest examples for which «bound» are at most the polynomial that the
    learner declares for its draws.
    """
    count, needed = count_of(bound), formula_at(bound.formula, count_of(bound))
    exceeding = sympy.cancel(calls * bounds.EPSILON / bound.k - 1 / bounds.DELTA)
    if bound.formula != bounds.TEXTBOOK or exceeding.free_symbols - {bounds.N}:
        raise ProofError(f"{calls} is not the polynomial of `streaming_polynomials` for {bound}")
    log_k, k = _polynomial(exceeding, n), real(count)
    logarithm = prove(
        implies(n >= 1, (k >= 1) & (ln(k) <= log_k)), *_ln_by_factors(bound.k, real(n))
    )
    positive = prove(implies(K >= 1, _IN_RANGE, a >= 0, K * a / epsilon >= 0))
    is_large = prove(
        implies(K >= 1, _IN_RANGE, ln(K / delta) >= 0),
        prove(implies(K >= 1, _IN_RANGE, K / delta >= 1)),
        EXP_OF_LN(a=K / delta),
        exp_is_increasing()(a=ln(K / delta), b=0),
        EXP_ABOVE_TANGENT(a=0),
        exp_of_zero(),
    )
    return prove(
        implies(
            n >= 1, _IN_RANGE, sample_size(bound)()(n, 1, epsilon, delta) <= _polynomial(calls, n)
        ),
        sample_size(bound).definition(s=1),
        rounding_up_is_safe()(a=needed),
        logarithm,
        is_large(K=k),
        positive(K=k, a=ln(k / delta)),
        textbook_bound_is_within()(K=k, t=log_k),
    )


@lemma
def learner_is_efficient(proof: ProvedLearner) -> Theorem:
    """For ε, δ ≤ 1, a call of the Python learner of «proof» returns, within its declared polynomial
    numbers of examples and of steps.
    """
    declared, bound = DECLARED[proof.name], PROBLEMS[proof.name].bounds[0]
    call = proof.drawing(bound)
    returns, size, run = learner_returns(call), call.code.points.n, call.learning.run
    sizes = [size, 2 * size, count_of(bound), call.m]
    most, counted = bound_on_steps(call.verification, call.learning.learning, sizes)
    steps = define_from(run, f"{call.name}_steps", call.inputs, run.steps(call.learning.learning))
    described(
        steps,
        f"An upper bound on the steps that a call of the Python learner `{call.name}` takes on"
        " these inputs, counted from its code.",
    )
    calls, limit = _polynomial(declared.calls, size), _polynomial(declared.steps, size)
    (risk,) = sympy.solve(declared.calls - _CALLS, bounds.DELTA, simplify=False, check=False)
    in_calls = sympy.cancel(sympy.Add(declared.steps).subs(bounds.DELTA, risk))
    same = prove(
        implies(
            _IN_RANGE,
            _polynomial(in_calls, a, _polynomial(declared.calls, a))
            == _polynomial(declared.steps, a),
        )
    )
    compared = prove(
        implies(call.given, call.m >= 0, call.m <= u, most <= _polynomial(in_calls, size)),
        *_by_monomials(size, call.m, sympy.degree(in_calls, bounds.N)),
    )
    return together(
        returns,
        prove(
            implies(call.given, _IN_RANGE, (call.m <= calls) & (steps(*call.inputs) <= limit)),
            counted,
            steps.definition,
            draws_are_polynomial(bound, declared.calls)(n=size),
            sample_size_is_enough(bound)(n=size),
            compared(u=calls),
            same.at({a: size}),
        ),
    )
