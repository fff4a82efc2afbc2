"""What the manual says is refused is refused with its line, and a name means its object."""

import builtins
import linecache
import math
import re
import textwrap
from pathlib import Path

import pytest
from against_cpython import Inputs, Translated, imported
from concrete_values import Evaluator
from generated_programs import SIGNATURE

from pacspec.logic.python import UnsupportedError
from pacspec.logic.python.context import Obligation

PAGE = Path(__file__).parents[4] / "docs" / "reference" / "python.md"
ABOVE = "import math\nimport numpy\nSTATE = [1]\n"

# For the start of each row, some bodies. `;` ends a line, and `#` marks the line at fault.
REFUSED = {
    "changing a list, set or dictionary that may have a second name": [
        "def grow(xs):; xs.append(1) #;[grow([1])]",
        "def grow(s, other):; s |= {1} #;s = {2};grow(s, s)",
        "def grow(xs):; xs.append(1) #; xs = [];ys = [];grow(ys)",
        "rows = [[1]];for row in rows:; row.append(2) #",
        "rows = [[1]] * 2;rows[0][0] = 2 #",
        "rows = dict.fromkeys(range(2), []);rows[0] += [2] #",
        "xs = ys = [];xs.append(1) #",
        "xs = [1];rows = [xs];xs.append(2) #",
        "xs = [1];ys = xs;xs[0] = 2 #",
        "xs = [1];ys = xs if flag else [];ys += [2] #",
        "s = {1};get = lambda: s;other = get();s.add(2) #",
    ],
    "changing one while a `for`": [
        "xs = list(t);for x in xs:; xs.append(x) #",
        "xs = list(t);for x in reversed(xs):; xs[0] = x #",
        "d = {1: 2};for k in d:; del d[k] #",
        "s = set(t);for x in s:; s.discard(x) #",
    ],
    "storing an iterator": [
        "pairs = zip(t, u) #",
        "return [(x for x in t)] #",
        "def twice(xs):; first = sum(xs); return first + sum(xs) #;twice(x for x in t)",
    ],
    "a `for` over a generator that calls a closure": [
        "for y in (x + a for x in t): #; a += y",
        "f = lambda: a;for y in (f() for x in t): #; a += y",
    ],
    "a closure that outlives": [
        "return [lambda: x for x in t] #",
        "for x in t:; f = lambda y=x: y; break;else:; return 0;return f() #",
    ],
    "a global list": [
        "return STATE[0] #",
        "STATE.append(1) #",
        "global STATE #;STATE = 1",
        "def bump():; nonlocal a #; a += 1;bump()",
    ],
    "a computed index that may be negative": ["i = a - 2;return t[i] #"],
    "indexing, counting or a `for` statement": [
        "xs = [x + y for x in t for y in u];return xs[0] #",
        "xs = [x + y for x in t for y in u];return len(xs) #",
        "xs = [x + y for x in t for y in u];for x in xs: #; a += x",
    ],
    "extending a list or set by an iterator": ["xs = [1];xs.extend(x for x in xs) #"],
    "a comprehension that binds a name twice": ["[x for x in t for x in u] #"],
    "`is` between strings or numbers": [
        "return (lambda x, y: x is y)('a', 'a') #",
        "return a is b #",
    ],
    "`object()` in a loop": ["for _ in t:; mark = object() #"],
    "`list.remove` of a value that is there twice": ["xs = [1, 1];xs.remove(1) #"],
    "a dictionary that is made with a key twice": ["{a: 1, 1: 2} #", "{x % 2: 1 for x in t} #"],
    "a new key that is less than an earlier one": ["d = {};d[b] = 1;d[a] = 2 #"],
    "`zip(*rows)` of rows that differ in length": ["zip(*[t[:x] for x in t]) #"],
    "recursion, `yield`": [
        "def down(k):; return down(k - 1) if k else 0 #;down(a)",
        "pass;yield a #",
        "def first(*xs):; return xs[0];first(a) #",
        "return print(*t) #",
        "return numpy.zeros(3) #",
    ],
}


def text_of(body):
    return f"{ABOVE}{SIGNATURE}\n" + textwrap.indent(body.replace(";", "\n"), " ") + "\n"


def places_at_fault(function):
    """Where the translation stops, or else where its obligations fail on the usual inputs."""
    try:
        scope = Translated(function).scope
    except UnsupportedError as refusal:
        return [refusal.place]
    obligations = (each for each in scope.parts if isinstance(each, Obligation))
    return [x.place for x in obligations if not Evaluator().value(x.is_safe, Inputs().values())]


@pytest.mark.parametrize("body", [each for bodies in REFUSED.values() for each in bodies])
def test_it_is_refused_with_its_line(tmp_path, body):
    text = text_of(body)
    line = text[: text.index("#")].count("\n") + 1
    function = imported(tmp_path / "refused.py", text).program
    assert places_at_fault(function)[:1] == [f"refused.py, line {line}"]


def test_each_row_of_the_page_has_its_cases():
    table = re.search(r"\| refused \| because \|\n.*\n((?:\|.*\n)+)", PAGE.read_text("utf-8"))
    rows = [each.removeprefix("| ") for each in table[1].splitlines()]
    assert len(rows) == len(REFUSED)
    assert all(map(str.startswith, rows, REFUSED))


@pytest.mark.parametrize("edited", ["return a + 2", "return b + 1", "pass;return a + 1"])
def test_a_file_that_is_edited_after_its_import_is_refused(tmp_path, edited):
    path = tmp_path / "edited.py"
    function = imported(path, text_of("return a + 1")).program
    path.write_text(text_of(edited))
    linecache.checkcache(str(path))
    with pytest.raises(UnsupportedError, match=r"edited\.py, line 4: .* does not compile to it"):
        Translated(function)


def test_a_function_with_no_file_is_refused():
    names = {}
    exec(f"{SIGNATURE} return a", names)
    with pytest.raises(UnsupportedError, match="does not compile to it"):
        Translated(names["program"])


def result_of(function):
    translated = Translated(function)
    assert translated.verdict(Inputs()).kind == "agrees"
    return Evaluator().python(translated.result, Inputs().values())


@pytest.mark.parametrize(
    "text",
    [
        text_of("return min(t)") + "min = max\n",
        text_of("return min(t)") + "def min(xs):\n return xs[0]\n",
        text_of("min = max;return min(t)"),
        text_of("return (lambda min: min(t))(max)"),
        text_of("return math.log(t)") + "import types\nmath = types.ModuleType('math')\n"
        "math.log = max\n",
    ],
    ids=["a global", "a function", "a local", "a parameter", "another module"],
)
def test_a_rebound_name_is_not_taken_for_the_built_in(tmp_path, text):
    assert result_of(imported(tmp_path / "rebound.py", text).program) == 3


def test_a_min_that_is_rebound_among_a_function_s_built_ins_is_not_taken_for_min(tmp_path):
    module = imported(tmp_path / "rebound.py", text_of("return min(t)"))
    names = {"__builtins__": {**vars(builtins), "min": max}, "__name__": "rebound"}
    assert result_of(module.program) == 1
    assert result_of(type(module.program)(module.program.__code__, names)) == 3


def test_a_rebound_math_log_is_not_taken_for_the_logarithm(tmp_path, monkeypatch):
    function = imported(tmp_path / "rebound.py", text_of("return math.log(a)")).program
    assert result_of(function) == 0
    monkeypatch.setattr(math, "log", abs)
    assert result_of(function) == 1
    monkeypatch.setattr(math, "log", math.sqrt)
    with pytest.raises(UnsupportedError, match="line 5: `sqrt`"):
        Translated(function)


def test_a_file_that_is_edited_and_imported_again_is_read_again(tmp_path):
    assert result_of(imported(tmp_path / "again.py", text_of("return 1")).program) == 1
    assert result_of(imported(tmp_path / "again.py", text_of("return 22")).program) == 22
