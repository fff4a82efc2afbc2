"""The meaning of a subset of Python, as terms of the logic.

`docs/reference/python.md` lists the subset.

A `Translation` runs a function's syntax tree on values that hold terms. It yields the result, a
formula `is_safe`, and a count of steps. What is trusted is one implication: wherever `is_safe`
holds, Python's run ends without an exception, within those steps, and returns that result.
"""

from pacspec.logic.python.interpreter import Translation
from pacspec.logic.python.source import UnsupportedError

__all__ = ["Translation", "UnsupportedError"]
