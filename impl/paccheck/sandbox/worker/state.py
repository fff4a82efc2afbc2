"""Telling whether a run changed anything that a loaded file could read in its next run.

If it did not, the next run can use the same process, which is far cheaper than a new fork. This
finds state that is kept by accident or for convenience. State inside a library cannot be watched,
so a file may use only those that are known to keep none. That is no proof, so no run that confirms
a refutation shares its process.
"""

import collections
import functools
import gc
import itertools
import operator
import os
import re
import sys
import types
from collections.abc import Iterable
from typing import Any

from paccheck.sandbox.causes import is_theirs

MOST_PARTS, MOST_BYTES = 20_000, 2**18
"""A file that holds more objects, or a larger array, takes longer to compare than to fork."""

_STATELESS = {
    *("__future__", "abc", "array", "bisect", "builtins", "cmath", "collections", "contextlib"),
    *("copy", "dataclasses", "enum", "fractions", "functools", "heapq", "inspect", "itertools"),
    *("json", "math", "numbers", "operator", "random", "re", "statistics", "string", "sys"),
    *("os", "time", "types", "typing", "frozen_importlib", "frozen_importlib_external"),
    *("numpy", "scipy", "paccheck", "paclearn", "pacspec"),
}
"""Libraries that keep nothing from call to call, but for their generators and `_settings`."""

_END_OF_A_PART = (object(),)
"""It stands between the parts, so that moving an item from one to the next is a change."""

_IS_BUILT_IN = 1 << 8
"""Python's flag for a type that cannot be changed, which no `class` statement makes."""

_CONSTANT = (int, float, complex, str, bytes, range, types.NoneType, types.EllipsisType, re.Pattern)
_TRANSPARENT = {
    *(object, tuple, list, dict, set, frozenset, slice, property, classmethod, functools.partial),
    *(collections.deque, collections.defaultdict, collections.OrderedDict),
    *(types.CellType, types.MappingProxyType, types.SimpleNamespace, types.ModuleType),
    *(types.GetSetDescriptorType, types.MemberDescriptorType, types.UnionType),
    type(collections.namedtuple("Pair", "first").first),  # type: ignore[attr-defined]
}
"""The built-in types whose whole state is the objects that they refer to. So is a function's."""


class _UnwatchableError(Exception):
    """A change to some object would not show, as in an iterator or an open file."""


class Snapshot:
    """All that a learner and its modules can reach, and the names in each library that they use.

    `seeded` are the random generators, which are set anew for each run.
    """

    def __init__(self, learner: object, seeded: Iterable[object]) -> None:
        self._parts: list[object] = []
        self._arrays: list[tuple[object, bytes]] = []
        self._settings, self._is_whole = _settings(), True
        try:
            self._walk(learner, {id(each) for each in seeded})
        except Exception:  # The file's own objects may raise anything as they are looked at.
            self._is_whole = False
        self._dictionaries: list[Any] = [
            each for each in self._parts if issubclass(type(each), dict)
        ]
        self._before = self._all_contents()

    def is_unchanged(self) -> bool:
        """False also if the file holds something that cannot be watched."""
        if not self._is_whole or _settings() != self._settings:
            return False
        now = self._all_contents()
        if len(now) != len(self._before) or not all(map(operator.is_, now, self._before)):
            return False
        return all(_bytes_of(array) == before for array, before in self._arrays)

    def _all_contents(self) -> list[object]:
        """`_contents` of all the parts at once, which is far quicker than one at a time."""
        keys = itertools.chain.from_iterable(map(dict.keys, self._dictionaries))
        return [*gc.get_referents(*self._parts), *keys]

    def _walk(self, learner: object, seen: set[int]) -> None:
        modules = [each for each in sys.modules.values() if isinstance(each, types.ModuleType)]
        waiting = collections.deque[Any]([*filter(_is_their_module, modules), learner])
        libraries = {id(vars(each)) for each in modules if _is_library(each)}
        numpy = sys.modules.get("numpy")
        constant: Any = (*_CONSTANT, *((numpy.number, numpy.bool_, numpy.dtype) if numpy else ()))
        for _ in range(MOST_PARTS):
            if not waiting:
                return
            if id(part := waiting.popleft()) in seen:
                continue
            seen.add(id(part))
            base = next(each for each in type(part).__mro__ if each.__flags__ & _IS_BUILT_IN)
            if base is types.ModuleType and _is_library(part):
                _require_stateless(part.__name__)
            if base is types.CodeType:  # A function may import a library when it is called.
                if is_theirs(part.co_filename):
                    waiting += [*map(sys.modules.get, part.co_names), *part.co_consts]
            elif base is bytearray or (numpy and base is numpy.ndarray):
                if getattr(part, "nbytes", 0) > MOST_BYTES or getattr(part, "dtype", "") == "O":
                    raise _UnwatchableError
                self._arrays.append((part, _bytes_of(part)))
            elif callable(part) and _is_part_of_a_library(part):
                _require_stateless(part.__module__)
            elif _only_draws(part):
                waiting.append(part.bit_generator)
            elif base in _TRANSPARENT or callable(part):
                self._parts += part, _END_OF_A_PART
                waiting += () if id(part) in libraries else _contents(part)
            elif not issubclass(base, constant):
                raise _UnwatchableError
        raise _UnwatchableError


def _require_stateless(module: str) -> None:
    if _STATELESS.isdisjoint((package := module.partition(".")[0], package.removeprefix("_"))):
        raise _UnwatchableError


def _settings() -> tuple[object, ...]:
    """What a run can change in the libraries that are otherwise stateless."""
    numpy, environment = sys.modules.get("numpy"), dict(vars(os.environ)["_data"])  # Not decoded.
    return len(sys.modules), sys.getrecursionlimit(), environment, numpy and numpy.geterr()


def _contents(part: object) -> list[object]:
    """What an object refers to. The collector leaves out a dictionary's keys if they are text."""
    return gc.get_referents(part) + (list(dict.keys(part)) if isinstance(part, dict) else [])


def _bytes_of(array: Any) -> bytes:
    return bytes(array) if isinstance(array, bytearray) else array.tobytes()


def _only_draws(part: object) -> bool:
    """Whether it is a NumPy `Generator`, whose state is in its bit generator."""
    library = sys.modules.get("numpy.random")
    return library is not None and type(part) is library.Generator


def _is_their_module(module: object) -> bool:
    file = getattr(module, "__dict__", {}).get("__file__")
    return isinstance(file, str) and is_theirs(file)


def _is_library(module: object) -> bool:
    """Whether it was imported, and is not theirs. An adapter is run, and not imported."""
    return bool(getattr(module, "__dict__", {}).get("__spec__")) and not _is_their_module(module)


def _is_part_of_a_library(part: Any) -> bool:
    """Whether it is a library's own class or function, and not one made there for the file."""
    module = sys.modules.get(getattr(part, "__module__", ""))
    is_named = getattr(module, "__dict__", {}).get(getattr(part, "__name__", "")) is part
    is_built_in = isinstance(part, type) and bool(part.__flags__ & _IS_BUILT_IN)
    return is_built_in or (is_named and _is_library(module))
