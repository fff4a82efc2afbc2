"""The problems that `--class` names. Each comes from one module of this package."""

from collections.abc import Callable
from importlib import import_module

from paclearn import k_cnf, unions_of_intervals
from paclearn.problems import Problem

_MODULES = (
    *("rectangles", "conjunctions", "disjunctions", "three_cnf", "three_term_dnf"),
    *("intervals", "boxes", "circles", "decision_lists", "halfspaces"),
    *("thresholds", "singletons", "parities", "monotone_conjunctions", "discs"),
)
_problems = (import_module(f"paclearn.{name}").PROBLEM for name in _MODULES)
PROBLEMS: dict[str, Problem] = {problem.name: problem for problem in _problems}
"""The shipped problems, by the names that `--class` takes."""

FAMILIES: dict[str, Callable[..., Problem]] = {
    "k-cnf": k_cnf.problem,
    "unions-of-intervals": unions_of_intervals.problem,
}
"""The classes that have a parameter beyond n, each as a function from it to a problem."""
