"""Importing only those modules of our own claims that `-k` may select.

A module that is not imported still lists its claims, by the ids in its text. So it is pytest that
deselects them, and one that it selects after all fails.
"""

import ast
import re
from collections.abc import Iterable
from pathlib import Path

import pytest

from pacproofs.framework.startup import IGNORING_A_FALSE_ALARM, with_less_overhead

_MAKE_A_CLAIM = ("proved", "checked")
_MAKE_NO_CLAIM = ("lemma", "tie", "dataclass", "functools.cache")


class ClaimModule(pytest.Module):
    def collect(self) -> Iterable[pytest.Item | pytest.Collector]:
        self.add_marker(IGNORING_A_FALSE_ALARM)
        words = set(re.findall(r"[^\s()]+", self.config.option.keyword.lower())) - {"and", "or"}
        # Without a `not`, an item is selected only if one of the words is in one of its names.
        if words and "not" not in words and (ids := ids_in(self.path)) is not None:
            names = " ".join([*ids, *self.keywords, *self.listextrakeywords()]).lower()
            if not any(word in names for word in words):
                return [_Unloaded.from_parent(self, name=each) for each in ids]
        with with_less_overhead(self.config):
            return super().collect()


class _Unloaded(pytest.Item):
    def runtest(self) -> None:
        pytest.fail(f"-k did not name {self.name}, so it was not loaded", pytrace=False)


def ids_in(module: Path) -> list[str] | None:
    """The ids of a module's claims, or None if it might make a claim or a test in another way.

    A claim belongs to the module that defines its function, so each function is accounted for.
    """
    try:
        statements = ast.parse(module.read_bytes()).body
    except (SyntaxError, ValueError):
        return None
    definitions = [each for each in statements if isinstance(each, ast.FunctionDef | ast.ClassDef)]
    own, ids = {each.name for each in definitions}, list[str]()
    for definition in definitions:
        found = len(ids)
        for decorator in definition.decorator_list:
            call = decorator if isinstance(decorator, ast.Call) else ast.Call(decorator, [], [])
            match ast.unparse(call.func), call.args:
                case name, [ast.Constant(str(id)), *_] if name in _MAKE_A_CLAIM:
                    ids.append(id)
                case name, _ if name not in _MAKE_NO_CLAIM:
                    return None
        if len(ids) == found and _names_a_test(definition.name):
            return None
    for node in (x for each in statements if each not in definitions for x in ast.walk(each)):
        match node:
            case ast.Lambda() | ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                return None
            case ast.Name(name) if name in own or _names_a_test(name) or name == "pytestmark":
                return None
            case ast.alias(name, other) if name == "*" or _names_a_test(other or name):
                return None
    return ids


def _names_a_test(name: str) -> bool:
    return name.startswith(("test", "Test"))
