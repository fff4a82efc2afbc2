"""Calls, names, comprehensions and queries, against CPython."""

import pytest
from against_cpython import kinds


@pytest.mark.parametrize(
    "body",
    [
        "return scaled(a), scaled(a, 3), scaled(a, shift=b), scaled(a, factor=b, shift=1)",
        "def f(x, y=1, z=2, *, v=3, w):; return x, y, z, v, w;return f(0, w=4), f(0, 5, v=6, w=7)",
        "return scaled(*(a, b)), scaled(a, *[b])",
        "def f(x: int, y: 'text' = 1) -> Pair:; return x;return f(a)",
        "def f(x: list[int]):; return x;return f(a)",
        "return sum(doubled(t)), list(same(x for x in t)), list(same(iter(t) if flag else u))",
        "def total(xs):; k = 0; for x in xs:;  k += x; return k;"
        "return total((x for x in t) if flag else u)",
        "if flag or a:; x = 1;return x",
        "return (lambda: 0) is None, same is None, ex is None, None is ex",
        "return repr(a) is None",
        "return 1 // (not (True is repr(a)))",
        "return (1 if flag else True) is True, True is (1 if flag else True), t is True, True is 1",
        "return [object() is None for _ in (1, 2)]",
        "return [ex() for _ in (1, 2)], list(ex() for _ in t), ex()",
        "return any(x for x in t), ex()",
        "return [ex() for _ in t] if flag else 0, ex()",
        "return scaled(1, shift=ex()), max(t, default=ex())",
        "return 1 if 0 else missing if 0 else 2, 0 and (yield_ for yield_ in open), "
        "1 or open('file')",
        "return (a, b) if flag else (a,), [a] if flag else (a,), None if flag else 'a', "
        "'a' if flag else 'b'",
        "return Pair(1, 2) if flag else (1, 2), math.inf if flag else -math.inf, "
        "same if flag else scaled",
        "return 1 if flag else (2 if a else None), None if a > 0 else ([] if b > 0 else 1)",
        "return None if a > 0 else ('text' if b < 0 else 1), "
        "None if a < 0 else ('text' if b > 0 else 1)",
    ],
)
def test_it_agrees_with_cpython(tmp_path, body):
    assert kinds(tmp_path, body) == {"agrees"}


@pytest.mark.parametrize(
    "body",
    [
        "return scaled()",
        "return scaled(number=1)",
        "return same(1, 2)",
        "return ex(1)",
        "return ex(j=1)",
        "return a()",
        "return None()",
        "return t()",
        "if a > 9:; x = 1;return x",
        "return missing",
        "return math.missing",
        "return t.missing",
        "return None.missing",
        "return [].fromkeys",
        "return 1 // (repr(a) is None)",
        "return 1 // (not repr(a))",
        "return missing, 1",
    ],
)
def test_what_raises_is_not_safe(tmp_path, body):
    assert kinds(tmp_path, body) == {"rightly unsafe"}


@pytest.mark.parametrize(
    "body",
    [
        "def twice(xs):; return sum(xs), sum(xs);return twice(iter(t) if flag else iter(u))",
        "return a.real",
        "return t.__class__",
    ],
)
def test_what_has_no_meaning_here_is_not_safe(tmp_path, body):
    assert kinds(tmp_path, body) == {"needlessly unsafe"}


@pytest.mark.parametrize(
    "body",
    [
        "return len(t, u)",
        "return len(values=t)",
        "return open('file')",
        "def f(*xs):; return 1;return f()",
        "def f(**options):; return 1;return f()",
        "return same(**{'value': 1})",
        "same(**{'value': 1})",
        "def f(xs=[]):; return 1;return f()",
        "def f(xs=(1, {2})):; return 1;return f()",
        "def f(g=lambda: a):; return g();return f()",
        "def f(xs=iter(t)):; return 1;return f()",
        "def f(x: same(1)):; return x;return f(a)",
        "def f(x: a):; return x;return f(a)",
        "def f(x: missing):; return x;return f(a)",
        "def f(x: list[missing]):; return x;return f(a)",
        "def f(x: list[a]):; return x;return f(a)",
        "def twice(xs):; return (lambda: sum(xs))();return twice(iter(t))",
        "def twice(xs):; return [sum(xs) for _ in u];return twice(iter(t))",
        "for x in same(y + a for y in t):; a += x;return a",
        "for x in same((y + a for y in t) if flag else u):; a += x;return a",
        "for x in doubled(t):; a += x;return a",
        "return [0 for t[0] in u]",
        "return [(x := 1) for _ in t]",
        "return [object() for _ in {a, a}]",
        "return [[object() for _ in (1,)] for _ in {a, a}]",
        "return [(ex(), ex()) for _ in t]",
        "return [ex() for x in t if x > 1]",
        "return [ex() for _ in [x for x in t if x > 1]], ex()",
        "return [ex() for _ in [x + y for x in t for y in u]]",
        "return [ex() for _ in t for _ in u]",
        "return any(ex() for _ in {a, a})",
        "return any(ex() for _ in set(t))",
        "return any(ex() for _ in t), ex()",
        "return sorted(t, key=lambda x: ex())",
        "return sorted(set(t), key=lambda x: ex())",
        "return {object() for _ in {a, a}}",
        "return {tuple([object() for _ in (1,)]) for _ in {a, a}}",
    ],
)
def test_it_is_refused(tmp_path, body):
    assert kinds(tmp_path, body) == {"refused"}
