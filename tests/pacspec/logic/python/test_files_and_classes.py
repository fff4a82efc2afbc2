"""A file's top level and its classes mean what they do to CPython, or are refused."""

import ast

import pytest
from concrete_values import Evaluator

from pacspec.logic.python import UnsupportedError, modules
from pacspec.logic.python.modules import Modules, Source
from pacspec.logic.python.objects import known
from pacspec.logic.python.values import whole
from pacspec.logic.vocabulary import n

BOX = (
    "class Box:; low = 9; def __init__(self, xs):;  self.xs = list(xs);"
    " def add(self, x):;  self.xs.append(x);  self.low = min(self.low, x);"
    " def twice(self, x):;  self.add(x);  self.add(x + 1);"
    " def size(self):;  return len(self.xs);"
    " def __call__(self, i):;  return self.xs[i];"
)
POINT = (
    "from typing import NamedTuple;class P(NamedTuple):; x: int; y: 'int';"
    " def far(self):;  return self.x + self.y;"
)
PAIR = "from dataclasses import dataclass;@dataclass;class Pair:; a: int; b: int = 2;"


def translated(text):
    """The value of `result`, or None if the file is refused or may raise."""
    run = Modules([])
    try:
        frame = run.load(Source("mine.py", ast.parse(text).body))
    except UnsupportedError:
        return None
    evaluator = Evaluator([])
    is_safe = evaluator.value(run.finish().is_safe, {})
    return evaluator.python(frame.names["result"], {}) if is_safe else None


@pytest.mark.parametrize(
    "program",
    [
        BOX + "b = Box([5]);b.add(3);b.twice(1);result = b.xs, b.low, b.size(), b(2)",
        BOX + "one, two = Box([]), Box([]);one.add(1);result = one.low, two.low, two.xs",
        BOX + "def f(b):; b.add(4);b = Box([]);f(b);b.xs[0] += 1;b.low -= 1;result = b.xs, b.low",
        BOX + "b = Box([]);for i in range(12):; b.add(20 - i);result = b.size(), b.low",
        PAIR + "p = Pair(1);p.a, p.b = p.b, p.a;result = p.a, p.b, Pair(b=0, a=7).a",
        POINT + "p = P(1, y=2);x, y = p;result = p.far(), x, p == (1, 2)",
        "from collections import namedtuple;Q = namedtuple('Q', 'a b');result = Q(1, 2).b",
        "from itertools import product;result = list(product(range(2), [5, 6]))",
        "from operator import itemgetter;result = max([(1, 2), (0, 3)], key=itemgetter(1))",
        "from functools import partial;def f(a, b, c):; return a - b - c;"
        "result = partial(f, 9, 1)(2)",
        "def f(k):; t = 0; for v in (i * k for i in range(12)):;  t += v; return t;result = f(2)",
        "def f():; return 1;g = f;def f():; return 2;result = f(), g()",
        "k = 1;def f():; return k;k = 2;if __name__ == '__main__':; k = 3;result = f()",
        "from typing import Optional;T = tuple[int, ...];def f(x: T) -> Optional[T]:; return x;"
        "result = f(1)",
        "import math;class C(object):; 'Text.'; pass; k = 1, None, 'a', math.inf;result = C().k",
        "class C:; k: int; j: int = 2; def __init__(self, /, k):;  self.k = k;"
        "result = C(1).k, C(1).j",
        "class C:; def __repr__(self):;  return 'C'; def __init__(self):;  self.k = 1;"
        "result = C().k",
        "class C:; def __init__(self):;  self.xs = [];c = C();c.xs.append(1);result = c.xs",
        "class C:; def set(self):;  self.k = 1;c = C();c.set();result = c.k",
        "class C:; def get(self, k=1):;  return k + get;get = 2;result = C().get()",
        "class C:; def __init__(self):;  self.d = {};  self.d[1] = [2];c = C();c.d[1][0] = 3;"
        "result = c.d",
        PAIR.replace("@dataclass", "@dataclass()") + "p = Pair(1);p.b = 3;result = p.a, p.b",
        PAIR.replace("@dataclass", "@dataclass(frozen=True)") + "result = Pair(1).b",
        "from collections import namedtuple;result = namedtuple('Q', ['a', 'b'])(1, 2).b",
        "from collections import namedtuple;result = namedtuple('Q', ('a',))(1).a",
        "import os.path, sys, json as j, logging;from time import sleep;result = 1",
        "import collections.abc, math as m;from math import floor as down;"
        "result = down(m.ceil(0.5))",
        "import collections.abc as c;def f(x: c.Sequence):; return x;result = f(1)",
        "from math import *;from operator import *;result = floor(0.5), add(1, 2)",
        "import math;def f():; from math import floor; return floor(0.5);result = f()",
        "__version__ = '1';result = 1",
        "if '__main__' == __name__:; result = 1;else:; result = 2",
        "if 1 == 1:; result = 1;else:; result = 2",
        "A = int | None;B = A | str | float;C = list[int] | None;x: B = 1;y: C;result = x",
        "from typing import Callable;def f(g: Callable[[int], int], h: len):; return g;"
        "result = f(1, 2)",
        "xs = (1, 2);result = xs[0]",
        "x = True;y = x | False;z = x | False | y;result = y, z",
        "from __future__ import annotations;def f(x: missing):; return x;result = f(1)",
        "'Text.';from __future__ import annotations;def f(x: missing):; return x;result = f(1)",
        "result = 2 ** 16 * 2 ** 16 * 2 ** 16 * 31 + (2 ** 16 * 2 ** 16 * 2 ** 16 - 1)",
        "class C:; def grow(self, xs):;  xs.append(1);  return xs;"
        "c, xs = C(), [];xs = c.grow(xs);xs.append(2);result = xs",
        BOX + "def f(b):; b.twice(4);b = Box([]);f(b);result = b.xs",
        "result = 1e20",
        "import collections.abc;def f(x: collections.abc.Sequence):; return x;result = f(1)",
        "def unused():; yield;result = 1",
    ],
)
def test_it_agrees_with_cpython(program):
    names = {"__name__": __name__}
    exec(text := program.replace(";", "\n"), names)
    assert translated(text) == names["result"]


@pytest.mark.parametrize(
    "program",
    [
        BOX + "b = Box([]);other = b;b.add(1);result = other.size()",
        BOX + "b = Box([]);xs = b.xs;b.add(1);result = len(xs)",
        BOX + "b = Box([]);size = b.size;b.add(1);result = size()",
        BOX + "bs = [Box([])] * 2;bs[0].low = 1;result = bs[1].low",
        BOX + "b = Box([1]);for x in b.xs:; b.add(x);result = 1",
        BOX + "Box.low = 1;result = Box([]).low",
        BOX + "result = Box([]) == Box([])",
        BOX + "class Big(Box):; low = 1;result = Big([]).low",
        "class C:; xs = [];result = C().xs",
        "class C:; def __init__(self):;  self.k = 1;  self.f = lambda: self.k;"
        "c = C();c.k = 2;result = c.f()",
        "class C:; def __bool__(self):;  return False;result = 1 if C() else 2",
        "class C:; def __str__(self):;  return 1 // 0;print(C());result = 1",
        PAIR.replace("@dataclass", "@dataclass(frozen=True)") + "p = Pair(1);p.a = 2;result = 1",
        "def f():; k = 1; for v in (k for i in range(12)):;  k += v; return k;result = f()",
        "def f(x: int[3]):; pass;result = 1",
        "from os import ceiling;result = 1",
        "try:; import numpy;except ImportError:; pass;result = 1",
        "class C(object, object):; pass;result = 1",
        "class C(int):; pass;result = 1",
        "class C(metaclass=int):; pass;result = 1",
        "class C:; def f(self):;  return super();result = 1",
        "def one(kind):; return 1;@one;class C:; pass;result = 1",
        "for i in range(12):; class C:;  pass;result = 1",
        "def f():; class C:;  pass;f();result = 1",
        "from dataclasses import dataclass;@dataclass;@dataclass;class C:; pass;result = 1",
        "from dataclasses import dataclass;"
        + POINT.replace("class", "@dataclass;class")
        + "result = 1",
        POINT.replace("(NamedTuple)", "(NamedTuple, int)") + "result = 1",
        POINT.replace("y: 'int'", "y: int = 1") + "result = 1",
        POINT + " def _asdict(self):;  pass;result = 1",
        "class C:; k = 1; def f(self):;  self.f = 1;result = 1",
        "class C:; def f(self):;  self.__dict__ = 1;result = 1",
        "class C:; def f(self):;  self.__call__ = 1;result = 1",
        "class C:; def f(self):;  self.mro = 1;result = 1",
        "k = 1;class C:; k = 2; j = k;result = C().j",
        "k = 1;class C:; k = 2; def f(self, j=k):;  return j;result = C().f()",
        "__version__ = 1;class C:; j = __version__;result = 1",
        "class C:; if True:;  k = 1;result = 1",
        "class C:; k = 1; k += 1;result = 1",
        "class C:; '\\ud800';result = 1",
        "class C:; __call__ = 1;result = 1",
        "class C:; def __len__(self):;  return 0;result = 1",
        "class C:; def f(self):;  return 1; f = 2;result = 1",
        "class C:; f = len;result = 1",
        "class C:; k = 1;result = C().j",
        "class C:; k = 1;result = C(1).k",
        "class C:; def __init__():;  pass;C();result = 1",
        "class C:; def __init__(self):;  self.k = 1;  self = 2;result = C()",
        "class C:; def __init__(self):;  return 1;C();result = 1",
        PAIR.replace("@dataclass", "@dataclass(kw_only=True)") + "result = Pair(1).a",
        PAIR + " def __init__(self):;  pass;result = 1",
        PAIR + " c: int;result = 1",
        "from typing import ClassVar;" + PAIR + " c: ClassVar = 3;result = Pair(1, 2, 4).c",
        "from collections import namedtuple;for i in range(12):; namedtuple('Q', 'a');result = 1",
        "from collections import namedtuple;{namedtuple('Q', 'a') for i in {1, 2}};result = 1",
        "from collections import namedtuple;namedtuple('Q', {'a', 'b'});result = 1",
        "from collections import namedtuple;namedtuple('Q', {'a'});result = 1",
        "from collections import namedtuple;namedtuple('Q', [1]);result = 1",
        "from collections import namedtuple;namedtuple('Q', (int,));result = 1",
        "from collections import namedtuple;namedtuple('Q', 'a a');result = 1",
        "__builtins__ = {};result = 1",
        "result = __name__",
        "import socket;result = 1",
        "import numpy.__main__;result = 1",
        "def f():; import numpy;f();result = 1",
        "from . import math;result = 1",
        "from math import missing;result = 1",
        "from os import *;result = 1",
        "if True:; from math import *;result = 1",
        "from math import *;result = __loader__",
        "import os;os.getcwd;result = 1",
        "import typing;typing.sys;result = 1",
        "import random;random._inst;result = 1",
        "import typing;typing.cast(int, 1);result = 1",
        "def f():; yield;f();result = 1",
        "if False:; (k := 1);result = 1",
        "def f():; if __name__ == '__main__':;  pass;f();result = 1",
        "def f():; T = list[int];f();result = 1",
        "x: missing = 1;result = 1",
        "def f(x: -1):; pass;result = 1",
        "def f() -> len(()):; pass;result = 1",
        "def f(x: (1).real):; pass;result = 1",
        "k = 1;def f(x: k):; pass;result = 1",
        "T = int[3];result = 1",
        "import numpy;from numpy import a;T = int | a;result = isinstance(1, T)",
        "T = list[int];" + "T = tuple[T, T];" * 8 + "result = 1",
        "result = 2 ** 16 * 2 ** 16 * 2 ** 16 * 32",
        "result = -(2 ** 16) * 2 ** 16 * 2 ** 16 * 32",
        "from fractions import Fraction;result = (Fraction(1, 2 ** 16) ** 16) ** 16",
        "result = '\\ud800'",
        "k = 1;class C:; def get(self):;  return k;c = C();"
        "for v in (c.get() for i in range(12)):; k += v;result = k",
        "x = 1;object.__setattr__(x, 'k', 1);result = 1",
        "class C:; def f(self):;  self.__weakref__ = 1;result = 1",
        "import collections, math;collections.namedtuple('Q', [math.inf]);result = 1",
        "def f():; if False:;  yield; return 1;result = f()",
        "import typing;def f(x: [typing][0].Any):; pass;result = 1",
        "k = 1;def f():; x = k; import math as k; return x;result = f()",
        "import os;def f():; x = os; import os.path;f();result = 1",
        "from typing import Union;T = Union[0.5];result = T == 0.5",
    ],
)
def test_it_is_refused(program):
    assert translated(program.replace(";", "\n")) is None


def loaded(text, **beside):
    """A translation of the file, which may import those beside it, and the names that it leaves."""

    def source(name):
        texts = {"mine": text, **beside}
        if name in texts:
            return Source(f"{name}.py", ast.parse(texts[name].replace(";", "\n")).body, source)
        return None

    run = Modules([n])
    return run, run.load(source("mine")).names


def test_a_file_beside_it_is_read_once():
    text = "import other;from other import mark, f;result = mark is other.mark, f()"
    run, names = loaded(text, other="mark = object();k = 4;def f():; return k")
    assert Evaluator().python(names["result"], {}) == (True, 4)
    assert list(run.code) == ["mine.py", "other.py"]


@pytest.mark.parametrize(
    ("text", "beside"),
    [
        ("import other", {"other": "import third", "third": "import other"}),
        ("import other.part", {"other": ""}),
        ("if True:; import other", {"other": ""}),
        ("import math", {"math": ""}),
        ("import numpy", {"numpy": ""}),
        ("from other import *", {"other": ""}),
        ("from other import xs;xs.append(1)", {"other": "xs = []"}),
    ],
)
def test_an_import_of_a_file_beside_it_is_refused(text, beside):
    with pytest.raises(UnsupportedError):
        loaded(text, **beside)


def test_a_name_that_the_other_file_lacks_is_not_safe():
    run, _ = loaded("from other import missing", other="k = 1")
    assert not Evaluator().value(run.finish().is_safe, {})


def test_what_is_assumed_of_a_library_is_reported():
    run, _ = loaded("import numpy.linalg as la;def f(x: la.core.Matrix):; pass")
    assert run.libraries == {"numpy"}
    assert list(run.assumptions) == [
        "`import numpy.linalg as la` succeeds, and changes nothing",
        "`la.core.Matrix` is a type",
    ]


def test_a_long_computation_is_given_up(monkeypatch):
    monkeypatch.setattr(modules, "MOST_EXPRESSIONS", 3)
    loaded("k = 1 + 2")
    with pytest.raises(UnsupportedError, match="so long a computation"):
        loaded("k = -1 + 2")


def result_at_n(expression):
    run, names = loaded(f"from math import *;def f(n):; return {expression}")
    return run, run.call(names["f"], whole(n))


@pytest.mark.parametrize(
    ("one", "other", "are_the_same"),
    [
        ("log(n)", "log(n)", True),
        ("n / 3", "n / 3", True),
        ("log10(n)", "log(n, 10)", False),
        ("n / 3", "(n + 0) / 3", False),
    ],
)
def test_two_rounded_results_are_one_only_if_their_code_is(one, other, are_the_same):
    run, result = result_at_n(f"({one}, {other})")
    heads = [each.term.head for each in result.items]
    assert (heads[0] is heads[1]) == are_the_same
    assert {run.rounded[each] for each in heads} == {"mine.py, line 3"}


def test_an_augmented_assignment_rounds_under_a_name_of_its_own():
    run, names = loaded("def f(n):; x = y = n; x /= 3; y /= 3; return x, y")
    one, other = run.call(names["f"], whole(n)).items
    assert one.term.head is not other.term.head


@pytest.mark.parametrize(("printed", "may_overflow"), [("2 ** n", True), ("n, None", False)])
def test_printing_a_power_may_overflow(printed, may_overflow):
    assert bool(result_at_n(f"print({printed})")[0].rounded) == may_overflow


def test_what_a_library_gives_can_only_be_passed_around():
    _, names = loaded("from numpy import anything as other;from sys import argv;pair = other, argv")
    assert [each.object.name for each in names["pair"].items] == ["anything", "argv"]
    with pytest.raises(UnsupportedError, match=r"`numpy\.zeros`"):
        loaded("import numpy;numpy.zeros")


def rounds_down():
    import math

    def inner(number: float):
        return math.floor(number)

    return inner(1.5)


def imports_a_library():
    import numpy

    return numpy


def test_a_function_of_no_loaded_file_may_import_only_a_standard_module():
    assert Evaluator().python(Modules([]).call(known(rounds_down)), {}) == 1
    with pytest.raises(UnsupportedError, match="importing `numpy`"):
        Modules([]).call(known(imports_a_library))
