"""Where Python's result is not known, the translation allows each one, and otherwise just one."""

import pytest
from against_cpython import Inputs, translated
from concrete_values import Evaluator

EITHER = {0, 1}


@pytest.mark.parametrize(
    ("expression", "allowed"),
    [
        ("repr(a) is None", EITHER),
        ("None is repr(a)", EITHER),
        ("(lambda: 0) is None", {0}),
        ("ex is None", {0}),
        ("a is True", {0}),
        ("isinstance(a, int)", {1}),
        ("isinstance(1 if flag else 0.5, int)", EITHER),
        ("any(type(x) is bool for x, in {(1,), (True,)})", EITHER),
        ("all(type(x) is bool for x, in {(1,), (True,)})", EITHER),
        ("sorted((0, 1), key=abs)[0]", {0}),
        ("sorted({0, 1}, key=abs)[0]", EITHER),
        ("sorted((0, 1), key=repr)[0]", EITHER),
    ],
)
def test_the_results_that_are_allowed(tmp_path, expression, allowed):
    result, found, choices = translated(tmp_path, f"return {expression}").result, set(), []
    while choices is not None:
        evaluator = Evaluator(choices)
        found.add(evaluator.python(result, Inputs().values()))
        choices = evaluator.next_choices()
    assert found == allowed
