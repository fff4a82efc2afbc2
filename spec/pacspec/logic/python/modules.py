"""The meaning of a whole file, which is translated and never run.

Its top level is read as the body of a function. So its functions are closures, which see the last
value of each of its names and can change none of them.
"""

import ast
import builtins
import contextlib
import importlib
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from types import BuiltinFunctionType, FunctionType, ModuleType
from typing import Any

from pacspec.logic.expressions import power
from pacspec.logic.formulas import for_all
from pacspec.logic.notation import symbols_in
from pacspec.logic.python.annotations import is_a_type, type_named_by
from pacspec.logic.python.calls import Closure, Frame
from pacspec.logic.python.classes import Classes
from pacspec.logic.python.context import UndefinedError
from pacspec.logic.python.folding import TRUE, cast, constant
from pacspec.logic.python.interpreter import Exits
from pacspec.logic.python.models import Model
from pacspec.logic.python.objects import known
from pacspec.logic.python.source import (
    Function,
    UnsupportedError,
    names_bound_by,
    require_usual_names,
)
from pacspec.logic.python.values import UNBOUND, Known, Number, Value, parts_of
from pacspec.logic.terms import REAL, Symbol, Term, Variable, are_alike

LOOKED_INTO = {"__future__", "collections", "collections.abc", "dataclasses", "fractions"}
LOOKED_INTO |= {"functools", "itertools", "math", "operator", "random", "typing"}
"""The modules that we import ourselves, to see what a name in one refers to."""

HARMLESS = {
    "abc",
    "argparse",
    "bisect",
    "copy",
    "csv",
    "decimal",
    "doctest",
    "enum",
    "heapq",
    "json",
}
HARMLESS |= {
    "logging",
    "numbers",
    "os",
    "os.path",
    "pathlib",
    "pprint",
    "re",
    "statistics",
    "string",
}
HARMLESS |= {"sys", "textwrap", "time", "unittest", "warnings"}
"""A file may import these, if its learner does not use them. We see that each import succeeds."""

LIBRARIES = {"matplotlib", "numpy", "pandas", "scipy", "sklearn"}
"""So it may these, in a plain top-level statement. That it succeeds is an assumption."""

MOST_EXPRESSIONS = 50_000
"""A translation gives up after so many."""

LONGEST_TYPE = 2_000
"""Characters in a type that is given a name, when it is written out."""

LARGEST_WHOLE, MOST_DIGITS = 2**53, 2_000
"""A constant int is below the first, so a float holds it. A fraction has no more binary digits."""

_OWN_NAMES = [each for each in vars(builtins) if each.startswith("__")]
_ALTERS_A_CLASS = re.compile("ClassVar|InitVar|KW_ONLY|Final")
_ABOUT_A_FILE = {"__all__", "__author__", "__date__", "__email__", "__license__", "__version__"}
_MAIN = ("__name__ == '__main__'", "'__main__' == __name__")


@dataclass(frozen=True)
class Source:
    """The statements of a file. `beside` gives those of a module in its folder, if there is one."""

    file: str
    statements: Sequence[ast.stmt]
    beside: Callable[[str], "Source | None"] = lambda module: None


@dataclass(frozen=True, eq=False)
class Unread:
    """An object of which nothing is known, so that it can only be passed around."""

    name: str


@dataclass(frozen=True, eq=False)
class Module:
    frame: Frame


class Modules(Classes):
    """A translation that can load files. Each result that Python may round gets a name."""

    def __init__(self, inputs: Sequence[Variable], **options: Any) -> None:
        super().__init__(inputs, **options)
        self.rounded: dict[Symbol, str] = {}
        """The names of those results, each with its place."""
        self._sources: dict[FunctionType, Source] = {}
        self._modules: dict[str, Module | None] = {}
        self.libraries: set[str] = set()
        """Those of `LIBRARIES` that are imported."""
        self._names: dict[tuple[str, int, str], list[tuple[Term, Term]]] = {}
        self._node: ast.AST = ast.Pass()
        self._callees: tuple[int, ...] = ()
        self._expressions = 0

    def load(self, source: Source) -> Frame:
        """Translate a file as it is imported, and return the names that it leaves."""
        names = list(names_bound_by(*source.statements))
        if special := {each for each in names if each.startswith("__")} - _ABOUT_A_FILE:
            raise UnsupportedError(source.file, f"assigning `{special.pop()}`")
        function = FunctionType(compile("", source.file, "exec"), {})
        self._sources[function], self.code[source.file] = source, None
        unbound: dict[str, Value] = dict.fromkeys([*_OWN_NAMES, *names], UNBOUND)
        frame = Frame(function=function, outer=None, names=unbound, nesting=())
        vars(self).setdefault("frame", frame)
        with self.changed(frame=frame, place=self.place):
            frame.names = self._block(source.statements).get("next", (TRUE, unbound))[1]
        return frame

    def inexact(self, term: Term) -> Term:
        name = self.named("rounded", super().inexact(term))
        self.rounded[vars(name)["head"]] = self.place
        return name

    def named(self, name: str, body: Term, *at: Variable) -> Term:
        """Like terms get one name, so that a solver sees that they are the same function.

        Rounded ones must also come from like code: `log10(x)` may differ from `log(x, 10)`.
        """
        whole = for_all(at, body == body) if at else body
        code = f"{ast.dump(self._node)}{self._callees}" if name == "rounded" else ""
        earlier = self._names.setdefault((name, len(at), code), [])
        for term, other in earlier:
            if are_alike(whole, other):
                return term
        earlier.append((term := super().named(name, body, *at), whole))
        return term

    def run(self, node: Function, frame: Frame) -> Value:
        require_usual_names(node, frame.function.__code__.co_filename)
        return super().run(node, frame)

    def _closure_of(self, function: FunctionType) -> Closure:
        if str(function.__module__).partition(".")[0] in sys.stdlib_module_names:
            raise UnsupportedError(self.place, f"`{function.__name__}`")
        return super()._closure_of(function)

    def value(self, node: ast.expr) -> Value:
        with self.changed(_node=node):
            result = super().value(node)
        self._expressions += 1
        number = constant(getattr(result, "term", TRUE)) or 0
        digits = max(map(int.bit_length, Fraction(number).as_integer_ratio()))
        if digits > MOST_DIGITS or (isinstance(number, int) and abs(number) >= LARGEST_WHOLE):
            raise UnsupportedError(self.place, "so large a number")
        if isinstance(node, ast.Constant) and re.search("[\ud800-\udfff]", str(node.value)):
            raise UnsupportedError(self.place, "text that cannot be printed")
        if self._expressions > MOST_EXPRESSIONS:
            raise UnsupportedError(self.place, "so long a computation")
        return result

    def modelled(self, model: Model, function: Any, *given: Any, **named: Any) -> Value:
        with self.changed(_callees=(*self._callees, id(model))):
            return super().modelled(model, function, *given, **named)

    def unexamined_call(self, function: Any, arguments: Sequence[Value]) -> Value:
        for part in (part for each in arguments for part in parts_of(each)):
            if isinstance(part, Number) and power in symbols_in(part.term):
                self.inexact(cast(part.term, REAL))  # Writing it out may overflow.
        return super().unexamined_call(function, arguments)

    def attribute(self, value: Value, name: str) -> Value:
        match value:
            case Known(Module(frame)) if name in frame.names:
                return self.defined(frame.names[name], name)
            case Known(Unread(library)):
                raise UnsupportedError(self.place, f"`{library}.{name}`")
            case Known(ModuleType() as module):
                inner = vars(module).get(name)
                is_other = isinstance(inner, ModuleType) and inner.__name__ not in LOOKED_INTO
                if is_other or name.startswith("_"):
                    raise UnsupportedError(self.place, f"`{module.__name__}.{name}`")
        return super().attribute(value, name)

    def _statement(self, node: ast.stmt) -> Exits:
        is_top = self.frame.outer is None and self.frame.function in self._sources
        self._node = node
        if is_top and isinstance(node, ast.If) and ast.unparse(node.test) in _MAIN:
            return self._block(node.orelse)
        if is_top and not isinstance(node, ast.FunctionDef):
            require_usual_names(node, self.frame.function.__code__.co_filename)
        match node:
            case ast.Import() | ast.ImportFrom(level=0):
                for name, value in self._imported(node):
                    self.assign(ast.Name(name), value, is_owned=False)
            case ast.Assign([ast.Name() as name], alias) if is_top and self._names_a_type(alias):
                with self._refusing():
                    thing = self._type(alias)
                if len(written := repr(thing)) > LONGEST_TYPE:
                    raise UnsupportedError(self.place, "so long a type")
                is_exact = is_a_type(thing) and Unread.__name__ not in written
                self.assign(name, Known(thing if is_exact else Unread(name.id)))
            case ast.ClassDef(name) if is_top:
                texts = (ast.unparse(x) for each in self._sources.values() for x in each.statements)
                if special := _ALTERS_A_CLASS.search(" ".join(texts)):
                    raise UnsupportedError(self.place, f"a class in a file that has `{special[0]}`")
                with self._refusing():
                    self.assign(ast.Name(name), self.defined_class(node, self._annotation))
            case ast.AnnAssign(annotation=annotation) if is_top:
                exits = super()._statement(node)
                self._annotation(annotation)
                return exits
            case _:
                return super()._statement(node)
        return {"next": (TRUE, self.frame.names)}

    @contextlib.contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except UndefinedError as failure:
            raise UnsupportedError(self.place, f"this line ({failure})") from None

    def _imported(self, node: ast.Import | ast.ImportFrom) -> list[tuple[str, Value]]:
        """The names that an import binds, with their values."""
        found: list[tuple[str, Value]] = []
        for alias in node.names:
            path = getattr(node, "module", alias.name)
            module = self._module(path, node)
            if isinstance(node, ast.Import):
                name = alias.asname or alias.name.partition(".")[0]
                found.append((name, module if alias.asname else self._module(name, node)))
            elif alias.name == "*":
                if path not in LOOKED_INTO or not self._is_plain(node):
                    raise self.unsupported(node)
                names = vars(module.object)
                public = names.get("__all__", [each for each in names if each[0] != "_"])
                found += [(each, known(getattr(module.object, each))) for each in public]
            elif isinstance(module.object, Unread):
                if path in HARMLESS and alias.name not in vars(sys.modules[path]):
                    raise UnsupportedError(self.place, f"importing `{path}.{alias.name}`")
                found.append((alias.asname or alias.name, Known(Unread(alias.name))))
            else:
                value = self.split(lambda _, a=alias, m=module: self.attribute(m, a.name), module)
                found.append((alias.asname or alias.name, value))
        return found

    def _is_plain(self, node: ast.stmt) -> bool:
        """Whether a statement stands at the top level of its file, and inside no other."""
        source = self._sources.get(self.frame.function)
        return source is not None and node in source.statements

    def _module(self, name: str, node: ast.stmt) -> Known:
        package = name.partition(".")[0]
        source = self._sources.get(self.frame.function)
        if beside := source and source.beside(package):
            is_own = name == package not in {*sys.stdlib_module_names, *LIBRARIES}
            if name not in self._modules and is_own and self._is_plain(node):
                self._modules[name] = None  # Until it is whole, importing it again is refused.
                self._modules[name] = Module(self.load(beside))
            if module := self._modules.get(name):
                return Known(module)
        elif name in LOOKED_INTO or name in HARMLESS:
            real = importlib.import_module(name)
            return Known(real if name in LOOKED_INTO else Unread(name))
        elif package in LIBRARIES and self._is_plain(node) and "__" not in ast.unparse(node):
            self.assumptions[f"`{ast.unparse(node)}` succeeds, and changes nothing"] = None
            self.libraries.add(package)
            return Known(Unread(name))
        raise UnsupportedError(self.place, f"importing `{name}`")

    def _names_a_type(self, node: ast.expr) -> bool:
        """Whether an expression such as `tuple[int, ...]` or `Point | None` is about types."""
        match node:
            case ast.Subscript(ast.Name() | ast.Attribute() as owner) | ast.BinOp(
                ast.Name() as owner, ast.BitOr()
            ):
                return is_a_type(getattr(self.value(owner), "object", None))
            case ast.BinOp(left, ast.BitOr()):
                return self._names_a_type(left)
        return False

    def _check_annotations(self, node: Function) -> None:
        written = [vars(each).get("annotation") for each in ast.iter_child_nodes(node.args)]
        for annotation in filter(None, [*written, vars(node).get("returns")]):
            self._annotation(annotation)

    def _annotation(self, node: ast.expr) -> Any:
        """The value that Python gives an annotation, which may be its text."""
        source = self._sources.get(self.frame.function)
        if source is not None and _postpones_annotations(source.statements):
            return ast.unparse(node)
        with self._refusing():
            return self._type(node)

    def _type(self, node: ast.expr) -> Any:
        def look_up(name: ast.expr) -> object:
            root = name
            while isinstance(root, ast.Attribute):
                root = root.value
            if not isinstance(root, ast.Name):
                raise self.unsupported(name)
            if isinstance(getattr(self.value(root), "object", None), Unread):
                self.assumptions[f"`{ast.unparse(name)}` is a type"] = None
                return Unread
            thing = getattr(self.value(name), "object", None)
            if not is_a_type(thing) and not isinstance(thing, BuiltinFunctionType):
                raise self.unsupported(name)
            return thing

        return type_named_by(node, look_up)


def _postpones_annotations(statements: Sequence[ast.stmt]) -> bool:
    """Whether a file begins, after any docstring, with `from __future__ import annotations`."""
    has_docstring = ast.get_docstring(ast.Module(list(statements[:1]), [])) is not None
    first = statements[has_docstring : has_docstring + 1]
    return list(map(ast.unparse, first)) == ["from __future__ import annotations"]
