"""Mechanical mutants of the two textbook learners: one change to the syntax tree each."""

import ast
import copy
from pathlib import Path

from zoo.catalogue import Entry

ORIGINALS = {"conjunctions": "textbook_conjunctions.py", "rectangles": "textbook_rectangles.py"}
OPERATORS = {
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.Eq: ast.NotEq,
    ast.And: ast.Or,
    ast.Mult: ast.Add,
    ast.Div: ast.Mult,
    ast.FloorDiv: ast.Mod,
    ast.Mod: ast.FloorDiv,
}
FUNCTIONS = {"min": "max", "max": "min", "all": "any", "ceil": "floor", "log": "sqrt"}


def _changed(node, **fields):
    return type(node)(**{**dict(ast.iter_fields(node)), **fields})


def replacements(node):
    """What may stand in the place of one node."""
    match node:
        case ast.Compare(ops=operators):
            for place, operator in enumerate(operators):
                swapped = OPERATORS[type(operator)]()
                yield _changed(node, ops=[*operators[:place], swapped, *operators[place + 1 :]])
        case ast.BinOp(op=operator) | ast.BoolOp(op=operator):
            yield _changed(node, op=OPERATORS[type(operator)]())
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            yield operand
        case ast.Constant(value=int(value)):
            yield ast.Constant(value - 1)
            yield ast.Constant(value + 1)
        case ast.Name(id=name) if name in FUNCTIONS:
            yield _changed(node, id=FUNCTIONS[name])
        case ast.Attribute(attr=name) if name in FUNCTIONS:
            yield _changed(node, attr=FUNCTIONS[name])
        case ast.Continue():
            yield ast.Break()


def _replace(tree, old, new):
    return copy.deepcopy(tree, memo={id(old): new})


def _heading(node):
    return ast.unparse(node).splitlines()[0]


def mutants(source):
    """Pairs of a description, which is the changed line, and the mutant's source."""
    tree = ast.parse(source)
    lines = ast.unparse(tree).splitlines()
    loop = next(node for node in ast.walk(tree) if isinstance(node, ast.For))
    for statement in loop.body[1:]:
        yield f"without {_heading(statement)}", ast.unparse(_replace(tree, statement, ast.Pass()))
    for node in ast.walk(tree):
        for replacement in replacements(node):
            text = ast.unparse(_replace(tree, node, replacement))
            pairs = zip(lines, text.splitlines(), strict=True)
            yield next(new.strip() for old, new in pairs if new != old), text


def write_mutants(folder):
    """Write each mutant to a file of its own, and map its description to its entry."""
    entries = {}
    for concepts, original in ORIGINALS.items():
        source = (Path(__file__).parent / original).read_text(encoding="utf-8")
        for description, text in mutants(source):
            file = Path(folder) / f"mutant_{len(entries)}.py"
            file.write_text(text + "\n", encoding="utf-8")
            entries[f"{concepts}: {description}"] = Entry(
                str(file), "learn", concepts, frozenset(), False
            )
    return entries
