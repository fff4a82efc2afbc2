"""Sparing our own claims the work of Python and pytest that they do not need."""

import contextlib
import gc
import sys
from collections.abc import Iterator

import pytest

IGNORING_A_FALSE_ALARM = pytest.mark.filterwarnings("ignore:It looks like `register_random`")
"""After `gc.freeze`, Hypothesis may not see what holds its own generator, and warns of that."""


@contextlib.contextmanager
def with_less_overhead(config: pytest.Config) -> Iterator[None]:
    """Collect no cycles, and rewrite no assertions in the modules that are imported.

    Imports and proofs make many objects, and keep nearly all. Our claims use `require` and not
    `assert`, and pytest would take a second to rewrite Hypothesis.
    """
    hook: object = config.pluginmanager.rewrite_hook
    was_collecting = gc.isenabled()
    places = [place for place, finder in enumerate(sys.meta_path) if finder is hook]
    hooks = [sys.meta_path.pop(place) for place in places]
    gc.disable()
    try:
        yield
    finally:
        sys.meta_path[:0] = hooks
        gc.freeze()
        if was_collecting:
            gc.enable()
