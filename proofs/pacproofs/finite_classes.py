"""A finite class whose concepts are named by a number k or by a set S of places, and its count."""

import inspect
import itertools
from collections.abc import Callable, Iterator
from typing import Any

import sympy

from pacproofs.finite_references import consistent_fit_of
from pacproofs.foundations.counting import at_most, listing_counts, lists
from pacproofs.foundations.counting_subsets import subsets_name_few_concepts
from pacproofs.foundations.learnability import is_target
from pacproofs.foundations.references import Reference
from pacproofs.framework.lemmas import lemma
from pacproofs.framework.theorems import define_from
from pacproofs.programs.learners import Verified
from pacproofs.programs.solving import unfolded
from pacproofs.programs.verification import Verification
from pacspec import Definition
from pacspec.bounds import OCCAM, N
from pacspec.logic import Defined
from pacspec.logic.classes import CONJUNCTIONS
from pacspec.logic.expressions import count_of, from_sympy, power
from pacspec.logic.formulas import all_of, exists, for_all, implies, within
from pacspec.logic.kernel import ProofError, Theorem, define, extensionality, induct, prove
from pacspec.logic.notation import show
from pacspec.logic.origins import described
from pacspec.logic.pac import FormalClass, is_consistent
from pacspec.logic.python import Translation
from pacspec.logic.python.context import Scope
from pacspec.logic.python.learners import Points
from pacspec.logic.python.objects import known
from pacspec.logic.python.values import UNBOUND, Family, Value, whole
from pacspec.logic.terms import (
    BOOL,
    INT,
    Application,
    Constant,
    Operand,
    Term,
    as_term,
    free_variables,
    subterms,
)
from pacspec.logic.vocabulary import S, c, h, i, j, k, m, n, x, xs, ys

MOST_N, MOST_COUNTED = 16, 10**6
"""A count is tried at each n up to the first, unless it passes the second, before any proof."""
HALVINGS = 4
"""Two powers of 2 can be compared if their exponents differ by at most this."""


class FiniteClass:
    """Cₙ = {concept(n, k) : 0 ≤ k < numbers}, or {concept(n, S) : S ⊆ {0, …, places − 1}}.

    `body` says whether the point x is positive. It is a formula, or a Python function of the
    parameter, the point and n. `numbers` or `places` is a sympy expression in N.
    """

    def __init__(
        self,
        name: str,
        body: Term | Callable[..., Any],
        *,
        numbers: sympy.Expr | int | None = None,
        places: sympy.Expr | int | None = None,
        space: Term = CONJUNCTIONS.space,
    ) -> None:
        if (numbers is None) == (places is None):
            raise ValueError("give exactly one of `numbers` and `places`")
        self.name, self.parameter = name, k if places is None else S
        extent = numbers if places is None else places
        if not isinstance(extent, sympy.Expr | int):
            raise TypeError("write `numbers` or `places` with pacspec.bounds.N, not the term n")
        self._size = sympy.Integer(1) * extent if places is None else sympy.Integer(2) ** extent
        self._extent = from_sympy(extent, {N: n})
        if callable(body) and not isinstance(body, Term):
            self.concept = self._translated(body, Points(are_bits=space is CONJUNCTIONS.space))
        else:
            body = formula("`body`", body, n, self.parameter, x)
            self.concept = define(name, [n, self.parameter], body, at=[x])
        described(
            self.concept,
            f"The concept of the class `{name}` in dimension n that its parameter names.",
        )
        named = exists(
            self.parameter, self.names(self.parameter), c == self.concept(n, self.parameter)
        )
        self._over = define(f"{name}_over", [n], named, at=[c])
        described(self._over, f"The set of all concepts of the class `{name}` in dimension n.")
        self._members = define(f"{name}_class", [], self._over(n), at=[n])
        described(
            self._members, f"The concept class `{name}`: for each n, the set of its concepts."
        )
        self.formal = FormalClass(space, self._members())
        self.points = Points.of(self.formal)

    def _translated(self, body: Callable[..., Any], points: Points) -> Defined:
        """The concept that a Python function describes, once it is seen never to raise."""
        run = Translation([n, self.parameter, x])
        answer = run.truth(run.call(known(body), self.shown(), points.point(x), whole(n)))
        shown = {"n": whole(n), self.parameter.name: self.shown(), "x": points.point(x)}
        Verification(run, (n >= 1) & self.names(self.parameter), shown=shown).is_safe(run.finish())
        plain = unfolded(answer, run.abbreviations.__contains__)
        return define_from(run, self.name, [n, self.parameter], plain, at=[x])

    def names(self, parameter: Term) -> Term:
        """The parameter lies in its range."""
        if self.parameter is k:
            return within(parameter, self._extent)
        return for_all(i, parameter(i), within(i, self._extent))

    def shown(self) -> Value:
        """The parameter as a Python value."""
        if self.parameter is k:
            return whole(k)
        return Family(set, (i,), (self._extent,), S(i), whole(i))

    def reference(self, chosen: Term, *, words: str, label: bool = True) -> Reference:
        """What `pacspec prove` needs to know of a class over bits that has `places`.

        `chosen` says whether the place i is in the S that fits the m examples (xs(j), ys(j)). It
        depends on the examples that have the `label`. `words` name that hypothesis.
        """
        if self.parameter is not S or not self.points.are_bits:
            raise ValueError("only a class over bits that has `places` can give a `reference`")
        chosen = within(i, self._extent) & formula("`chosen`", chosen, n, i, xs, ys, m)
        return consistent_fit_of(self, chosen, words, label)

    def membership(self, concept: Term) -> tuple[Theorem, Theorem]:
        """What it is for this concept to lie in Cₙ."""
        return self._members.definition, self._over.definition(c=concept)

    def require_count(self, most: sympy.Expr) -> None:
        """Refuse a count that is too small at some small n, and say which would do."""
        for size in range(1, MOST_N + 1):
            counted, needed = most.subs(N, size), self._size.subs(N, size)
            if counted < needed:
                raise ProofError(
                    f"the bound counts {most} hypotheses, but {self.name} has {self._size} values"
                    f" of {self.parameter.name}: {counted} < {needed} at n = {size}"
                )
            if counted > MOST_COUNTED:
                return

    def has_at_most(self, most: Term) -> Theorem:
        """|Cₙ| ≤ `most`, where that is no less than the number of parameters."""
        (count, counted), members = self._count(), self.formal.members(n)
        steps = range(int(self._extent.value)) if isinstance(self._extent, Constant) else [0]
        powers = (power.definition(a=2, m=each) for each in steps if self.parameter is S)
        return prove(
            implies(n >= 1, at_most(members, most)),
            counted,
            prove(implies(n >= 1, count <= most), *powers, *_about_powers(count, most)),
            at_most.definition(P=members, K=count),
            at_most.definition(P=members, K=most),
        )

    def _count(self) -> tuple[Term, Theorem]:
        members, extent = self.formal.members(n), self._extent
        naming = define(
            f"{self.name}_at", [n], self.concept(n, self.parameter), at=[self.parameter]
        )
        described(
            naming,
            f"The function from each parameter to the concept of `{self.name}` that it names.",
        )
        unfolded = *self.membership(h), naming.definition.for_all(self.parameter)
        if self.parameter is k:
            found = prove(
                implies(members(h), exists(i, within(i, extent), naming(n)(i) == h)), *unfolded
            )
            return extent, prove(
                implies(n >= 1, at_most(members, extent)),
                found.for_all(h),
                lists.definition(listing=naming(n), k=extent, P=members),
                listing_counts()(listing=naming(n), k=extent, K=extent, P=members),
            )
        found = prove(implies(members(h), exists(S, self.names(S), naming(n)(S) == h)), *unfolded)
        return power(2, extent), prove(
            implies(n >= 1, at_most(members, power(2, extent))),
            found.for_all(h),
            subsets_name_few_concepts()(P=members, naming=naming(n), k=extent),
        )

    def is_learnt_by(
        self, call: Verified, definition: Definition, parameter: Callable[..., Any] | None
    ) -> Theorem:
        """The hypothesis lies in the class and fits the sample, and the class is small."""
        bound, formal, hypothesis = call.bound, self.formal, call.hypothesis
        if bound is None or bound.formula != OCCAM or parameter is None:
            raise ProofError(
                "a `FiniteClass` needs an `occam_bound`, and `parameter=` for its hypothesis"
            )
        self.require_count(bound.k)
        (own, *hints), target = self._parameter(call, parameter), self.concept(n, self.parameter)
        named, points = self.concept(n, own), call.code.points

        def fits(concept: Term) -> Term:
            return for_all(j, within(j, call.m), concept(xs(j)) == ys(j))

        given = self.names(self.parameter) & fits(target)
        shown = {"target": self.shown(), "drawn": points.sample(call.m)}

        def shows(goal: Term, words: str, **more: Value) -> Theorem:
            return call.prove(
                implies(given, goal), self.concept, *hints, words=words, shown=shown | more
            )

        is_in_range = shows(self.names(own), "`parameter` is in the class's range")
        is_named = shows(
            hypothesis(x) == named(x),
            "its hypothesis is the concept that `parameter` names",
            x=points.point(x),
        )
        is_fitting = shows(fits(named), "its hypothesis is consistent with the examples")
        labelled = is_consistent(c, xs, ys, call.m)
        both = all_of(formal.members(n)(hypothesis), is_consistent(hypothesis, xs, ys, call.m))
        for_each = prove(
            implies(call.given, self.names(self.parameter), c == target, labelled, both),
            is_in_range,
            is_named.for_all(x),
            is_fitting,
            extensionality(hypothesis, named),
            *self.membership(hypothesis),
            *(is_consistent.definition(h=each, m=call.m) for each in (c, hypothesis)),
        )
        goal = implies(is_target(formal), call.given, labelled, both)
        for_any = prove(goal, for_each.for_all(self.parameter), *self.membership(c))
        return call.by_occam(definition, formal, for_any, counted=self.has_at_most(count_of(bound)))

    def _parameter(self, call: Verified, parameter: Callable[..., Any]) -> tuple[Any, ...]:
        """The term for what the function makes of the learner's last variables, and facts on it."""
        run, variables = call.learning.run, call.learning.variables
        wanted = list(inspect.signature(parameter).parameters)
        if unknown := [name for name in wanted if variables.get(name, UNBOUND) is UNBOUND]:
            raise ProofError(
                f"`parameter` asks for `{unknown[0]}`, which {call.name} does not end with"
            )
        with run.changed(scope=Scope(), code={}, assumptions={}):
            value = run.call(known(parameter), **{name: variables[name] for name in wanted})
            if self.parameter is not S:
                return (run.term(value, INT),)
            own = run.named("parameter", run.formula(lambda x: run.contains(x, whole(i)), value), i)
        if isinstance(value, Family) and getattr(value.element, "types", None) == {int}:
            # Z3 unfolds `own` only where it meets it, so say that it holds each of the elements.
            holds = implies(value.has(), own(run.term(value.element, INT)))
            return own, call.verification.solver.prove(holds).for_all(*value.places)
        return (own,)


def formula(role: str, value: Operand, *letters: Term) -> Term:
    """The value, if it is true or false and uses only these letters."""
    if not isinstance(value, Term | bool) or as_term(value).sort != BOOL:
        raise TypeError(f"{role} must be a formula, such as False, S(i) or x(i) != 0")
    return using(role, value, *letters)


def using(role: str, value: Operand, *letters: Term) -> Term:
    """The value, if it uses only these letters."""
    term, allowed = as_term(value), set(letters)
    if stray := [each.name for each in free_variables(term) if each not in allowed]:
        names = ", ".join(map(show, letters))
        raise ProofError(f"{role} may use only {names} here, and it uses {', '.join(stray)}")
    return term


@lemma
def doubling_grows() -> Theorem:
    """Powers of 2 are at least 1, and grow with the exponent: 1 ≤ 2ᵏ ≤ 2ᵐ for 0 ≤ k ≤ m."""
    doubles = power.definition(a=2)
    positive = induct(m, power(2, m) >= 1, doubles)
    grows = induct(m, implies(k >= 0, k <= m, power(2, k) <= power(2, m)), doubles, positive)
    return prove(
        implies(k >= 0, k <= m, (power(2, k) >= 1) & (power(2, k) <= power(2, m))),
        grows,
        positive(m=k),
    )


def _about_powers(*counts: Term) -> Iterator[Theorem]:
    """Enough to compare counts such as 2ⁿ⁺¹, 2·2ⁿ and 2²ⁿ."""
    parts = (part for count in counts for part in subterms(count))
    exponents = {
        show(part.arguments[1]): part.arguments[1]
        for part in parts
        if isinstance(part, Application) and part.head is power
    }.values()
    for one, other in itertools.permutations(exponents, 2):
        yield doubling_grows()(k=one, m=other)
        yield from (power.definition(a=2, m=one - fewer) for fewer in range(1, HALVINGS + 1))
    yield from (doubling_grows()(k=each, m=each) for each in exponents)
