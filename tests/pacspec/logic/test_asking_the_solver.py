"""However Z3 is asked, only `unsat` makes a theorem, and Ctrl-C is not lost."""

import contextlib
import itertools
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
import z3

from pacspec.logic import INT, REAL, Variable, prove
from pacspec.logic.kernel import EFFORT, NotProvedError
from pacspec.logic.solver import is_trying_quickly_first, trying_quickly_first, uninterrupted
from pacspec.logic.vocabulary import a, i

NUMBERS = itertools.count(1_000)


@pytest.fixture(params=["in full", "quickly first", "as a guess"])
def ask(request):
    is_shared, is_a_guess = request.param == "quickly first", request.param == "as a guess"
    with trying_quickly_first(z3.Context()) if is_shared else contextlib.nullcontext():
        yield lambda goal, **options: prove(goal, is_a_guess=is_a_guess, **options)


def test_a_true_goal_is_proved(ask):
    assert ask(i + 1 > i).obligations


def test_a_false_goal_is_not(ask):
    with pytest.raises(NotProvedError):
        ask(i > 0)


def test_a_goal_on_which_z3_gives_up_is_not(ask):
    with pytest.raises(NotProvedError, match="gave up"):
        ask(a * a + 4 >= 4 * a, effort=1)


def test_a_wrong_guess_gets_no_model_and_any_other_goal_does():
    with pytest.raises(NotProvedError) as guess:
        prove(i > 1, is_a_guess=True)
    with trying_quickly_first(z3.Context()), pytest.raises(NotProvedError) as goal:
        prove(i > 1)
    assert (guess.value.model, str(guess.value)) == (None, "Z3 gave up")
    assert "i." in goal.value.model


def test_ctrl_c_is_put_off_until_the_work_is_done():
    done = []

    def work():
        signal.raise_signal(signal.SIGINT)
        done.append(True)

    before = signal.getsignal(signal.SIGINT)
    with pytest.raises(KeyboardInterrupt):
        uninterrupted(work)
    assert done
    assert signal.getsignal(signal.SIGINT) is before


def test_ctrl_c_stays_ignored_where_it_was():
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        assert uninterrupted(lambda: signal.raise_signal(signal.SIGINT) or "done") == "done"
    finally:
        signal.signal(signal.SIGINT, before)


def test_a_proof_can_be_made_in_another_thread():
    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(prove, i + 2 > i).result().obligations


@pytest.fixture
def solvers(monkeypatch):
    """The context and the settings of each solver that is set up."""
    found, set_up = [], z3.Solver.set

    def noted(solver, **settings):
        found.append({"context": solver.ctx, **settings})
        set_up(solver, **settings)

    monkeypatch.setattr(z3.Solver, "set", noted)
    return found


def new_goal():
    """No earlier answer is remembered for it."""
    return i + next(NUMBERS) > i


def test_a_full_try_has_its_limits_and_leaves_ctrl_c_to_python(solvers):
    prove(new_goal(), effort=5_000, seconds=7)
    (only,) = solvers
    assert (only["rlimit"], only["timeout"], only["ctrl_c"]) == (5_000, 7_000, False)


def test_a_quick_try_that_succeeds_is_the_only_one_and_shares_its_context_for_a_while(solvers):
    with trying_quickly_first(context := z3.Context()):
        prove(new_goal())
    prove(new_goal())
    quick, full = solvers
    assert (quick["context"], quick["ctrl_c"]) == (context, False)
    assert full["context"] is not context
    assert quick["rlimit"] < full["rlimit"] == EFFORT


def test_a_quick_try_keeps_no_formula_or_name_of_the_one_before():
    whole, real = Variable("v", INT), Variable("v", REAL)
    with trying_quickly_first(z3.Context()):
        assert is_trying_quickly_first()
        prove((whole <= 0) | (whole >= 1), is_a_guess=True)
        with pytest.raises(NotProvedError):
            prove((real <= 0) | (real >= 1), is_a_guess=True)
        assert prove(whole + next(NUMBERS) > whole, is_a_guess=True).obligations
    assert not is_trying_quickly_first()


def test_a_solver_serves_further_quick_tries_until_one_fails(solvers):
    with trying_quickly_first(z3.Context()):
        prove(new_goal(), is_a_guess=True)
        prove(new_goal(), is_a_guess=True)
        with pytest.raises(NotProvedError):
            prove(i > next(NUMBERS), is_a_guess=True)
        assert len(solvers) == 1
        prove(new_goal(), is_a_guess=True)
        assert len(solvers) == 2
        with pytest.raises(NotProvedError):  # The idle solver has a higher limit.
            prove(a * a + next(NUMBERS) >= 4 * a, effort=1, is_a_guess=True)


def test_a_guess_leaves_z3s_global_context_alone(solvers):
    prove(new_goal(), is_a_guess=True)
    assert solvers[0]["context"] is not z3.main_ctx()
