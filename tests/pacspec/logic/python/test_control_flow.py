"""Statements, branches and loops, against CPython."""

import pytest
from against_cpython import kinds


@pytest.mark.parametrize(
    "body",
    [
        "assert a * a >= 0, 'text';return a",
        "if a * a < 0:; raise ValueError;return a",
        "if a * a >= 0:; x = 1;else:; raise ValueError;return x",
        "x: int = a;y: int;return x",
        "try:; x = a;except ValueError:; x = 0;else:; x += 1;return x",
        "for x in (1, 2, 3):; if x == b:;  continue; if x > 2:;  break; a += x;return a",
        "for x in t:; if x == 1:;  y = 5;  break;else:; y = 6;return y",
        "for x in t:; if x == 1:;  return x;return None",
        "for x in range(8):; y = x;return y",
        "x, y = 0, 1;for _ in t:; x, y = y, x + y;return x, y",
        "x = y = z = 0;for _ in t:; x, y, z = y, z, 1;return x, y, z",
        "x = y = 0;for _ in t:; x, y = y, None;return x, y",
        "x = 1;for _ in t:; x = x / 2;return x",
        "x = y = 1;for _ in t:; x, y = y, True;return x",
        "x = 0;for i in t:; y = x; x = 5;return x",
        "x = 0;for i in t:; if x == 0:;  x = 1; else:;  x = 2;return x",
        "xs = [];for x in t:; xs = [y for y in u if y < x];return xs",
        "x = None;for i in t:; x = [i, i] if x is None else [x[1], x[0] + i];return x",
        "x = None;for i in t:; x = (i, i > 1);return x",
        "x = None;for i in t:; x = list(range(i));return x",
        "k = 0;while k < 3:; k += 1; for x in u:;  a += k * x;return a",
        "while True:; a += 1; if a > 3:;  return a",
        "k = 0;for x in (y + 1 for y in t):; k += x;return k",
        "k = 0;for x in (k for k in t):; k += x;return k",
        "for x in t:; k = ex();return ex()",
        "if flag:; for x in t:;  ex();return ex()",
        "for x in t:; if x > 1:;  ex();return ex()",
        "z, x = 0, None;for i in t:; if z:;  x = z; z += i;return x, z",
        "x = 0;for _ in t:; x = -math.inf;return x",
    ],
)
def test_it_agrees_with_cpython(tmp_path, body):
    assert kinds(tmp_path, body) == {"agrees"}


@pytest.mark.parametrize(
    "body",
    [
        "assert a * a < 0",
        "raise ValueError('text')",
        "if a * a >= 0:; raise ValueError;return a",
        "for x in a:; pass",
    ],
)
def test_what_raises_is_not_safe(tmp_path, body):
    assert kinds(tmp_path, body) == {"rightly unsafe"}


@pytest.mark.parametrize(
    "body",
    [
        "for x in range(9):; y = x;return y",
        "for x in t:; y = x;return y",
    ],
)
def test_what_has_no_meaning_here_is_not_safe(tmp_path, body):
    assert kinds(tmp_path, body) == {"needlessly unsafe"}


@pytest.mark.parametrize(
    "body",
    [
        "with t:; pass",
        "import math",
        "del a",
        "xs = [1];del xs[:]",
        "xs = [1];xs[:] = [2]",
        "xs = [];for x in t:; xs = [xs, xs];return 0",
        "xs = ();for x in t:; xs = (xs,);return 0",
        "xs = ();for x in t:; xs = Pair(xs, xs);return 0",
        "k = 0;for x in map(same, t):; k += x;return k",
        "f = lambda y: y + a;for x in map(f, t):; a += x;return a",
        "for x in zip(t, (y + a for y in t)):; a += x[1];return a",
        "for x in enumerate(y + a for y in t):; a += x[1];return a",
        "for x in iter(y + a for y in t):; a += x;return a",
        "def f(xs):; k = 0; for x in (y for y in xs):;  k += x; return k;return f(iter(t))",
        "def f():; for x in (later for _ in t[:0]):;  pass; return 1;x = f();later = 1;return x",
        "for x in (t for t in t):; t = ();return x if False else 0",
        "for x in (y for y in t if x):; pass",
    ],
)
def test_it_is_refused(tmp_path, body):
    assert kinds(tmp_path, body) == {"refused"}
