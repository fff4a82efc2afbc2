"""From a function that Python runs to its syntax tree, and the names that are its own."""

import ast
import functools
import inspect
import linecache
from collections.abc import Iterator
from pathlib import Path
from types import CodeType, FunctionType

from pacspec.logic.kernel import ProofError

Function = ast.FunctionDef | ast.Lambda
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)

_ALTER_A_FUNCTION = (ast.Yield, ast.YieldFrom, ast.Global, ast.Nonlocal, ast.NamedExpr, ast.Await)
"""These change what a function or its names are, even in a branch that never runs."""


class UnsupportedError(ProofError):
    """Some code is outside the subset of Python that the logic gives a meaning to."""

    def __init__(self, place: str, what: str) -> None:
        super().__init__(f"{place}: {what} is outside the subset of Python that can be proved")
        self.place, self.what = place, what


def place_of(file: str, line: int) -> str:
    """Where a line is. Equal lines may print differently, as each names its notebook's cell."""
    return f"{_name_of(file)}, line {line}"


@functools.lru_cache(maxsize=256)
def _name_of(file: str) -> str:
    return Path(file).name


def syntax_of(function: FunctionType) -> Function:
    """The tree of a function, once its file is seen to compile to the code that really runs."""
    code = function.__code__
    place = place_of(code.co_filename, code.co_firstlineno)
    linecache.checkcache(code.co_filename)
    text = "".join(linecache.getlines(code.co_filename, function.__globals__))
    nodes, codes = _compiled(text, code.co_filename)
    if not text or code not in codes or code.co_flags & inspect.CO_COROUTINE:
        raise UnsupportedError(place, "a function whose file does not compile to it")
    found = nodes.get((code.co_name, code.co_firstlineno), [])
    if len(found) != 1:
        raise UnsupportedError(place, "a lambda that shares its line with another")
    return _with_usual_names(found[0], code.co_filename)


@functools.lru_cache(maxsize=1024)
def _with_usual_names(function: Function, file: str) -> Function:
    require_usual_names(function, file)
    return function


def require_usual_names(function: ast.AST, file: str) -> None:
    """Refuse a generator, and a function in which a name may not mean what it seems to."""
    for node in ast.walk(function):
        names = (str(vars(node).get(each)) for each in ("id", "attr", "arg", "name", "asname"))
        is_mangled = any(name[:2] == "__" and name[-2:] != "__" for name in names)
        if isinstance(node, _ALTER_A_FUNCTION) or is_mangled:
            what = f"`{ast.unparse(node)}`"
            raise UnsupportedError(place_of(file, vars(node)["lineno"]), what)


@functools.lru_cache(maxsize=64)
def _compiled(text: str, file: str) -> tuple[dict[tuple[str, int], list[Function]], set[CodeType]]:
    """A file's functions, by name and first line, and all the code that it compiles to."""
    nodes: dict[tuple[str, int], list[Function]] = {}
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, Function):
            line = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
            nodes.setdefault((getattr(node, "name", "<lambda>"), line), []).append(node)
    codes = [compile(text, file, "exec", dont_inherit=True)]
    for code in codes:
        codes += [each for each in code.co_consts if isinstance(each, CodeType)]
    return nodes, set(codes)


def names_bound_by(*nodes: ast.AST) -> Iterator[str]:
    """The names that these nodes bind in the scope that they stand in."""
    for node in nodes:
        match node:
            case ast.Name(id=name, ctx=ast.Store() | ast.Del()) | ast.arg(arg=name):
                yield name
            case ast.alias():
                yield node.asname or node.name.partition(".")[0]
            case _ if isinstance(bound := vars(node).get("name", vars(node).get("rest")), str):
                yield bound
        if not isinstance(node, (ast.FunctionDef, ast.Lambda, ast.ClassDef, *COMPREHENSIONS)):
            yield from names_bound_by(*ast.iter_child_nodes(node))


def names_read_by(node: ast.AST) -> set[str]:
    """The names that an expression may read, but for the variables of its comprehensions."""
    if isinstance(node, ast.Name):
        return {node.id}
    names = set[str]().union(*map(names_read_by, ast.iter_child_nodes(node)))
    if isinstance(node, COMPREHENSIONS):
        own = names_bound_by(*(each.target for each in node.generators))
        return names.difference(own) | names_read_by(node.generators[0].iter)
    return names
