"""The small changes that mutation.py makes. Docstrings, annotations and messages are left alone."""

import ast
import copy
import textwrap
import zlib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

OPERATORS = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.Div: [ast.Mult],
    ast.FloorDiv: [ast.Mult],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.LShift: [ast.RShift],
    ast.RShift: [ast.LShift],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd],
    ast.BitXor: [ast.BitOr],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
}
PAIRS = [("min", "max"), ("all", "any"), ("floor", "ceil"), ("for_all", "exists")]
OPPOSITES = dict(PAIRS) | {second: first for first, second in PAIRS}

LONGEST_QUOTE = 48
"""Characters of source in a mutant's name. Its checksum tells it from others that look the same."""


@dataclass(frozen=True)
class Mutant:
    path: Path
    text: bytes
    node: ast.AST
    replacement: ast.AST
    function: ast.FunctionDef | ast.Lambda | None
    """The outermost function that it is in."""
    name: str
    """It stays the same until the mutated lines are edited, or move to another function."""

    @property
    def lines(self):
        return lines_of(self.node)

    @property
    def source(self):
        """The mutated file, with every other line where it was."""
        node, lines = self.node, self.text.splitlines(keepends=True)
        new = ast.unparse(self.replacement) + "\n" * (node.end_lineno - node.lineno)
        before = b"".join(lines[: node.lineno - 1]) + lines[node.lineno - 1][: node.col_offset]
        after = lines[node.end_lineno - 1][node.end_col_offset :] + b"".join(
            lines[node.end_lineno :]
        )
        return (
            before.decode() + (f"({new})" if isinstance(node, ast.expr) else new) + after.decode()
        )


def lines_of(node):
    return range(node.lineno, node.end_lineno + 1)


def changed(node, **fields):
    node = copy.copy(node)
    vars(node).update(fields)
    return node


def replacements(node):
    match node:
        case ast.Compare(ops=operators):
            for place, operator in enumerate(operators):
                for other in OPERATORS[type(operator)]:
                    yield changed(node, ops=[*operators[:place], other(), *operators[place + 1 :]])
        case ast.BinOp(op=operator) | ast.BoolOp(op=operator) | ast.AugAssign(op=operator):
            yield from (changed(node, op=other()) for other in OPERATORS.get(type(operator), []))
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            yield ast.Constant(value + 1)
        case ast.Name(id=name, ctx=ast.Load()) if name in OPPOSITES:
            yield ast.Name(OPPOSITES[name])
        case ast.Attribute(attr=name, ctx=ast.Load()) if name in OPPOSITES:
            yield changed(node, attr=OPPOSITES[name])
    match node:
        case ast.BoolOp(values=values):
            for place in range(len(values)):
                rest = values[:place] + values[place + 1 :]
                yield changed(node, values=rest) if rest[1:] else rest[0]
        case ast.Expr(value=ast.Call() | ast.Yield() | ast.YieldFrom()) | ast.AugAssign():
            yield ast.Pass()
        case ast.Raise() | ast.Break() | ast.Continue() | ast.Assign(targets=[ast.Subscript()]):
            yield ast.Pass()


def places(node, function=None):
    yield node, function
    if isinstance(node, ast.Raise | ast.JoinedStr):
        return
    for field, value in ast.iter_fields(node):
        if field not in ("annotation", "returns", "pattern", "decorator_list"):
            inside = isinstance(node, ast.FunctionDef | ast.Lambda) and field == "body"
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    yield from places(child, function or (node if inside else None))


def quoted(node):
    return textwrap.shorten(ast.unparse(node), LONGEST_QUOTE, placeholder="…")


def in_words(node, replacement):
    if isinstance(replacement, ast.Pass):
        return f"without {quoted(node)}"
    if isinstance(node, ast.BoolOp):
        kept = [replacement, *getattr(replacement, "values", [])]
        if gone := [each for each in node.values if each not in kept]:
            return f"without {quoted(gone[0])}"
    return f"{quoted(node)} → {quoted(replacement)}"


def mutants(path):
    text, earlier = path.read_bytes(), Counter()
    lines = text.splitlines()
    for node, function in places(ast.parse(text)):
        for replacement in replacements(node):
            owner = getattr(function, "name", "top level")
            written = [lines[each - 1].strip() for each in lines_of(node)]
            earlier[key := repr((owner, written, ast.unparse(replacement)))] += 1
            checksum = zlib.crc32(f"{key}{earlier[key]}".encode())
            name = f"{checksum:08x} {path.name}, {owner}: {in_words(node, replacement)}"
            yield Mutant(path, text, node, replacement, function, name)
