"""Each construct costs its steps. Too few would let a false running time be proved."""

import pytest
from against_cpython import Inputs, translated
from concrete_values import Evaluator

OF_THE_PROGRAM = 3
"""The call, its one statement, and the `return` at its end."""


# t and LIMITS have 3 elements, and u has 2. Only the length of LIMITS is known to the translation.
@pytest.mark.parametrize(
    ("body", "steps"),
    [
        ("pass", 0),
        ("a + t[0] + (not t) + (not LIMITS)", 0),
        ("len(t)", 1),
        ("ex()", 1),
        ("same(a)", 1 + 1),
        ("xs = [];push(xs, a)", 1 + 1 + 1 + 2),
        ("for _ in LIMITS:; pass", 3 * 2),
        ("for _ in t:; pass", 4 * 2),
        ("[1, 2]", 2),
        ("[x for x in t]", 3),
        ("[x for x in LIMITS]", 3),
        ("list(t)", 1 + 3),
        ("list((LIMITS, t))", 1 + 2 + 2),
        ("list(zip(t, t))", 2 + 3),
        ("t[1:]", 3),
        ("t + u", 3 + 2),
        ("(a,) * 5", 1 + 5),
        ("a in t", 3),
        ("a in LIMITS", 3),
        ("LIMITS == LIMITS", 3),
        ("t == t", 3),
        ("all(t) + any(t)", 2 + 3 + 3),
        ("all(LIMITS)", 1 + 3),
        ("sum(t) + sum(LIMITS)", 2 + 3 + 3),
        ("min(t) + max(a, b)", 2 + 3 + 2),
        ("next(iter(t))", 2 + 3),
        ("sorted(t)", 1 + 3 + 3 * 3 + 3),
        ("zip(*[LIMITS for x in t])", 3 + 3 + 3 + 3 * (1 + 3)),
        ("xs = list(t);xs.pop(0)", 1 + 3 + 1 + 3),
        ("xs = list(t);xs += list(u)", 1 + 3 + 1 + (1 + 2) + (3 + 2)),
        ("all([y for x in u if x for y in t])", (2 + 3) + 1 + (2 + 3)),
        ("set(t)", 1 + 3),
        ("{(LIMITS,)}", 1 + (1 + 1 + 3)),
        ("{(LIMITS,) for x in t}", 3 * 2 + 3 * (1 + 1 + 3)),
        ("t in {1}", 1 + 3),
        ("list(set(t))", 2 + 3 + 3 + 3),
        ("{1} | {2, 3}", 1 + 2 + 3),
        ("{1, 2}.union()", 2 + 2 + 2),
        ("{1: 2, 3: 4}", 2),
        ("dict({1: 2, 3: 4})", 1 + 2 + 2),
        ("print((LIMITS,))", 1 + 1 + (1 + 3)),
    ],
)
def test_the_steps_of(tmp_path, body, steps):
    counted = Evaluator().value(translated(tmp_path, body).steps, Inputs().values())
    assert counted == OF_THE_PROGRAM + steps
